//! Fits a paragraph of any length to the encoder's window.

use std::ops::Range;

/// Tokens that are encoded together, and those among them whose vectors are used.
#[derive(Debug, PartialEq, Eq)]
pub struct Window {
    pub read: Range<usize>,
    pub kept: Range<usize>,
}

/// Windows of at most `room` tokens whose kept parts tile `0..tokens`. Each kept token has at least an eighth of a
/// window of context on either side, where the paragraph has that much.
pub fn windows(tokens: usize, room: usize) -> Vec<Window> {
    if tokens <= room {
        return vec![Window { read: 0..tokens, kept: 0..tokens }];
    }
    let margin = room / 8;
    let step = tokens.div_ceil(tokens.div_ceil(room - 2 * margin));
    let window = |start: usize| {
        let kept = start..tokens.min(start + step);
        Window { read: start.saturating_sub(margin)..tokens.min(kept.end + margin), kept }
    };
    (0..tokens).step_by(step).map(window).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_token_is_kept_once_and_every_window_fits() {
        for (tokens, room) in (1..700).flat_map(|tokens| [(tokens, 28), (tokens, 221)]) {
            let windows = windows(tokens, room);
            assert!(windows.iter().flat_map(|window| window.kept.clone()).eq(0..tokens));
            assert!(
                windows
                    .iter()
                    .all(|w| w.read.len() <= room && w.read.start <= w.kept.start && w.kept.end <= w.read.end)
            );
        }
    }
}

//! Texts that differ only in white space are one text: tools change line ends, and token formats lose spacing.

use crate::model::{Document, Span};
use crate::text::{Offsets, lines};
use rustc_hash::FxHasher;
use std::hash::Hasher;

fn visible(text: &str) -> impl Iterator<Item = (usize, char)> + '_ {
    text.char_indices().filter(|(_, c)| !c.is_whitespace())
}

pub fn text_key(text: &str) -> u64 {
    let mut hasher = FxHasher::default();
    visible(text).for_each(|(_, c)| hasher.write_u32(c.into()));
    hasher.finish()
}

/// The line of `b` on which two texts first differ, and each text from the word where they part.
pub fn first_difference<'a>(a: &'a str, b: &'a str) -> Option<(usize, &'a str, &'a str)> {
    if a == b {
        return None;
    }
    let ended = |text: &'a str| visible(text).chain([(text.len(), ' ')]);
    let ((in_a, _), (in_b, _)) = ended(a).zip(ended(b)).find(|((_, x), (_, y))| x != y)?;
    let from_word = |text: &'a str, at: usize| {
        let word = text[..at].chars().rev().take_while(|c| !c.is_whitespace()).take(20);
        &text[at - word.map(char::len_utf8).sum::<usize>()..]
    };
    Some((lines(b).take_while(|line| line.start <= in_b).count().max(1), from_word(a, in_a), from_word(b, in_b)))
}

/// The UTF-16 span of each character that is not white space.
fn visible_spans(text: &str) -> Vec<[u32; 2]> {
    let mut end = 0;
    let spans = text.chars().map(|c| {
        end += c.len_utf16() as u32;
        (c, [end - c.len_utf16() as u32, end])
    });
    spans.filter(|(c, _)| !c.is_whitespace()).map(|(_, span)| span).collect()
}

/// Moves a document's offsets to `target`, which differs from its own text only in white space.
pub fn realign(document: &mut Document, target: &str) {
    let Some(own) = document.text.as_deref().filter(|own| *own != target) else { return };
    let (old, new) = (Offsets::new(own), Offsets::new(target));
    let (from, to) = (visible_spans(own), visible_spans(target));
    let (length, new_length) = (old.utf16_len() as i64, new.utf16_len() as i64);
    // An edge keeps to the character inside it. One in white space stays there, and one outside the text stays outside.
    let moved = |offset: i64, edge: usize| {
        let before = from.partition_point(|span| i64::from(span[0]) < offset);
        let (next, previous) = (to.get(before).map_or(new_length, |span| span[0].into()), before.checked_sub(1));
        let after_previous = previous.map_or(0, |index| to[index][1].into());
        let touches_next = from.get(before).is_some_and(|span| i64::from(span[0]) == offset);
        let touches_previous = previous.is_some_and(|index| i64::from(from[index][1]) == offset);
        match edge {
            _ if offset < 0 => offset,
            _ if offset > length => offset - length + new_length,
            0 if touches_next => next,
            1 if !touches_previous => next,
            _ => after_previous,
        }
    };
    let moved = |[start, end]: Span| [moved(start, 0), moved(end, 1)];
    for unit in document.annotations.iter_mut().flat_map(|work| &mut work.units).filter(|unit| unit.span().is_some()) {
        let was_right = unit.quote_matches(&old) == Some(true);
        unit.place(&unit.pieces().map(moved).collect::<Vec<_>>());
        if was_right {
            unit.text =
                unit.pieces().map(|piece| new.slice(piece)).collect::<Option<Vec<_>>>().map(|pieces| pieces.join(" "));
        }
    }
    document.segments.iter_mut().chain(&mut document.paragraphs).flatten().for_each(|span| *span = moved(*span));
}

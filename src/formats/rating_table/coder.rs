//! A cache in front of a dictionary. Comparing strings is slow in wasm, and each lies in a place of its own in memory;
//! a short name that is packed into the table's own entry has neither cost.

use rustc_hash::FxHashMap;

/// Three reads, which may overlap, and the length: together they tell apart all names of up to 24 bytes.
fn pack(name: &[u8]) -> Option<([u64; 3], u8)> {
    let length = name.len();
    let words = if let Some((first, last)) = name.first_chunk().zip(name.last_chunk()) {
        [first, name[(length - 8) / 2..].first_chunk()?, last].map(|word| u64::from_le_bytes(*word))
    } else {
        [name.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)), 0, 0]
    };
    (length <= 24).then_some((words, length as u8))
}

#[derive(Default)]
pub struct Coder(FxHashMap<([u64; 3], u8), u32>);

impl Coder {
    /// A name's code, from `look_up` if it is new or long.
    #[inline]
    pub fn code(&mut self, name: &str, look_up: impl FnOnce(&str) -> u32) -> u32 {
        let Some(key) = pack(name.as_bytes()) else { return look_up(name) };
        // Looking before inserting is faster than `entry`, as nearly every name is known.
        self.0.get(&key).copied().unwrap_or_else(|| *self.0.entry(key).or_insert(look_up(name)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_byte_of_a_name_counts() {
        for length in 1..=24 {
            let name = vec![b'a'; length];
            assert_ne!(pack(&name), pack(&name[1..]));
            for at in 0..length {
                assert_ne!(pack(&name), pack(&[&name[..at], b"b", &name[at + 1..]].concat()));
            }
        }
    }
}

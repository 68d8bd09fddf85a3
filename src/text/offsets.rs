//! Conversion between bytes, code points and UTF-16 code units.

use serde::Deserialize;
use std::borrow::Cow;
use std::ops::Range;
use tsify::Tsify;

/// The unit in which a tool counts offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Counting {
    #[serde(alias = "codePoints", alias = "code-points")]
    CodePoints,
    #[serde(alias = "utf-16")]
    Utf16,
}

/// Code points between two checkpoints: a lookup scans at most this many.
const STRIDE: usize = 32;

#[derive(Clone, Copy, Default)]
struct Position {
    byte: usize,
    utf16: usize,
    point: usize,
}

impl Position {
    fn advance(&mut self, c: char) {
        self.byte += c.len_utf8();
        self.utf16 += c.len_utf16();
        self.point += 1;
    }
}

/// A text with an index that converts offsets in logarithmic time.
pub struct Offsets<'a> {
    text: &'a str,
    /// Empty for ASCII, where the three units agree.
    checkpoints: Cow<'a, [Position]>,
    end: Position,
}

/// A text that owns its index.
pub struct IndexedText {
    text: String,
    checkpoints: Vec<Position>,
    end: Position,
}

impl IndexedText {
    pub fn new(text: String) -> Self {
        let Offsets { checkpoints, end, .. } = Offsets::new(&text);
        Self { checkpoints: checkpoints.into_owned(), end, text }
    }

    pub fn offsets(&self) -> Offsets<'_> {
        Offsets { text: &self.text, checkpoints: Cow::Borrowed(&self.checkpoints), end: self.end }
    }
}

pub fn utf16_len(text: &str) -> usize {
    text.bytes().map(|byte| usize::from(byte & 0xC0 != 0x80) + usize::from(byte >= 0xF0)).sum()
}

impl<'a> Offsets<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut checkpoints = Vec::new();
        let mut end = Position::default();
        if text.is_ascii() {
            end = Position { byte: text.len(), utf16: text.len(), point: text.len() };
        } else {
            for c in text.chars() {
                if end.point % STRIDE == 0 {
                    checkpoints.push(end);
                }
                end.advance(c);
            }
        }
        Self { text, checkpoints: checkpoints.into(), end }
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    pub fn utf16_len(&self) -> usize {
        self.end.utf16
    }

    /// The first character boundary at or after `target`, or the end of the text.
    fn seek(&self, target: usize, unit: impl Fn(&Position) -> usize) -> Position {
        if target >= unit(&self.end) {
            return self.end;
        }
        if self.checkpoints.is_empty() {
            return Position { byte: target, utf16: target, point: target };
        }
        let mut at = self.checkpoints[self.checkpoints.partition_point(|p| unit(p) <= target) - 1];
        for c in self.text[at.byte..].chars() {
            if unit(&at) >= target {
                break;
            }
            at.advance(c);
        }
        at
    }

    pub fn utf16_of_byte(&self, byte: usize) -> usize {
        self.seek(byte, |p| p.byte).utf16
    }

    /// An offset past the end stays as far past it, so that a rule can still report it.
    pub fn utf16_of_point(&self, point: usize) -> usize {
        self.seek(point, |p| p.point).utf16 + point.saturating_sub(self.end.point)
    }

    /// The inverse of [`Self::utf16_of_point`].
    pub fn point_of_utf16(&self, utf16: usize) -> usize {
        self.seek(utf16, |p| p.utf16).point + utf16.saturating_sub(self.end.utf16)
    }

    /// A UTF-16 span in code points. A negative offset stays as it is.
    pub fn points(&self, span: [i64; 2]) -> [i64; 2] {
        span.map(|offset| u32::try_from(offset).map_or(offset, |utf16| self.point_of_utf16(utf16 as usize) as i64))
    }

    /// The inverse of [`Self::points`], for one offset.
    pub fn utf16_offset(&self, point: i64) -> i64 {
        u32::try_from(point).map_or(point, |point| self.utf16_of_point(point as usize) as i64)
    }

    /// The bytes of a UTF-16 span, or nothing if the span is inverted or leaves the text.
    /// An edge inside a surrogate pair moves past the pair.
    pub fn bytes(&self, [start, end]: [i64; 2]) -> Option<Range<usize>> {
        let (start, end) = (usize::try_from(start).ok()?, usize::try_from(end).ok()?);
        (start <= end && end <= self.end.utf16)
            .then(|| self.seek(start, |p| p.utf16).byte..self.seek(end, |p| p.utf16).byte)
    }

    pub fn slice(&self, span: [i64; 2]) -> Option<&'a str> {
        self.bytes(span).map(|bytes| &self.text[bytes])
    }

    /// The UTF-16 span of a range of bytes.
    pub fn span(&self, bytes: Range<usize>) -> [i64; 2] {
        [bytes.start, bytes.end].map(|byte| self.utf16_of_byte(byte) as i64)
    }
}

//! CoNLL's columns with BIO tags: a token on each line, and blank lines between blocks.

use super::assemble::text_key;
use super::{Found, Reader, Source};
use crate::model::{Annotation, Argument, Document, Span, Unit};
use crate::text::{excerpt, lines, utf16_len};
use crate::{ErrorCode, Result};
use rustc_hash::FxHashMap;

pub const READER: Reader = Reader { name: "conll", detect: |source| tag_column(source.text).is_some(), read };

const DOCUMENT_START: &str = "-DOCSTART-";
/// Label Studio starts with this line, and then writes a block for each annotation.
const LABEL_STUDIO_START: &str = "-DOCSTART- -X- O";

/// A tag's prefix and name. IOBES and BILOU are read too.
fn split_tag(tag: &str) -> Option<(char, &str)> {
    match tag.split_once('-') {
        Some((prefix @ ("B" | "I" | "E" | "S" | "L" | "U"), name)) => Some((prefix.chars().next()?, name)),
        _ => matches!(tag, "O" | "B" | "I").then(|| (char::from(tag.as_bytes()[0]), "")),
    }
}

fn is_token(line: &str) -> bool {
    let is_comment = line.starts_with("# ") && line.contains(" = ");
    !(line.trim().is_empty() || line.starts_with(DOCUMENT_START) || is_comment)
}

/// The last column in which the first lines all have a tag.
fn tag_column(text: &str) -> Option<usize> {
    let tokens = lines(text).map(|line| &text[line]).filter(|line| is_token(line)).take(20);
    let rows: Vec<Vec<&str>> = tokens.map(|line| line.split_whitespace().take(16).collect()).collect();
    let has_tags = |column: &usize| rows.iter().all(|row| row.get(*column).and_then(|tag| split_tag(tag)).is_some());
    (1..rows.first()?.len()).rev().find(has_tags).filter(|_| rows.len() > 1)
}

#[derive(Default)]
struct Tagged {
    text: String,
    length: i64,
    blocks: Vec<Span>,
    units: Vec<Unit>,
    in_block: bool,
    in_unit: bool,
}

impl Tagged {
    fn add(&mut self, token: &str, (prefix, name): (char, &str)) {
        if !self.text.is_empty() {
            self.text.push(if self.in_block { ' ' } else { '\n' });
            self.length += 1;
        }
        let span = [self.length, self.length + utf16_len(token) as i64];
        self.text.push_str(token);
        self.length = span[1];
        match self.blocks.last_mut().filter(|_| self.in_block) {
            Some(block) => block[1] = span[1],
            None => self.blocks.push(span),
        }
        let label = (!name.is_empty()).then(|| name.to_owned());
        let continues = self.in_unit && matches!(prefix, 'I' | 'E' | 'L');
        match self.units.last_mut().filter(|unit| continues && unit.label == label) {
            Some(unit) => unit.end = Some(span[1]),
            None if prefix == 'O' => {}
            None => self.units.push(Unit { label, ..Unit::over(format!("u{}", self.units.len() + 1), &[span]) }),
        }
        (self.in_block, self.in_unit) = (true, matches!(prefix, 'B' | 'I'));
    }
}

/// SciDTB's tags read `type-relation-distance`, with the distance to the target in units and 0 for the root.
fn links_in_labels(units: &mut [Unit]) -> Option<Vec<Argument>> {
    let parts = |unit: &Unit| {
        let [label, relation, distance] = *unit.label.as_ref()?.splitn(3, '-').collect::<Vec<_>>() else { return None };
        Some((label.to_owned(), relation.to_owned(), distance.parse::<i32>().ok()?))
    };
    let parts: Vec<_> = units.iter().map(parts).collect::<Option<_>>()?;
    let mut arguments = Vec::new();
    for (number, (unit, (label, relation, distance))) in (1_i64..).zip(units.iter_mut().zip(parts)) {
        unit.label = Some(label);
        let target = format!("u{}", number + i64::from(distance));
        arguments.extend(
            (distance != 0).then(|| Argument::named(format!("r{number}"), vec![unit.id.clone()], target, &relation)),
        );
    }
    Some(arguments)
}

fn read(source: &Source, found: &mut Found) -> Result<()> {
    let column = tag_column(source.text).unwrap_or(1);
    let all = || lines(source.text).map(|line| &source.text[line]);
    let by_block = all().filter(|line| line.starts_with(DOCUMENT_START)).map(str::trim_end).eq([LABEL_STUDIO_START]);
    let (mut texts, mut current) = (Vec::new(), Tagged::default());
    for (number, line) in (1..).zip(all()) {
        if is_token(line) {
            let cells: Vec<&str> = line.split_whitespace().collect();
            let untagged = || {
                ErrorCode::MalformedFile.because(format!(
                    "expected a BIO tag in column {}, but found {}",
                    column + 1,
                    excerpt(line)
                ))
            };
            current.add(
                cells[0],
                cells.get(column).and_then(|tag| split_tag(tag)).ok_or_else(|| untagged().at_line(number))?,
            );
        } else if by_block || line.starts_with(DOCUMENT_START) {
            texts.push(std::mem::take(&mut current));
        } else {
            current.in_block = false;
        }
    }
    texts.push(current);

    found.text_is_rebuilt = true;
    // Each text's number, and how often it has occurred.
    let mut seen: FxHashMap<u64, (usize, usize)> = FxHashMap::default();
    for Tagged { text, blocks, mut units, .. } in texts.into_iter().filter(|tagged| !tagged.text.is_empty()) {
        let arguments = links_in_labels(&mut units).unwrap_or_default();
        let mut annotation = Annotation { units, arguments, ..Annotation::default() };
        if !by_block {
            found.add(Some(text), annotation).segments = (blocks.len() > 1).then_some(blocks);
            continue;
        }
        let known = seen.len();
        let (number, copies) = seen.entry(text_key(&text)).or_insert((known + 1, 0));
        let mut document =
            Document { id: format!("{}#{number}", source.stem()), text: Some(text), ..Document::default() };
        if annotation.units.is_empty() {
            found.count("Blocks without tags, left out as they may be skipped or unopened tasks", 1);
        } else {
            *copies += 1;
            annotation.annotator = format!("annotation {copies}");
            found.count(
                "Annotations that Label Studio wrote without annotator or relations (export “JSON” to have both)",
                1,
            );
            document.annotations.push(annotation);
        }
        found.documents.push(document);
    }
    Ok(())
}

//! WebAnno TSV 3: a row for each token, and a column for each feature of each layer. Offsets count UTF-16 code units.

use super::layers::{self, Entry, Layers, Shape};
use super::{Found, Reader, Source};
use crate::text::{excerpt, lines, utf16_len};
use crate::{ErrorCode, Result, limits};
use rustc_hash::FxHashMap;

pub const READER: Reader = Reader {
    name: "webanno-tsv",
    detect: |source| source.text.trim_start().starts_with("#FORMAT=WebAnno TSV 3"),
    read,
};

struct Layer<'a> {
    name: &'a str,
    /// A layer with no features still has one column.
    features: Vec<&'a str>,
    /// For a relation layer, the span layer that it joins. Its last column names the sources.
    base: Option<&'a str>,
}

impl<'a> Layer<'a> {
    fn new(declaration: &'a str) -> Self {
        let mut parts = declaration.trim_end().split('|').filter(|part| !part.is_empty());
        let name = parts.next().unwrap_or_default();
        let mut features: Vec<&str> = parts.collect();
        let base = features.last().and_then(|last| last.strip_prefix("BT_"));
        features.resize(features.len().max(1), "");
        Self { name, features, base }
    }
}

/// Splits at each `|` that is not escaped.
fn stacked(cell: &str) -> Vec<&str> {
    let mut escaped = false;
    let is_bar = |c: char| {
        let is_bar = c == '|' && !escaped;
        escaped = c == '\\' && !escaped;
        is_bar
    };
    if matches!(cell, "_" | "") { Vec::new() } else { cell.split(is_bar).collect() }
}

/// A value, and what is in the brackets after it.
fn with_id(value: &str) -> (&str, Option<&str>) {
    let split = value.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
    let is_id = |(_, id): &(&str, &str)| !id.is_empty() && id.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_');
    split.filter(is_id).map_or((value, None), |(value, id)| (value, Some(id)))
}

fn unescape(text: &str) -> String {
    let mut chars = text.chars();
    let next = || match chars.next()? {
        '\\' => Some(match chars.next().unwrap_or('\\') {
            't' => '\t',
            'n' => '\n',
            'r' => '\r',
            'f' => '\u{C}',
            literal => literal,
        }),
        plain => Some(plain),
    };
    std::iter::from_fn(next).collect()
}

#[derive(Default)]
struct Tsv<'a> {
    declared: Vec<Layer<'a>>,
    layers: Layers,
    text: String,
    length: usize,
    /// The sentence that waits for its first token's offset.
    sentence: Option<String>,
    /// Where each span that has an id is among its layer's entries.
    open: FxHashMap<String, usize>,
}

/// A span goes by its id if it has one, else by its token.
fn span_id(layer: &str, token: &str, id: Option<&str>) -> String {
    format!("{layer} {}", id.filter(|id| *id != "0").unwrap_or(token))
}

impl<'a> Tsv<'a> {
    fn add_line(&mut self, line: &'a str) -> Result<()> {
        if let Some(declaration) = ["#T_SP=", "#T_CH=", "#T_RL="].iter().find_map(|mark| line.strip_prefix(mark)) {
            let layer = self.declared.push_mut(Layer::new(declaration));
            self.layers.extend(layer.base.is_none().then(|| (layer.name.to_owned(), Vec::new())));
        } else if let Some(text) = line.strip_prefix("#Text=") {
            self.sentence =
                Some(self.sentence.take().map_or_else(String::new, |earlier| earlier + "\n") + &unescape(text));
        } else if !line.starts_with('#') && !line.trim().is_empty() {
            self.add_token(line)?;
        }
        Ok(())
    }

    fn add_token(&mut self, line: &str) -> Result<()> {
        let cells: Vec<&str> = line.split('\t').collect();
        let width = 3 + self.declared.iter().map(|layer| layer.features.len()).sum::<usize>();
        let span = cells
            .get(1)
            .and_then(|span| span.split_once('-'))
            .and_then(|(a, b)| Some([a.parse::<u32>().ok()?, b.parse().ok()?]));
        let Some(span) = span.filter(|_| cells.len() >= width) else {
            let cause = format!("expected a token with offsets and {width} columns, but found {}", excerpt(line));
            return Err(ErrorCode::MalformedFile.because(cause));
        };
        if let Some(sentence) = self.sentence.take() {
            limits::TEXT_LENGTH.check(span[0] as usize)?;
            // What lay between sentences is lost. One character was most likely a space, and more a line break.
            let gap = (span[0] as usize).saturating_sub(self.length);
            self.text.extend(std::iter::repeat_n(if gap == 1 { ' ' } else { '\n' }, gap));
            self.text.push_str(&sentence);
            self.length += gap + utf16_len(&sentence);
        }
        let (token, span, mut rest) = (cells[0], span.map(i64::from), &cells[3..]);
        for layer in &self.declared {
            let own;
            (own, rest) = rest.split_at(layer.features.len());
            let columns: Vec<Vec<&str>> = own.iter().map(|cell| stacked(cell)).collect();
            let leading = if layer.base.is_some() { columns.last() } else { columns.first() };
            for (index, (source, id)) in leading.into_iter().flatten().map(|value| with_id(value)).enumerate() {
                let entries = self.layers.entry(layer.name.to_owned()).or_default();
                let (id, shape) = match layer.base {
                    Some(base) => {
                        let (from, to) = id.and_then(|ids| ids.split_once('_')).unzip();
                        (String::new(), Shape::Relation(span_id(base, source, from), span_id(base, token, to)))
                    }
                    None => (span_id(layer.name, token, id), Shape::Span(span)),
                };
                let position =
                    if id.is_empty() { entries.len() } else { *self.open.entry(id.clone()).or_insert(entries.len()) };
                if let Some(Entry { shape: Shape::Span(open), .. }) = entries.get_mut(position) {
                    *open = [open[0].min(span[0]), open[1].max(span[1])];
                    continue;
                }
                let values = layer
                    .features
                    .iter()
                    .zip(&columns)
                    .filter_map(|(name, column)| Some((*name, with_id(column.get(index)?).0)));
                let given = values.filter(|(name, value)| *value != "*" && !name.starts_with("BT_"));
                entries.push(Entry {
                    id,
                    shape,
                    features: given.map(|(name, value)| (name.to_owned(), unescape(value))).collect(),
                });
            }
        }
        Ok(())
    }
}

fn read(source: &Source, found: &mut Found) -> Result<()> {
    let mut tsv = Tsv::default();
    for (number, line) in (1..).zip(lines(source.text)) {
        tsv.add_line(&source.text[line]).map_err(|error| error.at_line(number))?;
    }
    if tsv.sentence.is_some() || tsv.text.is_empty() {
        return Err(ErrorCode::MalformedFile
            .because("the file is cut off before a sentence's tokens")
            .at_line(lines(source.text).count()));
    }
    found.text_is_rebuilt = true;
    layers::add(&tsv.layers, tsv.text, source, found)
}

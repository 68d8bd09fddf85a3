//! OVA's text: HTML in which `<span id="node…">` marks what a node was made from.

use crate::arranging::Arrange;
use crate::model::Unit;
use crate::text::Offsets;
use html_escape::{decode_html_entities, encode_double_quoted_attribute, encode_text};
use rustc_hash::FxHashMap;
use std::ops::Range;

#[derive(Default)]
pub struct Marked {
    pub text: String,
    /// In bytes, by node id.
    pub spans: FxHashMap<String, Range<usize>>,
}

impl Marked {
    pub fn new(mut markup: &str) -> Self {
        let mut marked = Self::default();
        let mut open = Vec::new();
        while let Some((before, rest)) = markup.split_once('<') {
            marked.text.push_str(&decode_html_entities(before));
            let is_tag = rest.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/');
            let Some(end) = rest.find(['<', '>']).filter(|&end| is_tag && rest[end..].starts_with('>')) else {
                marked.text.push('<');
                markup = rest;
                continue;
            };
            let tag = &rest[..end];
            match tag.split(' ').next().unwrap_or_default().trim_end_matches('/') {
                "br" | "/p" | "/div" => marked.text.push('\n'),
                "span" => open.push((node_id(tag), marked.text.len())),
                "/span" => {
                    if let Some((Some(id), start)) = open.pop() {
                        marked.spans.entry(id).or_insert(start..start).end = marked.text.len();
                    }
                }
                _ => {}
            }
            markup = &rest[end + 1..];
        }
        marked.text.push_str(&decode_html_entities(markup));
        marked
    }
}

fn node_id(tag: &str) -> Option<String> {
    let id = tag.split_once(" id=\"")?.1.split('"').next()?;
    Some(decode_html_entities(id.trim_prefix("node")).into_owned())
}

/// The markup, and how many units it could not mark because they overlap an earlier one.
pub fn mark(offsets: &Offsets, units: &[Unit]) -> (String, usize) {
    let mut placed: Vec<_> = units.iter().filter_map(|unit| Some((offsets.bytes(unit.span()?)?, &unit.id))).collect();
    placed.arrange_by_key(|(bytes, _)| bytes.start);
    let escaped = |bytes: Range<usize>| encode_text(&offsets.text()[bytes]).replace('\n', "<br>");
    let (mut markup, mut done, mut unmarked) = (String::new(), 0, 0);
    for (bytes, id) in placed {
        if bytes.start < done {
            unmarked += 1;
            continue;
        }
        let (before, id) = (escaped(done..bytes.start), encode_double_quoted_attribute(id));
        done = bytes.end;
        markup += &format!("{before}<span id=\"node{id}\" class=\"highlighted\">{}</span>", escaped(bytes));
    }
    (markup + &escaped(done..offsets.text().len()), unmarked)
}

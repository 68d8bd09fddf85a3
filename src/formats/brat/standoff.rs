//! The lines of a `.ann` file.

use crate::model::{Annotation, Argument, Attributes, Span, Unit};
use crate::text::{excerpt, lines};
use crate::{Error, ErrorCode, Result};
use rustc_hash::FxHashMap;
use serde_json::Value;
use std::ops::Range;

/// What one line adds to the unit or argument that another line defines.
struct Addition<'a> {
    owner: &'a str,
    name: &'a str,
    value: Value,
}

#[derive(Default)]
struct Standoff<'a> {
    annotation: Annotation,
    additions: Vec<Addition<'a>>,
    /// An event stands for its trigger wherever it is named.
    triggers: FxHashMap<&'a str, &'a str>,
}

/// Reads the lines of a `.ann` file, with offsets as they stand. Also counts the attributes that have no owner.
pub fn parse(source: &str) -> Result<(Annotation, usize)> {
    let mut standoff = Standoff::default();
    // The bytes of the latest quote, while it is shorter than its span and so may run on over a line break.
    let mut open_quote: Option<Range<usize>> = None;
    for (number, range) in (1..).zip(lines(source)) {
        let line = &source[range.clone()];
        if line.trim().is_empty() {
            continue;
        }
        let quote = match (entry(line), open_quote.take()) {
            (Some((id, body, tail)), _) => {
                standoff.add(id, body, tail).map_err(|error| error.at_line(number))?;
                tail.filter(|_| id.starts_with('T')).map(|tail| range.end - tail.len()..range.end)
            }
            (None, Some(quote)) => Some(quote.start..range.end),
            (None, None) => {
                return Err(malformed(line, "an id such as T1 or R1, then a tab").at_line(number));
            }
        };
        if let Some((quote, unit)) = quote.zip(standoff.annotation.units.last_mut()) {
            let text = &source[quote.clone()];
            let length: i64 = unit.pieces().map(|[start, end]| end - start).sum();
            open_quote = ((text.chars().count() as i64) < length).then_some(quote);
            unit.text = Some(text.to_owned());
        }
    }
    Ok(standoff.finish())
}

/// A line's id, its body and the free text after a second tab.
pub fn entry(line: &str) -> Option<(&str, &str, Option<&str>)> {
    let (id, rest) = line.split_once('\t')?;
    let id = id.trim();
    let (body, tail) = rest.split_once('\t').map_or((rest, None), |(body, tail)| (body, Some(tail)));
    (is_numbered_id(id) || id.starts_with(['#', '*'])).then_some((id, body, tail))
}

fn malformed(found: &str, expected: &str) -> Error {
    ErrorCode::MalformedFile.because(format!("expected {expected}, but found {}", excerpt(found)))
}

impl<'a> Standoff<'a> {
    fn add(&mut self, id: &'a str, body: &'a str, tail: Option<&'a str>) -> Result<()> {
        let words: Vec<&str> = body.split_whitespace().collect();
        let reference = |word: &'a str| word.split_once(':').filter(|(_, id)| !id.is_empty());
        let arguments = &mut self.annotation.arguments;
        match (id.as_bytes()[0], &words[..]) {
            (b'T', _) => {
                let (label, pieces) = text_bound(body).ok_or_else(|| malformed(body, "a type, a start and an end"))?;
                self.annotation.units.push(Unit { label: Some(label.to_owned()), ..Unit::over(id, &pieces) });
            }
            (b'R', words) => {
                let ends =
                    words.split_last_chunk().and_then(|(name, &[a, b])| Some((name, reference(a)?, reference(b)?)));
                let Some((name @ [_, ..], mut from, mut to)) = ends else {
                    return Err(malformed(body, "a relation such as “Support Arg1:T1 Arg2:T2”"));
                };
                if from.0 == "Arg2" {
                    std::mem::swap(&mut from, &mut to);
                }
                arguments.push(Argument::named(id, vec![from.1.to_owned()], to.1, &name.join(" ")));
            }
            (b'E', words) => {
                let roles: Option<Vec<_>> = words.iter().map(|word| reference(word)).collect();
                let Some([(_, trigger), roles @ ..]) = roles.as_deref() else {
                    return Err(malformed(body, "an event such as “Type:T1 Role:T2”"));
                };
                self.triggers.insert(id, trigger);
                for (index, (role, filler)) in (1..).zip(roles) {
                    arguments.push(Argument::named(
                        format!("{id}.{index}"),
                        vec![(*filler).to_owned()],
                        *trigger,
                        role,
                    ));
                }
            }
            (b'*', [name, first, others @ ..]) if !others.is_empty() => {
                for other in others {
                    let id = format!("*{}", arguments.len() + 1);
                    arguments.push(Argument::named(id, vec![(*other).to_owned()], *first, name));
                }
            }
            (b'A' | b'M', [_, _, ..]) => self.additions.push(attribute(body, &words)),
            (b'N', [name, owner, entry]) => self.additions.push(Addition { owner, name, value: (*entry).into() }),
            (b'#', [name, owner, ..]) => {
                self.additions.push(Addition { owner, name, value: tail.unwrap_or_default().into() });
            }
            _ => return Err(malformed(body, "a type and the id that it belongs to")),
        }
        Ok(())
    }

    fn finish(mut self) -> (Annotation, usize) {
        let Annotation { units, arguments, .. } = &mut self.annotation;
        for id in arguments.iter_mut().flat_map(|a| a.premises.iter_mut().chain([&mut a.conclusion])) {
            if let Some(trigger) = self.triggers.get(id.as_str()) {
                *id = (*trigger).to_owned();
            }
        }
        let mut owners: FxHashMap<&str, &mut Attributes> = (units.iter_mut())
            .map(|unit| (unit.id.as_str(), &mut unit.attributes))
            .chain(arguments.iter_mut().map(|argument| (argument.id.as_str(), &mut argument.attributes)))
            .collect();
        let mut orphans = 0;
        for Addition { owner, name, value } in self.additions {
            let Some(attributes) = owners.get_mut(self.triggers.get(owner).unwrap_or(&owner)) else {
                orphans += 1;
                continue;
            };
            match attributes.get_mut(name) {
                None => drop(attributes.insert(name.to_owned(), value)),
                Some(Value::Array(values)) => values.push(value),
                Some(earlier) if *earlier == value => {}
                Some(earlier) => *earlier = Value::Array(vec![earlier.take(), value]),
            }
        }
        (self.annotation, orphans)
    }
}

/// `Type 75 83;85 98`. It is read from the right, since a type that was edited by hand may hold spaces and digits.
fn text_bound(body: &str) -> Option<(&str, Vec<Span>)> {
    let number = |digits: &str| digits.trim().parse::<i32>().ok().map(i64::from);
    let mut parts = body.split(';');
    let (rest, end) = parts.next()?.trim().rsplit_once(' ')?;
    let (label, start) = rest.trim_end().rsplit_once(' ')?;
    let pairs = [Some((start, end))].into_iter().chain(parts.map(|part| part.trim().split_once(' ')));
    Some((label.trim(), pairs.map(|pair| Some([number(pair?.0)?, number(pair?.1)?])).collect::<Option<_>>()?))
}

/// `Name T1 value`, or `Name T1` for a flag. The owner is the first word that looks like an id.
fn attribute<'a>(body: &'a str, words: &[&'a str]) -> Addition<'a> {
    let owner = words[1..].iter().copied().find(|word| is_numbered_id(word)).unwrap_or(words[1]);
    let (name, value) = body.split_once(&format!(" {owner}")).unwrap_or((words[0], ""));
    let value = if value.trim().is_empty() { Value::Bool(true) } else { value.trim().into() };
    Addition { owner, name: name.trim(), value }
}

pub fn is_numbered_id(word: &str) -> bool {
    word.strip_prefix(['T', 'R', 'E', 'A', 'M', 'N']).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

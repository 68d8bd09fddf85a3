//! Finds the marks by which a text cites, and links them to its bibliography.

use super::bibliography::{AND, dated};
use super::paper::{Citation, Paper, Reference};
use super::terms::{folded, is_function_word};
use crate::text::Offsets;
use rustc_hash::FxHashMap;
use std::ops::Range;

/// For each passage, ranges of bytes and the references that they name.
type Marks = Vec<Vec<(Range<usize>, usize)>>;

const NUMBERS: &str = r"[0-9]{1,3}(?: ?[,;\-–—] ?[0-9]{1,3})*";
const LONGEST_RANGE: usize = 40;
/// How far before a year its names may begin.
const REACH: usize = 90;
/// A paper that numbers by first mention may skip this many, which are cited in its tables or captions.
const LONGEST_SKIP: usize = 8;

/// Names and a year, as in `Cole and Dunn (2020a)`.
pub struct NamedMark {
    pub bytes: Range<usize>,
    /// Folded. Of a name of several words, the last.
    pub names: Vec<String>,
    pub has_others: bool,
    pub year: i32,
    pub letter: Option<char>,
}

pub fn named_marks(text: &str) -> Vec<NamedMark> {
    const NAME: &str = r"\p{Lu}[\p{L}\p{M}'’´¨\-]*\p{L}|\p{Lo}+";
    let years = pattern!(r"((?:1[6-9]|20)[0-9]{2})((?:[a-z](?:[,;] ?[a-z])*)(?-u:\b))?");
    let names = pattern!(format!(
        r"(?:(?:(?:({NAME}), )?({NAME}),? (?:{AND} |&)(?:\p{{Ll}}{{2,3}} |\p{{Lu}}\p{{L}}+ ){{0,2}}?)?({NAME}))(,? ?et\.? ?al\.?| и др\.|ら)?(?:['’]s)?[,.]? ?[(\[（]? ?$"
    ));
    let (mut marks, mut last_end) = (Vec::<NamedMark>::new(), 0);
    for found in years.captures_iter(text) {
        let whole = found.get_match();
        if text[..whole.start()].ends_with(|c: char| c.is_ascii_digit())
            || text[whole.end()..].starts_with(|c: char| c.is_ascii_digit())
        {
            continue;
        }
        let from = text.floor_char_boundary(whole.start().saturating_sub(REACH)).max(last_end);
        let before = &text[from..whole.start()];
        let (start, own, has_others) = match (names.captures(before), marks.last()) {
            (Some(named), _) => {
                let own = Vec::from_iter((1..=3).filter_map(|at| named.get(at)).map(|name| folded(name.as_str())));
                (from + named.get_match().start(), own, named.get(4).is_some())
            }
            // Another year of the same authors.
            (None, Some(last)) if last.bytes.end == from && [",", ";"].contains(&before.trim()) => {
                (whole.start(), last.names.clone(), last.has_others)
            }
            _ => continue,
        };
        let letters = Vec::from_iter(
            found.get(2).into_iter().flat_map(|own| own.as_str().chars()).filter(char::is_ascii_lowercase).map(Some),
        );
        for letter in if letters.is_empty() { vec![None] } else { letters } {
            let year = found[1].parse().expect("it is four digits");
            marks.push(NamedMark { bytes: start..whole.end(), names: own.clone(), has_others, year, letter });
        }
        last_end = whole.end();
    }
    marks
}

impl NamedMark {
    /// How well it names a work's authors; 0 if it does not. Words before the names may have been taken for names.
    pub fn fit(&self, work: &Reference) -> usize {
        let is = |at: usize, name: &String| {
            work.authors.get(at).is_some_and(|author| {
                let family = folded(&author.family);
                let is_a_part =
                    format!("{} {}", author.given, author.family).split([' ', '-']).any(|part| folded(part) == *name);
                is_a_part
                    || family == *name
                    || (name.len() > 3
                        && (family.ends_with(name.as_str()) || name.ends_with(&family) && !family.is_ascii()))
            })
        };
        let fit = |names: &[String]| {
            let is_as_many = if self.has_others { work.authors.len() > 2 } else { work.authors.len() == names.len() };
            let shared = names.iter().enumerate().take_while(|(at, name)| is(*at, name)).count();
            if shared == 0 { 0 } else { 2 * shared + usize::from(is_as_many) }
        };
        (0..self.names.len()).map(|skip| fit(&self.names[skip..])).max().unwrap_or(0)
    }
}

fn by_name(paper: &Paper) -> Marks {
    let mut by_year = FxHashMap::<i32, Vec<(usize, Option<char>)>>::default();
    for (at, reference) in paper.references.iter().enumerate() {
        let letter = reference.printed.as_deref().and_then(dated).and_then(|own| own.1);
        reference.year.into_iter().for_each(|year| by_year.entry(year).or_default().push((at, letter)));
    }
    let resolve = |mark: NamedMark| {
        let fits = by_year.get(&mark.year)?.iter().map(|&(at, letter)| (mark.fit(&paper.references[at]), letter, at));
        let mut fits = Vec::from_iter(fits.filter(|own| own.0 > 0));
        if fits.iter().any(|own| own.1 == mark.letter) {
            fits.retain(|own| own.1 == mark.letter);
        }
        let best = fits.iter().map(|own| own.0).max()?;
        fits.retain(|own| own.0 == best);
        // Entries that have lost their letters are still in their order.
        let nth = mark.letter.map_or(0, |letter| letter as usize - 'a' as usize);
        Some((mark.bytes, fits.get(nth).unwrap_or(&fits[0]).2))
    };
    paper.passages.iter().map(|own| named_marks(&own.text).into_iter().filter_map(resolve).collect()).collect()
}

/// The labels in `1, 3-5`.
fn labels_in(list: &str) -> Vec<String> {
    let expand = |part: &str| {
        let ends = part
            .split_once(['-', '–', '—'])
            .and_then(|(from, to)| from.trim().parse::<usize>().ok().zip(to.trim().parse::<usize>().ok()));
        match ends.filter(|&(from, to)| from < to && to - from <= LONGEST_RANGE) {
            Some((from, to)) => (from..=to).map(|number| number.to_string()).collect(),
            None => vec![part.split_whitespace().collect()],
        }
    };
    list.split([',', ';', '，']).flat_map(expand).collect()
}

fn is_labelled(references: &[Reference]) -> bool {
    2 * references.iter().filter(|own| own.label.is_some()).count() > references.len()
}

struct Labels(FxHashMap<String, usize>);

impl Labels {
    /// Entries that have no labels are numbered by their places.
    fn of(references: &[Reference]) -> Self {
        let has_labels = is_labelled(references);
        let label = |(at, own): (usize, &Reference)| {
            Some((if has_labels { own.label.as_ref()?.replace(' ', "") } else { (at + 1).to_string() }, at))
        };
        Self(references.iter().enumerate().rev().filter_map(label).collect())
    }

    fn in_brackets(&self, text: &str) -> Vec<(Range<usize>, usize)> {
        let mut marks = Vec::new();
        for found in pattern!(r"\[([^\[\]]{1,160}(?:\] ?[\-–] ?\[[0-9]{1,3})?)\]").captures_iter(text) {
            let (whole, labels) = (found.get_match(), labels_in(&found[1].replace(['[', ']'], "")));
            // An interval or an index is no citation; a page or a theorem after the labels does no harm.
            let is_maths = labels.iter().any(|label| {
                label.parse::<f64>().is_ok()
                    && !self.0.contains_key(label)
                    && (label == "0" || label.contains(['.', '-']))
            }) || text[..whole.start()].trim_end().ends_with(['∈', '=', '⊂', '⊆', '×']);
            let known = labels.iter().map_while(|label| {
                self.0.get(label).or(labels.first().filter(|_| label.parse::<u32>().is_ok()).map(|_| &usize::MAX))
            });
            marks.extend(known.filter(|&&at| !is_maths && at != usize::MAX).map(|&at| (whole.range(), at)));
        }
        marks
    }

    /// Bare numbers that stand where `is_placed` says. None may pass the highest so far by more than `skip`.
    fn bare(&self, paper: &Paper, is_placed: fn(&str, &str) -> bool, skip: usize) -> Marks {
        let named = pattern!(
            r"(?i)\b(?:fig(?:ure)?s?|tab(?:le)?s?|eqs?|equations?|sec(?:tion)?s?|theorem|lemma|algorithm|no|day|step|stage|type|grade|рис|табл)\.? ?\(?$"
        );
        let mut highest = 0;
        let mut marks_in = |text: &str| {
            let mut marks = Vec::new();
            for list in pattern!(NUMBERS).find_iter(text) {
                let before = &text[text.floor_char_boundary(list.start().saturating_sub(30))..list.start()];
                let own: Option<Vec<_>> =
                    labels_in(list.as_str()).iter().map(|label| self.0.get(label).copied()).collect();
                let is_near = |own: &Vec<usize>| {
                    own.iter().try_fold(highest, |top, &at| (at <= top + skip).then_some(top.max(at))).is_some()
                };
                let is_mark = is_placed(before, &text[list.end()..]) && !named.is_match(before);
                for at in own.filter(|own| is_mark && is_near(own)).into_iter().flatten() {
                    highest = highest.max(at);
                    marks.push((list.range(), at));
                }
            }
            marks
        };
        paper.passages.iter().map(|own| marks_in(&own.text)).collect()
    }
}

/// One that opens a clause numbers a list.
fn is_in_parentheses(before: &str, after: &str) -> bool {
    pattern!(r"[^\s.:;,] ?\( ?$").is_match(before) && after.trim_start().starts_with(')')
}

/// A raised number that has come down to the line follows a name or a stop, and counts nothing after it.
fn was_raised(before: &str, after: &str) -> bool {
    let Some(found) = pattern!(r"(\p{L}+|\))( ?[.,;:])? ?$").captures(before) else { return false };
    let (word, has_stop) = (found[1].to_lowercase(), found.get(2).is_some());
    let follows = has_stop
        || word == ")"
        || word.len() > 2 && !is_function_word(&word) && (before.ends_with(' ') || word == found[1]);
    let next = pattern!(r"^ +(\p{L}+)").captures(after);
    let counts = next.is_some_and(|next| {
        next[1].starts_with(char::is_lowercase)
            && !is_function_word(&next[1])
            && (next[1].len() < 4 || next[1].ends_with('s'))
    });
    follows && !counts && pattern!(r"^(?: ?[.,;:)](?: |$)| +[\p{L}(]|\s*$)").is_match(after)
}

/// The citations in whichever style reaches most of the bibliography.
pub fn link(paper: &Paper) -> Vec<Citation> {
    let labels = Labels::of(&paper.references);
    let reach = |marks: &Marks| rustc_hash::FxHashSet::from_iter(marks.iter().flatten().map(|own| own.1)).len();
    let mut styles = vec![by_name(paper), paper.passages.iter().map(|own| labels.in_brackets(&own.text)).collect()];
    let count = paper.references.len();
    if styles.iter().all(|marks| 3 * reach(marks) < count) {
        // Only their rising order tells bare numbers from others; or, if the list is alphabetical, that few are missing.
        let rising = [is_in_parentheses, was_raised].map(|is_placed| labels.bare(paper, is_placed, LONGEST_SKIP));
        styles.extend(rising.into_iter().filter(|marks| 3 * reach(marks) >= count));
        // Without the list's own numbers, one stray entry would misplace most of these.
        if is_labelled(&paper.references) {
            let any = labels.bare(paper, is_in_parentheses, count);
            styles.extend((3 * reach(&any) >= 2 * count).then_some(any));
        }
    }
    let best = styles.into_iter().max_by_key(reach).unwrap_or_default();
    let placed = |(passage, marks): (usize, Vec<(Range<usize>, usize)>)| {
        let offsets = Offsets::new(&paper.passages[passage].text);
        marks.into_iter().map(move |(bytes, reference)| Citation { passage, span: offsets.span(bytes), reference })
    };
    best.into_iter().enumerate().flat_map(placed).collect()
}

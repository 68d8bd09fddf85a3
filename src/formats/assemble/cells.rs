//! From labels as they were typed into cells to numbers, lists, names and missing values.

use crate::model::{RatingLabel, Ratings};
use crate::text::first_few;
use crate::{ErrorCode, Result};
use rustc_hash::FxHashMap;

/// What R, pandas and spreadsheets write for a missing or failed value.
const MISSING: &[&str] =
    &["NA", "NaN", "nan", "#N/A", "<NA>", "NULL", "null", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!"];
/// These may well be labels among names, but not among numbers.
const MISSING_NUMBERS: &[&str] = &["-", "–", "—", ".", "*", "?", "N/A", "n/a", "None"];

fn number(cell: &str) -> Option<f64> {
    let plain = |c: char| match c {
        ',' => '.',
        '−' => '-',
        // Full-width signs and digits.
        '－'..='９' => char::from_u32(u32::from(c) - 0xFEE0).unwrap_or(c),
        _ => c,
    };
    let digits: String = cell.chars().map(plain).collect();
    digits.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Whether a cell could stand in a column of numbers.
pub fn fits_numbers(cell: &str) -> bool {
    number(cell).is_some() || MISSING.contains(&cell) || MISSING_NUMBERS.contains(&cell)
}

/// Whether the comma of a number could as well set off thousands, as in "1,250".
fn could_be_thousands(cell: &str) -> bool {
    let parts = cell.trim_start_matches('-').split_once(',');
    parts.is_some_and(|(whole, rest)| (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3)
}

/// Several choices in one cell: a JSON list, or one on each line.
fn list(cell: &str) -> Option<RatingLabel> {
    if cell.starts_with('[') {
        return serde_json::from_str(cell).ok();
    }
    let members = cell.lines().map(str::trim).filter(|line| !line.is_empty());
    cell.contains('\n').then(|| RatingLabel::Set(members.map(|line| RatingLabel::Name(line.to_owned())).collect()))
}

/// For each word that was typed in several cases, the commonest spelling. One letter may well be a code, and is left.
fn usual_spellings<'c>(cells: &'c [String], values: &[u32]) -> FxHashMap<&'c String, &'c String> {
    let is_word =
        |cell: &str| cell.chars().nth(1).is_some() && !cell.contains(char::is_numeric) && !MISSING.contains(&cell);
    let mut spellings = FxHashMap::<String, Vec<usize>>::default();
    (0..cells.len())
        .filter(|&at| is_word(&cells[at]))
        .for_each(|at| spellings.entry(cells[at].to_lowercase()).or_default().push(at));
    spellings.retain(|_, own| own.len() > 1);
    let mut uses = vec![0; cells.len()];
    values.iter().take_while(|_| !spellings.is_empty()).for_each(|&value| uses[value as usize] += 1);
    let respelt = spellings.values().flat_map(|own| {
        let usual = own.iter().copied().max_by_key(|&at| (uses[at], &cells[at])).unwrap_or_default();
        own.iter().filter(move |&&at| at != usual).map(move |&at| (&cells[at], &cells[usual]))
    });
    respelt.collect()
}

/// Labels are numbers if all of them are, and sets if any is. Gives notes on what may surprise.
pub fn interpret(ratings: &mut Ratings) -> Result<Vec<String>> {
    let cells: Vec<String> = ratings.labels.iter().map(RatingLabel::to_string).collect();
    let present =
        || cells.iter().map(String::as_str).filter(|cell| !MISSING.contains(cell) && !MISSING_NUMBERS.contains(cell));
    let numeric = present().next().is_some() && present().all(|cell| number(cell).is_some());
    let commas: Vec<&str> = present().filter(|cell| numeric && cell.contains(',')).collect();
    if let Some(cell) = commas.first().filter(|_| commas.iter().all(|cell| could_be_thousands(cell))) {
        let cause = format!(
            "the label “{cell}” may have a decimal comma or a thousands separator; write it with a decimal point or with neither"
        );
        return Err(ErrorCode::MalformedFile.because(cause));
    }
    let has_lists = present().any(|cell| list(cell).is_some());
    let is_missing = |cell: &str| MISSING.contains(&cell) || (numeric && MISSING_NUMBERS.contains(&cell));
    let respelt = usual_spellings(&cells, &ratings.values);
    let label = |cell: &String| match respelt.get(cell).copied().unwrap_or(cell) {
        _ if is_missing(cell) => None,
        _ if numeric => number(cell).map(RatingLabel::Number),
        cell if has_lists => list(cell).or_else(|| Some(RatingLabel::Set(vec![RatingLabel::Name(cell.clone())]))),
        cell => Some(RatingLabel::Name(cell.clone())),
    };
    let before = ratings.len();
    ratings.relabel(cells.iter().map(label).collect());
    let missing: Vec<&String> = cells.iter().filter(|cell| is_missing(cell)).collect();
    let count = before - ratings.len();
    let words: Vec<&str> = present().filter(|cell| number(cell).is_none()).collect();
    let is_nearly_numeric = !words.is_empty() && 2 * words.len() < present().count();
    let joined: Vec<String> =
        cells.iter().filter_map(|cell| Some(format!("{cell} as {}", respelt.get(cell)?))).collect();
    let notes = [
        (!joined.is_empty()).then(|| format!("Labels that differ only in case were joined: {}.", first_few(&joined))),
        (count > 0).then(|| format!("Cells taken as missing ratings: {count}, reading {}.", first_few(&missing))),
        is_nearly_numeric
            .then(|| format!("Labels were read as names, not numbers, because of: {}.", first_few(&words))),
    ];
    Ok(notes.into_iter().flatten().collect())
}

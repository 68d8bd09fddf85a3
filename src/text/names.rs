//! Comparing names of labels, relations and rules.

fn folded(name: &str) -> impl Iterator<Item = char> + '_ {
    let lower = |c: char| if c.is_ascii() { c.to_ascii_lowercase() } else { c.to_lowercase().next().unwrap_or(c) };
    name.chars().filter(|&c| !c.is_whitespace() && !matches!(c, '-' | '_' | '.')).map(lower)
}

/// A name without case, spacing or punctuation, so that "Major-claim" and "MajorClaim" compare equal.
pub fn fold_name(name: &str) -> String {
    folded(name).collect()
}

pub fn same_name(a: &str, b: &str) -> bool {
    a == b || folded(a).eq(folded(b))
}

/// Levenshtein's distance.
fn distance(a: &[char], b: &str) -> usize {
    let mut row: Vec<usize> = (0..=a.len()).collect();
    for (index, c) in folded(b).enumerate() {
        let mut diagonal = std::mem::replace(&mut row[0], index + 1);
        for at in 1..row.len() {
            let best = (diagonal + usize::from(a[at - 1] != c)).min(row[at] + 1).min(row[at - 1] + 1);
            diagonal = std::mem::replace(&mut row[at], best);
        }
    }
    row[a.len()]
}

/// The known name that a misspelt one most likely means, if any is close.
pub fn nearest<'a>(name: &str, known: &[&'a str]) -> Option<&'a str> {
    let name: Vec<char> = folded(name).take(64).collect();
    let (distance, best) = known.iter().map(|&known| (distance(&name, known), known)).min()?;
    (2 * distance <= name.len().max(4)).then_some(best)
}

//! Abbreviations whose full stop ends neither a sentence nor a paragraph.
//!
//! Only those that nearly always have something after them are listed: "etc." often does end a sentence.

const ABBREVIATIONS: &[&str] = &[
    // English
    "al", "approx", "cf", "dr", "e.g", "eq", "fig", "figs", "i.e", "mr", "mrs", "ms", "nos", "para", "paras", "pp",
    "prof", "sect", "st", "v", "viz", "vol", "vs", //
    // German
    "abb", "abs", "bspw", "bzw", "ca", "d.h", "evtl", "ggf", "hr", "inkl", "nr", "sog", "u.a", "vgl", "z.b", //
    // Russian
    "акад", "напр", "проф", "рис", "см", "ср", "стр", "т.е", "т.к", "т.н", "табл", "ул",
];

/// Ordinary words that are abbreviations only before a number, as in "no. 5".
const BEFORE_NUMBERS: &[&str] = &["art", "ch", "no", "p", "sec", "с"];

/// Whether `before` ends in an abbreviation or an initial with its full stop, given the text that comes `after` it.
pub fn ends_in_abbreviation(before: &str, after: &str) -> bool {
    let Some(stem) = before.trim_end().strip_suffix('.') else { return false };
    let word = stem.rsplit(|c: char| !c.is_alphanumeric() && c != '.').next().unwrap_or(stem);
    let is_initial = |part: &str| part.chars().count() == 1 && part.chars().all(char::is_uppercase);
    if word.split('.').all(is_initial) {
        return word != "I" && (!word.contains('.') || !word.is_ascii());
    }
    let word = word.to_lowercase();
    ABBREVIATIONS.contains(&word.as_str())
        || (BEFORE_NUMBERS.contains(&word.as_str()) && after.trim_start().starts_with(char::is_numeric))
}

//! Abbreviations whose full stop ends neither a sentence nor a paragraph.
//!
//! Only those that nearly always have something after them are listed: "etc." often does end a sentence.

const ABBREVIATIONS: &[&str] = &[
    // English
    "al", "approx", "cf", "dr", "e.g", "eq", "fig", "figs", "i.e", "mr", "mrs", "ms", "nos", "para", "paras", "prof",
    "sect", "st", "v", "viz", "vol", "vs", //
    // German
    "abb", "abs", "bspw", "bzw", "ca", "d.h", "evtl", "ggf", "hr", "inkl", "nr", "sog", "u.a", "vgl", "z.b", //
    // Russian
    "акад", "напр", "проф", "рис", "см", "ср", "стр", "т.е", "т.к", "т.н", "табл", "ул",
];

/// Ordinary words that are abbreviations only before a number, as in "no. 5".
const BEFORE_NUMBERS: &[&str] = &["art", "ch", "no", "p", "pp", "sec", "с"];

/// Words that open sentences, and are nobody's surname.
const OPENERS: &[&str] = &[
    "The",
    "This",
    "That",
    "These",
    "It",
    "He",
    "She",
    "They",
    "We",
    "But",
    "However",
    "In",
    "If",
    "There", //
    "Der",
    "Die",
    "Das",
    "Es",
    "Er",
    "Sie",
    "Wir",
    "Aber", //
    "Это",
    "Он",
    "Она",
    "Они",
    "Мы",
    "Но",
    "Однако",
];

/// German writes an ordinal with a full stop; one of these words then usually stands before it.
const BEFORE_ORDINALS: &[&str] = &["am", "im", "vom", "zum", "zur", "beim", "der", "die", "das", "dem", "den", "des"];

fn last_word(text: &str) -> (&str, &str) {
    let rest = text.trim_end_matches(|c: char| c.is_alphanumeric() || c == '.');
    (rest.trim_end(), &text[rest.len()..])
}

/// Whether `before` ends in an abbreviation, an initial or an ordinal with its full stop, given what comes `after` it.
pub fn ends_in_abbreviation(before: &str, after: &str) -> bool {
    let Some(stem) = before.trim_end().strip_suffix('.') else { return false };
    let ((rest, word), after) = (last_word(stem), after.trim_start());
    let next = after.split(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
    let is_letter = |part: &str| part.chars().count() == 1 && part.chars().all(char::is_alphabetic);
    if word.split('.').all(|part| is_letter(part) && part.starts_with(char::is_uppercase)) {
        return word != "I" && !OPENERS.contains(&next);
    }
    let [word, previous]: [String; 2] =
        [word, last_word(rest).1].map(|word| word.chars().flat_map(char::to_lowercase).collect());
    if (1..=2).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_digit()) {
        return BEFORE_ORDINALS.contains(&previous.as_str());
    }
    ABBREVIATIONS.contains(&word.as_str())
        || (BEFORE_NUMBERS.contains(&word.as_str()) && after.starts_with(char::is_numeric))
        // The halves of "z. B." and "т. е."; and "г." for a town, though not for a year.
        || (is_letter(&word) && is_letter(next) && after[next.len()..].starts_with('.'))
        || (previous.ends_with('.') && ABBREVIATIONS.contains(&format!("{previous}{word}").as_str()))
        || (word == "г" && !previous.ends_with(char::is_numeric))
}

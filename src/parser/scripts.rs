//! A model gives nonsense on a script that it was not trained on, so such a text is refused.

use super::manifest::Manifest;
use crate::model::Document;
use crate::text::is_unspaced;
use crate::{ErrorCode, Result};

/// Each script, and the languages that are not written in the first.
const SCRIPTS: [(&str, &[&str]); 4] = [
    ("Latin", &[]),
    ("Cyrillic", &["ru", "uk", "be", "bg", "sr", "mk"]),
    ("Chinese or Japanese", &["ja", "zh"]),
    ("another", &[]),
];

fn script(letter: char) -> usize {
    match letter {
        '\0'..='\u{2AF}' | '\u{1E00}'..='\u{1EFF}' => 0,
        '\u{400}'..='\u{52F}' => 1,
        _ if is_unspaced(letter) => 2,
        _ => 3,
    }
}

/// Refuses a text in which most letters are of no script of the model's languages.
pub fn check(manifest: &Manifest, document: &Document) -> Result<()> {
    let mut letters = [0usize; SCRIPTS.len()];
    document
        .text
        .iter()
        .flat_map(|text| text.chars())
        .filter(|c| c.is_alphabetic())
        .for_each(|letter| letters[script(letter)] += 1);
    let all: usize = letters.iter().sum();
    for language in manifest.languages.iter().filter_map(|tag| tag.split('-').next()) {
        letters[SCRIPTS.iter().position(|(_, languages)| languages.contains(&language)).unwrap_or(0)] = 0;
    }
    let most = (0..SCRIPTS.len()).max_by_key(|&at| letters[at]).filter(|_| 2 * letters.iter().sum::<usize>() > all);
    most.map_or(Ok(()), |at| {
        let advice = match at {
            0..=2 if manifest.name != "multilingual" => "Use the model multilingual",
            _ => "Give a model that was trained on its language",
        };
        Err(ErrorCode::InvalidArgument.because(format!(
            "document \"{}\" is in {} script, but the model {} knows only: {}. {advice}",
            document.id,
            SCRIPTS[at].0,
            manifest.name,
            manifest.languages.join(", ")
        )))
    })
}

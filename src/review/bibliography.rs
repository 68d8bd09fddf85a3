//! The parts of a printed reference. Styles are too many to know, so each part is found by its look.

use super::paper::{Name, Reference, stated, tidy, year_in};

/// Longer entries are mostly lists of authors.
const LONGEST_ENTRY: usize = 3000;

const SURNAME: &str =
    r"(?:(?:\p{Ll}{1,3}|of the) ){0,2}\p{Lu}[\p{L}'’\-]+(?: (?:\p{Ll}{1,3} )?\p{Lu}[\p{L}'’\-]+){0,2}";
const INITIALS: &str = r"\p{Lu}\.(?:[ \-]{0,2}\p{Lu}\.|\p{Lu}\b|-\p{Ll}\.| \p{Ll}\.)*";
/// The word before the last author.
pub const AND: &str = "(?:and|&|и|und|y)";

/// What stands between two authors.
fn between() -> String {
    format!("(?:[,;]? {AND} |[,;] )")
}

/// An entry's number or key, and the rest.
pub fn split_label(entry: &str) -> (Option<&str>, &str) {
    let found = pattern!(r"^(?:\[([\p{L}0-9+ ]{1,14})\]|\(?([0-9]{1,3})[.)]\s)\s*").captures(entry);
    found.map_or((None, entry), |found| {
        (found.get(1).or(found.get(2)).map(|own| own.as_str()), &entry[found[0].len()..])
    })
}

/// `Ann B. Cole`, `A. Cole`, `Cole A.B.` or `Cole AB`.
pub fn name(whole: &str) -> Option<Name> {
    let is_initial = |word: &&str| {
        word.ends_with('.') && word.chars().count() < 8 || word.len() < 4 && word.chars().all(char::is_uppercase)
    };
    let words = Vec::from_iter(whole.split_whitespace().filter(|word| !["Jr", "Jr.", "III", "II"].contains(word)));
    let trailing = words.iter().rev().take_while(|word| is_initial(word)).count();
    let (given, family) = match words.len() - trailing {
        0 => (&[][..], &words[..]),
        plain if trailing > 0 => (&words[plain..], &words[..plain]),
        _ => words.split_at(
            words
                .iter()
                .skip(1)
                .position(|word| word.starts_with(char::is_lowercase))
                .map_or(words.len() - 1, |at| at + 1),
        ),
    };
    (!family.is_empty()).then(|| Name { family: family.join(" "), given: given.join(" ") })
}

fn looks_like_a_name(part: &str) -> bool {
    let words = Vec::from_iter(part.split_whitespace());
    let is_particle = |word: &str| {
        ["van", "von", "de", "der", "den", "del", "di", "da", "dos", "la", "las", "le", "bin", "al"].contains(&word)
    };
    words.len() <= 5
        && !part.contains(':')
        && words.iter().all(|word| !word.starts_with(char::is_lowercase) || is_particle(word))
}

/// Names as in `Cole, A., Dunn, B. and Eby, C.`, and where they end.
fn inverted_names(entry: &str) -> Option<(Vec<Name>, usize)> {
    let one = pattern!(format!(r"^{}?(?:({SURNAME}),? ({INITIALS})|({SURNAME}) (\p{{Lu}}{{1,3}})\b)", between()));
    let (mut names, mut end) = (Vec::new(), 0);
    while let Some(found) = one.captures(&entry[end..]) {
        let part = |at: usize| found.get(at).or(found.get(at + 2)).map_or("", |own| own.as_str()).to_owned();
        names.push(Name { family: part(1), given: part(2) });
        end += found[0].len();
    }
    // In `Ann B. Cole` and `Cole, A., B. Dunn`, the names go on.
    let goes_on =
        pattern!(format!(r"^(?:{}\p{{Lu}}\.| {SURNAME}(?:,| and | et al|\.))", between())).is_match(&entry[end..]);
    let is_plain = names.len() == 1 && !entry[..end].contains(',') && goes_on;
    (!names.is_empty() && !is_plain && !entry[end..].starts_with(|c: char| c == ',' && goes_on)).then_some((names, end))
}

/// Names as in `Ann Cole, B. Dunn and C. Eby`, which end with the first sentence or before the first part that is none.
fn plain_names(entry: &str) -> (Vec<Name>, usize) {
    let stop = pattern!(r#"(?:\p{L}{2}|\))(\.)(?: |$)|( \(?(?:19|20)[0-9]{2})|( ?['"“‘«]\p{L}[^,]{12})|([：．。])"#);
    let is_real = |found: &regex::Captures| found.get(3).is_none_or(|quote| quote.as_str().starts_with(' '));
    let limit = stop
        .captures_iter(entry)
        .find(is_real)
        .and_then(|found| found.iter().skip(1).flatten().next())
        .map_or(entry.len(), |own| own.start());
    let (mut names, mut end) = (Vec::<Name>::new(), 0);
    for part in
        pattern!(format!(r"[,;]? {AND} |[,;，、] ?| et al$")).split(&entry[..limit]).filter(|part| !part.is_empty())
    {
        if part != "et al" && !names.is_empty() && !looks_like_a_name(part) {
            break;
        }
        end += entry[end..].find(part).unwrap_or(0) + part.len();
        match &mut names[..] {
            // As in `Cole, Ann, and Bo Dunn`.
            [first]
                if first.given.is_empty()
                    && !first.family.contains(crate::text::is_unspaced)
                    && part != "et al"
                    && part.split(' ').skip(1).all(|word| word.ends_with('.')) =>
            {
                first.given = part.to_owned()
            }
            _ => names.extend(name(part).filter(|_| part != "et al")),
        }
    }
    (names, end)
}

/// The year of publication, and the letter after it. Numbers in addresses, page ranges and dates of access are none.
pub fn dated(entry: &str) -> Option<(i32, Option<char>)> {
    let noise = pattern!(
        r"(?i)https?: ?\S+(?: \S*[/.]\S*[^.\s])*|\b10\.[0-9]{4,}/\S+|[0-9]{4}\.[0-9]{4,}|[0-9]+ ?[-–] ?[0-9]+|[0-9] ?\([0-9]+\) ?:|accessed.*|дата обращения.*"
    );
    let clean = noise.replace_all(entry, " ");
    let years = Vec::from_iter(pattern!(r"\b((?:1[6-9]|20)[0-9]{2})([a-z])?(?-u:\b)").captures_iter(&clean));
    let is_set_off = |found: &&regex::Captures| {
        let whole = found.get_match();
        clean[..whole.start()].ends_with('(') && clean[whole.end()..].starts_with(')')
            || clean[..whole.start()].ends_with(". ") && clean[whole.end()..].starts_with(". ")
    };
    let found = years.iter().find(|found| found.get(2).is_some()).or(years.iter().find(is_set_off)).or(years.last())?;
    Some((year_in(&found[1])?, found.get(2).and_then(|letter| letter.as_str().chars().next())))
}

pub fn parse(printed: &str) -> Reference {
    // Converters leave accents beside their letters.
    let printed =
        tidy(&pattern!(r"[´¨ˇ˘˙˜¸] ?").replace_all(&printed[..printed.floor_char_boundary(LONGEST_ENTRY)], ""));
    let (label, entry) = split_label(&printed);
    let (authors, end) = inverted_names(entry).unwrap_or_else(|| plain_names(entry));
    let before = pattern!(r"^(?:[\s.,:;：．。]|et al\b|и др\b|\(?(?:19|20)[0-9]{2}[a-z]?[).,])*").find(&entry[end..]);
    let rest = &entry[end + before.map_or(0, |own| own.end())..];
    let quoted = pattern!(r#"^['"“‘«](.{8,}?)[,.]?['"”’»](?:[\s,.]|$)"#).captures(rest);
    let title = quoted.or_else(|| {
        pattern!(r"^(.{4,}?[?!]?)(?: ?\.(?: |$)| ?//| , |, (?:in |In |(?:19|20)[0-9]{2})|[．。]|$)").captures(rest)
    });
    let after = &rest[title.as_ref().map_or(0, |found| found[0].len())..];
    let venue =
        pattern!(r"^[\s.,]*(?:[Ii]n:? )?(\p{L}[^,(]*)").captures(after).filter(|found| !found[1].starts_with("URL"));
    Reference {
        title: title.and_then(|found| stated(&found[1])),
        authors,
        year: dated(entry).map(|own| own.0),
        venue: venue.and_then(|found| stated(found[1].trim_end_matches(['.', ' ']))),
        doi: pattern!(r"\b10\.[0-9]{4,}/\S*[^\s.,]").find(entry).map(|own| own.as_str().to_owned()),
        label: label.map(str::to_owned),
        printed: Some(entry.to_owned()),
    }
}

use argree::text::{Offsets, paragraphs, sentences, splits_grapheme};
use unicode_segmentation::UnicodeSegmentation;

fn paragraphs_of(text: &str) -> Vec<&str> {
    paragraphs(text).into_iter().map(|range| &text[range]).collect()
}

fn sentences_of(text: &str) -> Vec<&str> {
    sentences(text, 0..text.len()).into_iter().map(|range| &text[range]).collect()
}

#[test]
fn offsets_agree_with_counting_from_the_start() {
    let mut rng = fastrand::Rng::with_seed(5);
    for length in [0, 1, 31, 32, 33, 64, 200] {
        let text: String = (0..length).map(|_| rng.choice(['a', 'я', '語', '🙂', '\n']).unwrap()).collect();
        let offsets = Offsets::new(&text);
        for (point, byte) in text.char_indices().map(|(byte, _)| byte).chain([text.len()]).enumerate() {
            let utf16 = text[..byte].encode_utf16().count();
            assert_eq!((offsets.utf16_of_byte(byte), offsets.utf16_of_point(point)), (utf16, utf16));
            assert_eq!(offsets.point_of_utf16(utf16), point);
            assert_eq!(offsets.slice([0, utf16 as i64]), Some(&text[..byte]));
        }
        assert_eq!(offsets.slice([0, offsets.utf16_len() as i64 + 1]), None);
    }
}

#[test]
fn in_hard_wrapped_text_only_blank_lines_end_a_paragraph() {
    assert_eq!(paragraphs_of("One.\r\nTwo.\r\n \r\nThree.\r\n"), ["One.\r\nTwo.", "Three."]);
}

#[test]
fn otherwise_every_line_break_ends_one() {
    assert_eq!(paragraphs_of("One.\nTwo.\rThree.\n\n"), ["One.", "Two.", "Three."]);
    let wide = "Word ".repeat(25) + "end.";
    assert_eq!(paragraphs_of(&format!("Title\n\n{wide}\nNext.")), ["Title", &wide, "Next."]);
}

#[test]
fn except_after_an_abbreviation_or_a_number_or_before_lower_case() {
    let text = "Ask Dr.\nWho.\n12.\nIt goes\non.\nSee no.\n5 here.";
    assert_eq!(paragraphs_of(text), ["Ask Dr.\nWho.", "12.\nIt goes\non.", "See no.\n5 here."]);
}

#[test]
fn sentences_in_four_languages() {
    for expected in [
        &["Ask Dr. Q. Public, e.g. Today.", "He said “No.”", "So did I.", "It costs 3.5\nEuros!"][..],
        &["3. Das gilt z.B. Kindern.", "Warum?"],
        &["См. рис. 2 у А. С. Автора.", "Это так."],
        &["車は静かだ。", "そうですか？"],
        &["J.R. Public chose plan B.", "It failed 🙂.", "\"Why?\" she asked.", "Cafe\u{301}s\r\nclosed."],
        &["Am 3. Oktober kamen z. B. Kinder.", "Er rief: „Nein.“", "Es waren 12.", "Gut."],
        &["«Да!» — сказал он в г. Москве в 2020 г.", "Потом т. е. Иван ушёл."],
        &["彼は「高い。だめだ。」と言った。", "「そうか。」", "次だ！"],
    ] {
        assert_eq!(sentences_of(&expected.join(" ")), expected);
    }
}

#[test]
fn edges_of_characters_are_those_of_unicode() {
    let clusters = [
        "a",
        " ",
        "\r\n",
        "e\u{301}",
        "и\u{306}",
        "か\u{3099}",
        "葛\u{E0100}",
        "ｶﾞ",
        "👩🏽‍💻",
        "❤️",
        "1️⃣",
        "🇯🇵",
        "\u{1112}\u{1161}",
    ];
    let mut rng = fastrand::Rng::with_seed(6);
    let text: String = (0..600).map(|_| rng.choice(clusters).unwrap()).collect();
    let edges: Vec<usize> = text.grapheme_indices(true).map(|(at, _)| at).collect();
    for (at, _) in text.char_indices() {
        assert_eq!(splits_grapheme(&text, at), !edges.contains(&at), "at {at}");
    }
}

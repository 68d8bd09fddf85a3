//! Text that stays text in markup.

pub fn as_markdown(text: &str) -> String {
    let escape = |c: char| "\\`*_[]<>|#&~$@".contains(c).then_some('\\').into_iter().chain([c]);
    text.chars().flat_map(escape).collect()
}

pub fn as_latex(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '{' | '}' | '$' | '&' | '#' | '_' | '%' => out.extend(['\\', c]),
            // After a row's end or \item, these would be read as its argument.
            '[' | ']' | '*' => out.extend(['{', c, '}']),
            '\\' => out += "\\textbackslash{}",
            '~' => out += "\\textasciitilde{}",
            '^' => out += "\\textasciicircum{}",
            '<' => out += "\\textless{}",
            '>' => out += "\\textgreater{}",
            '|' => out += "\\textbar{}",
            '→' => out += "$\\rightarrow$",
            _ => out.push(c),
        }
    }
    out
}

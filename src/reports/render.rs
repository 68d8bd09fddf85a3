//! Sections as plain text, CSV, Markdown or LaTeX. Users' text stays text in each.

use super::{Body, Cell, ReportFormat, Section};
use crate::formats::{File, Written, csv_bytes};
use crate::text::{as_latex, as_markdown};
use unicode_width::UnicodeWidthStr;

/// A terminal shows no more of a table.
const MOST_ROWS: usize = 40;

fn figure(value: f64) -> String {
    // Adding zero turns a rounded −0 into 0.
    format!("{:.3}", (value * 1000.0).round() / 1000.0 + 0.0)
}

impl Cell {
    fn shown(&self) -> String {
        match *self {
            Self::Text(ref text) => text.clone(),
            Self::Count(count) => count.to_string(),
            Self::Figure(Some(value)) => figure(value),
            Self::Change(Some(value)) => format!("{}{}", if value >= 0.0005 { "+" } else { "" }, figure(value)),
            Self::Seconds(Some(seconds)) => format!("{seconds:.0}"),
            Self::Percent(share) => format!("{:.1}%", 100.0 * share),
            Self::Interval(Some([low, high])) => format!("{} to {}", figure(low), figure(high)),
            Self::Figure(None) | Self::Change(None) | Self::Seconds(None) | Self::Interval(None) => "–".into(),
        }
    }

    fn in_full(&self) -> String {
        match *self {
            Self::Figure(value) | Self::Change(value) | Self::Seconds(value) => {
                value.map(|value| value.to_string()).unwrap_or_default()
            }
            Self::Percent(share) => share.to_string(),
            _ => self.shown(),
        }
    }
}

fn escaped(text: &str, format: ReportFormat) -> String {
    let text = text.replace(char::is_control, " ");
    match format {
        ReportFormat::Markdown => as_markdown(&text),
        ReportFormat::Latex => as_latex(&text),
        _ => text,
    }
}

/// Lines of at most 100 columns; all but the first are indented.
fn wrapped(text: &str, indent: usize) -> String {
    let (mut out, mut column) = (String::new(), 0);
    for word in text.split(' ') {
        if column > indent && column + word.width() >= 100 {
            out += &format!("\n{:indent$}", "");
            column = indent;
        } else if column > 0 {
            out.push(' ');
            column += 1;
        }
        out += word;
        column += word.width();
    }
    out
}

fn table(title: &str, header: &[String], rows: &[Vec<Cell>], format: ReportFormat) -> Vec<String> {
    let is_figures: Vec<bool> =
        (0..header.len()).map(|at| rows.iter().any(|row| !matches!(row[at], Cell::Text(_)))).collect();
    let shown = if format == ReportFormat::Text { rows.len().min(MOST_ROWS) } else { rows.len() };
    let body = rows[..shown].iter().map(|row| row.iter().map(|cell| escaped(&cell.shown(), format)).collect());
    let cells: Vec<Vec<String>> =
        [header.iter().map(|name| escaped(name, format)).collect()].into_iter().chain(body).collect();
    let widths: Vec<usize> =
        (0..header.len()).map(|at| cells.iter().map(|row| row[at].width()).max().unwrap_or(0).min(60)).collect();
    let padded = |row: &[String]| {
        let cell = |(at, cell): (usize, &String)| {
            let padding = " ".repeat(widths[at].saturating_sub(cell.width()));
            if is_figures[at] { padding + cell } else { format!("{cell}{padding}") }
        };
        row.iter().enumerate().map(cell).collect::<Vec<_>>()
    };
    let columns =
        |[text, figures]: [&'static str; 2]| is_figures.iter().map(move |&is_it| if is_it { figures } else { text });
    let mut lines: Vec<String> = Vec::new();
    match format {
        ReportFormat::Markdown => {
            lines.extend(cells.iter().map(|row| format!("| {} |", row.join(" | "))));
            lines.insert(1, format!("| {} |", Vec::from_iter(columns(["---", "--:"])).join(" | ")));
        }
        ReportFormat::Latex => {
            lines.extend(cells.iter().map(|row| format!("{} \\\\", padded(row).join(" & "))));
            lines.insert(1, "\\midrule".into());
            let columns = String::from_iter(columns(["l", "r"]));
            lines.insert(0, format!("\\begin{{table}}[ht]\n\\centering\\small\n\\caption{{{title}}}\n\\begin{{tabular}}{{{columns}}}\n\\toprule"));
            lines.push("\\bottomrule\n\\end{tabular}\n\\end{table}".into());
        }
        _ => {
            lines.extend(cells.iter().map(|row| padded(row).join("  ").trim_end().to_owned()));
            lines.extend((shown < rows.len()).then(|| format!("and {} more; --to csv has all", rows.len() - shown)));
        }
    }
    lines
}

fn section(Section { title, body }: &Section, format: ReportFormat) -> String {
    let title = escaped(title, format);
    let heading = match (format, body) {
        (ReportFormat::Markdown, _) => format!("## {title}\n\n"),
        (ReportFormat::Latex, Body::Table { .. }) => String::new(),
        (ReportFormat::Latex, _) => format!("\\paragraph{{{title}}}\n"),
        _ => format!("{title}\n{}\n", "─".repeat(title.width())),
    };
    let texts = |texts: &[String]| texts.iter().map(|text| escaped(text, format)).collect::<Vec<_>>().into_iter();
    let lines = match (format, body) {
        (_, Body::Table { header, rows }) => table(&title, header, rows, format),
        (ReportFormat::Text, Body::Paragraphs(own)) => texts(own).map(|text| wrapped(&text, 0)).collect(),
        (_, Body::Paragraphs(own)) => vec![Vec::from_iter(texts(own)).join("\n\n")],
        (ReportFormat::Latex, Body::List(own)) => {
            let items = texts(own).map(|text| format!("\\item {text}\n"));
            vec![format!("\\begin{{enumerate}}\n{}\\end{{enumerate}}", String::from_iter(items))]
        }
        (ReportFormat::Text, Body::List(own)) => {
            texts(own).zip(1..).map(|(text, n)| wrapped(&format!("{n}. {text}"), 3)).collect()
        }
        (_, Body::List(own)) => texts(own).zip(1..).map(|(text, n)| format!("{n}. {text}")).collect(),
    };
    heading + &lines.join("\n") + "\n"
}

fn csv(Section { title, body }: &Section) -> File {
    let name = title
        .to_lowercase()
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-");
    match body {
        Body::Table { header, rows } => {
            let rows = rows.iter().map(|row| row.iter().map(Cell::in_full).collect());
            File { name: name + ".csv", bytes: csv_bytes([header.clone()].into_iter().chain(rows)) }
        }
        Body::Paragraphs(texts) | Body::List(texts) => {
            File { name: name + ".txt", bytes: (texts.join("\n") + "\n").into() }
        }
    }
}

pub fn render(name: &str, mut sections: Vec<Section>, format: ReportFormat) -> Written {
    sections.retain(|section| !section.is_empty());
    let (extension, opening) = match format {
        ReportFormat::Csv => return Written { files: sections.iter().map(csv).collect(), notes: Vec::new() },
        ReportFormat::Text => ("txt", ""),
        ReportFormat::Markdown => ("md", ""),
        ReportFormat::Latex => ("tex", "% Needs \\usepackage{booktabs}.\n\n"),
    };
    let text = opening.to_owned() + &Vec::from_iter(sections.iter().map(|own| section(own, format))).join("\n");
    Written { files: vec![File { name: format!("{name}.{extension}"), bytes: text.into() }], notes: Vec::new() }
}

//! GROBID's TEI. Its own links are kept.

use crate::Result;
use crate::input::xml;
use crate::review::paper::{ABSTRACT, Citation, Name, Paper, Passage, Reference, stated, year_in};
use crate::review::sections::Outline;
use crate::text::utf16_len;
use roxmltree::Node;

fn all<'a, 'i>(node: Node<'a, 'i>, name: &'static str) -> impl Iterator<Item = Node<'a, 'i>> {
    node.descendants().filter(move |own| own.tag_name().name() == name)
}

fn text(node: Node) -> Option<String> {
    stated(&String::from_iter(node.descendants().filter(Node::is_text).filter_map(|own| own.text())))
}

fn reference(entry: Node) -> Reference {
    let name = |author: Node| {
        let given = Vec::from_iter(all(author, "forename").filter_map(text)).join(" ");
        Some(Name { family: all(author, "surname").find_map(text)?, given })
    };
    let typed = |name, kind| all(entry, name).find(|own| own.attribute("type") == Some(kind)).and_then(text);
    let title = all(entry, "title").find_map(text);
    Reference {
        venue: all(entry, "title").filter_map(text).find(|own| Some(own) != title.as_ref()),
        title,
        authors: all(entry, "author").filter_map(name).collect(),
        year: all(entry, "date").find_map(|own| year_in(own.attribute("when").or(own.text())?)),
        doi: typed("idno", "DOI"),
        label: None,
        printed: typed("note", "raw_reference"),
    }
}

pub fn read(source: &str) -> Result<Paper> {
    let document = xml::parse(source)?;
    let root = document.root_element();
    let entries = Vec::from_iter(all(root, "listBibl").flat_map(|list| all(list, "biblStruct")));
    let ids = Vec::from_iter(entries.iter().map(|entry| entry.attribute((roxmltree::NS_XML_URI, "id"))));
    let about = all(root, "fileDesc").next().map(reference).unwrap_or_default();
    let mut paper = Paper { about, references: entries.into_iter().map(reference).collect(), ..Paper::default() };
    let mut outline = Outline::default();
    for (part, node) in ["abstract", "body"]
        .into_iter()
        .flat_map(|part| all(root, part).flat_map(|own| own.descendants()).map(move |own| (part, own)))
    {
        if node.ancestors().any(|own| ["figure", "note"].contains(&own.tag_name().name())) {
            continue;
        }
        if node.tag_name().name() == "head" && part == "body" {
            let heading = format!("{} {}", node.attribute("n").unwrap_or_default(), text(node).unwrap_or_default());
            outline.open(heading.trim(), 2);
        } else if node.tag_name().name() == "p" {
            let (mut words, mut length) = (String::new(), 0);
            for piece in node.descendants() {
                let gap = piece.tag_name().name() == "s" && length > 0;
                let own = if piece.is_text() {
                    piece.text().unwrap_or_default()
                } else if gap {
                    " "
                } else {
                    ""
                };
                let span = [length, length + utf16_len(own) as i64];
                let target = piece
                    .parent()
                    .filter(|_| piece.is_text())
                    .and_then(|mark| mark.attribute("target")?.strip_prefix('#'));
                let reference = target.and_then(|_| ids.iter().position(|&id| id == target));
                paper.citations.extend(reference.map(|reference| Citation {
                    passage: paper.passages.len(),
                    span,
                    reference,
                }));
                (words, length) = (words + own, span[1]);
            }
            paper.passages.push(if part == "abstract" {
                Passage::new(ABSTRACT, &words)
            } else {
                outline.passage(&words)
            });
        }
    }
    Ok(paper)
}

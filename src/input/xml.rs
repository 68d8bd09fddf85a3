//! XML within the limits, with errors that name the line.

use crate::{Error, ErrorCode, Result, limits};
use roxmltree::{Document, Node, ParsingOptions};

pub fn parse(text: &str) -> Result<Document<'_>> {
    limits::XML_BYTES.check(text.len())?;
    check_markup(text)?;
    Document::parse_with_options(text, ParsingOptions { allow_dtd: true, ..Default::default() }).map_err(|error| {
        use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
        match error {
            UnclosedRootNode | UnexpectedEndOfStream => {
                ErrorCode::MalformedFile.because("the XML is cut off").at_line(text.lines().count())
            }
            _ => ErrorCode::MalformedFile
                .because(format!("the XML is broken: {error}"))
                .at_line(error.pos().row as usize),
        }
    })
}

/// The parser recurses into elements and expands entities, so both are bounded before it starts.
fn check_markup(text: &str) -> Result<()> {
    let (mut rest, mut depth) = (text, 0usize);
    while let Some((_, tag)) = rest.split_once('<') {
        let line = || text[..text.len() - tag.len()].lines().count();
        let after = |end| tag.split_once(end).map_or("", |(_, after)| after);
        rest = match tag.as_bytes() {
            [b'!', b'-', ..] => after("-->"),
            [b'!', b'[', ..] => after("]]>"),
            [b'!', b'E', b'N', ..] => {
                let cause = "XML entity declarations are refused, as they can unpack past the limit on input";
                return Err(ErrorCode::LimitExceeded.because(cause).at_line(line()));
            }
            [b'!', ..] => tag,
            [b'?', ..] => after("?>"),
            [b'/', ..] => {
                depth = depth.saturating_sub(1);
                tag
            }
            _ => {
                depth += usize::from(!is_self_closing(tag));
                limits::NESTING.check(depth).map_err(|error| error.at_line(line()))?;
                tag
            }
        };
    }
    Ok(())
}

fn is_self_closing(tag: &str) -> bool {
    let mut quote = None;
    let end = tag.bytes().position(|byte| {
        match quote {
            None if matches!(byte, b'"' | b'\'') => quote = Some(byte),
            Some(open) if open == byte => quote = None,
            _ => {}
        }
        byte == b'<' || (byte == b'>' && quote.is_none())
    });
    end.is_some_and(|end| tag[..=end].ends_with("/>"))
}

pub fn fault(node: Node, cause: impl Into<String>) -> Error {
    ErrorCode::MalformedFile.because(cause).at_line(node.document().text_pos_at(node.range().start).row as usize)
}

pub fn required<'a>(node: Node<'a, '_>, attribute: &str) -> Result<&'a str> {
    node.attribute(attribute).ok_or_else(|| fault(node, format!("<{}> has no “{attribute}”", node.tag_name().name())))
}

//! XML as editors write it, within limits. No entity but the predefined ones is ever expanded.

use crate::{Read, located};
use roxmltree::{Document, Error, Node, ParsingOptions};
use std::borrow::Cow;
use std::cell::Cell;

const MAX_NODES: u32 = 2_000_000;
/// The parser compares each attribute of an element with every other.
const MAX_ATTRIBUTES: usize = 1000;
/// Stands in for an `&` that begins no reference, and keeps every column. It is a noncharacter, which
/// Unicode leaves to a program's own use.
const BARE_AMPERSAND: &str = "\u{fdd0}";

/// Gives what `read` makes of the root element.
pub fn parse<T>(text: &str, read: impl FnOnce(Element) -> Read<T>) -> Read<T> {
    check_attributes(text)?;
    let source = well_formed(text);
    // Every plist has a DOCTYPE.
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, entity_resolver: None };
    let document = Document::parse_with_options(&source, options).map_err(|error| match error {
        Error::NodesLimitReached => format!("a file may have at most {MAX_NODES} XML nodes"),
        Error::UnexpectedEndOfStream | Error::UnclosedRootNode | Error::NoRootNode => {
            located(text, text.len(), "the XML is cut short")
        }
        // It can quote a name of any length.
        _ => {
            let (place, cause) = (error.pos(), error.to_string());
            format!("line {}, column {}: this is not valid XML: {cause:.200}", place.row, place.col)
        }
    })?;
    read(Element { node: document.root_element(), last_line: &Cell::new((0, 1)) })
}

fn check_attributes(text: &str) -> Read<()> {
    let mut start = 0;
    // No attribute's value can hold a `<`.
    for tag in text.split('<') {
        let is_attribute = |at: usize| tag[at + 1..].trim_start().starts_with(['"', '\'']);
        let mut attributes = tag.match_indices('=').filter(|(at, _)| is_attribute(*at));
        if let Some((at, _)) = attributes.nth(MAX_ATTRIBUTES) {
            let cause = format!("an element may have at most {MAX_ATTRIBUTES} attributes");
            return Err(located(text, start + at, cause));
        }
        start += tag.len() + 1;
    }
    Ok(())
}

/// Mends, moving nothing, two faults that other engines overlook: a bare `&` in a file's name, and
/// blank lines before the declaration. A reference to a declared entity is masked as well.
fn well_formed(text: &str) -> String {
    let mut parts = text.split('&');
    let mut source = String::from(parts.next().unwrap_or_default());
    for part in parts {
        let is_reference = ["amp;", "lt;", "gt;", "quot;", "apos;", "#"];
        let is_reference = is_reference.iter().any(|name| part.starts_with(name));
        source.extend([if is_reference { "&" } else { BARE_AMPERSAND }, part]);
    }
    // The text is decoded already, so the declaration can be any processing instruction.
    source.replacen("<?xml ", "<?_ml ", 1)
}

/// An element of a parsed document.
#[derive(Clone, Copy)]
pub struct Element<'a> {
    node: Node<'a, 'a>,
    /// The byte last asked about and its line, so that a walk in file order counts lines once.
    last_line: &'a Cell<(usize, u32)>,
}

impl<'a> Element<'a> {
    /// Without any namespace.
    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    /// In any letter case.
    pub fn is(self, name: &str) -> bool {
        self.name().eq_ignore_ascii_case(name)
    }

    /// The line that it starts on, from 1.
    pub fn line(self) -> u32 {
        let start = self.node.range().start;
        let (from, line) =
            Some(self.last_line.get()).filter(|last| last.0 <= start).unwrap_or((0, 1));
        let line =
            line + self.node.document().input_text()[from..start].matches('\n').count() as u32;
        self.last_line.set((start, line));
        line
    }

    /// The elements directly inside it.
    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    /// Each name, with its trimmed value.
    pub fn attributes(self) -> impl Iterator<Item = (&'a str, String)> {
        self.node.attributes().map(|attribute| (attribute.name(), plain(attribute.value())))
    }

    /// The value of an attribute, with any spaces at its ends.
    pub fn attribute(self, name: &str) -> Option<Cow<'a, str>> {
        self.node.attribute(name).map(unmasked)
    }

    /// Its own text, with any spaces at its ends.
    pub fn whole_text(self) -> Cow<'a, str> {
        let pieces = self.node.children().filter(Node::is_text).filter_map(|node| node.text());
        pieces.map(unmasked).reduce(|all, piece| all + piece).unwrap_or_default()
    }

    /// Its own text, trimmed, without any comments in it.
    pub fn text(self) -> String {
        self.whole_text().trim().into()
    }
}

fn plain(text: &str) -> String {
    unmasked(text.trim()).into()
}

fn unmasked(text: &str) -> Cow<'_, str> {
    if text.contains(BARE_AMPERSAND) {
        text.replace(BARE_AMPERSAND, "&").into()
    } else {
        text.into()
    }
}

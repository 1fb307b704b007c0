//! The XML form, whose elements are the lines of the text form.

use super::description::{Description, Record};
use crate::Read;
use crate::xml::{self, Element};

pub(super) fn read(text: &str) -> Read<Description> {
    xml::parse(&without_letters(text), |root| {
        if !root.is("font") {
            return Err(format!("this is not a BMFont font: it is a <{:.60}>", root.name()));
        }
        let mut description = Description::default();
        let mut add = |element: Element| {
            let attributes = Vec::from_iter(element.attributes());
            description.add(element.name(), Record(&attributes), element.line())
        };
        for child in root.children() {
            add(child)?;
            child.children().try_for_each(&mut add)?;
        }
        Ok(description)
    })
}

/// Blanks the character that some tools note beside its id, and do not escape: `letter="<"`,
/// `letter="""` or `letter="\""`. Nothing moves.
fn without_letters(text: &str) -> String {
    const START: &str = " letter=\"";
    let mut parts = text.split(START);
    let mut mended = String::from(parts.next().unwrap_or_default());
    for part in parts {
        let first = part.chars().next().filter(|&first| first != '\n');
        let (blank, length) = match first.map(char::len_utf8) {
            _ if part.starts_with("\\\"\"") => ("__", 2),
            Some(length) if part[length..].starts_with('"') => ("_", length),
            _ => ("", 0),
        };
        mended.extend([START, blank, &part[length..]]);
    }
    mended
}

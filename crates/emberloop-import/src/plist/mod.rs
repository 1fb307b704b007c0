//! Apple's property lists, as XML or binary.
//!
//! A reader says how many levels of lists and dictionaries it wants. Those below are not opened.

mod binary;

pub(crate) use binary::of_binary;

use crate::Read;
use crate::xml::Element;
use emberloop_core::text::brief;

#[derive(Debug)]
pub(crate) enum Value {
    /// True and false are 1 and 0. In XML, other numbers are text.
    Number(f64),
    Text(String),
    Bytes(Vec<u8>),
    List(Vec<Value>),
    Dict(Vec<Entry>),
    Other,
}

/// A key of a dictionary, with its value.
#[derive(Debug)]
pub(crate) struct Entry {
    pub name: String,
    pub line: Option<u32>,
    pub value: Value,
}

impl Entry {
    /// For a message.
    pub fn place(&self) -> String {
        let line = self.line.map_or(String::new(), |line| format!("line {line}: "));
        format!("{line}`{}`", brief(&self.name))
    }
}

/// In any letter case. Of two alike the last counts.
pub(crate) fn find<'a>(dict: &'a [Entry], key: &str) -> Option<&'a Entry> {
    dict.iter().rfind(|entry| entry.name.eq_ignore_ascii_case(key))
}

pub(crate) fn is_root(root: Element) -> bool {
    root.is("plist") || root.is("dict")
}

/// The top dictionary, which is the first of the `levels`.
pub(crate) fn of_xml(mut root: Element, levels: u8) -> Read<Vec<Entry>> {
    if root.is("plist") {
        let first = root.children().next().filter(|child| child.is("dict"));
        root = first.ok_or(format!("line {}: the <plist> holds no <dict>", root.line()))?;
    }
    entries(root, levels - 1)
}

fn entries(dict: Element, levels: u8) -> Read<Vec<Entry>> {
    let (mut entries, mut children) = (Vec::new(), dict.children());
    while let Some(key) = children.next() {
        if !key.is("key") {
            let name = brief(key.name());
            return Err(format!("line {}: a <{name}> has no <key> before it", key.line()));
        }
        let Some(held) = children.next().filter(|held| !held.is("key")) else {
            return Err(format!("line {}: `{}` has no value", key.line(), brief(&key.text())));
        };
        let line = Some(held.line());
        entries.push(Entry { name: key.text(), line, value: value(held, levels)? });
    }
    Ok(entries)
}

fn value(held: Element, levels: u8) -> Read<Value> {
    Ok(match &*held.name().to_lowercase() {
        "true" => Value::Number(1.0),
        "false" => Value::Number(0.0),
        "dict" | "array" if levels == 0 => Value::Other,
        "dict" => Value::Dict(entries(held, levels - 1)?),
        "array" => {
            Value::List(held.children().map(|item| value(item, levels - 1)).collect::<Read<_>>()?)
        }
        _ => Value::Text(held.text()),
    })
}

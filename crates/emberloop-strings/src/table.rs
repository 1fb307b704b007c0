//! The messages of one file.

use crate::number::{Number, Style};
use emberloop_core::{Decode, DecodeContext, DecodeError, text};
use std::collections::{BTreeMap, BTreeSet};

const MAX_BYTES: usize = 4 << 20;

/// What is wrong with a file, and at which byte.
pub struct Mistake {
    pub at: usize,
    pub cause: String,
}

/// A piece of a message.
#[derive(Debug)]
pub enum Part {
    Text(String),
    Number(Number),
    Variable(String),
    Message(String),
    /// A term sees only the arguments that are given here.
    Term(String, Vec<(String, Part)>),
    Styled(Box<Part>, Style),
    /// What to select by, the variants, and which of them is the default.
    Select(Box<Part>, Vec<(Key, Vec<Part>)>, usize),
}

#[derive(Debug)]
pub enum Key {
    Name(String),
    Number(f64),
}

/// One Fluent file.
#[derive(Debug)]
pub struct Table {
    /// An attribute's key is `message.attribute`, and a term's begins with `-`.
    pub(crate) entries: BTreeMap<String, Vec<Part>>,
}

impl Table {
    /// The table and its warnings, or else the line, column and cause of its first mistake.
    pub fn parse(bytes: &[u8]) -> Result<(Self, Vec<String>), String> {
        if bytes.len() > MAX_BYTES {
            return Err(format!("a string table may have at most {} MiB", MAX_BYTES >> 20));
        }
        let source = text::decode(bytes).map_err(|error| error.to_string())?;
        let describe = |Mistake { at, cause }| {
            let (line, column) = text::place(&source, at);
            format!("line {line}, column {column}: {cause}")
        };
        let (entries, warnings) = crate::read::entries(&source).map_err(describe)?;
        Ok((Self { entries }, warnings.into_iter().map(describe).collect()))
    }

    /// Each key that a game can ask for, in order, with the variables that its own text names.
    pub fn messages(&self) -> impl Iterator<Item = (&str, BTreeSet<&str>)> {
        self.entries.iter().filter(|(key, _)| !key.starts_with('-')).map(|(key, parts)| {
            let mut variables = BTreeSet::new();
            visit(parts, &mut |part| {
                if let Part::Variable(name) = part {
                    variables.insert(&**name);
                }
            });
            (&**key, variables)
        })
    }

    /// The characters that its messages can show: with those that are escaped, and without comments.
    pub fn characters(&self) -> BTreeSet<char> {
        let mut characters = BTreeSet::new();
        for parts in self.entries.values() {
            visit(parts, &mut |part| {
                if let Part::Text(text) = part {
                    characters.extend(text.chars());
                }
            });
        }
        characters
    }
}

fn visit<'a>(parts: &'a [Part], see: &mut impl FnMut(&'a Part)) {
    use std::slice::from_ref;
    for part in parts {
        see(part);
        match part {
            Part::Term(_, arguments) => {
                arguments.iter().for_each(|(_, it)| visit(from_ref(it), see))
            }
            Part::Styled(number, _) => visit(from_ref(number), see),
            Part::Select(selector, variants, _) => {
                visit(from_ref(selector), see);
                variants.iter().for_each(|(_, parts)| visit(parts, see));
            }
            _ => {}
        }
    }
}

impl Decode for Table {
    fn decode(bytes: &[u8], context: &mut DecodeContext) -> Result<Self, DecodeError> {
        let (table, warnings) = Self::parse(bytes)?;
        warnings.into_iter().for_each(|warning| context.warn(warning));
        Ok(table)
    }
}

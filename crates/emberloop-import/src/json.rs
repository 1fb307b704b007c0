//! JSON with its keys in file order, and values that know the way to themselves.

use crate::{Read, decimal, within};
use emberloop_core::text::brief;
use serde_core::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use std::fmt;

#[derive(Debug)]
pub(crate) enum Json {
    Null,
    Truth(bool),
    Number(f64),
    Text(String),
    List(Vec<Json>),
    Object(Vec<(String, Json)>),
}

/// The parser stops at 128 levels.
pub(crate) fn parse(text: &str) -> Read<Json> {
    serde_json::from_slice(&tighten(text)).map_err(|error| {
        let (whole, line, column) = (error.to_string(), error.line(), error.column());
        let cause = match whole.split(" at line ").next().unwrap_or_default() {
            "recursion limit exceeded" => "values may be nested at most 128 deep".into(),
            _ if error.is_eof() => "the JSON is cut short".into(),
            cause => format!("this is not valid JSON: {cause}"),
        };
        format!("line {line}, column {column}: {cause}")
    })
}

/// Blanks out the comments and last commas of what was copied from JavaScript, moving nothing else.
fn tighten(text: &str) -> Vec<u8> {
    let (mut bytes, mut at, mut comma) = (Vec::from(text), 0, None);
    while at < bytes.len() {
        let until = |end: &str| {
            text[at + 2..].find(end).map_or(text.len(), |found| at + 2 + found + end.len())
        };
        match bytes[at..] {
            [b'/', kind @ (b'/' | b'*'), ..] => {
                let end = until(if kind == b'/' { "\n" } else { "*/" });
                bytes[at..end]
                    .iter_mut()
                    .filter(|byte| **byte != b'\n')
                    .for_each(|byte| *byte = b' ');
            }
            [b'"', ..] => {
                comma = None;
                at += 1;
                while at < bytes.len() && bytes[at] != b'"' {
                    at += 1 + usize::from(bytes[at] == b'\\');
                }
            }
            [b',', ..] => comma = Some(at),
            [b']' | b'}', ..] => comma.take().into_iter().for_each(|comma| bytes[comma] = b' '),
            _ => comma = comma.filter(|_| bytes[at].is_ascii_whitespace()),
        }
        at += 1;
    }
    bytes
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(Builder)
    }
}

struct Builder;

impl<'de> Visitor<'de> for Builder {
    type Value = Json;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Json, E> {
        Ok(Json::Truth(truth))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Json, E> {
        Ok(Json::Number(number as f64))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Json, E> {
        Ok(Json::Number(number as f64))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Json, E> {
        Ok(Json::Number(number))
    }

    fn visit_str<E>(self, text: &str) -> Result<Json, E> {
        Ok(Json::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Json, A::Error> {
        let mut all = std::iter::from_fn(|| items.next_element().transpose())
            .collect::<Result<Vec<_>, _>>()?;
        all.shrink_to_fit();
        Ok(Json::List(all))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Json, A::Error> {
        let mut all = std::iter::from_fn(|| entries.next_entry().transpose())
            .collect::<Result<Vec<_>, _>>()?;
        all.shrink_to_fit();
        Ok(Json::Object(all))
    }
}

/// A value, or the lack of one, with its path for messages.
#[derive(Clone)]
pub(crate) struct Node<'a> {
    path: String,
    pub value: &'a Json,
}

impl<'a> Node<'a> {
    pub fn root(value: &'a Json) -> Self {
        Self { path: String::new(), value }
    }

    pub fn path(&self) -> &str {
        &self.path
    }

    pub fn fail<T>(&self, problem: impl fmt::Display) -> Read<T> {
        Err(format!("`{}` {problem}", self.path))
    }

    pub fn mismatch<T>(&self, wanted: &str) -> Read<T> {
        let found = match self.value {
            Json::Null => return self.fail(format!("is missing; it must be {wanted}")),
            Json::Truth(truth) => truth.to_string(),
            Json::Number(number) => brief(&number.to_string()),
            Json::Text(text) => format!("the text {:?}", brief(text)),
            Json::List(_) => "a list".into(),
            Json::Object(_) => "an object".into(),
        };
        self.fail(format!("must be {wanted}, not {found}"))
    }

    pub fn exists(&self) -> bool {
        !matches!(self.value, Json::Null)
    }

    pub fn is_list(&self) -> bool {
        matches!(self.value, Json::List(_))
    }

    pub fn is_object(&self) -> bool {
        matches!(self.value, Json::Object(_))
    }

    /// In any letter case. Of two alike the last counts, as in JavaScript.
    pub fn get(&self, key: &str) -> Self {
        let found =
            self.pairs().iter().rev().find(|(name, _)| name.trim().eq_ignore_ascii_case(key));
        self.child(key, found.map_or(&Json::Null, |(_, value)| value))
    }

    /// As [`get`](Self::get), for a value that is an object if it is anything.
    pub fn object(&self, key: &str) -> Read<Self> {
        let node = self.get(key);
        if node.exists() && !node.is_object() { node.mismatch("an object") } else { Ok(node) }
    }

    fn child(&self, key: &str, value: &'a Json) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        Self { path: format!("{}{dot}{}", self.path, brief(key)), value }
    }

    fn pairs(&self) -> &'a [(String, Json)] {
        if let Json::Object(pairs) = self.value { pairs } else { &[] }
    }

    pub fn entries(&self) -> impl ExactSizeIterator<Item = (&'a str, Self)> {
        self.pairs().iter().map(|(key, value)| (&**key, self.child(key, value)))
    }

    /// The keys that are none of `known`, which has spaces between its words.
    pub fn other_keys(&self, known: &str) -> impl Iterator<Item = &'a str> {
        let keys = self.pairs().iter().map(|(key, _)| &**key);
        keys.filter(move |key| {
            !known.split(' ').any(|known| key.trim().eq_ignore_ascii_case(known))
        })
    }

    /// The items of a list of at most this many. No value counts as an empty list.
    pub fn items(&self, most: usize) -> Read<Vec<Self>> {
        let item = |(index, value)| Self { path: format!("{}[{index}]", self.path), value };
        match self.value {
            Json::List(items) if items.len() > most => {
                self.fail(format!("may have at most {most} entries, not {}", items.len()))
            }
            Json::List(items) => Ok(items.iter().enumerate().map(item).collect()),
            Json::Null => Ok(Vec::new()),
            _ => self.mismatch("a list"),
        }
    }

    /// Editors write some numbers in quotes.
    pub fn number(&self, least: f64, most: f64) -> Read<f64> {
        let number = match self.value {
            Json::Number(number) => Ok(*number),
            Json::Text(text) if text.contains(',') => decimal::parse(text.trim(), || false),
            Json::Text(text) => Ok(text.trim().parse().or_else(|_| self.mismatch("a number"))?),
            _ => return self.mismatch("a number"),
        };
        number.and_then(|number| within(number, least, most)).or_else(|problem| self.fail(problem))
    }

    /// The number under `key`, no further from 0 than `most`, or `usual` if there is none.
    pub fn number_or(&self, key: &str, usual: f64, most: f64) -> Read<f64> {
        let node = self.get(key);
        if node.exists() { node.number(-most, most) } else { Ok(usual) }
    }

    pub fn text(&self) -> Read<&'a str> {
        if let Json::Text(text) = self.value { Ok(text) } else { self.mismatch("text") }
    }

    pub fn flag(&self, key: &str) -> Read<bool> {
        let node = self.get(key);
        match node.value {
            Json::Null => Ok(false),
            Json::Truth(truth) => Ok(*truth),
            Json::Number(number) => Ok(*number != 0.0),
            Json::Text(text) => {
                text.trim().to_lowercase().parse().or_else(|_| node.mismatch("true or false"))
            }
            _ => node.mismatch("true or false"),
        }
    }
}

//! JSON with comments and trailing commas, and values that know the way to themselves.

use crate::{Read, decimal, located, within};
use emberloop_core::text::brief;
use jsonc_parser::ast::{NullKeyword, ObjectProp, Value};
use jsonc_parser::common::Range;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions};
use std::fmt;

/// A value of two bytes takes 48 once it is parsed.
const MAX_VALUES: usize = 4_000_000;
const MISSING: &Value = &Value::NullKeyword(NullKeyword { range: Range { start: 0, end: 0 } });
const SYNTAX: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

pub(crate) fn parse(text: &str) -> Read<Value<'_>> {
    // Every value but the root follows one of these.
    if let Some((at, _)) = text.match_indices([',', '[', '{']).nth(MAX_VALUES) {
        return Err(located(text, at, format!("a file may have at most {MAX_VALUES} values")));
    }
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &SYNTAX);
    let parsed = parsed.map_err(|error| {
        let cause = match error.kind() {
            ParseErrorKind::NestingDepthExceeded => "values may be nested at most 512 deep".into(),
            cause => format!("this is not valid JSON: {cause}"),
        };
        located(text, error.range().start, cause)
    })?;
    parsed.value.ok_or_else(|| located(text, text.len(), "the JSON has nothing but comments"))
}

/// A value, or the lack of one, with its path for messages.
#[derive(Clone)]
pub(crate) struct Node<'a> {
    path: String,
    value: &'a Value<'a>,
}

impl<'a> Node<'a> {
    pub fn root(value: &'a Value<'a>) -> Self {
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
            Value::NullKeyword(_) => return self.fail(format!("is missing; it must be {wanted}")),
            Value::BooleanLit(flag) => flag.value.to_string(),
            Value::NumberLit(number) => brief(number.value),
            Value::StringLit(text) => format!("the text {:?}", brief(&text.value)),
            Value::Array(_) => "a list".into(),
            Value::Object(_) => "an object".into(),
        };
        self.fail(format!("must be {wanted}, not {found}"))
    }

    pub fn exists(&self) -> bool {
        !matches!(self.value, Value::NullKeyword(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.value, Value::Array(_))
    }

    pub fn is_empty_list(&self) -> bool {
        self.value.as_array().is_some_and(|list| list.elements.is_empty())
    }

    pub fn is_object(&self) -> bool {
        matches!(self.value, Value::Object(_))
    }

    /// In any letter case. Of two alike the last counts, as in JavaScript.
    pub fn get(&self, key: &str) -> Self {
        let found = self.pairs().rfind(|(name, _)| name.trim().eq_ignore_ascii_case(key));
        self.child(key, found.map_or(MISSING, |(_, value)| value))
    }

    /// As [`get`](Self::get), for a value that is an object if it is anything.
    pub fn object(&self, key: &str) -> Read<Self> {
        let node = self.get(key);
        if node.exists() && !node.is_object() { node.mismatch("an object") } else { Ok(node) }
    }

    fn child(&self, key: &str, value: &'a Value<'a>) -> Self {
        let dot = if self.path.is_empty() { "" } else { "." };
        Self { path: format!("{}{dot}{}", self.path, brief(key)), value }
    }

    fn pairs(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&'a str, &'a Value<'a>)> + ExactSizeIterator {
        let all: &[ObjectProp] = self.value.as_object().map_or(&[], |object| &object.properties);
        all.iter().map(|property| (property.name.as_str(), &property.value))
    }

    pub fn entries(&self) -> impl ExactSizeIterator<Item = (&'a str, Self)> {
        self.pairs().map(|(key, value)| (key, self.child(key, value)))
    }

    /// The keys that are none of `known`, which has spaces between its words.
    pub fn other_keys(&self, known: &str) -> impl Iterator<Item = &'a str> {
        let keys = self.pairs().map(|(key, _)| key);
        keys.filter(move |key| {
            !known.split(' ').any(|known| key.trim().eq_ignore_ascii_case(known))
        })
    }

    /// The items of a list of at most this many. No value counts as an empty list.
    pub fn items(&self, most: usize) -> Read<Vec<Self>> {
        let item = |(index, value)| Self { path: format!("{}[{index}]", self.path), value };
        match self.value {
            Value::Array(list) if list.elements.len() > most => {
                self.fail(format!("may have at most {most} entries, not {}", list.elements.len()))
            }
            Value::Array(list) => Ok(list.elements.iter().enumerate().map(item).collect()),
            Value::NullKeyword(_) => Ok(Vec::new()),
            _ => self.mismatch("a list"),
        }
    }

    /// Editors write some numbers in quotes.
    pub fn number(&self, least: f64, most: f64) -> Read<f64> {
        let digits = match self.value {
            Value::NumberLit(number) => number.value,
            Value::StringLit(text) => text.value.trim(),
            _ => return self.mismatch("a number"),
        };
        let number = match digits.contains(',') {
            true => decimal::parse(digits, || false),
            false => Ok(digits.parse().or_else(|_| self.mismatch("a number"))?),
        };
        number.and_then(|number| within(number, least, most)).or_else(|problem| self.fail(problem))
    }

    /// The number under `key`, no further from 0 than `most`, or `usual` if there is none.
    pub fn number_or(&self, key: &str, usual: f64, most: f64) -> Read<f64> {
        let node = self.get(key);
        if node.exists() { node.number(-most, most) } else { Ok(usual) }
    }

    pub fn text(&self) -> Read<&'a str> {
        if let Value::StringLit(text) = self.value {
            Ok(&text.value)
        } else {
            self.mismatch("text")
        }
    }

    pub fn flag(&self, key: &str) -> Read<bool> {
        let node = self.get(key);
        match node.value {
            Value::NullKeyword(_) => Ok(false),
            Value::BooleanLit(flag) => Ok(flag.value),
            Value::NumberLit(number) => Ok(number.value.parse() != Ok(0.0)),
            Value::StringLit(text) => {
                text.value.trim().to_lowercase().parse().or_else(|_| node.mismatch("true or false"))
            }
            _ => node.mismatch("true or false"),
        }
    }
}

//! An XML element or a JSON object, read alike, and able to say where it is.

use super::{Read, quoted};
use crate::properties::parse_color;
use emberloop_core::{Color, Vec2, text, vec2};
use emberloop_import::xml::{self, Element};
use emberloop_shape::error::MAX_LENGTH;
use serde::Deserialize;
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::RangeInclusive;

/// Each level of JSON is scanned again for every level above it.
const MAX_DEPTH: u32 = 48;

#[derive(Clone)]
pub(super) enum Node<'a> {
    Xml(Element<'a>, u32),
    Json(Json<'a>, BTreeMap<String, &'a RawValue>),
}

/// A JSON value that has not been parsed, so that a list of millions of tiles never becomes a tree.
#[derive(Clone, Copy)]
pub(super) struct Json<'a> {
    file: &'a str,
    pub raw: &'a str,
    depth: u32,
}

/// Gives what `read` makes of a file's root.
pub(super) fn parse<T>(text: &str, read: impl FnOnce(&Node) -> Read<T>) -> Read<T> {
    match text.trim_start().as_bytes().first() {
        Some(b'<') => xml::parse(text, |root| read(&Node::Xml(root, 0))),
        Some(b'{') => read(&Json { file: text, raw: text, depth: 0 }.node()?),
        Some(_) => {
            let start = text.trim_start();
            let (line, _) = text::place(text, text.len() - start.len());
            let start = quoted(start.lines().next().unwrap_or_default());
            Err(format!("line {line}: this is neither XML nor JSON, since it starts with {start}"))
        }
        None => Err("the file is empty".into()),
    }
}

impl<'a> Json<'a> {
    pub fn fail<T>(self, cause: impl Display) -> Read<T> {
        self.fail_at(0, cause)
    }

    fn fail_at<T>(self, offset: usize, cause: impl Display) -> Read<T> {
        let at = self.raw.as_ptr().addr() - self.file.as_ptr().addr() + offset;
        let (line, column) = text::place(self.file, at);
        Err(format!("line {line}, column {column}: {cause}"))
    }

    pub fn parse<T: Deserialize<'a>>(self) -> Read<T> {
        serde_json::from_str(self.raw).or_else(|error| {
            let before = self.raw.split_inclusive('\n').take(error.line().saturating_sub(1));
            let offset = before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            let message = error.to_string();
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            match error.classify() {
                serde_json::error::Category::Eof => self.fail_at(offset, "the JSON is cut short"),
                serde_json::error::Category::Data => {
                    self.fail_at(offset, format_args!("{cause:.200}"))
                }
                _ => self.fail_at(offset, format_args!("this is not valid JSON: {cause}")),
            }
        })
    }

    pub fn node(self) -> Read<Node<'a>> {
        self.check_depth()?;
        Ok(Node::Json(self, self.parse()?))
    }

    pub fn items(self) -> Read<Vec<Self>> {
        self.check_depth()?;
        Ok(self.parse::<Vec<&RawValue>>()?.into_iter().map(|raw| self.inner(raw)).collect())
    }

    /// A string's contents, or any other value as it is written.
    pub fn text(self) -> Cow<'a, str> {
        serde_json::from_str::<String>(self.raw).map_or(self.raw.into(), Cow::Owned)
    }

    fn check_depth(self) -> Read<()> {
        if self.depth > MAX_DEPTH {
            self.fail(format_args!("values may be nested at most {MAX_DEPTH} deep"))
        } else {
            Ok(())
        }
    }

    fn inner(self, raw: &'a RawValue) -> Self {
        Self { raw: raw.get(), depth: self.depth + 1, ..self }
    }
}

impl<'a> Node<'a> {
    pub fn fail<T>(&self, cause: impl Display) -> Read<T> {
        match self {
            Self::Xml(element, _) => Err(format!("line {}: {cause}", element.line())),
            Self::Json(json, _) => json.fail(cause),
        }
    }

    /// As [`fail`](Self::fail), for the value of one attribute or field.
    pub fn mismatch<T>(&self, name: &str, wanted: impl Display) -> Read<T> {
        let cause = match self.text(name) {
            Some(found) => format!("`{name}` must be {wanted}, not {}", quoted(&found)),
            None => format!("`{name}` is missing; it must be {wanted}"),
        };
        self.json(name).map_or_else(|| self.fail(&cause), |value| value.fail(&cause))
    }

    /// An element's name, or an object's `type`.
    pub fn kind(&self) -> Cow<'a, str> {
        match self {
            Self::Xml(element, _) => element.name().into(),
            Self::Json(..) => self.text("type").unwrap_or_default(),
        }
    }

    pub fn is_xml(&self) -> bool {
        matches!(self, Self::Xml(..))
    }

    /// A field that is not null.
    pub fn json(&self, name: &str) -> Option<Json<'a>> {
        let Self::Json(json, fields) = self else { return None };
        fields.get(name).map(|raw| json.inner(raw)).filter(|value| value.raw != "null")
    }

    pub fn fields(&self) -> Vec<(&str, Json<'a>)> {
        let Self::Json(json, fields) = self else { return Vec::new() };
        fields.iter().map(|(name, raw)| (name.as_str(), json.inner(raw))).collect()
    }

    pub fn has(&self, name: &str) -> bool {
        match self {
            Self::Xml(element, _) => element.attribute(name).is_some(),
            Self::Json(..) => self.json(name).is_some(),
        }
    }

    /// An attribute or a field.
    pub fn text(&self, name: &str) -> Option<Cow<'a, str>> {
        match self {
            Self::Xml(element, _) => element.attribute(name),
            Self::Json(..) => self.json(name).map(Json::text),
        }
    }

    /// The same, unless it is empty.
    pub fn word(&self, name: &str) -> Option<Cow<'a, str>> {
        self.text(name).filter(|text| !text.is_empty())
    }

    pub fn string(&self, name: &str) -> String {
        self.text(name).unwrap_or_default().into()
    }

    /// An element's own text, or an object's field of this name.
    pub fn content(&self, name: &str) -> Cow<'a, str> {
        match self {
            Self::Xml(element, _) => element.whole_text(),
            Self::Json(..) => self.text(name).unwrap_or_default(),
        }
    }

    pub fn number(&self, name: &str, range: RangeInclusive<f64>) -> Read<Option<f64>> {
        let Some(text) = self.word(name) else { return Ok(None) };
        match text.trim().parse() {
            Ok(number) if range.contains(&number) => Ok(Some(number)),
            _ => self
                .mismatch(name, format_args!("a number from {} to {}", range.start(), range.end())),
        }
    }

    /// A coordinate, angle or factor.
    pub fn float(&self, name: &str, usual: f32) -> Read<f32> {
        let most = f64::from(MAX_LENGTH);
        Ok(self.number(name, -most..=most)?.map_or(usual, |number| number as f32))
    }

    pub fn vector(&self, [x, y]: [&str; 2], usual: f32) -> Read<Vec2> {
        Ok(vec2(self.float(x, usual)?, self.float(y, usual)?))
    }

    /// A whole number, which must be there if there is no `usual` one.
    pub fn int(&self, name: &str, range: RangeInclusive<i64>, usual: Option<i64>) -> Read<i64> {
        let number = match self.word(name) {
            Some(text) => text.trim().parse::<f64>().ok().filter(|number| number.fract() == 0.0),
            None => usual.map(|usual| usual as f64),
        };
        match number.map(|number| number as i64) {
            Some(number) if range.contains(&number) => Ok(number),
            _ => self.mismatch(
                name,
                format_args!("a whole number from {} to {}", range.start(), range.end()),
            ),
        }
    }

    pub fn flag(&self, name: &str, usual: bool) -> Read<bool> {
        match self.word(name).map(|text| text.trim().to_ascii_lowercase()).as_deref() {
            None => Ok(usual),
            Some("1" | "true") => Ok(true),
            Some("0" | "false") => Ok(false),
            Some(_) => self.mismatch(name, "true or false"),
        }
    }

    pub fn color(&self, name: &str) -> Read<Option<Color>> {
        let parse = |text: Cow<str>| {
            parse_color(&text).map_or_else(|| self.mismatch(name, "#RRGGBB or #AARRGGBB"), Ok)
        };
        self.word(name).map(parse).transpose()
    }

    /// One of some words, each with its meaning. The first is the usual one.
    pub fn choice<T: Copy>(&self, name: &str, choices: &[(&str, T)]) -> Read<T> {
        let Some(word) = self.word(name) else { return Ok(choices[0].1) };
        match choices.iter().find(|(choice, _)| word.trim().eq_ignore_ascii_case(choice)) {
            Some((_, meaning)) => Ok(*meaning),
            None => self.mismatch(
                name,
                format_args!("one of {:?}", Vec::from_iter(choices.iter().map(|(word, _)| word))),
            ),
        }
    }

    /// The first element of this name, or the object in this field.
    pub fn child(&self, name: &str) -> Read<Option<Self>> {
        match self {
            Self::Xml(..) => self.list(&[name], "")?.next().transpose(),
            Self::Json(..) => self.json(name).map(Json::node).transpose(),
        }
    }

    /// The elements that have any of these names, or the objects listed in a field.
    pub fn list<'n>(
        &self,
        names: &'n [&'n str],
        field: &str,
    ) -> Read<Box<dyn Iterator<Item = Read<Self>> + 'n>>
    where
        'a: 'n,
    {
        Ok(match *self {
            Self::Xml(_, MAX_DEPTH..) => {
                return self.fail(format_args!("elements may be nested at most {MAX_DEPTH} deep"));
            }
            Self::Xml(element, depth) => {
                let wanted = element.children().filter(|child| names.contains(&child.name()));
                Box::new(wanted.map(move |child| Ok(Self::Xml(child, depth + 1))))
            }
            Self::Json(..) => Box::new(
                self.json(field).map_or(Ok(Vec::new()), Json::items)?.into_iter().map(Json::node),
            ),
        })
    }

    /// The objects listed in a field.
    pub fn objects(&self, field: &str) -> Read<Box<dyn Iterator<Item = Read<Self>> + 'a>> {
        self.list(&[], field)
    }

    /// A field as any type, or that type's default.
    pub fn parse<T: Deserialize<'a> + Default>(&self, name: &str) -> Read<T> {
        self.json(name).map_or(Ok(T::default()), Json::parse)
    }
}

//! The keys of a plist or a pex, as one flat table with a plist's names.

use crate::draft::Range;
use crate::xml::Element;
use crate::{Read, decimal, within};
use emberloop_core::text::brief;
use std::cell::Cell;
use std::collections::BTreeMap;

/// Keys that only an editor uses, or that belong to one of the two modes.
const HARMLESS: &str = "sourcepositionx sourcepositiony sourcepositionvariancex sourcepositionvariancey \
    gravityx gravityy rotationisdir configname metadata version textureuuid spriteframeuuid";

#[derive(Debug)]
pub(super) enum Value {
    Number(f64),
    Text(String),
    Bytes(Vec<u8>),
    Other,
}

#[derive(Debug)]
struct Entry {
    name: String,
    line: Option<u32>,
    value: Value,
    is_used: Cell<bool>,
    /// Whether a number was wanted of it, and it had nothing.
    was_missed: Cell<bool>,
}

impl Entry {
    /// One editor saves `__maxRadius__` for a value that was never set.
    fn is_placeholder(&self) -> bool {
        matches!(&self.value, Value::Text(text) if text.starts_with("__") && text.ends_with("__"))
    }

    fn is_empty(&self) -> bool {
        matches!(&self.value, Value::Text(text) if text.is_empty())
    }

    /// For a message.
    fn place(&self) -> String {
        let line = self.line.map_or(String::new(), |line| format!("line {line}: "));
        format!("{line}`{}`", brief(&self.name))
    }
}

/// By key in lower case.
#[derive(Debug, Default)]
pub(super) struct Settings(BTreeMap<String, Entry>);

impl Settings {
    pub fn of_plist(mut root: Element) -> Read<Self> {
        if root.is("plist") {
            let first = root.children().next().filter(|child| child.is("dict"));
            root = first.ok_or(format!("line {}: the <plist> holds no <dict>", root.line()))?;
        }
        let (mut settings, mut children) = (Self::default(), root.children());
        while let Some(key) = children.next() {
            if !key.is("key") {
                let name = brief(key.name());
                return Err(format!("line {}: a <{name}> has no <key> before it", key.line()));
            }
            let Some(held) = children.next().filter(|held| !held.is("key")) else {
                return Err(format!("line {}: `{}` has no value", key.line(), brief(&key.text())));
            };
            let value = match &*held.name().to_lowercase() {
                "true" => Value::Number(1.0),
                "false" => Value::Number(0.0),
                "dict" | "array" => Value::Other,
                _ => Value::Text(held.text()),
            };
            settings.add(key.text(), Some(held.line()), value);
        }
        Ok(settings)
    }

    /// `<gravity x="1"/>` becomes `gravityx`, and `<speed value="1"/>` or `<speed>1</speed>` becomes `speed`.
    pub fn of_pex(root: Element) -> Self {
        let mut settings = Self::default();
        for element in root.children() {
            let mut attributes = Vec::from_iter(element.attributes());
            if attributes.is_empty() {
                attributes.push(("value", element.text()));
            }
            for (attribute, text) in attributes {
                let suffix = if attribute.eq_ignore_ascii_case("value") { "" } else { attribute };
                let name = brief(element.name()) + suffix;
                settings.add(name, Some(element.line()), Value::Text(text));
            }
        }
        settings
    }

    pub fn add(&mut self, name: String, line: Option<u32>, value: Value) {
        let (is_used, was_missed) = Default::default();
        self.0.insert(name.to_lowercase(), Entry { name, line, value, is_used, was_missed });
    }

    fn entry(&self, key: &str) -> Option<&Entry> {
        self.0.get(&key.to_lowercase()).inspect(|entry| entry.is_used.set(true))
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(&key.to_lowercase())
    }

    /// Whether it has the key, with something in it.
    pub fn is_filled(&self, key: &str) -> bool {
        self.0.get(&key.to_lowercase()).is_some_and(|entry| !entry.is_empty())
    }

    /// A number that is neither absent nor 0, without counting its key as used.
    pub fn peek(&self, key: &str) -> Option<f64> {
        let number = self.number_of(self.0.get(&key.to_lowercase())?);
        number.ok().filter(|number| *number != 0.0)
    }

    pub fn value(&self, key: &str) -> Option<&Value> {
        self.entry(key).map(|entry| &entry.value)
    }

    /// Text that is not empty.
    pub fn text(&self, key: &str) -> Option<&str> {
        match self.value(key)? {
            Value::Text(text) if !text.is_empty() => Some(text),
            _ => None,
        }
    }

    fn number_of(&self, entry: &Entry) -> Read<f64> {
        let has_comma =
            |entry: &Entry| matches!(&entry.value, Value::Text(text) if decimal::has_comma(text));
        match &entry.value {
            Value::Number(number) => Ok(*number),
            Value::Text(text) => match &*text.to_lowercase() {
                "" | "false" => Ok(0.0),
                "true" => Ok(1.0),
                _ => decimal::parse(text, || self.0.values().any(has_comma)),
            },
            Value::Bytes(_) | Value::Other => Err("must be a number".into()),
        }
    }

    /// A key that is absent or empty is 0.
    pub fn number_within(&self, key: &str, least: f64, most: f64) -> Read<f64> {
        let Some(entry) = self.entry(key).filter(|entry| !entry.is_placeholder()) else {
            return Ok(0.0);
        };
        entry.was_missed.set(entry.is_empty());
        let number = self.number_of(entry).and_then(|number| within(number, least, most));
        number.map_err(|problem| format!("{} {problem}", entry.place()))
    }

    pub fn number(&self, key: &str, most: f64) -> Read<f64> {
        self.number_within(key, -most, most)
    }

    pub fn range(&self, mean: &str, variance: &str, most: f64) -> Read<Range> {
        Ok(Range::around(self.number(mean, most)?, self.number(variance, most)?))
    }

    pub fn placeholders(&self) -> impl Iterator<Item = &str> {
        self.0
            .values()
            .filter(|entry| entry.is_placeholder() && entry.is_used.get())
            .map(|entry| &*entry.name)
    }

    /// The line and name of each number that has been read, and was empty.
    pub fn empty_numbers(&self) -> impl Iterator<Item = String> {
        self.0.values().filter(|entry| entry.was_missed.get()).map(Entry::place)
    }

    /// The keys that nothing has read, apart from comments and those that ask for what is done anyway.
    pub fn unused(&self) -> impl Iterator<Item = &str> {
        let is_idle = |key: &str, entry: &Entry| {
            let number = match &entry.value {
                Value::Number(number) => Some(*number),
                Value::Text(text) => decimal::parse(text, || true).ok(),
                _ => None,
            };
            let usual = if key == "ycoordflipped" { 1.0 } else { 0.0 };
            number == Some(usual)
                || key.starts_with(['/', '-', '#'])
                || HARMLESS.split_whitespace().any(|known| known == key)
        };
        let unused =
            self.0.iter().filter(move |(key, entry)| !entry.is_used.get() && !is_idle(key, entry));
        unused.map(|(_, entry)| &*entry.name)
    }
}

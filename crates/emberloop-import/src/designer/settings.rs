//! The keys of a plist or a pex, as one flat table with a plist's names.

use crate::draft::Range;
use crate::plist::{self, Value};
use crate::xml::Element;
use crate::{Read, decimal, within};
use emberloop_core::text::brief;
use std::cell::Cell;
use std::collections::BTreeMap;

/// Keys that only an editor uses, or that belong to one of the two modes.
const HARMLESS: &str = "sourcepositionx sourcepositiony sourcepositionvariancex sourcepositionvariancey \
    gravityx gravityy rotationisdir configname metadata version textureuuid spriteframeuuid";

#[derive(Debug)]
struct Entry {
    given: plist::Entry,
    is_used: Cell<bool>,
    /// Whether a number was wanted of it, and it had nothing.
    was_missed: Cell<bool>,
}

impl Entry {
    /// One editor saves `__maxRadius__` for a value that was never set.
    fn is_placeholder(&self) -> bool {
        matches!(&self.given.value, Value::Text(text) if text.starts_with("__") && text.ends_with("__"))
    }

    fn is_empty(&self) -> bool {
        matches!(&self.given.value, Value::Text(text) if text.is_empty())
    }
}

/// By key in lower case.
#[derive(Debug, Default)]
pub(super) struct Settings(BTreeMap<String, Entry>);

impl Settings {
    pub fn of_plist(entries: Vec<plist::Entry>) -> Self {
        let mut settings = Self::default();
        entries.into_iter().for_each(|entry| settings.add(entry));
        settings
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
                let line = Some(element.line());
                settings.add(plist::Entry { name, line, value: Value::Text(text) });
            }
        }
        settings
    }

    fn add(&mut self, given: plist::Entry) {
        let (is_used, was_missed) = Default::default();
        self.0.insert(given.name.to_lowercase(), Entry { given, is_used, was_missed });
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
        self.entry(key).map(|entry| &entry.given.value)
    }

    /// Text that is not empty.
    pub fn text(&self, key: &str) -> Option<&str> {
        match self.value(key)? {
            Value::Text(text) if !text.is_empty() => Some(text),
            _ => None,
        }
    }

    fn number_of(&self, entry: &Entry) -> Read<f64> {
        let has_comma = |entry: &Entry| matches!(&entry.given.value, Value::Text(text) if decimal::has_comma(text));
        match &entry.given.value {
            Value::Number(number) => Ok(*number),
            Value::Text(text) => match &*text.to_lowercase() {
                "" | "false" => Ok(0.0),
                "true" => Ok(1.0),
                _ => decimal::parse(text, || self.0.values().any(has_comma)),
            },
            _ => Err("must be a number".into()),
        }
    }

    /// A key that is absent or empty is 0.
    pub fn number_within(&self, key: &str, least: f64, most: f64) -> Read<f64> {
        let Some(entry) = self.entry(key).filter(|entry| !entry.is_placeholder()) else {
            return Ok(0.0);
        };
        entry.was_missed.set(entry.is_empty());
        let number = self.number_of(entry).and_then(|number| within(number, least, most));
        number.map_err(|problem| format!("{} {problem}", entry.given.place()))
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
            .map(|entry| &*entry.given.name)
    }

    /// The line and name of each number that has been read, and was empty.
    pub fn empty_numbers(&self) -> impl Iterator<Item = String> {
        self.0.values().filter(|entry| entry.was_missed.get()).map(|entry| entry.given.place())
    }

    /// The keys that nothing has read, apart from comments and those that ask for what is done anyway.
    pub fn unused(&self) -> impl Iterator<Item = &str> {
        let is_idle = |key: &str, entry: &Entry| {
            let number = match &entry.given.value {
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
        unused.map(|(_, entry)| &*entry.given.name)
    }
}

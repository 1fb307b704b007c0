//! A TOML value that knows its name and its place in the file.
//!
//! Every key of the format calls these, so they are kept out of line, for a quick and small build.

use crate::check::Part;
use crate::suggest::{ALIKE, closest, nearest};
use emberloop_core::text::brief;
use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};

/// Something in the file that cannot be read, and the byte at which it starts.
pub(super) struct ReadError {
    pub at: usize,
    pub message: String,
}

pub(super) type Read<T> = Result<T, ReadError>;

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    /// The key that it, or the list that it is in, was written under.
    name: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

/// A table whose keys are all known.
pub(super) struct Table<'a> {
    node: Node<'a>,
    entries: &'a DeTable<'a>,
}

/// Whether two words are the same but for letter case and `-`, `_` or a space.
#[inline(never)]
fn same_word(a: &str, b: &str) -> bool {
    let plain =
        |byte: u8| if matches!(byte, b'-' | b' ') { b'_' } else { byte.to_ascii_lowercase() };
    a.trim().bytes().map(plain).eq(b.bytes().map(plain))
}

impl<'a> Node<'a> {
    pub fn root(value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { name: "", value }
    }

    pub fn at(self) -> usize {
        self.value.span().start
    }

    /// `problem` continues a sentence that starts with the key.
    #[inline(never)]
    pub fn fail(self, problem: impl AsRef<str>) -> ReadError {
        ReadError { at: self.at(), message: format!("`{}` {}", self.name, problem.as_ref()) }
    }

    /// It is not the kind of value that was `wanted`.
    #[inline(never)]
    pub fn mismatch(self, wanted: &str) -> ReadError {
        let found = match self.value.get_ref() {
            DeValue::String(text) => format!("the text {:?}", brief(text)),
            DeValue::Integer(number) => brief(&number.to_string()),
            DeValue::Float(number) => brief(number.as_str()),
            DeValue::Boolean(truth) => truth.to_string(),
            DeValue::Datetime(_) => "a date".into(),
            DeValue::Array(items) => format!("a list of {}", items.len()),
            DeValue::Table(_) => "a table".into(),
        };
        self.fail(format!("must be {wanted}, not {found}"))
    }

    pub fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn is_text(self) -> bool {
        self.value.get_ref().is_str()
    }

    pub fn items(self) -> Option<impl ExactSizeIterator<Item = Self>> {
        Some(self.value.get_ref().as_array()?.iter().map(move |value| Self { value, ..self }))
    }

    #[inline(never)]
    pub fn child(self, part: Part) -> Option<Self> {
        match part {
            Part::Index(index) => self.items()?.nth(index),
            Part::Key(key) => {
                Table { node: self, entries: self.value.get_ref().as_table()? }.get(key)
            }
        }
    }

    #[inline(never)]
    fn exact_number(self) -> Option<f64> {
        match self.value.get_ref() {
            DeValue::Integer(integer) if integer.radix() == 10 => integer.as_str().parse().ok(),
            DeValue::Integer(integer) => {
                u32::from_str_radix(integer.as_str(), integer.radix()).ok().map(f64::from)
            }
            DeValue::Float(float) => float.as_str().parse().ok(),
            _ => None,
        }
    }

    #[inline(never)]
    pub fn number(self) -> Read<f32> {
        self.exact_number().map(|number| number as f32).ok_or_else(|| self.mismatch("a number"))
    }

    /// A number that is too large comes out as the largest, for the limits to refuse.
    #[inline(never)]
    pub fn whole(self) -> Read<u32> {
        let whole = self.exact_number().filter(|number| *number >= 0.0 && number.fract() == 0.0);
        whole.map(|number| number as u32).ok_or_else(|| self.mismatch("a whole number, 0 or more"))
    }

    #[inline(never)]
    pub fn truth(self) -> Read<bool> {
        self.value.get_ref().as_bool().ok_or_else(|| self.mismatch("true or false"))
    }

    #[inline(never)]
    pub fn text(self) -> Read<&'a str> {
        self.value.get_ref().as_str().ok_or_else(|| self.mismatch("text in quotes"))
    }

    /// The meaning of one of a few words.
    pub fn choice<T: Clone>(self, choices: &[(&str, T)]) -> Read<T> {
        Ok(choices[self.pick(&mut choices.iter().map(|choice| choice.0))?].1.clone())
    }

    /// Which of `words` it is.
    #[inline(never)]
    fn pick(self, words: &mut dyn Iterator<Item = &str>) -> Read<usize> {
        let words = Vec::from_iter(words);
        if let Ok(text) = self.text() {
            if let Some(index) = words.iter().position(|word| same_word(text, word)) {
                return Ok(index);
            }
            if let Some(near) = nearest(text, &words) {
                return Err(
                    self.fail(format!("cannot be {:?}; did you mean {near:?}?", brief(text)))
                );
            }
        }
        Err(self.mismatch(&format!("one of \"{}\"", words.join("\", \""))))
    }

    pub fn list<T>(self, read: impl FnMut(Self) -> Read<T>) -> Read<Vec<T>> {
        if self.items().is_none() {
            return Err(self.mismatch("a list in [ ]"));
        }
        self.one_or_many(read)
    }

    pub fn one_or_many<T>(self, mut read: impl FnMut(Self) -> Read<T>) -> Read<Vec<T>> {
        let items =
            self.value.get_ref().as_array().map_or(std::slice::from_ref(self.value), |all| all);
        let mut values = Vec::new();
        for value in items {
            values.push(read(Self { value, ..self })?);
        }
        Ok(values)
    }

    /// A list of exactly `N` numbers, which `form` shows.
    #[inline(never)]
    pub fn numbers<const N: usize>(self, form: &str) -> Read<[f32; N]> {
        let items =
            self.items().filter(|items| items.len() == N).ok_or_else(|| self.mismatch(form))?;
        let mut numbers = [0.0; N];
        for (number, item) in numbers.iter_mut().zip(items) {
            *number = item.number()?;
        }
        Ok(numbers)
    }

    pub fn table(self, keys: &[&str]) -> Read<Table<'a>> {
        self.table_or_hint(keys, (&[], ""))
    }

    /// A table with no key but `keys`. A stray one that is among `misplaced` gets its hint.
    #[inline(never)]
    pub fn table_or_hint(self, keys: &[&str], misplaced: (&[&str], &str)) -> Read<Table<'a>> {
        let entries = self.value.get_ref().as_table().ok_or_else(|| self.mismatch("a table"))?;
        // In the order of the file. The loop ends at the first stray key, so it is a short one.
        let mut written: Vec<&Spanned<DeString>> = Vec::new();
        while let Some(key) = entries
            .keys()
            .filter(|key| written.last().is_none_or(|last| key.span().start > last.span().start))
            .min_by_key(|key| key.span().start)
        {
            let (at, word) = (key.span().start, key.get_ref());
            let problem = if !keys.iter().any(|known| same_word(word, known)) {
                self.unknown(word, keys, misplaced)
            } else if written.iter().any(|other| same_word(word, other.get_ref().trim())) {
                format!("`{word}` is given twice")
            } else {
                written.push(key);
                continue;
            };
            return Err(ReadError { at, message: problem });
        }
        Ok(Table { node: self, entries })
    }

    fn unknown(self, word: &str, keys: &[&str], (others, hint): (&[&str], &str)) -> String {
        let within =
            if self.name.is_empty() { String::new() } else { format!(" in `{}`", self.name) };
        let advice = match closest(word, keys) {
            _ if others.iter().any(|other| same_word(word, other)) => hint.into(),
            Some((near, ALIKE..)) => format!("did you mean `{near}`?"),
            Some((near, _)) if keys.len() > 12 => format!("the nearest valid key is `{near}`"),
            _ => format!("the keys here are `{}`", keys.join("`, `")),
        };
        format!("unknown key `{}`{within}; {advice}", brief(word))
    }
}

impl<'a> Table<'a> {
    #[inline(never)]
    pub fn get(&self, key: &str) -> Option<Node<'a>> {
        let (name, value) = self.entries.iter().find(|(name, _)| same_word(name.get_ref(), key))?;
        Some(Node { name: name.get_ref(), value })
    }

    #[inline(never)]
    pub fn need(&self, key: &str) -> Read<Node<'a>> {
        self.get(key).ok_or_else(|| self.node.fail(format!("needs `{key}`")))
    }

    pub fn read<T>(&self, key: &str, read: impl FnOnce(Node<'a>) -> Read<T>) -> Read<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// Overwrites `field` if the key is there.
    pub fn set<T, F: From<T>>(
        &self,
        key: &str,
        field: &mut F,
        read: impl FnOnce(Node<'a>) -> Read<T>,
    ) -> Read<()> {
        if let Some(value) = self.read(key, read)? {
            *field = value.into();
        }
        Ok(())
    }

    /// The only one of `keys` that is there.
    #[inline(never)]
    pub fn one_of<'k>(&self, keys: &[&'k str]) -> Read<(&'k str, Node<'a>)> {
        let mut present = keys.iter().filter_map(|key| Some((*key, self.get(key)?)));
        match (present.next(), present.next()) {
            (Some(only), None) => Ok(only),
            _ => Err(self.node.fail(format!("needs exactly one of `{}`", keys.join("`, `")))),
        }
    }

    /// Refuses `key` unless it `applies`, so that nothing written is silently ignored.
    #[inline(never)]
    pub fn only_if(&self, key: &str, applies: bool, when: &str) -> Read<()> {
        match self.get(key) {
            Some(node) if !applies => Err(node.fail(format!("is only for {when}"))),
            _ => Ok(()),
        }
    }
}

//! A game's text, in the player's language.

use crate::argument::StringArgument;
use crate::language::{Plurals, Tag, negotiate};
use crate::table::Table;
use crate::write::{Arguments, Found, Writer};
use emberloop_core::{Asset, Error, Result, StateHash, StateHasher, Tick, text};
use std::collections::BTreeSet;
use std::fmt;
use std::sync::{Arc, Mutex, PoisonError};

/// Keys can be made in a loop, and each that is warned of is remembered.
const MAX_WARNINGS: usize = 256;

/// A game's text in several languages, from [Fluent](https://projectfluent.org) files.
///
/// It shows the language that is nearest to the device's, or to the player's
/// [choice](Self::set_language). A message which that lacks comes from the first language.
/// Clones are cheap and share the tables.
#[derive(Clone)]
pub struct Strings {
    shared: Arc<Shared>,
    device: String,
    choice: Option<String>,
    /// The languages to look in, best first.
    order: Vec<usize>,
    /// The tables of that order at the last update, by address: a reload frees none.
    reported: Vec<usize>,
}

struct Shared {
    languages: Vec<Language>,
    warned: Mutex<BTreeSet<String>>,
}

struct Language {
    name: String,
    tag: Tag,
    plurals: Plurals,
    table: Asset<Table>,
}

impl Strings {
    /// Starts loading `FOLDER/TAG.ftl` from the assets for each BCP 47 tag in `languages`. Like any
    /// asset, those that setup asks for are ready from `Game::start` on, and are reloaded when saved.
    ///
    /// # Panics
    /// If there are no languages.
    #[track_caller]
    pub fn load(tick: &mut Tick, folder: &str, languages: &[&str]) -> Self {
        assert!(!languages.is_empty(), "Strings::load needs at least one language");
        let folder = folder.trim_end_matches('/');
        let slash = if folder.is_empty() { "" } else { "/" };
        let tables =
            languages.iter().map(|&tag| (tag, tick.load(&format!("{folder}{slash}{tag}.ftl"))));
        let tables = tables.collect();
        Self::of(tables, tick.locale())
    }

    /// Reads tables that are in the program, each a BCP 47 tag and the text of its file, as from
    /// `include_str!`. They are ready at once.
    pub fn from_sources(tick: &Tick, sources: &[(&str, &str)]) -> Result<Self> {
        if sources.is_empty() {
            return Err(Error::new("Strings::from_sources needs at least one language"));
        }
        let tables = sources.iter().map(|&(tag, source)| {
            let (table, ignored) = Table::parse(source.as_bytes())
                .map_err(|cause| Error::new(format!("{tag}.ftl: {cause}")))?;
            ignored.iter().for_each(|warning| log::warn!("{tag}.ftl: {warning}"));
            Ok((tag, Asset::from_value(table)))
        });
        Ok(Self::of(tables.collect::<Result<_>>()?, tick.locale()))
    }

    fn of(tables: Vec<(&str, Asset<Table>)>, device: &str) -> Self {
        let languages = tables.into_iter().map(|(name, table)| {
            let tag = Tag::new(name);
            Language { name: name.into(), plurals: Plurals::of(&tag), tag, table }
        });
        let shared = Arc::new(Shared { languages: languages.collect(), warned: Mutex::default() });
        let (order, reported) = Default::default();
        let mut strings = Self { shared, device: device.into(), choice: None, order, reported };
        strings.choose();
        strings
    }

    /// Follows the device's language. Gives whether any text may differ from the last call's, which
    /// is the time to relabel controls: at first, in a new language, and after a file is reloaded.
    pub fn update(&mut self, tick: &Tick) -> bool {
        if self.device != tick.locale() {
            self.device = tick.locale().into();
            self.choose();
        }
        let tables = self.order.iter().map(|&index| self.shared.languages[index].table.get());
        let addresses = tables.map(|table| table.map_or(0, |it| std::ptr::from_ref(it).addr()));
        let has_changed = !addresses.clone().eq(self.reported.iter().copied());
        if has_changed {
            self.reported = addresses.collect();
        }
        has_changed
    }

    /// The message `key`, or its attribute `key.name`. A key that no table has is given back, with
    /// one warning.
    pub fn get(&self, key: &str) -> String {
        self.format(key, &[])
    }

    /// As [`get`](Self::get), with values for the message's variables:
    /// `strings.format("found", &[("who", &name), ("coins", &3)])`.
    pub fn format(&self, key: &str, arguments: &[(&str, &dyn StringArgument)]) -> String {
        let find = |key: &str| self.find(key);
        let (text, problem) = match self.find_message(key) {
            Some(found) => Writer::message(key, found, Arguments::Game(arguments), &find),
            None if self.is_loading() => (key.into(), Some("was used while it was loading".into())),
            None => (key.into(), Some("is in no table".into())),
        };
        if let Some(problem) = problem {
            let mut warned = self.shared.warned.lock().unwrap_or_else(PoisonError::into_inner);
            let warning = format!("the message `{}` {problem}", text::brief(key));
            if warned.len() < MAX_WARNINGS && !warned.contains(&warning) {
                log::warn!("{warning}");
                warned.insert(warning);
            }
        }
        text
    }

    /// Whether there is a message `key`, in the language shown or one that it falls back on.
    pub fn has(&self, key: &str) -> bool {
        self.find_message(key).is_some()
    }

    /// The language shown, as one of [`languages`](Self::languages).
    pub fn language(&self) -> &str {
        &self.shared.languages[self.order[0]].name
    }

    /// The tags of the tables, as they were given.
    pub fn languages(&self) -> impl ExactSizeIterator<Item = &str> {
        self.shared.languages.iter().map(|language| &*language.name)
    }

    /// Shows the language nearest to this tag, whatever the device's. `None` follows the device again.
    pub fn set_language<'a>(&mut self, tag: impl Into<Option<&'a str>>) {
        self.choice = tag.into().map(String::from);
        self.choose();
    }

    /// What was given to [`set_language`](Self::set_language): the value to save.
    pub fn chosen_language(&self) -> Option<&str> {
        self.choice.as_deref()
    }

    /// The same tables in another language, such as to list each language by its own name.
    #[must_use]
    pub fn in_language(&self, tag: &str) -> Self {
        let mut strings = self.clone();
        strings.set_language(tag);
        strings
    }

    fn choose(&mut self) {
        let offered = Vec::from_iter(self.shared.languages.iter().map(|language| &language.tag));
        self.order = negotiate(self.choice.as_ref().unwrap_or(&self.device), &offered);
    }

    fn is_loading(&self) -> bool {
        self.shared.languages.iter().any(|language| language.table.is_loading())
    }

    /// Terms are for other messages alone.
    fn find_message(&self, key: &str) -> Option<Found<'_>> {
        self.find(key).filter(|_| !key.starts_with('-'))
    }

    fn find(&self, key: &str) -> Option<Found<'_>> {
        self.order.iter().map(|&index| &self.shared.languages[index]).find_map(|language| {
            Some((&**language.table.get()?.entries.get(key)?, &language.plurals))
        })
    }
}

/// The languages in use but not their text, as for any asset, so a corrected word spoils no replay.
impl StateHash for Strings {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&(&self.device, &self.choice, self.reported.is_empty()));
        for language in self.order.iter().map(|&index| &self.shared.languages[index]) {
            hasher.add(&(&language.name, &language.table));
        }
    }
}

impl fmt::Debug for Strings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Strings").field("language", &self.language()).finish_non_exhaustive()
    }
}

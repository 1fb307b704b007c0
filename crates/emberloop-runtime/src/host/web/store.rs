//! Saves, on their way to the page's `localStorage`.
//!
//! A game may be in a worker, which has no `localStorage`, or may have panicked by the time of a
//! write. So it only hands over its changes, and a [`SaveWriter`] in another instance, on the page's
//! thread, merges them with what is stored at that moment. Changes and problems cross as JSON.

use super::engine::{Engine, Launch};
use crate::saves::{self, Draft, Merger, OpenSave, Store, Stored};
use emberloop_core::{SaveChanges, SaveProblem, SaveProblemKind, SavedValues};
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// The game's side. Clones share it.
#[derive(Clone, Default)]
pub(super) struct PageStore(Rc<RefCell<State>>);

#[derive(Default)]
struct State {
    unsent: Option<SaveChanges>,
    outcome: Option<Result<(), SaveProblem>>,
}

impl PageStore {
    /// `copies` are the two, each empty if absent, or else the one reason why they cannot be read.
    pub fn open(&self, name: &str, version: u32, copies: &[String]) -> OpenSave {
        saves::open(place(name), version, stored(copies), |_| Box::new(self.clone()))
    }
}

impl Store for PageStore {
    fn write(&mut self, changes: SaveChanges) {
        self.0.borrow_mut().unsent = Some(changes);
    }

    fn take_outcome(&mut self) -> Option<Result<(), SaveProblem>> {
        self.0.borrow_mut().outcome.take()
    }
}

#[wasm_bindgen]
impl Launch {
    pub fn save_version(&self) -> u32 {
        self.0.config.save_version
    }

    /// The names to look for its save under. The first is its own.
    pub fn sought_names(&self) -> Vec<String> {
        self.0.config.save_names().sought.into_iter().map(String::from).collect()
    }

    /// The names that are to lead to its save from now on.
    pub fn kept_names(&self) -> Vec<String> {
        self.0.config.save_names().kept.into_iter().map(String::from).collect()
    }
}

#[wasm_bindgen]
impl Engine {
    /// New changes for [`SaveWriter::draft`], which include any earlier ones.
    pub fn take_save(&mut self) -> Option<String> {
        let SaveChanges { values, replaced } = self.store.0.borrow_mut().unsent.take()?;
        let lists = [&values, &replaced]
            .map(|list| Vec::from_iter(list.iter().map(|(key, json)| [&**key, &**json])));
        serde_json::to_string(&lists).ok()
    }

    /// Tells the game how a write ended: well, or with a problem from the [`SaveWriter`].
    pub fn note_saved(&mut self, problem: Option<String>) {
        let outcome = problem.map_or(Ok(()), |problem| Err(decode_problem(&problem)));
        self.store.0.borrow_mut().outcome = Some(outcome);
    }
}

/// The page's side of one run's save.
#[wasm_bindgen]
pub struct SaveWriter {
    merger: Merger,
    draft: Option<Draft>,
}

#[wasm_bindgen]
impl SaveWriter {
    /// For the run that began with these `copies`. There is none if it must leave them alone.
    pub fn open(name: &str, version: u32, copies: Vec<String>) -> Option<SaveWriter> {
        let mut writer = None;
        saves::open(place(name), version, stored(&copies), |merger| {
            writer = Some(Self { merger, draft: None });
            Box::new(PageStore::default())
        });
        writer
    }

    /// The text to write over `copies`, then a word and a text for each thing to set aside first.
    /// An error is a problem for [`Engine::note_saved`].
    pub fn draft(&mut self, copies: Vec<String>, changes: &str) -> Result<Vec<String>, String> {
        let lists: [Vec<[String; 2]>; 2] =
            serde_json::from_str(changes).map_err(|error| self.failure(&error.to_string()))?;
        let [values, replaced] = lists.map(|list| {
            SavedValues::from_iter(list.into_iter().map(|[key, json]| (key, json.into())))
        });
        let draft = self.merger.draft(stored(&copies), &SaveChanges { values, replaced });
        let draft = self.draft.insert(draft.map_err(|problem| encode_problem(&problem))?);
        let aside = draft
            .aside
            .iter()
            .flat_map(|(word, bytes)| [word.to_string(), String::from_utf8_lossy(bytes).into()]);
        Ok([draft.text.clone()].into_iter().chain(aside).collect())
    }

    /// The latest draft has been written.
    pub fn commit(&mut self) {
        self.draft.take().into_iter().for_each(|draft| self.merger.commit(draft));
    }

    /// The problem for [`Engine::note_saved`], when the browser refuses a write.
    pub fn failure(&self, cause: &str) -> String {
        encode_problem(&self.merger.failure(&cause))
    }
}

fn place(name: &str) -> String {
    format!("the save of {name} in localStorage")
}

fn stored(copies: &[String]) -> [Stored; 2] {
    [0, 1].map(|index| match copies {
        [_, _] => Ok(Some(copies[index].clone().into_bytes()).filter(|bytes| !bytes.is_empty())),
        _ => Err(copies.concat()),
    })
}

/// A write fails in one of two ways: a newer save is in its way, or it is refused.
fn encode_problem(problem: &SaveProblem) -> String {
    let pair = (problem.kind() == SaveProblemKind::Newer, problem.to_string());
    serde_json::to_string(&pair).expect("a flag and a string are JSON")
}

fn decode_problem(text: &str) -> SaveProblem {
    let (is_newer, message) = serde_json::from_str(text).unwrap_or_else(|_| (false, text.into()));
    let kind = if is_newer { SaveProblemKind::Newer } else { SaveProblemKind::NotWritten };
    SaveProblem::new(kind, message)
}

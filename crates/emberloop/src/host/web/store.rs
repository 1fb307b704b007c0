//! Saves, on their way to the page's `localStorage`.

use crate::SaveProblem;
use crate::saves::{self, Draft, Merger, OpenSave, Store, Stored};
use emberloop_core::SaveChanges;
use std::cell::RefCell;
use std::rc::Rc;

/// Clones share it.
#[derive(Clone, Default)]
pub(super) struct PageStore(Rc<RefCell<Option<State>>>);

struct State {
    merger: Merger,
    /// What was last known to be stored.
    copies: Vec<String>,
    unwritten: Option<SaveChanges>,
    draft: Option<Draft>,
    outcome: Option<Result<(), SaveProblem>>,
}

/// `copies` are the two, each empty if absent, or else the one reason why they cannot be read.
fn stored(copies: &[String]) -> [Stored; 2] {
    [0, 1].map(|index| match copies {
        [_, _] => Ok(Some(copies[index].clone().into_bytes()).filter(|bytes| !bytes.is_empty())),
        _ => Err(copies.concat()),
    })
}

impl PageStore {
    pub fn open(&self, name: &str, version: u32, copies: &[String]) -> OpenSave {
        let place = format!("the save of {name} in localStorage");
        saves::open(place, version, stored(copies), |merger| {
            let (unwritten, draft, outcome) = Default::default();
            self.0.replace(Some(State {
                merger,
                copies: copies.into(),
                unwritten,
                draft,
                outcome,
            }));
            Box::new(self.clone())
        })
    }

    fn with<T>(&self, act: impl FnOnce(&mut State) -> Option<T>) -> Option<T> {
        self.0.borrow_mut().as_mut().and_then(act)
    }

    pub fn is_damaged(&self) -> bool {
        self.with(|state| state.draft.as_ref()?.aside.first().map(drop)).is_some()
    }

    pub fn take_text(&self) -> Option<String> {
        self.with(|state| {
            let draft = state.merger.draft(stored(&state.copies), &state.unwritten.take()?);
            let draft = draft.map_err(|problem| state.outcome = Some(Err(problem))).ok()?;
            Some(state.draft.insert(draft).text.clone())
        })
    }

    pub fn note(&self, outcome: Result<(), String>) {
        self.with(|state| {
            if let Some(draft) = state.draft.take_if(|_| outcome.is_ok()) {
                state.copies = vec![draft.text.clone(); 2];
                state.merger.commit(draft);
            }
            state.outcome.replace(outcome.map_err(|cause| state.merger.failure(&cause)))
        });
    }
}

impl Store for PageStore {
    fn write(&mut self, changes: SaveChanges) {
        self.with(|state| state.unwritten.replace(changes));
    }

    fn take_outcome(&mut self) -> Option<Result<(), SaveProblem>> {
        self.with(|state| state.outcome.take())
    }
}

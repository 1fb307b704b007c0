//! Between a game's saves and the host's store.

use crate::saves::Store;
use emberloop_core::{Event, SaveChanges, SaveProblem, Saves};

pub(super) struct SaveKeeper {
    store: Option<Box<dyn Store>>,
    /// What the game has been told.
    problem: Option<SaveProblem>,
}

impl SaveKeeper {
    pub fn new(store: Option<Box<dyn Store>>, problem: Option<SaveProblem>) -> Self {
        problem.iter().for_each(|problem| log::warn!("{problem}"));
        Self { store, problem }
    }

    /// Starts writing any changes, and gives any news for the game. With `flush` it waits for the write.
    pub fn keep(&mut self, saves: &mut Saves, flush: bool) -> Option<Event> {
        let store = self.store.as_mut()?;
        SaveChanges::take(saves).into_iter().for_each(|changes| store.write(changes));
        if flush {
            store.flush();
        }
        let problem = store.take_outcome()?.err();
        if problem == self.problem {
            return None;
        }
        problem.iter().for_each(|problem| log::warn!("{problem}"));
        self.problem.clone_from(&problem);
        Some(Event::SaveProblem(problem))
    }
}

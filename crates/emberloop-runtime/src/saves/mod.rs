//! Keeping a game's [`Saves`](emberloop_core::Saves) between runs.
//!
//! A save is kept twice, and each copy is replaced whole. Each write reads what is stored, and
//! changes only what the run has. Nothing that a run cannot vouch for is written over: it is first
//! set aside, or left as it is.

mod copies;
pub mod folder;
mod format;
mod merge;
pub mod place;

pub use merge::Draft;
pub use merge::Merger;

use emberloop_core::{SaveChanges, SaveProblem, SaveProblemKind, SavedValues};

/// A host's place for saves.
pub trait Store {
    /// Starts keeping these changes, which include any earlier ones, without waiting.
    fn write(&mut self, changes: SaveChanges);
    /// Returns once the latest changes are kept, or have failed to be.
    fn flush(&mut self) {}
    /// The outcome of the latest write that has ended since the last call.
    fn take_outcome(&mut self) -> Option<Result<(), SaveProblem>>;
}

/// What a run begins with. By default it has no values, and keeps none.
#[derive(Default)]
pub struct OpenSave {
    /// The [version](crate::Config::save_version) of the values, if there was a save.
    pub version: Option<u32>,
    /// The values.
    pub values: SavedValues,
    /// What was wrong with the save, if anything.
    pub problem: Option<SaveProblem>,
    /// Where changes go, if it may be written to.
    pub store: Option<Box<dyn Store>>,
}

/// A copy's contents, if there is one, or why that cannot be told.
pub type Stored = Result<Option<Vec<u8>>, String>;

const LEFT_ALONE: &str = "it is left alone, and nothing is saved in this run";

/// Opens the save whose two copies are at `place`. `store` is called if it may be written to.
pub fn open(
    place: String,
    game_version: u32,
    stored: [Stored; 2],
    store: impl FnOnce(Merger) -> Box<dyn Store>,
) -> OpenSave {
    let describe = |(kind, cause)| {
        let outcome = match kind {
            SaveProblemKind::Recovered => "its second copy is used",
            SaveProblemKind::Damaged => "it is set aside, and the game starts afresh",
            _ => LEFT_ALONE,
        };
        SaveProblem::new(kind, format!("{place}: {cause}; {outcome}"))
    };
    let found = match copies::judge(stored, game_version) {
        Ok(found) => found,
        Err(fault) => return OpenSave { problem: Some(describe(fault)), ..OpenSave::default() },
    };
    let problem = found.problem.map(describe);
    let (version, values) = found.save.map(|save| (save.version, save.values)).unzip();
    let values = values.unwrap_or_default();
    let merger = Merger::new(place, game_version, version.unwrap_or(game_version), values.clone());
    OpenSave { version, values: values.into_iter().collect(), problem, store: Some(store(merger)) }
}

//! What a game is told when something is wrong with its save.

/// What went wrong with a game's save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveProblemKind {
    /// The save was damaged or missing, and the values came from its second copy.
    Recovered,
    /// No copy could be understood. They are set aside, and the game starts with no values.
    Damaged,
    /// A later version of the game wrote it. It is left alone, so this run keeps nothing. If it was
    /// there at the start, the run has no values either.
    Newer,
    /// It could not be read. It is left alone, so this run has no values and keeps none.
    Unreadable,
    /// Changes could not be written. On a full disk, the save before them is intact, and writing is
    /// tried again. A value that is over the limit is refused, and the others are written.
    NotWritten,
    /// The game has replaced a value that it could not read. The old one is set aside.
    Replaced,
}

/// What went wrong with a game's save, with a message that names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SaveProblem {
    kind: SaveProblemKind,
    message: String,
}

impl SaveProblem {
    /// A problem whose `message` names the place and the cause.
    pub fn new(kind: SaveProblemKind, message: String) -> Self {
        Self { kind, message }
    }

    /// Which kind of problem it is.
    pub fn kind(&self) -> SaveProblemKind {
        self.kind
    }
}

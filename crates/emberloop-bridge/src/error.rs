//! What can be wrong with a buffer.

/// A fault, and the place of its command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the command at word {word}: {fault}")]
pub struct BridgeError {
    /// Where the command starts.
    pub word: usize,
    /// What is wrong with it.
    pub fault: Fault,
}

/// Why a command or a call was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// The buffer ends within it.
    #[error("it is cut short")]
    CutShort,
    /// A number stands for no command, operator, surface or the like.
    #[error("there is no {0} {1}")]
    Unknown(&'static str, u32),
    /// A list does not hold a whole number of its items, or more than there is room for.
    #[error("its {0} have the wrong length")]
    WrongLength(&'static str),
    /// A width and a height in pixels.
    #[error("{0}x{1} pixels is empty, or over the limit of 16384 a side and 8192x8192 in all")]
    Size(u32, u32),
    /// Something has reached its limit.
    #[error("there are too many {0}")]
    TooMany(&'static str),
    /// The GPU's own words.
    #[error("{0}")]
    Gpu(String),
}

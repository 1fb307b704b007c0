//! Names for nodes.

use emberloop_core::StateHash;
use std::fmt;

/// What a node or a dialog is found by: a name such as `"play"`, or for one of many a name and a
/// number, such as `("level", 7)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, StateHash)]
pub struct Id {
    pub(super) name: &'static str,
    pub(super) index: Option<usize>,
}

impl From<&'static str> for Id {
    fn from(name: &'static str) -> Self {
        Self { name, index: None }
    }
}

impl From<(&'static str, usize)> for Id {
    fn from((name, index): (&'static str, usize)) -> Self {
        Self { name, index: Some(index) }
    }
}

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.index {
            Some(index) => write!(out, "({:?}, {index})", self.name),
            None => write!(out, "{:?}", self.name),
        }
    }
}

//! The display, in a build without the `desktop` feature.

use super::{Closed, WindowRun};
use crate::App;
use emberloop_core::{Result, missing_feature};

/// A connection to the display, which this build cannot make.
pub enum Desktop {}

impl Desktop {
    /// Fails, and names the feature.
    pub fn connect() -> Result<Self> {
        Err(missing_feature("a window", "desktop"))
    }

    /// It cannot be reached.
    pub fn run(&mut self, _: App, _: WindowRun) -> Result<Closed> {
        match *self {}
    }
}

/// A program with no window has its terminal already.
pub(super) mod console {
    pub fn attach() {}
    pub fn show_if_unheard(_title: &str, _message: &str) {}
}

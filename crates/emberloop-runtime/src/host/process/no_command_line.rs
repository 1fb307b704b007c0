//! The run options, in a build without the `cli` feature.

use crate::App;
use emberloop_core::{Result, missing_feature};

pub(super) fn run(_: App) -> Result<()> {
    Err(missing_feature("Config::run_options", "cli"))
}

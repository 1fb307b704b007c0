//! The manifest, in a build without the `manifest` feature.

use crate::Config;
use emberloop_core::missing_feature;

impl Config {
    /// Needs the `manifest` feature. Without it the game does not start, and says so.
    pub fn from_manifest(_contents: impl AsRef<[u8]>) -> Self {
        Self { error: Some(missing_feature("Config::from_manifest", "manifest")), ..Self::new("") }
    }
}

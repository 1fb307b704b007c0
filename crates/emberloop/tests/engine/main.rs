//! The engine through its public API alone.

mod headless;
#[cfg(feature = "manifest")]
mod manifest;

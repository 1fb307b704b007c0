//! The wasm modules of the npm package. `packages/web/src/modules.ts` declares what they export.
//!
//! Internal to Emberloop. `cargo xtask package npm` builds one for each feature.

#![cfg(target_arch = "wasm32")]

#[cfg(feature = "import")]
mod convert;
#[cfg(feature = "draw")]
mod draw;
#[cfg(feature = "effects")]
mod effects;

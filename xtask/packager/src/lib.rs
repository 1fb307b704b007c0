//! Builds the npm package and the effect editor.
//!
//! It is apart from `xtask`, and does not link the engine, so that `emberloop edit` can build the
//! editor without first building every other tool.

mod constants;
pub mod editor;
pub mod npm;
pub mod schema;
pub mod toolchain;
pub mod tools;
mod wasm;

//! String tables by language, from [Fluent](https://projectfluent.org) files.
//!
//! Fluent's own crates parse a file and hold the plural rules. Messages are put together here,
//! because `fluent-bundle` panics or allocates without bound on some valid files, and cannot take a
//! term from another language.
//!
//! Internal to Emberloop: games use these through the `emberloop` crate.

mod argument;
mod language;
mod nesting;
mod number;
mod read;
mod strings;
mod table;
mod write;

pub use argument::StringArgument;
pub use strings::Strings;
pub use table::Table;

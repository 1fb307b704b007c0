//! Plays the Canvas calls that a script has written into a buffer.
//!
//! Internal to Emberloop: the script side is `packages/canvas`, and the commands are in [`commands`].
//!
//! The script owns the Canvas state: the stack of saves, the path, the clips, gradients and patterns.
//! It sends what a drawing needs, by value, when it draws. Only surfaces and images have numbers,
//! and the script may drop either and make it again. So nothing here waits for a garbage collector.
//!
//! Nothing in a buffer is trusted. A number that Canvas would ignore is ignored, and anything else
//! that is wrong ends the buffer with a [`BridgeError`].

mod batches;
pub mod commands;
mod drawing;
mod error;
mod images;
mod pixels;
mod player;
mod slots;
mod styles;
mod surface;
pub mod typescript;

pub use error::{BridgeError, Fault};
pub use player::Bridge;
pub use surface::{Gpu, NoGpu};

//! The native library of the HarmonyOS package, whose script side is `packages/ohos`.
//!
//! Internal to Emberloop. The script hands over a buffer of [`commands`] once a frame, and a
//! [`Worker`] plays it off the UI thread. Only the Node-API module needs HarmonyOS.
//!
//! A frame that covers the canvas discards the drawing that waits before it. Effects report how
//! long they are sure to last, so the script's `isFinished` is exact and seldom waits.
//!
//! A finaliser frees a canvas's pixels, and a buffer of untouched pages tells the collector their
//! size. So that memory does not depend on a finaliser, pixels that are out of use move to the
//! script whenever 96 MB have been added. The system decodes a script's images, but Parley shapes
//! text from `/system/fonts`, which can be tested off a device.

pub mod commands;
pub mod effects;
#[cfg(target_env = "ohos")]
mod module;
mod player;
pub mod text;
#[cfg(all(target_env = "ohos", feature = "unwinder"))]
#[expect(unsafe_code, reason = "assembler directives")]
mod unwinder;
mod windows;
mod worker;

pub use windows::Window;
pub use worker::{MOST_BUFFERS, Worker};

//! The native library of the HarmonyOS package, whose script side is `packages/ohos`.
//!
//! Internal to Emberloop. The script hands over a buffer of [`commands`] once a frame, and a
//! [`Worker`] plays it off the UI thread. Only the Node-API module needs HarmonyOS.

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

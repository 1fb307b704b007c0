//! The crate through its public API, in one binary so that it links once.

extern crate emberloop_core as emberloop;

mod gestures;
#[cfg(feature = "layout")]
mod layout;
mod screens;
mod support;

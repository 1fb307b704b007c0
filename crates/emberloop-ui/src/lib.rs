//! What a player touches: gestures, widgets, their layout, and the scenes that hold them.
//!
//! Internal to Emberloop: games use these through the `emberloop` crate.

// The `StateHash` derive names `::emberloop`.
extern crate emberloop_core as emberloop;

mod gesture;
#[cfg(feature = "layout")]
pub mod layout;
mod scenes;
mod transition;
mod widget;

pub use gesture::{Gesture, GestureKind, GestureRecognizer};
pub use scenes::{Next, Scene, Scenes};
pub use transition::Transition;
pub use widget::{Button, NineSlice, Slider, Stick, Toggle, WidgetStyle};

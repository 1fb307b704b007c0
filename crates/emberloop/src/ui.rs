//! Menus, shops and dialogs: `use emberloop::ui::*;`, with the `ui` feature.
//!
//! Start at [`Ui`], which holds a tree of [`Node`]s. The controls of [`world`](crate::world) are
//! here too, since they are the same ones.

#[cfg(not(feature = "ui"))]
pub use crate::missing::ui::*;
#[cfg(feature = "ui")]
pub use emberloop_core::text_entry::Keyboard;
pub use emberloop_sprite::{Anchor, Tween};
#[cfg(feature = "ui")]
pub use emberloop_ui::layout::{
    Align, Dialog, Element, Id, Justify, Label, Length, Node, Picture, ProgressBar, TextField, Ui,
};
pub use emberloop_ui::{Button, NineSlice, Slider, Stick, Toggle, WidgetStyle};

//! Menus: a tree of controls that is laid out, scrolled, focused and drawn as one.
//!
//! | module | its job |
//! |---|---|
//! | `ui`, `node`, `element`, `dialog`, `id` | what a game calls |
//! | `layers` | a screen with the dialogs over it |
//! | `control`, `label`, `field`, `progress`, `picture` | what a node can hold |
//! | `form`, `arrange`, `solve`, `list` | sizes and places, from Taffy |
//! | `reconcile` | what carries over when a node is replaced |
//! | `update`, `step`, `target`, `pointers`, `focus`, `scroll` | input, and one tick of the tree |
//! | `look`, `motion`, `draw` | the picture |
//!
//! A layout depends only on its nodes and the safe area. Text is measured by a
//! [`Ruler`](emberloop_text::Ruler), and so is the same with any device's fonts.
//!
//! Taffy lays a root out only when a hash of what it depends on has changed, and each of a list's
//! rows is a root. Drawing changes no state: if the tree is out of date, as under a transition, it
//! lays out a copy.

mod arrange;
mod control;
mod dialog;
mod draw;
mod element;
mod field;
mod focus;
mod form;
mod id;
mod label;
mod layers;
mod list;
mod look;
mod motion;
mod node;
mod picture;
mod pointers;
mod progress;
mod reconcile;
mod scroll;
mod solve;
mod step;
mod target;
mod ui;
mod update;

pub use dialog::Dialog;
pub use element::Element;
pub use field::TextField;
pub use form::{Align, Justify, Length};
pub use id::Id;
pub use label::Label;
pub use node::Node;
pub use picture::Picture;
pub use progress::ProgressBar;
pub use ui::Ui;

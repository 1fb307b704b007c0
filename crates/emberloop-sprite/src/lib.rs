//! Pictures and their animation: sprites, atlases, clips, tweens and timers.
//!
//! Internal to Emberloop: games use these through the `emberloop` crate.

// The `StateHash` derive names `::emberloop`.
extern crate emberloop_core as emberloop;

mod anchor;
mod animation;
mod sprite;

pub use anchor::Anchor;
pub use animation::{Clip, ClipDirection, StateClips, Timer, Tween, forget_jump, take_jump};
pub use sprite::{Atlas, Fit, Piece, Sprite, SpriteFrame, image_of, is_loading};

//! Everything between the loop and the canvas: `use emberloop::world::*;`.
//!
//! | for | start at |
//! |---|---|
//! | objects, queries and overlaps | [`World`], [`Object`], [`Behavior`] |
//! | the view | [`Camera`] |
//! | pictures and animation | [`Sprite`], [`Atlas`], [`Clip`], [`Tween`], [`Timer`] |
//! | touch | [`Gestures`] |
//! | screens and controls | [`Scenes`], [`Button`], [`Stick`] |
#![cfg_attr(
    feature = "physics",
    doc = "| rigid bodies | [`Physics`], [`Body`], [`Joint`], [`Character`] |"
)]
//!
//! Each is a plain value that a game owns, updates and hashes, and each works without the others.

#[cfg(not(feature = "physics"))]
pub use crate::missing::physics::*;
#[cfg(feature = "physics")]
pub use emberloop_physics::{
    Body, BodyId, BodyKind, BodyMut, BodyRef, CastHit, Character, Joint, JointId, Physics,
    QueryFilter,
};
pub use emberloop_shape::{Contact, Groups, Pose, Shape, WorldError};
pub use emberloop_sprite::{
    Anchor, Atlas, Clip, ClipDirection, Fit, Sprite, SpriteFrame, StateClips, Timer, Tween,
};
pub use emberloop_ui::{
    Button, GestureKind, Next, NineSlice, Scene, Scenes, Slider, Stick, Toggle, Transition,
    WidgetStyle,
};
pub use emberloop_world::{Behavior, Camera, Gesture, Gestures, Object, ObjectId, World};

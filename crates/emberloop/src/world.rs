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

pub use emberloop_world::{
    Anchor, Atlas, Behavior, Button, Camera, Clip, ClipDirection, Contact, Fit, Gesture,
    GestureKind, Gestures, Groups, Next, NineSlice, Object, ObjectId, Pose, Scene, Scenes, Shape,
    Slider, Sprite, SpriteFrame, StateClips, Stick, Timer, Toggle, Transition, Tween, WidgetStyle,
    World, WorldError,
};
#[cfg(feature = "physics")]
pub use emberloop_world::{
    Body, BodyId, BodyKind, BodyMut, BodyRef, CastHit, Character, Joint, JointId, Physics,
    QueryFilter,
};

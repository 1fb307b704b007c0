//! Everything between the loop and the canvas: objects, a camera, sprites, animation, physics,
//! gestures and screens. Each is a plain value that a game owns, updates and hashes.
//!
//! Internal to Emberloop: games use these through the `emberloop` crate.

// The `StateHash` derive names `::emberloop`.
extern crate emberloop_core as emberloop;

mod anchor;
mod animation;
mod camera;
mod collision;
mod error;
mod gesture;
mod grid;
#[cfg(feature = "physics")]
mod physics;
mod pose;
mod screen;
mod shape;
mod sprite;
mod world;

pub use anchor::Anchor;
pub use animation::{Clip, ClipDirection, StateClips, Timer, Tween};
pub use camera::Camera;
pub use collision::{Contact, Groups};
pub use error::WorldError;
pub use gesture::{Gesture, GestureKind, Gestures};
#[cfg(feature = "physics")]
pub use physics::{
    Body, BodyId, BodyKind, BodyMut, BodyRef, CastHit, Character, Joint, JointId, Physics,
    QueryFilter,
};
pub use pose::Pose;
pub use screen::{
    Button, Next, NineSlice, Scene, Scenes, Slider, Stick, Toggle, Transition, WidgetStyle,
};
pub use shape::Shape;
pub use sprite::{Atlas, Fit, Sprite, SpriteFrame};
pub use world::{Behavior, Object, ObjectId, World};

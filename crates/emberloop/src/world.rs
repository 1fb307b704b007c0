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
#![cfg_attr(feature = "tilemap", doc = "| levels | [`TileMap`], [`Levels`], [`World::add_map`] |")]
//!
//! Each is a plain value that a game owns, updates and hashes, and each works without the others.

#[cfg(not(feature = "physics"))]
pub use crate::missing::physics::*;
#[cfg(not(feature = "tilemap"))]
pub use crate::missing::tilemap::*;
#[cfg(feature = "physics")]
pub use emberloop_physics::{
    Body, BodyId, BodyKind, BodyMut, BodyRef, CastHit, Character, Joint, JointId, Physics,
    QueryFilter,
};
pub use emberloop_shape::{Contact, Groups, Pose, Shape, WorldError};
pub use emberloop_sprite::{
    Anchor, Atlas, Clip, ClipDirection, Fit, Sprite, SpriteFrame, StateClips, Timer, Tween,
};
#[cfg(feature = "tilemap")]
pub use emberloop_tilemap::{
    Collider, GridLayout, IVec2, LayerKind, Level, Levels, MapLayer, MapObject, Moves, Neighbor,
    ObjectShape, Outline, Properties, Property, Side, Solid, Stagger, Tile, TileGrid, TileMap,
    Tileset, ivec2,
};
pub use emberloop_ui::{
    Button, GestureKind, Next, NineSlice, Scene, Scenes, Slider, Stick, Toggle, Transition,
    WidgetStyle,
};
pub use emberloop_world::{Behavior, Camera, Gesture, Gestures, Object, ObjectId, Tweens, World};

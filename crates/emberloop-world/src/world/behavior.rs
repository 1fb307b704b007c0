//! An object's own code.

use crate::{Gesture, ObjectId, World};
use emberloop_canvas::Canvas;
use emberloop_core::{Frame, StateHash, Tick};
use emberloop_shape::Contact;
use std::any::Any;

/// The data and code of one kind of object. Every method is optional.
///
/// Each gets the whole world and `me`, the handle of its own object. While one that takes
/// `&mut self` runs, the world's typed access does not find that behavior.
///
/// ```
/// # extern crate emberloop_core as emberloop;
/// # use emberloop_core::*;
/// # use emberloop_shape::*;
/// # use emberloop_world::*;
/// #[derive(StateHash)]
/// struct Enemy {
///     health: u32,
/// }
///
/// impl Behavior for Enemy {}
///
/// #[derive(StateHash)]
/// struct Bullet;
///
/// impl Behavior for Bullet {
///     fn update(&mut self, me: ObjectId, world: &mut World, tick: &mut Tick) {
///         world[me].position.y -= 400.0 * tick.dt;
///     }
///
///     fn contact(&mut self, contact: &Contact<ObjectId>, world: &mut World, _: &mut Tick) {
///         if let Some(enemy) = world.get_mut::<Enemy>(contact.other) {
///             enemy.health -= 1;
///             world.remove(contact.this);
///         }
///     }
/// }
/// ```
#[allow(unused_variables)]
pub trait Behavior: StateHash + Any {
    /// Advances it by one tick, before the physics. Objects take turns in the order of adding.
    fn update(&mut self, me: ObjectId, world: &mut World, tick: &mut Tick) {}

    /// Draws over the object's sprite, in the object's own coordinates and with its alpha. What
    /// this does to the canvas's state is undone afterwards.
    fn draw(&self, me: ObjectId, world: &World, canvas: &mut Canvas, frame: &Frame) {}

    /// Its object, which is `contact.this`, began or ceased to touch another.
    fn contact(&mut self, contact: &Contact<ObjectId>, world: &mut World, tick: &mut Tick) {}

    /// A finger that landed on its [touchable](crate::Object::touchable) object did something.
    fn gesture(&mut self, me: ObjectId, gesture: &Gesture, world: &mut World, tick: &mut Tick) {}

    /// Its object has been removed. `world[me]` still works, for the last time.
    fn removed(&mut self, me: ObjectId, world: &mut World) {}
}

//! One thing in a world.

use super::motion::Motion;
use crate::Behavior;
use emberloop_core::{Color, Handle, Lerp, Rect, StateHash, Transform, Vec2};
use emberloop_particles::{Effect, ParticleSystem};
use emberloop_shape::error::{self, Checked};
use emberloop_shape::{Groups, Pose, Shape};
use emberloop_sprite::Sprite;

/// Names an object in a [`World`](crate::World). It names nothing once that is removed, and the
/// default never names anything.
pub type ObjectId = Handle<Object>;

/// A thing in a [`World`](crate::World): a place, and any of a sprite, a shape, a body, particle
/// effects, tweens and [`Behavior`]s.
///
/// Build one and add it. After that, change its fields through `world[id]`: changes of position,
/// rotation, scale and alpha are drawn smoothly between ticks.
#[derive(StateHash)]
#[must_use = "an object does nothing until it is added to a world"]
pub struct Object {
    /// Where its origin is, in its parent's coordinates or the world's.
    pub position: Vec2,
    /// How it is turned, in radians clockwise.
    pub rotation: f32,
    /// How it is stretched. A negative factor mirrors it. A body is not affected.
    pub scale: Vec2,
    /// Its place in the drawing order, added to its parent's. Higher is nearer, and of equals the
    /// one added later is.
    pub z: f32,
    /// Whether it and its children are drawn and can be touched.
    pub visible: bool,
    /// Its opacity from 0 to 1, multiplied by its parent's.
    pub alpha: f32,
    /// The picture or clip that it shows.
    pub sprite: Option<Sprite>,
    /// The colour that its shapes are painted in, under its sprite.
    pub color: Option<Color>,
    /// What it overlaps, and what its body collides with. By default everything.
    pub groups: Groups,
    pub(super) shapes: Vec<Shape>,
    /// Of its shapes and its stated extent.
    extent: Option<Rect>,

    pub(super) touch: Touch,
    pub(super) detects_overlaps: bool,
    pub(super) motion: Option<Box<Motion>>,
    pub(super) effects: Vec<ParticleSystem>,
    /// What the world takes over when the object is added.
    #[state_hash(skip)]
    pub(super) attachments: Option<Box<Attachments>>,
}

#[derive(Default)]
pub(super) struct Attachments {
    pub(super) parent: Option<ObjectId>,
    pub(super) behaviors: Vec<Box<dyn Behavior>>,
    #[cfg(feature = "physics")]
    pub(super) body: Option<emberloop_physics::Body>,
    /// Whether it was given another body before that one.
    #[cfg(feature = "physics")]
    pub(super) has_lost_a_body: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, StateHash)]
pub(super) enum Touch {
    Ignored,
    Reported,
    Dragged,
}

impl Object {
    /// An empty object at the origin. By itself it is a group for children.
    pub fn new() -> Self {
        Self {
            position: Vec2::ZERO,
            rotation: 0.0,
            scale: Vec2::ONE,
            z: 0.0,
            visible: true,
            alpha: 1.0,
            sprite: None,
            color: None,
            shapes: Vec::new(),
            extent: None,
            groups: Groups::default(),
            touch: Touch::Ignored,
            detects_overlaps: false,
            motion: None,
            effects: Vec::new(),
            attachments: None,
        }
    }

    /// Sets [`position`](Self::position).
    pub fn at(self, position: impl Into<Vec2>) -> Self {
        Self { position: position.into(), ..self }
    }

    /// Sets [`rotation`](field@Self::rotation).
    pub fn rotation(self, rotation: f32) -> Self {
        Self { rotation, ..self }
    }

    /// Sets [`scale`](field@Self::scale).
    pub fn scale(self, x: f32, y: f32) -> Self {
        Self { scale: Vec2::new(x, y), ..self }
    }

    /// Sets [`z`](field@Self::z).
    pub fn z(self, z: f32) -> Self {
        Self { z, ..self }
    }

    /// Sets [`alpha`](field@Self::alpha).
    pub fn alpha(self, alpha: f32) -> Self {
        Self { alpha, ..self }
    }

    /// Sets [`sprite`](field@Self::sprite).
    pub fn sprite(self, sprite: Sprite) -> Self {
        Self { sprite: Some(sprite), ..self }
    }

    /// Sets [`color`](field@Self::color).
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// Adds a shape for overlaps, queries and touches. Without one it has its body's solid shapes.
    /// With neither, queries and touches use its sprite's rectangle.
    pub fn shape(mut self, shape: Shape) -> Self {
        let bounds = shape.bounds();
        self.shapes.push(shape);
        self.extent(bounds)
    }

    /// Says that its behavior draws as far as this rectangle of its own coordinates.
    ///
    /// An object is not drawn when its sprite, shapes and extent are all off screen. One that has
    /// none of them is always drawn.
    pub fn extent(self, extent: impl Into<Rect>) -> Self {
        let extent = extent.into();
        Self { extent: Some(self.extent.map_or(extent, |old| old.union(extent))), ..self }
    }

    /// Sets [`groups`](field@Self::groups).
    pub fn groups(self, groups: Groups) -> Self {
        Self { groups, ..self }
    }

    /// Reports a contact when its shapes begin or cease to overlap another object's. One of the two
    /// needs this, and neither needs a body.
    ///
    /// A parent and its child never overlap, and two bodies are left to the physics if one is
    /// dynamic or has a sensor.
    pub fn detect_overlaps(self) -> Self {
        Self { detects_overlaps: true, ..self }
    }

    /// Makes it the target of every gesture of a finger that lands on it, or on a child that is
    /// not touchable itself.
    pub fn touchable(self) -> Self {
        Self { touch: self.touch.max(Touch::Reported), ..self }
    }

    /// Makes it touchable, and lets a finger drag it. With a dynamic body, it can be flung too.
    pub fn draggable(self) -> Self {
        Self { touch: Touch::Dragged, ..self }
    }

    /// Makes it a child: it moves, hides and is removed with `parent`.
    pub fn parent(mut self, parent: ObjectId) -> Self {
        self.attachments.get_or_insert_default().parent = Some(parent);
        self
    }

    /// Gives it data and code of its own. Several behaviors run in the order in which it got them.
    pub fn behavior(mut self, behavior: impl Behavior) -> Self {
        self.attachments.get_or_insert_default().behaviors.push(Box::new(behavior));
        self
    }

    /// Gives it a rigid body, which then moves it. Setting its position or rotation moves a
    /// kinematic body there during the next step, and any other at once. It cannot have a parent.
    ///
    /// It has one body, so a second takes the place of the first, and the world reports that.
    #[cfg(feature = "physics")]
    pub fn body(mut self, body: emberloop_physics::Body) -> Self {
        let attachments = self.attachments.get_or_insert_default();
        attachments.has_lost_a_body |= attachments.body.replace(body).is_some();
        self
    }

    /// Adds a particle effect, which plays from its origin, just behind it, and follows its
    /// rotation, scale and alpha. When the object is removed, the effect stops and its particles
    /// live out their lives. Put it on a child to offset it.
    pub fn effect(mut self, effect: &Effect) -> Self {
        self.effects.reserve_exact(1);
        self.effects.push(ParticleSystem::new(effect, Vec2::ZERO));
        self
    }

    /// The first of its [`effects`](Self::effects).
    pub fn particles(&self) -> Option<&ParticleSystem> {
        self.effects.first()
    }

    /// The first of its [`effects`](Self::effects), to start, stop or tune.
    pub fn particles_mut(&mut self) -> Option<&mut ParticleSystem> {
        self.effects.first_mut()
    }

    /// Its running particle effects, in the order in which they were added and are drawn.
    pub fn effects(&self) -> &[ParticleSystem] {
        &self.effects
    }

    /// Its running particle effects, to start, stop or tune.
    pub fn effects_mut(&mut self) -> &mut [ParticleSystem] {
        &mut self.effects
    }

    /// Its shapes, in its own coordinates.
    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// Replaces its shapes with one, for a crouch or a swing. Its body keeps its own.
    pub fn set_shape(&mut self, shape: Shape) {
        self.shapes.clear();
        *self = std::mem::take(self).shape(shape);
    }

    /// All that it covers, in its own coordinates.
    pub(super) fn local_bounds(&self) -> Option<Rect> {
        match (self.sprite.as_ref().map(Sprite::bounds), self.extent) {
            (Some(sprite), Some(extent)) => Some(sprite.union(extent)),
            (sprite, extent) => sprite.or(extent),
        }
    }

    pub(super) fn placement(&self) -> Placement {
        let pose = Pose { position: self.position, rotation: self.rotation };
        Placement { pose, scale: self.scale, alpha: self.alpha }
    }

    pub(super) fn set_placement(&mut self, Placement { pose, scale, alpha }: Placement) {
        (self.position, self.rotation) = (pose.position, pose.rotation);
        (self.scale, self.alpha) = (scale, alpha);
    }
}

impl Default for Object {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Object {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let mut object = f.debug_struct("Object");
        object.field("position", &self.position).field("rotation", &self.rotation);
        object.field("scale", &self.scale).field("z", &self.z).finish_non_exhaustive()
    }
}

/// The part of an object that is interpolated.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Placement {
    pub(super) pose: Pose,
    pub(super) scale: Vec2,
    pub(super) alpha: f32,
}

impl Placement {
    #[inline]
    pub(super) fn transform(self) -> Transform {
        let (Transform { a, b, c, d, e, f }, Vec2 { x, y }) = (self.pose.transform(), self.scale);
        Transform::new(a * x, b * x, c * y, d * y, e, f)
    }

    pub(super) fn check(self) -> Checked {
        error::vector("an object's position", self.pose.position)?;
        error::number("an object's rotation", self.pose.rotation)?;
        error::vector("an object's scale", self.scale)?;
        error::number("an object's alpha", self.alpha)
    }
}

impl Lerp for Placement {
    #[inline]
    fn lerp(self, other: Self, t: f32) -> Self {
        // Turning to face the other way is a flip, not a squash through nothing.
        let flips = (self.scale * other.scale).cmplt(Vec2::ZERO);
        Self {
            pose: self.pose.lerp(other.pose, t),
            scale: Vec2::select(flips, other.scale, Lerp::lerp(self.scale, other.scale, t)),
            alpha: Lerp::lerp(self.alpha, other.alpha, t),
        }
    }
}

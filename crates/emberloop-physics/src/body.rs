//! The description of a rigid body.

use crate::sweep::Extent;
use crate::{PIXELS_PER_METRE, convert};
use emberloop_core::{StateHash, Vec2};
use emberloop_shape::error::{self, Checked, MAX_LENGTH, WorldError};
use emberloop_shape::{Geometry, Kind};
use emberloop_shape::{Groups, Pose, Shape};
use rapier2d::prelude as rapier;

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, StateHash)]
pub enum BodyKind {
    /// Nothing: it is static, like a floor or a wall.
    Fixed,
    /// Gravity, forces and collisions.
    Dynamic,
    /// The game alone. It pushes dynamic bodies and is never pushed back.
    Kinematic,
}

/// The description of a rigid body, to give to [`Physics::add`](crate::Physics::add) or
/// `Object::body`.
///
/// ```
/// # use emberloop_physics::*;
/// # use emberloop_shape::*;
/// let hammer = Body::dynamic(Shape::rect(8.0, 70.0))
///     .with_shape(Shape::rect(40.0, 18.0).offset((0.0, -35.0)))
///     .at((200.0, 100.0))
///     .mass(3.0);
/// assert!(Physics::new().add(hammer).is_ok());
/// ```
#[derive(Clone, Debug, StateHash)]
#[must_use]
pub struct Body {
    pub(crate) kind: BodyKind,
    pub(crate) parts: Vec<Part>,
    pub(crate) pose: Pose,
    pub(crate) groups: Option<Groups>,
    velocity: Vec2,
    angular_velocity: f32,
    density: f32,
    mass: Option<f32>,
    inertia: Option<f32>,
    friction: f32,
    restitution: f32,
    linear_damping: f32,
    angular_damping: f32,
    gravity_scale: f32,
    has_fixed_rotation: bool,
    is_bullet: bool,
    is_one_way: bool,
    can_sleep: bool,
    #[state_hash(skip)]
    pub(crate) is_outline: bool,
}

#[derive(Clone, Debug, StateHash)]
pub(crate) struct Part {
    pub(crate) shape: Shape,
    pub(crate) is_sensor: bool,
}

impl Body {
    /// A body that gravity, forces and collisions move.
    pub fn dynamic(shape: Shape) -> Self {
        Self::new(BodyKind::Dynamic, shape)
    }

    /// A static body, such as a floor or a wall.
    pub fn fixed(shape: Shape) -> Self {
        Self::new(BodyKind::Fixed, shape)
    }

    /// A body that only the game moves, such as a lift or a paddle.
    pub fn kinematic(shape: Shape) -> Self {
        Self::new(BodyKind::Kinematic, shape)
    }

    /// An upright capsule of this size for a [`Character`](crate::Character) to steer.
    pub fn character(width: f32, height: f32) -> Self {
        Self::dynamic(Shape::capsule(width, height)).fixed_rotation().friction(0.0).never_sleep()
    }

    fn new(kind: BodyKind, shape: Shape) -> Self {
        Self {
            kind,
            parts: vec![Part { shape, is_sensor: false }],
            pose: Pose::default(),
            groups: None,
            velocity: Vec2::ZERO,
            angular_velocity: 0.0,
            density: 1.0,
            mass: None,
            inertia: None,
            friction: 0.6,
            restitution: 0.0,
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            has_fixed_rotation: false,
            is_bullet: false,
            is_one_way: false,
            can_sleep: true,
            is_outline: false,
        }
    }

    /// Adds another solid shape.
    pub fn with_shape(mut self, shape: Shape) -> Self {
        self.parts.push(Part { shape, is_sensor: false });
        self
    }

    /// Adds a weightless shape that reports what it overlaps and stops nothing.
    pub fn with_sensor(mut self, shape: Shape) -> Self {
        self.parts.push(Part { shape, is_sensor: true });
        self
    }

    /// Makes its shapes so far report what they overlap and stop nothing.
    pub fn sensor(mut self) -> Self {
        self.parts.iter_mut().for_each(|part| part.is_sensor = true);
        self
    }

    /// Where it starts, in pixels. For an object's body, the object's position comes first.
    pub fn at(mut self, position: impl Into<Vec2>) -> Self {
        self.pose.position = position.into();
        self
    }

    /// How it is turned at the start, in radians. For an object's body, the object's rotation comes
    /// first.
    pub fn rotation(mut self, rotation: f32) -> Self {
        self.pose.rotation = rotation;
        self
    }

    /// Its starting velocity in px/s.
    pub fn velocity(self, velocity: impl Into<Vec2>) -> Self {
        Self { velocity: velocity.into(), ..self }
    }

    /// Its starting spin in radians per second, clockwise.
    pub fn angular_velocity(self, angular_velocity: f32) -> Self {
        Self { angular_velocity, ..self }
    }

    /// The mass of each 50 by 50 px of it, in kilograms. By default 1.
    pub fn density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// Its whole mass in kilograms, in place of the one that its density gives.
    pub fn mass(self, mass: f32) -> Self {
        Self { mass: Some(mass), ..self }
    }

    /// Its moment of inertia about its centre of mass in kg·px², in place of its shapes' own.
    pub fn inertia(self, inertia: f32) -> Self {
        Self { inertia: Some(inertia), ..self }
    }

    /// 0 is ice and 1 is rubber; by default 0.6. A contact uses the geometric mean of the two.
    pub fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// The share of its speed that a bounce keeps, from 0 (the default) to 1. A contact uses the
    /// larger of the two.
    pub fn restitution(self, restitution: f32) -> Self {
        Self { restitution, ..self }
    }

    /// Air resistance, per second: 1 leaves about 37% of the speed after a second. By default 0.
    pub fn linear_damping(self, linear_damping: f32) -> Self {
        Self { linear_damping, ..self }
    }

    /// The same as [`linear_damping`](Self::linear_damping), for its spin.
    pub fn angular_damping(self, angular_damping: f32) -> Self {
        Self { angular_damping, ..self }
    }

    /// How strongly gravity pulls it: 1 by default, 0 to float, below 0 to rise.
    pub fn gravity_scale(self, gravity_scale: f32) -> Self {
        Self { gravity_scale, ..self }
    }

    /// Keeps it from turning.
    pub fn fixed_rotation(self) -> Self {
        Self { has_fixed_rotation: true, ..self }
    }

    /// Keeps it from passing through dynamic bodies at speed, other bullets apart. No body passes
    /// through fixed or kinematic ones.
    pub fn bullet(self) -> Self {
        Self { is_bullet: true, ..self }
    }

    /// Makes it a platform that holds what lands on its top and lets everything else through.
    /// Its top must be flat: turn the body to make a slope.
    pub fn one_way(self) -> Self {
        Self { is_one_way: true, ..self }
    }

    /// Keeps it simulated even when it has come to rest.
    pub fn never_sleep(self) -> Self {
        Self { can_sleep: false, ..self }
    }

    /// What it collides with. By default everything, or what its object's groups say.
    pub fn groups(self, groups: Groups) -> Self {
        Self { groups: Some(groups), ..self }
    }

    fn check(&self) -> Checked {
        error::vector("a body's position", self.pose.position)?;
        error::number("a body's rotation", self.pose.rotation)?;
        error::vector("a body's velocity", self.velocity)?;
        error::number("a body's angular velocity", self.angular_velocity)?;
        error::within("a body's density", self.density, 1e-6, 1e6)?;
        error::within("a body's mass", self.mass.unwrap_or(1.0), 1e-6, 1e9)?;
        error::within("a body's inertia", self.inertia.unwrap_or(1.0), 1e-6, 1e15)?;
        error::within("a body's friction", self.friction, 0.0, 1000.0)?;
        error::within("a body's restitution", self.restitution, 0.0, 1.0)?;
        error::within("a body's linear damping", self.linear_damping, 0.0, MAX_LENGTH)?;
        error::within("a body's angular damping", self.angular_damping, 0.0, MAX_LENGTH)?;
        error::within("a body's gravity scale", self.gravity_scale, -1000.0, 1000.0)
    }

    pub(crate) fn build(&self) -> Checked<(rapier::RigidBody, Vec<rapier::Collider>, Dynamics)> {
        self.check()?;
        let is_chain = |part: &Part| Geometry::of(&part.shape).kind == Kind::Chain;
        let colliders = if self.parts.iter().all(|part| is_chain(part) && !part.is_sensor)
            && !self.is_one_way
        {
            // Removing any body costs Rapier time for each collider, and a map has very many chains.
            let terrain = convert::chains(self.parts.iter().map(|part| &part.shape))?;
            vec![self.collider((terrain, rapier::Pose::IDENTITY), false)]
        } else {
            let collider =
                |part: &Part| Ok(self.collider(convert::geometry(&part.shape)?, part.is_sensor));
            self.parts.iter().map(collider).collect::<Checked<_>>()?
        };
        let has_chain = self.parts.iter().any(is_chain);
        let mass = (!has_chain).then(|| self.mass_properties(&colliders));
        let dynamics = Dynamics { mass, can_sleep: self.can_sleep };
        // Rapier limits spin so that corners cannot whip through things, and a wheel has none.
        let is_wheel =
            self.parts.iter().all(|part| Geometry::of(&part.shape).points == [Vec2::ZERO]);
        let mut body = rapier::RigidBodyBuilder::dynamic()
            .pose(convert::to_isometry(self.pose))
            .linvel(convert::vector(self.velocity))
            .angvel(self.angular_velocity)
            .linear_damping(self.linear_damping)
            .angular_damping(self.angular_damping)
            .gravity_scale(self.gravity_scale)
            .ccd_enabled(self.is_bullet)
            .allow_fast_rotation(is_wheel)
            .build();
        body.lock_rotations(self.has_fixed_rotation, false);
        dynamics.set_kind(&mut body, self.kind)?;
        Ok((body, colliders, dynamics))
    }

    pub(crate) fn extent(&self) -> Extent {
        let shapes = || self.parts.iter().map(|part| Geometry::of(&part.shape));
        let reaches =
            shapes().flat_map(|s| s.points.iter().map(move |point| point.length() + s.radius));
        let thickness = shapes().map(|shape| shape.thickness()).fold(f32::MAX, f32::min);
        Extent { thickness, radius: reaches.fold(0.0, f32::max) }
    }

    fn collider(
        &self,
        (geometry, place): (rapier::SharedShape, rapier::Pose),
        is_sensor: bool,
    ) -> rapier::Collider {
        use rapier::{ActiveCollisionTypes as Types, ActiveHooks as Hooks};
        let sensed = Types::all() - Types::FIXED_FIXED;
        rapier::ColliderBuilder::new(geometry)
            .position(place)
            .density(0.0)
            .user_data(if self.is_outline { crate::piece::OUTLINE } else { 0 })
            .sensor(is_sensor)
            .friction(self.friction)
            .friction_combine_rule(rapier::CoefficientCombineRule::GeometricMean)
            .restitution(self.restitution)
            .restitution_combine_rule(rapier::CoefficientCombineRule::Max)
            .collision_groups(convert::interaction(self.groups.unwrap_or_default()))
            .active_events(rapier::ActiveEvents::COLLISION_EVENTS)
            .active_hooks(if self.is_one_way {
                Hooks::FILTER_CONTACT_PAIRS
            } else {
                Hooks::empty()
            })
            .active_collision_types(if is_sensor { sensed } else { Types::default() })
            .build()
    }

    fn mass_properties(&self, colliders: &[rapier::Collider]) -> rapier::MassProperties {
        let density = self.density / (PIXELS_PER_METRE * PIXELS_PER_METRE);
        // A body that is all sensors still needs a mass to fall with.
        let is_all_sensors = colliders.iter().all(rapier::Collider::is_sensor);
        let weighed = colliders.iter().filter(|collider| is_all_sensors || !collider.is_sensor());
        let natural: rapier::MassProperties =
            weighed.map(|c| c.shape().mass_properties(density).transform_by(c.position())).sum();
        let mass = self.mass.unwrap_or(natural.mass());
        let inertia = self.inertia.unwrap_or(natural.principal_inertia() * mass / natural.mass());
        rapier::MassProperties::new(natural.local_com, mass, inertia)
    }
}

/// What a body is like whenever it is dynamic.
#[derive(Clone, Copy, Default)]
pub(crate) struct Dynamics {
    mass: Option<rapier::MassProperties>,
    can_sleep: bool,
}

impl Dynamics {
    pub(crate) fn set_kind(self, body: &mut rapier::RigidBody, kind: BodyKind) -> Checked {
        use rapier::{RigidBodyActivation as Activation, RigidBodyType as Type};
        // Without mass, a kinematic body turns about its origin.
        let (body_type, mass) = match kind {
            BodyKind::Fixed => (Type::Fixed, Default::default()),
            BodyKind::Kinematic => (Type::KinematicVelocityBased, Default::default()),
            BodyKind::Dynamic => (Type::Dynamic, self.mass.ok_or_else(massless)?),
        };
        body.set_body_type(body_type, true);
        body.set_additional_mass_properties(mass, true);
        // A kinematic body that fell asleep would stop, however steadily it was creeping.
        let can_sleep = self.can_sleep && kind != BodyKind::Kinematic;
        let wanted = if can_sleep { Activation::active() } else { Activation::cannot_sleep() };
        let activation = body.activation_mut();
        activation.normalized_linear_threshold = wanted.normalized_linear_threshold;
        activation.angular_threshold = wanted.angular_threshold;
        Ok(())
    }
}

fn massless() -> WorldError {
    error::refusal("a chain has no mass, so its body cannot be dynamic: use a polygon")
}

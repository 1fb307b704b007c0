//! Joints between bodies.

use crate::access::MAX_FORCE;
use crate::convert::{self, point, vector};
use crate::{BodyId, Physics};
use emberloop_core::{Frame, StateHash, Vec2, math};
use emberloop_shape::error::{self, Checked, MAX_LENGTH, WorldError};
use rapier2d::prelude as rapier;
use rapier2d::prelude::{JointAxesMask, JointAxis};

/// Names a joint. It names nothing once the joint or one of its bodies is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, StateHash)]
pub struct JointId {
    slot: u32,
    generation: u32,
}

impl JointId {
    pub(crate) fn from_rapier(handle: rapier::ImpulseJointHandle) -> Self {
        let (slot, generation) = handle.into_raw_parts();
        Self { slot, generation }
    }

    fn to_rapier(self) -> rapier::ImpulseJointHandle {
        rapier::ImpulseJointHandle::from_raw_parts(self.slot, self.generation)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
enum Kind {
    Revolute,
    Prismatic,
    Weld,
    Rope,
    Spring,
    Drag,
}

/// The description of a joint, to give to [`Physics::add_joint`].
///
/// Points are in world pixels, with the bodies where they are when the joint is added. An option
/// that the kind of joint does not have is an error.
///
/// ```
/// # use emberloop_physics::*;
/// # use emberloop_shape::*;
/// let mut physics = Physics::new();
/// let wheel = physics.add(Body::dynamic(Shape::circle(40.0)).at((100.0, 100.0)))?;
/// let axle = Joint::revolute(physics.ground(), wheel, (100.0, 100.0)).motor(2.0, 1e6);
/// physics.add_joint(axle)?;
/// # Ok::<(), WorldError>(())
/// ```
#[derive(Clone, Debug, StateHash)]
#[must_use]
pub struct Joint {
    kind: Kind,
    bodies: [BodyId; 2],
    anchors: [Vec2; 2],
    axis: Vec2,
    limits: Option<(f32, f32)>,
    motor: Option<(f32, f32)>,
    length: Option<f32>,
    stiffness: Option<(f32, f32)>,
    lets_bodies_collide: bool,
}

/// A joint's description, kept up to date for hashing.
pub(crate) type Record = Joint;

impl Joint {
    /// A hinge: the bodies turn about `anchor`.
    pub fn revolute(a: BodyId, b: BodyId, anchor: impl Into<Vec2>) -> Self {
        Self::new(Kind::Revolute, [a, b], [anchor.into(); 2])
    }

    /// A rail: `b` slides along `axis` through `anchor`, and does not turn against `a`.
    pub fn prismatic(a: BodyId, b: BodyId, anchor: impl Into<Vec2>, axis: impl Into<Vec2>) -> Self {
        Self { axis: axis.into(), ..Self::new(Kind::Prismatic, [a, b], [anchor.into(); 2]) }
    }

    /// Glue at `anchor`: the bodies move as one.
    pub fn weld(a: BodyId, b: BodyId, anchor: impl Into<Vec2>) -> Self {
        Self::new(Kind::Weld, [a, b], [anchor.into(); 2])
    }

    /// A rope: a point on each body, never further apart than its length.
    pub fn rope(a: BodyId, b: BodyId, on_a: impl Into<Vec2>, on_b: impl Into<Vec2>) -> Self {
        Self::new(Kind::Rope, [a, b], [on_a.into(), on_b.into()])
    }

    /// A spring between a point on each body, by default of 2 Hz and a damping ratio of 0.2.
    pub fn spring(a: BodyId, b: BodyId, on_a: impl Into<Vec2>, on_b: impl Into<Vec2>) -> Self {
        Self::new(Kind::Spring, [a, b], [on_a.into(), on_b.into()])
    }

    /// A grip on `body` at `anchor` that pulls toward [`Physics::set_joint_target`], by default
    /// at 8 Hz and a damping ratio of 1. Box2D calls it a mouse joint.
    pub fn drag(body: BodyId, anchor: impl Into<Vec2>) -> Self {
        Self::new(Kind::Drag, [BodyId::default(), body], [anchor.into(); 2])
    }

    fn new(kind: Kind, bodies: [BodyId; 2], anchors: [Vec2; 2]) -> Self {
        Self {
            kind,
            bodies,
            anchors,
            axis: Vec2::X,
            limits: None,
            motor: None,
            length: None,
            stiffness: None,
            lets_bodies_collide: matches!(kind, Kind::Rope | Kind::Spring | Kind::Drag),
        }
    }

    /// How far a hinge may turn (radians, within ±π) or a rail slide (pixels) from its start.
    pub fn limits(self, min: f32, max: f32) -> Self {
        Self { limits: Some((min, max)), ..self }
    }

    /// Drives a hinge (radians per second, up to a torque) or a rail (px/s, up to a force).
    pub fn motor(self, speed: f32, max_force: f32) -> Self {
        Self { motor: Some((speed, max_force)), ..self }
    }

    /// A rope's length or a spring's at rest, in pixels. By default, the gap between its points.
    pub fn length(self, length: f32) -> Self {
        Self { length: Some(length), ..self }
    }

    /// How a spring or a drag joint swings, whatever the masses: `hertz` times a second, with a
    /// `damping_ratio` from 0 (for ever) to 1 (no overshoot).
    pub fn stiffness(self, hertz: f32, damping_ratio: f32) -> Self {
        Self { stiffness: Some((hertz, damping_ratio)), ..self }
    }

    /// Whether the two bodies collide with each other. By default only those on a rope or a
    /// spring do.
    pub fn collide_connected(self, lets_bodies_collide: bool) -> Self {
        Self { lets_bodies_collide, ..self }
    }

    /// The one direction in which a hinge or a rail is free.
    fn free_axis(&self) -> Option<JointAxis> {
        match self.kind {
            Kind::Revolute => Some(JointAxis::AngX),
            Kind::Prismatic => Some(JointAxis::LinX),
            _ => None,
        }
    }

    fn check(&self) -> Checked {
        let is_free = self.free_axis().is_some();
        let options = [
            ("limits", self.limits.is_some(), is_free),
            ("motor", self.motor.is_some(), is_free),
            ("length", self.length.is_some(), matches!(self.kind, Kind::Rope | Kind::Spring)),
            ("stiffness", self.stiffness.is_some(), matches!(self.kind, Kind::Spring | Kind::Drag)),
        ];
        if let Some((option, ..)) = options.iter().find(|(_, is_set, exists)| *is_set && !exists) {
            let kind = format!("{:?}", self.kind).to_lowercase();
            return Err(error::refusal(format_args!("a {kind} joint has no {option}")));
        }
        self.anchors.iter().try_for_each(|&anchor| error::vector("a joint's anchor", anchor))?;
        error::within("the length of a joint's axis", self.axis.length(), 1e-6, MAX_LENGTH)?;
        if let Some((min, max)) = self.limits {
            let reach = if self.kind == Kind::Revolute { math::PI } else { MAX_LENGTH };
            error::within("a joint's lower limit", min, -reach, reach)?;
            error::within("a joint's upper limit", max, min, reach)?;
        }
        if let Some((speed, max_force)) = self.motor {
            error::number("a motor's speed", speed)?;
            error::within("a motor's greatest force", max_force, 0.0, MAX_FORCE)?;
        }
        if let Some((hertz, damping_ratio)) = self.stiffness {
            error::within("a joint's frequency", hertz, 0.001, 1000.0)?;
            error::within("a joint's damping ratio", damping_ratio, 0.0, 1000.0)?;
        }
        match self.kind {
            Kind::Rope => error::size("a rope's length", self.rest_length()),
            _ => error::within("a spring's length", self.rest_length(), 0.0, MAX_LENGTH),
        }
    }

    fn rest_length(&self) -> f32 {
        self.length.unwrap_or(self.anchors[0].distance(self.anchors[1]))
    }

    /// For x'' = -k·x - c·x', a frequency ω and a damping ratio ζ mean k = ω² and c = 2ζω.
    fn spring_constants(&self, default: (f32, f32)) -> (f32, f32) {
        let (hertz, damping_ratio) = self.stiffness.unwrap_or(default);
        let omega = math::TAU * hertz;
        (omega * omega, 2.0 * damping_ratio * omega)
    }

    fn build(&self, [a, b]: [&rapier::RigidBody; 2]) -> rapier::GenericJoint {
        let locked = rapier::GenericJoint::new;
        let mut joint = match self.kind {
            Kind::Revolute => locked(JointAxesMask::LOCKED_REVOLUTE_AXES),
            Kind::Prismatic => locked(JointAxesMask::LOCKED_PRISMATIC_AXES),
            Kind::Weld => locked(JointAxesMask::LOCKED_FIXED_AXES),
            Kind::Rope => rapier::RopeJoint::new(self.rest_length()).data,
            Kind::Spring => {
                let (stiffness, damping) = self.spring_constants((2.0, 0.2));
                let mut joint =
                    rapier::SpringJoint::new(self.rest_length(), stiffness, damping).data;
                *joint.set_motor_model(JointAxis::LinX, rapier::MotorModel::AccelerationBased)
            }
            Kind::Drag => self.build_drag(b),
        };
        let frame = |anchor| convert::facing(anchor, self.axis.normalize());
        joint.set_local_frame1(a.position().inv_mul(&frame(self.anchors[0])));
        joint.set_local_frame2(b.position().inv_mul(&frame(self.anchors[1])));
        joint.set_contacts_enabled(self.lets_bodies_collide);
        if let (Some(axis), Some((min, max))) = (self.free_axis(), self.limits) {
            joint.set_limits(axis, [min, max]);
        }
        self.drive(&mut joint);
        joint
    }

    fn build_drag(&self, body: &rapier::RigidBody) -> rapier::GenericJoint {
        /// In px/s²: enough to follow a quick hand, too little to crush a body into a wall.
        const MAX_ACCELERATION: f32 = 40_000.0;
        /// Per second, so that a body held off-centre settles and does not swing for ever.
        const SPIN_DAMPING: f32 = 8.0;
        let (stiffness, damping) = self.spring_constants((8.0, 1.0));
        let mut joint = rapier::GenericJoint::new(JointAxesMask::empty());
        for axis in [JointAxis::LinX, JointAxis::LinY] {
            joint.set_motor_position(axis, 0.0, stiffness, damping);
            joint.set_motor_max_force(axis, MAX_ACCELERATION * body.mass());
        }
        *joint.set_motor_velocity(JointAxis::AngX, 0.0, SPIN_DAMPING)
    }

    fn drive(&self, joint: &mut rapier::GenericJoint) {
        /// Per second: so brisk that only the motor's greatest force holds it back.
        const RESPONSE: f32 = 1.0e5;
        if let (Some(axis), Some((speed, max_force))) = (self.free_axis(), self.motor) {
            joint.set_motor_velocity(axis, speed, RESPONSE).set_motor_max_force(axis, max_force);
        }
    }
}

impl Physics {
    /// Adds a joint, or says what is wrong with it.
    pub fn add_joint(&mut self, mut joint: Joint) -> Result<JointId, WorldError> {
        joint.check()?;
        if joint.kind == Kind::Drag {
            joint.bodies[0] = self.ground;
        }
        let [a, b] = joint.bodies.map(BodyId::to_rapier);
        let (Some(first), Some(second)) = (self.rapier.bodies.get(a), self.rapier.bodies.get(b))
        else {
            return Err(error::refusal("a joint names a body that does not exist"));
        };
        if a == b || !(first.is_dynamic() || second.is_dynamic()) {
            return Err(error::refusal("a joint needs two different bodies, one of them dynamic"));
        }
        let built = joint.build([first, second]);
        let id = JointId::from_rapier(self.rapier.insert_impulse_joint(a, b, built));
        super::put(&mut self.joints, id.slot, joint);
        Ok(id)
    }

    /// Removes a joint. Returns whether it was there.
    pub fn remove_joint(&mut self, id: JointId) -> bool {
        self.rapier.remove_impulse_joint(id.to_rapier()).is_some()
    }

    /// Sets the point of the world that a drag joint pulls toward.
    pub fn set_joint_target(&mut self, id: JointId, target: impl Into<Vec2>) {
        let target = target.into();
        self.change_joint(id, |record, joint| {
            if record.kind != Kind::Drag {
                return Err(error::refusal("only a drag joint has a target"));
            }
            error::vector("a drag joint's target", target)?;
            record.anchors[0] = target;
            joint.set_local_anchor1(vector(target));
            Ok(())
        });
    }

    /// Changes the motor of a hinge or a rail, as [`Joint::motor`] sets it.
    pub fn set_joint_motor(&mut self, id: JointId, speed: f32, max_force: f32) {
        self.change_joint(id, |record, joint| {
            let changed = record.clone().motor(speed, max_force);
            changed.check()?;
            changed.drive(joint);
            *record = changed;
            Ok(())
        });
    }

    /// Where to draw a joint's two ends in this frame, unless it has been removed.
    pub fn joint_anchors(&self, id: JointId, frame: &Frame) -> Option<[Vec2; 2]> {
        let joint = self.rapier.impulse_joints.get(id.to_rapier())?;
        let [a, b] = self.joints[id.slot as usize].bodies;
        let end = |body, local| Some(self.body(body)?.at(frame).transform().apply(point(local)));
        Some([end(a, joint.data.local_anchor1())?, end(b, joint.data.local_anchor2())?])
    }

    fn change_joint(
        &mut self,
        id: JointId,
        change: impl FnOnce(&mut Record, &mut rapier::GenericJoint) -> Checked,
    ) {
        if let Some(joint) = self.rapier.impulse_joints.get_mut(id.to_rapier(), true) {
            self.errors.accept(change(&mut self.joints[id.slot as usize], &mut joint.data));
        }
    }
}

//! Reading and changing a body that is in the simulation.

use crate::convert::{self, point, vector};
use crate::{BodyId, BodyKind, Physics};
use emberloop_core::{Frame, Rect, Vec2};
use emberloop_shape::error::{self, Checked, MAX_LENGTH};
use emberloop_shape::{Groups, Pose, Shape};
use rapier2d::prelude as rapier;

/// The largest force, impulse or torque: far above any real one, and far below an overflow.
pub(crate) const MAX_FORCE: f32 = 1.0e15;

/// A body in the simulation, to read.
#[derive(Clone, Copy)]
pub struct BodyRef<'a> {
    pub(crate) id: BodyId,
    pub(crate) rigid: &'a rapier::RigidBody,
    pub(crate) physics: &'a Physics,
}

/// A body in the simulation, to read and change. A change wakes it.
///
/// A NaN or an absurd number is refused: the body stays as it was, and
/// [`Physics::take_error`] tells why.
pub struct BodyMut<'a> {
    pub(crate) id: BodyId,
    pub(crate) physics: &'a mut Physics,
}

macro_rules! getters {
    ($type:ident) => {
        impl $type<'_> {
            /// Its handle.
            pub fn id(&self) -> BodyId {
                self.id
            }

            /// What moves it.
            pub fn kind(&self) -> BodyKind {
                match self.rigid() {
                    rigid if rigid.is_dynamic() => BodyKind::Dynamic,
                    rigid if rigid.is_kinematic() => BodyKind::Kinematic,
                    _ => BodyKind::Fixed,
                }
            }

            /// Where its origin is, in pixels.
            #[inline]
            pub fn position(&self) -> Vec2 {
                self.pose().position
            }

            /// How it is turned, in radians clockwise from -π to π.
            #[inline]
            pub fn rotation(&self) -> f32 {
                self.pose().rotation
            }

            /// Its position and rotation.
            #[inline]
            pub fn pose(&self) -> Pose {
                self.physics.records[self.id.slot as usize].pose.get()
            }

            /// The velocity of its centre of mass in px/s.
            pub fn velocity(&self) -> Vec2 {
                point(self.rigid().linvel())
            }

            /// Its spin in radians per second, clockwise.
            pub fn angular_velocity(&self) -> f32 {
                self.rigid().angvel()
            }

            /// The velocity in px/s of the part of it that is at this point of the world.
            pub fn velocity_at(&self, world_point: impl Into<Vec2>) -> Vec2 {
                point(self.rigid().velocity_at_point(vector(world_point.into())))
            }

            /// Its mass in kilograms, or 0 if it is not dynamic.
            pub fn mass(&self) -> f32 {
                self.rigid().mass()
            }

            /// Its moment of inertia in kg·px², or 0 if it is not dynamic.
            pub fn inertia(&self) -> f32 {
                self.rigid().mass_properties().local_mprops.principal_inertia()
            }

            /// Its centre of mass, in world pixels.
            pub fn center_of_mass(&self) -> Vec2 {
                point(self.rigid().center_of_mass())
            }

            /// Whether it has come to rest and costs nothing until it is disturbed.
            pub fn is_asleep(&self) -> bool {
                self.rigid().is_sleeping()
            }

            /// The smallest rectangle of the world that holds its shapes.
            pub fn bounds(&self) -> Rect {
                let colliders = self.rigid().colliders().iter();
                let bounds = colliders.map(|&c| self.physics.rapier.colliders[c].compute_aabb());
                bounds.map(convert::to_rect).reduce(Rect::union).unwrap_or_default()
            }

            /// The bodies that it touches, or that a sensor of either overlaps.
            pub fn touching(&self) -> Vec<BodyId> {
                self.physics.contacts.touching(self.id)
            }
        }
    };
}

getters!(BodyRef);
getters!(BodyMut);

impl<'a> BodyRef<'a> {
    /// Where to draw it: its pose between the last two ticks.
    #[inline]
    pub fn at(&self, frame: &Frame) -> Pose {
        self.physics.records[self.id.slot as usize].pose.at(frame)
    }

    /// Its shapes, in its own coordinates.
    pub fn shapes(&self) -> impl Iterator<Item = &'a Shape> + use<'a> {
        self.parts().iter().map(|part| &part.shape)
    }

    /// The edge of each of its shapes in world pixels, where it is drawn in this frame.
    pub fn outlines(&self, frame: &Frame) -> impl Iterator<Item = Vec<Vec2>> + use<'a> {
        let transform = self.at(frame).transform();
        self.shapes().map(move |shape| shape.outline(transform))
    }

    pub(crate) fn parts(&self) -> &'a [crate::body::Part] {
        &self.physics.records[self.id.slot as usize].parts
    }

    fn rigid(&self) -> &rapier::RigidBody {
        self.rigid
    }
}

impl BodyMut<'_> {
    /// Sets its velocity in px/s. A fixed body ignores this.
    pub fn set_velocity(&mut self, velocity: impl Into<Vec2>) {
        let velocity = velocity.into();
        let checked = error::vector("a body's velocity", velocity);
        self.kick(checked, |rigid| rigid.set_linvel(vector(velocity), true));
    }

    /// Sets its spin in radians per second, clockwise. A fixed body ignores this.
    pub fn set_angular_velocity(&mut self, spin: f32) {
        let checked = error::number("a body's angular velocity", spin);
        self.kick(checked, |rigid| rigid.set_angvel(spin, true));
    }

    /// Sets how strongly gravity pulls it: 1 as usual, 0 to float.
    pub fn set_gravity_scale(&mut self, scale: f32) {
        let checked = error::within("a body's gravity scale", scale, -1000.0, 1000.0);
        self.change(checked, |rigid| rigid.set_gravity_scale(scale, true));
    }

    /// Sets its air resistance and that of its spin, per second.
    pub fn set_damping(&mut self, linear: f32, angular: f32) {
        let checked = error::within("a body's linear damping", linear, 0.0, MAX_LENGTH)
            .and(error::within("a body's angular damping", angular, 0.0, MAX_LENGTH));
        self.change(checked, |rigid| {
            rigid.set_linear_damping(linear);
            rigid.set_angular_damping(angular);
        });
    }

    /// Sets its friction: 0 is ice and 1 is rubber.
    pub fn set_friction(&mut self, friction: f32) {
        let checked = error::within("a body's friction", friction, 0.0, 1000.0);
        self.change_shapes(checked, |collider| collider.set_friction(friction));
    }

    /// Sets the share of its speed that a bounce keeps, from 0 to 1.
    pub fn set_restitution(&mut self, restitution: f32) {
        let checked = error::within("a body's restitution", restitution, 0.0, 1.0);
        self.change_shapes(checked, |collider| collider.set_restitution(restitution));
    }

    /// Sets what it collides with.
    pub fn set_groups(&mut self, groups: Groups) {
        self.change_shapes(Ok(()), |c| c.set_collision_groups(convert::interaction(groups)));
    }

    /// Sets what moves it: to let a platform fall, say, or to stick an arrow where it hit.
    pub fn set_kind(&mut self, kind: BodyKind) {
        self.physics.take_over(self.id);
        // Its object is at the goal already, and only a kinematic body would still go there.
        let goal = self.physics.goals.pending(self.id, self.pose());
        if let Some(goal) = goal.filter(|_| kind != BodyKind::Kinematic && kind != self.kind()) {
            self.teleport(goal.position, goal.rotation);
        }
        let Physics { rapier, records, errors, scenery, .. } = &mut *self.physics;
        let rigid = &mut rapier.bodies[self.id.to_rapier()];
        errors.accept(records[self.id.slot as usize].dynamics.set_kind(rigid, kind));
        rigid.recompute_mass_properties_from_colliders(&rapier.colliders);
        super::hooks::subscribe(rigid, &mut rapier.colliders);
        scenery.place(rigid, &rapier.colliders);
    }

    /// Puts it somewhere else at once. It keeps its velocity, and is not drawn on the way.
    pub fn teleport(&mut self, position: impl Into<Vec2>, rotation: f32) {
        let pose = Pose::new(position, rotation);
        let isometry = convert::to_isometry(pose);
        if self.change(check_pose(pose), |rigid| rigid.set_position(isometry, true)) {
            let record = &mut self.physics.records[self.id.slot as usize];
            record.pose.teleport(convert::to_pose(&isometry));
            record.is_lost &= pose.position.abs().max_element() > MAX_LENGTH / 2.0;
            self.physics.goals.cancel(self.id);
            self.physics.refresh_colliders(self.id);
            self.physics.teleported.push(self.id);
        }
    }

    /// Moves a kinematic body there during the next update, carrying and pushing what it meets.
    pub fn move_to(&mut self, position: impl Into<Vec2>, rotation: f32) {
        let goal = Pose::new(position, rotation);
        let checked = match self.kind() {
            BodyKind::Kinematic => check_pose(goal),
            _ => Err(error::refusal("move_to is for kinematic bodies: teleport or push others")),
        };
        if self.change(checked, |_| ()) {
            let (position, rotation) = (Some(goal.position), Some(goal.rotation));
            self.physics.send(crate::goals::Goal { body: self.id, position, rotation });
        }
    }

    /// Pushes its centre of mass during the next update. The force is in kg·px/s².
    pub fn apply_force(&mut self, force: impl Into<Vec2>) {
        let force = force.into();
        let checked = error::vector_within("a force", force, MAX_FORCE);
        self.force(checked, |rigid| rigid.add_force(vector(force), true));
    }

    /// Pushes it at a point of the world during the next update, which also turns it.
    pub fn apply_force_at(&mut self, force: impl Into<Vec2>, world_point: impl Into<Vec2>) {
        let (force, at) = (force.into(), world_point.into());
        let checked = error::vector_within("a force", force, MAX_FORCE)
            .and(error::vector("the point of a force", at));
        self.force(checked, |rigid| rigid.add_force_at_point(vector(force), vector(at), true));
    }

    /// Turns it clockwise during the next update. The torque is in kg·px²/s².
    pub fn apply_torque(&mut self, torque: f32) {
        let checked = error::within("a torque", torque, -MAX_FORCE, MAX_FORCE);
        self.force(checked, |rigid| rigid.add_torque(torque, true));
    }

    /// Kicks its centre of mass: its velocity changes at once by `impulse / mass`.
    pub fn apply_impulse(&mut self, impulse: impl Into<Vec2>) {
        let impulse = impulse.into();
        let checked = error::vector_within("an impulse", impulse, MAX_FORCE);
        self.kick(checked, |rigid| rigid.apply_impulse(vector(impulse), true));
    }

    /// Kicks it at a point of the world, which also spins it. The impulse is in kg·px/s.
    pub fn apply_impulse_at(&mut self, impulse: impl Into<Vec2>, world_point: impl Into<Vec2>) {
        let (impulse, at) = (impulse.into(), world_point.into());
        let checked = error::vector_within("an impulse", impulse, MAX_FORCE)
            .and(error::vector("the point of an impulse", at));
        self.kick(checked, |rigid| {
            rigid.apply_impulse_at_point(vector(impulse), vector(at), true);
        });
    }

    /// Changes its spin at once by `impulse / inertia`.
    pub fn apply_angular_impulse(&mut self, impulse: f32) {
        let checked = error::within("an angular impulse", impulse, -MAX_FORCE, MAX_FORCE);
        self.kick(checked, |rigid| rigid.apply_torque_impulse(impulse, true));
    }

    /// Lets it fall through the one-way platform that it stands on.
    pub fn drop_through(&mut self) {
        const SECONDS: f32 = 0.2;
        self.physics.dropping.retain(|&(id, _)| id != self.id);
        self.physics.dropping.push((self.id, SECONDS));
        self.change(Ok(()), |rigid| rigid.wake_up(true));
    }

    pub(crate) fn rigid(&self) -> &rapier::RigidBody {
        &self.physics.rapier.bodies[self.id.to_rapier()]
    }

    fn change(&mut self, checked: Checked, change: impl FnOnce(&mut rapier::RigidBody)) -> bool {
        let accepted = self.physics.errors.accept(checked);
        accepted.map(|()| change(&mut self.physics.rapier.bodies[self.id.to_rapier()])).is_some()
    }

    fn change_shapes(&mut self, checked: Checked, change: impl Fn(&mut rapier::Collider)) {
        if self.change(checked, |rigid| rigid.wake_up(true)) {
            let rapier = &mut *self.physics.rapier;
            for &handle in rapier.bodies[self.id.to_rapier()].colliders() {
                let collider = &mut rapier.colliders[handle];
                change(collider);
                // Rapier keeps resting contacts as they are unless it sees the shape change.
                collider.set_shape(collider.shared_shape().clone());
            }
        }
    }

    /// Changes a velocity, which the end of a `move_to` or a tween then does not undo.
    fn kick(&mut self, checked: Checked, change: impl FnOnce(&mut rapier::RigidBody)) {
        if checked.is_ok() {
            self.physics.take_over(self.id);
        }
        self.change(checked, change);
    }

    fn force(&mut self, checked: Checked, add: impl FnOnce(&mut rapier::RigidBody)) {
        if self.change(checked, add) && self.physics.forced.last() != Some(&self.id) {
            self.physics.forced.push(self.id);
        }
    }
}

fn check_pose(pose: Pose) -> Checked {
    error::vector("a body's position", pose.position)?;
    error::number("a body's rotation", pose.rotation)
}

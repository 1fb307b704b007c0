//! Rigid-body physics in pixels, on Rapier.
//!
//! Internal to Emberloop: games use these through the `emberloop` crate.

// The `StateHash` derive names `::emberloop`.
extern crate emberloop_core as emberloop;

mod access;
mod body;
mod character;
mod contacts;
mod convert;
mod debug;
mod goals;
mod hooks;
mod impact;
mod joint;
mod one_way;
mod particles;
mod piece;
mod query;
mod scenery;
mod seams;
mod step;
mod sweep;
pub mod sync;

pub use access::{BodyMut, BodyRef};
pub use body::{Body, BodyKind};
pub use character::Character;
pub use joint::{Joint, JointId};
pub use query::{CastHit, QueryFilter};

use emberloop_core::{Rect, Smooth, StateHash, StateHasher, Vec2, vec2};
use emberloop_shape::error::{self, ErrorLog};
use emberloop_shape::{Contact, Pose, Shape, WorldError};
use rapier2d::prelude as rapier;
use std::cell::Cell;

/// Scales Rapier's tolerances, which suit things of about a metre, to the sprites of a phone game.
const PIXELS_PER_METRE: f32 = 50.0;

/// Names a body. It names nothing once the body is removed, and the default never names one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, StateHash)]
pub struct BodyId {
    slot: u32,
    generation: u32,
}

impl BodyId {
    fn from_rapier(handle: rapier::RigidBodyHandle) -> Self {
        let (slot, generation) = handle.into_raw_parts();
        Self { slot, generation }
    }

    fn to_rapier(self) -> rapier::RigidBodyHandle {
        rapier::RigidBodyHandle::from_raw_parts(self.slot, self.generation)
    }
}

impl Default for BodyId {
    fn default() -> Self {
        Self::from_rapier(rapier::RigidBodyHandle::invalid())
    }
}

/// What we keep about a body beside Rapier's own record.
struct Record {
    pose: Smooth<Pose>,
    /// In the order of the body's colliders.
    parts: Vec<body::Part>,
    dynamics: body::Dynamics,
    extent: sweep::Extent,
    /// Whether it has been reported for reaching the limit of the coordinates.
    is_lost: bool,
    /// Of the description, which holds the settings that never change.
    description_hash: u64,
}

/// A world of rigid bodies, in pixels and seconds, y down.
///
/// A `World` has one inside. A game without objects can own one directly.
///
/// A body that falls for ever reaches the limit of the coordinates after about eight minutes, and
/// is held there.
///
/// ```
/// # use emberloop_core::*;
/// # use emberloop_physics::*;
/// # use emberloop_shape::*;
/// # fn example(tick: &mut Tick) -> Result<(), WorldError> {
/// let mut physics = Physics::new();
/// physics.set_bounds((0.0, 0.0, 400.0, 800.0));
/// let ball = physics.add(Body::dynamic(Shape::circle(30.0)).at((200.0, 100.0)).restitution(0.8))?;
///
/// // In `update`:
/// if let Some(mut ball) = physics.body_mut(ball) {
///     ball.apply_impulse((0.0, -300.0));
/// }
/// physics.update(tick);
/// # Ok(()) }
/// ```
pub struct Physics {
    rapier: Box<rapier::PhysicsWorld>,
    /// By body slot.
    records: Vec<Record>,
    joints: Vec<joint::Record>,
    ground: BodyId,
    walls: Option<BodyId>,
    contacts: contacts::Tracker,
    /// Bodies whose forces are cleared after the next step.
    forced: Vec<BodyId>,
    goals: goals::Goals,
    scenery: scenery::Scenery,
    sweeps: sweep::Sweeps,
    /// Bodies that one-way platforms let fall, with the seconds for which they still do.
    dropping: Vec<(BodyId, f32)>,
    /// Bodies that were teleported since the last step.
    teleported: Vec<BodyId>,
    /// The length in seconds of the solver's last substep, which its stored impulses are for.
    last_substep: f32,
    errors: ErrorLog,
    /// Kept so that handing shapes to particles allocates nothing.
    particle_buffers: Cell<(Vec<Vec2>, Vec<u32>)>,
}

impl Physics {
    /// An empty world with a gravity of 980 px/s² downward.
    pub fn new() -> Self {
        let mut rapier = Box::new(rapier::PhysicsWorld::new());
        rapier.gravity = rapier::Vector::new(0.0, 980.0);
        rapier.integration_parameters.length_unit = PIXELS_PER_METRE;
        // The `sweep` module takes the place of Rapier's continuous collision.
        rapier.integration_parameters.max_ccd_substeps = 0;
        let ground = BodyId::from_rapier(rapier.insert_body(rapier::RigidBodyBuilder::fixed()));
        let pose = Smooth::new(Pose::default());
        Self {
            rapier,
            records: vec![Record {
                pose,
                parts: Vec::new(),
                dynamics: Default::default(),
                extent: Default::default(),
                is_lost: false,
                description_hash: 0,
            }],
            joints: Vec::new(),
            ground,
            walls: None,
            contacts: contacts::Tracker::default(),
            forced: Vec::new(),
            goals: Default::default(),
            scenery: Default::default(),
            sweeps: Default::default(),
            dropping: Vec::new(),
            teleported: Vec::new(),
            last_substep: 0.0,
            errors: ErrorLog::default(),
            particle_buffers: Cell::default(),
        }
    }

    /// The acceleration of free fall in px/s².
    pub fn gravity(&self) -> Vec2 {
        convert::point(self.rapier.gravity)
    }

    /// Sets the acceleration of free fall in px/s², and wakes every body if it changed.
    pub fn set_gravity(&mut self, gravity: impl Into<Vec2>) {
        let gravity = gravity.into();
        let is_valid = self.errors.accept(error::vector("gravity", gravity)).is_some();
        if is_valid && gravity != self.gravity() {
            self.rapier.gravity = convert::vector(gravity);
            self.rapier.wake_up_all(true);
        }
    }

    /// Puts four thick walls around `bounds`, in place of any earlier ones, and returns their body.
    pub fn set_bounds(&mut self, bounds: impl Into<Rect>) -> BodyId {
        const THICKNESS: f32 = 200.0;
        let bounds = bounds.into();
        let reach = (bounds.size() + THICKNESS) / 2.0;
        let level = Shape::rect(bounds.width + 2.0 * THICKNESS, THICKNESS);
        let upright = Shape::rect(THICKNESS, bounds.height + 2.0 * THICKNESS);
        let body = Body::fixed(level.clone().offset((0.0, reach.y)))
            .with_shape(level.offset((0.0, -reach.y)))
            .with_shape(upright.clone().offset((reach.x, 0.0)))
            .with_shape(upright.offset((-reach.x, 0.0)))
            .groups(emberloop_shape::Groups::new(u32::MAX, u32::MAX))
            .at(bounds.center());
        let added = error::size("the width of the bounds", bounds.width)
            .and(error::size("the height of the bounds", bounds.height))
            .and_then(|()| self.add(body));
        if let Some(old) = self.errors.accept(added).and_then(|new| self.walls.replace(new)) {
            self.remove(old);
        }
        self.walls.unwrap_or_default()
    }

    /// A fixed body with no shape, at the origin: join a body to it to pin that body to the world.
    pub fn ground(&self) -> BodyId {
        self.ground
    }

    /// Adds a body, or says which of its shapes or numbers is invalid.
    pub fn add(&mut self, body: Body) -> Result<BodyId, WorldError> {
        let (rigid, colliders, dynamics) = body.build()?;
        let rapier = &mut *self.rapier;
        let handle = rapier.insert_body(rigid);
        for collider in colliders {
            rapier.insert_collider(collider, Some(handle));
        }
        hooks::subscribe(&rapier.bodies[handle], &mut rapier.colliders);
        // Rapier would wait for the next step, and an impulse before that would do nothing.
        rapier.bodies[handle].recompute_mass_properties_from_colliders(&rapier.colliders);
        let id = BodyId::from_rapier(handle);
        let pose = Smooth::new(convert::to_pose(rapier.bodies[handle].position()));
        let (extent, description_hash) = (body.extent(), body.state_hash());
        let record =
            Record { pose, dynamics, extent, is_lost: false, description_hash, parts: body.parts };
        put(&mut self.records, id.slot, record);
        self.refresh_colliders(id);
        Ok(id)
    }

    /// Removes a body and its joints. Returns whether it was there.
    pub fn remove(&mut self, id: BodyId) -> bool {
        if let Some(rigid) = self.rapier.bodies.get(id.to_rapier()) {
            self.scenery.remove(rigid);
        }
        let was_there = id != self.ground && self.rapier.remove_body(id.to_rapier()).is_some();
        if was_there {
            self.records[id.slot as usize].parts = Vec::new();
        }
        was_there
    }

    /// A body to read, unless it has been removed.
    pub fn body(&self, id: BodyId) -> Option<BodyRef<'_>> {
        let rigid = self.rapier.bodies.get(id.to_rapier())?;
        Some(BodyRef { id, rigid, physics: self })
    }

    /// A body to change, unless it has been removed.
    pub fn body_mut(&mut self, id: BodyId) -> Option<BodyMut<'_>> {
        let exists = id != self.ground && self.rapier.bodies.contains(id.to_rapier());
        exists.then_some(BodyMut { id, physics: self })
    }

    /// Every body.
    pub fn bodies(&self) -> impl Iterator<Item = BodyRef<'_>> {
        let all = self.rapier.bodies.iter();
        all.map(|(handle, rigid)| BodyRef { id: BodyId::from_rapier(handle), rigid, physics: self })
            .filter(|body| body.id != self.ground)
    }

    /// The number of bodies.
    pub fn len(&self) -> usize {
        self.rapier.bodies.len() - 1
    }

    /// Whether there are no bodies.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The contacts that began or ended in the last update, one for each pair of bodies.
    pub fn contacts(&self) -> &[Contact<BodyId>] {
        &self.contacts.events
    }

    /// The latest value that a setter refused, if any since the last call. It is also logged.
    pub fn take_error(&mut self) -> Option<WorldError> {
        self.errors.take()
    }

    /// Corrects where a step left a body.
    fn put_body(&mut self, id: BodyId, pose: rapier::Pose) {
        self.rapier.bodies[id.to_rapier()].set_position(pose, true);
        self.rapier.wake_up(id.to_rapier(), true);
        self.refresh_colliders(id);
    }

    /// Lets queries see a new or teleported body at once, where Rapier would wait for a step.
    fn refresh_colliders(&mut self, id: BodyId) {
        let rapier = &mut *self.rapier;
        let rigid = &rapier.bodies[id.to_rapier()];
        for &handle in rigid.colliders() {
            let collider = &mut rapier.colliders[handle];
            collider.set_position(rigid.position() * convert::local_pose(collider));
            let parameters = &rapier.integration_parameters;
            let bounds = collider.compute_broad_phase_aabb(parameters, &rapier.bodies);
            rapier.broad_phase.set_aabb(parameters, handle, bounds);
        }
        self.scenery.place(rigid, &rapier.colliders);
    }
}

/// Rapier hands out slots from a list that it grows in blocks, in order.
fn put<T>(records: &mut Vec<T>, slot: u32, record: T) {
    match records.get_mut(slot as usize) {
        Some(old) => *old = record,
        None => records.push(record),
    }
}

impl Default for Physics {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Physics {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Physics").field("bodies", &self.len()).finish_non_exhaustive()
    }
}

impl StateHash for Physics {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.gravity(), &self.goals, &self.dropping));
        for body in self.bodies() {
            let (rigid, record) = (body.rigid, &self.records[body.id.slot as usize]);
            let collider = &self.rapier.colliders[rigid.colliders()[0]];
            let groups = collider.collision_groups();
            hasher.add(&(body.id, record.description_hash, body.pose(), rigid.is_sleeping()));
            hasher.add(&(body.velocity(), rigid.angvel(), rigid.gravity_scale()));
            hasher.add(&(convert::point(rigid.user_force()), rigid.user_torque()));
            hasher.add(&(groups.memberships.bits(), groups.filter.bits(), body.kind()));
            hasher.add(&(rigid.linear_damping(), rigid.angular_damping()));
            hasher.add(&(collider.friction(), collider.restitution()));
        }
        for (id, _) in self.rapier.impulse_joints.iter() {
            hasher.add(&self.joints[id.into_raw_parts().0 as usize]);
        }
    }
}

/// Screen coordinates have y down.
const UP: Vec2 = vec2(0.0, -1.0);

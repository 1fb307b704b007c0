//! Keeping objects and their rigid bodies together.

use super::motion::Outcome;
use super::touch::Drag;
use super::{Object, ObjectId, World};
use emberloop_core::{StateHash, StateHasher, Tick, Vec2};
use emberloop_physics::{Body, BodyId, BodyKind, BodyMut, BodyRef, Joint, JointId, Physics, sync};
use emberloop_shape::error::{self, Checked, MAX_LENGTH, WorldError};
use emberloop_shape::short_turn;
use emberloop_shape::{Groups, contact};
use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct Bodies {
    pub(super) physics: Physics,
    /// By body slot.
    owners: Vec<(BodyId, ObjectId)>,
    /// Bodies removed since the last step, whose contacts have yet to end.
    pub(super) former_owners: BTreeMap<BodyId, ObjectId>,
    /// Kept so that a steady tick allocates nothing.
    awake: Vec<BodyId>,
    /// Until the physics is used, it is neither stepped nor hashed. So a game without bodies has
    /// the same hash whether or not the feature is on.
    pub(super) is_used: bool,
}

impl Bodies {
    pub(super) fn adopt(&mut self, body: Option<BodyId>, id: ObjectId) {
        let Some(body) = body else { return };
        let slot = sync::slot(body);
        self.owners.resize(self.owners.len().max(slot + 1), Default::default());
        self.owners[slot] = (body, id);
    }

    fn owner(&self, body: BodyId) -> Option<ObjectId> {
        let current = self.owners.get(sync::slot(body)).filter(|entry| entry.0 == body);
        current.map(|entry| entry.1).or_else(|| self.former_owners.get(&body).copied())
    }

    pub(super) fn hash_state(&self, hasher: &mut StateHasher) {
        if self.is_used {
            self.physics.hash_state(hasher);
        }
    }
}

pub(super) fn body_with_parent() -> WorldError {
    error::refusal("an object with a body cannot have a parent: join the two with a joint")
}

impl World {
    /// Its physics, for casts and the debug view.
    pub fn physics(&self) -> &Physics {
        &self.bodies.physics
    }

    /// Its physics, to set gravity and bounds and to add joints. The world updates it.
    pub fn physics_mut(&mut self) -> &mut Physics {
        self.settle();
        self.bodies.is_used = true;
        &mut self.bodies.physics
    }

    /// The handle of an object's body, for joints. If it has none, a handle that names nothing.
    pub fn body_id(&self, id: ObjectId) -> BodyId {
        self.contains(id).then(|| self.node(id).body).flatten().unwrap_or_default()
    }

    /// An object's body, if the object is there and has one.
    pub fn body(&self, id: ObjectId) -> Option<BodyRef<'_>> {
        self.physics().body(self.body_id(id))
    }

    /// An object's body to push or change, if the object is there and has one.
    pub fn body_mut(&mut self, id: ObjectId) -> Option<BodyMut<'_>> {
        self.settle();
        self.bodies.physics.body_mut(self.body_id(id))
    }

    /// The object that has this body, such as the one that a cast hit.
    pub fn owner(&self, body: BodyId) -> Option<ObjectId> {
        self.bodies.owner(body).filter(|&id| self.contains(id))
    }

    pub(super) fn add_body(
        &mut self,
        mut body: Body,
        object: &mut Object,
        parent: Option<ObjectId>,
    ) -> Checked<BodyId> {
        if parent.is_some() {
            return Err(body_with_parent());
        }
        // The position, the rotation and the groups can each be given to either.
        let pose = sync::start_pose(&mut body);
        if object.position == Vec2::ZERO {
            object.position = pose.position;
        }
        if object.rotation == 0.0 {
            object.rotation = pose.rotation;
        }
        *pose = object.placement().pose;
        let groups = sync::groups_or_insert(&mut body, object.groups);
        if object.groups == Groups::default() {
            object.groups = groups;
        }
        if object.shapes.is_empty() {
            *object = sync::main_shapes(&body).cloned().fold(std::mem::take(object), Object::shape);
        }
        self.physics_mut().add(body)
    }

    pub(super) fn remove_body(&mut self, id: ObjectId) {
        if let Some(body) = self.node(id).body {
            self.bodies.physics.remove(body);
            self.bodies.former_owners.insert(body, id);
        }
    }

    /// Passes on to a body what the game has changed in its object.
    pub(super) fn update_body(&mut self, id: ObjectId) {
        let (object, node) = (&self.objects[id], &mut self.nodes[id.slot()]);
        let Some(body) = node.body else { return };
        if std::mem::replace(&mut node.groups, object.groups) != object.groups
            && let Some(mut body) = self.bodies.physics.body_mut(body)
        {
            body.set_groups(object.groups);
        }
        if object.placement().pose != node.settled.pose {
            self.move_body(id, false);
        }
    }

    /// Takes a body to where the game has put its object.
    pub(super) fn move_body(&mut self, id: ObjectId, is_jump: bool) {
        let (pose, physics) = (self.objects[id].placement().pose, &mut self.bodies.physics);
        let Some(mut body) = self.nodes[id.slot()].body.and_then(|b| physics.body_mut(b)) else {
            return;
        };
        if body.kind() == BodyKind::Kinematic && !is_jump {
            body.move_to(pose.position, pose.rotation);
        } else {
            body.teleport(pose.position, pose.rotation);
            // The object is there already, and knows whether to show the way.
            sync::teleported(physics).clear();
        }
    }

    /// Has the next step take a dynamic body where its object's tweens lead, against gravity.
    pub(super) fn guide_body(&mut self, id: ObjectId, outcome: &Outcome) {
        let (moves, turns) = outcome.is_tweened;
        if (moves || turns)
            && let Some(body) = self.body(id).filter(|body| body.kind() == BodyKind::Dynamic)
        {
            let (body, object) = (body.id(), &self.objects[id]);
            let (position, rotation) =
                (moves.then_some(object.position), turns.then_some(object.rotation));
            sync::guide(&mut self.bodies.physics, body, position, rotation);
            // The move is taken in here, so that it does not also count as a teleport.
            self.refresh(id);
        }
    }

    #[inline]
    pub(super) fn follow_teleported_bodies(&mut self) {
        while let Some(body) = sync::teleported(&mut self.bodies.physics).pop() {
            if let Some(id) = self.follow_body(body) {
                self.cut_to_place(id);
            }
        }
    }

    pub(super) fn step_physics(&mut self, tick: &Tick) {
        if !self.bodies.is_used {
            return;
        }
        self.bodies.physics.update(tick);
        // With no time there was no step, and a body has yet to go where its object was put.
        if tick.dt > 0.0 {
            let mut awake = std::mem::take(&mut self.bodies.awake);
            awake.extend(sync::awake_bodies(&self.bodies.physics));
            awake.drain(..).for_each(|body| _ = self.follow_body(body));
            self.bodies.awake = awake;
        }
        #[cfg(feature = "tilemap")]
        let first = self.contacts.len();
        for &contact in self.bodies.physics.contacts() {
            let contact = contact::map(contact, |body| self.bodies.owner(body).unwrap_or_default());
            let nothing = ObjectId::default();
            let sides = [contact, contact::swapped(contact)];
            self.contacts.extend(sides.into_iter().find(|side| side.this != nothing));
        }
        #[cfg(feature = "tilemap")]
        self.merge_map_contacts(first);
        // Nor, then, have those contacts ended.
        if tick.dt > 0.0 {
            self.bodies.former_owners.clear();
        }
    }

    pub(super) fn grab_body(&mut self, id: ObjectId, at: Vec2) -> Option<JointId> {
        let body = self.body(id).filter(|body| body.kind() == BodyKind::Dynamic)?.id();
        self.physics_mut().add_joint(Joint::drag(body, at)).ok()
    }

    pub(super) fn release_body(&mut self, drag: &Drag, velocity: Option<Vec2>) {
        if drag.joint.is_some_and(|joint| self.physics_mut().remove_joint(joint))
            && let (Some(velocity), Some(mut body)) = (velocity, self.body_mut(drag.object))
        {
            // The joint trails the finger, so the body alone would leave too slowly.
            body.set_velocity(velocity);
        }
    }

    fn follow_body(&mut self, body: BodyId) -> Option<ObjectId> {
        let (id, pose) = (self.owner(body)?, self.physics().body(body)?.pose());
        let object = &mut self.objects[id];
        object.position = pose.position;
        // Whole turns are kept, so that a wheel's rotation tells how far it has rolled.
        object.rotation += short_turn(object.rotation, pose.rotation);
        if object.rotation.abs() > MAX_LENGTH {
            object.rotation = pose.rotation;
        }
        self.refresh(id);
        Some(id)
    }
}

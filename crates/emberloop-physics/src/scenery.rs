//! Finding the pieces that make one surface with a given piece.

use crate::one_way::{self, Approach};
use crate::piece::Piece;
use crate::{BodyId, convert};
use emberloop_shape::Grid;
use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::prelude as rapier;

/// The solid colliders of fixed and kinematic bodies. Rapier's own index is out of reach during
/// a step, which is when this is needed.
#[derive(Default)]
pub(crate) struct Scenery {
    grid: Grid<rapier::ColliderHandle>,
    /// A dynamic body and scenery that a joint keeps it from hitting. Sorted.
    joined: Vec<[BodyId; 2]>,
}

impl Scenery {
    /// Takes in a body that is new, has moved, or has changed its kind.
    pub(crate) fn place(&mut self, body: &rapier::RigidBody, colliders: &rapier::ColliderSet) {
        /// A moving platform is indexed this much too large, so that most ticks leave it be.
        const SLACK: f32 = 8.0;
        for &handle in body.colliders() {
            let (slot, collider) = (handle.into_raw_parts().0, &colliders[handle]);
            if body.is_dynamic() || collider.is_sensor() {
                self.grid.remove(slot);
            } else {
                let slack = if body.is_kinematic() { SLACK } else { 0.0 };
                self.grid.set_loosely(
                    slot,
                    handle,
                    convert::to_rect(collider.compute_aabb()),
                    slack,
                );
            }
        }
    }

    pub(crate) fn remove(&mut self, body: &rapier::RigidBody) {
        body.colliders().iter().for_each(|handle| self.grid.remove(handle.into_raw_parts().0));
    }

    pub(crate) fn note_joints(&mut self, world: &rapier::PhysicsWorld) {
        self.joined.clear();
        for (_, joint) in world.impulse_joints.iter().filter(|(_, j)| !j.data.contacts_enabled) {
            let [a, b] = [joint.body1(), joint.body2()];
            let pairs = [[a, b], [b, a]].into_iter();
            let with_scenery = pairs.filter(|&[_, other]| !world.bodies[other].is_dynamic());
            self.joined.extend(with_scenery.map(|pair| pair.map(BodyId::from_rapier)));
        }
        self.joined.sort_unstable();
    }
}

/// One of the two pieces in a contact.
pub(crate) struct Side<'a> {
    pub(crate) handle: rapier::ColliderHandle,
    pub(crate) collider: &'a rapier::Collider,
    pub(crate) index: u32,
    pub(crate) piece: Piece<'a>,
}

/// All that decides what a body can touch.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub(crate) bodies: &'a rapier::RigidBodySet,
    pub(crate) colliders: &'a rapier::ColliderSet,
    pub(crate) scenery: &'a Scenery,
    pub(crate) dropping: &'a [(BodyId, f32)],
}

impl<'a> Surroundings<'a> {
    /// A piece of a collider, where that is now.
    pub(crate) fn side(&self, handle: rapier::ColliderHandle, index: u32) -> Option<Side<'a>> {
        let collider = self.colliders.get(handle)?;
        let piece = Piece::of(collider, *collider.position(), index)?;
        Some(Side { handle, collider, index, piece })
    }

    pub(crate) fn is_scenery(&self, side: &Side) -> bool {
        side.collider.parent().is_some_and(|body| !self.bodies[body].is_dynamic())
    }

    /// Whether a piece can have neighbours: all scenery does, and a dynamic body's own pieces.
    pub(crate) fn has_seams(&self, side: &Side) -> bool {
        side.collider.parent().is_some_and(|body| has_seams(&self.bodies[body], side.collider))
    }

    /// Whether `obstacle` is there for `mover` at `pose`. A one-way platform is, only from above.
    pub(crate) fn stops(
        &self,
        obstacle: &rapier::Collider,
        mover: &rapier::Collider,
        pose: &rapier::Pose,
    ) -> bool {
        let (Some(own), Some(other)) = (mover.parent(), obstacle.parent()) else { return false };
        let pair = [own, other].map(BodyId::from_rapier);
        let is_landing = || {
            !self.dropping.iter().any(|&(dropper, _)| dropper == pair[0])
                && Approach::at(self.bodies, obstacle, mover, pose).is_some_and(|a| a.is_above())
        };
        own != other
            && !obstacle.is_sensor()
            && obstacle.collision_groups().test(mover.collision_groups())
            && self.scenery.joined.binary_search(&pair).is_err()
            && (!one_way::is_one_way(obstacle) || is_landing())
    }

    /// Whether `test` holds for a neighbour of `surface` in `area` that stops `mover`.
    pub(crate) fn any_neighbour(
        &self,
        [surface, mover]: [&Side; 2],
        area: rapier::Aabb,
        test: impl Fn(&Piece) -> bool,
    ) -> bool {
        let any_piece = |handle, collider, pose| {
            Piece::any(collider, pose, &area, |index, piece| {
                (handle, index) != (surface.handle, surface.index) && test(&piece)
            }) && self.stops(collider, mover.collider, &mover.piece.pose)
        };
        let Some(body) = surface.collider.parent().map(|body| &self.bodies[body]) else {
            return false;
        };
        if body.is_dynamic() {
            let body_pose = surface.piece.pose * convert::local_pose(surface.collider).inverse();
            return body.colliders().iter().any(|&handle| {
                let collider = &self.colliders[handle];
                let pose = body_pose * convert::local_pose(collider);
                collider.shape().compute_aabb(&pose).intersects(&area)
                    && any_piece(handle, collider, pose)
            });
        }
        let mut is_found = false;
        self.scenery.grid.search(convert::to_rect(area), |handle| {
            let collider = &self.colliders[handle];
            is_found = is_found || any_piece(handle, collider, *collider.position());
        });
        is_found
    }
}

pub(crate) fn has_seams(body: &rapier::RigidBody, collider: &rapier::Collider) -> bool {
    !body.is_dynamic() || body.colliders().len() > 1 || collider.shape().as_compound().is_some()
}

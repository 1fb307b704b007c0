//! Corrections to Rapier's contacts, made between finding and solving them.

use crate::scenery::{self, Scenery, Surroundings};
use crate::seams::{self, Touch, Verdict};
use crate::{BodyId, one_way};
use rapier2d::prelude as rapier;

pub(crate) struct Hooks<'a> {
    pub(crate) scenery: &'a Scenery,
    pub(crate) dropping: &'a [(BodyId, f32)],
    pub(crate) dt: f32,
    /// How far apart shapes can be and have a contact, in pixels.
    pub(crate) margin: f32,
}

/// Asks for corrections only where they can be needed. Without them, Rapier can reuse the
/// contacts of a resting pile of boxes from step to step.
pub(crate) fn subscribe(body: &rapier::RigidBody, colliders: &mut rapier::ColliderSet) {
    for &handle in body.colliders() {
        let collider = &mut colliders[handle];
        let shape = collider.shape();
        let is_round = shape.as_ball().is_some() || shape.as_capsule().is_some();
        let mut hooks = collider.active_hooks();
        hooks.set(
            rapier::ActiveHooks::MODIFY_SOLVER_CONTACTS,
            is_round || one_way::is_one_way(collider) || scenery::has_seams(body, collider),
        );
        collider.set_active_hooks(hooks);
    }
}

impl Hooks<'_> {
    fn correct(&self, pair: &mut rapier::ContactModificationContext) -> Option<()> {
        let (bodies, colliders) = (pair.bodies, pair.colliders);
        let handles = [pair.collider1, pair.collider2];
        let [first, second] = [&bodies[pair.rigid_body1?], &bodies[pair.rigid_body2?]];
        let contact = pair.rigid_mut()?;
        let manifold = contact.manifold;
        let found = Touch::of(manifold, colliders[handles[0]].position())?;
        let (gap, path) = (found.deepest.gap, (second.linvel() - first.linvel()) * self.dt);
        let is_closing = gap > 0.0 && -path.dot(found.normal) > gap;
        let is_plain = |body, handle| {
            let collider: &rapier::Collider = &colliders[handle];
            !scenery::has_seams(body, collider) && collider.shape().as_capsule().is_none()
        };
        if !is_closing && is_plain(first, handles[0]) && is_plain(second, handles[1]) {
            return None;
        }
        let around =
            Surroundings { bodies, colliders, scenery: self.scenery, dropping: self.dropping };
        let a = around.side(handles[0], manifold.subshape1)?;
        let b = around.side(handles[1], manifold.subshape2)?;
        // The solver takes a corner that is about to be reached for a wall without end.
        let verdict = if is_closing && a.piece.is_cleared_by(&b.piece, path) {
            Verdict::Drop
        } else {
            seams::judge(around, [&a, &b], found, self.margin)
        };
        match verdict {
            Verdict::Keep => {}
            Verdict::Drop => contact.solver_contacts.clear(),
            Verdict::Replace(touch) => replace(contact, touch),
        }
        Some(())
    }
}

fn replace(contact: &mut rapier::ModifiableManifold, touch: Touch) {
    contact.solver_contacts.clear();
    *contact.normal = touch.normal;
    // Each point needs one of the manifold's own, to keep its impulse in.
    let points = [touch.deepest].into_iter().chain(touch.second);
    for (id, (point, slot)) in (0..).zip(points.zip(&contact.manifold.points)) {
        let novelty = if slot.data.impulse == 0.0 { rapier::NEW_CONTACT_BIT } else { 0 };
        contact.solver_contacts.push(rapier::SolverContact {
            anchor1: point.at,
            anchor2: point.at + touch.normal * point.gap,
            dist: point.gap,
            tangent_velocity: rapier::Vector::ZERO,
            contact_id: [id | novelty],
        });
    }
}

impl rapier::PhysicsHooks for Hooks<'_> {
    fn filter_contact_pair(&self, pair: &rapier::PairFilterContext) -> Option<rapier::SolverFlags> {
        one_way::may_hold(pair, self.dropping, self.dt)?.then(rapier::SolverFlags::default)
    }

    fn modify_solver_contacts(&self, pair: &mut rapier::ContactModificationContext) {
        self.correct(pair);
        one_way::hold(pair, self.dt);
    }
}

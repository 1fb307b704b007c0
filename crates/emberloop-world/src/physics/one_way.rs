//! Platforms that hold what lands on them and let everything else through.

use super::{BodyId, UP, convert};
use rapier2d::prelude as rapier;

/// How far below a platform's top a body's lowest point may be and still land on it, in pixels.
const LANDING_DEPTH: f32 = 3.0;
/// A manifold's mark for a contact that the platform is holding.
const HELD: u32 = 1;

pub(super) struct Hooks<'a> {
    pub(super) dropping: &'a [(BodyId, f32)],
    pub(super) seams: &'a super::seams::Seams,
    pub(super) dt: f32,
}

pub(super) fn is_one_way(collider: &rapier::Collider) -> bool {
    collider.active_hooks().contains(rapier::ActiveHooks::FILTER_CONTACT_PAIRS)
}

/// How another shape stands to a platform, measured along the platform body's own up.
pub(super) struct Approach {
    up: rapier::Vector,
    /// Of the shape's lowest point, and of its middle, below the platform's top.
    depth: f32,
    center_depth: f32,
    rising_speed: f32,
}

impl Approach {
    pub(super) fn of(
        bodies: &rapier::RigidBodySet,
        platform: &rapier::Collider,
        other: &rapier::Collider,
    ) -> Option<Self> {
        let (base, mover) = (bodies.get(platform.parent()?)?, bodies.get(other.parent()?)?);
        let local =
            |c: &rapier::Collider| c.shape().compute_aabb(&base.position().inv_mul(c.position()));
        let (top, bounds) = (local(platform).mins.y, local(other));
        let up = *base.rotation() * convert::vector(UP);
        let relative = mover.linvel() - base.velocity_at_point(mover.center_of_mass());
        let (depth, center_depth) = (bounds.maxs.y - top, bounds.center().y - top);
        Some(Self { up, depth, center_depth, rising_speed: relative.dot(up) })
    }

    pub(super) fn is_above(&self) -> bool {
        self.depth <= LANDING_DEPTH
    }
}

impl Hooks<'_> {
    /// The approach to whichever of the two is a platform, and whether that is the first.
    fn approach(
        bodies: &rapier::RigidBodySet,
        [a, b]: [&rapier::Collider; 2],
    ) -> Option<(Approach, bool)> {
        let is_dynamic = |c: &rapier::Collider| c.parent().is_some_and(|p| bodies[p].is_dynamic());
        let is_first = is_one_way(a) && (!is_one_way(b) || is_dynamic(b));
        let (platform, other) = if is_first { (a, b) } else { (b, a) };
        Some((Approach::of(bodies, platform, other)?, is_first))
    }
}

impl rapier::PhysicsHooks for Hooks<'_> {
    /// Continuous collision asks only this, so it must let a body through that rises from below.
    fn filter_contact_pair(&self, pair: &rapier::PairFilterContext) -> Option<rapier::SolverFlags> {
        let colliders = [&pair.colliders[pair.collider1], &pair.colliders[pair.collider2]];
        let (approach, is_first) = Self::approach(pair.bodies, colliders)?;
        let mover =
            BodyId::from_rapier(if is_first { pair.rigid_body2 } else { pair.rigid_body1 }?);
        let is_dropping = self.dropping.iter().any(|&(id, _)| id == mover);
        // A box that tips over the edge has a corner below the top, and must still be held.
        let may_be_held = approach.is_above()
            || (approach.center_depth < (-approach.rising_speed * self.dt).max(0.0)
                && approach.rising_speed * self.dt < 1.0);
        (may_be_held && !is_dropping).then(rapier::SolverFlags::default)
    }

    fn modify_solver_contacts(&self, pair: &mut rapier::ContactModificationContext) {
        let colliders = [&pair.colliders[pair.collider1], &pair.colliders[pair.collider2]];
        if !colliders.into_iter().any(is_one_way) {
            return self.seams.smooth(pair);
        }
        let Some((approach, is_first)) = Self::approach(pair.bodies, colliders) else { return };
        let Some(contact) = pair.rigid_mut() else { return };
        let outward = if is_first { *contact.normal } else { -*contact.normal };
        let reach = LANDING_DEPTH + (-approach.rising_speed * self.dt).max(0.0);
        let is_held = outward.dot(approach.up) > 0.5
            && !contact.solver_contacts.is_empty()
            && (*contact.user_data == HELD
                || contact.solver_contacts.iter().all(|c| c.dist > -reach));
        *contact.user_data = if is_held { HELD } else { 0 };
        if !is_held {
            contact.solver_contacts.clear();
        }
    }
}

//! Platforms that hold what lands on them and let everything else through.

use crate::{BodyId, UP, convert};
use rapier2d::prelude as rapier;

/// How far below a platform's top a body's lowest point may be and still land on it, in pixels.
const LANDING_DEPTH: f32 = 3.0;
/// A manifold's mark for a contact that the platform is holding.
const HELD: u32 = 1;

pub(crate) fn is_one_way(collider: &rapier::Collider) -> bool {
    collider.active_hooks().contains(rapier::ActiveHooks::FILTER_CONTACT_PAIRS)
}

/// How another shape stands to a platform, measured along the platform body's own up.
pub(crate) struct Approach {
    up: rapier::Vector,
    /// Of the shape's lowest point, and of its middle, below the platform's top.
    depth: f32,
    center_depth: f32,
    rising_speed: f32,
}

impl Approach {
    /// With `other` at `pose`.
    pub(crate) fn at(
        bodies: &rapier::RigidBodySet,
        platform: &rapier::Collider,
        other: &rapier::Collider,
        pose: &rapier::Pose,
    ) -> Option<Self> {
        let (base, mover) = (bodies.get(platform.parent()?)?, bodies.get(other.parent()?)?);
        let local =
            |c: &rapier::Collider, pose| c.shape().compute_aabb(&base.position().inv_mul(pose));
        let (top, bounds) = (local(platform, platform.position()).mins.y, local(other, pose));
        let up = *base.rotation() * convert::vector(UP);
        let relative = mover.linvel() - base.velocity_at_point(mover.center_of_mass());
        let (depth, center_depth) = (bounds.maxs.y - top, bounds.center().y - top);
        Some(Self { up, depth, center_depth, rising_speed: relative.dot(up) })
    }

    pub(crate) fn is_above(&self) -> bool {
        self.depth <= LANDING_DEPTH
    }
}

/// The approach to whichever of the two is a platform, and whether that is the first.
fn approach(
    bodies: &rapier::RigidBodySet,
    [a, b]: [&rapier::Collider; 2],
) -> Option<(Approach, bool)> {
    if !is_one_way(a) && !is_one_way(b) {
        return None;
    }
    let is_dynamic = |c: &rapier::Collider| c.parent().is_some_and(|p| bodies[p].is_dynamic());
    let is_first = is_one_way(a) && (!is_one_way(b) || is_dynamic(b));
    let (platform, other) = if is_first { (a, b) } else { (b, a) };
    Some((Approach::at(bodies, platform, other, other.position())?, is_first))
}

/// Whether a platform and another collider can have a contact at all.
pub(crate) fn may_hold(
    pair: &rapier::PairFilterContext,
    dropping: &[(BodyId, f32)],
    dt: f32,
) -> Option<bool> {
    let colliders = [&pair.colliders[pair.collider1], &pair.colliders[pair.collider2]];
    let (approach, is_first) = approach(pair.bodies, colliders)?;
    let mover = BodyId::from_rapier(if is_first { pair.rigid_body2 } else { pair.rigid_body1 }?);
    let is_dropping = dropping.iter().any(|&(id, _)| id == mover);
    // A box that tips over the edge has a corner below the top, and must still be held.
    let may_be_held = approach.is_above()
        || (approach.center_depth < (-approach.rising_speed * dt).max(0.0)
            && approach.rising_speed * dt < 1.0);
    Some(may_be_held && !is_dropping)
}

/// Drops a contact with a platform, unless it is on the top and was made from above.
pub(crate) fn hold(pair: &mut rapier::ContactModificationContext, dt: f32) {
    let colliders = [&pair.colliders[pair.collider1], &pair.colliders[pair.collider2]];
    let Some((approach, is_first)) = approach(pair.bodies, colliders) else { return };
    let Some(contact) = pair.rigid_mut() else { return };
    let outward = if is_first { *contact.normal } else { -*contact.normal };
    let reach = LANDING_DEPTH + (-approach.rising_speed * dt).max(0.0);
    let is_held = outward.dot(approach.up) > 0.5
        && !contact.solver_contacts.is_empty()
        && (*contact.user_data == HELD || contact.solver_contacts.iter().all(|c| c.dist > -reach));
    *contact.user_data = if is_held { HELD } else { 0 };
    if !is_held {
        contact.solver_contacts.clear();
    }
}

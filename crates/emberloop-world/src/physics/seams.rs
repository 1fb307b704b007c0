//! Lets a circle treat a flat row of bricks or tiles as one surface.
//!
//! Near a seam, a circle on one brick is also within the contact margin of the next brick's corner.
//! The solver takes that corner for a slanted wall, and a bouncing ball can come straight back.

use rapier2d::prelude as rapier;
use std::ops::Range;

/// Differences of less than this are rounding errors, in pixels.
const TIE: f32 = 1e-3;
/// A corner that stands less than this above a surface is level with it, in pixels.
const LEVEL: f32 = 0.05;
/// Covers the contact margin and a tick's acceleration, in pixels.
const MARGIN: f32 = 4.0;

/// The scenery near each moving circle. It is found before a step, during which nothing can be.
#[derive(Default)]
pub(super) struct Seams {
    /// By the circle's slot, in order.
    circles: Vec<(u32, Range<usize>)>,
    scenery: Vec<rapier::ColliderHandle>,
}

pub(super) fn is_circle(collider: &rapier::Collider) -> bool {
    collider.shape().as_ball().is_some() && !collider.is_sensor()
}

impl Seams {
    /// `circles` are the colliders for which [`is_circle`] holds, in the order of their slots.
    pub(super) fn survey(
        &mut self,
        world: &rapier::PhysicsWorld,
        circles: impl Iterator<Item = rapier::ColliderHandle>,
    ) {
        self.circles.clear();
        self.scenery.clear();
        for handle in circles {
            let circle = &world.colliders[handle];
            let body = circle.parent().map(|parent| &world.bodies[parent]);
            let Some(body) = body.filter(|body| body.is_dynamic() && !body.is_sleeping()) else {
                continue;
            };
            let reach = body.linvel().length() * world.integration_parameters.dt + MARGIN;
            let filter = rapier::QueryFilter::exclude_dynamic()
                .exclude_sensors()
                .groups(circle.collision_groups());
            let (start, area) = (
                self.scenery.len(),
                circle.compute_aabb().add_half_extents(rapier::Vector::splat(reach)),
            );
            let query = world.query_pipeline_with_filter(filter);
            let near = query.intersect_aabb_conservative(area);
            self.scenery.extend(
                near.filter(|(_, other)| !super::one_way::is_one_way(other))
                    .map(|(handle, _)| handle),
            );
            self.circles.push((handle.into_raw_parts().0, start..self.scenery.len()));
        }
    }

    /// Drops a circle's contact with a point that a nearer surface keeps it from reaching.
    pub(super) fn smooth(&self, pair: &mut rapier::ContactModificationContext) {
        let (colliders, bodies) = (pair.colliders, pair.bodies);
        let sides =
            [(pair.collider1, pair.rigid_body2, 1.0), (pair.collider2, pair.rigid_body1, -1.0)];
        let Some(contact) = pair.rigid_mut() else { return };
        for (handle, other, sign) in sides {
            let found =
                self.circles.binary_search_by_key(&handle.into_raw_parts().0, |entry| entry.0);
            let (Ok(found), Some(ball)) = (found, colliders[handle].shape().as_ball()) else {
                continue;
            };
            let Some(gap) = contact.solver_contacts.first().map(|point| point.dist) else { return };
            if other.is_some_and(|other| bodies[other].is_dynamic()) {
                continue;
            }
            let (center, distance) = (colliders[handle].translation(), ball.radius + gap);
            let point = center + *contact.normal * (sign * distance);
            let mut scenery = self.scenery[self.circles[found].1.clone()]
                .iter()
                .filter_map(|&near| colliders.get(near));
            let is_hidden = scenery.any(|near| {
                let nearest = near.shape().project_point(near.position(), center, true).point;
                let clearance = center.distance(nearest);
                clearance > TIE
                    && clearance < distance - TIE
                    && (point - nearest).dot(center - nearest) < LEVEL * clearance
            });
            if is_hidden {
                contact.solver_contacts.clear();
            }
        }
    }
}

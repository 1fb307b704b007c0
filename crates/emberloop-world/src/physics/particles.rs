//! Letting particles hit bodies.

use super::{Physics, QueryFilter, convert};
use crate::shape::Kind;
use emberloop_core::Rect;
use emberloop_particles::{Collider, Colliders};

impl Physics {
    /// Replaces `colliders` with the solid shapes that reach into `area`, for
    /// [`ParticleSystem::update_among`](emberloop_particles::ParticleSystem::update_among).
    /// Particles bounce off bodies and do not push them. A world does this for its own effects.
    pub fn fill_colliders(&self, colliders: &mut Colliders, area: impl Into<Rect>) {
        let (queries, mut points) = (self.queries(QueryFilter::new()), self.outline_buffer.take());
        let area = convert::to_aabb(area.into());
        colliders.replace(|list| {
            for (handle, _) in queries.intersect_aabb_conservative(area) {
                let Some(body) = self.owner(handle).and_then(|id| self.body(id)) else { continue };
                let mut parts = body.rigid.colliders().iter().zip(body.shapes());
                let Some((_, shape)) = parts.find(|&(&own, _)| own == handle) else { continue };
                let transform = body.pose().transform();
                points.clear();
                points.extend(shape.points.iter().map(|&point| transform.apply(point)));
                let collider = match (shape.kind, &points[..]) {
                    (Kind::Round, &[center]) => Collider::circle(center, shape.radius),
                    (Kind::Round, &[a, b]) => Collider::line(a, b).rounded(shape.radius),
                    (Kind::Chain, points) => Collider::chain(points),
                    (_, corners) => Collider::polygon(corners),
                };
                let (spin, center) = (body.angular_velocity(), body.center_of_mass());
                list.add(collider.velocity(body.velocity()).spin(spin, center));
            }
        });
        self.outline_buffer.set(points);
    }
}

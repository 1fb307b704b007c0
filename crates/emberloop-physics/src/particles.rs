//! Letting particles hit bodies.

use crate::{Physics, QueryFilter, convert};
use emberloop_core::{Rect, Vec2};
use emberloop_particles::{Collider, Colliders};
use emberloop_shape::error::MAX_LENGTH;
use emberloop_shape::{Geometry, Kind};
use rapier2d::prelude as rapier;

impl Physics {
    /// Replaces `colliders` with the solid shapes that reach into `area`, for
    /// [`ParticleSystem::update_among`](emberloop_particles::ParticleSystem::update_among).
    /// Particles bounce off bodies and do not push them. A world does this for its own effects.
    pub fn fill_colliders(&self, colliders: &mut Colliders, area: impl Into<Rect>) {
        let queries = self.queries(QueryFilter::new());
        let (mut points, mut near) = self.particle_buffers.take();
        // An area without end has to stay finite when it is turned into a chain's coordinates.
        let (area, limit) =
            (convert::to_aabb(area.into()), rapier::Vector::splat(4.0 * MAX_LENGTH));
        let area = rapier::Aabb::new(area.mins.max(-limit), area.maxs.min(limit));
        colliders.replace(|list| {
            for (handle, found) in queries.intersect_aabb_conservative(area) {
                let Some(body) = self.owner(handle).and_then(|id| self.body(id)) else { continue };
                let mut parts = body.rigid.colliders().iter().zip(body.shapes());
                let Some((_, shape)) = parts.find(|&(&own, _)| own == handle) else { continue };
                let shape = Geometry::of(shape);
                let (spin, center) = (body.angular_velocity(), body.center_of_mass());
                let transform = body.pose().transform();
                let mut add = |part: &mut dyn Iterator<Item = Vec2>| {
                    points.clear();
                    points.extend(part.map(|point| transform.apply(point)));
                    let collider = match (shape.kind, &points[..]) {
                        (Kind::Round, &[center]) => Collider::circle(center, shape.radius),
                        (Kind::Round, &[a, b]) => Collider::line(a, b).rounded(shape.radius),
                        (Kind::Chain, points) => Collider::chain(points),
                        (_, corners) => Collider::polygon(corners),
                    };
                    list.add(collider.velocity(body.velocity()).spin(spin, center));
                };
                let Some(chain) = found.shape().as_polyline() else {
                    add(&mut shape.points.iter().copied());
                    continue;
                };
                // Only the stretches of a chain that are near, since it can be a whole level long.
                near.clear();
                near.extend(
                    chain.bvh().intersect_aabb(&area.transform_by(&found.position().inverse())),
                );
                near.sort_unstable();
                // One collider can have several chains.
                let ends = |segment: &u32| chain.indices()[*segment as usize];
                for run in near.chunk_by(|a, b| ends(a)[1] == ends(b)[0]) {
                    let corners = &chain.vertices()[ends(&run[0])[0] as usize..][..run.len() + 1];
                    add(&mut corners.iter().map(|&corner| convert::point(corner)));
                }
            }
        });
        self.particle_buffers.set((points, near));
    }
}

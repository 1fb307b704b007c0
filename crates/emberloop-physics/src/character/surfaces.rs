//! What a character stands on and leans against.

use super::{Character, SKIN};
use crate::convert::{self, point, vector};
use crate::seams::{self, Touch};
use crate::{BodyId, Physics, QueryFilter, UP};
use emberloop_core::{StateHash, Vec2, vec2};
use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::prelude as rapier;

/// Leaving a surface faster than this means that it was thrown, in px/s.
const THROWN_SPEED: f32 = 60.0;
/// The sine of the most that a wall leans either way: 15°.
const WALL_LEAN: f32 = 0.26;

/// Something near the character.
#[derive(Clone, Copy, Debug, StateHash)]
pub(super) struct Surface {
    pub body: BodyId,
    pub normal: Vec2,
    pub gap: f32,
    pub velocity: Vec2,
    pub is_walkable: bool,
}

impl Character {
    /// Between two walls, it is the one that it runs toward.
    pub(super) fn choose_wall(&self, surfaces: &[Surface], velocity: Vec2) -> Option<Surface> {
        let walls = surfaces.iter().filter(|s| {
            let is_leaving = (velocity - s.velocity).dot(s.normal) > THROWN_SPEED;
            s.gap <= SKIN && !s.is_walkable && s.normal.y.abs() <= WALL_LEAN && !is_leaving
        });
        walls
            .min_by(|a, b| (a.normal.x * self.input).total_cmp(&(b.normal.x * self.input)))
            .copied()
    }

    pub(super) fn choose_ground(&self, surfaces: &[Surface], velocity: Vec2) -> Option<Surface> {
        let is_leaving = |s: &Surface| (velocity - s.velocity).dot(s.normal) > THROWN_SPEED;
        // Over a crest it leaves the new surface, and at the foot of a hill the old one.
        let stays_down = self.ground.is_some_and(|old| !is_leaving(&old));
        let candidates =
            surfaces.iter().filter(|s| s.is_walkable && (stays_down || !is_leaving(s)));
        // Of those that it touches, the one that rises most ahead of it decides where it can go.
        let rank = |s: &Surface| {
            if s.gap > SKIN {
                2.0 + s.gap
            } else if self.input == 0.0 {
                s.normal.y
            } else {
                s.normal.x * self.input.signum()
            }
        };
        candidates.min_by(|a, b| rank(a).total_cmp(&rank(b))).copied()
    }

    /// The surfaces within `reach` of the body's first shape.
    pub(super) fn survey(&self, physics: &Physics, id: BodyId, reach: f32) -> Vec<Surface> {
        let (world, around) = (&*physics.rapier, physics.surroundings());
        let handle = world.bodies[id.to_rapier()].colliders()[0];
        let own = &world.colliders[handle];
        let bounds = own.compute_aabb();
        let is_solid = |_, other: &rapier::Collider| around.stops(other, own, own.position());
        let mut queries = physics.queries(QueryFilter::new());
        queries.filter.predicate = Some(&is_solid);
        let (mut surfaces, mut manifolds) = (Vec::new(), Vec::<rapier::ContactManifold>::new());
        for (other_handle, other) in queries.intersect_aabb_conservative(bounds.loosened(reach)) {
            let Some(parent) = other.parent() else { continue };
            manifolds.clear();
            let relative = other.position().inv_mul(own.position());
            let dispatcher = world.narrow_phase.query_dispatcher();
            let (a, b) = (other.shape(), own.shape());
            if dispatcher
                .contact_manifolds(&relative, a, b, reach, &mut manifolds, &mut None)
                .is_err()
            {
                continue;
            }
            let touches = manifolds.iter().filter_map(|manifold| {
                let found = Touch::of(manifold, other.position())?;
                let surface = around.side(other_handle, manifold.subshape1)?;
                let mover = around.side(handle, manifold.subshape2)?;
                seams::judge(around, [&surface, &mover], found, reach).on(found)
            });
            for touch in touches.filter(|touch| touch.deepest.gap <= reach) {
                let (normal, at) = (point(touch.normal), point(touch.deepest.at));
                let feet = convert::to_rect(bounds);
                surfaces.push(Surface {
                    body: BodyId::from_rapier(parent),
                    normal,
                    gap: touch.deepest.gap,
                    velocity: point(world.bodies[parent].velocity_at_point(vector(at))),
                    is_walkable: normal.dot(UP) >= self.min_upness
                        || (feet.bottom() - at.y <= feet.width / 3.0
                            && self.is_edge_of_a_step(&queries, at, normal)),
                });
            }
        }
        surfaces
    }

    /// A step's corner pushes like a steep slope, but just behind it the top is level and clear.
    fn is_edge_of_a_step(
        &self,
        solids: &rapier::QueryPipeline,
        corner: Vec2,
        normal: Vec2,
    ) -> bool {
        const PROBE: f32 = 4.0;
        let start = corner + vec2(-normal.x.signum(), -PROBE);
        let ray = rapier::Ray::new(vector(start), vector(-UP));
        normal.dot(UP) > 0.2
            && solids.cast_ray_and_get_normal(&ray, 2.0 * PROBE, true).is_some_and(|(_, hit)| {
                hit.time_of_impact > 0.0 && point(hit.normal).dot(UP) >= self.min_upness
            })
    }
}

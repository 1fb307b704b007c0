//! The convex pieces that colliders are made of.

use rapier2d::parry::query::sweep_toi::ToiProxy;
use rapier2d::prelude::{Aabb, Collider, Pose, Vector};

/// The user data of a collider whose chains go clockwise round what is solid.
pub(crate) const OUTLINE: u128 = 1;

/// A circle, a capsule, a convex polygon or one segment of a chain: corners, thickened by a radius.
pub(crate) struct Piece<'a> {
    pub(crate) core: ToiProxy<'a>,
    pub(crate) pose: Pose,
    /// Whether it is a segment of an outline, with something solid behind its first face.
    pub(crate) is_outline: bool,
}

/// A straight side of a piece.
#[derive(Clone, Copy)]
pub(crate) struct Face {
    pub(crate) start: Vector,
    pub(crate) along: Vector,
    pub(crate) length: f32,
    pub(crate) normal: Vector,
}

impl Face {
    pub(crate) fn at(&self, distance: f32) -> Vector {
        self.start + self.along * distance
    }
}

impl<'a> Piece<'a> {
    /// The piece that Rapier numbers `index`, with the collider at `pose`.
    pub(crate) fn of(collider: &'a Collider, pose: Pose, index: u32) -> Option<Self> {
        let shape = collider.shape();
        let core = ToiProxy::from_shape(shape).or_else(|| match shape.as_polyline() {
            Some(chain) => {
                let ends = chain.indices().get(index as usize)?;
                Some(ToiProxy::from_array(ends.map(|end| chain.vertices()[end as usize]), 0.0))
            }
            // A polygon's pieces share its coordinates.
            None => ToiProxy::from_shape(&*shape.as_compound()?.shapes().get(index as usize)?.1),
        })?;
        Some(Self { core, pose, is_outline: collider.user_data == OUTLINE })
    }

    /// Whether `test` holds for a piece of the collider that may reach into `area`. It stops at
    /// the first.
    pub(crate) fn any(
        collider: &'a Collider,
        pose: Pose,
        area: &Aabb,
        mut test: impl FnMut(u32, Self) -> bool,
    ) -> bool {
        let mut visit = |index| Self::of(collider, pose, index).is_some_and(|p| test(index, p));
        match collider.shape().as_composite_shape() {
            Some(pieces) => {
                pieces.bvh().intersect_aabb(&area.transform_by(&pose.inverse())).any(visit)
            }
            None => visit(0),
        }
    }

    pub(crate) fn radius(&self) -> f32 {
        self.core.radius
    }

    pub(crate) fn bounds(&self) -> Aabb {
        self.core.compute_aabb(&self.pose)
    }

    /// A point well inside it, in its own coordinates.
    pub(crate) fn local_center(&self) -> Vector {
        let corners = self.core.points();
        let offsets = corners.iter().map(|&corner| corner - corners[0]);
        corners[0] + offsets.sum::<Vector>() / corners.len() as f32
    }

    pub(crate) fn center(&self) -> Vector {
        self.pose * self.local_center()
    }

    /// The radius of the largest circle about its centre that it holds.
    pub(crate) fn inner_radius(&self) -> f32 {
        let center = self.center();
        let depths = self.faces().map(|face| (face.start - center).dot(face.normal));
        depths.reduce(f32::min).unwrap_or(self.radius())
    }

    /// Each corner with the next, without the radius. A circle has one edge of no length.
    pub(crate) fn edges(&self) -> impl Iterator<Item = [Vector; 2]> {
        self.local_edges().map(|ends| ends.map(|end| self.pose * end))
    }

    /// A segment and a capsule have two, and a circle has none.
    pub(crate) fn faces(&self) -> impl Iterator<Item = Face> {
        self.local_edges().filter(|[a, b]| a != b).map(|[a, b]| {
            let length = a.distance(b);
            let along = self.pose.rotation * ((b - a) / length);
            let normal = -along.perp();
            Face { start: self.pose * a + normal * self.radius(), along, length, normal }
        })
    }

    /// The way out of the solid that it is part of the outline of.
    pub(crate) fn outward(&self) -> Option<Vector> {
        self.is_outline.then(|| self.faces().next())?.map(|face| face.normal)
    }

    /// Its corner that is furthest in `direction`, without the radius.
    pub(crate) fn corner(&self, direction: Vector) -> Vector {
        let index = self.core.support(self.pose.rotation.inverse() * direction);
        self.pose * self.core.points()[index as usize]
    }

    /// How far it reaches past `origin` in the unit `direction`.
    pub(crate) fn reach(&self, origin: Vector, direction: Vector) -> f32 {
        (self.corner(direction) - origin).dot(direction) + self.radius()
    }

    /// How far `other` is beyond it in the unit `direction`. Negative if their shadows overlap.
    pub(crate) fn gap_to(&self, other: &Piece, direction: Vector) -> f32 {
        -other.reach(self.corner(direction), -direction) - self.radius()
    }

    /// Whether `other` passes it by when it moves along `path` without turning.
    pub(crate) fn is_cleared_by(&self, other: &Piece, path: Vector) -> bool {
        /// Enough that a body which rolls round a corner keeps touching it, in pixels.
        const CLEARANCE: f32 = 0.02;
        let Some(across) = path.perp().try_normalize() else { return false };
        self.gap_to(other, across).max(self.gap_to(other, -across)) > CLEARANCE
    }

    pub(crate) fn contains(&self, point: Vector) -> bool {
        self.offset_to(point) == Vector::ZERO
    }

    /// From its nearest point to `point`: zero for one inside it.
    pub(crate) fn offset_to(&self, point: Vector) -> Vector {
        let point = self.pose.inverse_transform_point(point);
        let is_left_of = |[a, b]: [Vector; 2]| (b - a).perp_dot(point - a) >= 0.0;
        if self.core.points().len() > 2 && self.local_edges().all(is_left_of) {
            return Vector::ZERO;
        }
        let offsets = self.local_edges().map(|[a, b]| {
            let share = (point - a).dot(b - a) / a.distance_squared(b).max(f32::MIN_POSITIVE);
            point - a - (b - a) * share.clamp(0.0, 1.0)
        });
        let offset = offsets.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        let (direction, distance) = offset.unwrap_or_default().normalize_and_length();
        self.pose.rotation * direction * (distance - self.radius()).max(0.0)
    }

    fn local_edges(&self) -> impl Iterator<Item = [Vector; 2]> {
        let corners = self.core.points();
        corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&a, &b)| [a, b])
    }
}

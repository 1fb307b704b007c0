//! Between our types and Rapier's, which has its own version of `glam`.

use emberloop_core::{Rect, Vec2, math};
use emberloop_shape::error::{self, Checked};
use emberloop_shape::{Geometry, Kind, convex};
use emberloop_shape::{Groups, Pose, Shape};
use rapier2d::prelude as rapier;

#[inline]
pub(crate) fn vector(v: Vec2) -> rapier::Vector {
    rapier::Vector::new(v.x, v.y)
}

#[inline]
pub(crate) fn point(v: rapier::Vector) -> Vec2 {
    Vec2::new(v.x, v.y)
}

pub(crate) fn to_isometry(pose: Pose) -> rapier::Pose {
    facing(pose.position, Vec2::from_angle(pose.rotation))
}

/// The frame at `origin` whose x axis is the unit vector `x_axis`.
pub(crate) fn facing(origin: Vec2, x_axis: Vec2) -> rapier::Pose {
    let rotation = rapier::Rotation::from_cos_sin_unchecked(x_axis.x, x_axis.y);
    rapier::Pose::from_parts(vector(origin), rotation)
}

#[inline]
pub(crate) fn to_pose(isometry: &rapier::Pose) -> Pose {
    Pose { position: point(isometry.translation), rotation: angle(isometry.rotation) }
}

#[inline]
pub(crate) fn angle(rotation: rapier::Rotation) -> f32 {
    math::atan2(rotation.sin(), rotation.cos())
}

/// Where a collider is on its body.
pub(crate) fn local_pose(collider: &rapier::Collider) -> rapier::Pose {
    collider.position_wrt_parent().copied().unwrap_or_default()
}

pub(crate) fn to_rect(aabb: rapier::Aabb) -> Rect {
    Rect::from_corners(point(aabb.mins), point(aabb.maxs))
}

pub(crate) fn to_aabb(rect: Rect) -> rapier::Aabb {
    rapier::Aabb::new(vector(rect.position()), vector(rect.position() + rect.size()))
}

pub(crate) fn interaction(groups: Groups) -> rapier::InteractionGroups {
    rapier::InteractionGroups::new(
        rapier::Group::from_bits_retain(groups.member_of),
        rapier::Group::from_bits_retain(groups.collides_with),
        rapier::InteractionTestMode::And,
    )
}

/// Rapier's form of `shape`, and where that sits in the shape's own coordinates.
pub(crate) fn geometry(shape: &Shape) -> Checked<(rapier::SharedShape, rapier::Pose)> {
    use rapier::SharedShape;
    shape.check()?;
    let shape = Geometry::of(shape);
    let at_origin = |geometry| (geometry, rapier::Pose::IDENTITY);
    Ok(match (shape.kind, shape.points) {
        (Kind::Round, &[center]) => (SharedShape::ball(shape.radius), facing(center, Vec2::X)),
        (Kind::Round, &[a, b]) => {
            at_origin(SharedShape::capsule(vector(a), vector(b), shape.radius))
        }
        (Kind::Rect, &[a, b, c, _]) => (
            SharedShape::cuboid(a.distance(b) / 2.0, b.distance(c) / 2.0),
            facing(a.midpoint(c), (b - a).normalize_or(Vec2::X)),
        ),
        (Kind::Chain, _) => at_origin(SharedShape::polyline(vectors(shape.points), None)),
        _ => {
            at_origin(polygon(shape.points).ok_or_else(|| {
                error::refusal("a polygon is too thin to be cut into convex pieces")
            })?)
        }
    })
}

/// Several chains as one shape.
pub(crate) fn chains<'a>(shapes: impl Iterator<Item = &'a Shape>) -> Checked<rapier::SharedShape> {
    let (mut corners, mut segments) = (Vec::new(), Vec::new());
    for shape in shapes {
        shape.check()?;
        let first = corners.len() as u32;
        corners.extend(vectors(Geometry::of(shape).points));
        segments.extend((first + 1..corners.len() as u32).map(|end| [end - 1, end]));
    }
    Ok(rapier::SharedShape::polyline(corners, Some(segments)))
}

fn vectors(points: &[Vec2]) -> Vec<rapier::Vector> {
    points.iter().map(|&point| vector(point)).collect()
}

fn polygon(points: &[Vec2]) -> Option<rapier::SharedShape> {
    let convex = |points: &[Vec2]| rapier::SharedShape::convex_polyline_unmodified(vectors(points));
    let corner = |index: usize| points[index % points.len()];
    let turn = |i: usize| (corner(i + 1) - corner(i)).perp_dot(corner(i + 2) - corner(i + 1));
    if (0..points.len()).all(|index| turn(index) >= 0.0) {
        return convex(points);
    }
    let pieces = convex::pieces(points).into_iter();
    let pieces = pieces.map(|piece| Some((rapier::Pose::IDENTITY, convex(&piece)?)));
    let pieces = pieces.collect::<Option<Vec<_>>>().filter(|pieces| !pieces.is_empty())?;
    Some(rapier::SharedShape::compound(pieces))
}

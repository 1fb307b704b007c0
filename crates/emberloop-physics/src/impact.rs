//! When two moving colliders first meet.

use crate::convert::{self, local_pose};
use crate::one_way;
use crate::piece::Piece;
use crate::scenery::{Side, Surroundings};
use crate::seams::{self, Point, Touch};
use emberloop_core::Rect;
use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::parry::query::sweep_toi::{CORE_FRACTION, Sweep, ToiProxy, sweep_time_of_impact};
use rapier2d::parry::query::{DefaultQueryDispatcher, QueryDispatcher};
use rapier2d::prelude as rapier;

/// The longest turn that counts as a straight line, in radians.
const STRAIGHT_TURN: f32 = 0.1;

pub(crate) struct Impact {
    /// How far along its path the body got, from 0 to 1, and where that is.
    pub(crate) fraction: f32,
    pub(crate) pose: rapier::Pose,
    pub(crate) obstacle: rapier::ColliderHandle,
    pub(crate) point: rapier::Vector,
    /// Out of the obstacle.
    pub(crate) normal: rapier::Vector,
}

/// Where a collider whose body goes along `path` first hits one that stands still, if it would
/// end more than `graze` pixels past that surface.
pub(crate) fn first(
    around: Surroundings,
    [handle, obstacle]: [rapier::ColliderHandle; 2],
    path: &Sweep,
    graze: f32,
    parameters: &rapier::IntegrationParameters,
) -> Option<Impact> {
    let (own, other) = (&around.colliders[handle], &around.colliders[obstacle]);
    let local = local_pose(own);
    let [start, end] = [path.transform_at(0.0) * local, path.final_transform() * local];
    if one_way::is_one_way(own) || !around.stops(other, own, &start) {
        return None;
    }
    let sweep = Sweep::from_poses(&start, &end, local.inverse_transform_point(path.local_center));
    let mut first = None::<Impact>;
    Piece::any(own, start, &own.shape().compute_aabb(&start), |index, piece| {
        let area = piece.bounds().merged(&piece.core.compute_aabb(&end));
        let mut mover = Side { handle, collider: own, index, piece };
        Piece::any(other, *other.position(), &area, |index, piece| {
            let surface = Side { handle: obstacle, collider: other, index, piece };
            let limit = first.as_ref().map_or(1.0, |impact| impact.fraction);
            let hit = hit(around, &surface, &mut mover, &sweep, limit, graze, parameters);
            if let Some((fraction, point, normal)) = hit {
                let pose = path.transform_at(fraction);
                first = Some(Impact { fraction, pose, obstacle, point, normal });
            }
            false
        })
    });
    first
}

/// The fraction of `sweep`, the point and the normal at which two pieces meet before `limit`.
fn hit(
    around: Surroundings,
    surface: &Side,
    mover: &mut Side,
    sweep: &Sweep,
    limit: f32,
    graze: f32,
    parameters: &rapier::IntegrationParameters,
) -> Option<(f32, rapier::Vector, rapier::Vector)> {
    let (piece, slop) = (&surface.piece, parameters.allowed_linear_error());
    let still = Sweep::constant(&piece.pose, rapier::Vector::ZERO);
    let cast =
        |core: &ToiProxy| sweep_time_of_impact(&piece.core, &still, core, sweep, limit, slop);
    let found = cast(&mover.piece.core);
    if found.fraction >= limit {
        return None;
    }
    mover.piece.pose = sweep.transform_at(found.fraction);
    let radius = CORE_FRACTION * mover.piece.inner_radius();
    if found.fraction > 0.0 && !piece.is_cleared_by(&mover.piece, sweep.c2 - sweep.c1) {
        let gap = piece.gap_to(&mover.piece, found.normal);
        let deepest = Point { at: found.point - found.normal * (gap / 2.0), gap };
        let touch = Touch { normal: found.normal, deepest, second: None };
        let verdict =
            seams::judge(around, [surface, mover], touch, parameters.prediction_distance());
        mover.piece.pose = sweep.final_transform();
        if let Some(touch) = verdict.on(touch)
            && piece.gap_to(&mover.piece, touch.normal) < -graze.min(radius)
        {
            return Some((found.fraction, touch.deepest.at, touch.normal));
        }
    }
    // It slides along this piece, or touched it from the start. Its middle must still not cross.
    let found = cast(&ToiProxy::point(mover.piece.local_center(), radius));
    (found.fraction > 0.0 && found.fraction < limit).then_some((
        found.fraction,
        found.point,
        found.normal,
    ))
}

/// If two colliders overlap on their bodies' paths but at neither end, their bounds as they meet.
pub(crate) fn crossing(mut movers: [(&rapier::Collider, Sweep); 2]) -> Option<[Rect; 2]> {
    let turn = |path: &Sweep| convert::angle(path.q1.inverse() * path.q2).abs();
    // Seen from the one that turns more, the other nearly only slides.
    let is_swapped = turn(&movers[1].1) > turn(&movers[0].1);
    if is_swapped {
        movers.reverse();
    }
    let colliders = movers.map(|(collider, _)| collider);
    let [a, b] = colliders.map(rapier::Collider::shape);
    let poses = |t| movers.map(|(collider, path)| path.transform_at(t) * local_pose(collider));
    let relative = |t| {
        let [a, b] = poses(t);
        a.inv_mul(&b)
    };
    let overlap = |t| DefaultQueryDispatcher.intersection_test(&relative(t), a, b);
    if [0.0, 1.0].into_iter().any(|t| overlap(t).is_ok_and(|found| found.intersecting)) {
        return None;
    }
    let steps = (turn(&movers[0].1) / STRAIGHT_TURN).ceil().max(1.0);
    let time = (0..steps as u32).find_map(|step| {
        let [from, to] = [step, step + 1].map(|step| relative(step as f32 / steps));
        Some((step as f32 + first_overlap(colliders, [from, to], step == 0)?) / steps)
    })?;
    let [first, second] = poses(time);
    let bounds = [a.compute_aabb(&first), b.compute_aabb(&second)].map(convert::to_rect);
    Some(if is_swapped { [bounds[1], bounds[0]] } else { bounds })
}

/// When `b` first overlaps `a` on its way between two poses in the coordinates of `a`. If it
/// `may_be_leaving`, a touch at the very start does not count.
fn first_overlap(
    [a, b]: [&rapier::Collider; 2],
    [from, to]: [rapier::Pose; 2],
    may_be_leaving: bool,
) -> Option<f32> {
    /// Shapes this near count as overlapping, in pixels.
    const SLOP: f32 = 0.01;
    let (home, mut first) = (rapier::Pose::IDENTITY, 1.0);
    let [before, after] = [from, to].map(|pose| a.shape().compute_aabb(&pose.inverse()));
    Piece::any(b, home, &before.merged(&after), |_, mover| {
        let sweep = Sweep::from_poses(&from, &to, mover.local_center());
        let area = mover.core.compute_aabb(&from).merged(&mover.core.compute_aabb(&to));
        Piece::any(a, home, &area, |_, piece| {
            let still = Sweep::constant(&home, rapier::Vector::ZERO);
            let found = sweep_time_of_impact(&piece.core, &still, &mover.core, &sweep, first, SLOP);
            if found.fraction > 0.0 || !may_be_leaving {
                first = found.fraction;
            }
            false
        })
    });
    (first < 1.0).then_some(first)
}

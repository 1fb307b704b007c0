//! For whatever keeps objects of its own in step with bodies, as a `World` does.

use crate::goals::Goal;
use crate::{Body, BodyId, BodyKind, Physics};
use emberloop_core::Vec2;
use emberloop_shape::{Groups, Pose, Shape};

/// The number of a body's place, for tables kept beside a [`Physics`]. Later bodies reuse it.
#[inline]
pub fn slot(body: BodyId) -> usize {
    body.slot as usize
}

/// Where `body` is to start, to read or to change.
pub fn start_pose(body: &mut Body) -> &mut Pose {
    &mut body.pose
}

/// The groups of `body`, which become `default` if it was given none.
pub fn groups_or_insert(body: &mut Body, default: Groups) -> Groups {
    *body.groups.get_or_insert(default)
}

/// Says that the chains of `body` go clockwise round solids, so that those join their neighbours.
pub fn as_outlines(mut body: Body) -> Body {
    body.is_outline = true;
    body
}

/// The solid shapes of `body`, or its sensors if it has nothing else.
pub fn main_shapes(body: &Body) -> impl Iterator<Item = &Shape> {
    let is_all_sensors = body.parts.iter().all(|part| part.is_sensor);
    body.parts.iter().filter(move |part| is_all_sensors || !part.is_sensor).map(|part| &part.shape)
}

/// Has the next step take a dynamic body to a position, a rotation or both, pushing what it meets.
/// It stays free in what is left out. The caller has checked the numbers.
pub fn guide(physics: &mut Physics, body: BodyId, position: Option<Vec2>, rotation: Option<f32>) {
    physics.send(Goal { body, position, rotation });
}

/// The bodies that were teleported since the last step, to take as they are dealt with.
#[inline]
pub fn teleported(physics: &mut Physics) -> &mut Vec<BodyId> {
    &mut physics.teleported
}

/// The bodies that the last update may have moved.
pub fn awake_bodies(physics: &Physics) -> impl Iterator<Item = BodyId> {
    physics.rapier.islands.active_bodies().map(BodyId::from_rapier)
}

/// Whether a step would report that these two touch. It does not when neither can be moved.
pub fn reports_contact(physics: &Physics, pair: [BodyId; 2]) -> bool {
    pair.into_iter().filter_map(|id| physics.body(id)).any(|body| {
        body.kind() == BodyKind::Dynamic || body.parts().iter().any(|part| part.is_sensor)
    })
}

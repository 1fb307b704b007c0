//! Motion that follows a curve: spirals, weaving and a spin that changes.

use super::fields::{Placed, scaled};
use super::{Block, Context, Layout, Span, TRAIL_POINTS, column};
use crate::between::Between;
use crate::effect::force::Kind;
use crate::effect::{Field, Moment, Track};
use crate::random::{self, salt};
use crate::trig::unit_vector;
use emberloop_core::Vec3;

pub(super) fn follow(block: &mut Block, context: &Context) {
    let (layout, compiled) = (&context.layout, context.compiled);
    for spiral in context.all_fields().filter_map(|field| Spiral::new(field, context)) {
        for index in 0..block.len {
            let position = spiral.position(block, index, block.moment(index));
            block.set_vector(layout, column::POSITION, index, position);
        }
    }
    if let (Some(track), Some(weave)) = (&compiled.weave, &compiled.emitter.weave) {
        (0..block.len).for_each(|index| shift(block, context, index, track, weave.length));
    }
    if let (Some(track), Some(rotation)) = (&compiled.spin, layout.rotation) {
        for index in 0..block.len {
            let seconds = Span::of(block, index, context.step.dt).seconds;
            let Moment { age, lifetime, seed, .. } = block.moment(index);
            let midway = Moment::new(age - seconds * 0.5, lifetime, seed);
            let turned = compiled.spin_of(seed) * track.at(midway.progress, seed) * seconds;
            block.set(rotation, index, block.get(rotation, index) + turned);
        }
    }
}

/// Starts a particle on its spiral, so that it is not drawn flying out to it.
#[inline]
pub(super) fn place_newborn(block: &mut Block, context: &Context, index: usize) {
    let layout = &context.layout;
    if layout.heading.is_none() {
        return;
    }
    for spiral in context.all_fields().filter_map(|field| Spiral::new(field, context)) {
        let moment = Moment { age: 0.0, progress: 0.0, ..block.moment(index) };
        let position = spiral.position(block, index, moment);
        block.set_vector(layout, column::POSITION, index, position);
        if let Some(first) = layout.trail {
            for point in 0..TRAIL_POINTS {
                block.set_vector(layout, first + point * layout.axes, index, position);
            }
        }
    }
}

struct Spiral<'a> {
    center: Vec3,
    /// The directions of angle 0 and of a quarter turn.
    plane: (Vec3, Vec3),
    speed: Between,
    distance: &'a Track,
    heading: usize,
    /// Where each particle's own centre is kept, if it has one.
    origin: Option<(&'a Layout, usize)>,
}

impl<'a> Spiral<'a> {
    fn new(field: &'a Field, context: &'a Context) -> Option<Self> {
        let Kind::Orbit { speed, .. } = field.force.kind else { return None };
        let (distance, heading) = (field.distance.as_deref()?, context.layout.heading?);
        let Placed { center, axis, pose, .. } = Placed::new(field, context);
        let first = Vec3::X.reject_from_normalized(axis).normalize_or(Vec3::Y);
        let origin = context
            .layout
            .origin
            .filter(|_| field.force.is_left_behind)
            .map(|column| (&context.layout, column));
        let center =
            if origin.is_some() { pose.transform_vector(field.force.center) } else { center };
        let plane = (first * pose.zoom, axis.cross(first) * pose.zoom);
        let speed = scaled(speed, pose.handedness());
        Some(Self { center, plane, speed, distance, heading, origin })
    }

    fn position(&self, block: &Block, index: usize, moment: Moment) -> Vec3 {
        let speed = self.speed.at(random::unit(random::salted(moment.seed, salt::ORBIT)));
        let spoke = unit_vector(block.get(self.heading, index) + speed * moment.age)
            * self.distance.at(moment.progress, moment.seed);
        let own = self.origin.map(|(layout, column)| block.vector(layout, column, index));
        own.map_or(self.center, |origin| origin + self.center)
            + self.plane.0 * spoke.x
            + self.plane.1 * spoke.y
    }
}

/// Moves a particle sideways by the change in its weave's offset.
fn shift(block: &mut Block, context: &Context, index: usize, track: &Track, length: f32) {
    let layout = &context.layout;
    let (Some(flown), Some(heading), Some(previous)) =
        (layout.weave, layout.heading, layout.previous)
    else {
        return;
    };
    let position = block.vector(layout, column::POSITION, index);
    let moved = position.distance(block.vector(layout, previous, index));
    let pose = context.step.placement(context.compiled.emitter.space, false);
    let progress = (block.get(flown, index) + moved / (length * pose.zoom)).fract();
    let offset = track.at(progress, block.bits(column::SEED, index));
    let change = (offset - block.get(flown + 1, index)) * pose.zoom * pose.handedness();
    let sideways = unit_vector(block.get(heading, index)).perp() * change;
    block.set(flown, index, progress);
    block.set(flown + 1, index, offset);
    block.set_vector(layout, column::POSITION, index, position + sideways.extend(0.0));
}

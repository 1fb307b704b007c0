//! Particles asking for the births of sub-emitters.

use super::{Block, Context, Parent, Request, Run, Span, column, is_lost, thin};
use crate::effect::{Moment, SubEmitter, Trigger};
use crate::pose::Pose;
use crate::random::{self, SplitMix, salt};
use emberloop_core::Vec3;

/// Something that happened to a particle, in the world's coordinates.
pub(super) struct TriggerEvent {
    /// The fraction of the tick.
    pub when: f32,
    pub pose: Pose,
    pub velocity: Vec3,
    pub moment: Moment,
}

impl TriggerEvent {
    fn here(block: &Block, context: &Context, index: usize, when: f32, moment: Moment) -> Self {
        let (layout, step) = (&context.layout, context.step);
        let to_world = step.to_world(context.compiled.emitter.space);
        let position = to_world.transform_point(block.vector(layout, column::POSITION, index));
        let pace =
            context.compiled.speed.as_ref().map_or(1.0, |t| t.at(moment.progress, moment.seed));
        let velocity =
            to_world.transform_vector(block.vector(layout, layout.velocity, index)) * pace;
        Self { when, pose: Pose { position, ..step.to }, velocity, moment }
    }
}

pub(super) fn at_birth(block: &mut Block, context: &Context, index: usize) {
    let when = -block.get(column::AGE, index) / context.step.dt;
    let moment = Moment { age: 0.0, progress: 0.0, ..block.moment(index) };
    let event = TriggerEvent::here(block, context, index, when, moment);
    fire(block, context, index, Trigger::Birth, &event);
}

pub(super) fn at_death(block: &mut Block, context: &Context, index: usize) {
    let Span { start, seconds } = Span::of(block, index, context.step.dt);
    let when = (start + seconds) / context.step.dt;
    let event = TriggerEvent::here(block, context, index, when, block.moment(index));
    fire(block, context, index, Trigger::Death, &event);
}

/// Fires each sub-emitter that waits for `trigger`.
pub(super) fn fire(
    block: &mut Block,
    context: &Context,
    index: usize,
    trigger: Trigger,
    event: &TriggerEvent,
) {
    for (number, sub) in context.compiled.emitter.sub_emitters.iter().enumerate() {
        if sub.trigger != trigger {
            continue;
        }
        // A particle can collide many times, and each is to be a fresh draw.
        let visit = if trigger == Trigger::Collision { event.moment.age.to_bits() } else { 0 };
        let mut rng = rng(event.moment.seed, number, visit);
        if rng.unit() < sub.chance {
            let count = thin(rng.count(sub.count), context.step.quality);
            let parent = Some(parent(block, context, index, sub, event));
            let run = Run { count, first: event.when, parent, ..Run::default() };
            block.requests.push(Request { sub_emitter: number, run });
        }
    }
}

/// Lays each particle's share of births along the path that it took in this tick.
pub(super) fn while_alive(block: &mut Block, context: &Context) {
    let (step, layout) = (context.step, &context.layout);
    let Some(previous) = layout.previous else { return };
    let to_world = step.to_world(context.compiled.emitter.space);
    for (number, sub) in context.compiled.emitter.sub_emitters.iter().enumerate() {
        let Trigger::Life(rate) = sub.trigger else { continue };
        let rate = f64::from(rate * step.quality);
        for index in 0..block.len {
            let (moment, span) = (block.moment(index), Span::of(block, index, step.dt));
            let mut rng = rng(moment.seed, number, 0);
            if rng.unit() >= sub.chance || span.seconds <= 0.0 || is_lost(block, layout, index) {
                continue;
            }
            // Siblings start out of step, or their children would come in rings.
            let head_start = f64::from(rng.unit());
            let after = f64::from(moment.age) * rate + head_start;
            let before = after - f64::from(span.seconds) * rate;
            let beats = (after as u64).saturating_sub(before as u64);
            if beats == 0 {
                continue;
            }
            let wait = ((before.floor() + 1.0 - before) / rate) as f32;
            let gap = rate.recip() as f32;

            let from = to_world.transform_point(block.vector(layout, previous, index));
            let first = (span.start + wait) / step.dt;
            let mut event = TriggerEvent::here(block, context, index, first, moment);
            let motion = (event.pose.position - from) / span.seconds;
            event.pose.position = from + motion * wait;
            let parent =
                Parent { stride: motion * gap, ..parent(block, context, index, sub, &event) };
            let count = u32::try_from(beats).unwrap_or(u32::MAX);
            let run = Run { count, first, gap: gap / step.dt, spacing: 0.0, parent: Some(parent) };
            block.requests.push(Request { sub_emitter: number, run });
        }
    }
}

fn rng(seed: u32, sub_emitter: usize, visit: u32) -> SplitMix {
    SplitMix::new(random::salted(seed, salt::SUB_EMITTER + sub_emitter as u32).into(), visit.into())
}

fn parent(
    block: &Block,
    context: &Context,
    index: usize,
    sub: &SubEmitter,
    event: &TriggerEvent,
) -> Parent {
    let mut parent = Parent::still(event.pose);
    parent.velocity = event.velocity * sub.inherit_velocity;
    if sub.inherit_color {
        let color = context.compiled.color_at(block.color(index), event.moment);
        parent.tint = [color.r, color.g, color.b];
    }
    parent
}

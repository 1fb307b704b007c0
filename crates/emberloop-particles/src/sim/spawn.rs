//! Particles asking for the births of sub-emitters.

use super::{Block, Context, Parent, Pose, Run, Span, column, is_lost, thin};
use crate::effect::{Moment, SubEmitter, Trigger};
use crate::random::{self, Dice, salt};
use emberloop_core::Vec3;

/// Births for the target of one of the emitter's sub-emitters.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Request {
    pub sub_emitter: usize,
    pub run: Run,
}

/// Something that happened to a particle, in the world's coordinates.
pub(super) struct Occasion {
    /// The fraction of the tick.
    pub when: f32,
    pub pose: Pose,
    pub velocity: Vec3,
    pub moment: Moment,
}

impl Occasion {
    fn here(block: &Block, context: &Context, index: usize, when: f32, moment: Moment) -> Self {
        let (layout, step) = (&context.layout, context.step);
        let to_world = step.to_world(context.recipe.emitter.space);
        let position = to_world.place(block.vector(layout, column::POSITION, index));
        let pace =
            context.recipe.speed.as_ref().map_or(1.0, |t| t.at(moment.progress, moment.seed));
        let velocity = to_world.turn(block.vector(layout, layout.velocity, index)) * pace;
        Self { when, pose: Pose { position, ..step.to }, velocity, moment }
    }
}

pub(super) fn at_birth(block: &mut Block, context: &Context, index: usize) {
    let when = -block.get(column::AGE, index) / context.step.dt;
    let moment = Moment { age: 0.0, progress: 0.0, ..block.moment(index) };
    let occasion = Occasion::here(block, context, index, when, moment);
    set_off(block, context, index, Trigger::Birth, &occasion);
}

pub(super) fn at_death(block: &mut Block, context: &Context, index: usize) {
    let Span { start, seconds } = Span::of(block, index, context.step.dt);
    let when = (start + seconds) / context.step.dt;
    let occasion = Occasion::here(block, context, index, when, block.moment(index));
    set_off(block, context, index, Trigger::Death, &occasion);
}

/// Fires each sub-emitter that waits for `trigger`.
pub(super) fn set_off(
    block: &mut Block,
    context: &Context,
    index: usize,
    trigger: Trigger,
    occasion: &Occasion,
) {
    for (number, sub) in context.recipe.emitter.sub_emitters.iter().enumerate() {
        if sub.trigger != trigger {
            continue;
        }
        // A particle can collide many times, and each is to be a fresh draw.
        let visit = if trigger == Trigger::Collision { occasion.moment.age.to_bits() } else { 0 };
        let mut dice = dice(occasion.moment.seed, number, visit);
        if dice.unit() < sub.chance {
            let count = thin(dice.count(sub.count), context.step.quality);
            let parent = Some(parent(block, context, index, sub, occasion));
            let run = Run { count, first: occasion.when, parent, ..Run::default() };
            block.requests.push(Request { sub_emitter: number, run });
        }
    }
}

/// Lays each particle's share of births along the path that it took in this tick.
pub(super) fn while_alive(block: &mut Block, context: &Context) {
    let (step, layout) = (context.step, &context.layout);
    let Some(previous) = layout.previous else { return };
    let to_world = step.to_world(context.recipe.emitter.space);
    for (number, sub) in context.recipe.emitter.sub_emitters.iter().enumerate() {
        let Trigger::Life(rate) = sub.trigger else { continue };
        let rate = f64::from(rate * step.quality);
        for index in 0..block.len {
            let (moment, span) = (block.moment(index), Span::of(block, index, step.dt));
            let mut dice = dice(moment.seed, number, 0);
            if dice.unit() >= sub.chance || span.seconds <= 0.0 || is_lost(block, layout, index) {
                continue;
            }
            // Siblings start out of step, or their children would come in rings.
            let head_start = f64::from(dice.unit());
            let after = f64::from(moment.age) * rate + head_start;
            let before = after - f64::from(span.seconds) * rate;
            let beats = (after as u64).saturating_sub(before as u64);
            if beats == 0 {
                continue;
            }
            let wait = ((before.floor() + 1.0 - before) / rate) as f32;
            let gap = rate.recip() as f32;

            let from = to_world.place(block.vector(layout, previous, index));
            let first = (span.start + wait) / step.dt;
            let mut occasion = Occasion::here(block, context, index, first, moment);
            let motion = (occasion.pose.position - from) / span.seconds;
            occasion.pose.position = from + motion * wait;
            let parent =
                Parent { stride: motion * gap, ..parent(block, context, index, sub, &occasion) };
            let count = u32::try_from(beats).unwrap_or(u32::MAX);
            let run = Run { count, first, gap: gap / step.dt, spacing: 0.0, parent: Some(parent) };
            block.requests.push(Request { sub_emitter: number, run });
        }
    }
}

fn dice(seed: u32, sub_emitter: usize, visit: u32) -> Dice {
    Dice::new(random::salted(seed, salt::SUB_EMITTER + sub_emitter as u32).into(), visit.into())
}

fn parent(
    block: &Block,
    context: &Context,
    index: usize,
    sub: &SubEmitter,
    occasion: &Occasion,
) -> Parent {
    let mut parent = Parent::still(occasion.pose);
    parent.velocity = occasion.velocity * sub.inherit_velocity;
    if sub.inherit_color {
        let color = context.recipe.color_at(block.color(index), occasion.moment);
        parent.tint = [color.r, color.g, color.b];
    }
    parent
}

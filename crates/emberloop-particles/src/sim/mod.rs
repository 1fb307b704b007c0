//! One tick of one emitter.
//!
//! The emitter's [`Schedule`] turns the tick into runs of births, which are shared out among its
//! blocks. Each block then goes through [`step_block`] alone, on whichever thread takes it.
//!
//! A particle born during the tick starts with a negative age, so the same kernels move it for
//! just the part of the tick that it lived. One that dies is likewise moved up to its last moment.

mod birth;
mod block;
mod contact;
mod fields;
mod integrate;
mod pack;
mod paths;
mod pose;
mod schedule;
mod spawn;
#[cfg(test)]
mod tests;

pub(crate) use birth::{Start, Tuning};
pub(crate) use block::{BLOCK, Block, LANES, Lanes, Layout, Quota, TRAIL_POINTS, column};
pub(crate) use integrate::Uniform;
pub(crate) use pack::pack;
pub(crate) use pose::Pose;
pub(crate) use schedule::{Parent, Plan, Run, Schedule, thin};
pub(crate) use spawn::Request;

use crate::collide::Colliders;
use crate::effect::{Field, Recipe, Space, Trigger};
use emberloop_core::Vec3;
use fearless_simd::Level;

/// A particle this many pixels from the origin is given up, long before its numbers could overflow.
const FAR: f32 = 1e9;

/// What is the same for every emitter of a system in one tick.
#[derive(Clone, Copy)]
pub(crate) struct Step<'a> {
    pub level: Level,
    pub dt: f32,
    /// The system's clock when the tick began.
    pub time: f64,
    pub quality: f32,
    pub from: Pose,
    pub to: Pose,
    pub fields: &'a [Field],
    pub own_colliders: &'a Colliders,
    pub world_colliders: Option<&'a Colliders>,
    pub tuning: &'a Tuning,
}

/// What is the same for every block of an emitter in one tick.
pub(crate) struct Context<'a> {
    pub step: &'a Step<'a>,
    pub recipe: &'a Recipe,
    pub layout: Layout,
    pub start: &'a Start,
    pub fields: &'a [Field],
    pub uniform: Uniform,
    pub runs: &'a [Run],
    pub stream: u64,
    /// Added to a birth number to make an id.
    pub id_base: u64,
    /// The trail point to record before moving, if one is due.
    pub trail_point: Option<usize>,
}

impl Step<'_> {
    /// Takes the coordinates that particles in `space` are stored in to the world's.
    pub fn to_world(self, space: Space) -> Pose {
        if space == Space::Local { self.to } else { Pose::IDENTITY }
    }

    /// Takes a force's or a collider's coordinates to those of particles in `space`.
    pub fn placement(&self, space: Space, in_world: bool) -> Pose {
        match (space, in_world) {
            (Space::World, true) | (Space::Local, false) => Pose::IDENTITY,
            (Space::World, false) => Pose::new(self.to.position, 0.0, self.to.scale),
            (Space::Local, true) => self.to.inverse(),
        }
    }

    /// Gravity or wind in the coordinates of particles in `space`. In the world, it grows with the
    /// system but keeps its direction: a mirrored gun's cartridges still fall.
    pub fn place_push(&self, space: Space, in_world: bool, push: Vec3) -> Vec3 {
        let pose = self.placement(space, in_world);
        if space == Space::World { push * pose.zoom } else { pose.turn(push) }
    }
}

/// One bit for each particle of a block.
struct Marks([u8; BLOCK / LANES]);

impl Marks {
    fn set(&mut self, index: usize) {
        self.0[index / LANES] |= 1 << (index % LANES);
    }

    /// Visits the marked particles among the first `count`, last first.
    #[inline]
    fn each_backward(&self, count: usize, mut visit: impl FnMut(usize)) {
        let words = &self.0.as_chunks::<8>().0[..count.div_ceil(64)];
        for (number, word) in words.iter().enumerate().rev() {
            let mut word = u64::from_le_bytes(*word);
            while word != 0 {
                let bit = word.ilog2();
                word ^= 1 << bit;
                let index = number * 64 + bit as usize;
                if index < count {
                    visit(index);
                }
            }
        }
    }
}

/// The part of the latest tick that a particle lived through, once its age has been advanced.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    /// The seconds into the tick at which it began.
    pub start: f32,
    pub seconds: f32,
}

impl Span {
    #[inline]
    pub fn of(block: &Block, index: usize, dt: f32) -> Self {
        let (age, lifetime) = (block.get(column::AGE, index), block.get(column::LIFETIME, index));
        let start = if age < dt { dt - age } else { 0.0 };
        let end = if age > lifetime { dt - (age - lifetime) } else { dt };
        Self { start, seconds: if end > start { end - start } else { 0.0 } }
    }
}

/// Advances one block by one tick.
pub(crate) fn step_block(block: &mut Block, context: &Context) {
    let (layout, recipe) = (&context.layout, context.recipe);
    block.requests.clear();
    block.impacts.clear();
    birth::fill_quota(block, context);
    block.len = block.live;
    if block.len == 0 {
        return;
    }

    if let Some(previous) = layout.previous {
        block.copy_positions(layout, previous);
    }
    if let (Some(first), Some(point)) = (layout.trail, context.trail_point) {
        block.copy_positions(layout, first + point * layout.axes);
    }

    let mut dying = Marks([0; _]);
    fields::push(block, context);
    integrate::advance(block, context, &mut dying);
    fields::limit_speed(block, context);
    paths::follow(block, context);
    if let Some(collision) = &recipe.emitter.collision {
        contact::resolve(block, context, collision, &mut dying);
    }
    if recipe.has_trigger(|trigger| matches!(trigger, Trigger::Life(_))) {
        spawn::while_alive(block, context);
    }

    let has_heirs = recipe.has_trigger(|trigger| trigger == Trigger::Death);
    let (mut waiting, mut count) = ([0; 128], 0);
    dying.each_backward(block.len, |index| {
        if is_lost(block, layout, index) {
            block.set(column::LIFETIME, index, -1.0);
        } else if has_heirs {
            spawn::at_death(block, context, index);
        }
        waiting[count] = index as u16;
        count += 1;
        if count == waiting.len() {
            block.bury(&waiting);
            count = 0;
        }
    });
    if count > 0 {
        block.bury(&waiting[..count]);
    }
}

/// Whether a particle has flown out of range, or game code has given it a NaN.
#[inline]
fn is_lost(block: &Block, layout: &Layout, index: usize) -> bool {
    let position = block.vector(layout, column::POSITION, index);
    !(position.abs().element_sum() < FAR && block.get(column::LIFETIME, index) >= 0.0)
}

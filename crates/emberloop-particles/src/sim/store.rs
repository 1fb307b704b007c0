//! All the particles of one emitter that are simulated on the processor.

use super::pipeline::step_block;
use super::{BLOCK, Block, Context, Emission, Layout, Quota, Step, TRAIL_POINTS, column};
use crate::effect::force::Kind;
use crate::effect::{CompiledEmitter, Field, Space, Trigger};
use crate::pose::Pose;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) struct Store {
    pub compiled: Arc<CompiledEmitter>,
    pub layout: Layout,
    pub blocks: Vec<Block>,
    pub trail_clock: TrailClock,
    /// The particles to make room for at once.
    pub expected: usize,
    pub live: usize,
}

/// When each of the trail points was recorded. They are a ring, shared by all the particles.
#[derive(Clone, Debug)]
pub(crate) struct TrailClock {
    pub times: [f64; TRAIL_POINTS],
    pub newest: usize,
}

impl TrailClock {
    /// The point to record at `time`, if one is due for a trail of `length` seconds.
    fn due(&mut self, time: f64, length: f32) -> Option<usize> {
        let interval = f64::from(length) / (TRAIL_POINTS - 1) as f64;
        (time - self.times[self.newest] >= interval).then(|| {
            self.newest = (self.newest + 1) % TRAIL_POINTS;
            self.times[self.newest] = time;
            self.newest
        })
    }
}

impl Store {
    /// An empty store, in the memory of `blocks`, which hold no particles.
    pub fn new(compiled: &Arc<CompiledEmitter>, is_3d: bool, mut blocks: Vec<Block>) -> Self {
        let emitter = &compiled.emitter;
        let mut layout = Layout::new(is_3d);
        let leaves_line =
            emitter.collision.is_some() || compiled.speed.is_some() || compiled.weave.is_some();
        let emits_along_path = compiled.has_trigger(|trigger| matches!(trigger, Trigger::Life(_)));
        layout.add(leaves_line || emits_along_path, |l| &mut l.previous, layout.axes);
        layout.add(compiled.primitive.turns(), |l| &mut l.rotation, 1);
        layout.add(compiled.weave.is_some(), |l| &mut l.heading, 1);
        layout.add(compiled.weave.is_some(), |l| &mut l.weave, 2);
        layout.add(emitter.ids, |l| &mut l.id, 2);
        layout.add(emitter.trail.is_some(), |l| &mut l.trail, layout.axes * TRAIL_POINTS);
        compiled.fields.iter().for_each(|field| widen(&mut layout, field));
        blocks.iter_mut().for_each(|block| block.set_columns(layout.columns));
        let trail_clock = TrailClock { times: [f64::NEG_INFINITY; _], newest: 0 };
        Self { compiled: compiled.clone(), layout, blocks, trail_clock, expected: 0, live: 0 }
    }

    pub fn clear(&mut self) {
        for block in &mut self.blocks {
            (block.live, block.len) = (0, 0);
            block.impacts.clear();
        }
        self.live = 0;
    }

    /// Does `work` on each block: on the current pool's threads, if there are many particles.
    pub fn modify(&mut self, work: &(dyn Fn(&mut Block) + Sync)) {
        each_block(&mut self.blocks, self.live, work);
    }

    /// Adds any columns that `field` needs, and fills them in for the particles already here.
    /// `pose` is their system's.
    pub fn make_room_for(&mut self, field: &Field, pose: Pose) {
        let old = self.layout;
        widen(&mut self.layout, field);
        let layout = self.layout;
        let home = if self.compiled.emitter.space == Space::Local { Pose::IDENTITY } else { pose };
        for block in self.blocks.iter_mut().filter(|_| layout != old) {
            block.set_columns(layout.columns);
            if let (None, Some(previous)) = (old.previous, layout.previous) {
                block.copy_positions(&layout, previous);
            }
            if let (None, Some(first)) = (old.origin, layout.origin) {
                let origin = home.transform_point(self.compiled.emitter.offset);
                (0..block.len).for_each(|index| block.set_vector(&layout, first, index, origin));
            }
            if let (None, Some(heading)) = (old.heading, layout.heading) {
                for index in 0..block.len {
                    let spoke = block.vector(&layout, column::POSITION, index) - home.position;
                    block.set(heading, index, emberloop_core::math::atan2(spoke.y, spoke.x));
                }
            }
        }
    }

    /// Advances by one tick, and gives how many of its births fit under `cap`.
    pub fn simulate(&mut self, step: &Step, emission: Emission, cap: usize) -> u64 {
        if step.to.handedness() < 0.0 && self.compiled.emitter.space == Space::World {
            self.layout.add(self.layout.rotation.is_some(), |l| &mut l.mirrored, 1);
            self.blocks.iter_mut().for_each(|block| block.set_columns(self.layout.columns));
        }
        let births = self.assign_births(emission, cap);
        let mut context = Context::new(step, &self.compiled, self.layout, emission);
        if let Some(trail) = &self.compiled.emitter.trail {
            context.trail_point = self.trail_clock.due(step.time, trail.length);
        }
        each_block(&mut self.blocks, self.live + births, &|block| step_block(block, &context));
        self.live = self.blocks.iter().map(|block| block.live).sum();
        births as u64
    }

    /// Gives each block a quota of the births that fit under the cap, earliest blocks first.
    fn assign_births(&mut self, emission: Emission, cap: usize) -> usize {
        let births = emission.asked().min((cap - self.live) as u64) as usize;
        if births > 0 {
            self.reserve((self.live + births).max(self.expected.min(cap)), cap);
        }

        let (mut left, mut run, mut skip, mut number) = (births, 0, 0, emission.first_number);
        for block in &mut self.blocks {
            let count = left.min(block.capacity - block.live);
            block.quota = Quota { count, run, skip: skip as u32, number };
            number += count as u64;
            left -= count;
            skip += count as u64;
            while left > 0 && skip >= u64::from(emission.runs[run].count) {
                skip -= u64::from(emission.runs[run].count);
                run += 1;
            }
        }
        births
    }

    /// Every block but the last is full size, so how much was reserved never changes which block
    /// a particle goes to.
    fn reserve(&mut self, particles: usize, cap: usize) {
        for index in self.blocks.len().saturating_sub(1)..particles.div_ceil(BLOCK) {
            if index == self.blocks.len() {
                self.blocks.push(Block::default());
            }
            let (block, before) = (&mut self.blocks[index], index * BLOCK);
            let needed = (particles - before).min(BLOCK);
            if block.capacity < needed {
                let roomy = if index == 0 { needed.max(block.capacity * 3 / 2) } else { BLOCK };
                block.reshape(roomy.min(BLOCK).min(cap - before), self.layout.columns);
            }
        }
    }
}

fn widen(layout: &mut Layout, field: &Field) {
    let kind = &field.force.kind;
    layout.add(matches!(kind, Kind::Orbit { .. }), |l| &mut l.previous, layout.axes);
    layout.add(
        matches!(kind, Kind::Radial(_) | Kind::Tangential(_)) || field.force.is_left_behind,
        |l| &mut l.origin,
        layout.axes,
    );
    layout.add(field.distance.is_some(), |l| &mut l.heading, 1);
}

fn each_block(blocks: &mut [Block], particles: usize, work: &(dyn Fn(&mut Block) + Sync)) {
    #[cfg(not(target_family = "wasm"))]
    if blocks.len() >= 4 && particles >= 8 * BLOCK && rayon_core::current_num_threads() > 1 {
        let (first, second) = blocks.split_at_mut(blocks.len() / 2);
        rayon_core::join(
            || each_block(first, particles, work),
            || each_block(second, particles, work),
        );
        return;
    }
    #[cfg(target_family = "wasm")]
    let _ = particles;
    blocks.iter_mut().for_each(work);
}

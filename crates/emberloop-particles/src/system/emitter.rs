//! One emitter of a running system.

use super::{Guard, Particle, ParticleBatch, each_block};
use crate::effect::check::limits;
use crate::effect::force::Kind;
use crate::effect::{Between, Field, Force, Recipe, Space, Trigger};
use crate::random::Dice;
use crate::sim::{self, BLOCK, Block, Context, Layout, Parent, Plan, Pose, Quota, Run, Schedule};
use crate::sim::{Start, Step, TRAIL_POINTS, Uniform, column};
use crate::swarm::{Emission, Swarm};
use emberloop_core::{Color, StateHash, StateHasher};
use std::sync::Arc;

/// An emitter as it runs, from [`ParticleSystem::emitter_mut`](crate::ParticleSystem::emitter_mut).
///
/// Changes to speed, size and colour apply to particles born from then on. A value that is NaN or
/// past its limit is ignored, with a warning in the log.
#[derive(Clone, Debug)]
pub struct RunningEmitter {
    pub(crate) recipe: Arc<Recipe>,
    pub(crate) layout: Layout,
    pub(crate) blocks: Vec<Block>,
    /// Takes the place of the blocks if it is simulated on the GPU.
    pub(crate) swarm: Option<Box<Swarm>>,
    pub(crate) trail_clock: TrailClock,
    /// The system's, as the game last set it.
    pub(crate) pose: Pose,
    pub(super) schedule: Schedule,
    /// The births asked for in the coming tick.
    pub(super) runs: Vec<Run>,
    /// Tells it from every other emitter that its system has had.
    pub(super) serial: u16,
    /// The particles to make room for at once.
    pub(super) expected: usize,
    start: Start,
    fields: Vec<Field>,
    live: usize,
    numbered: u64,
    born: u64,
    dropped: u64,
    guard: Guard,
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

impl RunningEmitter {
    /// `spare` gives up its memory.
    pub(crate) fn new(
        recipe: &Arc<Recipe>,
        deep: bool,
        serial: u16,
        spare: Option<&mut Self>,
    ) -> Self {
        let emitter = &recipe.emitter;
        let (mut blocks, runs, mut fields): (Vec<Block>, _, Vec<_>) =
            spare.map_or_else(Default::default, |spare| {
                use std::mem::take;
                spare.clear();
                (take(&mut spare.blocks), take(&mut spare.runs), take(&mut spare.fields))
            });
        fields.clone_from(&recipe.fields);

        let mut layout = Layout::new(deep);
        let leaves_line =
            emitter.collision.is_some() || recipe.speed.is_some() || recipe.weave.is_some();
        let sheds = recipe.has_trigger(|trigger| matches!(trigger, Trigger::Life(_)));
        layout.add(leaves_line || sheds, |l| &mut l.previous, layout.axes);
        layout.add(recipe.brush.turns(), |l| &mut l.rotation, 1);
        layout.add(recipe.weave.is_some(), |l| &mut l.heading, 1);
        layout.add(recipe.weave.is_some(), |l| &mut l.weave, 2);
        layout.add(emitter.ids, |l| &mut l.id, 2);
        layout.add(emitter.trail.is_some(), |l| &mut l.trail, layout.axes * TRAIL_POINTS);
        fields.iter().for_each(|field| widen(&mut layout, field));
        blocks.iter_mut().for_each(|block| block.set_columns(layout.columns));
        Self {
            recipe: recipe.clone(),
            layout,
            blocks,
            swarm: None,
            trail_clock: TrailClock { times: [f64::NEG_INFINITY; _], newest: 0 },
            pose: Pose::IDENTITY,
            schedule: Schedule::default(),
            runs,
            serial,
            expected: 0,
            start: Start {
                rate: emitter.rate,
                speed: emitter.speed,
                size: emitter.size,
                color: None,
            },
            fields,
            live: 0,
            numbered: 0,
            born: 0,
            dropped: 0,
            guard: Guard::default(),
        }
    }

    /// Its name, or nothing.
    pub fn name(&self) -> &str {
        &self.recipe.emitter.name
    }

    /// How many of its particles are alive.
    pub fn count(&self) -> usize {
        self.live
    }

    /// How many particles it has made.
    pub fn born(&self) -> u64 {
        self.born
    }

    /// How many births it has dropped because it was full.
    pub fn dropped(&self) -> u64 {
        self.dropped
    }

    /// Whether it has no particles, and will make none unless it is asked to.
    pub fn is_finished(&self) -> bool {
        self.live == 0
            && self.runs.is_empty()
            && self.swarm.as_ref().is_none_or(|swarm| swarm.ledger.numbers().is_empty())
            && self.schedule.is_done(&self.recipe.emitter, self.start.rate)
    }

    /// Its living particles, in no particular order.
    pub fn particles(&self) -> impl Iterator<Item = Particle<'_>> {
        self.blocks
            .iter()
            .flat_map(move |block| (0..block.live).map(move |i| Particle::new(self, block, i)))
    }

    /// Its particles that died in the latest update, as they were at that moment.
    pub fn died(&self) -> impl Iterator<Item = Particle<'_>> {
        self.blocks.iter().flat_map(move |block| {
            let kept = |index: &usize| block.get(column::LIFETIME, *index) >= 0.0;
            (block.live..block.len).filter(kept).map(move |index| Particle::new(self, block, index))
        })
    }

    /// Like [`ParticleSystem::modify`](crate::ParticleSystem::modify), for this emitter alone.
    pub fn modify(&mut self, change: impl Fn(ParticleBatch<'_>) + Sync) {
        let layout = self.layout;
        each_block(&mut self.blocks, self.live, |block| {
            if block.live > 0 {
                change(ParticleBatch::new(block, &layout));
            }
        });
    }

    /// Starts it from the beginning of its delay, if it is stopped or has run its course.
    pub fn start(&mut self) {
        if self.schedule.is_done(&self.recipe.emitter, self.start.rate) {
            self.schedule = Schedule::default();
        }
    }

    /// Stops its rates and timed bursts. Its particles live on.
    pub fn stop(&mut self) {
        self.schedule.stopped = true;
    }

    /// Removes its particles at once, without setting off sub-emitters.
    pub fn clear(&mut self) {
        for block in &mut self.blocks {
            (block.live, block.len) = (0, 0);
            block.impacts.clear();
        }
        self.swarm.iter_mut().for_each(|swarm| swarm.clear());
        self.runs.clear();
        self.live = 0;
    }

    /// Emits `count` particles in the next update, from where the system is now.
    pub fn burst(&mut self, count: u32) {
        self.runs.push(Run { count, parent: Some(Parent::still(self.pose)), ..Run::default() });
    }

    /// Sets how many particles it emits a second.
    pub fn set_rate(&mut self, per_second: f32) {
        if self.guard.allows("rate", limits::RATE.check(per_second)) {
            self.start.rate = per_second;
        }
    }

    /// Sets the launch speed in pixels a second.
    pub fn set_speed(&mut self, speed: impl Into<Between>) {
        let speed = speed.into();
        if self.guard.allows("speed", limits::SPEED.signed().range(speed)) {
            self.start.speed = speed;
        }
    }

    /// Sets the size in pixels.
    pub fn set_size(&mut self, size: impl Into<Between>) {
        let size = size.into();
        if self.guard.allows("size", limits::LENGTH.range(size)) {
            self.start.size = size;
        }
    }

    /// Sets the colour, in place of the palette.
    pub fn set_color(&mut self, color: Color) {
        if self.guard.allows("color", limits::CHANNEL.color(color)) {
            self.start.color = Some(color);
        }
    }

    /// Like [`ParticleSystem::set_force`](crate::ParticleSystem::set_force), for the forces of
    /// this emitter alone.
    pub fn set_force(&mut self, name: &str, force: Force) {
        if self.guard.allows("force", force.check()) {
            let field = Field::new(force, true);
            self.make_room_for(&field);
            put_field(&mut self.fields, name, field);
        }
    }

    /// Removes its forces of this name, and gives whether there were any.
    pub fn remove_force(&mut self, name: &str) -> bool {
        remove_field(&mut self.fields, name)
    }

    /// Adds any columns that `field` needs, and fills them in for the particles already here.
    pub(super) fn make_room_for(&mut self, field: &Field) {
        let old = self.layout;
        widen(&mut self.layout, field);
        let layout = self.layout;
        let home =
            if self.recipe.emitter.space == Space::Local { Pose::IDENTITY } else { self.pose };
        for block in self.blocks.iter_mut().filter(|_| layout != old) {
            block.set_columns(layout.columns);
            if let (None, Some(previous)) = (old.previous, layout.previous) {
                block.copy_positions(&layout, previous);
            }
            if let (None, Some(first)) = (old.origin, layout.origin) {
                let origin = home.place(self.recipe.emitter.offset);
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

    pub(super) fn advance(&mut self, step: &Step, seed: u64) {
        let stream = Dice::new(seed, self.serial.into()).word();
        let dice = Dice::new(!stream, step.time.to_bits());
        let plan = Plan { rate: self.start.rate, live: self.live as u32, dice };
        self.schedule.advance(&self.recipe.emitter, plan, step, &mut self.runs);
        let Some(swarm) = &mut self.swarm else {
            return self.simulate(step, stream, self.recipe.emitter.max_particles as usize);
        };
        let asked: u64 = self.runs.iter().map(|run| u64::from(run.count)).sum();
        let (recipe, runs) = (&*self.recipe, std::mem::take(&mut self.runs));
        let births = swarm.record(
            step,
            Emission { recipe, start: &self.start, fields: &self.fields, runs, stream },
        );
        self.numbered += births;
        self.born = (self.numbered as f64 * f64::from(recipe.emitter.chance)).round() as u64;
        self.dropped = self.dropped.saturating_add(asked - births);
        self.live = swarm.ledger.live();
    }

    /// Plays a tick that a swarm has written down. `step` has all its forces.
    pub(crate) fn replay(
        &mut self,
        step: &Step,
        start: &Start,
        runs: &[Run],
        first_number: u64,
        stream: u64,
    ) {
        (self.pose, self.numbered, self.start) = (step.to, first_number, start.clone());
        self.fields.clear();
        self.runs.extend_from_slice(runs);
        step.fields.iter().for_each(|field| self.make_room_for(field));
        self.simulate(step, stream, usize::MAX);
    }

    fn simulate(&mut self, step: &Step, stream: u64, cap: usize) {
        if step.to.handedness() < 0.0 && self.recipe.emitter.space == Space::World {
            self.layout.add(self.layout.rotation.is_some(), |l| &mut l.mirrored, 1);
            self.blocks.iter_mut().for_each(|block| block.set_columns(self.layout.columns));
        }
        let births = self.share_out_births(cap);
        let emitter = &self.recipe.emitter;
        let context = Context {
            step,
            recipe: &self.recipe,
            layout: self.layout,
            start: &self.start,
            fields: &self.fields,
            uniform: Uniform::new(&self.fields, step, emitter.space),
            runs: &self.runs,
            stream,
            id_base: u64::from(self.serial) << 48,
            trail_point: emitter
                .trail
                .as_ref()
                .and_then(|t| self.trail_clock.due(step.time, t.length)),
        };
        each_block(&mut self.blocks, self.live + births, |block| sim::step_block(block, &context));
        self.runs.clear();
        self.live = self.blocks.iter().map(|block| block.live).sum();
        self.born += self.blocks.iter().map(|block| block.born as u64).sum::<u64>();
    }

    /// Gives each block a quota of the births that fit under the cap, earliest blocks first.
    fn share_out_births(&mut self, cap: usize) -> usize {
        let asked: u64 = self.runs.iter().map(|run| u64::from(run.count)).sum();
        let births = asked.min((cap - self.live) as u64) as usize;
        self.dropped = self.dropped.saturating_add(asked - births as u64);
        if births > 0 {
            self.reserve((self.live + births).max(self.expected.min(cap)), cap);
        }

        let (mut left, mut run, mut skip) = (births, 0, 0);
        for block in &mut self.blocks {
            let count = left.min(block.capacity - block.live);
            block.quota = Quota { count, run, skip: skip as u32, number: self.numbered };
            self.numbered += count as u64;
            left -= count;
            skip += count as u64;
            while left > 0 && skip >= u64::from(self.runs[run].count) {
                skip -= u64::from(self.runs[run].count);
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

    pub(super) fn bytes(&self) -> usize {
        let blocks: usize = self.blocks.iter().map(Block::bytes).sum();
        size_of::<Self>() + blocks + self.runs.capacity() * size_of::<Run>()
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

/// Replaces the force called `name`, or adds one.
pub(super) fn put_field(fields: &mut Vec<Field>, name: &str, mut field: Field) {
    match fields.iter_mut().find(|field| field.name() == name) {
        Some(old) => {
            // Moving a force every tick is not to allocate its name every tick.
            field.force.name = old.force.name.take().or_else(|| Some(name.into()));
            *old = field;
        }
        None => {
            field.force.name = Some(name.into());
            fields.push(field);
        }
    }
}

pub(super) fn remove_field(fields: &mut Vec<Field>, name: &str) -> bool {
    let before = fields.len();
    fields.retain(|field| field.name() != name);
    fields.len() < before
}

impl StateHash for RunningEmitter {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&(&self.schedule, &self.runs, &self.start, &self.fields));
        hasher.add(&(self.serial, self.numbered, self.born, self.dropped));
        self.blocks.iter().for_each(|block| block.hash_living(hasher));
    }
}

//! One emitter of a running system.

use super::{Guard, Particle, ParticleBatch};
use crate::between::Between;
use crate::check::limits;
use crate::effect::{CompiledEmitter, Field, Force};
use crate::gpu::GpuEmitter;
use crate::pose::Pose;
use crate::random::SplitMix;
use crate::sim::{Block, Emission, Parent, Plan, Run, Schedule, Start, Step, Store, column};
use emberloop_core::{Color, StateHash, StateHasher};
use std::sync::Arc;

/// An emitter as it runs, from [`ParticleSystem::emitter_mut`](crate::ParticleSystem::emitter_mut).
///
/// Changes to speed, size and colour apply to particles born from then on. A value that is NaN or
/// past its limit is ignored, with a warning in the log.
#[derive(Clone, Debug)]
pub struct RunningEmitter {
    pub(super) store: Store,
    /// Takes the place of the store's particles if they are simulated on the GPU.
    pub(super) gpu: Option<Box<GpuEmitter>>,
    /// The system's, as the game last set it.
    pub(super) pose: Pose,
    pub(super) schedule: Schedule,
    /// The births asked for in the coming tick.
    pub(super) runs: Vec<Run>,
    /// Tells it from every other emitter that its system has had.
    pub(super) serial: u16,
    start: Start,
    fields: Vec<Field>,
    numbered: u64,
    born: u64,
    dropped: u64,
    guard: Guard,
}

impl RunningEmitter {
    /// `spare` gives up its memory.
    pub(super) fn new(
        compiled: &Arc<CompiledEmitter>,
        is_3d: bool,
        serial: u16,
        spare: Option<&mut Self>,
    ) -> Self {
        let emitter = &compiled.emitter;
        let (blocks, runs, mut fields): (Vec<Block>, _, Vec<_>) =
            spare.map_or_else(Default::default, |spare| {
                use std::mem::take;
                spare.clear();
                (take(&mut spare.store.blocks), take(&mut spare.runs), take(&mut spare.fields))
            });
        fields.clone_from(&compiled.fields);

        Self {
            store: Store::new(compiled, is_3d, blocks),
            gpu: None,
            pose: Pose::IDENTITY,
            schedule: Schedule::default(),
            runs,
            serial,
            start: Start {
                rate: emitter.rate,
                speed: emitter.speed,
                size: emitter.size,
                color: None,
            },
            fields,
            numbered: 0,
            born: 0,
            dropped: 0,
            guard: Guard::default(),
        }
    }

    /// Its name, or nothing.
    pub fn name(&self) -> &str {
        &self.store.compiled.emitter.name
    }

    /// How many of its particles are alive.
    pub fn count(&self) -> usize {
        self.gpu.as_ref().map_or(self.store.live, |gpu| gpu.population.live())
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
        self.count() == 0
            && self.runs.is_empty()
            && self.gpu.as_ref().is_none_or(|gpu| gpu.population.numbers().is_empty())
            && self.schedule.is_done(&self.store.compiled.emitter, self.start.rate)
    }

    /// Its living particles, in no particular order.
    pub fn particles(&self) -> impl Iterator<Item = Particle<'_>> {
        self.store
            .blocks
            .iter()
            .flat_map(move |block| (0..block.live).map(move |i| self.particle(block, i)))
    }

    /// Its particles that died in the latest update, as they were at that moment.
    pub fn died(&self) -> impl Iterator<Item = Particle<'_>> {
        self.store.blocks.iter().flat_map(move |block| {
            let kept = |index: &usize| block.get(column::LIFETIME, *index) >= 0.0;
            (block.live..block.len).filter(kept).map(move |index| self.particle(block, index))
        })
    }

    fn particle<'a>(&'a self, block: &'a Block, index: usize) -> Particle<'a> {
        Particle::new(&self.store, &self.pose, block, index)
    }

    /// Like [`ParticleSystem::modify`](crate::ParticleSystem::modify), for this emitter alone.
    pub fn modify(&mut self, change: impl Fn(ParticleBatch<'_>) + Sync) {
        let layout = self.store.layout;
        self.store.modify(&|block| {
            if block.live > 0 {
                change(ParticleBatch::new(block, &layout));
            }
        });
    }

    /// Starts it from the beginning of its delay, if it is stopped or has run its course.
    pub fn start(&mut self) {
        if self.schedule.is_done(&self.store.compiled.emitter, self.start.rate) {
            self.schedule = Schedule::default();
        }
    }

    /// Stops its rates and timed bursts. Its particles live on.
    pub fn stop(&mut self) {
        self.schedule.stopped = true;
    }

    /// Removes its particles at once, without setting off sub-emitters.
    pub fn clear(&mut self) {
        self.store.clear();
        self.gpu.iter_mut().for_each(|gpu| gpu.clear());
        self.runs.clear();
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

    pub(super) fn make_room_for(&mut self, field: &Field) {
        self.store.make_room_for(field, self.pose);
    }

    pub(super) fn advance(&mut self, step: &Step, seed: u64) {
        let stream = SplitMix::new(seed, self.serial.into()).next_u64();
        let rng = SplitMix::new(!stream, step.time.to_bits());
        let plan = Plan { rate: self.start.rate, live: self.count() as u32, rng };
        let emitter = &self.store.compiled.emitter;
        self.schedule.advance(emitter, plan, step, &mut self.runs);
        let emission = Emission {
            start: &self.start,
            fields: &self.fields,
            runs: &self.runs,
            stream,
            first_number: self.numbered,
            id_base: u64::from(self.serial) << 48,
        };
        let births;
        if let Some(gpu) = &mut self.gpu {
            births = gpu.record(step, emitter, emission);
            self.born =
                ((self.numbered + births) as f64 * f64::from(emitter.chance)).round() as u64;
        } else {
            births = self.store.simulate(step, emission, emitter.max_particles as usize);
            self.born += self.store.blocks.iter().map(|block| block.born as u64).sum::<u64>();
        }
        self.numbered += births;
        self.dropped = self.dropped.saturating_add(emission.asked() - births);
        self.runs.clear();
    }

    pub(super) fn bytes(&self) -> usize {
        let blocks: usize = self.store.blocks.iter().map(Block::bytes).sum();
        size_of::<Self>() + blocks + self.runs.capacity() * size_of::<Run>()
    }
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
        self.store.blocks.iter().for_each(|block| block.hash_living(hasher));
    }
}

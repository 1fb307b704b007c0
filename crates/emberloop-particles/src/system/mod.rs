//! A running effect.

mod control;
mod draw;
mod emitter;
mod game;
mod group;
mod guard;
mod particle;
mod spares;
#[cfg(test)]
mod tests;
mod timestep;

pub use control::EmitterKey;
pub use emitter::RunningEmitter;
pub use group::Particles;
pub use particle::{Particle, ParticleBatch, Phase};
pub use spares::Spares;
pub use timestep::Timestep;

use crate::collide::Colliders;
use crate::draw::SortBuffer;
use crate::effect::{Camera3d, Effect, EmitterGraph, Field, Xyz};
use crate::pose::Pose;
use crate::sim::{self, Impact, Step, Tuning};
use emberloop_core::{Rect, Rng, StateHash, StateHasher, Vec2, Vec3};
use fearless_simd::Level;
use guard::Guard;
use std::sync::Arc;
use timestep::Update;

/// The length of a prewarm's steps, whatever the game's tick rate.
const PREWARM_STEP: f32 = 1.0 / 60.0;

/// An [`Effect`] that is running: update it once a tick, and draw it once a frame.
///
/// Outside a game, [`step`](Self::step) and [`draw_at`](Self::draw_at) do the same from plain values.
///
/// It takes its own stream of the game's random numbers in its first update, so it repeats with
/// the game's seed and never disturbs `tick.rng`. A setter that is given a NaN, or a value past its
/// limit, ignores it with a warning in the log.
///
/// Its state is the same for any thread count and vector width. Rates and bursts are thinned by
/// `tick.quality()`; bursts round up, so a single rocket still flies. A particle that flies
/// 1,000,000,000 pixels from the origin vanishes without setting anything off.
///
/// ```
/// # use emberloop_core::*;
/// # use emberloop_particles::*;
/// # let mut driver = TestDriver::new(60);
/// # let tick = driver.tick();
/// let mut fire = ParticleSystem::new(&presets::fire(), (180.0, 500.0));
///
/// // In `update`:
/// fire.set_position((182.0, 500.0));
/// fire.update(tick);
/// assert!(fire.count() > 0);
/// ```
#[derive(Clone, Debug)]
pub struct ParticleSystem {
    emitters: Vec<RunningEmitter>,
    latest: Latest,
    camera: Option<Camera3d>,
    sort_buffer: SortBuffer,
    /// The seconds simulated.
    time: f64,
    effect: Effect,
    graph: Arc<EmitterGraph>,
    fields: Vec<Field>,
    /// Where the next update ends.
    pose: Pose,
    tuning: Tuning,
    time_scale: f32,
    seed: u64,
    seeded: bool,
    next_serial: u16,
    guard: Guard,
}

/// What drawing needs to know of the latest update.
#[derive(Clone, Debug)]
struct Latest {
    /// The game's number for it, if it had one.
    tick: Option<u64>,
    /// Whether any time passed in it.
    has_moved: bool,
    dt: f32,
    from: Pose,
    to: Pose,
    cameras: Option<(Camera3d, Camera3d)>,
}

impl ParticleSystem {
    /// Starts `effect` at `position`. Any prewarm is done now, so the first frame shows it.
    ///
    /// That is before it has its random stream, so prewarmed particles depend on the position and
    /// not on the game's seed.
    pub fn new(effect: &Effect, position: impl Into<Xyz>) -> Self {
        Self::reusing(effect.latest(), position.into().0, None)
    }

    /// `spare` is a system of the same effect, whose memory is taken over.
    fn reusing(effect: &Effect, position: Vec3, spare: Option<Self>) -> Self {
        let (built, camera) = (&effect.0, effect.0.source.camera);
        let (mut emitters, mut fields, sort_buffer) = spare
            .map_or_else(Default::default, |spare| {
                (spare.emitters, spare.fields, spare.sort_buffer)
            });
        fields.clone_from(&built.fields);
        emitters.reserve_exact(built.compiled_emitters.len() - emitters.len());
        for (index, compiled) in built.compiled_emitters.iter().enumerate() {
            let spare = emitters.get_mut(index);
            let mut fresh = RunningEmitter::new(compiled, camera.is_some(), index as u16, spare);
            fresh.gpu = effect.is_for_gpu().then(Box::default);
            match emitters.get_mut(index) {
                Some(place) => *place = fresh,
                None => emitters.push(fresh),
            }
            fields.iter().for_each(|field| emitters[index].make_room_for(field));
        }
        let still = Pose::IDENTITY;
        let mut system = Self {
            latest: Latest {
                tick: None,
                has_moved: false,
                dt: PREWARM_STEP,
                from: still,
                to: still,
                cameras: None,
            },
            next_serial: emitters.len() as u16,
            emitters,
            camera,
            sort_buffer,
            time: 0.0,
            effect: effect.clone(),
            graph: built.graph.clone(),
            fields,
            pose: still,
            tuning: Tuning::default(),
            time_scale: 1.0,
            seed: 0,
            seeded: false,
            guard: Guard::default(),
        };
        system.expect_loads();
        system.teleport(position);
        // Until its first update gives it a seed, this keeps neighbouring prewarms from looking alike.
        system.seed = system.pose.position.state_hash();
        system.prewarm();
        system
    }

    /// Starts again as the effect's file now has it, where and how the game has set it going.
    #[cold]
    fn follow_reload(&mut self) {
        let mut fresh = Self::new(&self.effect, self.pose.position);
        fresh.set_rotation(self.pose.angle);
        fresh.set_scale(self.pose.scale);
        (fresh.tuning, fresh.time_scale) = (self.tuning.clone(), self.time_scale);
        for field in self.fields.iter().filter(|field| field.in_world) {
            fresh.set_force(field.name(), field.force.clone());
        }
        // The prewarm ran before any of that was set.
        fresh.restart();
        if self.emitters.iter().all(|emitter| emitter.schedule.stopped) {
            fresh.stop();
        }
        *self = fresh;
    }

    fn expect_loads(&mut self) {
        for (emitter, load) in self.emitters.iter_mut().zip(&self.graph.loads) {
            // Random lifetimes make the count wander by about its square root.
            emitter.store.expected = (load.peak + 2.0 * load.peak.sqrt()).min(1e6) as usize;
        }
    }

    fn prewarm(&mut self) {
        let seconds = self.effect.0.source.prewarm;
        let steps = (seconds / PREWARM_STEP).round().max(1.0);
        if seconds > 0.0 {
            (0..steps as u32)
                .for_each(|_| self.advance(seconds / steps, 1.0, None, crate::simd::level()));
        }
    }

    /// Advances by one `timestep`, as [`update`](Self::update) does by a game's tick.
    pub fn step(&mut self, timestep: &mut Timestep) {
        self.run(timestep.update(), &mut || timestep.new_rng(), None);
    }

    /// Advances by one `timestep`, with the world's `colliders` as well as the effect's own.
    pub fn step_among(&mut self, timestep: &mut Timestep, colliders: &Colliders) {
        self.run(timestep.update(), &mut || timestep.new_rng(), Some(colliders));
    }

    /// `new_rng` is called only in its first update.
    fn run(
        &mut self,
        update: Update,
        new_rng: &mut dyn FnMut() -> Rng,
        colliders: Option<&Colliders>,
    ) {
        if self.effect.0.newer.get().is_some() {
            self.follow_reload();
        }
        if !self.seeded {
            (self.seed, self.seeded) = (new_rng().next_u64(), true);
        }
        let dt = update.dt * self.time_scale;
        // Anything shorter is as good as frozen, and would only lose itself in rounding.
        (self.latest.tick, self.latest.has_moved) = (update.tick, dt > 1e-7);
        if self.latest.has_moved {
            self.advance(dt, update.quality, colliders, crate::simd::level());
        } else {
            self.teleport(self.pose.position);
            // What happened in the tick before must not be reported again.
            for block in self.emitters.iter_mut().flat_map(|emitter| &mut emitter.store.blocks) {
                block.len = block.live;
                block.impacts.clear();
            }
        }
        let before = self.latest.cameras.map(|(_, now)| now);
        self.latest.cameras = self.camera.map(|now| (before.unwrap_or(now), now));
    }

    fn advance(&mut self, dt: f32, quality: f32, colliders: Option<&Colliders>, level: Level) {
        (self.latest.from, self.latest.to, self.latest.dt) = (self.latest.to, self.pose, dt);
        let step = Step {
            level,
            dt,
            time: self.time,
            quality,
            from: self.latest.from,
            to: self.latest.to,
            fields: &self.fields,
            own_colliders: &self.effect.0.colliders,
            world_colliders: colliders,
            tuning: &self.tuning,
        };
        for manual in self.emitters.iter_mut().flat_map(|emitter| &mut emitter.runs) {
            manual.count = sim::thin(manual.count, quality);
        }
        // Parents go first, so that a child lives out the rest of the tick in which it is born.
        for &index in &self.graph.order {
            self.emitters[index].advance(&step, self.seed);
            let targets = &self.graph.targets[index];
            if !targets.is_empty() {
                let blocks = std::mem::take(&mut self.emitters[index].store.blocks);
                for request in blocks.iter().flat_map(|block| &block.requests) {
                    if let Some(target) = targets[request.sub_emitter] {
                        self.emitters[target].runs.push(request.run);
                    }
                }
                self.emitters[index].store.blocks = blocks;
            }
        }
        self.time += f64::from(dt);
    }

    /// How many particles are alive. For a [GPU effect](crate::EffectBuilder::gpu) it is the
    /// number to expect from their lifetimes, which is the same on every device.
    pub fn count(&self) -> usize {
        self.emitters.iter().map(RunningEmitter::count).sum()
    }

    /// How many particles its emitters have made.
    pub fn born(&self) -> u64 {
        self.emitters.iter().map(RunningEmitter::born).sum()
    }

    /// How many births have been dropped because an emitter was full.
    pub fn dropped(&self) -> u64 {
        self.emitters.iter().map(RunningEmitter::dropped).fold(0, u64::saturating_add)
    }

    /// Whether it has no particles, and will make none unless it is started or asked for a burst.
    pub fn is_finished(&self) -> bool {
        self.emitters.iter().all(RunningEmitter::is_finished)
    }

    /// Whether any of its emitters has a [`Collision`](crate::Collision).
    pub fn collides(&self) -> bool {
        self.emitters.iter().any(|running| running.store.compiled.emitter.collision.is_some())
    }

    /// The living particles, in no particular order.
    pub fn particles(&self) -> impl Iterator<Item = Particle<'_>> {
        self.emitters.iter().flat_map(RunningEmitter::particles)
    }

    /// The particles that died in the latest update, as they were at that moment.
    pub fn died(&self) -> impl Iterator<Item = Particle<'_>> {
        self.emitters.iter().flat_map(RunningEmitter::died)
    }

    /// The collisions of the latest update.
    pub fn impacts(&self) -> impl Iterator<Item = &Impact> {
        self.emitters
            .iter()
            .flat_map(|emitter| &emitter.store.blocks)
            .flat_map(|block| &block.impacts)
    }

    /// The rectangle around the centres of the living particles. It visits each of them.
    pub fn bounds(&self) -> Option<Rect> {
        let points = self.particles().map(|particle| (particle.position(), particle.position()));
        let widen = |a: (Vec2, Vec2), b: (Vec2, Vec2)| (a.0.min(b.0), a.1.max(b.1));
        points.reduce(widen).map(|(min, max)| Rect::from_corners(min, max))
    }

    /// The bytes that it holds for its particles. It keeps what it needed at its busiest.
    ///
    /// A steady tick allocates nothing. A plain particle is 36 bytes, and an emitter adds only what
    /// it uses:
    ///
    /// | for | bytes in 2D |
    /// |---|---|
    /// | quads, sprites, `stretch`, `aspect` or `tumble` | 4 |
    /// | collision, a speed curve, an orbit, a weave or a sub-emitter with a `rate` | 8 |
    /// | radial or tangential force | 8 |
    /// | a look that turns, in world space, once its system has been mirrored | 4 |
    /// | ids | 8 |
    /// | a spiral or weave | 4, and a weave 8 more |
    /// | a trail | 128 |
    pub fn memory_used(&self) -> usize {
        size_of::<Self>() + self.emitters.iter().map(RunningEmitter::bytes).sum::<usize>()
    }

    /// Runs the game's own force or modifier over the particles, in the engine's own arrays.
    ///
    /// Call it before [`update`](Self::update). A large system runs `change` on several threads.
    ///
    /// ```
    /// # use emberloop_core::*;
    /// # use emberloop_particles::*;
    /// # let mut system = ParticleSystem::new(&presets::snow(), (0.0, 0.0));
    /// # let (dt, water_level) = (1.0 / 60.0, 300.0);
    /// system.modify(|batch| {
    ///     for (y, vy) in batch.y.iter().zip(batch.vy) {
    ///         *vy -= (y - water_level).max(0.0) * 8.0 * dt; // buoyancy
    ///     }
    /// });
    /// ```
    pub fn modify(&mut self, change: impl Fn(ParticleBatch<'_>) + Sync) {
        self.emitters.iter_mut().for_each(|emitter| emitter.modify(&change));
    }
}

impl StateHash for ParticleSystem {
    fn hash_state(&self, hasher: &mut StateHasher) {
        // The particles of an effect that asks for the GPU are decoration, wherever they run.
        let emitters = if self.effect.0.source.gpu { &[][..] } else { &self.emitters };
        hasher.add(&(emitters, &self.fields, &self.tuning));
        hasher.add(&(self.pose, self.latest.to, self.time, self.time_scale));
        hasher.add(&(self.seed, self.seeded, self.next_serial));
    }
}

//! A running effect.

mod control;
mod emitter;
mod group;
mod particle;

pub use control::EmitterKey;
pub use emitter::RunningEmitter;
pub use group::Particles;
pub use particle::{Impact, Particle, ParticleBatch, Phase};

use crate::collide::Colliders;
use crate::draw::SortBuffer;
use crate::effect::check::{Checked, Within, limits};
use crate::effect::{Camera3d, Effect, EffectError, Field, Links, Xyz};
use crate::sim::{self, Block, Pose, Step, Tuning};
use emberloop_core::{Rect, StateHash, StateHasher, Tick, Vec2, Vec3};
use fearless_simd::Level;
use std::sync::Arc;

/// The length of a prewarm's steps, whatever the game's tick rate.
const PREWARM_STEP: f32 = 1.0 / 60.0;

/// An [`Effect`] that is running: update it once a tick, and draw it once a frame.
///
/// It takes its own stream of the game's random numbers in its first update, so it repeats with
/// the game's seed and never disturbs `tick.rng`. A setter that is given a NaN, or a value past its
/// limit, ignores it with a warning in the log.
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
    pub(crate) emitters: Vec<RunningEmitter>,
    pub(crate) latest: Latest,
    pub(crate) camera: Option<Camera3d>,
    pub(crate) sort_buffer: SortBuffer,
    /// The seconds simulated.
    pub(crate) time: f64,
    pub(crate) effect: Effect,
    links: Arc<Links>,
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
pub(crate) struct Latest {
    pub tick: Option<u64>,
    pub dt: f32,
    pub from: Pose,
    pub to: Pose,
    pub cameras: Option<(Camera3d, Camera3d)>,
}

impl ParticleSystem {
    /// Starts `effect` at `position`. Any prewarm is done now, so the first frame shows it.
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
        emitters.reserve_exact(built.recipes.len() - emitters.len());
        for (index, recipe) in built.recipes.iter().enumerate() {
            let spare = emitters.get_mut(index);
            let mut fresh = RunningEmitter::new(recipe, camera.is_some(), index as u16, spare);
            fresh.swarm = effect.is_for_gpu().then(Box::default);
            match emitters.get_mut(index) {
                Some(place) => *place = fresh,
                None => emitters.push(fresh),
            }
            fields.iter().for_each(|field| emitters[index].make_room_for(field));
        }
        let still = Pose::IDENTITY;
        let mut system = Self {
            latest: Latest { tick: None, dt: PREWARM_STEP, from: still, to: still, cameras: None },
            next_serial: emitters.len() as u16,
            emitters,
            camera,
            sort_buffer,
            time: 0.0,
            effect: effect.clone(),
            links: built.links.clone(),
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
        // Until there is a tick to ask, this keeps neighbouring prewarms from looking alike.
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
        for (emitter, load) in self.emitters.iter_mut().zip(&self.links.loads) {
            // Random lifetimes make the count wander by about its square root.
            emitter.expected = (load.peak + 2.0 * load.peak.sqrt()).min(1e6) as usize;
        }
    }

    fn prewarm(&mut self) {
        let seconds = self.effect.0.source.prewarm;
        let steps = (seconds / PREWARM_STEP).round().max(1.0);
        if seconds > 0.0 {
            (0..steps as u32)
                .for_each(|_| self.advance(seconds / steps, 1.0, None, crate::wide::level()));
        }
    }

    /// Advances by one tick. Move the system before this, not after.
    pub fn update(&mut self, tick: &mut Tick) {
        self.run_tick(tick, None);
    }

    /// Advances by one tick, with the world's `colliders` as well as the effect's own.
    pub fn update_among(&mut self, tick: &mut Tick, colliders: &Colliders) {
        self.run_tick(tick, Some(colliders));
    }

    fn run_tick(&mut self, tick: &mut Tick, colliders: Option<&Colliders>) {
        if self.effect.0.newer.get().is_some() {
            self.follow_reload();
        }
        if !self.seeded {
            (self.seed, self.seeded) = (tick.new_rng().next_u64(), true);
        }
        let dt = tick.dt * self.time_scale;
        // Anything shorter is as good as frozen, and would only lose itself in rounding.
        if dt > 1e-7 {
            self.advance(dt, tick.quality(), colliders, crate::wide::level());
            self.latest.tick = Some(tick.index);
        } else {
            self.teleport(self.pose.position);
            // What happened in the tick before must not be reported again.
            for block in self.emitters.iter_mut().flat_map(|emitter| &mut emitter.blocks) {
                block.len = block.live;
                block.impacts.clear();
            }
        }
        let before = self.latest.cameras.map(|(_, now)| now);
        self.latest.cameras = self.camera.map(|now| (before.unwrap_or(now), now));
        tick.count_particles(self.count());
    }

    pub(crate) fn advance(
        &mut self,
        dt: f32,
        quality: f32,
        colliders: Option<&Colliders>,
        level: Level,
    ) {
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
        for &index in &self.links.order {
            self.emitters[index].advance(&step, self.seed);
            let targets = &self.links.targets[index];
            if !targets.is_empty() {
                let blocks = std::mem::take(&mut self.emitters[index].blocks);
                for request in blocks.iter().flat_map(|block| &block.requests) {
                    if let Some(target) = targets[request.sub_emitter] {
                        self.emitters[target].runs.push(request.run);
                    }
                }
                self.emitters[index].blocks = blocks;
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
        self.emitters.iter().any(|running| running.recipe.emitter.collision.is_some())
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
        self.emitters.iter().flat_map(|emitter| &emitter.blocks).flat_map(|block| &block.impacts)
    }

    /// The rectangle around the centres of the living particles. It visits each of them.
    pub fn bounds(&self) -> Option<Rect> {
        let points = self.particles().map(|particle| (particle.position(), particle.position()));
        let widen = |a: (Vec2, Vec2), b: (Vec2, Vec2)| (a.0.min(b.0), a.1.max(b.1));
        points.reduce(widen).map(|(min, max)| Rect::from_corners(min, max))
    }

    /// The bytes that it holds for its particles. It keeps what it needed at its busiest.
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

/// Does `work` on each block: on the current pool's threads, if `particles` make that worthwhile.
fn each_block(blocks: &mut [Block], particles: usize, work: impl Fn(&mut Block) + Sync) {
    #[cfg(not(target_family = "wasm"))]
    if particles >= 8 * sim::BLOCK && rayon::current_num_threads() > 1 {
        use rayon::prelude::*;
        return blocks.par_iter_mut().with_min_len(2).for_each(&work);
    }
    #[cfg(target_family = "wasm")]
    let _ = particles;
    blocks.iter_mut().for_each(work);
}

/// Turns away bad values at run time. It warns once, since a setter is often called every tick.
#[derive(Clone, Debug, Default)]
struct Guard {
    warned: bool,
}

impl Guard {
    fn allows(&mut self, setting: &'static str, checked: Checked) -> bool {
        let Err(fault) = checked.within(setting) else { return true };
        if !std::mem::replace(&mut self.warned, true) {
            log::warn!("a particle system is ignoring a value: {}", EffectError::from(fault));
        }
        false
    }

    fn allows_point(&mut self, point: Vec3) -> bool {
        self.allows("position", limits::COORDINATE.vector(point))
    }
}

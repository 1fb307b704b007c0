//! The description of an effect.

mod built_in;
mod camera;
mod compiled;
mod curve;
mod emitter;
pub(crate) mod force;
mod gpu_support;
mod graph;
pub(crate) mod look;
mod modules;
mod point;
mod primitive;
pub(crate) mod shape;
mod sheet;
mod summary;
mod textures;

pub use camera::Camera3d;
pub(crate) use compiled::{CompiledEmitter, Field, Moment};
pub use curve::Curve;
pub(crate) use curve::{Key, KeyValue, TABLE_STEPS, Track};
pub use emitter::{Emitter, Space};
pub use force::{Force, Region};
pub(crate) use gpu_support::{MAX_SEGMENTS, emitter_obstacle};
pub(crate) use graph::{EmitterGraph, check_targets};
pub use look::{Align, Blend, Look, ParticleSprite, Playback, Sort, SpriteFit, Texture};
pub use modules::{Burst, Collision, SubEmitter, Trail};
pub(crate) use modules::{Trigger, Weave};
pub use point::Xyz;
pub(crate) use primitive::Primitive;
pub use shape::EmitterShape;
pub(crate) use sheet::{FrameMetrics, Sheet};
pub use summary::{EmitterSummary, summarize};
pub(crate) use textures::Textures;

use crate::check::{Checked, EffectError, Fault, Within, each, limits};
use crate::collide::{Collider, Colliders};
use emberloop_core::{StateHash, StateHasher, Successor};
use std::sync::Arc;

/// What an effect is made of: emitters, and the forces and colliders that they share.
///
/// It never changes and is cheap to clone. Run it with [`ParticleSystem`](crate::ParticleSystem)
/// or [`Particles`](crate::Particles). It can be built in code, parsed from TOML with
/// `text.parse()`, or loaded as an asset.
///
/// ```
/// # use emberloop_particles::*;
/// let dust = Effect::new(Emitter::new().rate(20.0).speed(10.0..30.0))?;
/// let campfire = Effect::builder()
///     .emitter(Emitter::new().name("flames").rate(80.0))
///     .emitter(Emitter::new().name("smoke").rate(8.0))
///     .force(Force::wind((20.0, -90.0)))
///     .prewarm(2.0)
///     .build()?;
/// # Ok::<(), EffectError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Effect(pub(crate) Arc<Built>);

#[derive(Debug)]
pub(crate) struct Built {
    pub source: EffectBuilder,
    pub compiled_emitters: Vec<Arc<CompiledEmitter>>,
    pub graph: Arc<EmitterGraph>,
    pub fields: Vec<Field>,
    pub colliders: Colliders,
    gpu_obstacle: Option<&'static str>,
    pub newer: Successor<Effect>,
}

impl Effect {
    /// An effect of one emitter.
    pub fn new(emitter: Emitter) -> Result<Self, EffectError> {
        Self::builder().emitter(emitter).build()
    }

    /// Starts an effect with several emitters, or with shared forces, colliders, prewarm or 3D.
    pub fn builder() -> EffectBuilder {
        EffectBuilder::default()
    }

    /// A copy of its description, to make a variation of it.
    ///
    /// ```
    /// # use emberloop_core::*;
    /// # use emberloop_particles::*;
    /// let pink_snow = presets::snow()
    ///     .to_builder()
    ///     .map_emitters(|emitter| emitter.color(Color::hex(0xffc0cb)))
    ///     .build()?;
    /// # Ok::<(), EffectError>(())
    /// ```
    pub fn to_builder(&self) -> EffectBuilder {
        self.latest().0.source.clone()
    }

    /// What it uses that the GPU cannot simulate, such as `"trails"`, if anything.
    ///
    /// The GPU lacks 3D, sub-emitters, trails, weaving, sorting, ids, sprites from several images
    /// or in turn, lifetimes below 0, `overshoot_colors`, `left_behind`, outward bursts with a
    /// spacing, and over 256 collider edges. Such an effect runs as an ordinary one.
    pub fn gpu_obstacle(&self) -> Option<&str> {
        self.0.gpu_obstacle
    }

    /// Itself, unless its file has been reloaded.
    pub(crate) fn latest(&self) -> &Self {
        std::iter::successors(Some(self), |effect| effect.0.newer.get()).last().unwrap_or(self)
    }

    pub(crate) fn is_for_gpu(&self) -> bool {
        self.0.source.gpu && self.0.gpu_obstacle.is_none()
    }
}

/// An effect never changes, so it adds nothing.
impl StateHash for Effect {
    fn hash_state(&self, _: &mut StateHasher) {}
}

/// An [`Effect`] being put together.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct EffectBuilder {
    pub(crate) emitters: Vec<Emitter>,
    pub(crate) forces: Vec<Force>,
    pub(crate) colliders: Vec<Collider<'static>>,
    pub(crate) prewarm: f32,
    pub(crate) camera: Option<Camera3d>,
    pub(crate) gpu: bool,
}

impl EffectBuilder {
    /// Adds an emitter, drawn over those before it.
    pub fn emitter(mut self, emitter: Emitter) -> Self {
        self.emitters.push(emitter);
        self
    }

    /// Replaces each emitter with what `change` makes of it.
    pub fn map_emitters(mut self, change: impl FnMut(Emitter) -> Emitter) -> Self {
        self.emitters = self.emitters.into_iter().map(change).collect();
        self
    }

    /// Adds a force that acts on every emitter's particles.
    pub fn force(mut self, force: Force) -> Self {
        self.forces.push(force);
        self
    }

    /// Adds a collider, measured from the system's position. It stops the particles of emitters
    /// that have a [`Collision`].
    pub fn collider(mut self, collider: Collider<'_>) -> Self {
        self.colliders.push(collider.into_owned());
        self
    }

    /// Starts each system as if it had already run for this many seconds.
    pub fn prewarm(mut self, seconds: f32) -> Self {
        self.prewarm = seconds;
        self
    }

    /// Makes the effect 3D, seen through this camera.
    pub fn camera(mut self, camera: Camera3d) -> Self {
        self.camera = Some(camera);
        self
    }

    /// Simulates the effect on the GPU, which can hold millions of particles.
    ///
    /// They are then decoration: they are outside the state hash, and a game cannot list or modify
    /// them or hear of their impacts. Without compute shaders, or if the effect has a
    /// [module that the GPU lacks](Effect::gpu_obstacle), it runs on the processor, and the log says so.
    ///
    /// It is also simulated on the processor, as it is drawn, while the world's colliders have over
    /// 256 edges or its texture is missing.
    ///
    /// The GPU holds 64 bytes for each particle born within the longest lifetime, and up to 44 more
    /// to draw it. Particles that overlap are drawn oldest first. After a lost device, those of the
    /// last 4,096 ticks are made again.
    pub fn gpu(mut self, gpu: bool) -> Self {
        self.gpu = gpu;
        self
    }

    /// Checks every value against its limit, and makes the effect.
    pub fn build(self) -> Result<Effect, EffectError> {
        Ok(self.finish(&mut Textures::built_in())?)
    }

    pub(crate) fn finish(mut self, textures: &mut Textures) -> Checked<Effect> {
        limits::EMITTERS.count(self.emitters.len()).within("emitter")?;
        self.camera.iter().try_for_each(Camera3d::check).within("camera")?;
        each(&self.emitters, |emitter| emitter.check(self.camera.is_some())).within("emitter")?;
        Force::check_all(&self.forces).within("forces")?;
        each(&self.colliders, Collider::check).within("collider")?;
        limits::PREWARM.check(self.prewarm).within("prewarm")?;

        let graph = EmitterGraph::new(&Vec::from_iter(&self.emitters), true).within("emitter")?;
        let work = graph.loads.iter().map(|load| load.peak + load.rate + load.firings).sum::<f64>();
        if work * f64::from(self.prewarm) > limits::PREWARM_WORK {
            let most = (limits::PREWARM_WORK / work * 100.0).floor() / 100.0;
            let problem = format!(
                "must be at most {most} seconds for so many particles: a prewarm may simulate {} \
                 particle-seconds",
                limits::PREWARM_WORK
            );
            return Err(Fault::new(problem)).within("prewarm");
        }

        let mut compiled_emitters = Vec::new();
        for (index, emitter) in self.emitters.iter_mut().enumerate() {
            textures.resolve(&mut emitter.look).within(index).within("emitter")?;
            compiled_emitters.push(Arc::new(CompiledEmitter::new(emitter.clone())));
        }
        let colliders: Colliders = self.colliders.iter().cloned().collect();
        let gpu_obstacle = gpu_support::obstacle(
            &self.forces,
            self.camera,
            &compiled_emitters,
            colliders.segments().len(),
        );
        if let Some(module) = gpu_obstacle.filter(|_| self.gpu) {
            log::warn!("an effect runs on the CPU, because GPU particles cannot have {module}");
        }
        Ok(Effect(Arc::new(Built {
            gpu_obstacle,
            newer: Successor::default(),
            compiled_emitters,
            graph: Arc::new(graph),
            fields: self.forces.iter().map(|force| Field::new(force.clone(), false)).collect(),
            colliders,
            source: self,
        })))
    }
}

//! Effects that are simulated on the GPU.
//!
//! A tick only writes down what it would do ([`Entry`]) and keeps a [`Ledger`] of births, so all
//! that a game can read is the same on every device. The particles are worked out when they are
//! drawn: by the GPU, which is handed the entries as words, or else by an ordinary emitter that
//! plays them here. Entries are kept for as long as they have a living particle, so either can
//! start from nothing, as after a lost device.

mod ledger;
mod show;
mod tables;
mod words;

pub(crate) use words::Words;

use crate::collide::Piece;
use crate::effect::{EffectBuilder, Field, Recipe, Sort};
use crate::sim::{Pose, Run, Start, Step, Tuning};
use emberloop_canvas::list::GpuParticleStep;
use ledger::Ledger;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock};

/// The most ticks that are remembered. An older particle lives on, but cannot be made again.
const MAX_ENTRIES: usize = 4096;
/// The GPU tries every piece of every collider, so there must be few.
const MAX_PIECES: usize = 256;

/// One emitter's particles.
#[derive(Debug, Default)]
pub(crate) struct Swarm {
    pub ledger: Ledger,
    entries: VecDeque<Arc<Entry>>,
    /// Made when it is first drawn on the GPU, which knows the swarm by them.
    tables: OnceLock<Arc<Vec<u32>>>,
    stand_in: Mutex<Option<show::StandIn>>,
}

/// A copy goes its own way, so it shares no particles with the original.
impl Clone for Swarm {
    fn clone(&self) -> Self {
        Self { ledger: self.ledger.clone(), entries: self.entries.clone(), ..Self::default() }
    }
}

/// All that one tick of an emitter depends on.
#[derive(Debug)]
struct Entry {
    dt: f32,
    time: f64,
    from: Pose,
    to: Pose,
    tuning: Tuning,
    start: Start,
    /// The emitter's forces, then its system's.
    fields: Vec<Field>,
    world: Arc<[Piece]>,
    runs: Vec<Run>,
    first_number: u64,
    stream: u64,
    packed: OnceLock<Arc<GpuParticleStep>>,
}

/// What a running emitter adds to a [`Step`].
pub(crate) struct Emission<'a> {
    pub recipe: &'a Recipe,
    pub start: &'a Start,
    pub fields: &'a [Field],
    pub runs: Vec<Run>,
    pub stream: u64,
}

impl Swarm {
    /// Writes down one tick, and gives how many of its births there is room for.
    pub fn record(&mut self, step: &Step, mut emission: Emission) -> u64 {
        let (emitter, first_number) = (&emission.recipe.emitter, self.ledger.numbers().end);
        let births = self.ledger.advance(emitter, step, &mut emission.runs);
        let world = step.world_colliders.filter(|_| emitter.collision.is_some());
        let pieces = world.map_or(&[][..], |colliders| colliders.pieces());
        let unchanged =
            self.entries.back().map(|last| &last.world).filter(|last| ***last == *pieces);
        self.entries.push_back(Arc::new(Entry {
            dt: step.dt,
            time: step.time,
            from: step.from,
            to: step.to,
            tuning: step.tuning.clone(),
            start: emission.start.clone(),
            fields: [emission.fields, step.fields].concat(),
            world: unchanged.cloned().unwrap_or_else(|| pieces.into()),
            runs: emission.runs,
            first_number,
            stream: emission.stream,
            packed: OnceLock::new(),
        }));
        let needed = self.entries.partition_point(|entry| entry.time < self.ledger.oldest_tick());
        self.entries.drain(..needed.max(self.entries.len().saturating_sub(MAX_ENTRIES)));
        births
    }

    pub fn clear(&mut self) {
        self.ledger.clear();
        self.entries.clear();
    }
}

/// The module, if any, that keeps an emitter off the GPU.
pub(crate) fn emitter_obstacle(recipe: &Recipe) -> Option<&'static str> {
    let emitter = &recipe.emitter;
    let lacking = [
        (!emitter.sub_emitters.is_empty(), "sub-emitters"),
        (emitter.trail.is_some(), "trails"),
        (emitter.weave.is_some(), "weaving"),
        (emitter.sort != Sort::None, "sorting"),
        (emitter.ids, "particle ids"),
        (emitter.lifetime.low() < 0.0, "lifetimes below 0"),
        (emitter.sprites_in_turn, "sprites in turn"),
        (emitter.overshoot_colors, "colours that overshoot"),
        (
            emitter.outward && emitter.bursts.iter().any(|burst| burst.spacing != 0.0),
            "outward bursts with a spacing",
        ),
        (recipe.brush.images() > 1, "sprites from several images"),
    ];
    lacking.into_iter().find_map(|(is_used, name)| is_used.then_some(name))
}

/// The module, if any, that keeps an effect off the GPU.
pub(crate) fn obstacle(
    source: &EffectBuilder,
    recipes: &[Arc<Recipe>],
    pieces: usize,
) -> Option<&'static str> {
    let mut forces =
        source.forces.iter().chain(source.emitters.iter().flat_map(|emitter| &emitter.forces));
    let shared = [
        (forces.any(|force| force.is_left_behind), "spirals that are left behind"),
        (source.camera.is_some(), "3D"),
        (pieces > MAX_PIECES, "over 256 collider edges"),
    ];
    let shared = shared.into_iter().find_map(|(is_used, name)| is_used.then_some(name));
    shared.or_else(|| recipes.iter().find_map(|recipe| emitter_obstacle(recipe)))
}

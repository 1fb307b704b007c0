//! Effects that are simulated on the GPU.
//!
//! A tick only records what it would do (a [`RecordedStep`]) and counts the [`Population`], so all
//! that a game can read is the same on every device. The particles are worked out when they are
//! drawn: by a compute shader, or else by playing the recorded steps on the processor. Steps are
//! kept for as long as they have a living particle, so either can start from nothing, as after a
//! lost device.

mod draw;
mod fallback;
mod population;
mod step;
mod tables;

use crate::effect::Emitter;
use crate::sim::{Emission, Step};
use fallback::CpuFallback;
use population::Population;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock};
use step::RecordedStep;

/// The most ticks that are remembered. An older particle lives on, but cannot be made again.
const MAX_STEPS: usize = 4096;

/// One emitter's particles.
#[derive(Debug, Default)]
pub(crate) struct GpuEmitter {
    pub population: Population,
    steps: VecDeque<Arc<RecordedStep>>,
    /// Made when it is first drawn on the GPU, which tells emitters apart by them.
    tables: OnceLock<Arc<Vec<u32>>>,
    fallback: Mutex<Option<CpuFallback>>,
}

/// A copy goes its own way, so it shares no particles with the original.
impl Clone for GpuEmitter {
    #[inline]
    fn clone(&self) -> Self {
        Self { population: self.population.clone(), steps: self.steps.clone(), ..Self::default() }
    }
}

impl GpuEmitter {
    /// Records one tick, and gives how many of its births there is room for.
    pub fn record(&mut self, step: &Step, emitter: &Emitter, emission: Emission) -> u64 {
        let (mut runs, first_number) = (emission.runs.to_vec(), self.population.numbers().end);
        let births = self.population.advance(emitter, step, &mut runs);
        let world = step.world_colliders.filter(|_| emitter.collision.is_some());
        let segments = world.map_or(&[][..], |colliders| colliders.segments());
        let unchanged =
            self.steps.back().map(|last| &last.world).filter(|last| ***last == *segments);
        self.steps.push_back(Arc::new(RecordedStep {
            dt: step.dt,
            time: step.time,
            from: step.from,
            to: step.to,
            tuning: step.tuning.clone(),
            start: emission.start.clone(),
            fields: [emission.fields, step.fields].concat(),
            world: unchanged.cloned().unwrap_or_else(|| segments.into()),
            runs,
            first_number,
            stream: emission.stream,
            packed: OnceLock::new(),
        }));
        let needed =
            self.steps.partition_point(|recorded| recorded.time < self.population.oldest_tick());
        self.steps.drain(..needed.max(self.steps.len().saturating_sub(MAX_STEPS)));
        births
    }

    pub fn clear(&mut self) {
        self.population.clear();
        self.steps.clear();
    }
}

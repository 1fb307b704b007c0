//! Who was born when, from which follows how many can be expected to be alive.

use crate::effect::Emitter;
use crate::sim::{Run, Step};
use std::collections::VecDeque;
use std::ops::Range;

/// Births within this share of the longest life are counted as one cohort.
const COHORT_SPAN: f64 = 1.0 / 256.0;
/// The dead keep their slots until their cohort is over, up to this many slots for each living one.
const SLOTS_PER_PARTICLE: u64 = 4;
const MAX_SLOTS: u64 = 1 << 24;

#[derive(Clone, Debug, Default)]
pub(crate) struct Population {
    cohorts: VecDeque<Cohort>,
    next_number: u64,
    live: f64,
}

#[derive(Clone, Debug)]
struct Cohort {
    first_number: u64,
    count: f64,
    /// The sum of the times of their births.
    times: f64,
    /// The start of the tick of the first, and the end of that of the last.
    opened: f64,
    closed: f64,
}

impl Population {
    /// The expected number of living particles, leaving aside those that a collision has killed.
    pub fn live(&self) -> usize {
        self.live.round() as usize
    }

    /// The birth numbers of all that may be alive.
    pub fn numbers(&self) -> Range<u64> {
        self.cohorts.front().map_or(self.next_number, |oldest| oldest.first_number)
            ..self.next_number
    }

    /// When the tick began in which the oldest of them was born.
    pub fn oldest_tick(&self) -> f64 {
        self.cohorts.front().map_or(f64::INFINITY, |oldest| oldest.opened)
    }

    pub fn clear(&mut self) {
        self.cohorts.clear();
        self.live = 0.0;
    }

    /// Cuts `runs` down to the births that there is room for, notes them, and gives their count.
    pub fn advance(&mut self, emitter: &Emitter, step: &Step, runs: &mut Vec<Run>) -> u64 {
        let [shortest, longest] = [emitter.lifetime.low(), emitter.lifetime.high()].map(f64::from);
        let (dt, cap) = (f64::from(step.dt), u64::from(emitter.max_particles));
        // One that dies during this tick is still drawn in it.
        while self.cohorts.front().is_some_and(|oldest| oldest.closed + longest <= step.time) {
            self.cohorts.pop_front();
        }
        let slots = (SLOTS_PER_PARTICLE * cap).min(MAX_SLOTS);
        let Range { start, end } = self.numbers();
        let room = cap.saturating_sub(self.live() as u64).min(slots - (end - start));
        let (mut births, mut times) = (0, 0.0);
        runs.retain_mut(|run| {
            run.count = u64::from(run.count).min(room - births) as u32;
            let middle =
                (run.first + run.gap * (run.count.max(1) - 1) as f32 / 2.0).clamp(0.0, 1.0);
            births += u64::from(run.count);
            times += f64::from(run.count) * (step.time + f64::from(middle) * dt);
            run.count > 0
        });

        let (count, now) = (births as f64, step.time + dt);
        match self.cohorts.back_mut() {
            _ if births == 0 => {}
            Some(last) if step.time - last.opened < longest * COHORT_SPAN => {
                (last.count, last.times, last.closed) =
                    (last.count + count, last.times + times, now);
            }
            _ => self.cohorts.push_back(Cohort {
                first_number: end,
                count,
                times,
                opened: step.time,
                closed: now,
            }),
        }
        self.next_number += births;
        let survivors = |cohort: &Cohort| {
            let age = now - cohort.times / cohort.count;
            cohort.count * ((longest - age) / (longest - shortest).max(1e-9)).clamp(0.0, 1.0)
        };
        self.live = self.cohorts.iter().map(survivors).sum::<f64>() * f64::from(emitter.chance);
        births
    }
}

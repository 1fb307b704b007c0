//! When particles are born.

use super::{Run, Step, thin};
use crate::effect::Emitter;
use crate::random::SplitMix;
use emberloop_core::StateHash;

/// Absorbs the rounding of times and rates, so that what is due exactly at a limit is not lost
/// or doubled.
const EPSILON: f64 = 1e-6;

/// An emitter's clock, and the fractions of a particle that it owes.
#[derive(Clone, Debug, Default, StateHash)]
pub(crate) struct Schedule {
    pub stopped: bool,
    time: f64,
    owed_by_time: f64,
    owed_by_distance: f64,
}

/// The part of a tick that lies within one cycle, in seconds from that cycle's start.
struct Window {
    from: f64,
    to: f64,
    /// When the tick began.
    tick: f64,
    dt: f64,
}

impl Window {
    fn fraction(&self, time: f64) -> f32 {
        ((time - self.tick) / self.dt) as f32
    }

    /// The births from adding `per_second` to what is `owed` throughout the window.
    fn flow(&self, owed: &mut f64, per_second: f64) -> Option<Run> {
        let before = *owed;
        let total = before + per_second * (self.to - self.from);
        let count = (total + EPSILON) as u32;
        *owed = (total - f64::from(count)).min(1.0 - 2.0 * EPSILON);
        (count > 0).then(|| Run {
            count,
            first: self.fraction(self.from + (1.0 - before) / per_second),
            gap: (1.0 / (per_second * self.dt)) as f32,
            ..Run::default()
        })
    }
}

impl Schedule {
    /// Whether nothing more will be born unless the game asks.
    pub fn is_done(&self, emitter: &Emitter, rate: f32) -> bool {
        let time = self.time - f64::from(emitter.delay);
        let over = !emitter.looping && emitter.duration.is_some_and(|end| time >= f64::from(end));
        let flows = rate > 0.0 || emitter.rate > 0.0 || emitter.rate_by_distance > 0.0;
        let bursts_remain = emitter.bursts.iter().any(|burst| {
            let repeats =
                burst.every.map_or(0.0, |every| f64::from(every) * (burst.firings() - 1.0));
            emitter.looping || time <= f64::from(burst.at) + repeats + EPSILON
        });
        self.stopped || over || !(flows || emitter.refill || bursts_remain)
    }

    /// Adds this tick's births to `runs`.
    pub fn advance(&mut self, emitter: &Emitter, mut plan: Plan, step: &Step, runs: &mut Vec<Run>) {
        if self.stopped {
            return;
        }
        let (dt, delay) = (f64::from(step.dt), f64::from(emitter.delay));
        let begin = self.time - delay;
        self.time += dt;
        let end = self.time - delay;

        let duration = emitter.duration.map_or(f64::INFINITY, f64::from);
        let period = duration + f64::from(emitter.pause);
        let mut cycle = if emitter.looping { (begin / period) as u64 } else { 0 };
        loop {
            let start = if cycle == 0 { 0.0 } else { cycle as f64 * period };
            let tick = begin - start;
            let window = Window { from: tick.max(0.0), to: (end - start).min(duration), tick, dt };
            if window.from < window.to {
                self.emit(emitter, &window, &mut plan, step, runs);
            }
            cycle += 1;
            if !emitter.looping || cycle as f64 * period >= end {
                break;
            }
        }
    }

    fn emit(
        &mut self,
        emitter: &Emitter,
        window: &Window,
        plan: &mut Plan,
        step: &Step,
        runs: &mut Vec<Run>,
    ) {
        let share = f64::from(step.quality) * f64::from(step.tuning.rate);
        runs.extend(window.flow(&mut self.owed_by_time, f64::from(plan.rate) * share));
        if emitter.rate_by_distance > 0.0 {
            let speed = f64::from(step.from.position.distance(step.to.position)) / window.dt;
            let per_second = f64::from(emitter.rate_by_distance) * speed * share;
            runs.extend(window.flow(&mut self.owed_by_distance, per_second));
        }
        for burst in &emitter.bursts {
            let (at, every) = (f64::from(burst.at), burst.every.map_or(1.0, f64::from));
            let fired_by =
                |time: f64| ((time - at - EPSILON) / every).ceil().min(burst.firings()) as u64;
            for firing in fired_by(window.from)..fired_by(window.to) {
                runs.push(Run {
                    count: thin(plan.rng.count(burst.count), step.quality),
                    first: window.fraction(at + firing as f64 * every),
                    spacing: burst.spacing,
                    ..Run::default()
                });
            }
        }
        if emitter.refill {
            let wanted = thin(emitter.max_particles, step.quality).saturating_sub(plan.live);
            plan.live += wanted;
            runs.push(Run { count: wanted, first: window.fraction(window.from), ..Run::default() });
        }
    }
}

/// What the schedule needs to know about its running emitter.
pub(crate) struct Plan {
    pub rate: f32,
    pub live: u32,
    pub rng: SplitMix,
}

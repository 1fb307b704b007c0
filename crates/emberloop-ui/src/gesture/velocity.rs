//! A finger's velocity from its recent samples.

use emberloop_core::{StateHash, Vec2};

const CAPACITY: usize = 24;
/// Only this much of the past counts, in seconds.
const WINDOW: f64 = 0.1;
/// A finger that has not moved for this long has stopped, in seconds.
const REST: f64 = 0.06;
/// In px/s. Timestamps that a host bunched together could suggest any speed.
const MAX_SPEED: f32 = 12_000.0;

#[derive(Clone, Debug, StateHash)]
pub(crate) struct Trail {
    samples: [(f64, Vec2); CAPACITY],
    count: usize,
}

impl Trail {
    pub(crate) fn new(time: f64, position: Vec2) -> Self {
        Self { samples: [(time, position); CAPACITY], count: 1 }
    }

    pub(crate) fn push(&mut self, time: f64, position: Vec2) {
        // A 1,000 Hz mouse would fill the trail in a few milliseconds, so thin it out.
        let is_crowded = self.count > 1 && time - self.samples[1].0 < WINDOW / CAPACITY as f64;
        if !is_crowded {
            self.samples.rotate_right(1);
            self.count = (self.count + 1).min(CAPACITY);
        }
        self.samples[0] = (time, position);
    }

    /// The slope of the least-squares line through the recent samples, which evens out jitter.
    pub(crate) fn velocity(&self, now: f64) -> Vec2 {
        let (latest, origin) = self.samples[0];
        if now - latest > REST {
            return Vec2::ZERO;
        }
        let recent = self.samples[..self.count].iter().take_while(|s| latest - s.0 <= WINDOW);
        let recent = recent.map(|&(time, position)| ((time - latest) as f32, position - origin));
        let mean =
            recent.clone().map(|(time, _)| time).sum::<f32>() / recent.clone().count() as f32;
        let variance: f32 = recent.clone().map(|(time, _)| (time - mean) * (time - mean)).sum();
        let covariance: Vec2 = recent.map(|(time, position)| position * (time - mean)).sum();
        if variance > 1e-9 {
            (covariance / variance).clamp_length_max(MAX_SPEED)
        } else {
            Vec2::ZERO
        }
    }
}

//! What frames cost.

use emberloop_core::FrameStats;
use std::collections::VecDeque;
use std::time::Duration;

const WINDOW: usize = 240;

/// The seconds that each part of one frame took.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FrameCost {
    pub update: f32,
    pub draw: f32,
    pub render: f32,
}

impl FrameCost {
    pub fn total(self) -> f32 {
        self.update + self.draw + self.render
    }
}

#[derive(Default)]
pub(super) struct Statistics {
    costs: VecDeque<FrameCost>,
    /// The seconds between frames that followed each other.
    gaps: VecDeque<f32>,
    latest: Option<Duration>,
    totals: FrameStats,
}

impl Statistics {
    /// Gives how many frames were missed before this one.
    pub fn add_frame(&mut self, timestamp: Duration, interval: Duration, cost: FrameCost) -> u64 {
        self.totals.frames += 1;
        self.totals.latest_time = cost.total();
        remember(&mut self.costs, cost);
        let gap = self.latest.replace(timestamp).and_then(|last| timestamp.checked_sub(last));
        let Some(gap) = gap else { return 0 };
        remember(&mut self.gaps, gap.as_secs_f32());
        let dropped = (gap.div_duration_f64(interval).round() as u64).saturating_sub(1);
        self.totals.dropped_frames = self.totals.dropped_frames.saturating_add(dropped);
        dropped
    }

    pub fn add_dropped_ticks(&mut self, ticks: u64) {
        self.totals.dropped_ticks += ticks;
    }

    /// Notes that frames are left out on purpose, so that the next does not look late.
    pub fn interrupt(&mut self) {
        self.latest = None;
    }

    pub fn recent_costs(&self) -> &VecDeque<FrameCost> {
        &self.costs
    }

    pub fn summary(&self) -> FrameStats {
        let mut stats = self.totals;
        let count = self.costs.len();
        if count > 0 {
            let mean = |part: fn(&FrameCost) -> f32| {
                self.costs.iter().map(part).sum::<f32>() / count as f32
            };
            stats.update_time = mean(|cost| cost.update);
            stats.draw_time = mean(|cost| cost.draw);
            stats.render_time = mean(|cost| cost.render);
            let mut totals = [0.0; WINDOW];
            totals.iter_mut().zip(&self.costs).for_each(|(total, cost)| *total = cost.total());
            let rank = (count * 99).div_ceil(100) - 1;
            stats.p99_time = *totals[..count].select_nth_unstable_by(rank, f32::total_cmp).1;
        }
        let span: f32 = self.gaps.iter().sum();
        if span > 0.0 {
            stats.fps = self.gaps.len() as f32 / span;
        }
        stats
    }
}

fn remember<T>(window: &mut VecDeque<T>, value: T) {
    if window.len() == WINDOW {
        window.pop_front();
    }
    window.push_back(value);
}

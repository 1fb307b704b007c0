//! The frame-rate cap: which of the display's refreshes get a frame.

use std::time::Duration;

pub(super) struct Pacer {
    cap: Option<Duration>,
    refresh: Duration,
    due: Duration,
}

impl Pacer {
    pub fn new(max_fps: Option<f32>) -> Self {
        let cap = max_fps.map(|fps| Duration::from_secs_f64(1.0 / f64::from(fps)));
        Self { cap, refresh: Duration::from_secs(1) / 60, due: Duration::ZERO }
    }

    pub fn set_refresh_interval(&mut self, interval: Duration) {
        self.refresh = interval.max(Duration::from_micros(100));
    }

    /// The longest that a frame on time takes to follow the one before: whole refreshes.
    pub fn interval(&self) -> Duration {
        let refreshes =
            self.cap.map_or(1.0, |cap| (cap.div_duration_f64(self.refresh) - 0.05).ceil());
        self.refresh * refreshes.max(1.0) as u32
    }

    /// Timestamps jitter, so one that is a little early counts as on time.
    pub fn next_due(&self) -> Duration {
        self.due.saturating_sub(self.refresh / 4)
    }

    pub fn admit(&mut self, now: Duration) -> bool {
        let Some(cap) = self.cap else { return true };
        let clock_went_back = self.due.saturating_sub(now) > cap * 2;
        if now < self.next_due() && !clock_went_back {
            return false;
        }
        // Keeping to the schedule makes the mean rate exact; leaving it avoids a burst after a gap.
        let on_schedule = self.due.abs_diff(now) < cap;
        self.due = if on_schedule { self.due } else { now }.saturating_add(cap);
        true
    }
}

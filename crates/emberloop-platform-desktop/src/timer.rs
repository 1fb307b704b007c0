//! Stands in for vsync where the window system gives none.

use std::time::Duration;

/// The monitor's refreshes as steps from time 0, so that a late wake never shifts later ones.
pub(super) struct RefreshTimer {
    nanos: u64,
}

impl Default for RefreshTimer {
    fn default() -> Self {
        Self::new(None)
    }
}

impl RefreshTimer {
    /// Virtual monitors report no rate or an absurd one, and are taken for 60 Hz.
    pub fn new(millihertz: Option<u32>) -> Self {
        let millihertz = millihertz.filter(|rate| (20_000..=1_000_000).contains(rate));
        Self { nanos: 1_000_000_000_000u64.div_ceil(millihertz.unwrap_or(60_000).into()) }
    }

    pub fn interval(&self) -> Duration {
        Duration::from_nanos(self.nanos)
    }

    pub fn latest_refresh(&self, now: Duration) -> Duration {
        Duration::from_nanos(now.as_nanos() as u64 / self.nanos * self.nanos)
    }

    pub fn refresh_after(&self, time: Duration) -> Duration {
        self.latest_refresh(time) + self.interval()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waking_late_does_not_lower_the_rate() {
        let timer = RefreshTimer::new(Some(144_000));
        let late_wake = |time| timer.refresh_after(time + Duration::from_millis(3));
        let after_a_second = (0..144).fold(Duration::ZERO, |time, _| late_wake(time));
        assert_eq!(after_a_second.as_micros(), 1_000_000);
        assert_eq!(RefreshTimer::new(Some(0)).interval().as_micros(), 16_666);
    }
}

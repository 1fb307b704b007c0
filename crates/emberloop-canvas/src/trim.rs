//! When to give back memory that is kept from frame to frame.

/// How long something must go unused to be let go: four seconds at 60 Hz.
const IDLE_FRAMES: u32 = 240;
/// Less than this is not worth allocating again.
const SPARED_BYTES: usize = 256 << 10;

/// Counts frames, to tell when a cache should be [aged](crate::Cache::age).
#[derive(Debug, Default)]
pub struct IdleClock(u32);

impl IdleClock {
    /// Notes a frame, and gives whether it ends a period.
    pub fn tick(&mut self) -> bool {
        self.0 = (self.0 + 1) % IDLE_FRAMES;
        self.0 == 0
    }
}

/// Watches buffers that only grow, so that one burst does not hold its memory for good.
#[derive(Debug, Default)]
pub struct HighWaterMark {
    clock: IdleClock,
    peak: usize,
    recent_peak: usize,
}

impl HighWaterMark {
    /// Notes the bytes that a frame used, and gives whether the buffers should now be dropped.
    pub fn should_shrink(&mut self, used: usize) -> bool {
        (self.peak, self.recent_peak) = (self.peak.max(used), self.recent_peak.max(used));
        let should_shrink = self.clock.tick()
            && self.peak > 4 * std::mem::take(&mut self.recent_peak) + SPARED_BYTES;
        self.peak = if should_shrink { 0 } else { self.peak };
        should_shrink
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drops(used: impl Fn(u32) -> usize) -> usize {
        let mut high_water = HighWaterMark::default();
        (0..10 * IDLE_FRAMES).filter(|&frame| high_water.should_shrink(used(frame))).count()
    }

    #[test]
    fn a_burst_is_given_back_once_and_a_load_that_returns_is_not() {
        assert_eq!(drops(|frame| if frame < 5 { 16 << 20 } else { 1000 }), 1);
        assert_eq!(drops(|frame| if frame % 200 == 0 { 16 << 20 } else { 0 }), 0);
        assert_eq!(drops(|frame| if frame < 5 { 100_000 } else { 0 }), 0);
    }
}

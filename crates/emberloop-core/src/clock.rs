//! From the display's timestamps to whole ticks, in integers.

use std::time::Duration;

/// A time scale of 1 in fixed point.
const UNIT_SCALE: u128 = 1 << 16;
const MAX_SCALE: f32 = 100.0;
/// Progress is counted in nanoseconds x ticks a second x scale, so every rate divides exactly.
const ONE_TICK: u128 = 1_000_000_000 * UNIT_SCALE;
/// A timestamp this far back is noise; one further back comes from a clock that was reset.
const JITTER: Duration = Duration::from_millis(50);

/// Decides how many ticks each frame runs, and how far between two ticks it is drawn.
#[derive(Clone, Debug)]
pub struct Clock {
    rate: u32,
    max_frame_time: Duration,
    max_ticks: u32,
    scale: u128,
    latest: Option<Duration>,
    progress: u128,
}

/// What one frame has to do.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ClockStep {
    /// The ticks to run.
    pub ticks: u32,
    /// The ticks that were due as well, and have been given up.
    pub dropped_ticks: u64,
    /// The seconds since the frame before, clamped and scaled.
    pub dt: f32,
}

impl Clock {
    /// A clock of `rate` ticks a second, which counts no frame as longer than `max_frame_time`
    /// and runs at most `max_ticks` in one.
    pub fn new(rate: u32, max_frame_time: Duration, max_ticks: u32) -> Self {
        Self { rate, max_frame_time, max_ticks, scale: UNIT_SCALE, latest: None, progress: 0 }
    }

    /// Moves on to the frame at `now`, measured from any fixed moment. The first takes no time.
    pub fn advance(&mut self, now: Duration) -> ClockStep {
        // Starting a nanosecond early makes up for timestamps having been rounded to whole ones,
        // which could leave every frame just short of its tick.
        let before = self.latest.unwrap_or(now.saturating_sub(Duration::from_nanos(1)));
        let is_jitter = now < before && before - now <= JITTER;
        self.latest = Some(if is_jitter { before } else { now });

        let elapsed = now.saturating_sub(before).min(self.max_frame_time);
        let nanos = elapsed.as_nanos().min(u64::MAX.into());
        self.progress += nanos * u128::from(self.rate) * self.scale;
        let due = self.progress / ONE_TICK;
        self.progress %= ONE_TICK;

        // Running fast on purpose is not falling behind.
        let cap = u128::from(self.max_ticks) * self.scale.div_ceil(UNIT_SCALE);
        let ticks = due.min(cap).min(u32::MAX.into());
        ClockStep {
            ticks: ticks as u32,
            dropped_ticks: (due - ticks) as u64,
            dt: elapsed.as_secs_f32() * self.time_scale(),
        }
    }

    /// How much of the next tick has passed, from 0 to 1.
    pub fn alpha(&self) -> f32 {
        (self.progress as f64 / ONE_TICK as f64) as f32
    }

    /// Makes the next frame take no time, however late it comes.
    pub fn suspend(&mut self) {
        self.latest = None;
    }

    /// Notes that the next tick has been run before it was due.
    pub fn skip_to_tick(&mut self) {
        self.progress = 0;
    }

    /// Simulated seconds to each real second.
    pub fn time_scale(&self) -> f32 {
        self.scale as f32 / UNIT_SCALE as f32
    }

    /// Sets the time scale, within 0 to 100. Ticks keep their length and come more or less often.
    pub fn set_time_scale(&mut self, scale: f32) {
        if !scale.is_nan() {
            self.scale = (scale.clamp(0.0, MAX_SCALE) * UNIT_SCALE as f32).round() as u128;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn started(rate: u32) -> Clock {
        let mut clock = Clock::new(rate, Duration::from_millis(250), 5);
        clock.advance(Duration::ZERO);
        clock
    }

    #[test]
    fn an_hour_does_not_drift() {
        let mut clock = started(60);
        let frames = (1..=144 * 3600).map(|n| Duration::from_nanos(n * 1_000_000_000 / 144));
        assert_eq!(frames.map(|now| clock.advance(now).ticks).sum::<u32>(), 60 * 3600);
        assert_eq!(clock.alpha(), 0.0);
    }

    #[test]
    fn a_clock_that_was_reset_does_not_freeze_the_game() {
        let mut clock = started(100);
        clock.advance(Duration::from_secs(1000));
        assert_eq!(clock.advance(Duration::ZERO).ticks, 0);
        assert_eq!(clock.advance(Duration::from_millis(10)).ticks, 1);
    }

    #[test]
    fn fast_forward_is_not_capped_as_lag() {
        let mut clock = started(100);
        clock.set_time_scale(8.0);
        assert_eq!(clock.advance(Duration::from_millis(10)).ticks, 8);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_timestamps_give_bounded_steps(nanos in prop::collection::vec(any::<u64>(), 1..50), shift in 0..45) {
            let mut clock = started(60);
            for now in nanos {
                let step = clock.advance(Duration::from_nanos(now >> shift));
                prop_assert!(step.ticks <= 5 && (0.0..=0.25).contains(&step.dt));
                prop_assert!((0.0..=1.0).contains(&clock.alpha()));
            }
        }

        #[test]
        fn ticks_depend_only_on_the_total_time(steps in prop::collection::vec(0..16_000_000u64, 1..200), rate in 1..300u32) {
            let (mut clock, mut now, mut ticks) = (started(rate), 0, 0);
            for step in steps {
                now += step;
                ticks += u64::from(clock.advance(Duration::from_nanos(now)).ticks);
            }
            prop_assert_eq!(ticks, now * u64::from(rate) / 1_000_000_000);
        }
    }
}

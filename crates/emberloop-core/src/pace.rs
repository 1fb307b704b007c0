//! Slow motion and hit-stop: how much of the game's time each tick is worth.

use crate::{StateHash, Tick, Ticker};

/// Any slower, and a tick's movement is lost in rounding.
const MIN_SCALE: f32 = 0.001;
const MAX_SCALE: f32 = 4.0;
/// The longest hit-stop, in seconds.
const MAX_STOP: f32 = 10.0;

/// The game's own speed.
#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
pub struct Pace {
    scale: f32,
    stopped_ticks: u32,
    /// The ticks by which the game's time is behind the player's.
    lost: f64,
}

impl Pace {
    pub(crate) const STEADY: Self = Self { scale: 1.0, stopped_ticks: 0, lost: 0.0 };

    /// Gives the share of the next tick that the game lives through, and the ticks lost by its end.
    pub(crate) fn next(&mut self) -> (f32, f64) {
        let share = if self.stopped_ticks > 0 { 0.0 } else { self.scale };
        self.stopped_ticks = self.stopped_ticks.saturating_sub(1);
        self.lost += 1.0 - f64::from(share);
        (share, self.lost)
    }
}

impl Ticker {
    /// The game's speed, if it has ever left the usual one.
    pub fn pace(&self) -> Option<Pace> {
        Some(self.tick().pace).filter(|pace| *pace != Pace::STEADY)
    }

    /// The share of the latest tick that the game lived through: 0 in a hit-stop.
    pub fn share(&self) -> f32 {
        self.lived.0
    }
}

impl Tick {
    /// Multiplies [`dt`](Self::dt) from the next tick on, by 0 to 4: 0.25 is slow motion. Ticks
    /// come as often as ever, so input and controls are as quick. Less than 0.001 counts as 0,
    /// and a NaN is ignored.
    pub fn set_time_scale(&mut self, scale: f32) {
        if !scale.is_nan() {
            self.pace.scale = if scale < MIN_SCALE { 0.0 } else { scale.min(MAX_SCALE) };
        }
    }

    /// What [`set_time_scale`](Self::set_time_scale) was last given. At first it is 1.
    pub fn time_scale(&self) -> f32 {
        self.pace.scale
    }

    /// Makes [`dt`](Self::dt) 0 for the next `seconds` of real time, up to 10. A blow takes about
    /// 0.06. Stops that overlap do not add up.
    pub fn hit_stop(&mut self, seconds: f32) {
        let ticks = (seconds.clamp(0.0, MAX_STOP) / self.real_dt).round() as u32;
        self.pace.stopped_ticks = self.pace.stopped_ticks.max(ticks);
    }
}

#[cfg(test)]
mod tests {
    use crate::{StateMachine, TestDriver, math};

    #[test]
    fn a_stop_holds_the_games_time_and_then_the_scale_applies() {
        let mut driver = TestDriver::new(10);
        let tick = driver.tick();
        tick.set_time_scale(0.5);
        [0.2, 0.1, f32::NAN, -1.0].into_iter().for_each(|seconds| tick.hit_stop(seconds));
        let mut clocks = || {
            let tick = driver.tick();
            (tick.dt, tick.time, tick.real_time)
        };
        let wanted = [(0.0, 0.1, 0.2), (0.0, 0.1, 0.3), (0.05, 0.15, 0.4)];
        assert_eq!([clocks(), clocks(), clocks()], wanted);
    }

    #[test]
    fn a_scale_is_kept_within_its_limits() {
        let mut driver = TestDriver::new(60);
        let tick = driver.tick();
        for (given, kept) in [(9.0, 4.0), (f32::NAN, 4.0), (1e-30, 0.0), (-1.0, 0.0)] {
            tick.set_time_scale(given);
            assert_eq!(tick.time_scale(), kept);
        }
    }

    #[test]
    fn the_clock_of_frames_never_jumps_and_a_state_counts_the_games_time() {
        let (mut driver, mut machine) = (TestDriver::new(10), StateMachine::new(()));
        for scale in [0.0, 0.0, 4.0, 0.01, 1.0, 0.5] {
            let before = driver.frame(1.0).time;
            let tick = driver.tick();
            tick.set_time_scale(scale);
            while machine.step(tick).is_some() {}
            assert!((f64::from(machine.elapsed()) - tick.time).abs() < 1e-6);
            let dt = f64::from(tick.dt);
            assert!((driver.frame(0.5).time - before - dt / 2.0).abs() < 1e-6);
        }
        assert_eq!(math::approach(1.0, 2.0, f32::INFINITY, 0.0), 1.0);
    }
}

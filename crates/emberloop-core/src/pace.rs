//! Slow motion and hit-stop: how much of the game's time each tick is worth.

use crate::{StateHash, Tick, Ticker};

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
}

impl Tick {
    /// Multiplies [`dt`](Self::dt) from the next tick on, by 0 to 4: 0.25 is slow motion. Ticks
    /// come as often as ever, so input and controls are as quick. A NaN is ignored.
    pub fn set_time_scale(&mut self, scale: f32) {
        if !scale.is_nan() {
            self.pace.scale = scale.clamp(0.0, MAX_SCALE) + 0.0;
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

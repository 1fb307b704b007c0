//! Turns a mix down just before it would clip. One that stays within full scale is left exactly
//! as it is, though [`LOOK_AHEAD`] frames later.

use kira::{Frame, effect::Effect, info::Info};

/// 2 ms, over which the gain comes down to meet a peak.
pub(crate) const LOOK_AHEAD: usize = 96;
/// Where a peak that is too high ends up. The margin covers what is released while it approaches.
const CEILING: f32 = 0.95;
/// 30 ms, so that the gain stays still through each cycle of the lowest notes.
const HOLD: u32 = 1440;
/// The factor by which the gain recovers in a frame: 58 dB a second.
const RELEASE: f32 = 1.0 + 1.0 / 7200.0;

pub(crate) struct Limiter {
    /// A ring of the latest frames, each with what `target` was when it came.
    recent: [(Frame, f32); LOOK_AHEAD],
    oldest: usize,
    /// Of those targets. It is exact, as they have far fewer digits.
    sum: f64,
    target: f32,
    /// The frames until the target starts to recover.
    hold: u32,
}

impl Limiter {
    pub fn new() -> Self {
        let recent = [(Frame::ZERO, 1.0); LOOK_AHEAD];
        Self { recent, oldest: 0, sum: LOOK_AHEAD as f64, target: 1.0, hold: 0 }
    }

    /// The gain is the mean of the targets since the frame that is leaving came in. Each of them
    /// allows for that frame, so their mean does too, and it has no steps.
    fn step(&mut self, frame: Frame) -> Frame {
        let peak = frame.left.abs().max(frame.right.abs());
        if self.hold == 0 {
            self.target = (self.target * RELEASE).min(1.0);
        }
        self.hold = self.hold.saturating_sub(1);
        if peak > 1.0 && CEILING / peak <= self.target {
            (self.target, self.hold) = (CEILING / peak, HOLD);
        }
        let gain = (self.sum / LOOK_AHEAD as f64) as f32;
        let (leaving, target) =
            std::mem::replace(&mut self.recent[self.oldest], (frame, self.target));
        self.sum += f64::from(self.target) - f64::from(target);
        self.oldest = (self.oldest + 1) % LOOK_AHEAD;
        leaving * gain
    }
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], _: f64, _: &Info) {
        frames.iter_mut().for_each(|frame| *frame = self.step(*frame));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use emberloop_core::Rng;

    #[test]
    fn no_peak_gets_through_and_quiet_sound_is_untouched_afterwards() {
        let mut rng = Rng::new(3);
        for _ in 0..20 {
            let mut limiter = Limiter::new();
            for _ in 0..60 {
                let level = [0.5, 1.01, 1.5, 9.0, 500.0][rng.range(0..5usize)];
                for _ in 0..[1, 7, 100, 1500][rng.range(0..4usize)] {
                    let [left, right] = [(); 2].map(|()| level * rng.range(-1.0..1.0f32));
                    let out = limiter.step(Frame::new(left, right));
                    assert!(out.left.abs().max(out.right.abs()) <= 1.0, "{out:?}");
                }
            }
            let quiet = Frame::new(1.0, -0.3);
            assert_eq!((0..50_000).map(|_| limiter.step(quiet)).fold(quiet, |_, out| out), quiet);
        }
    }
}

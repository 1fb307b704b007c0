//! The display's rate, where a system tells only the time of each frame.

use std::time::Duration;

const SAMPLES: usize = 24;
/// Until a rate has been seen, so that a slow display is known before quality is first judged.
const FIRST_SAMPLES: usize = 5;
const SIXTY_HERTZ: Duration = Duration::from_nanos(16_666_667);
/// A little under 24 Hz.
const SLOWEST: Duration = Duration::from_millis(43);

#[derive(Default)]
pub(super) struct RefreshMeter {
    last: Option<Duration>,
    gaps: Vec<Duration>,
    /// The seconds that each drawn frame took meanwhile.
    work: Vec<f32>,
    interval: Option<Duration>,
}

impl RefreshMeter {
    pub fn add_work(&mut self, seconds: f32) {
        if self.work.len() < SAMPLES {
            self.work.push(seconds);
        }
    }

    /// Gives the interval between refreshes, each time that enough frames have come to tell it.
    pub fn observe(&mut self, timestamp: Duration) -> Option<Duration> {
        let gap =
            timestamp.checked_sub(self.last.replace(timestamp)?).filter(|gap| !gap.is_zero())?;
        self.gaps.push(gap);
        let count = self.gaps.len();
        (count == if self.interval.is_some() { SAMPLES } else { FIRST_SAMPLES }).then(|| {
            // Missed frames only lengthen gaps, and jitter shortens a few.
            let usual = *self.gaps.select_nth_unstable(count / 3).1;
            if usual <= SIXTY_HERTZ.mul_f32(1.1) || self.is_the_displays(usual) {
                self.interval = Some(usual);
            } else if self.interval.is_some() {
                self.interval = Some(SIXTY_HERTZ);
            }
            self.gaps.clear();
            self.work.clear();
            self.interval.unwrap_or(SIXTY_HERTZ)
        })
    }

    /// Whether a long gap is a slow display's, as in a power-saving mode, and not frames missed on a
    /// quicker one. Those would come out of step with it, or take long enough to explain it.
    fn is_the_displays(&self, usual: Duration) -> bool {
        let is_in_step = |gap: &&Duration| {
            let refreshes = gap.div_duration_f32(usual);
            (refreshes - refreshes.round().max(1.0)).abs() < 0.2
        };
        let is_heavy = |seconds: &&f32| **seconds > 0.4 * usual.as_secs_f32();
        let is_known =
            self.interval.is_some_and(|known| is_in_step(&&known) && known < usual * 3 / 2);
        usual <= SLOWEST
            && self.gaps.iter().all(|gap| is_in_step(&gap))
            && (is_known || self.work.iter().filter(is_heavy).count() <= self.gaps.len() / 3)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missed_frames_do_not_hide_the_rate() {
        let rate = |micros: u64, work: f32, is_shown: fn(&u64) -> bool| {
            let (mut meter, frames) = (RefreshMeter::default(), (0..200).filter(is_shown));
            let observe = |frame| {
                meter.add_work(work);
                meter.observe(Duration::from_micros(frame * micros))
            };
            frames.filter_map(observe).last().unwrap().as_micros()
        };
        assert_eq!(rate(8_333, 0.001, |frame| frame % 4 != 0), 8_333);
        assert_eq!(rate(16_667, 0.001, |frame| frame % 3 == 0), 16_666);
        assert_eq!(rate(16_667, 0.020, |frame| frame % 2 == 0), 16_666);
        assert_eq!(rate(16_667, 0.001, |frame| [0, 2].contains(&(frame % 5))), 16_666);
        assert_eq!(rate(33_333, 0.001, |frame| frame % 9 != 0), 33_333);
    }
}

//! Which parts of a window's buffer to write, and which to present.

use emberloop_canvas::PixelRect;
use std::collections::VecDeque;
use std::time::Duration;

/// A window system has up to this many buffers, which it hands out in turn.
const MOST_BUFFERS: usize = 3;
/// Without a compositor, X11 loses what was covered. Its request for that can be merged with one of
/// ours, and so go unseen, and therefore the whole window is presented this often.
const REFRESH: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Changes {
    /// What each of the latest frames changed, newest first.
    frames: VecDeque<Vec<PixelRect>>,
    last_whole: Option<Duration>,
}

impl Changes {
    /// Notes that the window or its buffers may have lost their pixels.
    pub fn forget(&mut self) {
        *self = Self::default();
    }

    /// Notes what a frame has changed, and gives what to write to a buffer that was presented `age`
    /// frames ago, or never for 0, and then what to present.
    pub fn add(
        &mut self,
        changed: Vec<PixelRect>,
        whole: PixelRect,
        age: u8,
        now: Duration,
    ) -> [Vec<PixelRect>; 2] {
        self.frames.truncate(MOST_BUFFERS - 1);
        self.frames.push_front(if self.frames.is_empty() { vec![whole] } else { changed });
        let missed = Vec::from_iter(self.frames.iter().take(age.into()).flatten().copied());
        let is_known = (1..=self.frames.len()).contains(&age.into());
        let is_less = missed.iter().map(|area| area.area()).sum::<u64>() < whole.area();
        let written = if is_known && is_less { missed } else { vec![whole] };
        if self.last_whole.is_some_and(|last| now < last + REFRESH) {
            return [written, self.frames[0].clone()];
        }
        self.last_whole = Some(now);
        [written, vec![whole]]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buffer_is_given_all_that_it_missed_and_only_the_change_is_presented() {
        let (mut changes, whole) = (Changes::default(), PixelRect::of_size(100, 100));
        let spot = |x: i32| PixelRect::new(x, 0, x + 1, 1);
        let mut add =
            |x, age, ms| changes.add(vec![spot(x)], whole, age, Duration::from_millis(ms));
        assert_eq!(add(1, 1, 0), [[whole], [whole]]);
        assert_eq!(add(2, 2, 16), [[whole], [spot(2)]]);
        assert_eq!(add(3, 2, 32), [vec![spot(3), spot(2)], vec![spot(3)]]);
        assert_eq!(add(4, 1, 48), [[spot(4)], [spot(4)]]);
        assert_eq!(add(5, 0, 64), [[whole], [spot(5)]]);
        assert_eq!(add(6, 9, 80), [[whole], [spot(6)]]);
        assert_eq!(add(7, 1, 1000), [[spot(7)], [whole]]);
    }
}

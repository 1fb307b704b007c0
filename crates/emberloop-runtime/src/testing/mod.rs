//! Testing a game in an ordinary `#[test]`, with no window.
//!
//! | to | use |
//! |---|---|
//! | play it, and read its state | [`Headless`] |
//! | compare a frame with a picture that was approved | [`Golden`] |
//! | see that frame rate changes nothing | [`assert_repeatable`] |
//! | hunt for panics | [`RandomPlayer`] |

mod golden;
mod hands;
mod random_player;

pub use emberloop_canvas::DrawnText;
pub use golden::Golden;
pub use random_player::{Crash, RandomPlayer};

use crate::{App, Headless, HeadlessOptions};
use emberloop_core::Result;

/// Plays the game for `seconds`, and then gives the same input to new runs at 24, 30, 60 and 144
/// frames a second. The input is its [autoplay script](App::autoplay)'s or, without one, a
/// [`RandomPlayer`]'s.
///
/// # Panics
/// If a run's state ever differs, with the tick and the fields that do; or if the game fails.
#[track_caller]
pub fn assert_repeatable(app: impl Fn() -> App, seconds: f64) {
    let record = || -> Result<_> {
        let first = app();
        if first.autoplay.is_none() {
            return Ok(RandomPlayer::new(0).play(first, seconds)?);
        }
        let mut run = Headless::start(first, HeadlessOptions::new().autoplay(true).record(true))?;
        run.advance(seconds)?;
        run.recording().ok_or_else(|| emberloop_core::Error::new("the run is too large to record"))
    };
    let replay = match record() {
        Ok(replay) => replay,
        Err(error) => panic!("{error}"),
    };
    for fps in [24.0, 30.0, 60.0, 144.0] {
        let run = Headless::start(app(), HeadlessOptions::new().fps(fps).replay(&replay));
        if let Err(error) = run.and_then(|mut run| run.finish_replay()) {
            panic!("at {fps} frames a second, {error}");
        }
    }
}

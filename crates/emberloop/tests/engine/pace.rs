//! The time scale and hit-stop, through the whole loop.

use crate::{scripted, start};
use emberloop::{App, HeadlessOptions, prelude::*, world::*};
use std::cell::Cell;

#[test]
fn the_pace_is_in_the_state_hash_and_replays() {
    let app = |scale: f32| {
        let update = move |_: &mut (), tick: &mut Tick| tick.set_time_scale(scale);
        scripted(Config::new("Pace"), |_| (), update)
    };
    let [steady, slow] = [1.0, 0.5].map(|scale| {
        let mut run = start(app(scale), HeadlessOptions::new().record(true));
        run.advance(1.0).unwrap();
        run
    });
    assert_ne!(steady.state_hash(), slow.state_hash());
    let replay = slow.recording().unwrap();
    for scale in [0.5, 0.25] {
        let mut run = start(app(scale), HeadlessOptions::new().replay(&replay));
        let outcome = run.finish_replay();
        assert_eq!(outcome.is_ok() && run.divergence().is_none(), scale == 0.5);
    }
}

/// Half a second of slow motion, which a timer ends, and then a stop.
#[derive(StateHash)]
struct Slowed {
    timer: Timer,
    #[state_hash(skip)]
    clocks: Cell<[f64; 4]>,
}

impl Game for Slowed {
    fn update(&mut self, tick: &mut Tick) {
        if self.timer.update(tick) {
            tick.set_time_scale(1.0);
            tick.hit_stop(0.25);
        }
    }

    fn draw(&self, _: &mut Canvas, frame: &Frame) {
        let [time, _, sum, real_sum] = self.clocks.get();
        assert!(frame.time >= time && frame.dt >= 0.0);
        let sums = [sum + f64::from(frame.dt), real_sum + f64::from(frame.real_dt)];
        self.clocks.set([frame.time, frame.real_time, sums[0], sums[1]]);
    }
}

#[test]
fn the_clock_of_frames_follows_it_at_any_frame_rate() {
    for fps in [20.0, 60.0, 144.0] {
        let app = App::new(Config::new("Pace"), |setup| {
            setup.set_time_scale(0.25);
            Ok(Slowed { timer: Timer::after(0.5).real_time(), clocks: Cell::default() })
        });
        let mut run = start(app, HeadlessOptions::new().fps(fps));
        run.advance(1.0).unwrap();
        let found = run.game::<Slowed>().clocks.get();
        // The picture is a tick behind, and shows setup's at full speed.
        let paced = 0.125 + 0.25;
        for (found, wanted) in found.into_iter().zip([paced, 1.0, paced, 1.0]) {
            assert!((found - wanted).abs() < 1e-3, "{found} is not {wanted} at {fps}");
        }
    }
}

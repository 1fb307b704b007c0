//! Gamepads, the calendar and links, as a real host gives and takes them.

use super::*;
use crate::Replay;
use crate::replay::{Player, Recording};
use emberloop_core::{Date, Moment, PadState};
use std::cell::Cell;
use std::rc::Rc;

/// A recorded run, and the clock of its device.
struct Device {
    rig: Rig,
    clock: Rc<Cell<Moment>>,
}

impl Device {
    fn new(date: Option<Date>) -> Self {
        let clock = Rc::new(Cell::new(Moment { millis: 1_800_000_000_000, offset: 3600 }));
        let read = clock.clone();
        let services = Services {
            calendar: Some(Box::new(move || read.get())),
            date,
            recording: Some(Recording::default()),
            ..Services::default()
        };
        Self { rig: Rig::with(App::new(config(), |_| Ok(Probe::default())), services), clock }
    }

    fn pass(&mut self, frames: u32, millis: i64) {
        for _ in 0..frames {
            self.clock.set(self.clock.get().plus(millis));
            self.rig.frame_after(millis as f64 / 1000.0);
        }
    }

    fn date(&self) -> Date {
        self.rig.runner.simulation().latest_tick().date()
    }

    /// The recorded events since setup that pass the test.
    fn count(&self, test: fn(&Event) -> bool) -> usize {
        let replay = Replay::from_bytes(self.rig.runner.simulation().recording().unwrap()).unwrap();
        let make = App::new(config(), |_| Ok(Probe::default())).make;
        let mut again = Simulation::replaying(&replay, &make).unwrap();
        (0..2).for_each(|_| again.finish_stage().unwrap());
        let mut count = 0;
        while let Some(events) = again.player().and_then(Player::peek) {
            count += events.iter().filter(|event| test(event)).count();
            again.tick();
        }
        assert_eq!(again.latest_tick().date(), self.date());
        count
    }

    fn pad(&mut self, index: u8, buttons: u32, x: i8) {
        let state = PadState { buttons, axes: [x, 0, 0, 0, 0, 0] };
        self.rig.runner.handle(HostEvent::Gamepad(index, Some(state)));
    }
}

#[test]
fn the_date_needs_an_event_only_when_the_clock_or_the_zone_has_moved() {
    let corrections = |device: &Device| device.count(|event| matches!(event, Event::Date(_)));
    let mut device = Device::new(None);
    assert_eq!(device.date(), Date::new(1_800_000_000, 3600));
    [7, 16, 70].into_iter().for_each(|millis| device.pass(500, millis));
    assert_eq!((device.date().unix_seconds(), corrections(&device)), (1_800_000_046, 0));

    // A night with the lid closed, the clock set back, and daylight saving.
    for (number, (millis, offset)) in (1..).zip([(30_000_000, 3600), (-5000, 3600), (0, 7200)]) {
        device.clock.set(Moment { offset, ..device.clock.get().plus(millis) });
        device.pass(50, 20);
        assert_eq!(device.date(), Date::new(device.clock.get().millis / 1000, offset));
        assert_eq!(corrections(&device), number);
    }
}

#[test]
fn a_chosen_date_runs_on_with_the_real_clock() {
    let first = Date::new(1000, -7200);
    let mut device = Device::new(Some(first));
    assert_eq!(device.date(), first);
    device.pass(1, 60_500);
    assert_eq!(device.date(), first.plus_seconds(60));
}

#[test]
fn a_gamepad_is_at_rest_without_the_focus_and_is_told_again_with_it() {
    for switch in [HostEvent::Focus, HostEvent::Visible] {
        let mut device = Device::new(None);
        (0..100).for_each(|_| device.pad(2, 1, 127));
        device.pad(8, 1, 0);
        device.pass(5, 20);
        assert_eq!(device.rig.input().movement(), Vec2::X);

        device.rig.runner.handle(switch(false));
        [2, 4, 1].into_iter().for_each(|buttons| device.pad(2, buttons, 127));
        device.pass(5, 20);
        assert_eq!(device.rig.input().movement(), Vec2::ZERO);
        device.rig.runner.handle(switch(true));
        device.pass(5, 20);
        assert!(device.rig.input().held(Key::PadSouth) && device.rig.input().movement() == Vec2::X);
        assert_eq!(device.count(|event| matches!(event, Event::Gamepad(..))), 2);

        device.rig.runner.handle(switch(false));
        device.rig.runner.handle(HostEvent::Gamepad(2, None));
        device.rig.runner.handle(switch(true));
        device.pass(5, 20);
        assert_eq!(device.rig.input().gamepads(), []);
    }
}

#[test]
fn a_long_pause_keeps_a_gamepad_in_bounded_memory_and_ends_on_its_last_state() {
    let mut device = Device::new(None);
    device.rig.runner.set_paused(true);
    (0..50_000).for_each(|step| device.pad(0, step % 2, (step % 100) as i8));
    device.pad(0, 2, -127);
    device.rig.runner.step();
    assert!(device.rig.input().held(Key::PadEast) && device.rig.input().movement() == -Vec2::X);
    assert_eq!(device.count(|event| matches!(event, Event::Gamepad(..))), 4097);
}

#[test]
fn a_game_that_asks_in_every_tick_opens_one_link_a_second() {
    let mut rig = Rig::new(config());
    let opened = (0..150).filter_map(|_| {
        rig.runner.step();
        rig.runner.simulation.latest_tick_mut().open_link("https://a.test");
        rig.runner.take_link()
    });
    assert_eq!(opened.count(), 3);
}

//! The date, links and vibration, as a test sees them.

use crate::{scripted, start, state};
use emberloop::testing::RandomPlayer;
use emberloop::{App, HeadlessOptions, prelude::*};

fn date(text: &str) -> Date {
    text.parse().unwrap()
}

/// Keeps the latest date, and saves it, in slow motion.
fn diary() -> App {
    scripted(
        Config::new("Diary"),
        |setup| setup.date(),
        |seen, tick| {
            *seen = tick.date();
            tick.saves.set("seen", *seen);
            tick.set_time_scale(0.1);
        },
    )
}

#[test]
fn the_date_follows_real_time_whether_or_not_the_game_is_seen_and_replays() {
    assert_eq!(*state::<Date>(&start(diary(), HeadlessOptions::new())), Date::default());
    for fps in [24.0, 144.0] {
        let eve = date("2027-01-31T23:59:50+08:00");
        let mut run = start(diary(), HeadlessOptions::new().date(eve).fps(fps).record(true));
        assert_eq!(*state::<Date>(&run), eve);
        run.advance_ticks(599).unwrap();
        assert_eq!(state::<Date>(&run).seconds_until_midnight(), 1);
        run.step();
        assert_eq!(*state::<Date>(&run), date("2027-02-01T00:00+08:00"));

        run.set_visible(false);
        run.advance(30.0 * 86_400.0).unwrap();
        run.set_visible(true);
        run.set_paused(true);
        run.advance(5.0).unwrap();
        run.step();
        assert_eq!(*state::<Date>(&run), date("2027-03-03T00:00:05+08:00"));

        let abroad = date("2020-02-29T08:00-03:30");
        run.set_date(abroad);
        run.step();
        assert_eq!(run.saves().get::<Date>("seen"), Some(abroad));

        let mut again = start(diary(), HeadlessOptions::new().replay(&run.recording().unwrap()));
        again.set_date(eve);
        again.finish_replay().unwrap();
        assert_eq!(again.state_hash(), run.state_hash());
    }
}

#[test]
fn a_test_sees_links_and_vibration_and_a_replay_has_neither() {
    let app = || {
        let update = |_: &mut (), tick: &mut Tick| {
            for url in Vec::from_iter(tick.messages().map(String::from)) {
                tick.open_link(url);
                tick.vibrate(0.25);
            }
        };
        scripted(Config::new("Links"), |_| (), update)
    };
    let mut run = start(app(), HeadlessOptions::new().record(true));
    for url in ["https://a.test/星 1", "file:///notes.txt", "mailto:me@a.test"] {
        run.input().message(url);
        run.advance(0.1).unwrap();
    }
    assert_eq!(run.take_links(), ["https://a.test/%E6%98%9F%201", "mailto:me@a.test"]);
    assert_eq!([run.take_vibration(), run.take_vibration()], [0.25, 0.0]);
    assert!(run.take_links().is_empty());

    let mut again = start(app(), HeadlessOptions::new().replay(&run.recording().unwrap()));
    again.finish_replay().unwrap();
    assert_eq!((again.take_links(), again.take_vibration()), (vec![], 0.0));
}

#[test]
fn the_random_player_uses_gamepads_and_changes_the_date() {
    let update = |seen: &mut [bool; 4], tick: &mut Tick| {
        let pads = tick.input.gamepads();
        seen[0] |= pads.iter().any(|pad| pad.pressed(Key::PadSouth));
        seen[1] |= pads.iter().any(|pad| pad.right_stick() != Vec2::ZERO);
        seen[2] |= pads.len() == 2;
        seen[3] |= tick.date().day_number() != Date::default().day_number();
    };
    let mut run =
        start(scripted(Config::new("Pads"), |_| [false; 4], update), HeadlessOptions::new());
    RandomPlayer::new(1).play_on(&mut run, 120.0).unwrap();
    assert_eq!(*state::<[bool; 4]>(&run), [true; 4]);
}

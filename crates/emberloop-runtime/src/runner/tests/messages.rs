//! Text between the game and its host.

use super::*;
use crate::{Headless, HeadlessOptions};

/// Answers each message with the tick that brought it.
#[derive(StateHash)]
struct Echo(u32);

impl Game for Echo {
    fn update(&mut self, tick: &mut Tick) {
        let replies: Vec<_> =
            tick.messages().map(|text| format!("{}:{text}", tick.index)).collect();
        replies.into_iter().for_each(|reply| tick.send_message(reply));
        if tick.hiding() {
            tick.send_message("bye");
        }
    }

    fn draw(&self, _: &mut Canvas, _: &Frame) {}
}

fn echo() -> App {
    App::new(config(), |setup| {
        setup.send_message("ready");
        Ok(Echo(0))
    })
}

#[test]
fn each_message_reaches_one_tick_in_order() {
    let mut rig = Rig::of(echo());
    for text in ["a", "你好"] {
        rig.runner.handle(HostEvent::Message(text.into()));
    }
    rig.frame_after(3.0 / 60.0);
    assert_eq!(rig.runner.take_messages(), ["ready", "1:a", "1:你好"]);
    assert!(rig.runner.take_messages().is_empty());
}

#[test]
fn a_message_waits_while_the_game_is_hidden() {
    let mut rig = Rig::of(echo());
    rig.runner.handle(HostEvent::Visible(false));
    rig.runner.handle(HostEvent::Message("later".into()));
    assert_eq!(rig.runner.take_messages(), ["ready", "bye"]);
    rig.runner.handle(HostEvent::Visible(true));
    rig.run(3, 60.0);
    assert_eq!(rig.runner.take_messages(), ["2:later"]);
}

#[test]
fn a_test_exchanges_messages_and_one_over_the_limit_is_dropped() {
    let mut run = Headless::start(echo(), HeadlessOptions::new()).unwrap();
    run.input().message("x".repeat((1 << 20) + 1)).message("small");
    run.step();
    assert_eq!(run.take_messages(), ["ready", "1:small"]);
}

//! Text entry, as a real host gives and takes it.

use super::*;
use crate::Replay;
use crate::replay::Recording;
use emberloop_core::text_entry::{self, Keyboard, TextEvent, TextRequest, TextState};
use emberloop_core::{Color, Rect};
use serde_json::{Value, json};

/// It is always editing, and notes what it is told.
#[derive(Default, StateHash)]
struct Field {
    keyboard: f32,
    #[state_hash(skip)]
    events: Vec<TextEvent>,
}

impl Game for Field {
    fn update(&mut self, tick: &mut Tick) {
        self.events.extend(text_entry::take_events(tick));
        self.keyboard = text_entry::keyboard_height(tick);
        let rect = Rect::from_corners((10.0, 20.0), (110.0, 50.0));
        let request = TextRequest {
            state: TextState { text: "😀你a".into(), anchor: 4, caret: 7, composing: 0..0 },
            revision: 1,
            rect,
            caret: rect,
            font_size: 10.0,
            font_weight: 400,
            color: Color::WHITE,
            keyboard: Keyboard::Text,
        };
        text_entry::request(tick, request);
        text_entry::copy(tick, "copied".into());
    }

    fn draw(&self, _: &mut Canvas, _: &Frame) {}
}

/// At twice its size, with bars of 100 pixels above and below.
fn editing(services: Services) -> Rig {
    let app = App::new(config().viewport(ViewportMode::Fit), |_| Ok(Field::default()));
    let mut rig = Rig::with(app, services);
    rig.runner.handle(HostEvent::Surface(Surface::new(400, 400)));
    rig.runner.step();
    rig
}

fn after_a_tick(rig: &mut Rig) -> &Field {
    rig.runner.step();
    crate::game::downcast(rig.runner.simulation().game())
}

#[test]
fn a_host_speaks_in_device_pixels_and_utf_16() {
    let mut rig = editing(Services::default());
    assert_eq!(rig.runner.caret(), Some(Rect::from_corners((20.0, 140.0), (220.0, 200.0))));
    let wishes: Value = serde_json::from_str(&rig.runner.take_text_wishes().unwrap()).unwrap();
    let it = &wishes["request"];
    let facts = json!([it["anchor"], it["caret"], it["fontSize"], it["place"]["y"]]);
    assert_eq!(facts, json!([2, 3, 20.0, 140.0]));

    rig.runner.set_field("😀你ni".into(), [1, 99, 3, 5]);
    assert_eq!(rig.runner.take_text_wishes(), None);
    let state = TextState { text: "😀你ni".into(), anchor: 4, caret: 9, composing: 7..9 };
    assert_eq!(after_a_tick(&mut rig).events, [TextEvent::Replace(state)]);
    assert!(rig.runner.take_text_wishes().unwrap().contains(r#""heard":1"#));
    for (covered, height) in [(90.0, 0.0), (160.0, 30.0), (1e9, 100.0), (f32::NAN, 0.0)] {
        rig.runner.handle(HostEvent::KeyboardHeight(covered));
        assert_eq!(after_a_tick(&mut rig).keyboard, height);
    }
}

#[test]
fn huge_pastes_and_a_long_pause_take_bounded_memory() {
    let mut rig = editing(Services::default());
    (0..9).for_each(|_| rig.runner.set_field("你".repeat(50_000) + "end", [50_000, 50_000, 0, 0]));
    let paste = HostEvent::Text(TextEvent::Insert("你".repeat(50_000)));
    (0..100).for_each(|_| rig.runner.handle(paste.clone()));
    (0..50_000).for_each(|_| rig.runner.handle(HostEvent::Text(TextEvent::Key(Key::Left))));
    (0..9).for_each(|_| rig.runner.act_on_field("end"));
    let events = &after_a_tick(&mut rig).events;
    let kept = "你".repeat(21_845);
    assert!(matches!(&events[0], TextEvent::Replace(it) if it.text == kept.clone() + "end"));
    assert_eq!(events.iter().filter(|it| **it == TextEvent::Insert(kept.clone())).count(), 15);
    assert_eq!((events.len(), events.last()), (4097, Some(&TextEvent::End)));
}

#[test]
fn a_replay_has_the_recorded_text_and_asks_nothing_of_its_host() {
    let mut rig =
        editing(Services { recording: Some(Recording::default()), ..Services::default() });
    let typed = TextEvent::Insert("星".into());
    rig.runner.handle(HostEvent::Text(typed.clone()));
    (0..9).for_each(|_| rig.runner.step());
    assert_eq!(rig.runner.take_copied().unwrap(), "copied");

    let replay = Replay::from_bytes(rig.runner.simulation().recording().unwrap()).ok();
    let mut rig = editing(Services { replay, ..Services::default() });
    rig.runner.set_field("other".into(), [0; 4]);
    rig.runner.step();
    assert_eq!(after_a_tick(&mut rig).events, [typed]);
    let runner = &mut rig.runner;
    assert_eq!(
        (runner.caret(), runner.take_copied(), runner.take_text_wishes()),
        (None, None, None)
    );
}

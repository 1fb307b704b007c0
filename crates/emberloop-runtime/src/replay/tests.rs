use super::file::{Reader, Writer};
use super::format::Item;
use super::*;
use emberloop_core::text_entry::{TextEvent, TextState};
use emberloop_core::{
    HttpAnswer, Key, Moment, PadState, PointerId, PointerPhase, Rect, Rng, SaveProblem,
    SaveProblemKind, Vec2,
};
use proptest::prelude::*;

fn header() -> Header {
    Header {
        simulation: SIMULATION,
        engine: "0.1.0".into(),
        game: "星".into(),
        seed: u64::MAX,
        tick_rate: 60,
    }
}

fn any_item(rng: &mut Rng) -> Item {
    let float = |rng: &mut Rng| {
        [rng.range(-50.0..900.0), 0.0, -0.0, 1e30, f32::INFINITY][rng.range(0..5usize)]
    };
    let text = "你好 \u{0}<b>".repeat(rng.range(0..4));
    let mut event = match rng.range(0..25) {
        0 => return Item::Tick,
        1 => return Item::Check(rng.range(0..1024u32) as u16),
        2 => return Item::Parts((0..rng.range(0..40)).map(|_| rng.range(0..3u32) as u8).collect()),
        3 if rng.chance(0.5) => return Item::Note(text.clone(), text),
        3 => return Item::Saved(text.clone(), text),
        4 => Event::KeyDown(*rng.pick(Key::ALL).unwrap()),
        5 => Event::KeyUp(*rng.pick(Key::ALL).unwrap()),
        6 => Event::Wheel(Vec2::new(float(rng), float(rng))),
        7 => [Event::Hidden, Event::Shown, Event::Focus(true), Event::SaveProblem(None)]
            [rng.range(0..4usize)]
        .clone(),
        8 => Event::View { size: Vec2::new(3.5, 9.0), safe_area: Rect::new(0.0, 1.0, 2.0, 3.0) },
        9 => [Event::Message(text.clone()), Event::Locale(text)][rng.range(0..2usize)].clone(),
        10 => [Event::AssetSettled(rng.next_u32()), Event::AssetFailed(7, text)]
            [rng.range(0..2usize)]
        .clone(),
        11 if rng.chance(0.5) => Event::ScreenPixel(rng.unit()),
        11 => Event::Quality(rng.unit()),
        12 => Event::SaveProblem(Some(SaveProblem::new(SaveProblemKind::NotWritten, text))),
        13 => {
            let axes = [(); 6].map(|()| rng.next_u32() as i8);
            let state = rng.chance(0.9).then_some(PadState { buttons: rng.next_u32(), axes });
            Event::Gamepad(rng.next_u32() as u8, state)
        }
        14 => Event::KeyboardHeight(rng.unit()),
        16 => Event::Date(Moment {
            millis: i64::from(rng.next_u32() as i32) << rng.range(0..33),
            offset: rng.next_u32() as i32,
        }),
        17 => Event::Answer(HttpAnswer {
            request: rng.next_u32(),
            status: rng.next_u32() as u16,
            text,
            body: (0..rng.range(0..20)).map(|_| rng.next_u32() as u8).collect(),
        }),
        15 => Event::Text(match rng.range(0..6) {
            0 => TextEvent::Insert(text),
            1 => TextEvent::Compose(text, 3),
            2 => TextEvent::Replace(TextState { text, anchor: 1, caret: 2, composing: 3..4 }),
            3 => TextEvent::Key(Key::Home),
            4 => TextEvent::SelectAll,
            _ => TextEvent::End,
        }),
        _ => Event::Pointer {
            id: [PointerId::Mouse, PointerId::Touch(0), PointerId::Touch(rng.next_u32())]
                [rng.range(0..3usize)],
            phase: [PointerPhase::Move, PointerPhase::Down, PointerPhase::Up, PointerPhase::Cancel]
                [rng.range(0..4usize)],
            position: Vec2::new(float(rng), float(rng)),
            micros: rng.next_u32() as i32 >> rng.range(0..32),
        },
    };
    if rng.chance(0.8) {
        snap(&mut event);
    }
    Item::Event(event)
}

fn written(seed: u64) -> (Vec<Item>, Vec<u8>) {
    let (mut rng, mut writer) = (Rng::new(seed), Writer::new(&header()));
    let save = Event::Saves { version: Some(u32::MAX), values: vec![] };
    let mut items = vec![Item::Event(save), Item::Tick];
    items.extend((0..200).map(|_| any_item(&mut rng)).chain([Item::End(Some(seed))]));
    for item in &items {
        writer.writing().item(item);
        if rng.chance(0.05) || matches!(item, Item::End(_)) {
            writer.end_chunk();
        }
    }
    (items, writer.bytes)
}

fn read(bytes: &[u8]) -> Vec<Item> {
    let Ok((read, mut reader)) = Reader::open(bytes.into()) else { return Vec::new() };
    assert_eq!(read, header());
    std::iter::from_fn(|| reader.next().ok()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn every_item_comes_back_bit_for_bit(seed: u64) {
        let (items, bytes) = written(seed);
        prop_assert_eq!(format!("{:?}", read(&bytes)), format!("{items:?}"));
    }

    #[test]
    fn a_file_that_is_cut_anywhere_is_right_up_to_there(seed: u64, share in 0.05..0.99) {
        let (items, bytes) = written(seed);
        let cut = &bytes[..(bytes.len() as f64 * share) as usize];
        let found = read(cut);
        prop_assert_eq!(&found[..], &items[..found.len()]);
        prop_assert!(found.len() as f64 > items.len() as f64 * (share - 0.2));
        prop_assert_eq!(Replay::from_bytes(cut).unwrap().ending(), ReplayEnding::Cut);
    }

    #[test]
    fn a_changed_byte_is_refused(seed: u64, place: prop::sample::Index, bit in 0..8u8) {
        let (_, mut bytes) = written(seed);
        // The length of the last chunk is the one thing that its end makes needless.
        let place = place.index(bytes.len());
        let whole = Replay::from_bytes(&bytes[..]).unwrap().ticks();
        bytes[place] ^= 1u8 << bit;
        let outcome = Replay::from_bytes(bytes).map(|replay| (replay.ticks(), replay.ending()));
        prop_assert!(outcome.is_err() || outcome.unwrap() == (whole, ReplayEnding::Whole));
    }

    #[test]
    fn noise_in_a_chunk_that_cannot_be_checked_does_no_harm(noise in prop::collection::vec(any::<u8>(), 0..300)) {
        let mut writer = Writer::new(&header());
        writer.writing().item(&Item::Tick);
        writer.end_chunk();
        let outcome = Replay::from_bytes([&writer.bytes[..], &[255; 8], &noise].concat());
        prop_assert!(outcome.map_or_else(|error| error.to_string().contains("damaged"), |replay| replay.seed() == u64::MAX));
    }
}

#[test]
fn one_from_another_simulation_opens_and_says_so() {
    let mut writer = Writer::new(&Header { simulation: SIMULATION - 1, ..header() });
    writer.writing().item(&Item::Tick);
    writer.end_chunk();
    assert!(Replay::from_bytes(writer.bytes).unwrap().is_from_another_simulation());
}

#[test]
fn one_that_opens_its_save_twice_is_refused() {
    let mut writer = Writer::new(&header());
    let save = Item::Event(Event::Saves { version: None, values: vec![] });
    [&save, &save, &Item::Tick].into_iter().for_each(|item| writer.writing().item(item));
    writer.end_chunk();
    assert!(Replay::from_bytes(writer.bytes).unwrap_err().to_string().contains("damaged"));
}

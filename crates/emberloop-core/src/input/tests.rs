use super::PointerPhase::{Cancel, Down, Move, Up};
use crate::*;
use proptest::prelude::*;
use std::collections::BTreeSet;

fn touch(finger: u32, phase: PointerPhase, x: f32) -> Event {
    Event::pointer(PointerId::Touch(finger), phase, (x, 0.0))
}

fn after(driver: &mut TestDriver, events: impl IntoIterator<Item = Event>) -> Input {
    events.into_iter().for_each(|event| driver.send(event));
    driver.tick().input.clone()
}

#[test]
fn a_repeating_key_is_pressed_once() {
    let driver = &mut TestDriver::new(60);
    assert!(after(driver, [Event::KeyDown(Key::A)]).pressed(Key::A));
    let input = after(driver, [Event::KeyDown(Key::A)]);
    assert!(input.held(Key::A) && !input.pressed(Key::A));
    assert_eq!(input.direction(), Vec2::NEG_X);
}

#[test]
fn a_tap_is_short_still_and_alone() {
    let tap = |events: &[Event]| after(&mut TestDriver::new(60), events.to_vec()).tap();
    assert_eq!(tap(&[touch(0, Down, 5.0), touch(0, Up, 8.0)]), Some(vec2(8.0, 0.0)));
    assert_eq!(tap(&[touch(0, Down, 5.0), touch(0, Move, 50.0), touch(0, Up, 5.0)]), None);
    assert_eq!(tap(&[touch(0, Down, 5.0), touch(0, Cancel, 5.0)]), None);
    let two = [touch(0, Down, 5.0), touch(1, Down, 9.0), touch(1, Up, 9.0), touch(0, Up, 5.0)];
    assert_eq!(tap(&two), None);

    let driver = &mut TestDriver::new(1);
    after(driver, [touch(0, Down, 5.0)]);
    assert_eq!(after(driver, [touch(0, Up, 5.0)]).tap(), None);
}

#[test]
fn a_claimed_finger_neither_taps_nor_spoils_a_tap() {
    let driver = &mut TestDriver::new(60);
    driver.send(touch(0, Down, 5.0));
    driver.tick().input.claim(PointerId::Touch(0));
    let input = after(driver, [touch(1, Down, 50.0), touch(1, Up, 50.0), touch(0, Up, 5.0)]);
    assert_eq!(input.tap(), Some(vec2(50.0, 0.0)));
    assert_eq!(input.pointer().unwrap().id, PointerId::Touch(1));
    assert!(!after(driver, [touch(0, Down, 5.0)]).is_claimed(PointerId::Touch(0)));
}

#[test]
fn a_claimed_pointer_stays_in_the_list_and_a_captured_one_leaves_it() {
    let driver = &mut TestDriver::new(60);
    let mouse = |phase| Event::pointer(PointerId::Mouse, phase, (9.0, 9.0));
    [touch(0, Down, 5.0), mouse(Down)].into_iter().for_each(|event| driver.send(event));
    let input = &mut driver.tick().input;
    input.claim(PointerId::Touch(0));
    input.capture(PointerId::Mouse);
    assert!(!input.pressed(Key::MouseLeft) && !input.held(Key::MouseLeft));
    let input = after(driver, [touch(0, Up, 5.0), mouse(Up)]);
    let counts =
        [input.all_pointers().len(), input.pointers().len(), input.pointer_samples().len()];
    assert_eq!((counts, input.pointer(), input.released(Key::MouseLeft)), ([2, 1, 1], None, false));
    assert!(after(driver, [mouse(Down)]).pressed(Key::MouseLeft));
}

#[test]
fn every_sample_is_kept_with_its_time() {
    let driver = &mut TestDriver::new(50);
    after(driver, [touch(0, Down, 0.0)]);
    let at = |micros, x| Event::Pointer {
        id: PointerId::Touch(0),
        phase: Move,
        position: vec2(x, 0.0),
        micros,
    };
    let input = after(driver, [at(5_000, 1.0), at(15_000, 3.0)]);
    let times: Vec<_> = input.pointer_samples().iter().map(|s| (s.time * 1e3).round()).collect();
    assert_eq!(times, [25.0, 35.0]);
    assert_eq!(input.pointers()[0].delta, vec2(3.0, 0.0));
}

#[test]
fn a_hovering_mouse_is_not_a_contact() {
    let driver = &mut TestDriver::new(60);
    let input = after(driver, [Event::pointer(PointerId::Mouse, Move, (4.0, 2.0))]);
    assert_eq!((input.mouse_position(), input.pointer()), (Some(vec2(4.0, 2.0)), None));
    let input = after(driver, [Event::pointer(PointerId::Mouse, Down, (5.0, 2.0))]);
    assert!(input.pressed(Key::MouseLeft) && input.pointers()[0].pressed);
    assert_eq!(input.mouse_delta(), Vec2::X);
}

#[test]
fn every_key_has_its_own_code() {
    assert!(Key::ALL.iter().all(|&key| Key::from_code(key.code()) == Some(key)));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn contacts_are_well_formed_whatever_the_host_sends(
        ticks in prop::collection::vec(prop::collection::vec((0..40u32, 0..9usize, any::<f32>()), 0..30), 1..12),
    ) {
        let driver = &mut TestDriver::new(60);
        let mut down = BTreeSet::new();
        for events in ticks {
            let input = after(driver, events.into_iter().map(|(finger, kind, x)| match kind {
                0 if finger == 0 => Event::Focus(false),
                1 => touch(finger, Up, f32::NAN),
                _ => touch(finger, [Down, Move, Up, Cancel][kind % 4], x),
            }));
            for sample in input.pointer_samples() {
                prop_assert!(sample.position.is_finite());
                let expected = match sample.phase {
                    Down => down.insert(sample.id),
                    Move => down.contains(&sample.id),
                    Up | Cancel => down.remove(&sample.id),
                };
                prop_assert!(expected);
            }
            let held = input.pointers().iter().filter(|p| p.held).map(|p| p.id);
            prop_assert_eq!(&held.collect::<BTreeSet<_>>(), &down);
        }
    }
}

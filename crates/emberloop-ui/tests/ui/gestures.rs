use crate::support::*;
use GestureKind as Kind;

struct Hand {
    driver: TestDriver,
    gestures: Gestures,
    seen: Vec<Gesture<()>>,
}

impl Hand {
    fn new(gestures: Gestures) -> Self {
        Self { driver: TestDriver::new(60), gestures, seen: Vec::new() }
    }

    /// One tick, with these fingers at these x positions.
    fn tick(&mut self, touches: &[(u32, PointerPhase, f32)]) -> &mut Self {
        touches.iter().for_each(|&(id, phase, x)| touch(&mut self.driver, id, phase, (x, 100.0)));
        self.seen.extend(&*self.gestures.update(self.driver.tick(), &|_| None));
        self
    }

    fn wait(&mut self, ticks: u32) -> &mut Self {
        (0..ticks).fold(self, |hand, _| hand.tick(&[]))
    }

    fn tap(&mut self, x: f32) -> &mut Self {
        self.tick(&[(0, Down, x)]).wait(2).tick(&[(0, Up, x)])
    }

    /// What was recognised, without the landings, liftings and repeats.
    fn kinds(&self) -> Vec<Kind> {
        let mut kinds: Vec<_> = self.seen.iter().map(|gesture| gesture.kind).collect();
        kinds.dedup_by(|a, b| a == b && matches!(a, Kind::Drag | Kind::Pinch));
        kinds.retain(|kind| !matches!(kind, Kind::Down | Kind::Up));
        kinds
    }

    fn all(&self, kind: Kind) -> Vec<Gesture<()>> {
        self.seen.iter().copied().filter(|gesture| gesture.kind == kind).collect()
    }
}

fn hand() -> Hand {
    Hand::new(Gestures::default())
}

#[test]
fn spreading_two_fingers_is_a_pinch_with_no_pan_and_no_tap() {
    for steps in [1, 5, 50] {
        let mut hand = hand();
        hand.tick(&[(0, Down, 100.0)]).tick(&[(1, Down, 200.0)]);
        for step in 1..=steps {
            let spread = 50.0 * step as f32 / steps as f32;
            hand.tick(&[(0, Move, 100.0 - spread), (1, Move, 200.0 + spread)]);
        }
        hand.tick(&[(0, Up, 50.0)]).tick(&[(1, Up, 250.0)]).wait(40);
        assert_eq!(hand.kinds(), [Kind::PinchStart, Kind::Pinch, Kind::PinchEnd]);
        near(hand.seen.iter().map(|gesture| gesture.scale).product(), 2.0, 1e-4);
        near(hand.all(Kind::PinchEnd)[0].total_scale, 2.0, 1e-4);
        assert!(hand.seen.iter().all(|gesture| gesture.delta == Vec2::ZERO));
    }
}

#[test]
fn a_tap_may_wobble_but_not_stray_linger_or_be_cancelled() {
    assert_eq!(hand().tick(&[(0, Down, 0.0), (0, Up, 10.0)]).kinds(), [Kind::Tap]);
    let strays = [(0, Down, 0.0), (0, Move, 11.0), (0, Move, 0.0), (0, Up, 0.0)];
    assert_eq!(hand().tick(&strays).kinds(), [Kind::DragStart, Kind::Drag, Kind::DragEnd]);
    assert_eq!(hand().tick(&[(0, Down, 0.0)]).tick(&[(0, Cancel, 0.0)]).kinds(), [Kind::Cancel]);
    let mut hand = hand();
    assert_eq!(hand.tick(&[(0, Down, 0.0)]).wait(27).kinds(), []);
    assert_eq!(hand.wait(4).kinds(), [Kind::LongPress]);
    assert_eq!(hand.wait(60).tick(&[(0, Up, 0.0)]).kinds(), [Kind::LongPress]);
}

#[test]
fn a_double_tap_is_near_and_soon_and_a_third_tap_starts_afresh() {
    use Kind::{DoubleTap, Tap};
    assert_eq!(
        hand().tap(0.0).wait(8).tap(30.0).wait(8).tap(30.0).kinds(),
        [Tap, Tap, DoubleTap, Tap]
    );
    assert_eq!(hand().tap(0.0).wait(20).tap(0.0).kinds(), [Tap, Tap]);
    assert_eq!(hand().tap(0.0).tap(50.0).kinds(), [Tap, Tap]);
}

#[test]
fn exclusive_taps_wait_and_are_never_lost() {
    let hand = || Hand::new(Gestures::default().exclusive_taps());
    assert_eq!(hand().tap(0.0).wait(8).tap(0.0).wait(40).kinds(), [Kind::DoubleTap]);
    assert_eq!(hand().tap(0.0).wait(10).kinds(), []);
    assert_eq!(hand().tap(0.0).wait(20).kinds(), [Kind::Tap]);
    let then_drag = hand().tap(0.0).tick(&[(0, Down, 0.0), (0, Move, 50.0)]).kinds();
    assert_eq!(then_drag, [Kind::Tap, Kind::DragStart, Kind::Drag]);
    assert_eq!(
        hand().tap(0.0).tick(&[(0, Down, 0.0)]).wait(40).kinds(),
        [Kind::Tap, Kind::LongPress]
    );
}

#[test]
fn every_sample_of_120_hz_touch_is_kept_and_gives_the_fling_its_velocity() {
    let mut hand = hand();
    hand.tick(&[(0, Down, 0.0)]);
    for sample in 1..=24 {
        let (phase, position) =
            (if sample == 24 { Up } else { Move }, vec2(sample as f32 * 12.0, 100.0));
        let micros = if sample % 2 == 1 { 0 } else { 8333 };
        hand.driver.send(Event::Pointer { id: PointerId::Touch(0), phase, position, micros });
        if sample % 2 == 0 {
            hand.tick(&[]);
        }
    }
    let drags = hand.all(Kind::Drag);
    assert_eq!((drags.len(), drags.iter().map(|drag| drag.delta.x).sum()), (24, 288.0));
    near_point(hand.all(Kind::Fling)[0].velocity, (1440.0, 0.0), 2.0);
}

#[test]
fn a_slow_or_halted_drag_does_not_fling() {
    for (pixels_a_tick, pause, flings) in [(10.0, 0, 1), (3.0, 0, 0), (10.0, 6, 0)] {
        let mut hand = hand();
        hand.tick(&[(0, Down, 0.0)]);
        (1..=20).for_each(|step| _ = hand.tick(&[(0, Move, step as f32 * pixels_a_tick)]));
        hand.wait(pause).tick(&[(0, Up, 20.0 * pixels_a_tick)]);
        assert_eq!(hand.all(Kind::Fling).len(), flings);
    }
}

#[test]
fn a_second_finger_turns_a_drag_into_a_pinch_and_back() {
    let mut hand = hand();
    hand.tick(&[(0, Down, 0.0)]).tick(&[(0, Move, 50.0)]).tick(&[(1, Down, 150.0)]);
    hand.tick(&[(0, Move, 60.0), (1, Move, 160.0)])
        .tick(&[(1, Up, 160.0)])
        .tick(&[(0, Move, 90.0)]);
    use Kind::{Drag, DragEnd, DragStart, Pinch, PinchEnd, PinchStart};
    assert_eq!(
        hand.kinds(),
        [DragStart, Drag, DragEnd, PinchStart, Pinch, PinchEnd, DragStart, Drag]
    );
    assert_eq!(hand.seen.iter().map(|gesture| gesture.delta.x).sum::<f32>(), 90.0);
}

#[test]
fn ten_fingers_twist_through_whole_turns_and_an_eleventh_is_ignored() {
    let mut hand = hand();
    for step in 0..=100 {
        for finger in 0..11 {
            let at = vec2(400.0, 300.0)
                + Vec2::from_angle(finger as f32 * 0.5 + step as f32 * 0.1) * 200.0;
            touch(&mut hand.driver, finger, if step == 0 { Down } else { Move }, at);
        }
        hand.tick(&[]);
    }
    let last = hand.all(Kind::Pinch).pop().unwrap();
    near(last.total_rotation, 10.0, 1e-3);
    near(last.total_scale, 1.0, 1e-3);
    assert_eq!(hand.all(Kind::Down).len(), 10);
}

#[test]
fn two_thumbs_tap_together_and_without_pinch_drag_apart() {
    let land = [(0, Down, 100.0), (1, Down, 300.0)];
    assert_eq!(hand().tick(&land).tick(&[(0, Up, 100.0), (1, Up, 300.0)]).kinds(), [Kind::Tap; 2]);
    let mut hand = Hand::new(Gestures::default().without_pinch());
    hand.tick(&land).tick(&[(0, Move, 50.0), (1, Move, 350.0)]);
    assert_eq!(
        hand.all(Kind::Drag).iter().map(|drag| drag.delta.x).collect::<Vec<_>>(),
        [-50.0, 50.0]
    );
}

#[test]
fn a_finger_that_is_claimed_or_lifts_unseen_is_cancelled() {
    let mut hand = hand();
    hand.tick(&[(0, Down, 0.0), (1, Down, 300.0)]);
    touch(&mut hand.driver, 0, Up, (0.0, 100.0));
    hand.driver.tick().input.claim(PointerId::Touch(1));
    assert_eq!(hand.wait(1).tick(&[(1, Up, 300.0)]).kinds(), [Kind::Cancel; 2]);
}

#[test]
fn random_fingers_give_balanced_and_finite_gestures() {
    for seed in 0..40 {
        let (mut rng, mut hand) = (Rng::new(seed), hand());
        for _ in 0..400 {
            let mut any = || {
                let phase = *rng.pick(&[Down, Move, Move, Move, Up, Up, Cancel]).unwrap();
                (rng.range(0..2 + seed as u32 / 3), phase, rng.range(0..4) as f32 * 8.0)
            };
            hand.tick(&[any(), any(), any()][..seed as usize % 3 + 1]);
        }
        hand.driver.send(Event::Focus(false));
        let count = |hand: &Hand, kind| hand.all(kind).len();
        hand.wait(2);
        assert_eq!(count(&hand, Kind::Down), count(&hand, Kind::Up) + count(&hand, Kind::Cancel));
        assert_eq!(count(&hand, Kind::DragStart), count(&hand, Kind::DragEnd));
        assert_eq!(count(&hand, Kind::PinchStart), count(&hand, Kind::PinchEnd));
        assert!(hand.seen.iter().all(|g| (g.delta + g.velocity).is_finite() && g.scale > 0.0));
    }
}

//! Taps, drags and pinches from raw pointer samples.

mod event;
mod pinch;
pub(crate) mod velocity;

pub use event::{Gesture, GestureKind};

use emberloop_core::{PointerId, PointerPhase, PointerSample, StateHash, Tick, Vec2};
use velocity::Trail;

const MAX_FINGERS: usize = 10;
// Lengths are in screen pixels and times in seconds. The first two are those of `Input::tap`.
const SLOP: f32 = 10.0;
const LONG_PRESS: f64 = 0.5;
const DOUBLE_TAP_GAP: f64 = 0.3;
const DOUBLE_TAP_SLOP: f32 = 40.0;
const FLING_SPEED: f32 = 300.0;

/// Recognises gestures of up to ten fingers, or the mouse. `Id` names what they can land on.
///
/// [`GestureKind`] gives the rules. Pointers that a widget has claimed are passed over.
#[derive(Clone, Debug, StateHash)]
pub struct GestureRecognizer<Id> {
    has_exclusive_taps: bool,
    is_pinch_off: bool,
    fingers: Vec<Finger<Id>>,
    /// Each pinch that is going on, with its totals so far.
    pinches: Vec<Gesture<Id>>,
    /// Taps that a second one may yet double, with the time at which each lifted.
    taps: Vec<(Gesture<Id>, f64)>,
    events: Vec<Gesture<Id>>,
    /// This tick's `Input::screen_pixel`.
    #[state_hash(skip)]
    screen_pixel: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
enum Role {
    Resting,
    Dragging,
    Pinching,
}

#[derive(Clone, Debug, StateHash)]
struct Finger<Id> {
    id: PointerId,
    target: Option<Id>,
    role: Role,
    landed: f64,
    position: Vec2,
    /// Where the events so far have said that it is, so that no movement is lost.
    reported: Vec2,
    may_tap: bool,
    may_long_press: bool,
    /// The tap that this finger doubles if it taps too.
    first_tap: Option<Gesture<Id>>,
    trail: Trail,
}

impl<Id: Copy> Finger<Id> {
    fn event(&self, kind: GestureKind) -> Gesture<Id> {
        Gesture::new(kind, self.id, self.target, self.position)
    }
}

impl<Id> Default for GestureRecognizer<Id> {
    /// Reports every tap at once, and reads two fingers as a pinch.
    fn default() -> Self {
        Self {
            has_exclusive_taps: false,
            is_pinch_off: false,
            fingers: Vec::new(),
            pinches: Vec::new(),
            taps: Vec::new(),
            events: Vec::new(),
            screen_pixel: 0.0,
        }
    }
}

impl<Id: Copy + PartialEq> GestureRecognizer<Id> {
    /// Holds each tap back until it cannot become a double tap, so that a double tap comes alone.
    #[must_use]
    pub fn exclusive_taps(self) -> Self {
        Self { has_exclusive_taps: true, ..self }
    }

    /// Lets every finger drag by itself, and never pinch.
    #[must_use]
    pub fn without_pinch(self) -> Self {
        Self { is_pinch_off: true, ..self }
    }

    /// The gestures of the last update, in order.
    pub fn gestures(&self) -> &[Gesture<Id>] {
        &self.events
    }

    /// The last update's `Input::screen_pixel`, or 0 before the first.
    pub fn screen_pixel(&self) -> f32 {
        self.screen_pixel
    }

    /// Reads this tick's pointer samples, and returns the gestures that they make, in order.
    /// `pick` says what a finger that lands at a point of the screen has landed on.
    pub fn update(&mut self, tick: &Tick, pick: &dyn Fn(Vec2) -> Option<Id>) -> &mut [Gesture<Id>] {
        self.events.clear();
        self.screen_pixel = tick.input.screen_pixel();
        // A finger may have been claimed, or have lifted during ticks that we did not see.
        let is_ours = |id, landed| {
            tick.input.pointers().iter().any(|p| p.id == id && p.start_time == landed && !p.claimed)
        };
        while let Some(index) = self.fingers.iter().position(|f| !is_ours(f.id, f.landed)) {
            self.lift(index, None);
        }
        for sample in tick.input.pointer_samples() {
            self.pass_time(sample.time);
            let Some(index) = self.fingers.iter().position(|finger| finger.id == sample.id) else {
                let is_new = sample.phase == PointerPhase::Down && is_ours(sample.id, sample.time);
                if is_new && self.fingers.len() < MAX_FINGERS {
                    self.land(sample, pick(sample.position));
                }
                continue;
            };
            if sample.phase != PointerPhase::Cancel {
                self.follow(index, sample);
            }
            match sample.phase {
                PointerPhase::Up => self.lift(index, Some(sample.time)),
                PointerPhase::Cancel => self.lift(index, None),
                PointerPhase::Down | PointerPhase::Move => {}
            }
        }
        self.report_pinches();
        self.pass_time(tick.real_time);
        &mut self.events
    }

    fn fingers_on(&self, target: Option<Id>) -> usize {
        self.fingers.iter().filter(|finger| finger.target == target).count()
    }

    fn land(&mut self, down: &PointerSample, target: Option<Id>) {
        self.report_pinches();
        let joins_pinch = self.pinches.iter().any(|pinch| pinch.target == target);
        // Fingers that rest side by side are about to pinch, not pressing.
        let has_company = !self.is_pinch_off && self.fingers_on(target) > 0;
        let company = self.fingers.iter_mut().filter(|f| has_company && f.target == target);
        company.for_each(|finger| finger.may_long_press = false);
        let slop = DOUBLE_TAP_SLOP * self.screen_pixel;
        let is_doubled = |(tap, _): &(Gesture<Id>, f64)| {
            tap.target == target && tap.position.distance(down.position) <= slop
        };
        let finger = Finger {
            id: down.id,
            target,
            role: if joins_pinch { Role::Pinching } else { Role::Resting },
            landed: down.time,
            position: down.position,
            reported: down.position,
            may_tap: !joins_pinch,
            may_long_press: !has_company,
            first_tap: self.taps.iter().position(is_doubled).map(|index| self.taps.remove(index).0),
            trail: Trail::new(down.time, down.position),
        };
        self.events.push(finger.event(GestureKind::Down));
        self.fingers.push(finger);
    }

    fn follow(&mut self, index: usize, sample: &PointerSample) {
        let may_pinch = !self.is_pinch_off && self.fingers_on(self.fingers[index].target) > 1;
        let finger = &mut self.fingers[index];
        if sample.position == finger.position {
            return;
        }
        finger.position = sample.position;
        finger.trail.push(sample.time, sample.position);
        let is_still = finger.role == Role::Resting
            && finger.position.distance(finger.reported) <= SLOP * self.screen_pixel;
        if is_still || finger.role == Role::Pinching {
            return;
        }
        (finger.may_tap, finger.may_long_press) = (false, false);
        self.release_first_taps();
        let finger = &mut self.fingers[index];
        if may_pinch {
            let target = finger.target;
            return self.start_pinch(target);
        }
        if finger.role == Role::Resting {
            finger.role = Role::Dragging;
            let start =
                Gesture::new(GestureKind::DragStart, finger.id, finger.target, finger.reported);
            self.events.push(start);
        }
        let (delta, velocity) =
            (finger.position - finger.reported, finger.trail.velocity(sample.time));
        finger.reported = finger.position;
        self.events.push(Gesture { delta, velocity, ..finger.event(GestureKind::Drag) });
    }

    /// `time` is when the player lifted the finger, or `None` if it was taken away.
    fn lift(&mut self, index: usize, time: Option<f64>) {
        self.report_pinches();
        self.fingers[index].may_tap &= time.is_some();
        self.release_first_taps();
        let finger = self.fingers.remove(index);
        match (finger.role, time) {
            (Role::Resting, Some(time)) if finger.may_tap => self.tap(&finger, time),
            (Role::Resting, _) => {}
            (Role::Dragging, _) => {
                let velocity = time.map_or(Vec2::ZERO, |time| finger.trail.velocity(time));
                self.events.push(Gesture { velocity, ..finger.event(GestureKind::DragEnd) });
                if velocity.length() >= FLING_SPEED * self.screen_pixel {
                    self.events.push(Gesture { velocity, ..finger.event(GestureKind::Fling) });
                }
            }
            (Role::Pinching, _) => self.review_pinch(finger.target),
        }
        let end = if time.is_some() { GestureKind::Up } else { GestureKind::Cancel };
        self.events.push(finger.event(end));
    }

    fn tap(&mut self, finger: &Finger<Id>, time: f64) {
        let tap = finger.event(GestureKind::Tap);
        if !self.has_exclusive_taps {
            self.events.push(tap);
        }
        match finger.first_tap {
            Some(_) => self.events.push(finger.event(GestureKind::DoubleTap)),
            None => self.taps.push((tap, time)),
        }
    }

    /// Reports the held-back taps whose second finger has turned out not to be a tap.
    fn release_first_taps(&mut self) {
        for finger in self.fingers.iter_mut().filter(|finger| !finger.may_tap) {
            self.events.extend(finger.first_tap.take().filter(|_| self.has_exclusive_taps));
        }
    }

    fn pass_time(&mut self, now: f64) {
        let expired = self.taps.extract_if(.., |(_, lifted)| now - *lifted > DOUBLE_TAP_GAP);
        self.events.extend(expired.filter(|_| self.has_exclusive_taps).map(|(tap, _)| tap));
        let is_overdue =
            |finger: &&mut Finger<Id>| finger.may_tap && now - finger.landed > LONG_PRESS;
        for finger in self.fingers.iter_mut().filter(is_overdue) {
            finger.may_tap = false;
            self.events.extend(finger.first_tap.take().filter(|_| self.has_exclusive_taps));
            if finger.may_long_press {
                self.events.push(finger.event(GestureKind::LongPress));
            }
        }
    }
}

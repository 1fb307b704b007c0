//! The mouse and fingers, seen as one kind of thing.

use super::capture::Owner;
use crate::{StateHash, Vec2};

/// Tells the mouse and each finger apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, StateHash)]
#[non_exhaustive]
pub enum PointerId {
    /// The mouse. It is down while its left button is.
    Mouse,
    /// A finger or pen. Its number may be used again once it has lifted.
    Touch(u32),
}

/// What a pointer did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, StateHash)]
pub enum PointerPhase {
    /// It touched the screen, or the left button went down.
    Down,
    /// It moved.
    Move,
    /// The player lifted it.
    Up,
    /// It ended without the player lifting it: the system took the touch, or focus was lost.
    Cancel,
}

/// One measurement of a pointer that is down. A fast screen gives several in a tick.
///
/// Each contact gives one `Down`, any number of `Move`s, and then one `Up` or `Cancel`.
#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
#[non_exhaustive]
pub struct PointerSample {
    /// Which pointer.
    pub id: PointerId,
    /// What it did.
    pub phase: PointerPhase,
    /// Where, in logical pixels.
    pub position: Vec2,
    /// When, in seconds on the clock of [`Tick::real_time`](crate::Tick::real_time). It never
    /// decreases from one sample to the next, and may be up to a frame outside its tick.
    pub time: f64,
}

/// One contact, from the tick in which it goes down to the tick in which it ends.
#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
#[non_exhaustive]
pub struct Pointer {
    /// Which pointer.
    pub id: PointerId,
    /// Where it is, or where it ended, in logical pixels.
    pub position: Vec2,
    /// How far it moved in this tick.
    pub delta: Vec2,
    /// Where it went down.
    pub start: Vec2,
    /// When it went down, in seconds on the clock of [`Tick::real_time`](crate::Tick::real_time).
    pub start_time: f64,
    /// Whether it went down in this tick.
    pub pressed: bool,
    /// Whether it is still down.
    pub held: bool,
    /// Whether it ended in this tick, lifted or cancelled.
    pub released: bool,
    /// Whether it ended in this tick without being lifted.
    pub cancelled: bool,
    /// Whether something has [claimed](crate::Input::claim) or
    /// [captured](crate::Input::capture) it.
    pub claimed: bool,
    pub(super) may_tap: bool,
    #[state_hash(skip)]
    pub(super) owner: Owner,
}

/// How far a tap may stray, in screen pixels.
const TAP_SLOP: f32 = 10.0;
/// How long a tap may last, in seconds.
const TAP_TIME: f64 = 0.5;

impl Pointer {
    pub(super) fn new(down: PointerSample, alone: bool) -> Self {
        Self {
            id: down.id,
            position: down.position,
            delta: Vec2::ZERO,
            start: down.position,
            start_time: down.time,
            pressed: true,
            held: true,
            released: false,
            cancelled: false,
            claimed: false,
            may_tap: alone,
            owner: Owner::Game,
        }
    }

    pub(super) fn give_to(&mut self, owner: Owner) {
        (self.owner, self.claimed) = (owner, owner != Owner::Game);
    }

    pub(super) fn follow(&mut self, sample: PointerSample, screen_pixel: f32) {
        self.delta += sample.position - self.position;
        self.position = sample.position;
        self.cancelled = sample.phase == PointerPhase::Cancel;
        self.released = self.cancelled || sample.phase == PointerPhase::Up;
        self.held = !self.released;
        self.may_tap &= !self.cancelled
            && self.position.distance(self.start) <= TAP_SLOP * screen_pixel
            && sample.time - self.start_time <= TAP_TIME;
    }
}

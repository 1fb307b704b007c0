//! The one way in for values from outside the simulation.

use crate::text_entry::TextEvent;
use crate::{Key, Moment, PadState, PointerId, PointerPhase, Rect, SaveProblem, SavedValues, Vec2};
use std::sync::Arc;

/// Everything that enters the simulation in one tick, in the order in which it happened.
///
/// A seed, a tick rate and these records (the first of them for setup) determine a run.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TickRecord {
    /// What happened since the tick before.
    pub events: Vec<Event>,
}

/// One thing that happened outside the simulation. Positions are logical.
///
/// It is exhaustive, so that a new kind does not compile until replays can store it.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// A key or mouse button went down.
    KeyDown(Key),
    /// A key or mouse button came up.
    KeyUp(Key),
    /// The mouse or a finger did something.
    Pointer {
        /// Which one.
        id: PointerId,
        /// What it did.
        phase: PointerPhase,
        /// Where.
        position: Vec2,
        /// When, in microseconds from the start of the tick.
        micros: i32,
    },
    /// The wheel or touchpad scrolled this many pixels; positive y scrolls toward the bottom.
    Wheel(Vec2),
    /// The gamepad of this number is now so, or is gone.
    Gamepad(u8, Option<PadState>),
    /// The player did something to the text field that is being edited.
    Text(TextEvent),
    /// An on-screen keyboard now covers this many logical pixels at the bottom of the game.
    KeyboardHeight(f32),
    /// The game gained or lost the keyboard. Losing it releases everything held.
    Focus(bool),
    /// The game is about to be hidden, which releases everything held.
    Hidden,
    /// The game is visible again.
    Shown,
    /// The logical size or the safe area changed.
    View {
        /// The new logical size.
        size: Vec2,
        /// The part of it that the player can see and touch.
        safe_area: Rect,
    },
    /// One of the system's own pixels (a CSS pixel, or a vp) now covers this many logical ones.
    ScreenPixel(f32),
    /// The player's language, as a BCP 47 tag.
    Locale(String),
    /// A message from the page or app around the game.
    Message(String),
    /// The asset of the game's nth request, counted from 0, has loaded or failed.
    AssetSettled(u32),
    /// It has failed for this reason, and is to fail so in a replay, whatever files are there.
    AssetFailed(u32, String),
    /// The save that the run begins with.
    Saves {
        /// The game's own number for the layout of its values.
        version: Option<u32>,
        /// What is in it.
        values: SavedValues,
    },
    /// Something is wrong with the save, or no longer is.
    SaveProblem(Option<SaveProblem>),
    /// The adaptive quality factor changed.
    Quality(f32),
    /// The clock reads this in this tick, and goes on from there with the ticks.
    Date(Moment),
    /// Something has come of an HTTP request.
    Answer(HttpAnswer),
}

/// What has come of an HTTP request. Every build knows it, so that any can read any replay.
#[derive(Clone, Debug, PartialEq)]
pub struct HttpAnswer {
    /// The game's nth request, counted from 0.
    pub request: u32,
    /// From 100 on, the server's. Otherwise 0 if the connection failed, 1 if it timed out, 2 if the
    /// answer was too large, and 3 if the request was not sent.
    pub status: u16,
    /// A line of `name:value` for each header, or else the cause of a failure.
    pub text: String,
    /// What the server sent.
    pub body: Arc<[u8]>,
}

impl Event {
    /// A pointer event at the very start of the tick.
    pub fn pointer(id: PointerId, phase: PointerPhase, position: impl Into<Vec2>) -> Self {
        Self::Pointer { id, phase, position: position.into(), micros: 0 }
    }
}

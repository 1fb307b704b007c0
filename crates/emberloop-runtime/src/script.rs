//! Input that comes from code.

use crate::{Game, game};
use emberloop_core::{Event, Key, PointerId, PointerPhase, Vec2};

/// The hands of a test or an autoplay script. What they do reaches the game in the next tick, the
/// same way as a player's input does. Positions are in logical pixels.
pub struct ScriptedInput<'a> {
    pub(crate) tick: u64,
    pub(crate) game: &'a dyn Game,
    pub(crate) events: &'a mut Vec<Event>,
}

/// A finger that no script will name, so that a tap can join any touches.
const TAPPING_FINGER: u32 = u32::MAX;

impl<'a> ScriptedInput<'a> {
    /// The index of the tick that will see this input. The first is 1.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The game as the last tick left it, for a script that plays by looking.
    ///
    /// # Panics
    /// If the game is not a `G`.
    #[track_caller]
    pub fn game<G: Game>(&self) -> &'a G {
        game::downcast(self.game)
    }

    /// Puts a key down, and holds it.
    pub fn press(&mut self, key: Key) -> &mut Self {
        self.send(Event::KeyDown(key))
    }

    /// Lets a key go.
    pub fn release(&mut self, key: Key) -> &mut Self {
        self.send(Event::KeyUp(key))
    }

    /// Puts down, moves, lifts or cancels a finger, which is any number of your choice.
    pub fn touch(
        &mut self,
        finger: u32,
        phase: PointerPhase,
        position: impl Into<Vec2>,
    ) -> &mut Self {
        self.send(Event::pointer(PointerId::Touch(finger), phase, position))
    }

    /// Moves the mouse, or presses or releases its left button.
    pub fn mouse(&mut self, phase: PointerPhase, position: impl Into<Vec2>) -> &mut Self {
        self.send(Event::pointer(PointerId::Mouse, phase, position))
    }

    /// Touches and lifts a finger within one tick.
    pub fn tap(&mut self, position: impl Into<Vec2>) -> &mut Self {
        let position = position.into();
        self.touch(TAPPING_FINGER, PointerPhase::Down, position);
        self.touch(TAPPING_FINGER, PointerPhase::Up, position)
    }

    /// Turns the wheel by this many pixels.
    pub fn wheel(&mut self, pixels: impl Into<Vec2>) -> &mut Self {
        self.send(Event::Wheel(pixels.into()))
    }

    /// Sends a [message](emberloop_core::Tick::messages), as the page or app around the game would.
    pub fn message(&mut self, text: impl Into<String>) -> &mut Self {
        self.send(Event::Message(text.into()))
    }

    fn send(&mut self, event: Event) -> &mut Self {
        self.events.push(event);
        self
    }
}

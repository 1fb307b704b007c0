//! Input that comes from code.

use crate::{Game, game};
use emberloop_core::text_entry::TextEvent;
use emberloop_core::{Event, Key, PadState, PointerId, PointerPhase, Rect, Vec2};

/// The hands of a test or an autoplay script. What they do reaches the game in the next tick, the
/// same way as a player's input does. Positions are in logical pixels.
pub struct ScriptedInput<'a> {
    pub(crate) tick: u64,
    pub(crate) view: (Vec2, Rect),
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

    /// The game's width and height in the last tick.
    pub fn size(&self) -> Vec2 {
        self.view.0
    }

    /// Its safe area in the last tick.
    pub fn safe_area(&self) -> Rect {
        self.view.1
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

    /// Connects the gamepad of this number, from 0 to 7, and sets all of it: the buttons that are
    /// down, and the left and right sticks, each with a length from 0 to 1.
    pub fn gamepad(&mut self, index: u8, buttons: &[Key], sticks: [Vec2; 2]) -> &mut Self {
        let places = buttons.iter().filter_map(|key| (*key as u8).checked_sub(Key::PadSouth as u8));
        let bits = places.fold(0, |bits, place| bits | 1 << place);
        let triggers = [Key::PadLeftTrigger, Key::PadRightTrigger];
        let triggers = triggers.map(|trigger| f32::from(buttons.contains(&trigger)));
        self.send(Event::Gamepad(index, Some(PadState::new(bits, sticks, triggers))))
    }

    /// Disconnects a gamepad.
    pub fn remove_gamepad(&mut self, index: u8) -> &mut Self {
        self.send(Event::Gamepad(index, None))
    }

    /// Types, pastes or commits text in the text field that is being edited.
    pub fn type_text(&mut self, text: impl Into<String>) -> &mut Self {
        self.send(Event::Text(TextEvent::Insert(text.into())))
    }

    /// Shows text there that an input method has yet to commit, such as pinyin.
    pub fn compose(&mut self, text: &str) -> &mut Self {
        self.send(Event::Text(TextEvent::Compose(text.into(), text.len())))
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

//! What passes between a text field and the host's keyboard and input method.
//!
//! The field that is being edited [asks](request) for text in every tick. The desktop then sends
//! what is typed. The web and HarmonyOS lay a field of their own over it, which has the system's
//! selection handles and paste menu, and send all of its [state](TextEvent::Replace).

use crate::{Color, Event, Key, Rect, StateHash, Tick, Ticker};
use std::ops::Range;

/// A field's contents. Places are bytes of UTF-8.
#[derive(Clone, Debug, Default, PartialEq, Eq, StateHash)]
pub struct TextState {
    /// All of it, with what is being composed.
    pub text: String,
    /// Where the selection began.
    pub anchor: usize,
    /// Where it ends. With nothing selected, that is the same place.
    pub caret: usize,
    /// What an input method has yet to commit, such as pinyin. It is empty if there is none.
    pub composing: Range<usize>,
}

/// Something that the player did to the field that is being edited.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TextEvent {
    /// Text was typed, pasted or committed. It replaces the composition, or else the selection.
    Insert(String),
    /// The composition is now this, with the caret this many bytes into it. Empty text ends it.
    Compose(String, usize),
    /// The host's own field now holds this.
    Replace(TextState),
    /// A key went down or repeated. The engine makes these from [`Event::KeyDown`].
    Key(Key),
    /// The shortcut to select all.
    SelectAll,
    /// The shortcut to copy.
    Copy,
    /// The shortcut to cut.
    Cut,
    /// Enter, or the on-screen keyboard's action key.
    Submit,
    /// The player has left the host's field, or put the keyboard away.
    End,
}

/// Which on-screen keyboard suits a field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StateHash)]
#[non_exhaustive]
pub enum Keyboard {
    /// Any text, with input methods.
    #[default]
    Text,
    /// The digits 0 to 9.
    Digits,
    /// An e-mail address.
    Email,
}

/// The field that is being edited, for a host. Lengths are logical pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct TextRequest {
    /// What it holds.
    pub state: TextState,
    /// It changes when editing begins, and when the game changes or refuses the text. Only then
    /// does a host copy `state` into its own field, which is otherwise ahead of the game.
    pub revision: u64,
    /// Where its text goes: one line, centred from top to bottom.
    pub rect: Rect,
    /// Where its caret is, for the input method's candidates.
    pub caret: Rect,
    /// The size of its font.
    pub font_size: f32,
    /// The weight of its font.
    pub font_weight: u16,
    /// The colour of its text.
    pub color: Color,
    /// The keyboard to show.
    pub keyboard: Keyboard,
}

/// What a tick's fields want of the host.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextWishes {
    /// The field that is being edited.
    pub request: Option<TextRequest>,
    /// Where a tap would begin editing. iOS shows a keyboard only from within the touch's handler.
    pub fields: Vec<(Rect, Keyboard)>,
}

#[derive(Debug, Default)]
pub(crate) struct TextEntry {
    wishes: TextWishes,
    was_editing: bool,
    events: Vec<TextEvent>,
    copied: Option<String>,
    keyboard_height: f32,
}

impl TextEntry {
    pub(crate) fn begin_tick(&mut self) {
        self.was_editing = self.wishes.request.take().is_some();
        self.wishes.fields.clear();
        self.events.clear();
    }

    /// Gives whether the event was a key that the field has taken from the game.
    pub(crate) fn apply(&mut self, event: &Event) -> bool {
        match event {
            Event::KeyboardHeight(height) => self.keyboard_height = height.max(0.0),
            Event::Text(event) if self.was_editing => self.events.push(event.clone()),
            Event::KeyDown(key) if self.was_editing && is_for_text(*key) => {
                self.events.push(TextEvent::Key(*key));
                return true;
            }
            _ => {}
        }
        false
    }
}

fn is_for_text(key: Key) -> bool {
    key < Key::MouseLeft && !(Key::ShiftLeft..=Key::MetaRight).contains(&key)
}

/// Asks for text until the end of the next tick, in which the keyboard's keys are the field's.
pub fn request(tick: &mut Tick, request: TextRequest) {
    tick.text.wishes.request = Some(request);
}

/// Says that a tap in `rect` would begin editing.
pub fn add_field(tick: &mut Tick, rect: Rect, keyboard: Keyboard) {
    tick.text.wishes.fields.push((rect, keyboard));
}

/// Takes what was done in this tick to the field that asked in the one before.
pub fn take_events(tick: &mut Tick) -> Vec<TextEvent> {
    std::mem::take(&mut tick.text.events)
}

/// Puts text on the clipboard.
pub fn copy(tick: &mut Tick, text: String) {
    tick.text.copied = Some(text);
}

/// How many logical pixels at the bottom of the game an on-screen keyboard covers.
pub fn keyboard_height(tick: &Tick) -> f32 {
    tick.text.keyboard_height
}

impl Ticker {
    /// What the latest tick's fields want.
    pub fn text_wishes(&self) -> &TextWishes {
        &self.tick().text.wishes
    }

    /// What is to go on the clipboard. It is given only once.
    pub fn take_copied(&mut self) -> Option<String> {
        self.tick_mut().text.copied.take()
    }
}

//! What typing and keys do to a text field.

use super::TextField;
use crate::layout::control::{Happening, Turn};
use emberloop_core::text_entry::{self, TextEvent};
use emberloop_core::{Key, Tick};

pub(super) fn is_shift_held(tick: &Tick) -> bool {
    tick.input.held(Key::ShiftLeft) || tick.input.held(Key::ShiftRight)
}

impl TextField {
    pub(super) fn apply(&mut self, event: TextEvent, turn: &mut Turn, tick: &mut Tick) {
        let editor = &mut self.editor;
        match event {
            TextEvent::Insert(text) => editor.insert(&text),
            TextEvent::Compose(text, caret) => editor.compose(&text, caret),
            TextEvent::Replace(state) => {
                let is_whole = editor.replace(&state);
                self.revision.take_if(|_| !is_whole);
            }
            TextEvent::Submit => self.submit(turn),
            TextEvent::End => self.is_editing = false,
            // The input method has the keys until it commits.
            _ if editor.is_composing() => {}
            TextEvent::SelectAll => editor.select(0, editor.state.text.len()),
            TextEvent::Copy | TextEvent::Cut if editor.selection().is_empty() => {}
            TextEvent::Copy | TextEvent::Cut => {
                text_entry::copy(tick, editor.state.text[editor.selection()].into());
                if event == TextEvent::Cut {
                    editor.insert("");
                }
            }
            TextEvent::Key(key) => self.press(key, turn, tick),
        }
    }

    pub(super) fn submit(&mut self, turn: &mut Turn) {
        // The input method still has the composition, and would send it again.
        self.revision.take_if(|_| self.editor.is_composing());
        self.editor.commit();
        self.is_editing = self.stays_on_submit;
        turn.report(true, Happening::Submitted);
    }

    fn press(&mut self, key: Key, turn: &mut Turn, tick: &Tick) {
        use Key::*;
        let held = |keys: &[Key]| keys.iter().any(|key| tick.input.held(*key));
        let by_word = held(&[ControlLeft, ControlRight, AltLeft, AltRight]);
        let (editor, extends) = (&mut self.editor, is_shift_held(tick));
        let (selection, is_forward) =
            (editor.selection(), matches!(key, Right | Delete | End | Down));
        let to_the_end = matches!(key, Home | End | Up | Down) || held(&[MetaLeft, MetaRight]);
        let place = match to_the_end {
            true if is_forward => editor.state.text.len(),
            true => 0,
            false => editor.step(is_forward, by_word),
        };
        match key {
            Enter | NumpadEnter => self.submit(turn),
            Escape => self.is_editing = false,
            Tab => (self.is_editing, turn.tab) = (false, Some(extends)),
            Backspace | Delete => {
                if selection.is_empty() {
                    editor.state.caret = place;
                }
                editor.insert("");
            }
            Left | Right | Home | End | Up | Down if extends => editor.state.caret = place,
            Left | Right if !(selection.is_empty() || to_the_end || by_word) => {
                let side = if is_forward { selection.end } else { selection.start };
                editor.select(side, side);
            }
            Left | Right | Home | End | Up | Down => editor.select(place, place),
            _ => {}
        }
    }
}

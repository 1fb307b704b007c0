//! Text entry, between a host's device pixels and the game's logical ones.

#[cfg(feature = "text-entry")]
mod overlay;

use super::Runner;
use emberloop_core::text_entry::{TextEvent, TextState, TextWishes};
use emberloop_core::{Event, Key, Rect, Vec2};

/// More than any field takes. The rest of a huge paste would only swell the replay.
const MAX_BYTES: usize = 64 << 10;

#[derive(Default)]
pub(super) struct Typing {
    /// The device pixels under an on-screen keyboard.
    pub covered: f32,
    /// What the game was last told of that, in logical pixels.
    keyboard_height: f32,
    /// Whether the host lays a field of its own over the game's.
    pub has_overlay: bool,
    /// The ticks until the Shift of that field's Shift+Tab is let go.
    shift_ticks: u8,
    #[cfg(feature = "text-entry")]
    overlay: overlay::Overlay,
}

impl Runner {
    /// A replay or a script shows no keyboard, and leaves the clipboard alone.
    pub(super) fn is_typed_into(&self) -> bool {
        cfg!(feature = "text-entry")
            && self.simulation.is_running()
            && !self.simulation.plays_itself()
    }

    pub(super) fn text_wishes(&self) -> Option<&TextWishes> {
        self.is_typed_into().then(|| self.simulation.text_wishes())
    }

    /// From logical to device pixels.
    pub(super) fn on_surface(&self, rect: Rect) -> Rect {
        let origin = self.viewport.to_logical(Vec2::ZERO);
        let near = (Vec2::new(rect.x, rect.y) - origin) * self.viewport.scale;
        Rect::from_corners(near, near + rect.size() * self.viewport.scale)
    }

    pub(super) fn take_text(&mut self, mut event: TextEvent) {
        if !self.is_typed_into() {
            return;
        }
        let bytes = match &mut event {
            TextEvent::Insert(text) | TextEvent::Compose(text, _) => {
                text.truncate(floor(text, MAX_BYTES));
                text.shrink_to_fit();
                text.len()
            }
            TextEvent::Replace(state) => {
                shorten(state);
                state.text.len()
            }
            _ => 0,
        };
        self.inbox.push_text(event, bytes);
    }

    /// Just before a tick.
    pub(super) fn catch_up_with_typing(&mut self) {
        if !self.is_typed_into() {
            return;
        }
        let (typing, game) = (&mut self.typing, self.viewport.size.y);
        let top = Vec2::new(0.0, self.surface.height as f32 - typing.covered);
        let height = (game - self.viewport.to_logical(top).y).min(game).max(0.0);
        let height = if typing.covered > 0.0 { height } else { 0.0 };
        if std::mem::replace(&mut typing.keyboard_height, height) != height {
            self.inbox.push(Event::KeyboardHeight(height));
        }
        if typing.shift_ticks == 1 {
            self.inbox.push(Event::KeyUp(Key::ShiftLeft));
        }
        typing.shift_ticks = typing.shift_ticks.saturating_sub(1);
        #[cfg(feature = "text-entry")]
        typing.overlay.note_tick();
    }
}

/// The nearest boundary of a `char` that is at or before `at`.
fn floor(text: &str, at: usize) -> usize {
    (0..=at.min(text.len())).rfind(|at| text.is_char_boundary(*at)).unwrap_or(0)
}

/// A paste ends at the caret, so what follows that is the player's own and is kept.
fn shorten(state: &mut TextState) {
    if state.text.len() > MAX_BYTES {
        let parts = state.text.split_at(floor(&state.text, state.caret));
        let [before, after] = [parts.0, parts.1].map(|part| &part[..floor(part, MAX_BYTES)]);
        let caret = before.len();
        *state =
            TextState { text: [before, after].concat(), anchor: caret, caret, composing: 0..0 };
    }
}

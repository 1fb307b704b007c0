//! The keyboard, the input method and the clipboard, while a text field is being edited.

use arboard::Clipboard;
use emberloop_core::text_entry::TextEvent;
use emberloop_core::{Key, Rect};
use emberloop_platform::{Client, HostEvent};
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::{Ime, KeyEvent, WindowEvent};
use winit::keyboard::{Key as Logical, KeyCode, ModifiersState, NamedKey, PhysicalKey};
use winit::window::Window;

const MODIFIERS: [(ModifiersState, [Key; 2]); 4] = [
    (ModifiersState::SHIFT, [Key::ShiftLeft, Key::ShiftRight]),
    (ModifiersState::CONTROL, [Key::ControlLeft, Key::ControlRight]),
    (ModifiersState::ALT, [Key::AltLeft, Key::AltRight]),
    (ModifiersState::SUPER, [Key::MetaLeft, Key::MetaRight]),
];

#[derive(Default)]
pub(super) struct Typing {
    is_editing: bool,
    is_composing: bool,
    revision: Option<u64>,
    /// Where the input method was last told that the caret is.
    caret: Option<Rect>,
    modifiers: ModifiersState,
    /// The keys that went down outside a field, and have yet to come up.
    held: Vec<KeyCode>,
    /// Whether a key has gone down since editing began. Until then, a repeat is of the Enter or
    /// Space that began it.
    has_press: bool,
    /// It is opened when first needed, and kept, since on X11 what was copied goes with it.
    clipboard: Option<Clipboard>,
}

#[derive(Debug, PartialEq)]
enum Meaning {
    Edit(TextEvent),
    Paste,
    /// The input method has taken the key.
    Nothing,
}

impl Typing {
    /// After each frame. The input method is off outside a field, where it would eat the game's keys.
    pub fn follow(&mut self, client: &mut impl Client, window: &Window) {
        let caret = client.caret();
        let revision = std::mem::replace(&mut self.revision, client.text_revision());
        if revision != self.revision && std::mem::take(&mut self.is_composing) {
            // The game has ended the composition, which the input method would otherwise send again.
            self.is_editing = false;
            window.set_ime_allowed(false);
        }
        if self.is_editing != caret.is_some() {
            (self.is_editing, self.has_press) = (caret.is_some(), false);
            window.set_ime_allowed(self.is_editing);
        }
        if std::mem::replace(&mut self.caret, caret) != caret
            && let Some(Rect { x, y, width, height }) = caret
        {
            // X11 takes only a spot, and puts the candidates just below it.
            let (y, height) =
                if crate::system::is_x11(window) { (y + height, 0.0) } else { (y, height) };
            window
                .set_ime_cursor_area(PhysicalPosition::new(x, y), PhysicalSize::new(width, height));
        }
        if let Some(text) = client.take_copied() {
            self.use_clipboard(|clipboard| clipboard.set_text(text));
        }
    }

    /// Gives whether the event was the field's, and so is not the game's.
    pub fn take(&mut self, event: &WindowEvent, client: &mut impl Client) -> bool {
        self.note_held(event);
        let edit = match event {
            WindowEvent::ModifiersChanged(now) => {
                let lifted = std::mem::replace(&mut self.modifiers, now.state()) - now.state();
                // An input method keeps the releases that come during a composition.
                let lifted = MODIFIERS.iter().filter(|it| self.is_editing && lifted.contains(it.0));
                for key in lifted.flat_map(|it| it.1) {
                    client.handle(HostEvent::Key { key, down: false });
                }
                None
            }
            _ if !self.is_editing => return false,
            WindowEvent::Ime(Ime::Enabled) => {
                self.caret = None;
                None
            }
            WindowEvent::Ime(Ime::Preedit(text, cursor)) => {
                self.is_composing = !text.is_empty();
                if self.is_composing {
                    // On macOS and X11, winit drops the releases that come during a composition.
                    for key in self.held.drain(..).filter_map(crate::events::key) {
                        client.handle(HostEvent::Key { key, down: false });
                    }
                }
                Some(TextEvent::Compose(text.clone(), cursor.map_or(text.len(), |(_, end)| end)))
            }
            WindowEvent::Ime(Ime::Commit(text)) => Some(TextEvent::Insert(text.clone())),
            WindowEvent::Ime(Ime::Disabled) => Some(TextEvent::Compose(String::new(), 0)),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. }
                if event.state.is_pressed() =>
            {
                let KeyEvent { logical_key, physical_key, text, repeat, .. } = event;
                self.has_press |= !repeat;
                let (text, os) = (text.as_deref(), std::env::consts::OS);
                match meaning(logical_key, *physical_key, text, self.modifiers, os) {
                    None => return false,
                    Some(Meaning::Edit(edit)) if self.has_press => Some(edit),
                    Some(Meaning::Paste) if self.has_press => {
                        self.use_clipboard(Clipboard::get_text).map(TextEvent::Insert)
                    }
                    Some(_) => None,
                }
            }
            _ => return false,
        };
        edit.into_iter().for_each(|edit| client.handle(HostEvent::Text(edit)));
        true
    }

    fn note_held(&mut self, event: &WindowEvent) {
        if let WindowEvent::KeyboardInput { event, .. } = event
            && let KeyEvent { physical_key: PhysicalKey::Code(code), repeat: false, .. } = *event
        {
            self.held.retain(|it| *it != code);
            if event.state.is_pressed() && !self.is_editing {
                self.held.push(code);
            }
        }
    }

    fn use_clipboard<T>(
        &mut self,
        work: impl FnOnce(&mut Clipboard) -> Result<T, arboard::Error>,
    ) -> Option<T> {
        let clipboard = self.clipboard.take().map_or_else(Clipboard::new, Ok);
        match clipboard.and_then(|clipboard| work(self.clipboard.insert(clipboard))) {
            Ok(outcome) => return Some(outcome),
            Err(arboard::Error::ContentNotAvailable) => {}
            Err(error) => log::warn!("cannot use the clipboard: {error}"),
        }
        None
    }
}

/// What a press does to a field on the system `os`. Enter, Escape and Tab have no meaning here: they
/// go as plain keys, which do not repeat.
fn meaning(
    logical: &Logical,
    physical: PhysicalKey,
    text: Option<&str>,
    modifiers: ModifiersState,
    os: &str,
) -> Option<Meaning> {
    use {Meaning::*, ModifiersState as With};
    let command = if os == "macos" { With::SUPER } else { With::CONTROL };
    let key = match logical {
        Logical::Named(NamedKey::Process) => return Some(Nothing),
        Logical::Named(NamedKey::Insert) if modifiers == With::SHIFT => return Some(Paste),
        Logical::Named(NamedKey::Insert) if modifiers == With::CONTROL => {
            return Some(Edit(TextEvent::Copy));
        }
        Logical::Named(NamedKey::Delete) if modifiers == With::SHIFT && os != "macos" => {
            return Some(Edit(TextEvent::Cut));
        }
        Logical::Named(NamedKey::Backspace) => Key::Backspace,
        Logical::Named(NamedKey::Delete) => Key::Delete,
        Logical::Named(NamedKey::ArrowLeft) => Key::Left,
        Logical::Named(NamedKey::ArrowRight) => Key::Right,
        Logical::Named(NamedKey::ArrowUp) => Key::Up,
        Logical::Named(NamedKey::ArrowDown) => Key::Down,
        Logical::Named(NamedKey::Home) => Key::Home,
        Logical::Named(NamedKey::End) => Key::End,
        Logical::Character(letter) if modifiers - With::SHIFT == command => {
            // A layout with no Latin letters has its shortcuts where QWERTY does.
            let is = |name, code| match letter.is_ascii() {
                true => letter.eq_ignore_ascii_case(name),
                false => physical == PhysicalKey::Code(code),
            };
            let shortcuts = [
                (is("a", KeyCode::KeyA), Edit(TextEvent::SelectAll)),
                (is("c", KeyCode::KeyC), Edit(TextEvent::Copy)),
                (is("x", KeyCode::KeyX), Edit(TextEvent::Cut)),
                (is("v", KeyCode::KeyV), Paste),
            ];
            return shortcuts.into_iter().find_map(|(is_it, meaning)| is_it.then_some(meaning));
        }
        _ => {
            // AltGr itself counts as no modifier. Option types, as does Ctrl+Alt on Windows.
            let held = modifiers - With::SHIFT;
            let types = held.is_empty()
                || (os, held) == ("macos", With::ALT)
                || (os, held) == ("windows", With::CONTROL | With::ALT);
            let text =
                text.filter(|it| types && !it.is_empty() && !it.contains(char::is_control))?;
            return Some(Edit(TextEvent::Insert(text.into())));
        }
    };
    Some(Edit(TextEvent::Key(key)))
}

#[cfg(test)]
mod tests {
    use super::{Meaning::*, ModifiersState as With, *};

    #[test]
    fn each_system_has_its_own_shortcuts_and_ways_to_type() {
        let typed = |text: &str| Some(Edit(TextEvent::Insert(text.into())));
        let both = With::CONTROL | With::ALT;
        for (os, modifiers, letter, expected) in [
            ("linux", With::SHIFT, "É", typed("É")),
            ("linux", With::CONTROL, "V", Some(Paste)),
            ("linux", With::CONTROL, "м", Some(Paste)),
            // Dvorak has K where QWERTY has V.
            ("linux", With::CONTROL, "k", None),
            ("linux", With::ALT, "v", None),
            ("linux", both, "v", None),
            ("linux", With::empty(), "\r", None),
            ("windows", both, "@", typed("@")),
            ("windows", With::SUPER, "v", None),
            ("macos", With::ALT, "√", typed("√")),
            ("macos", With::CONTROL, "v", None),
            ("macos", With::SUPER, "a", Some(Edit(TextEvent::SelectAll))),
        ] {
            let (logical, physical) = (Logical::Character(letter.into()), KeyCode::KeyV.into());
            let found = meaning(&logical, physical, Some(letter), modifiers, os);
            assert_eq!(found, expected, "{letter} with {modifiers:?} on {os}");
        }
    }
}

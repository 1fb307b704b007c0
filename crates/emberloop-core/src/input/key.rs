//! Keys, named by their place on the keyboard.

use crate::StateHash;

macro_rules! keys {
    ($($key:ident $code:literal)*) => {
        /// A key, a mouse button or a gamepad's button.
        ///
        /// Keys are named by their place on a US keyboard, so `W`, `A`, `S` and `D` make the same
        /// shape in every layout. So are a gamepad's buttons: `PadSouth` is an Xbox's A.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, StateHash)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("`", $code, "`")] $key,)*
        }

        impl Key {
            /// Every key and button. Later versions add theirs at the end.
            pub const ALL: &[Self] = &[$(Self::$key),*];

            /// The name that the web's `KeyboardEvent.code` gives this key, such as `"KeyA"`.
            pub fn code(self) -> &'static str {
                match self { $(Self::$key => $code,)* }
            }
        }
    };
}

// The order is part of the state hash and of replay files: add new keys at the end.
keys! {
    A "KeyA" B "KeyB" C "KeyC" D "KeyD" E "KeyE" F "KeyF" G "KeyG" H "KeyH" I "KeyI" J "KeyJ"
    K "KeyK" L "KeyL" M "KeyM" N "KeyN" O "KeyO" P "KeyP" Q "KeyQ" R "KeyR" S "KeyS" T "KeyT"
    U "KeyU" V "KeyV" W "KeyW" X "KeyX" Y "KeyY" Z "KeyZ"
    Digit0 "Digit0" Digit1 "Digit1" Digit2 "Digit2" Digit3 "Digit3" Digit4 "Digit4"
    Digit5 "Digit5" Digit6 "Digit6" Digit7 "Digit7" Digit8 "Digit8" Digit9 "Digit9"
    Left "ArrowLeft" Right "ArrowRight" Up "ArrowUp" Down "ArrowDown"
    Space "Space" Enter "Enter" Escape "Escape" Tab "Tab" Backspace "Backspace"
    Delete "Delete" Insert "Insert" Home "Home" End "End" PageUp "PageUp" PageDown "PageDown"
    ShiftLeft "ShiftLeft" ShiftRight "ShiftRight" ControlLeft "ControlLeft"
    ControlRight "ControlRight" AltLeft "AltLeft" AltRight "AltRight" MetaLeft "MetaLeft"
    MetaRight "MetaRight" CapsLock "CapsLock"
    Minus "Minus" Equal "Equal" BracketLeft "BracketLeft" BracketRight "BracketRight"
    Backslash "Backslash" Semicolon "Semicolon" Quote "Quote" Backquote "Backquote"
    Comma "Comma" Period "Period" Slash "Slash"
    F1 "F1" F2 "F2" F3 "F3" F4 "F4" F5 "F5" F6 "F6" F7 "F7" F8 "F8" F9 "F9" F10 "F10"
    F11 "F11" F12 "F12"
    Numpad0 "Numpad0" Numpad1 "Numpad1" Numpad2 "Numpad2" Numpad3 "Numpad3" Numpad4 "Numpad4"
    Numpad5 "Numpad5" Numpad6 "Numpad6" Numpad7 "Numpad7" Numpad8 "Numpad8" Numpad9 "Numpad9"
    NumpadAdd "NumpadAdd" NumpadSubtract "NumpadSubtract" NumpadMultiply "NumpadMultiply"
    NumpadDivide "NumpadDivide" NumpadDecimal "NumpadDecimal" NumpadEnter "NumpadEnter"
    MouseLeft "MouseLeft" MouseRight "MouseRight" MouseMiddle "MouseMiddle"
    MouseBack "MouseBack" MouseForward "MouseForward"
    Back "BrowserBack"
    PadSouth "GamepadSouth" PadEast "GamepadEast" PadWest "GamepadWest" PadNorth "GamepadNorth"
    PadLeftBumper "GamepadLeftBumper" PadRightBumper "GamepadRightBumper"
    PadLeftTrigger "GamepadLeftTrigger" PadRightTrigger "GamepadRightTrigger"
    PadSelect "GamepadSelect" PadStart "GamepadStart"
    PadLeftStick "GamepadLeftStick" PadRightStick "GamepadRightStick"
    PadUp "GamepadUp" PadDown "GamepadDown" PadLeft "GamepadLeft" PadRight "GamepadRight"
    PadHome "GamepadHome"
}

const _: () = assert!(Key::ALL.len() <= u128::BITS as usize, "a set of keys is one u128");

impl Key {
    /// The key with this [`code`](Self::code), if there is one.
    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|key| key.code() == code)
    }

    pub(crate) const fn bit(self) -> u128 {
        1 << self as u8
    }
}

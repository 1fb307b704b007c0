//! Gamepads, in the standard layout of the web's Gamepad API.

use super::{Input, Key};
use crate::{StateHash, Vec2};

/// How many gamepads can be connected at once.
pub const MAX_GAMEPADS: u8 = 8;
/// The share of a stick's travel within which it reads zero. Worn sticks rest at up to a fifth.
const DEAD_ZONE: f32 = 0.2;
const FIRST_BUTTON: u8 = Key::PadSouth as u8;
const BUTTONS: u32 = 17;

/// All of one gamepad at one moment, in whole numbers, as a replay stores it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StateHash)]
pub struct PadState {
    /// A bit for each button that is down, from [`Key::PadSouth`] on.
    pub buttons: u32,
    /// The left stick's x and y, the right stick's, and the two triggers. 127 is the whole travel.
    pub axes: [i8; 6],
}

impl PadState {
    /// From the axes' shares of their travel. A stick at rest gives exactly zero, so that its
    /// trembling is not recorded.
    pub fn new(buttons: u32, sticks: [Vec2; 2], triggers: [f32; 2]) -> Self {
        let [left, right] = sticks.map(|stick| {
            let strength = (stick.length() - DEAD_ZONE) / (1.0 - DEAD_ZONE);
            stick.normalize_or_zero() * strength.clamp(0.0, 1.0)
        });
        let shares = [left.x, left.y, right.x, right.y, triggers[0], triggers[1]];
        Self { buttons, axes: shares.map(|share| (share.clamp(-1.0, 1.0) * 127.0).round() as i8) }
    }

    fn keys(self) -> u128 {
        u128::from(self.buttons % (1 << BUTTONS)) << FIRST_BUTTON
    }
}

/// One connected gamepad, for a game of several players. Its buttons are [`Key`]s, from
/// [`Key::PadSouth`] on, which [`Input`] also reports for all gamepads together.
///
/// Once the game loses the focus, it reads as at rest.
#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
pub struct Gamepad {
    index: u8,
    state: PadState,
    pressed: u128,
    released: u128,
}

impl Gamepad {
    /// Its number from 0 to 7, which stays the same while it is connected.
    pub fn index(&self) -> u8 {
        self.index
    }

    /// Whether `button` is down at the end of this tick.
    pub fn held(&self, button: Key) -> bool {
        self.state.keys() & button.bit() != 0
    }

    /// Whether `button` went down in this tick.
    pub fn pressed(&self, button: Key) -> bool {
        self.pressed & button.bit() != 0
    }

    /// Whether `button` came up in this tick.
    pub fn released(&self, button: Key) -> bool {
        self.released & button.bit() != 0
    }

    /// Which way the left stick is pushed, with y down and a length from 0 at rest to 1.
    pub fn left_stick(&self) -> Vec2 {
        self.pair(0).clamp_length_max(1.0)
    }

    /// Which way the right stick is pushed, with y down and a length from 0 at rest to 1.
    pub fn right_stick(&self) -> Vec2 {
        self.pair(2).clamp_length_max(1.0)
    }

    /// How far the left trigger is pulled, from 0 to 1.
    pub fn left_trigger(&self) -> f32 {
        self.pair(4).x.max(0.0)
    }

    /// How far the right trigger is pulled, from 0 to 1.
    pub fn right_trigger(&self) -> f32 {
        self.pair(4).y.max(0.0)
    }

    fn pair(&self, first: usize) -> Vec2 {
        Vec2::new(self.state.axes[first].into(), self.state.axes[first + 1].into()) / 127.0
    }

    pub(super) fn forget_edges(&mut self) {
        (self.pressed, self.released) = (0, 0);
    }

    pub(super) fn follow(&mut self, state: PadState) {
        let before = std::mem::replace(&mut self.state, state).keys();
        self.pressed |= state.keys() & !before;
        self.released |= before & !state.keys();
    }
}

impl Input {
    /// The gamepads that are connected, oldest first.
    pub fn gamepads(&self) -> &[Gamepad] {
        &self.gamepads
    }

    /// As [`direction`](Self::direction), but a left stick that is pushed part of the way gives a
    /// length under 1.
    pub fn movement(&self) -> Vec2 {
        let any = |keys: [Key; 3]| f32::from(keys.into_iter().any(|key| self.held(key)));
        let x = any([Key::Right, Key::D, Key::PadRight]) - any([Key::Left, Key::A, Key::PadLeft]);
        let y = any([Key::Down, Key::S, Key::PadDown]) - any([Key::Up, Key::W, Key::PadUp]);
        let sticks = self.gamepads.iter().map(Gamepad::left_stick);
        let mut ways = [Vec2::new(x, y).normalize_or_zero()].into_iter().chain(sticks);
        ways.find(|way| *way != Vec2::ZERO).unwrap_or_default()
    }

    pub(super) fn apply_gamepad(&mut self, index: u8, state: Option<PadState>) {
        let place = self.gamepads.iter().position(|pad| pad.index == index);
        match (place, state) {
            (Some(place), Some(state)) => self.gamepads[place].follow(state),
            (Some(place), None) => _ = self.gamepads.remove(place),
            (None, Some(state)) if index < MAX_GAMEPADS => {
                self.gamepads.push(Gamepad { index, state, pressed: state.keys(), released: 0 });
            }
            (None, _) => {}
        }
        let held = self.gamepads.iter().fold(0, |keys, pad| keys | pad.state.keys());
        self.release(PadState { buttons: u32::MAX, axes: [0; 6] }.keys() & !held);
        self.press(held);
        self.prefers_keys |= state.is_some_and(|state| state.axes[..2] != [0, 0]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Event, TestDriver, vec2};

    fn pad(index: u8, buttons: u32, stick: Vec2) -> Event {
        Event::Gamepad(index, Some(PadState::new(buttons, [stick, Vec2::ZERO], [0.0, 0.5])))
    }

    #[test]
    fn a_button_is_a_key_for_as_long_as_any_gamepad_holds_it() {
        let mut driver = TestDriver::new(60);
        for (index, buttons) in [(0, 1), (3, 1), (0, 0)] {
            driver.send(pad(index, buttons, Vec2::ZERO));
        }
        let input = &driver.tick().input;
        let [first, second] = input.gamepads() else { panic!("two are connected") };
        assert!(first.pressed(Key::PadSouth) && first.released(Key::PadSouth));
        assert!(second.held(Key::PadSouth) && input.held(Key::PadSouth));
        driver.send(Event::Gamepad(3, None));
        let input = &driver.tick().input;
        assert!(input.released(Key::PadSouth) && !input.gamepads()[0].pressed(Key::PadSouth));
    }

    #[test]
    fn a_stick_rests_at_zero_and_steers_until_focus_is_lost() {
        let mut driver = TestDriver::new(60);
        let mut movement = |event| {
            driver.send(event);
            let input = &driver.tick().input;
            (input.movement(), input.direction())
        };
        assert_eq!(movement(pad(0, 0, vec2(0.1, -0.15))), (Vec2::ZERO, Vec2::ZERO));
        assert_eq!(movement(pad(0, 0, Vec2::NAN)), (Vec2::ZERO, Vec2::ZERO));
        let (half, whole) = movement(pad(0, 0, vec2(0.0, 0.6)));
        assert!((half.y - 0.5).abs() < 0.01 && whole.abs_diff_eq(Vec2::Y, 1e-6));
        assert_eq!(movement(Event::Focus(false)).0, Vec2::ZERO);
        assert_eq!(movement(pad(0, 1 << 14, Vec2::ZERO)).1, -Vec2::X);
    }
}

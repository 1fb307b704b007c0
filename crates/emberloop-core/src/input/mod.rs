//! What the player is doing, as one tick sees it.

pub mod capture;
mod gamepad;
mod key;
mod pointer;
#[cfg(test)]
mod tests;

pub use gamepad::{Gamepad, MAX_GAMEPADS, PadState};
pub use key::Key;
pub use pointer::{Pointer, PointerId, PointerPhase, PointerSample};

use crate::{Event, Vec2};
use capture::{Owner, TouchArea};

/// Further contacts are ignored until one lifts.
const MAX_CONTACTS: usize = 32;

/// The keyboard, mouse, wheel, touches and gamepads during one tick.
///
/// Each press and release is seen by exactly one tick, however short it was and however many
/// ticks a frame runs.
#[derive(Clone, Debug, Default)]
pub struct Input {
    held: u128,
    pressed: u128,
    released: u128,
    all_pointers: Vec<Pointer>,
    /// Each with the place of its pointer.
    samples: Vec<(usize, PointerSample)>,
    /// The pointers and samples that no control has captured.
    pointers: Vec<Pointer>,
    game_samples: Vec<PointerSample>,
    /// Those of the controls that have been updated in this tick, and in the one before.
    areas: Vec<TouchArea>,
    earlier_areas: Vec<TouchArea>,
    latest_sample_time: f64,
    mouse: Option<Vec2>,
    mouse_delta: Vec2,
    wheel: Vec2,
    screen_pixel: Option<f32>,
    gamepads: Vec<Gamepad>,
    /// Whether a key or a gamepad has been used since a pointer last went down.
    pub(crate) prefers_keys: bool,
}

impl Input {
    /// Whether `key` is down at the end of this tick.
    pub fn held(&self, key: Key) -> bool {
        self.held & key.bit() != 0
    }

    /// Whether `key` went down in this tick. The keyboard's own repeat does not count.
    pub fn pressed(&self, key: Key) -> bool {
        self.pressed & key.bit() != 0
    }

    /// Whether `key` came up in this tick, or was down when focus was lost.
    pub fn released(&self, key: Key) -> bool {
        self.released & key.bit() != 0
    }

    /// Every key and button that went down in this tick.
    pub fn pressed_keys(&self) -> impl Iterator<Item = Key> + use<> {
        let pressed = self.pressed;
        Key::ALL.iter().copied().filter(move |key| pressed & key.bit() != 0)
    }

    /// The direction held on the arrow keys, WASD, or a gamepad's D-pad or left stick: a vector of
    /// length 1, or zero.
    pub fn direction(&self) -> Vec2 {
        let movement = self.movement();
        // Normalising twice would change the last bits of a diagonal.
        if movement.is_normalized() { movement } else { movement.normalize_or_zero() }
    }

    /// Every finger, and the mouse, that was down at any moment of this tick, oldest first.
    /// Those that a control has [captured](Self::capture) are left out.
    pub fn pointers(&self) -> &[Pointer] {
        &self.pointers
    }

    /// The [`pointers`](Self::pointers) together with those that controls have captured.
    pub fn all_pointers(&self) -> &[Pointer] {
        &self.all_pointers
    }

    /// The oldest of the [`pointers`](Self::pointers) that is not claimed: all that a one-finger
    /// game needs.
    pub fn pointer(&self) -> Option<&Pointer> {
        self.all_pointers.iter().find(|pointer| !pointer.claimed)
    }

    /// Every sample of the [`pointers`](Self::pointers), in order.
    pub fn pointer_samples(&self) -> &[PointerSample] {
        &self.game_samples
    }

    /// Where a tap or click ended in this tick: one pointer alone, lifted within half a second,
    /// that never strayed more than 10 screen pixels. Claimed pointers do not count.
    pub fn tap(&self) -> Option<Vec2> {
        self.all_pointers.iter().find(|p| p.released && p.may_tap && !p.claimed).map(|p| p.position)
    }

    /// Where the mouse was last seen, down or not. `None` until it has been over the game.
    pub fn mouse_position(&self) -> Option<Vec2> {
        self.mouse
    }

    /// How far the mouse moved in this tick, down or not.
    pub fn mouse_delta(&self) -> Vec2 {
        self.mouse_delta
    }

    /// The pixels scrolled in this tick, 40 to a notch. Positive y scrolls toward the bottom.
    pub fn wheel(&self) -> Vec2 {
        self.wheel
    }

    /// How many logical pixels one of the screen's own covers: a CSS pixel, or a HarmonyOS vp.
    ///
    /// It is 2.5 when a game 960 wide is fitted to a phone 384 wide. Multiply by it whatever has
    /// to suit a finger. It is 1 under autoplay, so that a script plays alike on every screen.
    pub fn screen_pixel(&self) -> f32 {
        self.screen_pixel.unwrap_or(1.0)
    }

    /// Forgets the edges of the last tick.
    pub(crate) fn begin_tick(&mut self) {
        (self.pressed, self.released) = (0, 0);
        (self.wheel, self.mouse_delta) = (Vec2::ZERO, Vec2::ZERO);
        self.samples.clear();
        self.gamepads.iter_mut().for_each(Gamepad::forget_edges);
        std::mem::swap(&mut self.areas, &mut self.earlier_areas);
        self.areas.clear();
        self.all_pointers.retain(|pointer| pointer.held);
        for pointer in &mut self.all_pointers {
            pointer.pressed = false;
            pointer.delta = Vec2::ZERO;
        }
    }

    /// Takes in an event of the tick that starts at `start` seconds.
    pub(crate) fn apply(&mut self, event: &Event, start: f64) {
        match *event {
            Event::KeyDown(key) => self.press(key.bit()),
            Event::KeyUp(key) => self.release(key.bit()),
            Event::Gamepad(index, state) => self.apply_gamepad(index, state),
            Event::Wheel(scroll) if scroll.is_finite() => self.wheel += scroll,
            Event::ScreenPixel(size) if size > 0.0 && size.is_finite() => {
                self.screen_pixel = Some(size);
            }
            Event::Pointer { id, phase, position, micros } => {
                let time = (start + f64::from(micros) * 1e-6).max(self.latest_sample_time);
                self.apply_sample(PointerSample { id, phase, position, time });
            }
            Event::Focus(false) | Event::Hidden => self.release_everything(start),
            _ => {}
        }
    }

    fn press(&mut self, keys: u128) {
        let modifiers = 2 * Key::MetaRight.bit() - Key::ShiftLeft.bit();
        let mouse_and_back = 2 * Key::Back.bit() - Key::MouseLeft.bit();
        self.prefers_keys |= keys & !self.held & !modifiers & !mouse_and_back != 0;
        self.pressed |= keys & !self.held;
        self.held |= keys;
    }

    fn release(&mut self, keys: u128) {
        self.released |= keys & self.held;
        self.held &= !keys;
    }

    fn release_everything(&mut self, start: f64) {
        self.release(u128::MAX);
        self.gamepads.iter_mut().for_each(|pad| pad.follow(PadState::default()));
        let time = start.max(self.latest_sample_time);
        while let Some(&Pointer { id, position, .. }) = self.all_pointers.iter().find(|p| p.held) {
            self.apply_sample(PointerSample { id, phase: PointerPhase::Cancel, position, time });
        }
    }

    fn apply_sample(&mut self, mut sample: PointerSample) {
        let contact = self.all_pointers.iter().position(|p| p.held && p.id == sample.id);
        if !sample.position.is_finite() {
            // The position is lost, but a finger must not be left down for good.
            let Some(index) = contact else { return };
            sample.position = self.all_pointers[index].position;
        }
        if sample.id == PointerId::Mouse {
            self.mouse_delta += sample.position - self.mouse.unwrap_or(sample.position);
            self.mouse = Some(sample.position);
        }
        match (sample.phase, contact) {
            (PointerPhase::Down, Some(index)) => {
                // The host lost the end of the earlier contact.
                let position = self.all_pointers[index].position;
                self.follow(
                    index,
                    PointerSample { phase: PointerPhase::Cancel, position, ..sample },
                );
                self.begin_contact(sample);
            }
            (PointerPhase::Down, None) => self.begin_contact(sample),
            (_, Some(index)) => self.follow(index, sample),
            (_, None) => {}
        }
    }

    fn begin_contact(&mut self, down: PointerSample) {
        self.prefers_keys = false;
        if self.all_pointers.iter().filter(|pointer| pointer.held).count() < MAX_CONTACTS {
            let alone = !self.all_pointers.iter().any(|pointer| pointer.held && !pointer.claimed);
            let mut pointer = Pointer::new(down, alone);
            if self.earlier_areas.iter().any(|area| area.reserved.contains(down.position)) {
                pointer.give_to(Owner::Reserved);
            } else {
                self.all_pointers.iter_mut().filter(|p| p.held).for_each(|p| p.may_tap = false);
            }
            self.all_pointers.push(pointer);
            self.keep(self.all_pointers.len() - 1, down);
        }
    }

    fn follow(&mut self, index: usize, sample: PointerSample) {
        let screen_pixel = self.screen_pixel();
        self.all_pointers[index].follow(sample, screen_pixel);
        self.keep(index, sample);
    }

    fn keep(&mut self, index: usize, sample: PointerSample) {
        self.latest_sample_time = sample.time;
        self.samples.push((index, sample));
        match (sample.id, sample.phase) {
            _ if self.all_pointers[index].owner.is_control() => {}
            (PointerId::Touch(_), _) | (_, PointerPhase::Move) => {}
            (_, PointerPhase::Down) => self.press(Key::MouseLeft.bit()),
            (_, PointerPhase::Up | PointerPhase::Cancel) => self.release(Key::MouseLeft.bit()),
        }
    }
}

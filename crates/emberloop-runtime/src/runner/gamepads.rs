//! What a game is told of the host's gamepads.

use emberloop_core::{Event, MAX_GAMEPADS, PadState};

type States = [Option<PadState>; MAX_GAMEPADS as usize];

/// A system reports gamepads whichever window has the focus. Without it they seem to be at rest.
pub(super) struct Gamepads {
    real: States,
    told: States,
    is_focused: bool,
    is_visible: bool,
}

impl Gamepads {
    pub fn new(is_visible: bool) -> Self {
        Self { real: States::default(), told: States::default(), is_focused: true, is_visible }
    }

    pub fn set(&mut self, index: u8, state: Option<PadState>) {
        if let Some(real) = self.real.get_mut(usize::from(index)) {
            *real = state;
        }
    }

    pub fn set_focused(&mut self, is_focused: bool) {
        self.is_focused = is_focused;
        self.follow_release();
    }

    pub fn set_visible(&mut self, is_visible: bool) {
        self.is_visible = is_visible;
        self.follow_release();
    }

    /// Losing the focus or being hidden releases everything in the game, with no event of ours.
    fn follow_release(&mut self) {
        if !(self.is_focused && self.is_visible) {
            self.told.iter_mut().flatten().for_each(|told| *told = PadState::default());
        }
    }

    /// The events that bring the game up to date.
    pub fn news(&mut self) -> impl Iterator<Item = Event> {
        let is_heard = self.is_focused && self.is_visible;
        (0..).zip(self.real.iter().zip(&mut self.told)).filter_map(move |(index, (real, told))| {
            let seen = real.map(|real| if is_heard { real } else { PadState::default() });
            (std::mem::replace(told, seen) != seen).then_some(Event::Gamepad(index, seen))
        })
    }
}

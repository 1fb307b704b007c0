//! Whose a pointer is: the game's, or a control's.
//!
//! Controls are updated one by one, at any point of a tick, and know nothing of each other. Each
//! therefore leaves its touch area here. In the next tick those keep a landing finger from the
//! game before any of its code runs, and tell a control whether a neighbour is nearer.

use super::{Input, Key, Pointer, PointerId, PointerSample};
use crate::{Rect, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Owner {
    Game,
    /// One part of the game.
    Claimant,
    /// It landed on controls, none of which has taken it yet.
    Reserved,
    Control,
    /// Whichever sliding button it is on.
    Sliding,
}

impl Owner {
    pub(super) fn is_control(self) -> bool {
        matches!(self, Self::Reserved | Self::Control | Self::Sliding)
    }
}

/// Where one of the engine's controls can be touched, in logical pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct TouchArea {
    /// What is drawn is this rectangle, grown all round by `radius`.
    drawn: Rect,
    radius: f32,
    /// Where a finger may land: what is drawn, with its padding.
    reach: Rect,
    /// Where a finger that lands in the next tick is kept from the game.
    pub(super) reserved: Rect,
}

impl TouchArea {
    fn new((drawn, radius): (Rect, f32), reach: Rect, reserved: Rect) -> Self {
        Self { drawn, radius, reach, reserved }
    }

    /// How far `point` is from what is drawn, if it is within reach.
    fn gap(&self, point: Vec2) -> Option<f32> {
        let gap = || (self.drawn.clamp(point).distance(point) - self.radius).max(0.0);
        self.reach.contains(point).then(gap)
    }
}

impl Input {
    /// Takes a pointer for one part of the game until the end of the tick in which it lifts, so
    /// that [`pointer`](Self::pointer), [`tap`](Self::tap), gestures and controls pass over it. It
    /// stays among the [`pointers`](Self::pointers).
    pub fn claim(&mut self, id: PointerId) {
        for pointer in self.all_pointers.iter_mut().filter(|p| p.id == id) {
            let is_hidden = pointer.owner.is_control();
            pointer.give_to(if is_hidden { Owner::Control } else { Owner::Claimant });
        }
        self.publish();
    }

    /// Takes a pointer away from the game until it lifts, as the engine's controls do.
    ///
    /// It is [claimed](Self::claim), and is also gone from [`pointers`](Self::pointers),
    /// [`pointer_samples`](Self::pointer_samples) and [`Key::MouseLeft`]. Follow it in
    /// [`all_pointers`](Self::all_pointers).
    pub fn capture(&mut self, id: PointerId) {
        self.hand_over(Owner::Control, |pointer| pointer.id == id);
    }

    /// Whether a pointer has been [claimed](Self::claim) or [captured](Self::capture).
    pub fn is_claimed(&self, id: PointerId) -> bool {
        self.all_pointers.iter().any(|pointer| pointer.id == id && pointer.claimed)
    }

    fn hand_over(&mut self, owner: Owner, is_chosen: impl Fn(&Pointer) -> bool) {
        let mut has_changed = false;
        for pointer in self.all_pointers.iter_mut().filter(|p| p.owner != owner && is_chosen(p)) {
            pointer.give_to(owner);
            has_changed = true;
            if pointer.id == PointerId::Mouse {
                let edges = [pointer.held, pointer.pressed, pointer.released];
                let sets = [&mut self.held, &mut self.pressed, &mut self.released];
                for (keys, is_set) in sets.into_iter().zip(edges) {
                    let bit = if is_set { Key::MouseLeft.bit() } else { 0 };
                    *keys = if owner.is_control() { *keys & !bit } else { *keys | bit };
                }
            }
        }
        if has_changed {
            self.publish();
        }
    }

    /// Brings the game's lists of pointers and samples up to date.
    pub(crate) fn publish(&mut self) {
        let pointers = &self.all_pointers;
        self.pointers.clear();
        self.pointers.extend(pointers.iter().filter(|p| !p.owner.is_control()));
        let samples = self.samples.iter().filter(|(index, _)| !pointers[*index].owner.is_control());
        self.game_samples.clear();
        self.game_samples.extend(samples.map(|(_, sample)| sample));
    }
}

/// Captures and gives the oldest pointer that landed in this tick, that nothing has taken, and
/// whose start is `wanted`.
pub fn capture_landed(input: &mut Input, wanted: impl Fn(&Input, Vec2) -> bool) -> Option<Pointer> {
    let pointer = *input.all_pointers.iter().find(|p| is_open(p) && wanted(input, p.start))?;
    input.hand_over(Owner::Control, |other| *other == pointer);
    Some(pointer)
}

/// Keeps from the game the pointers that landed in this tick within `area` and that nothing
/// has taken, and gives the oldest. Any control may still capture them.
pub fn reserve_landed(input: &mut Input, area: Rect) -> Option<Pointer> {
    let is_within = |p: &Pointer| is_open(p) && area.contains(p.start);
    input.hand_over(Owner::Reserved, is_within);
    input.all_pointers.iter().copied().find(is_within)
}

/// Says where a control is in this tick: the rectangle that it draws with a radius to grow that
/// by, where it can be touched, and where the next tick's fingers are kept from the game.
pub fn add_touch_area(input: &mut Input, drawn: (Rect, f32), reach: Rect, reserved: Rect) {
    input.areas.push(TouchArea::new(drawn, reach, reserved));
}

/// Whether a control was drawn in this rectangle in the tick before.
pub fn had_touch_area(input: &Input, drawn: Rect) -> bool {
    input.earlier_areas.iter().any(|area| area.drawn == drawn)
}

/// How far `point` is from what a control draws, if it is within reach and no other control
/// is nearer. Of two that are equally near, the one that is updated first wins. `before` is
/// where this one was drawn in the tick before.
pub fn gap_if_nearest(
    input: &Input,
    point: Vec2,
    drawn: (Rect, f32),
    reach: Rect,
    before: Option<Rect>,
) -> Option<f32> {
    let own = TouchArea::new(drawn, reach, Rect::default()).gap(point)?;
    let earlier = input.earlier_areas.iter().filter(|area| Some(area.drawn) != before);
    let is_beaten = earlier.filter_map(|area| area.gap(point)).any(|gap| gap < own)
        || input.areas.iter().filter_map(|area| area.gap(point)).any(|gap| gap <= own);
    (!is_beaten).then_some(own)
}

/// Shares a captured pointer among the buttons that a thumb can slide between.
pub fn let_slide(input: &mut Input, pointer: &Pointer) {
    input.hand_over(Owner::Sliding, |p| (p.id, p.start_time) == (pointer.id, pointer.start_time));
}

/// The pointers that those buttons share.
pub fn sliding(input: &Input) -> impl Iterator<Item = &Pointer> {
    input.all_pointers.iter().filter(|pointer| pointer.owner == Owner::Sliding)
}

/// This tick's samples of one contact, whoever has it.
pub fn samples_of<'a>(
    input: &'a Input,
    of: &'a Pointer,
) -> impl Iterator<Item = PointerSample> + 'a {
    let own = input.samples.iter().filter(move |(index, _)| input.all_pointers[*index] == *of);
    own.map(|(_, sample)| *sample)
}

/// Whether the player has used a key or a gamepad since last touching or clicking.
pub fn prefers_keys(input: &Input) -> bool {
    input.prefers_keys
}

/// Takes this tick's scrolling from the game.
pub fn take_wheel(input: &mut Input) -> Vec2 {
    std::mem::take(&mut input.wheel)
}

/// Takes this tick's press of a key from the game, and gives whether there was one.
pub fn take_press(input: &mut Input, key: Key) -> bool {
    let was_pressed = input.pressed(key);
    input.pressed &= !key.bit();
    was_pressed
}

/// Says that the controls known so far have left the screen.
pub fn forget_touch_areas(input: &mut Input) {
    input.areas.clear();
    input.earlier_areas.clear();
    input.hand_over(Owner::Game, |p| p.pressed && p.owner == Owner::Reserved);
}

/// Whether a control could still take it.
fn is_open(pointer: &Pointer) -> bool {
    pointer.pressed && matches!(pointer.owner, Owner::Game | Owner::Reserved)
}

//! From what a Linux driver reports to the web's standard layout. The codes are those of
//! `linux/input-event-codes.h`.

use super::TRIGGER_PRESS;
use emberloop_core::{PadState, Vec2};
use std::collections::{BTreeMap, BTreeSet};

/// Every gamepad has this button, and nothing else does.
pub(super) const BTN_SOUTH: u16 = 0x130;
/// The codes that can stand for each button. The four from 0x2c0 are a wireless Xbox 360 pad's
/// D-pad, and 158 and 172 are how Bluetooth pads send Select and Home.
const BUTTONS: [&[u16]; 17] = [
    &[BTN_SOUTH],
    &[0x131],
    &[0x133],
    &[0x134],
    &[0x136],
    &[0x137],
    &[0x138],
    &[0x139],
    &[0x13a, 158],
    &[0x13b],
    &[0x13d],
    &[0x13e],
    &[0x220, 0x2c2],
    &[0x221, 0x2c3],
    &[0x222, 0x2c0],
    &[0x223, 0x2c1],
    &[0x13c, 172],
];
/// Sony's and Nintendo's drivers name the west and north buttons by their places. The rest name them
/// by an Xbox's letters, whose codes are the other way round.
const BY_PLACE: [u16; 2] = [0x054c, 0x057e];
const ABS_X: u16 = 0;
const ABS_Y: u16 = 1;
const ABS_Z: u16 = 2;
const ABS_RX: u16 = 3;
const ABS_RY: u16 = 4;
const ABS_RZ: u16 = 5;
const ABS_GAS: u16 = 9;
const ABS_BRAKE: u16 = 10;
const ABS_HAT0X: u16 = 0x10;
const ABS_HAT0Y: u16 = 0x11;
const ABS_HAT2X: u16 = 0x14;
const ABS_HAT2Y: u16 = 0x15;

#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub value: i32,
    pub range: [i32; 2],
}

/// All of one device, in its driver's terms.
#[derive(Clone, Default)]
pub(super) struct Controls {
    pub vendor: u16,
    pub held: BTreeSet<u16>,
    pub axes: BTreeMap<u16, Axis>,
}

impl Controls {
    pub fn state(&self) -> PadState {
        // Pads made for Android, and an Xbox's over Bluetooth, have the right stick on Z.
        let (right, triggers) = match self.axes.contains_key(&ABS_RX) {
            true => ([ABS_RX, ABS_RY], [[ABS_HAT2Y, ABS_Z], [ABS_HAT2X, ABS_RZ]]),
            false => ([ABS_Z, ABS_RZ], [[ABS_HAT2Y, ABS_BRAKE], [ABS_HAT2X, ABS_GAS]]),
        };
        let pair = |codes: [u16; 2]| {
            Vec2::from(codes.map(|code| self.share(code).map_or(0.0, |share| 2.0 * share - 1.0)))
        };
        let mut down = BUTTONS.map(|codes| codes.iter().any(|code| self.held.contains(code)));
        if BY_PLACE.contains(&self.vendor) {
            down.swap(2, 3);
        }
        let triggers = [0, 1].map(|side| {
            let pull = triggers[side].iter().find_map(|code| self.share(*code));
            down[6 + side] |= pull.is_some_and(|pull| pull > TRIGGER_PRESS);
            pull.unwrap_or(down[6 + side].into())
        });
        let hat = pair([ABS_HAT0X, ABS_HAT0Y]);
        for (button, way) in down[12..].iter_mut().zip([-hat.y, hat.y, -hat.x, hat.x]) {
            *button |= way > 0.5;
        }
        let bits = down.iter().rev().fold(0, |bits, down| bits << 1 | u32::from(*down));
        PadState::new(bits, [pair([ABS_X, ABS_Y]), pair(right)], triggers)
    }

    /// How far along its range an axis is, from 0 to 1.
    fn share(&self, code: u16) -> Option<f32> {
        let Axis { value, range: [low, high] } = *self.axes.get(&code)?;
        let along = |to: i32| f64::from(to) - f64::from(low);
        (high > low).then(|| (along(value) / along(high)).clamp(0.0, 1.0) as f32)
    }
}

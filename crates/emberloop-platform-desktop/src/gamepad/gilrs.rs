//! Gamepads on Windows and macOS, through gilrs.

use super::{Seats, TRIGGER_PRESS};
use emberloop_core::{PadState, Vec2};
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, Button, Gamepad, GilrsBuilder};
use std::time::Duration;

/// In the order of the web's standard layout.
const BUTTONS: [Button; 17] = {
    use Button::*;
    [
        South,
        East,
        West,
        North,
        LeftTrigger,
        RightTrigger,
        LeftTrigger2,
        RightTrigger2,
        Select,
        Start,
        LeftThumb,
        RightThumb,
        DPadUp,
        DPadDown,
        DPadLeft,
        DPadRight,
        Mode,
    ]
};

pub(super) fn watch(mut seats: Seats) {
    // Its own filters would add a second dead zone to the engine's.
    let builder = GilrsBuilder::new().with_default_filters(false).set_update_state(false);
    let builder = builder.with_force_feedback(false);
    let mut gilrs = match builder.set_axis_to_btn(TRIGGER_PRESS, TRIGGER_PRESS - 0.02).build() {
        Ok(gilrs) => gilrs,
        Err(error) => return log::warn!("there will be no gamepads: {error}"),
    };
    gilrs.gamepads().for_each(|(id, pad)| seats.report(id.into(), Some(state(pad))));
    while seats.is_wanted() {
        let event = gilrs.next_event_blocking(Some(Duration::from_secs(1)));
        if let Some(event) = event.filter_ev(&axis_dpad_to_button, &mut gilrs) {
            gilrs.update(&event);
            seats.report(event.id.into(), gilrs.connected_gamepad(event.id).map(state));
        }
    }
}

fn state(pad: Gamepad) -> PadState {
    let bits = BUTTONS.iter().rev().fold(0, |bits, it| bits << 1 | u32::from(pad.is_pressed(*it)));
    // It has y up.
    let sticks = [(Axis::LeftStickX, Axis::LeftStickY), (Axis::RightStickX, Axis::RightStickY)]
        .map(|(x, y)| Vec2::new(pad.value(x), -pad.value(y)));
    let triggers = [Button::LeftTrigger2, Button::RightTrigger2]
        .map(|trigger| pad.button_data(trigger).map_or(0.0, |data| data.value()));
    PadState::new(bits, sticks, triggers)
}

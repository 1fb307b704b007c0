//! From the numbers that the page's scripts pass to events.

use emberloop_core::{PadState, PointerId, PointerPhase, Surface, Vec2};
use emberloop_platform::{Fingers, HostEvent};
use std::time::Duration;

/// A time from the browser's milliseconds.
pub fn duration(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}

/// A surface from its width, height, pixel ratio, and four insets from the left one clockwise.
pub fn surface(numbers: &[f32]) -> Surface {
    let [width, height, scale_factor, insets @ ..]: [f32; 7] =
        numbers.try_into().unwrap_or_default();
    Surface {
        width: width as u32,
        height: height as u32,
        scale_factor: scale_factor.max(0.1),
        insets,
    }
}

/// A gamepad from its buttons' bits, the four axes of its sticks, and its two triggers. With no
/// numbers it is gone.
pub fn gamepad(numbers: &[f32]) -> Option<PadState> {
    let &[buttons, x, y, right_x, right_y, left, right] = numbers else { return None };
    let sticks = [Vec2::new(x, y), Vec2::new(right_x, right_y)];
    Some(PadState::new(buttons as u32, sticks, [left, right]))
}

/// Follows the mouse and the fingers.
#[derive(Default)]
pub struct Pointers(Fingers);

impl Pointers {
    /// `finger` is absent for the mouse. The phases are down, move, up and cancel, from 0. The
    /// position is in device pixels, and the time in milliseconds.
    pub fn event(
        &mut self,
        finger: Option<i32>,
        phase: usize,
        position: Vec2,
        time: f64,
    ) -> Option<HostEvent> {
        use PointerPhase::*;
        let phase = [Down, Move, Up, Cancel][phase % 4];
        let id = finger.map_or(Some(PointerId::Mouse), |id| self.0.pointer(id as u64, phase))?;
        Some(HostEvent::Pointer { id, phase, position, time: duration(time) })
    }
}

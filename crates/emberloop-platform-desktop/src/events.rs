//! From winit's input events to ours.

use emberloop_core::{Key, PointerId, PointerPhase, Vec2};
use emberloop_platform::{Fingers, HostEvent};
use std::time::Duration;
use winit::dpi::PhysicalPosition;
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};

const PIXELS_PER_NOTCH: f32 = 40.0;

#[derive(Default)]
pub(super) struct Translator {
    /// Button events come without a position.
    cursor: Vec2,
    fingers: Fingers,
}

impl Translator {
    pub fn translate(
        &mut self,
        event: WindowEvent,
        time: Duration,
        scale_factor: f64,
    ) -> Option<HostEvent> {
        let pointer = |id, phase, position| HostEvent::Pointer { id, phase, position, time };
        Some(match event {
            // Synthetic presses are of keys that were already down when focus came.
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(code), state, repeat: false, .. },
                is_synthetic: false,
                ..
            } => HostEvent::Key { key: key(code)?, down: state.is_pressed() },
            WindowEvent::CursorMoved { position, .. } => {
                self.cursor = point(position);
                pointer(PointerId::Mouse, PointerPhase::Move, self.cursor)
            }
            WindowEvent::MouseInput { button: MouseButton::Left, state, .. } => {
                let phase = if state.is_pressed() { PointerPhase::Down } else { PointerPhase::Up };
                pointer(PointerId::Mouse, phase, self.cursor)
            }
            WindowEvent::MouseInput { button, state, .. } => {
                let key = match button {
                    MouseButton::Right => Key::MouseRight,
                    MouseButton::Middle => Key::MouseMiddle,
                    MouseButton::Back => Key::MouseBack,
                    MouseButton::Forward => Key::MouseForward,
                    _ => return None,
                };
                HostEvent::Key { key, down: state.is_pressed() }
            }
            // winit gives the way the content moves, which is against the way the view does.
            WindowEvent::MouseWheel { delta, .. } => HostEvent::Wheel(-match delta {
                MouseScrollDelta::LineDelta(x, y) => Vec2::new(x, y) * PIXELS_PER_NOTCH,
                MouseScrollDelta::PixelDelta(pixels) => point(pixels) / scale_factor as f32,
            }),
            WindowEvent::Touch(touch) => {
                let phase = match touch.phase {
                    TouchPhase::Started => PointerPhase::Down,
                    TouchPhase::Moved => PointerPhase::Move,
                    TouchPhase::Ended => PointerPhase::Up,
                    TouchPhase::Cancelled => PointerPhase::Cancel,
                };
                pointer(self.fingers.pointer(touch.id, phase)?, phase, point(touch.location))
            }
            _ => return None,
        })
    }
}

fn point(position: PhysicalPosition<f64>) -> Vec2 {
    Vec2::new(position.x as f32, position.y as f32)
}

pub(super) fn key(code: KeyCode) -> Option<Key> {
    match code {
        KeyCode::SuperLeft => Some(Key::MetaLeft),
        KeyCode::SuperRight => Some(Key::MetaRight),
        // The other variants have the web's names, as our keys do.
        _ => Key::from_code(&format!("{code:?}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_map_by_their_web_names() {
        let codes =
            [KeyCode::KeyW, KeyCode::ArrowLeft, KeyCode::Digit0, KeyCode::F3, KeyCode::NumpadEnter];
        assert_eq!(
            codes.map(key),
            [Key::W, Key::Left, Key::Digit0, Key::F3, Key::NumpadEnter].map(Some)
        );
        assert_eq!(key(KeyCode::AudioVolumeUp), None);
    }
}

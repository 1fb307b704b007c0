//! From an XComponent's input events to ours. Each is read within its callback.

use super::component::{Component, component_call};
use super::tolerate;
use emberloop_core::{Key, PointerId, PointerPhase, Vec2};
use emberloop_platform::{Fingers, HostEvent};
use ohos_sys::xcomponent::*;
use std::collections::BTreeMap;
use std::ffi::c_void;
use std::ptr::null_mut;
use std::time::Duration;

type Events = Result<Vec<HostEvent>, String>;
/// A finger's id, what it did, where in device pixels, and when in nanoseconds.
type Sample = (i32, PointerPhase, Vec2, i64);

#[derive(Default)]
pub(super) struct Translator {
    fingers: Fingers,
    /// Where each finger that is down was last, and when.
    latest: BTreeMap<i32, (Vec2, i64)>,
    /// Where other fingers' events have put each in this frame. Its own event may be yet to come,
    /// with its history, so these wait for the frame's end.
    listed: BTreeMap<i32, (Vec2, i64)>,
}

fn time(nanos: i64) -> Duration {
    Duration::from_nanos(nanos.max(0) as u64)
}

impl Translator {
    pub fn touch(&mut self, component: Component, window: *mut c_void) -> Events {
        type Kind = OH_NativeXComponent_TouchEventType;
        // SAFETY: it is all numbers and flags, for which zero is a value.
        let mut event: OH_NativeXComponent_TouchEvent = unsafe { std::mem::zeroed() };
        component_call!(OH_NativeXComponent_GetTouchEvent(component, window, &raw mut event))?;
        let own = Vec2::new(event.x, event.y);
        let (now, mut samples) = (event.timeStamp, Vec::new());
        match event.type_ {
            Kind::OH_NATIVEXCOMPONENT_DOWN if is_from_mouse(component, event.id) => {}
            Kind::OH_NATIVEXCOMPONENT_DOWN => {
                samples.push((event.id, PointerPhase::Down, own, now))
            }
            Kind::OH_NATIVEXCOMPONENT_UP => samples.push((event.id, PointerPhase::Up, own, now)),
            Kind::OH_NATIVEXCOMPONENT_CANCEL => {
                samples.extend(
                    self.latest.iter().map(|(&id, &(at, _))| (id, PointerPhase::Cancel, at, now)),
                );
            }
            Kind::OH_NATIVEXCOMPONENT_MOVE => {
                samples = tolerate(history(component, window)).unwrap_or_default();
                // The history ends with the latest sample. The event's own place is resampled.
                if samples.is_empty() {
                    samples.push((event.id, PointerPhase::Move, own, now));
                }
                let points = event.touchPoints.iter().take(event.numPoints as usize);
                let others = points.filter(|point| point.id != event.id);
                self.listed.extend(others.map(|p| (p.id, (Vec2::new(p.x, p.y), now))));
            }
            _ => {}
        }
        Ok(self.translate(samples))
    }

    /// The moves of fingers that had no event of their own.
    pub fn finish_frame(&mut self) -> Vec<HostEvent> {
        let listed = std::mem::take(&mut self.listed).into_iter();
        let news = listed
            .filter(|(id, (_, nanos))| self.latest.get(id).is_some_and(|(_, when)| when < nanos));
        let samples = news.map(|(id, (at, nanos))| (id, PointerPhase::Move, at, nanos)).collect();
        self.translate(samples)
    }

    fn translate(&mut self, samples: Vec<Sample>) -> Vec<HostEvent> {
        let events = samples.into_iter().filter_map(|(finger, phase, position, nanos)| {
            let is_old =
                self.latest.get(&finger).is_some_and(|&(at, when)| at == position || nanos < when);
            let id = self
                .fingers
                .pointer(finger as u64, phase)
                .filter(|_| !(is_old && phase == PointerPhase::Move))?;
            match phase {
                PointerPhase::Down | PointerPhase::Move => {
                    self.latest.insert(finger, (position, nanos))
                }
                _ => self.latest.remove(&finger),
            };
            Some(HostEvent::Pointer { id, phase, position, time: time(nanos) })
        });
        events.collect()
    }
}

/// The left button also comes as a touch, which must not count twice.
fn is_from_mouse(component: Component, point: i32) -> bool {
    type Source = OH_NativeXComponent_EventSourceType;
    let mut source = Source::OH_NATIVEXCOMPONENT_SOURCE_TYPE_UNKNOWN;
    tolerate(component_call!(OH_NativeXComponent_GetTouchEventSourceType(
        component,
        point,
        &raw mut source
    )));
    source == Source::OH_NATIVEXCOMPONENT_SOURCE_TYPE_MOUSE
}

/// The moves of the event's finger since its last event, oldest first.
fn history(component: Component, window: *mut c_void) -> Result<Vec<Sample>, String> {
    let (mut count, mut first) = (0, null_mut());
    component_call!(OH_NativeXComponent_GetHistoricalPoints(
        component,
        window,
        &raw mut count,
        &raw mut first
    ))?;
    if first.is_null() || count <= 0 {
        return Ok(Vec::new());
    }
    // SAFETY: the system holds this many points there until the callback returns.
    let points = unsafe { std::slice::from_raw_parts(first, count as usize) };
    let mut moves = Vec::from_iter(
        points.iter().map(|p| (p.id, PointerPhase::Move, Vec2::new(p.x, p.y), p.timeStamp)),
    );
    moves.sort_by_key(|sample| sample.3);
    Ok(moves)
}

pub(super) fn mouse(component: Component, window: *mut c_void) -> Events {
    type Action = OH_NativeXComponent_MouseEventAction;
    type Button = OH_NativeXComponent_MouseEventButton;
    // SAFETY: it is all numbers, for which zero is a value.
    let mut event: OH_NativeXComponent_MouseEvent = unsafe { std::mem::zeroed() };
    component_call!(OH_NativeXComponent_GetMouseEvent(component, window, &raw mut event))?;
    let phase = match event.action {
        Action::OH_NATIVEXCOMPONENT_MOUSE_PRESS => PointerPhase::Down,
        Action::OH_NATIVEXCOMPONENT_MOUSE_RELEASE => PointerPhase::Up,
        Action::OH_NATIVEXCOMPONENT_MOUSE_MOVE => PointerPhase::Move,
        Action::OH_NATIVEXCOMPONENT_MOUSE_NONE => return Ok(Vec::new()),
        // Later systems cancel, and API 12 has no name for that.
        _ => PointerPhase::Cancel,
    };
    let key = match event.button {
        Button::OH_NATIVEXCOMPONENT_RIGHT_BUTTON => Some(Key::MouseRight),
        Button::OH_NATIVEXCOMPONENT_MIDDLE_BUTTON => Some(Key::MouseMiddle),
        Button::OH_NATIVEXCOMPONENT_BACK_BUTTON => Some(Key::MouseBack),
        Button::OH_NATIVEXCOMPONENT_FORWARD_BUTTON => Some(Key::MouseForward),
        _ => None,
    };
    let (position, time) = (Vec2::new(event.x, event.y), time(event.timestamp));
    Ok(vec![match key.filter(|_| phase != PointerPhase::Move) {
        Some(key) => HostEvent::Key { key, down: phase == PointerPhase::Down },
        None => HostEvent::Pointer { id: PointerId::Mouse, phase, position, time },
    }])
}

pub(super) fn key(component: Component) -> Events {
    type Action = OH_NativeXComponent_KeyAction;
    let (mut event, mut action) = (null_mut(), Action::OH_NATIVEXCOMPONENT_KEY_ACTION_UNKNOWN);
    let mut code = OH_NativeXComponent_KeyCode::KEY_UNKNOWN;
    component_call!(OH_NativeXComponent_GetKeyEvent(component, &raw mut event))?;
    component_call!(OH_NativeXComponent_GetKeyEventAction(event, &raw mut action))?;
    component_call!(OH_NativeXComponent_GetKeyEventCode(event, &raw mut code))?;
    let down = action == Action::OH_NATIVEXCOMPONENT_KEY_ACTION_DOWN;
    let key = key_of(code).filter(|_| down || action == Action::OH_NATIVEXCOMPONENT_KEY_ACTION_UP);
    Ok(Vec::from_iter(key.map(|key| HostEvent::Key { key, down })))
}

fn key_of(code: OH_NativeXComponent_KeyCode) -> Option<Key> {
    type Code = OH_NativeXComponent_KeyCode;
    macro_rules! named {
        ($($code:ident $key:ident)*) => { [$((Code::$code, Key::$key)),*] };
    }
    let named = named! {
        KEY_DPAD_UP Up KEY_DPAD_DOWN Down KEY_DPAD_LEFT Left KEY_DPAD_RIGHT Right KEY_DPAD_CENTER Enter
        KEY_SPACE Space KEY_ENTER Enter KEY_ESCAPE Escape KEY_TAB Tab KEY_DEL Backspace KEY_FORWARD_DEL Delete
        KEY_INSERT Insert KEY_MOVE_HOME Home KEY_MOVE_END End KEY_PAGE_UP PageUp KEY_PAGE_DOWN PageDown
        KEY_SHIFT_LEFT ShiftLeft KEY_SHIFT_RIGHT ShiftRight KEY_CTRL_LEFT ControlLeft KEY_CTRL_RIGHT ControlRight
        KEY_ALT_LEFT AltLeft KEY_ALT_RIGHT AltRight KEY_META_LEFT MetaLeft KEY_META_RIGHT MetaRight
        KEY_CAPS_LOCK CapsLock KEY_MINUS Minus KEY_EQUALS Equal KEY_LEFT_BRACKET BracketLeft
        KEY_RIGHT_BRACKET BracketRight KEY_BACKSLASH Backslash KEY_SEMICOLON Semicolon KEY_APOSTROPHE Quote
        KEY_GRAVE Backquote KEY_COMMA Comma KEY_PERIOD Period KEY_SLASH Slash KEY_NUMPAD_ADD NumpadAdd
        KEY_NUMPAD_SUBTRACT NumpadSubtract KEY_NUMPAD_MULTIPLY NumpadMultiply KEY_NUMPAD_DIVIDE NumpadDivide
        KEY_NUMPAD_DOT NumpadDecimal KEY_NUMPAD_ENTER NumpadEnter
    };
    let within = |first: Code, last: Code| {
        (first.0..=last.0).contains(&code.0).then(|| (code.0 - first.0) as u8)
    };
    let numbered = (within(Code::KEY_A, Code::KEY_Z)
        .map(|n| format!("Key{}", char::from(b'A' + n))))
    .or_else(|| within(Code::KEY_0, Code::KEY_9).map(|n| format!("Digit{n}")))
    .or_else(|| within(Code::KEY_NUMPAD_0, Code::KEY_NUMPAD_9).map(|n| format!("Numpad{n}")))
    .or_else(|| within(Code::KEY_F1, Code::KEY_F12).map(|n| format!("F{}", n + 1)));
    numbered
        .and_then(|name| Key::from_code(&name))
        .or_else(|| named.iter().find(|pair| pair.0 == code).map(|pair| pair.1))
}

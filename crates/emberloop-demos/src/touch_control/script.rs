//! Hands that try each gesture in turn, every ten seconds.

use emberloop::prelude::*;
use emberloop::{PointerPhase, ScriptedInput};

pub fn autoplay(input: &mut ScriptedInput) {
    let (now, size) = (input.tick() % 600, input.size());
    // The paths are for an upright screen of 400 by 800, and turn with it.
    let turn = if size.x > size.y { Vec2::NEG_Y } else { Vec2::X };
    let on_screen = |at: Vec2| size / 2.0 + turn.rotate(at - vec2(200.0, 400.0));
    let mut stroke = |finger: u32, start: u64, end: u64, path: &dyn Fn(f32) -> Vec2| {
        let phase = match now {
            _ if now == start => PointerPhase::Down,
            _ if now == end => PointerPhase::Up,
            _ if (start..end).contains(&now) => PointerPhase::Move,
            _ => return,
        };
        input.touch(finger, phase, on_screen(path((now - start) as f32 / (end - start) as f32)));
    };
    let middle = vec2(200.0, 380.0);
    stroke(0, 10, 16, &|_| vec2(310.0, 400.0));
    stroke(0, 60, 190, &|t| {
        middle + Vec2::from_angle(-0.5 - 3.6 * Easing::SineOut.apply(t)) * 150.0
    });
    stroke(0, 210, 222, &|t| vec2(90.0, 560.0).lerp(vec2(200.0, 380.0), t));
    for (finger, side) in [(0, -1.0), (1, 1.0)] {
        stroke(finger, 260, 380, &|t| {
            let t = Easing::SineInOut.apply(t);
            middle + Vec2::from_angle(0.9 + 0.8 * t) * side * (170.0 - 80.0 * t)
        });
    }
    stroke(0, 410, 460, &|_| vec2(120.0, 240.0));
    stroke(0, 510, 514, &|_| vec2(280.0, 480.0));
    stroke(0, 521, 525, &|_| vec2(280.0, 480.0));
}

//! Hands that drop things, throw them, and run the character to and fro.

use super::PhysicsSandbox;
use emberloop::prelude::*;
use emberloop::{PointerPhase, ScriptedInput};

pub fn autoplay(input: &mut ScriptedInput) {
    let (now, play) = (input.tick(), input.game::<PhysicsSandbox>().play());
    let (safe_area, camera) = (input.safe_area(), &play.world.camera);
    if now % 30 == 15 {
        let turn = now / 30;
        input.tap(match turn % 3 {
            0 => play.controls.pickers[turn as usize / 3 % 4].rect(safe_area).center(),
            _ => {
                safe_area.position()
                    + safe_area.size() * vec2((120 + turn * 263 % 720) as f32 / 960.0, 0.15)
            }
        });
    }

    // Every three seconds, the oldest toy but a few is picked up and thrown.
    let held = play.toys.get((now / 180) as usize % play.toys.len().max(1));
    if let Some(at) = held.map(|&toy| camera.world_to_screen(play.world[toy].position)) {
        let pull = vec2((safe_area.center().x - at.x).signum() * 45.0, -50.0);
        match now % 180 {
            160 => input.touch(1, PointerPhase::Down, at),
            161..172 => input.touch(1, PointerPhase::Move, at + pull),
            172 => input.touch(1, PointerPhase::Up, at + pull),
            _ => input,
        };
    }

    match now % 720 {
        70 => input.press(Key::Right),
        400 => input.release(Key::Right),
        430 => input.press(Key::Left),
        0 => input.release(Key::Left),
        _ => input,
    };
    match now % 70 {
        30 if now > 70 => input.press(Key::Space),
        60 => input.release(Key::Space),
        _ => input,
    };
}

//! A player for headless runs. It runs right, and heeds the hints in the map's hidden layer
//! "Autoplay", so it can be taught a changed level in Tiled.

use super::Platformer;
use super::controls::Wish;
use super::platform::Platform;
use super::play::{Play, Stage};
use emberloop::ScriptedInput;
use emberloop::prelude::*;

pub fn play(input: &mut ScriptedInput) {
    let wish = decide(input.game::<Platformer>().play());
    for (key, is_down) in
        [(Key::Right, wish.run > 0.0), (Key::Space, wish.jumps), (Key::R, wish.restarts)]
    {
        _ = if is_down { input.press(key) } else { input.release(key) };
    }
}

pub fn decide(play: &Play) -> Wish {
    if play.stage.state() != Stage::Running {
        return Wish { restarts: play.stage.elapsed() > 8.0, ..Wish::default() };
    }
    let (world, character) = (&play.world, &play.hero.character);
    let at = world[play.hero.id].position;
    let is_told =
        |hint| world.map(play.map).objects().any(|it| it.is(hint) && it.bounds().contains(at));

    let ground = character.ground().and_then(|body| world.owner(body));
    let runs = match ground.and_then(|id| Some((id, world.get::<Platform>(id)?))) {
        Some((id, platform)) => at.x < world[id].position.x || platform.progress() > 0.99,
        None if is_told("wait") => world.all::<Platform>().any(|(id, platform)| {
            platform.progress() < 0.001 && world[id].position.distance(at) < 60.0
        }),
        None => true,
    };
    let jumps =
        if character.is_grounded() { is_told("jump") } else { character.velocity().y < 0.0 };
    Wish { run: f32::from(runs), jumps, ..Wish::default() }
}

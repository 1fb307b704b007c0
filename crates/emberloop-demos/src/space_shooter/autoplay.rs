//! A pilot for headless runs. It looks at the game and plays with one finger, as a person does.

use super::battle::{Battle, ship::FINGER_LEAD};
use super::{Screen, Shooter};
use emberloop::prelude::*;
use emberloop::{PointerPhase, ScriptedInput};

pub fn play(input: &mut ScriptedInput) {
    let game = input.game::<Shooter>();
    let (home, to_screen) = (game.battle.field.home(), game.battle.field.to_screen());
    let finger = |x: f32| to_screen.apply(vec2(x, home.y) - FINGER_LEAD);
    let wait = if game.screen.state() == Screen::Menu { 0.7 } else { 2.0 };
    if game.screen.state() == Screen::Play {
        input.touch(0, PointerPhase::Move, finger(best_lane(&game.battle)));
    } else if game.screen.elapsed() > wait {
        let middle = finger(home.x);
        input.touch(0, PointerPhase::Up, middle).touch(0, PointerPhase::Down, middle);
    }
}

fn best_lane(battle: &Battle) -> f32 {
    let clear = battle.field.clear;
    let lanes =
        (2..(clear.width as u32 / 8).saturating_sub(1)).map(|index| clear.x + index as f32 * 8.0);
    let rated = lanes.map(|x| (x, reward(battle, x) - danger(battle, x)));
    rated.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(clear.center().x, |(x, _)| x)
}

fn reward(battle: &Battle, x: f32) -> f32 {
    // Heights are taken as if the ship were at 500, however long the field.
    let spare = battle.field.home().y - 500.0;
    let near = |point: Vec2, reach: f32| (1.0 - (point.x - x).abs() / reach).max(0.0);
    let ahead = battle
        .enemies
        .iter()
        .map(|enemy| enemy.position.get() - Vec2::Y * spare)
        .filter(|at| (60.0..420.0).contains(&at.y));
    let enemies: f32 = ahead.map(|at| near(at, 20.0) * at.y / 100.0).sum();
    let pickups: f32 = battle
        .pickups
        .iter()
        .map(|p| p.position.get() - Vec2::Y * spare)
        .map(|at| near(at, 60.0) * at.y.max(0.0) / 70.0)
        .sum();
    let boss = battle.boss.as_ref().map_or(0.0, |boss| near(boss.position.get(), 120.0) * 2.0);
    enemies + pickups + boss - (x - battle.ship.position.get().x).abs() / 300.0
}

/// Flies the next half second toward `x` in the mind, and counts how close things come.
fn danger(battle: &Battle, x: f32) -> f32 {
    let cruise = battle.field.home().y;
    let enemies =
        battle.enemies.iter().map(|enemy| (enemy.position.get(), Vec2::Y * enemy.speed, 34.0));
    let threats =
        enemies.chain(battle.orbs.iter().map(|orb| (orb.position.get(), orb.velocity, 22.0)));
    let threats = threats.filter(|(at, ..)| (at.y - cruise).abs() < 160.0);
    let at_moment = |step: u8| {
        let seconds = f32::from(step) * 0.07;
        let ship = math::approach(battle.ship.position.get(), vec2(x, cruise), 8.0, seconds);
        let closeness = |(at, velocity, room): (Vec2, Vec2, f32)| {
            (room - ship.distance(at + velocity * seconds)).max(0.0)
        };
        threats.clone().map(closeness).sum::<f32>()
    };
    (1..=7).map(at_moment).sum()
}

//! A player for headless runs. It looks at the game and plays with one finger, as a person does.

use super::run::{Run, loot::Prize, powers::Card, weapons::heading};
use super::{Page, Popup, Survivor};
use emberloop::prelude::*;
use emberloop::ui::Id;
use emberloop::{PointerPhase, ScriptedInput};

pub fn play(input: &mut ScriptedInput) {
    let (game, tick) = (input.game::<Survivor>(), input.tick());
    let thumb = input.safe_area().position() + input.safe_area().size() * vec2(0.72, 0.8);
    let (control, period) = match (game.popup, game.page, &game.stage) {
        (None, Page::Play, Some(stage)) => {
            if game.ui["stick"].direction() == Vec2::ZERO {
                input.touch(1, PointerPhase::Up, thumb).touch(1, PointerPhase::Down, thumb);
            } else if tick % 4 != 0 {
                return;
            }
            input.touch(1, PointerPhase::Move, thumb + best_way(&stage.run) * 44.0);
            return;
        }
        (Some(Popup::Cards), ..) => {
            let is_weapon = |card: &Card| matches!(card, Card::Power(it) if it.is_weapon());
            (Id::from(("card", game.hand.iter().position(is_weapon).unwrap_or(0))), 45)
        }
        (Some(Popup::Pause), ..) => ("resume".into(), 60),
        (None, Page::Title, _) if game.profile.bookmark.is_some() => ("play".into(), 30),
        (None, Page::Title, _) => ("horde".into(), 30),
        (None, Page::Results, _) => ("again".into(), 180),
        _ => ("back".into(), 60),
    };
    if let Some(node) = game.ui.get(control).filter(|_| tick % period == period - 1) {
        input.touch(1, PointerPhase::Up, thumb).tap(node.rect().center());
    }
}

/// Of twelve ways, the one whose next steps are clearest of foes and nearest to loot.
fn best_way(run: &Run) -> Vec2 {
    let hero = run.hero.position.get();
    let foes = run.crowd.foes.iter().map(|foe| (foe.position.get(), foe.kind.traits().radius));
    let feathers =
        run.night.feathers.iter().map(|(at, velocity)| (at.get() + *velocity * 0.25, 14.0));
    let threats = Vec::from_iter(foes.chain(feathers).filter(|(at, _)| at.distance(hero) < 150.0));
    let lure: Vec2 = (run.loot.items.iter())
        .map(|item| {
            let (way, distance) = (item.position.get() - hero).normalize_and_length();
            let worth = if matches!(item.prize, Prize::Gem(_) | Prize::Coin) { 1.0 } else { 8.0 };
            way * worth / (400.0 + distance * distance)
        })
        .sum();
    let merit = |way: Vec2| {
        let danger = threats.iter().map(|(at, radius)| {
            let closeness = (1.0 - (at.distance(hero + way * 30.0) - radius) / 55.0).max(0.0);
            closeness * closeness * radius
        });
        way.dot(lure.normalize_or_zero()) - danger.sum::<f32>()
    };
    let ways = (0..12).map(|index| heading(index as f32 * math::TAU / 12.0));
    ways.map(|way| (merit(way), way)).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec2::X, |it| it.1)
}

//! The first screen.

use super::super::{GOLD, NIGHT, ROSE, Survivor, art};
use super::kit::{EDGE, FAINT, Kit, SURFACE, purse};
use emberloop::prelude::*;
use emberloop::ui::*;

pub fn title(game: &Survivor, kit: &Kit) -> Node {
    let portrait = Node::custom(|canvas, area, frame| {
        art::portrait(canvas, area, (frame.real_time * 4.0 % f64::from(math::TAU)) as f32);
    });
    let name = kit.label("title").font_size(46.0).bold().color(GOLD).ellipsis().height(60.0);
    let brand = Node::column()
        .grow()
        .centered()
        .text_outline(NIGHT)
        .child(portrait.size(150.0, 150.0).id("portrait"))
        .child(name)
        .child(kit.label("tagline").ellipsis().height(24.0));
    let root =
        if game.is_wide { Node::row().gap(16.0) } else { Node::column().align(Align::Center) };
    let root = root.padding(18.0).child(brand).child(menu(game, kit));
    root.child(purse(game.profile.coins).at(Anchor::TOP_RIGHT, (0.0, 0.0)))
}

fn menu(game: &Survivor, kit: &Kit) -> Node {
    let (profile, is_new) = (&game.profile, game.profile.bookmark.is_none());
    let play = kit.button(if is_new { "play" } else { "continue" }).primary().font_size(22.0);
    let horde = kit.button("horde").icon(&kit.icons["skull"]).enabled(is_new);
    let tile = |id: &'static str, icon| {
        let tile =
            Node::column().height(78.0).centered().gap(2.0).background(SURFACE).border(EDGE, 1.0);
        let words = kit.label(id).font_size(13.0).bold().ellipsis();
        tile.child(kit.icon(icon, 40.0)).child(words).clickable().id(id)
    };
    let pulse = Tween::new(0.8, 1.2, 0.5).ping_pong().looping();
    let badge =
        Node::column().size(14.0, 14.0).background(ROSE).border(NIGHT, 2.0).scale_tween(pulse);
    let badge = badge.at(Anchor::TOP_RIGHT, (-6.0, 6.0)).visible(profile.daily.is_due(game.now));
    let tiles = [
        tile("shop", "greed"),
        tile("scores", "trophy"),
        tile("daily", "gift").child(badge),
        tile("settings", "gear"),
    ];
    let footer = match profile.scores.first() {
        Some(best) => kit.counted("best", best.points),
        None => kit.label("hint"),
    };
    let footer =
        footer.font_size(13.0).color(FAINT).text_outline(NIGHT).text_align(TextAlign::Center);
    Node::column()
        .width(if game.is_wide { 310.0 } else { 340.0 })
        .gap(10.0)
        .child(play.height(62.0).autofocus().id("play"))
        .child(horde.height(50.0).id("horde"))
        .child(Node::grid(4).gap(8.0).children(tiles))
        .child(footer.ellipsis().height(22.0))
}

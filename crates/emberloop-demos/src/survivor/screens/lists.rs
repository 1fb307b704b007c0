//! The two screens that scroll: the shop and the score table.

use super::super::profile::{Profile, Score};
use super::super::wares::WARES;
use super::super::{CREAM, EMBER, GOLD, MINT, NIGHT, Survivor, VIOLET};
use super::kit::{EDGE, FAINT, Kit, SURFACE, card, clock, pips, purse};
use emberloop::prelude::*;
use emberloop::ui::*;

fn sheet(key: &str, coins: u32, width: f32, body: Node, kit: &Kit) -> Node {
    let top = Node::row().gap(12.0).child(kit.icon_button("back")).child(kit.heading(key).grow());
    let column =
        Node::column().width(width).grow().gap(12.0).alpha_tween(Tween::new(0.0, 1.0, 0.15));
    let root = Node::column().background(NIGHT.fade(0.8)).align(Align::Center);
    root.paddings(12.0, 14.0, 4.0, 14.0)
        .child(column.child(top.child(purse(coins))).child(body.grow()))
}

pub fn shop(profile: &Profile, kit: &Kit) -> Node {
    let (coins, perks, parts) = (profile.coins, profile.perks, kit.clone());
    let wares = Node::list(WARES.len(), 88.0, move |index| {
        let (kit, (ware, key, _, top)) = (&parts, WARES[index]);
        let (words, color, tag) = match perks.price(ware) {
            Some(price) if price <= coins => {
                (Label::rich(format!("[icon=coin] {price}")), NIGHT, EMBER)
            }
            Some(price) => (Label::rich(format!("[icon=coin] {price}")), FAINT, SURFACE),
            None => (kit.label("sold-out"), MINT, Color::TRANSPARENT),
        };
        let tag = Node::row().size(80.0, 40.0).centered().corner_radius(12.0).background(tag);
        let about = Node::column()
            .grow()
            .gap(4.0)
            .child(kit.label(key).bold().font_size(17.0).ellipsis())
            .child(kit.label(&format!("{key}.ware")).font_size(13.0).color(FAINT).max_lines(2))
            .child(pips(perks.rank(ware), top, GOLD));
        // All of it is the button, and one too dear stays so, for keys to scroll through it.
        let row = card(Node::row()).padding(10.0).gap(10.0).child(kit.medal(key, 56.0, VIOLET));
        let row =
            row.child(about).child(tag.child(words.bold().font_size(15.0).color(color).ellipsis()));
        let row = row.clickable().id(("ware", index));
        if index == 0 { row.autofocus() } else { row }
    });
    sheet("shop", coins, 760.0, wares.columns_of(330.0).gap(8.0).id("wares"), kit)
}

pub fn scores(game: &Survivor, kit: &Kit) -> Node {
    let (scores, latest, parts) = (game.profile.scores.clone(), game.place, kit.clone());
    let body = if scores.is_empty() {
        let words = kit.label("no-scores").color(FAINT);
        Node::column().centered().gap(14.0).child(kit.medal("trophy", 96.0, GOLD)).child(words)
    } else {
        let row = move |place| score(&scores[place], place, latest == Some(place), &parts);
        let list = Node::list(game.profile.scores.len(), 56.0, row).gap(6.0);
        list.scrolled_to(latest.unwrap_or(0)).id("table")
    };
    sheet("scores", game.profile.coins, 560.0, body, kit)
}

fn score(score: &Score, place: usize, is_latest: bool, kit: &Kit) -> Node {
    let metal = [GOLD, Color::hex(0xcfd6f0), Color::hex(0xe0955c)].get(place).copied();
    let number = Label::new((place + 1).to_string())
        .bold()
        .font_size(14.0)
        .color(metal.map_or(FAINT, |_| NIGHT));
    let disc = Node::row()
        .size(34.0, 34.0)
        .corner_radius(17.0)
        .centered()
        .background(metal.unwrap_or(SURFACE));
    let name = if score.name.is_empty() { kit.label("nameless") } else { Label::new(&score.name) };
    let time =
        format!("{}{}", if score.saw_dawn { "[icon=dawn] " } else { "" }, clock(score.seconds));
    let points =
        Label::new(score.points.to_string()).bold().font_size(18.0).color(metal.unwrap_or(CREAM));
    card(Node::row())
        .border(if is_latest { EMBER } else { EDGE }, if is_latest { 2.0 } else { 1.0 })
        .paddings(0.0, 14.0, 0.0, 10.0)
        .gap(10.0)
        .child(disc.child(number))
        .child(name.bold().ellipsis().grow())
        .child(Label::rich(time).font_size(14.0).color(FAINT))
        .child(points.text_align(TextAlign::Right).min_width(62.0))
        .clickable()
        .id(("score", place))
}

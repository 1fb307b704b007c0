//! The panels of the dialogs: cards, pause, settings and the daily gift.

use super::super::daily::GIFTS;
use super::super::run::Run;
use super::super::run::powers::{Card, MAX_RANK, Power};
use super::super::{EMBER, GOLD, ICE, MINT, NIGHT, Survivor};
use super::kit::{EDGE, FAINT, Kit, SURFACE, card, pips};
use emberloop::prelude::*;
use emberloop::ui::*;

/// Each choice's tag, and the message that names it.
pub const LANGUAGES: [(Option<&str>, &str); 3] =
    [(None, "automatic"), (Some("en"), "english"), (Some("zh-CN"), "chinese")];

fn panel(key: &str, width: f32, kit: &Kit) -> Node {
    let heading = kit.heading(key).text_align(TextAlign::Center);
    card(Node::column()).width(width).corner_radius(22.0).padding(16.0).gap(10.0).child(heading)
}

fn color_of(power: Power) -> Color {
    if power.is_weapon() { EMBER } else { ICE }
}

/// The hero's powers, each with its rank.
pub fn build(run: &Run, kit: &Kit) -> Node {
    let powers = run.build.owned().map(|power| {
        let rank = Label::new(run.build.rank(power).to_string())
            .font_size(13.0)
            .bold()
            .text_outline(NIGHT);
        kit.medal(power.key(), 34.0, color_of(power))
            .child(rank.at(Anchor::BOTTOM_RIGHT, (0.0, 3.0)))
    });
    Node::row().height(38.0).gap(3.0).justify(Justify::Center).children(powers)
}

pub fn cards(game: &Survivor, run: &Run, kit: &Kit) -> Node {
    let hand = game.hand.iter().enumerate().map(|(index, card)| {
        let rise = Tween::new(0.0, 0.0, 0.06 * index as f32).then(1.0, 0.15);
        let card =
            offer(*card, run, game.is_wide, kit).alpha_tween(rise).clickable().id(("card", index));
        if index == 0 { card.autofocus() } else { card }
    });
    let heading = kit.label("level-up").font_size(32.0).bold().color(GOLD).ellipsis().height(42.0);
    Node::column()
        .width(if game.is_wide { 600.0 } else { 350.0 })
        .gap(10.0)
        .child(heading.text_outline(NIGHT).text_align(TextAlign::Center))
        .child(Node::grid(if game.is_wide { game.hand.len() } else { 1 }).gap(10.0).children(hand))
        .child(build(run, kit))
}

fn offer(offer: Card, run: &Run, is_tall: bool, kit: &Kit) -> Node {
    let (key, color, rank) = match offer {
        Card::Power(power) => (power.key(), color_of(power), Some(run.build.rank(power))),
        Card::Meal => ("meal", MINT, None),
        Card::Purse => ("purse", GOLD, None),
    };
    let more = format!("{key}.more");
    let about = if rank > Some(0) && kit.strings.has(&more) { more } else { format!("{key}.card") };
    let growth = rank.map(|rank| {
        let new = kit.label("new").font_size(12.0).bold().color(MINT).visible(rank == 0);
        Node::row().height(16.0).gap(8.0).child(pips(rank + 1, MAX_RANK, color)).child(new)
    });
    let words = Node::column()
        .grow()
        .gap(4.0)
        .child(kit.label(key).font_size(19.0).bold().ellipsis())
        .children(growth)
        .child(kit.label(&about).font_size(14.0).color(FAINT).max_lines(3));
    let (shape, words) = match is_tall {
        true => (Node::column().height(216.0).centered(), words.align(Align::Center)),
        false => (Node::row().height(112.0), words),
    };
    card(shape)
        .border(color.fade(0.8), 2.0)
        .padding(12.0)
        .gap(12.0)
        .child(kit.medal(key, 72.0, color))
        .child(words)
}

pub fn pause(run: &Run, kit: &Kit) -> Node {
    let others = [
        kit.button("settings").icon(&kit.icons["gear"]).id("settings"),
        kit.button("give-up").icon(&kit.icons["skull"]).id("give-up"),
    ];
    panel("paused", 340.0, kit)
        .child(build(run, kit))
        .child(
            kit.counted("tally", run.kills)
                .color(FAINT)
                .text_align(TextAlign::Center)
                .ellipsis()
                .height(26.0),
        )
        .child(kit.button("resume").primary().font_size(19.0).height(56.0).autofocus().id("resume"))
        .child(Node::grid(2).gap(8.0).children(others))
}

pub fn settings(game: &Survivor, kit: &Kit) -> Node {
    let settings = &game.profile.settings;
    let named = |key, control: Node| {
        Node::row()
            .height(44.0)
            .gap(8.0)
            .child(kit.label(key).ellipsis().width(84.0))
            .child(control.grow())
    };
    let slider =
        |id: &'static str, value| named(id, Slider::new(0.0..=1.0, value).step(0.05).id(id));
    let toggle =
        |id: &'static str, is_on| Toggle::new(kit.strings.get(id), is_on).height(44.0).id(id);
    let controls = Node::grid(if game.is_wide { 2 } else { 1 })
        .gap(if game.is_wide { 26.0 } else { 4.0 })
        .children([slider("music", settings.music), slider("effects", settings.effects)])
        .children([
            toggle("vibration", settings.vibrates),
            toggle("numbers", settings.shows_numbers),
        ]);
    let languages = LANGUAGES.iter().enumerate().map(|(index, (tag, key))| {
        let button = kit.button(key);
        let button = if *tag == settings.language.as_deref() { button.primary() } else { button };
        button.font_size(14.0).height(44.0).id(("language", index))
    });
    panel("settings", if game.is_wide { 580.0 } else { 356.0 }, kit)
        .child(controls)
        .child(named("language", Node::grid(3).gap(6.0).children(languages)))
        .child(kit.button("done").margins(6.0, 0.0, 0.0, 0.0).id("back"))
}

pub fn daily(game: &Survivor, kit: &Kit) -> Node {
    let (daily, now) = (&game.profile.daily, game.now);
    let (is_due, streak) = (daily.is_due(now), daily.streak(now));
    // The week starts over when its first gift is due, and not when its last is taken.
    let taken = if is_due { streak % 7 } else { streak.saturating_sub(1) % 7 + 1 };
    let day = |day: u32| {
        let (is_taken, is_next) = (day < taken, is_due && day == taken);
        let icon = if is_taken {
            "flame"
        } else if day == 6 {
            "gift"
        } else {
            "coin"
        };
        let (edge, width) = if is_next {
            (GOLD, 2.5)
        } else if is_taken {
            (EMBER, 1.0)
        } else {
            (EDGE, 1.0)
        };
        let tile =
            Node::column().grow().height(92.0).centered().corner_radius(12.0).border(edge, width);
        tile.background(if is_taken { EMBER.fade(0.2) } else { SURFACE })
            .child(kit.counted("day", day + 1).font_size(12.0).color(FAINT).ellipsis())
            .child(kit.icon(icon, 36.0))
            .child(Label::new(GIFTS[day as usize].to_string()).bold().color(GOLD))
    };
    let row = |days: std::ops::Range<u32>| Node::row().gap(6.0).children(days.map(day));
    let week = if game.is_wide { vec![row(0..7)] } else { vec![row(0..4), row(4..7)] };
    let minutes = (daily.wait(now) + 59) / 60;
    let note = match (is_due, daily.last) {
        (true, _) => kit.label("come-back"),
        (_, Some(last)) if now.unix_seconds() < last.unix_seconds() - 60 => {
            kit.label("clock-behind")
        }
        _ => Label::new(
            kit.strings
                .format("next-gift", &[("hours", &(minutes / 60)), ("minutes", &(minutes % 60))]),
        ),
    };
    let button = match is_due {
        true => Button::new(kit.strings.format("claim", &[("count", &GIFTS[taken as usize])]))
            .primary()
            .id("claim"),
        false => kit.button("done").id("back"),
    };
    panel("daily-gift", if game.is_wide { 580.0 } else { 350.0 }, kit)
        .text_align(TextAlign::Center)
        .child(kit.counted("streak", streak).bold().ellipsis().height(24.0))
        .child(Node::column().gap(6.0).children(week))
        .child(note.font_size(14.0).color(FAINT).ellipsis().height(22.0))
        .child(button.height(52.0).autofocus())
}

//! How a run went, and the name that goes with it.

use super::super::run::{Ending, Run};
use super::super::{EMBER, GOLD, NIGHT, Survivor, VIOLET};
use super::kit::{FAINT, Kit, card, clock};
use super::popups::build;
use emberloop::prelude::*;
use emberloop::ui::*;

pub fn results(game: &Survivor, run: &Run, kit: &Kit) -> Node {
    let (icon, color, verdict) = match run.ending {
        Some(Ending::Dawn) => ("dawn", GOLD, "won"),
        Some(Ending::Snuffed) => ("crescent", VIOLET, "lost"),
        None => ("flame", EMBER, "retired"),
    };
    let standing = match game.place {
        Some(0) => kit.label("record").color(GOLD),
        Some(place) => kit.counted("place", place as u32 + 1).color(FAINT),
        None => kit.label("unplaced").color(FAINT),
    };
    let pop = Tween::new(0.4, 1.0, 0.4).ease(Easing::BackOut);
    let width = if game.is_wide { 296.0 } else { 340.0 };
    let banner = Node::column()
        .width(width)
        .centered()
        .child(kit.medal(icon, 84.0, color).scale_tween(pop))
        .child(kit.heading(verdict).margins(6.0, 0.0, 0.0, 0.0))
        .child(Label::new(run.score().to_string()).font_size(46.0).bold().ellipsis().height(58.0))
        .child(standing.ellipsis().height(24.0))
        .child(build(run, kit).margins(10.0, 0.0, 0.0, 0.0));

    let fact = |key, value: String| {
        let value = Label::rich(value).bold().font_size(17.0).ellipsis();
        let name = kit.label(key).font_size(13.0).color(FAINT).ellipsis();
        card(Node::column()).height(62.0).centered().child(value).child(name)
    };
    let facts = [
        fact("survived", clock(run.seconds())),
        fact("slain", format!("[icon=skull] {}", run.kills)),
        fact("earned", format!("[icon=coin] {}", run.coins())),
    ];
    let name =
        TextField::new(&game.profile.name).placeholder(kit.strings.get("your-name")).max_length(12);
    let ways = [
        kit.button("scores").icon(&kit.icons["trophy"]).id("scores"),
        kit.button("home").icon(&kit.icons["flame"]).id("back"),
    ];
    let form = Node::column()
        .width(width)
        .gap(10.0)
        .child(Node::grid(3).gap(8.0).children(facts))
        .child(name.height(50.0).id("name"))
        .child(kit.button("again").primary().font_size(19.0).height(56.0).autofocus().id("again"))
        .child(Node::grid(2).gap(8.0).children(ways));
    let root = if game.is_wide { Node::row() } else { Node::column() };
    let root = root.align(Align::Center).justify(Justify::Center).gap(18.0).padding(12.0);
    root.background(NIGHT.fade(0.86))
        .alpha_tween(Tween::new(0.0, 1.0, 0.3))
        .child(banner)
        .child(form)
}

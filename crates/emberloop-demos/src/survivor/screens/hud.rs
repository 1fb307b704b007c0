//! What lies over the game in play.

use super::super::run::crowd::Kind;
use super::super::stage::Stage;
use super::super::{GOLD, MINT, NIGHT, ROSE};
use super::kit::{Kit, clock};
use emberloop::prelude::*;
use emberloop::ui::*;

pub fn hud(stage: &Stage, is_live: bool, kit: &Kit) -> Node {
    let run = &stage.run;
    let stick = Stick::new().floating().hidden_at_rest().with_keys().full_size();
    // A crowd can be as bright as the words over it.
    let shade = Node::custom(|canvas, area, frame| {
        let (left, top) = (-frame.safe_area.x - 12.0, -frame.safe_area.y - 12.0);
        let fade = Gradient::linear(0.0, 30.0, 0.0, area.height);
        canvas.set_fill_style(fade.stop(0.0, NIGHT.fade(0.8)).stop(1.0, NIGHT.fade(0.0)));
        canvas.fill_rect(left, top, frame.size.x + 24.0, area.height - top);
    });
    let growth = ProgressBar::new(run.experience as f32 / run.needed() as f32).accent(MINT);
    let growth = Node::row()
        .gap(8.0)
        .child(kit.counted("level", run.level).color(MINT).font_size(14.0).ellipsis().width(52.0))
        .child(growth.height(10.0).grow());
    let counts =
        format!("[icon=skull] {}  [icon=coin] [color=#ffd158]{}[/color]", run.kills, run.coins());
    let time = Label::new(clock(run.night.time as u32)).font_size(24.0).ellipsis();
    let counts = Node::row()
        .height(30.0)
        .child(Label::rich(counts).font_size(15.0).ellipsis().grow())
        .child(time);
    let top =
        Node::row().gap(12.0).child(Node::column().grow().child(growth.height(20.0)).child(counts));
    let boss = run.crowd.boss().map(|boss| {
        let health = ProgressBar::new(boss.health / boss.full_health).accent(ROSE).height(10.0);
        let name = kit.label("boss").font_size(14.0).text_align(TextAlign::Center);
        Node::column().width(280.0).align_self(Align::Center).gap(2.0).child(name).child(health)
    });
    let news = match stage.arrival {
        Some((Kind::Boss, _)) => Some(("boss-comes", ROSE)),
        Some(_) => Some(("elite-comes", GOLD)),
        None => (run.night.time < 4.0).then_some(("hint", GOLD)),
    };
    let news = news.filter(|_| is_live).map(|(key, color)| {
        let words = kit.label(key).font_size(18.0).color(color).text_align(TextAlign::Center);
        words
            .margins(24.0, 0.0, 0.0, 0.0)
            .scale_tween(Tween::new(0.7, 1.0, 0.3).ease(Easing::BackOut))
            .id(key)
    });
    let rows = Node::column().paddings(8.0, 12.0, 0.0, 12.0).gap(6.0).bold().text_outline(NIGHT);
    Node::column()
        .child(stick.at(Anchor::CENTER, (0.0, 0.0)).id("stick"))
        .child(shade.size(1.0, 90.0).at(Anchor::TOP_LEFT, (0.0, 0.0)))
        .child(rows.child(top.child(kit.icon_button("pause"))).children(boss).children(news))
}

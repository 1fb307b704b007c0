//! What is drawn over the world: the score, the title and the finish.

use super::play::{Play, Stage};
use super::{CREAM, GOLD, NIGHT};
use crate::language::Language;
use emberloop::prelude::*;
use emberloop::world::*;

pub fn draw(play: &Play, language: Language, canvas: &mut Canvas, frame: &Frame) {
    let area = frame.safe_area;
    let (sparks, time) = (format!("{} / {}", play.sparks, play.all_sparks), clock(play.seconds));
    canvas.scoped(|canvas| {
        canvas.set_text_align(TextAlign::Center);
        canvas.set_text_baseline(TextBaseline::Middle);
        // On a narrow screen, a banner goes below the score.
        let below = area.translate((0.0, if area.width < 800.0 { 70.0 } else { 0.0 }));
        if play.stage.state() == Stage::Finished {
            let title = language.pick("The beacon is lit", "灯塔已点亮");
            let result = language.pick(
                format!("{sparks} sparks in {time}"),
                format!("用时 {time}，收集火花 {sparks}"),
            );
            banner(title, &result, play.stage.elapsed() - 0.4, below, canvas);
        } else {
            let pill = Anchor::TOP_LEFT.place((124.0, 34.0), area.inflate(-14.0));
            label(&sparks, pill, 14.0, canvas);
            let icon = play.spark_icon.clone().size(32.0, 32.0);
            icon.draw(canvas, (pill.x + 22.0, pill.center().y), 0.0);
            label(&time, Anchor::TOP_RIGHT.place((72.0, 34.0), area.inflate(-14.0)), 0.0, canvas);
            let hint = language.pick(
                "Two thumbs, or arrows and Space. Keep out of the water.",
                "用双手拇指操作，或按方向键和空格键。小心别落水。",
            );
            banner(
                language.pick("Carry the light", "护送火种"),
                hint,
                2.0 * (2.8 - play.seconds),
                below,
                canvas,
            );
        }
        let darkness = play.curtain.at(frame);
        if darkness > 0.0 {
            canvas.set_fill_style(NIGHT.fade(darkness));
            canvas.fill_rect(0.0, 0.0, frame.size.x, frame.size.y);
        }
    });
}

fn clock(seconds: f32) -> String {
    format!("{}:{:02}", seconds as u32 / 60, seconds as u32 % 60)
}

fn label(text: &str, pill: Rect, indent: f32, canvas: &mut Canvas) {
    canvas.set_fill_style(NIGHT.fade(0.55));
    canvas.fill_round_rect(pill.x, pill.y, pill.width, pill.height, pill.height / 2.0);
    canvas.set_font(Font::new(17.0).bold());
    canvas.set_fill_style(CREAM);
    canvas.fill_text(text, pill.center().x + indent, pill.center().y);
}

fn banner(title: &str, line: &str, opacity: f32, area: Rect, canvas: &mut Canvas) {
    if opacity <= 0.0 {
        return;
    }
    let x = area.center().x;
    for (text, font, color, y) in [
        (title, Font::new(40.0).bold(), GOLD, area.y + 52.0),
        (line, Font::new(17.0), CREAM, area.y + 90.0),
    ] {
        canvas.set_font(font);
        for (color, drop) in [(NIGHT.fade(0.7), 2.0), (color, 0.0)] {
            canvas.set_fill_style(color.fade(opacity.min(1.0)));
            canvas.fill_text_wrapped(text, x, y + drop, area.width - 24.0);
        }
    }
}

//! The tabs, the switch, and what a frame costs with the switch on and off.

use super::{Layers, Page};
use crate::language::Language;
use crate::split::Split;
use emberloop::prelude::*;

/// The room that it needs, beside the stage or below it.
pub const ROOM: Vec2 = vec2(252.0, 150.0);
const TEXT: Color = Color::hex(0xeef3f9);
const FAINT: Color = Color::hex(0x8496ad);
const ON: Color = Color::hex(0x00b4d8);
const OFF: Color = Color::hex(0xe94560);

pub fn tab(index: usize, split: &Split) -> Rect {
    let (middle, index) = (split.controls.center(), index as f32);
    match split.is_beside {
        true => Rect::from_center(middle + vec2(0.0, index * 50.0 - 150.0), (224.0, 42.0)),
        false => Rect::from_center(middle + vec2(index * 152.0 - 152.0, -42.0), (144.0, 38.0)),
    }
}

pub fn switch(split: &Split) -> Rect {
    let offset = if split.is_beside { vec2(0.0, 30.0) } else { vec2(-112.0, 25.0) };
    Rect::from_center(split.controls.center() + offset, (224.0, 76.0))
}

pub fn draw(canvas: &mut Canvas, game: &Layers) {
    let (split, language) = (&game.split, game.language);
    language.supply_font(canvas);
    split.fill_panel(canvas, Color::hex(0x0d1b2a));
    canvas.set_text_baseline(TextBaseline::Middle);
    canvas.set_text_align(TextAlign::Center);
    canvas.set_font(Font::new(15.0).bold());
    let names = language.pick(
        ["Cached layers", "Kept pixels", "Partial redraw"],
        ["图层缓存", "保留画面", "局部重绘"],
    );
    for (index, name) in names.into_iter().enumerate() {
        let (tab, is_shown) = (tab(index, split), Page::ALL[index] == game.page);
        fill_pill(canvas, tab, Color::hex(if is_shown { 0x0077b6 } else { 0x16293d }));
        canvas.set_fill_style(if is_shown { TEXT } else { FAINT });
        canvas.fill_text(name, tab.center().x, tab.center().y);
    }

    let switch = switch(split);
    let track = Rect::new(switch.x, switch.center().y - 14.0, 50.0, 28.0);
    fill_pill(canvas, track, if game.enabled { ON } else { Color::hex(0x33475e) });
    canvas.set_fill_style(TEXT);
    canvas.fill_circle(track.center() + vec2(if game.enabled { 11.0 } else { -11.0 }, 0.0), 11.0);
    canvas.set_text_align(TextAlign::Left);
    canvas.set_font(Font::new(14.0).line_height(1.25));
    let caption = match game.page {
        Page::Stack => language.pick(
            "Each ridge's trees are drawn once, and then only moved.",
            "每道山脊上的树只画一次，之后只需平移。",
        ),
        Page::Trails => language.pick(
            "Each frame dims the last and adds only the newest light.",
            "每帧把上一帧调暗，只补上最新的光。",
        ),
        Page::Partial => language.pick(
            "Only the tinted squares have changed and are redrawn.",
            "只有着色的方块有变化，需要重绘。",
        ),
    };
    let rise = 8.75 * (canvas.wrap_text(caption, 166.0).len() - 1) as f32;
    canvas.fill_text_wrapped(caption, track.right() + 12.0, track.center().y - rise, 166.0);

    let offset = if split.is_beside { vec2(0.0, 104.0) } else { vec2(244.0, 12.0) };
    let width = if split.is_beside { 224.0 } else { 204.0 };
    draw_costs(canvas, game, language, switch.position() + offset, width);
}

fn draw_costs(canvas: &mut Canvas, game: &Layers, language: Language, corner: Vec2, width: f32) {
    let [off, on] =
        game.meter.costs(game.page).map(|cost| cost.map(|cost| reading(game.page, cost)));
    let longest = on.iter().chain(&off).fold(1e-6, |longest, (value, _)| value.max(longest));
    let rows =
        [(0.0, language.pick("on", "开"), on, ON), (26.0, language.pick("off", "关"), off, OFF)];
    for (drop, name, reading, color) in rows {
        let y = corner.y + drop;
        let bar = Rect::new(corner.x + 28.0, y - 5.0, width - 96.0, 10.0);
        canvas.set_fill_style(FAINT);
        canvas.set_text_align(TextAlign::Left);
        canvas.fill_text(name, corner.x, y);
        fill_pill(canvas, bar, Color::hex(0x16293d));
        let Some((value, label)) = reading else { continue };
        fill_pill(canvas, Rect { width: bar.width * value / longest, ..bar }, color);
        canvas.set_fill_style(TEXT);
        canvas.set_text_align(TextAlign::Right);
        canvas.fill_text(label, corner.x + width, y);
    }
    canvas.set_fill_style(FAINT);
    canvas.set_text_align(TextAlign::Right);
    let measure = match game.page {
        Page::Partial => language.pick("pixels redrawn", "重绘的像素"),
        _ => language.pick("time for a frame", "每帧耗时"),
    };
    canvas.fill_text(measure, corner.x + width, corner.y + 52.0);
}

/// The length of a cost's bar, and its label.
fn reading(page: Page, cost: f32) -> (f32, String) {
    // Whole percents leave the panel still, and so out of what is redrawn.
    let percent = (cost * 100.0).round();
    match page {
        Page::Partial => (percent, format!("{percent}%")),
        _ => (cost, format!("{:.*} ms", if cost < 0.1 { 2 } else { 0 }, cost * 1e3)),
    }
}

fn fill_pill(canvas: &mut Canvas, area: Rect, color: Color) {
    canvas.set_fill_style(color);
    canvas.fill_round_rect(area.x, area.y, area.width, area.height, area.height / 2.0);
}

//! The tabs, the switch, and what a frame costs with the switch on and off.

use super::{Meter, Page, SIZE, STAGE};
use emberloop::prelude::*;

pub const SWITCH: Rect = Rect::new(16.0, 552.0, 224.0, 76.0);
const TEXT: Color = Color::hex(0xeef3f9);
const FAINT: Color = Color::hex(0x8496ad);
const ON: Color = Color::hex(0x00b4d8);
const OFF: Color = Color::hex(0xe94560);

pub fn tab(index: usize) -> Rect {
    Rect::new(16.0 + index as f32 * 152.0, 504.0, 144.0, 38.0)
}

pub fn draw(canvas: &mut Canvas, page: Page, enabled: bool, meter: &Meter) {
    canvas.set_fill_style("#0d1b2a");
    canvas.fill_rect(0.0, STAGE.bottom(), SIZE.x, SIZE.y - STAGE.bottom());
    canvas.set_text_baseline(TextBaseline::Middle);
    canvas.set_text_align(TextAlign::Center);
    canvas.set_font(Font::new(14.0).bold());
    for (index, name) in ["Cached layers", "Kept pixels", "Partial redraw"].into_iter().enumerate()
    {
        let is_shown = Page::ALL[index] == page;
        fill_pill(canvas, tab(index), Color::hex(if is_shown { 0x0077b6 } else { 0x16293d }));
        canvas.set_fill_style(if is_shown { TEXT } else { FAINT });
        canvas.fill_text(name, tab(index).center().x, tab(index).center().y);
    }

    let track = Rect::new(SWITCH.x, SWITCH.center().y - 14.0, 50.0, 28.0);
    fill_pill(canvas, track, if enabled { ON } else { Color::hex(0x33475e) });
    canvas.set_fill_style(TEXT);
    canvas.fill_circle(track.center() + vec2(if enabled { 11.0 } else { -11.0 }, 0.0), 11.0);
    canvas.set_text_align(TextAlign::Left);
    canvas.set_font(Font::new(12.0));
    let caption = match page {
        Page::Stack => "Each ridge's trees are drawn once, and then only moved.",
        Page::Trails => "Each frame dims the last and adds only the newest light.",
        Page::Partial => "Only the tinted squares have changed and are redrawn.",
    };
    canvas.fill_text_wrapped(caption, track.right() + 12.0, track.center().y - 8.0, 172.0);

    let [off, on] = meter.costs(page).map(|cost| cost.map(|cost| reading(page, cost)));
    let longest = on.iter().chain(&off).fold(1e-6, |longest, (value, _)| value.max(longest));
    for (y, name, reading, color) in [(574.0, "on", on, ON), (604.0, "off", off, OFF)] {
        canvas.set_fill_style(FAINT);
        canvas.set_text_align(TextAlign::Left);
        canvas.fill_text(name, 266.0, y);
        fill_pill(canvas, Rect::new(290.0, y - 5.0, 116.0, 10.0), Color::hex(0x16293d));
        let Some((value, label)) = reading else { continue };
        fill_pill(canvas, Rect::new(290.0, y - 5.0, 116.0 * value / longest, 10.0), color);
        canvas.set_fill_style(TEXT);
        canvas.set_text_align(TextAlign::Right);
        canvas.fill_text(label, 464.0, y);
    }
    canvas.set_fill_style(FAINT);
    canvas.set_text_align(TextAlign::Right);
    canvas.set_font(Font::new(10.0));
    let measure = if page == Page::Partial { "pixels redrawn" } else { "time for a frame" };
    canvas.fill_text(measure, 464.0, 624.0);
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

//! What the runner draws itself: the F3 statistics, errors and the loading bar.

use super::stats::FrameCost;
use emberloop_canvas::{Canvas, Font, Quad, TextAlign};
use emberloop_core::{Color, Frame, Transform, Vec2};
use std::collections::VecDeque;

const WIDTH: f32 = 196.0;
const MARGIN: f32 = 10.0;
const ROW: f32 = 15.0;
const GRAPH_HEIGHT: f32 = 40.0;
const TEXT: Color = Color::hex(0xe8eef5);
const FAINT: Color = Color::hex(0x8d9bb0);
const UPDATE: Color = Color::hex(0x4cc9f0);
const DRAW: Color = Color::hex(0x80ed99);
const RENDER: Color = Color::hex(0xffb703);

pub(super) struct Status<'a> {
    pub frame: &'a Frame,
    pub costs: &'a VecDeque<FrameCost>,
    /// The seconds that a frame may take.
    pub budget: f32,
    pub paused: bool,
    pub time_scale: f32,
    pub quality: f32,
}

/// Draws the panel from `corner`, in rendered pixels, with `scale` of them to each of its own.
pub(super) fn draw(canvas: &mut Canvas, corner: Vec2, scale: f32, status: &Status) {
    let stats = status.frame.stats;
    let ms = |seconds: f32| format!("{:.2} ms", seconds * 1000.0);
    let speed = if status.paused { "paused".into() } else { format!("x{}", status.time_scale) };
    let gpu = format!("{} calls, {} KB", stats.draw_calls, stats.uploaded_bytes.div_ceil(1000));
    let rows = [
        ("fps", format!("{:.1}", stats.fps), TEXT),
        ("update", ms(stats.update_time), UPDATE),
        ("draw", ms(stats.draw_time), DRAW),
        ("render", ms(stats.render_time), RENDER),
        ("99th percentile", ms(stats.p99_time), TEXT),
        (
            "dropped frames / ticks",
            format!("{} / {}", stats.dropped_frames, stats.dropped_ticks),
            TEXT,
        ),
        if stats.on_gpu { ("GPU", gpu, TEXT) } else { ("renderer", "CPU".into(), TEXT) },
        ("particles", stats.particles.to_string(), TEXT),
        ("quality", format!("{:.0}%", status.quality * 100.0), TEXT),
        ("tick", format!("{}  {speed}", status.frame.tick), TEXT),
    ];
    let graph_top = MARGIN + rows.len() as f32 * ROW + 4.0;

    canvas.begin_overlay(Transform::translation(corner) * Transform::scale((scale, scale)));
    canvas.translate(8.0, 8.0);
    canvas.set_fill_style(Color::hex(0x05080f).with_alpha(0.86));
    canvas.fill_round_rect(0.0, 0.0, WIDTH, graph_top + GRAPH_HEIGHT + 36.0, 8.0);

    canvas.set_font(Font::new(11.0));
    for (row, (name, value, color)) in rows.iter().enumerate() {
        let baseline = MARGIN + 10.0 + row as f32 * ROW;
        canvas.set_text_align(TextAlign::Left);
        canvas.set_fill_style(FAINT);
        canvas.fill_text(name, MARGIN, baseline);
        canvas.set_text_align(TextAlign::Right);
        canvas.set_fill_style(*color);
        canvas.fill_text(value, WIDTH - MARGIN, baseline);
    }
    canvas.set_font(Font::new(9.5));
    canvas.set_text_align(TextAlign::Center);
    canvas.set_fill_style(FAINT);
    canvas.fill_text(
        "F4 keep a replay   F5 pause   F6 step",
        WIDTH / 2.0,
        graph_top + GRAPH_HEIGHT + 15.0,
    );
    canvas.fill_text("F7 F8 speed   F9 lose the GPU", WIDTH / 2.0, graph_top + GRAPH_HEIGHT + 27.0);
    draw_graph(canvas, graph_top, status);
}

/// A stacked bar for each recent frame. The graph's top edge is the budget.
fn draw_graph(canvas: &mut Canvas, top: f32, status: &Status) {
    let width = WIDTH - 2.0 * MARGIN;
    canvas.set_fill_style(Color::WHITE.with_alpha(0.07));
    canvas.fill_rect(MARGIN, top, width, GRAPH_HEIGHT);
    let newest_first = status.costs.iter().rev().take(width as usize).enumerate();
    canvas.fill_quads(newest_first.flat_map(|(age, cost)| {
        let late = cost.total() > status.budget;
        let pixels_per_second = GRAPH_HEIGHT / cost.total().max(status.budget);
        let mut floor = top + GRAPH_HEIGHT;
        [(cost.update, UPDATE), (cost.draw, DRAW), (cost.render, RENDER)].map(|(seconds, color)| {
            let height = seconds * pixels_per_second;
            floor -= height;
            let center = (WIDTH - MARGIN - age as f32 - 0.5, floor + height / 2.0);
            Quad::new(center, (1.0, height), if late { Color::hex(0xff4d6d) } else { color })
        })
    }));
}

/// A band across the top of a screen that is `width` of its own pixels wide, each `scale` rendered ones.
pub(super) fn draw_error(canvas: &mut Canvas, width: f32, scale: f32, message: &str) {
    canvas.begin_overlay(Transform::scale((scale, scale)));
    canvas.set_font(Font::new(13.0));
    let mut lines = canvas.wrap_text(message, width - 2.0 * MARGIN);
    if lines.len() > 12 {
        lines.truncate(11);
        lines.push("…");
    }
    canvas.set_fill_style(Color::hex(0x8c1529).with_alpha(0.94));
    canvas.fill_rect(0.0, 0.0, width, 2.0 * MARGIN + 17.0 * lines.len() as f32);
    canvas.set_fill_style(Color::WHITE);
    for (row, line) in lines.iter().enumerate() {
        canvas.fill_text(line, MARGIN, MARGIN + 13.0 + 17.0 * row as f32);
    }
}

/// A bar in the middle of the game, which shows on any background.
pub(super) fn draw_loading(canvas: &mut Canvas, size: Vec2, progress: f32) {
    canvas.mark_as_placeholder();
    let (x, y, width) = (size.x * 0.3, size.y / 2.0 - 2.0, size.x * 0.4);
    canvas.set_fill_style(FAINT.with_alpha(0.35));
    canvas.fill_rect(x, y, width, 4.0);
    canvas.set_fill_style(UPDATE);
    canvas.fill_rect(x, y, width * progress, 4.0);
}

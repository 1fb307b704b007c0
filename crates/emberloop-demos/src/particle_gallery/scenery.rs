//! The still pictures that give each effect somewhere to be.

use super::pages::{GROUND, Page, UMBRELLA_RADIUS};
use emberloop::prelude::*;

pub const CHIMNEY: Vec2 = vec2(196.0, 492.0);

pub fn behind(page: Page, view: Rect, canvas: &mut Canvas) {
    let (top, bottom) = match page {
        Page::Fire => ("#06070f", "#160d12"),
        Page::Smoke => ("#1d2c52", "#c9806a"),
        Page::Snow => ("#0a1430", "#35507f"),
        Page::Rain => ("#0b111c", "#26364b"),
        Page::Fountain => ("#060b1c", "#11254a"),
        Page::Confetti => ("#1a1038", "#3d1a58"),
        Page::Vortex | Page::Galaxy | Page::Stress => ("#030309", "#06050f"),
    };
    canvas.set_fill_style(
        Gradient::linear(0.0, view.y, 0.0, GROUND).stop(0.0, top).stop(1.0, bottom),
    );
    canvas.fill_rect(view.x, view.y, view.width, view.height);
    match page {
        Page::Fire => {
            ground(canvas, view, GROUND - 60.0, "#120b0b");
            let light =
                Quad::new((240.0, GROUND - 26.0), (460.0, 90.0), Color::rgba8(255, 110, 30, 110));
            canvas.fill_glow_ellipses([light]);
            canvas.set_line_cap(LineCap::Round);
            for (lean, bark) in [(-1.0, "#3a2013"), (1.0, "#4c2a16")] {
                let ends =
                    [(240.0 - 60.0 * lean, GROUND - 24.0), (240.0 + 44.0 * lean, GROUND - 50.0)];
                stroke(canvas, &ends, 19.0, bark);
            }
        }
        Page::Snow => {
            hill(canvas, view, [560.0, 490.0, 600.0, 540.0], "#7f9bc9");
            for (x, y, height) in [
                (-110.0, 572.0, 140.0),
                (52.0, 566.0, 110.0),
                (112.0, 560.0, 76.0),
                (410.0, 578.0, 130.0),
                (530.0, 580.0, 84.0),
                (600.0, 584.0, 120.0),
            ] {
                fir(canvas, vec2(x, y), height);
            }
        }
        Page::Rain => ground(canvas, view, GROUND - 8.0, "#141f2e"),
        Page::Fountain => {
            ground(canvas, view, GROUND - 70.0, "#070d1c");
            let basin = |drop, size: (f32, f32), rgb| {
                Quad::new((240.0, GROUND - drop), size, Color::hex(rgb))
            };
            canvas.fill_ellipses([
                basin(22.0, (440.0, 76.0), 0x1c2740),
                basin(36.0, (440.0, 76.0), 0x46587c),
                basin(36.0, (412.0, 60.0), 0x0d2c57),
            ]);
        }
        _ => {}
    }
}

pub fn in_front(page: Page, view: Rect, canvas: &mut Canvas, umbrella: Vec2) {
    match page {
        Page::Smoke => {
            hill(canvas, view, [590.0, 550.0, 610.0, 560.0], "#2a2038");
            canvas.fill_rect(CHIMNEY.x - 11.0, CHIMNEY.y - 2.0, 22.0, 70.0);
            let walls = [(160.0, 620.0), (160.0, 562.0), (144.0, 562.0), (236.0, 500.0)];
            let mirrored = walls.iter().rev().map(|&(x, y)| (472.0 - x, y));
            polygon(canvas, walls.into_iter().chain(mirrored), "#1a1426");
            hill(canvas, view, [620.0, 596.0, 604.0, 626.0], "#140f1e");
            let lit = Color::hex(0xffc66b);
            canvas.fill_quads([205.0, 267.0].map(|x| Quad::new((x, 578.0), (20.0, 22.0), lit)));
        }
        Page::Snow => hill(canvas, view, [610.0, 650.0, 560.0, 615.0], "#dbe8fb"),
        Page::Rain => draw_umbrella(canvas, umbrella),
        _ => {}
    }
}

fn draw_umbrella(canvas: &mut Canvas, at: Vec2) {
    canvas.translate(at.x, at.y);
    canvas.set_line_cap(LineCap::Round);
    canvas.set_line_join(LineJoin::Round);
    let handle =
        [(0.0, -48.0), (0.0, 58.0), (-3.0, 65.0), (-9.0, 67.0), (-15.0, 64.0), (-17.0, 58.0)];
    stroke(canvas, &handle, 3.5, "#c8d0de");
    for (width, cloth) in [(1.0, "#e23d52"), (0.62, "#f4e9e4"), (0.22, "#e23d52")] {
        canvas.set_fill_style(cloth);
        canvas.begin_path();
        canvas.ellipse(
            0.0,
            0.0,
            UMBRELLA_RADIUS * width,
            UMBRELLA_RADIUS * 0.7,
            0.0,
            0.0,
            math::PI,
            true,
        );
        canvas.fill();
    }
}

fn ground(canvas: &mut Canvas, view: Rect, top: f32, color: &str) {
    canvas.set_fill_style(color);
    canvas.fill_rect(view.x, top, view.width, view.bottom() - top);
}

/// Land below a curve with these four heights from left to right.
fn hill(canvas: &mut Canvas, view: Rect, [left, first, second, right]: [f32; 4], color: &str) {
    canvas.set_fill_style(color);
    canvas.begin_path();
    let third = view.width / 3.0;
    canvas.move_to(view.x, left);
    canvas.bezier_curve_to(
        view.x + third,
        first,
        view.right() - third,
        second,
        view.right(),
        right,
    );
    canvas.line_to(view.right(), view.bottom());
    canvas.line_to(view.x, view.bottom());
    canvas.fill();
}

fn fir(canvas: &mut Canvas, foot: Vec2, height: f32) {
    for tier in [0.0, 1.0, 2.0] {
        let (base, half) = (foot.y - tier * 0.26 * height, (0.3 - 0.06 * tier) * height);
        let corners =
            [(foot.x - half, base), (foot.x, base - 0.48 * height), (foot.x + half, base)];
        polygon(canvas, corners, "#14284a");
    }
}

fn polygon(canvas: &mut Canvas, corners: impl IntoIterator<Item = (f32, f32)>, color: &str) {
    canvas.set_fill_style(color);
    canvas.begin_path();
    corners.into_iter().for_each(|(x, y)| canvas.line_to(x, y));
    canvas.fill();
}

fn stroke(canvas: &mut Canvas, points: &[(f32, f32)], width: f32, color: &str) {
    canvas.set_stroke_style(color);
    canvas.set_line_width(width);
    canvas.begin_path();
    points.iter().for_each(|&(x, y)| canvas.line_to(x, y));
    canvas.stroke();
}

//! The character's frames: a small robot with a flame on its head, posed by a few numbers.

use super::art::{EMBER, INK, Sheet};
use emberloop::prelude::*;

/// A pose, facing right. The feet are at y = 22 when standing.
#[derive(Clone, Copy)]
struct Stance {
    /// How far the body is lowered, in pixels.
    crouch: f32,
    lean: f32,
    /// The far one and the near one.
    feet: [Vec2; 2],
    /// From hanging straight down, forward being positive.
    arm: f32,
    flicker: f32,
    is_blinking: bool,
}

const STANDING: Stance = Stance {
    crouch: 0.0,
    lean: 0.0,
    feet: [vec2(5.0, 19.5), vec2(-5.0, 19.5)],
    arm: 0.0,
    flicker: 0.0,
    is_blinking: false,
};

pub fn paint_frames(sheet: &mut Sheet) {
    let mut add = |name: &str, index: usize, stance| {
        sheet.add(format!("{name}{index}"), |c| paint(c, stance))
    };
    for index in 0..8 {
        let (sin, cos) = math::sin_cos(index as f32 * math::TAU / 8.0);
        let (flicker, is_blinking) = (2.0 * sin * cos, index == 7);
        add("idle", index, Stance { crouch: 0.7 + 0.7 * sin, flicker, is_blinking, ..STANDING });
        let foot = |side: f32| vec2(-10.0 * cos * side, 19.5 - 7.0 * (sin * side).max(0.0));
        let (crouch, feet) = (1.0 - 2.5 * sin.abs(), [foot(1.0), foot(-1.0)]);
        add(
            "run",
            index,
            Stance {
                crouch,
                lean: 0.16,
                feet,
                arm: -1.1 * cos,
                flicker: flicker - 2.0,
                ..STANDING
            },
        );
    }
    for (index, flicker) in [-0.6, 0.6].into_iter().enumerate() {
        let feet = [vec2(7.0, 14.0), vec2(-7.0, 20.0)];
        add(
            "jump",
            index,
            Stance { crouch: -1.0, lean: -0.08, feet, arm: -0.8, flicker, ..STANDING },
        );
        let feet = [vec2(8.0, 19.0), vec2(-8.0, 16.0 + flicker)];
        add(
            "fall",
            index,
            Stance { lean: 0.06, feet, arm: -2.2 + 0.3 * flicker, flicker, ..STANDING },
        );
        let (crouch, feet) = (5.5 - 3.0 * index as f32, [vec2(8.0, 19.5), vec2(-8.0, 19.5)]);
        add("land", index, Stance { crouch, feet, arm: -0.7, is_blinking: index == 0, ..STANDING });
    }
}

fn paint(canvas: &mut Canvas, stance: Stance) {
    let shell = Color::hex(0xf4f1ff);
    canvas.set_line_cap(LineCap::Round);
    for (foot, (hip, color)) in stance.feet.into_iter().zip([(4.0, 0x9d93cf), (-4.0, 0xd8d2f7)]) {
        limb(canvas, vec2(hip, 8.0 + stance.crouch), foot, Color::hex(color));
        limb(canvas, foot, foot + vec2(3.0, 0.0), Color::hex(color).lerp(EMBER, 0.85));
    }
    canvas.translate(0.0, stance.crouch);
    canvas.rotate(stance.lean);
    for (size, color) in [(1.0, EMBER), (0.55, Color::hex(0xffe58a))] {
        let tip = vec2(2.5 * stance.flicker * size, -17.0 - 13.0 * size);
        canvas.begin_path();
        canvas.move_to(tip.x, tip.y);
        canvas.bezier_curve_to(3.0 * size, -22.0, 9.0 * size, -17.0, 0.0, -14.0);
        canvas.bezier_curve_to(-10.0 * size, -17.0, -4.0 * size, -22.0, tip.x, tip.y);
        canvas.set_fill_style(color);
        canvas.fill();
    }
    canvas.begin_path();
    canvas.round_rect(-13.0, -17.0, 26.0, 28.0, 10.0);
    canvas.set_fill_style(
        Gradient::linear(0.0, -17.0, 0.0, 11.0).stop(0.3, shell).stop(1.0, Color::hex(0xbdb4ea)),
    );
    canvas.fill();
    canvas.set_stroke_style(INK);
    canvas.set_line_width(1.5);
    canvas.stroke();
    canvas.begin_path();
    canvas.round_rect(-5.0, -12.0, 16.5, 12.0, 5.5);
    canvas.set_fill_style(INK);
    canvas.fill();
    let height = if stance.is_blinking { 1.5 } else { 6.0 };
    canvas.begin_path();
    for x in [-0.5, 5.5] {
        canvas.round_rect(x, -6.0 - height / 2.0, 3.0, height, 1.5);
    }
    canvas.set_fill_style(Color::hex(0x6ff2ff));
    canvas.fill();
    let shoulder = vec2(-7.0, 2.0);
    limb(canvas, shoulder, shoulder + Vec2::from_angle(math::FRAC_PI_2 - stance.arm) * 8.0, EMBER);
}

fn limb(canvas: &mut Canvas, from: Vec2, to: Vec2, color: Color) {
    canvas.begin_path();
    canvas.move_to(from.x, from.y);
    canvas.line_to(to.x, to.y);
    for (width, color) in [(6.5, INK), (4.2, color)] {
        canvas.set_stroke_style(color);
        canvas.set_line_width(width);
        canvas.stroke();
    }
}

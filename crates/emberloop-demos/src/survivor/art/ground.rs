//! A moor at night: a tile that repeats, and the things that stand about on it.

use super::pen::{Pen, oval};
use emberloop::prelude::*;

/// The side of the tile.
pub const TILE: f32 = 420.0;

pub fn tile(pen: &mut Pen) {
    pen.canvas.set_fill_style(Color::hex(0x131a30));
    pen.canvas.fill_rect(-8.0, -8.0, TILE + 16.0, TILE + 16.0);
    let mut rng = Rng::new(5);
    // What crosses an edge is painted at the opposite one too.
    let mut scatter = |count: u32, reach: f32, paint: &dyn Fn(&mut Pen)| {
        for _ in 0..count {
            let (at, size) = (rng.point_in(Rect::new(0.0, 0.0, TILE, TILE)), rng.range(0.6..1.2));
            let scale = vec2(if rng.chance(0.5) { size } else { -size }, size);
            for copy in 0..9 {
                let at = at + vec2((copy % 3 - 1) as f32, (copy / 3 - 1) as f32) * TILE;
                if Rect::new(0.0, 0.0, TILE, TILE).inflate(1.2 * reach).contains(at) {
                    pen.at(at.x, at.y, scale, paint);
                }
            }
        }
    };
    scatter(12, 100.0, &|pen| pen.glow(0.0, 0.0, 100.0, 0x173440, 0.6));
    scatter(8, 80.0, &|pen| pen.glow(0.0, 0.0, 80.0, 0x1a1636, 0.7));
    scatter(16, 36.0, &|pen| {
        pen.canvas.set_global_alpha(0.4);
        pen.fill("M-30 2C-34-8-18-10-12-9C-6-17 14-15 16-8C32-9 36 6 20 8C12 16-8 13-12 9C-20 12-28 9-30 2Z", 0x1a3442);
    });
    scatter(170, 2.0, &|pen| pen.dot(0.0, 0.0, 1.4, 0.9, 0x26344f));
    scatter(18, 8.0, &|pen| {
        pen.dot(0.0, 1.3, 5.0, 2.8, 0x0e1226);
        pen.dot(0.0, 0.0, 4.5, 2.8, 0x2a3252);
    });
    scatter(80, 12.0, &|pen| {
        pen.fill("M-5 0Q-5-4-8-7Q-3-6-2-2Q-2-7 0-11Q2-6 1.5-2Q3-6 7-7Q4-3 4 0Z", 0x1f4450)
    });
}

/// Each fits within 26 units of the origin.
pub const PROPS: [fn(&mut Pen); 4] = [
    |pen| {
        pen.shadow(13.0, 17.0);
        pen.body("M-11 13V-7C-11-21 11-21 11-7V13Z", 16.0, 0x3c4468, 0x232a48);
        pen.line("M2-10A5.5 5.5 0 1 0 5-1M-5 6H5", 1.4, 0x171b34);
        pen.fill("M-15 14L-14 6L-10 11L-7 5L-5 14ZM6 14L10 7L11 11L15 8L14 14Z", 0x27565c);
    },
    |pen| {
        pen.glow(0.0, 0.0, 26.0, 0x4a8cff, 0.25);
        for (x, y) in [(-8.0, -1.0), (1.0, -8.0), (9.0, 1.0)] {
            pen.line(&format!("M0 12Q{x} 8 {x} {y}"), 1.2, 0x27565c);
            for petal in 0..5 {
                let (sin, cos) = math::sin_cos(petal as f32 * math::TAU / 5.0);
                pen.dot(x + 2.4 * sin, y + 2.4 * cos, 1.6, 1.6, 0x4f6fc0);
            }
            pen.dot(x, y, 1.2, 1.2, 0xb4c2ee);
        }
    },
    |pen| {
        pen.shadow(9.0, 21.0);
        pen.body("M-18 9L-15-4L-5-11L7-8L12 2L10 9Z", 11.0, 0x394164, 0x1f2542);
        pen.fill("M-15-4L-5-11L7-8L3-4L-2-6L-8-2Z", 0x27565c);
        pen.body("M8 10L10 3L17 2L20 10Z", 11.0, 0x394164, 0x262d4c);
    },
    |pen| {
        pen.shadow(11.0, 18.0);
        pen.body("M-16 12Q-10 7-10-5H10Q10 7 17 12L7 10L2 14L-4 10Z", 12.0, 0x3a2f4c, 0x241e38);
        pen.body(&oval(0.0, -5.0, 10.0, 4.0), 9.0, 0x55465e, 0x55465e);
        pen.line(&oval(0.0, -5.0, 5.0, 1.8), 0.9, 0x3a2f4c);
    },
];

//! The hero and its foes, facing right. `phase` goes round once, in radians, with each stride.

use super::super::run::crowd::Kind;
use super::pen::{INK, Pen, oval};
use emberloop::prelude::*;

/// Half the width and height that a foe's picture needs.
pub fn extent(kind: Kind) -> Vec2 {
    match kind {
        Kind::Gloom => vec2(13.0, 14.0),
        Kind::Bat => vec2(18.0, 15.0),
        Kind::Toadstool => vec2(15.0, 17.0),
        Kind::Ghost => vec2(13.0, 17.0),
        Kind::Brute => vec2(21.0, 23.0),
        Kind::Elite => vec2(40.0, 46.0),
        Kind::Boss => vec2(84.0, 74.0),
    }
}

pub fn hero(pen: &mut Pen, phase: f32) {
    let (sway, bob) = math::sin_cos(phase);
    pen.shadow(15.0, 11.0);
    pen.body(&oval(-4.5 + 2.0 * sway, 13.5, 3.6, 2.4), 14.0, 0xd9482b, 0xd9482b);
    pen.body(&oval(4.5 - 2.0 * sway, 13.5, 3.6, 2.4), 14.0, 0xd9482b, 0xd9482b);
    pen.at(0.0, -0.8 * bob, vec2(1.0 - 0.03 * bob, 1.0 + 0.04 * bob), |pen| {
        let (tip, lick) = (-2.0 + 3.0 * sway, -11.0 - 1.5 * bob);
        let flame = format!(
            "M0 13C-9 13-13.5 7-13 0C-12.7-4-11-7 {lick}-13C-8-12-6.5-10-5.5-8.5\
             C-5-14-1-16 {tip}-23C5-19 8-14 8-9.5C9.5-10 10.5-11.5 10.5-13.5\
             C13-9 13.2-4 13.2 0C13.5 7 9 13 0 13Z"
        );
        pen.body(&flame, 18.0, 0xff5a36, 0xffb23e);
        let core = format!(
            "M.5 11.5C-7 11.5-10 7-9.5 2C-9-4-2-5 {}-13C5-8 10.5-4 10.5 2C11 7 7 11.5 .5 11.5Z",
            tip / 2.0 + 1.0
        );
        pen.shade(&core, 11.0, 0xffd158, 0xfff6d8);
        pen.at(1.3, 0.0, Vec2::ONE, |pen| {
            pen.both_sides(|pen| {
                pen.dot(6.6, 6.0, 2.0, 1.2, 0xffa07a);
                pen.dot(4.0, 2.2, 1.9, 2.7, 0x3a1420);
            });
            pen.dot(-3.4, 1.1, 0.75, 0.85, 0xffffff);
            pen.dot(4.6, 1.1, 0.75, 0.85, 0xffffff);
            pen.line("M-1.6 6.2Q0 8 1.6 6.2", 0.9, 0x3a1420);
        });
    });
}

pub fn foe(pen: &mut Pen, kind: Kind, phase: f32) {
    let (sway, bob) = math::sin_cos(phase);
    match kind {
        Kind::Gloom => gloom(pen, bob),
        Kind::Bat => bat(pen, bob),
        Kind::Toadstool => toadstool(pen, sway, bob),
        Kind::Ghost => ghost(pen, sway, bob),
        Kind::Brute => brute(pen, sway, bob, [0x4f86d8, 0x27377f]),
        Kind::Elite => pen.at(0.0, 2.0, Vec2::splat(1.9), |pen| {
            brute(pen, sway, bob, [0xf0506a, 0x7d1744]);
            pen.at(0.5, -14.0 - bob, Vec2::splat(0.55), crown);
        }),
        Kind::Boss => owl(pen, sway, bob),
    }
}

/// Two eyes under a frown.
fn glare(pen: &mut Pen, x: f32, y: f32, size: f32, color: u32) {
    pen.at(x, y, Vec2::splat(size), |pen| {
        pen.both_sides(|pen| {
            pen.fill("M1.2-.8L6.2-2.8C7 1 5.5 2.6 3.8 2.6C2 2.6 1.2 1.2 1.2-.8Z", color);
        });
        pen.dot(4.2, 0.6, 1.0, 1.3, INK);
        pen.dot(-3.2, 0.6, 1.0, 1.3, INK);
    });
}

fn crown(pen: &mut Pen) {
    pen.body("M-9 4L-11-8L-5-3L0-11L5-3L11-8L9 4Z", 9.0, 0xfff0a0, 0xf0a020);
    pen.dot(0.0, -0.5, 1.8, 2.0, 0xf2506e);
}

fn gloom(pen: &mut Pen, bob: f32) {
    pen.shadow(10.0, 10.0);
    pen.at(0.0, -bob, vec2(1.0 - 0.07 * bob, 1.0 + 0.08 * bob), |pen| {
        let blob = "M-10 5C-10.5 0-9-4-7.5-6L-7.5-10.5L-3.5-8.3Q0-9.2 3.5-8.3L7.5-10.5L7.5-6\
                    C9-4 10.5 0 10 5C9.5 9 5 9.5 0 9.5C-5 9.5-9.5 9-10 5Z";
        pen.body(blob, 10.0, 0x7a5cd6, 0x35246e);
        glare(pen, 1.0, 0.0, 0.95, 0xf4ecff);
        pen.line("M-.5 5.6Q1 4.6 2.5 5.6", 0.9, INK);
    });
}

fn bat(pen: &mut Pen, bob: f32) {
    pen.shadow(12.0, 6.0);
    pen.at(0.0, -2.0 + bob, Vec2::ONE, |pen| {
        let (tip, rib) = (-3.0 - 6.0 * bob, 3.0 - 3.0 * bob);
        pen.both_sides(|pen| {
            let wing = format!(
                "M4-2Q10 {} 16.5 {tip}Q14 {} 13.5 {rib}Q10 {} 8.5 {}Q6.5 2 4 4Z",
                tip - 4.0,
                rib - 3.0,
                rib - 2.5,
                rib + 1.5
            );
            pen.body(&wing, 8.0, 0xa8408f, 0x5c2060);
        });
        pen.body(
            "M-5-3L-5-10L-1.5-6H1.5L5-10L5-3C8 2 4 6.5 0 6.5C-4 6.5-8 2-5-3Z",
            8.0,
            0xcf5aa8,
            0x6e2468,
        );
        glare(pen, 0.5, -0.8, 0.66, 0xffe9a8);
        pen.both_sides(|pen| pen.fill("M.8 3H2.8L1.8 5.6Z", 0xffffff));
    });
}

fn toadstool(pen: &mut Pen, sway: f32, bob: f32) {
    pen.shadow(13.0, 10.0);
    for side in [-1.0, 1.0] {
        pen.body(&oval(side * (3.8 + sway), 12.0 + side * sway, 3.0, 2.0), 9.0, 0x7d86a8, 0x7d86a8);
    }
    pen.at(0.0, -0.8 * bob, Vec2::ONE, |pen| {
        pen.body("M-6-2H6C8 4 8 11 0 11C-8 11-8 4-6-2Z", 11.0, 0x8890b0, 0xc4c8dc);
        pen.both_sides(|pen| pen.dot(2.9, 4.8, 1.2, 1.6, INK));
        pen.line("M-4.6 2.2L-1.6 3.4M4.6 2.2L1.6 3.4M-1 8.4H1", 0.9, INK);
        pen.at(0.8 * sway, 0.0, Vec2::ONE, |pen| {
            pen.body(
                "M-12.5-2C-12-10-6-14 0-14C6-14 12-10 12.5-2C9 1.5-9 1.5-12.5-2Z",
                12.0,
                0x35b0a4,
                0x0d3f58,
            );
            for (x, y, radius) in [(-6.0, -6.0, 2.2), (1.5, -10.0, 2.0), (7.0, -4.5, 1.7)] {
                pen.dot(x, y, radius, radius * 0.8, 0x9fe0d4);
            }
        });
    });
}

fn ghost(pen: &mut Pen, sway: f32, bob: f32) {
    pen.shadow(14.0, 7.0);
    pen.at(0.0, -2.0 + 1.5 * bob, Vec2::ONE, |pen| {
        let (a, b) = (10.0 + sway, 10.0 - sway);
        let sheet = format!("M-9-2C-9-15 9.5-15 9.5-2C9.5 3 9 6 7 {a}L3.5 7L0 {b}L-3.5 7L-7 {a}L-8 7L-11.3 7.5C-9.5 4-9 2-9-2Z");
        pen.body(&sheet, 12.0, 0xb4c2ee, 0x5462ac);
        pen.dot(-2.2, -3.0, 1.9, 2.7, 0x1a1844);
        pen.dot(4.8, -3.0, 1.9, 2.7, 0x1a1844);
        pen.dot(1.4, 2.4, 1.4, 1.7 + 0.5 * bob, 0x1a1844);
    });
}

fn brute(pen: &mut Pen, sway: f32, bob: f32, [light, dark]: [u32; 2]) {
    pen.shadow(17.0, 15.0);
    for side in [-1.0, 1.0] {
        pen.body(&oval(side * 6.5, 15.0 + 1.3 * side * sway, 4.5, 3.0), 9.0, dark, dark);
    }
    pen.at(0.0, -bob, Vec2::ONE, |pen| {
        pen.both_sides(|pen| {
            pen.body("M6-11C11-11 12-15 11.5-20C17-16 17-7 10-5Z", 18.0, 0xfff3dc, 0x8a7f90)
        });
        pen.body(
            "M-14 3C-14-8-8-13 0-13C8-13 14-8 14 3C14 11 9 14 0 14C-9 14-14 11-14 3Z",
            14.0,
            light,
            dark,
        );
        for side in [-1.0, 1.0] {
            pen.body(&oval(side * 15.0, 6.0 - 2.0 * side * sway, 4.0, 4.6), 14.0, light, dark);
        }
        glare(pen, 1.0, -3.5, 1.15, 0xffe066);
        pen.fill("M-6 4Q1 2 8 4Q8 9.5 1 9.5Q-6 9.5-6 4Z", INK);
        pen.fill("M-5 8L-3.8 2L-1.5 9ZM7 8L5.8 2L3.5 9Z", 0xfff3dc);
    });
}

fn owl(pen: &mut Pen, sway: f32, bob: f32) {
    pen.shadow(58.0, 42.0);
    pen.at(0.0, -2.0 + 3.0 * bob, Vec2::ONE, |pen| {
        pen.ink = 2.2;
        let lift = 12.0 * sway;
        pen.both_sides(|pen| {
            let wing = format!(
                "M28-18Q56 {} 80 {}Q80 {} 69 {}Q72 16 57 17Q58 31 44 29Q40 40 28 34Z",
                -44.0 - lift,
                -26.0 - lift,
                -8.0 - lift,
                -2.0 - lift / 2.0
            );
            pen.body(&wing, 40.0, 0x6a48c8, 0x1e1450);
            pen.line(&format!("M38-8L66 {}M38 4L56 10M36 16L44 24", -10.0 - lift), 1.6, 0xa98bff);
            pen.rod("M14 44V52M14 46L8 52M14 46L20 52", 3.0, 0xf0a020);
        });
        let trunk =
            "M-34-20L-40-52L-18-39Q0-44 18-39L40-52L34-20C46 14 32 47 0 47C-32 47-46 14-34-20Z";
        pen.body(trunk, 46.0, 0x5b3fb4, 0x1c1448);
        pen.shade(&oval(0.0, 23.0, 23.0, 21.0), 44.0, 0xffffff, 0x5b48a8);
        pen.line("M-15 18l5 5 5-5M5 18l5 5 5-5M-5 29l5 5 5-5", 1.8, 0x35246e);
        pen.both_sides(|pen| {
            pen.body(&oval(16.0, -14.0, 14.0, 14.0), 28.0, 0xfff0a0, 0xf2506e);
            pen.dot(15.0, -12.0, 5.0, 7.5, INK);
            pen.dot(13.0, -14.0, 1.6, 1.8, 0xffffff);
            pen.body("M0-17L35-35L31-24Z", 9.0, 0x2a1c66, 0x2a1c66);
        });
        pen.body("M0-11L6-3L0 10L-6-3Z", 10.0, 0xffd158, 0xe07020);
        pen.at(0.0, -47.0, Vec2::splat(1.7), crown);
    });
}

//! The pictures of powers, wares, loot and buttons, each within 22 units of the origin.

use super::pen::{INK, Pen, oval};
use emberloop::prelude::*;

const FLAME: &str = "M0 19C-10 19-15 12-14 4C-13-2-9-4-9-10C-6-9-4-6-4-4C-2-9 0-13-1-20C9-14 14-5 14 4C15 12 10 19 0 19Z";
const CORE: &str = "M0 16C-9 16-8 6 0-2C8 6 9 16 0 16Z";

/// Every emblem, by name.
pub const ALL: [(&str, super::pen::Paint); 27] = [
    ("spark", |pen| {
        pen.body("M-19 19L-6-6L-4 0L2-13A11 11 0 1 1 13 0L0 5L6 7Z", 18.0, 0xffb23e, 0xf2503c);
        pen.dot(9.5, -9.0, 6.0, 6.0, 0xfff3cf);
    }),
    ("wisps", |pen| {
        pen.line(&oval(0.0, 2.0, 13.0, 13.0), 1.6, 0x4a7fd0);
        for (x, y) in [(0.0, -11.0), (-12.0, 9.0), (12.0, 9.0)] {
            pen.at(x, y, Vec2::splat(0.5), wisp);
        }
    }),
    ("nova", |pen| {
        pen.body(&star(12, 20.5, 15.0), 20.0, 0xffb23e, 0xf2503c);
        pen.dot(0.0, 0.0, 11.5, 11.5, 0x5a1c30);
        pen.shade(&oval(0.0, 0.0, 7.0, 7.0), 7.0, 0xfff6d8, 0xffd158);
    }),
    ("storm", |pen| pen.body("M-1-20H11L4-5H14L-7 21L-2 3H-13Z", 20.0, 0xffffff, 0x58b8ff)),
    ("meteor", |pen| {
        pen.body("M19-19L13-2L18-4L4 14L-14-4L3-17L1-11Z", 18.0, 0xf2503c, 0xffd158);
        pen.at(-6.0, 7.0, Vec2::splat(0.7), rock);
    }),
    ("crescent", crescent),
    ("might", |pen| {
        pen.body("M18-18L16-7L-3 11L-11 3L7-16Z", 18.0, 0xfff6d8, 0xff8a3c);
        pen.rod("M-8 8L-16 16", 4.0, 0xa8583c);
        pen.rod("M-14 0L0 14", 4.0, 0xffd158);
    }),
    ("haste", |pen| {
        pen.body(
            "M-11-16H11C11-6 3-3 3 0C3 3 11 6 11 16H-11C-11 6-3 3-3 0C-3-3-11-6-11-16Z",
            16.0,
            0xdff2ff,
            0x7fa8e0,
        );
        pen.fill("M-6-8H6L0-1ZM-9 15Q0 2 9 15Z", 0xff9a2c);
        pen.rod("M-13-17H13M-13 17H13", 3.5, 0xd08a4c);
    }),
    ("reach", |pen| {
        pen.rod(&oval(0.0, -14.0, 5.0, 5.0), 2.0, 0xd08a4c);
        pen.body("M-9-7H9L13 14H-13Z", 14.0, 0xfff6d8, 0xffb23e);
        pen.at(0.0, 4.0, Vec2::splat(0.36), |pen| pen.fill(FLAME, 0xf2603c));
        pen.body("M-12-6L-6-13H6L12-6ZM-14 14H14L11 19H-11Z", 19.0, 0xd08a4c, 0x9a5636);
    }),
    ("swift", |pen| {
        pen.body("M-7-17H8V1C12 5 19 6 19 13V16H-8Z", 17.0, 0x62f0c0, 0x1f8f88);
        pen.body(
            "M0-3C-4-11-12-14-20-14C-19-9-17-8-14-7C-17-4-13-1-10-1C-10 3-3 3 0-3Z",
            12.0,
            0xffffff,
            0xb4c2ee,
        );
        pen.rod("M-7 16H18", 2.5, 0xfff3dc);
    }),
    ("magnet", magnet),
    ("vigor", heart),
    ("armor", |pen| {
        pen.body(
            "M0-19Q8-14 16-14C17 4 11 14 0 20C-11 14-17 4-16-14Q-8-14 0-19Z",
            19.0,
            0xdfe8ff,
            0x6470b4,
        );
        pen.at(0.0, -1.0, Vec2::splat(0.55), |pen| pen.body(FLAME, 19.0, 0xff5a36, 0xffd158));
    }),
    ("wisdom", |pen| {
        pen.body("M-20-9H20V16H-20Z", 16.0, 0x8a68e8, 0x5b3fb4);
        pen.both_sides(|pen| {
            pen.body("M0-10Q8-16 17-13V11Q8 9 0 14Z", 14.0, 0xfff8e8, 0xe8cfa0);
            pen.line("M4-5L13-7M4 1L13-1M4 7L13 5", 1.4, 0xa8845c);
        });
    }),
    ("greed", purse),
    ("rebirth", |pen| {
        pen.body(
            "M17-19C20-3 12 6 5 7L8 9C2 14-5 13-11 11C-13-4-1-16 17-19Z",
            18.0,
            0xffe066,
            0xf2503c,
        );
        pen.line("M-17 18Q-4 0 9-11", 2.2, 0xfff3dc);
    }),
    ("meal", heart),
    ("purse", purse),
    ("coin", coin),
    ("flame", |pen| {
        pen.body(FLAME, 19.0, 0xff5a36, 0xffb23e);
        pen.fill(CORE, 0xfff3cf);
    }),
    ("skull", |pen| {
        pen.body("M-9 17V11C-23 4-19-18 0-18C19-18 23 4 9 11V17Z", 18.0, 0xffffff, 0xa9a4d8);
        pen.both_sides(|pen| {
            pen.dot(7.0, -1.0, 4.6, 5.2, INK);
            pen.line("M3 12V17", 1.6, INK);
        });
    }),
    ("trophy", |pen| {
        pen.both_sides(|pen| pen.rod("M10-12H17Q18-1 7 1", 2.6, 0xf0a020));
        pen.body(
            "M-12-17H12C12-2 8 3 3 5V11L10 14V18H-10V14L-3 11V5C-8 3-12-2-12-17Z",
            18.0,
            0xfff0a0,
            0xf09020,
        );
        pen.at(0.0, -7.0, Vec2::ONE, |pen| pen.fill(&star(5, 6.0, 2.7), 0xc8641c));
    }),
    ("gift", |pen| {
        pen.both_sides(|pen| pen.rod("M0-10C4-22 17-16 8-10", 2.8, 0xffd158));
        pen.body("M-14-2H14V18H-14Z", 18.0, 0xf2506e, 0xb02858);
        pen.body("M-17-9H17V-1H-17Z", 9.0, 0xff8098, 0xf2506e);
        pen.shade("M-3.5-9H3.5V18H-3.5Z", 18.0, 0xfff0a0, 0xf0a020);
    }),
    ("gear", |pen| {
        pen.rod("M0-15V15M-15 0H15M-10.6-10.6L10.6 10.6M10.6-10.6L-10.6 10.6", 7.0, 0xa4aee4);
        pen.shade(&oval(0.0, 0.0, 13.5, 13.5), 14.0, 0xdfe8ff, 0x8a94d4);
        pen.dot(0.0, 0.0, 5.5, 5.5, INK);
    }),
    ("dawn", |pen| {
        pen.body(&star(10, 20.5, 13.0), 20.0, 0xffd158, 0xff8a3c);
        pen.shade(&oval(0.0, 0.0, 10.5, 10.5), 10.0, 0xfffbe8, 0xffd158);
    }),
    ("pause", |pen| pen.line("M-7-12V12M7-12V12", 7.0, 0xfff3dc)),
    ("back", |pen| pen.line("M5-14L-9 0L5 14", 6.0, 0xfff3dc)),
];

fn star(points: u8, outer: f32, inner: f32) -> String {
    let corners = (0..2 * points).map(|index| {
        let (sin, cos) = math::sin_cos(f32::from(index) * math::PI / f32::from(points));
        let radius = if index % 2 == 0 { outer } else { inner };
        format!("{:.2} {:.2} ", sin * radius, -cos * radius)
    });
    format!("M{}Z", String::from_iter(corners))
}

pub fn wisp(pen: &mut Pen) {
    pen.body(FLAME, 19.0, 0x3f8cff, 0x8fe8ff);
    pen.fill(CORE, 0xffffff);
}

pub fn rock(pen: &mut Pen) {
    pen.body("M-16-5L-8-15L6-16L16-6L15 8L5 17L-10 14Z", 16.0, 0xa8503c, 0x4a2030);
    pen.line("M-9-6L-1-1L7-8M-1-1L1 9L8 10", 2.4, 0xffc04a);
}

pub fn crescent(pen: &mut Pen) {
    pen.body("M6-18A19 19 0 1 0 18 7A14.5 14.5 0 0 1 6-18Z", 19.0, 0xffffff, 0xffe08a);
}

pub fn magnet(pen: &mut Pen) {
    pen.rod("M-11-13V3A11 11 0 0 0 11 3V-13", 9.0, 0xf2506e);
    pen.both_sides(|pen| pen.body("M6.5-18H15.5V-8H6.5Z", 18.0, 0xffffff, 0x8a94d4));
}

pub fn heart(pen: &mut Pen) {
    pen.body("M0 18C-28 0-18-25 0-9C18-25 28 0 0 18Z", 16.0, 0xff8098, 0xd82850);
    pen.line("M-13-4Q-13-9-8-9", 2.6, 0xffe4e8);
}

pub fn coin(pen: &mut Pen) {
    pen.body(&oval(0.0, 0.0, 17.0, 17.0), 17.0, 0xfff0a0, 0xf09a20);
    pen.shade(&oval(0.0, 0.0, 12.5, 12.5), 12.0, 0xe88a18, 0xffc840);
    pen.at(0.0, 0.0, Vec2::splat(0.45), |pen| pen.fill(FLAME, 0xfff6c8));
}

fn purse(pen: &mut Pen) {
    pen.body(
        "M-5-8L-10-18Q0-14 10-18L5-8C20 0 22 19 0 19C-22 19-20 0-5-8Z",
        19.0,
        0xe0a060,
        0x9a5636,
    );
    pen.rod("M-6-8H6", 2.5, 0xf2506e);
    pen.at(0.0, 7.0, Vec2::splat(0.45), coin);
}

pub fn gem(pen: &mut Pen, light: u32, dark: u32) {
    pen.body("M0-19L13-3L0 19L-13-3Z", 19.0, light, dark);
    pen.fill("M0-19L0 1L-13-3Z", 0xf0fff8);
}

pub fn chest(pen: &mut Pen) {
    pen.body("M-18 14V-4Q-18-14-9-14H9Q18-14 18-4V14Z", 14.0, 0xd8844c, 0x7a3c2c);
    pen.line("M-17-1H17M-11-13V13M11-13V13", 2.6, 0xffd158);
    pen.body("M-3.5-4H3.5V5H-3.5Z", 5.0, 0xfff6c8, 0xffd158);
}

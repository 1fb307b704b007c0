//! One lopsided picture, for every kind of sheet to pack.

use super::*;
use emberloop::world::{Anchor, Atlas, Sprite, SpriteFrame};

/// Trimmed to 2x3 at (1, 1), it has margins of 2 on its right and at its bottom.
pub const WHOLE: &str = "..... .rg.. .bw.. .yc.. ..... .....";
/// The trimmed piece at (1, 1) of a page, by its quarter turns clockwise. The rest is other frames'.
pub const TURNED: [&str; 4] = [
    "mmmmm mrgmm mbwmm mycmm mmmmm",
    "mmmmm mybrm mcwgm mmmmm mmmmm",
    "mmmmm mcymm mwbmm mgrmm mmmmm",
    "mmmmm mgwcm mrbym mmmmm mmmmm",
];
const COLORS: [(u8, u32); 7] = [
    (b'r', 0xff0000),
    (b'g', 0x00ff00),
    (b'b', 0x0000ff),
    (b'w', 0xffffff),
    (b'y', 0xffff00),
    (b'c', 0x00ffff),
    (b'm', 0xff00ff),
];

/// A PNG of rows with spaces between them.
pub fn page(rows: &str) -> Vec<u8> {
    let rows = Vec::from_iter(rows.split(' ').map(str::as_bytes));
    let color = |x: u32, y: u32| {
        let found = COLORS.iter().find(|(letter, _)| *letter == rows[y as usize][x as usize]);
        found.map_or(Color::TRANSPARENT, |(_, color)| Color::hex(*color))
    };
    Image::from_fn(rows[0].len() as u32, rows.len() as u32, color).unwrap().encode_png().unwrap()
}

/// The rows of a part of a picture. A dot is any other colour.
pub fn rows(picture: &Image, [left, top]: [i32; 2], size: Vec2) -> String {
    let letter = |x, y| {
        let pixel = u32::from_be_bytes(picture.pixel(left + x, top + y));
        COLORS
            .iter()
            .find(|(_, color)| color << 8 | 255 == pixel)
            .map_or('.', |found| found.0.into())
    };
    let row = |y| String::from_iter((0..size.x as i32).map(|x| letter(x, y)));
    Vec::from_iter((0..size.y as i32).map(row)).join(" ")
}

pub fn picture(frame: &SpriteFrame) -> Image {
    let mut canvas = emberloop::OffscreenCanvas::new(16, 16).unwrap();
    Sprite::new(frame).anchor(Anchor::TOP_LEFT).draw(&mut canvas, Vec2::ZERO, 0.0);
    canvas.to_image()
}

pub fn drawn(frame: &SpriteFrame) -> String {
    rows(&picture(frame), [0, 0], frame.size())
}

/// The point of a frame with [`WHOLE`] in it that it is placed by.
pub fn pivot(frame: &SpriteFrame) -> (i32, i32) {
    let mut canvas = emberloop::OffscreenCanvas::new(16, 16).unwrap();
    Sprite::new(frame).draw(&mut canvas, (8.0, 8.0), 0.0);
    let red = rows(&canvas.to_image(), [0, 0], Vec2::splat(16.0)).find('r').unwrap() as i32;
    (9 - red % 17, 9 - red / 17)
}

/// It has loaded with no warning, with these rows as `page.png`.
#[track_caller]
pub fn atlas(sheet: impl AsRef<[u8]>, rows: &str) -> Asset<Atlas> {
    let atlas = load::<Atlas>(sheet, &[("page.png", &page(rows))]).unwrap();
    assert_eq!(atlas.warnings(), [""; 0]);
    atlas
}

/// Each frame of a clip.
pub fn shown(atlas: &Atlas, clip: &str) -> Vec<String> {
    atlas.clip(clip).unwrap().frames().map(drawn).collect()
}

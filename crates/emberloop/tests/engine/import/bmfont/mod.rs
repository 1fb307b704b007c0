//! Bitmap fonts. Most tests use one whose glyphs are solid blocks that touch on its page.

mod drawing;
mod files;
mod hostile;
mod layout;
mod pages;

use super::load;
use emberloop::{BitmapFont, OffscreenCanvas, prelude::*};

const HEAD: &str = "info face=\"Blocks\" size=-10 padding=0,0,0,0\n\
    common lineHeight=12 base=9 scaleW=16 scaleH=8 pages=1\n\
    page id=0 file=\"page.png\"\n";
const GLYPHS: &str = "\
    char id=65 x=0 y=0 width=4 height=6 xoffset=1 yoffset=3 xadvance=6 page=0 chnl=15\n\
    char id=66 x=4 y=0 width=3 height=8 xoffset=-1 yoffset=2 xadvance=5 page=0 chnl=15\n\
    char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=4 page=0 chnl=15\n\
    kerning first=66 second=65 amount=-2\n";

const WHITE: [u8; 4] = [255; 4];
const BLACK: [u8; 4] = [0, 0, 0, 255];
const RED: [u8; 4] = [255, 0, 0, 255];
const GOLD: [u8; 4] = [255, 200, 0, 255];

/// A PNG of 16x8 whose samples are exactly what `color` gives.
fn page(color: impl Fn(u32, u32) -> [u8; 4]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 16, 8);
    encoder.set_color(png::ColorType::Rgba);
    let samples = Vec::from_iter((0..16 * 8).flat_map(|at| color(at % 16, at / 16)));
    encoder.write_header().unwrap().write_image_data(&samples).unwrap();
    file
}

/// A page with A in one colour and B in another.
fn blocks(a: [u8; 4], b: [u8; 4]) -> Vec<u8> {
    page(|x, _| [a, b, [0; 4], [0; 4]][x as usize / 4])
}

fn try_font(text: impl AsRef<[u8]>, page: &[u8]) -> Result<Asset<BitmapFont>, String> {
    load(text, &[("page.png", page)])
}

#[track_caller]
fn font_of(text: impl AsRef<[u8]>, page: &[u8]) -> BitmapFont {
    let asset = try_font(text, page).unwrap();
    assert_eq!(asset.warnings(), [""; 0]);
    asset.get().unwrap().clone()
}

/// The usual font, in white, with some more lines.
#[track_caller]
fn font_with(lines: &str) -> BitmapFont {
    font_of([HEAD, GLYPHS, lines].concat(), &blocks(WHITE, WHITE))
}

fn painted(page: &[u8]) -> BitmapFont {
    font_of([HEAD, GLYPHS].concat(), page)
}

fn canvas(font: impl Into<Font>) -> OffscreenCanvas {
    let mut canvas = OffscreenCanvas::new(64, 48).unwrap();
    canvas.set_system_fonts_enabled(false);
    canvas.set_font(font);
    canvas
}

fn picture(font: impl Into<Font>, draw: impl FnOnce(&mut Canvas)) -> Image {
    let mut canvas = canvas(font);
    draw(&mut canvas);
    canvas.to_image()
}

/// With its baseline at (10, 20). A then covers 11 to 15 across, and 14 to 20 down.
fn written(font: impl Into<Font>, text: &str) -> Image {
    picture(font, |canvas| canvas.fill_text(text, 10.0, 20.0))
}

/// Black rectangles, each as x, y, width and height.
fn boxes(rectangles: &[[i32; 4]]) -> Image {
    picture(Font::new(1.0), |canvas| {
        for [x, y, width, height] in rectangles.iter().map(|sides| sides.map(|n| n as f32)) {
            canvas.fill_rect(x, y, width, height);
        }
    })
}

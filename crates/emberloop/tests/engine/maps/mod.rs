//! Tile maps, from files that these tests write.

mod bodies;
mod drawing;
mod grids;
mod hostile;
mod ldtk;
mod outlines;
mod reload;
mod tiled;

use base64::Engine as _;
use emberloop::prelude::*;
use emberloop::world::*;
use emberloop::{Decode, OffscreenCanvas};
use emberloop_core::{Loader, TestDriver};
use std::io::Write as _;

const COLORS: [[u8; 4]; 4] =
    [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255, 255, 0, 255]];
const RED: [u8; 4] = COLORS[0];
const GREEN: [u8; 4] = COLORS[1];
const BLUE: [u8; 4] = COLORS[2];
const YELLOW: [u8; 4] = COLORS[3];
const WHITE: [u8; 4] = [255; 4];
const CLEAR: [u8; 4] = [0; 4];

const LAYOUTS: [GridLayout; 8] = [
    GridLayout::Orthogonal,
    GridLayout::Isometric,
    GridLayout::Oblique(vec2(6.0, -2.0)),
    GridLayout::Staggered(Stagger::OddRows),
    GridLayout::Staggered(Stagger::EvenColumns),
    GridLayout::Hexagonal(Stagger::EvenRows, 8.0),
    GridLayout::Hexagonal(Stagger::OddRows, 4.0),
    GridLayout::Hexagonal(Stagger::OddColumns, 12.0),
];

fn image(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    Image::from_rgba(
        width,
        height,
        Vec::from_iter((0..width * height).flat_map(|at| pixel(at % width, at / width))),
    )
    .unwrap()
}

/// Four 16 px tiles in two rows, one of each colour. Each has a white top left pixel.
fn sheet() -> Image {
    image(
        32,
        32,
        |x, y| if x % 16 + y % 16 == 0 { WHITE } else { COLORS[(x / 16 + y / 16 * 2) as usize] },
    )
}

const TILESET: &str = r#"<tileset firstgid="1" name="four" tilewidth="16" tileheight="16"><image source="sheet.png" width="32" height="32"/></tileset>"#;

/// A map of 2 by 2 cells.
fn tmx(inside: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<map orientation=\"orthogonal\" width=\"2\" height=\"2\" tilewidth=\"16\" tileheight=\"16\">\n{inside}\n</map>"
    )
}

fn csv(attributes: &str, tiles: &str) -> String {
    format!(
        r#"<layer width="2" height="2" {attributes}><data encoding="csv">{tiles}</data></layer>"#
    )
}

fn base64(bytes: &[u8]) -> String {
    base64::engine::general_purpose::STANDARD.encode(bytes)
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::ZlibEncoder::new(Vec::new(), Default::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Loads the first of some files. Any `sheet.png` is there too.
fn try_load<T: Decode>(files: &[(&str, &[u8])]) -> Result<Asset<T>, String> {
    let read = |path: &str| match files.iter().find(|(name, _)| *name == path) {
        Some((_, bytes)) => Ok(bytes.to_vec()),
        None if path.ends_with("sheet.png") => Ok(sheet().encode_png().unwrap()),
        None => Err("there is no such file".into()),
    };
    Loader::load_now(files[0].0, read).map_err(|error| error.to_string())
}

#[track_caller]
fn load(text: &str) -> TileMap {
    TileMap::clone(&try_load(&[("level", text.as_bytes())]).unwrap())
}

fn frame(size: Vec2, time: f64) -> Frame {
    let mut frame = TestDriver::new(60).frame(1.0);
    (frame.size, frame.time) = (size, time);
    frame
}

fn picture(size: u32, draw: impl FnOnce(&mut Canvas, &Frame)) -> Image {
    let mut canvas = OffscreenCanvas::new(size, size).unwrap();
    canvas.set_image_smoothing_enabled(false);
    draw(&mut canvas, &frame(Vec2::splat(size as f32), 0.0));
    canvas.to_image()
}

fn drawn(map: &TileMap) -> Image {
    picture(64, |canvas, frame| map.draw(canvas, frame))
}

/// The colours at the middles of the first four cells.
fn quarters(image: &Image) -> [[u8; 4]; 4] {
    [(8, 8), (24, 8), (8, 24), (24, 24)].map(|(x, y)| image.pixel(x, y))
}

/// A map with one layer, "Walls", all of whose tiles are solid.
fn walled(columns: u32, rows: u32, grid: TileGrid) -> TileMap {
    let mut map = TileMap::with_grid(columns, rows, grid).unwrap();
    map.add_tileset(Tileset::new(&sheet(), (16.0, 16.0)));
    map.add_layer("Walls").solid = Solid::All;
    map
}

fn squares() -> TileGrid {
    TileGrid::new(GridLayout::Orthogonal, (16.0, 16.0))
}

fn hash(value: &impl StateHash) -> u64 {
    let mut hasher = emberloop::StateHasher::new();
    hasher.add(value);
    hasher.finish()
}

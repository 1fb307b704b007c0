//! What the tests share.

pub use emberloop_canvas::{Canvas, Image};
pub use emberloop_core::PointerPhase::{Cancel, Down, Move, Up};
pub use emberloop_core::*;
pub use emberloop_render::OffscreenCanvas;
pub use emberloop_sprite::Anchor;
pub use emberloop_ui::*;

pub type Gestures = GestureRecognizer<()>;

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const WHITE: [u8; 4] = [255; 4];

#[track_caller]
pub fn near(found: f32, wanted: f32, tolerance: f32) {
    assert!((found - wanted).abs() <= tolerance, "{found} is not {wanted} ± {tolerance}");
}

#[track_caller]
pub fn near_point(found: Vec2, wanted: impl Into<Vec2>, tolerance: f32) {
    let wanted = wanted.into();
    assert!(found.distance(wanted) <= tolerance, "{found} is not {wanted} ± {tolerance}");
}

pub fn touch(driver: &mut TestDriver, finger: u32, phase: PointerPhase, at: impl Into<Vec2>) {
    driver.send(Event::pointer(PointerId::Touch(finger), phase, at));
}

pub fn image(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Image {
    let bytes: Vec<u8> = (0..width * height).flat_map(|i| pixel(i % width, i / width)).collect();
    Image::from_rgba(width, height, bytes).unwrap()
}

pub fn picture(width: u32, height: u32, draw: impl FnOnce(&mut Canvas)) -> Image {
    let mut canvas = OffscreenCanvas::new(width, height).unwrap();
    draw(&mut canvas);
    canvas.to_image()
}

pub fn pixels(image: &Image) -> Vec<[u8; 4]> {
    let (width, height) = (image.width() as i32, image.height() as i32);
    (0..width * height).map(|i| image.pixel(i % width, i / width)).collect()
}

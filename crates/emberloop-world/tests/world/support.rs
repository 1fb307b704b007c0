//! What the tests share.

pub use emberloop_canvas::{Canvas, Image};
pub use emberloop_core::PointerPhase::{Down, Move, Up};
pub use emberloop_core::*;
#[cfg(feature = "physics")]
pub use emberloop_physics::*;
pub use emberloop_render::OffscreenCanvas;
pub use emberloop_shape::{Contact, Groups, Shape};
pub use emberloop_sprite::*;
pub use emberloop_ui::*;
pub use emberloop_world::{Gesture, *};

pub const RED: [u8; 4] = [255, 0, 0, 255];
pub const GREEN: [u8; 4] = [0, 255, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
pub const WHITE: [u8; 4] = [255; 4];
pub const CLEAR: [u8; 4] = [0; 4];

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

pub fn run(world: &mut World, driver: &mut TestDriver, ticks: u32) {
    (0..ticks).for_each(|_| world.update(driver.tick()));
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

/// A polygon with `corners` points at random distances around the origin: simple, often concave.
pub fn star(rng: &mut Rng, corners: u32) -> Vec<Vec2> {
    let angle = |i: u32| math::TAU * i as f32 / corners as f32;
    (0..corners).map(|i| Vec2::from_angle(angle(i)) * rng.range(10.0..50.0)).collect()
}

pub fn any_shape(rng: &mut Rng) -> Shape {
    let (a, b) = (rng.range(4.0..60.0), rng.range(4.0..60.0));
    match rng.range(0..4) {
        0 => Shape::circle(a / 2.0),
        1 => Shape::rect(a, b),
        2 => Shape::capsule(a, b),
        _ => Shape::polygon(star(rng, 7)),
    }
}

//! What the tests share.

pub use emberloop_canvas::{Canvas, Image};
pub use emberloop_core::*;
pub use emberloop_physics::*;
use emberloop_render::OffscreenCanvas;
pub use emberloop_shape::{Contact, Groups, Shape};

#[track_caller]
pub fn near(found: f32, wanted: f32, tolerance: f32) {
    assert!((found - wanted).abs() <= tolerance, "{found} is not {wanted} ± {tolerance}");
}

#[track_caller]
pub fn near_point(found: Vec2, wanted: impl Into<Vec2>, tolerance: f32) {
    let wanted = wanted.into();
    assert!(found.distance(wanted) <= tolerance, "{found} is not {wanted} ± {tolerance}");
}

pub fn picture(width: u32, height: u32, draw: impl FnOnce(&mut Canvas)) -> Image {
    let mut canvas = OffscreenCanvas::new(width, height).unwrap();
    draw(&mut canvas);
    canvas.to_image()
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

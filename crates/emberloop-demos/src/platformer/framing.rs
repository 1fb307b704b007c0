//! How much of the level a screen shows. Its backdrops fill a band of one height, so an upright
//! screen has more sky above that, and soil below it for the thumbs.

use super::NIGHT;
use super::play::Play;
use emberloop::prelude::*;
use emberloop::world::Camera;

/// The least that is in view, in the level's pixels: enough of the way ahead, and the band.
const VIEW: Vec2 = vec2(300.0, 270.0);
/// The top row of `sky.png`.
const ZENITH: Color = Color::hex(0x191541);
const STONE: Color = Color::hex(0x2c2146);

fn zoom(screen: Vec2) -> f32 {
    (screen / VIEW).min_element()
}

/// The screen's pixels above the band, and below it.
fn margin(screen: Vec2) -> f32 {
    ((screen.y - VIEW.y * zoom(screen)) / 2.0).max(0.0)
}

pub fn aim(camera: &mut Camera, level: Rect, screen: Vec2) {
    let spare = 2.0 * margin(screen) / zoom(screen);
    camera.set_zoom(zoom(screen));
    camera.set_bounds(Rect::from_center(level.center(), level.size() + vec2(0.0, spare)));
}

pub fn draw_high_sky(play: &Play, canvas: &mut Canvas, screen: Vec2) {
    let (height, pixel) = (margin(screen), zoom(screen));
    if height < 0.5 {
        return;
    }
    let tint = play.world.map(play.map)["Sky"].tint;
    canvas.set_fill_style(Color::rgb(ZENITH.r * tint.r, ZENITH.g * tint.g, ZENITH.b * tint.b));
    canvas.fill_rect(0.0, 0.0, screen.x, screen.y / 2.0);
    let (mut rng, sky) = (Rng::new(5), Rect::new(0.0, 0.0, screen.x, height));
    canvas.fill_quads((0..(sky.width * sky.height / 1800.0) as u32).map(|_| {
        let at = (rng.point_in(sky) / pixel).round() * pixel;
        Quad::new(at, (pixel, pixel), tint.fade(rng.range(0.15..0.8)))
    }));
}

/// Whether the controls have soil of their own, and so hide nothing.
pub fn has_soil(screen: Vec2) -> bool {
    margin(screen) > 100.0
}

pub fn draw_soil(canvas: &mut Canvas, screen: Vec2) {
    let (top, pixel) = (screen.y - margin(screen), zoom(screen));
    let fade = margin(screen).min(12.0 * pixel);
    if fade < 0.5 {
        return;
    }
    let soil = Gradient::linear(0.0, top - fade, 0.0, top);
    canvas.set_fill_style(soil.stop(0.0, NIGHT.fade(0.0)).stop(1.0, NIGHT));
    canvas.fill_rect(0.0, top - fade, screen.x, screen.y - top + fade);
    // Courses of stone, which come out of the dark toward the thumbs.
    let (mut rng, mut stones) = (Rng::new(9), Vec::new());
    for course in 0..(margin(screen) / (11.0 * pixel)).ceil() as u32 {
        let (mut x, y) = (rng.range(-12..0) as f32, course as f32 * 11.0);
        while x * pixel < screen.x {
            let width = rng.range(10..26) as f32;
            let light = (0.15 + y / 90.0).min(1.0) * rng.range(0.35..1.0);
            let stone = Rect::new(x * pixel, top + y * pixel, width * pixel, 9.0 * pixel);
            // Two crossed rectangles make a stone with a pixel off each corner.
            let sizes = [Vec2::X, Vec2::Y].map(|axis| stone.size() - 2.0 * pixel * axis);
            stones.extend(
                sizes.map(|size| Quad::new(stone.center(), size, NIGHT.lerp(STONE, light))),
            );
            x += width + 2.0;
        }
    }
    canvas.fill_quads(stones);
}

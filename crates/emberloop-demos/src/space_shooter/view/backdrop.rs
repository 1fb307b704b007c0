//! The nebula, a planet and the stars.

use super::{glowing, placed};
use crate::space_shooter::field::Field;
use crate::space_shooter::{BLUE, CYAN, NIGHT, PURPLE, RED, Star};
use emberloop::prelude::*;
use std::cell::OnceCell;

/// The nebula is painted for a field of this size, and enlarged to cover any other.
const PAINTED: Vec2 = vec2(360.0, 600.0);
/// The logical pixels across one of the nebula's own.
const GRAIN: f32 = 1.5;
/// The nebula repeats after this many logical pixels, and its largest clouds are a quarter of it.
const PERIOD: f32 = 960.0;
const PLANET_RADIUS: f32 = 46.0;

pub struct Backdrop {
    nebula: Image,
    /// The same on its side, since the CPU draws an image several times faster unturned.
    turned: OnceCell<Image>,
    planet: Image,
}

impl Backdrop {
    pub fn new() -> emberloop::Result<Self> {
        let noise = Noise::new();
        let nebula = paint_nebula(&noise, false)?;
        let planet = Image::from_fn(256, 256, |x, y| {
            planet(&noise, (vec2(x as f32, y as f32) - 127.5) / 126.0)
        })?;
        Ok(Self { nebula, turned: OnceCell::new(), planet })
    }

    pub fn draw(
        &self,
        canvas: &mut Canvas,
        field: Field,
        stars: &[Star],
        time: f32,
        frame: &Frame,
    ) {
        let top = (time * 11.0) % PERIOD - PERIOD;
        let area = field.area;
        let scale = (area.size() / PAINTED).max_element();
        let size = vec2(PAINTED.x, PERIOD + PAINTED.y) * scale;
        let place = field.to_screen().apply_to_rect(Rect::new(0.0, top * scale, size.x, size.y));
        let nebula = if field.is_turned {
            self.turned.get_or_init(|| {
                paint_nebula(&Noise::new(), true).unwrap_or_else(|_| self.nebula.clone())
            })
        } else {
            &self.nebula
        };
        canvas.scoped(|canvas| {
            canvas.reset_transform();
            canvas.draw_image_scaled(nebula, place.x, place.y, place.width, place.height);
        });

        let planet = vec2(area.width - 68.0, ((time * 17.0 + 385.0) % 1500.0 - 110.0) * scale);
        placed(canvas, planet, |canvas| {
            glowing(canvas, |canvas| {
                canvas.fill_glows([Disc::new((-5.0, -5.0), PLANET_RADIUS * 2.0, BLUE.fade(0.55))])
            });
            draw_ring(canvas, true);
            canvas.draw_image_scaled(
                &self.planet,
                -PLANET_RADIUS,
                -PLANET_RADIUS,
                PLANET_RADIUS * 2.0,
                PLANET_RADIUS * 2.0,
            );
            draw_ring(canvas, false);
        });

        // Faster stars are nearer, so larger and brighter.
        let lit = stars.iter().enumerate().map(|(index, star)| {
            let nearness = ((star.speed - 30.0) / 100.0) * ((star.speed - 30.0) / 100.0);
            let twinkle = 0.85 + 0.15 * math::sin(time * 5.0 + index as f32);
            let tint = [Color::WHITE, Color::hex(0xa9e4ff), Color::hex(0xffe2bd)][index % 3];
            (star.position.at(frame), nearness, tint.fade((0.35 + 0.5 * nearness) * twinkle))
        });
        glowing(canvas, |canvas| {
            canvas.fill_discs(
                lit.clone()
                    .map(|(at, nearness, color)| Disc::new(at, 0.55 + 0.6 * nearness, color)),
            );
            let near = lit.filter(|(_, nearness, _)| *nearness > 0.6);
            canvas.fill_glows(near.map(|(at, _, color)| Disc::new(at, 5.0, color.fade(0.3))));
        });
    }
}

/// Upright, or after a quarter turn clockwise. It is painted anew for that, since reading an image's
/// pixels would put a PNG decoder into the web build.
fn paint_nebula(noise: &Noise, is_turned: bool) -> Result<Image, emberloop::ImageError> {
    // A screen's height more than its period, so that any stretch of it is one piece.
    let size = vec2(PAINTED.x, PERIOD + PAINTED.y) / GRAIN;
    let (across, down) = if is_turned { (size.y, size.x) } else { (size.x, size.y) };
    Image::from_fn(across as u32, down as u32, |x, y| {
        let (x, y) = (x as f32, y as f32);
        nebula(noise, if is_turned { vec2(y, across - 1.0 - x) } else { vec2(x, y) } * GRAIN)
    })
}

/// The half of the planet's rings that is behind it, or the half in front.
fn draw_ring(canvas: &mut Canvas, behind: bool) {
    canvas.scoped(|canvas| {
        canvas.rotate(-0.38);
        canvas.scale(1.0, 0.24);
        for (radius, width, alpha) in [(63.0, 9.0, 0.2), (74.0, 8.0, 0.12), (83.0, 3.0, 0.14)] {
            canvas.set_stroke_style(Color::hex(0x9cc7ea).fade(alpha));
            canvas.set_line_width(width);
            canvas.begin_path();
            canvas.arc(0.0, 0.0, radius, 0.0, math::PI, behind);
            canvas.stroke();
        }
    });
}

fn nebula(noise: &Noise, point: Vec2) -> Color {
    let cell = point / (PERIOD / Noise::SIDE as f32);
    // Bending the noise by more noise turns blobs into wisps.
    let bent = cell + vec2(noise.clouds(cell + 1.3, 3), noise.clouds(cell + 2.9, 3)) * 0.65;
    let (warm, cool) = (noise.clouds(bent, 6), noise.clouds(bent + vec2(2.4, 1.1), 6));
    let above = |value: f32, from: f32, to: f32| {
        Easing::SineInOut.apply(((value - from) / (to - from)).clamp(0.0, 1.0))
    };
    Color::hex(0x070d1a)
        .lerp(NIGHT, above(warm + cool, 0.6, 1.0))
        .lerp(BLUE, 0.42 * above(cool, 0.45, 0.85))
        .lerp(PURPLE, 0.7 * above(warm, 0.42, 0.8))
        .lerp(RED, 0.2 * above(warm, 0.62, 0.9))
}

/// A banded sphere of radius 1, lit from the upper left.
fn planet(noise: &Noise, point: Vec2) -> Color {
    let depth = (1.0 - point.length_squared()).max(0.0).sqrt();
    let tilted = Vec2::from_angle(0.38).rotate(point);
    let band = noise.clouds(vec2(tilted.x * 0.35 + 2.0, (tilted.y - 0.2 * depth) * 2.6 + 4.0), 4);
    let light = (point.dot(vec2(-0.62, -0.55)) + depth * 0.45).clamp(0.0, 1.0);
    let ground = PURPLE
        .lerp(BLUE, (band * 2.6 - 0.7).clamp(0.0, 1.0))
        .lerp(CYAN, 0.6 * (1.0 - depth) * (1.0 - depth));
    Color::hex(0x070d1a)
        .lerp(ground, light * 0.85)
        .with_alpha(((1.0 - point.length()) * 100.0).clamp(0.0, 1.0))
}

/// Smooth random values that repeat every [`SIDE`](Self::SIDE) units.
struct Noise(Vec<f32>);

impl Noise {
    const SIDE: usize = 4;
    const OCTAVES: usize = 6;
    const ROW: usize = Self::SIDE << Self::OCTAVES;

    fn new() -> Self {
        let mut rng = Rng::new(12);
        Self((0..Self::ROW * Self::ROW).map(|_| rng.unit()).collect())
    }

    /// From 0 to 1, with finer detail for each octave. `point` must not be negative.
    fn clouds(&self, point: Vec2, octaves: usize) -> f32 {
        let (mut sum, mut total, mut weight) = (0.0, 0.0, 1.0);
        for octave in 0..octaves {
            let (at, mask) = (point * (1 << octave) as f32, (Self::SIDE << octave) - 1);
            let (x, y) = (at.x as usize, at.y as usize);
            let t = at - vec2(x as f32, y as f32);
            let t = t * t * (3.0 - 2.0 * t);
            let value =
                |x: usize, y: usize| self.0[(y & mask) * Self::ROW + (x & mask) + octave * 17];
            let row = |y| Lerp::lerp(value(x, y), value(x + 1, y), t.x);
            sum += weight * Lerp::lerp(row(y), row(y + 1), t.y);
            total += weight;
            weight *= 0.56;
        }
        sum / total
    }
}

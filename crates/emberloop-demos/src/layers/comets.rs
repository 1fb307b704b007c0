//! Comets around a planet: trails from kept pixels, and a picture painted on another thread.

use emberloop::{OffscreenCanvas, RibbonPoint, prelude::*};

/// A trail fades by a factor of e this many times a second.
const FADE_RATE: f32 = 3.5;
const PLANET_RADIUS: f32 = 52.0;
/// Painted pixels in a logical one, so that the planet is sharp on a dense screen.
const DETAIL: f32 = 2.0;

#[derive(StateHash)]
pub struct Comets {
    comets: Vec<Comet>,
    planet: Image,
}

#[derive(StateHash)]
struct Comet {
    radii: Vec2,
    tilt: Vec2,
    /// Radians a second.
    speed: f32,
    phase: f32,
    color: Color,
}

impl Comet {
    fn at(&self, time: f32) -> Vec2 {
        self.tilt.rotate(Vec2::from_angle(self.phase + self.speed * time) * self.radii)
    }
}

impl Comets {
    pub fn new(rng: &mut Rng) -> emberloop::Result<Self> {
        let side = (2.0 * PLANET_RADIUS * DETAIL) as u32;
        let (canvas, seed) = (OffscreenCanvas::new(side, side)?, rng.next_u64());
        // A browser's game has no threads, so there it is painted in place.
        let painter = (!cfg!(target_arch = "wasm32")).then_some(std::thread::Builder::new());
        let paint = move || paint_planet(canvas, Rng::new(seed));
        let planet = match painter {
            Some(thread) => thread
                .spawn(paint)?
                .join()
                .map_err(|_| emberloop::Error::new("the planet could not be painted"))?,
            None => paint(),
        };
        let comet = |_| {
            let radius = rng.range(75.0..235.0f32);
            Comet {
                radii: vec2(radius, (radius * rng.range(0.6..0.8)).max(66.0)),
                tilt: Vec2::from_angle(radius * 0.012 - 2.4),
                speed: (26_000.0 / radius).round() / 100.0,
                phase: rng.range(0.0..math::TAU),
                color: Color::hsl_degrees(400.0 - radius * 0.95 + rng.range(0.0..50.0), 0.95, 0.62),
            }
        };
        Ok(Self { comets: (0..260).map(comet).collect(), planet })
    }

    /// Dims the last frame and adds only the newest piece of each trail.
    pub fn draw_over_last_frame(&self, canvas: &mut Canvas, stage: Rect, time: f32, dt: f32) {
        canvas.keep_previous_frame();
        canvas.set_fill_style(Color::BLACK.with_alpha(1.0 - math::exp(-FADE_RATE * dt)));
        canvas.fill_rect(0.0, 0.0, stage.width, stage.height);
        self.draw_trails(canvas, stage, time, dt, 2);
    }

    /// The same picture with no help from the last frame: the whole of every trail.
    pub fn draw_from_scratch(&self, canvas: &mut Canvas, stage: Rect, time: f32) {
        canvas.set_fill_style(Color::BLACK);
        canvas.fill_rect(0.0, 0.0, stage.width, stage.height);
        self.draw_trails(canvas, stage, time, 4.0 / FADE_RATE, 60);
    }

    fn draw_trails(&self, canvas: &mut Canvas, stage: Rect, time: f32, seconds: f32, steps: u32) {
        // They are opaque, so drawing them again over kept pixels leaves them as they were.
        let mut rng = Rng::new(4);
        canvas.fill_discs((0..(stage.width * stage.height / 2000.0) as u32).map(|_| {
            let light = rng.range(0.15..0.7);
            Disc::new(rng.point_in(stage), 0.5 + light, Color::rgb(light, light, 1.2 * light))
        }));
        // The widest orbit spans the shorter side.
        let scale = stage.size().min_element() / 480.0;
        canvas.translate(stage.center().x, stage.center().y);
        canvas.scale(scale, scale);
        canvas.set_global_composite_operation(Composite::Lighter);
        for comet in &self.comets {
            canvas.fill_ribbon((0..=steps).map(|step| {
                let age = seconds * step as f32 / steps as f32;
                RibbonPoint::new(
                    comet.at(time - age),
                    1.6,
                    comet.color.fade(math::exp(-FADE_RATE * age)),
                )
            }));
        }
        canvas.set_global_composite_operation(Composite::SourceOver);
        let area = Rect::from_center(Vec2::ZERO, Vec2::splat(2.0 * PLANET_RADIUS));
        canvas.draw_image_part(&self.planet, self.planet.bounds(), area);
    }
}

fn paint_planet(mut canvas: OffscreenCanvas, mut rng: Rng) -> Image {
    let radius = PLANET_RADIUS * DETAIL;
    canvas.translate(radius, radius);
    canvas.set_fill_style("#f0a65a");
    canvas.fill_circle((0.0, 0.0), radius - 1.0);
    canvas.set_global_composite_operation(Composite::SourceAtop);
    canvas.rotate(-0.4);
    canvas.fill_glow_ellipses((0..400).map(|_| {
        let center = rng.point_in(Rect::from_center((0.0, 0.0), Vec2::splat(2.0 * radius)));
        let color = Color::hsl_degrees(
            22.0 + 22.0 * math::sin(center.y * 0.11),
            0.8,
            rng.range(0.35..0.85),
        );
        Quad::new(center, (rng.range(60.0..220.0), rng.range(4.0..16.0)), color.fade(0.7))
    }));
    let shade =
        Gradient::radial(-0.3 * radius, -0.5 * radius, 0.2 * radius, 0.0, 0.0, 1.1 * radius);
    canvas.set_fill_style(shade.stop(0.0, "#fff3").stop(0.35, "#40104000").stop(1.0, "#12062ae8"));
    canvas.fill_circle((0.0, 0.0), radius);
    canvas.transfer_to_image()
}

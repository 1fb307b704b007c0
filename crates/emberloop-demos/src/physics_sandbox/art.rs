//! The sandbox's pictures and effects, all made by code.

use super::hero_art;
use emberloop::OffscreenCanvas;
use emberloop::particles::{Align, Blend, Collision, Effect, Emitter, Force, Look};
use emberloop::prelude::*;
use emberloop::world::*;

pub const NIGHT: Color = Color::hex(0x171433);
pub const INK: Color = Color::hex(0x1b1530);
pub const EMBER: Color = Color::hex(0xff8a3d);
pub const STEEL: Color = Color::hex(0xaab4d4);
pub const WOOD: Color = Color::hex(0xe0a15c);
pub const MINT: Color = Color::hex(0x5fe0b7);

/// The side of each cell of the sheet in logical pixels, and the image's pixels to each of those.
const CELL: f32 = 64.0;
const RESOLUTION: f32 = 2.0;
const COLUMNS: usize = 8;

pub struct Art {
    pub atlas: Atlas,
    pub panel: NineSlice,
    pub style: WidgetStyle,
    pub sparks: Effect,
    pub dust: Effect,
    pub embers: Effect,
}

/// What can be dropped.
#[derive(Clone, Copy, PartialEq, StateHash)]
pub enum Toy {
    Crate,
    Ball,
    Star,
    Pill,
}

impl Behavior for Toy {}

impl Toy {
    pub const ALL: [Self; 4] = [Self::Crate, Self::Ball, Self::Star, Self::Pill];

    pub fn name(self) -> &'static str {
        ["Crate", "Ball", "Star", "Pill"][self as usize]
    }

    pub fn shape(self) -> Shape {
        let tip =
            |i: i32| Vec2::from_angle(i as f32 * math::TAU / 10.0) * [25.0, 12.5][i as usize % 2];
        match self {
            Self::Crate => Shape::rect(34.0, 34.0),
            Self::Ball => Shape::circle(17.0),
            Self::Star => Shape::polygon((0..10).map(tip)),
            Self::Pill => Shape::capsule(54.0, 22.0),
        }
    }

    fn paint(self, canvas: &mut Canvas) {
        let colors = [WOOD, Color::hex(0xff5d7d), Color::hex(0xffd447), Color::hex(0x4fc3ff)];
        paint_solid(canvas, &self.shape(), colors[self as usize], |canvas| match self {
            Self::Crate => {
                canvas.set_stroke_style(Color::hex(0x94582f));
                canvas.set_line_width(2.5);
                canvas.stroke_rect(-10.5, -10.5, 21.0, 21.0);
                canvas.stroke_path(&Path::polygon([(-10.0, 10.0), (10.0, -10.0)]));
            }
            Self::Ball => {
                canvas.set_fill_style(Color::WHITE);
                canvas.fill_rect(-17.0, -4.0, 34.0, 8.0);
            }
            Self::Star => {
                canvas.set_fill_style(Color::hex(0xfff3b8));
                canvas.fill_circle(Vec2::ZERO, 5.5);
            }
            Self::Pill => {
                canvas.set_fill_style(Color::hex(0xf2f6ff));
                canvas.fill_rect(0.0, -11.0, 27.0, 22.0);
            }
        });
    }
}

/// Fills a shape, lets `detail` decorate its inside, and gives it a darker rim.
fn paint_solid(canvas: &mut Canvas, shape: &Shape, color: Color, detail: impl FnOnce(&mut Canvas)) {
    canvas.begin_path();
    shape.trace(canvas);
    canvas.set_fill_style(color);
    canvas.fill();
    canvas.scoped(|canvas| {
        canvas.clip();
        detail(canvas);
        canvas.begin_path();
        shape.trace(canvas);
        canvas.set_stroke_style(color.lerp(INK, 0.55));
        canvas.set_line_width(3.5);
        canvas.stroke();
    });
}

/// Paints frames into the cells of one image, so that all sprites are one batch.
pub struct Sheet {
    canvas: OffscreenCanvas,
    names: Vec<String>,
}

impl Sheet {
    /// `paint` draws around the origin.
    pub fn add(&mut self, name: impl Into<String>, paint: impl FnOnce(&mut Canvas)) {
        let cell = vec2((self.names.len() % COLUMNS) as f32, (self.names.len() / COLUMNS) as f32);
        self.canvas.scoped(|canvas| {
            canvas.scale(RESOLUTION, RESOLUTION);
            canvas.translate((cell.x + 0.5) * CELL, (cell.y + 0.5) * CELL);
            paint(canvas);
        });
        self.names.push(name.into());
    }
}

impl Art {
    pub fn new() -> emberloop::Result<Self> {
        const ROWS: u32 = 4;
        let side = (CELL * RESOLUTION) as u32;
        let canvas = OffscreenCanvas::new(side * COLUMNS as u32, side * ROWS)?;
        let mut sheet = Sheet { canvas, names: Vec::new() };
        Toy::ALL.into_iter().for_each(|toy| sheet.add(toy.name(), |canvas| toy.paint(canvas)));
        sheet.add("Iron", paint_iron_ball);
        sheet.add("panel", paint_panel);
        hero_art::paint_frames(&mut sheet);

        let image = SpriteFrame::from(sheet.canvas.to_image()).resolution(RESOLUTION);
        let (cells, mut atlas) =
            (Atlas::grid(image, Vec2::splat(side as f32), COLUMNS as u32, ROWS)?, Atlas::new());
        sheet
            .names
            .into_iter()
            .zip(cells.frames())
            .for_each(|(name, f)| atlas.add_frame(name, f.clone()));

        let burst = || Emitter::new().rate(0.0).size_over_life([1.0, 0.0]);
        let hot = [Color::hex(0xfff6c8), Color::hex(0xffc24b), EMBER];
        let sparks =
            burst().burst(18).speed(120.0..460.0).lifetime(0.35..0.9).size(2.5..4.0).palette(hot);
        let sparks = sparks.blend(Blend::Additive).align(Align::Velocity).stretch(0.03);
        let flash = burst()
            .burst(1)
            .speed(0.0)
            .lifetime(0.18)
            .size(56.0)
            .color(hot[1])
            .alpha(0.55)
            .look(Look::Glow);
        let dust = burst()
            .burst(8)
            .direction(-3.1..0.0)
            .speed(20.0..70.0)
            .lifetime(0.25..0.5)
            .size(6.0..11.0);
        let embers = burst().rate(22.0).direction(-2.0..-1.1).speed(20.0..50.0).lifetime(0.4..0.9);
        Ok(Self {
            panel: NineSlice::new(atlas.frame("panel")?, 28.0),
            atlas,
            style: WidgetStyle::new()
                .accent(EMBER)
                .surface(Color::hex(0x453a72))
                .font(Font::new(20.0).bold()),
            sparks: Effect::builder()
                .emitter(
                    sparks.force(Force::gravity((0.0, 900.0))).collision(Collision::bounce(0.45)),
                )
                .emitter(flash.blend(Blend::Additive))
                .build()?,
            dust: Effect::new(dust.color(Color::hex(0xd9ccff)).alpha(0.5))?,
            embers: Effect::new(
                embers.size(5.0..11.0).palette(hot).look(Look::Glow).blend(Blend::Additive),
            )?,
        })
    }
}

fn paint_iron_ball(canvas: &mut Canvas) {
    paint_solid(canvas, &Shape::circle(28.0), STEEL, |canvas| {
        let shine =
            Gradient::radial(-9.0, -11.0, 2.0, 0.0, 0.0, 30.0).stop(0.0, Color::hex(0xe9eeff));
        canvas
            .set_fill_style(shine.stop(0.35, Color::hex(0x8792bb)).stop(1.0, Color::hex(0x3b4168)));
        canvas.fill_circle(Vec2::ZERO, 28.0);
    });
}

fn paint_panel(canvas: &mut Canvas) {
    canvas.begin_path();
    canvas.round_rect(-30.0, -30.0, 60.0, 60.0, 20.0);
    canvas.set_fill_style(Color::hex(0x272050));
    canvas.fill();
    canvas.set_stroke_style(Color::hex(0x6d5cb0));
    canvas.set_line_width(2.0);
    canvas.stroke();
    canvas.set_fill_style(EMBER);
    for corner in Rect::new(-15.0, -15.0, 30.0, 30.0).corners() {
        canvas.fill_circle(corner, 2.5);
    }
}

/// A dusk sky behind three ranges of hills, on a screen whose floor is at `floor`.
pub fn draw_backdrop(canvas: &mut Canvas, size: Vec2, floor: f32) {
    let sky = Gradient::linear(0.0, 0.0, 0.0, floor - 20.0)
        .stop(0.0, NIGHT)
        .stop(0.5, Color::hex(0x45306f));
    canvas.set_fill_style(sky.stop(0.82, Color::hex(0xa8507f)).stop(1.0, Color::hex(0xf2906b)));
    canvas.fill_rect(0.0, 0.0, size.x, size.y);
    let (mut rng, night) = (Rng::new(3), Rect::new(0.0, 0.0, size.x, 0.57 * floor));
    canvas.fill_discs((0..(night.width * night.height / 3000.0) as u32).map(|_| {
        let at = rng.point_in(night);
        Disc::new(at, rng.range(0.5..1.3), Color::WHITE.with_alpha(0.8 - 0.8 * at.y / night.height))
    }));
    let sun = vec2(0.32 * size.x, floor - 105.0);
    canvas.fill_glows([Disc::new(sun, 230.0, Color::hex(0xffb070).with_alpha(0.55))]);
    canvas.set_fill_style(Color::hex(0xffd9a0));
    canvas.fill_circle(sun, 46.0);
    for (range, color) in [0x7d447f, 0x5a3873, 0x3e2c60].into_iter().enumerate() {
        let depth = range as f32;
        let ridge = (0..=size.x as u32 / 10 + 1).map(|step| {
            let x = step as f32 * 10.0;
            let rise =
                math::sin(x / 130.0 + depth * 2.4) + 0.45 * math::sin(x / 47.0 + depth * 5.0);
            vec2(x, sun.y + 36.0 * depth - rise * (26.0 - 6.0 * depth))
        });
        canvas.set_fill_style(Color::hex(color));
        canvas.fill_path(&Path::polygon(ridge.chain([size, vec2(0.0, size.y)])));
    }
}

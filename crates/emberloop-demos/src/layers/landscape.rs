//! Forested ridges at dusk: thousands of paths, in a stack of layers with parallax.

use emberloop::{Layer, LayerStack, prelude::*};

/// How far the view scrolls, in logical pixels.
pub const TRAVEL: f32 = 900.0;
const RIDGES: usize = 5;
const HAZE: Color = Color::hex(0xf08a7a);
/// It is drawn this high, and then scaled to the stage.
const HEIGHT: f32 = 490.0;

#[derive(StateHash)]
pub struct Landscape {
    seed: u64,
    scale: f32,
    /// How much of it is in view, before scaling.
    width: f32,
    stars: Vec<(Vec2, f32)>,
    ridges: Vec<Ridge>,
    /// Where each firefly hovers, and its phase in radians.
    fireflies: Vec<(Vec2, f32)>,
}

#[derive(StateHash)]
struct Ridge {
    parallax: f32,
    top: f32,
    color: Color,
    ground: Path,
    trees: Vec<Path>,
}

impl Landscape {
    pub fn new(seed: u64, stage: Rect) -> Self {
        let (mut rng, scale) = (Rng::new(seed), stage.height / HEIGHT);
        let width = stage.width / scale;
        let mut scatter =
            |count, area| (0..count).map(|_| (rng.point_in(area), rng.unit())).collect::<Vec<_>>();
        let stars = scatter((width / 3.0) as u32, Rect::new(0.0, 0.0, width, 240.0));
        let fireflies = scatter(26, Rect::new(0.0, 370.0, width + 0.8 * TRAVEL, 100.0));
        // Each has numbers of its own, so that its hills stay where they are at any width.
        let ridge = |index| Ridge::new(index, width, &mut Rng::new(seed ^ (index as u64 + 1)));
        Self { seed, scale, width, stars, fireflies, ridges: (0..RIDGES).map(ridge).collect() }
    }

    pub fn resize(&mut self, stage: Rect) {
        *self = Self::new(self.seed, stage);
    }

    pub fn draw(&self, canvas: &mut Canvas, scroll: f32, time: f32, cached: bool) {
        canvas.scale(self.scale, self.scale);
        // The version is the width, since nothing else changes what is in these layers.
        let layer =
            |id: usize| if cached { Layer::new().cached(id, self.width) } else { Layer::new() };
        let mut stack = LayerStack::new((scroll, 0.0))
            .add(-1, 0.0, layer(RIDGES), |canvas| self.draw_sky(canvas))
            .add(7, 0.8, Layer::new(), |canvas| self.draw_fireflies(canvas, time))
            .add(3, 0.3, layer(RIDGES + 1).opacity(0.45).composite(Composite::Screen), |canvas| {
                draw_mist(canvas, self.width)
            });
        for (index, ridge) in self.ridges.iter().enumerate() {
            stack = stack
                .add(2 * index as i32, ridge.parallax, layer(index), |canvas| ridge.draw(canvas));
        }
        stack.draw(canvas);
    }

    fn draw_sky(&self, canvas: &mut Canvas) {
        let moon = vec2(0.71 * self.width, 130.0);
        let sky = Gradient::linear(0.0, 0.0, 0.0, 320.0).stop(0.0, "#10143a").stop(0.5, "#533483");
        canvas.set_fill_style(sky.stop(0.82, "#d9627a").stop(1.0, "#ffb877"));
        canvas.fill_rect(0.0, 0.0, self.width, HEIGHT);
        let star = |&(at, size): &(Vec2, f32)| {
            Disc::new(at, 0.4 + 0.8 * size * size, Color::WHITE.fade(1.0 - at.y / 240.0))
        };
        canvas.fill_discs(self.stars.iter().map(star));
        canvas.fill_glows([Disc::new(moon, 150.0, Color::hex(0xffd9c0).fade(0.35))]);
        canvas.fill_discs([Disc::new(moon, 34.0, Color::hex(0xfff3dc))]);
        let craters = [(-10.0, -9.0, 7.0), (12.0, 6.0, 5.0), (-4.0, 16.0, 4.0), (13.0, -15.0, 3.0)];
        canvas.fill_discs(
            craters
                .map(|(x, y, radius)| Disc::new(moon + vec2(x, y), radius, Color::hex(0xf1dfc8))),
        );
    }

    /// With source-over their layer needs no surface, which a partial redraw would treat as one piece.
    fn draw_fireflies(&self, canvas: &mut Canvas, time: f32) {
        for &(home, phase) in &self.fireflies {
            let phase = phase * math::TAU;
            let at = home
                + vec2(
                    math::sin(0.7 * time + phase) * 22.0,
                    math::sin(1.1 * time + 3.0 * phase) * 12.0,
                );
            let light = Color::hex(0xffe27a).fade(0.6 + 0.4 * math::sin(2.3 * time + 5.0 * phase));
            canvas.fill_glows([Disc::new(at, 13.0, light.fade(0.5)), Disc::new(at, 3.5, light)]);
        }
    }
}

fn draw_mist(canvas: &mut Canvas, width: f32) {
    let bank = |index: i32| {
        let center = vec2(index as f32 * 130.0, 318.0 + 14.0 * math::sin(index as f32 * 2.4));
        Quad::new(center, (330.0, 70.0), Color::hex(0xffd0c8))
    };
    canvas.fill_glow_ellipses((0..(width / 130.0) as i32 + 4).map(bank));
}

impl Ridge {
    fn new(index: usize, view: f32, rng: &mut Rng) -> Self {
        let nearness = index as f32 / (RIDGES - 1) as f32;
        let (parallax, level) = (0.08 + 0.92 * nearness * nearness, 262.0 + 205.0 * nearness);
        let (width, relief) = (view + parallax * TRAVEL + 2.0, 34.0 - 20.0 * nearness);
        let phases = [(); 3].map(|()| rng.range(0.0..math::TAU));
        let height_at = |x: f32| {
            let waves = [(0.011, 1.0), (0.027, 0.45), (0.061, 0.16)].into_iter().zip(phases);
            level
                + relief
                    * waves
                        .map(|((rate, size), phase)| size * math::sin(x * rate + phase))
                        .sum::<f32>()
        };
        let crest = (0..=width as i32 / 4 + 1)
            .map(|step| vec2(step as f32 * 4.0, height_at(step as f32 * 4.0)));
        let ground = Path::polygon(crest.chain([vec2(width + 4.0, HEIGHT), vec2(0.0, HEIGHT)]));
        let tallest = 11.0 + 85.0 * nearness * nearness;
        let trees = (0..(width * 14.0 / tallest) as usize).map(|_| {
            let x = rng.range(0.0..width);
            pine(
                vec2(x, height_at(x) + rng.range(0.1..0.5) * tallest),
                rng.range(0.45..1.0) * tallest,
            )
        });
        let color =
            Color::hex(0x9a5590).lerp(Color::hex(0x090b22), Easing::SineOut.apply(nearness));
        Self { parallax, top: level - relief, color, ground, trees: trees.collect() }
    }

    fn draw(&self, canvas: &mut Canvas) {
        let valley = self.color.lerp(HAZE, 0.35 * (1.0 - self.parallax));
        canvas.set_fill_style(
            Gradient::linear(0.0, self.top, 0.0, self.top + 130.0)
                .stop(0.1, self.color)
                .stop(1.0, valley),
        );
        canvas.fill_path(&self.ground);
        self.trees.iter().for_each(|tree| canvas.fill_path(tree));
    }
}

fn pine(foot: Vec2, height: f32) -> Path {
    let tiers = (1..=5).flat_map(|tier| {
        let drop = tier as f32 / 5.0;
        [vec2(0.03 + 0.2 * drop, 0.9 * drop - 1.0), vec2(0.1 * drop, 0.88 * drop - 1.0)]
    });
    let side: Vec<_> = tiers.chain([vec2(0.02, 0.0)]).collect();
    let outline = side.iter().copied().chain(side.iter().rev().map(|at| vec2(-at.x, at.y)));
    Path::polygon(outline.chain([Vec2::NEG_Y]).map(|at| foot + at * height))
}

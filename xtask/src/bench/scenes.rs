//! The workloads of general drawing: paths, text among sprites, and a cached layer.

use super::batches::whole_corner;
use super::drawing::{
    self, Drawing, Item, Sprite, VELLO, VelloFont, against_vello, vello_color, vello_move,
    vello_point,
};
use super::harness::{Contest, Workload};
use crate::emberloop::{
    Canvas, Color, Font, Gradient, Layer, LineJoin, OffscreenCanvas, Vec2, math::TAU,
};
use crate::picture::premultiplied;
use anyhow::Result;
use vello_cpu::kurbo::{BezPath, Join, Stroke};
use vello_cpu::peniko::{self, ImageQuality};
use vello_cpu::{Glyph, RenderContext, Resources};

pub const WORKLOADS: &[Workload] = &[
    Workload {
        name: "vector",
        peer: VELLO,
        target: 2.0,
        size: 2_000,
        threaded: false,
        prepare: |count| against_vello(count, Blobs),
    },
    Workload {
        name: "interleaved",
        peer: VELLO,
        target: 1.0,
        size: 500,
        threaded: false,
        prepare: |count| against_vello(count, Interleaved::new(count)?),
    },
    Workload {
        name: "layers",
        peer: "the same, uncached",
        target: 10.0,
        size: 5_000,
        threaded: false,
        prepare: Layers::prepare,
    },
];

/// Closed curves, each filled with a gradient and stroked.
struct Blobs;

const STROKE_WIDTH: f32 = 2.0;

impl Blobs {
    fn radius(item: &Item) -> f32 {
        15.0 + 30.0 * item.size
    }

    /// The two control points and the end of each of four petals. The last ends at the start.
    fn curves(item: &Item) -> [[Vec2; 3]; 4] {
        let at = |turns: f32, share: f32| {
            item.position + Vec2::from_angle(item.angle + turns * TAU) * Self::radius(item) * share
        };
        [0.0, 0.25, 0.5, 0.75]
            .map(|start| [at(start + 0.03, 1.3), at(start + 0.22, 1.1), at(start + 0.25, 0.5)])
    }

    /// The gradient's line and its two colours.
    fn gradient(item: &Item) -> ([Vec2; 2], [Color; 2]) {
        let Color { r, g, b, a } = item.color;
        let ends = [item.position - Self::radius(item), item.position + Self::radius(item)];
        (ends, [Color::rgba(r, g, b, 0.5 + 0.5 * a), Color::rgba(b, r, g, 0.5 + 0.5 * a)])
    }

    fn draw(items: &[Item], canvas: &mut Canvas) {
        canvas.set_line_width(STROKE_WIDTH);
        canvas.set_line_join(LineJoin::Round);
        for item in items {
            let (curves, ([from, to], colors)) = (Self::curves(item), Self::gradient(item));
            canvas.begin_path();
            canvas.move_to(curves[3][2].x, curves[3][2].y);
            curves
                .iter()
                .for_each(|[a, b, c]| canvas.bezier_curve_to(a.x, a.y, b.x, b.y, c.x, c.y));
            canvas.close_path();
            canvas.set_fill_style(
                Gradient::linear(from.x, from.y, to.x, to.y)
                    .stop(0.0, colors[0])
                    .stop(1.0, colors[1]),
            );
            canvas.fill();
            canvas.set_stroke_style(item.color.with_alpha(1.0));
            canvas.stroke();
        }
    }
}

impl Drawing for Blobs {
    fn ours(&self, items: &[Item], canvas: &mut Canvas) {
        Self::draw(items, canvas);
    }

    fn vello(&self, items: &[Item], context: &mut RenderContext, _: &mut Resources) {
        context.set_stroke(Stroke::new(STROKE_WIDTH.into()).with_join(Join::Round));
        let mut path = BezPath::new();
        for item in items {
            let (curves, (ends, colors)) =
                (Self::curves(item).map(|c| c.map(vello_point)), Self::gradient(item));
            path.truncate(0);
            path.move_to(curves[3][2]);
            curves.iter().for_each(|&[a, b, c]| path.curve_to(a, b, c));
            path.close_path();
            let [from, to] = ends.map(vello_point);
            context.set_paint(
                peniko::Gradient::new_linear(from, to).with_stops(colors.map(vello_color)),
            );
            context.fill_path(&path);
            context.set_paint(vello_color(item.color.with_alpha(1.0)));
            context.stroke_path(&path);
        }
    }
}

/// Four sprites and then a label, over and over.
struct Interleaved {
    sprite: Sprite,
    font: VelloFont,
    /// Each label, and its glyphs for Vello, which lays out no text and is not timed for it.
    labels: Vec<(String, Vec<Glyph>)>,
}

const LABEL_SIZE: f32 = 16.0;

impl Interleaved {
    fn new(count: usize) -> Result<Self> {
        let font = VelloFont::new(LABEL_SIZE)?;
        let texts = (0..count / 5).map(|number| format!("Score {}", number * 37));
        let labels = texts.map(|text| (text.clone(), font.glyphs(&text))).collect();
        Ok(Self { sprite: Sprite::new()?, font, labels })
    }
}

impl Drawing for Interleaved {
    fn ours(&self, items: &[Item], canvas: &mut Canvas) {
        canvas.set_font(Font::new(LABEL_SIZE));
        for ([sprites @ .., label], (text, _)) in items.as_chunks::<5>().0.iter().zip(&self.labels)
        {
            sprites
                .iter()
                .map(whole_corner)
                .for_each(|at| canvas.draw_image(&self.sprite.ours, at.x, at.y));
            canvas.set_fill_style(label.color.with_alpha(1.0));
            canvas.fill_text(text, whole_corner(label).x, whole_corner(label).y);
        }
    }

    fn vello(&self, items: &[Item], context: &mut RenderContext, resources: &mut Resources) {
        for ([sprites @ .., label], (_, glyphs)) in
            items.as_chunks::<5>().0.iter().zip(&self.labels)
        {
            self.sprite.set_as_paint(context, ImageQuality::Low);
            sprites
                .iter()
                .for_each(|item| Sprite::draw_with_vello(context, vello_move(whole_corner(item))));
            context.set_transform(vello_move(whole_corner(label)));
            context.set_paint(vello_color(label.color.with_alpha(1.0)));
            let run =
                context.glyph_run(resources, &self.font.data).font_size(LABEL_SIZE).hint(false);
            run.fill_glyphs(glyphs.iter().copied()).expect("the bundled font is whole");
        }
    }
}

/// Static paths under moving sprites, with the paths' layer cached and not.
struct Layers {
    paths: Vec<Item>,
    sprites: Vec<Item>,
    sprite: Sprite,
    cached: OffscreenCanvas,
    uncached: OffscreenCanvas,
}

impl Layers {
    fn prepare(count: usize) -> Result<Box<dyn Contest>> {
        let (paths, sprites) = (drawing::items(count), drawing::items(50));
        Ok(Box::new(Self {
            paths,
            sprites,
            sprite: Sprite::new()?,
            cached: drawing::screen()?,
            uncached: drawing::screen()?,
        }))
    }

    fn frame(&mut self, cached: bool) {
        let (canvas, layer) = match cached {
            true => (&mut self.cached, Layer::new().cached("paths", 0)),
            false => (&mut self.uncached, Layer::new()),
        };
        drawing::frame(canvas, |canvas| {
            canvas.layer(layer, |canvas| Blobs::draw(&self.paths, canvas));
            self.sprites.iter().for_each(|item| {
                canvas.draw_image(&self.sprite.ours, item.position.x, item.position.y)
            });
        });
    }
}

impl Contest for Layers {
    fn advance(&mut self) {
        drawing::advance(&mut self.sprites);
    }

    fn ours(&mut self) {
        self.frame(true);
    }

    fn peer(&mut self) {
        self.frame(false);
    }

    fn verify(&mut self) -> Result<Vec<(&'static str, f64)>> {
        drawing::same_picture(&self.cached, &premultiplied(&self.uncached.to_image()))
    }
}

//! The twelve everyday pictures, by Vello's own quickest calls.

use super::peers::Peer;
use super::scenes::{BACKGROUND, COLORS, Item, SCREEN, Scene, images};
use crate::bench::batches::decagon;
use crate::bench::drawing::{VelloFont, vello_color, vello_move, vello_point, vello_rect};
use crate::bench::harness::time;
use crate::picture::premultiplied;
use anyhow::Result;
use emberloop::math::TAU;
use emberloop::{Color, vec2};
use std::sync::Arc;
use vello_cpu::kurbo::{Affine, BezPath, Cap, Circle, Join, Rect, RoundedRect, Shape, Stroke};
use vello_cpu::peniko::{
    BlendMode, Compose, Gradient, ImageQuality, ImageSampler, InterpolationAlphaSpace, Mix,
};
use vello_cpu::{Glyph, ImageSource, Pixmap, RenderContext, Resources};

pub struct Vello {
    name: &'static str,
    context: RenderContext,
    resources: Resources,
    pixmap: Pixmap,
    sprite: Arc<Pixmap>,
    font: VelloFont,
    /// Paths that are built once, and then moved or scaled.
    decagon: BezPath,
    circle: BezPath,
    card: BezPath,
    path: BezPath,
}

impl Vello {
    pub fn new(scene: &Scene) -> Result<Self> {
        let (width, height) = (SCREEN.width as u16, SCREEN.height as u16);
        let mut sprite = Pixmap::new(32, 32);
        sprite.data_as_u8_slice_mut().copy_from_slice(&premultiplied(&images()[0]));
        sprite.recompute_may_have_transparency();
        Ok(Self {
            name: scene.name,
            context: RenderContext::new(width, height),
            resources: Resources::new(),
            pixmap: Pixmap::new(width, height),
            sprite: Arc::new(sprite),
            font: VelloFont::new(20.0)?,
            decagon: decagon(),
            circle: Circle::new((0.0, 0.0), 1.0).to_path(0.01),
            card: RoundedRect::new(0.0, 0.0, 40.0, 16.0, 6.0).to_path(0.1),
            path: BezPath::new(),
        })
    }

    fn draw(&mut self, item @ Item { x, y, k, angle }: Item, color: Color, glyphs: &[Glyph]) {
        let Self { context: c, resources, path, decagon, circle, .. } = self;
        let (moved, paint) = (vello_move(vec2(x, y)), |alpha| vello_color(color.with_alpha(alpha)));
        let sized = |radius: f32| moved.pre_scale(radius.into());
        let pen = |width| {
            Stroke::new(width).with_caps(Cap::Butt).with_join(Join::Miter).with_miter_limit(10.0)
        };
        let fading = |center: (f32, f32), radius, alpha| {
            let gradient = Gradient::new_radial(center, radius)
                .with_stops([paint(alpha), vello_color(Color::TRANSPARENT)]);
            gradient.with_interpolation_alpha_space(InterpolationAlphaSpace::Unpremultiplied)
        };
        let image = |quality| vello_cpu::Image {
            image: ImageSource::Pixmap(self.sprite.clone()),
            sampler: ImageSampler { quality, ..ImageSampler::default() },
        };
        let square = Rect::new(0.0, 0.0, 32.0, 32.0);
        path.truncate(0);
        c.set_paint(paint(1.0));
        match self.name {
            "discs" => {
                c.set_paint(paint(0.25));
                c.set_transform(sized(2.5 + 2.5 * k));
                c.fill_path(decagon);
            }
            "turned-discs" => {
                c.set_blend_mode(BlendMode::new(Mix::Normal, Compose::Plus));
                c.set_paint(paint(k));
                c.set_transform(sized(2.0 + 4.0 * k).pre_rotate(angle.into()));
                c.fill_path(decagon);
            }
            "gradient-discs" => {
                c.set_paint(fading((0.0, 0.0), 1.0, 1.0));
                c.set_transform(sized(12.0));
                c.fill_path(circle);
            }
            "shadow-discs" => {
                let radius = 3.0 + 3.0 * k;
                c.set_transform(moved);
                c.fill_blurred_rounded_rect(&Rect::ZERO.inset(f64::from(radius)), radius, 7.5);
                c.set_transform(sized(radius));
                c.fill_path(decagon);
            }
            "lines" => {
                c.set_paint(paint(0.4));
                c.set_transform(moved.pre_rotate(angle.into()));
                c.fill_rect(&Rect::new(0.0, -0.5, 60.0, 0.5));
            }
            "rings" => {
                let radius = 5.0 + 15.0 * k;
                c.set_stroke(pen((2.0 / radius).into()));
                c.set_transform(sized(radius));
                c.stroke_path(circle);
            }
            "triangles" => {
                let [first, second, third] =
                    [0.0, 1.0, 2.0].map(|i| vello_point(item.at(i * TAU / 3.0, 8.0)));
                path.move_to(first);
                path.line_to(second);
                path.line_to(third);
                c.fill_path(path);
            }
            "round-rects" => {
                c.set_transform(moved);
                c.fill_path(&self.card);
            }
            "outlined-numbers" => {
                c.set_stroke(pen(3.0));
                c.set_transform(vello_move(vec2(x, y.round())));
                c.set_paint(vello_color(Color::BLACK));
                let run = c.glyph_run(resources, &self.font.data).font_size(20.0).hint(false);
                run.stroke_glyphs(glyphs.iter().copied()).expect("the bundled font is whole");
                c.set_paint(paint(1.0));
                let run = c.glyph_run(resources, &self.font.data).font_size(20.0).hint(false);
                run.fill_glyphs(glyphs.iter().copied()).expect("the bundled font is whole");
            }
            "scaled-sprites" => {
                c.set_paint(image(ImageQuality::Medium));
                c.set_transform(sized(1.0 + k));
                c.fill_rect(&square);
            }
            // Filling the circle with the image is quicker than a clip, and shows the same.
            "clipped-sprites" => {
                c.set_paint(image(ImageQuality::Low));
                c.set_paint_transform(
                    Affine::scale(1.0 / 16.0).then_translate((-1.0, -1.0).into()),
                );
                c.set_transform(vello_move(vec2(x, y).floor() + 16.0).pre_scale(16.0));
                c.fill_path(circle);
            }
            "backdrops" => {
                c.set_paint(fading((x, y), 900.0, 0.5));
                c.fill_rect(&vello_rect(SCREEN));
            }
            other => unreachable!("{other} is not one of the twelve"),
        }
    }
}

impl Peer for Vello {
    fn frame(&mut self, items: &[Item]) -> Result<f64> {
        let parse = |css: &str| css.parse::<Color>().expect("it is a colour");
        let (background, colors) = (parse(BACKGROUND), COLORS.map(parse));
        // Vello lays out no text, and is not timed for that.
        let texts = items.iter().filter(|_| self.name == "outlined-numbers");
        let lines = Vec::from_iter(texts.map(|item| self.font.glyphs(&item.number())));
        Ok(time(|| {
            self.context.reset();
            self.context.set_paint(vello_color(background));
            self.context.fill_rect(&vello_rect(SCREEN));
            for (index, &item) in items.iter().enumerate() {
                self.draw(
                    item,
                    colors[index % colors.len()],
                    lines.get(index).map_or(&[], |line| line),
                );
            }
            self.context.flush();
            self.context.render(&mut self.pixmap, &mut self.resources);
        }))
    }

    fn picture(&mut self) -> Result<Vec<u8>> {
        Ok(self.pixmap.data_as_u8_slice().to_vec())
    }
}

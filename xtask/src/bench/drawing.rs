//! What the drawing workloads share: moving items, a frame on each side, and their comparison.

use super::harness::Contest;
use crate::emberloop::{Canvas, Color, Image, OffscreenCanvas, Rect, Rng, Vec2};
use crate::picture::{Difference, premultiplied};
use anyhow::{Result, ensure};
use emberloop::standalone::CpuRenderer;
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};
use std::sync::Arc;
use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::peniko::{Blob, FontData, ImageQuality, ImageSampler};
use vello_cpu::{Glyph, ImageSource, Pixmap, RenderContext, Resources, kurbo};

pub const VELLO: &str = "vello_cpu 0.5";
pub const FONT_FILE: &str = "crates/emberloop-text/fonts/Inter-Latin.ttf";
pub const SCREEN: Rect = Rect::new(0.0, 0.0, 1280.0, 720.0);
pub const BACKGROUND: Color = Color::hex(0x0d1b2a);
/// The most that the two sides' channels may differ on average.
const MAX_MEAN_ERROR: f64 = 2.0;

/// One thing to draw, which drifts and turns from frame to frame.
pub struct Item {
    pub position: Vec2,
    pub angle: f32,
    /// From 0 to 1, for a workload to take a size from.
    pub size: f32,
    pub color: Color,
    velocity: Vec2,
}

pub fn items(count: usize) -> Vec<Item> {
    let mut rng = Rng::new(1);
    let item = |_| Item {
        position: rng.point_in(SCREEN),
        angle: rng.range(0.0..6.0),
        size: rng.unit(),
        color: Color::rgba(rng.unit(), rng.unit(), rng.unit(), rng.unit()),
        velocity: rng.direction() * rng.range(1.0..4.0),
    };
    (0..count).map(item).collect()
}

pub fn advance(items: &mut [Item]) {
    for item in items {
        item.position = (item.position + item.velocity).rem_euclid(SCREEN.size());
        item.angle += 0.02;
    }
}

/// The same picture, described to each side. Both start from the background.
pub trait Drawing {
    fn ours(&self, items: &[Item], canvas: &mut Canvas);
    fn vello(&self, items: &[Item], context: &mut RenderContext, resources: &mut Resources);
}

pub fn against_vello(count: usize, drawing: impl Drawing + 'static) -> Result<Box<dyn Contest>> {
    let (width, height) = (SCREEN.width as u16, SCREEN.height as u16);
    Ok(Box::new(AgainstVello {
        drawing,
        items: items(count),
        canvas: screen()?,
        context: RenderContext::new(width, height),
        resources: Resources::new(),
        pixmap: Pixmap::new(width, height),
    }))
}

struct AgainstVello<D> {
    drawing: D,
    items: Vec<Item>,
    canvas: OffscreenCanvas,
    context: RenderContext,
    resources: Resources,
    pixmap: Pixmap,
}

impl<D: Drawing> Contest for AgainstVello<D> {
    fn advance(&mut self) {
        advance(&mut self.items);
    }

    fn ours(&mut self) {
        frame(&mut self.canvas, |canvas| self.drawing.ours(&self.items, canvas));
    }

    fn peer(&mut self) {
        self.context.reset();
        self.context.set_paint(vello_color(BACKGROUND));
        self.context.fill_rect(&vello_rect(SCREEN));
        self.drawing.vello(&self.items, &mut self.context, &mut self.resources);
        self.context.flush();
        self.context.render(&mut self.pixmap, &mut self.resources);
    }

    fn verify(&mut self) -> Result<Vec<(&'static str, f64)>> {
        same_picture(&self.canvas, self.pixmap.data_as_u8_slice())
    }
}

pub fn screen() -> Result<OffscreenCanvas> {
    screen_on(CpuRenderer::new(0))
}

pub fn screen_on(mut renderer: CpuRenderer) -> Result<OffscreenCanvas> {
    let (width, height) = (SCREEN.width as u32, SCREEN.height as u32);
    let mut canvas = OffscreenCanvas::with_rasterizer(width, height, move |list, pixmap| {
        renderer.render_onto(list, pixmap)
    })?;
    canvas.set_system_fonts_enabled(false);
    Ok(canvas)
}

/// Records and rasterises one whole frame.
pub fn frame(canvas: &mut OffscreenCanvas, draw: impl FnOnce(&mut Canvas)) {
    canvas.set_fill_style(BACKGROUND);
    canvas.fill_rect(0.0, 0.0, SCREEN.width, SCREEN.height);
    canvas.scoped(draw);
    std::hint::black_box(canvas.to_image());
}

/// Fails unless `canvas` shows the premultiplied RGBA of `peer`.
pub fn same_picture(canvas: &OffscreenCanvas, peer: &[u8]) -> Result<Vec<(&'static str, f64)>> {
    let error = Difference::between(&premultiplied(&canvas.to_image()), peer).mean_error;
    ensure!(error <= MAX_MEAN_ERROR, "the two sides' pictures differ by {error:.2} on average");
    Ok(vec![("mean_error", error)])
}

/// A translucent 32x32 sprite, as each side holds it.
pub struct Sprite {
    pub ours: Image,
    pixmap: Arc<Pixmap>,
}

impl Sprite {
    pub const SIDE: f32 = 32.0;

    pub fn new() -> Result<Self> {
        let side = Self::SIDE as u16;
        let ours = Image::from_fn(side.into(), side.into(), |x, y| {
            let at = Vec2::new(x as f32, y as f32) / (Self::SIDE - 1.0);
            let band = if (x / 4 + y / 4) % 2 == 0 { 0.9 } else { 0.3 };
            Color::rgba(at.x, at.y, band, 0.9 - at.distance(Vec2::splat(0.5)))
        })?;
        let mut pixmap = Pixmap::new(side, side);
        pixmap.data_as_u8_slice_mut().copy_from_slice(&premultiplied(&ours));
        Ok(Self { ours, pixmap: Arc::new(pixmap) })
    }

    pub fn set_as_paint(&self, context: &mut RenderContext, quality: ImageQuality) {
        let sampler = ImageSampler { quality, ..ImageSampler::default() };
        context.set_paint(vello_cpu::Image {
            image: ImageSource::Pixmap(self.pixmap.clone()),
            sampler,
        });
    }

    /// Draws the paint that was set, with its top left corner at the origin of `transform`.
    pub fn draw_with_vello(context: &mut RenderContext, transform: kurbo::Affine) {
        context.set_transform(transform);
        context.fill_rect(&kurbo::Rect::new(0.0, 0.0, Self::SIDE.into(), Self::SIDE.into()));
    }
}

/// The bundled font at one size.
pub struct VelloFont {
    pub data: FontData,
    size: f32,
}

impl VelloFont {
    pub fn new(size: f32) -> Result<Self> {
        let bytes = std::fs::read(crate::process::repository().join(FONT_FILE))?;
        Ok(Self { data: FontData::new(Blob::new(Arc::new(bytes)), 0), size })
    }

    /// A line's glyphs, each after the last.
    pub fn glyphs(&self, text: &str) -> Vec<Glyph> {
        let font = skrifa::FontRef::new(self.data.data.data()).expect("the bundled font is whole");
        let (advances, mut x) =
            (font.glyph_metrics(Size::new(self.size), LocationRef::default()), 0.0);
        let glyphs = text.chars().filter_map(|character| {
            let id = font.charmap().map(character)?;
            let glyph = Glyph { id: id.to_u32(), x, y: 0.0 };
            x += advances.advance_width(id)?;
            Some(glyph)
        });
        glyphs.collect()
    }
}

pub fn vello_color(color: Color) -> AlphaColor<Srgb> {
    AlphaColor::new([color.r, color.g, color.b, color.a])
}

pub fn vello_point(point: Vec2) -> kurbo::Point {
    kurbo::Point::new(point.x.into(), point.y.into())
}

pub fn vello_rect(rect: Rect) -> kurbo::Rect {
    kurbo::Rect::new(rect.x.into(), rect.y.into(), rect.right().into(), rect.bottom().into())
}

pub fn vello_move(to: Vec2) -> kurbo::Affine {
    kurbo::Affine::translate(vello_point(to).to_vec2())
}

/// The mean of the red channel of RGBA, which tells whether two scenes are as bright.
pub fn mean_red(rgba: &[u8]) -> f64 {
    rgba.iter().step_by(4).map(|&red| f64::from(red)).sum::<f64>() * 4.0 / rgba.len() as f64
}

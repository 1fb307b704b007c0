//! Small glyphs are rasterised once and then drawn as tinted sprites.

use super::kernels::{self, Destination, LANES, Shader};
use crate::coverage::{Rasterizer, Strips};
use emberloop_canvas::list::{GlyphOutline, enclosing_pixels, path_rect};
use emberloop_canvas::{Cache, Composite, FillRule, Image, PixelRect, Pixmap};
use emberloop_core::Vec2;
use kurbo::Affine;

const CACHE_BYTES: usize = 16 << 20;
/// A glyph is placed to a quarter of a pixel across. Its baseline is a whole row, to stay crisp.
const PHASES: i32 = 4;
const SIZE_STEPS: f32 = 32.0;
/// A damaged font can claim a glyph of any size, and this much of it is kept.
const LARGEST: PixelRect = PixelRect::new(-512, -512, 1024, 512);

/// By outline, size and phase: the picture, and where its top left is from the glyph's origin.
pub(crate) struct GlyphCache(Cache<(u64, u32, i32), (Image, Vec2)>);

impl GlyphCache {
    pub fn new() -> Self {
        Self(Cache::new(CACHE_BYTES))
    }

    /// Each size of the window or the zoom has pictures of its own, which seldom come back.
    pub fn age(&mut self) {
        self.0.age();
    }

    /// The glyph in white, and where its top left corner goes for its origin to be at `position`.
    pub fn get(
        &mut self,
        rasterizer: &mut Rasterizer,
        outline: &GlyphOutline,
        size: f32,
        position: Vec2,
    ) -> (Image, Vec2) {
        let quarters = (position.x * PHASES as f32).round() as i32;
        let origin = Vec2::new(quarters.div_euclid(PHASES) as f32, position.y.round());
        let key @ (_, steps, phase) =
            (outline.id, (size * SIZE_STEPS + 0.5) as u32, quarters.rem_euclid(PHASES));
        let (image, corner) = self.0.get(&key).unwrap_or_else(|| {
            let placement = Affine::scale(f64::from(steps as f32 / SIZE_STEPS))
                .then_translate((f64::from(phase) / f64::from(PHASES), 0.0).into());
            let drawn = rasterize(rasterizer, outline, placement);
            self.0.insert(key, drawn.clone(), size_of_val(drawn.0.pixmap().padded()));
            drawn
        });
        (image, origin + corner)
    }
}

fn rasterize(
    rasterizer: &mut Rasterizer,
    outline: &GlyphOutline,
    placement: Affine,
) -> (Image, Vec2) {
    let bounds = placement.transform_rect_bbox(outline.bounds);
    let pixels = enclosing_pixels(bounds).intersect(LARGEST);
    let mut pixmap = Pixmap::new(pixels.width(), pixels.height());
    let (area, width) = (pixmap.bounds(), pixmap.width() as usize);
    if !area.is_empty() {
        let path: Vec<_> = outline.path.iter().map(|&element| placement * element).collect();
        let mut strips = Strips::default();
        rasterizer.fill(
            &path,
            bounds,
            FillRule::NonZero,
            -path_rect(pixels).origin().to_vec2(),
            area,
            &mut strips,
        );
        let stride = width + LANES;
        let mut padded = vec![0; stride * (area.height() as usize).next_multiple_of(4)];
        let (level, composite) = (rasterizer.level, Composite::SourceOver);
        let to =
            Destination { level, pixels: &mut padded, mask: None, stride, top: 0, area, composite };
        kernels::fill_strips(to, strips.rows(area), &Shader::Solid(u32::MAX));
        for (row, line) in pixmap.pixels_mut().chunks_mut(width).zip(padded.chunks(stride)) {
            row.copy_from_slice(&line[..width]);
        }
    }
    (Image::from_pixmap(pixmap), Vec2::new(pixels.left as f32, pixels.top as f32))
}

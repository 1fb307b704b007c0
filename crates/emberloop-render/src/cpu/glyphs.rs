//! Small glyphs are rasterised once, filled or stroked, and then drawn as tinted sprites.
//!
//! Steady text has pictures of its own size, which are copied. Text that turns or grows is resampled
//! from pictures that are 1.5 to 1.9 times as large, which is as sharp and needs three sizes an octave.

use crate::coverage::{Block, Flattener, Rasterizer};
use emberloop_canvas::list::{
    GlyphInstance, GlyphOutline, GlyphStyle, PathStyle, Pen, SpriteInstance, enclosing_pixels,
};
use emberloop_canvas::{Cache, FillRule, Image, LineCap, LineJoin, PixelRect, Pixmap};
use emberloop_core::Vec2;
use fearless_simd::Level;
use kurbo::Affine;

const CACHE_BYTES: usize = 32 << 20;
/// A steady glyph is placed to a quarter of a pixel across.
const PHASES: i32 = 4;
/// Sizes and pens are rounded to this many parts of a pixel.
const STEPS: f32 = 32.0;
/// A damaged font can claim a glyph of any size, and this much of it is kept.
const LARGEST: PixelRect = PixelRect::new(-510, -510, 510, 510);

/// All that a glyph's picture depends on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    outline: u64,
    /// The pixels in an em along each axis, in steps.
    size: [u32; 2],
    /// `None` for one that is resampled.
    phase: Option<i32>,
    /// Half the pen's width in steps, and its cap, join and miter limit.
    pen: Option<(u32, LineCap, LineJoin, u32)>,
}

pub(crate) struct GlyphCache {
    /// Each picture, in white, and where its top left is from the glyph's origin.
    pictures: Cache<Key, (Image, Vec2)>,
    level: Level,
    flattener: Flattener,
    rasterizer: Rasterizer,
}

/// What the glyphs of one line share.
pub(crate) struct Lettering {
    key: Key,
    /// From the pictures' pixels to the target's.
    across: Vec2,
    down: Vec2,
    /// The same for glyphs that come with their masks.
    mask_axes: [Vec2; 2],
    color: u32,
}

impl Lettering {
    pub fn new(style: &GlyphStyle) -> Self {
        let size = [style.across, style.down].map(|em| {
            let size = em.length_squared().sqrt();
            let larger = || {
                let octave = f32::from_bits((1.5 * size).to_bits() & 0xff80_0000);
                let sizes = [1.0, 1.26, 1.587].map(|step| step * octave);
                sizes.into_iter().find(|&found| found >= 1.5 * size).unwrap_or(2.0 * octave)
            };
            (if style.is_steady { size } else { larger() } * STEPS + 0.5) as u32
        });
        let pen = style.pen.map(|Pen { half_width, cap, join, miter_limit, .. }| {
            // Text that grows under a fixed line width has another pen in every frame.
            let (steps, grain) =
                (half_width * size[0].max(size[1]) as f32, if style.is_steady { 1 } else { 4 });
            let grain = if steps < STEPS { 1 } else { grain };
            ((steps / grain as f32 + 0.5) as u32 * grain, cap, join, miter_limit.to_bits())
        });
        let key = Key { outline: 0, size, phase: style.is_steady.then_some(0), pen };
        let (across, down) =
            (style.across * STEPS / size[0] as f32, style.down * STEPS / size[1] as f32);
        let mask_axes = [style.across, style.down];
        Self { key, across, down, mask_axes, color: style.brush.split().0 }
    }
}

impl GlyphCache {
    pub fn new(level: Level) -> Self {
        let (flattener, rasterizer) = Default::default();
        Self { pictures: Cache::new(CACHE_BYTES), level, flattener, rasterizer }
    }

    /// Each size of the window or the zoom has pictures of its own, which seldom come back.
    pub fn age(&mut self) {
        self.pictures.age();
    }

    /// The glyph in white, and the sprite that draws it once it is moved by `offset`.
    pub fn get(
        &mut self,
        glyph: &GlyphInstance,
        lettering: &Lettering,
        offset: Vec2,
    ) -> (Image, SpriteInstance) {
        let Lettering { key, across, down, mask_axes, color } = *lettering;
        if let Some(mask) = &glyph.outline.mask {
            let corner = glyph.position + offset;
            return (mask.clone(), SpriteInstance::of_whole(mask, corner, mask_axes, color));
        }
        let (mut origin, mut key) =
            (glyph.position + offset, Key { outline: glyph.outline.id, ..key });
        let round = |value: f32| value + 12_582_912.0 - 12_582_912.0;
        // A level baseline is a whole row, to stay crisp.
        if across.y.abs() < 1e-3 {
            origin.y = round(origin.y + 1e-3);
        }
        if let Some(phase) = &mut key.phase {
            let quarters = round(origin.x * PHASES as f32) as i32;
            (origin.x, *phase) = (quarters.div_euclid(PHASES) as f32, quarters.rem_euclid(PHASES));
        }
        let (image, corner) = self.pictures.get(&key).unwrap_or_else(|| {
            let drawn = self.rasterize(&glyph.outline, key);
            self.pictures.insert(key, drawn.clone(), size_of_val(drawn.0.pixmap().padded()));
            drawn
        });
        let axes = if key.phase.is_some() { Vec2::AXES } else { [across, down] };
        let corner = origin + axes[0] * corner.x + axes[1] * corner.y;
        let sprite = SpriteInstance::of_whole(&image, corner, axes, color);
        (image, sprite)
    }

    #[cold]
    fn rasterize(&mut self, outline: &GlyphOutline, key: Key) -> (Image, Vec2) {
        let [width, height] = key.size.map(|steps| steps as f32 / STEPS);
        let phase = f64::from(key.phase.unwrap_or(0)) / f64::from(PHASES);
        let placement = Affine::new([width.into(), 0.0, 0.0, height.into(), phase, 0.0]);
        let path = Vec::from_iter(outline.path.iter().map(|&element| placement * element));
        let (mut bounds, mut style) =
            (placement.transform_rect_bbox(outline.bounds), PathStyle::Fill(FillRule::NonZero));
        if let Some((steps, cap, join, limit)) = key.pen {
            let shape = [width, 0.0, 0.0, height].map(|side| side / width.max(height));
            let pen = Pen {
                half_width: steps as f32 / STEPS,
                cap,
                join,
                miter_limit: f32::from_bits(limit),
                shape,
            };
            (bounds, style) = (bounds.inflate(pen.reach(), pen.reach()), PathStyle::Stroke(pen));
        }
        let (area, mut blocks) = (enclosing_pixels(bounds).intersect(LARGEST), Vec::new());
        if !area.is_empty() {
            let edges = self.flattener.edges(&path, bounds, &style, kurbo::Vec2::ZERO, area);
            self.rasterizer.cover(
                self.level,
                edges,
                FillRule::NonZero,
                area,
                area.top..area.bottom,
                &mut blocks,
            );
        }
        // A sprite's own edges must fall where there is no ink.
        let ink = pixels(&blocks).fold(PixelRect::default(), |all, (x, y, _)| {
            all.union(PixelRect::new(x, y, x + 1, y + 1))
        });
        let ink = ink.inflate(if key.phase.is_some() { 0 } else { 2 });
        let mut pixmap = Pixmap::new(ink.width(), ink.height());
        for (x, y, coverage) in pixels(&blocks) {
            let index = (y - ink.top) * (ink.right - ink.left) + x - ink.left;
            pixmap.pixels_mut()[index as usize] = u32::from(coverage) * 0x0101_0101;
        }
        (Image::from_pixmap(pixmap), ink.corner())
    }
}

/// The place and the coverage of each pixel that has any.
fn pixels(blocks: &[Block]) -> impl Iterator<Item = (i32, i32, u8)> {
    blocks.iter().flat_map(|block| {
        let bytes: &[u8] = bytemuck::cast_slice(&block.rows);
        let all = (0..64 * block.count)
            .map(|i| (block.x + i / 64 * 8 + i % 8, block.y + i / 8 % 8, bytes[i as usize % 64]));
        all.filter(|pixel| pixel.2 > 0)
    })
}

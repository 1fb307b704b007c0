//! Plain glyphs resampled to the size at which they are drawn. A renderer then only copies them, as
//! it does ordinary text, which on a processor is several times faster than scaling each one.

use super::Picture;
use crate::list::GlyphOutline;
use crate::{Cache, Image, Pixmap};
use emberloop_core::Vec2;
use std::sync::Arc;

/// For each font.
const CACHE_BYTES: usize = 16 << 20;

/// How a glyph is resampled.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Sampling {
    /// The device pixels to one of the font's, in parts of [`Self::UNIT`].
    pub scale: u32,
    /// How many quarters of a device pixel its ink starts to the right of a whole one.
    pub quarters: u8,
    /// Whether pixels blend, or else the nearest is taken.
    pub is_smooth: bool,
}

impl Sampling {
    pub const UNIT: f64 = 65_536.0;
}

/// A mask, and its corner from the baseline at the whole pixel where the ink starts.
type Mask = (Arc<GlyphOutline>, Vec2);

pub(crate) struct Masks(Cache<(usize, Sampling), Mask>);

impl Masks {
    pub(super) fn new() -> Self {
        Self(Cache::new(CACHE_BYTES))
    }

    /// `picture` is its font's at `index`, and `sheets` are that font's.
    #[inline]
    pub fn get(
        &mut self,
        index: usize,
        picture: &Picture,
        sheets: &[Image],
        how: Sampling,
    ) -> Mask {
        self.0.get(&(index, how)).unwrap_or_else(|| {
            let (pixmap, corner) = resample(picture, sheets[picture.place.sheet].pixmap(), how);
            let bytes = size_of_val(pixmap.padded()) + size_of::<GlyphOutline>();
            let mask = (Arc::new(GlyphOutline::of_mask(Image::from_pixmap(pixmap))), corner);
            self.0.insert((index, how), mask.clone(), bytes);
            mask
        })
    }
}

#[cold]
fn resample(picture: &Picture, sheet: &Pixmap, how: Sampling) -> (Pixmap, Vec2) {
    let (ink, scale) = (picture.place.ink, (f64::from(how.scale) / Sampling::UNIT) as f32);
    let start = Vec2::new(f32::from(how.quarters) / 4.0, picture.corner.y * scale);
    let (left, columns) = weights(start.x, ink.width, scale, how.is_smooth);
    let (top, rows) = weights(start.y, ink.height, scale, how.is_smooth);
    let mut mask = Pixmap::new(columns.len() as u32, rows.len() as u32);
    for (pixels, row) in mask.pixels_mut().chunks_mut(columns.len()).zip(&rows) {
        for (pixel, column) in pixels.iter_mut().zip(&columns) {
            let alpha =
                |x: i32, y: i32| (sheet.get(ink.x as i32 + x, ink.y as i32 + y) >> 24) as f32;
            let along = |y| column.iter().map(|&(x, weight)| weight * alpha(x, y)).sum::<f32>();
            let sum: f32 = row.iter().map(|&(y, weight)| weight * along(y)).sum();
            *pixel = u32::from((sum + 0.5) as u8) * 0x0101_0101;
        }
    }
    (mask, Vec2::new(left, top))
}

/// Along one axis, for `length` pixels that begin at `start` on the device: the first device pixel
/// that they reach, and for each from there, which of them it shows and how much.
fn weights(start: f32, length: f32, scale: f32, is_smooth: bool) -> (f32, Vec<Vec<(i32, f32)>>) {
    // The mean over a window of one pixel is linear blending, and a wider one misses no pixel.
    let window = scale.recip().max(1.0);
    let spread = if is_smooth { (window * scale - 1.0) / 2.0 } else { 0.0 };
    let (first, end) = ((start - spread).floor(), (start + length * scale + spread).ceil());
    let shown = (0..((end - first) as u32).max(1)).map(|index| {
        let middle = (first + index as f32 + 0.5 - start) / scale;
        let [from, to] = match is_smooth {
            true => [middle - window / 2.0, middle + window / 2.0],
            false => [middle.floor(), middle.floor() + 1.0],
        };
        let share = |at: f32| (to.min(at + 1.0) - from.max(at)) / (to - from);
        let covered = from.max(0.0) as i32..to.min(length).ceil() as i32;
        Vec::from_iter(covered.map(|at| (at, share(at as f32))))
    });
    (first, shown.collect())
}

//! The edge of a glyph's picture, to stroke.

use crate::Pixmap;
use crate::text::trace;
use emberloop_core::Rect;
use kurbo::{Affine, PathEl};

/// The most samples along a side. The tracer is made for glyphs of about this size.
const MAX_SIDE: f32 = 256.0;
/// Enough samples to a pixel for the tracer to find the corners of a single one.
const MAX_DETAIL: f32 = 8.0;

/// The outline of the part `ink` of a sheet, in pixels from that part's corner.
pub(super) fn outline(sheet: &Pixmap, ink: Rect) -> Vec<PathEl> {
    let alpha = |x: i32, y: i32| (sheet.get(ink.x as i32 + x, ink.y as i32 + y) >> 24) as f32;
    // A pixel font is meant to be squares.
    let is_sharp =
        (0..ink.height as i32).all(|y| (0..ink.width as i32).all(|x| alpha(x, y) % 255.0 == 0.0));
    let detail = (MAX_SIDE / ink.width.max(ink.height)).min(MAX_DETAIL);
    let detail = if detail >= 1.0 { detail.floor() } else { detail };
    let sample = |column: usize, row: usize| {
        // The first column and row are the border that the tracer needs.
        let [x, y] = [(column, ink.width), (row, ink.height)]
            .map(|(at, side)| ((at as f32 - 0.5) / detail).clamp(0.0, side) - 0.5);
        let [left, top] = [x, y].map(|at| at.floor() as i32);
        let [across, down] = [x - left as f32, y - top as f32]
            .map(|share| if is_sharp { share.round() } else { share });
        let along = |y: i32| alpha(left, y) * (1.0 - across) + alpha(left + 1, y) * across;
        (along(top) * (1.0 - down) + along(top + 1) * down) as u8
    };
    let [width, height] = [ink.width, ink.height].map(|side| (side * detail).ceil() as usize + 2);
    let mut coverage = Vec::from_iter((0..width * height).map(|at| sample(at % width, at / width)));
    let to_pixels = Affine::translate((-1.0, -1.0)).then_scale(1.0 / f64::from(detail));
    (to_pixels * trace::outline(&mut coverage, width)).into_elements()
}

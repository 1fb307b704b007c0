//! Glyphs that are small enough for a renderer to keep as pixels.

use super::{Brush, Pen, unique_id};
use crate::geometry::{point, to_kurbo_rect};
use crate::{Image, PixelRect};
use emberloop_core::Vec2;
use kurbo::PathEl;
use std::sync::Arc;

/// A glyph's shape, in ems, y down, from its origin on the baseline.
#[derive(Debug)]
pub struct GlyphOutline {
    /// A number that no other outline has had.
    pub id: u64,
    /// The shape, filled by the non-zero rule.
    pub path: Vec<PathEl>,
    /// A box that holds it.
    pub bounds: kurbo::Rect,
    /// Its coverage in white, if the host has drawn it already. An em is then one of those pixels.
    pub mask: Option<Image>,
}

impl GlyphOutline {
    /// The most pixels along a side of a mask.
    pub const MAX_MASK_SIDE: u32 = 1020;

    /// The glyph that a mask shows, with its origin at the top left.
    pub fn of_mask(mask: Image) -> Self {
        let bounds = to_kurbo_rect(mask.bounds());
        Self { id: unique_id(), path: Vec::new(), bounds, mask: Some(mask) }
    }
}

/// One glyph.
#[derive(Clone, Debug)]
pub struct GlyphInstance {
    /// Its shape.
    pub outline: Arc<GlyphOutline>,
    /// Its origin.
    pub position: Vec2,
}

/// What the glyphs of a line share.
#[derive(Clone, Copy, Debug)]
pub struct GlyphStyle {
    /// An em along the baseline, in device pixels.
    pub across: Vec2,
    /// An em down from it.
    pub down: Vec2,
    /// Whether it is upright, at a size that is likely to last, and so worth pixels of that size.
    pub is_steady: bool,
    /// What strokes the outlines, if they are not filled. It is round, and measured in ems.
    pub pen: Option<Pen>,
    /// The colours.
    pub brush: Brush,
}

impl GlyphInstance {
    /// Whether it is worth drawing on `area`. Most lie well inside, and are not measured.
    #[inline]
    pub fn may_show(&self, style: &GlyphStyle, area: PixelRect) -> bool {
        let far_corner = Vec2::new(area.right as f32, area.bottom as f32);
        (self.position.cmpge(area.corner()) & self.position.cmplt(far_corner)).all()
            || !self.bounds(style).intersect(area).is_empty()
    }

    /// Every pixel that it may touch, once it is snapped to the pixel grid or resampled.
    #[inline]
    pub fn bounds(&self, style: &GlyphStyle) -> PixelRect {
        let (ink, reach) = (self.outline.bounds, style.pen.map_or(0.0, |pen| pen.reach()));
        let [across, down] = [style.across, style.down].map(|em| point(em).to_vec2());
        let center = point(self.position) + across * ink.center().x + down * ink.center().y;
        let (width, height) = (ink.width() / 2.0 + reach, ink.height() / 2.0 + reach);
        let x = across.x.abs() * width + down.x.abs() * height + 2.0;
        let y = across.y.abs() * width + down.y.abs() * height + 2.0;
        PixelRect::enclosing(kurbo::Rect::new(
            center.x - x,
            center.y - y,
            center.x + x,
            center.y + y,
        ))
    }
}

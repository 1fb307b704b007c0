//! The rule for fades, which both renderers follow.
//!
//! Blending rounds to the nearest of 256 levels. A faint rectangle that is laid over a trail in
//! every frame therefore stops changing it some levels short of its colour, which leaves a ghost.
//!
//! So a rectangle that [is a fade](DisplayList::is_fade) is recorded as [`QuadShape::Fade`]. Its
//! goal is its own colour, opaque, or under `DestinationOut` transparency. Each channel that it
//! covers moves toward the goal by the usual share, and by one level where that rounds to none.
//!
//! [`QuadShape::Fade`]: super::QuadShape::Fade

use super::{DisplayList, QuadInstance};
use crate::Composite;

/// The least width and height of a fade in device pixels. A GPU needs a pass for each one that
/// overlaps another, which a crowd of small rectangles must not cost.
const LEAST_SIDE: f32 = 32.0;

impl DisplayList {
    /// Whether `quad`, from `fill_rect`, is a fade: faint, upright, large, and over kept pixels.
    #[inline]
    pub(crate) fn is_fade(&self, quad: &QuadInstance, operator: Composite) -> bool {
        // A game may ask to keep the pixels after it has drawn its fade.
        let is_kept = self.background.keep_pixels || self.follows_kept_frame;
        // A script's canvas is always kept, so only its size tells a fade from other drawing.
        let is_most =
            || 8.0 * quad.half_size().element_product() >= self.width as f32 * self.height as f32;
        (is_kept || self.is_always_kept)
            && matches!(operator, Composite::SourceOver | Composite::DestinationOut)
            // From half strength up, even the last level rounds to a step.
            && (1..128).contains(&(quad.color >> 24))
            && quad.is_upright()
            && 2.0 * quad.half_size().min_element() >= LEAST_SIDE
            && (is_kept || is_most())
    }
}

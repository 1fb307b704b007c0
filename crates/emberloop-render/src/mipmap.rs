//! Which pixels a sprite reads. One that is drawn much smaller than it is reads a halved copy of its
//! image, and of that only the pixels that hold nothing from outside its source. `quads.wgsl` has
//! the same rule.

use emberloop_canvas::Image;
use emberloop_canvas::list::{SpriteInstance, halved, mip_level};
use emberloop_core::Vec2;

/// Edges and samples that fall exactly between two pixels are nudged, so that rounding errors cannot
/// send neighbouring tiles different ways.
pub(crate) const NUDGE: f32 = 1.0 / 192.0;

/// A sprite's source, in the pixels of the copy that it is drawn from.
#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    pub image: &'a Image,
    pub middle: Vec2,
    pub half: Vec2,
    /// The first and the last pixel that may be read.
    pub first: Vec2,
    pub last: Vec2,
}

impl<'a> Piece<'a> {
    #[inline(never)]
    pub fn of(sprite: &SpriteInstance, image: &'a Image, smooth: bool) -> Self {
        let (min, half) = (sprite.source.position(), sprite.source.size() * 0.5);
        let (first, end) = (floor(min + NUDGE), -floor(NUDGE - (min + 2.0 * half)));
        let mut piece =
            Self { image, middle: min + half, half, first, last: (end - 1.0).max(first) };
        for _ in 0..if smooth { wanted_level(sprite) } else { 0 } {
            // The last pixel of an odd side is halved by itself.
            let is_at_end = piece.last.cmpge(piece.image.size() - 1.0);
            let last = floor((piece.last - Vec2::select(is_at_end, Vec2::ZERO, Vec2::ONE)) * 0.5);
            let first = floor((piece.first + 1.0) * 0.5);
            if first.cmpgt(last).any() {
                break;
            }
            let (middle, half) = (piece.middle * 0.5, piece.half * 0.5);
            piece = Self { image: halved(piece.image), middle, half, first, last };
        }
        piece
    }
}

/// How often a sprite would have its image halved. As in browsers, the more squashed axis decides.
#[inline(always)]
pub(crate) fn wanted_level(sprite: &SpriteInstance) -> u32 {
    mip_level(sprite.squared_ratios().max_element())
}

/// `Vec2::floor` is a library call on baseline x86-64.
#[inline(always)]
fn floor(v: Vec2) -> Vec2 {
    let nearest = v + 12_582_912.0 - 12_582_912.0;
    nearest - Vec2::select(nearest.cmpgt(v), Vec2::ONE, Vec2::ZERO)
}

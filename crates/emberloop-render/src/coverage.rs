//! From paths to coverage, by Vello's flattening, tiling and sparse strips.
//!
//! A strip is four rows high. It holds the coverage of the pixels that an edge crosses, and says
//! whether the gap between it and the strip before is inside the path.

use crate::guard_band::clamp_path;
use crate::small_curves::flatten_small_curves;
use emberloop_canvas::list::{ClipPath, path_rect};
use emberloop_canvas::{FillRule, PixelRect};
use fearless_simd::Level;
use kurbo::{Affine, PathEl, Rect, Vec2};
use std::collections::HashMap;
use std::ops::Range;
use vello_common::clip::{PathDataRef, intersect};
use vello_common::flatten::{self, FlattenCtx, Line};
use vello_common::geometry::RectU16;
use vello_common::peniko::Fill;
use vello_common::strip::{self, Strip};
use vello_common::strip_generator::StripStorage;
use vello_common::tile::Tiles;

/// How far outside the surface a path may stray before it is clamped.
const GUARD_BAND: f64 = 8192.0;

#[derive(Default)]
pub(crate) struct Strips(StripStorage);

/// Some strips, the one after them, and the coverage that they index: four bytes for each column.
#[derive(Clone, Copy)]
pub(crate) struct StripSlice<'a> {
    pub strips: &'a [Strip],
    pub alphas: &'a [u8],
}

impl Strips {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn strips(&self) -> &[Strip] {
        &self.0.strips
    }

    pub fn count(&self) -> usize {
        self.0.strips.len()
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.strips()) + self.0.alphas.len()
    }

    pub fn slice(&self, range: Range<usize>) -> StripSlice<'_> {
        let strips = self.0.strips.get(range.start..range.end + 1).unwrap_or_default();
        StripSlice { strips, alphas: &self.0.alphas }
    }

    /// The strips that reach into the rows of `area`, when they are all of one path.
    pub fn rows(&self, area: PixelRect) -> StripSlice<'_> {
        let real = &self.0.strips[..self.count().saturating_sub(1)];
        let before = |y: i32| real.partition_point(|strip| i32::from(strip.y) < y);
        self.slice(before(area.top - 3)..before(area.bottom))
    }

    fn as_path(&self) -> PathDataRef<'_> {
        PathDataRef {
            strips: &self.0.strips,
            alphas: &self.0.alphas,
            bbox: RectU16::new(0, 0, u16::MAX, u16::MAX),
        }
    }
}

pub(crate) struct Rasterizer {
    pub level: Level,
    clamped: Vec<PathEl>,
    prepared: Vec<PathEl>,
    lines: Vec<Line>,
    flattening: FlattenCtx,
    tiles: Tiles,
}

impl Rasterizer {
    pub fn new(level: Level) -> Self {
        let (flattening, tiles) = (FlattenCtx::default(), Tiles::new(level, 0, 0));
        Self {
            level,
            clamped: Vec::new(),
            prepared: Vec::new(),
            lines: Vec::new(),
            flattening,
            tiles,
        }
    }

    /// Appends the coverage of `path`, which lies within `bounds`, once it is moved by `offset`.
    pub fn fill(
        &mut self,
        path: &[PathEl],
        bounds: Rect,
        rule: FillRule,
        offset: Vec2,
        surface: PixelRect,
        out: &mut Strips,
    ) {
        let guard = path_rect(surface).inflate(GUARD_BAND, GUARD_BAND);
        let (mut path, mut transform) = (path, Affine::translate(offset));
        if !guard.contains_rect(bounds + offset) {
            self.clamped.clear();
            clamp_path(path.iter().map(|&element| transform * element), guard, &mut self.clamped);
            (path, transform) = (&self.clamped, Affine::IDENTITY);
        }
        self.prepared.clear();
        flatten_small_curves(path, bounds, &mut self.prepared);
        let (width, height) = (surface.width() as u16, surface.height() as u16);
        let (elements, cull) = (self.prepared.iter().copied(), RectU16::new(0, 0, width, height));
        flatten::fill(self.level, elements, transform, &mut self.lines, &mut self.flattening, cull);
        self.tiles.make_tiles_analytic_aa(self.level, &self.lines, width, height);
        self.tiles.sort_tiles();
        let rule = if rule == FillRule::NonZero { Fill::NonZero } else { Fill::EvenOdd };
        strip::render(
            self.level,
            &self.tiles,
            &mut out.0.strips,
            &mut out.0.alphas,
            rule,
            None,
            &self.lines,
        );
    }
}

/// The coverage of the clips that a pass uses.
#[derive(Default)]
pub(crate) struct Masks {
    /// By the address of the clip, which the display list keeps alive for as long as the pass.
    known: HashMap<usize, usize>,
    masks: Vec<Strips>,
}

impl Masks {
    pub fn clear(&mut self) {
        self.known.clear();
        self.masks.clear();
    }

    pub fn rows(&self, mask: usize, area: PixelRect) -> StripSlice<'_> {
        self.masks[mask].rows(area)
    }

    /// The index of the clip's mask, and the bytes that it took to make it.
    pub fn find_or_make(
        &mut self,
        clip: &ClipPath,
        rasterizer: &mut Rasterizer,
        offset: Vec2,
        surface: PixelRect,
    ) -> (usize, usize) {
        let address = |clip: &ClipPath| std::ptr::from_ref(clip).addr();
        let chain = || std::iter::successors(Some(clip), |clip| clip.parent.as_deref());
        let unknown: Vec<_> =
            chain().take_while(|clip| !self.known.contains_key(&address(clip))).collect();
        let mut bytes = 0;
        for clip in unknown.into_iter().rev() {
            let mut mask = Strips::default();
            rasterizer.fill(&clip.path, clip.bounds, clip.rule, offset, surface, &mut mask);
            if let Some(parent) = &clip.parent {
                let (own, outer) =
                    (std::mem::take(&mut mask), &self.masks[self.known[&address(parent)]]);
                intersect(rasterizer.level, outer.as_path(), own.as_path(), &mut mask.0);
            }
            bytes += mask.bytes();
            self.known.insert(address(clip), self.masks.len());
            self.masks.push(mask);
        }
        (self.known[&address(clip)], bytes)
    }
}

//! The operations that wait to be drawn on a surface, sorted into its bands.

use super::kernels::Shader;
use crate::coverage::{Masks, Strips};
use emberloop_canvas::list::{
    Background, BatchKind, DiscInstance, Instance, QuadInstance, RibbonSegment, SpriteInstance,
};
use emberloop_canvas::{Composite, Image, PixelRect};
use emberloop_core::Vec2;
use std::ops::Range;

/// A band of a wide screen fits a second-level cache, and few small shapes straddle two.
pub(super) const BAND_HEIGHT: i32 = crate::damage::CELL;

pub(super) struct Operation {
    pub kind: Kind,
    pub composite: Composite,
    /// It lies within the surface.
    pub scissor: PixelRect,
    /// An index into the pass's masks.
    pub mask: Option<usize>,
}

pub(super) enum Kind {
    Fill(Shader),
    Batch(BatchKind),
    Ribbon,
    /// An image that lies at `region`, under an unbounded operator.
    Replace {
        image: Image,
        region: PixelRect,
        opacity: f32,
    },
}

/// One operation's share of one band.
pub(super) struct Step {
    pub operation: usize,
    /// Of the band's instances of the operation's kind, or of the pass's strips.
    pub range: Range<usize>,
}

/// Instances are copied into their bands, so that drawing reads them in one sweep.
#[derive(Default)]
pub(super) struct Band {
    pub steps: Vec<Step>,
    pub discs: Bin<DiscInstance>,
    pub quads: Bin<QuadInstance>,
    pub sprites: Bin<SpriteInstance>,
    pub ribbons: Bin<RibbonSegment>,
}

pub(super) struct Bin<T> {
    pub items: Vec<T>,
    /// How many of them belong to steps already.
    claimed: usize,
    /// The most that it has held since it was last trimmed.
    peak: usize,
}

impl<T> Default for Bin<T> {
    fn default() -> Self {
        Self { items: Vec::new(), claimed: 0, peak: 0 }
    }
}

impl<T> Bin<T> {
    fn clear(&mut self) {
        self.peak = self.peak.max(self.items.len());
        self.items.clear();
        self.claimed = 0;
    }

    fn trim(&mut self) {
        let peak = std::mem::take(&mut self.peak);
        if self.items.capacity() > 3 * peak + 64 {
            self.items.shrink_to(peak);
        }
    }
}

pub(super) trait Binned: Instance {
    fn bin(band: &mut Band) -> &mut Bin<Self>;
}

macro_rules! binned {
    ($($type:ty => $field:ident),*) => {$(
        impl Binned for $type {
            #[inline]
            fn bin(band: &mut Band) -> &mut Bin<Self> {
                &mut band.$field
            }
        }
    )*};
}

binned!(DiscInstance => discs, QuadInstance => quads, SpriteInstance => sprites, RibbonSegment => ribbons);

#[derive(Default)]
pub(super) struct Pass {
    pub background: Background,
    pub operations: Vec<Operation>,
    /// At least as many as the surface has.
    pub bands: Vec<Band>,
    pub strips: Strips,
    pub masks: Masks,
    pub held_bytes: usize,
}

impl Pass {
    /// A pass that holds more is drawn and emptied, which bounds the memory of any frame.
    pub const BUDGET: usize = 12 << 20;

    pub fn begin(&mut self, bounds: PixelRect, background: Background) {
        for band in self.bands.iter_mut().filter(|band| !band.steps.is_empty()) {
            band.steps.clear();
            band.discs.clear();
            band.quads.clear();
            band.sprites.clear();
            band.ribbons.clear();
        }
        let count = bounds.height().div_ceil(BAND_HEIGHT as u32) as usize;
        self.bands.resize_with(count.max(self.bands.len()), Band::default);
        self.operations.clear();
        self.strips.clear();
        self.masks.clear();
        (self.background, self.held_bytes) = (background, 0);
    }

    /// A crowd that passes through every band must not leave each with room for all of it.
    pub fn trim(&mut self) {
        for band in &mut self.bands {
            band.discs.trim();
            band.quads.trim();
            band.sprites.trim();
            band.ribbons.trim();
        }
    }

    pub fn add_batch<T: Binned>(&mut self, operation: Operation, instances: &[T], offset: Vec2) {
        let PixelRect { left, top, right, bottom } = operation.scissor;
        let [left, top, right, last_row] = [left, top, right, bottom - 1].map(|edge| edge as f32);
        let (mut first_band, mut last_band) = (usize::MAX, 0);
        for instance in instances {
            let instance = instance.moved(offset);
            let (center, reach) = instance.extent();
            let (min, max) = (center - reach, center + reach);
            // A shape shows only if it passes a pixel's centre, so one that barely enters the last row
            // is left out, and `band_of` cannot round it past the end.
            // A NaN fails every comparison. The last keeps the kernels' squares finite.
            if (max.x > left)
                & (min.x < right)
                & (max.y > top)
                & (min.y < last_row + 0.75)
                & (reach.x + reach.y < 1e15)
            {
                let from = band_of(if min.y > top { min.y } else { top });
                let to = band_of(if max.y < last_row { max.y } else { last_row });
                (first_band, last_band) = (first_band.min(from), last_band.max(to));
                // Whether a small shape reaches a second band is a coin toss, so no branch asks.
                let last = &mut T::bin(&mut self.bands[to]).items;
                last.push(instance);
                last.truncate(last.len() - usize::from(to <= from));
                T::bin(&mut self.bands[from]).items.push(instance);
                if to > from + 1 {
                    self.bands[from + 1..to]
                        .iter_mut()
                        .for_each(|band| T::bin(band).items.push(instance));
                }
            }
        }
        if first_band == usize::MAX {
            return;
        }
        let index = self.add(operation);
        for band in &mut self.bands[first_band..=last_band.max(first_band)] {
            let bin = T::bin(band);
            let range = std::mem::replace(&mut bin.claimed, bin.items.len())..bin.items.len();
            if !range.is_empty() {
                self.held_bytes += range.len() * size_of::<T>() + size_of::<Step>();
                band.steps.push(Step { operation: index, range });
            }
        }
    }

    /// Adds a fill whose coverage `rasterize` appends to the strips.
    pub fn add_fill(&mut self, operation: Operation, rasterize: impl FnOnce(&mut Strips)) {
        let (mut start, bytes) = (self.strips.count(), self.strips.bytes());
        rasterize(&mut self.strips);
        self.held_bytes += self.strips.bytes() - bytes;
        let index = self.add(operation);
        // The last strip only marks the end of the one before it.
        let strips = &self.strips.strips()[start..self.strips.count().saturating_sub(1).max(start)];
        let band_of = |y: u16| usize::from(y) / BAND_HEIGHT as usize;
        for run in strips.chunk_by(|a, b| band_of(a.y) == band_of(b.y)) {
            if let Some(band) = self.bands.get_mut(band_of(run[0].y)) {
                band.steps.push(Step { operation: index, range: start..start + run.len() });
            }
            start += run.len();
        }
    }

    /// Adds an operation that covers its whole scissor.
    pub fn add_everywhere(&mut self, operation: Operation) {
        let bands =
            operation.scissor.top / BAND_HEIGHT..=(operation.scissor.bottom - 1) / BAND_HEIGHT;
        let index = self.add(operation);
        bands.for_each(|band| {
            self.bands[band as usize].steps.push(Step { operation: index, range: 0..0 })
        });
    }

    fn add(&mut self, operation: Operation) -> usize {
        self.held_bytes += size_of::<Operation>();
        self.operations.push(operation);
        self.operations.len() - 1
    }
}

/// The band of a row that is within the surface.
#[inline]
fn band_of(y: f32) -> usize {
    // Adding 1.5 · 2²³ leaves the nearest integer in the low bits, more cheaply than a checked cast.
    let row = (y - 0.499 + 12_582_912.0).to_bits() & 0xffff;
    row as usize / BAND_HEIGHT as usize
}

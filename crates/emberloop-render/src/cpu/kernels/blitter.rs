//! Where kernels put their pixels: through the clip's mask and the operator, into a band.

use super::pixels::{self, Pixels, Solid, Unpacked, Weights};
use super::{HAS_FAST_PATHS, LANES, operators};
use crate::HAS_FLASH;
use crate::simd::{is_sse2, nearest_within, vectorized};
use emberloop_canvas::{Composite, PixelRect};
use fearless_simd::prelude::*;
use fearless_simd::{Level, u32x4, u32x8};

/// The pixels in half a vector.
pub(super) const HALF: usize = LANES / 2;

/// Part of a band to draw on. At least [`LANES`] more pixels follow the last of each row.
pub(in crate::cpu) struct Destination<'a> {
    pub level: Level,
    pub pixels: &'a mut [u32],
    /// The clip's coverage as alpha, laid out as the pixels are.
    pub mask: Option<&'a [u32]>,
    pub stride: usize,
    /// The row that `pixels` starts with: the first of its band.
    pub top: i32,
    /// What may be changed: for a batch, at most a band. Kernels make their source clear outside it.
    pub area: PixelRect,
    pub composite: Composite,
}

/// An inner loop that is compiled for each instruction set and each kind of [`Blend`].
pub(super) trait Kernel {
    /// Whether `Lighter` has a copy of its own.
    const HAS_ADD: bool = true;

    fn run<S: Simd, B: Blend>(self, blitter: Blitter<S, B>);
}

/// How a source meets the destination. A transparent source leaves it as it is.
pub(super) trait Blend: Copy {
    /// Whether an opaque source simply replaces the destination.
    const COVERS: bool = false;
    /// Whether there may be a mask.
    const MASKED: bool = false;

    fn blend<S: Simd>(self, source: Pixels<S>, destination: Pixels<S>) -> Pixels<S>;

    /// The same for an opaque source, if that needs no destination.
    #[inline(always)]
    fn replace<S: Simd>(self, source: Pixels<S>) -> Option<Pixels<S>> {
        Self::COVERS.then_some(source)
    }

    /// The same for one colour with some coverage.
    #[inline(always)]
    fn paint<S: Simd>(
        self,
        solid: Solid<S>,
        coverage: Weights<S>,
        destination: Pixels<S>,
    ) -> Pixels<S> {
        self.blend(solid.color.scale(coverage).pack(), destination)
    }
}

#[derive(Clone, Copy)]
struct Over;

#[derive(Clone, Copy)]
struct Add;

impl Blend for Over {
    const COVERS: bool = true;

    #[inline(always)]
    fn blend<S: Simd>(self, source: Pixels<S>, destination: Pixels<S>) -> Pixels<S> {
        pixels::over(source, destination)
    }

    #[inline(always)]
    fn paint<S: Simd>(
        self,
        solid: Solid<S>,
        coverage: Weights<S>,
        destination: Pixels<S>,
    ) -> Pixels<S> {
        solid.over(coverage, destination)
    }
}

impl Blend for Add {
    #[inline(always)]
    fn blend<S: Simd>(self, source: Pixels<S>, destination: Pixels<S>) -> Pixels<S> {
        pixels::add(source, destination)
    }
}

/// Any operator, chosen for each vector by a branch that is always predicted.
impl Blend for Composite {
    const MASKED: bool = true;

    #[inline(always)]
    fn blend<S: Simd>(self, source: Pixels<S>, destination: Pixels<S>) -> Pixels<S> {
        operators::composite(self, source, destination)
    }
}

/// A [fade](emberloop_canvas::list::QuadShape::Fade) to this pixel, as strong as the source's alpha.
#[derive(Clone, Copy)]
pub(super) struct Toward(pub u32);

impl Blend for Toward {
    const MASKED: bool = true;

    #[inline(always)]
    fn blend<S: Simd>(self, source: Pixels<S>, destination: Pixels<S>) -> Pixels<S> {
        pixels::fade(destination, self.0, pixels::alpha(source))
    }
}

/// Another blend, of a source that has first had this light [added](pixels::flash).
#[derive(Clone, Copy)]
struct Flashed<B>(B, u32);

impl Blend for Flashed<Over> {
    #[inline(always)]
    fn blend<S: Simd>(self, source: Pixels<S>, destination: Pixels<S>) -> Pixels<S> {
        pixels::flash_over(source, self.1, destination)
    }

    #[inline(always)]
    fn replace<S: Simd>(self, source: Pixels<S>) -> Option<Pixels<S>> {
        Some(pixels::add(source, u32x8::splat(source.simd, self.1)))
    }
}

/// This opaque pixel in the source's shape, which is all that a full flash leaves of a sprite.
#[derive(Clone, Copy)]
struct Silhouette(u32);

impl Blend for Silhouette {
    #[inline(always)]
    fn blend<S: Simd>(self, source: Pixels<S>, destination: Pixels<S>) -> Pixels<S> {
        let color = Unpacked::splat(source.simd, self.0);
        Unpacked::new(destination).lerp(color, pixels::alpha(source)).pack()
    }

    #[inline(always)]
    fn replace<S: Simd>(self, source: Pixels<S>) -> Option<Pixels<S>> {
        Some(u32x8::splat(source.simd, self.0))
    }
}

/// It serves plain sprites too.
impl Blend for Flashed<Composite> {
    const MASKED: bool = true;

    #[inline(always)]
    fn blend<S: Simd>(self, source: Pixels<S>, destination: Pixels<S>) -> Pixels<S> {
        self.0.blend(if self.1 == 0 { source } else { pixels::flash(source, self.1) }, destination)
    }
}

impl Destination<'_> {
    /// As [`run`](Self::run), with the light of a flash, or 0. On the web that takes no further
    /// copy of the kernel.
    pub(super) fn run_flashed<K: Kernel>(self, kernel: K, light: u32) {
        let general = Flashed(self.composite, light);
        match (self.composite, self.mask, light) {
            _ if !HAS_FLASH => self.run(kernel),
            _ if is_sse2(self.level) => self.run_with(kernel, general),
            (Composite::SourceOver, None, 0) => self.run_with(kernel, Over),
            (Composite::SourceOver, None, _) if HAS_FAST_PATHS => {
                self.run_with(kernel, Flashed(Over, light))
            }
            (Composite::Lighter, None, 0) if K::HAS_ADD => self.run_with(kernel, Add),
            _ => self.run_with(kernel, general),
        }
    }

    pub(super) fn has_silhouettes(&self) -> bool {
        let is_plain = self.composite == Composite::SourceOver && self.mask.is_none();
        HAS_FAST_PATHS && is_plain && !is_sse2(self.level)
    }

    /// Where it [has them](Self::has_silhouettes), paints `light` wherever the kernel would paint.
    pub(super) fn run_silhouettes(self, kernel: impl Kernel, light: u32) {
        if HAS_FAST_PATHS {
            self.run_with(kernel, Silhouette(light | 0xff00_0000));
        }
    }

    pub(super) fn run<K: Kernel>(self, kernel: K) {
        match (self.composite, self.mask) {
            // Hardly any processor has so little, which is not worth three copies of each kernel.
            (composite, _) if is_sse2(self.level) => self.run_with(kernel, composite),
            (Composite::SourceOver, None) => self.run_with(kernel, Over),
            (Composite::Lighter, None) if K::HAS_ADD => self.run_with(kernel, Add),
            (composite, _) => self.run_with(kernel, composite),
        }
    }

    #[inline(never)]
    pub(super) fn run_with<B: Blend>(self, kernel: impl Kernel, blend: B) {
        let Self { level, pixels, mask, stride, top, area, .. } = self;
        vectorized!(level, B::MASKED, simd => kernel.run(Blitter { simd, area, stride, top, pixels, mask, blend }));
    }
}

pub(super) struct Blitter<'a, S, B> {
    pub simd: S,
    pub area: PixelRect,
    pub stride: usize,
    top: i32,
    pixels: &'a mut [u32],
    mask: Option<&'a [u32]>,
    blend: B,
}

impl<S: Simd, B: Blend> Blitter<'_, S, B> {
    #[inline(always)]
    pub fn index(&self, x: i32, y: i32) -> usize {
        (y - self.top) as usize * self.stride + x as usize
    }

    /// The band, for a kernel that does its own blending.
    #[inline(always)]
    pub fn pixels(&mut self) -> &mut [u32] {
        self.pixels
    }

    /// Blends `source` into the eight pixels from `index`.
    #[inline(always)]
    pub fn put(&mut self, index: usize, mut source: Pixels<S>) {
        if B::MASKED
            && let Some(mask) = self.mask
        {
            source = pixels::scale(
                source,
                pixels::alpha(u32x8::from_slice(self.simd, &mask[index..index + LANES])),
            );
        }
        let target = &mut self.pixels[index..index + LANES];
        self.blend.blend(source, u32x8::from_slice(self.simd, target)).store_slice(target);
    }

    /// As [`put`](Self::put), for a source that is opaque.
    #[inline(always)]
    pub fn put_opaque(&mut self, index: usize, source: Pixels<S>) {
        match self.blend.replace(source) {
            Some(pixels) => self.store(index, pixels),
            None => self.put(index, source),
        }
    }

    /// Blends one colour into the eight pixels from `index`, each by its coverage.
    #[inline(always)]
    pub fn paint(&mut self, index: usize, solid: Solid<S>, coverage: Weights<S>) {
        if B::MASKED {
            return self.put(index, solid.color.scale(coverage).pack());
        }
        let target = &mut self.pixels[index..index + LANES];
        self.blend.paint(solid, coverage, u32x8::from_slice(self.simd, target)).store_slice(target);
    }

    /// As [`put`](Self::put), with no mask, for four pixels in each of two rows.
    #[inline(always)]
    pub fn put_pair(&mut self, indices: [usize; 2], source: Pixels<S>) {
        self.store_pair(indices, self.blend.blend(source, self.load_pair(indices)));
    }

    /// As [`paint`](Self::paint), likewise.
    #[inline(always)]
    pub fn paint_pair(&mut self, indices: [usize; 2], solid: Solid<S>, coverage: Weights<S>) {
        self.store_pair(indices, self.blend.paint(solid, coverage, self.load_pair(indices)));
    }

    #[inline(always)]
    fn load_pair(&self, [upper, lower]: [usize; 2]) -> Pixels<S> {
        let upper = u32x4::from_slice(self.simd, &self.pixels[upper..upper + HALF]);
        upper.combine(u32x4::from_slice(self.simd, &self.pixels[lower..lower + HALF]))
    }

    #[inline(always)]
    fn store_pair(&mut self, [upper, lower]: [usize; 2], pixels: Pixels<S>) {
        let (first, second) = pixels.split();
        first.store_slice(&mut self.pixels[upper..upper + HALF]);
        second.store_slice(&mut self.pixels[lower..lower + HALF]);
    }

    /// Blends a run of vectors, each put through `adjust`, into the pixels from `index`.
    #[inline(always)]
    pub fn put_run(
        &mut self,
        index: usize,
        sources: &[[u32; LANES]],
        adjust: impl Fn(Pixels<S>) -> Pixels<S>,
    ) {
        if B::MASKED {
            for (vector, source) in sources.iter().enumerate() {
                self.put(index + vector * LANES, adjust(u32x8::load_array_ref(self.simd, source)));
            }
            return;
        }
        for (target, source) in self.pixels[index..].as_chunks_mut().0.iter_mut().zip(sources) {
            let source = adjust(u32x8::load_array_ref(self.simd, source));
            self.blend.blend(source, u32x8::load_array_ref(self.simd, target)).store_array(target);
        }
    }

    /// Whether an opaque source can simply be [stored](Self::store).
    pub const COVERS: bool = B::COVERS;

    #[inline(always)]
    pub fn store(&mut self, index: usize, source: Pixels<S>) {
        source.store_slice(&mut self.pixels[index..index + LANES]);
    }

    #[inline(always)]
    pub fn store_row(&mut self, index: usize, source: &[u32]) {
        self.pixels[index..][..source.len()].copy_from_slice(source);
    }

    /// Blends one colour, which is in every lane, into the whole vectors of row `y` from `left` to `right`.
    #[inline(always)]
    pub fn fill(&mut self, left: i32, right: i32, y: i32, color: Pixels<S>) {
        let (index, whole) = (self.index(left, y), (right - left).max(0) as usize / LANES);
        let targets = self.pixels[index..index + whole * LANES].as_chunks_mut().0;
        if B::MASKED {
            for vector in 0..whole {
                self.put(index + vector * LANES, color);
            }
        } else if B::COVERS && color[0] >> 24 == 0xff {
            targets.iter_mut().for_each(
                #[inline(always)]
                |target| color.store_array(target),
            );
        } else {
            for target in targets {
                self.blend
                    .blend(color, u32x8::load_array_ref(self.simd, target))
                    .store_array(target);
            }
        }
    }
}

/// The columns at which the vectors from `left` up to `right` start.
#[inline(always)]
pub(super) fn vectors(left: i32, right: i32) -> impl Iterator<Item = i32> {
    (0..(right - left + LANES as i32 - 1) >> 3).map(move |vector| left + vector * LANES as i32)
}

/// The pixels within `area` whose centres lie between `min` and `max`, as (first, one past last).
#[inline(always)]
pub(super) fn span(min: f32, max: f32, first: i32, end: i32) -> (i32, i32) {
    (nearest_within(min, first, end), nearest_within(max, first, end))
}

//! Blocks of coverage, filled with a colour, a gradient or a pattern.

use super::blitter::{Blend, Blitter, Destination, Kernel};
use super::gradient::{GradientShader, Ramp};
use super::pattern::PatternShader;
use super::pixels::{Pixels, Solid, coverage_weights, spread};
use super::{HAS_FAST_PATHS, LANES};
use crate::coverage::{Block, Mask, Masks, Rows, SIDE};
use crate::simd::vectorized;
use emberloop_canvas::PixelRect;
use emberloop_canvas::list::Paint;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};
use kurbo::Affine;

/// So many blocks of a gentle gradient are shaded at once.
const RUN: usize = 4;

/// A brush that is ready to give the colour at any pixel of a surface.
pub(in crate::cpu) enum Shader<'a> {
    Solid(u32),
    Gradient(GradientShader<'a>),
    Pattern(PatternShader<'a>),
}

impl<'a> Shader<'a> {
    /// `offset` leads from the paint's device pixels to the surface's. `ramps` is only for its memory.
    pub fn new(paint: &'a Paint, offset: kurbo::Vec2, ramps: &'a mut Vec<Ramp>) -> Self {
        let from_surface = |from_device: &Affine| from_device.pre_translate(-offset);
        match paint {
            Paint::Gradient { shape, stops, from_device, alpha } => Self::Gradient(
                GradientShader::new(*shape, stops, from_surface(from_device), *alpha, ramps),
            ),
            Paint::Pattern { image, repetition, from_device, smooth, alpha } => Self::Pattern(
                PatternShader::new(image, *repetition, from_surface(from_device), *smooth, *alpha),
            ),
            Paint::Shader { .. } => Self::Solid(0),
        }
    }

    /// The colours of the first `height` rows of a block, times its coverage. It is compiled once, whatever the operator.
    #[inline(never)]
    fn shade<S: Simd>(
        &self,
        simd: S,
        x: i32,
        y: i32,
        coverage: &Rows,
        height: usize,
        colors: &mut [Pixels<S>; 8],
    ) {
        simd.vectorize(
            #[inline(always)]
            || match self {
                Self::Solid(_) => {}
                Self::Gradient(gradient) => gradient.shade(simd, x, y, coverage, height, colors),
                Self::Pattern(pattern) => pattern.shade(simd, x, y, &coverage[..height], colors),
            },
        )
    }
}

/// An affine map as its two rows, in the precision that kernels use.
#[derive(Clone, Copy)]
pub(super) struct Mapping([[f32; 3]; 2]);

impl Mapping {
    pub fn new(affine: Affine) -> Self {
        let [a, b, c, d, e, f] = affine.as_coeffs().map(|value| value as f32);
        Self([[a, c, e], [b, d, f]])
    }

    /// How far a mapped point moves from one row to the next.
    #[inline(always)]
    pub fn per_row(&self) -> (f32, f32) {
        (self.0[0][1], self.0[1][1])
    }

    #[inline(always)]
    pub fn point(&self, x: f32, y: f32) -> (f32, f32) {
        let [[a, c, e], [b, d, f]] = self.0;
        (a * x + c * y + e, b * x + d * y + f)
    }

    /// One coordinate of the mapped points: 0 for x, 1 for y.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, axis: usize, x: f32x8<S>, y: f32x8<S>) -> f32x8<S> {
        let [per_x, per_y, origin] = self.0[axis];
        y.mul_add(per_y, x.mul_add(per_x, origin))
    }
}

/// The blocks lie within the area's rows. One that reaches into its columns is drawn whole.
pub(in crate::cpu) fn fill_blocks(to: Destination, blocks: &[Block], shader: &Shader) {
    match shader {
        Shader::Solid(color) => to.run(Plain(blocks, *color)),
        _ => to.run(Shaded(blocks, shader)),
    }
}

/// The columns of a block that are within `area`, and how many of its rows are.
#[inline(always)]
fn within(block: &Block, area: PixelRect) -> Option<(i32, i32, usize)> {
    let left = block.x + (area.left - block.x).max(0) / SIDE * SIDE;
    let right = (block.x + SIDE * block.count).min(area.right);
    (left < right).then_some((left, right, ((area.bottom - block.y) as usize).min(8)))
}

struct Shaded<'a>(&'a [Block], &'a Shader<'a>);

impl Kernel for Shaded<'_> {
    const HAS_ADD: bool = HAS_FAST_PATHS;

    #[inline(always)]
    fn run<S: Simd, B: Blend>(self, mut blitter: Blitter<S, B>) {
        let (Self(blocks, shader), simd) = (self, blitter.simd);
        let mut colors = [[u32x8::splat(simd, 0); 8]; if HAS_FAST_PATHS { RUN } else { 1 }];
        for block in blocks {
            let Some((mut x, right, height)) = within(block, blitter.area) else { continue };
            while x < right {
                let is_run = right - x >= SIDE * RUN as i32 && block.rows == [u64::MAX; 8];
                let run = match shader {
                    Shader::Gradient(gradient) if HAS_FAST_PATHS && is_run => {
                        gradient.shade_run(simd, x, block.y, &mut colors)
                    }
                    _ => None,
                };
                if run.is_none() {
                    shader.shade(simd, x, block.y, &block.rows, height, &mut colors[0]);
                }
                for (column, colors) in colors.iter().take(run.unwrap_or(1)).enumerate() {
                    let index = blitter.index(x, block.y) + column * LANES;
                    for (row, &color) in colors[..height].iter().enumerate() {
                        blitter.put(index + row * blitter.stride, color);
                    }
                }
                x += if run.is_some() { SIDE * RUN as i32 } else { SIDE };
            }
        }
    }
}

struct Plain<'a>(&'a [Block], u32);

impl Kernel for Plain<'_> {
    const HAS_ADD: bool = HAS_FAST_PATHS;

    #[inline(always)]
    fn run<S: Simd, B: Blend>(self, mut blitter: Blitter<S, B>) {
        let simd = blitter.simd;
        let solid = Solid::new(u32x8::splat(simd, self.1));
        for block in self.0 {
            let Some((left, right, height)) = within(block, blitter.area) else { continue };
            let mut index = blitter.index(left, block.y);
            if block.count > 1 {
                for (y, &row) in (block.y..).zip(&block.rows[..height]) {
                    blitter.fill(
                        left,
                        right + SIDE - 1,
                        y,
                        solid.color.scale(coverage_weights(simd, row)).pack(),
                    );
                }
                continue;
            }
            for &row in &block.rows[..height] {
                blitter.paint(index, solid, coverage_weights(simd, row));
                index += blitter.stride;
            }
        }
    }
}

/// Sets the area, and the rest of the blocks that it reaches into, to a mask's coverage as white.
pub(in crate::cpu) fn paint_mask(to: Destination, masks: &Masks, mask: &Mask) {
    let Destination { level, pixels, stride, top, area, .. } = to;
    vectorized!(level, simd => {
        for y in (area.top / SIDE * SIDE..area.bottom).step_by(SIDE as usize) {
            for x in (area.left / SIDE * SIDE..area.right).step_by(SIDE as usize) {
                let first = (y - top) as usize * stride + x as usize;
                for (row, &bytes) in masks.block(mask, x, y).1.iter().enumerate() {
                    spread(simd, bytes).store_slice(&mut pixels[first + row * stride..][..LANES]);
                }
            }
        }
    });
}

//! Paths: Vello's strips of coverage, filled with a colour, a gradient or a pattern.

use super::blitter::{Blend, Blitter, Destination, Kernel, vectors};
use super::gradient::GradientShader;
use super::pattern::PatternShader;
use super::pixels::{Unpacked, centers, left_of};
use super::shared;
use crate::coverage::StripSlice;
use emberloop_canvas::list::Paint;
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u8x16, u8x32, u16x16, u32x8};
use kurbo::Affine;

/// A paint that is ready to give the colour at any pixel of a surface.
pub(in crate::cpu) enum Shader {
    Solid(u32),
    Gradient(GradientShader),
    Pattern(PatternShader),
}

impl Shader {
    /// `offset` leads from the paint's device pixels to the surface's.
    pub fn new(paint: &Paint, offset: kurbo::Vec2) -> Self {
        let from_surface = |from_device: &Affine| *from_device * Affine::translate(-offset);
        match paint {
            Paint::Solid(color) => Self::Solid(*color),
            Paint::Gradient { shape, stops, from_device, alpha } => Self::Gradient(
                GradientShader::new(*shape, stops, from_surface(from_device), *alpha),
            ),
            Paint::Pattern { image, repetition, from_device, smooth, alpha } => Self::Pattern(
                PatternShader::new(image, *repetition, from_surface(from_device), *smooth, *alpha),
            ),
            Paint::Shader { .. } => Self::Solid(0),
        }
    }
}

/// The premultiplied colours at eight points.
pub(super) trait Shade<S: Simd> {
    /// Whether they are the same everywhere.
    const IS_SOLID: bool = false;

    fn shade(&self, x: f32x8<S>, y: f32x8<S>) -> Unpacked<S>;
}

impl<S: Simd> Shade<S> for Unpacked<S> {
    const IS_SOLID: bool = true;

    #[inline(always)]
    fn shade(&self, _: f32x8<S>, _: f32x8<S>) -> Self {
        *self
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

    /// One coordinate of the mapped points: 0 for x, 1 for y.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, axis: usize, x: f32x8<S>, y: f32x8<S>) -> f32x8<S> {
        shared!(x.simd, {
            let [per_x, per_y, origin] = self.0[axis];
            x.mul_add(per_x, y.mul_add(per_y, origin))
        })
    }
}

pub(in crate::cpu) fn fill_strips(to: Destination, strips: StripSlice, shader: &Shader) {
    match shader {
        Shader::Solid(color) => to.run(Fill(strips, *color)),
        Shader::Gradient(gradient) => to.run(Fill(strips, gradient)),
        Shader::Pattern(pattern) => to.run(Fill(strips, pattern)),
    }
}

struct Fill<'a, T>(StripSlice<'a>, T);

impl Kernel for Fill<'_, u32> {
    #[inline(always)]
    fn run<S: Simd, B: Blend>(self, blitter: Blitter<S, B>) {
        let color = Unpacked::splat(blitter.simd, self.1);
        fill(blitter, self.0, &color);
    }
}

impl Kernel for Fill<'_, &GradientShader> {
    #[inline(always)]
    fn run<S: Simd, B: Blend>(self, blitter: Blitter<S, B>) {
        fill(blitter, self.0, self.1);
    }
}

impl Kernel for Fill<'_, &PatternShader> {
    #[inline(always)]
    fn run<S: Simd, B: Blend>(self, blitter: Blitter<S, B>) {
        fill(blitter, self.0, self.1);
    }
}

#[inline(always)]
fn fill<S: Simd, B: Blend, T: Shade<S>>(
    mut blitter: Blitter<S, B>,
    StripSlice { strips, alphas }: StripSlice,
    shader: &T,
) {
    let (simd, area) = (blitter.simd, blitter.area);
    for (strip, next) in strips.iter().zip(strips.iter().skip(1)) {
        let (x, y) = (i32::from(strip.x), i32::from(strip.y));
        let (top, bottom) = (y.max(area.top), (y + 4).min(area.bottom));
        if top >= bottom {
            continue;
        }
        let blocks = alphas[strip.alpha_idx() as usize..next.alpha_idx() as usize].as_chunks().0;
        for (block, coverage) in (0..).zip(blocks) {
            edge(&mut blitter, x + 4 * block, y, coverage, shader);
        }
        if !(next.fill_gap() && next.y == strip.y) {
            continue;
        }
        let (left, right) =
            ((x + 4 * blocks.len() as i32).max(area.left), i32::from(next.x).min(area.right));
        for y in top..bottom {
            let ys = f32x8::splat(simd, y as f32 + 0.5);
            if T::IS_SOLID {
                blitter.fill(left, right, y, shader.shade(ys, ys).pack());
                continue;
            }
            for x in vectors(left, right) {
                blitter.put(
                    blitter.index(x, y),
                    shader.shade(centers(simd, x), ys).pack() & left_of(simd, x, right),
                );
            }
        }
    }
}

/// Draws a block of four by four pixels, two rows to a vector. `coverage` goes column by column.
#[inline(always)]
fn edge<S: Simd, B: Blend>(
    blitter: &mut Blitter<S, B>,
    x: i32,
    y: i32,
    coverage: &[u8; 16],
    shader: &impl Shade<S>,
) {
    let (simd, area) = (blitter.simd, blitter.area);
    if x >= area.right || x + 4 <= area.left {
        return;
    }
    let is_whole = x >= area.left && x + 4 <= area.right && y >= area.top && y + 4 <= area.bottom;
    let coverage = u8x32::block_splat(u8x16::load_array_ref(simd, coverage));
    let columns = i32x8::simd_from(simd, [0, 1, 2, 3, 0, 1, 2, 3]) + x;
    let xs = columns.to_float::<f32x8<S>>() + 0.5;
    for row in [0, 2] {
        let picks = u32x8::simd_from(
            simd,
            [0, 4, 8, 12, 1, 5, 9, 13].map(|byte| (byte + row as u32) * 0x0101_0101),
        );
        let mut weights: u16x16<S> =
            coverage.swizzle_dyn_within_blocks(picks.bitcast::<u8x32<S>>()).bitcast();
        let rows = i32x8::simd_from(simd, [0, 0, 0, 0, 1, 1, 1, 1]) + (y + row);
        if !is_whole {
            let across = columns.simd_ge(area.left) & columns.simd_lt(area.right);
            weights &= (across & rows.simd_ge(area.top) & rows.simd_lt(area.bottom))
                .to_vector()
                .bitcast::<u16x16<S>>();
        }
        let color = shader.shade(xs, rows.to_float::<f32x8<S>>() + 0.5);
        blitter.put_block(blitter.index(x, y + row), color.scale((weights >> 1).bitcast()).pack());
    }
}

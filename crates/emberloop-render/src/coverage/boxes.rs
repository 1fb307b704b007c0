//! The coverage of round boxes, sharp or blurred, from closed forms. The shaders have the same.

use super::{Block, Halves, SIDE};
use crate::simd::{at_least, at_most, centers, clamped, left_of, saturate, shared, vectorized};
use emberloop_canvas::PixelRect;
use emberloop_canvas::list::RoundBox;
use emberloop_core::{Vec2, math};
use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x8, u32x8};

/// From the middle of a block to the furthest point of a pixel that antialiasing could bring in.
const BLOCK_REACH: f32 = 5.7;
/// The most steps that a blurred corner is made of.
const MOST_STEPS: usize = 8;

/// A sharp round box with no hole. Its sides are two slabs, and a corner is a quarter of a disc.
#[derive(Clone, Copy)]
struct Profile {
    /// Half its size, less the radius.
    core: Vec2,
    radius: f32,
}

impl Profile {
    /// The box's outside, and its hole if it has one.
    #[inline(always)]
    fn of(shape: &RoundBox) -> (Self, Option<Self>) {
        let new = |(half, radius): (Vec2, f32)| {
            // A disc's formula fails for a corner this slight, which looks square anyway.
            let radius = if radius < 0.3 { 0.0 } else { radius };
            Self { core: half - radius, radius }
        };
        (new((shape.half, shape.radius)), shape.hole().map(new))
    }

    #[inline(always)]
    fn is_disc(self) -> bool {
        self.core.x + self.core.y < 0.01 && self.radius >= 1.0
    }

    /// As the disc kernel has it, from the square of the distance to the centre.
    #[inline(always)]
    fn disc<S: Simd>(self, squared: f32x8<S>) -> f32x8<S> {
        let has_corners = self.radius > 0.0;
        let (slope, middle) =
            if has_corners { (-0.5 / self.radius, 0.5 * self.radius + 0.5) } else { (0.0, 1.0) };
        saturate(squared.mul_add(slope, middle))
    }

    #[inline(always)]
    fn coverage<S: Simd>(self, u: f32x8<S>, v: f32x8<S>) -> f32x8<S> {
        let most = (2.0 * (self.core + self.radius)).min(Vec2::ONE);
        let (x, y, edge) = (u.abs() - self.core.x, v.abs() - self.core.y, self.radius + 0.5);
        let sides = clamped(edge - x, 0.0, most.x) * clamped(edge - y, 0.0, most.y);
        let corner = at_most(sides, self.disc(x.mul_add(x, y * y)));
        at_most(x, y).simd_ge(0.0).select(corner, sides)
    }

    /// How far a point is outside it.
    #[inline(always)]
    fn distance(self, at: Vec2) -> f32 {
        let beyond = at.abs() - self.core;
        let inside = beyond.max_element();
        (if inside < 0.0 { inside } else { beyond.max(Vec2::ZERO).length_squared().sqrt() })
            - self.radius
    }
}

/// A blurred round box as a few pairs of rectangles, since the blur of a rectangle is the product of
/// one along each axis. The blur hides the steps.
pub(crate) struct Staircase {
    /// Half the width of each pair, and how far from the middle it starts and ends. A hole's go
    /// backward, and so subtract.
    steps: [[f32; 4]; 2 * MOST_STEPS],
    count: usize,
    /// One over three standard deviations, a pixel's own width included.
    pub steepness: f32,
}

impl Staircase {
    pub fn of(shape: &RoundBox) -> Self {
        let steepness = 1.0 / (3.0 * (shape.blur * shape.blur + 1.0 / 12.0).sqrt());
        let mut stairs = Self { steps: [[0.0; 4]; _], count: 0, steepness };
        stairs.add(shape.half, shape.radius, shape.blur, false);
        shape.hole().inspect(|&(half, radius)| stairs.add(half, radius, shape.blur, true));
        stairs
    }

    pub fn steps(&self) -> &[[f32; 4]] {
        &self.steps[..self.count]
    }

    /// Each step is as wide as its part of the box is on average.
    fn add(&mut self, half: Vec2, radius: f32, sigma: f32, is_hole: bool) {
        let count = ((1.2 * radius / sigma + 1.5) as usize).clamp(1, MOST_STEPS);
        let (core, angle) = (half - radius, math::PI / 2.0 / count as f32);
        let (turn, mut from, mut start) = (Vec2::from_angle(angle), Vec2::X, 0.0);
        for _ in 0..count {
            let to = from.rotate(turn);
            let end = core.y + radius * to.y;
            let straight = (core.y - start).max(0.0);
            let area = radius * (straight + 0.5 * radius * (angle + to.x * to.y - from.x * from.y));
            let width = core.x + area / (end - start).max(1e-9);
            self.steps[self.count] =
                if is_hole { [width, end, start, 0.0] } else { [width, start, end, 0.0] };
            (from, start, self.count) = (to, end, self.count + 1);
        }
    }

    /// The blurred coverage of the span from −`half` to `half`.
    #[inline(always)]
    fn span<S: Simd>(&self, at: f32x8<S>, half: f32) -> f32x8<S> {
        if half == 0.0 {
            return f32x8::splat(at.simd, 0.0);
        }
        edge((half - at) * self.steepness) + edge((at + half) * self.steepness)
    }
}

/// The integral of a Gaussian from 0 to `t` times three deviations, to within 0.002. It is a least
/// squares fit that reaches exactly a half, and flatly.
#[inline(always)]
fn edge<S: Simd>(t: f32x8<S>) -> f32x8<S> {
    let t = clamped(t, -1.0, 1.0);
    shared!(t.simd, {
        let square = t * t;
        let high = square.mul_add(0.240_23, -1.024_259).mul_add(square, 1.768_308);
        high.mul_add(square, -1.674_757).mul_add(square, 1.190_479) * t
    })
}

/// Appends the blocks of `shape` within `area`.
pub(crate) fn cover_box(level: Level, shape: &RoundBox, area: PixelRect, out: &mut Vec<Block>) {
    vectorized!(level, simd => {
        if shape.blur > 0.0 {
            let stairs = Staircase::of(shape);
            let zeros = [f32x8::splat(simd, 0.0); _];
            walk(simd, shape, area, Blurred { stairs: &stairs, axis: shape.axis, heights: zeros }, out);
        } else {
            let (outside, hole) = Profile::of(shape);
            walk(simd, shape, area, Sharp { outside, hole, axis: shape.axis }, out);
        }
    });
}

/// The coverage at places that are measured from a box's centre.
trait Formula<S: Simd> {
    #[inline(always)]
    fn begin_row(&mut self, _dy: f32x8<S>) {}

    /// The eight columns from `dx` on.
    fn columns(&self, dx: f32, dy: f32x8<S>, columns: &mut [f32x8<S>; 8]);
}

struct Sharp {
    outside: Profile,
    hole: Option<Profile>,
    axis: Vec2,
}

impl<S: Simd> Formula<S> for Sharp {
    #[inline(always)]
    fn columns(&self, dx: f32, dy: f32x8<S>, columns: &mut [f32x8<S>; 8]) {
        let Self { outside, hole, axis } = *self;
        let mut dx = f32x8::splat(dy.simd, dx);
        if outside.is_disc() && hole.is_none_or(Profile::is_disc) {
            for column in columns {
                let squared = dx.mul_add(dx, dy * dy);
                (*column, dx) = (outside.disc(squared), dx + 1.0);
                if let Some(hole) = hole {
                    *column = at_least(*column - hole.disc(squared), 0.0);
                }
            }
            return;
        }
        for column in columns {
            let (u, v) = (dx.mul_add(axis.x, dy * axis.y), dx.mul_add(-axis.y, dy * axis.x));
            (*column, dx) = (outside.coverage(u, v), dx + 1.0);
            if let Some(hole) = hole {
                *column = at_least(*column - hole.coverage(u, v), 0.0);
            }
        }
    }
}

struct Blurred<'a, S: Simd> {
    stairs: &'a Staircase,
    axis: Vec2,
    /// For an upright box, each step's factor in the current rows.
    heights: [f32x8<S>; 2 * MOST_STEPS],
}

impl<S: Simd> Formula<S> for Blurred<'_, S> {
    #[inline(always)]
    fn begin_row(&mut self, dy: f32x8<S>) {
        for (height, &[_, start, end, _]) in self.heights.iter_mut().zip(self.stairs.steps()) {
            *height = self.stairs.span(dy, end) - self.stairs.span(dy, start);
        }
    }

    #[inline(always)]
    fn columns(&self, dx: f32, dy: f32x8<S>, columns: &mut [f32x8<S>; 8]) {
        let (simd, stairs, axis) = (dy.simd, self.stairs, self.axis);
        let dxs = centers(simd, 0) + (dx - 0.5);
        *columns = [f32x8::splat(simd, 0.0); 8];
        for (&height, &[width, start, end, _]) in self.heights.iter().zip(stairs.steps()) {
            if axis.y == 0.0 {
                for (column, across) in columns.iter_mut().zip(stairs.span(dxs, width).to_array()) {
                    *column = height.mul_add(across, *column);
                }
                continue;
            }
            for (column, dx) in columns.iter_mut().zip(dxs.as_array()) {
                let (u, v) = (dy.mul_add(axis.y, dx * axis.x), dy.mul_add(axis.x, -dx * axis.y));
                *column += stairs.span(u, width) * (stairs.span(v, end) - stairs.span(v, start));
            }
        }
        for column in columns {
            *column = saturate(*column);
        }
    }
}

/// Visits the blocks that an edge may pass, and strides over the others by their distance from one.
#[inline(always)]
fn walk<S: Simd>(
    simd: S,
    shape: &RoundBox,
    area: PixelRect,
    mut formula: impl Formula<S>,
    out: &mut Vec<Block>,
) {
    let ((outside, hole), margin) = (Profile::of(shape), BLOCK_REACH + 3.0 * shape.blur);
    let is_large = shape.half.max_element() + 3.0 * shape.blur > 21.0;
    let mut columns = [f32x8::splat(simd, 0.0); 8];
    for y in (area.top..area.bottom).step_by(SIDE as usize) {
        let (dy, rows) = (centers(simd, y) - shape.center.y, left_of(simd, y, area.bottom));
        formula.begin_row(dy);
        let mut x = area.left;
        while x < area.right {
            if is_large {
                let middle = Vec2::new((x + 4) as f32, (y + 4) as f32) - shape.center;
                let at = Vec2::new(middle.dot(shape.axis), shape.axis.perp_dot(middle));
                let distance =
                    outside.distance(at).max(hole.map_or(f32::MIN, |hole| -hole.distance(at)));
                let count = ((distance.abs() - margin) / SIDE as f32 + 1.0) as i32;
                let count =
                    count.min((area.right - x + if distance > 0.0 { SIDE - 1 } else { 0 }) / SIDE);
                if count > 0 {
                    if distance < 0.0 {
                        Halves([rows; 2]).push(x, y, count, out);
                    }
                    x += SIDE * count;
                    continue;
                }
            }
            formula.columns(x as f32 + 0.5 - shape.center.x, dy, &mut columns);
            let Halves([left, right]) = Halves::new(&columns);
            let kept = u64::MAX >> (8 * (SIDE - (area.right - x).min(SIDE)));
            let (left, right) =
                (left & kept as u32, right & u32x8::splat(simd, (kept >> 32) as u32));
            Halves([left & rows, right & rows]).push(x, y, 1, out);
            x += SIDE;
        }
    }
}

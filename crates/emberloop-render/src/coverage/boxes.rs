//! The coverage of round boxes, sharp or blurred, from closed forms. The shaders have the same.

use super::{Block, Halves, SIDE};
use crate::simd::{
    at_least, at_most, centers, clamped, greater, lanes, left_of, lesser, nearest_within, saturate,
    shared, vectorized,
};
use emberloop_canvas::PixelRect;
use emberloop_canvas::list::RoundBox;
use emberloop_core::{Vec2, math};
use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x8, u32x8};

/// The most steps that a blurred corner is made of.
const MOST_STEPS: usize = 8;

/// A sharp round box with no hole. Its sides are two slabs, and a corner is a quarter of a disc.
#[derive(Clone, Copy)]
struct Profile {
    /// Half its size, less the radius.
    core: Vec2,
    radius: f32,
    /// A corner's coverage is `middle` plus `slope` times the square of the distance to its centre.
    slope: f32,
    middle: f32,
    /// The most of a pixel that each slab can cover.
    most: Vec2,
}

impl Profile {
    /// The box's outside, and its hole if it has one.
    #[inline(always)]
    fn of(shape: &RoundBox) -> (Self, Option<Self>) {
        let new = |(half, radius): (Vec2, f32)| {
            // A disc's formula fails for a corner this slight, which looks square anyway.
            let radius = if radius < 0.3 { 0.0 } else { radius };
            let (slope, middle) =
                if radius > 0.0 { (-0.5 / radius, 0.5 * radius + 0.5) } else { (0.0, 1.0) };
            Self { core: half - radius, radius, slope, middle, most: (2.0 * half).min(Vec2::ONE) }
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
        saturate(squared.mul_add(self.slope, self.middle))
    }

    /// What a place along one axis of an upright box gives to its coverage, which is the least of the
    /// product of the two axes' first terms and the sum of their second.
    #[inline(always)]
    fn terms<S: Simd>(self, at: f32x8<S>, axis: usize) -> [f32x8<S>; 2] {
        let beyond = at.abs() - self.core[axis];
        let corner = (beyond * beyond).mul_add(self.slope, 0.5 * self.middle);
        let side = clamped(self.radius + 0.5 - beyond, 0.0, self.most[axis]);
        [side, beyond.simd_ge(0.0).select(corner, f32x8::splat(at.simd, 1e30))]
    }

    /// Has `combine` make each of the eight columns from `dx` anew, from its coverage by an upright box.
    #[inline(always)]
    fn upright<S: Simd>(
        self,
        dx: f32x8<S>,
        dy: f32x8<S>,
        columns: &mut [f32x8<S>; 8],
        combine: impl Fn(f32x8<S>, f32x8<S>) -> f32x8<S>,
    ) {
        let ([sides, corners], [side, corner]) =
            (self.terms(dx + lanes(dy.simd), 0), self.terms(dy, 1));
        for (column, (&across, &term)) in
            columns.iter_mut().zip(sides.as_array().iter().zip(corners.as_array()))
        {
            *column = combine(*column, at_least(at_most(side * across, corner + term), 0.0));
        }
    }

    #[inline(always)]
    fn coverage<S: Simd>(self, u: f32x8<S>, v: f32x8<S>) -> f32x8<S> {
        let (x, y, edge) = (u.abs() - self.core.x, v.abs() - self.core.y, self.radius + 0.5);
        let sides = clamped(edge - x, 0.0, self.most.x) * clamped(edge - y, 0.0, self.most.y);
        let corner = at_most(sides, self.disc(x.mul_add(x, y * y)));
        at_most(x, y).simd_ge(0.0).select(corner, sides)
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
        // Under a blur this wide, a disc cannot be told from a square of its area.
        let is_dot = half.max_element() <= radius && radius <= sigma;
        let (half, radius) =
            if is_dot { (half * (math::PI / 4.0).sqrt(), 0.0) } else { (half, radius) };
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

/// Appends the blocks of `shape` within `area`. They start at multiples of `grain`, which is 1 or a
/// block's side, from its left.
pub(crate) fn cover_box(
    level: Level,
    shape: &RoundBox,
    area: PixelRect,
    grain: i32,
    out: &mut Vec<Block>,
) {
    vectorized!(level, simd => {
        if shape.blur > 0.0 {
            let stairs = Staircase::of(shape);
            let zeros = [f32x8::splat(simd, 0.0); _];
            walk(simd, shape, area, grain, Blurred { stairs: &stairs, axis: shape.axis, heights: zeros }, out);
        } else {
            let (outside, hole) = Profile::of(shape);
            walk(simd, shape, area, grain, Sharp { outside, hole, axis: shape.axis }, out);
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
        if axis.y == 0.0 {
            outside.upright(dx, dy, columns, |_, coverage| coverage);
            if let Some(hole) = hole {
                hole.upright(
                    dx,
                    dy,
                    columns,
                    #[inline(always)]
                    |outside, coverage| at_least(outside - coverage, 0.0),
                );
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
        *columns = [f32x8::splat(simd, 0.0); 8];
        if axis.y == 0.0 {
            for (&height, &[width, ..]) in self.heights.iter().zip(stairs.steps()) {
                let across = stairs.span(lanes(simd) + dx, width).to_array();
                for (column, across) in columns.iter_mut().zip(across) {
                    *column = height.mul_add(across, *column);
                }
            }
        } else {
            // A wide blur is so smooth that only some columns need be worked out, to within 1%.
            let shift = usize::from(stairs.steepness < 1.0 / 12.0)
                + usize::from(stairs.steepness < 1.0 / 21.0);
            let mut known = [columns[0]; 9];
            for (index, sum) in
                known.iter_mut().enumerate().take((8 >> shift) + usize::from(shift > 0))
            {
                let dx = dx + (index << shift) as f32;
                let (u, v) = (dy.mul_add(axis.y, dx * axis.x), dy.mul_add(axis.x, -dx * axis.y));
                for &[width, start, end, _] in stairs.steps() {
                    *sum += stairs.span(u, width) * (stairs.span(v, end) - stairs.span(v, start));
                }
            }
            for (index, column) in columns.iter_mut().enumerate() {
                let (before, after) = (known[index >> shift], known[(index >> shift) + 1]);
                let share = (index & ((1 << shift) - 1)) as i32 as f32 * [1.0, 0.5, 0.25][shift];
                *column = (after - before).mul_add(share, before);
            }
        }
        for column in columns {
            *column = saturate(*column);
        }
    }
}

/// Where in a row of blocks a box may cover anything, and where each row has a single value.
/// Both are measured from its centre, and the rows' centres are from `first` to `last`.
#[inline(always)]
fn spans(shape: &RoundBox, first: f32, last: f32) -> [[f32; 2]; 2] {
    let (axis, margin) = (shape.axis, shape.margin());
    let (inner_half, inner_radius) = shape.hole().unwrap_or((shape.half, shape.radius));
    if axis.y == 0.0 {
        let chord = |radius: f32, beyond: f32| {
            greater(radius * radius - greater(beyond, 0.0) * greater(beyond, 0.0), 0.0).sqrt()
        };
        let (core, inner_core) = (shape.half - shape.radius, inner_half - inner_radius);
        let outer = core.x + chord(shape.radius + margin, greater(first, -last) - core.y);
        let (beyond, depth) = (greater(-first, last) - inner_core.y, inner_radius - margin);
        let inner = match depth > greater(beyond, 0.0) {
            true => inner_core.x + chord(depth, beyond),
            false => inner_core.x - margin,
        };
        return [[-outer, outer], [-inner, inner]];
    }
    let (mut outer, mut inner) = ([f32::MIN, f32::MAX], [f32::MIN, f32::MAX]);
    // A rectangle fits inside a round box if it is smaller by 1 − √½ of the radius.
    let inset = inner_half - (0.3 * inner_radius + margin);
    for (normal, half, inset) in
        [(axis, shape.half.x, inset.x), (axis.perp(), shape.half.y, inset.y)]
    {
        let per_x = 1.0 / greater(normal.x.abs(), 1e-9);
        let lean = -normal.y * per_x.copysign(normal.x);
        let (low, high) = (lesser(lean * first, lean * last), greater(lean * first, lean * last));
        let (reach, depth) = ((half + margin) * per_x, inset * per_x);
        outer = [greater(outer[0], low - reach), lesser(outer[1], high + reach)];
        inner = [greater(inner[0], high - depth), lesser(inner[1], low + depth)];
    }
    [outer, inner]
}

#[inline(always)]
fn walk<S: Simd>(
    simd: S,
    shape: &RoundBox,
    area: PixelRect,
    grain: i32,
    mut formula: impl Formula<S>,
    out: &mut Vec<Block>,
) {
    let mut columns = [f32x8::splat(simd, 0.0); 8];
    for y in (area.top..area.bottom).step_by(SIDE as usize) {
        let (dy, rows) = (centers(simd, y) - shape.center.y, left_of(simd, y, area.bottom));
        let [first, last] =
            [y, (y + SIDE).min(area.bottom) - 1].map(|y| y as f32 + 0.5 - shape.center.y);
        let [outer, inner] = spans(shape, first, last);
        let column = |dx: f32| nearest_within(shape.center.x + dx, area.left, area.right);
        let (mut x, right) =
            (area.left + ((column(outer[0]) - area.left) & -grain), column(outer[1]));
        let (run_start, run_end) = (column(inner[0]), column(inner[1]));
        formula.begin_row(dy);
        while x < right {
            let count = if x >= run_start { ((run_end - x) / SIDE).max(1) } else { 1 };
            formula.columns(x as f32 + 0.5 - shape.center.x, dy, &mut columns);
            let Halves([left, right]) = Halves::new(&columns);
            let kept = u64::MAX >> (8 * (SIDE - (area.right - x).min(SIDE)));
            let (left, right) =
                (left & kept as u32, right & u32x8::splat(simd, (kept >> 32) as u32));
            Halves([left & rows, right & rows]).push(x, y, count, out);
            x += SIDE * count;
        }
    }
}

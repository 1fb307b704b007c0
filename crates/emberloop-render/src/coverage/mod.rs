//! How much of each pixel a shape covers, in blocks of eight by eight.
//!
//! Paths ([`paths`]) and round boxes ([`boxes`]) both come to this form, so one kernel paints them
//! all, and either can be a clip ([`masks`]). A block is worked out a column at a time, with a row
//! in each lane of the vector.

mod boxes;
mod edges;
mod masks;
mod paths;

#[cfg(feature = "gpu-renderer")]
pub(crate) use boxes::Staircase;
pub(crate) use boxes::cover_box;
pub(crate) use edges::{Edge, Flattener, extent};
pub(crate) use masks::{Mask, Masks};
pub(crate) use paths::Rasterizer;

use crate::simd::{ROUNDER, shared};
use fearless_simd::prelude::*;
use fearless_simd::{f32x8, u32x8};

/// The side of a block in pixels.
pub(crate) const SIDE: i32 = 8;

/// A byte for each pixel of a block, row by row.
pub(crate) type Rows = [u64; SIDE as usize];

/// A block that is not empty. Beyond the area that was asked for, its coverage is zero.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub x: i32,
    pub y: i32,
    /// How many there are, side by side. With more than one, each row has a single value.
    pub count: i32,
    pub rows: Rows,
}

/// The left and the right half of each row of a block.
#[derive(Clone, Copy)]
struct Halves<S: Simd>([u32x8<S>; 2]);

impl<S: Simd> Halves<S> {
    /// From the coverage of each column, from 0 to 1.
    #[inline(always)]
    fn new(columns: &[f32x8<S>; 8]) -> Self {
        #[inline(always)]
        fn four<S: Simd>([a, b, c, d]: [f32x8<S>; 4]) -> u32x8<S> {
            (byte(a) ^ ROUNDER.to_bits()) | (byte(b) << 8) | (byte(c) << 16) | (byte(d) << 24)
        }
        #[inline(always)]
        fn byte<S: Simd>(column: f32x8<S>) -> u32x8<S> {
            shared!(column.simd, column.mul_add(255.0, ROUNDER).bitcast())
        }
        let [a, b, c, d, e, f, g, h] = *columns;
        Self([four([a, b, c, d]), four([e, f, g, h])])
    }

    /// Adds the block unless it is empty, which is a coin toss, so no branch asks.
    #[inline(always)]
    fn push(self, x: i32, y: i32, count: i32, out: &mut Vec<Block>) {
        let [left, right] = self.0;
        let (upper, lower) = left.interleave(right);
        out.push(Block { x, y, count, rows: bytemuck::cast([upper.to_array(), lower.to_array()]) });
        out.truncate(out.len() - usize::from((left | right).simd_eq(0).all_true()));
    }
}

//! Particles in memory: blocks of a few thousand, each with one array per attribute.
//!
//! A block is the unit of work for a thread, and fits in a core's own cache. Its living particles
//! come first. Those that died in the latest tick follow them, because frames are drawn between
//! two ticks and so still show them.

use super::{Impact, Request};
use crate::effect::Moment;
use bytemuck::{Pod, Zeroable};
use emberloop_core::{StateHasher, Vec3};

/// The most particles in a block.
pub(crate) const BLOCK: usize = 4096;
/// The particles that a kernel takes at a time.
pub(crate) const LANES: usize = 8;
/// The positions that a trail remembers.
pub(crate) const TRAIL_POINTS: usize = 16;
/// A particle this many pixels from the origin is given up, long before its numbers could overflow.
pub(super) const FAR: f32 = 1e9;

/// The columns that every particle has: 36 bytes.
pub(crate) mod column {
    pub const AGE: usize = 0;
    /// Below zero for a particle that is to vanish without setting anything off.
    pub const LIFETIME: usize = 1;
    pub const SIZE: usize = 2;
    pub const COLOR: usize = 3;
    pub const SEED: usize = 4;
    /// The first of two or three, and followed by as many for the velocity.
    pub const POSITION: usize = 5;
}

/// Which other columns an emitter's particles have, and where each starts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Layout {
    /// 2, or 3 with depth.
    pub axes: usize,
    pub velocity: usize,
    /// The position before the latest tick. Without it, that is worked out from the velocity.
    pub previous: Option<usize>,
    /// Where the emitter was at birth.
    pub origin: Option<usize>,
    /// The launch direction in radians.
    pub heading: Option<usize>,
    /// For a mirrored particle, its rotation is anticlockwise.
    pub rotation: Option<usize>,
    /// 1 for a particle that was born while its system was mirrored, and otherwise 0.
    pub mirrored: Option<usize>,
    /// The distance flown, then the sideways shift that it has led to.
    pub weave: Option<usize>,
    /// The low half, then the high half.
    pub id: Option<usize>,
    /// [`TRAIL_POINTS`] positions.
    pub trail: Option<usize>,
    pub columns: usize,
}

impl Layout {
    pub fn new(is_3d: bool) -> Self {
        let axes = if is_3d { 3 } else { 2 };
        let velocity = column::POSITION + axes;
        Self { axes, velocity, columns: velocity + axes, ..Self::default() }
    }

    pub fn is_3d(&self) -> bool {
        self.axes == 3
    }

    /// Gives `attribute` its columns at the end, if it is `wanted` and has none yet.
    pub fn add(
        &mut self,
        wanted: bool,
        attribute: fn(&mut Self) -> &mut Option<usize>,
        width: usize,
    ) {
        if wanted && attribute(self).is_none() {
            *attribute(self) = Some(self.columns);
            self.columns += width;
        }
    }
}

/// One attribute of eight particles, aligned for a vector load.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Lanes(pub [f32; LANES]);

/// The births that a block is to make in the coming tick.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Quota {
    pub count: usize,
    /// The run that the first belongs to, and its place in that run.
    pub run: usize,
    pub skip: u32,
    /// The birth number of the first.
    pub number: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Block {
    pub data: Vec<Lanes>,
    /// The [`Lanes`] from the start of one column to the next.
    pub stride: usize,
    pub capacity: usize,
    pub live: usize,
    /// The living and the newly dead.
    pub len: usize,
    pub quota: Quota,
    /// What the latest tick led to.
    pub born: usize,
    pub requests: Vec<Request>,
    pub impacts: Vec<Impact>,
}

impl Block {
    /// Makes room for `capacity` particles of `columns` columns.
    pub fn reshape(&mut self, capacity: usize, columns: usize) {
        let groups = capacity.div_ceil(LANES);
        // Columns a power of two apart would all compete for the same cache sets.
        let stride = if groups >= 128 { groups + 6 } else { groups };
        let mut data = vec![Lanes::zeroed(); stride * columns];
        if self.stride > 0 {
            for (old, new) in self.data.chunks_exact(self.stride).zip(data.chunks_exact_mut(stride))
            {
                let used = self.len.div_ceil(LANES);
                new[..used].copy_from_slice(&old[..used]);
            }
        }
        (self.data, self.stride, self.capacity) = (data, stride, groups * LANES);
    }

    /// Drops columns from the end, or adds columns of zeros.
    pub fn set_columns(&mut self, columns: usize) {
        self.data.reserve_exact((self.stride * columns).saturating_sub(self.data.len()));
        self.data.resize(self.stride * columns, Lanes::zeroed());
    }

    #[inline(always)]
    fn place(&self, column: usize, index: usize) -> usize {
        column * self.stride * LANES + index
    }

    #[inline(always)]
    pub fn bits(&self, column: usize, index: usize) -> u32 {
        bytemuck::cast_slice(&self.data)[self.place(column, index)]
    }

    #[inline(always)]
    pub fn set_bits(&mut self, column: usize, index: usize, bits: u32) {
        let place = self.place(column, index);
        bytemuck::cast_slice_mut(&mut self.data)[place] = bits;
    }

    #[inline(always)]
    pub fn get(&self, column: usize, index: usize) -> f32 {
        f32::from_bits(self.bits(column, index))
    }

    #[inline(always)]
    pub fn set(&mut self, column: usize, index: usize, value: f32) {
        self.set_bits(column, index, value.to_bits());
    }

    #[inline(always)]
    pub fn vector(&self, layout: &Layout, first: usize, index: usize) -> Vec3 {
        let z = if layout.is_3d() { self.get(first + 2, index) } else { 0.0 };
        Vec3::new(self.get(first, index), self.get(first + 1, index), z)
    }

    #[inline(always)]
    pub fn set_vector(&mut self, layout: &Layout, first: usize, index: usize, value: Vec3) {
        self.set(first, index, value.x);
        self.set(first + 1, index, value.y);
        if layout.is_3d() {
            self.set(first + 2, index, value.z);
        }
    }

    #[inline(always)]
    pub fn color(&self, index: usize) -> [u8; 4] {
        self.bits(column::COLOR, index).to_le_bytes()
    }

    /// A particle as it is now, or as it died.
    #[inline]
    pub fn moment(&self, index: usize) -> Moment {
        let (age, lifetime) = (self.get(column::AGE, index), self.get(column::LIFETIME, index));
        Moment::new(age, lifetime, self.bits(column::SEED, index))
    }

    pub fn id(&self, layout: &Layout, index: usize) -> Option<u64> {
        let half = |column| u64::from(self.bits(column, index));
        layout.id.map(|low| half(low) | half(low + 1) << 32)
    }

    /// Copies every particle's position to the columns from `first`.
    pub fn copy_positions(&mut self, layout: &Layout, first: usize) {
        let used = self.len.div_ceil(LANES);
        for axis in 0..layout.axes {
            let from = (column::POSITION + axis) * self.stride;
            self.data.copy_within(from..from + used, (first + axis) * self.stride);
        }
    }

    /// Moves living particles, listed last first, among the dead, and the last living ones into
    /// their places. Going column by column lets the cache misses overlap.
    pub fn remove_dead(&mut self, indices: &[u16]) {
        for column in self.data.chunks_exact_mut(self.stride) {
            let words: &mut [u32] = bytemuck::cast_slice_mut(column);
            for (index, last) in indices.iter().zip((0..self.live).rev()) {
                words.swap(usize::from(*index), last);
            }
        }
        self.live -= indices.len();
    }

    pub fn hash_living(&self, hasher: &mut StateHasher) {
        if self.live == 0 {
            return;
        }
        hasher.add(&self.live);
        for column in self.data.chunks_exact(self.stride) {
            let words = &bytemuck::cast_slice::<_, u32>(column)[..self.live];
            let (pairs, rest) = words.as_chunks::<2>();
            pairs
                .iter()
                .for_each(|[low, high]| hasher.add(&(u64::from(*low) | u64::from(*high) << 32)));
            hasher.add(rest);
        }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.data.capacity() * size_of::<Lanes>()
            + self.requests.capacity() * size_of::<Request>()
            + self.impacts.capacity() * size_of::<Impact>()
    }
}

/// The part of the latest tick that a particle lived through, once its age has been advanced.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    /// The seconds into the tick at which it began.
    pub start: f32,
    pub seconds: f32,
}

impl Span {
    #[inline]
    pub fn of(block: &Block, index: usize, dt: f32) -> Self {
        let (age, lifetime) = (block.get(column::AGE, index), block.get(column::LIFETIME, index));
        let start = if age < dt { dt - age } else { 0.0 };
        let end = if age > lifetime { dt - (age - lifetime) } else { dt };
        Self { start, seconds: if end > start { end - start } else { 0.0 } }
    }
}

/// Whether a particle has flown out of range, or game code has given it a NaN.
#[inline]
pub(super) fn is_lost(block: &Block, layout: &Layout, index: usize) -> bool {
    let position = block.vector(layout, column::POSITION, index);
    !(position.abs().element_sum() < FAR && block.get(column::LIFETIME, index) >= 0.0)
}

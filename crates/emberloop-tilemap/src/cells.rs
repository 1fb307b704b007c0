//! A number for each cell of an endless grid, in chunks that copies share until one is changed.

use glam::{IVec2, ivec2};
use std::collections::BTreeMap;
use std::sync::Arc;

const SHIFT: u32 = 5;
/// The cells along a chunk.
pub(crate) const SIDE: i32 = 1 << SHIFT;
const COUNT: usize = 1 << (2 * SHIFT);
/// No cell is further than this from the origin, so that sums of coordinates cannot overflow.
pub(crate) const MAX_CELL: i32 = 1 << 24;

/// The cells from `min` up to, and not including, `max`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Area {
    pub min: IVec2,
    pub max: IVec2,
}

impl Area {
    pub fn new(min: IVec2, size: IVec2) -> Self {
        Self { min, max: min + size }
    }

    pub fn is_empty(self) -> bool {
        self.min.cmpge(self.max).any()
    }

    pub fn contains(self, cell: IVec2) -> bool {
        cell.cmpge(self.min).all() && cell.cmplt(self.max).all()
    }

    pub fn union(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (_, true) => self,
            (true, _) => other,
            _ => Self { min: self.min.min(other.min), max: self.max.max(other.max) },
        }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn cells(self) -> impl Iterator<Item = IVec2> {
        let rows = self.min.y..self.max.y;
        rows.flat_map(move |y| (self.min.x..self.max.x).map(move |x| ivec2(x, y)))
    }
}

/// Row and column, in chunks.
type Key = (i32, i32);

/// Each byte of the numbers has a plane, which is left out while it is all zeros. So up to 4,095
/// tiles take two bytes a cell, and a million take three.
#[derive(Clone, Default)]
struct Chunk([Option<Box<[u8; COUNT]>>; 4]);

impl Chunk {
    #[inline]
    fn get(&self, index: usize) -> u32 {
        let byte = |plane: usize| self.0[plane].as_ref().map_or(0, |bytes| bytes[index]);
        u32::from_le_bytes([byte(0), byte(1), byte(2), byte(3)])
    }

    #[inline]
    fn set(&mut self, index: usize, number: u32) {
        for (plane, byte) in self.0.iter_mut().zip(number.to_le_bytes()) {
            if byte != 0 || plane.is_some() {
                plane.get_or_insert_with(|| Box::new([0; COUNT]))[index] = byte;
            }
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Cells {
    chunks: Arc<BTreeMap<Key, Arc<Chunk>>>,
    /// Around every cell that has ever been set.
    pub extent: Area,
    /// The least and the greatest number that has ever been set, zero apart.
    pub range: Option<(u32, u32)>,
    /// A sum over the cells, so that hashing a map costs nothing by its size.
    pub digest: u64,
}

impl Cells {
    pub fn get(&self, cell: IVec2) -> u32 {
        self.chunks.get(&key(cell)).map_or(0, |chunk| chunk.get(index(cell)))
    }

    /// As [`get`](Self::get), but quicker for cells that are near each other.
    pub fn reader(&self) -> impl FnMut(IVec2) -> u32 {
        let mut last = ((i32::MAX, 0), None);
        move |cell| {
            if last.0 != key(cell) {
                last = (key(cell), self.chunks.get(&key(cell)));
            }
            last.1.map_or(0, |chunk| chunk.get(index(cell)))
        }
    }

    pub fn set(&mut self, cell: IVec2, number: u32) {
        if self.get(cell) != number {
            self.set_row(cell, &[number]);
        }
    }

    /// Sets the cells from `start` rightward.
    pub fn set_row(&mut self, mut start: IVec2, mut numbers: &[u32]) {
        while !numbers.is_empty() {
            let room = (SIDE - (start.x & (SIDE - 1))) as usize;
            let (part, rest) = numbers.split_at(room.min(numbers.len()));
            if part.iter().any(|&number| number != 0) || self.chunks.contains_key(&key(start)) {
                self.set_within_chunk(start, part);
            }
            (start.x, numbers) = (start.x + part.len() as i32, rest);
        }
    }

    fn set_within_chunk(&mut self, start: IVec2, numbers: &[u32]) {
        let chunk = Arc::make_mut(Arc::make_mut(&mut self.chunks).entry(key(start)).or_default());
        let mut has_cleared = false;
        for (x, &number) in (start.x..).zip(numbers) {
            let cell = ivec2(x, start.y);
            let old = chunk.get(index(cell));
            self.digest = self.digest.wrapping_sub(mix(cell, old)).wrapping_add(mix(cell, number));
            chunk.set(index(cell), number);
            has_cleared |= number == 0 && old != 0;
            if number != 0 {
                self.extent = self.extent.union(Area::new(cell, IVec2::ONE));
                let (least, most) = self.range.unwrap_or((number, number));
                self.range = Some((least.min(number), most.max(number)));
            }
        }
        // A game that digs for ever must not keep all that it has dug.
        if has_cleared && chunk.0.iter().flatten().all(|plane| **plane == [0; COUNT]) {
            Arc::make_mut(&mut self.chunks).remove(&key(start));
        }
    }

    /// The chunks that may hold anything.
    pub fn areas(&self) -> impl ExactSizeIterator<Item = Area> {
        self.chunks.keys().map(|&key| area(key).intersection(self.extent))
    }

    /// The cells that are not zero, a chunk at a time.
    pub fn iter(&self) -> impl Iterator<Item = (IVec2, u32)> {
        let all = self.chunks.iter().flat_map(|(&key, chunk)| {
            area(key).cells().map(move |cell| (cell, chunk.get(index(cell))))
        });
        all.filter(|&(_, number)| number != 0)
    }

    /// Gives each cell that differs in `other`. Chunks that the two share are passed over.
    pub fn differences(&self, other: &Self, mut found: impl FnMut(IVec2)) {
        if Arc::ptr_eq(&self.chunks, &other.chunks) {
            return;
        }
        let none = Chunk::default();
        let mut compare = |key: Key, ours: &Chunk, theirs: &Chunk| {
            let differs = |cell: &IVec2| ours.get(index(*cell)) != theirs.get(index(*cell));
            area(key).cells().filter(differs).for_each(&mut found);
        };
        let mut others = other.chunks.iter().peekable();
        for (key, ours) in self.chunks.iter() {
            while let Some((key, theirs)) = others.next_if(|(theirs, _)| *theirs < key) {
                compare(*key, &none, theirs);
            }
            match others.next_if(|(theirs, _)| *theirs == key) {
                Some((_, theirs)) if Arc::ptr_eq(ours, theirs) => {}
                theirs => compare(*key, ours, theirs.map_or(&none, |(_, theirs)| theirs)),
            }
        }
        others.for_each(|(key, theirs)| compare(*key, &none, theirs));
    }
}

#[inline]
fn key(cell: IVec2) -> Key {
    (cell.y >> SHIFT, cell.x >> SHIFT)
}

#[inline]
fn index(cell: IVec2) -> usize {
    ((cell.y & (SIDE - 1)) << SHIFT | cell.x & (SIDE - 1)) as usize
}

fn area((row, column): Key) -> Area {
    Area::new(ivec2(column, row) * SIDE, IVec2::splat(SIDE))
}

/// A cell's share of a digest. An empty cell has none.
#[inline]
pub(crate) fn mix(cell: IVec2, number: u32) -> u64 {
    let place = u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32);
    let spread = place.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ u64::from(number);
    let spread = (spread ^ spread >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    if number == 0 { 0 } else { spread ^ spread >> 29 }
}

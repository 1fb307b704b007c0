//! Sets of a block's particles.

use super::{BLOCK, LANES};

/// One bit for each particle of a block.
pub(super) struct BitSet(pub [u8; BLOCK / LANES]);

impl BitSet {
    pub fn set(&mut self, index: usize) {
        self.0[index / LANES] |= 1 << (index % LANES);
    }

    /// Visits the marked particles among the first `count`, last first.
    #[inline]
    pub fn each_backward(&self, count: usize, mut visit: impl FnMut(usize)) {
        let words = &self.0.as_chunks::<8>().0[..count.div_ceil(64)];
        for (number, word) in words.iter().enumerate().rev() {
            let mut word = u64::from_le_bytes(*word);
            while word != 0 {
                let bit = word.ilog2();
                word ^= 1 << bit;
                let index = number * 64 + bit as usize;
                if index < count {
                    visit(index);
                }
            }
        }
    }
}

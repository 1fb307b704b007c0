//! Random numbers that depend only on which particle asks, so that order and threads cannot matter.

use crate::between::Between;

/// Two odd multipliers that, with the shifts in [`salted`], mix every bit into every other.
pub(crate) const MIX: [u32; 2] = [0x21f0_aaad, 0x735a_2d97];
pub(crate) const GOLDEN_32: u32 = 0x9e37_79b9;
const GOLDEN_64: u64 = 0x9e37_79b9_7f4a_7c15;

/// What a particle draws from its seed after birth. Each has its own number, for good.
pub(crate) mod salt {
    pub const RADIAL: u32 = 1;
    pub const TANGENTIAL: u32 = 2;
    pub const ORBIT: u32 = 3;
    pub const DISTANCE: u32 = 4;
    pub const SPIN: u32 = 5;
    pub const TUMBLE: u32 = 6;
    pub const SPRITE: u32 = 7;
    pub const FRAME: u32 = 8;
    pub const SIZE_CURVE: u32 = 9;
    pub const ALPHA_CURVE: u32 = 10;
    pub const SPEED_CURVE: u32 = 11;
    pub const SPIN_CURVE: u32 = 12;
    pub const ROTATION_CURVE: u32 = 13;
    pub const COLOR_CURVE: u32 = 14;
    pub const WEAVE: u32 = 15;
    pub const TRAIL_WIDTH: u32 = 16;
    pub const TRAIL_COLOR: u32 = 17;
    pub const TUMBLE_START: u32 = 18;
    /// Plus the sub-emitter's place in its list.
    pub const SUB_EMITTER: u32 = 1000;
}

/// Fresh bits for one purpose of the particle with this seed.
#[inline(always)]
pub(crate) fn salted(seed: u32, salt: u32) -> u32 {
    let bits = seed.wrapping_add(salt.wrapping_mul(GOLDEN_32));
    let bits = (bits ^ (bits >> 16)).wrapping_mul(MIX[0]);
    let bits = (bits ^ (bits >> 15)).wrapping_mul(MIX[1]);
    bits ^ (bits >> 15)
}

/// A number from 0 up to 1.
#[inline(always)]
pub(crate) fn unit(bits: u32) -> f32 {
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// A place in a list of `count` things.
#[inline(always)]
pub(crate) fn index(bits: u32, count: usize) -> usize {
    ((u64::from(bits) * count as u64) >> 32) as usize
}

/// A short sequence (SplitMix64) that can start anywhere at no cost.
pub(crate) struct SplitMix(u64);

impl SplitMix {
    /// The sequence for the `number`th user of `stream`.
    #[inline]
    pub fn new(stream: u64, number: u64) -> Self {
        Self(Self(stream.wrapping_add(number.wrapping_mul(GOLDEN_64))).next_u64())
    }

    #[inline]
    pub fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_64);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    #[inline]
    pub fn bits(&mut self) -> u32 {
        (self.next_u64() >> 32) as u32
    }

    #[inline]
    pub fn unit(&mut self) -> f32 {
        unit(self.bits())
    }

    /// A whole number from a range of them, both ends included.
    pub fn count(&mut self, range: Between) -> u32 {
        let (low, high) = (range.low() as u32, range.high() as u32);
        low + index(self.bits(), (high - low + 1) as usize) as u32
    }
}

//! Binary arithmetic coding with odds that are learnt as it goes.
//!
//! A general compressor starts afresh at each flush, and a replay is flushed every second. These
//! odds carry on from chunk to chunk, which is what keeps a touch down to two bytes.

use std::collections::BTreeMap;

/// The chance of a 1, in 4096ths.
type Odds = u16;
const EVEN: Odds = 2048;

/// One direction of coding. Writing gives back the bit that it was given; reading ignores that one.
pub(super) trait Coder {
    fn bit(&mut self, odds: Odds, bit: bool) -> bool;

    fn plain(&mut self, width: u32, value: u64) -> u64 {
        (0..width)
            .rev()
            .fold(0, |all, place| all << 1 | u64::from(self.bit(EVEN, value >> place & 1 == 1)))
    }

    fn learn(&mut self, odds: &mut Odds, bit: bool) -> bool {
        let bit = self.bit(*odds, bit);
        *odds = if bit { *odds + ((4096 - *odds) >> 5) } else { *odds - (*odds >> 5) };
        bit
    }
}

/// The codes that are still possible.
#[derive(Clone)]
struct Interval {
    low: u32,
    high: u32,
}

impl Interval {
    const WHOLE: Self = Self { low: 0, high: u32::MAX };

    /// The last code that means 1.
    fn split(&self, odds: Odds) -> u32 {
        self.low + ((u64::from(self.high - self.low) * u64::from(odds)) >> 12) as u32
    }

    /// Keeps the bit's side, and hands over each leading byte that is thereby settled.
    fn narrow(&mut self, split: u32, bit: bool, mut settled: impl FnMut(u8)) {
        if bit {
            self.high = split
        } else {
            self.low = split + 1
        }
        while (self.low ^ self.high) >> 24 == 0 {
            settled((self.low >> 24) as u8);
            (self.low, self.high) = (self.low << 8, self.high << 8 | 255);
        }
    }
}

#[derive(Clone)]
pub(super) struct Encoder {
    interval: Interval,
    bytes: Vec<u8>,
}

impl Encoder {
    pub fn new() -> Self {
        Self { interval: Interval::WHOLE, bytes: Vec::new() }
    }

    /// Adds bytes as they are, which is as quick as copying them.
    pub fn raw(&mut self, bytes: &[u8]) {
        self.bytes.extend(std::mem::replace(&mut self.interval, Interval::WHOLE).low.to_be_bytes());
        self.bytes.extend_from_slice(bytes);
    }

    /// All that has been written, after which it starts again.
    pub fn flush(&mut self) -> Vec<u8> {
        self.raw(&[]);
        std::mem::take(&mut self.bytes)
    }
}

impl Coder for Encoder {
    fn bit(&mut self, odds: Odds, bit: bool) -> bool {
        self.interval.narrow(self.interval.split(odds), bit, |byte| self.bytes.push(byte));
        bit
    }
}

pub(super) struct Decoder {
    interval: Interval,
    code: u32,
    bytes: Vec<u8>,
    taken: usize,
}

impl Decoder {
    pub fn new(bytes: &[u8]) -> Self {
        let code = u32::from_be_bytes(bytes.first_chunk().copied().unwrap_or_default());
        Self { interval: Interval::WHOLE, code, bytes: bytes.into(), taken: 4 }
    }

    /// What [`Encoder::raw`] added, unless the chunk is too short for that.
    pub fn raw(&mut self, length: usize) -> Option<&[u8]> {
        let start = self.taken;
        self.taken = start.saturating_add(length).saturating_add(4);
        let (raw, code) = self.bytes.get(start..self.taken)?.split_last_chunk()?;
        (self.interval, self.code) = (Interval::WHOLE, u32::from_be_bytes(*code));
        Some(raw)
    }

    /// The bytes that have not been needed yet. There are none once more have been needed than exist.
    pub fn left(&self) -> Option<usize> {
        self.bytes.len().checked_sub(self.taken)
    }
}

impl Coder for Decoder {
    fn bit(&mut self, odds: Odds, _: bool) -> bool {
        let split = self.interval.split(odds);
        let bit = self.code <= split;
        self.interval.narrow(split, bit, |_| {
            self.code =
                self.code << 8 | u32::from(self.bytes.get(self.taken).copied().unwrap_or(0));
            self.taken += 1;
        });
        bit
    }
}

/// What has been learnt of the numbers in each context: their lengths, and their leading bits.
#[derive(Clone, Default)]
pub(super) struct Numbers(BTreeMap<u32, Box<[[Odds; 8]; 65]>>);

impl Numbers {
    pub fn code(&mut self, coder: &mut dyn Coder, context: u32, value: u64) -> u64 {
        let odds = self.0.entry(context).or_insert_with(|| Box::new([[EVEN; 8]; 65]));
        let mut length = 0;
        while length < 64 && coder.learn(&mut odds[length][0], value >> length != 0) {
            length += 1;
        }
        let Some(rest) = (length as u32).checked_sub(1) else { return 0 };
        let (mut leading, plain) = (1, rest.saturating_sub(3));
        for place in (plain..rest).rev() {
            leading = leading << 1
                | usize::from(coder.learn(&mut odds[length][leading], value >> place & 1 == 1));
        }
        (leading as u64) << plain | coder.plain(plain, value)
    }
}

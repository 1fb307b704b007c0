//! The binary plist.
//!
//! Objects refer to each other by number, so a small file can describe an endless tree. What is
//! unpacked from it is therefore counted.

use super::{Entry, Value};
use crate::Read;

const TRAILER: usize = 32;
const MAX_UNPACKED_BYTES: usize = 128 << 20;
/// What a value takes beside its contents, counted alike on every host.
const VALUE_BYTES: usize = 32;

/// The top dictionary, which is the first of the `levels`.
pub(crate) fn of_binary(bytes: &[u8], levels: u8) -> Read<Vec<Entry>> {
    if !bytes.starts_with(b"bplist00") {
        return Err("only version 00 of the binary plist can be read".into());
    }
    let at = bytes.len().saturating_sub(TRAILER);
    let mut plist = Plist { bytes, at, budget: MAX_UNPACKED_BYTES, ..Plist::default() };
    if let Some(Value::Dict(entries)) = plist.top(levels) {
        return Ok(entries);
    }
    let cause = match plist.budget {
        0 => format!("unpacks to over the limit of {} MiB", MAX_UNPACKED_BYTES >> 20),
        _ => "is damaged, cut short, or no dictionary".into(),
    };
    Err(format!("byte {}: the binary plist {cause}", plist.at.min(bytes.len())))
}

#[derive(Default)]
struct Plist<'a> {
    bytes: &'a [u8],
    at: usize,
    /// How many more bytes may be unpacked.
    budget: usize,
    /// Where the objects' offsets are listed.
    table: usize,
    offset_width: usize,
    reference_width: usize,
}

impl<'a> Plist<'a> {
    fn top(&mut self, levels: u8) -> Option<Value> {
        let &[.., offset_width, reference_width] = self.take(8)? else { return None };
        let [_objects, top, table] = [self.size(8)?, self.size(8)?, self.size(8)?];
        (self.table, self.offset_width, self.reference_width) =
            (table, offset_width.into(), reference_width.into());
        self.object(top, levels)
    }

    fn object(&mut self, number: usize, levels: u8) -> Option<Value> {
        self.at = self.table.checked_add(number.checked_mul(self.offset_width)?)?;
        self.at = self.size(self.offset_width)?;
        self.value(levels)
    }

    fn references(&mut self, count: usize) -> Option<Vec<usize>> {
        let reference = |_| {
            self.spend(VALUE_BYTES)?;
            self.size(self.reference_width)
        };
        (0..count).map(reference).collect()
    }

    fn list(&mut self, count: usize, levels: u8) -> Option<Vec<Value>> {
        self.references(count)?.into_iter().map(|item| self.object(item, levels)).collect()
    }

    fn dict(&mut self, count: usize, levels: u8) -> Option<Vec<Entry>> {
        let (keys, values) = (self.references(count)?, self.references(count)?);
        let entry = |(key, value)| {
            let Value::Text(name) = self.object(key, 0)? else { return None };
            Some(Entry { name, line: None, value: self.object(value, levels)? })
        };
        keys.into_iter().zip(values).map(entry).collect()
    }

    fn spend(&mut self, bytes: usize) -> Option<()> {
        self.budget = self.budget.saturating_sub(bytes);
        (self.budget > 0).then_some(())
    }

    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        let taken = self.bytes.get(self.at..)?.get(..length)?;
        self.spend(length)?;
        self.at += length;
        Some(taken)
    }

    fn word(&mut self, width: usize) -> Option<u64> {
        Some(self.take(width)?.iter().fold(0, |word, byte| word << 8 | u64::from(*byte)))
    }

    fn size(&mut self, width: usize) -> Option<usize> {
        self.word(width)?.try_into().ok()
    }

    /// The length that a marker holds, or that follows it.
    fn count(&mut self, marker: u8) -> Option<usize> {
        if marker & 15 < 15 {
            return Some((marker & 15).into());
        }
        let width = 1 << (self.take(1)?[0] & 3);
        self.size(width)
    }

    fn value(&mut self, levels: u8) -> Option<Value> {
        let marker = self.take(1)?[0];
        Some(match marker {
            0x08 | 0x09 => Value::Number((marker & 1).into()),
            0x10..=0x14 => Value::Number(self.word(1 << (marker & 15))? as i64 as f64),
            0x22 => Value::Number(f32::from_bits(self.word(4)? as u32).into()),
            0x23 => Value::Number(f64::from_bits(self.word(8)?)),
            0x40..=0x6f => {
                let count = self.count(marker)?;
                match marker >> 4 {
                    4 => Value::Bytes(self.take(count)?.into()),
                    5 => Value::Text(String::from_utf8_lossy(self.take(count)?).trim().into()),
                    _ => {
                        let units = self
                            .take(count.checked_mul(2)?)?
                            .as_chunks()
                            .0
                            .iter()
                            .copied()
                            .map(u16::from_be_bytes);
                        Value::Text(String::from_utf16_lossy(&Vec::from_iter(units)).trim().into())
                    }
                }
            }
            0xa0..=0xaf | 0xd0..=0xdf if levels > 0 => {
                let count = self.count(marker)?;
                match marker >> 4 {
                    0xa => Value::List(self.list(count, levels - 1)?),
                    _ => Value::Dict(self.dict(count, levels - 1)?),
                }
            }
            _ => Value::Other,
        })
    }
}

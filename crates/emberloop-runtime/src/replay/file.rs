//! A replay file: a signature, the format's number, and then chunks. Each chunk is its length, its
//! checksum and its coded items, so a file that stops anywhere is good up to there.

use super::coder::{Decoder, Encoder};
use super::format::{Header, Item, Model, Reading, Writing};
use emberloop_core::StateHash;
use std::sync::Arc;

/// As in PNG, the last bytes show when a transfer has taken the file for text.
pub(super) const MAGIC: &[u8; 14] = b"\x89Emberloop\r\n\x1a\n";
/// Format 1 differs only in having fewer kinds of event.
const FORMAT: u16 = 2;
pub(super) const CUT_AT_START: &str = "the replay is cut short before its game begins";

fn checksum(bytes: &[u8]) -> u32 {
    bytes.state_hash() as u32
}

#[derive(Clone)]
pub(super) struct Writer {
    model: Model,
    encoder: Encoder,
    /// The whole chunks that nobody has taken.
    pub bytes: Vec<u8>,
}

impl Writer {
    pub fn new(header: &Header) -> Self {
        let mut writer = Self {
            model: Model::default(),
            encoder: Encoder::new(),
            bytes: [&MAGIC[..], &FORMAT.to_le_bytes()].concat(),
        };
        writer.writing().header(header);
        writer
    }

    pub fn writing(&mut self) -> Writing<'_> {
        Writing(&mut self.model, &mut self.encoder)
    }

    pub fn end_chunk(&mut self) {
        self.writing().item(&Item::EndOfChunk);
        let chunk = self.encoder.flush();
        self.bytes.extend([chunk.len() as u32, checksum(&chunk)].map(u32::to_le_bytes).concat());
        self.bytes.extend(chunk);
    }
}

/// Why there is no next item.
pub(super) enum Stop {
    Cut,
    /// With where the chunk begins.
    Damaged(usize),
}

pub(super) struct Reader {
    bytes: Arc<[u8]>,
    model: Model,
    decoder: Decoder,
    /// Where the present chunk begins and ends. One that is cut ends past the file.
    chunk: (usize, usize),
}

impl Reader {
    pub fn open(bytes: Arc<[u8]>) -> Result<(Header, Self), String> {
        let Some(rest) = bytes.strip_prefix(MAGIC) else {
            return Err(match &*bytes {
                [] => "the file is empty",
                start if MAGIC.starts_with(start) => CUT_AT_START,
                other if other.starts_with(&MAGIC[..10]) => {
                    "the replay was damaged by being sent or stored as text"
                }
                _ => "this is not an Emberloop replay",
            }
            .into());
        };
        let format = u16::from_le_bytes(*rest.first_chunk().ok_or(CUT_AT_START)?);
        if !(1..=FORMAT).contains(&format) {
            return Err(format!(
                "the replay has format {format}, and this Emberloop reads up to format {FORMAT}; a newer one is needed"
            ));
        }
        let mut reader = Self {
            bytes,
            model: Model::default(),
            decoder: Decoder::new(&[]),
            chunk: (0, MAGIC.len() + 2),
        };
        match reader.next_chunk().and_then(|()| reader.read(|mut reading| reading.header())) {
            Ok(header) => Ok((header, reader)),
            Err(Stop::Cut) => Err(CUT_AT_START.into()),
            Err(Stop::Damaged(at)) => {
                Err(format!("the replay is damaged in the chunk at byte {at}"))
            }
        }
    }

    pub fn next(&mut self) -> Result<Item, Stop> {
        loop {
            match self.read(|mut reading| reading.item())? {
                Item::EndOfChunk if self.decoder.left() == Some(0) => self.next_chunk()?,
                Item::EndOfChunk => return Err(Stop::Damaged(self.chunk.0)),
                item => return Ok(item),
            }
        }
    }

    fn read<T>(&mut self, read: impl FnOnce(Reading) -> Option<T>) -> Result<T, Stop> {
        match (read(Reading(&mut self.model, &mut self.decoder)), self.decoder.left()) {
            (Some(value), Some(_)) => Ok(value),
            (_, None) if self.chunk.1 > self.bytes.len() => Err(Stop::Cut),
            _ => Err(Stop::Damaged(self.chunk.0)),
        }
    }

    fn next_chunk(&mut self) -> Result<(), Stop> {
        let start = self.chunk.1;
        // A crash can leave zeros where the last writes should be.
        let rest = self
            .bytes
            .get(start..)
            .filter(|rest| rest.iter().any(|byte| *byte != 0))
            .ok_or(Stop::Cut)?;
        let (head, rest) = rest.split_first_chunk::<8>().ok_or(Stop::Cut)?;
        let head = u64::from_le_bytes(*head);
        let (length, sum) = (head as u32 as usize, (head >> 32) as u32);
        if rest.get(..length).is_some_and(|chunk| checksum(chunk) != sum) {
            return Err(Stop::Damaged(start));
        }
        self.decoder = Decoder::new(rest.get(..length).unwrap_or(rest));
        self.chunk = (start, (start + 8).saturating_add(length));
        Ok(())
    }
}

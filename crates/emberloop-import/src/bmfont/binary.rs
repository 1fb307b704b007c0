//! The binary form, version 3: blocks of little-endian numbers, each after its kind and length.

use super::description::{Description, Glyph, Place};
use crate::Read;
use emberloop_canvas::PixelRect;
use emberloop_core::Vec2;

pub(super) const SIGNATURE: &[u8] = b"BMF";
const GLYPH_BYTES: usize = 20;
const PAIR_BYTES: usize = 10;

pub(super) fn read(bytes: &[u8]) -> Read<Description> {
    match bytes.get(3) {
        Some(3) | None => {}
        Some(version) => {
            return Err(format!(
                "version {version} of the binary form cannot be read: export it as text or XML"
            ));
        }
    }
    let (mut description, mut at, mut flags) = (Description::default(), 4, 0);
    while at < bytes.len() {
        let cut_short = || format!("byte {at}: the block that starts here is cut short");
        let (&[kind, length @ ..], rest) =
            bytes[at..].split_first_chunk::<5>().ok_or_else(cut_short)?;
        let block = rest.get(..u32::from_le_bytes(length) as usize).ok_or_else(cut_short)?;
        match kind {
            1 if block.len() >= 14 => read_info(block, &mut description),
            2 if block.len() >= 15 => {
                description.line_height = unsigned(block, 0).into();
                description.base = Some(signed(block, 2));
                description.page_size = [4, 6].map(|at| unsigned(block, at).into());
                description.channels = Some([block[12], block[13], block[14], block[11]]);
                flags = block[10];
            }
            3 => description.pages.extend((0..256).zip(names(block))),
            4 if block.len() % GLYPH_BYTES == 0 => {
                let places = (at + 5..).step_by(GLYPH_BYTES).map(Place::Byte);
                description.glyphs.extend(block.chunks(GLYPH_BYTES).zip(places).map(glyph));
            }
            5 if block.len() % PAIR_BYTES == 0 => {
                for pair in block.chunks(PAIR_BYTES) {
                    description.kern([id(pair, 0), id(pair, 4)], signed(pair, 8));
                }
            }
            1..=5 => return Err(cut_short()),
            _ => {}
        }
        at += 5 + block.len();
    }
    // BMFont marks a packed font in the lowest bit. Its manual counts bits from the other end, so
    // other tools use the highest, and SnowB has the lowest three for fractions.
    let has_channels = description.glyphs.iter().any(|glyph| glyph.channel.is_power_of_two());
    description.is_packed = has_channels && flags & 0x81 != 0;
    description.fraction_bits = if description.is_packed { 0 } else { flags & 7 };
    Ok(description)
}

fn read_info(block: &[u8], description: &mut Description) {
    description.size = signed(block, 0);
    // Unicode is the second bit, from either end. The charsets 0 and 1 are ANSI and the default.
    let is_code_page = block[2] & 0x42 == 0 && block[3] > 1;
    description.code_page = is_code_page.then(|| block[3].to_string());
    description.outline = Some(block[13].into());
    description.face = names(&block[14..]).next().unwrap_or_default();
}

fn glyph((bytes, place): (&[u8], Place)) -> Glyph {
    let [x, y, width, height] = [4, 6, 8, 10].map(|at| i32::from(unsigned(bytes, at)));
    Glyph {
        place,
        id: id(bytes, 0),
        area: PixelRect::new(x, y, x + width, y + height),
        offset: Vec2::new(signed(bytes, 12), signed(bytes, 14)),
        advance: signed(bytes, 16),
        page: bytes[18].into(),
        channel: bytes[19],
    }
}

/// Strings that each end in a zero.
fn names(bytes: &[u8]) -> impl Iterator<Item = String> {
    let names = bytes.strip_suffix(&[0]).unwrap_or(bytes).split(|&byte| byte == 0);
    names.map(|name| String::from_utf8_lossy(name).into())
}

fn unsigned(bytes: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([bytes[at], bytes[at + 1]])
}

fn signed(bytes: &[u8], at: usize) -> f32 {
    unsigned(bytes, at).cast_signed().into()
}

fn id(bytes: &[u8], at: usize) -> i64 {
    i32::from_le_bytes(std::array::from_fn(|index| bytes[at + index])).into()
}

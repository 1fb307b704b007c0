//! The first frame of an Aseprite file, which LDtk takes as a tileset or a background. The crates
//! for this format panic on a damaged file.

use super::Read;
use emberloop_canvas::{Image, Pixmap};
use std::collections::BTreeMap;
use std::io::Read as _;

const HEADER: usize = 128;
const FRAME_HEADER: usize = 16;
/// Of all the cels together.
const MAX_PIXELS: usize = 1 << 27;
const DAMAGED: &str = "the Aseprite file is damaged or cut short";

pub(super) fn has_signature(bytes: &[u8]) -> bool {
    bytes.get(4..6) == Some(&[0xe0, 0xa5])
}

/// Little-endian fields by their offsets.
#[derive(Clone, Copy)]
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn get<const N: usize>(self, at: usize) -> Read<[u8; N]> {
        Ok(*self.from(at)?.0.first_chunk().ok_or(DAMAGED)?)
    }

    fn byte(self, at: usize) -> Read<u8> {
        Ok(self.get::<1>(at)?[0])
    }

    fn word(self, at: usize) -> Read<usize> {
        Ok(u16::from_le_bytes(self.get(at)?).into())
    }

    fn long(self, at: usize) -> Read<usize> {
        Ok(u32::from_le_bytes(self.get(at)?) as usize)
    }

    fn from(self, at: usize) -> Read<Self> {
        Ok(Self(self.0.get(at..).ok_or(DAMAGED)?))
    }

    /// What starts with its own length, and what follows that.
    fn sized(self) -> Read<(Self, Self)> {
        let (first, rest) = self.0.split_at_checked(self.long(0)?.max(6)).ok_or(DAMAGED)?;
        Ok((Self(first), Self(rest)))
    }
}

/// Its visible layers, blended normally, as LDtk shows them.
pub(super) fn first_frame(bytes: &[u8]) -> Read<Image> {
    let file = Fields(bytes);
    let mut image = Image::transparent(file.word(8)? as u32, file.word(10)? as u32)
        .map_err(|error| error.to_string())?;
    let (depth, has_opacity, clear_index) =
        (file.word(12)? / 8, file.long(14)? & 1 != 0, file.byte(28)?);
    // Each layer's opacity, with whether it is the background; and whether each open group shows.
    let (mut layers, mut groups) = (Vec::new(), Vec::new());
    let (mut palette, mut has_new_palette, mut cels) = ([[0; 4]; 256], false, BTreeMap::new());
    let mut rest = file.from(HEADER)?.sized()?.0.from(FRAME_HEADER)?;
    while !rest.0.is_empty() {
        let chunk;
        (chunk, rest) = rest.sized()?;
        let data = chunk.from(6)?;
        match chunk.word(4)? {
            0x0004 if !has_new_palette => read_old_palette(data, &mut palette)?,
            0x2019 => {
                has_new_palette = true;
                read_palette(data, &mut palette)?;
            }
            0x2004 => {
                const REFERENCE: usize = 64;
                groups.truncate(data.word(4)?);
                let shows = data.word(0)? & (1 | REFERENCE) == 1 && groups.last() != Some(&false);
                groups.push(shows);
                let opacity = if has_opacity { data.byte(12)? } else { 255 };
                layers.push((if shows { opacity } else { 0 }, data.word(0)? & 8 != 0));
            }
            0x2005 => {
                let (layer, z) = (data.word(0)?, i16::from_le_bytes(data.get(9)?));
                cels.insert((layer as i32 + i32::from(z), z), (layer, data));
            }
            _ => {}
        }
    }
    let mut budget = MAX_PIXELS;
    for (layer, cel) in cels.into_values() {
        let &(opacity, is_background) = layers.get(layer).ok_or(DAMAGED)?;
        let opacity = u32::from(opacity) * u32::from(cel.byte(6)?) / 255;
        if opacity == 0 {
            continue;
        }
        let (width, samples) = read_cel(cel, depth, &mut budget)?;
        let [left, top] = [cel.get(2)?, cel.get(4)?].map(|at| i32::from(i16::from_le_bytes(at)));
        let (columns, rows) = (image.width() as i32, image.height() as i32);
        let pixels = image.pixmap_mut().pixels_mut();
        for (index, sample) in samples.chunks_exact(depth).enumerate() {
            let (x, y) = (left + (index % width) as i32, top + (index / width) as i32);
            let [r, g, b, a] = match *sample {
                [r, g, b, a] => [r, g, b, a],
                [grey, a] => [grey, grey, grey, a],
                [index] if index != clear_index || is_background => palette[usize::from(index)],
                _ => continue,
            };
            if (0..columns).contains(&x) && (0..rows).contains(&y) {
                let over = Pixmap::premultiply([r, g, b, (u32::from(a) * opacity / 255) as u8]);
                let pixel = &mut pixels[(y * columns + x) as usize];
                let under = pixel
                    .to_le_bytes()
                    .map(|channel| (u32::from(channel) * (255 - (over >> 24)) / 255) as u8);
                *pixel = over + u32::from_le_bytes(under);
            }
        }
    }
    Ok(image)
}

/// A cel's width, and its samples.
fn read_cel(cel: Fields, depth: usize, budget: &mut usize) -> Read<(usize, Vec<u8>)> {
    let (width, count, data) = (cel.word(16)?, cel.word(16)? * cel.word(18)?, cel.from(20)?.0);
    *budget = budget.checked_sub(count).ok_or("the Aseprite file's layers have too many pixels")?;
    let reader: Box<dyn std::io::Read> = match (cel.word(7)?, depth) {
        (0, 1 | 2 | 4) => Box::new(data),
        (2, 1 | 2 | 4) => Box::new(flate2::read::ZlibDecoder::new(data)),
        (3, _) => return Err("an Aseprite tilemap layer cannot be read; export a PNG".into()),
        _ => return Err(DAMAGED.into()),
    };
    let mut samples = Vec::new();
    match reader.take((count * depth) as u64).read_to_end(&mut samples) {
        Ok(length) if length == count * depth => Ok((width, samples)),
        _ => Err(DAMAGED.into()),
    }
}

fn read_palette(data: Fields, palette: &mut [[u8; 4]; 256]) -> Read<()> {
    let mut entry = data.from(20)?;
    for color in palette.iter_mut().take(data.long(8)?.saturating_add(1)).skip(data.long(4)?) {
        *color = entry.get(2)?;
        let name = if entry.word(0)? & 1 != 0 { 2 + entry.word(6)? } else { 0 };
        entry = entry.from(6 + name)?;
    }
    Ok(())
}

fn read_old_palette(data: Fields, palette: &mut [[u8; 4]; 256]) -> Read<()> {
    let (mut packet, mut index) = (data.from(2)?, 0);
    for _ in 0..data.word(0)? {
        let count = usize::from(packet.byte(1)?.wrapping_sub(1)) + 1;
        index += usize::from(packet.byte(0)?);
        for (step, color) in palette.iter_mut().skip(index).take(count).enumerate() {
            let [r, g, b] = packet.get(2 + 3 * step)?;
            *color = [r, g, b, 255];
        }
        (packet, index) = (packet.from(2 + 3 * count)?, index + count);
    }
    Ok(())
}

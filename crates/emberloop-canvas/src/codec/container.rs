//! What an image file says of itself, read without a decoder.
//!
//! Browsers disagree about Exif data, colour profiles and damaged files. So the first two are taken
//! out of a file before a browser sees it, and the last is refused.

use super::{Cause, Format, ImageError, check_size};

/// `crc32fast`, which `png` uses, would add 16 kB of tables to a game's download.
static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);

/// The last chunk of a PNG.
pub(super) const PNG_END: &[u8] = b"\0\0\0\0IEND\xae\x42\x60\x82";

/// A file that is whole, and within the limits.
pub(super) struct Container<'a> {
    /// As stored, before any turn that `exif` asks for.
    pub size: (u32, u32),
    pub exif: &'a [u8],
    /// The file, with nothing in it that changes how its pixels are shown.
    pub bare: Vec<u8>,
}

type Read<T> = Result<T, &'static str>;

pub(super) fn read(bytes: &[u8]) -> Result<Container<'_>, ImageError> {
    let format = Format::of(bytes)?;
    let mut found = Container { size: (0, 0), exif: &[], bare: Vec::new() };
    let outcome = match format {
        Format::Png => found.read_png(bytes),
        Format::Jpeg => found.read_jpeg(bytes),
        Format::WebP => found.read_webp(bytes),
    };
    let (width, height) = found.size;
    check_size(width, height)?;
    let outcome = outcome.and(if width.min(height) > 0 { Ok(()) } else { Err("it has no size") });
    outcome.map_err(|cause| Cause::Damaged(format.name(), cause.into()))?;
    Ok(found)
}

impl<'a> Container<'a> {
    /// A chunk is its length, its name, its data and a checksum.
    fn read_png(&mut self, bytes: &'a [u8]) -> Read<()> {
        let (signature, mut rest) = bytes.split_at_checked(8).ok_or("it has no header")?;
        self.bare.extend(signature);
        while let Some(name) = rest.get(4..8).filter(|name| name != b"IEND") {
            let length = (big_endian(&rest[..4]) as usize).saturating_add(12);
            let Some((chunk, after)) = rest.split_at_checked(length) else {
                if name == b"IDAT" {
                    return Err("its pixels end too soon");
                }
                break;
            };
            let data = &chunk[8..length - 4];
            match name {
                b"IHDR" if self.bare.len() == signature.len() && data.len() == 13 => {
                    self.size = (big_endian(&data[..4]), big_endian(&data[4..8]));
                    self.bare.extend(chunk);
                }
                // Firefox would show the rows before the damage, and say nothing.
                b"IDAT"
                    if CRC.checksum(&chunk[4..length - 4]) != big_endian(&chunk[length - 4..]) =>
                {
                    return Err("its pixels fail their checksum");
                }
                b"PLTE" | b"tRNS" | b"IDAT" => self.bare.extend(chunk),
                b"eXIf" if self.exif.is_empty() => self.exif = data,
                _ => {}
            }
            rest = after;
        }
        self.bare.extend(PNG_END);
        Ok(())
    }

    /// Up to the first scan, a segment is a marker, its length and its data.
    fn read_jpeg(&mut self, bytes: &'a [u8]) -> Read<()> {
        const SCAN: u8 = 0xda;
        const EXIF: u8 = 0xe1;
        const PROFILE: u8 = 0xe2;
        let (start, mut rest) = bytes.split_at(2);
        self.bare.extend(start);
        loop {
            let (marker, length) = match *rest {
                [0xff, SCAN, ..] => break,
                [0xff, marker @ 1..=0xfe, high, low, ..] => (marker, big_endian(&[high, low])),
                // Padding, or the stray bytes that every decoder passes over.
                [_, ..] => {
                    rest = &rest[1..];
                    continue;
                }
                [] => return Err("it has no pixels"),
            };
            let (segment, after) =
                rest.split_at_checked(2 + length as usize).ok_or("its header ends too soon")?;
            let data = segment.get(4..).unwrap_or_default();
            match marker {
                EXIF if data.starts_with(b"Exif\0\0") => self.exif = data,
                // A frame header. The three that are left out are tables.
                0xc0..=0xcf if ![0xc4, 0xc8, 0xcc].contains(&marker) && data.len() >= 5 => {
                    if self.size != (0, 0) {
                        return Err("it has two sizes");
                    }
                    self.size = (big_endian(&data[3..5]), big_endian(&data[1..3]));
                }
                _ => {}
            }
            if marker != EXIF && marker != PROFILE {
                self.bare.extend(segment);
            }
            rest = after;
        }
        self.bare.extend(rest);
        // A decoder fills the rest of a truncated JPEG with grey and says nothing.
        let is_whole = rest.windows(2).any(|pair| pair == [0xff, 0xd9]);
        if is_whole { Ok(()) } else { Err("it has no end marker") }
    }

    /// A chunk is its name, its length and its data, padded to an even length.
    fn read_webp(&mut self, bytes: &'a [u8]) -> Read<()> {
        const HAS_PROFILE_OR_EXIF: u8 = 0x28;
        let end = (little_endian(&bytes[4..8]) as usize).saturating_add(8);
        let mut rest = bytes.get(12..end).ok_or("it ends too soon")?;
        self.bare.extend(&bytes[..12]);
        while let Some((header, body)) = rest.split_at_checked(8) {
            let length = little_endian(&header[4..]) as usize;
            let data = body.get(..length).ok_or("it ends too soon")?;
            let (chunk, after) = rest.split_at(rest.len().min(8 + length + length % 2));
            let (name, start) = (&header[..4], self.bare.len());
            match name {
                b"EXIF" if self.exif.is_empty() => self.exif = data,
                b"EXIF" | b"ICCP" => {}
                _ => self.bare.extend(chunk),
            }
            // The first chunk has the size.
            let number = |at: usize, bytes: usize| little_endian(&data[at..at + bytes]);
            match name {
                _ if start > 12 => {}
                b"VP8X" if length >= 10 => {
                    self.size = (number(4, 3) + 1, number(7, 3) + 1);
                    self.bare[start + 8] &= !HAS_PROFILE_OR_EXIF;
                }
                b"VP8 " if length >= 10 => {
                    self.size = (number(6, 2) & 0x3fff, number(8, 2) & 0x3fff);
                }
                b"VP8L" if length >= 5 => {
                    self.size = ((number(1, 4) & 0x3fff) + 1, (number(1, 4) >> 14 & 0x3fff) + 1);
                }
                _ => {}
            }
            rest = after;
        }
        let length = self.bare.len() as u32 - 8;
        self.bare[4..8].copy_from_slice(&length.to_le_bytes());
        Ok(())
    }
}

fn big_endian(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |number, byte| number << 8 | u32::from(*byte))
}

fn little_endian(bytes: &[u8]) -> u32 {
    bytes.iter().rfold(0, |number, byte| number << 8 | u32::from(*byte))
}

#[cfg(all(test, feature = "png", feature = "jpeg", feature = "webp"))]
mod tests {
    use super::super::{decode, oriented};
    use super::*;
    use crate::Pixmap;
    use emberloop_core::Rng;
    use image::codecs::{jpeg::JpegEncoder, webp::WebPEncoder};
    use image::{ExtendedColorType::Rgb8, ImageEncoder};

    const QUARTER_TURN: &[u8] = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";

    /// Each is stored as 3 by 2, to be turned.
    fn files() -> [Vec<u8>; 3] {
        fn write(mut encoder: impl ImageEncoder, samples: &[u8]) {
            encoder.set_exif_metadata(QUARTER_TURN.into()).unwrap();
            encoder.set_icc_profile(b"a profile".into()).unwrap();
            encoder.write_image(samples, 3, 2, Rgb8).unwrap();
        }
        let samples = Vec::from_iter((0..18).map(|index| 14 * index));
        let [mut png, mut jpeg, mut webp] = <[Vec<u8>; 3]>::default();
        let mut info = png::Info::with_size(3, 2);
        (info.color_type, info.exif_metadata) = (png::ColorType::Rgb, Some(QUARTER_TURN.into()));
        let writer = png::Encoder::with_info(&mut png, info).unwrap().write_header();
        writer.unwrap().write_image_data(&samples).unwrap();
        write(JpegEncoder::new(&mut jpeg), &samples);
        write(WebPEncoder::new_lossless(&mut webp), &samples);
        [png, jpeg, webp]
    }

    #[test]
    fn a_bare_file_has_the_same_pixels_and_no_metadata() {
        for file in files() {
            let Container { size, exif, bare } = read(&file).unwrap();
            let stored: Pixmap = decode(&bare).unwrap();
            assert_eq!([size, (stored.width(), stored.height())], [(3, 2); 2]);
            assert_eq!(oriented(&stored, exif).unwrap(), decode(&file).unwrap());
            assert!(!bare.windows(7).any(|bytes| bytes == b"profile"));
        }
    }

    #[test]
    fn a_png_with_a_changed_pixel_byte_is_refused() {
        let [mut png, ..] = files();
        let data = png.windows(4).position(|name| name == b"IDAT").unwrap() + 4;
        png[data + 5] ^= 1;
        assert!(read(&png).err().unwrap().to_string().contains("checksum"));
    }

    #[test]
    fn a_file_that_is_cut_short_or_damaged_never_panics() {
        let mut rng = Rng::new(1);
        for file in files() {
            assert!(read(&file[..file.len() - 20]).is_err());
            (0..file.len()).for_each(|length| _ = read(&file[..length]));
            for _ in 0..5000 {
                let mut damaged = file.clone();
                damaged[rng.range(0..file.len())] = [0, 1, 0xff][rng.range(0..3usize)];
                _ = read(&damaged);
            }
        }
    }
}

//! The images of imported files: beside them, or inside them.

use crate::Read;
use base64::Engine as _;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use emberloop_canvas::{Image, Pixmap, decode_image};
use emberloop_core::{Color, DecodeContext, Vec2};
use std::io::{Cursor, Read as _};
use std::sync::Arc;
use tiff::decoder::{Decoder, DecodingResult};
use tiff::{ColorType, tags::Tag};

const MAX_UNPACKED_BYTES: usize = 64 << 20;
pub(crate) const DISC_SIDE: u32 = 32;

/// What is drawn in place of an image that is missing or damaged.
pub fn soft_disc() -> Image {
    let radius = DISC_SIDE as f32 / 2.0;
    let shade = |x, y| {
        let inward = (1.0
            - ((Vec2::new(x as f32, y as f32) + 0.5) / radius - 1.0).length_squared())
        .max(0.0);
        Color::WHITE.with_alpha(inward * inward)
    };
    Image::from_fn(DISC_SIDE, DISC_SIDE, shade).expect("a small image is within the limits")
}

/// The image that a file names. Editors write the folders of their own machine, so a name that
/// leads nowhere is tried again without them.
pub(crate) fn named(name: &str, context: &mut DecodeContext) -> Read<Image> {
    decode(&file("", name, context)?, context)
}

/// The file of such an image, for a name in a file of another `folder`, which ends in `/`.
pub(crate) fn file(folder: &str, name: &str, context: &mut DecodeContext) -> Read<Arc<[u8]>> {
    let bare = without_folders(name);
    let mut read = |name: &str| context.read(&format!("{folder}{name}"));
    read(name).or_else(|cause| if bare == name { Err(cause) } else { read(bare).or(Err(cause)) })
}

pub(crate) fn without_folders(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or(name)
}

/// The name of the PNG that shares the stem of a file.
pub(crate) fn namesake(path: &str) -> String {
    let name = without_folders(path);
    format!("{}.png", name.rsplit_once('.').map_or(name, |(stem, _)| stem))
}

/// With or without padding and line breaks.
pub fn from_base64(text: &str) -> Read<Vec<u8>> {
    let lenient =
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let engine = GeneralPurpose::new(
        &base64::alphabet::STANDARD,
        lenient.with_decode_allow_trailing_bits(true),
    );
    let letters = Vec::from_iter(text.bytes().filter(|byte| !byte.is_ascii_whitespace()));
    engine.decode(letters).map_err(|_| "its base64 is damaged".into())
}

/// An image in any format that we know, which may be inside gzip or zlib.
pub fn decode(bytes: &[u8], context: &mut DecodeContext) -> Read<Image> {
    let mut unpack = |reader: &mut dyn std::io::Read| {
        let mut plain = Vec::new();
        let outcome = reader.take(MAX_UNPACKED_BYTES as u64 + 1).read_to_end(&mut plain);
        outcome.map_err(|error| format!("its compressed data is damaged: {error}"))?;
        if plain.len() > MAX_UNPACKED_BYTES {
            return Err(format!(
                "it unpacks to over the limit of {} MiB",
                MAX_UNPACKED_BYTES >> 20
            ));
        }
        decode_plain(&plain, context)
    };
    match *bytes {
        [0x1f, 0x8b, ..] => unpack(&mut flate2::read::GzDecoder::new(bytes)),
        [method, flags, ..]
            if method & 0x8f == 8 && u16::from_be_bytes([method, flags]) % 31 == 0 =>
        {
            unpack(&mut flate2::read::ZlibDecoder::new(bytes))
        }
        _ => decode_plain(bytes, context),
    }
}

fn decode_plain(bytes: &[u8], context: &mut DecodeContext) -> Read<Image> {
    if bytes.starts_with(b"II*\0") || bytes.starts_with(b"MM\0*") {
        return decode_tiff(bytes)
            .map_err(|cause| format!("the TIFF image cannot be read: {cause}"));
    }
    decode_image(bytes, context).map_err(|error| error.to_string())
}

fn decode_tiff(bytes: &[u8]) -> Result<Image, Box<dyn std::error::Error>> {
    let mut decoder = Decoder::new(Cursor::new(bytes))?;
    let (width, height) = decoder.dimensions()?;
    if u64::from(width) * u64::from(height) > MAX_UNPACKED_BYTES as u64 / 4 {
        return Err(format!("{width}x{height} pixels is over the limit of 4096x4096").into());
    }
    let channels = match decoder.colortype()? {
        ColorType::Gray(8 | 16) => 1,
        ColorType::GrayA(8 | 16) | ColorType::Multiband { bit_depth: 8 | 16, num_samples: 2 } => 2,
        ColorType::RGB(8 | 16) => 3,
        ColorType::RGBA(8 | 16) => 4,
        other => return Err(format!("its pixels are {other:?}, not grey or RGB").into()),
    };
    let is_premultiplied =
        decoder.get_tag_u16_vec(Tag::ExtraSamples).is_ok_and(|kinds| kinds == [1]);
    let samples = match decoder.read_image()? {
        DecodingResult::U8(samples) => samples,
        DecodingResult::U16(samples) => samples.iter().map(|sample| (sample >> 8) as u8).collect(),
        _ => return Err("its samples are not whole numbers".into()),
    };
    let straight = |pixel: &[u8]| {
        let alpha = if channels % 2 == 0 { pixel[channels - 1] } else { 255 };
        let color = |index: usize| match u32::from(pixel[if channels < 3 { 0 } else { index }]) {
            value if is_premultiplied => (value * 255 / u32::from(alpha.max(1))).min(255) as u8,
            value => value as u8,
        };
        [color(0), color(1), color(2), alpha]
    };
    Ok(Image::from_rgba(
        width,
        height,
        Vec::from_iter(samples.chunks_exact(channels).flat_map(straight)),
    )?
    .oriented(bytes))
}

/// The image with its colour multiplied by its alpha once more.
pub(crate) fn darkened_by_alpha(mut image: Image) -> Image {
    for pixel in image.pixmap_mut().pixels_mut() {
        let [red, green, blue, alpha] = pixel.to_le_bytes();
        let scale = |channel: u8| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8;
        *pixel = u32::from_le_bytes([scale(red), scale(green), scale(blue), alpha]);
    }
    image
}

/// The image with its colour at full strength wherever it has any.
pub(crate) fn without_alpha(mut image: Image) -> Image {
    for pixel in image.pixmap_mut().pixels_mut() {
        let [red, green, blue, _] = Pixmap::unpremultiply(*pixel);
        *pixel = Pixmap::premultiply([red, green, blue, 255]);
    }
    image
}

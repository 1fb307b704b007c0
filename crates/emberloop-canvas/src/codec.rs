//! Reading and writing image files, within limits.

use crate::Pixmap;
use image::codecs::png::PngEncoder;
use image::{DynamicImage, ImageDecoder, ImageEncoder, ImageFormat, ImageReader};
use std::io::Cursor;

/// Why an image could not be read or made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ImageError(#[from] Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("this is not a PNG, JPEG or WebP image")]
    Unknown,
    #[error("reading {0} images needs the `{feature}` feature of the emberloop crate", feature = .0.to_lowercase())]
    FeatureOff(&'static str),
    #[error("the {0} image is damaged or cut short: {1}")]
    Damaged(&'static str, String),
    #[error("{0}x{1} pixels is over the limit of 16384 on a side and 8192x8192 in all")]
    TooLarge(u32, u32),
    #[error("{0}x{1} pixels take {expected} bytes of RGBA, not {2}", expected = 4 * u64::from(*.0) * u64::from(*.1))]
    WrongLength(u32, u32, usize),
    #[error("the image cannot be saved as PNG: {0}")]
    Encoding(String),
}

pub(crate) fn check_size(width: u32, height: u32) -> Result<(), ImageError> {
    if Pixmap::fits(width, height) { Ok(()) } else { Err(Cause::TooLarge(width, height).into()) }
}

pub(crate) fn check_rgba(width: u32, height: u32, rgba: &[u8]) -> Result<(), ImageError> {
    check_size(width, height)?;
    let whole = rgba.len() == 4 * width as usize * height as usize;
    if whole { Ok(()) } else { Err(Cause::WrongLength(width, height, rgba.len()).into()) }
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Pixmap, ImageError> {
    let format = image::guess_format(bytes).map_err(|_| Cause::Unknown)?;
    let name = match format {
        ImageFormat::Png => "PNG",
        ImageFormat::Jpeg => "JPEG",
        ImageFormat::WebP => "WebP",
        _ => return Err(Cause::Unknown.into()),
    };
    if !format.reading_enabled() {
        return Err(Cause::FeatureOff(name).into());
    }
    let damaged = |error: image::ImageError| Cause::Damaged(name, error.to_string());
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    // The header alone has been read, so a file that claims a huge size costs nothing.
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    if format == ImageFormat::Jpeg && !jpeg_is_whole(bytes) {
        return Err(Cause::Damaged(name, "it has no end marker".into()).into());
    }
    // Phones store photographs on their side and say so, and browsers honour that.
    let orientation = decoder.orientation().unwrap_or(image::metadata::Orientation::NoTransforms);
    let mut decoded = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    decoded.apply_orientation(orientation);
    let rgba = decoded.into_rgba8();
    Ok(Pixmap::from_straight(rgba.width(), rgba.height(), &rgba))
}

/// The decoder fills the rest of a truncated JPEG with grey and says nothing.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    // Segments before the first scan are skipped by length, as they may hold a whole thumbnail.
    let mut rest = &bytes[2..];
    while let [0xff, marker, high, low, ..] = *rest
        && marker != 0xda
    {
        let length =
            if marker == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == [0xff, 0xd9])
}

pub(crate) fn encode_png(pixmap: &Pixmap) -> Result<Vec<u8>, ImageError> {
    let mut bytes = Vec::new();
    let kind = image::ExtendedColorType::Rgba8;
    PngEncoder::new(&mut bytes)
        .write_image(&pixmap.to_rgba(), pixmap.width(), pixmap.height(), kind)
        .map_err(|error| Cause::Encoding(error.to_string()))?;
    Ok(bytes)
}

//! JPEG and WebP.

use super::{Cause, ImageError, check_size, oriented};
use crate::Pixmap;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use std::io::Cursor;

pub(super) fn decode(
    bytes: &[u8],
    format: ImageFormat,
    name: &'static str,
) -> Result<Pixmap, ImageError> {
    let damaged = |error: image::ImageError| Cause::Damaged(name, error.to_string());
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    // The header alone has been read, so a file that claims a huge size costs nothing.
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    if format == ImageFormat::Jpeg && !jpeg_is_whole(bytes) {
        return Err(Cause::Damaged(name, "it has no end marker".into()).into());
    }
    let exif = decoder.exif_metadata().ok().flatten().unwrap_or_default();
    let rgba = DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba8();
    let stored = Pixmap::from_straight(rgba.width(), rgba.height(), &rgba);
    Ok(oriented(&stored, &exif).unwrap_or(stored))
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

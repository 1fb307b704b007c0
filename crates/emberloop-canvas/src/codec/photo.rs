//! JPEG and WebP.

use super::{Cause, Format, ImageError, check_size, container, oriented};
use crate::Pixmap;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use std::io::Cursor;

pub(super) fn decode(bytes: &[u8], format: Format) -> Result<Pixmap, ImageError> {
    let name = format.name();
    let format = if format == Format::Jpeg { ImageFormat::Jpeg } else { ImageFormat::WebP };
    let damaged = |error: image::ImageError| Cause::Damaged(name, error.to_string());
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    // The header alone has been read, so a file that claims a huge size costs nothing.
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    if format == ImageFormat::Jpeg {
        // The decoder does not notice a file that is cut short.
        container::read(bytes)?;
    }
    let exif = decoder.exif_metadata().ok().flatten().unwrap_or_default();
    let rgba = DynamicImage::from_decoder(decoder).map_err(damaged)?.into_rgba8();
    let stored = Pixmap::from_straight(rgba.width(), rgba.height(), &rgba);
    Ok(oriented(&stored, &exif).unwrap_or(stored))
}

//! WebP. An animation gives its first frame.

use super::{Cause, ImageError, assemble, check_size};
use crate::Pixmap;
use image_webp::{DecodingError, WebPDecoder};
use std::io::Cursor;

pub(super) fn decode(bytes: &[u8]) -> Result<Pixmap, ImageError> {
    let damaged = |error: DecodingError| Cause::Damaged("WebP", error.to_string());
    let mut decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(damaged)?;
    // The header alone has been read, so a file that claims a huge size costs nothing.
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    // No chunk of metadata is longer than its file, whatever it claims.
    decoder.set_memory_limit(bytes.len());
    let exif = decoder.exif_metadata().ok().flatten().unwrap_or_default();
    let channels = if decoder.has_alpha() { 4 } else { 3 };
    let mut samples = vec![0; width as usize * height as usize * channels];
    decoder.read_image(&mut samples).map_err(damaged)?;
    Ok(assemble((width, height), channels, &samples, &exif))
}

#[cfg(test)]
mod tests {
    use image_webp::{ColorType, WebPEncoder};

    #[test]
    fn alpha_is_read() {
        let (mut file, rgba) = (Vec::new(), [255, 0, 0, 51, 0, 0, 255, 255]);
        WebPEncoder::new(&mut file).encode(&rgba, 2, 1, ColorType::Rgba8).unwrap();
        assert_eq!(super::decode(&file).unwrap().to_rgba(), rgba);
    }
}

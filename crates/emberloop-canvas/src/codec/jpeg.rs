//! JPEG.

use super::{Cause, ImageError, assemble, check_size, container};
use crate::Pixmap;
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::{bytestream::ZCursor, colorspace::ColorSpace, options::DecoderOptions};

pub(super) fn decode(bytes: &[u8]) -> Result<Pixmap, ImageError> {
    let damaged = |error: DecodeErrors| Cause::Damaged("JPEG", error.to_string());
    // This refuses a huge size, and a file that is cut short, which the decoder does not notice.
    let container::Container { exif, .. } = container::read(bytes)?;
    let options =
        DecoderOptions::default().set_strict_mode(false).jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    let size = (width as u32, height as u32);
    check_size(size.0, size.1)?;
    Ok(assemble(size, 3, &decoder.decode().map_err(damaged)?, exif))
}

#[cfg(test)]
mod tests {
    use image::{ExtendedColorType::L8, codecs::jpeg::JpegEncoder};

    #[test]
    fn a_grey_file_as_wide_as_the_limit_is_read() {
        let mut file = Vec::new();
        JpegEncoder::new(&mut file).encode(&[128; 16_384], 16_384, 1, L8).unwrap();
        assert_eq!(super::decode(&file).unwrap().to_rgba(), [128, 128, 128, 255].repeat(16_384));
    }
}

//! PNG.

use super::container::PNG_END;
use super::{Cause, ImageError, assemble, check_size};
use crate::{ImageData, Pixmap};
use png::{BitDepth, ColorType, Decoder, Encoder, EncodingError, Transformations};
use std::io::Cursor;

pub(super) fn decode(bytes: &[u8]) -> Result<Pixmap, ImageError> {
    read(bytes, assemble)
}

/// A PNG's pixels as they are stored, with the colours that premultiplying would lose.
pub fn decode_png_straight(bytes: &[u8]) -> Result<ImageData, ImageError> {
    read(bytes, |(width, height), channels, samples, _| {
        let widened = |pixel: &[u8]| [pixel[0], pixel[0], pixel[0], pixel[1]];
        let rgba = match channels {
            2 => Vec::from_iter(samples.chunks_exact(2).flat_map(widened)),
            _ => samples.to_vec(),
        };
        ImageData::from_rgba(width, height, rgba)
    })?
}

/// Gives what `make` makes of the size, the number of channels, the samples and the Exif data.
fn read<T>(
    bytes: &[u8],
    make: impl FnOnce((u32, u32), usize, &[u8], &[u8]) -> T,
) -> Result<T, ImageError> {
    let damaged = |error: png::DecodingError| Cause::Damaged("PNG", error.to_string());
    // Some of TexturePacker's files stop after their pixels, and browsers show those.
    let whole = if bytes.ends_with(PNG_END) { bytes } else { &[bytes, PNG_END].concat() };
    let mut decoder = Decoder::new(Cursor::new(whole));
    // Every kind of pixel becomes grey and alpha, or RGBA, of a byte each.
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    check_size(width, height)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let channels = reader.output_color_type().0.samples();
    let mut samples = vec![0; width as usize * height as usize * channels];
    reader.next_frame(&mut samples).map_err(damaged)?;
    // Some writers put the Exif data after the pixels. Damage there spoils nothing else.
    let _ = reader.finish();
    let exif = reader.info().exif_metadata.as_deref().unwrap_or_default();
    Ok(make((width, height), channels, &samples, exif))
}

pub(crate) fn encode_png(pixmap: &Pixmap) -> Result<Vec<u8>, ImageError> {
    let mut bytes = Vec::new();
    let mut write = || -> Result<(), EncodingError> {
        let mut encoder = Encoder::new(&mut bytes, pixmap.width(), pixmap.height());
        encoder.set_color(ColorType::Rgba);
        encoder.set_depth(BitDepth::Eight);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&pixmap.to_rgba())?;
        writer.finish()
    };
    write().map_err(|error| Cause::Encoding(error.to_string()))?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_may_lack_its_end_but_none_of_its_pixels() {
        let mut pixmap = Pixmap::new(2, 2);
        pixmap.pixels_mut().fill(0xff10_2030);
        let file = encode_png(&pixmap).unwrap();
        let unended = file.strip_suffix(PNG_END).unwrap();
        assert_eq!(decode(unended).unwrap().pixels(), pixmap.pixels());
        assert!((0..unended.len()).all(|length| decode(&unended[..length]).is_err()));
    }

    #[test]
    fn every_kind_of_pixel_is_read() {
        use {BitDepth::*, ColorType::*};
        let kinds: [(_, _, &[u8], [u8; 4]); 7] = [
            (Grayscale, One, &[0x80], [255; 4]),
            (Grayscale, Sixteen, &[9, 9], [9, 9, 9, 255]),
            (GrayscaleAlpha, Eight, &[255, 51], [255, 255, 255, 51]),
            (Indexed, Two, &[0x40], [0, 255, 0, 51]),
            (Rgb, Eight, &[1, 2, 3], [1, 2, 3, 255]),
            (Rgb, Sixteen, &[1, 1, 2, 2, 3, 3], [1, 2, 3, 255]),
            (Rgba, Sixteen, &[255, 255, 0, 0, 0, 0, 51, 51], [255, 0, 0, 51]),
        ];
        for (color, depth, samples, expected) in kinds {
            let mut file = Vec::new();
            let mut encoder = Encoder::new(&mut file, 1, 1);
            encoder.set_color(color);
            encoder.set_depth(depth);
            if color == Indexed {
                encoder.set_palette(&[0, 0, 0, 0, 255, 0][..]);
                encoder.set_trns(&[255, 51][..]);
            }
            encoder.write_header().unwrap().write_image_data(samples).unwrap();
            assert_eq!(decode(&file).unwrap().to_rgba(), expected, "{color:?} of {depth:?}");
            assert_eq!(decode_png_straight(&file).unwrap().data(), expected);
        }
    }
}

//! Images whose files have the colour multiplied by the alpha already.

use crate::{Read, texture};
use emberloop_canvas::{Image, Pixmap};
use emberloop_core::DecodeContext;
use png::{ColorType, Decoder, Transformations};

pub(super) fn decode(bytes: &[u8], context: &mut DecodeContext) -> Read<Image> {
    let mut image = texture::decode(bytes, context)?;
    // That has multiplied them again. Dividing loses the colour of the faintest pixels, so a PNG's
    // own samples are taken, except on the web, where the decoder would be a further download.
    let samples = if cfg!(target_arch = "wasm32") { None } else { png_samples(bytes, &image) };
    let samples = samples.as_deref().unwrap_or_default().as_chunks().0;
    for (place, pixel) in image.pixmap_mut().pixels_mut().iter_mut().enumerate() {
        let stored = samples.get(place).copied().unwrap_or_else(|| Pixmap::unpremultiply(*pixel));
        *pixel = u32::from_le_bytes(stored.map(|channel| channel.min(stored[3])));
    }
    Ok(image)
}

/// The RGBA of the PNG that gave `image`, if it lies just as that does.
fn png_samples(bytes: &[u8], image: &Image) -> Option<Vec<u8>> {
    let mut decoder = Decoder::new(std::io::Cursor::new(bytes));
    decoder.set_transformations(Transformations::ALPHA | Transformations::STRIP_16);
    let mut reader = decoder.read_info().ok()?;
    let mut samples = vec![0; 4 * image.pixmap().pixels().len()];
    let is_rgba = reader.next_frame(&mut samples).ok()?.color_type == ColorType::Rgba;
    let mut pairs = samples.as_chunks().0.iter().zip(image.pixmap().pixels());
    (is_rgba && pairs.all(|(sample, pixel)| Pixmap::premultiply(*sample) == *pixel))
        .then_some(samples)
}

//! The kinds of image that the editors take, besides those that load as an `Image`.

use super::{Read, aseprite};
use emberloop_canvas::{Image, Pixmap};
use emberloop_core::DecodeContext;

/// Whether a file's name is of a kind that loads as an `Image`.
pub(super) fn is_plain(path: &str) -> bool {
    let extension = path.rsplit('.').next().unwrap_or_default().to_ascii_lowercase();
    !["ase", "aseprite", "gif", "tif", "tiff"].contains(&&*extension)
}

/// An image in which the colour `key` is transparent.
pub(super) fn decode(
    bytes: &[u8],
    key: Option<[u8; 4]>,
    context: &mut DecodeContext,
) -> Read<Image> {
    let mut image = if aseprite::has_signature(bytes) {
        aseprite::first_frame(bytes)?
    } else if bytes.starts_with(b"GIF8") {
        first_frame_of_gif(bytes)
            .map_err(|cause| format!("the GIF image cannot be read: {cause}"))?
    } else {
        emberloop_import::decode_texture(bytes, context)?
    };
    if let Some(key) = key.map(u32::from_le_bytes) {
        let keyed = image.pixmap_mut().pixels_mut().iter_mut().filter(|pixel| **pixel == key);
        keyed.for_each(|pixel| *pixel = 0);
    }
    Ok(image)
}

fn first_frame_of_gif(bytes: &[u8]) -> Result<Image, Box<dyn std::error::Error>> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    options.check_frame_consistency(true);
    let mut decoder = options.read_info(bytes)?;
    let width = usize::from(decoder.width());
    let mut image = Image::transparent(decoder.width().into(), decoder.height().into())?;
    let frame = decoder.read_next_frame()?.ok_or("it has no frame")?;
    let rows = image.pixmap_mut().pixels_mut().chunks_mut(width.max(1)).skip(frame.top.into());
    for (row, colors) in
        rows.zip(frame.buffer.as_chunks().0.chunks(usize::from(frame.width).max(1)))
    {
        let pixels = row.iter_mut().skip(frame.left.into());
        pixels.zip(colors).for_each(|(pixel, color)| *pixel = Pixmap::premultiply(*color));
    }
    Ok(image)
}

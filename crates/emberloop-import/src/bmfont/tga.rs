//! Targa images in grey or true colour, which BMFont writes unless it is told otherwise.

use crate::Read;
use emberloop_canvas::ImageData;

const HEADER_BYTES: usize = 18;

/// The format has no signature, so this goes by the kinds of palette and of picture.
pub(super) fn is_tga(bytes: &[u8]) -> bool {
    bytes.len() >= HEADER_BYTES && matches!(bytes, [_, 0 | 1, 1..=3 | 9..=11, ..])
}

/// `bytes` have passed [`is_tga`].
pub(super) fn decode(bytes: &[u8]) -> Read<ImageData> {
    let (is_in_runs, depth, order) = (bytes[2] & 8 != 0, usize::from(bytes[16] / 8), bytes[17]);
    if bytes[1] != 0 || !matches!((bytes[2] & 7, depth), (2, 3 | 4) | (3, 1)) {
        return Err("this kind of TGA image cannot be read: export the pages as PNG".into());
    }
    let [width, height] = [12, 14].map(|at| u16::from_le_bytes([bytes[at], bytes[at + 1]]));
    let mut rest = bytes.get(HEADER_BYTES + usize::from(bytes[0])..).unwrap_or_default();
    let mut take = |count: usize| rest.split_off(..count).ok_or("the TGA image is cut short");
    let mut page =
        ImageData::new(width.into(), height.into()).map_err(|error| error.to_string())?;
    // How many pixels are left of a packet, and whether they are all one.
    let (mut left, mut repeats, mut pixel) = (0, false, [0; 4]);
    for (row, column) in (0..height).flat_map(|row| (0..width).map(move |column| (row, column))) {
        let is_first = left == 0;
        if is_first {
            let packet = if is_in_runs { take(1)?[0] } else { 0 };
            (left, repeats) = ((packet & 127) + 1, packet >= 128);
        }
        if is_first || !repeats {
            pixel = match *take(depth)? {
                [blue, green, red, alpha] => [red, green, blue, alpha],
                [blue, green, red] => [red, green, blue, 255],
                ref grey => [grey[0], grey[0], grey[0], 255],
            };
        }
        left -= 1;
        let x = if order & 0x10 == 0 { column } else { width - 1 - column };
        let y = if order & 0x20 == 0 { height - 1 - row } else { row };
        page.set_pixel(x.into(), y.into(), pixel);
    }
    Ok(page)
}

//! Phones store photographs on their side and say so in Exif data, and browsers honour that.

use crate::Pixmap;

const ORIENTATION_TAG: usize = 0x112;

/// The upright picture, unless it is that already. Damaged data says nothing.
pub(crate) fn oriented(stored: &Pixmap, exif: &[u8]) -> Option<Pixmap> {
    let orientation = read(exif).filter(|orientation| (2..=8).contains(orientation))?;
    let is_transposed = orientation >= 5;
    let flips_x = matches!(orientation, 2 | 3 | 7 | 8);
    let flips_y = matches!(orientation, 3 | 4 | 6 | 7);
    let (width, height) = (stored.width(), stored.height());
    let (columns, rows) = if is_transposed { (height, width) } else { (width, height) };
    let mut upright = Pixmap::new(columns, rows);
    for (index, pixel) in (0..).zip(upright.pixels_mut()) {
        let (column, row) = (index % columns, index / columns);
        let (x, y) = if is_transposed { (row, column) } else { (column, row) };
        let x = if flips_x { width - 1 - x } else { x };
        let y = if flips_y { height - 1 - y } else { y };
        *pixel = stored.get(x as i32, y as i32);
    }
    Some(upright)
}

/// Exif is laid out as TIFF: a header that points to a count of 12-byte entries.
fn read(exif: &[u8]) -> Option<usize> {
    // Some writers of PNG and WebP keep the prefix that it has in a JPEG.
    let tiff = exif.strip_prefix(b"Exif\0\0").unwrap_or(exif);
    let is_big_endian = match tiff.get(..4)? {
        b"II*\0" => false,
        b"MM\0*" => true,
        _ => return None,
    };
    let number = |at: usize, length: usize| {
        let bytes = tiff.get(at..)?.get(..length)?.iter();
        let append = |number: usize, byte: &u8| number << 8 | usize::from(*byte);
        Some(if is_big_endian { bytes.fold(0, append) } else { bytes.rfold(0, append) })
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|index| directory + 2 + 12 * index);
    let entry = entries.find(|entry| number(*entry, 2) == Some(ORIENTATION_TAG))?;
    // It should be a short, which is type 3, but is met as a long.
    number(entry + 8, if number(entry + 2, 2)? == 4 { 4 } else { 2 })
}

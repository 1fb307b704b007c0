//! Reading and writing image files, within limits.

mod orientation;
#[cfg(any(feature = "jpeg", feature = "webp"))]
mod photo;
mod png;

pub(crate) use orientation::oriented;
pub(crate) use png::encode_png;

use crate::Pixmap;

/// Why an image could not be read or made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ImageError(#[from] Cause);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Cause {
    #[error("the file is empty")]
    Empty,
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
    let name = match bytes {
        [0x89, b'P', b'N', b'G', ..] => return png::decode(bytes),
        [0xff, 0xd8, 0xff, ..] => "JPEG",
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "WebP",
        _ if emberloop_core::is_blank(bytes) => return Err(Cause::Empty.into()),
        _ => return Err(Cause::Unknown.into()),
    };
    #[cfg(any(feature = "jpeg", feature = "webp"))]
    if let Some(format) = image::guess_format(bytes).ok().filter(|found| found.reading_enabled()) {
        return photo::decode(bytes, format, name);
    }
    Err(Cause::FeatureOff(name).into())
}

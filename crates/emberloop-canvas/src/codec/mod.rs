//! Reading and writing image files, within limits.

mod container;
#[cfg(feature = "gif")]
mod gif;
#[cfg(feature = "jpeg")]
mod jpeg;
mod orientation;
#[cfg(feature = "png")]
mod png;
#[cfg(feature = "webp")]
mod webp;

#[cfg(feature = "gif")]
pub use gif::GifWriter;
pub(crate) use orientation::oriented;
#[cfg(feature = "png")]
pub use png::decode_png_straight;
#[cfg(feature = "png")]
pub(crate) use png::encode_png;

use crate::Pixmap;
use emberloop_core::DecodeContext;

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
    #[error("reading {0} images needs the `{feature}` feature of the {owner} crate", owner = if *.0 == "PNG" { "emberloop-canvas" } else { "emberloop" }, feature = .0.to_lowercase())]
    FeatureOff(&'static str),
    #[error("the {0} image is damaged or cut short: {1}")]
    Damaged(&'static str, String),
    #[error("{0}x{1} pixels is over the limit of 16384 on a side and 8192x8192 in all")]
    TooLarge(u32, u32),
    #[error("{0}x{1} pixels take {expected} bytes of RGBA, not {2}", expected = 4 * u64::from(*.0) * u64::from(*.1))]
    WrongLength(u32, u32, usize),
    #[cfg(feature = "png")]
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

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Png,
    Jpeg,
    WebP,
}

impl Format {
    /// A format that is turned off is refused even where a browser could read it, so that the same
    /// files load on every host.
    fn of(bytes: &[u8]) -> Result<Self, Cause> {
        let (format, is_on) = match bytes {
            [0x89, b'P', b'N', b'G', ..] => (Self::Png, cfg!(feature = "png")),
            [0xff, 0xd8, 0xff, ..] => (Self::Jpeg, cfg!(feature = "jpeg")),
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => {
                (Self::WebP, cfg!(feature = "webp"))
            }
            _ if emberloop_core::is_blank(bytes) => return Err(Cause::Empty),
            _ => return Err(Cause::Unknown),
        };
        if is_on { Ok(format) } else { Err(Cause::FeatureOff(format.name())) }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Png => "PNG",
            Self::Jpeg => "JPEG",
            Self::WebP => "WebP",
        }
    }
}

pub(crate) fn decode(bytes: &[u8]) -> Result<Pixmap, ImageError> {
    match Format::of(bytes)? {
        #[cfg(feature = "png")]
        Format::Png => png::decode(bytes),
        #[cfg(feature = "jpeg")]
        Format::Jpeg => jpeg::decode(bytes),
        #[cfg(feature = "webp")]
        Format::WebP => webp::decode(bytes),
        #[cfg(not(all(feature = "png", feature = "jpeg", feature = "webp")))]
        format => Err(Cause::FeatureOff(format.name()).into()),
    }
}

/// As [`decode`], with the host's decoder. It fails until the host has answered.
pub(crate) fn decode_on_host(
    bytes: &[u8],
    context: &mut DecodeContext,
) -> Result<Pixmap, ImageError> {
    let container::Container { size: (width, height), exif, bare } = container::read(bytes)?;
    let name = Format::of(bytes)?.name();
    let rgba = emberloop_core::host_pixels(context, bare);
    let rgba = rgba.map_err(|cause| Cause::Damaged(name, cause))?;
    check_rgba(width, height, &rgba)?;
    Ok(assemble((width, height), 4, &rgba, exif))
}

/// The upright picture of straight samples: grey and alpha, RGB or RGBA.
fn assemble((width, height): (u32, u32), channels: usize, samples: &[u8], exif: &[u8]) -> Pixmap {
    let mut stored = Pixmap::new(width, height);
    for (pixel, sample) in stored.pixels_mut().iter_mut().zip(samples.chunks_exact(channels)) {
        *pixel = Pixmap::premultiply(match *sample {
            [grey, alpha] => [grey, grey, grey, alpha],
            [red, green, blue] => [red, green, blue, 255],
            _ => sample.try_into().unwrap_or_default(),
        });
    }
    oriented(&stored, exif).unwrap_or(stored)
}

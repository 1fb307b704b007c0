//! Pictures that can be drawn.

use crate::codec::{self, ImageError};
use crate::list::{mip_level, unique_id};
use crate::{ImageData, Pixmap};
use emberloop_core::{Color, DecodeContext, Rect, StateHash, StateHasher, Successor, Vec2};
use std::any::Any;
use std::sync::{Arc, OnceLock, Weak};

/// A picture that never changes, unless its file is reloaded. Clones share the pixels, and can go
/// to other threads.
///
/// A side has at most 16,384 pixels, and the whole at most 8192 by 8192.
///
/// On the web the browser decodes image assets, with the same formats and limits, so a game that
/// only draws them downloads no decoder. One that calls `decode`, `pixel`, `get_image_data` or
/// `encode_png` has the engine's decoders too. What it reads comes from those, so its state never
/// depends on the browser.
///
/// ```
/// # use emberloop_canvas::*;
/// # use emberloop_core::*;
/// let red = Image::from_fn(2, 2, |_x, _y| Color::hex(0xff0000))?;
/// assert_eq!(red.pixel(1, 1), [255, 0, 0, 255]);
/// # Ok::<(), ImageError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Image {
    shared: Arc<Shared>,
    pub(crate) newer: Successor<Self>,
}

#[derive(Clone, Debug)]
struct Shared {
    id: u64,
    pixmap: Pixmap,
    original: Option<Original>,
    /// Copies of half the width, half the height, and half of both, once they have been needed.
    halves: [OnceLock<Image>; 3],
    is_opaque: OnceLock<bool>,
}

/// The file that a browser decoded, and what our own decoder makes of it.
#[derive(Clone)]
struct Original {
    file: Box<[u8]>,
    pixels: OnceLock<Option<Pixmap>>,
}

impl std::fmt::Debug for Original {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "Original({} bytes)", self.file.len())
    }
}

impl Image {
    /// Reads a PNG, JPEG or WebP file, recognised by its content.
    pub fn decode(bytes: &[u8]) -> Result<Self, ImageError> {
        codec::decode(bytes).map(Self::from_pixmap)
    }

    /// Has the browser decode an asset's file, so that the game needs no decoder of its own.
    pub(crate) fn decode_on_host(
        bytes: &[u8],
        context: &mut DecodeContext,
    ) -> Result<Self, ImageError> {
        let mut image = Self::from_pixmap(codec::decode_on_host(bytes, context)?);
        let original = Original { file: bytes.into(), pixels: OnceLock::new() };
        Arc::make_mut(&mut image.shared).original = Some(original);
        Ok(image)
    }

    /// The pixels for a game to read, which may decide its state, and so must not be a browser's.
    /// Only a game that reads pixels reaches this, and links the decoders.
    fn exact_pixmap(&self) -> &Pixmap {
        let Shared { pixmap, original, .. } = &**self.latest();
        let Some(Original { file, pixels }) = original else { return pixmap };
        pixels.get_or_init(|| codec::decode(file).ok()).as_ref().unwrap_or(pixmap)
    }

    /// An image from four bytes a pixel (red, green, blue, straight alpha), row by row.
    pub fn from_rgba(width: u32, height: u32, rgba: impl AsRef<[u8]>) -> Result<Self, ImageError> {
        codec::check_rgba(width, height, rgba.as_ref())?;
        Ok(Self::from_pixmap(Pixmap::from_straight(width, height, rgba.as_ref())))
    }

    /// An image with nothing in it.
    pub fn transparent(width: u32, height: u32) -> Result<Self, ImageError> {
        codec::check_size(width, height)?;
        Ok(Self::from_pixmap(Pixmap::new(width, height)))
    }

    /// An image whose colour at each (x, y) is what `color` gives.
    pub fn from_fn(
        width: u32,
        height: u32,
        mut color: impl FnMut(u32, u32) -> Color,
    ) -> Result<Self, ImageError> {
        codec::check_size(width, height)?;
        let mut pixmap = Pixmap::new(width, height);
        for (index, pixel) in (0..).zip(pixmap.pixels_mut()) {
            *pixel = Pixmap::premultiply(color(index % width, index / width).to_rgba8());
        }
        Ok(Self::from_pixmap(pixmap))
    }

    /// The bytes of a PNG file. It fails only for an image with no pixels, which PNG cannot hold.
    #[cfg(feature = "png")]
    pub fn encode_png(&self) -> Result<Vec<u8>, ImageError> {
        codec::encode_png(self.exact_pixmap())
    }

    /// The width in pixels.
    #[inline]
    pub fn width(&self) -> u32 {
        self.pixmap().width()
    }

    /// The height in pixels.
    #[inline]
    pub fn height(&self) -> u32 {
        self.pixmap().height()
    }

    /// The width and height in pixels.
    #[inline]
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width() as f32, self.height() as f32)
    }

    /// The whole image, as a source rectangle.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::new(0.0, 0.0, self.width() as f32, self.height() as f32)
    }

    /// The straight RGBA at (x, y), or transparent black outside the image.
    pub fn pixel(&self, x: i32, y: i32) -> [u8; 4] {
        Pixmap::unpremultiply(self.exact_pixmap().get(x, y))
    }

    /// A copy of the pixels in a rectangle, which may reach outside or have a negative size.
    pub fn get_image_data(
        &self,
        x: i32,
        y: i32,
        width: i32,
        height: i32,
    ) -> Result<ImageData, ImageError> {
        let (left, top) = (x.saturating_add(width.min(0)), y.saturating_add(height.min(0)));
        let mut data = ImageData::new(width.unsigned_abs(), height.unsigned_abs())?;
        let columns = data.width() as i32;
        for (index, rgba) in (0..).zip(data.data_mut().as_chunks_mut().0) {
            *rgba = self
                .pixel(left.saturating_add(index % columns), top.saturating_add(index / columns));
        }
        Ok(data)
    }

    /// An image of a renderer's pixels, with no copy.
    pub fn from_pixmap(pixmap: Pixmap) -> Self {
        Self {
            shared: Arc::new(Shared {
                id: unique_id(),
                pixmap,
                original: None,
                halves: Default::default(),
                is_opaque: OnceLock::new(),
            }),
            newer: Successor::default(),
        }
    }

    /// It turned as Exif data, or the TIFF file that it came from, says.
    #[must_use]
    pub fn oriented(self, exif: &[u8]) -> Self {
        codec::oriented(self.pixmap(), exif).map_or(self, Self::from_pixmap)
    }

    #[inline]
    fn latest(&self) -> &Arc<Shared> {
        &self.newer.last(|image| &image.newer).unwrap_or(self).shared
    }

    /// Keeps its present pixels whatever is reloaded, as a display list must: its commands are cut
    /// to the image's size.
    #[inline]
    pub(crate) fn pin(&mut self) {
        if self.newer.is_open() {
            *self = Self { shared: self.latest().clone(), newer: Successor::default() };
        }
    }

    /// Its premultiplied pixels.
    #[inline]
    pub fn pixmap(&self) -> &Pixmap {
        &self.latest().pixmap
    }

    /// The pixels to change, copied first if a clone shares them.
    pub fn pixmap_mut(&mut self) -> &mut Pixmap {
        self.pin();
        let shared = Arc::make_mut(&mut self.shared);
        (shared.id, shared.original, shared.halves) = (unique_id(), None, Default::default());
        shared.is_opaque.take();
        &mut shared.pixmap
    }

    /// A copy that is half as wide, half as high, or both.
    #[inline]
    pub(crate) fn halved(&self, axes @ [across, down]: [bool; 2]) -> &Self {
        let Shared { pixmap, halves, .. } = &**self.latest();
        halves[usize::from(across) + 2 * usize::from(down) - 1]
            .get_or_init(|| Self::from_pixmap(pixmap.halved(axes)))
    }

    pub(crate) fn is_opaque(&self) -> bool {
        let Shared { pixmap, is_opaque, .. } = &**self.latest();
        *is_opaque.get_or_init(|| pixmap.pixels().iter().all(|pixel| pixel >> 24 == 0xff))
    }

    /// The copy whose pixels come nearest to the device's, if `to_device` at least halves its own.
    pub(crate) fn reduced_for(&self, to_device: kurbo::Affine) -> &Self {
        let [a, b, c, d, ..] = to_device.as_coeffs();
        let squares = [a * a + b * b, c * c + d * d];
        let mut levels = squares.map(|square| mip_level((1.0 / square) as f32));
        let mut image = self;
        while levels != [0; 2] {
            image = image.halved(levels.map(|level| level > 0));
            levels = levels.map(|level| level.saturating_sub(1));
        }
        image
    }

    pub(crate) fn watch(&self) -> Weak<dyn Any + Send + Sync> {
        Arc::<Shared>::downgrade(self.latest())
    }

    /// A number that no other pixels have had, for caches. It differs from run to run, so keep it
    /// out of a game's state.
    #[inline]
    pub fn id(&self) -> u64 {
        self.latest().id
    }
}

/// Images are equal when their pixels are.
impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id() || self.pixmap() == other.pixmap()
    }
}

/// Only the size counts: rasterised pixels may differ slightly from host to host.
impl StateHash for Image {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&(self.width(), self.height()));
    }
}

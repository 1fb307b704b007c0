//! A canvas that has pixels of its own.

use crate::CpuRenderer;
use emberloop_canvas::list::DisplayList;
use emberloop_canvas::{Canvas, FrameSetup, Image, ImageData, ImageError, Pixmap};
use emberloop_core::{StateHash, StateHasher};
use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Drawing is rasterised once this many bytes of it wait, so that memory stays bounded.
const MAX_PENDING_BYTES: usize = 8 << 20;

/// A canvas that keeps its pixels and its state, and whose pixels can be read.
///
/// It has all of [`Canvas`]'s calls, and starts transparent. It can be sent to another thread,
/// drawn there, and sent back, or just the [`Image`] that it made.
///
/// ```
/// # use emberloop_render::*;
/// let mut badge = OffscreenCanvas::new(64, 64)?;
/// badge.set_fill_style("gold");
/// badge.fill_circle((32.0, 32.0), 30.0);
/// assert_eq!(badge.to_image().pixel(32, 32), [255, 215, 0, 255]);
/// # Ok::<(), emberloop_canvas::ImageError>(())
/// ```
pub struct OffscreenCanvas {
    canvas: Canvas,
    /// Locked so that a game's `draw`, which has only `&self`, can ask for the picture.
    backing: Mutex<Backing>,
}

/// Draws a list over what a pixmap holds.
type Rasterize = Box<dyn FnMut(&DisplayList, &mut Pixmap) + Send>;

struct Backing {
    image: Image,
    rasterize: Rasterize,
    /// Whether the canvas's commands are already in the image.
    is_current: bool,
}

impl OffscreenCanvas {
    /// A canvas of this many pixels. The limits are those of [`Image`].
    pub fn new(width: u32, height: u32) -> Result<Self, ImageError> {
        let mut renderer = CpuRenderer::new(0);
        Self::with_rasterizer(width, height, move |list, pixmap| renderer.render_onto(list, pixmap))
    }

    /// A canvas on a renderer of your own. Whenever its picture is needed, `rasterize` is to draw
    /// the list over what the pixmap holds, and leave its size alone.
    pub fn with_rasterizer(
        width: u32,
        height: u32,
        rasterize: impl FnMut(&DisplayList, &mut Pixmap) + Send + 'static,
    ) -> Result<Self, ImageError> {
        let image = Image::transparent(width, height)?;
        let mut canvas = Canvas::new();
        canvas.set_text_provider(emberloop_text::default_provider());
        canvas.begin_frame(FrameSetup::new(width, height));
        canvas.keep_previous_frame();
        let backing = Backing { image, rasterize: Box::new(rasterize), is_current: true };
        Ok(Self { canvas, backing: Mutex::new(backing) })
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.canvas.display_list().width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.canvas.display_list().height
    }

    /// The picture as it is now, to draw, tile or save. Later drawing does not change it.
    ///
    /// No pixels are copied unless the canvas is drawn on while the image is still held.
    pub fn to_image(&self) -> Image {
        self.rendered().image.clone()
    }

    /// Hands over the picture with no copy, and leaves the canvas transparent, its state intact.
    pub fn transfer_to_image(&mut self) -> Image {
        let blank = Image::from_pixmap(Pixmap::new(self.width(), self.height()));
        std::mem::replace(&mut self.rendered().image, blank)
    }

    /// [`Image::get_image_data`] of the picture as it is now.
    pub fn get_image_data(
        &self,
        x: i32,
        y: i32,
        width: i32,
        height: i32,
    ) -> Result<ImageData, ImageError> {
        self.to_image().get_image_data(x, y, width, height)
    }

    fn backing(&self) -> MutexGuard<'_, Backing> {
        self.backing.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn rendered(&self) -> MutexGuard<'_, Backing> {
        let mut guard = self.backing();
        let (backing, list) = (&mut *guard, self.canvas.display_list());
        if !std::mem::replace(&mut backing.is_current, true) && !list.commands.is_empty() {
            (backing.rasterize)(list, backing.image.pixmap_mut());
        }
        guard
    }
}

impl Deref for OffscreenCanvas {
    type Target = Canvas;

    fn deref(&self) -> &Canvas {
        &self.canvas
    }
}

impl DerefMut for OffscreenCanvas {
    #[inline]
    fn deref_mut(&mut self) -> &mut Canvas {
        if self.canvas.display_list().bytes() > MAX_PENDING_BYTES {
            drop(self.rendered());
        }
        let backing = self.backing.get_mut().unwrap_or_else(PoisonError::into_inner);
        if std::mem::take(&mut backing.is_current) {
            self.canvas.discard_commands();
        }
        &mut self.canvas
    }
}

/// It hashes as its [`Image`] does.
impl StateHash for OffscreenCanvas {
    fn hash_state(&self, hasher: &mut StateHasher) {
        self.backing().image.hash_state(hasher);
    }
}

impl std::fmt::Debug for OffscreenCanvas {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "OffscreenCanvas({}x{})", self.width(), self.height())
    }
}

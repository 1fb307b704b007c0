//! Drawing without a [`Game`](crate::Game): a [`Canvas`] records a frame, and a
//! [`CpuRenderer`] turns it into a [`Pixmap`], or a [`FrameRenderer`] into an image, on a GPU.
//!
//! For a single picture, an [`OffscreenCanvas`](crate::OffscreenCanvas) is simpler. To run
//! particles, see [`Timestep`](crate::particles::Timestep).
//!
//! ```
//! use emberloop::Canvas;
//! use emberloop::standalone::{CpuRenderer, FrameSetup, Pixmap};
//!
//! let (mut canvas, mut pixmap) = (Canvas::new(), Pixmap::default());
//! canvas.begin_frame(FrameSetup::new(64, 64));
//! canvas.fill_circle((32.0, 32.0), 30.0);
//! CpuRenderer::new(1).render(canvas.display_list(), &mut pixmap);
//! assert_eq!(pixmap.get(32, 32).to_le_bytes(), [0, 0, 0, 255]);
//! ```

pub use emberloop_canvas::{Capabilities, FrameSetup, PixelRect, Pixmap};
pub use emberloop_render::CpuRenderer;
pub use emberloop_text::default_provider as default_text_provider;

use crate::{Canvas, Image, Renderer, Result};
use emberloop_platform::OffscreenRenderer;

/// Renders a canvas's frames into images, on a GPU or the processor.
///
/// A GPU that fails is opened again, and the processor takes over if it keeps failing. In a browser
/// it has only the processor.
pub struct FrameRenderer(OffscreenRenderer);

impl FrameRenderer {
    /// It fails if `choice` is [`Renderer::Gpu`] and there is none.
    pub fn new(choice: Renderer) -> Result<Self> {
        OffscreenRenderer::new(choice, 0).map(Self)
    }

    /// What to give [`FrameSetup::capabilities`], so that shaders and GPU effects are recorded.
    pub fn capabilities(&self) -> Capabilities {
        self.0.status().capabilities
    }

    /// The GPU's name, if one draws.
    pub fn adapter(&self) -> Option<String> {
        self.0.adapter()
    }

    /// Renders what `canvas` has recorded since `begin_frame`, and waits for the picture.
    pub fn render(&mut self, canvas: &Canvas) -> Image {
        self.0.picture(canvas.display_list(), false)
    }
}

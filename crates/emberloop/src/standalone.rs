//! Drawing without a [`Game`](crate::Game): a [`Canvas`](crate::Canvas) records a frame, and a
//! [`CpuRenderer`] turns it into a [`Pixmap`].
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

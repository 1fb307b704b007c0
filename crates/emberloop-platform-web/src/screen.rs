//! Shows either renderer's frames on a canvas element.

use emberloop_canvas::{Pixmap, list::DisplayList};
use emberloop_core::Result;
use emberloop_platform::{RendererStatus, Screen, SoftwareRenderer};
use std::time::Duration;
use wasm_bindgen::prelude::*;
use web_time::Instant;

#[wasm_bindgen]
extern "C" {
    /// What puts the CPU renderer's pixels on the canvas.
    pub type PixelSink;

    /// `changed` is a rectangle's left, top, width and height.
    #[wasm_bindgen(method)]
    fn put(this: &PixelSink, rgba: &[u8], width: u32, height: u32, changed: &[u32]);
}

/// A renderer, joined to one of a canvas's kinds of context.
pub(crate) trait Output {
    fn status(&self) -> RendererStatus;

    fn adapter(&self) -> Option<String> {
        None
    }

    fn is_alive(&self) -> bool {
        true
    }

    fn present(&mut self, list: &DisplayList) -> Result<()>;
}

/// A GPU that draws on a canvas. With the `gpu` feature, the page gets one from `open_gpu`.
#[wasm_bindgen]
pub struct OpenedGpu(pub(crate) Box<dyn Output>);

struct Pixels {
    sink: PixelSink,
    renderer: SoftwareRenderer,
    is_transparent: bool,
}

impl Output for Pixels {
    fn status(&self) -> RendererStatus {
        self.renderer.status()
    }

    fn present(&mut self, list: &DisplayList) -> Result<()> {
        let (pixmap, changed) = self.renderer.render_changes(list);
        let area = [changed.left as u32, changed.top as u32, changed.width(), changed.height()];
        // A canvas takes straight colours, which opaque pixels are already.
        let straight = self.is_transparent.then(|| Pixmap::to_rgba(pixmap));
        let rgba = straight.as_deref().unwrap_or(bytemuck::cast_slice(pixmap.pixels()));
        self.sink.put(rgba, pixmap.width(), pixmap.height(), &area);
        Ok(())
    }
}

/// A canvas element. It shows nothing until the page attaches a renderer, nor from when a GPU
/// fails until the page attaches another.
pub struct CanvasScreen {
    output: Option<Box<dyn Output>>,
    /// Kept through a lost device, so that nothing is laid out for another renderer meanwhile.
    status: RendererStatus,
    is_transparent: bool,
    stopwatch: Instant,
}

impl CanvasScreen {
    /// `is_transparent` says whether the page can show through it.
    pub fn new(is_transparent: bool) -> Self {
        let (status, stopwatch) = (RendererStatus::CPU, Instant::now());
        Self { output: None, status, is_transparent, stopwatch }
    }

    /// Draws with the CPU renderer from here on.
    pub fn attach_pixels(&mut self, sink: PixelSink) {
        let (renderer, is_transparent) = (SoftwareRenderer::new(1), self.is_transparent);
        self.output = Some(Box::new(Pixels { sink, renderer, is_transparent }));
        self.status = RendererStatus::CPU;
    }

    /// Draws with this GPU from here on.
    pub fn attach_gpu(&mut self, OpenedGpu(output): OpenedGpu) {
        self.status = output.status();
        self.output = Some(output);
    }

    /// Lets go of the canvas, and of all that is on the GPU.
    pub fn detach(&mut self) {
        self.output = None;
    }

    /// Whether it has a renderer that works.
    pub fn is_attached(&self) -> bool {
        self.output.as_ref().is_some_and(|output| output.is_alive())
    }
}

impl Screen for CanvasScreen {
    fn stopwatch(&self) -> Duration {
        self.stopwatch.elapsed()
    }

    fn status(&self) -> RendererStatus {
        self.status
    }

    fn adapter(&self) -> Option<String> {
        self.output.as_ref()?.adapter()
    }

    fn present(&mut self, list: &DisplayList) -> Result<()> {
        let Some(output) = &mut self.output else { return Ok(()) };
        match output.present(list) {
            Ok(()) => self.status = output.status(),
            Err(error) => {
                log::warn!("{error}");
                self.output = None;
            }
        }
        Ok(())
    }
}

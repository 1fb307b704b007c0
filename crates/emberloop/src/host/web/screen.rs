//! Shows either renderer's frames on a canvas element.

use super::Engine;
use crate::Result;
use crate::rendering::{RendererStatus, SoftwareRenderer};
use crate::runner::Screen;
use emberloop_canvas::{Pixmap, list::DisplayList};
#[cfg(feature = "gpu")]
use emberloop_render::gpu::GpuScreen;
use std::time::Duration;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// What puts the CPU renderer's pixels on the canvas.
    pub type PixelSink;

    /// `changed` is a rectangle's left, top, width and height.
    #[wasm_bindgen(method)]
    fn put(this: &PixelSink, rgba: &[u8], width: u32, height: u32, changed: &[u32]);
}

enum Output {
    /// Until one is attached, and from when a GPU fails until the page has opened another.
    None,
    Pixels(PixelSink, Box<SoftwareRenderer>),
    #[cfg(feature = "gpu")]
    Gpu(Box<GpuScreen>),
}

pub(super) struct CanvasScreen {
    output: Output,
    /// Kept through a lost device, so that the game is not laid out for another renderer meanwhile.
    status: RendererStatus,
    is_transparent: bool,
}

impl CanvasScreen {
    pub fn new(is_transparent: bool) -> Self {
        Self { output: Output::None, status: RendererStatus::CPU, is_transparent }
    }

    pub fn adapter(&self) -> Option<String> {
        match &self.output {
            #[cfg(feature = "gpu")]
            Output::Gpu(screen) => Some(screen.renderer().gpu().name()),
            _ => None,
        }
    }
}

impl Screen for CanvasScreen {
    fn stopwatch(&self) -> Duration {
        super::duration(super::now())
    }

    fn status(&self) -> RendererStatus {
        self.status
    }

    fn present(&mut self, list: &DisplayList) -> Result<()> {
        match &mut self.output {
            Output::None => {}
            Output::Pixels(sink, renderer) => {
                let (pixmap, changed) = renderer.render_changes(list);
                let area =
                    [changed.left as u32, changed.top as u32, changed.width(), changed.height()];
                // A canvas takes straight colours, which opaque pixels are already.
                let straight = self.is_transparent.then(|| Pixmap::to_rgba(pixmap));
                let rgba = straight.as_deref().unwrap_or(bytemuck::cast_slice(pixmap.pixels()));
                sink.put(rgba, pixmap.width(), pixmap.height(), &area);
                self.status = renderer.status();
            }
            #[cfg(feature = "gpu")]
            Output::Gpu(screen) => {
                match screen
                    .render(list)
                    .and_then(|()| screen.show([list.width, list.height], false))
                {
                    Ok(_) => self.status = RendererStatus::of(screen.renderer()),
                    Err(error) => {
                        log::warn!("{error}");
                        self.output = Output::None;
                    }
                }
            }
        }
        Ok(())
    }
}

#[wasm_bindgen]
impl Engine {
    pub fn attach_pixels(&mut self, sink: PixelSink) {
        self.screen.output = Output::Pixels(sink, Box::new(SoftwareRenderer::new(1)));
        self.screen.status = RendererStatus::CPU;
        self.runner.invalidate();
    }

    /// Lets go of the canvas, and of all that is on the GPU.
    pub fn detach(&mut self) {
        self.screen.output = Output::None;
    }

    pub fn is_attached(&self) -> bool {
        match &self.screen.output {
            Output::None => false,
            Output::Pixels(..) => true,
            #[cfg(feature = "gpu")]
            Output::Gpu(screen) => screen.renderer().gpu().check().is_ok(),
        }
    }
}

#[cfg(feature = "gpu")]
mod gpu {
    use super::*;

    /// A GPU that draws on a canvas.
    #[wasm_bindgen]
    pub struct OpenedGpu(GpuScreen);

    /// Opens WebGPU or else WebGL2. A failure may leave the canvas with that kind of context.
    #[wasm_bindgen]
    pub async fn open_gpu(
        canvas: JsValue,
        webgpu: bool,
        transparent: bool,
    ) -> Result<OpenedGpu, String> {
        let opened = GpuScreen::on_canvas(canvas, webgpu, transparent).await;
        opened.map(OpenedGpu).map_err(|error| error.to_string())
    }

    #[wasm_bindgen]
    impl Engine {
        pub fn attach_gpu(&mut self, gpu: OpenedGpu) {
            let OpenedGpu(screen) = gpu;
            self.screen.status = RendererStatus::of(screen.renderer());
            self.screen.output = Output::Gpu(Box::new(screen));
            self.runner.invalidate();
        }
    }
}

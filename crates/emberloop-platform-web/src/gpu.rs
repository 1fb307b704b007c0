//! WebGPU and WebGL2.

use crate::screen::{OpenedGpu, Output};
use emberloop_canvas::list::DisplayList;
use emberloop_core::Result;
use emberloop_platform::RendererStatus;
use emberloop_render::gpu::GpuScreen;
use wasm_bindgen::prelude::*;

/// Opens WebGPU or else WebGL2. A failure may leave the canvas with that kind of context.
#[wasm_bindgen]
pub async fn open_gpu(
    canvas: JsValue,
    webgpu: bool,
    transparent: bool,
) -> Result<OpenedGpu, String> {
    let opened = GpuScreen::on_canvas(canvas, webgpu, transparent).await;
    opened.map(|screen| OpenedGpu(Box::new(screen))).map_err(|error| error.to_string())
}

impl Output for GpuScreen {
    fn status(&self) -> RendererStatus {
        RendererStatus::of(self.renderer())
    }

    fn adapter(&self) -> Option<String> {
        Some(self.renderer().gpu().name())
    }

    fn is_alive(&self) -> bool {
        self.renderer().gpu().check().is_ok()
    }

    fn present(&mut self, list: &DisplayList) -> Result<()> {
        self.render(list)?;
        self.show([list.width, list.height], false)?;
        Ok(())
    }
}

//! Either renderer, with no window.

use crate::gpu::{GpuSlot, OffscreenGpu};
use crate::{Renderer, RendererStatus, SoftwareRenderer};
use emberloop_canvas::{Image, list::DisplayList};
use emberloop_core::Result;

/// Renders frames into memory, on a GPU or the processor.
pub struct OffscreenRenderer {
    gpu: GpuSlot<dyn OffscreenGpu>,
    cpu: SoftwareRenderer,
}

impl OffscreenRenderer {
    /// `threads` are those of the CPU renderer.
    pub fn new(choice: Renderer, threads: usize) -> Result<Self> {
        Ok(Self { gpu: GpuSlot::offscreen(choice)?, cpu: SoftwareRenderer::new(threads) })
    }

    /// What it can do, and what its latest frame took.
    pub fn status(&self) -> RendererStatus {
        self.gpu.get().map_or_else(|| self.cpu.status(), |gpu| gpu.status())
    }

    /// The GPU's name, if one draws.
    pub fn adapter(&self) -> Option<String> {
        self.gpu.get().map(|gpu| gpu.name())
    }

    /// Loses the GPU, if one draws, as a driver reset would.
    pub fn lose_device(&self) {
        self.gpu.get().inspect(|gpu| gpu.lose());
    }

    /// Renders a frame, without reading it back.
    pub fn render(&mut self, list: &DisplayList) {
        if self.gpu.with(|gpu, _| gpu.render(list)).is_none() {
            self.cpu.render(list);
        }
    }

    /// The picture of `list`, which is rendered now unless it was the last to be.
    pub fn picture(&mut self, list: &DisplayList, is_rendered: bool) -> Image {
        let read = self.gpu.with(|gpu, is_new| {
            if is_new || !is_rendered {
                gpu.render(list)?;
            }
            gpu.read_frame()
        });
        Image::from_pixmap(read.unwrap_or_else(|| {
            if !is_rendered || self.cpu.pixmap.bounds().is_empty() {
                self.cpu.render(list);
            }
            self.cpu.pixmap.clone()
        }))
    }
}

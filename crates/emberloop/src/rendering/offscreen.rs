//! Either renderer, with no window.

use super::{Renderer, RendererStatus, SoftwareRenderer};
use crate::{Image, Result};
use emberloop_canvas::list::DisplayList;
#[cfg(native_gpu)]
use emberloop_render::gpu::{Gpu, GpuRenderer};

pub(crate) struct OffscreenRenderer {
    #[cfg(native_gpu)]
    gpu: super::GpuSlot<GpuRenderer>,
    cpu: SoftwareRenderer,
}

impl OffscreenRenderer {
    pub fn new(choice: Renderer, threads: usize) -> Result<Self> {
        #[cfg(not(native_gpu))]
        super::check_without_gpu(choice)?;
        Ok(Self {
            #[cfg(native_gpu)]
            gpu: super::GpuSlot::new(choice, |adapter| Gpu::open(adapter).map(GpuRenderer::new))?,
            cpu: SoftwareRenderer::new(threads),
        })
    }

    pub fn status(&self) -> RendererStatus {
        #[cfg(native_gpu)]
        if let Some(renderer) = self.gpu.get() {
            return RendererStatus::of(renderer);
        }
        self.cpu.status()
    }

    /// The GPU's name, if one draws.
    pub fn adapter(&self) -> Option<String> {
        #[cfg(native_gpu)]
        if let Some(renderer) = self.gpu.get() {
            return Some(renderer.gpu().name());
        }
        None
    }

    pub fn lose_device(&self) {
        #[cfg(native_gpu)]
        self.gpu.get().iter().for_each(|renderer| renderer.gpu().lose());
    }

    pub fn render(&mut self, list: &DisplayList) {
        #[cfg(native_gpu)]
        if self.gpu.with(|renderer, _| renderer.render(list)).is_some() {
            return;
        }
        self.cpu.render(list);
    }

    /// The picture of `list`, which is rendered now unless it was the last to be.
    pub fn picture(&mut self, list: &DisplayList, is_rendered: bool) -> Image {
        #[cfg(native_gpu)]
        if let Some(pixmap) = self.gpu.with(|renderer, is_new| {
            if is_new || !is_rendered {
                renderer.render(list)?;
            }
            renderer.read_frame()
        }) {
            return Image::from_pixmap(pixmap);
        }
        if !is_rendered || self.cpu.pixmap.bounds().is_empty() {
            self.cpu.render(list);
        }
        Image::from_pixmap(self.cpu.pixmap.clone())
    }
}

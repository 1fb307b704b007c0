//! The GPU renderer on the system's own drivers.

use super::{Gpu, OffscreenGpu, WindowGpu};
use crate::{Renderer, RendererStatus};
use emberloop_canvas::{Pixmap, list::DisplayList};
use emberloop_core::Result;
use emberloop_render::gpu::{self, Adapter, GpuRenderer, GpuScreen};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use std::fmt::Debug;

fn adapter(choice: Renderer) -> Adapter {
    if choice == Renderer::Gpu { Adapter::Any } else { Adapter::Hardware }
}

pub fn on_window(
    choice: Renderer,
    display: &(impl HasDisplayHandle + Debug + Clone + Send + Sync + 'static),
    window: &(impl HasWindowHandle + HasDisplayHandle + Clone + Send + Sync + 'static),
    transparent: bool,
    prepare: &dyn Fn(),
) -> Result<Option<Box<dyn WindowGpu>>> {
    prepare();
    let screen = GpuScreen::open(display.clone(), window.clone(), adapter(choice), transparent)?;
    Ok(Some(Box::new(screen)))
}

pub fn offscreen(choice: Renderer) -> Result<Option<Box<dyn OffscreenGpu>>> {
    Ok(Some(Box::new(GpuRenderer::new(gpu::Gpu::open(adapter(choice))?))))
}

impl Gpu for GpuRenderer {
    fn status(&self) -> RendererStatus {
        RendererStatus::of(self)
    }

    fn name(&self) -> String {
        self.gpu().name()
    }

    fn lose(&self) {
        self.gpu().lose();
    }

    fn render(&mut self, list: &DisplayList) -> Result<()> {
        Ok(GpuRenderer::render(self, list)?)
    }
}

impl OffscreenGpu for GpuRenderer {
    fn read_frame(&mut self) -> Result<Pixmap> {
        Ok(GpuRenderer::read_frame(self)?)
    }
}

impl Gpu for GpuScreen {
    fn status(&self) -> RendererStatus {
        self.renderer().status()
    }

    fn name(&self) -> String {
        self.renderer().name()
    }

    fn lose(&self) {
        self.renderer().lose();
    }

    fn render(&mut self, list: &DisplayList) -> Result<()> {
        Ok(GpuScreen::render(self, list)?)
    }
}

impl WindowGpu for GpuScreen {
    fn waits_for_display(&self) -> bool {
        !self.renderer().gpu().is_software()
    }

    fn show(&mut self, size: [u32; 2], smooth: bool) -> Result<bool> {
        Ok(GpuScreen::show(self, size, smooth)?)
    }
}

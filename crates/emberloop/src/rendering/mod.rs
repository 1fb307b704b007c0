//! The choice of renderer, and what hosts share in using one.

#[cfg(native_gpu)]
mod gpu;
mod offscreen;

#[cfg(native_gpu)]
pub(crate) use gpu::GpuSlot;
pub(crate) use offscreen::OffscreenRenderer;

use emberloop_canvas::{Capabilities, PixelRect, Pixmap, list::DisplayList};
use emberloop_render::CpuRenderer;

/// What turns drawing into pixels. Both give the same picture, and neither affects the game's state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Renderer {
    /// A real GPU if there is one, and otherwise the processor.
    #[default]
    Auto,
    /// The processor.
    Cpu,
    /// A GPU, or a driver that stands in for one. With neither, the game fails to start.
    Gpu,
}

/// What a renderer can do, and what its latest frame took.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RendererStatus {
    pub on_gpu: bool,
    pub capabilities: Capabilities,
    pub max_side: u32,
    pub redrawn_share: f32,
    pub draw_calls: u32,
    pub uploaded_bytes: u64,
    pub uploaded_texture_bytes: u64,
}

impl RendererStatus {
    pub const CPU: Self = Self {
        on_gpu: false,
        capabilities: Capabilities { shaders: false, compute: false },
        max_side: crate::config::MAX_SIDE,
        redrawn_share: 1.0,
        draw_calls: 0,
        uploaded_bytes: 0,
        uploaded_texture_bytes: 0,
    };

    #[cfg(feature = "gpu")]
    pub fn of(renderer: &emberloop_render::gpu::GpuRenderer) -> Self {
        let stats = renderer.stats();
        Self {
            on_gpu: true,
            capabilities: renderer.capabilities(),
            max_side: renderer.gpu().max_side().min(Self::CPU.max_side),
            redrawn_share: renderer.redrawn_share(),
            draw_calls: stats.draw_calls,
            uploaded_bytes: stats.uploaded_bytes,
            uploaded_texture_bytes: stats.uploaded_texture_bytes,
        }
    }
}

/// Fails if only a GPU will do, in a build that has no way to one.
#[cfg(not(native_gpu))]
pub(crate) fn check_without_gpu(choice: Renderer) -> crate::Result<()> {
    match choice {
        Renderer::Gpu => Err(crate::error::missing_feature("the GPU renderer", "gpu")),
        _ => Ok(()),
    }
}

/// The CPU renderer with a picture of its own.
pub(crate) struct SoftwareRenderer {
    renderer: CpuRenderer,
    pixmap: Pixmap,
}

impl SoftwareRenderer {
    pub fn new(threads: usize) -> Self {
        Self { renderer: CpuRenderer::new(threads), pixmap: Pixmap::new(0, 0) }
    }

    pub fn status(&self) -> RendererStatus {
        RendererStatus { redrawn_share: self.renderer.redrawn_share(), ..RendererStatus::CPU }
    }

    pub fn render(&mut self, list: &DisplayList) -> &Pixmap {
        self.render_changes(list).0
    }

    /// The picture, and a rectangle around what differs from the last.
    pub fn render_changes(&mut self, list: &DisplayList) -> (&Pixmap, PixelRect) {
        let changed = self.renderer.render(list, &mut self.pixmap);
        (&self.pixmap, changed)
    }
}

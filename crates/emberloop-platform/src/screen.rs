//! Where frames go, and the choice of what renders them.

use emberloop_canvas::{Capabilities, PixelRect, Pixmap, list::DisplayList};
use emberloop_core::Result;
use emberloop_render::CpuRenderer;
use std::time::Duration;

/// The most pixels across a surface.
pub const MAX_SIDE: u32 = 8192;

/// Where frames go.
pub trait Screen {
    /// A monotonic time for measuring work. It must never reach a simulation's clock.
    fn stopwatch(&self) -> Duration;

    /// What its renderer can do, and what the latest frame took.
    fn status(&self) -> RendererStatus;

    /// The GPU's name, if one draws.
    fn adapter(&self) -> Option<String> {
        None
    }

    /// Loses the GPU, if there is one, as a driver reset would.
    fn lose_device(&mut self) {}

    /// Renders a frame and shows it. One that is smaller than the surface is stretched over it.
    fn present(&mut self, list: &DisplayList) -> Result<()>;
}

/// How a platform is to render and show frames.
#[derive(Clone, Copy, Debug)]
pub struct ScreenOptions {
    /// What renders.
    pub renderer: Renderer,
    /// The CPU renderer's threads.
    pub threads: usize,
    /// Whether what is behind the surface can show through it.
    pub is_transparent: bool,
    /// Whether a frame is stretched smoothly, and not in square pixels.
    pub is_smooth: bool,
}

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
pub struct RendererStatus {
    /// Whether it is the GPU renderer.
    pub on_gpu: bool,
    /// What it can draw beyond the Canvas model.
    pub capabilities: Capabilities,
    /// The most pixels across a frame.
    pub max_side: u32,
    /// The share of the pixels that were drawn again, from 0 to 1.
    pub redrawn_share: f32,
    /// The draw calls that the GPU was given.
    pub draw_calls: u32,
    /// The bytes that were sent to the GPU.
    pub uploaded_bytes: u64,
    /// Those of them that were textures.
    pub uploaded_texture_bytes: u64,
}

impl RendererStatus {
    /// The CPU renderer, before any frame.
    pub const CPU: Self = Self {
        on_gpu: false,
        capabilities: Capabilities { shaders: false, compute: false },
        max_side: MAX_SIDE,
        redrawn_share: 1.0,
        draw_calls: 0,
        uploaded_bytes: 0,
        uploaded_texture_bytes: 0,
    };

    /// That of a GPU renderer.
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

/// The CPU renderer with a picture of its own.
pub struct SoftwareRenderer {
    renderer: CpuRenderer,
    pub(crate) pixmap: Pixmap,
}

impl SoftwareRenderer {
    /// One that draws on this many threads.
    pub fn new(threads: usize) -> Self {
        Self { renderer: CpuRenderer::new(threads), pixmap: Pixmap::new(0, 0) }
    }

    /// What it can do, and what its latest frame took.
    pub fn status(&self) -> RendererStatus {
        RendererStatus { redrawn_share: self.renderer.redrawn_share(), ..RendererStatus::CPU }
    }

    /// Renders a frame, and gives its picture.
    pub fn render(&mut self, list: &DisplayList) -> &Pixmap {
        self.render_changes(list).0
    }

    /// The picture, and a rectangle around what differs from the last.
    pub fn render_changes(&mut self, list: &DisplayList) -> (&Pixmap, PixelRect) {
        let changed = self.renderer.render(list, &mut self.pixmap);
        (&self.pixmap, changed)
    }

    /// The same with up to `most` rectangles.
    pub fn render_areas(&mut self, list: &DisplayList, most: usize) -> (&Pixmap, Vec<PixelRect>) {
        self.renderer.render(list, &mut self.pixmap);
        (&self.pixmap, self.renderer.changed_areas(most))
    }
}

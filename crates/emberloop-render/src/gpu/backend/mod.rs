//! The little that the renderer asks of a graphics interface.
//!
//! wgpu provides it everywhere but on WebGL2, where wgpu would bring its validator and shader
//! compiler into the page: a third of a small game's download.

#[cfg(target_arch = "wasm32")]
pub(super) mod webgl;
#[cfg(feature = "gpu")]
pub(super) mod wgpu;

use super::blend::Blend;
use super::programs::Program;
use emberloop_canvas::PixelRect;
use emberloop_canvas::list::ShaderProgram;
use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;

/// The entry points of a game's shader.
const SHADER_ENTRIES: [&str; 2] = ["emberloop_vertex", "emberloop_fragment"];

pub(super) struct Texture {
    pub size: [u32; 2],
    raw: Box<dyn Any>,
}

pub(super) struct Buffer {
    pub size: u64,
    raw: Box<dyn Any>,
}

/// The backend's own form of a texture or buffer.
fn own<T: 'static>(raw: &dyn Any) -> &T {
    raw.downcast_ref().expect("a renderer has one backend")
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TextureUse {
    /// RGBA bytes that are written and sampled, with this many levels, each half the size of the last.
    Image(u32),
    /// The same, which can also be drawn on and copied.
    Surface,
    /// Four words to a pixel.
    Records,
}

impl TextureUse {
    fn levels(self) -> u32 {
        if let Self::Image(levels) = self { levels } else { 1 }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum BufferUse {
    Instances,
    Uniforms,
    /// What a compute shader reads.
    Storage,
    /// Instances that a compute shader writes.
    ComputedInstances,
}

/// Where some bytes are on the GPU.
#[derive(Clone)]
pub(super) struct Span {
    pub buffer: Rc<Buffer>,
    pub offset: u64,
    pub bytes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct PipelineKey {
    pub program: Program,
    pub blend: Blend,
    pub is_masked: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Shading {
    /// Its textures are the records, the source and the backdrop.
    Engine(PipelineKey),
    /// A game's shader, by its id. Its textures are the layer and its images.
    Custom(u64),
}

/// Instances, each drawn as a strip of four vertices, or as a point.
pub(super) struct DrawCall<'a> {
    pub shading: Shading,
    pub uniforms: &'a Span,
    pub textures: &'a [&'a Texture],
    pub instances: Option<&'a Span>,
    pub count: u32,
    /// It lies within the target.
    pub scissor: PixelRect,
}

/// A write takes effect at once. Passes and copies wait, in order, for [`submit`](Self::submit).
pub(super) trait Backend: Any {
    /// It starts as zeros.
    fn new_texture(&self, size: [u32; 2], purpose: TextureUse) -> Texture;

    fn new_buffer(&self, size: u64, purpose: BufferUse) -> Buffer;

    fn write_texture(&self, texture: &Texture, level: u32, area: PixelRect, bytes: &[u8]);

    fn write_buffer(&self, buffer: &Buffer, bytes: &[u8]);

    /// The most pixels across one of [`Program::Dots`], if it has those.
    fn largest_dot(&self) -> Option<f32> {
        None
    }

    /// Compiles a pipeline before it is needed.
    fn warm_up(&mut self, key: PipelineKey);

    /// Whether a game's shader can be used yet, or why it never can. It says why only once.
    fn prepare_shader(&mut self, program: &Arc<ShaderProgram>) -> Result<bool, String>;

    /// Frees what has gone out of use, and waits if the GPU is two frames behind.
    fn begin_frame(&mut self);

    /// `clear` is the premultiplied colour that the target starts as, if not what it holds.
    fn begin_pass(&mut self, target: &Texture, clear: Option<[f32; 4]>);

    fn draw(&mut self, call: DrawCall);

    /// Copies `area` to the same place in another surface.
    fn copy(&mut self, from: &Texture, to: &Texture, area: PixelRect);

    fn submit(&mut self);
}

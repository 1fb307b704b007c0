//! The GPU renderer, within the limits of WebGL2 and GLES 3.
//!
//! It has the CPU renderer's design, with shaders for kernels. A long batch's instances go to the GPU
//! as they are (`batches`), and all else becomes instances of one program (`shapes`). Both blend into
//! the same target in one pass, so every operator sees all that came before it. A pass ends early only
//! for an operator that a GPU cannot blend by itself (`blend`), which reads a copy of the target.
//!
//! A frame is drawn on a texture of its own, which the next frame can build on, and then shown.

mod atlas;
mod backend;
mod batches;
mod blend;
mod buffers;
mod clips;
mod custom;
mod device;
mod effects;
mod encoder;
mod groups;
mod images;
#[cfg(feature = "gpu")]
mod limits;
mod paints;
mod paths;
mod planner;
mod programs;
mod records;
#[cfg(feature = "gpu")]
mod screen;
mod shapes;
#[cfg(target_arch = "wasm32")]
mod shared;
mod sprites;
mod textures;

pub use device::{Adapter, Gpu, GpuError};
#[cfg(feature = "gpu")]
pub use screen::GpuScreen;
#[cfg(target_arch = "wasm32")]
pub use shared::{GpuPixels, SharedRenderer};
#[cfg(feature = "gpu")]
pub use wgpu;

use crate::coverage::{Block, Flattener, Rasterizer};
use crate::cpu::Resources;
use crate::damage::Damage;
use crate::layer_cache::LayerCache;
use crate::placement::Placement;
use emberloop_canvas::list::{DisplayList, Draw};
use emberloop_canvas::{Capabilities, Pixmap};
use encoder::Encoder;
use planner::Target;
use textures::{Picture, SurfacePool};

/// A partial redraw repeats a draw call for each rectangle that it reaches. These bound the
/// rectangles, and the instances that the repeats come to.
const MAX_REDRAWN_AREAS: usize = 32;
const MAX_REPEATED_INSTANCES: usize = 1 << 16;

/// What one frame asked of the GPU.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GpuStats {
    /// The draw calls, apart from the one that puts the frame on the screen.
    pub draw_calls: u32,
    /// All the bytes that were sent.
    pub uploaded_bytes: u64,
    /// Those of them that went into textures.
    pub uploaded_texture_bytes: u64,
    /// The bytes of images and glyphs that the GPU holds.
    pub image_bytes: u64,
}

impl GpuStats {
    fn count_texture_bytes(&mut self, bytes: usize) {
        self.uploaded_bytes += bytes as u64;
        self.uploaded_texture_bytes += bytes as u64;
    }
}

/// Draws display lists on a GPU.
pub struct GpuRenderer {
    encoder: Encoder,
    surfaces: SurfacePool,
    images: images::ImageCache,
    layers: LayerCache<Picture>,
    #[cfg(feature = "gpu")]
    compute: backend::wgpu::particles::ParticleCompute,
    /// For glyphs and slight shadows.
    cpu: Resources,
    flattener: Flattener,
    rasterizer: Rasterizer,
    blocks: Vec<Block>,
    /// Those of the current command that wait to be drawn.
    shapes: Vec<shapes::Shape>,
    /// The frame's surface, then those of the groups that are being drawn.
    targets: Vec<Target>,
    /// The latest frame, and whether it is known to be opaque.
    frame: Option<(Picture, bool)>,
    damage: Damage,
    redrawn_share: f32,
}

impl GpuRenderer {
    /// A renderer on `gpu`. Once that is lost, make another of each.
    pub fn new(gpu: Gpu) -> Self {
        let max_side = gpu.max_side();
        Self {
            encoder: Encoder::new(gpu),
            surfaces: SurfacePool::default(),
            images: images::ImageCache::default(),
            layers: LayerCache::new(move |w, h| w.max(h) <= max_side && Pixmap::fits(w, h)),
            #[cfg(feature = "gpu")]
            compute: Default::default(),
            cpu: Resources::new(1, fearless_simd::Level::new()),
            flattener: Flattener::default(),
            rasterizer: Rasterizer::default(),
            blocks: Vec::new(),
            shapes: Vec::new(),
            targets: Vec::new(),
            frame: None,
            damage: Damage::default(),
            redrawn_share: 1.0,
        }
    }

    /// The device that it draws on.
    pub fn gpu(&self) -> &Gpu {
        &self.encoder.gpu
    }

    /// What a canvas may record for it.
    pub fn capabilities(&self) -> Capabilities {
        Capabilities { shaders: true, compute: self.gpu().has_compute() }
    }

    /// What the latest frame took.
    pub fn stats(&self) -> GpuStats {
        GpuStats { image_bytes: self.images.bytes(), ..self.encoder.stats }
    }

    /// The share of its pixels, from 0 to 1, that the latest frame drew.
    pub fn redrawn_share(&self) -> f32 {
        self.redrawn_share
    }

    /// Sends a frame to the GPU, without waiting for it.
    pub fn render(&mut self, list: &DisplayList) -> Result<(), GpuError> {
        self.draw_frame(list, list.background.keep_pixels)
    }

    fn begin_frame(&mut self, list: &DisplayList) -> Result<(), GpuError> {
        self.gpu().check()?;
        self.gpu().check_size(list.width, list.height)?;
        self.encoder.begin_frame();
        self.layers.begin_frame();
        self.surfaces.begin_frame();
        self.images.begin_frame();
        self.cpu.begin_frame();
        #[cfg(feature = "gpu")]
        self.compute.forget_dropped();
        Ok(())
    }

    fn draw_frame(&mut self, list: &DisplayList, keep_pixels: bool) -> Result<(), GpuError> {
        self.begin_frame(list)?;
        let (bounds, max_side) = (list.bounds(), self.gpu().max_side());
        if bounds.is_empty() {
            self.frame = None;
            return Ok(());
        }
        let last = self.frame.take().filter(|(picture, _)| picture.bounds() == bounds);
        let kept = last.as_ref().map(|(_, is_opaque)| *is_opaque).filter(|_| keep_pixels);
        // Pixels that are handed in to be drawn over are not those of the last frame.
        let is_partial = self.damage.update(list, last.is_some()) && !keep_pixels;
        let areas = is_partial.then(|| self.damage.areas(most_areas(list)));
        self.redrawn_share =
            areas.as_ref().map_or(1.0, |a| self.damage.share_of(a.iter().copied()));
        let picture = last.map_or_else(|| self.encoder.new_picture(bounds), |(picture, _)| picture);
        self.targets.push(Target::new(picture, Placement::of_frame(bounds, max_side)));
        self.target().areas = areas;
        match kept {
            Some(is_opaque) => self.target().keep_pixels(is_opaque),
            None => self.draw_background(list.background),
        }
        list.commands.iter().for_each(|command| self.draw(list, command));
        if let Some(tints) = self.damage.tints() {
            tints.commands.iter().for_each(|command| self.draw(&tints, command));
        }
        self.submit();
        self.frame = self.targets.pop().map(|target| (target.picture, target.is_opaque));
        self.gpu().check()
    }
}

/// How many rectangles a partial redraw of `list` can afford.
fn most_areas(list: &DisplayList) -> usize {
    let DisplayList { commands, boxes, discs, quads, sprites, ribbons, glyphs, .. } = list;
    if commands.iter().any(|command| matches!(command.draw, Draw::GpuParticles(_))) {
        return 1;
    }
    let batched =
        boxes.len() + discs.len() + quads.len() + sprites.len() + ribbons.len() + glyphs.len();
    (MAX_REPEATED_INSTANCES / (1 + commands.len() + batched)).clamp(1, MAX_REDRAWN_AREAS)
}

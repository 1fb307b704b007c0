//! Pictures on the GPU, and the pool of surfaces for groups.

use super::backend::Texture;
use super::encoder::Encoder;
use emberloop_canvas::PixelRect;
use emberloop_core::Vec2;
use std::rc::Rc;

/// A spare surface that has gone unused for this many frames is freed.
const IDLE_FRAMES: u32 = 60;
/// Spare surfaces past this many bytes are freed as soon as a frame has not used them.
const SPARE_BYTES: u64 = 128 << 20;

/// Pixels at the top left of a texture.
#[derive(Clone)]
pub(super) struct Picture {
    pub texture: Rc<Texture>,
    pub size: Vec2,
    /// From the picture's pixels to texture coordinates.
    pub per_texel: Vec2,
}

impl Texture {
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.size[0] as f32, self.size[1] as f32)
    }

    pub fn bytes(&self) -> u64 {
        4 * u64::from(self.size[0]) * u64::from(self.size[1])
    }
}

impl Picture {
    /// The first columns and rows of `texture`, as many as `area` has.
    pub fn within(texture: Rc<Texture>, area: PixelRect) -> Self {
        let size = Vec2::new(area.width() as f32, area.height() as f32).min(texture.size());
        Self { per_texel: 1.0 / texture.size(), texture, size }
    }

    pub fn is_same(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.texture, &other.texture)
    }

    pub fn bounds(&self) -> PixelRect {
        PixelRect::of_size(self.size.x as u32, self.size.y as u32)
    }
}

/// Surfaces to draw groups and effects on. One is free when nothing else holds its texture.
#[derive(Default)]
pub(super) struct SurfacePool(Vec<(Rc<Texture>, u32)>);

impl SurfacePool {
    pub fn begin_frame(&mut self) {
        let bytes: u64 = self.0.iter().map(|(texture, _)| texture.bytes()).sum();
        let patience = if bytes > SPARE_BYTES { 0 } else { IDLE_FRAMES };
        self.0.retain(|(_, idle)| *idle <= patience);
        self.0.iter_mut().for_each(|(_, idle)| *idle += 1);
    }

    /// A surface the size of `area`, with anything on it.
    pub fn take(&mut self, encoder: &Encoder, area: PixelRect) -> Picture {
        // Sizes are rounded up, so that a moving or growing group finds its last frame's surface.
        let [width, height] = [area.width(), area.height()].map(|side| {
            let step = (side.next_power_of_two() / 4).clamp(32, 128);
            side.max(1).next_multiple_of(step).min(encoder.gpu.max_side())
        });
        let is_free = |(texture, _): &(Rc<Texture>, u32)| {
            texture.size == [width, height] && Rc::strong_count(texture) == 1
        };
        let index = self.0.iter().position(is_free).unwrap_or_else(|| {
            self.0.push((encoder.new_picture(PixelRect::of_size(width, height)).texture, 0));
            self.0.len() - 1
        });
        self.0[index].1 = 0;
        Picture::within(self.0[index].0.clone(), area)
    }
}

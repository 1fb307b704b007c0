//! Which frame a particle shows, and how that frame fills its rectangle.

use super::look::{FrameArea, SpriteFrame};
use super::{ParticleSprite, Playback, SpriteFit, Texture};
use crate::buffer::BufferWriter;
use crate::random::{self, salt};
use emberloop_core::{Rect, Vec2};

/// An emitter's sprites, with their frames pointing into one list of distinct textures.
#[derive(Debug)]
pub(crate) struct Sheet {
    pub textures: Vec<Texture>,
    sprites: Vec<ParticleSprite>,
}

/// A frame, measured against its texture.
pub(crate) struct FrameMetrics {
    pub source: Rect,
    /// The size of that when upright, and of the frame before it was trimmed.
    pub piece: Vec2,
    pub whole: Vec2,
    /// The whole frame's width and height for each unit of a particle's size.
    pub shape: Vec2,
}

impl FrameMetrics {
    #[inline(always)]
    pub fn new(sprite: &ParticleSprite, frame: &SpriteFrame, texture: Vec2) -> Self {
        let source = match frame.area {
            FrameArea::Pixels(rect) => rect,
            FrameArea::Share(share) => {
                let (corner, size) = (share.position() * texture, share.size() * texture);
                Rect::new(corner.x, corner.y, size.x, size.y)
            }
        };
        let piece =
            if frame.rotated { Vec2::new(source.height, source.width) } else { source.size() };
        let whole = frame.trim.map_or(piece, Rect::size);
        let shape = match sprite.fit {
            SpriteFit::Width => whole / whole.x,
            SpriteFit::Square => Vec2::ONE,
            SpriteFit::Scale => whole,
        };
        Self { source, piece, whole, shape }
    }
}

impl Sheet {
    pub fn new(sprites: &[ParticleSprite]) -> Self {
        let (mut textures, mut sprites) = (Vec::<Texture>::new(), sprites.to_vec());
        let mut places = std::collections::HashMap::new();
        for sprite in &mut sprites {
            for frame in &mut sprite.frames {
                let texture = &sprite.textures[frame.texture];
                frame.texture = *places.entry(texture.identity()).or_insert_with(|| {
                    textures.push(texture.clone());
                    textures.len() - 1
                });
            }
        }
        Self { textures, sprites }
    }

    /// What the particle with this seed shows at `age` seconds, `progress` of the way through life.
    #[inline(always)]
    pub fn frame(&self, seed: u32, age: f32, progress: f32) -> (&ParticleSprite, &SpriteFrame) {
        let pick = |salt, count| match count {
            1 => 0,
            _ => random::index(random::salted(seed, salt), count),
        };
        let sprite = &self.sprites[pick(salt::SPRITE, self.sprites.len())];
        let count = sprite.frames.len();
        let index = match sprite.playback {
            _ if count == 1 => 0,
            Playback::Life => (progress * count as f32) as usize,
            Playback::Pick => pick(salt::FRAME, count),
            Playback::Loop(fps) => (age * fps) as usize % count,
            Playback::LoopFromRandom(fps) => {
                ((age * fps) as usize + pick(salt::FRAME, count)) % count
            }
            Playback::Once(fps) => (age * fps) as usize,
        };
        (sprite, &sprite.frames[index.min(count - 1)])
    }

    /// Writes a sheet of one texture for the GPU.
    pub fn pack(&self, buffer: &mut BufferWriter) {
        let texture = self.textures[0].image().map_or(Vec2::ONE, |image| image.size());
        let places = buffer.put(self.sprites.len() as u32).reserve(self.sprites.len());
        for (place, sprite) in (places..).zip(&self.sprites) {
            let (playback, fps) = match sprite.playback {
                Playback::Life => (0, 0.0),
                Playback::Loop(fps) => (1, fps),
                Playback::LoopFromRandom(fps) => (2, fps),
                Playback::Pick => (2, 0.0),
                Playback::Once(fps) => (3, fps),
            };
            buffer.point_here(place, places - 1).put(playback).put(fps);
            buffer.list(&sprite.frames, |buffer, frame| {
                let FrameMetrics { source, piece, whole, shape } =
                    FrameMetrics::new(sprite, frame, texture);
                let shift =
                    frame.trim.map_or(Vec2::ZERO, |trim| trim.position() + (piece - whole) * 0.5);
                buffer
                    .put(shape)
                    .put(source)
                    .put(shift / whole)
                    .put(piece / whole)
                    .put(frame.rotated);
            });
        }
    }
}

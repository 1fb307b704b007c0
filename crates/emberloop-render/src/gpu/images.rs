//! Images, which are sent to the GPU once.

use super::atlas::Atlas;
use super::encoder::Encoder;
use super::textures::Picture;
use emberloop_canvas::list::{MAX_MIP_LEVEL, halved, watch};
use emberloop_canvas::{Image, Pixmap};
use emberloop_core::Vec2;
use rustc_hash::FxHashMap;
use std::any::Any;
use std::sync::Weak;

/// An image of more pixels joins the atlas only once a frame has gone back to it so often. One that
/// is new in each frame, such as a minimap, would soon fill any atlas.
const SMALL_PIXELS: u64 = 128 * 128;
const RETURNS_TO_JOIN: u32 = 3;

/// It tells when the game has let go of an image.
pub(super) type Watch = Weak<dyn Any + Send + Sync>;

#[derive(Default)]
pub(super) struct ImageCache {
    pub atlas: Atlas,
    /// By id, and by whether the texture has halved copies.
    textures: FxHashMap<(u64, bool), Entry>,
    /// The id of the image that was last located.
    last: u64,
    has_warned: bool,
}

struct Entry {
    image: Watch,
    picture: Picture,
    returns: u32,
}

impl ImageCache {
    pub fn begin_frame(&mut self) {
        self.atlas.forget_dropped();
        self.textures.retain(|_, entry| entry.image.strong_count() > 0);
        self.textures.values_mut().for_each(|entry| entry.returns = 0);
        self.last = 0;
    }

    pub fn bytes(&self) -> u64 {
        let textures = self.textures.iter().map(|(&(_, has_levels), entry)| {
            entry.picture.texture.bytes() * (3 + u64::from(has_levels)) / 3
        });
        textures.sum::<u64>() + self.atlas.bytes()
    }

    /// A picture that holds the image, which may be the atlas, and where in that it starts.
    pub fn locate(&mut self, encoder: &mut Encoder, image: &Image) -> Option<(Picture, Vec2)> {
        let is_return = std::mem::replace(&mut self.last, image.id()) != image.id();
        self.atlas.find(image).or_else(|| {
            let returns = self.textures.get_mut(&(image.id(), false)).map_or(0, |entry| {
                entry.returns += u32::from(is_return);
                entry.returns
            });
            let is_small = (1..=SMALL_PIXELS).contains(&image.pixmap().bounds().area());
            let joins = is_small || returns >= RETURNS_TO_JOIN;
            let shared = joins.then(|| self.atlas.admit(encoder, image)).flatten();
            shared.or_else(|| Some((self.get(encoder, image)?, Vec2::ZERO)))
        })
    }

    /// The form of `quads.wgsl` for a batch of sprites, and their source. That has halved copies once
    /// a batch `shrinks` it.
    pub fn for_batch(
        &mut self,
        encoder: &mut Encoder,
        image: &Image,
        smooth: bool,
        shrinks: impl FnOnce() -> bool,
    ) -> (u32, Option<Picture>) {
        let (key, side) = ((image.id(), true), image.width().max(image.height()));
        let can_halve = smooth && side <= encoder.gpu.max_side() && !image.bounds().is_empty();
        if !(can_halve && (self.textures.contains_key(&key) || shrinks())) {
            return (smooth.into(), self.get(encoder, image));
        }
        let last = side.next_power_of_two().ilog2().min(MAX_MIP_LEVEL);
        let entry = self.textures.entry(key).or_insert_with(|| {
            // A GPU rounds the sides of its levels down, and we round them up.
            let size = [image.width(), image.height()].map(|side| side.next_multiple_of(1 << last));
            let (picture, mut copy) = (encoder.new_image(size, last + 1), image);
            for level in 0..=last {
                copy = if level == 0 { copy } else { halved(copy) };
                encoder.write_pixels(&picture, level, [0, 0], copy.pixmap());
            }
            Entry {
                image: watch(image),
                picture: Picture { size: image.size(), ..picture },
                returns: 0,
            }
        });
        (last + 1, Some(entry.picture.clone()))
    }

    /// The image in a texture of its own. `None` if it has no pixels.
    pub fn get(&mut self, encoder: &mut Encoder, image: &Image) -> Option<Picture> {
        if image.bounds().is_empty() {
            return None;
        }
        let entry = self.textures.entry((image.id(), false)).or_insert_with(|| {
            let (most, width, height) = (encoder.gpu.max_side(), image.width(), image.height());
            let factors = [width, height].map(|side| side.div_ceil(most));
            let smaller = (factors != [1, 1]).then(|| shrunk(image.pixmap(), factors));
            if smaller.is_some() && !std::mem::replace(&mut self.has_warned, true) {
                log::warn!(
                    "a {width}x{height} image is past this GPU's {most} pixels a side, and is drawn \
                     from a smaller copy"
                );
            }
            let pixmap = smaller.as_ref().unwrap_or(image.pixmap());
            let picture = encoder.new_image([pixmap.width(), pixmap.height()], 1);
            encoder.write_pixels(&picture, 0, [0, 0], pixmap);
            let per_texel = picture.per_texel / Vec2::from(factors.map(|factor| factor as f32));
            let picture = Picture { size: image.size(), per_texel, ..picture };
            Entry { image: watch(image), picture, returns: 1 }
        });
        Some(entry.picture.clone())
    }
}

/// A copy in which each pixel is the mean of a block this wide and high.
fn shrunk(pixmap: &Pixmap, [across, down]: [u32; 2]) -> Pixmap {
    let (width, height) = (pixmap.width(), pixmap.height());
    let mut small = Pixmap::new(width.div_ceil(across), height.div_ceil(down));
    let (columns, count) = (small.width(), across * down);
    for (index, pixel) in (0..).zip(small.pixels_mut()) {
        let mut sums = [count / 2; 4];
        for part in 0..count {
            let x = (index % columns * across + part % across).min(width - 1);
            let y = (index / columns * down + part / across).min(height - 1);
            let channels = pixmap.get(x as i32, y as i32).to_le_bytes();
            sums.iter_mut().zip(channels).for_each(|(sum, channel)| *sum += u32::from(channel));
        }
        *pixel = u32::from_le_bytes(sums.map(|sum| (sum / count) as u8));
    }
    small
}

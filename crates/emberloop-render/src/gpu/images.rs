//! Images and glyphs, which are sent to the GPU once.

use super::encoder::Encoder;
use super::textures::Picture;
use crate::coverage::Rasterizer;
use crate::cpu::GlyphCache;
use emberloop_canvas::list::{GlyphOutline, watch};
use emberloop_canvas::{Image, Pixmap};
use emberloop_core::{Rect, Vec2};
use std::any::Any;
use std::collections::HashMap;
use std::sync::Weak;

/// The side of a page of glyphs.
const PAGE: u32 = 1024;
/// When this many pages are full they are all dropped, and the glyphs in use come back.
const MAX_PAGES: usize = 8;

#[derive(Default)]
pub(super) struct ImageCache {
    /// By id. Each goes when the game lets go of its image.
    entries: HashMap<u64, (Weak<dyn Any + Send + Sync>, Picture)>,
    has_warned: bool,
}

impl ImageCache {
    pub fn forget_dropped(&mut self) {
        self.entries.retain(|_, (image, _)| image.strong_count() > 0);
    }

    pub fn bytes(&self) -> u64 {
        self.entries.values().map(|(_, picture)| picture.texture.bytes()).sum()
    }

    /// `None` for an image with no pixels.
    pub fn get(&mut self, encoder: &mut Encoder, image: &Image) -> Option<Picture> {
        if image.bounds().is_empty() {
            return None;
        }
        let entry = self.entries.entry(image.id()).or_insert_with(|| {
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
            let picture = encoder.new_image(pixmap.width(), pixmap.height());
            encoder.write_pixels(&picture, [0, 0], pixmap);
            let per_texel = picture.per_texel / Vec2::from(factors.map(|factor| factor as f32));
            (watch(image), Picture { size: image.size(), per_texel, ..picture })
        });
        Some(entry.1.clone())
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

/// Glyphs, packed on shelves.
pub(super) struct GlyphAtlas {
    drawn: GlyphCache,
    /// By the id of the glyph's image: its page, and where it is on that.
    places: HashMap<u64, (usize, Rect)>,
    pages: Vec<Picture>,
    /// Those of the last page: each one's top, height and filled width.
    shelves: Vec<[u32; 3]>,
}

impl GlyphAtlas {
    pub fn new() -> Self {
        let (places, pages, shelves) = Default::default();
        Self { drawn: GlyphCache::new(), places, pages, shelves }
    }

    pub fn bytes(&self) -> u64 {
        self.pages.iter().map(|page| page.texture.bytes()).sum()
    }

    /// The glyph's page, its place there, and where its top left goes for its origin to be `at`.
    pub fn get(
        &mut self,
        encoder: &mut Encoder,
        rasterizer: &mut Rasterizer,
        outline: &GlyphOutline,
        size: f32,
        at: Vec2,
    ) -> Option<(Picture, Rect, Vec2)> {
        let (image, corner) = self.drawn.get(rasterizer, outline, size, at);
        if image.bounds().is_empty() || image.width().max(image.height()) > PAGE {
            return None;
        }
        let (page, source) = self.places.get(&image.id()).copied().unwrap_or_else(|| {
            let [x, y] = self.find_room(encoder, image.width(), image.height());
            let page = self.pages.len() - 1;
            encoder.write_pixels(&self.pages[page], [x, y], image.pixmap());
            let source = Rect::new(x as f32, y as f32, image.size().x, image.size().y);
            self.places.insert(image.id(), (page, source));
            (page, source)
        });
        Some((self.pages[page].clone(), source, corner))
    }

    /// A free place on the last page.
    fn find_room(&mut self, encoder: &Encoder, width: u32, height: u32) -> [u32; 2] {
        let height = height.next_multiple_of(8);
        let fits = |&[_, tall, filled]: &[u32; 3]| tall == height && filled + width <= PAGE;
        let index = self.shelves.iter().rposition(fits).unwrap_or_else(|| {
            let mut top = self.shelves.last().map_or(PAGE, |[top, tall, _]| top + tall);
            if top + height > PAGE {
                if self.pages.len() == MAX_PAGES {
                    self.pages.clear();
                    self.places.clear();
                }
                self.pages.push(encoder.new_image(PAGE, PAGE));
                self.shelves.clear();
                top = 0;
            }
            self.shelves.push([top, height, 0]);
            self.shelves.len() - 1
        });
        let [top, _, filled] = &mut self.shelves[index];
        *filled += width;
        [*filled - width, *top]
    }
}

//! One texture for glyphs and small images, so that going from one to another takes no draw call.

use super::encoder::Encoder;
use super::images::Watch;
use super::textures::Picture;
use emberloop_canvas::Image;
use emberloop_canvas::list::watch;
use emberloop_core::Vec2;
use rustc_hash::FxHashMap;

/// A full page gives way to an empty one, which is the next larger if a quarter of it was in use.
const PAGES: [[u32; 2]; 3] = [[1024, 1024], [2048, 2048], [4096, 2048]];
/// No glyph is larger, and no image may be.
const LARGEST_SIDE: u32 = 1024;

#[derive(Default)]
pub(super) struct Atlas {
    page: Option<Picture>,
    /// The index of the page's size.
    step: usize,
    /// Both by the id of the image.
    glyphs: FxHashMap<u64, Entry>,
    images: FxHashMap<u64, Entry>,
    /// The room that `images` take.
    image_pixels: u32,
    /// Each one's top, height and filled width.
    shelves: Vec<[u32; 3]>,
}

struct Entry {
    image: Watch,
    corner: Vec2,
    pixels: u32,
}

impl Atlas {
    pub fn bytes(&self) -> u64 {
        self.page.as_ref().map_or(0, |page| page.texture.bytes())
    }

    pub fn forget_dropped(&mut self) {
        self.images.retain(|_, entry| entry.image.strong_count() > 0);
        self.image_pixels = pixels_in_use(&self.images);
        if self.images.is_empty() && self.glyphs.is_empty() {
            *self = Self::default();
        }
    }

    /// The page and the image's place on it, if it has one.
    pub fn find(&self, image: &Image) -> Option<(Picture, Vec2)> {
        let corner = self.images.get(&image.id())?.corner;
        Some((self.page.clone()?, corner))
    }

    /// Gives an image a place, unless images would then leave too little room for glyphs.
    pub fn admit(&mut self, encoder: &mut Encoder, image: &Image) -> Option<(Picture, Vec2)> {
        let [width, height] = page_size(encoder, PAGES.len() - 1);
        let is_small = image.width().max(image.height()) <= LARGEST_SIDE;
        if !is_small || self.image_pixels + room_for(image) > width * height / 8 * 5 {
            return None;
        }
        let entry = self.write(encoder, image);
        self.image_pixels += entry.pixels;
        self.images.insert(image.id(), entry);
        self.find(image)
    }

    pub fn glyph(&mut self, encoder: &mut Encoder, image: &Image) -> (Picture, Vec2) {
        let corner = self.glyphs.get(&image.id()).map(|entry| entry.corner).unwrap_or_else(|| {
            let entry = self.write(encoder, image);
            self.glyphs.entry(image.id()).or_insert(entry).corner
        });
        (self.page.clone().expect("a glyph is on a page"), corner)
    }

    fn write(&mut self, encoder: &mut Encoder, image: &Image) -> Entry {
        let (page, [x, y]) = loop {
            match self.find_room(image.width(), shelf_height(image)) {
                Some(found) => break found,
                None => self.turn_page(encoder, room_for(image)),
            }
        };
        encoder.write_pixels(&page, 0, [x, y], image.pixmap());
        Entry {
            image: watch(image),
            corner: Vec2::new(x as f32, y as f32),
            pixels: room_for(image),
        }
    }

    fn find_room(&mut self, width: u32, height: u32) -> Option<(Picture, [u32; 2])> {
        let page = self.page.clone()?;
        let [page_width, page_height] = page.texture.size;
        let fits = |&[_, tall, filled]: &[u32; 3]| tall == height && filled + width <= page_width;
        let index = self.shelves.iter().rposition(fits).unwrap_or(self.shelves.len());
        if index == self.shelves.len() {
            let top = self.shelves.last().map_or(0, |[top, tall, _]| top + tall);
            (top + height <= page_height).then(|| self.shelves.push([top, height, 0]))?;
        }
        let [top, _, filled] = &mut self.shelves[index];
        *filled += width;
        Some((page, [*filled - width, *top]))
    }

    /// Calls that wait keep the old page, and what is still in use comes back when it is next drawn.
    fn turn_page(&mut self, encoder: &Encoder, wanted: u32) {
        let in_use = pixels_in_use(&self.glyphs) + pixels_in_use(&self.images) + wanted;
        let is_crowded = 16 * u64::from(in_use) > self.bytes() && self.page.is_some();
        let step = (self.step + usize::from(is_crowded)).min(PAGES.len() - 1);
        *self = Self {
            page: Some(encoder.new_image(page_size(encoder, step), 1)),
            step,
            ..Self::default()
        };
    }
}

fn page_size(encoder: &Encoder, step: usize) -> [u32; 2] {
    PAGES[step].map(|side| side.min(encoder.gpu.max_side()))
}

/// Heights are rounded up, so that few shelves are left half empty.
fn shelf_height(image: &Image) -> u32 {
    image.height().next_multiple_of((image.height().next_power_of_two() / 8).max(8))
}

fn room_for(image: &Image) -> u32 {
    image.width() * shelf_height(image)
}

fn pixels_in_use(entries: &FxHashMap<u64, Entry>) -> u32 {
    entries.values().filter(|entry| entry.image.strong_count() > 0).map(|entry| entry.pixels).sum()
}

//! The shapes and pictures of glyphs, read from their fonts once.

use super::color_glyph;
use crate::outline::{self, Pen};
use emberloop_canvas::text::Glyph;
use emberloop_canvas::{Cache, Image};
use kurbo::{Affine, BezPath, Rect};
use skrifa::bitmap::{BitmapData, Origin};
use skrifa::instance::{NormalizedCoord, Size};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use std::collections::HashMap;

const CACHE_BYTES: usize = 16 << 20;

/// One font at one setting of its variations.
pub(super) struct Source<'a> {
    pub font: FontRef<'a>,
    pub coords: &'a [NormalizedCoord],
    /// From the font's units, y up, to ems, y down.
    pub to_ems: Affine,
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    font: (u64, u32),
    coords: Vec<NormalizedCoord>,
    fake_bold: bool,
    slant: Option<u32>,
    glyph: u32,
}

pub(super) struct GlyphStore {
    glyphs: Cache<Key, Option<Glyph>>,
    /// Parley lets go of a system font that it has not used lately. Unless it is held, it comes back
    /// under a new id, and all its glyphs are read and kept again.
    fonts: HashMap<u64, fontique::Blob<u8>>,
}

impl GlyphStore {
    pub fn new() -> Self {
        Self { glyphs: Cache::new(CACHE_BYTES), fonts: HashMap::new() }
    }

    /// A glyph of the run's font, or `None` if it shows nothing.
    pub fn get(&mut self, run: &parley::Run<()>, glyph: u32) -> Option<Glyph> {
        let (font, synthesis) = (run.font(), run.synthesis());
        let key = Key {
            font: (font.data.id(), font.index),
            coords: run
                .normalized_coords()
                .iter()
                .map(|c| NormalizedCoord::from_bits(c.to_bits()))
                .collect(),
            fake_bold: synthesis.embolden(),
            slant: synthesis.skew().map(f32::to_bits),
            glyph,
        };
        if let Some(known) = self.glyphs.get(&key) {
            return known;
        }
        self.fonts.entry(font.data.id()).or_insert_with(|| font.data.clone());
        let font = FontRef::from_index(font.data.data(), font.index).ok()?;
        let to_ems =
            outline::to_ems(font.head().ok()?.units_per_em(), synthesis.skew().unwrap_or(0.0));
        let (source, id) = (Source { font, coords: &key.coords, to_ems }, GlyphId::new(glyph));
        let read = color_glyph::read(&source, id)
            .map(Glyph::Color)
            .or_else(|| source.bitmap(id))
            .or_else(|| source.plain(id, key.fake_bold))
            .or_else(|| (id == GlyphId::NOTDEF).then(|| source.empty_box()));
        self.glyphs.insert(key, read.clone(), read.as_ref().map_or(0, Glyph::bytes));
        read
    }
}

impl Source<'_> {
    /// A glyph's outline in the font's units.
    pub fn outline(&self, id: GlyphId) -> Option<BezPath> {
        let mut pen = Pen::default();
        let settings = (Size::unscaled(), self.coords);
        self.font.outline_glyphs().get(id)?.draw(settings, &mut pen).ok()?;
        Some(pen.0).filter(|path| !path.is_empty())
    }

    fn plain(&self, id: GlyphId, fake_bold: bool) -> Option<Glyph> {
        Some(outline::plain(self.to_ems * self.outline(id)?, fake_bold))
    }

    fn empty_box(&self) -> Glyph {
        let metrics = self.font.glyph_metrics(Size::unscaled(), self.coords);
        let units = metrics.advance_width(GlyphId::NOTDEF).unwrap_or(0.0);
        outline::empty_box((self.to_ems * kurbo::Point::new(units.into(), 0.0)).x)
    }

    fn bitmap(&self, id: GlyphId) -> Option<Glyph> {
        let bitmap = self.font.bitmap_strikes().glyph_for_size(Size::unscaled(), id)?;
        let BitmapData::Png(png) = bitmap.data else { return None };
        let image = Image::decode(png).ok()?;
        let pixel =
            kurbo::Vec2::new(1.0 / f64::from(bitmap.ppem_x), 1.0 / f64::from(bitmap.ppem_y));
        let (width, height) =
            (f64::from(image.width()) * pixel.x, f64::from(image.height()) * pixel.y);
        let bearing =
            self.to_ems * kurbo::Point::new(bitmap.bearing_x.into(), bitmap.bearing_y.into());
        let left = bearing.x + f64::from(bitmap.inner_bearing_x) * pixel.x;
        let edge = bearing.y - f64::from(bitmap.inner_bearing_y) * pixel.y;
        let top = if bitmap.placement_origin == Origin::TopLeft { edge } else { edge - height };
        let bounds = Rect::from_origin_size((left, top), (width, height));
        bounds.is_finite().then(|| Glyph::bitmap(image, bounds))
    }
}

//! The shapes and pictures of glyphs, read from their fonts once.

use super::color_glyph::{self, ColorNode};
use crate::list::{GlyphOutline, unique_id};
use crate::{Cache, Image};
use kurbo::{Affine, BezPath, Rect, Shape, Stroke, StrokeOpts};
use skrifa::bitmap::{BitmapData, Origin};
use skrifa::instance::{NormalizedCoord, Size};
use skrifa::outline::OutlinePen;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use std::collections::HashMap;
use std::sync::Arc;

const CACHE_BYTES: usize = 16 << 20;
/// How much wider the stems of a font with no bold face are made, in ems.
const FAKE_BOLD: f64 = 0.03;

/// What to draw for one glyph, in ems from its origin.
#[derive(Clone)]
pub(crate) enum Glyph {
    Outline(Arc<GlyphOutline>),
    Bitmap(Arc<BitmapGlyph>),
    Color(Arc<[ColorNode]>),
}

pub(crate) struct BitmapGlyph {
    pub bounds: Rect,
    /// The picture, and then copies that each halve the one before.
    levels: Vec<Image>,
}

impl BitmapGlyph {
    /// The smallest copy that is at least `width` pixels wide, so that sampling skips no pixel.
    pub fn at_width(&self, width: f64) -> &Image {
        self.levels
            .iter()
            .rfind(|level| f64::from(level.width()) >= width)
            .unwrap_or(&self.levels[0])
    }
}

impl Glyph {
    fn of_path(path: BezPath) -> Self {
        let (id, bounds) = (unique_id(), path.bounding_box());
        Self::Outline(Arc::new(GlyphOutline { id, path: path.into_elements(), bounds }))
    }

    pub fn bounds(&self) -> Rect {
        match self {
            Self::Outline(outline) => outline.bounds,
            Self::Bitmap(bitmap) => bitmap.bounds,
            Self::Color(nodes) => color_glyph::bounds(nodes),
        }
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Outline(outline) => size_of_val(&outline.path[..]),
            Self::Bitmap(bitmap) => {
                bitmap.levels.iter().map(|l| size_of_val(l.pixmap().pixels())).sum()
            }
            Self::Color(nodes) => color_glyph::bytes(nodes),
        }
    }
}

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
        let unit = 1.0 / f64::from(font.head().ok()?.units_per_em().max(1));
        let slant = f64::from(synthesis.skew().unwrap_or(0.0)).to_radians().tan();
        let to_ems = Affine::new([unit, 0.0, slant * unit, -unit, 0.0, 0.0]);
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
        let mut pen = Pen(BezPath::new());
        let settings = (Size::unscaled(), self.coords);
        self.font.outline_glyphs().get(id)?.draw(settings, &mut pen).ok()?;
        Some(pen.0).filter(|path| !path.is_empty())
    }

    fn plain(&self, id: GlyphId, fake_bold: bool) -> Option<Glyph> {
        let mut path = self.to_ems * self.outline(id)?;
        // Strokes wind clockwise, and so must glyphs if none is to cancel another that it overlaps.
        if path.area() < 0.0 {
            path = path.reverse_subpaths();
        }
        if fake_bold {
            path.extend(kurbo::stroke(
                &path,
                &Stroke::new(FAKE_BOLD),
                &StrokeOpts::default(),
                1e-3,
            ));
        }
        Some(Glyph::of_path(path))
    }

    /// What stands for a missing character in a font whose own glyph for that is blank.
    fn empty_box(&self) -> Glyph {
        let metrics = self.font.glyph_metrics(Size::unscaled(), self.coords);
        let units = metrics.advance_width(GlyphId::NOTDEF).unwrap_or(0.0);
        let advance = (self.to_ems * kurbo::Point::new(units.into(), 0.0)).x;
        let outer = Rect::new(0.1, -0.76, advance.clamp(0.4, 1.0) - 0.1, 0.04);
        let mut path = outer.to_path(0.0);
        path.extend(outer.inset(-0.06).to_path(0.0).reverse_subpaths());
        Glyph::of_path(path)
    }

    fn bitmap(&self, id: GlyphId) -> Option<Glyph> {
        let bitmap = self.font.bitmap_strikes().glyph_for_size(Size::unscaled(), id)?;
        let BitmapData::Png(png) = bitmap.data else { return None };
        let mut levels = vec![Image::decode(png).ok()?];
        let pixel =
            kurbo::Vec2::new(1.0 / f64::from(bitmap.ppem_x), 1.0 / f64::from(bitmap.ppem_y));
        let (width, height) =
            (f64::from(levels[0].width()) * pixel.x, f64::from(levels[0].height()) * pixel.y);
        let bearing =
            self.to_ems * kurbo::Point::new(bitmap.bearing_x.into(), bitmap.bearing_y.into());
        let left = bearing.x + f64::from(bitmap.inner_bearing_x) * pixel.x;
        let edge = bearing.y - f64::from(bitmap.inner_bearing_y) * pixel.y;
        let top = if bitmap.placement_origin == Origin::TopLeft { edge } else { edge - height };
        while let Some(last) = levels.last().filter(|last| last.width() >= 16) {
            levels.push(Image::from_pixmap(last.pixmap().halved()));
        }
        let bounds = Rect::from_origin_size((left, top), (width, height));
        bounds.is_finite().then(|| Glyph::Bitmap(Arc::new(BitmapGlyph { bounds, levels })))
    }
}

struct Pen(BezPath);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to((x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to((x, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.0.quad_to((cx, cy), (x, y));
    }

    fn curve_to(&mut self, c1x: f32, c1y: f32, c2x: f32, c2y: f32, x: f32, y: f32) {
        self.0.curve_to((c1x, c1y), (c2x, c2y), (x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}

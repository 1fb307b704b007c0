//! One face at one weight and style, read by ttf-parser. Lengths are in ems.

use crate::fonts::OwnFace;
use crate::outline::{self, Pen};
use emberloop_canvas::text::{Face, Glyph};
use kurbo::Affine;
use ttf_parser::gpos::{Device, PairAdjustment, PositioningSubtable, ValueRecord};
use ttf_parser::{GlyphId, Tag};

/// How far a font with no italics is slanted, in degrees.
const SLANT: f32 = 14.0;

pub(super) struct Reader<'a> {
    pub id: (usize, usize),
    font: ttf_parser::Face<'a>,
    unit: f64,
    to_ems: Affine,
    fake_bold: bool,
    /// The `kern` feature's lookups. Each adds the first of its tables that has a pair.
    kerning: Vec<Vec<PairAdjustment<'a>>>,
}

impl<'a> Reader<'a> {
    pub fn new(face: &'a OwnFace, wanted: &Face) -> Option<Self> {
        let mut font = ttf_parser::Face::parse(&face.file.bytes, face.index as u32).ok()?;
        let mut vary = |tag: &[u8; 4], value: f32| {
            let tag = Tag::from_bytes(tag);
            font.variation_axes().into_iter().any(|axis| axis.tag == tag)
                && font.set_variation(tag, value).is_some()
        };
        let (info, weight) = (face.info(), wanted.weight.clamp(1, 1000));
        let fake_bold = !vary(b"wght", weight.into()) && weight > info.weights.end() + 200;
        let fake_italic =
            wanted.italic && !vary(b"ital", 1.0) && !vary(b"slnt", -SLANT) && !info.is_italic;
        let to_ems = outline::to_ems(font.units_per_em(), if fake_italic { SLANT } else { 0.0 });
        let (unit, kerning) = (to_ems.as_coeffs()[0], kerning_lookups(&font));
        Some(Self { id: face.id(), font, unit, to_ems, fake_bold, kerning })
    }

    pub fn glyph_id(&self, character: char) -> Option<GlyphId> {
        self.font.glyph_index(character).filter(|id| id.0 != 0)
    }

    pub fn is_colored(&self, id: GlyphId) -> bool {
        let tables = self.font.tables();
        self.font.is_color_glyph(id) || tables.cbdt.is_some() || tables.sbix.is_some()
    }

    /// The ascent and the descent.
    pub fn extent(&self) -> (f64, f64) {
        let [up, down] = [self.font.ascender(), self.font.descender()].map(f64::from);
        (up * self.unit, -down * self.unit)
    }

    pub fn advance(&self, id: GlyphId) -> f64 {
        f64::from(self.font.glyph_hor_advance(id).unwrap_or(0)) * self.unit
    }

    /// What to add to the advance of `left`.
    pub fn kerning(&self, left: GlyphId, right: GlyphId) -> f64 {
        let units = match self.font.tables().kern {
            Some(kern) if self.kerning.is_empty() => {
                let plain = kern
                    .subtables
                    .into_iter()
                    .filter(|table| table.horizontal && !table.variable && !table.has_cross_stream);
                plain.filter_map(|table| table.glyphs_kerning(left, right)).map(f32::from).sum()
            }
            _ => {
                let found = self.kerning.iter().filter_map(|tables| {
                    tables.iter().find_map(|table| adjustment(table, left, right))
                });
                found.map(|value| f32::from(value.x_advance) + self.variation(value)).sum::<f32>()
            }
        };
        f64::from(units) * self.unit
    }

    /// How much the weight changes a pair's kerning, in the font's units. ttf-parser gives this
    /// only for pairs of classes, so a pair that is listed alone keeps the default weight's.
    fn variation(&self, value: ValueRecord) -> f32 {
        let (Some(Device::Variation(row)), Some(gdef)) =
            (value.x_advance_device, self.font.tables().gdef)
        else {
            return 0.0;
        };
        let at = self.font.variation_coordinates();
        gdef.glyph_variation_delta(row.outer_index, row.inner_index, at).map_or(0.0, f32::round)
    }

    /// `None` if it shows nothing.
    pub fn glyph(&self, id: GlyphId) -> Option<Glyph> {
        let mut pen = Pen::default();
        match self.font.outline_glyph(id, &mut pen) {
            Some(_) => Some(outline::plain(self.to_ems * pen.0, self.fake_bold)),
            None => {
                (id.0 == 0 || self.is_colored(id)).then(|| outline::empty_box(self.advance(id)))
            }
        }
    }
}

fn kerning_lookups<'a>(font: &ttf_parser::Face<'a>) -> Vec<Vec<PairAdjustment<'a>>> {
    let Some(gpos) = font.tables().gpos else { return Vec::new() };
    // Each script and language lists the lookups again.
    let mut indices = Vec::new();
    for feature in gpos.features.into_iter().filter(|f| f.tag == Tag::from_bytes(b"kern")) {
        for index in feature.lookup_indices {
            if !indices.contains(&index) && index < gpos.lookups.len() {
                indices.push(index);
            }
        }
    }
    let pairs = |table| match table {
        PositioningSubtable::Pair(pairs) => Some(pairs),
        _ => None,
    };
    let lookups = indices.into_iter().filter_map(|index| gpos.lookups.get(index));
    lookups.map(|lookup| lookup.subtables.into_iter().filter_map(pairs).collect()).collect()
}

/// What a table does to the first of two glyphs.
fn adjustment<'a>(
    table: &PairAdjustment<'a>,
    left: GlyphId,
    right: GlyphId,
) -> Option<ValueRecord<'a>> {
    let index = table.coverage().get(left)?;
    let (first, _) = match table {
        PairAdjustment::Format1 { sets, .. } => sets.get(index)?.get(right)?,
        PairAdjustment::Format2 { classes, matrix, .. } => {
            matrix.get((classes.0.get(left), classes.1.get(right)))?
        }
    };
    Some(first)
}

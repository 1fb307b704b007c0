//! Paths as instances of `strips.wgsl`, and the records of their paints and clipping masks.

use super::GpuRenderer;
use super::programs::Program;
use super::records::Records;
use super::textures::Picture;
use crate::coverage::StripSlice;
use crate::gradient::Geometry;
use bytemuck::{Pod, Zeroable, cast};
use emberloop_canvas::list::{
    ClipPath, Command, GradientShape, Paint, Stop, enclosing_pixels, path_rect,
};
use emberloop_canvas::{FillRule, Repetition};
use kurbo::{Affine, PathEl};

const SOLID_RUN: u32 = u32::MAX;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct StripInstance {
    edges: [u16; 4],
    /// The word of the records at which its coverage starts.
    coverage: u32,
    color: u32,
    paint: u32,
}

/// A strip, and the solid run after it, which may be empty.
struct Span {
    top: u16,
    left: u16,
    edge_end: u16,
    run_end: u16,
    coverage: u32,
}

/// Writes the coverage of one path's strips to the records, and gives their spans.
fn spans<'a>(
    records: &mut Records,
    StripSlice { strips, alphas }: StripSlice<'a>,
) -> impl Iterator<Item = Span> + use<'a> {
    let first_word = 4 * records.push(alphas);
    strips.iter().zip(strips.iter().skip(1)).map(move |(strip, next)| {
        let edge_end = strip.x.saturating_add(((next.alpha_idx() - strip.alpha_idx()) / 4) as u16);
        let run_end = if next.fill_gap() && next.y == strip.y { next.x } else { edge_end };
        let coverage = first_word + strip.alpha_idx() / 4;
        Span { top: strip.y, left: strip.x, edge_end, run_end, coverage }
    })
}

impl GpuRenderer {
    pub(super) fn draw_fill(
        &mut self,
        command: &Command,
        path: &[PathEl],
        bounds: kurbo::Rect,
        rule: FillRule,
        paint: &Paint,
    ) {
        let place = self.place();
        let area = enclosing_pixels(bounds + place.path_offset()).intersect(place.scissor(command));
        if area.is_empty() {
            return;
        }
        let from_target =
            |from_device: &Affine| *from_device * Affine::translate(-place.path_offset());
        let (color, paint, source) = match paint {
            Paint::Solid(color) => (*color, 0, None),
            Paint::Gradient { shape, stops, from_device, alpha } => {
                let records = &mut self.encoder.records;
                (0, gradient(records, *shape, stops, from_target(from_device), *alpha), None)
            }
            Paint::Pattern { image, repetition, from_device, smooth, alpha } => {
                let Some(tile) = self.images.get(&mut self.encoder, image) else { return };
                let (records, mapping) = (&mut self.encoder.records, from_target(from_device));
                (0, pattern(records, &tile, *repetition, mapping, *smooth, *alpha), Some(tile))
            }
            Paint::Shader { call, alpha } => {
                let inner = place.inner(area, place.offset);
                let Some(shaded) = self.run_shader(call, None, inner) else { return };
                self.target().held_bytes += shaded.texture.bytes();
                let mapping = Affine::translate(-path_rect(area).origin().to_vec2());
                (
                    0,
                    pattern(&mut self.encoder.records, &shaded, None, mapping, false, *alpha),
                    Some(shaded),
                )
            }
        };
        let program = if source.is_some() { Program::Pattern } else { Program::Colors };
        let call = self.call(command, program, 0, source);

        self.strips.clear();
        self.rasterizer.fill(
            path,
            bounds,
            rule,
            place.path_offset(),
            place.bounds,
            &mut self.strips,
        );
        let mut instances = Vec::with_capacity(2 * self.strips.count());
        for span in spans(&mut self.encoder.records, self.strips.rows(area)) {
            let parts = [
                (span.left, span.edge_end, span.coverage),
                (span.edge_end, span.run_end, SOLID_RUN),
            ];
            for (left, right, coverage) in parts.into_iter().filter(|part| part.0 < part.1) {
                let edges = [left, span.top, right.min(area.right as u16).max(left), span.top + 4];
                instances.push(StripInstance { edges, coverage, color, paint });
            }
        }
        self.add(call, &instances, area);
    }

    /// What `masked.wgsl` finds a clip's mask by.
    pub(super) fn mask_record(&mut self, clip: &ClipPath) -> [u32; 3] {
        let target = self.targets.last_mut().expect("a frame has a target");
        let (place, records) = (target.place, &mut self.encoder.records);
        let (mask, _) = target.masks.find_or_make(
            clip,
            &mut self.rasterizer,
            place.path_offset(),
            place.bounds,
        );
        *target.mask_records.entry(mask).or_insert_with(|| {
            let (mut rows, mut first_row) = (Vec::<[u32; 4]>::new(), None);
            for span in spans(records, target.masks.rows(mask, place.bounds)) {
                let [left, edge_end, run_end] =
                    [span.left, span.edge_end, span.run_end].map(u32::from);
                let index = records.push(&[[left, edge_end, run_end, span.coverage]]);
                let row = u32::from(span.top / 4);
                let row = (row - *first_row.get_or_insert(row)) as usize;
                rows.resize(row + 1, [index, index, 0, 0]);
                rows[row][1] = index + 1;
            }
            [records.push(&rows), first_row.unwrap_or(0), rows.len() as u32]
        })
    }
}

/// An affine map as the two rows that shaders take.
pub(super) fn map_rows(map: Affine) -> [[f32; 4]; 2] {
    let [a, b, c, d, e, f] = map.as_coeffs().map(|value| value as f32);
    [[a, c, e, 0.0], [b, d, f, 0.0]]
}

fn gradient(
    records: &mut Records,
    shape: GradientShape,
    stops: &[Stop],
    from_target: Affine,
    alpha: f32,
) -> u32 {
    let (geometry, to_geometry) = Geometry::of(shape);
    let first = records.push(&map_rows(to_geometry * from_target));
    records.push(&[match geometry {
        Geometry::Linear => [0.0; 4],
        Geometry::Concentric { slope, at_center } => [1.0, slope, at_center, 0.0],
        Geometry::Cone { distance, radius, growth } => [2.0, distance, radius, growth],
        Geometry::Conic => [3.0, 0.0, 0.0, 0.0],
    }]);
    records.push(&[[alpha.to_bits(), stops.len() as u32, 0, 0]]);
    for (from, to) in stops.iter().zip(stops.iter().skip(1).chain(stops.last())) {
        let steepness = 1.0 / (to.offset - from.offset).max(1e-7);
        records.push(&[[
            from.offset.to_bits(),
            steepness.to_bits(),
            cast(from.color),
            cast(to.color),
        ]]);
    }
    first
}

fn pattern(
    records: &mut Records,
    tile: &Picture,
    repetition: Option<Repetition>,
    from_target: Affine,
    smooth: bool,
    alpha: f32,
) -> u32 {
    let repeats = [Repetition::RepeatX, Repetition::RepeatY]
        .map(|only| repetition.is_some_and(|how| how == Repetition::Repeat || how == only));
    let ends = repeats.map(|repeats| repetition.is_some() && !repeats);
    let mut coefficients = from_target.as_coeffs();
    // Whole tiles are taken off the offset, so that one that has scrolled far stays exact.
    for axis in (0..2).filter(|&axis| repeats[axis]) {
        coefficients[4 + axis] %= f64::from(tile.size[axis]);
    }
    let first = records.push(&map_rows(Affine::new(coefficients)));
    let axes = [repeats[0], repeats[1], ends[0], ends[1]].map(f32::from);
    records.push(&[axes, [alpha, smooth.into(), 0.0, 0.0]]);
    first
}

//! The records of gradients and patterns, as `paints.wgsl` reads them.

use super::GpuRenderer;
use super::records::Records;
use super::textures::Picture;
use crate::gradient::Geometry;
use bytemuck::cast;
use emberloop_canvas::list::{GradientShape, Paint, Stop, path_rect};
use emberloop_canvas::{PixelRect, Repetition};
use kurbo::Affine;

impl GpuRenderer {
    /// A paint's first record, which is 0 for none, and the picture that it reads in `area`.
    /// `None` if it paints nothing there.
    pub(super) fn paint_record(
        &mut self,
        paint: Option<&Paint>,
        area: PixelRect,
    ) -> Option<(u32, Option<Picture>)> {
        let place = self.place();
        let from_target = |from_device: &Affine| from_device.pre_translate(-place.path_offset());
        match paint {
            _ if area.is_empty() => None,
            None => Some((0, None)),
            Some(Paint::Gradient { shape, stops, from_device, alpha }) => {
                let records = &mut self.encoder.records;
                Some((gradient(records, *shape, stops, from_target(from_device), *alpha), None))
            }
            Some(Paint::Pattern { image, repetition, from_device, smooth, alpha }) => {
                let tile = self.images.get(&mut self.encoder, image)?;
                let (records, mapping) = (&mut self.encoder.records, from_target(from_device));
                Some((pattern(records, &tile, *repetition, mapping, *smooth, *alpha), Some(tile)))
            }
            Some(Paint::Shader { call, alpha }) => {
                let shaded = self.run_shader(call, None, place.inner(area, place.offset))?;
                self.target().held_bytes += shaded.texture.bytes();
                let mapping = Affine::translate(-path_rect(area).origin().to_vec2());
                let records = &mut self.encoder.records;
                Some((pattern(records, &shaded, None, mapping, false, *alpha), Some(shaded)))
            }
        }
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
    records.push(&[[4.0, alpha, smooth.into(), 0.0], axes]);
    first
}

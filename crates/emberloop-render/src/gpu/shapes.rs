//! Instances of `shapes.wgsl`, which draws anything but a long batch.

use super::GpuRenderer;
use super::batches::levels;
use super::blend::Blend;
use super::programs::Program;
use super::records::Records;
use super::textures::Picture;
use crate::coverage::Staircase;
use crate::cpu::Blurred;
use bytemuck::{Pod, Zeroable};
use emberloop_canvas::PixelRect;
use emberloop_canvas::list::{Command, Instance, Paint, RoundBox};

/// Room is made after this many, and so a pile under a mixed operator takes no more passes at once.
pub(super) const CHUNK: usize = 256;

/// Where an instance's coverage comes from. Most kinds have the index of their first record.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Solid,
    /// Blocks side by side, each a byte for a pixel.
    Blocks,
    /// A byte for each row.
    Rows,
    /// A record for each edge, from the instance's corner.
    Polygon,
    /// A corner and a scale, a size, and then a byte for each pixel.
    Plane,
    /// The source's pixels, from the place that stands in for a record's index.
    Copy,
    /// A [round box](push_box).
    Box,
    /// Its centre and reach, its axis and steepness, and a record for each step.
    Blurred,
    /// Its centre and half thicknesses, its slabs' normals, its mapping and its limits.
    Sprite,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Shape {
    edges: [u16; 4],
    /// Four bits of kind, four of a small number, and the first record.
    coverage: u32,
    color: u32,
    paint: u32,
    clip: u32,
}

impl Shape {
    /// `area` lies within the target.
    #[inline]
    pub fn new(area: PixelRect, kind: Kind, small: u32, data: u32, color: u32) -> Self {
        let edges = [area.left, area.top, area.right, area.bottom].map(|edge| edge as u16);
        Self { edges, coverage: (kind as u32) << 28 | small << 24 | data, color, paint: 0, clip: 0 }
    }

    pub fn area(&self) -> PixelRect {
        let [left, top, right, bottom] = self.edges.map(i32::from);
        PixelRect::new(left, top, right, bottom)
    }
}

impl GpuRenderer {
    /// Draws the shapes that wait, and says whether any of them `may_overlap`.
    pub(super) fn add_shapes(
        &mut self,
        command: &Command,
        paint: u32,
        source: Option<Picture>,
        may_overlap: bool,
    ) {
        if self.shapes.is_empty() {
            return;
        }
        let (mut shapes, mut call) =
            (std::mem::take(&mut self.shapes), self.call(command, Program::Shapes, 0, source));
        // Each instance carries these itself, so that calls can be joined.
        let clip = std::mem::take(&mut call.uniforms.clip);
        let scissor = std::mem::replace(&mut call.scissor, PixelRect::EVERYWHERE);
        call.key.is_masked = false;
        shapes.iter_mut().for_each(|shape| (shape.paint, shape.clip) = (paint, clip));
        if call.key.blend != Blend::Mixed {
            self.add(call, &shapes, scissor);
        } else if may_overlap && shapes.len() > 1 {
            for (area, level) in levels(&shapes, Shape::area, scissor) {
                self.add(call.clone(), &level, area);
            }
        } else {
            let area = shapes.iter().map(Shape::area).fold(PixelRect::default(), PixelRect::union);
            self.add(call, &shapes, area);
        }
        shapes.clear();
        self.shapes = shapes;
    }

    pub(super) fn draw_boxes(
        &mut self,
        command: &Command,
        boxes: &[RoundBox],
        paint: Option<&Paint>,
    ) {
        let (offset, scissor) = (self.place().offset, self.place().scissor(command));
        for chunk in boxes.chunks(CHUNK) {
            self.make_room();
            let areas = chunk.iter().map(|shape| shape.moved(offset).bounds().intersect(scissor));
            let whole = paint.map(|_| areas.clone().fold(PixelRect::default(), PixelRect::union));
            let Some((paint, source)) = self.paint_record(paint, whole.unwrap_or(scissor)) else {
                continue;
            };
            for (shape, area) in chunk.iter().zip(areas).filter(|(_, area)| !area.is_empty()) {
                self.shapes.push(box_shape(&mut self.encoder.records, &shape.moved(offset), area));
            }
            self.add_shapes(command, paint, source, true);
        }
    }

    /// Draws the `shown` part of a blur's alpha in one colour.
    pub(super) fn draw_plane(
        &mut self,
        command: &Command,
        Blurred { pixmap, area }: &Blurred,
        shown: PixelRect,
        color: u32,
    ) {
        let (records, scale) =
            (&mut self.encoder.records, pixmap.width() as f32 / area.width() as f32);
        let first = records.push(&[[area.left as f32, area.top as f32, scale, scale]]);
        records.push(&[[pixmap.width(), pixmap.height(), 0, 0]]);
        let mut bytes = Vec::from_iter(pixmap.pixels().iter().map(|&pixel| pixel as u8));
        bytes.resize(bytes.len().next_multiple_of(16), 0);
        records.push(&bytes);
        self.shapes
            .extend((!shown.is_empty()).then(|| Shape::new(shown, Kind::Plane, 0, first, color)));
        self.add_shapes(command, 0, None, false);
    }
}

/// Writes the records of a sharp round box.
pub(super) fn push_box(records: &mut Records, shape: &RoundBox) -> u32 {
    let RoundBox { center, axis, half, radius, border, .. } = *shape;
    records.push(&[[center.x, center.y, half.x, half.y], [axis.x, axis.y, radius, border]])
}

fn box_shape(records: &mut Records, shape: &RoundBox, area: PixelRect) -> Shape {
    let RoundBox { center, axis, half, radius, border, blur, color } = *shape;
    if blur > 0.0 {
        let (stairs, reach) = (Staircase::of(shape), half + 3.0 * blur);
        let place = [center.x, center.y, reach.x, reach.y];
        let first = records.push(&[place, [axis.x, axis.y, stairs.steepness, 0.0]]);
        records.push(stairs.steps());
        return Shape::new(area, Kind::Blurred, stairs.steps().len() as u32 - 1, first, color);
    }
    let (min, max) = (center - half, center + half);
    let edges = [min.x, min.y, max.x, max.y];
    if [axis.y, radius, border] == [0.0; 3] && edges.iter().all(|&edge| edge as i32 as f32 == edge)
    {
        let [left, top, right, bottom] = edges.map(|edge| edge as i32);
        let area = area.intersect(PixelRect::new(left, top, right, bottom));
        let area = if area.is_empty() { PixelRect::default() } else { area };
        return Shape::new(area, Kind::Solid, 0, 0, color);
    }
    Shape::new(area, Kind::Box, 0, push_box(records, shape), color)
}

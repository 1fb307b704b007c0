//! Batches, whose instances go to the GPU as they are.

use super::GpuRenderer;
use super::blend::Blend;
use super::programs::Program;
use super::textures::Picture;
use emberloop_canvas::PixelRect;
use emberloop_canvas::list::{
    Command, DiscInstance, Draw, Instance, QuadInstance, QuadShape, RoundBox,
};
use fearless_simd::{Level, dispatch, i32x4, prelude::*};

/// A batch of fewer is drawn as shapes where it can be, which join the draw calls around it.
pub(super) const LONG: usize = 32;
/// The most instances in one draw call.
const CHUNK: usize = 1 << 20;
/// Points pay for many discs that are small, where the vertices are most of the work.
const FEWEST_DOTS: usize = 1024;
const LARGEST_DOT: f32 = 64.0;

impl GpuRenderer {
    pub(super) fn draw_batch<T: Instance>(
        &mut self,
        command: &Command,
        program: Program,
        form: u32,
        source: Option<Picture>,
        instances: &[T],
    ) {
        let place = self.place();
        let start_call = |renderer: &mut Self| {
            renderer.make_room();
            let mut call = renderer.call(command, program, form, source.clone());
            call.uniforms.offset = place.offset;
            if matches!(command.draw, Draw::Quads { shape: QuadShape::Fade, .. }) {
                (call.key.blend, call.uniforms.mixing) = Blend::fade(command.composite);
            }
            call
        };
        for chunk in instances.chunks(CHUNK) {
            let call = start_call(self);
            if call.key.blend != Blend::Mixed {
                self.add(call, chunk, PixelRect::EVERYWHERE);
                continue;
            }
            for (area, level) in levels(
                chunk,
                |instance| instance.moved(place.offset).bounds().inflate(1),
                call.scissor,
            ) {
                let call = start_call(self);
                self.add(call, &level, area);
            }
        }
    }

    pub(super) fn draw_discs(&mut self, command: &Command, soft: bool, discs: &[DiscInstance]) {
        let as_box = |disc: DiscInstance| (disc.radius >= 1.0).then(|| RoundBox::of_disc(disc));
        if !soft && self.draw_as_boxes(command, discs, as_box) {
            return;
        }
        let largest = self.encoder.backend.largest_dot().filter(|_| discs.len() >= FEWEST_DOTS);
        let are_dots = largest.is_some_and(|side| {
            // A point at an edge covers more than its disc's box, which a mixed call would show.
            matches!(self.call(command, Program::Dots, 0, None).key.blend, Blend::Factors(_))
                && largest_radius(discs) <= side.min(LARGEST_DOT) / 2.0 - 1.0
        });
        let program = if are_dots { Program::Dots } else { Program::Discs };
        self.draw_batch(command, program, soft.into(), None, discs);
    }

    pub(super) fn draw_quads(
        &mut self,
        command: &Command,
        shape: QuadShape,
        quads: &[QuadInstance],
    ) {
        if shape != QuadShape::Box || !self.draw_as_boxes(command, quads, RoundBox::of_quad) {
            self.draw_batch(command, Program::Quads, shape as u32, None, quads);
        }
    }

    /// Draws a short batch of round boxes as those, and gives whether it was one.
    fn draw_as_boxes<T: Instance>(
        &mut self,
        command: &Command,
        instances: &[T],
        as_box: fn(T) -> Option<RoundBox>,
    ) -> bool {
        let mut boxes = [RoundBox::default(); LONG];
        let are_boxes = instances.len() < LONG
            && boxes.iter_mut().zip(instances).all(|(slot, &instance)| {
                let is_exact =
                    |shape: &RoundBox| (shape.center.abs() + shape.half).element_sum() < 1e6;
                as_box(instance).filter(is_exact).map(|shape| *slot = shape).is_some()
            });
        if are_boxes {
            self.draw_boxes(command, &boxes[..instances.len()], None);
        }
        are_boxes
    }
}

/// Sorts instances into sets in which none overlap, each with its area. Drawing the sets in turn
/// keeps the order of any two that do.
pub(super) fn levels<T: Copy>(
    instances: &[T],
    area_of: impl Fn(&T) -> PixelRect,
    scissor: PixelRect,
) -> Vec<(PixelRect, Vec<T>)> {
    let (mut grid, mut levels) =
        (Depths::new(scissor, instances.len()), Vec::<(PixelRect, Vec<T>)>::new());
    for instance in instances {
        let area = area_of(instance).intersect(scissor);
        if !area.is_empty() {
            let level = grid.add(area);
            levels.resize_with(levels.len().max(level + 1), Default::default);
            levels[level].0 = levels[level].0.union(area);
            levels[level].1.push(*instance);
        }
    }
    levels
}

/// How many instances are piled on each cell of an area.
struct Depths {
    area: PixelRect,
    cell: u32,
    depths: Vec<u32>,
}

impl Depths {
    fn new(area: PixelRect, instances: usize) -> Self {
        // Smaller cells find more instances apart, and cost more to mark.
        let cell = if instances > 16 { 8 } else { 64 };
        Self {
            area,
            cell,
            depths: vec![0; (area.width().div_ceil(cell) * area.height().div_ceil(cell)) as usize],
        }
    }

    /// Puts one on top of all that it overlaps, and gives its level.
    #[inline(never)]
    fn add(&mut self, part: PixelRect) -> usize {
        let Self { area, cell, ref mut depths } = *self;
        let columns = area.width().div_ceil(cell) as usize;
        let cells =
            |from: i32, to: i32| (from as u32 / cell) as usize..(to as u32).div_ceil(cell) as usize;
        let across = cells(part.left - area.left, part.right - area.left);
        let rows = cells(part.top - area.top, part.bottom - area.top)
            .map(|row| row * columns + across.start..row * columns + across.end);
        let below = rows.clone().flat_map(|row| &depths[row]).max().copied().unwrap_or(0);
        rows.for_each(|row| depths[row].fill(below + 1));
        below as usize
    }
}

/// Floats from zero up have the order of their bits, and so a whole disc is one vector instruction.
fn largest_radius(discs: &[DiscInstance]) -> f32 {
    let words: &[[i32; 4]] = bytemuck::cast_slice(discs);
    let most = dispatch!(Level::new(), simd => {
        let larger = |most: i32x4<_>, disc| most.max(i32x4::load_array_ref(simd, disc));
        words.iter().fold(i32x4::splat(simd, 0), larger).to_array()
    });
    bytemuck::cast::<[i32; 4], DiscInstance>(most).radius
}

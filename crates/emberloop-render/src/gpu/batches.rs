//! Batches, glyphs and whole pictures, as instances.

use super::GpuRenderer;
use super::blend::Blend;
use super::programs::Program;
use super::textures::Picture;
use emberloop_canvas::PixelRect;
use emberloop_canvas::list::{
    Command, DiscInstance, Draw, GlyphInstance, Instance, QuadInstance, QuadShape, SpriteInstance,
};
use emberloop_core::{Rect, Vec2};
use fearless_simd::{Level, dispatch, i32x4, prelude::*};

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
            for (area, level) in levels(chunk, place.offset, call.scissor) {
                let call = start_call(self);
                self.add(call, &level, area);
            }
        }
    }

    pub(super) fn draw_discs(&mut self, command: &Command, soft: bool, discs: &[DiscInstance]) {
        let largest = self.encoder.backend.largest_dot().filter(|_| discs.len() >= FEWEST_DOTS);
        let are_dots = largest.is_some_and(|side| {
            // A point at an edge covers more than its disc's box, which a mixed call would show.
            matches!(self.call(command, Program::Dots, 0, None).key.blend, Blend::Factors(_))
                && largest_radius(discs) <= side.min(LARGEST_DOT) / 2.0 - 1.0
        });
        let program = if are_dots { Program::Dots } else { Program::Discs };
        self.draw_batch(command, program, soft.into(), None, discs);
    }

    pub(super) fn draw_glyphs(
        &mut self,
        command: &Command,
        glyphs: &[GlyphInstance],
        size: f32,
        color: u32,
    ) {
        let place = self.place();
        let (mut page, mut sprites) = (None::<Picture>, Vec::with_capacity(glyphs.len()));
        for glyph in glyphs {
            if glyph.bounds(size).shift(place.offset).intersect(place.scissor(command)).is_empty() {
                continue;
            }
            let at = glyph.position + place.offset;
            let found =
                self.glyphs.get(&mut self.encoder, &mut self.rasterizer, &glyph.outline, size, at);
            let Some((holder, source, corner)) = found else { continue };
            if page
                .as_ref()
                .is_some_and(|page| !std::rc::Rc::ptr_eq(&page.texture, &holder.texture))
            {
                self.draw_batch(command, Program::Sprites, 0, page.take(), &sprites);
                sprites.clear();
            }
            page = Some(holder);
            sprites.push(upright(source, corner - place.offset, color));
        }
        self.draw_batch(command, Program::Sprites, 0, page, &sprites);
    }

    /// Draws a whole picture at its own size, with its top left at `corner` of the target.
    pub(super) fn draw_picture(
        &mut self,
        command: &Command,
        picture: Picture,
        corner: Vec2,
        tint: u32,
    ) {
        let sprite = upright(Rect::new(0.0, 0.0, picture.size.x, picture.size.y), corner, tint);
        let call =
            self.call(command, Program::Sprites, (corner != corner.round()).into(), Some(picture));
        self.add(call, &[sprite], sprite.bounds());
    }
}

fn upright(source: Rect, corner: Vec2, color: u32) -> SpriteInstance {
    let half = source.size() * 0.5;
    let quad =
        QuadInstance { center: corner + half, across: half * Vec2::X, down: half * Vec2::Y, color };
    SpriteInstance { quad, source }
}

/// Sorts instances into sets in which none overlap, each with its area. Drawing the sets in turn
/// keeps the order of any two that do.
fn levels<T: Instance>(
    instances: &[T],
    offset: Vec2,
    scissor: PixelRect,
) -> Vec<(PixelRect, Vec<T>)> {
    // Smaller cells find more instances apart, and cost more to mark.
    let cell = if instances.len() > 16 { 8 } else { 64 };
    let columns = scissor.width().div_ceil(cell) as usize;
    let mut depths = vec![0u32; columns * scissor.height().div_ceil(cell) as usize];
    let mut levels: Vec<(PixelRect, Vec<T>)> = Vec::new();
    for instance in instances {
        let area = instance.moved(offset).bounds().inflate(1).intersect(scissor);
        if area.is_empty() {
            continue;
        }
        let cells =
            |from: i32, to: i32| (from as u32 / cell) as usize..(to as u32).div_ceil(cell) as usize;
        let across = cells(area.left - scissor.left, area.right - scissor.left);
        let rows = cells(area.top - scissor.top, area.bottom - scissor.top)
            .map(|row| row * columns + across.start..row * columns + across.end);
        let below = rows.clone().flat_map(|row| &depths[row]).max().copied().unwrap_or(0);
        let level = below as usize;
        rows.for_each(|row| depths[row].fill(below + 1));
        levels.resize_with(levels.len().max(level + 1), Default::default);
        levels[level].0 = levels[level].0.union(area);
        levels[level].1.push(*instance);
    }
    levels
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

//! Draws sorted passes, one band at a time on each thread.

use super::kernels::{self, Copies, Destination, LANES, Occlusion, Ramp, Shader};
use super::pass::{BAND_HEIGHT, Band, Pass, Picture, Scene, Step};
use super::threads;
use crate::coverage::{Block, Rasterizer, SIDE, cover_box};
use emberloop_canvas::list::{Background, Draw, Instance, is_unbounded};
use emberloop_canvas::{Composite, PixelRect, Pixmap};
use std::sync::{Mutex, PoisonError};

/// One thread's copy of a band. Its rows are padded, so kernels need no code for a ragged end.
#[derive(Default)]
// Threads must not write to the same line of the cache.
#[repr(align(128))]
pub(super) struct Scratch {
    pixels: Vec<u32>,
    /// The coverage of the current clipping path, as white.
    mask: Vec<u32>,
    /// A glyph that waits to be painted, as white.
    stencil: Vec<u32>,
    rasterizer: Rasterizer,
    blocks: Vec<Block>,
    ramps: Vec<Ramp>,
    copies: Copies,
    occlusion: Occlusion,
}

/// It takes a thread for each scratch.
pub(super) fn draw_bands(
    scene: &Scene,
    passes: &[Pass],
    background: Background,
    target: &mut Pixmap,
    scratch: &mut [Scratch],
) {
    let bounds = target.bounds();
    let width = bounds.width() as usize;
    // An odd number of cache lines keeps the rows from competing for the same ones.
    let stride = (width + LANES).next_multiple_of(16) | 16;
    let queue =
        Mutex::new(target.pixels_mut().chunks_mut(width * BAND_HEIGHT as usize).enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    threads::each(scratch, 0, &|_, scratch| {
        scratch.pixels.resize(scratch.pixels.len().max(stride * BAND_HEIGHT as usize), 0);
        while let Some((index, rows)) = next() {
            if background.keep_pixels
                && passes.iter().all(|pass| pass.bands[index].steps.is_empty())
            {
                continue;
            }
            let top = index as i32 * BAND_HEIGHT;
            let whole = PixelRect::new(0, top, bounds.right, top + BAND_HEIGHT).intersect(bounds);
            let mut job = Job { scene, scratch, stride, whole };
            let mut draw = |area| {
                job.load(rows, area, background);
                passes.iter().for_each(|pass| job.run_steps(pass, &pass.bands[index], area));
                job.store(rows, area);
            };
            match scene.damage {
                Some(damage) => damage.runs(index).for_each(draw),
                None => draw(whole),
            }
        }
    });
}

/// The drawing of one band. Pixels of the scratch outside the area that is stored do not matter.
struct Job<'a> {
    scene: &'a Scene<'a>,
    scratch: &'a mut Scratch,
    stride: usize,
    /// The band in the target.
    whole: PixelRect,
}

impl Job<'_> {
    fn load(&mut self, rows: &[u32], area: PixelRect, background: Background) {
        let columns = area.left as usize..area.right as usize;
        let (pixels, stride) = (&mut self.scratch.pixels, self.stride);
        for ((index, y), row) in
            (area.top..).enumerate().zip(rows.chunks(self.whole.right as usize))
        {
            let (above, line) = pixels.split_at_mut(index * stride);
            let is_as_above = index > 0 && y != background.view.top && y != background.view.bottom;
            if background.keep_pixels {
                line[columns.clone()].copy_from_slice(&row[columns.clone()]);
            } else if is_as_above {
                // In wasm a copy is the system's, and a fill goes a pixel at a time.
                line[columns.clone()]
                    .copy_from_slice(&above[(index - 1) * stride..][columns.clone()]);
            } else {
                fill_background(line, y, area, background);
            }
        }
    }

    fn store(&self, rows: &mut [u32], area: PixelRect) {
        let columns = area.left as usize..area.right as usize;
        for (line, row) in
            self.scratch.pixels.chunks(self.stride).zip(rows.chunks_mut(self.whole.right as usize))
        {
            row[columns.clone()].copy_from_slice(&line[columns.clone()]);
        }
    }

    fn run_steps(&mut self, pass: &Pass, band: &Band, redrawn: PixelRect) {
        let mut painted_mask = None;
        for step in &band.steps {
            let area = step.area.intersect(redrawn);
            if area.is_empty() {
                continue;
            }
            if let Some(mask) = step.clip.map(|index| pass.clips[index as usize])
                && !painted_mask.is_some_and(|(painted, part): (_, PixelRect)| {
                    painted == mask && part.contains(area)
                })
            {
                // A clip that is used twice is likely to be used again, anywhere.
                let is_reused = painted_mask.is_some_and(|(painted, _)| painted == mask);
                let area = if is_reused { mask.area.intersect(redrawn).union(area) } else { area };
                let Scratch { mask: pixels, pixels: band, .. } = self.scratch;
                pixels.resize(band.len(), 0);
                let (level, composite) = (self.scene.level, Composite::Copy);
                let to = Destination {
                    level,
                    pixels,
                    mask: None,
                    stride: self.stride,
                    top: redrawn.top,
                    area,
                    composite,
                };
                kernels::paint_mask(to, &pass.masks, &mask);
                painted_mask = Some((mask, area));
            }
            self.run_step(step, band, area);
        }
    }

    fn run_step(&mut self, step: &Step, band: &Band, area: PixelRect) {
        let (Scene { level, list, place, .. }, range) = (*self.scene, step.range());
        let Scratch { pixels, mask, stencil, rasterizer, blocks, ramps, copies, occlusion } =
            self.scratch;
        let (mask, composite) = (step.clip.map(|_| &mask[..]), step.composite);
        let to = Destination {
            level,
            pixels,
            mask,
            stride: self.stride,
            top: self.whole.top,
            area,
            composite,
        };
        // Coverage is worked out for the whole band, so that it does not depend on what is redrawn.
        let whole = step.area.intersect(self.whole);
        let offset = place.path_offset();
        if let Some((rule, brush)) = step.path {
            let ((color, paint), edges) = (brush.split(), &band.edges.items[range]);
            blocks.clear();
            rasterizer.cover(level, edges, rule, step.area, whole.top..whole.bottom, blocks);
            let shader = list.paint(paint).map(|paint| Shader::new(paint, offset, ramps));
            return kernels::fill_blocks(to, blocks, &shader.unwrap_or(Shader::Solid(color)));
        }
        let draw = &self.scene.commands[step.command as usize].draw;
        let paint = match draw {
            Draw::Glyphs { style, .. } => style.brush.split().1,
            Draw::Boxes { paint, .. } => *paint,
            _ => None,
        };
        let shader = list.paint(paint).map(|paint| Shader::new(paint, offset, ramps));
        match draw {
            Draw::Boxes { .. } => {
                for shape in &band.boxes.items[range] {
                    let (center, reach) = shape.extent();
                    let own = kernels::pixels_within(center, reach, whole);
                    if !own.intersect(area).is_empty() {
                        blocks.clear();
                        cover_box(level, shape, own, 1, blocks);
                        let to = Destination {
                            pixels: &mut *to.pixels,
                            area: own.intersect(area),
                            ..to
                        };
                        kernels::fill_blocks(
                            to,
                            blocks,
                            shader.as_ref().unwrap_or(&Shader::Solid(shape.color)),
                        );
                    }
                }
            }
            Draw::Discs { soft, .. } => kernels::fill_discs(to, &band.discs.items[range], *soft),
            Draw::Quads { shape, .. } => kernels::fill_quads(to, &band.quads.items[range], *shape),
            Draw::Sprites { image, smooth, .. } => {
                let sprites = &band.sprites.items[range];
                let areas = occlusion.visible_areas(&to, sprites, image);
                kernels::draw_sprites(to, sprites, areas, image, *smooth, copies)
            }
            Draw::Ribbon(_) => kernels::fill_ribbon(to, &band.ribbons.items[range]),
            _ if shader.is_none() && !is_unbounded(composite) => {
                kernels::draw_pictures(to, &self.scene.pictures[range], copies);
            }
            _ => {
                for picture in &self.scene.pictures[range] {
                    let to = Destination {
                        pixels: &mut *to.pixels,
                        area: picture.area.intersect(area),
                        ..to
                    };
                    match &shader {
                        _ if to.area.is_empty() => {}
                        Some(shader) => {
                            cover_picture(&to, picture, stencil, blocks, copies);
                            kernels::fill_blocks(to, blocks, shader);
                        }
                        None => kernels::replace(to, picture.image.pixmap(), &picture.sprite),
                    }
                }
            }
        }
    }
}

/// Makes `blocks` the alpha that a picture has in the destination's area.
fn cover_picture(
    to: &Destination,
    picture: &Picture,
    stencil: &mut Vec<u32>,
    blocks: &mut Vec<Block>,
    copies: &mut Copies,
) {
    let (area, stride) = (
        PixelRect::of_size(to.area.width(), to.area.height()),
        to.area.width() as usize + 2 * LANES,
    );
    stencil.clear();
    stencil.resize(stride * (area.height() as usize).next_multiple_of(8), 0);
    let (level, composite) = (to.level, Composite::Lighter);
    let sprite = picture.sprite.moved(-to.area.corner());
    let to_stencil =
        Destination { level, pixels: stencil, mask: None, stride, top: 0, area, composite };
    kernels::draw_sprites(to_stencil, &[sprite], &[], &picture.image, true, copies);
    blocks.clear();
    for y in (0..area.bottom).step_by(SIDE as usize) {
        for x in (0..area.right).step_by(SIDE as usize) {
            let rows = std::array::from_fn(|row| {
                let pixels = &stencil[(y as usize + row) * stride + x as usize..][..8];
                u64::from_le_bytes(std::array::from_fn(|column| pixels[column] as u8))
            });
            blocks.push(Block { x: to.area.left + x, y: to.area.top + y, count: 1, rows });
        }
    }
}

fn fill_background(line: &mut [u32], y: i32, area: PixelRect, background: Background) {
    let inside = PixelRect { top: y, bottom: y + 1, ..area }.intersect(background.view);
    let (left, right) =
        if inside.is_empty() { (area.left, area.left) } else { (inside.left, inside.right) };
    line[area.left as usize..left as usize].fill(background.bars);
    line[left as usize..right as usize].fill(background.color);
    line[right as usize..area.right as usize].fill(background.bars);
}

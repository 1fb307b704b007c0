//! Draws a pass, one band at a time, on as many threads as it is worth.

use super::kernels::{self, Destination, LANES, Shader};
use super::pass::{BAND_HEIGHT, Band, Kind, Pass};
use crate::damage::Damage;
use emberloop_canvas::list::{Background, BatchKind};
use emberloop_canvas::{Composite, PixelRect, Pixmap};
use fearless_simd::Level;
use std::sync::{Mutex, PoisonError};

/// One thread's copy of a band. Its rows are padded, so kernels need no code for a ragged end.
#[derive(Default)]
pub(super) struct Scratch {
    pixels: Vec<u32>,
    /// The coverage of the current clipping path, as white.
    mask: Vec<u32>,
}

pub(super) fn draw_bands(
    pass: &Pass,
    target: &mut Pixmap,
    damage: Option<&Damage>,
    level: Level,
    threads: usize,
    scratch: &mut Vec<Scratch>,
) {
    let bounds = target.bounds();
    let width = bounds.width() as usize;
    // An odd number of cache lines keeps the rows from competing for the same ones.
    let stride = (width + LANES).next_multiple_of(16) | 16;
    let bands = target.pixels_mut().chunks_mut(width * BAND_HEIGHT as usize).zip(&pass.bands);
    let queue = Mutex::new(bands.enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = |scratch: &mut Scratch| {
        let length = scratch.pixels.len().max(stride * BAND_HEIGHT as usize);
        scratch.pixels.resize(length, 0);
        while let Some((index, (rows, band))) = next() {
            if pass.background.keep_pixels && band.steps.is_empty() {
                continue;
            }
            let top = index as i32 * BAND_HEIGHT;
            let mut job = Job { pass, band, level, scratch, stride, top, rows, width };
            match damage {
                Some(damage) => damage.runs(index).for_each(|area| job.draw(area)),
                None => job.draw(
                    PixelRect::new(0, top, bounds.right, top + BAND_HEIGHT).intersect(bounds),
                ),
            }
        }
    };
    // Waking a thread costs about as much as filling this many pixels.
    let is_large =
        bounds.area() + 8 * pass.held_bytes as u64 > 150_000 && bounds.bottom > BAND_HEIGHT;
    in_parallel(scratch, if is_large { threads } else { 1 }, &work);
}

/// Does `work` once on each of up to `threads` threads, or on all of the pool's for 0.
fn in_parallel(scratch: &mut Vec<Scratch>, threads: usize, work: Work) {
    let count = match threads {
        1 => 1,
        0 => pool_size(),
        most => pool_size().min(most),
    };
    scratch.resize_with(count.max(scratch.len()), Scratch::default);
    fork(&mut scratch[..count], work);
}

type Work<'a> = &'a (dyn Fn(&mut Scratch) + Sync);

fn pool_size() -> usize {
    #[cfg(target_arch = "wasm32")]
    return 1;
    #[cfg(not(target_arch = "wasm32"))]
    rayon_core::current_num_threads()
}

fn fork(scratch: &mut [Scratch], work: Work) {
    #[cfg(not(target_arch = "wasm32"))]
    if scratch.len() > 1 {
        let (first, second) = scratch.split_at_mut(scratch.len() / 2);
        rayon_core::join(|| fork(first, work), || fork(second, work));
        return;
    }
    work(&mut scratch[0]);
}

/// The drawing of one band.
struct Job<'a> {
    pass: &'a Pass,
    band: &'a Band,
    level: Level,
    scratch: &'a mut Scratch,
    stride: usize,
    top: i32,
    /// The band in the target.
    rows: &'a mut [u32],
    width: usize,
}

impl Job<'_> {
    fn draw(&mut self, area: PixelRect) {
        let columns = area.left as usize..area.right as usize;
        let lines = self.scratch.pixels.chunks_mut(self.stride).zip(self.rows.chunks(self.width));
        for (y, (line, row)) in (self.top..).zip(lines) {
            if self.pass.background.keep_pixels {
                line[columns.clone()].copy_from_slice(&row[columns.clone()]);
            } else {
                fill_background(line, y, area, self.pass.background);
            }
        }
        self.run_steps(area);
        for (line, row) in
            self.scratch.pixels.chunks(self.stride).zip(self.rows.chunks_mut(self.width))
        {
            row[columns.clone()].copy_from_slice(&line[columns.clone()]);
        }
    }

    fn run_steps(&mut self, band_area: PixelRect) {
        let Self { pass, band, level, stride, top, .. } = *self;
        let mut painted_mask = None;
        for step in &band.steps {
            let operation = &pass.operations[step.operation];
            let (area, range) = (operation.scissor.intersect(band_area), step.range.clone());
            if area.is_empty() {
                continue;
            }
            if let Some(mask) = operation.mask.filter(|&mask| painted_mask != Some((mask, area))) {
                self.paint_mask(mask, area);
                painted_mask = Some((mask, area));
            }
            let mask = operation.mask.map(|_| &self.scratch.mask[..]);
            let (pixels, composite) = (&mut self.scratch.pixels[..], operation.composite);
            let to = Destination { level, pixels, mask, stride, top, area, composite };
            match &operation.kind {
                Kind::Fill(shader) => kernels::fill_strips(to, pass.strips.slice(range), shader),
                Kind::Batch(BatchKind::Discs { soft }) => {
                    kernels::fill_discs(to, &band.discs.items[range], *soft)
                }
                Kind::Batch(BatchKind::Quads(shape)) => {
                    kernels::fill_quads(to, &band.quads.items[range], *shape)
                }
                Kind::Batch(BatchKind::Sprites { image, smooth }) => {
                    kernels::draw_sprites(to, &band.sprites.items[range], image.pixmap(), *smooth);
                }
                Kind::Ribbon => kernels::fill_ribbon(to, &band.ribbons.items[range]),
                Kind::Replace { image, region, opacity } => {
                    kernels::replace(to, image.pixmap(), *region, *opacity)
                }
            }
        }
    }

    fn paint_mask(&mut self, mask: usize, area: PixelRect) {
        let Self { level, stride, top, .. } = *self;
        let pixels = &mut self.scratch.mask;
        pixels.resize(self.scratch.pixels.len(), 0);
        for y in area.top..area.bottom {
            pixels[(y - top) as usize * stride..][area.left as usize..area.right as usize].fill(0);
        }
        let to = Destination {
            level,
            pixels,
            mask: None,
            stride,
            top,
            area,
            composite: Composite::SourceOver,
        };
        kernels::fill_strips(to, self.pass.masks.rows(mask, area), &Shader::Solid(u32::MAX));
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

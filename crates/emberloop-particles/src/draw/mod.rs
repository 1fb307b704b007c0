//! Particles to canvas batches.
//!
//! A frame lies between two ticks, so each particle is wound back from its latest state: to where
//! it was and how old it was at that moment. One that was not yet born, or already dead, is left
//! out.

mod brush;
mod sprite;
mod textures;
mod trail;
mod view;

pub(crate) use brush::Brush;
pub(crate) use textures::Textures;

use crate::effect::{Blend, Look, Sort};
use crate::sim::BLOCK;
use crate::system::ParticleSystem;
use emberloop_canvas::{Canvas, Composite};
use emberloop_core::Frame;
use std::sync::{Mutex, PoisonError};
use view::{Seen, Stage, View};

/// The drawing order, kept between frames for its memory.
#[derive(Debug, Default)]
pub(crate) struct SortBuffer(Mutex<Vec<Entry>>);

impl Clone for SortBuffer {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// The rank, then the particle's seed, so that equals keep their order from frame to frame.
    key: u64,
    /// The particle's block times [`BLOCK`], plus its place there.
    particle: u32,
    emitter: u16,
    /// Which of the emitter's images it shows.
    image: u16,
}

impl ParticleSystem {
    /// Draws it as of `frame`, through the canvas's transform, clip and global alpha. Particles
    /// out of view are skipped.
    pub fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        let stage = Stage::new(self, frame, canvas.visible_rect());
        let together = |a: &Sort, b: &Sort| a == b && matches!(a, Sort::Y | Sort::Depth);
        for group in
            self.emitters.chunk_by(|a, b| together(&a.recipe.emitter.sort, &b.recipe.emitter.sort))
        {
            let view = |index: usize| View::new(&group[index], &stage);
            for view in (0..group.len()).map(view).filter(|view| view.recipe.trail.is_some()) {
                blended(canvas, view.recipe.emitter.blend, |canvas| trail::draw(canvas, &view));
            }

            let first = view(0);
            if first.recipe.emitter.sort == Sort::None && first.recipe.brush.images() <= 1 {
                if first.blocks.iter().any(|block| block.len > 0) {
                    let blend = first.recipe.emitter.blend;
                    blended(canvas, blend, |canvas| brush::paint(canvas, &first, 0, first.all()));
                }
                continue;
            }

            let mut order = self.sort_buffer.0.lock().unwrap_or_else(PoisonError::into_inner);
            order.clear();
            (0..group.len()).for_each(|index| rank(&view(index), index as u16, &mut order));
            order.sort_unstable_by_key(|entry| entry.key);
            for run in order.chunk_by(|a, b| (a.emitter, a.image) == (b.emitter, b.image)) {
                let view = view(run[0].emitter.into());
                let seen = run.iter().filter_map(|entry| {
                    let particle = entry.particle as usize;
                    view.see(&view.blocks[particle / BLOCK], particle % BLOCK)
                });
                let (blend, image) = (view.recipe.emitter.blend, run[0].image.into());
                blended(canvas, blend, |canvas| brush::paint(canvas, &view, image, seen));
            }
        }
    }
}

/// Lists the particles of one emitter with the keys that put them in drawing order.
fn rank(view: &View, emitter: u16, order: &mut Vec<Entry>) {
    if matches!(view.recipe.emitter.look, Look::Hidden) {
        return;
    }
    order.reserve(view.blocks.iter().map(|block| block.capacity).sum());
    for (number, block) in view.blocks.iter().enumerate() {
        for seen in (0..block.len).filter_map(|index| view.see(block, index)) {
            let Seen { position, depth, moment, index, .. } = seen;
            if view.recipe.brush.is_round() && !view.shows(position, view.size(&seen) * 0.5) {
                continue;
            }
            let image = view.recipe.brush.image_of(moment) as u16;
            let rank = match view.recipe.emitter.sort {
                Sort::None => f32::from(image),
                Sort::Y => position.y,
                Sort::Depth => -depth,
                Sort::Oldest => moment.age,
                Sort::Youngest => -moment.age,
            };
            // Floats compare as integers once the negative ones are flipped.
            let ordered = rank.to_bits() ^ ((rank.to_bits() as i32 >> 31) as u32 | 1 << 31);
            let key = u64::from(ordered) << 32 | u64::from(moment.seed);
            order.push(Entry { key, particle: (number * BLOCK + index) as u32, emitter, image });
        }
    }
}

/// Normal blending leaves the canvas's own operator in force.
fn blended(canvas: &mut Canvas, blend: Blend, draw: impl FnOnce(&mut Canvas)) {
    let operator = match blend {
        Blend::Normal => return draw(canvas),
        Blend::Additive => Composite::Lighter,
        Blend::Multiply => Composite::Multiply,
        Blend::Screen => Composite::Screen,
    };
    let before = canvas.global_composite_operation();
    canvas.set_global_composite_operation(operator);
    draw(canvas);
    canvas.set_global_composite_operation(before);
}

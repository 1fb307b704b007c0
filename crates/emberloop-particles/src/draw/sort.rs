//! Drawing the particles of several emitters in one order.

use super::chunk::{Chunk, VisibleParticle};
use super::paint::{paint, set_blend};
use super::sprite::image_of;
use super::view::EmitterView;
use crate::effect::{Primitive, Sort};
use emberloop_canvas::Canvas;
use std::sync::{Mutex, PoisonError};

/// The drawing order, kept between frames for its memory.
#[derive(Debug, Default)]
pub(crate) struct SortBuffer(Mutex<(Vec<VisibleParticle>, Vec<Entry>)>);

impl Clone for SortBuffer {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// The rank, then the particle's seed, so that equals keep their order from frame to frame.
    key: u64,
    particle: u32,
    emitter: u16,
    /// Which of the emitter's images it shows.
    image: u16,
}

impl SortBuffer {
    /// Draws `count` emitters, each of which `view_of` gives.
    pub fn draw<'a>(
        &self,
        canvas: &mut Canvas,
        count: usize,
        view_of: &dyn Fn(usize) -> EmitterView<'a>,
        chunk: &mut Chunk,
    ) {
        let (particles, order) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let blocks = (0..count).flat_map(|emitter| view_of(emitter).blocks);
        let most = blocks.map(|block| block.capacity).sum();
        particles.clear();
        particles.reserve(most);
        order.clear();
        order.reserve(most);
        for emitter in 0..count as u16 {
            let view = view_of(emitter.into());
            chunk.each(&view, &mut |chunk| {
                for particle in chunk.particles() {
                    let image = match &view.compiled.primitive {
                        Primitive::Sprites(sheet) => image_of(sheet, &particle) as u16,
                        _ => 0,
                    };
                    let key = u64::from(rank(view.compiled.emitter.sort, &particle, image)) << 32
                        | u64::from(particle.seed);
                    order.push(Entry { key, particle: particles.len() as u32, emitter, image });
                    particles.push(particle);
                }
            });
        }
        order.sort_unstable_by_key(|entry| entry.key);
        for run in order.chunk_by(|a, b| (a.emitter, a.image) == (b.emitter, b.image)) {
            let view = view_of(run[0].emitter.into());
            let particle = run.iter().map(|entry| particles[entry.particle as usize]);
            set_blend(canvas, view.compiled.emitter.blend);
            paint(canvas, &view, run[0].image.into(), particle);
        }
    }
}

/// Higher is drawn later. Unsorted particles are gathered by image, to make few batches.
fn rank(sort: Sort, particle: &VisibleParticle, image: u16) -> u32 {
    let bits = f32::to_bits(match sort {
        Sort::None => f32::from(image),
        Sort::Y => particle.center.y,
        Sort::Depth => -particle.depth,
        Sort::Oldest => particle.age,
        Sort::Youngest => -particle.age,
    });
    // Floats compare as integers once the negative ones are flipped.
    bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)
}

//! Particles to canvas batches.
//!
//! A frame lies between two ticks, so each particle is wound back from its latest state: to where
//! it was and how old it was at that moment. One that was not yet born, or already dead, is left
//! out.

mod brush;
mod discs;
mod rewound;
mod sprite;
mod strip;
mod textures;
mod trail;
mod view;

pub(crate) use brush::Brush;
pub(crate) use textures::Textures;
pub(crate) use view::View;

use crate::effect::{Blend, Sort};
use crate::system::{ParticleSystem, RunningEmitter};
use emberloop_canvas::{Canvas, Composite};
use emberloop_core::Frame;
use std::sync::{Mutex, PoisonError};
use strip::{Shown, Strip};
use view::Stage;

/// The drawing order, kept between frames for its memory.
#[derive(Debug, Default)]
pub(crate) struct SortBuffer(Mutex<(Vec<Shown>, Vec<Entry>)>);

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

impl ParticleSystem {
    /// Draws it as of `frame`, through the canvas's transform, clip and global alpha. Particles
    /// out of view are skipped. For a shadow, filter or operator, draw it in a layer.
    pub fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.scoped(|canvas| {
            canvas.reset_compositing();
            self.draw_emitters(canvas, frame);
        });
    }

    fn draw_emitters(&self, canvas: &mut Canvas, frame: &Frame) {
        let stage = Stage::new(self, frame, canvas.visible_rect());
        if stage.pose.is_flat() {
            return;
        }
        let mut strip = Strip::new();
        let sort = |running: &RunningEmitter| running.recipe.emitter.sort;
        let together =
            |a: &_, b: &_| sort(a) == sort(b) && matches!(sort(a), Sort::Y | Sort::Depth);
        for group in self.emitters.chunk_by(together) {
            let views = group.iter().map(|running| View::new(running, &stage));
            for view in views.filter(|view| view.recipe.trail.is_some()) {
                blended(canvas, view.recipe.emitter.blend, |canvas| trail::draw(canvas, &view));
            }
            let first = View::new(&group[0], &stage);
            if sort(&group[0]) == Sort::None && first.recipe.brush.images() <= 1 {
                let mut paint = |canvas: &mut Canvas, running: &RunningEmitter| {
                    let view = View::new(running, &stage);
                    brush::paint_all(canvas, &view, &mut strip);
                };
                blended(canvas, first.recipe.emitter.blend, |canvas| match &group[0].swarm {
                    Some(swarm) => swarm.draw(canvas, &first, &self.effect.0.colliders, paint),
                    None => paint(canvas, &group[0]),
                });
            } else {
                self.sort_buffer.draw(canvas, group, &stage, &mut strip);
            }
        }
    }
}

impl SortBuffer {
    fn draw(
        &self,
        canvas: &mut Canvas,
        group: &[RunningEmitter],
        stage: &Stage,
        strip: &mut Strip,
    ) {
        let (particles, order) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let most =
            group.iter().flat_map(|running| &running.blocks).map(|block| block.capacity).sum();
        particles.clear();
        particles.reserve(most);
        order.clear();
        order.reserve(most);
        for (emitter, running) in (0..).zip(group) {
            let (recipe, view) = (&running.recipe, View::new(running, stage));
            strip.each(&view, &mut |strip| {
                for shown in strip.shown() {
                    let image = recipe.brush.image_of(&shown) as u16;
                    let key = u64::from(rank(recipe.emitter.sort, &shown, image)) << 32
                        | u64::from(shown.seed);
                    order.push(Entry { key, particle: particles.len() as u32, emitter, image });
                    particles.push(shown);
                }
            });
        }
        order.sort_unstable_by_key(|entry| entry.key);
        for run in order.chunk_by(|a, b| (a.emitter, a.image) == (b.emitter, b.image)) {
            let view = View::new(&group[usize::from(run[0].emitter)], stage);
            let shown = run.iter().map(|entry| particles[entry.particle as usize]);
            let (blend, image) = (view.recipe.emitter.blend, run[0].image.into());
            blended(canvas, blend, |canvas| brush::paint(canvas, &view, image, shown));
        }
    }
}

/// Higher is drawn later. Unsorted particles are gathered by image, to make few batches.
fn rank(sort: Sort, shown: &Shown, image: u16) -> u32 {
    let bits = f32::to_bits(match sort {
        Sort::None => f32::from(image),
        Sort::Y => shown.center.y,
        Sort::Depth => -shown.depth,
        Sort::Oldest => shown.age,
        Sort::Youngest => -shown.age,
    });
    // Floats compare as integers once the negative ones are flipped.
    bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)
}

fn blended(canvas: &mut Canvas, blend: Blend, draw: impl FnOnce(&mut Canvas)) {
    canvas.set_global_composite_operation(match blend {
        Blend::Normal => Composite::SourceOver,
        Blend::Additive => Composite::Lighter,
        Blend::Multiply => Composite::Multiply,
        Blend::Screen => Composite::Screen,
    });
    draw(canvas);
}

//! Drawing a swarm: on the GPU if the canvas's renderer can, and otherwise through a stand-in.

use super::{Entry, MAX_PIECES, Swarm, Words, tables};
use crate::collide::{Colliders, Piece};
use crate::draw::{Brush, View};
use crate::sim::{self, Context, Pose, Step, Uniform};
use crate::system::RunningEmitter;
use emberloop_canvas::Canvas;
use emberloop_canvas::list::{self, BatchKind, GpuParticleStep, QuadShape};
use emberloop_core::Vec2;
use std::sync::{Arc, PoisonError};

const PROGRAM: &str = concat!(
    include_str!("shaders/main.wgsl"),
    include_str!("shaders/numbers.wgsl"),
    include_str!("shaders/birth.wgsl"),
    include_str!("shaders/motion.wgsl"),
    include_str!("shaders/contact.wgsl"),
    include_str!("shaders/show.wgsl"),
);

/// An ordinary emitter that plays a swarm's entries.
#[derive(Debug)]
pub(super) struct StandIn {
    emitter: RunningEmitter,
    last: Arc<Entry>,
    world: (Arc<[Piece]>, Colliders),
}

impl Entry {
    fn step<'a>(&'a self, own_colliders: &'a Colliders, world: Option<&'a Colliders>) -> Step<'a> {
        let Self { dt, time, from, to, ref fields, ref tuning, .. } = *self;
        let level = fearless_simd::Level::new();
        Step {
            level,
            dt,
            time,
            quality: 1.0,
            from,
            to,
            fields,
            own_colliders,
            world_colliders: world,
            tuning,
        }
    }

    fn packed(&self, view: &View, colliders: &Colliders) -> Arc<GpuParticleStep> {
        let pack = || {
            let step = &self.step(colliders, None);
            let context = Context {
                step,
                recipe: view.recipe,
                layout: view.layout,
                start: &self.start,
                fields: &[],
                uniform: Uniform::new(&[], step, view.recipe.emitter.space),
                runs: &self.runs,
                stream: self.stream,
                id_base: 0,
                trail_point: None,
            };
            Arc::new(GpuParticleStep::new(sim::pack(&context, self.first_number, &self.world)))
        };
        self.packed.get_or_init(pack).clone()
    }
}

impl Swarm {
    /// Draws the emitter of `view` among its effect's `colliders`. If the GPU cannot, `paint` is
    /// given an ordinary emitter with the same particles.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        view: &View,
        colliders: &Colliders,
        paint: impl FnOnce(&mut Canvas, &RunningEmitter),
    ) {
        let Some(latest) =
            self.entries.back().filter(|_| !matches!(view.recipe.brush, Brush::Hidden))
        else {
            return;
        };
        let mut stand_in = self.stand_in.lock().unwrap_or_else(PoisonError::into_inner);
        let cause = match self.for_gpu(canvas, view, colliders) {
            Ok(swarm) => {
                *stand_in = None;
                return canvas.draw_gpu_particles(swarm);
            }
            Err(cause) => cause,
        };
        canvas.report_gpu_fallback(cause);
        let is_last = |entry| stand_in.as_ref().is_some_and(|held| Arc::ptr_eq(&held.last, entry));
        let played = self.entries.iter().rposition(is_last).map_or(0, |index| index + 1);
        stand_in.take_if(|_| played == 0);
        let StandIn { emitter, last, world } = stand_in.get_or_insert_with(|| StandIn {
            emitter: RunningEmitter::new(&view.running.recipe, false, 0, None),
            last: latest.clone(),
            world: Default::default(),
        });
        for entry in self.entries.range(played..) {
            if !Arc::ptr_eq(&world.0, &entry.world) {
                world.0 = entry.world.clone();
                world.1.set_pieces(&entry.world);
            }
            let step = entry.step(colliders, Some(&world.1));
            emitter.replay(&step, &entry.start, &entry.runs, entry.first_number, entry.stream);
        }
        *last = latest.clone();
        paint(canvas, emitter);
    }

    /// The command for the GPU, or why there can be none.
    fn for_gpu(
        &self,
        canvas: &Canvas,
        view: &View,
        colliders: &Colliders,
    ) -> Result<list::GpuParticles, &'static str> {
        if !canvas.supports_gpu_particles() {
            return Err("this renderer has no compute shaders");
        }
        if self.entries.iter().any(|entry| entry.world.len() > MAX_PIECES) {
            return Err("the world has over 256 collider edges");
        }
        let (transform, scale) = canvas.device_placement();
        let oval = |soft| BatchKind::Quads(if soft { QuadShape::Glow } else { QuadShape::Ellipse });
        let (kind, batch) = match &view.recipe.brush {
            &Brush::Round { soft } if scale.is_some() => (0, BatchKind::Discs { soft }),
            &(Brush::Round { soft } | Brush::Oval { soft }) => (1, oval(soft)),
            Brush::Quads | Brush::Hidden => (1, BatchKind::Quads(QuadShape::Box)),
            Brush::Sprites(sheet) => {
                let image = sheet.textures[0].image().ok_or("its texture is missing")?.clone();
                (2, BatchKind::Sprites { image, smooth: canvas.image_smoothing_enabled() })
            }
        };
        let (mut words, pose) = (Words::default(), view.local.unwrap_or(Pose::IDENTITY));
        words.put(kind).put(view.stage.back).put(view.stage.dt).put(view.layout.previous.is_some());
        words.put(pose.position).put(pose.axes[0]).put(pose.axes[1]).put(view.stage.pose.zoom);
        words.put(transform.apply_to_vector(Vec2::X)).put(transform.apply_to_vector(Vec2::Y));
        words.put(transform.apply(Vec2::ZERO)).put(scale.unwrap_or(0.0)).put(canvas.global_alpha());
        let tables =
            self.tables.get_or_init(|| Arc::new(tables::pack(view.recipe, colliders.pieces())));
        Ok(list::GpuParticles {
            tables: tables.clone(),
            program: PROGRAM,
            page: (view.recipe.emitter.max_particles / 4)
                .next_power_of_two()
                .clamp(1 << 10, 1 << 18),
            numbers: self.ledger.numbers(),
            steps: self.entries.iter().map(|entry| entry.packed(view, colliders)).collect(),
            view: words.0,
            batch,
        })
    }
}

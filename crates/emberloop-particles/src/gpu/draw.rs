//! Drawing a GPU emitter: there if the canvas's renderer can, and otherwise by its fallback.

use super::fallback::CpuFallback;
use super::{GpuEmitter, tables};
use crate::buffer::BufferWriter;
use crate::collide::Colliders;
use crate::draw::{Chunk, EmitterView, paint_all};
use crate::effect::{MAX_SEGMENTS, Primitive};
use crate::pose::Pose;
use emberloop_canvas::list::{BatchKind, GpuParticles, QuadShape};
use emberloop_canvas::{Canvas, device};
use emberloop_core::Vec2;
use std::sync::{Arc, PoisonError};

const PROGRAM: &str = concat!(
    include_str!("shaders/main.wgsl"),
    include_str!("shaders/numbers.wgsl"),
    include_str!("shaders/birth.wgsl"),
    include_str!("shaders/motion.wgsl"),
    include_str!("shaders/contact.wgsl"),
    include_str!("shaders/draw.wgsl"),
);

impl GpuEmitter {
    /// Draws the emitter of `view` among its effect's `colliders`.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        view: &EmitterView,
        colliders: &Colliders,
        chunk: &mut Chunk,
    ) {
        if self.steps.is_empty() || matches!(view.compiled.primitive, Primitive::Hidden) {
            return;
        }
        let mut fallback = self.fallback.lock().unwrap_or_else(PoisonError::into_inner);
        match self.for_gpu(canvas, view, colliders) {
            Ok(particles) => {
                *fallback = None;
                device::draw_gpu_particles(canvas, particles);
            }
            Err(cause) => {
                device::report_gpu_fallback(canvas, cause);
                let fallback =
                    fallback.get_or_insert_with(|| CpuFallback::new(&view.store.compiled));
                let store = fallback.catch_up(&self.steps, colliders);
                paint_all(canvas, &EmitterView::new(store, view.system), chunk);
            }
        }
    }

    /// The command for the GPU, or why there can be none.
    fn for_gpu(
        &self,
        canvas: &Canvas,
        view: &EmitterView,
        colliders: &Colliders,
    ) -> Result<GpuParticles, &'static str> {
        // Without the feature, the compiler leaves out all that follows.
        if !cfg!(feature = "gpu") || !canvas.supports_gpu_particles() {
            return Err("this renderer has no compute shaders");
        }
        if self.steps.iter().any(|recorded| recorded.world.len() > MAX_SEGMENTS) {
            return Err("the world has over 256 collider edges");
        }
        let (transform, scale) = device::transform(canvas);
        let oval = |soft| BatchKind::Quads(if soft { QuadShape::Glow } else { QuadShape::Ellipse });
        let (kind, batch) = match &view.compiled.primitive {
            &Primitive::Round { soft } if scale.is_some() => (0, BatchKind::Discs { soft }),
            &(Primitive::Round { soft } | Primitive::Oval { soft }) => (1, oval(soft)),
            Primitive::Quads | Primitive::Hidden => (1, BatchKind::Quads(QuadShape::Box)),
            Primitive::Sprites(sheet) => {
                let image = sheet.textures[0].image().ok_or("its texture is missing")?.clone();
                (2, BatchKind::Sprites { image, smooth: canvas.image_smoothing_enabled() })
            }
        };
        let (mut buffer, pose) = (BufferWriter::default(), view.local.unwrap_or(Pose::IDENTITY));
        buffer
            .put(kind)
            .put(view.system.back)
            .put(view.system.dt)
            .put(view.layout.previous.is_some());
        buffer.put(pose.position).put(pose.axes[0]).put(pose.axes[1]).put(view.system.pose.zoom);
        buffer.put(transform.apply_to_vector(Vec2::X)).put(transform.apply_to_vector(Vec2::Y));
        buffer
            .put(transform.apply(Vec2::ZERO))
            .put(scale.unwrap_or(0.0))
            .put(canvas.global_alpha());
        let tables =
            self.tables.get_or_init(|| Arc::new(tables::pack(view.compiled, colliders.segments())));
        Ok(GpuParticles {
            tables: tables.clone(),
            program: PROGRAM,
            page: (view.compiled.emitter.max_particles / 4)
                .next_power_of_two()
                .clamp(1 << 10, 1 << 18),
            numbers: self.population.numbers(),
            steps: self
                .steps
                .iter()
                .map(|recorded| recorded.packed(view.store, colliders))
                .collect(),
            view: buffer.0,
            batch,
        })
    }
}

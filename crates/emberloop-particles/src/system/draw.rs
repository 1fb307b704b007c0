//! Drawing a system's emitters, in order.

use super::{ParticleSystem, RunningEmitter};
use crate::draw::{Chunk, EmitterView, Projection, SystemView, paint_all, paint_trails, set_blend};
use crate::effect::Sort;
use emberloop_canvas::Canvas;
use emberloop_core::{Lerp, Rect};

impl ParticleSystem {
    /// Draws it `alpha` of the way through its latest [`step`](Self::step): 0 is the start, and 1
    /// is the end, as is a NaN. In all else it is as [`draw`](Self::draw).
    pub fn draw_at(&self, canvas: &mut Canvas, alpha: f32) {
        self.draw_between(canvas, (!alpha.is_nan()).then_some(alpha.clamp(0.0, 1.0)));
    }

    /// With no `alpha`, it stands still.
    pub(super) fn draw_between(&self, canvas: &mut Canvas, alpha: Option<f32>) {
        canvas.scoped(|canvas| {
            canvas.reset_compositing();
            let system = self.view(alpha.filter(|_| self.latest.has_moved), canvas.visible_rect());
            if !system.pose.is_flat() {
                self.draw_emitters(canvas, &system);
            }
        });
    }

    fn view(&self, alpha: Option<f32>, visible: Rect) -> SystemView {
        let latest = &self.latest;
        let moving = latest.cameras.zip(alpha).map(|((from, to), alpha)| from.lerp(to, alpha));
        let alpha = alpha.unwrap_or(1.0);
        let back = (1.0 - alpha) * latest.dt;
        SystemView {
            back,
            dt: latest.dt,
            time: self.time - f64::from(back),
            pose: latest.from.toward(&latest.to, alpha),
            projection: moving.or(self.camera).map(Projection::new),
            middle: visible.center(),
            half_size: visible.size() * 0.5 + 1.0,
        }
    }

    fn draw_emitters(&self, canvas: &mut Canvas, system: &SystemView) {
        let mut chunk = Chunk::new();
        let sort = |running: &RunningEmitter| running.store.compiled.emitter.sort;
        let together =
            |a: &_, b: &_| sort(a) == sort(b) && matches!(sort(a), Sort::Y | Sort::Depth);
        for group in self.emitters.chunk_by(together) {
            let view_of = |index: usize| EmitterView::new(&group[index].store, system);
            for view in (0..group.len()).map(view_of).filter(|view| view.compiled.trail.is_some()) {
                set_blend(canvas, view.compiled.emitter.blend);
                paint_trails(canvas, &view);
            }
            let first = view_of(0);
            if sort(&group[0]) != Sort::None || first.compiled.primitive.images() > 1 {
                self.sort_buffer.draw(canvas, group.len(), &view_of, &mut chunk);
                continue;
            }
            set_blend(canvas, first.compiled.emitter.blend);
            match &group[0].gpu {
                Some(gpu) => gpu.draw(canvas, &first, &self.effect.0.colliders, &mut chunk),
                None => paint_all(canvas, &first, &mut chunk),
            }
        }
    }
}

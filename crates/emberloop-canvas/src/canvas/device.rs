//! Recording in device pixels, for code that makes a batch's instances itself, as particles do.
//!
//! The caller applies the transform and the global alpha. The clip and operator apply as usual.

use super::Canvas;
use crate::geometry::{from_affine, uniform_scale};
use crate::list::{DiscInstance, DiscPlacement, Draw, GpuParticles};
use emberloop_core::Transform;
use std::sync::Arc;

/// From the current coordinates to device pixels, and its scale if it keeps circles round.
pub fn transform(canvas: &Canvas) -> (Transform, Option<f32>) {
    let transform = canvas.state.transform;
    (from_affine(transform), uniform_scale(transform).map(|scale| scale as f32))
}

/// How discs are placed now, unless the transform would make them ovals.
pub fn disc_placement(canvas: &Canvas) -> Option<DiscPlacement> {
    let (transform, scale) = transform(canvas);
    Some(DiscPlacement { transform, scale: scale?, alpha: canvas.state.alpha })
}

/// Draws discs, or glows if they are `soft`, to which the [`disc_placement`] has been applied.
pub fn fill_discs(canvas: &mut Canvas, discs: &[DiscInstance], soft: bool) {
    canvas.record(|canvas| canvas.push_discs(soft, discs.iter().copied()));
}

/// Draws particles that the GPU simulates, on a canvas that
/// [supports them](Canvas::supports_gpu_particles).
pub fn draw_gpu_particles(canvas: &mut Canvas, particles: GpuParticles) {
    canvas.record(|canvas| canvas.push(Draw::GpuParticles(Arc::new(particles))));
}

/// Says in the log, once for this canvas, why an effect is not on the GPU.
pub fn report_gpu_fallback(canvas: &mut Canvas, cause: &str) {
    if !std::mem::replace(&mut canvas.has_missed_compute, true) {
        log::warn!("an effect that asks for the GPU runs on the CPU, because {cause}");
    }
}

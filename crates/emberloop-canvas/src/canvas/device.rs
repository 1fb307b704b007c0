//! Recording in device pixels, for code that makes a batch's instances itself, as particles do.
//!
//! The caller applies the transform and the global alpha. The clip and operator apply as usual.

pub use super::masks::{Stamp, draw_stamps};

use super::Canvas;
use super::batches::append;
use crate::Image;
use crate::geometry::{from_affine, uniform_scale};
use crate::list::{
    Clip, DiscInstance, DiscPlacement, Draw, GpuParticles, QuadInstance, QuadShape, RibbonSegment,
    SpriteInstance,
};
use emberloop_core::Transform;
use std::sync::Arc;

/// From the current coordinates to device pixels, and its scale if it keeps circles round.
pub fn transform(canvas: &Canvas) -> (Transform, Option<f32>) {
    let transform = canvas.state.transform;
    (from_affine(transform), uniform_scale(transform).map(|scale| scale as f32))
}

/// The same transform's six numbers, unrounded.
pub fn exact_transform(canvas: &Canvas) -> [f64; 6] {
    canvas.state.transform.as_coeffs()
}

/// How discs are placed now, unless the transform would make them ovals.
pub fn disc_placement(canvas: &Canvas) -> Option<DiscPlacement> {
    let (transform, scale) = transform(canvas);
    Some(DiscPlacement { transform, scale: scale?, alpha: canvas.state.alpha })
}

/// Draws discs, or glows if they are `soft`, to which the [`disc_placement`] has been applied.
pub fn fill_discs(canvas: &mut Canvas, discs: &[DiscInstance], soft: bool) {
    canvas.record(|canvas| {
        // In wasm only a slice is copied by the system, which is twice as fast as a loop.
        let start = canvas.list.discs.len();
        canvas.list.discs.extend_from_slice(discs);
        canvas.push_disc_range(soft, start..start + discs.len());
    });
}

/// Draws parallelograms, or the ellipses or glows inside them.
pub fn fill_quads(canvas: &mut Canvas, quads: &[QuadInstance], shape: QuadShape) {
    canvas.record(|canvas| canvas.push_quads(shape, quads.iter().copied()));
}

/// Draws pieces of an image. One that is empty, or not within the image, is left out.
pub fn draw_sprites(canvas: &mut Canvas, image: &Image, sprites: &[SpriteInstance]) {
    let size = image.size();
    let is_within = |SpriteInstance { source, .. }: &SpriteInstance| {
        (source.x >= 0.0 && source.width > 0.0 && source.right() <= size.x)
            && (source.y >= 0.0 && source.height > 0.0 && source.bottom() <= size.y)
    };
    canvas.record(|canvas| canvas.push_sprites(image, sprites.iter().copied().filter(is_within)));
}

/// Draws the segments of ribbons.
pub fn fill_ribbon(canvas: &mut Canvas, segments: &[RibbonSegment]) {
    canvas.record(|canvas| {
        let range = append(&mut canvas.list.ribbons, segments.iter().copied());
        canvas.push_ribbon(range);
    });
}

/// Says that its pixels persist, so that a faint rectangle over most of them fades a trail out wholly.
pub fn keep_pixels(canvas: &mut Canvas) {
    canvas.list.is_always_kept = true;
}

/// Whether it has been given a text provider.
pub fn has_text_provider(canvas: &Canvas) -> bool {
    canvas.text.has_provider
}

/// The clip in force.
pub fn clip(canvas: &Canvas) -> Clip {
    canvas.state.clip.clone()
}

/// Goes back to a [`clip`] of this canvas, and leaves the rest of the state alone.
pub fn set_clip(canvas: &mut Canvas, clip: Clip) {
    canvas.state.clip = clip;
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

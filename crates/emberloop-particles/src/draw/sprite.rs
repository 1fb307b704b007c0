//! How a particle's frame fills its rectangle.

use super::chunk::VisibleParticle;
use super::view::EmitterView;
use crate::effect::{FrameMetrics, Sheet, SpriteFit};
use emberloop_canvas::{Quad, SpriteQuad};
use emberloop_core::Vec2;

/// How many pixels across a missing texture is taken to be, where size is a factor of it.
const PLACEHOLDER_SIZE: f32 = 32.0;

/// A particle that shows part of a `texture` of this size, unless it is out of view.
#[inline(always)]
pub(super) fn quad(
    sheet: &Sheet,
    view: &EmitterView,
    particle: &VisibleParticle,
    texture: Vec2,
) -> Option<SpriteQuad> {
    let (sprite, frame) = sheet.frame(particle.seed, particle.age, particle.progress);
    let FrameMetrics { source, piece, whole, shape } = FrameMetrics::new(sprite, frame, texture);
    let Quad { mut center, mut size, mut direction, color, .. } = particle.quad(shape);
    if !view.shows(center, size.abs().element_sum() * 0.5) {
        return None;
    }
    if let Some(trim) = frame.trim {
        let zoom = size / whole;
        center += direction.rotate((trim.position() + (piece - whole) * 0.5) * zoom);
        size = piece * zoom;
    }
    if frame.rotated {
        (size, direction) = (Vec2::new(size.y, size.x), -direction.perp());
    }
    Some(SpriteQuad::new(source, center, size).direction(direction).tint(color))
}

/// The rectangle for the soft disc that is drawn when a texture did not load.
pub(super) fn placeholder(sheet: &Sheet, particle: &VisibleParticle) -> Quad {
    let scaled =
        sheet.frame(particle.seed, particle.age, particle.progress).0.fit == SpriteFit::Scale;
    particle.quad(Vec2::splat(if scaled { PLACEHOLDER_SIZE } else { 1.0 }))
}

/// Which of its emitter's images a particle shows.
pub(super) fn image_of(sheet: &Sheet, particle: &VisibleParticle) -> usize {
    match sheet.textures.len() {
        0 | 1 => 0,
        _ => sheet.frame(particle.seed, particle.age, particle.progress).1.texture,
    }
}

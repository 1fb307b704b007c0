//! Visible particles to the batch that their emitter's look calls for.

use super::chunk::{Chunk, VisibleParticle};
use super::sprite;
use super::view::EmitterView;
use crate::effect::{Blend, Primitive};
use emberloop_canvas::{Canvas, Composite, Disc, device};
use emberloop_core::Vec2;

pub(crate) fn set_blend(canvas: &mut Canvas, blend: Blend) {
    canvas.set_global_composite_operation(match blend {
        Blend::Normal => Composite::SourceOver,
        Blend::Additive => Composite::Lighter,
        Blend::Multiply => Composite::Multiply,
        Blend::Screen => Composite::Screen,
    });
}

/// Draws an emitter that has at most one image, in any order.
pub(crate) fn paint_all(canvas: &mut Canvas, view: &EmitterView, chunk: &mut Chunk) {
    let (&Primitive::Round { soft }, Some(placement)) =
        (&view.compiled.primitive, device::disc_placement(canvas))
    else {
        return chunk.each(view, &mut |chunk| paint(canvas, view, 0, chunk.particles()));
    };
    super::discs::each(view, &placement, &mut |discs| device::fill_discs(canvas, discs, soft));
}

/// Draws `particles` as a batch, which joins any like it just before. If they are sprites, they
/// all show the same `image`.
#[inline(always)]
pub(super) fn paint(
    canvas: &mut Canvas,
    view: &EmitterView,
    image: usize,
    particles: impl Iterator<Item = VisibleParticle>,
) {
    let disc =
        |particle: VisibleParticle| Disc::new(particle.center, particle.size * 0.5, particle.color);
    let quad = |particle: VisibleParticle| particle.quad(Vec2::ONE);
    match &view.compiled.primitive {
        Primitive::Hidden => {}
        Primitive::Round { soft: false } => canvas.fill_discs(particles.map(disc)),
        Primitive::Round { soft: true } => canvas.fill_glows(particles.map(disc)),
        Primitive::Oval { soft: false } => canvas.fill_ellipses(particles.map(quad)),
        Primitive::Oval { soft: true } => canvas.fill_glow_ellipses(particles.map(quad)),
        Primitive::Quads => canvas.fill_quads(particles.map(quad)),
        Primitive::Sprites(sheet) => match sheet.textures[image].image() {
            Some(image) => {
                let size = image.size();
                canvas.draw_sprites(
                    image,
                    particles.filter_map(
                        #[inline(always)]
                        |particle| sprite::quad(sheet, view, &particle, size),
                    ),
                );
            }
            None => canvas.fill_glow_ellipses(
                particles.map(|particle| sprite::placeholder(sheet, &particle)),
            ),
        },
    }
}

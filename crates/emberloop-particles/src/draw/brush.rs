//! Which batch an emitter's particles go to, and the shape of each.

use super::sprite::Sheet;
use super::view::{Seen, View};
use crate::effect::{Emitter, Look, Moment};
use crate::random::{self, salt};
use crate::trig::unit_vector;
use emberloop_canvas::{Canvas, Disc, Quad};
use emberloop_core::Vec2;
use emberloop_core::math::TAU;

#[derive(Debug)]
pub(crate) enum Brush {
    Hidden,
    /// Circles, which need no rotation.
    Round {
        soft: bool,
    },
    Oval {
        soft: bool,
    },
    Quads,
    Sprites(Sheet),
}

impl Brush {
    pub fn new(emitter: &Emitter) -> Self {
        let round = emitter.aspect == 1.0 && emitter.stretch == 0.0 && emitter.tumble == 0.0.into();
        let soft = matches!(emitter.look, Look::Glow);
        match &emitter.look {
            Look::Hidden => Self::Hidden,
            Look::Disc | Look::Glow if round => Self::Round { soft },
            Look::Disc | Look::Glow => Self::Oval { soft },
            Look::Quad => Self::Quads,
            Look::Sprites(sprites) => Self::Sprites(Sheet::new(sprites)),
        }
    }

    pub fn is_round(&self) -> bool {
        matches!(self, Self::Round { .. })
    }

    /// Whether a particle's rotation would show.
    pub fn turns(&self) -> bool {
        !matches!(self, Self::Hidden | Self::Round { .. })
    }

    /// How many different images it draws from.
    pub fn images(&self) -> usize {
        if let Self::Sprites(sheet) = self { sheet.textures.len() } else { 0 }
    }

    pub fn image_of(&self, moment: Moment) -> usize {
        match self {
            Self::Sprites(sheet) if sheet.textures.len() > 1 => sheet.frame(moment).1.texture,
            _ => 0,
        }
    }
}

/// Draws `particles` as one batch. If they are sprites, they all show the same `image`.
#[inline]
pub(super) fn paint<'a>(
    canvas: &mut Canvas,
    view: &View<'a>,
    image: usize,
    particles: impl Iterator<Item = Seen<'a>>,
) {
    let plain = |seen: Seen| outline(view, &seen, Vec2::ONE);
    match &view.recipe.brush {
        Brush::Hidden => {}
        Brush::Round { soft } => {
            let discs = particles.filter_map(
                #[inline(always)]
                |seen| {
                    let radius = view.size(&seen) * 0.5;
                    let shows = view.shows(seen.position, radius);
                    shows.then(|| Disc::new(seen.position, radius, view.color(&seen)))
                },
            );
            if *soft { canvas.fill_glows(discs) } else { canvas.fill_discs(discs) }
        }
        Brush::Oval { soft } => fill_ovals(canvas, *soft, particles.filter_map(plain)),
        Brush::Quads => canvas.fill_quads(particles.filter_map(plain)),
        Brush::Sprites(sheet) => match sheet.textures[image].image() {
            Some(image) => {
                canvas.draw_sprites(
                    image,
                    particles.filter_map(|seen| sheet.quad(view, &seen, image)),
                );
            }
            None => {
                fill_ovals(canvas, true, particles.filter_map(|seen| sheet.stand_in(view, &seen)))
            }
        },
    }
}

fn fill_ovals(canvas: &mut Canvas, soft: bool, ovals: impl Iterator<Item = Quad>) {
    if soft { canvas.fill_glow_ellipses(ovals) } else { canvas.fill_ellipses(ovals) }
}

/// The rectangle of a particle that is `shape` wide and high for each unit of its size.
#[inline]
pub(super) fn outline(view: &View, seen: &Seen, shape: Vec2) -> Option<Quad> {
    let (recipe, emitter) = (view.recipe, &view.recipe.emitter);
    let mut size = shape * Vec2::new(1.0, emitter.aspect) * view.size(seen);
    let (mut center, mut forward) = (seen.position, view.local.map_or(Vec2::X, |pose| pose.facing));
    if recipe.follows_velocity() {
        let velocity = view.velocity(seen);
        let speed = velocity.length();
        forward = if speed > 1e-6 { velocity / speed } else { forward };
        // A streak never reaches back past where the particle was born.
        let streak = speed * emitter.stretch.min(seen.moment.age);
        size.x += streak;
        center -= forward * (streak * 0.5);
    }
    if !view.shows(center, size.element_sum() * 0.5) {
        return None;
    }

    if emitter.tumble != 0.0.into() {
        let draw = |salt| random::unit(random::salted(seen.moment.seed, salt));
        let flipped = draw(salt::TUMBLE_START) * TAU
            + emitter.tumble.at(draw(salt::TUMBLE)) * seen.moment.age;
        size.y *= unit_vector(flipped).x;
    }
    let stored = view.layout.rotation.map_or(0.0, |column| seen.block.get(column, seen.index));
    let rotation = recipe.rotation_at(stored, seen.moment, seen.behind);
    let direction = if rotation == 0.0 { forward } else { forward.rotate(unit_vector(rotation)) };
    Some(Quad::new(center, size, view.color(seen)).direction(direction))
}

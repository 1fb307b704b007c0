//! Hearts and a puff of smoke.

use super::{built, degrees};
use crate::effect::{
    Blend, Burst, Curve, Effect, Emitter, EmitterShape, Force, Look, ParticleSprite, Sort, Trail,
};
use emberloop_core::{Color, Easing};

/// Hearts that float up about 250 pixels, as the likes in a live stream do.
#[inline]
pub fn hearts() -> Effect {
    let glow = Emitter::new()
        .name("glow")
        .rate(7.0)
        .shape(EmitterShape::cone(degrees(60.0), 0.0))
        .lifetime(1.8..2.4)
        .speed(70.0..110.0)
        .size(140.0..200.0)
        .size_over_life([0.5, 1.2])
        .color(Color::hex(0xff3d8b))
        .alpha(0.07)
        .fade_in(0.3)
        .fade_out(1.0)
        .look(Look::Glow)
        .blend(Blend::Additive);
    let small_hearts = Emitter::new()
        .name("small hearts")
        .rate(9.0)
        .shape(EmitterShape::cone(degrees(110.0), 0.0))
        .lifetime(1.5..2.3)
        .speed(90.0..150.0)
        .size(13.0..21.0)
        .size_over_life(Curve::keys([(0.0, 0.0), (0.2, 1.0), (1.0, 0.7)]).ease(Easing::QuadOut))
        .rotation(degrees(-25.0)..degrees(25.0))
        .palette([0xff8fb8, 0xffc2d9, 0xd9a8ff].map(Color::hex))
        .alpha(0.85)
        .fade_out(0.7)
        .look(ParticleSprite::new("builtin:heart"))
        .force(Force::gravity((0.0, -50.0)))
        .force(Force::drag(0.6));
    let hearts = Emitter::new()
        .name("hearts")
        .rate(6.5)
        .shape(EmitterShape::cone(degrees(96.0), 0.0))
        .lifetime(1.8..2.3)
        .speed(130.0..170.0)
        .size(34.0..56.0)
        .size_over_life(
            Curve::keys([(0.0, 0.0), (0.16, 1.1), (0.26, 0.95), (0.8, 1.0), (1.0, 0.3)])
                .ease(Easing::SineInOut),
        )
        .rotation_over_life(
            Curve::new([
                degrees(-20.0)..degrees(20.0),
                degrees(-22.0)..degrees(-6.0),
                degrees(6.0)..degrees(22.0),
                degrees(-22.0)..degrees(-6.0),
            ])
            .ease(Easing::SineInOut),
        )
        .palette(
            [0xff245c, 0xff245c, 0xff3d81, 0xff3d81, 0xff5cad, 0xff85b8, 0xdc70ff].map(Color::hex),
        )
        .fade_out(0.25)
        .look(ParticleSprite::new("builtin:heart"))
        .sort(Sort::Youngest)
        .weave(
            170.0,
            Curve::new([0.0..0.0, -20.0..20.0, -20.0..20.0, 0.0..0.0]).ease(Easing::SineInOut),
        )
        .force(Force::gravity((0.0, -55.0)))
        .force(Force::drag(0.7));
    let twinkles = Emitter::new()
        .name("twinkles")
        .rate(12.0)
        .shape(EmitterShape::rect(230.0, 180.0))
        .offset((0.0, -130.0))
        .lifetime(0.5..0.9)
        .speed(20.0..50.0)
        .direction(degrees(-90.0))
        .size(14.0..28.0)
        .size_over_life(Curve::new([0.0, 1.0, 0.0]).ease(Easing::SineInOut))
        .color(Color::hex(0xffe6f0))
        .look(ParticleSprite::new("builtin:star"))
        .blend(Blend::Additive);
    built(
        Effect::builder()
            .emitter(glow)
            .emitter(small_hearts)
            .emitter(hearts)
            .emitter(twinkles)
            .prewarm(3.0),
    )
}

/// One cartoon puff of smoke, to hide something that comes or goes.
#[inline]
pub fn poof() -> Effect {
    let dashes = Emitter::new()
        .name("dashes")
        .burst(Burst::new(10).spacing(degrees(36.0)))
        .shape(EmitterShape::ring(40.0))
        .outward()
        .direction(degrees(-10.0)..degrees(10.0))
        .lifetime(0.25..0.35)
        .speed(750.0..950.0)
        .size(7.0)
        .size_over_life([1.0, 0.8, 0.0])
        .look(Look::Hidden)
        .trail(Trail::new(0.08).width([0.3, 1.0, 0.0]).color([Color::WHITE]))
        .force(Force::drag(8.0));
    let specks = Emitter::new()
        .name("specks")
        .burst(20)
        .shape(EmitterShape::ring(25.0))
        .outward()
        .lifetime(0.7..1.2)
        .speed(450.0..720.0)
        .size(6.0..14.0)
        .size_over_life(Curve::new([1.0, 0.0]).ease(Easing::QuadIn))
        .palette([0xffffff, 0xcfd4e6].map(Color::hex))
        .force(Force::gravity((0.0, -70.0)))
        .force(Force::drag(5.5));
    let outer_puffs = Emitter::new()
        .name("outer puffs")
        .burst(Burst::new(8).spacing(degrees(45.0)))
        .shape(EmitterShape::ring(16.0))
        .outward()
        .direction(degrees(-10.0)..degrees(10.0))
        .lifetime(0.8..1.1)
        .speed(280.0..370.0)
        .size(84.0..108.0)
        .size_over_life(Curve::keys([(0.0, 0.3), (0.15, 1.0), (0.55, 0.8), (1.0, 0.0)]))
        .rotation(degrees(-40.0)..degrees(40.0))
        .spin(degrees(-70.0)..degrees(70.0))
        .color_over_life([0xffffff, 0xdde1f0, 0xaeb5d0].map(Color::hex))
        .look(ParticleSprite::new("builtin:puff"))
        .sort(Sort::Oldest)
        .force(Force::gravity((0.0, -110.0)))
        .force(Force::drag(5.5));
    let inner_puffs = Emitter::new()
        .name("inner puffs")
        .burst(Burst::new(3).spacing(degrees(120.0)))
        .direction(degrees(0.0)..degrees(40.0))
        .lifetime(0.65..0.85)
        .speed(120.0..190.0)
        .size(110.0..130.0)
        .size_over_life(Curve::keys([(0.0, 0.4), (0.15, 1.0), (0.55, 0.8), (1.0, 0.0)]))
        .rotation(degrees(-30.0)..degrees(30.0))
        .spin(degrees(-50.0)..degrees(50.0))
        .color_over_life([0xffffff, 0xffffff, 0xd5daec].map(Color::hex))
        .look(ParticleSprite::new("builtin:puff"))
        .sort(Sort::Oldest)
        .force(Force::gravity((0.0, -110.0)))
        .force(Force::drag(5.5));
    let flash = Emitter::new()
        .name("flash")
        .burst(1)
        .lifetime(0.12)
        .size(200.0)
        .alpha_over_life([1.0, 0.0])
        .look(Look::Glow)
        .blend(Blend::Additive);
    built(
        Effect::builder()
            .emitter(dashes)
            .emitter(specks)
            .emitter(outer_puffs)
            .emitter(inner_puffs)
            .emitter(flash),
    )
}

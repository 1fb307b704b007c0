//! Blows.

use super::{built, degrees};
use crate::effect::{
    Align, Blend, Burst, Curve, Effect, Emitter, EmitterShape, Force, Look, ParticleSprite,
    SubEmitter, Trail,
};
use emberloop_core::{Color, Easing};

/// One short, hard impact.
#[inline]
pub fn hit() -> Effect {
    let glow = Emitter::new()
        .name("glow")
        .burst(1)
        .lifetime(0.4)
        .size(270.0)
        .color(Color::hex(0xff3d14))
        .alpha_over_life(Curve::new([0.9, 0.0]).ease(Easing::QuadOut))
        .look(Look::Glow);
    let ring = Emitter::new()
        .name("ring")
        .burst(1)
        .lifetime(0.22)
        .size(210.0)
        .size_over_life(Curve::new([0.2, 1.0]).ease(Easing::CubicOut))
        .color_over_life([0xffffff, 0xff8a24, 0xff2a14].map(Color::hex))
        .fade_out(0.14)
        .look(ParticleSprite::new("builtin:ring"))
        .blend(Blend::Additive);
    let spikes = Emitter::new()
        .name("spikes")
        .burst(Burst::new(9).spacing(degrees(40.0)))
        .direction(degrees(-16.0)..degrees(16.0))
        .lifetime(0.3..0.4)
        .speed(1300.0..2100.0)
        .size(17.0..26.0)
        .size_over_life([1.0, 0.4, 0.0])
        .color_over_life([0xffe9a0, 0xffb81f, 0xff4a1f].map(Color::hex))
        .look(Look::Hidden)
        .trail(
            Trail::new(0.16)
                .width(Curve::keys([(0.0, 0.0), (0.7, 1.0), (1.0, 0.0)]))
                .color([Color::WHITE]),
        )
        .force(Force::drag(12.0))
        .blend(Blend::Additive);
    let sparks = Emitter::new()
        .name("sparks")
        .burst(22)
        .lifetime(0.35..0.6)
        .speed(400.0..1100.0)
        .size(3.0..5.5)
        .size_over_life([1.0, 0.3])
        .stretch(0.05)
        .color_over_life([0xffffff, 0xffd23f, 0xff7a24].map(Color::hex))
        .fade_out(0.15)
        .force(Force::gravity((0.0, 250.0)))
        .force(Force::drag(7.0));
    let embers = Emitter::new()
        .name("embers")
        .burst(28)
        .lifetime(0.55..0.95)
        .speed(120.0..600.0)
        .size(7.0..13.0)
        .size_over_life([1.0, 0.8, 0.2])
        .color_over_life([0xfff0b0, 0xffa030, 0xff4810].map(Color::hex))
        .fade_out(0.4)
        .look(Look::Glow)
        .blend(Blend::Additive)
        .force(Force::gravity((0.0, 120.0)))
        .force(Force::drag(6.0));
    let flash = Emitter::new()
        .name("flash")
        .burst(Burst::new(2).spacing(degrees(45.0)))
        .direction(degrees(15.0))
        .lifetime(0.26)
        .size(240.0..300.0)
        .size_over_life(Curve::keys([(0.0, 0.6), (0.2, 1.0), (1.0, 0.0)]))
        .color(Color::hex(0xfff6dc))
        .look(ParticleSprite::new("builtin:star"))
        .align(Align::Launch);
    let core = Emitter::new()
        .name("core")
        .burst(1)
        .lifetime(0.2)
        .size(140.0)
        .size_over_life(Curve::keys([(0.0, 0.7), (0.25, 1.0), (1.0, 0.0)]))
        .look(Look::Glow)
        .blend(Blend::Additive);
    built(
        Effect::builder()
            .emitter(glow)
            .emitter(ring)
            .emitter(spikes)
            .emitter(sparks)
            .emitter(embers)
            .emitter(flash)
            .emitter(core),
    )
}

/// One clockwise swing of a sword. Place it on whoever swings.
#[inline]
pub fn slash() -> Effect {
    let wake = Emitter::new()
        .name("wake")
        .burst(Burst::new(1).every(0.025).times(2))
        .lifetime(0.42)
        .size(280.0)
        .size_over_life(Curve::new([0.85, 1.0]).ease(Easing::CubicOut))
        .rotation_over_life(Curve::new([degrees(-150.0), degrees(-25.0)]).ease(Easing::QuartOut))
        .color_over_life([0x38c8ff, 0x1f8bff, 0x4aa0ff].map(Color::hex))
        .alpha(0.85)
        .fade_in(0.04)
        .fade_out(0.22)
        .offset((-10.0, 10.0))
        .look(ParticleSprite::new("builtin:slash"));
    let blade = Emitter::new()
        .name("blade")
        .burst(1)
        .lifetime(0.4)
        .size(284.0)
        .size_over_life(Curve::new([0.85, 1.0]).ease(Easing::CubicOut))
        .rotation_over_life(Curve::new([degrees(-140.0), degrees(-15.0)]).ease(Easing::QuartOut))
        .color_over_life([0xffffff, 0xd0f6ff, 0x38b0ff].map(Color::hex))
        .fade_in(0.03)
        .fade_out(0.25)
        .offset((-10.0, 10.0))
        .look(ParticleSprite::new("builtin:slash"))
        .blend(Blend::Additive);
    let tip = Emitter::new()
        .name("tip")
        .burst(1)
        .direction(degrees(-115.0))
        .lifetime(0.13)
        .look(Look::Hidden)
        .force(Force::spiral(degrees(1200.0), [115.0, 132.0]).center((-10.0, 10.0)))
        .sub_emitter(SubEmitter::while_alive("sparks", 300.0))
        .sub_emitter(SubEmitter::while_alive("motes", 220.0));
    let sparks = Emitter::new()
        .name("sparks")
        .lifetime(0.3..0.6)
        .speed(150.0..520.0)
        .size(2.5..4.5)
        .size_over_life([1.0, 0.3])
        .stretch(0.06)
        .color_over_life([0xffffff, 0xffe9a0, 0xffa030].map(Color::hex))
        .fade_out(0.15)
        .direction(degrees(-50.0)..degrees(60.0))
        .force(Force::gravity((0.0, 200.0)))
        .force(Force::drag(5.0));
    let motes = Emitter::new()
        .name("motes")
        .shape(EmitterShape::circle(12.0))
        .lifetime(0.55..0.95)
        .speed(10.0..60.0)
        .size(14.0..30.0)
        .size_over_life(Curve::new([1.0..1.0, 0.3..0.6, 0.4..0.8, 0.0..0.0]))
        .palette([0xffffff, 0x7fdcff].map(Color::hex))
        .look(ParticleSprite::new("builtin:star"))
        .blend(Blend::Additive)
        .force(Force::drag(3.0));
    let flash = Emitter::new()
        .name("flash")
        .burst(Burst::new(1).at(0.06))
        .offset((84.0, -62.0))
        .lifetime(0.22)
        .size(190.0)
        .size_over_life(Curve::keys([(0.0, 0.3), (0.25, 1.0), (1.0, 0.0)]))
        .rotation(degrees(10.0))
        .look(ParticleSprite::new("builtin:star"))
        .blend(Blend::Additive);
    built(
        Effect::builder()
            .emitter(wake)
            .emitter(blade)
            .emitter(tip)
            .emitter(sparks)
            .emitter(motes)
            .emitter(flash),
    )
}

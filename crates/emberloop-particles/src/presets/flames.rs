//! Fire, smoke and things that blow up.

use super::{any_of_four, built, degrees};
use crate::effect::{
    Align, Blend, Curve, Effect, Emitter, EmitterShape, Force, Look, ParticleSprite, Sort,
};
use emberloop_core::{Color, Easing};

/// A campfire with embers and a little smoke. Place it at the foot of the flames.
#[inline]
pub fn fire() -> Effect {
    let smoke = Emitter::new()
        .name("smoke")
        .rate(9.0)
        .offset((0.0, -140.0))
        .shape(EmitterShape::circle(16.0))
        .lifetime(2.2..3.0)
        .speed(40.0..60.0)
        .direction(degrees(-98.0)..degrees(-82.0))
        .size(50.0..70.0)
        .size_over_life([0.8, 2.4])
        .rotation(degrees(0.0)..degrees(360.0))
        .spin(degrees(-30.0)..degrees(30.0))
        .color_over_life([0x6b4030, 0x47413f, 0x3a3a3e].map(Color::hex))
        .alpha(0.24)
        .fade_in(0.6)
        .fade_out(1.8)
        .look(any_of_four("builtin:smoke"))
        .sort(Sort::Youngest)
        .force(Force::wind((8.0, -12.0)))
        .force(Force::turbulence(25.0, 90.0, 0.5));
    let glow = Emitter::new()
        .name("glow")
        .rate(9.0)
        .offset((0.0, -40.0))
        .lifetime(0.5..0.8)
        .size(300.0..380.0)
        .color(Color::hex(0xff5a14))
        .alpha(0.075)
        .fade_in(0.25)
        .fade_out(0.3)
        .look(Look::Glow)
        .blend(Blend::Additive);
    let flames = Emitter::new()
        .name("flames")
        .rate(210.0)
        .offset((0.0, -18.0))
        .shape(EmitterShape::line([
            (-48.0, -12.0),
            (-24.0, 3.0),
            (0.0, 7.0),
            (24.0, 3.0),
            (48.0, -12.0),
        ]))
        .lifetime(0.55..1.15)
        .speed(25.0..60.0)
        .direction(degrees(-98.0)..degrees(-82.0))
        .size(66.0..104.0)
        .aspect(0.62)
        .size_over_life(Curve::keys([(0.0, 0.55), (0.25, 1.0), (1.0, 0.35)]))
        .color_over_life(Curve::keys([
            (0.0, Color::hex(0xffb866)),
            (0.25, Color::hex(0xff7c26)),
            (0.6, Color::hex(0xf0440e)),
            (1.0, Color::hex(0x701000).with_alpha(0.0)),
        ]))
        .alpha(0.16..0.3)
        .fade_in(0.12)
        .look(any_of_four("builtin:flame"))
        .align(Align::Velocity)
        .blend(Blend::Additive)
        .force(Force::gravity((0.0, -290.0)))
        .force(Force::drag(0.9))
        .force(Force::attract(190.0).center((0.0, -170.0)))
        .force(Force::turbulence(140.0, 52.0, 1.3));
    let embers = Emitter::new()
        .name("embers")
        .rate(20.0)
        .offset((0.0, -30.0))
        .shape(EmitterShape::rect(60.0, 20.0))
        .lifetime(1.2..2.8)
        .speed(60.0..150.0)
        .direction(degrees(-115.0)..degrees(-65.0))
        .size(5.0..8.0)
        .stretch(0.03)
        .color_over_life([0xfff0b0, 0xffa030, 0xff4810].map(Color::hex))
        .alpha_over_life(Curve::new([1.0..1.0, 0.5..1.0, 0.2..1.0, 0.3..1.0, 0.1..0.8, 0.0..0.0]))
        .look(Look::Glow)
        .blend(Blend::Additive)
        .force(Force::gravity((0.0, -110.0)))
        .force(Force::drag(1.0))
        .force(Force::turbulence(240.0, 55.0, 0.7));
    built(
        Effect::builder().emitter(smoke).emitter(glow).emitter(flames).emitter(embers).prewarm(3.0),
    )
}

/// A rising plume of grey smoke.
#[inline]
pub fn smoke() -> Effect {
    let smoke = Emitter::new()
        .name("smoke")
        .rate(30.0)
        .shape(EmitterShape::circle(7.0))
        .lifetime(3.6..5.0)
        .speed(95.0..125.0)
        .direction(degrees(-97.0)..degrees(-83.0))
        .size(120.0..170.0)
        .size_over_life(Curve::keys([(0.0, 0.2), (0.3, 0.6), (1.0, 1.1)]))
        .rotation(degrees(0.0)..degrees(360.0))
        .spin(degrees(-35.0)..degrees(35.0))
        .palette([0xffffff, 0xd8dadf, 0xa9adb6, 0x8b8f99].map(Color::hex))
        .color_over_life([0xa8a8ac, 0xd0d2d8, 0xe6e8ee].map(Color::hex))
        .alpha(0.45..0.7)
        .alpha_over_life(Curve::new([1.0, 0.0]).ease(Easing::SineOut))
        .fade_in(0.15)
        .look(any_of_four("builtin:smoke"))
        .sort(Sort::Youngest)
        .force(Force::gravity((0.0, -42.0)))
        .force(Force::gusty_wind((9.0, 0.0), 1.2))
        .force(Force::drag(0.55))
        .force(Force::turbulence(26.0, 80.0, 0.25));
    built(Effect::builder().emitter(smoke).prewarm(5.0))
}

/// One fireball with sparks, a shock wave and smoke.
#[inline]
pub fn explosion() -> Effect {
    let smoke = Emitter::new()
        .name("smoke")
        .burst(16)
        .shape(EmitterShape::circle(18.0))
        .outward()
        .lifetime(0.9..1.6)
        .speed(40.0..170.0)
        .size(55.0..85.0)
        .size_over_life(Curve::new([0.5, 1.4]).ease(Easing::QuadOut))
        .rotation(degrees(0.0)..degrees(360.0))
        .spin(degrees(-50.0)..degrees(50.0))
        .color_over_life([0x8a4a28, 0x4a4240, 0x3c3c40].map(Color::hex))
        .alpha(0.65)
        .fade_in(0.15)
        .fade_out(0.9)
        .look(any_of_four("builtin:smoke"))
        .sort(Sort::Youngest)
        .force(Force::gravity((0.0, -50.0)))
        .force(Force::drag(3.2));
    let fireball = Emitter::new()
        .name("fireball")
        .burst(26)
        .shape(EmitterShape::circle(12.0))
        .outward()
        .lifetime(0.35..0.7)
        .speed(30.0..260.0)
        .size(45.0..75.0)
        .size_over_life(Curve::new([0.4, 1.1]).ease(Easing::CubicOut))
        .rotation(degrees(0.0)..degrees(360.0))
        .spin(degrees(-120.0)..degrees(120.0))
        .color_over_life([
            Color::hex(0xfff0b8),
            Color::hex(0xff9a28),
            Color::hex(0xd83a08).with_alpha(176.0 / 255.0),
            Color::hex(0x500800).with_alpha(0.0),
        ])
        .alpha(0.75)
        .look(any_of_four("builtin:smoke"))
        .blend(Blend::Additive)
        .force(Force::drag(5.0));
    let shock_wave = Emitter::new()
        .name("shock wave")
        .burst(1)
        .lifetime(0.35)
        .size(260.0)
        .size_over_life(Curve::new([0.1, 1.0]).ease(Easing::CubicOut))
        .color(Color::hex(0xffd9a8))
        .alpha_over_life(Curve::new([0.7, 0.0]).ease(Easing::QuadOut))
        .look(ParticleSprite::new("builtin:ring"))
        .blend(Blend::Additive);
    let sparks = Emitter::new()
        .name("sparks")
        .burst(46)
        .lifetime(0.4..1.0)
        .speed(160.0..560.0)
        .size(4.0..7.0)
        .stretch(0.05)
        .color_over_life([0xffffff, 0xffc050, 0xff5a14].map(Color::hex))
        .fade_out(0.35)
        .look(Look::Glow)
        .blend(Blend::Additive)
        .force(Force::gravity((0.0, 200.0)))
        .force(Force::drag(3.0));
    built(Effect::builder().emitter(smoke).emitter(fireball).emitter(shock_wave).emitter(sparks))
}

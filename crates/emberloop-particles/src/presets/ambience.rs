//! Petals, leaves and fireflies, to fill a scene.

use super::{any_of_four, built, degrees};
use crate::effect::{Blend, Curve, Effect, Emitter, EmitterShape, Force, Look, ParticleSprite};
use emberloop_core::{Color, Easing};

/// Cherry petals over 900 by 800 pixels. Place it at the middle of the top edge.
#[inline]
pub fn petals() -> Effect {
    let far = Emitter::new()
        .name("far")
        .rate(24.0)
        .shape(EmitterShape::rect(1400.0, 0.0))
        .offset((-220.0, -10.0))
        .lifetime(20.0)
        .speed(45.0)
        .direction(degrees(60.0)..degrees(100.0))
        .size(7.0..11.0)
        .rotation(degrees(0.0)..degrees(360.0))
        .spin(degrees(-90.0)..degrees(90.0))
        .tumble(degrees(90.0)..degrees(240.0))
        .palette([0xff9cc2, 0xf7b6d6].map(Color::hex))
        .alpha(0.5..0.8)
        .fade_out(1.0)
        .look(ParticleSprite::new("builtin:petal"))
        .force(Force::gravity((0.0, 45.0)));
    let middle = Emitter::new()
        .name("middle")
        .rate(22.0)
        .shape(EmitterShape::rect(1400.0, 0.0))
        .offset((-160.0, -20.0))
        .lifetime(14.0)
        .speed(65.0)
        .direction(degrees(60.0)..degrees(100.0))
        .size(15.0..22.0)
        .rotation(degrees(0.0)..degrees(360.0))
        .spin(degrees(-110.0)..degrees(110.0))
        .tumble(degrees(100.0)..degrees(260.0))
        .palette([0xff9ec4, 0xffb8d4, 0xffd6e6].map(Color::hex))
        .fade_out(1.0)
        .look(ParticleSprite::new("builtin:petal"))
        .force(Force::gravity((0.0, 65.0)));
    let near = Emitter::new()
        .name("near")
        .rate(10.0)
        .shape(EmitterShape::rect(1400.0, 0.0))
        .offset((-120.0, -30.0))
        .lifetime(10.0)
        .speed(95.0)
        .direction(degrees(60.0)..degrees(100.0))
        .size(27.0..38.0)
        .rotation(degrees(0.0)..degrees(360.0))
        .spin(degrees(-80.0)..degrees(80.0))
        .tumble(degrees(80.0)..degrees(200.0))
        .palette([0xffb3d1, 0xffcfe2, 0xffe8f0].map(Color::hex))
        .fade_out(1.0)
        .look(ParticleSprite::new("builtin:petal"))
        .weave(240.0, Curve::new([-14.0, 14.0, -14.0]).ease(Easing::SineInOut))
        .force(Force::gravity((0.0, 95.0)));
    built(
        Effect::builder()
            .emitter(far)
            .emitter(middle)
            .emitter(near)
            .force(Force::gusty_wind((26.0, 0.0), 1.5))
            .force(Force::drag(1.0))
            .force(Force::turbulence(40.0, 130.0, 0.3))
            .prewarm(20.0),
    )
}

/// Autumn leaves over 900 by 800 pixels. Place it at the middle of the top edge.
#[inline]
pub fn leaves() -> Effect {
    let far = Emitter::new()
        .name("far")
        .rate(14.0)
        .shape(EmitterShape::rect(1300.0, 0.0))
        .offset((150.0, -10.0))
        .lifetime(18.0)
        .speed(50.0)
        .direction(degrees(70.0)..degrees(110.0))
        .size(11.0..17.0)
        .rotation(degrees(0.0)..degrees(360.0))
        .spin(degrees(-90.0)..degrees(90.0))
        .tumble(degrees(80.0)..degrees(220.0))
        .palette([0xc8642a, 0xc9932f, 0xa8402a].map(Color::hex))
        .alpha(0.5..0.75)
        .fade_out(1.0)
        .look(any_of_four("builtin:leaf"))
        .force(Force::gravity((0.0, 50.0)));
    let middle = Emitter::new()
        .name("middle")
        .rate(15.0)
        .shape(EmitterShape::rect(1300.0, 0.0))
        .offset((110.0, -20.0))
        .lifetime(13.0)
        .speed(72.0)
        .direction(degrees(70.0)..degrees(110.0))
        .size(24.0..34.0)
        .rotation(degrees(0.0)..degrees(360.0))
        .spin(degrees(-100.0)..degrees(100.0))
        .tumble(degrees(70.0)..degrees(200.0))
        .palette([0xf5821f, 0xf7b52c, 0xe04524, 0xc96a26, 0xc4b534].map(Color::hex))
        .fade_out(1.0)
        .look(any_of_four("builtin:leaf"))
        .weave(190.0, Curve::new([-16.0, 16.0, -16.0]).ease(Easing::SineInOut))
        .force(Force::gravity((0.0, 72.0)));
    let near = Emitter::new()
        .name("near")
        .rate(6.5)
        .shape(EmitterShape::rect(1300.0, 0.0))
        .offset((80.0, -40.0))
        .lifetime(10.0)
        .speed(98.0)
        .direction(degrees(70.0)..degrees(110.0))
        .size(40.0..54.0)
        .rotation(degrees(0.0)..degrees(360.0))
        .spin(degrees(-70.0)..degrees(70.0))
        .tumble(degrees(50.0)..degrees(140.0))
        .palette([0xff9224, 0xffc533, 0xf5492a].map(Color::hex))
        .fade_out(1.0)
        .look(any_of_four("builtin:leaf"))
        .weave(280.0, Curve::new([-26.0, 26.0, -26.0]).ease(Easing::SineInOut))
        .force(Force::gravity((0.0, 98.0)));
    built(
        Effect::builder()
            .emitter(far)
            .emitter(middle)
            .emitter(near)
            .force(Force::gusty_wind((-18.0, 0.0), 2.5))
            .force(Force::drag(1.0))
            .force(Force::turbulence(45.0, 150.0, 0.3))
            .prewarm(18.0),
    )
}

/// Fireflies that wander and blink over an area about 400 by 280 pixels.
#[inline]
pub fn fireflies() -> Effect {
    let haze = Emitter::new()
        .name("haze")
        .rate(2.0)
        .shape(EmitterShape::rect(300.0, 180.0))
        .lifetime(5.0)
        .size(220.0..320.0)
        .palette([0x1fa868, 0x7fb82e].map(Color::hex))
        .alpha(0.045)
        .fade_in(2.0)
        .fade_out(2.0)
        .look(Look::Glow)
        .blend(Blend::Additive);
    let far = Emitter::new()
        .name("far")
        .rate(14.0)
        .shape(EmitterShape::rect(400.0, 280.0))
        .lifetime(3.0..5.0)
        .speed(5.0..20.0)
        .size(6.0..12.0)
        .palette([0xb8f04a, 0x6fe8a0, 0xffe066].map(Color::hex))
        .alpha_over_life(
            Curve::new([0.0..0.0, 0.4..1.0, 0.1..0.1, 0.4..1.0, 0.1..0.1, 0.4..1.0, 0.0..0.0])
                .ease(Easing::SineInOut),
        )
        .look(Look::Glow);
    let fireflies = Emitter::new()
        .name("fireflies")
        .rate(9.0)
        .shape(EmitterShape::rect(360.0, 240.0))
        .lifetime(2.5..4.5)
        .speed(20.0..50.0)
        .size(52.0..88.0)
        .size_over_life(
            Curve::new([0.0..0.0, 1.0..1.0, 0.3..0.6, 1.0..1.0, 0.3..0.6, 1.0..1.0, 0.0..0.0])
                .ease(Easing::SineInOut),
        )
        .palette([0xe4ff70, 0xfff07a, 0xc4ff80].map(Color::hex))
        .look(ParticleSprite::new("builtin:mote"));
    built(
        Effect::builder()
            .emitter(haze)
            .emitter(far)
            .emitter(fireflies)
            .force(Force::drag(0.8))
            .force(Force::turbulence(45.0, 70.0, 0.4))
            .prewarm(6.0),
    )
}

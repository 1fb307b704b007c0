//! Snow, rain and water.

use super::{built, degrees};
use crate::collide::Collider;
use crate::effect::{
    Blend, Burst, Collision, Curve, Effect, Emitter, EmitterShape, Force, Look, ParticleSprite,
    SubEmitter,
};
use emberloop_core::{Color, Easing, vec2};

/// Snow over 900 by 800 pixels. Place it at the middle of the top edge.
#[inline]
pub fn snow() -> Effect {
    let far = Emitter::new()
        .name("far")
        .rate(75.0)
        .shape(EmitterShape::rect(1100.0, 0.0))
        .offset((-80.0, -10.0))
        .lifetime(20.0)
        .speed(42.0)
        .direction(degrees(70.0)..degrees(110.0))
        .size(1.4..2.8)
        .color(Color::hex(0xc9dcff))
        .alpha(0.3..0.7)
        .fade_out(1.0)
        .force(Force::gravity((0.0, 42.0)));
    let middle = Emitter::new()
        .name("middle")
        .rate(36.0)
        .shape(EmitterShape::rect(1100.0, 0.0))
        .offset((-60.0, -10.0))
        .lifetime(12.0)
        .speed(70.0)
        .direction(degrees(70.0)..degrees(110.0))
        .size(7.0..12.0)
        .alpha(0.7..1.0)
        .fade_out(1.0)
        .look(Look::Glow)
        .force(Force::gravity((0.0, 70.0)));
    let near = Emitter::new()
        .name("near")
        .rate(6.0)
        .shape(EmitterShape::rect(1100.0, 0.0))
        .offset((-40.0, -20.0))
        .lifetime(8.0)
        .speed(105.0)
        .direction(degrees(70.0)..degrees(110.0))
        .size(13.0..24.0)
        .rotation(degrees(0.0)..degrees(60.0))
        .spin(degrees(-70.0)..degrees(70.0))
        .alpha(0.7..0.95)
        .fade_out(1.0)
        .look(ParticleSprite::new("builtin:snowflake"))
        .force(Force::gravity((0.0, 105.0)));
    built(
        Effect::builder()
            .emitter(far)
            .emitter(middle)
            .emitter(near)
            .force(Force::gusty_wind((10.0, 0.0), 2.0))
            .force(Force::drag(1.0))
            .force(Force::turbulence(22.0, 110.0, 0.2))
            .prewarm(20.0),
    )
}

/// Rain over 900 pixels that splashes on the ground. Place it at the middle of the ground.
#[inline]
pub fn rain() -> Effect {
    let far = Emitter::new()
        .name("far")
        .rate(1100.0)
        .shape(EmitterShape::rect(1000.0, 0.0))
        .offset((110.0, -800.0))
        .lifetime(1.6)
        .speed(560.0..680.0)
        .direction(degrees(97.0)..degrees(99.0))
        .size(0.9)
        .stretch(0.028)
        .color(Color::hex(0x8fb0dc))
        .alpha(0.2..0.45)
        .collision(Collision::die());
    let drops = Emitter::new()
        .name("drops")
        .rate(340.0)
        .shape(EmitterShape::rect(1000.0, 0.0))
        .offset((130.0, -800.0))
        .lifetime(1.2)
        .speed(850.0..1050.0)
        .direction(degrees(98.0)..degrees(100.0))
        .size(1.2..1.7)
        .stretch(0.032)
        .color(Color::hex(0xc4dcff))
        .alpha(0.4..0.75)
        .collision(Collision::die())
        .sub_emitter(SubEmitter::on_collision("spray", 3).up_to(6))
        .sub_emitter(SubEmitter::on_collision("ripples", 1).chance(0.6));
    let ripples = Emitter::new()
        .name("ripples")
        .lifetime(0.3..0.5)
        .size(18.0..34.0)
        .aspect(0.26)
        .size_over_life(Curve::new([0.1, 1.0]).ease(Easing::QuadOut))
        .color(Color::hex(0xb5d3ff))
        .alpha_over_life([0.8, 0.0])
        .look(ParticleSprite::new("builtin:ring"));
    let spray = Emitter::new()
        .name("spray")
        .lifetime(0.2..0.4)
        .speed(60.0..170.0)
        .direction(degrees(-150.0)..degrees(-30.0))
        .size(1.2..2.2)
        .stretch(0.012)
        .color(Color::hex(0xd6e8ff))
        .alpha(0.85)
        .fade_out(0.15)
        .force(Force::gravity((0.0, 850.0)));
    built(
        Effect::builder()
            .emitter(far)
            .emitter(drops)
            .emitter(ripples)
            .emitter(spray)
            .collider(Collider::chain(&[vec2(-2000.0, 0.0), vec2(2000.0, 0.0)]))
            .prewarm(1.5),
    )
}

/// A jet of water that falls back and splashes. Place it at the nozzle.
#[inline]
pub fn fountain() -> Effect {
    let jet = Emitter::new()
        .name("jet")
        .rate(1500.0)
        .shape(EmitterShape::cone(degrees(9.0), 6.0))
        .lifetime(2.8)
        .speed(500.0..660.0)
        .size(3.0..6.5)
        .stretch(0.04)
        .palette([0xe4f6ff, 0x8fd4ff, 0x4aa8ff].map(Color::hex))
        .alpha(0.14..0.42)
        .look(Look::Glow)
        .blend(Blend::Additive)
        .force(Force::gravity((0.0, 520.0)))
        .force(Force::drag(0.12))
        .force(Force::turbulence(35.0, 70.0, 0.5))
        .collision(Collision::die())
        .sub_emitter(SubEmitter::on_collision("spray", 1).chance(0.5))
        .sub_emitter(SubEmitter::on_collision("mist", 1).chance(0.016));
    let crown = Emitter::new()
        .name("crown")
        .burst(Burst::new(6).every(0.0125).spacing(degrees(10.0)))
        .direction(degrees(-115.5)..degrees(-114.5))
        .lifetime(1.7)
        .speed(352.0..364.0)
        .size(3.0..5.0)
        .stretch(0.045)
        .palette([0xbfe8ff, 0x5cb8ff].map(Color::hex))
        .alpha(0.35..0.6)
        .look(Look::Glow)
        .blend(Blend::Additive)
        .force(Force::gravity((0.0, 520.0)))
        .collision(Collision::die())
        .sub_emitter(SubEmitter::on_collision("spray", 1).chance(0.6))
        .sub_emitter(SubEmitter::on_collision("ripples", 1).chance(0.04));
    let spray = Emitter::new()
        .name("spray")
        .lifetime(0.25..0.45)
        .speed(50.0..130.0)
        .direction(degrees(-140.0)..degrees(-40.0))
        .size(3.0..5.0)
        .color(Color::hex(0xcfeeff))
        .alpha(0.7)
        .fade_out(0.2)
        .look(Look::Glow)
        .blend(Blend::Additive)
        .force(Force::gravity((0.0, 520.0)));
    let ripples = Emitter::new()
        .name("ripples")
        .lifetime(0.7..1.0)
        .size(40.0..64.0)
        .aspect(0.18)
        .size_over_life(Curve::new([0.1, 1.0]).ease(Easing::QuadOut))
        .color(Color::hex(0x8fd0ff))
        .alpha_over_life([0.5, 0.0])
        .look(ParticleSprite::new("builtin:ring"))
        .blend(Blend::Additive);
    let mist = Emitter::new()
        .name("mist")
        .lifetime(1.0..1.8)
        .speed(10.0..36.0)
        .direction(degrees(-170.0)..degrees(-10.0))
        .size(60.0..100.0)
        .size_over_life([0.5, 1.2])
        .color(Color::hex(0x7fc4ff))
        .alpha(0.09)
        .fade_in(0.3)
        .fade_out(0.9)
        .look(Look::Glow)
        .blend(Blend::Additive);
    built(
        Effect::builder()
            .emitter(jet)
            .emitter(crown)
            .emitter(spray)
            .emitter(ripples)
            .emitter(mist)
            .collider(Collider::chain(&[vec2(-2000.0, 4.0), vec2(2000.0, 4.0)]))
            .prewarm(3.0),
    )
}

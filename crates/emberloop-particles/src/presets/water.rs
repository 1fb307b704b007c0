//! Bubbles and a splash.

use super::{built, degrees};
use crate::collide::Collider;
use crate::effect::{
    Burst, Collision, Curve, Effect, Emitter, EmitterShape, Force, Look, ParticleSprite,
    SubEmitter, Trail,
};
use emberloop_core::{Color, Easing, Vec2};

/// Bubbles that wobble up about 250 pixels and pop.
#[inline]
pub fn bubbles() -> Effect {
    let fizz = Emitter::new()
        .name("fizz")
        .rate(20.0)
        .shape(EmitterShape::rect(280.0, 10.0))
        .lifetime(1.8..3.6)
        .speed(40.0..90.0)
        .direction(degrees(-98.0)..degrees(-82.0))
        .size(5.0..13.0)
        .color(Color::hex(0x9fe4ff))
        .alpha(0.7..1.0)
        .fade_in(0.3)
        .fade_out(0.4)
        .look(ParticleSprite::new("builtin:bubble"))
        .weave(50.0, Curve::new([-3.0, 3.0, -3.0]).ease(Easing::SineInOut));
    let bubbles = Emitter::new()
        .name("bubbles")
        .rate(7.0)
        .shape(EmitterShape::rect(270.0, 10.0))
        .lifetime(2.0..3.4)
        .speed(55.0..85.0)
        .direction(degrees(-102.0)..degrees(-78.0))
        .size(22.0..64.0)
        .size_over_life(
            Curve::keys([(0.0, 0.1), (0.14, 0.8), (0.98, 1.0), (1.0, 1.2)]).ease(Easing::QuadOut),
        )
        .rotation(degrees(-15.0)..degrees(15.0))
        .color_over_life([0x4fd0ff, 0x9ff0ff, 0xffb0ee, 0x94c8ff, 0xa8ffe8].map(Color::hex))
        .fade_in(0.15)
        .fade_out(0.04)
        .look(ParticleSprite::new("builtin:bubble"))
        .weave(130.0, Curve::new([-8.0, 8.0, -8.0]).ease(Easing::SineInOut))
        .sub_emitter(SubEmitter::on_death("pop", 1))
        .sub_emitter(SubEmitter::on_death("droplets", 8).up_to(11));
    let pop = Emitter::new()
        .name("pop")
        .lifetime(0.16)
        .size(60.0)
        .size_over_life(Curve::new([0.6, 1.0]).ease(Easing::CubicOut))
        .color(Color::hex(0xd4f6ff))
        .alpha_over_life([0.4, 0.0])
        .look(ParticleSprite::new("builtin:ring"));
    let droplets = Emitter::new()
        .name("droplets")
        .shape(EmitterShape::ring(18.0))
        .outward()
        .lifetime(0.25..0.45)
        .speed(70.0..140.0)
        .size(2.5..4.5)
        .size_over_life([1.0, 0.3])
        .stretch(0.03)
        .color(Color::hex(0xdff8ff))
        .fade_out(0.15)
        .force(Force::gravity((0.0, 260.0)))
        .force(Force::drag(4.0));
    built(
        Effect::builder()
            .emitter(fizz)
            .emitter(bubbles)
            .emitter(pop)
            .emitter(droplets)
            .prewarm(5.0),
    )
}

/// One splash of water. Place it on the surface.
#[inline]
pub fn splash() -> Effect {
    let pool = Emitter::new()
        .name("pool")
        .burst(1)
        .lifetime(1.5)
        .size(340.0)
        .aspect(0.22)
        .size_over_life(Curve::new([0.3, 1.0]).ease(Easing::CubicOut))
        .color(Color::hex(0x1f8fff))
        .alpha(0.6)
        .fade_out(1.1)
        .look(Look::Glow);
    let waves = Emitter::new()
        .name("waves")
        .burst(Burst::new(1).every(0.22).times(3))
        .lifetime(1.2)
        .size(320.0)
        .aspect(0.2)
        .size_over_life(Curve::new([0.12, 1.0]).ease(Easing::QuadOut))
        .color_over_life([0xe8f9ff, 0x58bcff].map(Color::hex))
        .alpha_over_life([0.9, 0.4, 0.0])
        .look(ParticleSprite::new("builtin:ring"));
    let crown = Emitter::new()
        .name("crown")
        .burst(Burst::new(9).every(0.02).times(4).spacing(degrees(8.0)))
        .shape(EmitterShape::rect(50.0, 0.0))
        .direction(degrees(-126.0)..degrees(-118.0))
        .lifetime(0.5..0.72)
        .speed(340.0..520.0)
        .size(10.0..17.0)
        .size_over_life(Curve::keys([(0.0, 1.0), (0.65, 0.9), (1.0, 0.0)]))
        .palette([0x2f9dff, 0x58bcff, 0x8fd8ff].map(Color::hex))
        .trail(Trail::new(0.24).width([0.8, 0.6, 1.6]).color([
            Color::WHITE,
            Color::WHITE,
            Color::hex(0x70b8ff).with_alpha(0.0),
        ]))
        .force(Force::gravity((0.0, 1100.0)))
        .force(Force::drag(0.4))
        .collision(Collision::die());
    let jet = Emitter::new()
        .name("jet")
        .burst(Burst::new(2).at(0.04).every(0.02).times(6))
        .shape(EmitterShape::cone(degrees(12.0), 0.0))
        .lifetime(0.7..1.0)
        .speed(450.0..690.0)
        .size(10.0..16.0)
        .size_over_life([1.0, 0.8, 0.1])
        .palette([0x58bcff, 0xa8e2ff, 0xe0f6ff].map(Color::hex))
        .force(Force::gravity((0.0, 1100.0)))
        .collision(Collision::die())
        .trail(
            Trail::new(0.22)
                .width([0.9, 0.4, 0.8])
                .color([Color::WHITE, Color::hex(0x70b8ff).with_alpha(0.0)]),
        );
    let drops = Emitter::new()
        .name("drops")
        .burst(48)
        .shape(EmitterShape::cone(degrees(50.0), 16.0))
        .lifetime(1.4)
        .speed(280.0..680.0)
        .size(3.0..7.0)
        .stretch(0.014)
        .palette([0xffffff, 0xbfeaff, 0x6cc6ff].map(Color::hex))
        .force(Force::gravity((0.0, 1100.0)))
        .force(Force::drag(0.5))
        .collision(Collision::die())
        .sub_emitter(SubEmitter::on_collision("ripples", 1).chance(0.6));
    let foam = Emitter::new()
        .name("foam")
        .burst(14)
        .shape(EmitterShape::rect(80.0, 4.0))
        .outward()
        .offset((0.0, -6.0))
        .lifetime(0.4..0.7)
        .speed(30.0..170.0)
        .size(22.0..38.0)
        .aspect(0.75)
        .size_over_life(Curve::keys([(0.0, 0.4), (0.25, 1.0), (1.0, 0.0)]))
        .color(Color::hex(0xe4f7ff))
        .look(ParticleSprite::new("builtin:puff"))
        .force(Force::drag(4.0));
    let ripples = Emitter::new()
        .name("ripples")
        .lifetime(0.4..0.6)
        .size(26.0..48.0)
        .aspect(0.24)
        .size_over_life(Curve::new([0.1, 1.0]).ease(Easing::QuadOut))
        .color(Color::hex(0xbfe8ff))
        .alpha_over_life([0.9, 0.0])
        .look(ParticleSprite::new("builtin:ring"));
    built(
        Effect::builder()
            .emitter(pool)
            .emitter(waves)
            .emitter(crown)
            .emitter(jet)
            .emitter(drops)
            .emitter(foam)
            .emitter(ripples)
            .collider(Collider::chain(&[Vec2::new(-2000.0, 4.0), Vec2::new(2000.0, 4.0)])),
    )
}

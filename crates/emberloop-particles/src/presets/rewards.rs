//! Coins and stars.

use super::{built, degrees};
use crate::collide::Collider;
use crate::effect::{
    Align, Blend, Burst, Collision, Curve, Effect, Emitter, EmitterShape, Force, Look,
    ParticleSprite, Playback, Sort, SubEmitter, Trail,
};
use emberloop_core::{Color, Easing, Vec2};

/// One burst of spinning gold coins, which bounce on a floor 70 pixels below.
#[inline]
pub fn coins() -> Effect {
    let flash = Emitter::new()
        .name("flash")
        .burst(1)
        .lifetime(0.4)
        .size(260.0)
        .size_over_life(Curve::new([0.6, 1.0]).ease(Easing::CubicOut))
        .color(Color::hex(0xffb838))
        .alpha_over_life([1.0, 0.0])
        .look(Look::Glow)
        .blend(Blend::Additive);
    let flare = Emitter::new()
        .name("flare")
        .burst(1)
        .lifetime(0.35)
        .size(260.0)
        .size_over_life(Curve::keys([(0.0, 0.4), (0.2, 1.0), (1.0, 0.0)]))
        .color(Color::hex(0xfff0b8))
        .look(ParticleSprite::new("builtin:star"))
        .blend(Blend::Additive);
    let rays = Emitter::new()
        .name("rays")
        .burst(18)
        .shape(EmitterShape::cone(degrees(200.0), 10.0))
        .lifetime(0.2..0.35)
        .speed(500.0..1000.0)
        .size(4.0..7.0)
        .stretch(0.08)
        .color(Color::hex(0xffe9a0))
        .fade_out(0.2)
        .look(Look::Glow)
        .blend(Blend::Additive)
        .force(Force::drag(5.0));
    let far_coins = Emitter::new()
        .name("far coins")
        .burst(Burst::new(5).at(0.03).every(0.08).times(3).spacing(degrees(10.0)))
        .shape(EmitterShape::circle(8.0))
        .lifetime(2.2..2.7)
        .speed(280.0..520.0)
        .size(22.0..26.0)
        .size_over_life(Curve::keys([(0.0, 0.3), (0.05, 1.0), (0.93, 1.0), (1.0, 0.0)]))
        .rotation(degrees(-20.0)..degrees(20.0))
        .palette([0xf5b01c, 0xeda216].map(Color::hex))
        .direction(degrees(-115.0)..degrees(-105.0))
        .look(ParticleSprite::new("builtin:coin").grid(4, 4).play(Playback::LoopFromRandom(42.0)))
        .sort(Sort::Oldest)
        .force(Force::gravity((0.0, 1000.0)))
        .force(Force::drag(0.35))
        .collision(Collision::bounce(0.5).friction(0.3).radius(24.0))
        .sub_emitter(SubEmitter::while_alive("glints", 1.0).inherit_velocity(0.6));
    let coins = Emitter::new()
        .name("coins")
        .burst(Burst::new(5).every(0.06).times(4).spacing(degrees(8.0)))
        .shape(EmitterShape::circle(8.0))
        .lifetime(2.2..2.8)
        .speed(320.0..610.0)
        .size(30.0..36.0)
        .size_over_life(Curve::keys([(0.0, 0.3), (0.05, 1.0), (0.93, 1.0), (1.0, 0.0)]))
        .rotation(degrees(-20.0)..degrees(20.0))
        .palette([0xffd230, 0xffc524].map(Color::hex))
        .direction(degrees(-110.0)..degrees(-102.0))
        .look(ParticleSprite::new("builtin:coin").grid(4, 4).play(Playback::LoopFromRandom(32.0)))
        .sort(Sort::Oldest)
        .force(Force::gravity((0.0, 1000.0)))
        .force(Force::drag(0.35))
        .collision(Collision::bounce(0.52).friction(0.3).radius(15.0))
        .sub_emitter(SubEmitter::while_alive("glints", 2.0).inherit_velocity(0.6))
        .sub_emitter(SubEmitter::on_death("glints", 1));
    let glints = Emitter::new()
        .name("glints")
        .shape(EmitterShape::ring(9.0))
        .lifetime(0.2..0.35)
        .size(24.0..46.0)
        .size_over_life(Curve::keys([(0.0, 0.0), (0.3, 1.0), (1.0, 0.0)]))
        .spin(degrees(-120.0)..degrees(120.0))
        .color(Color::hex(0xfff6d0))
        .look(ParticleSprite::new("builtin:star"))
        .blend(Blend::Additive)
        .force(Force::drag(7.0));
    built(
        Effect::builder()
            .emitter(flash)
            .emitter(flare)
            .emitter(rays)
            .emitter(far_coins)
            .emitter(coins)
            .emitter(glints)
            .collider(Collider::chain(&[Vec2::new(-2000.0, 70.0), Vec2::new(2000.0, 70.0)])),
    )
}

/// One burst of five-pointed stars around a large one.
#[inline]
pub fn stars() -> Effect {
    let glow = Emitter::new()
        .name("glow")
        .burst(1)
        .lifetime(1.3)
        .size(330.0)
        .size_over_life(Curve::keys([(0.0, 0.3), (0.15, 1.0), (1.0, 0.6)]).ease(Easing::QuadOut))
        .color(Color::hex(0xff7d14))
        .alpha_over_life(Curve::keys([(0.0, 1.0), (0.25, 0.45), (1.0, 0.0)]))
        .look(Look::Glow)
        .blend(Blend::Additive);
    let rays = Emitter::new()
        .name("rays")
        .burst(Burst::new(3).spacing(degrees(30.0)))
        .lifetime(1.2)
        .size(250.0..330.0)
        .size_over_life(Curve::keys([(0.0, 0.2), (0.2, 1.0), (1.0, 0.6)]).ease(Easing::CubicOut))
        .spin(degrees(30.0))
        .color(Color::hex(0xffd76a))
        .alpha(0.7)
        .fade_out(0.5)
        .look(ParticleSprite::new("builtin:star"))
        .align(Align::Launch)
        .blend(Blend::Additive);
    let ring = Emitter::new()
        .name("ring")
        .burst(1)
        .lifetime(0.24)
        .size(300.0)
        .size_over_life(Curve::new([0.1, 1.0]).ease(Easing::CubicOut))
        .color(Color::hex(0xffa030))
        .alpha_over_life([1.0, 0.0])
        .look(ParticleSprite::new("builtin:ring"))
        .blend(Blend::Additive);
    let small_stars = Emitter::new()
        .name("small stars")
        .burst(28)
        .lifetime(0.9..1.6)
        .speed(350.0..900.0)
        .size(10.0..18.0)
        .size_over_life(Curve::keys([(0.0, 1.0), (0.6, 1.0), (1.0, 0.0)]))
        .rotation(degrees(0.0)..degrees(72.0))
        .spin(degrees(-300.0)..degrees(300.0))
        .palette([0xfff3b0, 0xffd23f, 0xff7eb6, 0x5fd4ff].map(Color::hex))
        .look(ParticleSprite::new("builtin:star5"))
        .force(Force::gravity((0.0, 90.0)))
        .force(Force::drag(5.5));
    let stars = Emitter::new()
        .name("stars")
        .burst(Burst::new(10).spacing(degrees(36.0)))
        .direction(degrees(-10.0)..degrees(10.0))
        .lifetime(1.1..1.5)
        .speed(560.0..740.0)
        .size(28.0..42.0)
        .size_over_life(Curve::keys([(0.0, 0.2), (0.12, 1.0), (0.7, 1.0), (1.0, 0.0)]))
        .rotation(degrees(0.0)..degrees(72.0))
        .spin(degrees(-200.0)..degrees(200.0))
        .palette([0xffd633, 0xffc21f, 0xffe566].map(Color::hex))
        .look(ParticleSprite::new("builtin:star5"))
        .trail(
            Trail::new(0.22)
                .width([0.4, 0.0])
                .color([Color::WHITE, Color::hex(0xff9020).with_alpha(0.0)]),
        )
        .force(Force::gravity((0.0, 90.0)))
        .force(Force::drag(5.5))
        .sub_emitter(SubEmitter::while_alive("twinkles", 9.0));
    let large_star = Emitter::new()
        .name("large star")
        .burst(1)
        .lifetime(1.3)
        .size(104.0)
        .size_over_life(
            Curve::keys([
                (0.0, 0.0),
                (0.12, 1.25),
                (0.22, 0.92),
                (0.3, 1.0),
                (0.75, 1.0),
                (0.85, 1.12),
                (1.0, 0.0),
            ])
            .ease(Easing::SineInOut),
        )
        .rotation_over_life(
            Curve::keys([(0.0, degrees(-100.0)), (0.35, degrees(0.0)), (1.0, degrees(0.0))])
                .ease(Easing::BackOut),
        )
        .color_over_life(Curve::keys([
            (0.0, Color::hex(0xffffff)),
            (0.2, Color::hex(0xffd52e)),
            (1.0, Color::hex(0xffd52e)),
        ]))
        .look(ParticleSprite::new("builtin:star5"))
        .sub_emitter(SubEmitter::on_death("twinkles", 7));
    let twinkles = Emitter::new()
        .name("twinkles")
        .shape(EmitterShape::circle(20.0))
        .outward()
        .lifetime(0.3..0.6)
        .speed(10.0..60.0)
        .size(12.0..28.0)
        .size_over_life(Curve::keys([(0.0, 0.0), (0.3, 1.0), (1.0, 0.0)]))
        .color(Color::hex(0xfff4cc))
        .look(ParticleSprite::new("builtin:star"))
        .blend(Blend::Additive);
    built(
        Effect::builder()
            .emitter(glow)
            .emitter(rays)
            .emitter(ring)
            .emitter(small_stars)
            .emitter(stars)
            .emitter(large_star)
            .emitter(twinkles),
    )
}

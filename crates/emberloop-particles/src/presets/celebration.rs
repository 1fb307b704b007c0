//! Confetti and fireworks.

use super::{built, degrees};
use crate::effect::{
    Blend, Burst, Curve, Effect, Emitter, EmitterShape, Force, Look, ParticleSprite, SubEmitter,
    Trail,
};
use emberloop_core::{Color, Easing};

/// One shot of tumbling paper, fired upward.
#[inline]
pub fn confetti() -> Effect {
    let paper = Emitter::new()
        .name("paper")
        .burst(Burst::new(55).every(0.02).times(4))
        .shape(EmitterShape::cone(degrees(50.0), 10.0))
        .lifetime(3.2..4.8)
        .speed(350.0..1500.0)
        .size(8.0..13.0)
        .aspect(0.62)
        .rotation(degrees(0.0)..degrees(360.0))
        .spin(degrees(-260.0)..degrees(260.0))
        .tumble(degrees(300.0)..degrees(800.0))
        .palette(
            [0xff4d6d, 0xffd23f, 0x3ddc97, 0x35b6ff, 0xb57bff, 0xff9a3d, 0xffffff].map(Color::hex),
        )
        .fade_out(0.6)
        .look(Look::Quad);
    let dots = Emitter::new()
        .name("dots")
        .burst(50)
        .shape(EmitterShape::cone(degrees(60.0), 10.0))
        .lifetime(2.8..4.2)
        .speed(350.0..1350.0)
        .size(5.0..8.0)
        .rotation(degrees(0.0)..degrees(360.0))
        .tumble(degrees(300.0)..degrees(700.0))
        .palette([0xff4d6d, 0xffd23f, 0x3ddc97, 0x35b6ff].map(Color::hex))
        .fade_out(0.6);
    let streamers = Emitter::new()
        .name("streamers")
        .burst(12)
        .shape(EmitterShape::cone(degrees(46.0), 0.0))
        .lifetime(2.6..3.6)
        .speed(800.0..1500.0)
        .size(3.0)
        .palette([0xff4d6d, 0xffd23f, 0x35b6ff, 0xb57bff].map(Color::hex))
        .fade_out(0.6)
        .look(Look::Hidden)
        .weave(52.0, Curve::new([-5.0, 5.0, -5.0]).ease(Easing::SineInOut))
        .trail(Trail::new(0.55).width([1.0, 1.0, 0.4]).color([Color::WHITE]));
    built(
        Effect::builder()
            .emitter(paper)
            .emitter(dots)
            .emitter(streamers)
            .force(Force::gravity((0.0, 250.0)))
            .force(Force::drag(2.4))
            .force(Force::turbulence(130.0, 60.0, 0.6)),
    )
}

/// One rocket that climbs about 400 pixels, shedding sparks. Play a [`firework`] where it dies.
#[inline]
pub fn rocket() -> Effect {
    let exhaust = Emitter::new()
        .name("exhaust")
        .lifetime(0.25..0.75)
        .speed(5.0..45.0)
        .size(3.0..6.0)
        .color_over_life([0xfff6d8, 0xffb648, 0xff5a1a].map(Color::hex))
        .alpha_over_life(Curve::new([1.0..1.0, 0.3..1.0, 0.2..0.8, 0.0..0.0]))
        .look(Look::Glow)
        .blend(Blend::Additive)
        .force(Force::gravity((0.0, 130.0)))
        .force(Force::drag(2.5));
    let rocket = Emitter::new()
        .name("rocket")
        .burst(1)
        .lifetime(1.3)
        .speed(520.0)
        .direction(degrees(-90.0))
        .size(17.0)
        .color(Color::hex(0xffe3b0))
        .look(Look::Glow)
        .blend(Blend::Additive)
        .trail(
            Trail::new(0.28)
                .width([0.2, 0.0])
                .color([Color::WHITE, Color::hex(0xff8a30).with_alpha(0.0)]),
        )
        .force(Force::gravity((0.0, 300.0)))
        .sub_emitter(SubEmitter::while_alive("exhaust", 170.0).inherit_velocity(0.12));
    built(Effect::builder().emitter(exhaust).emitter(rocket))
}

/// One burst of sparks that crackle as they die.
#[inline]
pub fn firework() -> Effect {
    let shell = Emitter::new()
        .name("shell")
        .burst(1)
        .lifetime(0.001)
        .palette(
            [0xff4f6d, 0xffc23d, 0x4dff9a, 0x45b8ff, 0xc27bff, 0xff7ad1, 0xff8a3d].map(Color::hex),
        )
        .look(Look::Hidden)
        .sub_emitter(SubEmitter::on_death("flash", 1).inherit_color())
        .sub_emitter(SubEmitter::on_death("sparks", 130).up_to(170).inherit_color())
        .sub_emitter(SubEmitter::on_death("heart", 60));
    let flash = Emitter::new()
        .name("flash")
        .lifetime(0.5)
        .size(420.0)
        .size_over_life(Curve::new([0.35, 1.0]).ease(Easing::CubicOut))
        .alpha_over_life(Curve::new([0.75, 0.0]).ease(Easing::QuadOut))
        .look(Look::Glow)
        .blend(Blend::Additive);
    let sparks = Emitter::new()
        .name("sparks")
        .lifetime(1.5..2.5)
        .speed(150.0..300.0)
        .size(9.0..13.0)
        .size_over_life([1.0, 0.85, 0.5])
        .alpha_over_life(Curve::new([
            1.0..1.0,
            1.0..1.0,
            1.0..1.0,
            0.7..1.0,
            0.4..1.0,
            0.2..0.9,
            0.0..0.0,
        ]))
        .look(Look::Glow)
        .blend(Blend::Additive)
        .trail(Trail::new(0.36).width([0.24, 0.04]))
        .force(Force::gravity((0.0, 300.0)))
        .force(Force::drag(1.5))
        .sub_emitter(SubEmitter::while_alive("glitter", 9.0).inherit_velocity(0.15).inherit_color())
        .sub_emitter(SubEmitter::on_death("crackle", 3).up_to(6).chance(0.7).inherit_velocity(0.3));
    let heart = Emitter::new()
        .name("heart")
        .lifetime(0.7..1.3)
        .speed(15.0..140.0)
        .size(5.0..9.0)
        .color_over_life([0xffffff, 0xffe2a0, 0xff9a40].map(Color::hex))
        .fade_out(0.6)
        .stretch(0.05)
        .look(Look::Glow)
        .blend(Blend::Additive)
        .force(Force::gravity((0.0, 150.0)))
        .force(Force::drag(1.7));
    let glitter = Emitter::new()
        .name("glitter")
        .lifetime(0.3..0.8)
        .speed(0.0..14.0)
        .size(3.0..5.0)
        .alpha_over_life(Curve::new([0.9..0.9, 0.1..1.0, 0.1..0.8, 0.0..0.0]))
        .look(Look::Glow)
        .blend(Blend::Additive)
        .force(Force::gravity((0.0, 50.0)))
        .force(Force::drag(2.0));
    let crackle = Emitter::new()
        .name("crackle")
        .lifetime(0.12..0.34)
        .speed(25.0..90.0)
        .size(7.0..14.0)
        .size_over_life([1.0, 0.3])
        .rotation(degrees(0.0)..degrees(90.0))
        .palette([0xffffff, 0xfff0c0].map(Color::hex))
        .alpha_over_life(Curve::new([1.0..1.0, 0.0..1.0, 0.3..1.0, 0.0..1.0, 0.0..0.0]).stepped())
        .look(ParticleSprite::new("builtin:star"))
        .blend(Blend::Additive)
        .force(Force::drag(4.0));
    built(
        Effect::builder()
            .emitter(shell)
            .emitter(flash)
            .emitter(sparks)
            .emitter(heart)
            .emitter(glitter)
            .emitter(crackle),
    )
}

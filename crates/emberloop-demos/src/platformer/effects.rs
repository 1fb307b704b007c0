//! The particle effects. Most are small squares, to sit well among the tiles' pixels.

use super::{CREAM, EMBER, GOLD};
use emberloop::particles::*;
use emberloop::prelude::*;
use std::ops::Range;

const UP: f32 = -math::FRAC_PI_2;

pub struct Effects {
    pub embers: Effect,
    pub fireflies: Effect,
    pub dust: Effect,
    pub sparkle: Effect,
    pub splash: Effect,
    pub rubble: Effect,
    pub plume: Effect,
}

impl Effects {
    pub fn new() -> emberloop::Result<Self> {
        let embers = hot().rate(7.0).rate_by_distance(0.16).shape(EmitterShape::circle(4.0));
        let embers = embers.speed(6.0..20.0).direction(upward(0.9)).lifetime(0.4..0.9);

        let fireflies = glow().rate(20.0).shape(EmitterShape::rect(900.0, 110.0)).size(3.0..5.0);
        let fireflies = fireflies.speed(2.0..9.0).lifetime(3.0..5.0).fade_in(0.8).fade_out(1.2);
        let fireflies = fireflies.palette([0xe0c020, 0x90e020].map(Color::hex));

        let dust = burst(8).look(Look::Disc).shape(EmitterShape::rect(10.0, 0.0)).size(2.5..5.0);
        let dust = dust.speed(15.0..50.0).direction(upward(1.6)).lifetime(0.25..0.45);
        let dust = dust.color(Color::hex(0xf0cfd8)).alpha(0.7).force(Force::drag(4.0));

        let sparkle = hot().rate(0.0).burst(18).speed(30.0..120.0).lifetime(0.3..0.7);
        let flash = glow().rate(0.0).burst(1).speed(0.0).size(60.0).lifetime(0.3).fade_out(0.3);

        let thrown = |count| burst(count).size(2.0..3.5).force(Force::gravity((0.0, 420.0)));
        let drops = thrown(26).speed(50.0..150.0).direction(upward(0.6)).lifetime(0.5..0.8);
        let steam = burst(12).look(Look::Disc).size(6.0..12.0).speed(15.0..50.0).alpha(0.5);
        let steam = steam.direction(upward(0.5)).lifetime(0.6..1.1);
        let rubble = thrown(12).shape(EmitterShape::rect(14.0, 10.0)).speed(5.0..35.0);
        let rubble = rubble.lifetime(0.6..1.0).palette([0xa66660, 0x74424f].map(Color::hex));

        let plume = hot().rate(70.0).burst(160).speed(50.0..190.0).direction(upward(0.8));

        let pair = |a, b| Effect::builder().emitter(a).emitter(b).build();
        Ok(Self {
            embers: Effect::new(embers)?,
            fireflies: Effect::new(fireflies.force(Force::turbulence(12.0, 50.0, 0.4)))?,
            dust: Effect::new(dust)?,
            sparkle: pair(sparkle.force(Force::drag(4.0)), flash.color(GOLD).alpha(0.7))?,
            splash: pair(drops.color(Color::hex(0xb9aeee)), steam)?,
            rubble: Effect::new(rubble)?,
            plume: Effect::new(plume.lifetime(1.2..2.8).force(Force::gravity((0.0, 70.0))))?,
        })
    }
}

fn upward(spread: f32) -> Range<f32> {
    UP - spread..UP + spread
}

fn burst(count: u32) -> Emitter {
    Emitter::new().rate(0.0).burst(count).look(Look::Quad).size_over_life([1.0, 0.8, 0.0])
}

fn hot() -> Emitter {
    let squares = Emitter::new().look(Look::Quad).size(1.2..2.4).size_over_life([1.0, 0.9, 0.0]);
    squares.color_over_life([CREAM, GOLD, EMBER])
}

fn glow() -> Emitter {
    Emitter::new().look(Look::Glow).blend(Blend::Additive)
}

//! The mothership at the end of each sector.

use super::Shot;
use crate::space_shooter::effects::Effects;
use crate::space_shooter::{ORANGE, field::Field};
use emberloop::prelude::*;

const ARRIVAL_TIME: f32 = 1.6;
const WRECK_TIME: f32 = 1.5;
/// Each attack lasts this long, and is followed by a rest.
const ATTACK_TIME: f32 = 2.9;
const REST_TIME: f32 = 0.9;

#[derive(StateHash)]
pub struct Boss {
    pub position: Smooth<Vec2>,
    pub health: u32,
    pub full_health: u32,
    /// From 1 when just hit to 0.
    pub flash: f32,
    sector: u32,
    age: f32,
    wrecked_for: f32,
    reload: f32,
    volleys: u32,
}

impl Boss {
    pub fn new(sector: u32, field: Field) -> Self {
        let health = 70 + 60 * sector;
        Self {
            position: vec2(field.home().x, -80.0).into(),
            health,
            full_health: health,
            flash: 0.0,
            sector,
            age: 0.0,
            wrecked_for: 0.0,
            reload: 0.0,
            volleys: 0,
        }
    }

    pub fn body(&self) -> Rect {
        Rect::from_center(self.position.get(), (112.0, 52.0))
    }

    pub fn is_fighting(&self) -> bool {
        self.health > 0 && self.age > ARRIVAL_TIME
    }

    /// Whether it is down to its last third, when it fires faster.
    pub fn is_furious(&self) -> bool {
        self.health * 3 < self.full_health
    }

    pub fn is_gone(&self) -> bool {
        self.wrecked_for > WRECK_TIME
    }

    pub fn hurt(&mut self, damage: u32) {
        self.health = self.health.saturating_sub(damage);
        self.flash = 1.0;
    }

    pub fn update(
        &mut self,
        ship: Vec2,
        orbs: &mut Pool<Shot>,
        effects: &mut Effects,
        field: Field,
        tick: &mut Tick,
    ) {
        self.flash = (self.flash - 10.0 * tick.dt).max(0.0);
        if self.health == 0 {
            self.wrecked_for += tick.dt;
            self.position.add(vec2(0.0, 28.0 * tick.dt), tick);
            if tick.rng.chance(11.0 * tick.dt) {
                effects.burst(tick.rng.point_in(self.body()), ORANGE, 1.6);
                self.flash = 1.0;
            }
            return;
        }
        self.age += tick.dt;
        // On a long field it comes down further, or its orbs would be spread too thin to matter.
        let room = field.clear;
        let station = vec2(
            room.center().x + (room.width / 2.0 - 80.0) * math::sin(self.age * 0.75),
            room.y
                + 135.0
                + 0.4 * (room.height - 600.0).max(0.0)
                + 16.0 * math::sin(self.age * 1.5),
        );
        self.position.set(math::approach(self.position.get(), station, 2.2, tick.dt), tick);

        let cycles = (self.age - ARRIVAL_TIME) / (ATTACK_TIME + REST_TIME);
        let resting = cycles.fract() * (ATTACK_TIME + REST_TIME) > ATTACK_TIME;
        self.reload -= tick.dt * if self.is_furious() { 1.35 } else { 1.0 };
        if self.is_fighting() && !resting && self.reload <= 0.0 {
            self.reload = self.attack(cycles as u32 + self.sector, ship, orbs);
        }
    }

    /// Fires one volley of a pattern, and gives the seconds until the next.
    fn attack(&mut self, pattern: u32, ship: Vec2, orbs: &mut Pool<Shot>) -> f32 {
        self.volleys += 1;
        let (origin, level, turn) = (self.position.get(), self.sector.min(6), self.volleys as f32);
        let mut fan = |count: u32, middle: f32, step: f32, speed: f32| {
            for index in 0..count {
                let direction =
                    Vec2::from_angle(middle + step * (index as f32 - (count - 1) as f32 / 2.0));
                orbs.insert(Shot::new(
                    origin + direction * 20.0,
                    direction * (speed + 10.0 * level as f32),
                ));
            }
        };
        match pattern % 3 {
            0 => {
                let arms = 2 + level.div_ceil(2);
                fan(arms, turn * 0.29, math::TAU / arms as f32, 105.0);
                0.12
            }
            1 => {
                fan(3 + level / 2 * 2, (ship - origin).to_angle(), 0.24, 165.0);
                0.6
            }
            _ => {
                let count = 16 + 2 * level;
                fan(count, turn * 0.5, math::TAU / count as f32, 95.0);
                0.75
            }
        }
    }
}

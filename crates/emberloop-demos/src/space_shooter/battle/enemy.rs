//! The common enemies.

use super::Shot;
use crate::space_shooter::field::{Field, stretch};
use crate::space_shooter::{ORANGE, RED, VIOLET};
use emberloop::prelude::*;

pub const SIZE: f32 = 24.0;

#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
pub enum Kind {
    Square,
    Diamond,
    /// Comes from the second sector on, and shoots back.
    Gunner,
}

impl Kind {
    pub fn points(self) -> u32 {
        match self {
            Self::Square => 10,
            Self::Diamond => 20,
            Self::Gunner => 50,
        }
    }

    pub fn toughness(self) -> u32 {
        match self {
            Self::Square => 2,
            Self::Diamond => 1,
            Self::Gunner => 5,
        }
    }

    pub fn color(self) -> Color {
        match self {
            Self::Square => RED,
            Self::Diamond => VIOLET,
            Self::Gunner => ORANGE,
        }
    }

    /// The slowest diamond outruns the fastest square.
    pub fn pick_speed(self, rng: &mut Rng) -> f32 {
        rng.range(match self {
            Self::Square => 80.0..=105.0,
            Self::Diamond => 115.0..=140.0,
            Self::Gunner => 55.0..=65.0,
        })
    }
}

#[derive(StateHash)]
pub struct Enemy {
    pub kind: Kind,
    pub position: Smooth<Vec2>,
    pub speed: f32,
    /// How far it weaves to each side of its lane.
    sway: f32,
    lane: f32,
    pub health: u32,
    /// From 1 when just hit to 0.
    pub flash: f32,
    /// The seconds until a gunner fires.
    pub reload: f32,
}

impl Enemy {
    pub fn new(kind: Kind, position: Vec2, speed: f32, sway: f32) -> Self {
        let (health, lane) = (kind.toughness(), position.x);
        Self { kind, position: position.into(), speed, sway, lane, health, flash: 0.0, reload: 0.9 }
    }

    pub fn bounds_at(center: Vec2) -> Rect {
        Rect::from_center(center, Vec2::splat(SIZE))
    }

    /// Whether it is alive and has come into view, so that no kill goes unseen.
    pub fn is_target(&self, field: Field) -> bool {
        self.health > 0 && self.position.get().y > field.clear.y + SIZE
    }

    pub fn stretch(&mut self, growth: Vec2) {
        stretch(&mut self.position, growth);
        self.lane *= growth.x;
    }

    /// Gives whether it is still in the field.
    pub fn update(&mut self, ship: Vec2, orbs: &mut Pool<Shot>, field: Field, tick: &Tick) -> bool {
        let y = self.position.get().y + self.speed * tick.dt;
        let position = vec2(self.lane + self.sway * math::sin(y / 70.0), y);
        self.position.set(position, tick);
        self.flash = (self.flash - 8.0 * tick.dt).max(0.0);
        // Never from so close, or from behind, that there is no dodging it.
        if self.kind == Kind::Gunner && y < ship.y - 110.0 {
            self.reload -= tick.dt;
            if self.reload <= 0.0 {
                self.reload = 1.4;
                orbs.insert(Shot::new(position, (ship - position).normalize_or(Vec2::Y) * 170.0));
            }
        }
        y < field.area.bottom() + SIZE
    }

    pub fn hurt(&mut self, damage: u32) {
        self.health = self.health.saturating_sub(damage);
        self.flash = 1.0;
    }
}

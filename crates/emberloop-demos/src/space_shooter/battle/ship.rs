//! The player's ship.

use super::Shot;
use crate::space_shooter::effects::Effects;
use crate::space_shooter::field::{Field, stretch};
use crate::space_shooter::{CYAN, ORANGE, RED};
use emberloop::PointerId;
use emberloop::prelude::*;

pub const SIZE: f32 = 30.0;
/// What enemies crash into, and the smaller part that orbs must hit: near misses are the fun.
pub const HULL_RADIUS: f32 = 11.0;
pub const CORE_RADIUS: f32 = 5.0;
pub const BEST_WEAPON: u8 = 4;
/// The ship flies this far ahead of a finger, which would hide it.
pub const FINGER_LEAD: Vec2 = vec2(0.0, -44.0);
const FOLLOW_RATE: f32 = 8.0;
const KEY_SPEED: f32 = 300.0;
const FIRE_INTERVAL: f32 = 0.15;
const BULLET_SPEED: f32 = 400.0;

#[derive(StateHash)]
pub struct Ship {
    pub position: Smooth<Vec2>,
    /// How far it leans, from -1 (left) to 1.
    pub bank: Smooth<f32>,
    target: Vec2,
    pub lives: u32,
    pub weapon: u8,
    pub shielded: bool,
    /// The seconds left in which it cannot be hurt.
    pub grace: f32,
    /// The seconds until it next fires.
    reload: f32,
}

impl Ship {
    pub fn new(start: Vec2) -> Self {
        let (position, bank) = (start.into(), Smooth::new(0.0));
        Self {
            position,
            bank,
            target: start,
            lives: 3,
            weapon: 1,
            shielded: false,
            grace: 0.0,
            reload: 0.0,
        }
    }

    pub fn stretch(&mut self, growth: Vec2) {
        stretch(&mut self.position, growth);
        self.target *= growth;
    }

    pub fn is_safe(&self) -> bool {
        self.grace > 0.0
    }

    /// How recently it fired, from 1 (now) to 0.
    pub fn muzzle_flash(&self) -> f32 {
        (self.reload / FIRE_INTERVAL * 2.0 - 1.0).max(0.0)
    }

    pub fn update(
        &mut self,
        bullets: &mut Pool<Shot>,
        effects: &mut Effects,
        field: Field,
        tick: &Tick,
    ) {
        self.steer(field, tick);
        self.grace = (self.grace - tick.dt).max(0.0);
        effects.spray(self.position.get() + vec2(0.0, 20.0), vec2(0.0, 190.0), ORANGE, 1);
        self.reload -= tick.dt;
        if self.reload < tick.dt / 2.0 {
            self.reload += FIRE_INTERVAL;
            self.fire(bullets);
        }
    }

    fn steer(&mut self, field: Field, tick: &Tick) {
        let input = &tick.input;
        let has_moved = input.mouse_delta() != Vec2::ZERO && !input.is_claimed(PointerId::Mouse);
        let hover = input.mouse_position().filter(|_| has_moved).map(|at| field.point(at));
        let held =
            input.pointers().iter().rfind(|pointer| pointer.held).map(|pointer| match pointer.id {
                PointerId::Mouse => field.point(pointer.position),
                _ => field.point(pointer.position) + FINGER_LEAD,
            });
        let (room, from) = (field.clear.inflate(-SIZE / 2.0), self.position.get());
        let to = if input.direction() == Vec2::ZERO {
            self.target = room.clamp(held.or(hover).unwrap_or(self.target));
            math::approach(from, self.target, FOLLOW_RATE, tick.dt)
        } else {
            // Keys move it directly, so that it stops when they are let go.
            self.target =
                room.clamp(from + field.direction(input.direction()) * KEY_SPEED * tick.dt);
            self.target
        };
        self.position.set(to, tick);
        let lean = ((to.x - from.x) / tick.dt / 350.0).clamp(-1.0, 1.0);
        self.bank.set(math::approach(self.bank.get(), lean, 14.0, tick.dt), tick);
    }

    fn fire(&self, bullets: &mut Pool<Shot>) {
        // Each gun's place across the ship, and its angle from straight ahead.
        let guns: &[(f32, f32)] = match self.weapon {
            1 => &[(0.0, 0.0)],
            2 => &[(-7.0, 0.0), (7.0, 0.0)],
            3 => &[(-10.0, -0.1), (0.0, 0.0), (10.0, 0.1)],
            _ => &[(-13.0, -0.17), (-5.0, 0.0), (5.0, 0.0), (13.0, 0.17)],
        };
        for &(across, angle) in guns {
            let muzzle = self.position.get() + vec2(across, across.abs() - SIZE / 2.0);
            bullets.insert(Shot::new(
                muzzle,
                Vec2::from_angle(angle).rotate(Vec2::NEG_Y) * BULLET_SPEED,
            ));
        }
    }

    pub fn hurt(&mut self, effects: &mut Effects) {
        let position = self.position.get();
        if std::mem::take(&mut self.shielded) {
            self.grace = 1.0;
            return effects.burst(position, CYAN, 1.6);
        }
        self.lives -= 1;
        self.weapon = (self.weapon - 1).max(1);
        self.grace = 2.0;
        effects.burst(position, CYAN, if self.lives == 0 { 6.0 } else { 3.0 });
        effects.flash.teleport(RED.with_alpha(0.35));
    }
}

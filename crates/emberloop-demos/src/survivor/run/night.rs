//! The curve of a night: who comes when. Nothing here knows the screen, so every shape of it gets
//! the same run.

use super::Event;
use super::crowd::{Crowd, Foe, Kind};
use emberloop::prelude::*;

/// The second at which the horde is at its full size.
pub const THICK: f32 = 215.0;
const BOSS_TIME: f32 = 270.0;
const ELITE_PERIOD: f32 = 50.0;
/// Enough over 2,000 that a volley leaves that many.
const FULL_HORDE: f32 = 2200.0;
/// A foe that is left this far behind rises again ahead.
const LOST: f32 = 720.0;

#[derive(StateHash)]
pub struct Night {
    pub time: f32,
    /// The share of its health that the boss has, or will come with.
    pub boss_health: f32,
    has_boss: bool,
    /// Foes that are due and have not yet risen.
    owed: f32,
    volley: f32,
    /// The boss's feathers, each with its velocity.
    pub feathers: Vec<(Smooth<Vec2>, Vec2)>,
    rng: Rng,
}

impl Night {
    pub fn new(time: f32, rng: Rng) -> Self {
        let feathers = Vec::new();
        Self { time, boss_health: 1.0, has_boss: false, owed: 0.0, volley: 0.0, feathers, rng }
    }

    fn progress(&self) -> f32 {
        (self.time / THICK).min(1.0)
    }

    /// The most foes at once.
    fn limit(&self) -> usize {
        (16.0 + (FULL_HORDE - 16.0) * math::pow(self.progress(), 2.6)) as usize
    }

    /// What bites are multiplied by. It has no end, so nor can the boss be avoided for ever.
    pub fn fury(&self) -> f32 {
        1.0 + self.time / 400.0 + (self.time - 330.0).max(0.0) / 20.0
    }

    fn raise(&mut self, kind: Option<Kind>, hero: Vec2, near: f32, far: f32) -> Foe {
        let arrivals = [
            (Kind::Brute, 130.0, 0.05),
            (Kind::Ghost, 95.0, 0.16),
            (Kind::Toadstool, 55.0, 0.2),
            (Kind::Bat, 20.0, 0.25),
        ];
        let kind = kind.unwrap_or_else(|| {
            let mut due = arrivals.into_iter().filter(|(_, from, _)| self.time >= *from);
            due.find(|(.., share)| self.rng.chance(*share)).map_or(Kind::Gloom, |(kind, ..)| kind)
        });
        let at = hero + self.rng.direction() * self.rng.range(near * near..far * far).sqrt();
        Foe::new(
            kind,
            at,
            1.0 + self.time / 80.0 + self.time * self.time / 40_000.0,
            self.rng.range(0.0..math::TAU),
        )
    }

    /// Surrounds the hero with the crowd of this hour, for a run that starts or resumes in it.
    pub fn populate(&mut self, crowd: &mut Crowd, hero: Vec2) {
        crowd.foes.extend((0..self.limit()).map(|_| self.raise(None, hero, 170.0, 520.0)));
    }

    pub fn update(&mut self, crowd: &mut Crowd, hero: Vec2, events: &mut Vec<Event>, tick: &Tick) {
        let before = self.time;
        self.time += tick.dt;
        let rate = 1.5 + self.time / 10.0 + 420.0 * math::pow(self.progress(), 9.0);
        let room = self.limit().saturating_sub(crowd.foes.len());
        self.owed = (self.owed + rate * tick.dt).min(room as f32);
        while self.owed >= 1.0 {
            self.owed -= 1.0;
            crowd.foes.push(self.raise(None, hero, 340.0, 560.0));
        }
        if (before / ELITE_PERIOD).floor() < (self.time / ELITE_PERIOD).floor() && !self.has_boss {
            crowd.foes.push(self.raise(Some(Kind::Elite), hero, 250.0, 260.0));
            events.push(Event::Arrival(Kind::Elite));
        }
        if self.time >= BOSS_TIME && !std::mem::replace(&mut self.has_boss, true) {
            let mut boss = self.raise(Some(Kind::Boss), hero, 230.0, 240.0);
            boss.health *= self.boss_health;
            crowd.foes.push(boss);
            events.push(Event::Arrival(Kind::Boss));
        }
        for foe in &mut crowd.foes {
            let (way, distance) = (hero - foe.position.get()).normalize_and_length();
            if distance > if foe.kind.is_great() { 520.0 } else { LOST } {
                foe.position.teleport(hero + way * self.rng.range(340.0..500.0));
                foe.age = 0.0;
                foe.spared = [0.0; 6];
            }
        }
        self.throw_feathers(crowd, hero, events, tick);
    }

    fn throw_feathers(&mut self, crowd: &Crowd, hero: Vec2, events: &mut Vec<Event>, tick: &Tick) {
        self.feathers.retain_mut(|(position, velocity)| {
            position.add(*velocity * tick.dt, tick);
            position.get().distance(hero) < LOST
        });
        let Some(boss) = crowd.boss().filter(|_| self.has_boss) else { return };
        self.boss_health = boss.health / boss.full_health;
        self.volley += tick.dt;
        if self.volley > 1.8 + 1.4 * self.boss_health {
            self.volley = 0.0;
            let (from, turn) = (boss.position.get(), self.rng.unit());
            self.feathers.extend((0..12).map(|index| {
                let (sin, cos) = math::sin_cos((index as f32 + turn) / 12.0 * math::TAU);
                (Smooth::new(from + vec2(cos, sin) * 40.0), vec2(cos, sin) * 105.0)
            }));
            events.push(Event::Volley);
        }
    }
}

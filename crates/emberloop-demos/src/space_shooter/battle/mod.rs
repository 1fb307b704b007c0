//! The rules: who hits whom, and what it is worth.

pub mod boss;
pub mod enemy;
pub mod ship;
pub mod waves;

use super::effects::Effects;
use super::field::{Field, stretch};
use super::sounds::Cue;
use super::{CYAN, GOLD, ORANGE, RED};
use boss::Boss;
use emberloop::prelude::*;
use enemy::Enemy;
use ship::Ship;
use waves::{Phase, Waves};

pub const BULLET_SIZE: Vec2 = vec2(4.0, 12.0);
pub const ORB_RADIUS: f32 = 4.5;
/// The seconds within which the next kill keeps a combo alive.
pub const COMBO_TIME: f32 = 2.5;
const KILLS_PER_MULTIPLIER: u32 = 6;
const KILLS_PER_PICKUP: u32 = 6;

/// A bullet of the ship's or an orb of the enemy's.
#[derive(StateHash)]
pub struct Shot {
    pub position: Smooth<Vec2>,
    pub velocity: Vec2,
}

impl Shot {
    pub fn new(position: Vec2, velocity: Vec2) -> Self {
        Self { position: position.into(), velocity }
    }

    /// Gives whether it is still in the field.
    fn fly(&mut self, field: Field, tick: &Tick) -> bool {
        self.position.add(self.velocity * tick.dt, tick);
        field.area.inflate(8.0).contains(self.position.get())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
pub enum Power {
    Weapon,
    Shield,
    Nova,
    Life,
}

impl Power {
    pub fn color(self) -> Color {
        match self {
            Self::Weapon => GOLD,
            Self::Shield => CYAN,
            Self::Nova => ORANGE,
            Self::Life => Color::hex(0x5cf2a0),
        }
    }
}

#[derive(StateHash)]
pub struct Pickup {
    pub position: Smooth<Vec2>,
    pub power: Power,
}

#[derive(StateHash)]
pub struct Battle {
    pub field: Field,
    pub ship: Ship,
    pub bullets: Pool<Shot>,
    pub enemies: Pool<Enemy>,
    pub orbs: Pool<Shot>,
    pub pickups: Pool<Pickup>,
    pub boss: Option<Boss>,
    pub waves: Waves,
    pub effects: Effects,
    pub score: u32,
    pub kills: u32,
    pub combo: u32,
    pub best_combo: u32,
    /// The seconds left in which to keep the combo.
    pub combo_left: Smooth<f32>,
    /// The seconds since the last life was lost.
    wrecked_for: f32,
}

impl Battle {
    pub fn new(tick: &mut Tick) -> Self {
        let field = Field::of(tick);
        Self {
            field,
            ship: Ship::new(field.home()),
            bullets: Pool::new().cap(128).prewarm(128),
            enemies: Pool::new().cap(64).prewarm(64),
            orbs: Pool::new().cap(256).prewarm(256),
            pickups: Pool::new(),
            boss: None,
            waves: Waves::new(),
            effects: Effects::new(tick.new_rng()),
            score: 0,
            kills: 0,
            combo: 0,
            best_combo: 0,
            combo_left: Smooth::new(0.0),
            wrecked_for: 0.0,
        }
    }

    /// Carries the battle over to another field, and gives the factors by which that is larger.
    pub fn move_to(&mut self, field: Field) -> Vec2 {
        let growth = field.area.size() / std::mem::replace(&mut self.field, field).area.size();
        self.ship.stretch(growth);
        self.enemies.iter_mut().for_each(|enemy| enemy.stretch(growth));
        let shots = self.bullets.iter_mut().chain(self.orbs.iter_mut()).map(|it| &mut it.position);
        let pickups = self.pickups.iter_mut().map(|it| &mut it.position);
        let boss = self.boss.iter_mut().map(|it| &mut it.position);
        shots.chain(pickups).chain(boss).for_each(|position| stretch(position, growth));
        growth
    }

    /// Whether the last ship is gone, and its explosion has been seen.
    pub fn is_lost(&self) -> bool {
        self.wrecked_for > 1.0
    }

    pub fn multiplier(&self) -> u32 {
        (1 + self.combo / KILLS_PER_MULTIPLIER).min(8)
    }

    pub fn update(&mut self, tick: &mut Tick) {
        self.effects.update(tick);
        let (target, field) = (self.ship.position.get(), self.field);
        self.enemies.retain(|enemy| enemy.update(target, &mut self.orbs, field, tick));
        self.bullets.retain(|bullet| bullet.fly(field, tick));
        self.orbs.retain(|orb| orb.fly(field, tick));
        self.update_boss(tick);
        self.move_pickups(tick);
        if self.ship.lives == 0 {
            self.wrecked_for += tick.dt;
            return;
        }
        self.waves.update(&mut self.enemies, &mut self.boss, field, tick);
        self.land_bullets(tick);
        let bullets = self.bullets.len();
        self.ship.update(&mut self.bullets, &mut self.effects, field, tick);
        self.effects.cues.extend((self.bullets.len() > bullets).then_some((Cue::Shot, target)));
        self.collect_pickups();
        self.crash(tick);
        self.clear_the_dead(tick);

        self.combo_left.set((self.combo_left.get() - tick.dt).max(0.0), tick);
        if self.combo_left.get() == 0.0 {
            self.combo = 0;
        }
    }

    fn land_bullets(&mut self, tick: &Tick) {
        self.bullets.retain(|bullet| {
            // Swept along this tick's motion, so that nothing is passed through at any tick rate.
            let (from, to) = (bullet.position.before(tick), bullet.position.get());
            let (shape, motion) = (Rect::from_center(from, BULLET_SIZE), to - from);
            let hits = self
                .enemies
                .iter_mut()
                .filter(|enemy| enemy.is_target(self.field))
                .filter_map(|enemy| {
                    let start = enemy.position.before(tick);
                    let hit = shape
                        .sweep(motion - (enemy.position.get() - start), Enemy::bounds_at(start))?;
                    Some((hit.fraction, enemy))
                });
            if let Some((_, enemy)) = hits.min_by(|a, b| a.0.total_cmp(&b.0)) {
                enemy.hurt(1);
            } else if let Some(boss) = &mut self.boss
                && boss.is_fighting()
                && shape.sweep(motion, boss.body()).is_some()
            {
                boss.hurt(1);
                // Landing shots on the boss holds the combo, with nothing else there to kill.
                self.combo_left.teleport(COMBO_TIME);
            } else {
                return true;
            }
            self.effects.spray(to, vec2(0.0, 60.0), CYAN, 4);
            self.effects.cues.push((Cue::Hit, to));
            false
        });
    }

    fn crash(&mut self, tick: &Tick) {
        if self.ship.is_safe() {
            return;
        }
        let (from, to) = (self.ship.position.before(tick), self.ship.position.get());
        let (hull, core) =
            (Circle::new(from, ship::HULL_RADIUS), Circle::new(to, ship::CORE_RADIUS));
        let mut struck =
            self.boss.as_ref().is_some_and(|boss| boss.is_fighting() && boss.body().overlaps(core));
        self.enemies.retain(|enemy| {
            let rammed = enemy.health > 0
                && hull.sweep(to - from, Enemy::bounds_at(enemy.position.get())).is_some();
            if rammed {
                self.effects.burst(enemy.position.get(), enemy.kind.color(), 1.0);
            }
            struck |= rammed;
            !rammed
        });
        struck |=
            self.orbs.iter().any(|orb| core.overlaps(Circle::new(orb.position.get(), ORB_RADIUS)));
        if struck {
            self.combo = if self.ship.shielded { self.combo } else { 0 };
            self.ship.hurt(&mut self.effects);
            self.effects.cues.push((Cue::Hurt, to));
            self.clear_orbs();
        }
    }

    fn clear_orbs(&mut self) {
        self.orbs
            .iter()
            .for_each(|orb| self.effects.spray(orb.position.get(), Vec2::ZERO, ORANGE, 3));
        self.orbs.clear();
    }

    fn clear_the_dead(&mut self, tick: &mut Tick) {
        loop {
            let dead = self
                .enemies
                .entries()
                .find(|(_, enemy)| enemy.health == 0)
                .map(|(handle, _)| handle);
            let Some(enemy) = dead.and_then(|handle| self.enemies.remove(handle)) else { break };
            let position = enemy.position.get();
            self.effects.burst(position, enemy.kind.color(), 1.0);
            self.reward(position, enemy.kind.points());
            if self.kills.is_multiple_of(KILLS_PER_PICKUP) && self.pickups.is_empty() {
                let wanted = [
                    (self.ship.weapon < ship::BEST_WEAPON, Power::Weapon),
                    (self.ship.weapon > 1 && !self.ship.shielded, Power::Shield),
                    (self.ship.weapon > 1, Power::Nova),
                ];
                let useful: Vec<_> = wanted.into_iter().filter(|(useful, _)| *useful).collect();
                if let Some(&(_, power)) = tick.rng.pick(&useful) {
                    self.pickups.insert(Pickup { position: position.into(), power });
                }
            }
        }
    }

    fn reward(&mut self, position: Vec2, base_points: u32) {
        let points = base_points * self.multiplier();
        self.effects.show_score(
            position,
            points,
            if self.multiplier() > 1 { GOLD } else { Color::WHITE },
        );
        self.score = self.score.saturating_add(points);
        self.kills += 1;
        self.combo += 1;
        self.best_combo = self.best_combo.max(self.combo);
        self.combo_left.teleport(COMBO_TIME);
    }

    fn move_pickups(&mut self, tick: &Tick) {
        let ship = self.ship.position.get();
        self.pickups.retain(|pickup| {
            let gap = ship - pickup.position.get();
            let pull = if self.ship.lives > 0 && gap.length() < 80.0 { 260.0 } else { 0.0 };
            pickup
                .position
                .add((vec2(0.0, 105.0) + gap.normalize_or_zero() * pull) * tick.dt, tick);
            pickup.position.get().y < self.field.area.bottom() + 20.0
        });
    }

    fn collect_pickups(&mut self) {
        let ship = self.ship.position.get();
        let reached = self
            .pickups
            .entries()
            .find(|(_, p)| p.position.get().distance(ship) < 26.0)
            .map(|(h, _)| h);
        let Some(Pickup { power, .. }) = reached.and_then(|handle| self.pickups.remove(handle))
        else {
            return;
        };
        self.effects.wave(ship, power.color(), 60.0, 0.45);
        self.effects.cues.push((Cue::Pickup, ship));
        match power {
            Power::Weapon => self.ship.weapon = (self.ship.weapon + 1).min(ship::BEST_WEAPON),
            Power::Shield => self.ship.shielded = true,
            Power::Life => self.ship.lives = (self.ship.lives + 1).min(5),
            Power::Nova => {
                self.enemies
                    .iter_mut()
                    .filter(|enemy| enemy.is_target(self.field))
                    .for_each(|enemy| enemy.hurt(99));
                self.boss
                    .iter_mut()
                    .filter(|boss| boss.is_fighting())
                    .for_each(|boss| boss.hurt(15));
                self.clear_orbs();
                self.effects.wave(ship, ORANGE, 620.0, 0.8);
                self.effects.flash.teleport(ORANGE.with_alpha(0.25));
                self.effects.jolt(0.8);
            }
        }
    }

    fn update_boss(&mut self, tick: &mut Tick) {
        let Some(boss) = &mut self.boss else { return };
        boss.update(self.ship.position.get(), &mut self.orbs, &mut self.effects, self.field, tick);
        let (position, beaten, gone) = (boss.position.get(), boss.health == 0, boss.is_gone());
        if beaten {
            self.clear_orbs();
        }
        if gone {
            self.boss = None;
            self.effects.burst(position, RED, 9.0);
            self.effects.wave(position, GOLD, 520.0, 1.0);
            self.effects.flash.teleport(Color::WHITE.with_alpha(0.45));
            if self.ship.lives > 0 {
                self.reward(position, 500 * self.waves.sector);
                self.pickups.insert(Pickup { position: position.into(), power: Power::Life });
                self.waves.phase.go(Phase::Cleared);
            }
        }
    }
}

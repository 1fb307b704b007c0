//! The six weapons, which aim and fire by themselves.

use super::crowd::Crowd;
use super::powers::{Build, Power};
use super::{Event, Stats};
use emberloop::prelude::*;

#[derive(StateHash)]
pub struct Shot {
    pub weapon: Power,
    pub position: Smooth<Vec2>,
    pub velocity: Vec2,
    /// From 0 at its start to 1 at its end.
    pub age: Smooth<f32>,
    pub radius: f32,
    seconds: f32,
    /// How many more foes it can hit.
    pierce: u32,
}

impl Shot {
    fn new(weapon: Power, at: Vec2, velocity: Vec2, radius: f32, seconds: f32) -> Self {
        let (position, age) = (at.into(), Smooth::new(0.0));
        Self { weapon, position, velocity, age, radius, seconds, pierce: u32::MAX }
    }

    /// How far a nova has spread at this age.
    pub fn spread(&self, age: f32) -> f32 {
        self.radius * age * (2.0 - age)
    }
}

/// All that weapons act on in one tick.
pub struct Fray<'a> {
    pub hero: Vec2,
    pub build: Build,
    pub stats: Stats,
    pub crowd: &'a mut Crowd,
    pub events: &'a mut Vec<Event>,
    pub rng: &'a mut Rng,
}

impl Fray<'_> {
    /// Gives whether the foe could be hit.
    fn hit(&mut self, index: usize, weapon: Power, from: Vec2) -> bool {
        // Damage at rank 0 and for each rank, the knock, and the seconds between hits on one foe.
        let (base, growth, knock, pause) = match weapon {
            Power::Spark => (8.0, 5.0, 90.0, 0.07),
            Power::Wisps => (7.0, 5.0, 170.0, 0.35),
            Power::Nova => (6.0, 6.0, 330.0, 0.6),
            Power::Storm => (14.0, 10.0, 0.0, 0.0),
            Power::Meteor => (22.0, 12.0, 240.0, 0.0),
            _ => (9.0, 6.0, 70.0, 0.4),
        };
        let foe = &mut self.crowd.foes[index];
        if foe.health <= 0.0 || foe.age < foe.spared[weapon as usize] {
            return false;
        }
        foe.spared[weapon as usize] = foe.age + pause;
        foe.shove((foe.position.get() - from).normalize_or_zero() * knock);
        let is_critical = self.rng.chance(0.08);
        let luck = if is_critical { 2.0 } else { self.rng.range(0.9..1.1) };
        let damage = (base + growth * f32::from(self.build.rank(weapon))) * self.stats.might * luck;
        foe.strike(damage.round(), is_critical, self.events);
        true
    }

    /// Hits up to `most` foes in a circle, away from `from`, and gives how many.
    fn sweep(&mut self, weapon: Power, circle: (Vec2, f32), from: Vec2, most: u32) -> u32 {
        let mut touched = Vec::new();
        self.crowd.grid.touching(circle.0, circle.1, |index| touched.push(index));
        let hits = touched.into_iter().filter(|&index| self.hit(index, weapon, from));
        hits.take(most as usize).count() as u32
    }

    fn place_of(&self, index: usize) -> Vec2 {
        self.crowd.foes[index].position.get()
    }

    /// Where to aim: at the nearest foe, or for a weapon that `hunts` at an elite or the boss.
    fn target(&self, hunts: bool) -> Option<usize> {
        let is_great = |index: usize| self.crowd.foes[index].kind.is_great();
        let great = hunts.then(|| self.crowd.nearest(self.hero, 280.0, is_great)).flatten();
        great.or_else(|| self.crowd.nearest(self.hero, 280.0, |_| true))
    }
}

#[derive(Default, StateHash)]
pub struct Weapons {
    pub shots: Vec<Shot>,
    /// How far the wisps have gone round, in radians.
    pub spin: Smooth<f32>,
    /// The seconds until each fires.
    waits: [f32; 6],
}

pub fn heading(angle: f32) -> Vec2 {
    let (sin, cos) = math::sin_cos(angle);
    vec2(cos, sin)
}

/// Where the wisps are, from the hero.
pub fn wisps(rank: u8, reach: f32, spin: f32) -> impl Iterator<Item = Vec2> {
    let (count, radius) = (if rank > 0 { rank + 1 } else { 0 }, 52.0 + 3.0 * f32::from(rank));
    (0..count).map(move |index| {
        heading(spin + math::TAU * f32::from(index) / f32::from(count)) * radius * reach
    })
}

impl Weapons {
    pub fn update(&mut self, fray: &mut Fray, tick: &Tick) {
        self.spin.add(3.2 * fray.stats.haste * tick.dt, tick);
        for offset in wisps(fray.build.rank(Power::Wisps), fray.stats.reach, self.spin.get()) {
            let circle = (fray.hero + offset, 12.0 * fray.stats.reach);
            fray.sweep(Power::Wisps, circle, fray.hero, u32::MAX);
        }
        let build = fray.build;
        for weapon in build.owned().filter(|power| power.is_weapon() && *power != Power::Wisps) {
            self.waits[weapon as usize] -= fray.stats.haste * tick.dt;
            if self.waits[weapon as usize] <= 0.0 {
                let wait = self.fire(weapon, fray);
                fray.events.extend(wait.map(|_| Event::Fired(weapon)));
                self.waits[weapon as usize] = wait.unwrap_or(0.15);
            }
        }
        self.shots.retain_mut(|shot| fly(shot, fray, tick));
    }

    /// Gives the seconds until it can fire again, unless there was nothing to fire at.
    fn fire(&mut self, weapon: Power, fray: &mut Fray) -> Option<f32> {
        let (count, hero, reach) = (fray.build.rank(weapon), fray.hero, fray.stats.reach);
        let (rank, target) = (f32::from(count), fray.target(weapon != Power::Spark)?);
        let aim = (fray.place_of(target) - hero).normalize_or(Vec2::X);
        Some(match weapon {
            Power::Spark => {
                self.shots.extend((0..count).map(|index| {
                    // The first flies true, and the rest to either side of it.
                    let side =
                        f32::from(index.div_ceil(2)) * if index % 2 == 0 { 1.0 } else { -1.0 };
                    let velocity = aim.rotate(heading(0.16 * side)) * 400.0;
                    let pierce = 2 + u32::from(count / 2);
                    Shot { pierce, ..Shot::new(weapon, hero, velocity, 7.0, 0.8) }
                }));
                0.75 - 0.04 * rank
            }
            Power::Nova => {
                let radius = (80.0 + 12.0 * rank) * reach;
                self.shots.push(Shot::new(weapon, hero, Vec2::ZERO, radius, 0.5));
                3.2 - 0.2 * rank
            }
            Power::Storm => {
                let (mut struck, mut path) = (Vec::new(), vec![hero]);
                let mut next = Some(target);
                while let Some(index) = next.filter(|_| struck.len() < 2 + 2 * usize::from(count)) {
                    let at = fray.place_of(index);
                    fray.hit(index, weapon, hero);
                    struck.push(index);
                    path.push(at);
                    // It leaps ahead, or in a crowd it would curl up on the spot.
                    let ahead = at + aim.rotate(heading(fray.rng.range(-1.5..1.5))) * 36.0;
                    next = fray.crowd.nearest(ahead, 110.0 * reach, |it| !struck.contains(&it));
                }
                fray.events.push(Event::Lightning(path));
                1.7 - 0.12 * rank
            }
            Power::Meteor => {
                let mut at = fray.place_of(target);
                for index in 0..count.div_ceil(2) {
                    let (radius, seconds) =
                        ((38.0 + 4.0 * rank) * reach, 0.5 + 0.15 * f32::from(index));
                    self.shots.push(Shot::new(weapon, at, Vec2::ZERO, radius, seconds));
                    let spot = hero + fray.rng.direction() * fray.rng.range(110.0..230.0);
                    at = fray
                        .crowd
                        .nearest(spot, 120.0, |_| true)
                        .map_or(spot, |it| fray.place_of(it));
                }
                2.7 - 0.12 * rank
            }
            _ => {
                let blades = count.div_ceil(2);
                self.shots.extend((0..blades).map(|index| {
                    let way = aim.rotate(heading(math::TAU * f32::from(index) / f32::from(blades)));
                    Shot::new(weapon, hero, way * 520.0, (13.0 + rank) * reach, 1.4)
                }));
                2.3 - 0.1 * rank
            }
        })
    }
}

/// Gives whether the shot is still there.
fn fly(shot: &mut Shot, fray: &mut Fray, tick: &Tick) -> bool {
    shot.age.add(tick.dt / shot.seconds, tick);
    let (age, from) = (shot.age.get().min(1.0), shot.position.get());
    let velocity = match shot.weapon {
        Power::Crescent if age > 0.5 => (fray.hero - from) / (shot.seconds * (1.05 - age)),
        Power::Crescent => shot.velocity * (1.0 - 2.0 * age),
        _ => shot.velocity,
    };
    shot.position.add(velocity * tick.dt, tick);
    let radius = match shot.weapon {
        Power::Nova => shot.spread(age),
        Power::Meteor if age < 1.0 => return true,
        Power::Meteor => {
            fray.events.push(Event::Impact(from, shot.radius));
            shot.radius
        }
        _ => shot.radius,
    };
    shot.pierce -= fray.sweep(shot.weapon, (shot.position.get(), radius), from, shot.pierce);
    age < 1.0 && shot.pierce > 0
}

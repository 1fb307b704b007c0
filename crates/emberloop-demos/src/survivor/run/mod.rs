//! The rules of one night. They know nothing of the screen, and report [`Event`]s to show.

pub mod crowd;
pub mod loot;
mod night;
pub mod powers;
pub mod weapons;

use super::wares::{Perks, Ware};
use crowd::{Crowd, Kind, RISING};
use emberloop::prelude::*;
use loot::{Loot, Prize};
use night::Night;
use powers::{Build, Card, MAX_RANK, Power};
use weapons::{Fray, Weapons};

const HERO_RADIUS: f32 = 10.0;
/// The seconds after a bite in which there is no other.
const MERCY: f32 = 0.6;

pub enum Event {
    Fired(Power),
    Hit {
        at: Vec2,
        damage: u32,
        is_critical: bool,
    },
    Lightning(Vec<Vec2>),
    /// A meteor's, with its radius.
    Impact(Vec2, f32),
    Slain(Kind, Vec2),
    Arrival(Kind),
    Volley,
    Gathered(Prize),
    Hurt,
    Reborn,
    Ended(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
pub enum Ending {
    Dawn,
    Snuffed,
}

/// What charms and the shop's wares add up to. The first three are factors.
#[derive(Clone, Copy)]
pub struct Stats {
    pub might: f32,
    pub haste: f32,
    pub reach: f32,
    pub speed: f32,
    pub magnet: f32,
    pub health: f32,
}

#[derive(Default, StateHash)]
pub struct Hero {
    pub position: Smooth<Vec2>,
    pub health: f32,
    pub faces_left: bool,
    /// The steps that it has taken.
    pub stride: f32,
    /// The seconds for which it cannot be hurt.
    pub mercy: f32,
}

/// A run as it is saved: its start, time, health and the boss's; its counts; and its build.
pub type Bookmark = ([f32; 4], [u32; 7], [u8; 12]);

#[derive(StateHash)]
pub struct Run {
    pub hero: Hero,
    pub build: Build,
    pub level: u32,
    pub experience: u32,
    /// The cards that the player has yet to choose.
    pub picks: u32,
    pub kills: u32,
    pub ending: Option<Ending>,
    pub night: Night,
    pub crowd: Crowd,
    pub weapons: Weapons,
    pub loot: Loot,
    pub rng: Rng,
    coins: u32,
    rebirths: u32,
    /// The second of the night at which it began.
    start: f32,
    perks: Perks,
    #[state_hash(skip)]
    pub events: Vec<Event>,
}

impl Run {
    /// From dusk, with one weapon.
    pub fn new(perks: Perks, rng: Rng) -> Self {
        let mut ranks = [0; 12];
        ranks[Power::Spark as usize] = 1;
        Self::resume(([0.0, 0.0, f32::MAX, 1.0], [1, 0, 0, 0, 0, 0, 0], ranks), perks, rng)
    }

    /// In the thick of the horde, with the powers to stand it.
    pub fn horde(perks: Perks, rng: Rng) -> Self {
        let (times, ranks) =
            ([night::THICK, night::THICK, f32::MAX, 1.0], [0, 4, 4, 4, 3, 0, 2, 2, 0, 0, 3, 2]);
        Self::resume((times, [24, 250, 0, 0, 0, 0, 0], ranks), perks, rng)
    }

    pub fn resume((times, counts, ranks): Bookmark, perks: Perks, mut rng: Rng) -> Self {
        let [start, time, health, boss_health] = times.map(|value| value.max(0.0));
        let [level, experience, lying, picks, kills, coins, rebirths] =
            counts.map(|it| it.min(1 << 24));
        let mut run = Self {
            hero: Hero::default(),
            build: Build(ranks.map(|rank| rank.min(MAX_RANK))),
            level: level.clamp(1, 999),
            experience,
            picks,
            kills,
            ending: None,
            night: Night::new(time.min(3600.0), rng.fork()),
            crowd: Crowd::default(),
            weapons: Weapons::default(),
            loot: Loot::default(),
            rng,
            coins,
            rebirths,
            start,
            perks,
            events: Vec::new(),
        };
        (run.hero.health, run.night.boss_health) =
            (health.min(run.stats().health), boss_health.min(1.0));
        run.night.populate(&mut run.crowd, Vec2::ZERO);
        if lying > 0 {
            run.loot.leave(Prize::Gem(lying), vec2(0.0, 120.0), Vec2::ZERO);
        }
        run
    }

    pub fn bookmark(&self) -> Bookmark {
        let Self { level, experience, picks, kills, coins, rebirths, .. } = *self;
        let times = [self.start, self.night.time, self.hero.health, self.night.boss_health];
        let counts = [level, experience, self.loot.experience(), picks, kills, coins, rebirths];
        (times, counts, self.build.0)
    }

    pub fn stats(&self) -> Stats {
        let sum = |power, each: f32, ware, bought: f32| {
            each * f32::from(self.build.rank(power)) + bought * f32::from(self.perks.rank(ware))
        };
        Stats {
            might: 1.0 + sum(Power::Might, 0.15, Ware::Might, 0.05),
            haste: 1.0 + sum(Power::Haste, 0.1, Ware::Haste, 0.04),
            reach: 1.0 + sum(Power::Reach, 0.1, Ware::Reach, 0.04),
            speed: 112.0 * (1.0 + sum(Power::Swift, 0.1, Ware::Swift, 0.04)),
            magnet: 70.0 * (1.0 + sum(Power::Magnet, 0.35, Ware::Magnet, 0.15)),
            health: 100.0 + sum(Power::Vigor, 20.0, Ware::Vigor, 10.0),
        }
    }

    /// The experience from this level to the next.
    pub fn needed(&self) -> u32 {
        let saved = 100 + 5 * u32::from(self.perks.rank(Ware::Wisdom));
        (200 + 200 * self.level + 80 * self.level * self.level) / saved
    }

    /// The whole seconds survived.
    pub fn seconds(&self) -> u32 {
        (self.night.time - self.start) as u32
    }

    pub fn coins(&self) -> u32 {
        self.coins * (10 + u32::from(self.perks.rank(Ware::Greed))) / 10
    }

    pub fn score(&self) -> u32 {
        self.kills + 10 * self.seconds() + if self.ending == Some(Ending::Dawn) { 5000 } else { 0 }
    }

    pub fn take(&mut self, card: Card) {
        self.picks = self.picks.saturating_sub(1);
        match card {
            Card::Power(power) => self.build.0[power as usize] += 1,
            Card::Meal => self.heal(50.0),
            Card::Purse => self.coins += 20,
        }
        if card == Card::Power(Power::Vigor) {
            self.heal(20.0);
        }
        // The thumb has left the stick, and needs a moment to come back.
        self.hero.mercy = self.hero.mercy.max(0.4);
    }

    fn heal(&mut self, health: f32) {
        self.hero.health = (self.hero.health + health).min(self.stats().health);
    }

    pub fn update(&mut self, steering: Vec2, tick: &Tick) {
        if tick.dt == 0.0 {
            return;
        }
        let stats = self.stats();
        self.bury();
        if self.ending.is_none() {
            self.walk(steering * stats.speed, tick);
            self.night.update(&mut self.crowd, self.hero.position.get(), &mut self.events, tick);
        }
        let hero = self.hero.position.get();
        self.crowd.chase(hero, tick);
        if self.ending != Some(Ending::Snuffed) {
            let Self { build, crowd, events, rng, .. } = self;
            self.weapons.update(&mut Fray { hero, build: *build, stats, crowd, events, rng }, tick);
            self.gather(stats.magnet, tick);
        }
        if self.ending.is_none() {
            self.heal(0.4 * f32::from(self.build.rank(Power::Vigor)) * tick.dt);
            self.suffer();
        }
    }

    fn walk(&mut self, velocity: Vec2, tick: &Tick) {
        let hero = &mut self.hero;
        hero.position.add(velocity * tick.dt, tick);
        hero.stride += (1.2 + velocity.length() / 60.0) * tick.dt;
        hero.mercy -= tick.dt;
        if velocity.x.abs() > 8.0 {
            hero.faces_left = velocity.x < 0.0;
        }
    }

    fn suffer(&mut self) {
        let (hero, mut bite) = (self.hero.position.get(), 0.0f32);
        if self.hero.mercy > 0.0 {
            return;
        }
        self.crowd.grid.touching(hero, HERO_RADIUS, |index| {
            let foe = &self.crowd.foes[index];
            if foe.age >= RISING && foe.health > 0.0 {
                bite = bite.max(foe.kind.traits().bite);
            }
        });
        if self.night.feathers.iter().any(|(at, _)| at.get().distance(hero) < HERO_RADIUS + 6.0) {
            bite = bite.max(12.0);
        }
        if bite == 0.0 {
            return;
        }
        let armor = 1.0 - 0.05 * f32::from(self.perks.rank(Ware::Armor));
        self.hero.health -= bite * self.night.fury() * armor;
        self.hero.mercy = MERCY;
        self.events.push(Event::Hurt);
        self.repel(50.0, 0.0);
        if self.hero.health > 0.0 {
            return;
        }
        if self.rebirths < self.perks.rank(Ware::Rebirth).into() {
            self.rebirths += 1;
            (self.hero.health, self.hero.mercy) = (self.stats().health / 2.0, 2.5);
            self.repel(240.0, 200.0);
            self.events.push(Event::Reborn);
        } else {
            self.end(Ending::Snuffed);
        }
    }

    fn repel(&mut self, radius: f32, damage: f32) {
        let (hero, Crowd { foes, grid }) = (self.hero.position.get(), &mut self.crowd);
        grid.touching(hero, radius, |index| {
            let foe = &mut foes[index];
            foe.shove((foe.position.get() - hero).normalize_or_zero() * 240.0);
            foe.health -= damage;
        });
    }

    fn end(&mut self, ending: Ending) {
        self.ending = Some(ending);
        self.events.push(Event::Ended(ending));
    }

    /// Removes the foes that the last tick killed, which have been seen white for that long.
    fn bury(&mut self) {
        let (hero, is_dawn) = (self.hero.position.get(), self.ending == Some(Ending::Dawn));
        // Each foe matters less as there come to be more.
        let rarity = 1.0 / (1.0 + self.crowd.foes.len() as f32 / 150.0);
        let is_dead = |foe: &mut crowd::Foe| foe.health <= 0.0 || is_dawn && self.rng.chance(0.04);
        for foe in Vec::from_iter(self.crowd.foes.extract_if(.., is_dead)) {
            let (kind, at) = (foe.kind, foe.position.get());
            self.events.push(Event::Slain(kind, at));
            if self.ending.is_some() {
                continue;
            }
            self.kills += 1;
            let (coins, extra) = match kind {
                Kind::Boss => {
                    self.coins += 100;
                    self.night.feathers.clear();
                    self.loot.attract_all();
                    self.end(Ending::Dawn);
                    continue;
                }
                Kind::Elite => (10, Some(Prize::Chest)),
                _ if self.rng.chance(0.012 * rarity) => (0, Some(Prize::Heart)),
                _ if self.rng.chance(0.004 * rarity) => (0, Some(Prize::Lodestone)),
                _ => (usize::from(self.rng.chance(0.14 * rarity)), None),
            };
            self.loot.leave(Prize::Gem(kind.traits().experience), at, hero);
            for prize in std::iter::repeat_n(Prize::Coin, coins).chain(extra) {
                self.loot.leave(prize, at + self.rng.direction() * kind.traits().radius, hero);
            }
        }
    }

    fn gather(&mut self, magnet: f32, tick: &Tick) {
        for prize in self.loot.gather(self.hero.position.get(), magnet, tick) {
            match prize {
                Prize::Gem(worth) => self.experience += worth,
                Prize::Coin => self.coins += 1,
                Prize::Heart => self.heal(25.0),
                Prize::Lodestone => self.loot.attract_all(),
                Prize::Chest => self.picks += 1,
            }
            self.events.push(Event::Gathered(prize));
        }
        while self.experience >= self.needed() {
            self.experience -= self.needed();
            (self.level, self.picks) = (self.level + 1, self.picks + 1);
        }
    }
}

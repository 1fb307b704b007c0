//! A run with its camera, and all that makes it felt: sparks, numbers, pauses, shakes and sounds.

use super::profile::Settings;
use super::run::{Ending, Event, Run, crowd::Kind, loot::Prize, powers::Power};
use super::sounds::{Cue, Sounds};
use super::{CREAM, EMBER, GOLD, ROSE, VIOLET};
use emberloop::particles::*;
use emberloop::prelude::*;
use emberloop::world::Camera;

/// Every screen shows this much ground, in square units, whatever its shape.
const VIEW_AREA: f32 = 520.0 * 1040.0;
const MAX_NUMBERS: usize = 70;
/// A nova can slay hundreds at once, and a few puffs tell of that as well as all would.
const PUFFS_A_TICK: u32 = 5;

pub fn zoom(size: Vec2) -> f32 {
    (size.x * size.y / VIEW_AREA).sqrt()
}

/// Something that is seen for a moment.
#[derive(StateHash)]
pub struct Brief<T> {
    pub what: T,
    /// From 0 to 1.
    pub age: Smooth<f32>,
}

impl<T> Brief<T> {
    fn new(what: T) -> Self {
        Self { what, age: Smooth::new(0.0) }
    }

    fn age_all(all: &mut Vec<Self>, seconds: f32, tick: &Tick) {
        all.iter_mut().for_each(|brief| brief.age.add(tick.dt / seconds, tick));
        all.retain(|brief| brief.age.get() < 1.0);
    }
}

pub struct Effects {
    trail: Effect,
    puff: Effect,
    blast: Effect,
    shower: Effect,
}

impl Effects {
    pub fn new() -> emberloop::Result<Self> {
        let burst = |count| {
            let discs = Emitter::new().rate(0.0).burst(count).look(Look::Disc);
            discs.size_over_life([1.0, 0.8, 0.0]).force(Force::drag(4.0))
        };
        let hot = |count| burst(count).color_over_life([CREAM, GOLD, EMBER, ROSE]);
        let trail = hot(0).rate(14.0).rate_by_distance(0.12).shape(EmitterShape::circle(8.0));
        let trail = trail.size(2.0..5.0).speed(5.0..25.0).lifetime(0.5..1.1);
        let puff = burst(6).size(4.0..9.0).speed(30.0..130.0).lifetime(0.25..0.5);
        Ok(Self {
            trail: Effect::new(trail.force(Force::gravity((0.0, -150.0))))?,
            puff: Effect::new(puff.color_over_life([CREAM, VIOLET, VIOLET]))?,
            blast: Effect::new(hot(36).size(4.0..13.0).speed(60.0..340.0).lifetime(0.3..0.7))?,
            shower: Effect::new(hot(120).size(3.0..10.0).speed(100.0..800.0).lifetime(0.6..1.3))?,
        })
    }
}

#[derive(StateHash)]
pub struct Stage {
    pub run: Run,
    pub camera: Camera,
    pub trail: ParticleSystem,
    pub particles: Particles,
    /// Each with its place, its damage and whether that was critical.
    pub numbers: Vec<Brief<(Vec2, u32, bool)>>,
    pub bolts: Vec<Brief<Vec<Vec2>>>,
    /// Each with its centre and radius.
    pub blasts: Vec<Brief<(Vec2, f32)>>,
    /// Who has just come, and the seconds for which that is still announced.
    pub arrival: Option<(Kind, f32)>,
    /// The real seconds since the run ended.
    pub afterglow: f32,
    /// The real seconds of slow motion that are left.
    slowness: f32,
}

impl Stage {
    pub fn new(run: Run, effects: &Effects, tick: &Tick) -> Self {
        let mut stage = Self {
            run,
            camera: Camera::new(),
            trail: ParticleSystem::new(&effects.trail, (0.0, 0.0)),
            particles: Particles::new(),
            numbers: Vec::new(),
            bolts: Vec::new(),
            blasts: Vec::new(),
            arrival: None,
            afterglow: 0.0,
            slowness: 0.0,
        };
        stage.camera.teleport(Vec2::ZERO);
        stage.camera.set_follow_rate(9.0);
        stage.frame(tick);
        stage
    }

    /// Also for a run that stands still, since the screen can turn under a menu.
    pub fn frame(&mut self, tick: &Tick) {
        self.camera.set_zoom(zoom(tick.size));
        self.camera.follow(self.run.hero.position.get());
        self.camera.update(tick);
    }

    pub fn play(&mut self, steering: Vec2, tick: &mut Tick) {
        self.run.update(steering, tick);
        self.trail.set_position(self.run.hero.position.get());
        self.trail.update(tick);
        self.particles.update(tick);
        Brief::age_all(&mut self.numbers, 0.6, tick);
        Brief::age_all(&mut self.bolts, 0.25, tick);
        Brief::age_all(&mut self.blasts, 0.35, tick);
        self.arrival = self.arrival.map(|(kind, left)| (kind, left - tick.real_dt));
        self.arrival.take_if(|(_, left)| *left <= 0.0);
        self.afterglow += if self.run.ending.is_some() { tick.real_dt } else { 0.0 };
        self.slowness = (self.slowness - tick.real_dt).max(0.0);
        tick.set_time_scale(1.0 - 0.75 * (self.slowness / 0.4).min(1.0));
    }

    /// Eases the player back in after a menu.
    pub fn resume(&mut self) {
        self.slowness = self.slowness.max(0.4);
    }

    pub fn celebrate(&mut self, effects: &Effects) {
        self.particles.play(&effects.shower, self.run.hero.position.get());
    }

    /// Shows and sounds what the run has reported.
    pub fn perform(
        &mut self,
        effects: &Effects,
        sounds: &mut Sounds,
        settings: &Settings,
        tick: &mut Tick,
    ) {
        let (mut puffs, mut numbers, mut heard) = (0, 0, 0u32);
        for event in std::mem::take(&mut self.run.events) {
            let mut jolt = |pixels: f32, stop: f32, slowness: f32| {
                self.camera.shake(pixels, 0.2 + pixels / 40.0);
                self.slowness = self.slowness.max(slowness);
                tick.hit_stop(stop);
                if settings.vibrates {
                    tick.vibrate(pixels / 150.0);
                }
            };
            let cue = match event {
                Event::Fired(Power::Spark) => Cue::Spark,
                Event::Fired(Power::Nova) => Cue::Nova,
                Event::Fired(Power::Storm) => Cue::Storm,
                Event::Fired(_) | Event::Volley => Cue::Blade,
                Event::Hit { at, damage, is_critical } => {
                    // Numbers on top of each other say nothing.
                    let is_near = |it: &Brief<(Vec2, _, _)>| it.what.0.distance_squared(at) < 500.0;
                    if settings.shows_numbers
                        && numbers < 6
                        && self.numbers.len() < MAX_NUMBERS
                        && !self.numbers.iter().any(|it| it.age.get() < 0.5 && is_near(it))
                    {
                        numbers += 1;
                        self.numbers.push(Brief::new((at, damage, is_critical)));
                    }
                    Cue::Hit
                }
                Event::Lightning(path) => {
                    self.bolts.push(Brief::new(path));
                    Cue::Storm
                }
                Event::Impact(at, radius) => {
                    self.camera.shake(2.0, 0.15);
                    self.blasts.push(Brief::new((at, radius)));
                    self.particles.play(&effects.blast, at);
                    Cue::Blast
                }
                Event::Slain(kind, at) if kind.is_great() => {
                    jolt(9.0, 0.09, 0.6);
                    self.blasts.push(Brief::new((at, 110.0)));
                    self.particles.play(&effects.shower, at);
                    Cue::Blast
                }
                Event::Slain(_, at) => {
                    puffs += 1;
                    if puffs <= PUFFS_A_TICK {
                        self.particles.play(&effects.puff, at);
                    }
                    Cue::Pop
                }
                Event::Arrival(kind) => {
                    jolt(7.0, 0.0, if kind == Kind::Boss { 1.2 } else { 0.0 });
                    self.arrival = Some((kind, 2.5));
                    Cue::Roar
                }
                Event::Gathered(Prize::Gem(_)) => Cue::Gem,
                Event::Gathered(Prize::Coin) => Cue::Coin,
                Event::Gathered(_) => Cue::Reward,
                Event::Hurt => {
                    jolt(5.0, 0.05, 0.0);
                    Cue::Hurt
                }
                Event::Reborn => {
                    jolt(12.0, 0.12, 1.2);
                    self.blasts.push(Brief::new((self.run.hero.position.get(), 240.0)));
                    self.celebrate(effects);
                    Cue::Dawn
                }
                Event::Ended(ending) => {
                    jolt(14.0, 0.15, 1.4);
                    self.celebrate(effects);
                    self.trail.stop();
                    if ending == Ending::Dawn { Cue::Dawn } else { Cue::Snuffed }
                }
            };
            if heard & 1 << cue as u32 == 0 {
                heard |= 1 << cue as u32;
                sounds.play(cue, &mut tick.audio);
            }
        }
    }
}

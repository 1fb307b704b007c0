//! The optional parts of an emitter: bursts, collision, trails and sub-emitters.

use super::Curve;
use crate::between::Between;
use crate::check::{Checked, Within, limits, require};
use emberloop_core::Color;

/// Many particles born at one moment of an emitter's cycle.
#[derive(Clone, Debug, PartialEq)]
pub struct Burst {
    pub(crate) count: Between,
    pub(crate) at: f32,
    pub(crate) every: Option<f32>,
    pub(crate) times: Option<u32>,
    pub(crate) spacing: f32,
}

impl Burst {
    /// `count` particles as the emitter starts.
    pub fn new(count: u32) -> Self {
        Self::between(count, count)
    }

    /// From `min` to `max` particles as the emitter starts.
    pub fn between(min: u32, max: u32) -> Self {
        let count = (min as f32..max as f32).into();
        Self { count, at: 0.0, every: None, times: None, spacing: 0.0 }
    }

    /// Fires `seconds` into the cycle instead.
    #[must_use]
    pub fn at(mut self, seconds: f32) -> Self {
        self.at = seconds;
        self
    }

    /// Fires again every `seconds`, until the cycle ends.
    #[must_use]
    pub fn every(mut self, seconds: f32) -> Self {
        self.every = Some(seconds);
        self
    }

    /// Fires at most this many times in a cycle. It needs [`every`](Self::every).
    #[must_use]
    pub fn times(mut self, times: u32) -> Self {
        self.times = Some(times);
        self
    }

    /// Fans the particles out, each `angle` radians clockwise from the one before. They start from
    /// the emitter's direction, or from 0 if it has none.
    #[must_use]
    pub fn spacing(mut self, angle: f32) -> Self {
        self.spacing = angle;
        self
    }

    /// How many times it fires in a cycle that never ends.
    pub(crate) fn firings(&self) -> f64 {
        let unlimited = if self.every.is_some() { f64::INFINITY } else { 1.0 };
        self.times.map_or(unlimited, f64::from)
    }

    pub(crate) fn check(&self, duration: Option<f32>) -> Checked {
        limits::PARTICLES.range(self.count).within("count")?;
        limits::TIME.check(self.at).within("at")?;
        let in_time = duration.is_none_or(|duration| self.at == 0.0 || self.at < duration);
        require(in_time, "must be less than the emitter's `duration`").within("at")?;
        self.every.map_or(Ok(()), |every| limits::INTERVAL.check(every)).within("every")?;
        let spaced = self.every.is_some() || self.times.is_none_or(|times| times <= 1);
        require(spaced, "needs `every`, the seconds between bursts").within("times")?;
        limits::TIMES.check(self.times.unwrap_or(1) as f32).within("times")?;
        limits::ANGLE.angles(self.spacing).within("spacing")
    }
}

impl From<u32> for Burst {
    fn from(count: u32) -> Self {
        Self::new(count)
    }
}

/// What a particle does when it meets a collider. Without one, it passes through.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collision {
    pub(crate) bounce: f32,
    pub(crate) friction: f32,
    pub(crate) die: bool,
    pub(crate) radius: f32,
}

impl Collision {
    /// It rebounds with this share of its speed into the surface: 0 slides, 1 loses nothing.
    pub fn bounce(bounce: f32) -> Self {
        Self { bounce, friction: 0.0, die: false, radius: 0.0 }
    }

    /// It dies where it hits.
    pub fn die() -> Self {
        Self { die: true, ..Self::bounce(0.0) }
    }

    /// Sets the coefficient of friction: 0 is ice, and 1 holds on a slope of 45°.
    #[must_use]
    pub fn friction(mut self, friction: f32) -> Self {
        self.friction = friction;
        self
    }

    /// Keeps the particle's centre this many pixels from surfaces. The default is 0.
    #[must_use]
    pub fn radius(mut self, radius: f32) -> Self {
        self.radius = radius;
        self
    }

    pub(crate) fn check(&self) -> Checked {
        limits::FRACTION.check(self.bounce).within("bounce")?;
        limits::FACTOR.check(self.friction).within("friction")?;
        limits::LENGTH.check(self.radius).within("radius")
    }
}

/// A ribbon behind each particle, in its colour, that tapers and fades toward its tail.
///
/// It has 16 points, is drawn under its emitter's particles in no particular order, and goes when
/// its particle dies.
#[derive(Clone, Debug, PartialEq)]
pub struct Trail {
    pub(crate) length: f32,
    pub(crate) width: Curve,
    pub(crate) color: Curve<Color>,
}

impl Trail {
    /// A ribbon over the particle's last `seconds` of flight.
    pub fn new(seconds: f32) -> Self {
        let color = [Color::WHITE, Color::WHITE.with_alpha(0.0)].into();
        Self { length: seconds, width: [1.0, 0.0].into(), color }
    }

    /// Sets its width from head to tail, as a factor of the particle's size.
    #[must_use]
    pub fn width(mut self, width: impl Into<Curve>) -> Self {
        self.width = width.into();
        self
    }

    /// Sets its colour from head to tail, multiplied by the particle's.
    #[must_use]
    pub fn color(mut self, color: impl Into<Curve<Color>>) -> Self {
        self.color = color.into();
        self
    }

    pub(crate) fn check(&self) -> Checked {
        limits::INTERVAL.check(self.length).within("length")?;
        self.width.check(limits::FACTOR).within("width")?;
        self.color.check().within("color")
    }
}

/// Particles of another emitter, born from each particle of this one.
///
/// The other emitter is named, and usually has no rate or bursts of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct SubEmitter {
    pub(crate) trigger: Trigger,
    pub(crate) emitter: String,
    pub(crate) count: Between,
    pub(crate) chance: f32,
    pub(crate) inherit_velocity: f32,
    pub(crate) inherit_color: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Trigger {
    Birth,
    Death,
    Collision,
    /// This many times a second.
    Life(f32),
}

impl SubEmitter {
    pub(crate) fn on(trigger: Trigger, emitter: &str, count: Between) -> Self {
        let emitter = emitter.into();
        Self { trigger, emitter, count, chance: 1.0, inherit_velocity: 0.0, inherit_color: false }
    }

    /// `count` particles of `emitter` when a particle is born.
    pub fn on_birth(emitter: &str, count: u32) -> Self {
        Self::on(Trigger::Birth, emitter, (count as f32).into())
    }

    /// `count` particles of `emitter` where a particle dies.
    pub fn on_death(emitter: &str, count: u32) -> Self {
        Self::on(Trigger::Death, emitter, (count as f32).into())
    }

    /// `count` particles of `emitter` where a particle hits a collider. They are turned so that
    /// their emitter's up points away from the surface.
    pub fn on_collision(emitter: &str, count: u32) -> Self {
        Self::on(Trigger::Collision, emitter, (count as f32).into())
    }

    /// `rate` particles of `emitter` a second along a particle's path.
    pub fn while_alive(emitter: &str, rate: f32) -> Self {
        Self::on(Trigger::Life(rate), emitter, 1.0.into())
    }

    /// Makes the count random, from the one given up to `max`.
    #[must_use]
    pub fn up_to(mut self, max: u32) -> Self {
        self.count.max = max as f32;
        self
    }

    /// Lets only this share of the particles, from 0 to 1, set it off.
    #[must_use]
    pub fn chance(mut self, chance: f32) -> Self {
        self.chance = chance;
        self
    }

    /// Adds this share of the parent's velocity to each child.
    #[must_use]
    pub fn inherit_velocity(mut self, share: f32) -> Self {
        self.inherit_velocity = share;
        self
    }

    /// Multiplies each child's colour by the parent's at that moment, leaving its alpha alone.
    #[must_use]
    pub fn inherit_color(mut self) -> Self {
        self.inherit_color = true;
        self
    }

    pub(crate) fn check(&self) -> Checked {
        if let Trigger::Life(rate) = self.trigger {
            limits::RATE.check(rate).within("rate")?;
            require(self.count == 1.0.into(), "does not go with a `rate`").within("count")?;
        }
        limits::PARTICLES.range(self.count).within("count")?;
        limits::FRACTION.check(self.chance).within("chance")?;
        limits::FACTOR.signed().check(self.inherit_velocity).within("inherit_velocity")
    }
}

/// Sideways motion as a function of the distance flown.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Weave {
    pub length: f32,
    pub offset: Curve,
}

impl Weave {
    pub fn check(&self) -> Checked {
        limits::EXTENT.check(self.length).within("length")?;
        self.offset.check(limits::LENGTH.signed()).within("offset")
    }
}

//! A checked emitter, with the tables that running it needs.

use super::force::Kind;
use super::{Align, Curve, Emitter, Force, Primitive, Track, Trigger};
use crate::random::{self, salt};
use emberloop_core::{Color, StateHash};
use std::sync::Arc;

/// Shared by every system that runs the emitter.
#[derive(Debug)]
pub(crate) struct CompiledEmitter {
    pub emitter: Emitter,
    pub primitive: Primitive,
    pub fields: Vec<Field>,
    pub size: Option<Track>,
    pub alpha: Option<Track>,
    pub speed: Option<Track>,
    pub spin: Option<Track>,
    pub rotation: Option<Track>,
    pub color: Option<Track<Color>>,
    pub weave: Option<Track>,
    pub trail: Option<(Track, Track<Color>)>,
}

impl CompiledEmitter {
    pub fn new(emitter: Emitter) -> Self {
        const ANY: f32 = f32::NEG_INFINITY;
        let track = |curve: &Option<Curve>, salt, floor| {
            curve.as_ref().map(|curve| Track::new(curve, salt, floor))
        };
        let color_floor = if emitter.overshoot_colors { ANY } else { 0.0 };
        Self {
            primitive: Primitive::new(&emitter),
            fields: emitter.forces.iter().map(|force| Field::new(force.clone(), false)).collect(),
            size: track(&emitter.size_over_life, salt::SIZE_CURVE, 0.0),
            alpha: track(&emitter.alpha_over_life, salt::ALPHA_CURVE, 0.0),
            speed: track(&emitter.speed_over_life, salt::SPEED_CURVE, ANY),
            spin: track(&emitter.spin_over_life, salt::SPIN_CURVE, ANY),
            rotation: track(&emitter.rotation_over_life, salt::ROTATION_CURVE, ANY),
            color: emitter
                .color_over_life
                .as_ref()
                .map(|c| Track::new(c, salt::COLOR_CURVE, color_floor)),
            weave: emitter.weave.as_ref().map(|weave| Track::new(&weave.offset, salt::WEAVE, ANY)),
            trail: emitter.trail.as_ref().map(|trail| {
                let width = Track::new(&trail.width, salt::TRAIL_WIDTH, 0.0);
                (width, Track::new(&trail.color, salt::TRAIL_COLOR, 0.0))
            }),
            emitter,
        }
    }

    pub fn has_trigger(&self, wanted: impl Fn(Trigger) -> bool) -> bool {
        self.emitter.sub_emitters.iter().any(|sub| wanted(sub.trigger))
    }

    /// Whether particles face the way that they are moving.
    pub fn follows_velocity(&self) -> bool {
        self.emitter.align == Align::Velocity || self.emitter.stretch > 0.0
    }

    /// The width of a particle that was born `size` wide.
    #[inline(always)]
    pub fn size_at(&self, size: f32, moment: Moment) -> f32 {
        match &self.size {
            Some(track) => size * track.at(moment.progress, moment.seed),
            None => size,
        }
    }

    /// The colour of a particle that was born with `rgba`.
    #[inline(always)]
    pub fn color_at(&self, [r, g, b, a]: [u8; 4], moment: Moment) -> Color {
        let Moment { age, lifetime, progress, seed } = moment;
        let channel = |byte: u8| f32::from(byte) * (1.0 / 255.0);
        let mut color = Color::rgba(channel(r), channel(g), channel(b), channel(a));
        if let Some(track) = &self.color {
            color = color * track.at(progress, seed);
        }
        if let Some(track) = &self.alpha {
            color.a *= track.at(progress, seed);
        }
        let Emitter { fade_in, fade_out, .. } = self.emitter;
        let ramp =
            |seconds: f32, length: f32| if seconds < length { seconds / length } else { 1.0 };
        let (rising, falling) = (ramp(age, fade_in), ramp(lifetime - age, fade_out));
        color.fade(if rising < falling { rising } else { falling })
    }

    /// The radians a second that the particle with this seed turns, before any curve.
    #[inline]
    pub fn spin_of(&self, seed: u32) -> f32 {
        self.emitter.spin.at(random::unit(random::salted(seed, salt::SPIN)))
    }

    /// The rotation of a particle whose stored one is `stored`.
    pub fn rotation_at(&self, stored: f32, moment: Moment) -> f32 {
        let Moment { age, progress, seed, .. } = moment;
        // A spin that follows a curve is added up tick by tick; a steady one is worked out here.
        let spun = if self.spin.is_some() { 0.0 } else { self.spin_of(seed) * age };
        let added = self.rotation.as_ref().map_or(0.0, |track| track.at(progress, seed));
        stored + spun + 0.5 * self.emitter.spin_acceleration * age * age + added
    }
}

/// One particle at one age, from 0 to its lifetime.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub age: f32,
    pub lifetime: f32,
    pub progress: f32,
    pub seed: u32,
}

impl Moment {
    #[inline(always)]
    pub fn new(age: f32, lifetime: f32, seed: u32) -> Self {
        let (age, progress) = if age < lifetime { (age, age / lifetime) } else { (lifetime, 1.0) };
        Self { age, lifetime, progress, seed }
    }
}

/// A checked force.
#[derive(Clone, Debug, StateHash)]
pub(crate) struct Field {
    pub force: Force,
    /// Whether it is placed in the world, and not from the system's position.
    pub in_world: bool,
    #[state_hash(skip)]
    pub distance: Option<Arc<Track>>,
}

impl Field {
    pub fn new(mut force: Force, in_world: bool) -> Self {
        force.axis = force.axis.normalize();
        let distance = match &force.kind {
            Kind::Orbit { distance: Some(curve), .. } => {
                Some(Arc::new(Track::new(curve, salt::DISTANCE, f32::NEG_INFINITY)))
            }
            _ => None,
        };
        Self { force, in_world, distance }
    }

    pub fn name(&self) -> &str {
        self.force.name.as_deref().unwrap_or(self.force.kind_name())
    }
}

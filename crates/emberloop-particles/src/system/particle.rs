//! What a game can read and change of single particles.

use crate::effect::Space;
use crate::pose::Pose;
use crate::sim::{Block, Layout, Store, column};
use emberloop_core::{Color, StateHash, Vec2, Vec3};
use std::fmt;

/// The stage of a particle's life.
#[derive(Clone, Copy, Debug, PartialEq, Eq, StateHash)]
pub enum Phase {
    /// Fading in.
    Born,
    /// Neither fading in nor out.
    Alive,
    /// Fading out.
    Dying,
    /// It died in the latest update, and will be gone after the next.
    Dead,
}

/// One particle as of the latest update. Positions and velocities are in the world.
#[derive(Clone, Copy)]
pub struct Particle<'a> {
    store: &'a Store,
    /// Its system's.
    pose: &'a Pose,
    block: &'a Block,
    index: usize,
}

impl<'a> Particle<'a> {
    pub(super) fn new(store: &'a Store, pose: &'a Pose, block: &'a Block, index: usize) -> Self {
        Self { store, pose, block, index }
    }

    fn frame(&self) -> Pose {
        let local = self.store.compiled.emitter.space == Space::Local;
        if local { *self.pose } else { Pose::IDENTITY }
    }

    /// The name of its emitter, or nothing.
    pub fn emitter(&self) -> &'a str {
        &self.store.compiled.emitter.name
    }

    /// A number that no other particle of the system has, if its emitter gives
    /// [`ids`](crate::Emitter::ids).
    pub fn id(&self) -> Option<u64> {
        self.block.id(&self.store.layout, self.index)
    }

    /// Where it is, in pixels.
    pub fn position(&self) -> Vec2 {
        self.position_3d().truncate()
    }

    /// Where it is, with its depth, before any camera.
    pub fn position_3d(&self) -> Vec3 {
        self.frame().transform_point(self.block.vector(
            &self.store.layout,
            column::POSITION,
            self.index,
        ))
    }

    /// Its velocity in pixels a second, without what an orbit, a weave or a local space adds.
    pub fn velocity(&self) -> Vec2 {
        self.velocity_3d().truncate()
    }

    /// Its velocity with depth.
    pub fn velocity_3d(&self) -> Vec3 {
        let (layout, moment) = (&self.store.layout, self.block.moment(self.index));
        let track = self.store.compiled.speed.as_ref();
        let pace = track.map_or(1.0, |track| track.at(moment.progress, moment.seed));
        self.frame().transform_vector(self.block.vector(layout, layout.velocity, self.index)) * pace
    }

    /// The seconds that it has lived.
    pub fn age(&self) -> f32 {
        self.block.moment(self.index).age
    }

    /// The seconds that it is to live in all.
    pub fn lifetime(&self) -> f32 {
        self.block.get(column::LIFETIME, self.index)
    }

    /// How far it is through its life, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.block.moment(self.index).progress
    }

    /// The stage of its life.
    pub fn phase(&self) -> Phase {
        self.stage().0
    }

    /// How far it is through its [`phase`](Self::phase), from 0 to 1.
    pub fn phase_progress(&self) -> f32 {
        self.stage().1
    }

    fn stage(&self) -> (Phase, f32) {
        let (emitter, age, lifetime) = (&self.store.compiled.emitter, self.age(), self.lifetime());
        // In a life too short for both fades, they meet where their opacities do.
        let squeeze = (lifetime / (emitter.fade_in + emitter.fade_out)).min(1.0);
        let (grown, fading) = (emitter.fade_in * squeeze, lifetime - emitter.fade_out * squeeze);
        match age {
            _ if age >= lifetime => (Phase::Dead, 1.0),
            _ if age < grown => (Phase::Born, age / grown),
            _ if age < fading => (Phase::Alive, (age - grown) / (fading - grown)),
            _ => (Phase::Dying, (age - fading) / (lifetime - fading)),
        }
    }

    /// Its width in pixels, with its curve and its system's scale applied.
    pub fn size(&self) -> f32 {
        let size = self.block.get(column::SIZE, self.index);
        self.store.compiled.size_at(size, self.block.moment(self.index)) * self.pose.zoom
    }

    /// Its colour, with its gradient, alpha curve and fades applied.
    pub fn color(&self) -> Color {
        self.store.compiled.color_at(self.block.color(self.index), self.block.moment(self.index))
    }

    /// Its rotation in radians, without any turning along its velocity. A round one has none.
    pub fn rotation(&self) -> f32 {
        self.store.layout.rotation.map_or(0.0, |column| {
            let (stored, moment) =
                (self.block.get(column, self.index), self.block.moment(self.index));
            let mirrored =
                self.store.layout.mirrored.map_or(0.0, |c| self.block.get(c, self.index));
            let (frame, own) = (self.frame(), self.store.compiled.rotation_at(stored, moment));
            own * (1.0 - 2.0 * mirrored) * frame.handedness() + frame.heading()
        })
    }
}

impl fmt::Debug for Particle<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Particle")
            .field("position", &self.position())
            .field("velocity", &self.velocity())
            .field("age", &self.age())
            .field("lifetime", &self.lifetime())
            .finish_non_exhaustive()
    }
}

/// Up to a few thousand living particles, as one slice for each attribute, for
/// [`ParticleSystem::modify`](crate::ParticleSystem::modify).
///
/// The slices are equally long, except that `z` and `vz` are empty in 2D. Positions and velocities
/// are in the emitter's [`Space`]. A particle that is given a NaN position, velocity or lifetime
/// vanishes in the next update.
#[derive(Debug)]
#[non_exhaustive]
pub struct ParticleBatch<'a> {
    /// Positions across, in pixels.
    pub x: &'a mut [f32],
    /// Positions down.
    pub y: &'a mut [f32],
    /// Positions into the screen.
    pub z: &'a mut [f32],
    /// Velocities across, in pixels a second.
    pub vx: &'a mut [f32],
    /// Velocities down.
    pub vy: &'a mut [f32],
    /// Velocities into the screen.
    pub vz: &'a mut [f32],
    /// Ages in seconds.
    pub age: &'a [f32],
    /// Lifetimes in seconds. Set one to 0 to kill its particle.
    pub lifetime: &'a mut [f32],
    /// Sizes in pixels, before any curve.
    pub size: &'a mut [f32],
    /// Red, green, blue and alpha, before any curve or fade.
    pub color: &'a mut [[u8; 4]],
    /// Random bits that each particle keeps for life.
    pub seed: &'a [u32],
    ids: Option<[&'a [u32]; 2]>,
}

impl<'a> ParticleBatch<'a> {
    pub(super) fn new(block: &'a mut Block, layout: &Layout) -> Self {
        let live = block.live;
        let mut columns = block
            .data
            .chunks_exact_mut(block.stride)
            .map(|column| &mut bytemuck::cast_slice_mut::<_, f32>(column)[..live]);
        let mut next =
            |present: bool| present.then(|| columns.next()).flatten().unwrap_or_default();
        let [age, lifetime, size, color, seed] = [(); column::POSITION].map(|()| next(true));
        let [x, y, z, vx, vy, vz] =
            [true, true, layout.is_3d(), true, true, layout.is_3d()].map(next);
        let ids = layout.id.and_then(|low| {
            let low = columns.nth(low - layout.velocity - layout.axes)?;
            Some([bytemuck::cast_slice(low), bytemuck::cast_slice(columns.next()?)])
        });
        let (color, seed) = (bytemuck::cast_slice_mut(color), bytemuck::cast_slice(seed));
        Self { x, y, z, vx, vy, vz, age, lifetime, size, color, seed, ids }
    }

    /// The range of places in the slices.
    pub fn indices(&self) -> std::ops::Range<usize> {
        0..self.age.len()
    }

    /// The id of the particle at `index`, if its emitter gives [`ids`](crate::Emitter::ids).
    pub fn id(&self, index: usize) -> Option<u64> {
        let [low, high] = self.ids?;
        Some(u64::from(*low.get(index)?) | u64::from(high[index]) << 32)
    }
}

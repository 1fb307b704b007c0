//! One tick of a system, as its emitters see it.

use crate::collide::Colliders;
use crate::effect::{Field, Space};
use crate::pose::Pose;
use emberloop_core::{Color, StateHash, Vec3};
use fearless_simd::Level;

/// What is the same for every emitter of a system in one tick.
#[derive(Clone, Copy)]
pub(crate) struct Step<'a> {
    pub level: Level,
    pub dt: f32,
    /// The system's clock when the tick began.
    pub time: f64,
    pub quality: f32,
    pub from: Pose,
    pub to: Pose,
    pub fields: &'a [Field],
    pub own_colliders: &'a Colliders,
    pub world_colliders: Option<&'a Colliders>,
    pub tuning: &'a Tuning,
}

impl Step<'_> {
    /// Takes the coordinates that particles in `space` are stored in to the world's.
    pub fn to_world(self, space: Space) -> Pose {
        if space == Space::Local { self.to } else { Pose::IDENTITY }
    }

    /// Takes a force's or a collider's coordinates to those of particles in `space`.
    pub fn placement(&self, space: Space, in_world: bool) -> Pose {
        match (space, in_world) {
            (Space::World, true) | (Space::Local, false) => Pose::IDENTITY,
            (Space::World, false) => Pose::new(self.to.position, 0.0, self.to.scale),
            (Space::Local, true) => self.to.inverse(),
        }
    }

    /// Gravity or wind in the coordinates of particles in `space`. In the world, it grows with the
    /// system but keeps its direction: a mirrored gun's cartridges still fall.
    pub fn place_push(&self, space: Space, in_world: bool, push: Vec3) -> Vec3 {
        let pose = self.placement(space, in_world);
        if space == Space::World { push * pose.zoom } else { pose.transform_vector(push) }
    }
}

/// Factors on the births of all a system's emitters.
#[derive(Clone, Debug, StateHash)]
pub(crate) struct Tuning {
    pub rate: f32,
    pub speed: f32,
    pub size: f32,
    pub tint: Color,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { rate: 1.0, speed: 1.0, size: 1.0, tint: Color::WHITE }
    }
}

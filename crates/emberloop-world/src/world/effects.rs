//! Particle effects in a world.

use super::query::Depth;
use super::{ObjectId, World};
use emberloop_core::{StateHash, Tick, Transform, Vec2};
use emberloop_particles::{Colliders, Effect, ParticleSystem, Particles, Spares};

#[derive(Default, StateHash)]
pub(super) struct Effects {
    /// Played at a point, in front of everything.
    pub(super) played: Particles,
    /// Played at a depth, or left behind by removed objects at theirs.
    pub(super) orphans: Vec<Orphan>,
    #[state_hash(skip)]
    spares: Spares,
    #[state_hash(skip)]
    colliders: Colliders,
}

#[derive(StateHash)]
pub(super) struct Orphan {
    pub(super) system: ParticleSystem,
    #[state_hash(skip)]
    pub(super) depth: Depth,
    /// The opacity that its object last had.
    #[state_hash(skip)]
    pub(super) alpha: f32,
    /// Its object went during this update, and it has yet to emit for that last tick.
    is_ending: bool,
}

/// An object's place in the world, through all its parents.
struct EmitterPose {
    position: Vec2,
    rotation: f32,
    scale: Vec2,
}

impl EmitterPose {
    fn apply(&self, system: &mut ParticleSystem) {
        system.set_position(self.position);
        system.set_rotation(self.rotation);
        system.set_scale(self.scale);
    }
}

impl World {
    /// Plays an effect at a point of the world, in front of every object, until it has finished.
    /// Returns it, to aim or tune.
    pub fn play_effect(
        &mut self,
        effect: &Effect,
        position: impl Into<Vec2>,
    ) -> &mut ParticleSystem {
        self.effects.played.play(effect, position.into())
    }

    /// As [`play_effect`](Self::play_effect), but drawn among the objects and map layers, as an
    /// object added now with this [`z`](field@crate::Object::z) would be.
    pub fn play_effect_at_z(
        &mut self,
        effect: &Effect,
        position: impl Into<Vec2>,
        z: f32,
    ) -> &mut ParticleSystem {
        let position = position.into();
        // Of two at one depth, an effect is in front of an object.
        let depth = Depth::new(z, self.next_serial.saturating_sub(1));
        #[cfg(feature = "tilemap")]
        let depth = depth.at_y(self.sorts_by_y(z).then_some(position.y));
        let Effects { spares, orphans, .. } = &mut self.effects;
        let (system, index) = (spares.start(effect, position.into()), orphans.len());
        orphans.push(Orphan { system, depth, alpha: 1.0, is_ending: false });
        &mut orphans[index].system
    }

    /// Lets a removed object's particles live on without it.
    pub(super) fn orphan_particles(&mut self, id: ObjectId, is_in_update: bool) {
        let systems = std::mem::take(&mut self.objects[id].effects);
        if systems.is_empty() || self.ancestry(id).any(|(object, _)| !object.visible) {
            return;
        }
        let alpha = self.ancestry(id).map(|(_, node)| node.settled.alpha.clamp(0.0, 1.0)).product();
        let (pose, depth) = (self.emitter_pose(id), self.depth(id));
        for mut system in systems {
            if is_in_update {
                pose.apply(&mut system);
            } else {
                system.stop();
            }
            self.effects.orphans.push(Orphan { system, depth, alpha, is_ending: is_in_update });
        }
    }

    pub(super) fn teleport_particles(&mut self, id: ObjectId) {
        if !self.objects[id].effects.is_empty() {
            let pose = self.emitter_pose(id);
            for system in &mut self.objects[id].effects {
                pose.apply(system);
                system.teleport(pose.position);
            }
        }
    }

    pub(super) fn update_particles(&mut self, tick: &mut Tick) {
        #[cfg(feature = "physics")]
        self.gather_colliders();
        for &id in self.emitters.values() {
            let pose = self.emitter_pose(id);
            for system in &mut self.objects[id].effects {
                pose.apply(system);
                system.update_among(tick, &self.effects.colliders);
            }
        }
        let Effects { played, orphans, spares, colliders } = &mut self.effects;
        // Frames still show a system in the tick in which it finishes.
        for orphan in orphans.extract_if(.., |orphan| orphan.system.is_finished()) {
            spares.keep(orphan.system);
        }
        for orphan in orphans {
            orphan.system.update_among(tick, colliders);
            if std::mem::take(&mut orphan.is_ending) {
                orphan.system.stop();
            }
        }
        played.update_among(tick, colliders);
    }

    fn emitter_pose(&self, id: ObjectId) -> EmitterPose {
        let transform = self.transform(id).unwrap_or_default();
        let scales = || self.ancestry(id).map(|(object, _)| object.scale);
        // A matrix cannot tell a mirror from the other mirror and a half turn, so the signs are
        // the objects' own. So are the sizes, unless a parent stretches along other axes.
        let mut scale: Vec2 = scales().product();
        let Transform { a, b, c, d, e, f } = transform;
        if scales().skip(1).any(|scale| scale.x.abs() != scale.y.abs()) {
            scale = Vec2::new(Vec2::new(a, b).length(), Vec2::new(c, d).length()).copysign(scale);
        }
        let facing = Vec2::new(a, b) * scale.x.signum();
        let rotation = if facing == Vec2::ZERO { 0.0 } else { facing.to_angle() };
        EmitterPose { position: Vec2::new(e, f), rotation, scale }
    }

    /// Collects the solid shapes near the effects that collide.
    #[cfg(feature = "physics")]
    fn gather_colliders(&mut self) {
        use emberloop_core::Rect;
        /// Further than a particle is born from its emitter, or flies in a tick, in pixels.
        const MARGIN: f32 = 1024.0;
        let carried = self.emitters.values().flat_map(|&id| self.objects[id].effects());
        let orphans = self.effects.orphans.iter().map(|orphan| &orphan.system);
        let systems = carried.chain(orphans).chain(self.effects.played.systems());
        let areas = systems.filter(|system| system.collides()).map(|system| {
            let origin = Rect::from_center(system.position(), Vec2::ZERO);
            system.bounds().map_or(origin, |bounds| bounds.union(origin))
        });
        if let Some(area) = areas.reduce(Rect::union) {
            self.bodies.physics.fill_colliders(&mut self.effects.colliders, area.inflate(MARGIN));
        }
    }
}

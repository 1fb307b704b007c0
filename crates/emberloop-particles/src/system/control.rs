//! Changing a system while it runs.

use super::emitter::{put_field, remove_field};
use super::{ParticleSystem, RunningEmitter};
use crate::check::{Checked, EffectError, Within, limits};
use crate::effect::{
    Camera3d, CompiledEmitter, Emitter, EmitterGraph, Field, Force, Textures, Xyz, check_targets,
    emitter_obstacle,
};
use crate::pose::Pose;
use crate::sim::Schedule;
use emberloop_core::{Color, Vec2, math};
use std::sync::Arc;

const MOST_SCALE: f32 = 1e4;

/// Picks an emitter of a system: its name, or its place in the list from 0.
#[derive(Clone, Copy, Debug)]
pub struct EmitterKey<'a>(Result<&'a str, usize>);

impl<'a> From<&'a str> for EmitterKey<'a> {
    fn from(name: &'a str) -> Self {
        Self(Ok(name))
    }
}

impl From<usize> for EmitterKey<'_> {
    fn from(index: usize) -> Self {
        Self(Err(index))
    }
}

impl ParticleSystem {
    /// Where it is, in pixels.
    pub fn position(&self) -> Vec2 {
        self.pose.position.truncate()
    }

    /// Moves it there over the next update, with that update's births spread along the way.
    pub fn set_position(&mut self, position: impl Into<Xyz>) {
        let Xyz(mut position) = position.into();
        if self.camera.is_none() {
            position.z = 0.0;
        }
        if self.guard.allows_point(position) {
            self.set_pose(Pose { position, ..self.pose });
        }
    }

    /// Moves it there at once, with nothing born or drawn on the way.
    pub fn teleport(&mut self, position: impl Into<Xyz>) {
        self.set_position(position);
        (self.latest.from, self.latest.to) = (self.pose, self.pose);
    }

    /// How far it is turned clockwise, in radians.
    pub fn rotation(&self) -> f32 {
        self.pose.angle
    }

    /// Turns it to `angle` radians over the next update, the short way round. This turns its
    /// shapes and launch directions, and particles in local space.
    pub fn set_rotation(&mut self, angle: f32) {
        if angle != self.pose.angle
            && self.guard.allows("rotation", limits::ANGLE.angles(math::wrap_angle(angle)))
        {
            self.orient(angle, self.pose.scale);
        }
    }

    /// How it is stretched across and down.
    pub fn scale(&self) -> Vec2 {
        Vec2::select(
            self.pose.scale.abs().cmple(Vec2::splat(Pose::LEAST_SCALE)),
            Vec2::ZERO,
            self.pose.scale,
        )
    }

    /// Stretches it to `scale` over the next update, by up to 10,000 times. A negative factor
    /// mirrors it, and 0 hides it.
    ///
    /// This scales its shapes, launches, forces and colliders, and the size of every particle.
    /// Particles in world space stay where they are, and their gravity and wind keep their direction.
    ///
    /// Under an uneven scale a particle keeps its proportions.
    pub fn set_scale(&mut self, scale: impl Into<Vec2>) {
        let scale = scale.into();
        let size = scale.abs().clamp(Vec2::splat(Pose::LEAST_SCALE), Vec2::splat(MOST_SCALE));
        if !scale.is_finite() {
            self.guard.allows("scale", limits::FACTOR.signed().vector(scale.extend(0.0)));
        } else if size.copysign(scale) != self.pose.scale {
            self.orient(self.pose.angle, size.copysign(scale));
        }
    }

    fn orient(&mut self, angle: f32, scale: Vec2) {
        self.set_pose(Pose::new(self.pose.position, angle, scale));
        if !self.seeded {
            self.latest.to = Pose { position: self.latest.to.position, ..self.pose };
        }
    }

    fn set_pose(&mut self, pose: Pose) {
        self.pose = pose;
        self.emitters.iter_mut().for_each(|emitter| emitter.pose = pose);
    }

    /// Starts each emitter that is stopped or has run its course. The others carry on.
    pub fn start(&mut self) {
        self.emitters.iter_mut().for_each(RunningEmitter::start);
    }

    /// Stops every rate and timed burst. Particles live on, and still set off sub-emitters.
    pub fn stop(&mut self) {
        self.emitters.iter_mut().for_each(RunningEmitter::stop);
    }

    /// Removes every particle at once.
    pub fn clear(&mut self) {
        self.emitters.iter_mut().for_each(RunningEmitter::clear);
    }

    /// Clears it and plays it from the beginning, prewarm included, with its present settings.
    pub fn restart(&mut self) {
        self.clear();
        self.emitters.iter_mut().for_each(|emitter| emitter.schedule = Schedule::default());
        self.teleport(self.pose.position);
        self.prewarm();
    }

    /// Emits `count` particles in the next update, from where it is now, from each emitter that
    /// is not another's sub-emitter.
    pub fn burst(&mut self, count: u32) {
        for (emitter, is_child) in self.emitters.iter_mut().zip(&self.graph.is_child) {
            if !is_child {
                emitter.burst(count);
            }
        }
    }

    /// Multiplies every emitter's rates, by time and by distance.
    pub fn set_rate_scale(&mut self, factor: f32) {
        if self.guard.allows("rate scale", limits::FACTOR.check(factor)) {
            self.tuning.rate = factor;
        }
    }

    /// Multiplies the launch speed of particles born from now on.
    pub fn set_speed_scale(&mut self, factor: f32) {
        if self.guard.allows("speed scale", limits::FACTOR.check(factor)) {
            self.tuning.speed = factor;
        }
    }

    /// Multiplies the size of particles born from now on.
    pub fn set_size_scale(&mut self, factor: f32) {
        if self.guard.allows("size scale", limits::FACTOR.check(factor)) {
            self.tuning.size = factor;
        }
    }

    /// Multiplies the colour of particles born from now on.
    pub fn set_tint(&mut self, tint: Color) {
        if self.guard.allows("tint", limits::CHANNEL.color(tint)) {
            self.tuning.tint = tint;
        }
    }

    /// Sets how fast its time passes: 0.5 is slow motion, and 0 freezes it.
    pub fn set_time_scale(&mut self, factor: f32) {
        if self.guard.allows("time scale", limits::TIME_SCALE.check(factor)) {
            self.time_scale = factor;
        }
    }

    /// Its camera, if it is 3D.
    pub fn camera(&self) -> Option<Camera3d> {
        self.camera
    }

    /// Moves its camera over the next update. A 2D effect has none, and ignores this.
    pub fn set_camera(&mut self, camera: Camera3d) {
        let camera = camera.yaw(math::wrap_angle(camera.yaw)).pitch(math::wrap_angle(camera.pitch));
        if self.camera.is_some() && self.guard.allows("camera", camera.check()) {
            self.camera = Some(camera);
        }
    }

    /// Adds a force on all its particles, or replaces the shared one of that name.
    ///
    /// Its centre and region are in the world. To move it, set it again.
    ///
    /// ```
    /// # use emberloop_particles::*;
    /// # let mut snow = ParticleSystem::new(&presets::snow(), (0.0, 0.0));
    /// # let finger = Some((10.0, 10.0));
    /// match finger {
    ///     Some(at) => snow.set_force("finger", Force::repel(900.0).center(at).radius(120.0)),
    ///     None => _ = snow.remove_force("finger"),
    /// }
    /// ```
    pub fn set_force(&mut self, name: &str, force: Force) {
        if self.guard.allows("force", force.check()) {
            let field = Field::new(force, true);
            self.emitters.iter_mut().for_each(|emitter| emitter.make_room_for(&field));
            put_field(&mut self.fields, name, field);
        }
    }

    /// Removes the shared forces of this name, and gives whether there were any.
    pub fn remove_force(&mut self, name: &str) -> bool {
        remove_field(&mut self.fields, name)
    }

    /// Its emitters, in drawing order.
    pub fn emitters(&self) -> &[RunningEmitter] {
        &self.emitters
    }

    /// One of its emitters, by name or by place.
    pub fn emitter<'k>(&self, key: impl Into<EmitterKey<'k>>) -> Option<&RunningEmitter> {
        self.find(key.into()).map(|index| &self.emitters[index])
    }

    /// One of its emitters, by name or by place, to change.
    pub fn emitter_mut<'k>(
        &mut self,
        key: impl Into<EmitterKey<'k>>,
    ) -> Option<&mut RunningEmitter> {
        self.find(key.into()).map(|index| &mut self.emitters[index])
    }

    fn find(&self, EmitterKey(key): EmitterKey) -> Option<usize> {
        match key {
            Ok(name) => self.emitters.iter().position(|emitter| emitter.name() == name),
            Err(index) => (index < self.emitters.len()).then_some(index),
        }
    }

    /// Adds an emitter, which starts now and is drawn over the others. It is checked as an
    /// effect's emitters are.
    pub fn add_emitter(&mut self, emitter: Emitter) -> Result<(), EffectError> {
        Ok(self.try_adding(emitter)?)
    }

    fn try_adding(&mut self, mut emitter: Emitter) -> Checked {
        let is_3d = self.camera.is_some();
        emitter.check(is_3d)?;
        let mut textures = Textures::built_in();
        textures.resolve(&mut emitter.look)?;
        let mut all =
            Vec::from_iter(self.emitters.iter().map(|running| &running.store.compiled.emitter));
        all.push(&emitter);
        limits::EMITTERS.count(all.len()).within("emitter")?;
        check_targets(&emitter, &all)?;
        self.graph = Arc::new(EmitterGraph::new(&all, false).within("emitter")?);

        while self.emitters.iter().any(|running| running.serial == self.next_serial) {
            self.next_serial = self.next_serial.wrapping_add(1);
        }
        let mut running = RunningEmitter::new(
            &Arc::new(CompiledEmitter::new(emitter)),
            is_3d,
            self.next_serial,
            None,
        );
        self.next_serial = self.next_serial.wrapping_add(1);
        running.pose = self.pose;
        let on_gpu =
            self.effect.is_for_gpu() && emitter_obstacle(&running.store.compiled).is_none();
        running.gpu = on_gpu.then(Box::default);
        self.fields.iter().for_each(|field| running.make_room_for(field));
        self.emitters.push(running);
        self.expect_loads();
        Ok(())
    }

    /// Removes an emitter with its particles, and gives whether there was one. To let them live
    /// out their lives, stop it instead.
    pub fn remove_emitter<'k>(&mut self, key: impl Into<EmitterKey<'k>>) -> bool {
        let Some(index) = self.find(key.into()) else { return false };
        self.emitters.remove(index);
        let all =
            Vec::from_iter(self.emitters.iter().map(|running| &running.store.compiled.emitter));
        self.graph =
            Arc::new(EmitterGraph::new(&all, false).expect("fewer emitters break no rule"));
        true
    }
}

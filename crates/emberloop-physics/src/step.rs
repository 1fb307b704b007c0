//! One tick of the physics.

use crate::hooks::Hooks;
use crate::sweep::KINEMATIC_TRAVEL;
use crate::{BodyId, Physics, convert};
use emberloop_core::{Tick, Vec2};
use emberloop_shape::error::{self, MAX_LENGTH};
use emberloop_shape::short_turn;
use rapier2d::prelude as rapier;

impl Physics {
    /// Moves everything on by one tick.
    pub fn update(&mut self, tick: &Tick) {
        self.teleported.clear();
        // A game can write to its tick, and setup's has no length.
        let checked = error::within("a tick's length", tick.dt, 0.0, MAX_LENGTH);
        if self.errors.accept(checked).is_none() || tick.dt == 0.0 {
            self.contacts.events.clear();
            return;
        }
        self.steer_to_goals(tick.dt);
        self.scenery.note_joints(&self.rapier);
        self.rapier.integration_parameters.dt = tick.dt;
        let margin = self.rapier.integration_parameters.prediction_distance();
        let hooks = Hooks { scenery: &self.scenery, dropping: &self.dropping, dt: tick.dt, margin };
        self.rapier.step_with_events(&hooks, &self.contacts.collector);
        self.finish_goals();
        let lost = self.record_moves(tick);
        self.sweep(tick);
        lost.into_iter().for_each(|id| self.hold_at_the_limit(id, tick));
        self.contacts.collect();
        self.dropping.retain_mut(|(_, seconds)| {
            *seconds -= tick.dt;
            *seconds > 0.0
        });
        let rapier = &mut *self.rapier;
        for id in self.forced.drain(..) {
            if let Some(rigid) = rapier.bodies.get_mut(id.to_rapier()) {
                rigid.reset_forces(false);
                rigid.reset_torques(false);
            }
        }
        if let Some(&handle) = rapier.quarantine().bodies().first() {
            let Vec2 { x, y } = convert::point(rapier.bodies[handle].translation());
            let cause = format_args!("the body at ({x}, {y}) overflowed and was set aside");
            self.errors.keep(error::refusal(cause));
        }
    }

    /// Takes in each body's new pose, and lists the fast ones for sweeping. Returns those that
    /// have passed the limit of the coordinates.
    fn record_moves(&mut self, tick: &Tick) -> Vec<BodyId> {
        let (rapier, mut lost) = (&*self.rapier, Vec::new());
        for handle in rapier.islands.active_bodies() {
            let (id, rigid) = (BodyId::from_rapier(handle), &rapier.bodies[handle]);
            let record = &mut self.records[id.slot as usize];
            let (start, end) = (record.pose.get(), convert::to_pose(rigid.position()));
            record.pose.set(end, tick);
            // A wheel's spin takes it nowhere new.
            let arm = if rigid.is_fast_rotation_allowed() { 0.0 } else { record.extent.radius };
            let turn = short_turn(start.rotation, end.rotation).abs();
            let travel = start.position.distance(end.position) + turn * arm;
            if rigid.is_kinematic() && start != end {
                self.scenery.place(rigid, &rapier.colliders);
            }
            if travel
                > if rigid.is_dynamic() { record.extent.safe_travel() } else { KINEMATIC_TRAVEL }
            {
                self.sweeps.starts.push((id, convert::to_isometry(start)));
            }
            if end.position.abs().max_element() > MAX_LENGTH {
                lost.push(id);
            }
        }
        lost
    }

    fn hold_at_the_limit(&mut self, id: BodyId, tick: &Tick) {
        let rigid = &mut self.rapier.bodies[id.to_rapier()];
        rigid.set_vels(rapier::RigidBodyVelocity::zero(), false);
        let (mut pose, limit) = (*rigid.position(), rapier::Vector::splat(MAX_LENGTH));
        pose.translation = pose.translation.clamp(-limit, limit);
        self.put_body(id, pose);
        let record = &mut self.records[id.slot as usize];
        record.pose.set(convert::to_pose(&pose), tick);
        if !std::mem::replace(&mut record.is_lost, true) {
            let Vec2 { x, y } = record.pose.get().position;
            self.errors.keep(error::refusal(format_args!(
                "a body has reached the edge of the world at ({x}, {y}), and is held there: \
                 remove bodies that leave the level"
            )));
        }
    }
}

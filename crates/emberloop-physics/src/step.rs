//! One tick of the physics.

use crate::hooks::Hooks;
use crate::sweep::KINEMATIC_TRAVEL;
use crate::{BodyId, Physics, convert};
use emberloop_core::{Tick, Vec2};
use emberloop_shape::error::{self, MAX_LENGTH};
use emberloop_shape::short_turn;
use rapier2d::prelude as rapier;

/// How many substeps the solver takes in a step.
const SUBSTEPS: usize = 4;
/// A tick in fast motion is split into as many as this steps.
const MOST_STEPS: f32 = 4.0;

impl Physics {
    /// Moves everything on by one tick. While time stands still, bodies keep their velocities and
    /// contacts, and forces have no time to act.
    pub fn update(&mut self, tick: &Tick) {
        self.teleported.clear();
        self.contacts.events.clear();
        // A game can write to its tick.
        let checked = error::within("a tick's length", tick.dt, 0.0, MAX_LENGTH);
        if self.errors.accept(checked).is_some() && tick.dt > 0.0 {
            self.advance(tick);
        } else {
            self.goals.wait();
        }
        let rapier = &mut *self.rapier;
        for id in self.forced.drain(..) {
            if let Some(rigid) = rapier.bodies.get_mut(id.to_rapier()) {
                rigid.reset_forces(false);
                rigid.reset_torques(false);
            }
        }
    }

    fn advance(&mut self, tick: &Tick) {
        self.steer_to_goals(tick.dt);
        self.scenery.note_joints(&self.rapier);
        // Steps that are no longer than usual keep piles as steady, and small bodies as solid.
        let steps = (tick.dt / tick.real_dt - 1e-3).ceil().clamp(1.0, MOST_STEPS).max(1.0);
        let substep = tick.dt / steps / SUBSTEPS as f32;
        self.pace_joints(tick.real_dt / SUBSTEPS as f32 - substep);
        // Each contact starts from the impulse of the substep before, which in a longer one lets a
        // pile sag, and in a shorter one jolts it. Rapier can scale it only in every substep of a
        // step, so the first goes alone.
        let ratio = substep / std::mem::replace(&mut self.last_substep, substep);
        let alone = usize::from((ratio - 1.0).abs() > 0.05 && ratio.is_finite());
        if alone > 0 {
            self.step(tick, substep, 1, ratio, false);
        }
        for index in 0..steps as usize {
            let count = SUBSTEPS - if index == 0 { alone } else { 0 };
            self.step(tick, substep, count, 1.0, index + 1 == steps as usize);
        }
        self.dropping.retain_mut(|(_, seconds)| {
            *seconds -= tick.dt;
            *seconds > 0.0
        });
    }

    /// A joint closes its gap in one substep, which in slow motion would take a great speed. Damping
    /// stretches that by `lag` seconds, to the usual time: its rate is 1 / (substep + 2ζ/ω).
    fn pace_joints(&mut self, lag: f32) {
        let mut softness = rapier::SpringCoefficients::<f32>::joint_defaults();
        softness.damping_ratio =
            softness.damping_ratio.max(lag * softness.angular_frequency() / 2.0);
        let joints = &mut self.rapier.impulse_joints;
        if joints
            .iter()
            .any(|(_, joint)| joint.data.softness.damping_ratio != softness.damping_ratio)
        {
            joints.iter_mut().for_each(|(_, joint)| joint.data.softness = softness);
        }
    }

    /// Takes `count` substeps. `warmth` is the factor on the impulses that contacts start from.
    fn step(&mut self, tick: &Tick, substep: f32, count: usize, warmth: f32, is_last: bool) {
        let (dt, parameters) = (substep * count as f32, &mut self.rapier.integration_parameters);
        (parameters.dt, parameters.num_solver_iterations) = (dt, count);
        parameters.warmstart_coefficient = warmth;
        let margin = parameters.prediction_distance();
        let hooks = Hooks { scenery: &self.scenery, dropping: &self.dropping, dt, margin };
        self.rapier.step_with_events(&hooks, &self.contacts.collector);
        if is_last {
            self.finish_goals();
        }
        let lost = self.record_moves(tick);
        self.sweep(tick);
        lost.into_iter().for_each(|id| self.hold_at_the_limit(id, tick));
        self.contacts.collect();
        if let Some(&handle) = self.rapier.quarantine().bodies().first() {
            let Vec2 { x, y } = convert::point(self.rapier.bodies[handle].translation());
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

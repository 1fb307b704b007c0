//! Taking a body to a given place during a step, so that it pushes what it meets.

use crate::convert::{self, point, vector};
use crate::{BodyId, Physics};
use emberloop_core::{StateHash, Vec2};
use emberloop_shape::Pose;
use emberloop_shape::short_turn;
use rapier2d::prelude as rapier;

/// Where a body is to be after a step. A dynamic body is free in what this leaves out.
#[derive(Clone, Copy, StateHash)]
pub(crate) struct Goal {
    pub(crate) body: BodyId,
    pub(crate) position: Option<Vec2>,
    pub(crate) rotation: Option<f32>,
}

#[derive(Default, StateHash)]
pub(crate) struct Goals {
    next: Vec<Goal>,
    /// Those of the last step, by body. Their bodies keep the velocity that took them there until
    /// the next, for whatever rides on them to read.
    reached: Vec<Goal>,
}

impl Goal {
    fn pose(&self, or: Pose) -> Pose {
        Pose::new(self.position.unwrap_or(or.position), self.rotation.unwrap_or(or.rotation))
    }

    fn stop(&self, rigid: &mut rapier::RigidBody) {
        if self.position.is_some() {
            rigid.set_linvel(rapier::Vector::ZERO, false);
        }
        if self.rotation.is_some() {
            rigid.set_angvel(0.0, false);
        }
    }
}

impl Goals {
    pub(crate) fn cancel(&mut self, body: BodyId) {
        self.next.retain(|goal| goal.body != body);
    }

    /// Keeps only each body's last goal, so that they do not pile up while time stands still.
    pub(crate) fn wait(&mut self) {
        self.next.reverse();
        self.next.sort_by_key(|goal| goal.body);
        self.next.dedup_by_key(|goal| goal.body);
    }

    /// Where a body that is at `now` has been sent, if anywhere.
    pub(crate) fn pending(&self, body: BodyId, now: Pose) -> Option<Pose> {
        self.next.iter().rfind(|goal| goal.body == body).map(|goal| goal.pose(now))
    }

    /// Whether the last step took this body to a position, whatever was in the way.
    pub(crate) fn has_placed(&self, body: BodyId) -> bool {
        self.find_reached(body).is_some_and(|index| self.reached[index].position.is_some())
    }

    fn find_reached(&self, body: BodyId) -> Option<usize> {
        self.reached.binary_search_by_key(&body, |goal| goal.body).ok()
    }
}

impl Physics {
    /// Sets a goal, whose numbers have been checked, for the next step.
    pub(crate) fn send(&mut self, goal: Goal) {
        // Only the last of several goals counts, and most come in a row.
        self.goals.next.pop_if(|last| last.body == goal.body);
        self.goals.next.push(goal);
    }

    /// Stops a body that has reached its goal now, so that the next step keeps a new velocity.
    pub(crate) fn take_over(&mut self, body: BodyId) {
        if let Some(index) = self.goals.find_reached(body) {
            self.goals.reached.remove(index).stop(&mut self.rapier.bodies[body.to_rapier()]);
        }
    }

    pub(crate) fn steer_to_goals(&mut self, dt: f32) {
        let (rapier, goals) = (&mut *self.rapier, &mut self.goals);
        for goal in goals.reached.drain(..) {
            rapier.bodies.get_mut(goal.body.to_rapier()).into_iter().for_each(|b| goal.stop(b));
        }
        goals.reached.extend(goals.next.drain(..).rev());
        goals.reached.sort_by_key(|goal| goal.body);
        goals.reached.dedup_by_key(|goal| goal.body);
        for goal in &goals.reached {
            let Some(rigid) = rapier.bodies.get_mut(goal.body.to_rapier()) else { continue };
            let now = convert::to_pose(rigid.position());
            let end = goal.pose(Pose { rotation: now.rotation + rigid.angvel() * dt, ..now });
            if goal.rotation.is_some() {
                rigid.set_angvel(short_turn(now.rotation, end.rotation) / dt, true);
            }
            if goal.position.is_some() {
                let center = end.transform().apply(point(rigid.local_center_of_mass()));
                rigid.set_linvel((vector(center) - rigid.center_of_mass()) / dt, true);
            }
            if goal.position.is_some() && rigid.is_dynamic() {
                rigid.add_force(-rapier.gravity * rigid.gravity_scale() * rigid.mass(), true);
                self.forced.push(goal.body);
            }
        }
    }

    /// A body that fell short, by the limits on speed or by being pushed, jumps the rest of the way.
    pub(crate) fn finish_goals(&mut self) {
        for index in 0..self.goals.reached.len() {
            let goal = self.goals.reached[index];
            let Some(rigid) = self.rapier.bodies.get(goal.body.to_rapier()) else { continue };
            let now = convert::to_pose(rigid.position());
            let end = goal.pose(now);
            // Rounding alone is no reason to disturb what rides on a platform.
            let (slip, twist) = if rigid.is_dynamic() { (1e-3, 1e-4) } else { (0.1, 0.01) };
            if now.position.distance(end.position) > slip
                || short_turn(now.rotation, end.rotation).abs() > twist
            {
                self.put_body(goal.body, convert::to_isometry(end));
            }
        }
    }
}

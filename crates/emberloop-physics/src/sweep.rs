//! Continuous collision: what a fast body met between the start of a step and its end.
//!
//! Rapier's own stops a sliding body at each seam, and takes every obstacle and sensor to be
//! standing still. Here each pair is swept in the frame of one of the two, so both can move.

use crate::convert::{self, local_pose};
use crate::impact::{self, Impact};
use crate::{BodyId, Physics, QueryFilter};
use emberloop_core::Tick;
use emberloop_shape::Grid;
use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::parry::query::sweep_toi::Sweep;
use rapier2d::prelude as rapier;

/// How large a body is, in pixels.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extent {
    /// About half the width of its thinnest shape.
    pub(crate) thickness: f32,
    /// From its origin to its furthest point.
    pub(crate) radius: f32,
}

impl Extent {
    /// How deep a step may leave a dynamic body in an obstacle, for ordinary contacts to push it
    /// out. So one that moves less than this needs no sweep.
    pub(crate) fn safe_travel(self) -> f32 {
        /// Deeper than this would show, in pixels.
        const UNSEEN: f32 = 2.5;
        (self.thickness / 2.0).min(UNSEEN)
    }
}

/// A kinematic body may meet one of any size, so it is swept once it moves this far, in pixels.
pub(crate) const KINEMATIC_TRAVEL: f32 = 1.0;

#[derive(Default)]
pub(crate) struct Sweeps {
    /// The bodies that went far in this step, each with where it started.
    pub(crate) starts: Vec<(BodyId, rapier::Pose)>,
    /// The rest is kept so that a steady tick allocates nothing.
    paths: Grid<rapier::ColliderHandle>,
    areas: Vec<(rapier::ColliderHandle, rapier::Aabb)>,
    pairs: Vec<Pair>,
}

/// Two colliders that may have met. The first is a sensor, or is stopped by the second.
#[derive(Clone, Copy, PartialEq)]
struct Pair {
    is_sensed: bool,
    body: BodyId,
    colliders: [rapier::ColliderHandle; 2],
}

impl Physics {
    /// Stops the bodies in `sweeps.starts` at what they hit, and reports the sensors they crossed.
    pub(crate) fn sweep(&mut self, tick: &Tick) {
        self.sweeps.starts.sort_unstable_by_key(|start| start.0);
        let pairs = self.find_pairs();
        for run in pairs.chunk_by(|a, b| (a.is_sensed, a.body) == (b.is_sensed, b.body)) {
            if run[0].is_sensed {
                run.iter().for_each(|pair| self.report_crossing(pair.colliders));
            } else if !self.goals.has_placed(run[0].body) {
                self.stop_at_obstacles(run[0].body, run, tick);
            }
        }
        self.sweeps.pairs = pairs;
        self.sweeps.starts.clear();
    }

    fn find_pairs(&mut self) -> Vec<Pair> {
        let mut pairs = std::mem::take(&mut self.sweeps.pairs);
        let mut areas = std::mem::take(&mut self.sweeps.areas);
        pairs.clear();
        areas.clear();
        for &(body, start) in &self.sweeps.starts {
            areas.extend(self.swept_areas(body, start));
        }
        let queries = self.queries(QueryFilter::new().with_sensors());
        for &(handle, area) in &areas {
            let near = queries.intersect_aabb_conservative(area);
            pairs.extend(near.filter_map(|(other, _)| self.pair(handle, other)));
        }
        // Two paths can cross where neither ends. That is nothing to two ordinary dynamic bodies.
        let mut paths = std::mem::take(&mut self.sweeps.paths);
        let is_watchful = |(handle, _): &&(rapier::ColliderHandle, rapier::Aabb)| {
            let collider = &self.rapier.colliders[*handle];
            let body = collider.parent().map(|body| &self.rapier.bodies[body]);
            collider.is_sensor() || body.is_some_and(|b| b.is_kinematic() || b.is_ccd_enabled())
        };
        if areas.iter().any(|area| is_watchful(&area)) {
            for (slot, &(handle, area)) in (0..).zip(&areas) {
                paths.set(slot, handle, convert::to_rect(area));
            }
            for &(handle, area) in areas.iter().filter(is_watchful) {
                paths
                    .search(convert::to_rect(area), |other| pairs.extend(self.pair(handle, other)));
            }
            (0..areas.len() as u32).for_each(|slot| paths.remove(slot));
        }
        (self.sweeps.paths, self.sweeps.areas) = (paths, areas);
        // Sensors come last, to see only the part of a path that was travelled.
        pairs.sort_unstable_by_key(|p| {
            (p.is_sensed, p.body, p.colliders.map(|c| c.into_raw_parts()))
        });
        pairs.dedup();
        pairs
    }

    /// What each collider of a body covered on its way from `start`.
    fn swept_areas(
        &self,
        body: BodyId,
        start: rapier::Pose,
    ) -> impl Iterator<Item = (rapier::ColliderHandle, rapier::Aabb)> {
        let rigid = &self.rapier.bodies[body.to_rapier()];
        // A turn through a bows out from its chord by r·(1 - cos(a/2)).
        let cos = (start.rotation.inverse() * *rigid.rotation()).cos();
        let bow = 1.0 - (0.5 + 0.5 * cos).clamp(0.0, 1.0).sqrt();
        let bow = bow * self.records[body.slot as usize].extent.radius;
        rigid.colliders().iter().map(move |&handle| {
            let collider = &self.rapier.colliders[handle];
            let before = collider.shape().compute_aabb(&(start * local_pose(collider)));
            (handle, before.merged(&collider.compute_aabb()).loosened(bow))
        })
    }

    fn pair(&self, a: rapier::ColliderHandle, b: rapier::ColliderHandle) -> Option<Pair> {
        let colliders = &self.rapier.colliders;
        let ordered = if a.into_raw_parts() < b.into_raw_parts() { [a, b] } else { [b, a] };
        let [a, b] = ordered.map(|handle| &colliders[handle]);
        let bodies = [a.parent()?, b.parent()?];
        if bodies[0] == bodies[1] || !a.collision_groups().test(b.collision_groups()) {
            return None;
        }
        let [first, second] = bodies.map(|body| &self.rapier.bodies[body]);
        let is_stopped = |body: &rapier::RigidBody, by: &rapier::RigidBody| {
            body.is_dynamic()
                && (!by.is_dynamic() || (body.is_ccd_enabled() && !by.is_ccd_enabled()))
        };
        let is_sensed = a.is_sensor() || b.is_sensor();
        let lead = match is_sensed {
            true => usize::from(!a.is_sensor()),
            false => {
                [is_stopped(first, second), is_stopped(second, first)].iter().position(|&s| s)?
            }
        };
        let (body, colliders) =
            (BodyId::from_rapier(bodies[lead]), [ordered[lead], ordered[1 - lead]]);
        Some(Pair { is_sensed, body, colliders })
    }

    fn stop_at_obstacles(&mut self, body: BodyId, pairs: &[Pair], tick: &Tick) {
        let start = self.start_of(body).unwrap_or(*self.rapier.bodies[body.to_rapier()].position());
        let is_moving = |physics: &Self, pair: &Pair| {
            physics.owner(pair.colliders[1]).is_some_and(|other| physics.start_of(other).is_some())
        };
        let still = pairs.iter().filter(|pair| !is_moving(self, pair));
        if let Some(impact) = self.first_impact(body, start, still.copied()) {
            self.stop_at(body, &impact, tick);
        }
        let moving = pairs.iter().filter(|pair| is_moving(self, pair));
        let Some(impact) = self.first_impact(body, start, moving.copied()) else { return };
        self.stop_at(body, &impact, tick);
        self.strike(body, &impact, self.rapier.integration_parameters.dt);

        // The obstacle has carried it along, perhaps into a wall.
        let queries = self.queries(QueryFilter::new());
        let near = self.swept_areas(body, start).flat_map(|(handle, area)| {
            queries.intersect_aabb_conservative(area).map(move |(other, _)| (handle, other))
        });
        let walls = near.filter_map(|(handle, other)| self.pair(handle, other));
        let walls = walls.filter(|p| !p.is_sensed && p.body == body && !is_moving(self, p));
        if let Some(impact) = self.first_impact(body, start, walls) {
            self.stop_at(body, &impact, tick);
        }
    }

    fn first_impact(
        &self,
        body: BodyId,
        start: rapier::Pose,
        pairs: impl Iterator<Item = Pair>,
    ) -> Option<Impact> {
        let rigid = &self.rapier.bodies[body.to_rapier()];
        let extent = self.records[body.slot as usize].extent;
        let impacts = pairs.filter_map(|Pair { colliders, .. }| {
            let other = self.owner(colliders[1])?;
            let mut joints =
                self.rapier.impulse_joints.joints_between(body.to_rapier(), other.to_rapier());
            let start = self.movement_of(other) * start;
            let turn = convert::angle(start.rotation.inverse() * *rigid.rotation()).abs();
            let travel = start.translation.distance(rigid.translation()) + turn * extent.radius;
            if travel <= extent.safe_travel()
                || joints.any(|(_, joint)| !joint.data.contacts_enabled)
            {
                return None;
            }
            let path = Sweep::from_poses(&start, rigid.position(), rigid.local_center_of_mass());
            let parameters = &self.rapier.integration_parameters;
            impact::first(self.surroundings(), colliders, &path, extent.safe_travel(), parameters)
        });
        impacts.min_by(|a, b| a.fraction.total_cmp(&b.fraction))
    }

    /// It keeps its velocity, and the next step's contact deals with that.
    fn stop_at(&mut self, body: BodyId, impact: &Impact, tick: &Tick) {
        self.put_body(body, impact.pose);
        self.records[body.slot as usize].pose.set(convert::to_pose(&impact.pose), tick);
    }

    /// A paddle may stand still in the next step, so its blow cannot wait for that.
    fn strike(&mut self, body: BodyId, impact: &Impact, dt: f32) {
        let Some(other) = self.owner(impact.obstacle) else { return };
        let travel = impact.point - self.movement_of(other).inverse_transform_point(impact.point);
        let blow = travel.dot(impact.normal) / dt;
        let world = &mut *self.rapier;
        let is_paddle = world.bodies[other.to_rapier()].is_kinematic();
        let rigid = &mut world.bodies[body.to_rapier()];
        let closing = blow - rigid.linvel().dot(impact.normal);
        if is_paddle && blow > 0.0 && closing > 0.0 {
            let [own, its] = [rigid.colliders()[0], impact.obstacle].map(|c| &world.colliders[c]);
            let change = closing * (1.0 + own.restitution().max(its.restitution()));
            let limit = world.integration_parameters.max_linear_velocity();
            rigid.set_linvel(
                (rigid.linvel() + impact.normal * change).clamp_length_max(limit),
                true,
            );
            self.contacts.note_blow([body, other], closing);
        }
    }

    fn report_crossing(&mut self, handles: [rapier::ColliderHandle; 2]) {
        let path = |handle| {
            let body = self.owner(handle)?;
            let rigid = &self.rapier.bodies[body.to_rapier()];
            let start = self.start_of(body).unwrap_or(*rigid.position());
            // The game turns a kinematic body about its origin.
            let pivot = if rigid.is_dynamic() {
                rigid.local_center_of_mass()
            } else {
                rapier::Vector::ZERO
            };
            let path = Sweep::from_poses(&start, rigid.position(), pivot);
            Some((body, (&self.rapier.colliders[handle], path)))
        };
        let [Some((this, a)), Some((other, b))] = handles.map(path) else { return };
        if let Some(bounds) = impact::crossing([a, b]) {
            self.contacts
                .note_crossing(handles, emberloop_shape::contact::overlap(this, other, bounds));
        }
    }

    fn start_of(&self, body: BodyId) -> Option<rapier::Pose> {
        let index = self.sweeps.starts.binary_search_by_key(&body, |start| start.0).ok()?;
        Some(self.sweeps.starts[index].1)
    }

    /// Takes what was fixed to a body at the start of the step to where it is now.
    fn movement_of(&self, body: BodyId) -> rapier::Pose {
        let end = self.rapier.bodies[body.to_rapier()].position();
        self.start_of(body).map_or(rapier::Pose::IDENTITY, |start| end * start.inverse())
    }
}

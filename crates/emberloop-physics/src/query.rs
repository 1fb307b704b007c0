//! Asking where bodies are: casts and overlaps.

use crate::convert::{self, point, vector};
use crate::scenery::Surroundings;
use crate::{BodyId, Physics};
use emberloop_core::{StateHash, Vec2};
use emberloop_shape::error;
use emberloop_shape::{Groups, Pose, Shape, WorldError};
use rapier2d::parry::query::ShapeCastOptions;
use rapier2d::prelude as rapier;

/// The most bodies that a filter can leave out one by one.
const MAX_EXCEPTIONS: usize = 16;

/// Which bodies a query may find. By default, every solid shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, StateHash)]
#[must_use]
pub struct QueryFilter {
    groups: Option<Groups>,
    except: [Option<BodyId>; MAX_EXCEPTIONS],
    has_sensors: bool,
}

impl QueryFilter {
    /// Every solid shape.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only what a body with these groups would collide with.
    pub fn groups(self, groups: Groups) -> Self {
        Self { groups: Some(groups), ..self }
    }

    /// Not this body, which is usually the one that asks. Each call adds one, up to 16. Past that
    /// the log has an error: leave out more by their [`groups`](Self::groups).
    pub fn except(mut self, body: BodyId) -> Self {
        match self.except.iter_mut().find(|place| place.is_none_or(|other| other == body)) {
            Some(place) => *place = Some(body),
            None => {
                log::error!("a query can leave out {MAX_EXCEPTIONS} bodies: for more, use groups")
            }
        }
        self
    }

    /// Sensors too.
    pub fn with_sensors(self) -> Self {
        Self { has_sensors: true, ..self }
    }
}

/// The first thing in the way of a cast.
#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
#[non_exhaustive]
pub struct CastHit {
    /// The body that was hit.
    pub body: BodyId,
    /// Where it was hit, in world pixels.
    pub point: Vec2,
    /// The unit direction out of its surface there.
    pub normal: Vec2,
    /// How far along the cast that is, from 0 to 1. It is 0 if the cast starts inside the body.
    pub fraction: f32,
}

impl Physics {
    /// The first body on the line from `from` to `to`. A line with a NaN in it hits nothing.
    pub fn cast_ray(
        &self,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Option<CastHit> {
        let (from, to) = (from.into(), to.into());
        error::vector("", from).and(error::vector("", to)).ok()?;
        let (direction, length) = (to - from).normalize_and_length();
        // Rapier would miss even the body that a ray of no length is in.
        let length = length.max(f32::EPSILON);
        let ray = rapier::Ray::new(vector(from), vector(direction));
        let (collider, hit) =
            self.ask(filter, |all| all.cast_ray_and_get_normal(&ray, length, true))?;
        Some(CastHit {
            body: self.owner(collider)?,
            point: from + direction * hit.time_of_impact,
            normal: point(hit.normal).normalize_or(-direction),
            fraction: hit.time_of_impact / length,
        })
    }

    /// The first body that `shape` meets when its origin slides from `from` to `to`.
    pub fn cast_shape(
        &self,
        shape: &Shape,
        from: impl Into<Vec2>,
        to: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<Option<CastHit>, WorldError> {
        let (from, to) = (from.into(), to.into());
        error::vector("the start of a cast", from).and(error::vector("the end of a cast", to))?;
        let (geometry, local) = convert::geometry(shape)?;
        let start = convert::facing(from, Vec2::X) * local;
        let options = ShapeCastOptions::with_max_time_of_impact(1.0);
        let found =
            self.ask(filter, |all| all.cast_shape(&start, vector(to - from), &*geometry, options));
        Ok(found.and_then(|(collider, hit)| {
            let (body, fraction) = (self.owner(collider)?, hit.time_of_impact);
            Some(CastHit { body, point: point(hit.witness1), normal: point(hit.normal1), fraction })
        }))
    }

    /// The bodies that hold this point of the world.
    pub fn query_point(&self, at: impl Into<Vec2>, filter: QueryFilter) -> Vec<BodyId> {
        let at = at.into();
        if !at.is_finite() {
            return Vec::new();
        }
        self.ask(filter, |all| owners(all.intersect_point(vector(at))))
    }

    /// The bodies that `shape` would overlap with its origin at this point of the world.
    pub fn query_shape(
        &self,
        shape: &Shape,
        at: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<Vec<BodyId>, WorldError> {
        let at = at.into();
        error::vector("the position of a query", at)?;
        let (geometry, local) = convert::geometry(shape)?;
        let place = convert::to_isometry(Pose::new(at, 0.0)) * local;
        Ok(self.ask(filter, |all| owners(all.intersect_shape(place, &*geometry))))
    }

    pub(crate) fn owner(&self, collider: rapier::ColliderHandle) -> Option<BodyId> {
        self.rapier.colliders.get(collider)?.parent().map(BodyId::from_rapier)
    }

    pub(crate) fn surroundings(&self) -> Surroundings<'_> {
        let (bodies, colliders) = (&self.rapier.bodies, &self.rapier.colliders);
        Surroundings { bodies, colliders, scenery: &self.scenery, dropping: &self.dropping }
    }

    fn ask<R>(&self, filter: QueryFilter, query: impl FnOnce(rapier::QueryPipeline) -> R) -> R {
        let is_wanted = |_, collider: &rapier::Collider| {
            let owner = collider.parent().map(BodyId::from_rapier);
            filter.except.iter().flatten().all(|&body| Some(body) != owner)
        };
        let mut queries = self.queries(filter);
        queries.filter.predicate = Some(&is_wanted);
        query(queries)
    }

    /// They follow the filter's groups and sensors. Only [`ask`](Self::ask) leaves bodies out.
    pub(crate) fn queries(&self, filter: QueryFilter) -> rapier::QueryPipeline<'_> {
        let mut flags = rapier::QueryFilterFlags::empty();
        flags.set(rapier::QueryFilterFlags::EXCLUDE_SENSORS, !filter.has_sensors);
        self.rapier.query_pipeline_with_filter(rapier::QueryFilter {
            flags,
            groups: filter.groups.map(convert::interaction),
            ..Default::default()
        })
    }
}

fn owners<'a>(
    found: impl Iterator<Item = (rapier::ColliderHandle, &'a rapier::Collider)>,
) -> Vec<BodyId> {
    let mut bodies: Vec<_> =
        found.filter_map(|(_, c)| c.parent()).map(BodyId::from_rapier).collect();
    bodies.sort_unstable();
    bodies.dedup();
    bodies
}

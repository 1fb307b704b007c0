//! Turns Rapier's events, one for each pair of shapes, into ours, one for each pair of bodies.

use crate::{BodyId, convert};
use emberloop_shape::{Contact, contact};
use rapier2d::prelude as rapier;
use std::collections::BTreeMap;
use std::sync::Mutex;

/// Two colliders' slots and generations, the lesser first.
type ShapePair = [(u32, u32); 2];

/// Filled during a step. Rapier wants its handler to be `Sync`, though only one thread calls it.
#[derive(Default)]
pub(crate) struct EventCollector(Mutex<Vec<(ShapePair, Option<Contact<BodyId>>)>>);

#[derive(Default)]
pub(crate) struct Tracker {
    pub(crate) collector: EventCollector,
    pub(crate) events: Vec<Contact<BodyId>>,
    /// Remembers the bodies, since a shape may be gone by the time its contact ends.
    shape_pairs: BTreeMap<ShapePair, (BodyId, BodyId, bool)>,
    /// How many pairs of shapes touch, for each pair of bodies in both orders.
    body_pairs: BTreeMap<(BodyId, BodyId, bool), u32>,
    /// The speeds of blows that the last step dealt ahead of their contacts, and of this step's.
    blows: [BTreeMap<[BodyId; 2], f32>; 2],
}

impl Tracker {
    /// Two colliders met and parted within this step.
    pub(crate) fn note_crossing(
        &mut self,
        handles: [rapier::ColliderHandle; 2],
        start: Contact<BodyId>,
    ) {
        let shapes = shape_pair(handles);
        if let Ok(collector) = self.collector.0.get_mut() {
            collector.extend([(shapes, Some(start)), (shapes, None)]);
        }
    }

    /// The contact that the next step finds between these two began at this speed.
    pub(crate) fn note_blow(&mut self, [a, b]: [BodyId; 2], speed: f32) {
        self.blows[1].insert([a.min(b), a.max(b)], speed);
    }

    /// Adds a step's events to those of the tick.
    pub(crate) fn collect(&mut self) {
        let Ok(collector) = self.collector.0.get_mut() else { return };
        // Starts go first, so that sliding from one shape of a body to the next is one contact.
        for &(shapes, start) in collector.iter() {
            let Some(mut contact @ Contact { this, other, is_sensor, .. }) = start else {
                continue;
            };
            if self.shape_pairs.insert(shapes, (this, other, is_sensor)).is_none() {
                *self.body_pairs.entry((other, this, is_sensor)).or_default() += 1;
                let count = self.body_pairs.entry((this, other, is_sensor)).or_default();
                *count += 1;
                if *count == 1 {
                    let blow = self.blows[0].get(&[this.min(other), this.max(other)]);
                    contact.speed = blow.filter(|_| !is_sensor).copied().unwrap_or(contact.speed);
                    self.events.push(contact);
                }
            }
        }
        for (shapes, _) in collector.drain(..).filter(|(_, start)| start.is_none()) {
            let Some((this, other, is_sensor)) = self.shape_pairs.remove(&shapes) else { continue };
            let keys = [(this, other, is_sensor), (other, this, is_sensor)];
            let left = self.body_pairs.get(&keys[0]).map_or(0, |count| count - 1);
            if left == 0 {
                keys.iter().for_each(|key| _ = self.body_pairs.remove(key));
                self.events.push(contact::ended(this, other, is_sensor));
            } else {
                self.body_pairs.extend(keys.map(|key| (key, left)));
            }
        }
        self.blows[0] = std::mem::take(&mut self.blows[1]);
    }

    pub(crate) fn touching(&self, id: BodyId) -> Vec<BodyId> {
        let least = (id, BodyId { slot: 0, generation: 0 }, false);
        let pairs = self.body_pairs.range(least..).map(|(key, _)| key);
        let mut others: Vec<_> = pairs.take_while(|key| key.0 == id).map(|key| key.1).collect();
        others.dedup();
        others
    }
}

fn shape_pair(handles: [rapier::ColliderHandle; 2]) -> ShapePair {
    let [a, b] = handles.map(rapier::ColliderHandle::into_raw_parts);
    [a.min(b), a.max(b)]
}

/// Describes a contact as it begins, which is before the solver has taken the bodies' speed away.
fn describe(
    bodies: &rapier::RigidBodySet,
    [a, b]: [&rapier::Collider; 2],
    pair: Option<&rapier::ContactPair>,
) -> Option<Contact<BodyId>> {
    let (first, second) = (a.parent()?, b.parent()?);
    let bounds = [a, b].map(|collider| convert::to_rect(collider.compute_aabb()));
    let overlap = contact::overlap(BodyId::from_rapier(first), BodyId::from_rapier(second), bounds);
    let Some(pair) = pair else { return Some(overlap) };
    let (first, second) = (bodies.get(first)?, bodies.get(second)?);
    let touches = pair.solver_manifolds().iter().map(|manifold| &manifold.data);
    let impacts = touches.filter(|data| !data.solver_contacts.is_empty()).map(|data| {
        let ends = data.solver_contacts.iter().map(|c| data.solver_contact_world_points(c, bodies));
        let sum: rapier::Vector = ends.map(|(on_first, on_second)| on_first + on_second).sum();
        let at = sum / (2 * data.solver_contacts.len()) as f32;
        let closing = first.velocity_at_point(at) - second.velocity_at_point(at);
        let (point, normal) = (convert::point(at), convert::point(data.normal));
        let speed = closing.dot(data.normal).max(0.0);
        contact::impact(overlap.this, overlap.other, point, normal, speed)
    });
    impacts.max_by(|a, b| a.speed.total_cmp(&b.speed))
}

impl rapier::EventHandler for EventCollector {
    fn handle_collision_event(
        &self,
        bodies: &rapier::RigidBodySet,
        colliders: &rapier::ColliderSet,
        event: rapier::CollisionEvent,
        pair: Option<&rapier::ContactPair>,
    ) {
        let handles = [event.collider1(), event.collider2()];
        let start = match handles.map(|handle| colliders.get(handle)) {
            [Some(a), Some(b)] if event.started() => describe(bodies, [a, b], pair),
            _ => None,
        };
        if let Ok(mut collector) = self.0.lock() {
            collector.push((shape_pair(handles), start));
        }
    }

    fn handle_contact_force_event(
        &self,
        _: f32,
        _: &rapier::RigidBodySet,
        _: &rapier::ColliderSet,
        _: &rapier::ContactPair,
        _: f32,
    ) {
    }

    fn handle_soft_body_tear_event(&self, _: &rapier::SoftBodySet, _: &rapier::SoftBodyTearEvent) {}
}

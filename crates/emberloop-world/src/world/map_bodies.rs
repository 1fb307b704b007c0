//! The fixed bodies that a map's outlines become.

use super::bodies::Bodies;
use super::{ObjectId, World};
use emberloop_core::{Transform, Vec2, math};
use emberloop_physics::{Body, BodyId, sync};
use emberloop_shape::error::ErrorLog;
use emberloop_shape::{Groups, Shape};
use emberloop_tilemap::{Outline, Region, Solids};
use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct MapBodies {
    solids: Solids,
    regions: BTreeMap<Region, (Vec<Outline>, Vec<BodyId>)>,
    /// What the bodies were made with.
    setting: (Transform, Groups),
}

impl MapBodies {
    pub(super) fn clear(&mut self, owner: ObjectId, bodies: &mut Bodies) {
        self.regions.values_mut().for_each(|(_, ids)| remove(ids, owner, bodies));
    }
}

impl World {
    pub(super) fn update_map_bodies(&mut self) {
        let mut placed = std::mem::take(&mut self.maps.placed);
        for super::maps::Placed { id, map, bodies: own } in placed.values_mut() {
            let setting = (self.transform(*id).unwrap_or_default(), self[*id].groups);
            let mut remake = |(outlines, ids): &mut (Vec<Outline>, Vec<BodyId>)| {
                remove(ids, *id, &mut self.bodies);
                *ids = add(outlines, setting, *id, &mut self.bodies, &mut self.errors);
            };
            if std::mem::replace(&mut own.setting, setting) != setting {
                own.regions.values_mut().for_each(&mut remake);
            }
            own.solids.update(map, |region, outlines| {
                let entry = own.regions.entry(region).or_default();
                if entry.0 != outlines {
                    entry.0 = outlines;
                    remake(entry);
                }
                if entry.0.is_empty() {
                    own.regions.remove(&region);
                }
            });
        }
        self.maps.placed = placed;
    }

    /// A map is many bodies, which come and go. Of the contacts from `first` on, this keeps those
    /// with which an object meets the first of them, or leaves the last.
    pub(super) fn merge_map_contacts(&mut self, first: usize) {
        if self.maps.placed.is_empty() && self.maps.touching.is_empty() {
            return;
        }
        let mut contacts = self.contacts.split_off(first);
        let is_map = |world: &Self, id| {
            world.contains(id) && world.maps.placed.contains_key(&world.node(id).serial)
        };
        for contact in &mut contacts {
            let was_map =
                self.maps.touching.contains_key(&(contact.other, contact.this, contact.is_sensor));
            if was_map || (is_map(self, contact.this) && contact.other != ObjectId::default()) {
                *contact = emberloop_shape::contact::swapped(*contact);
            }
        }
        // An object that goes from one body to the next never leaves the map.
        for began in [true, false] {
            contacts.retain(|contact| {
                let key = (contact.this, contact.other, contact.is_sensor);
                if contact.began != began
                    || !(is_map(self, contact.other) || self.maps.touching.contains_key(&key))
                {
                    return true;
                }
                let count = self.maps.touching.entry(key).or_default();
                *count = if began { *count + 1 } else { count.saturating_sub(1) };
                if began {
                    *count == 1
                } else {
                    *count == 0 && self.maps.touching.remove(&key).is_some()
                }
            });
        }
        self.contacts.append(&mut contacts);
    }
}

fn remove(ids: &mut Vec<BodyId>, owner: ObjectId, bodies: &mut Bodies) {
    for body in ids.drain(..) {
        bodies.physics.remove(body);
        bodies.former_owners.insert(body, owner);
    }
}

/// One body has all the walls, and one the lines. Each platform needs its own.
fn add(
    outlines: &[Outline],
    (transform, groups): (Transform, Groups),
    owner: ObjectId,
    bodies: &mut Bodies,
    errors: &mut ErrorLog,
) -> Vec<BodyId> {
    let (mut walls, mut lines, mut tops) = (None::<Body>, None, Vec::new());
    let origin = outlines.first().map_or(Vec2::ZERO, |outline| transform.apply(outline.points[0]));
    for outline in outlines {
        let points =
            outline.points.iter().chain(outline.points.first().filter(|_| outline.is_closed));
        let mut points = Vec::from_iter(points.map(|&point| transform.apply(point)));
        // A mirror would turn the outline inside out.
        if transform.a * transform.d < transform.b * transform.c {
            points.reverse();
        }
        if outline.is_one_way {
            tops.extend(top(points[0], points[points.len() - 1]));
            continue;
        }
        let chain = Shape::chain(points.iter().map(|&point| point - origin));
        if chain.check().is_ok() {
            let body = if outline.is_line { &mut lines } else { &mut walls };
            *body = Some(match body.take() {
                Some(body) => body.with_shape(chain),
                None => Body::fixed(chain).at(origin),
            });
        }
    }
    let add = |body: Body| {
        bodies.is_used = true;
        let body = errors.accept(bodies.physics.add(body.groups(groups)));
        bodies.adopt(body, owner);
        body
    };
    walls.map(sync::as_outlines).into_iter().chain(lines).chain(tops).filter_map(add).collect()
}

/// A one-way platform, which is turned so that its own up is the platform's.
fn top(a: Vec2, b: Vec2) -> Option<Body> {
    let (way, half) = (if a.x < b.x { b - a } else { a - b }, Vec2::X * a.distance(b) / 2.0);
    let line = Some(Shape::chain([-half, half])).filter(|line| line.check().is_ok())?;
    Some(Body::fixed(line).at((a + b) / 2.0).rotation(math::atan2(way.y, way.x)).one_way())
}

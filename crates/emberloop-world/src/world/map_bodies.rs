//! The fixed bodies that a map's outlines become.

use super::bodies::Bodies;
use super::{ObjectId, World};
use emberloop_core::{Transform, Vec2, math};
use emberloop_physics::{Body, BodyId};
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
        // An object that goes from one body to the next never leaves the map.
        for began in [true, false] {
            contacts.retain(|contact| {
                let key = (
                    contact.this.min(contact.other),
                    contact.this.max(contact.other),
                    contact.is_sensor,
                );
                let is_map =
                    |id| self.contains(id) && self.maps.placed.contains_key(&self.node(id).serial);
                if contact.began != began
                    || !(is_map(key.0) || is_map(key.1) || self.maps.touching.contains_key(&key))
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

/// One body has all the walls. Each platform needs its own, whose up is the platform's.
fn add(
    outlines: &[Outline],
    (transform, groups): (Transform, Groups),
    owner: ObjectId,
    bodies: &mut Bodies,
    errors: &mut ErrorLog,
) -> Vec<BodyId> {
    let (mut walls, mut made) = (None::<Body>, Vec::new());
    let origin = outlines.first().map_or(Vec2::ZERO, |outline| transform.apply(outline.points[0]));
    for Outline { points, is_closed, is_one_way, .. } in outlines {
        let points = points
            .iter()
            .chain(points.first().filter(|_| *is_closed))
            .map(|&point| transform.apply(point));
        if *is_one_way {
            let [a, b] =
                [points.clone().next(), points.clone().next_back()].map(Option::unwrap_or_default);
            let (way, half) =
                (if a.x < b.x { b - a } else { a - b }, Vec2::X * a.distance(b) / 2.0);
            let top = Some(Shape::chain([-half, half])).filter(|top| top.check().is_ok());
            made.extend(top.map(|top| {
                Body::fixed(top).at((a + b) / 2.0).rotation(math::atan2(way.y, way.x)).one_way()
            }));
        } else if let Some(chain) = Some(Shape::chain(points.map(|point| point - origin)))
            .filter(|chain| chain.check().is_ok())
        {
            walls = Some(match walls {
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
    walls.into_iter().chain(made).filter_map(add).collect()
}

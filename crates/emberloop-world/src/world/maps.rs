//! Tile maps in a world. Each belongs to an object, and its layers sort among the others.

use super::draw::Item;
use super::query::Depth;
use super::{Object, ObjectId, World};
use emberloop_canvas::Canvas;
use emberloop_core::{Frame, StateHasher, Tick, Vec2};
use emberloop_tilemap::draw::{self, Part};
use emberloop_tilemap::{MapObject, TileMap};
use std::collections::BTreeMap;

#[derive(Default)]
pub(super) struct Maps {
    /// By their objects' serial numbers.
    pub(super) placed: BTreeMap<u64, Placed>,
    /// The seconds that the world has run. Tiles animate by it, and so stop while it is paused.
    time: f64,
    /// How many of a map's bodies each object touches, with its solid shapes or with its sensors.
    #[cfg(feature = "physics")]
    pub(super) touching: BTreeMap<(ObjectId, ObjectId, bool), u32>,
}

pub(super) struct Placed {
    pub(super) id: ObjectId,
    pub(super) map: TileMap,
    #[cfg(feature = "physics")]
    pub(super) bodies: super::map_bodies::MapBodies,
}

impl Maps {
    /// With no map it adds nothing, so that the feature changes no game's hash.
    pub(super) fn hash_state(&self, hasher: &mut StateHasher) {
        for (serial, placed) in &self.placed {
            hasher.add_part("map", &(serial, &placed.map));
        }
    }
}

impl World {
    /// Adds a copy of a map, and gives the object that stands for it. Its layers are drawn among
    /// the other objects, and with the `physics` feature, what is solid in it stops bodies.
    ///
    /// That object is the `other` of every contact with the map. Removing it removes the map, and
    /// its position, scale, `z`, `alpha`, `visible` and `groups` apply to the whole.
    pub fn add_map(&mut self, map: &TileMap) -> ObjectId {
        let id = self.add(Object::new());
        if self.contains(id) {
            let placed = Placed {
                id,
                map: map.clone(),
                #[cfg(feature = "physics")]
                bodies: Default::default(),
            };
            self.maps.placed.insert(self.node(id).serial, placed);
            #[cfg(feature = "physics")]
            self.update_map_bodies();
        }
        id
    }

    /// The map that [`add_map`](Self::add_map) gave this object for.
    ///
    /// # Panics
    /// If there is none, as `world[id]` does. [`maps`](Self::maps) does not.
    #[track_caller]
    pub fn map(&self, id: ObjectId) -> &TileMap {
        &self.maps.placed[&self.map_serial(id)].map
    }

    /// The same as [`map`](Self::map), to change. Collisions follow in the next step of the physics.
    #[track_caller]
    pub fn map_mut(&mut self, id: ObjectId) -> &mut TileMap {
        let serial = self.map_serial(id);
        &mut self.maps.placed.get_mut(&serial).expect("it has just been found").map
    }

    /// Every map with its object, oldest first.
    pub fn maps(&self) -> impl Iterator<Item = (ObjectId, &TileMap)> {
        self.maps.placed.values().map(|placed| (placed.id, &placed.map))
    }

    /// Turns each of a map's objects that has this class or name into an object of the world.
    ///
    /// `build` is given one with the place, rotation, `z`, sprite and shape that it had in the
    /// editor, and adds the rest. The map no longer draws the original, or makes it solid.
    #[track_caller]
    pub fn spawn(
        &mut self,
        map: ObjectId,
        class_or_name: &str,
        mut build: impl FnMut(Object, &MapObject) -> Object,
    ) -> Vec<ObjectId> {
        let mut taken = Vec::new();
        for layer in self.map_mut(map).layers_mut() {
            let (z, alpha) = (layer.z, layer.opacity);
            taken.extend(
                layer
                    .take_objects(|object| object.is(class_or_name))
                    .into_iter()
                    .map(|object| (object, z, alpha)),
            );
        }
        let (to_world, base) = (self.transform(map).unwrap_or_default(), self.z_of(map));
        let (turn, scale) = (self[map].rotation, self[map].scale);
        let spawn = |(source, z, alpha): (MapObject, f32, f32)| {
            let mut object = source.to_shape().into_iter().fold(Object::new(), Object::shape);
            (object.position, object.scale) = (to_world.apply(source.center()), scale);
            (object.rotation, object.z) = (source.rotation + turn, base + z);
            (object.visible, object.alpha) = (source.visible, source.opacity * alpha);
            object.sprite = source.to_sprite();
            self.add(build(object, &source))
        };
        taken.into_iter().map(spawn).collect()
    }

    #[track_caller]
    fn map_serial(&self, id: ObjectId) -> u64 {
        let serial = self.objects.contains(id).then(|| self.node(id).serial);
        match serial.filter(|serial| self.maps.placed.contains_key(serial)) {
            Some(serial) => serial,
            None => panic!("{id:?} names no map of the world"),
        }
    }

    pub(super) fn update_maps(&mut self, tick: &Tick) {
        self.maps.time += f64::from(tick.dt);
        #[cfg(feature = "physics")]
        self.update_map_bodies();
    }

    pub(super) fn remove_map(&mut self, id: ObjectId) {
        let serial = self.node(id).serial;
        #[cfg(feature = "physics")]
        if let Some(placed) = self.maps.placed.get_mut(&serial) {
            placed.bodies.clear(id, &mut self.bodies);
        }
        self.maps.placed.remove(&serial);
    }

    /// Whether a layer at this z is sorted by y.
    pub(super) fn sorts_by_y(&self, z: f32) -> bool {
        self.maps.placed.values().any(|placed| {
            let mut sorted = placed.map.layers().iter().filter(|layer| layer.y_sort);
            sorted.any(|layer| self.z_of(placed.id) + layer.z == z)
        })
    }

    /// The y of an object's feet, if a layer at this z is sorted by y. A child goes by its topmost
    /// ancestor that has a shape or a sprite, so that the two stay together.
    pub(super) fn sorting_y(&self, id: ObjectId, z: f32) -> Option<f32> {
        if !self.sorts_by_y(z) {
            return None;
        }
        let feet = |id: ObjectId| {
            let object = &self[id];
            let shapes = object.shapes.iter().map(|shape| shape.bounds()).reduce(|a, b| a.union(b));
            let bounds = shapes.or(object.sprite.as_ref().map(|sprite| sprite.bounds()))?;
            Some(self.transform(id)?.apply_to_rect(bounds).bottom())
        };
        let line = std::iter::successors(Some(id), |&id| self.node(id).parent);
        line.filter_map(feet).last().or_else(|| Some(self.world_position(id)?.y))
    }

    pub(super) fn list_maps(
        &self,
        canvas: &mut Canvas,
        frame: &Frame,
        items: &mut Vec<(Depth, Item)>,
    ) {
        for (&serial, Placed { id, map, .. }) in &self.maps.placed {
            let is_shown = self.ancestry(*id).all(|(object, _)| object.visible);
            let Some(transform) = self.transform_at(*id, frame).filter(|_| is_shown) else {
                continue;
            };
            let base = self.z_of(*id);
            canvas.scoped(|canvas| {
                canvas.transform(transform);
                draw::list(map, canvas, frame, |z, y, part| {
                    let y = y.map(|y| transform.apply(Vec2::new(0.0, y)).y);
                    items.push((Depth::new(base + z, serial).at_y(y), Item::Map(*id, part)));
                });
            });
        }
    }

    pub(super) fn draw_map(&self, id: ObjectId, part: Part, canvas: &mut Canvas, frame: &Frame) {
        canvas.scoped(|canvas| {
            canvas.transform(self.transform_at(id, frame).unwrap_or_default());
            canvas.set_global_alpha(canvas.global_alpha() * self.alpha_at(id, frame));
            draw::draw(self.map(id), part, canvas, frame, self.maps.time);
        });
    }
}

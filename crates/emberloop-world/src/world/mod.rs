//! The object world.
//!
//! A game changes an object's fields freely through `&mut Object`. Only one such borrow can exist
//! at a time, so the world notes which object it lent last and *settles* that one (checks it, and
//! updates its body and the spatial index) before it does anything else.

mod behavior;
#[cfg(feature = "physics")]
mod bodies;
mod draw;
mod effects;
#[cfg(all(feature = "tilemap", feature = "physics"))]
mod map_bodies;
#[cfg(feature = "tilemap")]
mod maps;
mod motion;
mod object;
mod overlaps;
mod query;
mod touch;
mod tree;
mod update;

pub use behavior::Behavior;
pub use motion::Tweens;
pub use object::{Object, ObjectId};

use crate::{Camera, Gestures};
use emberloop_core::{Pool, Rect, Smooth, StateHash, StateHasher};
use emberloop_shape::Grid;
use emberloop_shape::error::{self, Checked, ErrorLog};
use emberloop_shape::{Contact, WorldError};
use object::Placement;
use std::any::{Any, TypeId};
use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::{Index, IndexMut};

/// Objects by their serial number, and so in the order in which they were added.
type OrderedIds = BTreeMap<u64, ObjectId>;

/// What the world knows about an object.
struct Node {
    serial: u64,
    parent: Option<ObjectId>,
    children: OrderedIds,
    /// Each is away while one of its methods runs.
    behaviors: Box<[Option<Box<dyn Behavior>>]>,
    #[cfg(feature = "physics")]
    body: Option<emberloop_physics::BodyId>,
    /// The object's groups when it was last settled.
    #[cfg(feature = "physics")]
    groups: emberloop_shape::Groups,
    /// The object's placement and bounds when it was last settled.
    settled: Placement,
    local_bounds: Option<Rect>,
    shown: Smooth<Placement>,
    /// Its world bounds now, after the last update, and over the course of that update.
    bounds: Option<Rect>,
    shown_bounds: Option<Rect>,
    swept_bounds: Option<Rect>,
    lists: Lists,
    /// Whether it has begun a turn where it was added, or where the last update left it.
    is_under_way: bool,
    is_removed: bool,
}

impl Node {
    fn behaviors_of_type<T: Behavior>(&self) -> impl Iterator<Item = &T> {
        self.behaviors.iter().flatten().filter_map(|b| (&**b as &dyn Any).downcast_ref())
    }
}

/// Which of the world's lists an object is on.
#[derive(Clone, Copy, Default)]
struct Lists {
    active: bool,
    unbounded: bool,
    watchers: bool,
    emitters: bool,
    moved: bool,
}

/// Objects, with the camera that shows them, the gestures that touch them and their physics.
///
/// An update costs by the objects that do something, and drawing and queries by what they find,
/// so a world can hold a large level.
///
/// ```
/// # use emberloop_canvas::*;
/// # use emberloop_core::*;
/// # use emberloop_sprite::*;
/// # use emberloop_world::*;
/// # fn example(image: &Image, tick: &mut Tick, canvas: &mut Canvas, frame: &Frame) {
/// let mut world = World::new();
/// let ship = world.add(Object::new().at((180.0, 500.0)).sprite(Sprite::new(image)));
///
/// // In `update`:
/// world[ship].position += tick.input.direction() * 200.0 * tick.dt;
/// world.update(tick);
///
/// // In `draw`:
/// world.draw(canvas, frame);
/// # }
/// ```
#[derive(Default)]
pub struct World {
    /// The view that it is drawn and touched through.
    pub camera: Camera,
    objects: Pool<Object>,
    /// By slot.
    nodes: Vec<Node>,
    next_serial: u64,
    lent: Option<ObjectId>,
    /// What the default handle indexes, so that a wall or a refused object is no cause to panic.
    nobody: Object,
    discarded: Option<Object>,
    grid: Grid<ObjectId>,
    /// Those that have something to do in each tick.
    active: OrderedIds,
    /// Those that may draw anywhere.
    unbounded: OrderedIds,
    watchers: OrderedIds,
    emitters: OrderedIds,
    kinds: BTreeMap<TypeId, OrderedIds>,
    /// Those whose place on screen the next update has to bring up to date.
    moved: Vec<ObjectId>,
    /// Removed, and kept until the update ends.
    doomed: Vec<ObjectId>,
    is_busy: bool,
    followed: Option<ObjectId>,
    gestures: Gestures,
    drags: Vec<touch::Drag>,
    overlaps: overlaps::Overlaps,
    contacts: Vec<Contact<ObjectId>>,
    effects: effects::Effects,
    #[cfg(feature = "physics")]
    bodies: bodies::Bodies,
    #[cfg(feature = "tilemap")]
    maps: maps::Maps,
    errors: ErrorLog,
    /// Kept so that a steady tick or frame allocates nothing.
    turn_order: Vec<ObjectId>,
    stack: Vec<ObjectId>,
    draw_list: Cell<Vec<(query::Depth, draw::Item)>>,
}

impl World {
    /// An empty world whose coordinates are the screen's until its camera moves.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an object. It is there at once, and has its first turn in the next update to begin.
    ///
    /// An object with an invalid number, shape, body or parent is refused: the handle names
    /// nothing, and [`take_error`](Self::take_error) tells why.
    pub fn add(&mut self, object: Object) -> ObjectId {
        self.settle();
        let added = self.try_add(object);
        self.errors.accept(added).unwrap_or_default()
    }

    /// Removes an object with its children, body and joints. Returns whether it was there.
    ///
    /// From now on nothing finds it and it gets no turn. During an update, `world[id]` and
    /// [`get`](Self::get) go on working until that ends, so an object can remove itself and carry
    /// on, and what it hit can still ask what it was.
    pub fn remove(&mut self, id: ObjectId) -> bool {
        self.settle();
        if !self.contains(id) {
            return false;
        }
        self.for_family(id, Self::unlist);
        if !self.is_busy {
            self.bury_removed();
        }
        true
    }

    /// Removes every object.
    pub fn clear(&mut self) {
        for id in self.objects().map(|(id, _)| id).collect::<Vec<_>>() {
            self.remove(id);
        }
    }

    /// Whether `id` names an object that has not been removed.
    pub fn contains(&self, id: ObjectId) -> bool {
        self.objects.contains(id) && !self.node(id).is_removed
    }

    /// The number of objects.
    pub fn len(&self) -> usize {
        self.objects.len() - self.doomed.len()
    }

    /// Whether there are no objects.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// An object, unless it has been removed. `world[id]` is the same for one that must be there.
    pub fn object(&self, id: ObjectId) -> Option<&Object> {
        self.contains(id).then(|| &self[id])
    }

    /// An object to change, unless it has been removed.
    pub fn object_mut(&mut self, id: ObjectId) -> Option<&mut Object> {
        self.contains(id).then(|| &mut self[id])
    }

    /// Every object, in an order that is the same on every run.
    pub fn objects(&self) -> impl Iterator<Item = (ObjectId, &Object)> {
        self.objects.entries().filter(|&(id, _)| !self.node(id).is_removed)
    }

    /// An object's first behavior that is a `T`, if the object is there.
    pub fn get<T: Behavior>(&self, id: ObjectId) -> Option<&T> {
        self.objects.contains(id).then(|| self.node(id).behaviors_of_type().next())?
    }

    /// An object's first behavior that is a `T`, to change, if the object is there.
    pub fn get_mut<T: Behavior>(&mut self, id: ObjectId) -> Option<&mut T> {
        let behaviors = self.objects.contains(id).then(|| &mut self.nodes[id.slot()].behaviors)?;
        behaviors.iter_mut().flatten().find_map(|b| (&mut **b as &mut dyn Any).downcast_mut())
    }

    /// Every behavior that is a `T`, with its object, oldest first. Other objects cost nothing.
    pub fn all<T: Behavior>(&self) -> impl Iterator<Item = (ObjectId, &T)> {
        let ids = self.kinds.get(&TypeId::of::<T>()).into_iter().flat_map(OrderedIds::values);
        ids.flat_map(|&id| self.node(id).behaviors_of_type().map(move |behavior| (id, behavior)))
    }

    /// The oldest object whose behavior is a `T`: the way to find the one player or scoreboard.
    pub fn find<T: Behavior>(&self) -> Option<ObjectId> {
        self.all::<T>().next().map(|(id, _)| id)
    }

    /// Has the camera follow an object, or, with `None`, nothing. A camera that has been neither
    /// placed nor updated starts at it.
    pub fn follow(&mut self, id: impl Into<Option<ObjectId>>) {
        self.followed = id.into();
        if self.camera.is_new()
            && let Some(position) = self.followed.and_then(|id| self.world_position(id))
        {
            self.camera.teleport(position);
        }
    }

    /// The contacts that began or ended in the last update, between bodies and between shapes
    /// that detect overlaps. A body without an object, such as the bounds, is an `other` that
    /// names nothing.
    pub fn contacts(&self) -> &[Contact<ObjectId>] {
        &self.contacts
    }

    /// A value that the world, its camera or its physics refused, if any since the last call.
    /// Refusals are also logged.
    pub fn take_error(&mut self) -> Option<WorldError> {
        self.settle();
        let error = self.errors.take().or_else(|| self.camera.take_error());
        #[cfg(feature = "physics")]
        let error = error.or_else(|| self.bodies.physics.take_error());
        error
    }

    fn try_add(&mut self, mut object: Object) -> Checked<ObjectId> {
        let attachments =
            object.attachments.take().map(|attachments| *attachments).unwrap_or_default();
        object.placement().check()?;
        object.shapes.iter().try_for_each(emberloop_shape::Shape::check)?;
        if attachments.parent.is_some_and(|parent| !self.contains(parent)) {
            return Err(error::refusal("an object's parent does not exist"));
        }
        #[cfg(feature = "physics")]
        let body = attachments
            .body
            .map(|body| self.add_body(body, &mut object, attachments.parent))
            .transpose()?;
        let (serial, settled) = (self.next_serial, object.placement());
        let id = self.objects.insert(object).ok_or_else(|| error::refusal("the world is full"))?;
        self.next_serial += 1;
        for behavior in &attachments.behaviors {
            self.kinds.entry((&**behavior as &dyn Any).type_id()).or_default().insert(serial, id);
        }
        let node = Node {
            serial,
            parent: attachments.parent,
            children: OrderedIds::new(),
            behaviors: attachments.behaviors.into_iter().map(Some).collect(),
            #[cfg(feature = "physics")]
            body,
            #[cfg(feature = "physics")]
            groups: self.objects[id].groups,
            settled,
            local_bounds: None,
            shown: Smooth::new(settled),
            bounds: None,
            shown_bounds: None,
            swept_bounds: None,
            lists: Lists::default(),
            is_under_way: false,
            is_removed: false,
        };
        match self.nodes.get_mut(id.slot()) {
            Some(old) => *old = node,
            None => self.nodes.push(node),
        }
        if let Some(parent) = attachments.parent {
            self.nodes[parent.slot()].children.insert(serial, id);
        }
        #[cfg(feature = "physics")]
        if attachments.has_lost_a_body {
            let cause = "an object was given two bodies, and keeps only the last: to add a shape to \
                         a body, use `Body::with_shape`";
            self.errors.accept::<()>(Err(error::refusal(cause)));
        }
        #[cfg(feature = "physics")]
        self.bodies.adopt(body, id);
        self.refresh(id);
        self.cut_to_place(id);
        // A prewarm ran before the system knew where it would be.
        for system in self.objects[id].effects.iter_mut().filter(|system| system.count() > 0) {
            system.restart();
        }
        Ok(id)
    }

    /// Takes one object out of everything that could find it.
    fn unlist(&mut self, id: ObjectId) {
        let node = &mut self.nodes[id.slot()];
        if std::mem::replace(&mut node.is_removed, true) {
            return;
        }
        let kinds = self.kinds.values_mut().filter(|_| !node.behaviors.is_empty());
        let lists = [&mut self.active, &mut self.unbounded, &mut self.watchers, &mut self.emitters];
        lists.into_iter().chain(kinds).for_each(|ids| _ = ids.remove(&node.serial));
        self.grid.remove(id.slot() as u32);
        #[cfg(feature = "physics")]
        self.remove_body(id);
        #[cfg(feature = "tilemap")]
        self.remove_map(id);
        self.doomed.push(id);
    }

    fn bury_removed(&mut self) {
        // A farewell may remove more objects, which join the end of the list.
        let is_in_update = std::mem::replace(&mut self.is_busy, true);
        let mut next = 0;
        while let Some(&id) = self.doomed.get(next) {
            for index in 0..self.node(id).behaviors.len() {
                if let Some(mut behavior) = self.nodes[id.slot()].behaviors[index].take() {
                    behavior.removed(id, self);
                }
            }
            self.orphan_particles(id, is_in_update);
            next += 1;
        }
        self.settle();
        while let Some(id) = self.doomed.pop() {
            let Node { serial, parent, .. } = *self.node(id);
            if let Some(parent) = parent {
                self.nodes[parent.slot()].children.remove(&serial);
            }
            self.objects.remove(id);
        }
        self.is_busy = false;
    }

    #[inline]
    fn node(&self, id: ObjectId) -> &Node {
        &self.nodes[id.slot()]
    }
}

/// Panics if the object has been removed. [`World::object`] does not.
///
/// The default handle, which stands for a refused object and for a body with no object, gives an
/// empty object. Changing that has no effect.
impl Index<ObjectId> for World {
    type Output = Object;

    #[inline]
    #[track_caller]
    fn index(&self, id: ObjectId) -> &Object {
        let Some(object) =
            self.objects.get(id).or((id == ObjectId::default()).then_some(&self.nobody))
        else {
            panic!("{id:?} names no object of the world")
        };
        object
    }
}

impl IndexMut<ObjectId> for World {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, id: ObjectId) -> &mut Object {
        if id == ObjectId::default() {
            return self.discarded.insert(Object::new());
        }
        assert!(self.objects.contains(id), "{id:?} names no object of the world");
        if self.lent != Some(id) {
            self.settle();
            self.lent = Some(id);
        }
        &mut self.objects[id]
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("World").field("objects", &self.len()).finish_non_exhaustive()
    }
}

impl StateHash for World {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add_part("objects", &self.objects);
        hasher.add_part("camera", &(&self.camera, self.followed));
        hasher.add_part("effects", &self.effects);
        hasher.add_part("gestures", &(&self.gestures, &self.drags));
        hasher.add_part("overlaps", &self.overlaps.pairs[0]);
        for (id, _) in self.objects.entries() {
            let node = self.node(id);
            hasher.add(&(node.serial, node.parent, &node.behaviors[..]));
        }
        #[cfg(feature = "tilemap")]
        self.maps.hash_state(hasher);
        #[cfg(feature = "physics")]
        self.bodies.hash_state(hasher);
    }
}

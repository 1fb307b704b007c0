//! Where objects are: parents, transforms, and keeping the spatial index true.

use super::{Node, Object, ObjectId, OrderedIds, World};
use emberloop_core::{Frame, Rect, Tick, Transform, Vec2};
use emberloop_shape::error::{self, Checked};

/// A moving object is indexed this much too large, in pixels, so that most ticks leave it be.
const SLACK: f32 = 12.0;

impl World {
    /// An object's parent, if it is there and has one.
    pub fn parent(&self, id: ObjectId) -> Option<ObjectId> {
        self.contains(id).then(|| self.node(id).parent)?
    }

    /// An object's children, oldest first.
    pub fn children(&self, id: ObjectId) -> impl Iterator<Item = ObjectId> {
        let children = self.contains(id).then(|| self.node(id).children.values());
        children.into_iter().flatten().copied().filter(|&child| self.contains(child))
    }

    /// Gives an object another parent, or none. Its position, rotation and scale keep their
    /// values, which now count from the new parent.
    pub fn set_parent(&mut self, id: ObjectId, parent: impl Into<Option<ObjectId>>) {
        let parent = parent.into();
        self.settle();
        if !self.contains(id) || self.errors.accept(self.check_parent(id, parent)).is_none() {
            return;
        }
        let node = &mut self.nodes[id.slot()];
        let serial = node.serial;
        if let Some(old) = std::mem::replace(&mut node.parent, parent) {
            self.nodes[old.slot()].children.remove(&serial);
        }
        if let Some(new) = parent {
            self.nodes[new.slot()].children.insert(serial, id);
        }
        self.cut_to_place(id);
    }

    /// Sets an object's position with nothing drawn, and no particles left, on the way.
    pub fn teleport(&mut self, id: ObjectId, position: impl Into<Vec2>) {
        let position = position.into();
        self.settle();
        let checked = error::vector("an object's position", position);
        if self.contains(id) && self.errors.accept(checked).is_some() {
            self.objects[id].position = position;
            self.jump(id);
        }
    }

    /// The transform from an object's own coordinates to the world's, through all its parents, if
    /// it is there.
    pub fn transform(&self, id: ObjectId) -> Option<Transform> {
        let locals = self.ancestry(id).map(|(object, _)| object.placement().transform());
        locals.reduce(|inner, outer| outer * inner)
    }

    /// The same as [`transform`](Self::transform), but as the object is drawn in this frame.
    pub fn transform_at(&self, id: ObjectId, frame: &Frame) -> Option<Transform> {
        let locals = self.ancestry(id).map(|(_, node)| node.shown.at(frame).transform());
        locals.reduce(|inner, outer| outer * inner)
    }

    /// Where an object's origin is in the world, if it is there.
    pub fn world_position(&self, id: ObjectId) -> Option<Vec2> {
        Some(self.transform(id)?.apply(Vec2::ZERO))
    }

    /// An object, its parent, and so on up.
    #[inline]
    pub(super) fn ancestry(&self, id: ObjectId) -> impl Iterator<Item = (&Object, &Node)> {
        let entry = |id| Some((self.objects.get(id)?, self.node(id)));
        std::iter::successors(entry(id), move |(_, node)| entry(node.parent?))
    }

    /// Visits an object and all below it, parents first.
    pub(super) fn for_family(&mut self, id: ObjectId, mut visit: impl FnMut(&mut Self, ObjectId)) {
        let base = self.stack.len();
        self.stack.push(id);
        while self.stack.len() > base
            && let Some(id) = self.stack.pop()
        {
            visit(self, id);
            self.stack.extend(self.nodes[id.slot()].children.values().rev());
        }
    }

    /// Takes in whatever the game did with the object or body that it borrowed last.
    #[inline]
    pub(super) fn settle(&mut self) {
        #[cfg(feature = "physics")]
        self.follow_teleported_bodies();
        if let Some(id) = self.lent.take() {
            self.take_changes(id);
        }
    }

    pub(super) fn take_changes(&mut self, id: ObjectId) {
        if !self.contains(id) {
            return;
        }
        let (object, node) = (&mut self.objects[id], &self.nodes[id.slot()]);
        if self.errors.accept(object.placement().check()).is_none() {
            object.set_placement(node.settled);
        }
        object.shapes.retain(|shape| self.errors.accept(shape.check()).is_some());
        #[cfg(feature = "physics")]
        self.update_body(id);
        self.refresh(id);
    }

    /// Takes in a change of place that is not to be drawn as movement.
    pub(super) fn jump(&mut self, id: ObjectId) {
        #[cfg(feature = "physics")]
        self.move_body(id, true);
        self.refresh(id);
        self.cut_to_place(id);
    }

    /// Brings the lists and the index up to date with an object's fields.
    pub(super) fn refresh(&mut self, id: ObjectId) {
        let (object, node) = (&self.objects[id], &mut self.nodes[id.slot()]);
        let (placement, local_bounds) = (object.placement(), object.local_bounds());
        let serial = node.serial;
        let enrol = |ids: &mut OrderedIds, is_listed: &mut bool, belongs: bool| {
            if std::mem::replace(is_listed, belongs) != belongs {
                _ = if belongs { ids.insert(serial, id) } else { ids.remove(&serial) };
            }
        };
        let (lists, has_behavior) = (&mut node.lists, !node.behaviors.is_empty());
        enrol(&mut self.active, &mut lists.active, has_behavior || object.is_restless());
        enrol(&mut self.unbounded, &mut lists.unbounded, has_behavior && local_bounds.is_none());
        enrol(&mut self.watchers, &mut lists.watchers, object.detects_overlaps);
        enrol(&mut self.emitters, &mut lists.emitters, !object.effects.is_empty());

        let has_moved = std::mem::replace(&mut node.settled, placement) != placement;
        let is_resized = std::mem::replace(&mut node.local_bounds, local_bounds) != local_bounds;
        if has_moved {
            self.for_family(id, Self::index_move);
        } else if is_resized {
            self.index_move(id);
        }
    }

    /// Shows an object and those below it where they are now, with no movement between ticks.
    pub(super) fn cut_to_place(&mut self, id: ObjectId) {
        let node = &mut self.nodes[id.slot()];
        node.shown.teleport(node.settled);
        self.for_family(id, |world, id| {
            let bounds = world.world_bounds(id);
            let node = &mut world.nodes[id.slot()];
            (node.bounds, node.shown_bounds, node.swept_bounds) = (bounds, bounds, bounds);
            world.index(id, bounds, 0.0);
            world.teleport_particles(id);
        });
    }

    /// Ends an update: where objects are now is what the next frames move toward.
    pub(super) fn show_moves(&mut self, tick: &Tick) {
        let mut moved = std::mem::take(&mut self.moved);
        moved.retain(|&id| {
            if !self.contains(id) {
                return false;
            }
            let node = &mut self.nodes[id.slot()];
            let bounds = node.bounds;
            node.shown.set(node.settled, tick);
            let swept = union(std::mem::replace(&mut node.shown_bounds, bounds), bounds);
            // One that has moved stays on the list, so that its bounds shrink when it stops.
            (node.swept_bounds, node.lists.moved) = (swept, swept != bounds);
            self.index(id, swept, if swept == bounds { 0.0 } else { SLACK });
            swept != bounds
        });
        self.moved = moved;
    }

    /// The index has to hold both where an object is and where it is still being drawn.
    fn index_move(&mut self, id: ObjectId) {
        let bounds = self.world_bounds(id);
        let node = &mut self.nodes[id.slot()];
        if !std::mem::replace(&mut node.lists.moved, true) {
            self.moved.push(id);
        }
        node.bounds = bounds;
        let swept = node.swept_bounds;
        self.index(id, union(swept, bounds), SLACK);
    }

    fn index(&mut self, id: ObjectId, bounds: Option<Rect>, slack: f32) {
        match bounds.filter(|_| !self.node(id).is_removed) {
            Some(bounds) => self.grid.set_loosely(id.slot() as u32, id, bounds, slack),
            None => self.grid.remove(id.slot() as u32),
        }
    }

    fn world_bounds(&self, id: ObjectId) -> Option<Rect> {
        let bounds = self.node(id).local_bounds?;
        Some(self.transform(id)?.apply_to_rect(bounds))
    }

    fn check_parent(&self, id: ObjectId, parent: Option<ObjectId>) -> Checked {
        let Some(parent) = parent else { return Ok(()) };
        #[cfg(feature = "physics")]
        if self.node(id).body.is_some() {
            return Err(super::bodies::body_with_parent());
        }
        if !self.contains(parent) {
            return Err(error::refusal("an object's parent does not exist"));
        }
        if self.ancestry(parent).any(|(_, node)| node.serial == self.node(id).serial) {
            return Err(error::refusal("an object cannot be its own ancestor"));
        }
        Ok(())
    }
}

fn union(a: Option<Rect>, b: Option<Rect>) -> Option<Rect> {
    match (a, b) {
        (Some(a), Some(b)) if a != b => Some(a.union(b)),
        _ => a.or(b),
    }
}

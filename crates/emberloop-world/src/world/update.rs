//! One tick of a world.

use super::{Behavior, ObjectId, World};
use emberloop_core::Tick;

impl World {
    /// Advances everything by one tick, in this order:
    ///
    /// 1. Gestures are recognised, and given to the objects that they land on.
    /// 2. Each object has its turn: its behavior's `update`, then its clip, tweens and lifetime.
    /// 3. The physics steps, and objects follow their bodies.
    /// 4. Contacts and overlaps are given to both objects.
    /// 5. Removed objects are dropped.
    /// 6. Particles and the camera move.
    ///
    /// Frames show the world as this leaves it, so call it after your own changes. To pause a
    /// world, do not call it.
    pub fn update(&mut self, tick: &mut Tick) {
        if std::mem::replace(&mut self.is_busy, true) {
            let error =
                emberloop_shape::error::refusal("a behavior cannot update the world that it is in");
            self.errors.accept::<()>(Err(error));
            return;
        }
        self.settle();
        self.contacts.clear();
        self.camera.resize(tick.size);
        let mut turn_order = std::mem::take(&mut self.turn_order);
        turn_order.extend(self.active.values());
        self.handle_gestures(tick);
        turn_order.drain(..).for_each(|id| self.take_turn(id, tick));
        self.turn_order = turn_order;
        #[cfg(feature = "tilemap")]
        self.update_maps(tick);
        #[cfg(feature = "physics")]
        self.step_physics(tick);
        self.detect_overlaps();
        self.deliver_contacts(tick);
        self.bury_removed();
        self.show_moves(tick);
        self.update_particles(tick);
        if let Some(position) = self.followed.and_then(|id| self.world_position(id)) {
            self.camera.follow(position);
        }
        self.camera.update(tick);
    }

    fn take_turn(&mut self, id: ObjectId, tick: &mut Tick) {
        if self.contains(id) {
            self.start_path(id);
        }
        self.with_behavior(id, |behavior, world| behavior.update(id, world, tick));
        if !self.contains(id) {
            return;
        }
        let object = &mut self.objects[id];
        let outcome = object.advance(tick);
        let is_valid = object.placement().check().is_ok();
        if outcome.has_expired {
            self.remove(id);
            return;
        }
        if outcome.has_jumped && is_valid {
            self.jump(id);
        }
        #[cfg(feature = "physics")]
        if is_valid {
            self.guide_body(id, &outcome);
        }
        self.take_changes(id);
    }

    fn deliver_contacts(&mut self, tick: &mut Tick) {
        let mut index = 0;
        while let Some(&contact) = self.contacts.get(index) {
            // A bullet that its first hit removed must not hit a second enemy in the same tick.
            let is_gone = |id| self.objects.contains(id) && !self.contains(id);
            if contact.began && (is_gone(contact.this) || is_gone(contact.other)) {
                self.contacts.remove(index);
                continue;
            }
            index += 1;
            // Both sides hear of it before either's removal counts, so the order does not matter.
            let sides = [contact, emberloop_shape::contact::swapped(contact)]
                .map(|side| self.contains(side.this).then_some(side));
            for side in sides.into_iter().flatten() {
                self.lend_behavior(side.this, |behavior, world| {
                    behavior.contact(&side, world, tick)
                });
            }
        }
    }

    /// Runs a method of each of an object's behaviors, for as long as the object is there.
    pub(super) fn with_behavior(
        &mut self,
        id: ObjectId,
        mut call: impl FnMut(&mut dyn Behavior, &mut Self),
    ) {
        if self.contains(id) {
            self.lend_behavior(id, |behavior, world| {
                if world.contains(id) {
                    call(behavior, world);
                }
            });
        }
    }

    fn lend_behavior(&mut self, id: ObjectId, mut call: impl FnMut(&mut dyn Behavior, &mut Self)) {
        for index in 0..self.node(id).behaviors.len() {
            if let Some(mut behavior) = self.nodes[id.slot()].behaviors[index].take() {
                call(&mut *behavior, self);
                self.nodes[id.slot()].behaviors[index] = Some(behavior);
                self.settle();
            }
        }
    }
}

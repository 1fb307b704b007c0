//! Fingers on objects.

use super::object::Touch;
use super::{ObjectId, World};
use crate::{Gesture, Gestures};
use emberloop_core::{PointerId, StateHash, Tick, Vec2};
use emberloop_ui::GestureKind;

/// A finger that misses everything still takes what is this near, in screen pixels.
const FINGER_REACH: f32 = 8.0;

/// A finger that holds a draggable object.
#[derive(StateHash)]
pub(super) struct Drag {
    pointer: PointerId,
    pub(super) object: ObjectId,
    /// Where the finger is on screen. The camera may move under it.
    position: Vec2,
    /// From the finger to the object's origin, in the world.
    offset: Vec2,
    #[cfg(feature = "physics")]
    #[state_hash(skip)]
    pub(super) joint: Option<emberloop_physics::JointId>,
}

impl World {
    /// The gestures of the last update. Those with no `target` landed on no touchable object.
    pub fn gestures(&self) -> &[Gesture] {
        self.gestures.0.gestures()
    }

    /// Replaces the recogniser, to choose other rules.
    pub fn set_gestures(&mut self, gestures: Gestures) {
        self.gestures = gestures;
        self.drop_drags(|_| true, None);
    }

    /// The frontmost visible, touchable object at this point of the screen, or failing that the
    /// nearest within 8 screen pixels. An object that is not touchable stands for its nearest parent that is.
    pub fn pick(&self, screen_point: impl Into<Vec2>) -> Option<ObjectId> {
        let screen_pixel = Some(self.gestures.0.screen_pixel()).filter(|size| *size > 0.0);
        self.pick_within(screen_point.into(), FINGER_REACH * screen_pixel.unwrap_or(1.0))
    }

    fn pick_within(&self, screen_point: Vec2, reach: f32) -> Option<ObjectId> {
        let point = self.camera.screen_to_world(screen_point);
        let target = |id: ObjectId| {
            let is_visible = self.ancestry(id).all(|(object, _)| object.visible);
            let mut family = std::iter::successors(Some(id), |&id| self.parent(id));
            family.find(|&id| is_visible && self[id].touch != Touch::Ignored)
        };
        let reach = reach / self.camera.zoom();
        let within =
            |share: f32| self.query_radius(point, reach * share).into_iter().find_map(target);
        [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().find_map(within)
    }

    /// Whether a finger holds this draggable object.
    pub fn is_dragged(&self, id: ObjectId) -> bool {
        self.drags.iter().any(|drag| drag.object == id)
    }

    pub(super) fn handle_gestures(&mut self, tick: &mut Tick) {
        let mut gestures = std::mem::take(&mut self.gestures);
        let reach = FINGER_REACH * tick.input.screen_pixel();
        for gesture in gestures.0.update(tick, &|point| self.pick_within(point, reach)) {
            gesture.world_position = self.camera.screen_to_world(gesture.position);
        }
        self.gestures = gestures;
        let mut next = 0;
        while let Some(&gesture) = self.gestures().get(next) {
            if let Some(id) = gesture.target {
                self.follow_gesture(id, &gesture);
                self.with_behavior(id, |behavior, world| {
                    behavior.gesture(id, &gesture, world, tick)
                });
            }
            next += 1;
        }
        for index in 0..self.drags.len() {
            let drag = &mut self.drags[index];
            let mut pointers = tick.input.pointers().iter();
            drag.position = pointers
                .find(|p| p.held && p.id == drag.pointer)
                .map_or(drag.position, |p| p.position);
            self.pull(index);
        }
    }

    fn follow_gesture(&mut self, id: ObjectId, gesture: &Gesture) {
        let is_this_finger = |drag: &Drag| drag.pointer == gesture.pointer;
        match gesture.kind {
            GestureKind::Down
                if self.object(id).is_some_and(|o| o.touch == Touch::Dragged)
                    && !self.is_dragged(id) =>
            {
                let drag = Drag {
                    pointer: gesture.pointer,
                    object: id,
                    position: gesture.position,
                    offset: self.world_position(id).unwrap_or_default() - gesture.world_position,
                    #[cfg(feature = "physics")]
                    joint: self.grab_body(id, gesture.world_position),
                };
                self.drags.push(drag);
            }
            GestureKind::Fling | GestureKind::Up => {
                if let Some(index) = self.drags.iter().position(is_this_finger) {
                    self.drags[index].position = gesture.position;
                    self.pull(index);
                }
                let ahead = self.camera.screen_to_world(gesture.position + gesture.velocity);
                let velocity = ahead - self.camera.screen_to_world(gesture.position);
                self.drop_drags(
                    is_this_finger,
                    (gesture.kind == GestureKind::Fling).then_some(velocity),
                );
            }
            GestureKind::Cancel => self.drop_drags(is_this_finger, None),
            _ => {}
        }
    }

    fn pull(&mut self, index: usize) {
        let Drag { object: id, position, offset, .. } = self.drags[index];
        let finger = self.camera.screen_to_world(position);
        #[cfg(feature = "physics")]
        if let Some(joint) = self.drags[index].joint {
            return self.physics_mut().set_joint_target(joint, finger);
        }
        let to_parent =
            self.parent(id).map_or(Some(Default::default()), |p| self.transform(p)?.inverse());
        if let (Some(to_parent), Some(object)) = (to_parent, self.object_mut(id)) {
            object.position = to_parent.apply(finger + offset);
            self.settle();
        }
    }

    /// Lets go, and throws bodies at `velocity` if there is one.
    fn drop_drags(&mut self, is_over: impl Fn(&Drag) -> bool, velocity: Option<Vec2>) {
        while let Some(index) = self.drags.iter().position(&is_over) {
            let drag = self.drags.remove(index);
            #[cfg(feature = "physics")]
            self.release_body(&drag, velocity);
            #[cfg(not(feature = "physics"))]
            let _ = (drag, velocity);
        }
    }
}

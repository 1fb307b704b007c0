//! Several fingers read as one pan, spread and twist.

use super::{Finger, Gesture, GestureKind, GestureRecognizer, Role};
use emberloop_core::{Vec2, math};

/// Fingers nearer to their middle than this give no reliable size or angle, in pixels.
const MIN_SPREAD: f32 = 1.0;

impl<Id: Copy + PartialEq> GestureRecognizer<Id> {
    /// Makes one pinch of all the fingers on `target`, ending their drags.
    pub(super) fn start_pinch(&mut self, target: Option<Id>) {
        for finger in self.fingers.iter_mut().filter(|finger| finger.target == target) {
            if finger.role == Role::Dragging {
                self.events.push(finger.event(GestureKind::DragEnd));
            }
            (finger.role, finger.may_tap) = (Role::Pinching, false);
        }
        let mut members = self.fingers.iter().filter(|finger| finger.target == target);
        let position = middle(members.clone().map(|finger| finger.reported));
        if let Some(first) = members.next() {
            let start = Gesture::new(GestureKind::PinchStart, first.id, target, position);
            self.events.push(start);
            self.pinches.push(start);
        }
    }

    /// Reports what each pinch has done since its last event. Fingers arrive one sample at a time,
    /// so this waits for the end of the tick, or for the set of fingers to change.
    pub(super) fn report_pinches(&mut self) {
        for pinch in &mut self.pinches {
            let is_member = |finger: &Finger<Id>| finger.target == pinch.target;
            let members = self.fingers.iter().filter(|finger| is_member(finger));
            if members.clone().all(|finger| finger.position == finger.reported) {
                continue;
            }
            let before = middle(members.clone().map(|finger| finger.reported));
            let after = middle(members.clone().map(|finger| finger.position));
            let arms = members.map(|finger| (finger.reported - before, finger.position - after));
            let sum =
                |term: fn(Vec2, Vec2) -> f32| arms.clone().map(|(a, b)| term(a, b)).sum::<f32>();
            let spreads = [sum(|a, _| a.length_squared()), sum(|_, b| b.length_squared())];
            // The turn that best lays the old arms on the new ones, in the least-squares sense.
            let (scale, rotation) = if spreads.iter().all(|&s| s >= MIN_SPREAD * MIN_SPREAD) {
                ((spreads[1] / spreads[0]).sqrt(), math::atan2(sum(Vec2::perp_dot), sum(Vec2::dot)))
            } else {
                (1.0, 0.0)
            };
            self.fingers.iter_mut().filter(|f| is_member(f)).for_each(|f| f.reported = f.position);
            (pinch.position, pinch.world_position) = (after, after);
            pinch.total_scale *= scale;
            pinch.total_rotation += rotation;
            let kind = GestureKind::Pinch;
            self.events.push(Gesture { kind, delta: after - before, scale, rotation, ..*pinch });
        }
    }

    /// Ends the pinch on `target` if a finger has left it with only one. That one may then drag.
    pub(super) fn review_pinch(&mut self, target: Option<Id>) {
        if self.fingers_on(target) < 2
            && let Some(index) = self.pinches.iter().position(|pinch| pinch.target == target)
        {
            self.events.push(Gesture { kind: GestureKind::PinchEnd, ..self.pinches.remove(index) });
            let left = self.fingers.iter_mut().filter(|finger| finger.target == target);
            left.for_each(|finger| finger.role = Role::Resting);
        }
    }
}

fn middle(points: impl Iterator<Item = Vec2> + Clone) -> Vec2 {
    points.clone().sum::<Vec2>() / points.count() as f32
}

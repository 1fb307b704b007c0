//! Noticing when objects overlap, at any moment of a tick.

use super::object::Placement;
use super::{Node, ObjectId, World};
use emberloop_core::{Lerp, Rect, Transform};
use emberloop_shape::overlap::rects_meet;
use emberloop_shape::{Contact, Geometry, contact, short_turn};

/// The longest turn that counts as a straight line, in radians.
const STRAIGHT_TURN: f32 = 0.1;
/// The moment of meeting is found to one part in 2 to this power.
const HALVINGS: u32 = 8;

#[derive(Default)]
pub(super) struct Overlaps {
    /// Sorted pairs, of this tick and as room for the next.
    pub(super) pairs: [Vec<(ObjectId, ObjectId)>; 2],
    /// The overlaps that began, each with the share of the tick after which it did.
    begun: Vec<(f32, Contact<ObjectId>)>,
    /// Objects with a lesser serial number have been through an update.
    first_newcomer: u64,
}

impl World {
    /// Adds a contact for each overlap that has begun or ended since the last update. One that
    /// came and went in between lasts for this tick.
    pub(super) fn detect_overlaps(&mut self) {
        let [before, mut now] = std::mem::take(&mut self.overlaps.pairs);
        let mut begun = std::mem::take(&mut self.overlaps.begun);
        now.clear();
        for &id in self.watchers.values() {
            let Some(area) = self.swept_area(id) else { continue };
            self.grid.search(area, |other| {
                let is_near = || self.swept_area(other).is_some_and(|its| rects_meet(area, its));
                if other != id && self.may_overlap(id, other) && is_near() {
                    now.push((id.min(other), id.max(other)));
                }
            });
        }
        now.sort_unstable();
        now.dedup();
        now.retain(|&(a, b)| {
            if before.binary_search(&(a, b)).is_ok() {
                return self.overlaps(a, b);
            }
            let meeting = self.meeting(a, b);
            begun.extend(meeting);
            meeting.is_some()
        });
        // A bullet that crosses two enemies hits the nearer.
        begun.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.contacts.extend(begun.drain(..).map(|(_, contact)| contact));
        let ended = before.iter().filter(|pair| now.binary_search(pair).is_err());
        self.contacts.extend(ended.map(|&(a, b)| contact::ended(a, b, true)));
        self.overlaps = Overlaps { pairs: [now, before], begun, first_newcomer: self.next_serial };
    }

    /// Called as an object's turn begins. Moving a new one before that only puts it in place.
    pub(super) fn start_path(&mut self, id: ObjectId) {
        let node = &mut self.nodes[id.slot()];
        node.is_under_way = node.is_under_way || node.shown.get() == node.settled;
    }

    fn may_overlap(&self, a: ObjectId, b: ObjectId) -> bool {
        let nodes = [self.node(a), self.node(b)];
        #[cfg(feature = "physics")]
        if let [Some(a), Some(b)] = nodes.map(|node| node.body)
            && emberloop_physics::sync::reports_contact(self.physics(), [a, b])
        {
            return false;
        }
        let is_family = nodes[0].parent == Some(b) || nodes[1].parent == Some(a);
        let (a, b) = (&self[a], &self[b]);
        !is_family && !a.shapes.is_empty() && !b.shapes.is_empty() && a.groups.meets(b.groups)
    }

    /// If two objects overlapped in this tick, after what share of it they began to.
    fn meeting(&self, a: ObjectId, b: ObjectId) -> Option<(f32, Contact<ObjectId>)> {
        let overlaps_now = self.overlaps(a, b);
        let has_moved = [a, b].into_iter().any(|id| self.moves(id).next().is_some());
        let crossed = has_moved.then(|| self.first_touch(a, b)).flatten();
        let time = crossed.or(overlaps_now.then_some(if has_moved { 1.0 } else { 0.0 }))?;
        let bounds = [a, b].map(|id| self.bounds_at(id, if overlaps_now { 1.0 } else { time }));
        Some((time, contact::overlap(a, b, bounds.map(Option::unwrap_or_default))))
    }

    fn first_touch(&self, a: ObjectId, b: ObjectId) -> Option<f32> {
        let steps = self.steps(a).max(self.steps(b));
        let mut spans =
            (0..steps).map(|step| [step, step + 1].map(|end| end as f32 / steps as f32));
        let [mut early, mut late] = spans.find(|&span| self.touch_during(a, b, span))?;
        for _ in 0..HALVINGS {
            let middle = early.midpoint(late);
            *(if self.touch_during(a, b, [early, middle]) { &mut late } else { &mut early }) =
                middle;
        }
        Some(late)
    }

    /// Whether two objects touch between two moments that are near enough for straight paths.
    fn touch_during(&self, a: ObjectId, b: ObjectId, span: [f32; 2]) -> bool {
        let [[a0, a1], [b0, b1]] = [a, b].map(|id| span.map(|t| self.transform_during(id, t)));
        // Where each one started, as the other sees it from where that ends.
        let carried =
            |start: Transform, [from, to]: [Transform; 2]| Some(to * from.inverse()? * start);
        let starts = [carried(a0, [b0, b1]), carried(b0, [a0, a1])];
        self[a].shapes.iter().any(|first| {
            self[b].shapes.iter().any(|second| {
                let ends = [Geometry::of(first).placed(a1), Geometry::of(second).placed(b1)];
                ends[0].overlaps(&ends[1])
                    || starts[0].is_some_and(|start| ends[0].came_across(start, &ends[1]))
                    || starts[1].is_some_and(|start| ends[1].came_across(start, &ends[0]))
            })
        })
    }

    /// All that an object covered in this tick.
    fn swept_area(&self, id: ObjectId) -> Option<Rect> {
        let now = self.node(id).bounds?;
        if self.moves(id).next().is_none() {
            return Some(now);
        }
        let steps = self.steps(id);
        let earlier = (0..steps).filter_map(|step| self.bounds_at(id, step as f32 / steps as f32));
        Some(earlier.fold(now, Rect::union))
    }

    fn bounds_at(&self, id: ObjectId, time: f32) -> Option<Rect> {
        Some(self.transform_during(id, time).apply_to_rect(self.node(id).local_bounds?))
    }

    /// How many straight lines an object's path takes.
    fn steps(&self, id: ObjectId) -> u32 {
        let turn: f32 = self
            .moves(id)
            .map(|[from, to]| short_turn(from.pose.rotation, to.pose.rotation).abs())
            .sum();
        (turn / STRAIGHT_TURN).ceil().clamp(1.0, 64.0) as u32
    }

    /// Where an object was after this share of the tick: on the path that frames show.
    fn transform_during(&self, id: ObjectId, time: f32) -> Transform {
        let locals =
            self.paths(id).map(|[from, to]| if time < 1.0 { from.lerp(to, time) } else { to });
        locals.map(Placement::transform).reduce(|inner, outer| outer * inner).unwrap_or_default()
    }

    fn moves(&self, id: ObjectId) -> impl Iterator<Item = [Placement; 2]> {
        self.paths(id).filter(|[from, to]| (from.pose, from.scale) != (to.pose, to.scale))
    }

    /// The start and end of this tick, for an object and each of its ancestors.
    fn paths(&self, id: ObjectId) -> impl Iterator<Item = [Placement; 2]> {
        let has_path =
            |node: &Node| node.is_under_way || node.serial < self.overlaps.first_newcomer;
        let was_there = has_path(self.node(id));
        self.ancestry(id).map(move |(_, node)| {
            [
                if was_there && has_path(node) { node.shown.get() } else { node.settled },
                node.settled,
            ]
        })
    }
}

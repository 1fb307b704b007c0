//! Finding objects by place.

use super::{ObjectId, World};
use emberloop_core::{Rect, Transform, Vec2};
use emberloop_shape::Geometry;
use emberloop_shape::overlap::Placed;

impl World {
    /// The objects whose shapes, or failing those whose sprites, reach within `radius` of `center`.
    ///
    /// Like the other queries, it lists them front to back, includes hidden ones, and sees every
    /// change made so far.
    pub fn query_radius(&self, center: impl Into<Vec2>, radius: f32) -> Vec<ObjectId> {
        self.query(&Placed::circle(&[center.into()], radius.max(0.0)))
    }

    /// The objects whose shapes, or failing those whose sprites, meet this rectangle of the world.
    pub fn query_rect(&self, rect: impl Into<Rect>) -> Vec<ObjectId> {
        self.query(&Placed::quad(&rect.into().corners(), Transform::IDENTITY))
    }

    /// The objects whose shapes, or failing those whose sprites, hold this point of the world.
    pub fn query_point(&self, point: impl Into<Vec2>) -> Vec<ObjectId> {
        self.query_radius(point, 0.0)
    }

    /// Whether two objects' shapes, or failing those their sprites, overlap now.
    pub fn overlaps(&self, a: ObjectId, b: ObjectId) -> bool {
        self.contains(a) && self.contains(b) && self.any_part(a, |part| self.meets(b, part))
    }

    fn query(&self, area: &Placed) -> Vec<ObjectId> {
        let mut found = Vec::new();
        self.grid.search(area.bounds(), |id| found.extend(self.meets(id, area).then_some(id)));
        // The index does not yet know what became of the object that was borrowed last.
        if let Some(id) = self.lent.filter(|&id| self.contains(id)) {
            let has_moved = self[id].placement() != self.node(id).settled;
            let (mut next, mut waiting) = (Some(id), Vec::new());
            while let Some(id) = next {
                found.extend(self.meets(id, area).then_some(id));
                if has_moved {
                    waiting.extend(self.children(id));
                }
                next = waiting.pop();
            }
        }
        found.sort_unstable_by_key(|&id| std::cmp::Reverse(self.depth(id)));
        found.dedup();
        found
    }

    /// An object's place in the drawing order.
    pub(super) fn depth(&self, id: ObjectId) -> Depth {
        let z = self.z_of(id);
        let depth = Depth::new(z, self.node(id).serial);
        #[cfg(feature = "tilemap")]
        let depth = depth.at_y(self.sorting_y(id, z));
        depth
    }

    /// An object's z, with its ancestors'.
    pub(super) fn z_of(&self, id: ObjectId) -> f32 {
        self.ancestry(id).map(|(object, _)| object.z).sum()
    }

    fn meets(&self, id: ObjectId, area: &Placed) -> bool {
        self.any_part(id, |part| part.overlaps(area))
    }

    fn any_part(&self, id: ObjectId, mut test: impl FnMut(&Placed) -> bool) -> bool {
        let (object, transform) = (&self[id], self.transform(id).unwrap_or_default());
        match &object.sprite {
            Some(sprite) if object.shapes.is_empty() => {
                test(&Placed::quad(&sprite.bounds().corners(), transform))
            }
            _ => object.shapes.iter().any(|shape| test(&Geometry::of(shape).placed(transform))),
        }
    }
}

/// Sorts from back to front.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Depth {
    z: i32,
    #[cfg(feature = "tilemap")]
    y: i32,
    serial: u64,
}

impl Depth {
    pub(super) fn new(z: f32, serial: u64) -> Self {
        Self {
            z: sortable(z),
            #[cfg(feature = "tilemap")]
            y: i32::MIN,
            serial,
        }
    }

    /// At one z, what has no y is behind all that has.
    #[cfg(feature = "tilemap")]
    pub(super) fn at_y(self, y: Option<f32>) -> Self {
        Self { y: y.map_or(i32::MIN, sortable), ..self }
    }
}

/// A float's bits sort like the number once a negative one's magnitude is inverted.
fn sortable(number: f32) -> i32 {
    let bits = if number.is_nan() || number == 0.0 { 0 } else { number.to_bits() as i32 };
    if bits < 0 { bits ^ i32::MAX } else { bits }
}

//! Who collides with whom, and the event that says they did.

use emberloop_core::{Rect, StateHash, Vec2};

/// Which of 32 collision groups something is in, and which it collides with, one bit each.
///
/// Two things collide when each is in a group that the other collides with.
///
/// ```
/// # use emberloop_shape::*;
/// const PLAYER: u32 = 1 << 1;
/// const BULLET: u32 = 1 << 2;
/// let bullet = Groups::new(BULLET, !(PLAYER | BULLET));
/// assert!(bullet.meets(Groups::default()));
/// assert!(!bullet.meets(Groups::new(PLAYER, u32::MAX)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, StateHash)]
pub struct Groups {
    /// The groups that it is in. By default the first, which is bit 0.
    pub member_of: u32,
    /// The groups that it collides with. By default all.
    pub collides_with: u32,
}

impl Groups {
    /// In the groups `member_of`, colliding with the groups `collides_with`.
    pub const fn new(member_of: u32, collides_with: u32) -> Self {
        Self { member_of, collides_with }
    }

    /// Whether things with these two settings collide.
    pub const fn meets(self, other: Self) -> bool {
        self.member_of & other.collides_with != 0 && other.member_of & self.collides_with != 0
    }
}

impl Default for Groups {
    fn default() -> Self {
        Self::new(1, u32::MAX)
    }
}

/// Two bodies or objects began or ceased to touch. `Id` is the kind of handle that names them.
#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
#[non_exhaustive]
pub struct Contact<Id> {
    /// One of the two. In a behavior's `contact`, its own object.
    pub this: Id,
    /// The other. When a contact ends, either may already have been removed.
    pub other: Id,
    /// True when they began to touch, false when they parted.
    pub began: bool,
    /// Whether they pass through each other: a sensor, or an overlap without physics.
    pub is_sensor: bool,
    /// Where they met, in world pixels. Approximate when `is_sensor`, and zero when they part.
    pub point: Vec2,
    /// The unit direction from `this` into `other`. As exact as `point`.
    pub normal: Vec2,
    /// How fast two solid bodies were closing along `normal`, in px/s. Otherwise 0.
    pub speed: f32,
}

impl<Id: Copy + PartialEq> Contact<Id> {
    /// This contact with `id` as `this`, or `None` if `id` has no part in it.
    pub fn seen_from(self, id: Id) -> Option<Self> {
        if self.this == id { Some(self) } else { (self.other == id).then(|| swapped(self)) }
    }
}

/// `contact` as the other of the two sees it.
pub fn swapped<Id>(contact: Contact<Id>) -> Contact<Id> {
    Contact { this: contact.other, other: contact.this, normal: -contact.normal, ..contact }
}

/// `contact` with its two named by another kind of handle.
pub fn map<A, B>(contact: Contact<A>, rename: impl Fn(A) -> B) -> Contact<B> {
    let Contact { this, other, began, is_sensor, point, normal, speed } = contact;
    Contact { this: rename(this), other: rename(other), began, is_sensor, point, normal, speed }
}

/// The start of a contact between solid things that were closing at `speed` px/s.
pub fn impact<Id>(this: Id, other: Id, point: Vec2, normal: Vec2, speed: f32) -> Contact<Id> {
    Contact { this, other, began: true, is_sensor: false, point, normal, speed }
}

/// The start of an overlap between things with these bounds.
pub fn overlap<Id>(this: Id, other: Id, [a, b]: [Rect; 2]) -> Contact<Id> {
    let point = a.intersection(b).map_or(a.clamp(b.center()), |shared| shared.center());
    let normal = (b.center() - a.center()).normalize_or(Vec2::Y);
    Contact { this, other, began: true, is_sensor: true, point, normal, speed: 0.0 }
}

/// The end of a contact or an overlap.
pub fn ended<Id>(this: Id, other: Id, is_sensor: bool) -> Contact<Id> {
    let (point, normal) = (Vec2::ZERO, Vec2::ZERO);
    Contact { this, other, began: false, is_sensor, point, normal, speed: 0.0 }
}

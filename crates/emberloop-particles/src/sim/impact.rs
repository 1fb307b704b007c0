//! What a game hears of a collision.

use emberloop_core::Vec2;

/// A particle hitting a collider. One that only rests or slides on it makes none.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Impact {
    /// Where, in the world.
    pub position: Vec2,
    /// The direction, of length 1, in which the surface faces the particle.
    pub normal: Vec2,
    /// How fast it was moving into the surface, in pixels a second.
    pub speed: f32,
    /// The collider's [`tag`](crate::Collider::tag).
    pub tag: u64,
    /// The particle's id, if its emitter gives [`ids`](crate::Emitter::ids).
    pub id: Option<u64>,
}

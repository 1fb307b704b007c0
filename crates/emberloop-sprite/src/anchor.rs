//! Points of a rectangle by name.

use emberloop_core::{Rect, StateHash, Vec2};

/// A point of any rectangle, as fractions of its width and height from its top left corner.
///
/// ```
/// # use emberloop_core::*;
/// # use emberloop_sprite::*;
/// let safe_area = Rect::new(0.0, 40.0, 400.0, 720.0);
/// let map = Anchor::TOP_RIGHT.place((100.0, 80.0), safe_area.inflate(-8.0));
/// assert_eq!(map, Rect::new(292.0, 48.0, 100.0, 80.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
pub struct Anchor {
    /// 0 is the left edge and 1 the right.
    pub x: f32,
    /// 0 is the top edge and 1 the bottom.
    pub y: f32,
}

impl Anchor {
    /// The top left corner.
    pub const TOP_LEFT: Self = Self::new(0.0, 0.0);
    /// The middle of the top edge.
    pub const TOP: Self = Self::new(0.5, 0.0);
    /// The top right corner.
    pub const TOP_RIGHT: Self = Self::new(1.0, 0.0);
    /// The middle of the left edge.
    pub const LEFT: Self = Self::new(0.0, 0.5);
    /// The middle.
    pub const CENTER: Self = Self::new(0.5, 0.5);
    /// The middle of the right edge.
    pub const RIGHT: Self = Self::new(1.0, 0.5);
    /// The bottom left corner.
    pub const BOTTOM_LEFT: Self = Self::new(0.0, 1.0);
    /// The middle of the bottom edge.
    pub const BOTTOM: Self = Self::new(0.5, 1.0);
    /// The bottom right corner.
    pub const BOTTOM_RIGHT: Self = Self::new(1.0, 1.0);

    /// The anchor at these fractions. They may lie outside 0 to 1.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// Where this point is in `area`.
    pub fn point_in(self, area: Rect) -> Vec2 {
        area.position() + area.size() * self.fractions()
    }

    /// The rectangle of `size` that has this point where `area` has it: tucked into that corner,
    /// against that edge, or centred.
    pub fn place(self, size: impl Into<Vec2>, area: Rect) -> Rect {
        let size = size.into();
        let corner = self.point_in(area) - size * self.fractions();
        Rect::new(corner.x, corner.y, size.x, size.y)
    }

    fn fractions(self) -> Vec2 {
        Vec2::new(self.x, self.y)
    }
}

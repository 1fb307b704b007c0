//! Where the battle is fought. The ship always flies up its field, which lies along the longer side
//! of the screen: turning a phone turns the picture, and changes nothing in the battle.

use emberloop::{Transform, prelude::*};

#[derive(Clone, Copy, PartialEq, StateHash)]
pub struct Field {
    /// The whole screen.
    pub area: Rect,
    /// The part that is clear of notches.
    pub clear: Rect,
    /// Whether up the field is to the right of the screen.
    pub is_turned: bool,
}

impl Field {
    pub fn of(tick: &Tick) -> Self {
        let (size, safe) = (tick.size, tick.safe_area);
        let is_turned = size.x > size.y;
        let area = Rect::new(0.0, 0.0, size.min_element(), size.max_element());
        let field = Self { area, clear: area, is_turned };
        let corners = [safe.position(), safe.position() + safe.size()].map(|at| field.point(at));
        Self { clear: Rect::from_corners(corners[0], corners[1]), ..field }
    }

    /// The point of the field under this point of the screen.
    pub fn point(self, on_screen: Vec2) -> Vec2 {
        self.direction(on_screen) + vec2(0.0, if self.is_turned { self.area.height } else { 0.0 })
    }

    /// The direction in the field of this one on the screen.
    pub fn direction(self, on_screen: Vec2) -> Vec2 {
        if self.is_turned { -on_screen.perp() } else { on_screen }
    }

    pub fn to_screen(self) -> Transform {
        match self.is_turned {
            true => Transform::new(0.0, 1.0, -1.0, 0.0, self.area.height, 0.0),
            false => Transform::IDENTITY,
        }
    }

    /// Where the ship starts.
    pub fn home(self) -> Vec2 {
        vec2(self.clear.center().x, self.clear.bottom() - 100.0)
    }
}

/// Keeps something as far across and along a field that has grown by these factors.
pub fn stretch(position: &mut Smooth<Vec2>, growth: Vec2) {
    position.teleport(position.get() * growth);
}

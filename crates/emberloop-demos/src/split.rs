//! A stage, with a panel of controls below it or, on a screen that is turned, beside it.

use emberloop::prelude::*;

#[derive(Clone, Copy, PartialEq, StateHash)]
pub struct Split {
    /// It starts at the screen's top left corner.
    pub stage: Rect,
    /// The rest of the screen.
    pub panel: Rect,
    /// The part of the panel that is clear of notches.
    pub controls: Rect,
    pub is_beside: bool,
}

impl Split {
    /// The controls get `room.y` pixels below the stage, or `room.x` beside it.
    pub fn new(size: Vec2, safe: Rect, room: Vec2) -> Self {
        let (is_beside, far) = (size.x > size.y, safe.position() + safe.size());
        let edge = (far - room).max(size / 4.0).floor();
        let (stage, corner) = match is_beside {
            true => (vec2(edge.x, size.y), vec2(edge.x, 0.0)),
            false => (vec2(size.x, edge.y), vec2(0.0, edge.y)),
        };
        Self {
            stage: Rect::from_corners(Vec2::ZERO, stage),
            panel: Rect::from_corners(corner, size),
            controls: Rect::from_corners(corner.max(safe.position()), far),
            is_beside,
        }
    }

    pub fn clip_to_stage(&self, canvas: &mut Canvas) {
        canvas.begin_path();
        canvas.rect(0.0, 0.0, self.stage.width, self.stage.height);
        canvas.clip();
    }

    pub fn fill_panel(&self, canvas: &mut Canvas, color: Color) {
        canvas.set_fill_style(color);
        canvas.fill_rect(self.panel.x, self.panel.y, self.panel.width, self.panel.height);
    }
}

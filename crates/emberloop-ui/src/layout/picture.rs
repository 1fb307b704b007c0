//! Images, and a game's own drawing, as nodes.

use super::Node;
use super::control::{Control, Natural};
use super::look::Cascade;
use crate::widget::skin::draw_picture;
use emberloop_canvas::Canvas;
use emberloop_core::{Color, Frame, Rect, StateHash};
use emberloop_sprite::SpriteFrame;
use std::rc::Rc;

/// An image or a sprite's frame. It has its own size unless it is given another, and is then as
/// large as fits, in proportion.
#[derive(Clone, Debug, StateHash)]
pub struct Picture {
    frame: SpriteFrame,
    tint: Color,
}

impl Picture {
    /// One that shows `frame`.
    pub fn new(frame: impl Into<SpriteFrame>) -> Self {
        Self { frame: frame.into(), tint: Color::WHITE }
    }

    /// Multiplies its colours and alpha.
    #[must_use]
    pub fn tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }
}

impl Control for Picture {
    fn content_hash(&self, _: &Cascade) -> u64 {
        self.frame.size().state_hash()
    }

    fn measure(&mut self, _: &Cascade) -> Natural {
        let size = self.frame.size().map(super::form::sane);
        Natural { least_width: size.x, size }
    }

    fn height_at(&self, width: f32) -> Option<f32> {
        let size = self.frame.size();
        (width < size.x).then(|| size.y * width / size.x)
    }

    fn proportion(&self) -> Option<f32> {
        Some(self.frame.size().x / self.frame.size().y).filter(|ratio| ratio.is_normal())
    }

    fn show(&self, canvas: &mut Canvas, _: &Frame, rect: Rect, _: &Cascade) {
        draw_picture(canvas, &self.frame, rect, self.tint);
    }
}

impl From<Picture> for Node {
    fn from(picture: Picture) -> Self {
        Self::column().holding(picture)
    }
}

type Paint = dyn Fn(&mut Canvas, Rect, &Frame);

#[derive(Clone, StateHash)]
pub(super) struct Painter(#[state_hash(skip)] pub Rc<Paint>);

impl Control for Painter {
    fn measure(&mut self, _: &Cascade) -> Natural {
        Natural::default()
    }

    fn show(&self, canvas: &mut Canvas, frame: &Frame, rect: Rect, _: &Cascade) {
        canvas.isolated(|canvas| self.0(canvas, rect, frame));
    }
}

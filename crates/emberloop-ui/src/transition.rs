//! How one scene gives way to another.

use emberloop_canvas::Canvas;
use emberloop_core::{Color, Easing, Rect, StateHash, Vec2, math};

/// How a change of scene looks. No scene is updated while it lasts.
#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
#[must_use]
pub struct Transition {
    kind: Kind,
    pub(super) seconds: f32,
    pub(super) easing: Easing,
}

#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
enum Kind {
    Fade(Color),
    Dissolve,
    Slide(Vec2),
    Iris(Vec2),
}

/// Which of the two pictures to draw.
#[derive(Clone, Copy)]
pub(super) enum Side {
    Old,
    New,
}

impl Transition {
    /// The old scene fades to `color`, and the new one out of it.
    pub fn fade(color: Color, seconds: f32) -> Self {
        Self::new(Kind::Fade(color), seconds)
    }

    /// The old picture fades into the new one, each as a whole.
    pub fn dissolve(seconds: f32) -> Self {
        Self::new(Kind::Dissolve, seconds)
    }

    /// The new scene pushes the old one off. Both move by `direction` screens: (-1, 0) is leftward.
    pub fn slide(direction: impl Into<Vec2>, seconds: f32) -> Self {
        Self::new(Kind::Slide(direction.into()), seconds)
    }

    /// The new scene shows through a circle that grows from this point of the screen.
    pub fn iris(center: impl Into<Vec2>, seconds: f32) -> Self {
        Self::new(Kind::Iris(center.into()), seconds)
    }

    /// Its easing. By default `CubicInOut`.
    pub fn ease(self, easing: Easing) -> Self {
        Self { easing, ..self }
    }

    fn new(kind: Kind, seconds: f32) -> Self {
        Self { kind, seconds, easing: Easing::CubicInOut }
    }

    /// Whether scenes that show both before and after are drawn once, under both sides. If not,
    /// each side is a whole picture, in which an overlay can filter the scene below it.
    pub(super) fn draws_over_a_base(&self) -> bool {
        self.kind != Kind::Dissolve
    }

    /// Draws the moment `t`, from 0 to 1.
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        size: Vec2,
        t: f32,
        draw: impl Fn(&mut Canvas, Side),
    ) {
        let mut clipped = |side, offset, trace: &dyn Fn(&mut Canvas)| {
            canvas.scoped_with_path(|canvas| {
                trace(canvas);
                canvas.clip();
                canvas.as_screen(offset, |canvas| draw(canvas, side));
            });
        };
        match self.kind {
            Kind::Fade(color) => {
                draw(canvas, if t < 0.5 { Side::Old } else { Side::New });
                canvas.isolated(|canvas| {
                    let color = if color.is_finite() { color } else { Color::BLACK };
                    canvas.set_fill_style(color.fade((1.0 - (2.0 * t - 1.0).abs()).max(0.0)));
                    canvas.fill_rect(0.0, 0.0, size.x, size.y);
                });
            }
            Kind::Dissolve => canvas.cross_fade(t, |c| draw(c, Side::Old), |c| draw(c, Side::New)),
            Kind::Slide(direction) => {
                for (side, screens) in [(Side::Old, t), (Side::New, t - 1.0)] {
                    let offset = direction * size * screens;
                    clipped(side, offset, &|canvas| {
                        canvas.rect(offset.x, offset.y, size.x, size.y)
                    });
                }
            }
            Kind::Iris(center) => {
                let corners = Rect::from_corners(Vec2::ZERO, size).corners();
                let far = corners.map(|corner| corner.distance(center));
                let radius = far.into_iter().fold(0.0, f32::max) * t.max(0.0);
                for (side, is_outside) in [(Side::Old, true), (Side::New, false)] {
                    clipped(side, Vec2::ZERO, &|canvas| {
                        if is_outside {
                            canvas.rect(0.0, 0.0, size.x, size.y);
                        }
                        // Wound against the rectangle, the circle is a hole in it.
                        canvas.move_to(center.x + radius, center.y);
                        canvas.arc(center.x, center.y, radius, 0.0, -math::TAU, true);
                    });
                }
            }
        }
    }
}

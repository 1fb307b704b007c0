//! A tree's picture.

use super::Node;
use super::control::Role;
use super::look::{Background, Cascade};
use super::scroll::Scroll;
use crate::widget::base::DISABLED_ALPHA;
use crate::widget::skin::{fill_rounded, outline_rounded};
use emberloop_canvas::{Canvas, device};
use emberloop_core::{Frame, Rect, Transform, Vec2};

/// How far things may stick out of the sides of a scroller, as a focus ring does, in pixels.
const OVERHANG: f32 = 6.0;

/// What of the screen the children of a scroller in `rect` can be seen in.
pub(super) fn scroll_clip(rect: Rect, axis: usize) -> Rect {
    Rect::from_center(rect.center(), rect.size() + Vec2::AXES[1 - axis] * 2.0 * OVERHANG)
}

pub(super) fn bar_length(scroll: &Scroll) -> f32 {
    let view = f64::from(scroll.view);
    ((view * view / (view + scroll.limit)) as f32).max(28.0).min(0.9 * scroll.view)
}

/// The device's pixels to each of the canvas's, and where its origin is, unless it is turned.
fn pixel_grid(canvas: &Canvas) -> Option<(Vec2, Vec2)> {
    let Transform { a, b, c, d, e, f } = device::transform(canvas).0;
    (b == 0.0 && c == 0.0 && a * d != 0.0).then_some((Vec2::new(a, d), Vec2::new(e, f)))
}

/// Clips to the nearest whole pixels, which a renderer does at no cost.
pub(super) fn clip_to(canvas: &mut Canvas, rect: Rect) {
    let grid = pixel_grid(canvas);
    let snap = |point: Vec2| {
        grid.map_or(point, |(scale, origin)| ((point * scale + origin).round() - origin) / scale)
    };
    let rect = Rect::from_corners(snap(rect.position()), snap(rect.position() + rect.size()));
    canvas.begin_path();
    canvas.rect(rect.x, rect.y, rect.width, rect.height);
    canvas.clip();
}

/// What all of a layer's nodes are drawn with.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub frame: &'a Frame,
    /// The node that has a focus ring.
    pub ring: Option<u64>,
    /// Whether something around it has already made it faint.
    pub is_faint: bool,
}

impl Node {
    /// Draws it in its parent's coordinates. Its background is `bleed`, if that is given.
    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        outer: Cascade,
        view: View,
        bleed: Option<Rect>,
    ) {
        let (frame, size) = (view.frame, self.place.size());
        let dimming = if self.is_enabled || view.is_faint { 1.0 } else { DISABLED_ALPHA };
        let alpha = self.motion.alpha.at(frame).clamp(0.0, 1.0) * dimming;
        let squeeze = self.control.as_ref().map_or(1.0, |control| control.squeeze(frame, size));
        let (scale, offset) = (self.motion.scale.at(frame) * squeeze, self.motion.offset.at(frame));
        if !(self.is_visible && alpha > 0.0 && scale > 0.0 && offset.is_finite()) {
            return;
        }
        let (cascade, view) =
            (outer.under(&self.look), View { is_faint: view.is_faint || !self.is_enabled, ..view });
        canvas.scoped(|canvas| {
            canvas.set_global_alpha(canvas.global_alpha() * alpha);
            if let Some(screen) = bleed {
                self.draw_background(canvas, screen, 0.0, &cascade);
            }
            let corner = self.place.center() + offset - size * scale / 2.0;
            canvas.transform(Transform::new(scale, 0.0, 0.0, scale, corner.x, corner.y));
            let (rect, radius) = (Rect::from_corners(Vec2::ZERO, size), cascade.skin.corner_radius);
            if bleed.is_none() {
                self.draw_background(canvas, rect, radius, &cascade);
            }
            if let Some(control) = &self.control {
                let is_around = self.role() != Role::Passive || !self.children.is_empty();
                control.show(
                    canvas,
                    frame,
                    if is_around { rect } else { self.content_box() },
                    &cascade,
                );
            }
            if let Some((color, thickness)) =
                self.look.border.filter(|(_, thickness)| *thickness > 0.0)
            {
                outline_rounded(canvas, rect, radius, thickness, color);
            }
            self.draw_children(canvas, cascade, view);
            if view.ring == Some(self.key) && !self.is_editing() {
                let gap = if self.control.as_ref().is_some_and(|control| control.has_edge()) {
                    0.0
                } else {
                    5.0
                };
                outline_rounded(
                    canvas,
                    rect.inflate(gap),
                    radius + gap,
                    2.5,
                    cascade.skin.style.text,
                );
            }
        });
    }

    fn draw_background(&self, canvas: &mut Canvas, rect: Rect, radius: f32, cascade: &Cascade) {
        let style = cascade.skin.style;
        match (&self.look.background, &style.background_picture) {
            (None, _) => {}
            (Some(Background::Color(color)), _) => fill_rounded(canvas, rect, radius, *color),
            (Some(Background::Panel), Some(picture)) => picture.draw(canvas, rect),
            (Some(Background::Panel), None) => {
                fill_rounded(canvas, rect, radius, style.background);
                if radius > 0.0 {
                    outline_rounded(canvas, rect, radius, 1.0, style.text.fade(0.1));
                }
            }
        }
    }

    fn draw_children(&self, canvas: &mut Canvas, cascade: Cascade, view: View) {
        let Some(scroll) = self.scroll.as_ref().filter(|scroll| scroll.overflows()) else {
            return self.children.iter().for_each(|child| child.draw(canvas, cascade, view, None));
        };
        let (axis, offset, size) = (self.form.axis(), scroll.at(view.frame), self.place.size());
        let clip = scroll_clip(Rect::from_corners(Vec2::ZERO, size), axis);
        // Text stands on whole pixels, and would swim on its row if that did not.
        let shift = pixel_grid(canvas)
            .map_or(self.shift(offset), |(scale, _)| (self.shift(offset) * scale).round() / scale);
        for run in self.children.chunk_by(|a, b| self.carries(a) == self.carries(b)) {
            canvas.scoped(|canvas| {
                let is_carried = self.carries(&run[0]);
                if is_carried {
                    clip_to(canvas, clip);
                    canvas.translate(shift.x, shift.y);
                }
                for child in run {
                    let reach =
                        child.place.translate(shift + child.motion.offset.get()).inflate(32.0);
                    if !is_carried || reach.intersection(clip).is_some() {
                        child.draw(canvas, cascade, view, None);
                    }
                }
            });
        }
        let (track, length) = (self.bar_track(), bar_length(scroll));
        let (mut corner, mut extent) = (track.position(), track.size());
        corner[axis] += (offset / scroll.limit).clamp(0.0, 1.0) as f32 * (extent[axis] - length);
        extent[axis] = length;
        let color = cascade.skin.style.text.fade(0.18 + 0.35 * scroll.glow);
        fill_rounded(canvas, Rect::from_corners(corner, corner + extent), 1.5, color);
    }

    /// What its scroll bar runs along: in its padding, or just outside it.
    pub(super) fn bar_track(&self) -> Rect {
        let (axis, size) = (self.form.axis(), self.place.size());
        let (mut corner, mut extent) = (Vec2::splat(4.0), Vec2::splat(3.0));
        corner[1 - axis] = size[1 - axis] + 2.0 - self.form.padding.far[1 - axis].min(8.0);
        extent[axis] = size[axis] - 8.0;
        Rect::from_corners(corner, corner + extent)
    }
}

//! The one way into the display list: the drawing model's filter, shadow, clip and operator.

use super::{Canvas, Scope};
use crate::list::{Brush, Clip, Command, Draw, Effect, Group, Paint, PathStyle, Shadow, flatten};
use crate::path::control_box;
use crate::{Composite, FillRule, PixelRect};
use emberloop_core::Vec2;
use kurbo::PathEl;
use std::sync::Arc;

/// What to return to when a group ends.
struct OpenGroup {
    first_command: usize,
    view: PixelRect,
    scope: Scope,
}

impl Canvas {
    /// Records what `draw` adds as one shape, with the current filter, shadow and operator.
    #[inline]
    pub(super) fn record(&mut self, draw: impl FnOnce(&mut Self)) {
        let is_direct = self.state.compositing.is_direct();
        // Under a flat transform there is no shape, not even one for an operator to clear around.
        if !is_direct && self.state.transform.determinant() == 0.0 {
            return;
        }
        // `draw` is called from one place only, so that it is inlined.
        let group = (!is_direct).then(|| self.open_group());
        draw(self);
        if let Some(group) = group {
            self.close_group(*group, 1.0);
        }
    }

    /// Records what `draw` adds as one picture, whose alpha is then multiplied by `opacity`.
    pub(super) fn record_group(&mut self, opacity: f32, draw: impl FnOnce(&mut Self)) {
        let group = self.open_group();
        draw(self);
        self.close_group(*group, opacity);
    }

    fn open_group(&mut self) -> Box<OpenGroup> {
        let first_command = self.list.commands.len();
        let group =
            Box::new(OpenGroup { first_command, view: self.view, scope: self.enter_scope() });
        self.view = self.visible_device_rect();
        // With effects, what is outside the clip can still be blurred or shadowed into it.
        let has_effects = std::mem::take(&mut self.state.compositing).has_effects();
        let scissor = if has_effects { PixelRect::EVERYWHERE } else { self.state.clip.scissor };
        self.state.clip = Clip { scissor, mask: None };
        (self.sealed, self.depth) = (first_command, self.depth + 1);
        group
    }

    fn close_group(&mut self, group: OpenGroup, opacity: f32) {
        self.leave_scope(group.scope);
        (self.view, self.depth) = (group.view, self.depth - 1);
        self.wrap_commands(group.first_command, opacity);
        self.sealed = self.list.commands.len();
    }

    /// Replaces the commands from `start` by a group of them, behind which goes its shadow.
    fn wrap_commands(&mut self, start: usize, opacity: f32) {
        let (effects, shadow) = (self.effects_of(self.filter()), self.shadow());
        let is_plain = opacity == 1.0 && effects.is_empty();
        if is_plain && shadow.is_some_and(|shadow| self.cast_simple_shadow(start, shadow)) {
            return;
        }
        let is_over = |composite| composite == Composite::SourceOver;
        // Source-over is associative, so such a group needs no surface of its own.
        let can_dissolve = is_plain
            && is_over(self.state.compositing.operator)
            && self.list.commands[start..].iter().all(|command| {
                is_over(command.composite)
                    && (command.clip.mask.is_none() || self.state.clip.mask.is_none())
            });
        if can_dissolve && shadow.is_none() {
            return self.clip_commands(start);
        }
        let commands: Arc<[Command]> = self.list.commands.drain(start..).collect();
        let content = self.list.content(&commands);
        let group = Group { commands, content, offset: Vec2::ZERO, effects, opacity };
        if let Some(Shadow { offset, sigma, color }) = shadow {
            let mut cast = Group { offset, ..group.clone() };
            cast.effects.push(Effect::Silhouette { sigma, color });
            self.push(Draw::Group(cast));
        }
        if can_dissolve {
            let start = self.list.commands.len();
            self.list.commands.extend_from_slice(&group.commands);
            self.clip_commands(start);
        } else {
            self.push(Draw::Group(group));
        }
    }

    /// Puts the commands from `start` under the current clip. Only one of the two may have a mask.
    pub(super) fn clip_commands(&mut self, start: usize) {
        for Command { clip, .. } in &mut self.list.commands[start..] {
            clip.scissor = clip.scissor.intersect(self.state.clip.scissor);
            clip.mask = clip.mask.take().or_else(|| self.state.clip.mask.clone());
        }
    }

    /// The device pixels in which something drawn now can affect the frame.
    pub(super) fn visible_device_rect(&self) -> PixelRect {
        let shown = self.view.intersect(self.state.clip.scissor);
        if !self.state.compositing.has_effects() {
            return shown;
        }
        let mut effects = self.effects_of(self.filter());
        effects.extend(self.shadow().map(Effect::DropShadow));
        Effect::gather_all(&effects, shown)
    }

    /// Adds a command with the current clip and operator.
    #[inline]
    pub(super) fn push(&mut self, mut draw: Draw) {
        let (composite, clip) = (self.state.compositing.operator, self.state.clip.clone());
        if let Draw::Sprites { image, .. } = &mut draw {
            self.list.hold(image);
        }
        self.list.commands.push(Command { draw, composite, clip });
    }

    /// The last command, if more could be added to it under the current clip and operator.
    #[inline]
    pub(super) fn open_draw(&mut self) -> Option<&mut Draw> {
        let last = self.list.commands.get_mut(self.sealed..)?.last_mut()?;
        (last.composite == self.state.compositing.operator && last.clip.is_same(&self.state.clip))
            .then_some(&mut last.draw)
    }

    pub(super) fn add_paint(&mut self, mut paint: Paint) -> Brush {
        if let Paint::Pattern { image, .. } = &mut paint {
            self.list.hold(image);
        }
        self.list.paints.push(paint);
        Brush::Paint(self.list.paints.len() as u32 - 1)
    }

    /// Adds the fill of a path that is in device pixels, by the non-zero rule.
    pub(super) fn push_fill(&mut self, path: &[PathEl], brush: Brush) {
        self.push_path(path, PathStyle::Fill(FillRule::NonZero), brush);
    }

    /// Adds a path that is in device pixels.
    pub(super) fn push_path(&mut self, path: &[PathEl], style: PathStyle, brush: Brush) {
        let Some(mut bounds) = control_box(path) else { return };
        if let PathStyle::Stroke(pen) = style {
            bounds = bounds.inflate(pen.reach(), pen.reach());
            // Room for miters that it does not have would all be blurred with it.
            if self.depth > 0 && pen.reach() > 8.0 && bounds.area() < 1e7 {
                let mut edges = Vec::new();
                flatten(path, bounds, &style, bounds, &mut edges);
                let Some(first) = edges.first().map(|edge| edge.p0) else { return };
                let start = kurbo::Rect::from_points(first, first);
                bounds = edges.iter().fold(start, |all, edge| all.union_pt(edge.p1));
            }
        }
        let start = self.list.path_elements.len();
        self.list.path_elements.extend_from_slice(path);
        self.push(Draw::Path { path: start..start + path.len(), bounds, style, brush });
    }
}

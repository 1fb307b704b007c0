//! The current shadow, and the shapes whose shadow has a closed form.

use super::Canvas;
use super::batches::append;
use super::shapes::EXACT_RANGE;
use crate::Composite;
use crate::list::{Command, Draw, Instance, QuadShape, RoundBox, Shadow, is_unbounded};
use emberloop_core::Vec2;

/// A shadow draws its layer twice, so the work doubles with each layer that is nested.
const MAX_SHADOW_DEPTH: usize = 8;

impl Canvas {
    pub(super) fn shadow(&self) -> Option<Shadow> {
        let state = &self.state.compositing;
        (state.has_shadow() && self.depth < MAX_SHADOW_DEPTH).then(|| {
            let offset = Vec2::new(state.shadow_offset_x, state.shadow_offset_y);
            let ratio = self.pixel_ratio();
            Shadow::new(offset * ratio, state.shadow_blur / 2.0 * ratio, state.shadow_color)
        })
    }

    /// If the commands from `start` are one round box of one colour, puts a blurred one behind it,
    /// and both under the current clip and operator. It gives whether it did.
    pub(super) fn cast_simple_shadow(&mut self, start: usize, shadow: Shadow) -> bool {
        let operator = self.state.compositing.operator;
        let Some(shape) = self.lone_box(start).filter(|shape| {
            let (center, reach) = shape.moved(shadow.offset).extent();
            f64::from((center.abs() + reach).element_sum()) < EXACT_RANGE
                && (shadow.sigma == 0.0 || shape.can_blur(shadow.sigma))
                && !is_unbounded(operator)
        }) else {
            return false;
        };
        let faded = |channel: u8| ((u32::from(channel) * (shape.color >> 24) + 127) / 255) as u8;
        let color = u32::from_le_bytes(shadow.color.to_le_bytes().map(faded));
        let cast = RoundBox { blur: shadow.sigma, color, ..shape.moved(shadow.offset) };
        let range = append(&mut self.list.boxes, [cast]);
        self.list.commands[start].composite = operator;
        self.clip_commands(start);
        self.push(Draw::Boxes { range, paint: None });
        self.list.commands.swap(start, start + 1);
        true
    }

    fn lone_box(&self, start: usize) -> Option<RoundBox> {
        let list = &self.list;
        let [Command { draw, composite: Composite::SourceOver, clip }] = &list.commands[start..]
        else {
            return None;
        };
        let shape = match draw {
            Draw::Boxes { range, paint: None } if range.len() == 1 => list.boxes[range.start],
            Draw::Discs { range, soft: false } if range.len() == 1 => {
                RoundBox::of_disc(list.discs[range.start])
            }
            Draw::Quads { range, shape: QuadShape::Box } if range.len() == 1 => {
                RoundBox::of_quad(list.quads[range.start])?
            }
            _ => return None,
        };
        let is_whole = clip.mask.is_none() && clip.scissor.contains(shape.bounds());
        (is_whole && shape.blur == 0.0 && shape.half.min_element() > 0.0).then_some(shape)
    }
}

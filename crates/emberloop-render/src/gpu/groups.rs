//! Groups, cached layers and filtered backdrops, which need a surface of their own.

use super::GpuRenderer;
use super::effects::copying;
use super::planner::Target;
use super::textures::Picture;
use crate::cpu::PlainShadow;
use crate::placement::{Placement, fading};
use emberloop_canvas::PixelRect;
use emberloop_canvas::list::{CachedLayer, Command, DisplayList, Draw, Effect, Group, Paint};
use emberloop_core::Vec2;

/// The shadow of a shape of up to this many pixels is blurred by the processor, in less time than it
/// would take to send the passes.
const SLIGHT_PIXELS: u64 = 200 * 200;
const SLIGHT_ITEMS: usize = 256;

fn is_slight(shadow: &PlainShadow, list: &DisplayList, group: &Group) -> bool {
    let items = group.commands.iter().try_fold(0, |items, command| {
        let (range, paint) = match &command.draw {
            Draw::Path { path, brush, .. } => (path, brush.split().1),
            Draw::Boxes { range, paint } => (range, *paint),
            Draw::Discs { range, .. }
            | Draw::Quads { range, .. }
            | Draw::Sprites { range, .. }
            | Draw::Glyphs { range, .. }
            | Draw::Ribbon(range) => (range, None),
            _ => return None,
        };
        (!matches!(list.paint(paint), Some(Paint::Shader { .. }))).then_some(items + range.len())
    });
    shadow.content.area() <= SLIGHT_PIXELS && items.is_some_and(|items| items <= SLIGHT_ITEMS)
}

impl GpuRenderer {
    pub(super) fn draw_group(&mut self, list: &DisplayList, command: &Command, group: &Group) {
        let place = self.place();
        if let Some(mut shadow) =
            PlainShadow::of(command, group, &place).filter(|s| is_slight(s, list, group))
        {
            if !shadow.shown.is_empty() {
                let blurred = shadow.draw(&mut self.cpu, list, group, &place);
                self.draw_plane(command, &blurred, shadow.shown, shadow.color);
            }
            return;
        }
        let (shown, region) = place.group_areas(command, group);
        if !shown.is_empty() {
            let inner = place.inner(region, place.offset + group.offset);
            let surface = self.surfaces.take(&self.encoder, region);
            let picture = self.draw_offscreen(list, &group.commands, surface, inner);
            let picture = self.filtered(picture, &group.effects, inner);
            self.composite_layer(command, picture, region, group.opacity);
        }
    }

    pub(super) fn filter_backdrop(&mut self, command: &Command, effects: &[Effect]) {
        let place = self.place();
        let scissor = place.scissor(command);
        let (region, so_far) = (place.input_of(effects, scissor), self.end_pass());
        let picture =
            self.pass_over(region, copying(so_far, scissor, Vec2::ONE, region.corner(), false));
        let picture = self.filtered(picture, effects, place.inner(region, place.offset));
        self.composite_layer(command, picture, region, 1.0);
    }

    pub(super) fn draw_cached(&mut self, command: &Command, layer: &CachedLayer) {
        let (CachedLayer { recording, offset: [x, y], opacity }, place) = (layer, self.place());
        let offset = place.offset + Vec2::new(*x as f32, *y as f32);
        let needed = place.scissor(command).shift(-offset).intersect(recording.content);
        if needed.is_empty() {
            return;
        }
        let (picture, region) = self.layers.find(recording, needed).unwrap_or_else(|| {
            let kept = self.layers.region_to_keep(recording, needed);
            let (region, list) = (kept.unwrap_or(needed), &recording.list);
            let surface = self.surfaces.take(&self.encoder, region);
            self.targets.iter_mut().for_each(|target| target.end_pass(&mut self.encoder));
            self.encoder.begin_apart();
            let inner = place.inner(region, Vec2::ZERO);
            let picture = self.draw_offscreen(list, &list.commands, surface, inner);
            self.encoder.end_apart();
            if kept.is_some() {
                self.layers.keep(recording, picture.clone(), region);
            } else {
                self.target().held_bytes += picture.texture.bytes();
            }
            (picture, region)
        });
        self.draw_picture(command, picture, region.corner() + offset, fading(*opacity));
    }

    /// Draws the picture of a group, which lies at `region`.
    pub(super) fn composite_layer(
        &mut self,
        command: &Command,
        picture: Picture,
        region: PixelRect,
        opacity: f32,
    ) {
        let bytes = picture.texture.bytes();
        self.draw_picture(command, picture, region.corner(), fading(opacity));
        // A small surface costs more than its pixels.
        self.target().held_bytes += bytes.max(256 << 10);
    }

    /// Draws `commands` on a surface of their own.
    pub(super) fn draw_offscreen(
        &mut self,
        list: &DisplayList,
        commands: &[Command],
        surface: Picture,
        mut place: Placement,
    ) -> Picture {
        place.bounds = surface.bounds();
        self.targets.push(Target::new(surface, place));
        commands.iter().for_each(|command| self.draw(list, command));
        let picture = self.end_pass();
        self.targets.pop();
        picture
    }
}

//! Groups, cached layers and filtered backdrops, which need a surface of their own.

use super::effects;
use super::planner::Planner;
use crate::placement::{Placement, fading};
use emberloop_canvas::list::{
    Background, CachedLayer, Command, DisplayList, Effect, Group, Recording, is_unbounded,
};
use emberloop_canvas::{Image, PixelRect, Pixmap};
use emberloop_core::Vec2;
use std::sync::Arc;

impl Planner<'_> {
    pub fn draw_group(&mut self, list: &DisplayList, command: &Command, group: &Group) {
        let (shown, region) = self.place.group_areas(command, group);
        if self.shows(shown) {
            let inner = self.place.inner(region, self.place.offset + group.offset);
            let pixmap = self.draw_offscreen(list, &group.commands, inner);
            let image = self.filtered(pixmap, &group.effects, inner);
            self.composite_layer(command, image, region, group.opacity);
        }
    }

    pub fn filter_backdrop(&mut self, command: &Command, effects: &[Effect]) {
        let scissor = self.place.scissor(command);
        let region = self.place.input_of(effects, scissor);
        let pixmap = effects::extended(self.drawn_so_far(), scissor, region);
        let image = self.filtered(pixmap, effects, self.place.inner(region, self.place.offset));
        self.composite_layer(command, image, region, 1.0);
    }

    pub fn draw_cached(&mut self, command: &Command, layer: &CachedLayer) {
        let CachedLayer { recording, offset: [x, y], opacity } = layer;
        let offset = self.place.offset + Vec2::new(*x as f32, *y as f32);
        let needed = self.place.scissor(command).shift(-offset).intersect(recording.content);
        if self.shows(needed.shift(offset)) {
            let kept = self.resources.layers.find(recording, needed);
            let (image, region) = kept.unwrap_or_else(|| self.rasterize_layer(recording, needed));
            self.draw_picture(command, image, region.corner() + offset, fading(*opacity));
        }
    }

    fn filtered(&self, mut pixmap: Pixmap, effects: &[Effect], place: Placement) -> Image {
        for effect in effects {
            effects::apply(self.resources.level, effect, &mut pixmap, place.offset);
        }
        Image::from_pixmap(pixmap)
    }

    fn composite_layer(
        &mut self,
        command: &Command,
        image: Image,
        region: PixelRect,
        opacity: f32,
    ) {
        if is_unbounded(command.composite) {
            self.replace_with(command, image, region, opacity);
        } else {
            self.draw_picture(command, image, region.corner(), fading(opacity));
        }
        self.hold(region);
    }

    fn rasterize_layer(
        &mut self,
        recording: &Arc<Recording>,
        needed: PixelRect,
    ) -> (Image, PixelRect) {
        let kept = self.resources.layers.region_to_keep(recording, needed);
        let (region, list) = (kept.unwrap_or(needed), &recording.list);
        let inner = self.place.inner(region, Vec2::ZERO);
        let image = Image::from_pixmap(self.draw_offscreen(list, &list.commands, inner));
        self.hold(region);
        if kept.is_some() {
            self.resources.layers.keep(recording, image.clone(), region);
        }
        (image, region)
    }

    fn draw_offscreen(
        &mut self,
        list: &DisplayList,
        commands: &[Command],
        place: Placement,
    ) -> Pixmap {
        let mut pixmap = Pixmap::new(place.bounds.width(), place.bounds.height());
        let mut planner = Planner::new(self.resources, &mut pixmap, Background::default(), None);
        planner.place = place;
        planner.draw_all(list, commands);
        pixmap
    }
}

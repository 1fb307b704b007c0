//! Groups, cached layers and filtered backdrops, which need a surface of their own.

use super::blur::{Blurred, halvings};
use super::effects;
use super::kernels::Edges;
use super::pass::Picture;
use super::planner::{Planner, Resources};
use crate::placement::{Placement, fading, sprite_over, upright_sprite};
use emberloop_canvas::list::{
    Background, CachedLayer, Command, DisplayList, Effect, Group, Instance, Recording, is_unbounded,
};
use emberloop_canvas::{Image, PixelRect, Pixmap};
use emberloop_core::Vec2;
use std::sync::Arc;

/// A group that is only a shadow. Its contents need no surface larger than themselves, and its blur
/// can be enlarged as it is drawn.
pub(crate) struct PlainShadow {
    sigma: f32,
    /// With the group's opacity.
    pub color: u32,
    /// The part of the surface that it changes, and where its contents are drawn.
    pub shown: PixelRect,
    pub content: PixelRect,
}

impl PlainShadow {
    pub fn of(command: &Command, group: &Group, place: &Placement) -> Option<Self> {
        let [Effect::Silhouette { sigma, color }] = group.effects[..] else { return None };
        let (shown, region) = place.group_areas(command, group);
        let content = group.content.shift(place.offset + group.offset).intersect(region);
        let content = if halvings(sigma) == 0 { region } else { content };
        let color = u32::from_le_bytes(
            color.to_le_bytes().map(|c| (f32::from(c) * group.opacity + 0.5) as u8),
        );
        (!is_unbounded(command.composite)).then_some(Self { sigma, color, shown, content })
    }

    /// Its strength, as white. What is shown shrinks to where it has any.
    pub fn draw(
        &mut self,
        resources: &mut Resources,
        list: &DisplayList,
        group: &Group,
        place: &Placement,
    ) -> Blurred {
        let Self { sigma, shown, content, .. } = *self;
        let pixmap = resources.draw_offscreen(
            list,
            &group.commands,
            place.inner(content, place.offset + group.offset),
        );
        let wanted = shown.translate(-content.left, -content.top);
        let Blurred { pixmap, area } = effects::silhouette(resources.level, pixmap, sigma, wanted);
        let (area, ink) = (area.translate(content.left, content.top), ink_of(&pixmap));
        let scale = 1 << halvings(sigma);
        let [left, top, right, bottom] =
            [ink.left, ink.top, ink.right, ink.bottom].map(|edge| edge * scale);
        let ink = PixelRect::new(left, top, right, bottom).inflate(scale / 2);
        self.shown = shown.intersect(ink.translate(area.left, area.top));
        Blurred { pixmap, area }
    }
}

/// The box around the pixels that are not clear.
fn ink_of(pixmap: &Pixmap) -> PixelRect {
    let rows = (0..).zip(pixmap.pixels().chunks(pixmap.width().max(1) as usize));
    let inked = rows.filter_map(|(y, row)| {
        let (first, last) =
            (row.iter().position(|&pixel| pixel != 0)?, row.iter().rposition(|&pixel| pixel != 0)?);
        Some(PixelRect::new(first as i32, y, last as i32 + 1, y + 1))
    });
    inked.fold(PixelRect::default(), PixelRect::union)
}

impl Resources {
    fn draw_offscreen(
        &mut self,
        list: &DisplayList,
        commands: &[Command],
        place: Placement,
    ) -> Pixmap {
        let mut pixmap = Pixmap::new(place.bounds.width(), place.bounds.height());
        let mut planner = Planner::new(self, list, commands, &mut pixmap, Background::default());
        planner.place = place;
        planner.draw_all();
        pixmap
    }
}

impl Planner<'_> {
    pub fn draw_group(&mut self, command: &Command, group: &Group) -> Option<Picture> {
        if let Some(mut shadow) = PlainShadow::of(command, group, &self.place) {
            return self.shows(shadow.shown).then(|| {
                let Blurred { pixmap, area } =
                    shadow.draw(self.resources, self.list, group, &self.place);
                self.picture(pixmap, area, shadow.shown, shadow.color)
            });
        }
        let (shown, region) = self.place.group_areas(command, group);
        self.shows(shown).then(|| {
            let inner = self.place.inner(region, self.place.offset + group.offset);
            let pixmap = self.resources.draw_offscreen(self.list, &group.commands, inner);
            let Blurred { pixmap, area } = match &group.effects[..] {
                [others @ .., Effect::Blur(sigma)] if !is_unbounded(command.composite) => {
                    let (pixmap, wanted) = (
                        self.filtered(pixmap, others, inner),
                        shown.translate(-region.left, -region.top),
                    );
                    effects::blurred(self.resources.level, pixmap, *sigma, wanted)
                }
                all => Blurred { pixmap: self.filtered(pixmap, all, inner), area: inner.bounds },
            };
            self.picture(
                pixmap,
                area.translate(region.left, region.top),
                shown,
                fading(group.opacity),
            )
        })
    }

    pub fn filter_backdrop(
        &mut self,
        command: &Command,
        mut effects: &[Effect],
    ) -> Option<Picture> {
        let (level, scissor) = (self.resources.level, self.place.scissor(command));
        // Copies of a whole screen would take longer than its blur.
        if let [Effect::Blur(sigma), others @ ..] = effects
            && command.clip.mask.is_none()
            && Effect::gather_all(others, scissor) == scissor
        {
            effects::soften(level, self.drawn_so_far(), scissor, Edges::Extended, *sigma);
            effects = Some(others).filter(|others| !others.is_empty())?;
        }
        let region = self.place.input_of(effects, scissor);
        let pixmap = effects::extended(self.drawn_so_far(), scissor, region);
        let pixmap = self.filtered(pixmap, effects, self.place.inner(region, self.place.offset));
        Some(self.picture(pixmap, region, scissor, u32::MAX))
    }

    pub fn draw_cached(&mut self, command: &Command, layer: &CachedLayer) -> Option<Picture> {
        let CachedLayer { recording, offset: [x, y], opacity } = layer;
        let (offset, scissor) =
            (self.place.offset + Vec2::new(*x as f32, *y as f32), self.place.scissor(command));
        let needed = scissor.shift(-offset).intersect(recording.content);
        self.shows(needed.shift(offset)).then(|| {
            let kept = self.resources.layers.find(recording, needed);
            let (image, region) = kept.unwrap_or_else(|| self.rasterize_layer(recording, needed));
            let sprite = upright_sprite(
                image.bounds(),
                region.corner() + offset,
                image.size(),
                fading(*opacity),
            );
            Picture { image, sprite, area: sprite.bounds().intersect(scissor) }
        })
    }

    fn filtered(&self, mut pixmap: Pixmap, effects: &[Effect], place: Placement) -> Pixmap {
        for effect in effects {
            effects::apply(self.resources.level, effect, &mut pixmap, place.offset);
        }
        pixmap
    }

    /// The part `area` of a pixmap that is laid over `region`.
    fn picture(
        &mut self,
        pixmap: Pixmap,
        region: PixelRect,
        area: PixelRect,
        tint: u32,
    ) -> Picture {
        let image = Image::from_pixmap(pixmap);
        self.hold(&image);
        Picture { sprite: sprite_over(image.bounds(), region, tint), image, area }
    }

    fn rasterize_layer(
        &mut self,
        recording: &Arc<Recording>,
        needed: PixelRect,
    ) -> (Image, PixelRect) {
        let kept = self.resources.layers.region_to_keep(recording, needed);
        let (region, list) = (kept.unwrap_or(needed), &recording.list);
        let inner = self.place.inner(region, Vec2::ZERO);
        let image = Image::from_pixmap(self.resources.draw_offscreen(list, &list.commands, inner));
        self.hold(&image);
        if kept.is_some() {
            self.resources.layers.keep(recording, image.clone(), region);
        }
        (image, region)
    }
}

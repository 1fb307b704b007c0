//! Groups and cached layers, which are drawn on a surface of their own first.

use super::effects;
use super::planner::Planner;
use emberloop_canvas::list::{
    Background, CachedLayer, Command, DisplayList, Group, Recording, is_unbounded,
};
use emberloop_canvas::{Image, PixelRect, Pixmap};
use emberloop_core::{Color, Vec2};
use std::collections::HashMap;
use std::sync::{Arc, Weak};

/// The most memory that the pixels of cached layers take. Past it, layers are drawn every frame.
const LAYER_BYTES: usize = 512 << 20;
/// A cached layer of up to this many screens is kept whole. Of a larger one, the part near the view.
const WHOLE_LAYER_SCREENS: u64 = 8;

#[derive(Default)]
pub(super) struct LayerCache {
    entries: HashMap<u64, LayerPixels>,
    bytes: usize,
}

struct LayerPixels {
    /// The pixels go when the canvas lets go of this.
    recording: Weak<Recording>,
    image: Image,
    /// Where the image lies in the recording.
    region: PixelRect,
    is_in_use: bool,
}

impl LayerCache {
    pub fn begin_frame(&mut self) {
        let crowded = self.bytes > LAYER_BYTES / 2;
        self.entries.retain(|_, layer| {
            layer.recording.strong_count() > 0 && (std::mem::take(&mut layer.is_in_use) || !crowded)
        });
        self.bytes = self.entries.values().map(|layer| bytes(&layer.image)).sum();
    }
}

impl Planner<'_> {
    pub fn draw_group(&mut self, list: &DisplayList, command: &Command, group: &Group) {
        let (scissor, painted) = (self.scissor(command), group.bounds().shift(self.offset));
        let unbounded = is_unbounded(command.composite);
        let shown = if unbounded { scissor } else { painted.intersect(scissor) };
        if !self.shows(shown) {
            return;
        }
        let needed = group.effects.iter().rev().fold(shown, |area, effect| effect.gather(area));
        let region =
            needed.intersect(painted).intersect(self.bounds().inflate(self.margin)).union(shown);
        let mut pixmap = self.draw_apart(list, &group.commands, region, self.offset + group.offset);
        for effect in &group.effects {
            effects::apply(self.resources.level, effect, &mut pixmap);
        }
        let image = Image::from_pixmap(pixmap);
        let held = bytes(&image);
        if unbounded {
            self.replace_with(command, image, region, group.opacity);
        } else {
            self.draw_picture(command, image, corner(region), white(group.opacity));
        }
        self.hold(held);
    }

    pub fn draw_cached(&mut self, command: &Command, layer: &CachedLayer) {
        let CachedLayer { recording, offset: [x, y], opacity } = layer;
        let offset = self.offset + Vec2::new(*x as f32, *y as f32);
        let needed = self.scissor(command).shift(-offset).intersect(recording.content);
        if !self.shows(needed.shift(offset)) {
            return;
        }
        let kept = self
            .resources
            .layers
            .entries
            .get_mut(&recording.id)
            .filter(|kept| kept.region.contains(needed));
        let (image, region) = match kept {
            Some(kept) => {
                kept.is_in_use = true;
                (kept.image.clone(), kept.region)
            }
            None => self.rasterize_layer(recording, needed),
        };
        self.draw_picture(command, image, corner(region) + offset, white(*opacity));
    }

    fn rasterize_layer(
        &mut self,
        recording: &Arc<Recording>,
        needed: PixelRect,
    ) -> (Image, PixelRect) {
        let screen = recording.list.bounds();
        let nearby = needed
            .inflate((screen.width().min(screen.height()) / 2) as i32)
            .intersect(recording.content);
        let affordable = |area: &PixelRect| {
            Pixmap::fits(area.width(), area.height())
                && area.area() <= WHOLE_LAYER_SCREENS * screen.area()
                && self.resources.layers.bytes as u64 + 4 * area.area() <= LAYER_BYTES as u64
        };
        let kept = [recording.content, nearby, needed].into_iter().find(affordable);
        let region = kept.unwrap_or(needed);
        let image = Image::from_pixmap(self.draw_apart(
            &recording.list,
            &recording.list.commands,
            region,
            Vec2::ZERO,
        ));
        self.hold(bytes(&image));
        if kept.is_some() {
            let layers = &mut self.resources.layers;
            layers.bytes += bytes(&image);
            let pixels = LayerPixels {
                recording: Arc::downgrade(recording),
                image: image.clone(),
                region,
                is_in_use: true,
            };
            layers.entries.insert(recording.id, pixels);
        }
        (image, region)
    }

    /// Draws `commands`, moved by `offset`, on a new surface that lies at `region`.
    fn draw_apart(
        &mut self,
        list: &DisplayList,
        commands: &[Command],
        region: PixelRect,
        offset: Vec2,
    ) -> Pixmap {
        let mut pixmap = Pixmap::new(region.width(), region.height());
        // Nested groups share one margin, or each level could add to the last.
        let outer = self.bounds();
        let growth = (region.right - region.left - outer.right)
            .max(region.bottom - region.top - outer.bottom);
        let margin = (self.margin - growth.max(0) / 2).max(0);
        let mut planner = Planner::new(self.resources, &mut pixmap, Background::default(), None);
        (planner.offset, planner.margin) = (offset - corner(region), margin);
        planner.draw_all(list, commands);
        pixmap
    }
}

fn bytes(image: &Image) -> usize {
    size_of_val(image.pixmap().padded())
}

fn corner(region: PixelRect) -> Vec2 {
    Vec2::new(region.left as f32, region.top as f32)
}

fn white(opacity: f32) -> u32 {
    Pixmap::premultiply(Color::WHITE.with_alpha(opacity).to_rgba8())
}

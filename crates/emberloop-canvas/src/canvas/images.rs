//! Drawing images and writing pixels.

use super::Canvas;
use super::shapes::exact_quad;
use super::state::State;
use crate::geometry::{finite, from_kurbo_rect, invert, point, to_kurbo_rect};
use crate::list::{Paint, SpriteInstance, mip_level};
use crate::path::rect_elements;
use crate::{Image, ImageData, PixelRect, Pixmap};
use emberloop_core::{Color, Rect};
use kurbo::Affine;

impl Canvas {
    /// Draws an image at its own size, with its top left corner at (x, y).
    ///
    /// Calls in a row with the same image are as fast as [`draw_sprites`](Self::draw_sprites).
    #[inline]
    pub fn draw_image(&mut self, image: &Image, x: f32, y: f32) {
        self.draw_image_scaled(image, x, y, image.size().x, image.size().y);
    }

    /// Draws an image stretched over a rectangle.
    #[inline]
    pub fn draw_image_scaled(&mut self, image: &Image, x: f32, y: f32, width: f32, height: f32) {
        self.draw_image_part(image, image.bounds(), (x, y, width, height));
    }

    /// Draws the `source` rectangle of an image, in its pixels, over `destination`.
    ///
    /// Nothing outside `source` is sampled, so the cells of an atlas never bleed.
    #[inline]
    pub fn draw_image_part(
        &mut self,
        image: &Image,
        source: impl Into<Rect>,
        destination: impl Into<Rect>,
    ) {
        let (source, destination) = (source.into(), destination.into());
        match self.plain_sprite(image, source, destination) {
            Some(sprite) => self.record(|canvas| canvas.push_sprite(image, sprite)),
            None => self.draw_image_rect(image, source, destination),
        }
    }

    /// The usual case, in which nothing has to be normalised or cropped. A NaN fails each test.
    #[inline(always)]
    fn plain_sprite(&self, image: &Image, source: Rect, to: Rect) -> Option<SpriteInstance> {
        let is_plain = (source.x >= 0.0)
            & (source.y >= 0.0)
            & (source.right() <= image.size().x)
            & (source.bottom() <= image.size().y)
            & [source.width, source.height, to.width, to.height].iter().all(|&side| side > 0.0);
        let (corner, size) = (point(to.position()), point(to.size()));
        let to = kurbo::Rect::new(corner.x, corner.y, corner.x + size.x, corner.y + size.y);
        let quad = exact_quad(to, self.state.transform, self.pack(Color::WHITE));
        quad.filter(|_| is_plain).map(|quad| SpriteInstance { quad, source })
    }

    fn draw_image_rect(&mut self, image: &Image, source: Rect, destination: Rect) {
        if ![source, destination].iter().all(|r| finite([r.x, r.y, r.width, r.height])) {
            return;
        }
        let (source, mut destination) = (to_kurbo_rect(source), to_kurbo_rect(destination));
        let kept = source.intersect(to_kurbo_rect(image.bounds()));
        let piece = from_kurbo_rect(kept);
        if piece.is_empty() || destination.is_zero_area() {
            return;
        }
        if kept != source {
            destination = mapping(source, destination).transform_rect_bbox(kept);
        }
        let tint = self.pack(Color::WHITE);
        self.record(|canvas| match exact_quad(destination, canvas.state.transform, tint) {
            Some(quad) => canvas.push_sprite(image, SpriteInstance { quad, source: piece }),
            None => canvas.push_vast_image(image, kept, destination),
        });
    }

    #[inline(always)]
    fn push_sprite(&mut self, image: &Image, sprite: SpriteInstance) {
        let levels = sprite.squared_ratios().to_array().map(mip_level);
        if levels[0].abs_diff(levels[1]) > 1 && self.state.smoothing {
            return self.push_squashed_sprite(image, sprite, levels);
        }
        self.push_sprites(image, [sprite]);
    }

    /// Renderers halve an image along both axes, which would blur a card that is seen edge on along
    /// its length too. So the axis that is squashed is halved here.
    #[cold]
    fn push_squashed_sprite(
        &mut self,
        mut image: &Image,
        mut sprite: SpriteInstance,
        levels: [u32; 2],
    ) {
        let axis = usize::from(levels[1] > levels[0]);
        let (mut min, mut max) =
            (sprite.source.position(), sprite.source.position() + sprite.source.size());
        for _ in 0..levels[0].abs_diff(levels[1]) {
            // Only the pixels that hold nothing of a neighbour in the atlas are kept.
            let is_at_end = max[axis] >= image.size()[axis];
            let (first, half) = ((min[axis] / 2.0).ceil(), max[axis] / 2.0);
            let end = if is_at_end { half.ceil() } else { half.floor() };
            if end > first {
                (image, min[axis], max[axis]) = (image.halved([axis == 0, axis == 1]), first, end);
            }
        }
        sprite.source = Rect::from_corners(min, max);
        self.push_sprites(image, [sprite]);
    }

    /// Draws an image that reaches too far for a sprite, as a path filled with it.
    #[cold]
    fn push_vast_image(&mut self, image: &Image, source: kurbo::Rect, destination: kurbo::Rect) {
        let State { transform, smoothing: smooth, alpha, .. } = self.state;
        if let Some(from_device) = invert(transform * mapping(source, destination)) {
            let (image, repetition) = (image.clone(), None);
            let paint = Paint::Pattern { image, repetition, from_device, smooth, alpha };
            let brush = self.add_paint(paint);
            self.push_fill(&rect_elements(destination).map(|e| transform * e), brush);
        }
    }

    /// Replaces pixels by `data`, with its top left corner at (x, y).
    ///
    /// The transform, clip, alpha, shadow and operator do not apply.
    pub fn put_image_data(&mut self, data: &ImageData, x: i32, y: i32) {
        self.put_image_data_part(data, x, y, [0, 0, data.width() as i32, data.height() as i32]);
    }

    /// [`put_image_data`](Self::put_image_data) for only the pixels of `data` in the rectangle
    /// `[x, y, width, height]`, each of which lands where it would have.
    pub fn put_image_data_part(&mut self, data: &ImageData, x: i32, y: i32, part: [i32; 4]) {
        let [left, top, width, height] = part;
        let (right, bottom) = (left.saturating_add(width), top.saturating_add(height));
        let part =
            PixelRect::new(left.min(right), top.min(bottom), left.max(right), top.max(bottom))
                .intersect(PixelRect::of_size(data.width(), data.height()));
        if part.is_empty() {
            return;
        }
        let image =
            Image::from_pixmap(Pixmap::from_straight(data.width(), data.height(), data.data()));
        let [source, to] =
            [part, part.translate(x, y)].map(|area| from_kurbo_rect(area.to_kurbo()));
        self.scoped(|canvas| {
            canvas.state = State::new(canvas.base, canvas.unclipped());
            canvas.state.smoothing = false;
            canvas.clear_rect(to.x, to.y, to.width, to.height);
            canvas.draw_image_rect(&image, source, to);
        });
    }
}

/// The transform that lays `from` on `to`.
fn mapping(from: kurbo::Rect, to: kurbo::Rect) -> Affine {
    Affine::translate(-from.origin().to_vec2())
        .then_scale_non_uniform(to.width() / from.width(), to.height() / from.height())
        .then_translate(to.origin().to_vec2())
}

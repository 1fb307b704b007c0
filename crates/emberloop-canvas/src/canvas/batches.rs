//! Many small things at once. Single shapes come through here too, and join the batch before them.

use super::Canvas;
use crate::geometry::{from_affine, uniform_scale};
use crate::list::{DiscInstance, Draw, QuadInstance, QuadShape, RibbonSegment, SpriteInstance};
use crate::{Disc, Image, Quad, RibbonPoint, SpriteQuad};
use emberloop_core::{Color, Transform, Vec2};

impl Canvas {
    /// Fills many discs, each in its own colour, far faster than paths can be filled.
    ///
    /// Like every batch, it follows the transform, clip, global alpha and operator. A shadow, a
    /// filter, or an operator such as `Copy` that clears its surroundings treats it as one shape.
    ///
    /// ```
    /// # use emberloop_canvas::*;
    /// # use emberloop_core::*;
    /// # let (mut canvas, stars) = (Canvas::new(), [vec2(1.0, 2.0)]);
    /// canvas.fill_discs(stars.iter().map(|&star| Disc::new(star, 1.5, Color::WHITE)));
    /// ```
    #[inline]
    pub fn fill_discs(&mut self, discs: impl IntoIterator<Item = Disc>) {
        self.fill_round(discs.into_iter(), false);
    }

    /// Fills many glows: discs whose opacity falls smoothly from the centre to nothing at the rim.
    #[inline]
    pub fn fill_glows(&mut self, glows: impl IntoIterator<Item = Disc>) {
        self.fill_round(glows.into_iter(), true);
    }

    /// Fills many rectangles, each with its own colour and direction.
    pub fn fill_quads(&mut self, quads: impl IntoIterator<Item = Quad>) {
        self.fill_shapes(QuadShape::Box, quads);
    }

    /// Fills many ellipses, each the largest that fits its rectangle.
    pub fn fill_ellipses(&mut self, bounds: impl IntoIterator<Item = Quad>) {
        self.fill_shapes(QuadShape::Ellipse, bounds);
    }

    /// Fills many glows, each stretched to fit its rectangle.
    pub fn fill_glow_ellipses(&mut self, bounds: impl IntoIterator<Item = Quad>) {
        self.fill_shapes(QuadShape::Glow, bounds);
    }

    /// Draws many pieces of one image, each with its own place, size, direction, tint and flash.
    pub fn draw_sprites(&mut self, image: &Image, sprites: impl IntoIterator<Item = SpriteQuad>) {
        let (place, whole) = (self.quad_placer(), image.size());
        let instances = sprites.into_iter().filter_map(
            #[inline(always)]
            |SpriteQuad { source, quad, flash }| {
                let sprite = SpriteInstance { quad: place(quad), source };
                let inside = source.x >= 0.0
                    && source.y >= 0.0
                    && source.right() <= whole.x
                    && source.bottom() <= whole.y;
                let sprite =
                    if inside && !source.is_empty() { sprite } else { crop(sprite, image)? };
                Some(if flash[3] == 0 { sprite } else { sprite.with_flash(flash) })
            },
        );
        self.record(|canvas| canvas.push_sprites(image, instances));
    }

    /// Fills a band through `points` whose width and colour blend from each to the next.
    pub fn fill_ribbon(&mut self, points: impl IntoIterator<Item = RibbonPoint>) {
        let (transform, alpha) = (from_affine(self.state.transform), self.state.alpha);
        let half_scale = self.state.transform.determinant().abs().sqrt() as f32 / 2.0;
        let placed = points.into_iter().map(|point| {
            (
                transform.apply(point.position),
                point.width.max(0.0) * half_scale,
                pack(point.color, alpha),
            )
        });
        self.record(|canvas| {
            let segments = &mut canvas.list.ribbons;
            let start = segments.len();
            join_ribbon(
                placed.filter(|(at, width, _)| at.is_finite() && width.is_finite()),
                segments,
            );
            let range = start..segments.len();
            canvas.push_ribbon(range);
        });
    }

    pub(super) fn push_ribbon(&mut self, range: std::ops::Range<usize>) {
        match self.open_draw() {
            Some(Draw::Ribbon(open)) => open.end = range.end,
            _ => self.push(Draw::Ribbon(range)),
        }
    }

    #[inline]
    fn fill_round(&mut self, discs: impl Iterator<Item = Disc>, soft: bool) {
        let (transform, alpha) = (from_affine(self.state.transform), self.state.alpha);
        let scale = uniform_scale(self.state.transform);
        self.record(|canvas| match scale {
            Some(scale) => canvas.push_discs(
                soft,
                discs.map(|disc| DiscInstance {
                    center: transform.apply(disc.center),
                    radius: disc.radius * scale as f32,
                    color: pack(disc.color, alpha),
                }),
            ),
            None => canvas.push_quads(
                if soft { QuadShape::Glow } else { QuadShape::Ellipse },
                discs.map(|disc| {
                    let size = Vec2::splat(2.0 * disc.radius.max(0.0));
                    place_quad(Quad::new(disc.center, size, disc.color), transform, alpha)
                }),
            ),
        });
    }

    #[inline]
    pub(super) fn fill_device_disc(&mut self, center: Vec2, radius: f32, color: Color) {
        let disc = DiscInstance { center, radius, color: self.pack(color) };
        self.record(|canvas| canvas.push_discs(false, [disc]));
    }

    fn fill_shapes(&mut self, shape: QuadShape, quads: impl IntoIterator<Item = Quad>) {
        let place = self.quad_placer();
        self.record(|canvas| canvas.push_quads(shape, quads.into_iter().map(place)));
    }

    fn quad_placer(&self) -> impl Fn(Quad) -> QuadInstance + use<> {
        let (transform, alpha) = (from_affine(self.state.transform), self.state.alpha);
        #[inline(always)]
        move |quad| place_quad(quad, transform, alpha)
    }

    /// `color` under the global alpha, premultiplied.
    #[inline]
    pub(super) fn pack(&self, color: Color) -> u32 {
        pack(color, self.state.alpha)
    }

    #[inline]
    pub(super) fn push_discs(&mut self, soft: bool, discs: impl IntoIterator<Item = DiscInstance>) {
        let range = append(&mut self.list.discs, discs);
        self.push_disc_range(soft, range);
    }

    #[inline]
    pub(super) fn push_disc_range(&mut self, soft: bool, range: std::ops::Range<usize>) {
        match self.open_draw() {
            Some(Draw::Discs { range: open, soft: same }) if *same == soft => open.end = range.end,
            _ => self.push(Draw::Discs { range, soft }),
        }
    }

    #[inline]
    pub(super) fn push_quads(
        &mut self,
        shape: QuadShape,
        quads: impl IntoIterator<Item = QuadInstance>,
    ) {
        let range = append(&mut self.list.quads, quads);
        match self.open_draw() {
            Some(Draw::Quads { range: open, shape: same }) if *same == shape => {
                open.end = range.end
            }
            _ => self.push(Draw::Quads { range, shape }),
        }
    }

    #[inline]
    pub(super) fn push_sprites(
        &mut self,
        image: &Image,
        sprites: impl IntoIterator<Item = SpriteInstance>,
    ) {
        let (range, smooth) = (append(&mut self.list.sprites, sprites), self.state.smoothing);
        match self.open_draw() {
            Some(Draw::Sprites { range: open, image: last, smooth: same })
                if last.id() == image.id() && *same == smooth =>
            {
                open.end = range.end;
            }
            _ => self.push(Draw::Sprites { range, image: image.clone(), smooth }),
        }
    }
}

#[inline]
pub(super) fn append<T>(
    store: &mut Vec<T>,
    items: impl IntoIterator<Item = T>,
) -> std::ops::Range<usize> {
    let start = store.len();
    let items = items.into_iter();
    // `extend` is fastest for a known length, but only `for_each` fuses filters into one loop.
    match items.size_hint() {
        (least, Some(most)) if least == most => store.extend(items),
        _ => items.for_each(|item| store.push(item)),
    }
    start..store.len()
}

#[inline]
fn pack(color: Color, alpha: f32) -> u32 {
    let unit = |channel: f32| if channel < 1.0 { channel } else { 1.0 };
    let alpha = if color.a > 0.0 { unit(color.a) * alpha } else { 0.0 };
    let [r, g, b] = [color.r, color.g, color.b].map(|channel| unit(channel) * alpha);
    u32::from_le_bytes(Color::rgba(r, g, b, alpha).to_rgba8())
}

// Returned through memory, a quad stalls the loop that reads it back.
#[inline(always)]
fn place_quad(quad: Quad, transform: Transform, alpha: f32) -> QuadInstance {
    QuadInstance {
        center: transform.apply(quad.center),
        across: transform.apply_to_vector(quad.direction * (0.5 * quad.size.x)),
        down: transform.apply_to_vector(quad.direction.perp() * (0.5 * quad.size.y)),
        color: pack(quad.color, alpha),
    }
}

/// The part of a sprite whose source lies within the image, in the place that it would have had.
#[cold]
fn crop(SpriteInstance { quad, source }: SpriteInstance, image: &Image) -> Option<SpriteInstance> {
    let valid = source.position().is_finite() && source.size().is_finite();
    let kept = source.intersection(image.bounds()).filter(|_| valid)?;
    let (share, shift) =
        (kept.size() / source.size(), (kept.center() - source.center()) / source.size());
    let center = quad.center + 2.0 * (quad.across * shift.x + quad.down * shift.y);
    let quad =
        QuadInstance { center, across: quad.across * share.x, down: quad.down * share.y, ..quad };
    Some(SpriteInstance { quad, source: kept })
}

/// Appends a segment for each pair of (position, half width, colour), cut to meet its neighbours.
fn join_ribbon(
    mut points: impl Iterator<Item = (Vec2, f32, u32)>,
    segments: &mut Vec<RibbonSegment>,
) {
    let first = segments.len();
    let Some(mut from) = points.next() else { return };
    for to in points {
        let step = to.0 - from.0;
        // A step much shorter than a pixel has no direction to speak of.
        if step.length_squared() < 0.01 {
            continue;
        }
        let direction = step.normalize();
        let mut start_cut = direction;
        // Past a turn of 120°, a shared cut would run far out, so the two just overlap.
        if let Some(before) =
            segments[first..].last_mut().filter(|b| b.cuts[1].dot(direction) > -0.5)
        {
            start_cut = (before.cuts[1] + direction).normalize();
            before.cuts[1] = start_cut;
        }
        segments.push(RibbonSegment {
            ends: [from.0, to.0],
            cuts: [start_cut, direction],
            half_widths: [from.1, to.1],
            colors: [from.2, to.2],
        });
        from = to;
    }
}

//! Puts tiles on the canvas so that neighbours leave no gap.
//!
//! Renderers give an upright sprite hard edges, but far from the origin two `f32` sums for one edge
//! can round to different pixels. So edges are worked out in `f64`, and put on a fine grid on which
//! the renderers' sums are exact. Tiles whose edges are soft are grown until they overlap.

use crate::tileset::Placement;
use emberloop_canvas::list::{QuadInstance, SpriteInstance};
use emberloop_canvas::{Canvas, Image, Pixmap, device};
use emberloop_core::{Color, Rect, Vec2};
use glam::{DAffine2, DVec2};
use std::sync::LazyLock;

/// The steps of that grid in a device pixel.
const STEPS: f64 = 64.0;
const BATCH: usize = 32;

static WHITE: LazyLock<Image> = LazyLock::new(|| {
    Image::from_fn(1, 1, |_, _| Color::WHITE).expect("one pixel is within the limits")
});

pub(super) struct Painter<'a> {
    canvas: &'a mut Canvas,
    origin: Vec2,
    to_device: DAffine2,
    /// How far each side is moved outward, in device pixels.
    growth: f64,
    /// Into how many parts a device pixel is cut, for edges.
    steps: f64,
    clip: Option<Rect>,
    tint: (Color, u32),
    image: Option<&'a Image>,
    sprites: [SpriteInstance; BATCH],
    count: usize,
}

impl<'a> Painter<'a> {
    /// Placements are measured from `origin`.
    pub fn new(canvas: &'a mut Canvas, origin: Vec2) -> Self {
        let to_device = DAffine2::from_cols_array(&device::exact_transform(canvas))
            * DAffine2::from_translation(origin.as_dvec2());
        let [a, b, c, d] = to_device.matrix2.to_cols_array().map(f64::abs);
        let is_upright = (b + c).min(a + d) < 1e-6 * (a + b + c + d);
        let quad =
            QuadInstance { center: Vec2::ZERO, across: Vec2::ZERO, down: Vec2::ZERO, color: 0 };
        let sprites = [SpriteInstance { quad, source: Rect::default() }; BATCH];
        // A turned sprite fades over a pixel.
        let growth = if is_upright { 0.0 } else { 0.5 };
        let tint = (Color::WHITE.with_alpha(0.0), 0);
        Self {
            canvas,
            origin,
            to_device,
            growth,
            steps: STEPS,
            clip: None,
            tint,
            image: None,
            sprites,
            count: 0,
        }
    }

    /// Cuts upright placements to a rectangle, if there is one.
    pub fn clipped(mut self, clip: Option<Rect>) -> Self {
        self.clip = clip.map(|clip| clip.translate(-self.origin));
        self
    }

    /// For tiles that meet along the edges of their pictures, and not of their rectangles.
    pub fn interlocking(mut self) -> Self {
        let scale = self.scale();
        if self.growth == 0.0 && scale.abs_diff_eq(Vec2::ONE, 1e-6) {
            self.steps = 1.0;
        } else if self.canvas.image_smoothing_enabled() {
            // Smoothing spreads an edge over one pixel of the image, or two of the device.
            self.growth = f64::from(scale.max_element().max(2.0)) * 0.75;
        } else {
            self.growth = self.growth.max(0.125);
        }
        self
    }

    /// Whether neighbours overlap by enough to show through each other.
    pub fn overlaps(&self) -> bool {
        self.growth > 0.25
    }

    /// The device pixels in one of the map's, along each of its axes.
    pub fn scale(&self) -> Vec2 {
        let axes = self.to_device.matrix2;
        DVec2::new(axes.x_axis.length(), axes.y_axis.length()).as_vec2()
    }

    pub fn fill(&mut self, placement: Placement, color: Color) {
        self.draw(&WHITE, WHITE.bounds(), placement, color);
    }

    #[inline]
    pub fn draw(
        &mut self,
        image: &'a Image,
        mut source: Rect,
        mut placement: Placement,
        tint: Color,
    ) {
        let size = image.size();
        if self.clip.is_some() || source.right() > size.x || source.bottom() > size.y {
            let Some(cut) = crop(source, placement, image.bounds(), self.clip) else { return };
            (source, placement) = cut;
        }
        if self.count == BATCH || self.image.is_none_or(|last| !std::ptr::eq(last, image)) {
            self.flush();
            self.image = Some(image);
        }
        if tint != self.tint.0 {
            self.tint =
                (tint, Pixmap::premultiply(tint.fade(self.canvas.global_alpha()).to_rgba8()));
        }
        let mut center = self.to_device.transform_point2(placement.center.as_dvec2());
        let mut sides = [placement.across, placement.down]
            .map(|side| self.to_device.transform_vector2(side.as_dvec2()));
        let [across, down] = sides.map(DVec2::abs);
        if self.growth > 0.0 {
            sides = sides.map(|side| side * (1.0 + self.growth / side.length()));
        } else if (across.y + down.x).min(across.x + down.y) < 1e-3 {
            // The bias keeps ties away from the round numbers that a camera is likely to give.
            let snap = |edge: DVec2| (edge * self.steps + 0.5063).floor() / self.steps;
            let (min, max) = (snap(center - across - down), snap(center + across + down));
            center = (min + max) / 2.0;
            let half = (max - min) / 2.0;
            let is_level = across.x + down.y > across.y + down.x;
            let axes = if is_level { [DVec2::X, DVec2::Y] } else { [DVec2::Y, DVec2::X] };
            sides = [0, 1].map(|side| axes[side] * half.copysign(sides[side]));
        }
        let [across, down] = sides.map(|side| side.as_vec2());
        let quad = QuadInstance { center: center.as_vec2(), across, down, color: self.tint.1 };
        self.sprites[self.count] = SpriteInstance { quad, source };
        self.count += 1;
    }

    fn flush(&mut self) {
        if let Some(image) = self.image {
            device::draw_sprites(
                self.canvas,
                image,
                &self.sprites[..std::mem::take(&mut self.count)],
            );
        }
    }
}

impl Drop for Painter<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}

/// The part of a sprite that is within its image and the clip.
fn crop(
    source: Rect,
    placement: Placement,
    image: Rect,
    clip: Option<Rect>,
) -> Option<(Rect, Placement)> {
    let mut kept = source.intersection(image)?;
    let Placement { center, across, down } = placement;
    if let Some(clip) = clip.filter(|_| across.y == 0.0 && down.x == 0.0) {
        let per_pixel = source.size() / (2.0 * (across + down));
        let in_source = |point: Vec2| source.center() + (point - center) * per_pixel;
        let [first, _, last, _] = clip.corners().map(in_source);
        kept = kept.intersection(Rect::from_corners(first, last))?;
    }
    if kept == source {
        return Some((source, placement));
    }
    let share = kept.size() / source.size();
    let center = placement.at((kept.center() - source.position()) / source.size());
    Some((kept, Placement { center, across: across * share.x, down: down * share.y }))
}

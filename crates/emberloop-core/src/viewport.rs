//! Where a game's logical pixels land on a surface.

use crate::{Rect, Transform, Vec2};

/// A side that follows the surface stays within this factor of its design, with bars beyond, so
/// that a window dragged to a sliver does not give a game millions of logical pixels to fill.
const MAX_GROWTH: f32 = 8.0;

/// How a game meets a window or screen of another size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ViewportMode {
    /// As large as fits, in proportion, with bars at two sides.
    #[default]
    Fit,
    /// Covers the surface, in proportion, cut off at two sides.
    Fill,
    /// Covers the surface exactly, out of proportion.
    Stretch,
    /// The logical size follows the surface: its device pixels over its scale factor.
    Resize,
    /// As `Fit`, by a whole factor, for pixel art. A surface too small for 1 gets `Fit`.
    WholePixel,
    /// Covers the surface, in proportion, with the whole design in view: the logical size grows
    /// along the axis that has room to spare, up to 8 times.
    Expand,
    /// As `Expand`, with the design's sides swapped while the surface is turned the other way, so
    /// that turning a phone leaves everything the same size.
    ExpandEitherWay,
    /// Covers the surface, in proportion. The logical width is the design's, and the height
    /// follows the surface, from an eighth of the design's to 8 times it.
    FixedWidth,
    /// As `FixedWidth`, with the design's height and a width that follows.
    FixedHeight,
}

/// The area that a host draws on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Surface {
    /// The width in device pixels.
    pub width: u32,
    /// The height in device pixels.
    pub height: u32,
    /// The device pixels across one of the system's own logical pixels.
    pub scale_factor: f32,
    /// The device pixels under notches and system bars: left, top, right and bottom.
    pub insets: [f32; 4],
}

impl Surface {
    /// A surface with scale factor 1 and nothing over it.
    pub fn new(width: u32, height: u32) -> Self {
        Self { width, height, scale_factor: 1.0, insets: [0.0; 4] }
    }

    /// Whether it has no pixels, as a minimised window on some systems.
    pub fn is_empty(&self) -> bool {
        self.width == 0 || self.height == 0
    }
}

/// The mapping between a game's logical pixels and a surface's device pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The game's logical size.
    pub size: Vec2,
    /// The logical area that is on the surface and clear of its insets.
    pub safe_area: Rect,
    /// The whole device pixels that the game covers.
    pub clip: Rect,
    /// The device pixels to a logical pixel, on each axis.
    pub scale: Vec2,
    offset: Vec2,
}

impl Viewport {
    /// Places a game designed for `design` logical pixels. An empty surface counts as one pixel.
    pub fn new(mode: ViewportMode, design: Vec2, surface: &Surface) -> Self {
        let pixels = Vec2::new(surface.width as f32, surface.height as f32).max(Vec2::ONE);
        let is_turned = (pixels.x - pixels.y) * (design.x - design.y) < 0.0;
        let swaps = mode == ViewportMode::ExpandEitherWay && is_turned;
        let design = if swaps { Vec2::new(design.y, design.x) } else { design };
        let ratio = pixels / design;
        let fit = ratio.min_element();
        let (size, scale) = match mode {
            ViewportMode::WholePixel if fit >= 1.0 => (design, Vec2::splat(fit.floor())),
            ViewportMode::Fit | ViewportMode::WholePixel => (design, Vec2::splat(fit)),
            ViewportMode::Fill => (design, Vec2::splat(ratio.max_element())),
            ViewportMode::Stretch => (design, ratio),
            ViewportMode::Expand | ViewportMode::ExpandEitherWay => follow(design, pixels, fit),
            ViewportMode::FixedWidth => follow(design, pixels, ratio.x),
            ViewportMode::FixedHeight => follow(design, pixels, ratio.y),
            ViewportMode::Resize => {
                let factor = Some(surface.scale_factor).filter(|f| f.is_normal() && *f > 0.0);
                let factor = factor.unwrap_or(1.0);
                (pixels / factor, Vec2::splat(factor))
            }
        };
        // Whole pixels keep the game's edges crisp. The margin absorbs rounding in `scale`.
        let covered = (size * scale + 0.01).floor().max(Vec2::ONE);
        let offset = ((pixels - covered) * 0.5).floor();
        let content = Rect::from_corners(offset, offset + covered);
        let clip = content.intersection(Rect::from_corners(Vec2::ZERO, pixels)).unwrap_or(content);

        // Measured inward from the game's edges, so that an edge left clear stays exact.
        let [left, top, right, bottom] = surface.insets.map(|inset| inset.max(0.0));
        let near = ((Vec2::new(left, top) - offset) / scale).clamp(Vec2::ZERO, size);
        let cut = ((Vec2::new(right, bottom) + offset + covered - pixels) / scale).max(Vec2::ZERO);
        let safe_area = Rect::from_corners(near, (size - cut).max(near));
        Self { size, safe_area, clip, scale, offset }
    }

    /// The same placement on a target with `factor` times as many pixels across.
    pub fn scaled(&self, factor: f32) -> Self {
        let offset = (self.offset * factor).round();
        let near = offset.max(Vec2::ZERO);
        let clip = Rect::from_corners(near, near + Self::scaled_pixels(self.clip.size(), factor));
        Self { clip, scale: self.scale * factor, offset, ..*self }
    }

    /// The whole pixels in `factor` times `size`. Rounding up would leave a row that the game only
    /// partly covers.
    pub fn scaled_pixels(size: Vec2, factor: f32) -> Vec2 {
        (size * factor + 0.01).floor().max(Vec2::ONE)
    }

    /// From logical to device pixels.
    pub fn transform(&self) -> Transform {
        Transform::new(self.scale.x, 0.0, 0.0, self.scale.y, self.offset.x, self.offset.y)
    }

    /// The logical position of a device position. Over a bar, it lies outside the game.
    pub fn to_logical(&self, device: Vec2) -> Vec2 {
        (device - self.offset) / self.scale
    }
}

/// The logical size that covers `pixels` at `scale`, and the scale at which it fits.
fn follow(design: Vec2, pixels: Vec2, scale: f32) -> (Vec2, Vec2) {
    // The side that set the scale stays exact.
    let exact = Vec2::select((pixels / design).cmpeq(Vec2::splat(scale)), design, pixels / scale);
    let size = exact.clamp(design / MAX_GROWTH, design * MAX_GROWTH);
    (size, Vec2::splat(if size == exact { scale } else { (pixels / size).min_element() }))
}

#[cfg(test)]
mod tests {
    use super::ViewportMode::*;
    use super::*;
    use proptest::prelude::*;

    const DESIGN: Vec2 = Vec2::new(100.0, 200.0);

    #[test]
    fn each_mode_places_the_game() {
        let surface = Surface { scale_factor: 2.0, ..Surface::new(500, 500) };
        let place = |mode| Viewport::new(mode, DESIGN, &surface);
        assert_eq!(place(Fit).clip, Rect::new(125.0, 0.0, 250.0, 500.0));
        assert_eq!(place(WholePixel).clip, Rect::new(150.0, 50.0, 200.0, 400.0));
        assert_eq!(place(Fill).safe_area, Rect::new(0.0, 50.0, 100.0, 100.0));
        assert_eq!(place(Stretch).to_logical(Vec2::splat(500.0)), DESIGN);
        assert_eq!(place(Resize).size, Vec2::splat(250.0));
    }

    const FOLLOWERS: [ViewportMode; 4] = [Expand, ExpandEitherWay, FixedWidth, FixedHeight];

    #[test]
    fn a_size_follows_the_surface_along_the_axis_that_its_mode_frees() {
        let sizes = |width, height| {
            let surface = Surface::new(width, height);
            FOLLOWERS.map(|mode| Viewport::new(mode, DESIGN, &surface).size.to_array())
        };
        let tall = [100.0, 300.0];
        assert_eq!(sizes(300, 900), [tall, tall, tall, [900.0 / 13.5, 200.0]]);
        let wide = [800.0, 200.0];
        assert_eq!(sizes(1600, 400), [wide, [400.0, 100.0], [100.0, 25.0], wide]);
    }

    #[test]
    fn a_sliver_gets_bars_and_not_an_endless_game() {
        for mode in FOLLOWERS {
            for (width, height) in [(1, 8192), (8192, 1), (0, 0), (1, 1)] {
                let viewport = Viewport::new(mode, DESIGN, &Surface::new(width, height));
                let size = viewport.size;
                assert!(size.min_element() >= 12.5 && size.max_element() <= 1600.0, "{size}");
                assert!(viewport.scale.x.is_normal() && !viewport.scaled(0.1).clip.is_empty());
            }
        }
    }

    #[test]
    fn a_bar_absorbs_a_notch() {
        let surface = Surface { insets: [0.0, 60.0, 0.0, 20.0], ..Surface::new(200, 480) };
        let viewport = Viewport::new(Fit, DESIGN, &surface);
        assert_eq!(viewport.safe_area, Rect::new(0.0, 10.0, 100.0, 190.0));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_size_that_follows_leaves_no_hairline(width in 2100..8192u32, height in 2100..8192u32, factor in 0.05..1.0f32) {
            let pixels = Vec2::new(width as f32, height as f32);
            for mode in FOLLOWERS {
                let whole = Viewport::new(mode, DESIGN, &Surface::new(width, height));
                prop_assert!(whole.size.x == 100.0 || whole.size.y == 200.0 || mode == ExpandEitherWay);
                for (viewport, pixels) in [(whole, pixels), (whole.scaled(factor), Viewport::scaled_pixels(pixels, factor))] {
                    prop_assert_eq!(viewport.clip, Rect::from_corners(Vec2::ZERO, pixels));
                    prop_assert!(viewport.transform().apply(viewport.size).cmpgt(pixels - 0.02).all());
                }
            }
        }

        #[test]
        fn the_mapping_inverts_and_only_fill_hides_anything(width in 0..4000u32, height in 0..4000u32, mode in 0..9usize) {
            let mode = [&[Fit, Fill, Stretch, Resize, WholePixel][..], &FOLLOWERS].concat()[mode];
            let viewport = Viewport::new(mode, DESIGN, &Surface::new(width, height));
            let point = Vec2::new(30.0, 70.0);
            prop_assert!(viewport.to_logical(viewport.transform().apply(point)).distance(point) < 0.1);
            if mode != Fill {
                prop_assert_eq!(viewport.safe_area, Rect::from_corners(Vec2::ZERO, viewport.size));
            }
        }
    }
}

//! From a font's outlines to glyphs, by rules that every provider shares.

use emberloop_canvas::text::Glyph;
use kurbo::{Affine, BezPath, Rect, Shape, Stroke, StrokeOpts};

/// How much wider the stems of a font with no bold face are made, in ems.
const FAKE_BOLD: f64 = 0.03;

/// From a font's units, y up, to ems, y down, leaning right by `slant` degrees.
pub(crate) fn to_ems(units_per_em: u16, slant: f32) -> Affine {
    let unit = 1.0 / f64::from(units_per_em.max(1));
    Affine::new([unit, 0.0, f64::from(slant).to_radians().tan() * unit, -unit, 0.0, 0.0])
}

/// The glyph of a path in ems that winds either way.
pub(crate) fn plain(mut path: BezPath, fake_bold: bool) -> Glyph {
    if path.area() < 0.0 {
        path = path.reverse_subpaths();
    }
    if fake_bold {
        path.extend(kurbo::stroke(&path, &Stroke::new(FAKE_BOLD), &StrokeOpts::default(), 1e-3));
    }
    Glyph::outline(path)
}

/// What stands for a missing character in a font whose own glyph for that is blank, and `advance`
/// ems wide.
pub(crate) fn empty_box(advance: f64) -> Glyph {
    let outer = Rect::new(0.1, -0.76, advance.clamp(0.4, 1.0) - 0.1, 0.04);
    let mut path = outer.to_path(0.0);
    path.extend(outer.inset(-0.06).to_path(0.0).reverse_subpaths());
    Glyph::outline(path)
}

/// A path that a font reader draws into.
#[derive(Default)]
pub(crate) struct Pen(pub BezPath);

/// The two readers' traits have the same methods.
macro_rules! pen {
    ($reader:path) => {
        impl $reader for Pen {
            fn move_to(&mut self, x: f32, y: f32) {
                self.0.move_to((x, y));
            }

            fn line_to(&mut self, x: f32, y: f32) {
                self.0.line_to((x, y));
            }

            fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
                self.0.quad_to((cx, cy), (x, y));
            }

            fn curve_to(&mut self, c1x: f32, c1y: f32, c2x: f32, c2y: f32, x: f32, y: f32) {
                self.0.curve_to((c1x, c1y), (c2x, c2y), (x, y));
            }

            fn close(&mut self) {
                self.0.close_path();
            }
        }
    };
}

pen!(ttf_parser::OutlineBuilder);
#[cfg(feature = "shaping")]
pen!(skrifa::outline::OutlinePen);

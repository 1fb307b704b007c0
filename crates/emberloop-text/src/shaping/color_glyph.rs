//! Glyphs that a font paints in layers of colour (the COLR table), as most emoji fonts do.

use super::glyph::Source;
use emberloop_canvas::text::ColorNode;
use emberloop_canvas::{Composite, Gradient, Style};
use emberloop_core::{Color, Lerp, Vec2};
use kurbo::{Affine, BezPath, Rect, Shape};
use skrifa::color::{Brush, ColorPainter, ColorStop, CompositeMode, Extend, Transform};
use skrifa::raw::types::BoundingBox;
use skrifa::{GlyphId, MetadataProvider};
use std::sync::Arc;

/// Far larger than any glyph, in ems: what a fill covers when only clips bound it.
const EVERYTHING: Rect = Rect::new(-8.0, -8.0, 8.0, 8.0);
/// How often a gradient repeats to either side. More would be finer than a glyph's pixels.
const MAX_PERIODS: f32 = 128.0;

pub(super) fn read(source: &Source, id: GlyphId) -> Option<Arc<[ColorNode]>> {
    let glyph = source.font.color_glyphs().get(id)?;
    let colors = source.font.color_palettes().get(0).map_or_else(Vec::new, |palette| {
        palette.colors().iter().map(|c| Color::rgba8(c.red, c.green, c.blue, c.alpha)).collect()
    });
    let open = vec![ColorNode::Layer(Composite::SourceOver, Vec::new())];
    let mut painter = Painter { source, colors, transforms: Vec::new(), open };
    glyph.paint(source.coords, &mut painter).ok()?;
    Some(std::mem::take(painter.children()?).into())
}

struct Painter<'a> {
    source: &'a Source<'a>,
    colors: Vec<Color>,
    transforms: Vec<Affine>,
    /// The clips and layers that have begun and not ended, outermost first.
    open: Vec<ColorNode>,
}

impl Painter<'_> {
    fn transform(&self) -> Affine {
        self.transforms.last().copied().unwrap_or(self.source.to_ems)
    }

    fn children(&mut self) -> Option<&mut Vec<ColorNode>> {
        match self.open.last_mut()? {
            ColorNode::Clip(_, children) | ColorNode::Layer(_, children) => Some(children),
            ColorNode::Fill { .. } => None,
        }
    }

    fn add(&mut self, node: ColorNode) {
        if let Some(children) = self.children() {
            children.push(node);
        }
    }

    fn close(&mut self) {
        if let Some(node) = self.open.pop() {
            self.add(node);
        }
    }

    fn outline(&self, id: GlyphId) -> BezPath {
        self.transform() * self.source.outline(id).unwrap_or_default()
    }

    fn add_fill(&mut self, path: BezPath, paint: Brush, brush: Affine) {
        let color = |index: u16| self.colors.get(usize::from(index)).copied();
        // The gradient spans `range` of the font's own, whose stops are from 0 to 1.
        let with_stops = |gradient: Gradient, stops: &[ColorStop], extend, range: [f32; 2]| {
            let stop_color = |stop: &ColorStop| {
                color(stop.palette_index).unwrap_or(Color::BLACK).fade(stop.alpha)
            };
            let stops = Vec::from_iter(stops.iter().map(|stop| (stop.offset, stop_color(stop))));
            let spread = spread(&stops, extend, range).into_iter();
            let filled = spread.fold(gradient, |g, (offset, color)| g.stop(offset, color));
            (Some(Style::from(filled)), 1.0)
        };
        let (area, path) = (path.control_box(), path.into_elements());
        let area = brush.inverse().transform_rect_bbox(area);
        let corners =
            [(area.x0, area.y0), (area.x1, area.y0), (area.x0, area.y1), (area.x1, area.y1)]
                .map(|(x, y)| Vec2::new(x as f32, y as f32));
        let (style, alpha) = match paint {
            Brush::Solid { palette_index, alpha } => {
                (color(palette_index).map(Style::from), alpha.clamp(0.0, 1.0))
            }
            Brush::LinearGradient { p0, p1, color_stops, extend } => {
                let (start, way) = (Vec2::new(p0.x, p0.y), Vec2::new(p1.x - p0.x, p1.y - p0.y));
                let offsets = corners.map(|at| (at - start).dot(way) / way.length_squared());
                let range = periods(extend, offsets);
                let [from, to] = range.map(|offset| start + way * offset);
                with_stops(Gradient::linear(from.x, from.y, to.x, to.y), color_stops, extend, range)
            }
            Brush::RadialGradient { c0, r0, c1, r1, color_stops, extend } => {
                let (start, way) = (Vec2::new(c0.x, c0.y), Vec2::new(c1.x - c0.x, c1.y - c0.y));
                let (radius, growth) = (r0.max(0.0), r1.max(0.0) - r0.max(0.0));
                // A circle's rim passes a point at no less than this speed.
                let speed = (growth.abs() - way.length()).abs().max(1e-6);
                let furthest = corners.iter().fold(0.0, |most, at| at.distance(start).max(most));
                let reach = (furthest + radius) / speed;
                // The circles end where their radius would be negative.
                let range = periods(extend, [-reach, reach]).map(|offset| {
                    if radius + growth * offset < 0.0 { -radius / growth } else { offset }
                });
                let [(from, inner), (to, outer)] =
                    range.map(|offset| (start + way * offset, (radius + growth * offset).max(0.0)));
                let gradient = Gradient::radial(from.x, from.y, inner, to.x, to.y, outer);
                with_stops(gradient, color_stops, extend, range)
            }
            Brush::SweepGradient { c0, start_angle, end_angle, color_stops, extend } => {
                // These angles run the other way round from the font's axes.
                let sweep = Gradient::conic(start_angle.to_radians(), c0.x, -c0.y);
                let range = [0.0, 360.0 / (end_angle - start_angle).max(1e-3)];
                let (style, alpha) = with_stops(sweep, color_stops, extend, range);
                return self.add(ColorNode::Fill {
                    path,
                    style,
                    brush: brush * Affine::FLIP_Y,
                    alpha,
                });
            }
        };
        self.add(ColorNode::Fill { path, style, brush, alpha });
    }
}

/// The offsets that a gradient must span to reach all of `offsets`.
fn periods<const N: usize>(extend: Extend, offsets: [f32; N]) -> [f32; 2] {
    let needed = offsets.into_iter().filter(|_| matches!(extend, Extend::Repeat | Extend::Reflect));
    let [low, high] = needed.fold([0.0f32, 1.0], |[low, high], at| [low.min(at), high.max(at)]);
    [low.max(-MAX_PERIODS).floor(), high.min(MAX_PERIODS).ceil()]
}

/// The stops of a gradient from `low` to `high` of one that goes on as `extend` says. Canvas's own
/// gradients can only pad.
fn spread(stops: &[(f32, Color)], extend: Extend, [low, high]: [f32; 2]) -> Vec<(f32, Color)> {
    let [first, end] = periods(extend, [low, high]).map(|period| period as i32);
    let mut spread = Vec::new();
    for period in first..end {
        let is_mirrored = extend == Extend::Reflect && period % 2 != 0;
        let start = spread.len();
        spread.extend(stops.iter().map(|&(offset, color)| {
            let along = period as f32 + if is_mirrored { 1.0 - offset } else { offset };
            ((along - low) / (high - low), color)
        }));
        if is_mirrored {
            spread[start..].reverse();
        }
    }
    // A ramp that crosses either end is cut there.
    let at_edge = |edge: f32| {
        let pair = spread.windows(2).find(|pair| pair[0].0 < edge && edge < pair[1].0)?;
        Some((edge, pair[0].1.lerp(pair[1].1, (edge - pair[0].0) / (pair[1].0 - pair[0].0))))
    };
    let within = spread.iter().copied().filter(|(offset, _)| (0.0..=1.0).contains(offset));
    at_edge(0.0).into_iter().chain(within).chain(at_edge(1.0)).collect()
}

fn affine(t: Transform) -> Affine {
    Affine::new([t.xx, t.yx, t.xy, t.yy, t.dx, t.dy].map(f64::from))
}

impl ColorPainter for Painter<'_> {
    fn push_transform(&mut self, transform: Transform) {
        self.transforms.push(self.transform() * affine(transform));
    }

    fn pop_transform(&mut self) {
        self.transforms.pop();
    }

    fn push_clip_glyph(&mut self, id: GlyphId) {
        self.open.push(ColorNode::Clip(self.outline(id).into_elements(), Vec::new()));
    }

    fn push_clip_box(&mut self, area: BoundingBox<f32>) {
        let [x0, y0, x1, y1] = [area.x_min, area.y_min, area.x_max, area.y_max].map(f64::from);
        let path = self.transform() * Rect::new(x0, y0, x1, y1).to_path(0.0);
        self.open.push(ColorNode::Clip(path.into_elements(), Vec::new()));
    }

    fn pop_clip(&mut self) {
        self.close();
    }

    fn fill(&mut self, brush: Brush) {
        self.add_fill(EVERYTHING.to_path(0.0), brush, self.transform());
    }

    fn fill_glyph(&mut self, id: GlyphId, brush_transform: Option<Transform>, brush: Brush) {
        let transform = self.transform() * brush_transform.map_or(Affine::IDENTITY, affine);
        self.add_fill(self.outline(id), brush, transform);
    }

    fn push_layer(&mut self, mode: CompositeMode) {
        // The font's modes are the web's operators in the order of its specification, after three
        // that clear, copy and keep.
        use Composite as C;
        #[rustfmt::skip]
        const OPERATORS: [Composite; 25] = [
            C::SourceOver, C::DestinationOver, C::SourceIn, C::DestinationIn, C::SourceOut,
            C::DestinationOut, C::SourceAtop, C::DestinationAtop, C::Xor, C::Lighter, C::Screen,
            C::Overlay, C::Darken, C::Lighten, C::ColorDodge, C::ColorBurn, C::HardLight,
            C::SoftLight, C::Difference, C::Exclusion, C::Multiply, C::Hue, C::Saturation, C::Color,
            C::Luminosity,
        ];
        let listed = (mode as usize).checked_sub(3).and_then(|index| OPERATORS.get(index));
        self.open.push(ColorNode::Layer(listed.copied().unwrap_or(C::Copy), Vec::new()));
    }

    fn pop_layer(&mut self) {
        self.close();
    }
}

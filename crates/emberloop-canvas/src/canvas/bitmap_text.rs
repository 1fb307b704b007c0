//! Drawing the glyphs of bitmap fonts.

use super::Canvas;
use super::batches::append;
use crate::geometry::{point, to_vec2};
use crate::list::{Draw, GlyphInstance, GlyphStyle, Instance, QuadInstance, SpriteInstance};
use crate::path::rect_elements;
use crate::text::bitmap::{Letters, Picture, Run, Sampling, Tone};
use crate::{Composite, PixelRect, Style};
use emberloop_core::{Color, Vec2};
use kurbo::{Affine, Point};
use std::sync::PoisonError;

/// A glyph with more device pixels along a side is not worth a mask of its size.
const MAX_MASK_SIDE: f64 = 256.0;

/// Where one font's pixels land on the device.
#[derive(Clone, Copy)]
struct Grid {
    /// The start of the baseline.
    origin: Point,
    /// The steps for one of its pixels.
    across: kurbo::Vec2,
    down: kurbo::Vec2,
    /// Whether each glyph starts on a whole device pixel.
    is_snapped: bool,
    /// Whether its pixels blend with their neighbours.
    is_smooth: bool,
    /// Whether it is upright and in proportion, at a size that is likely to last.
    is_steady: bool,
}

impl Grid {
    fn new(canvas: &Canvas, run: &Run, from_ems: Affine) -> Self {
        let (size, smoothing) = (f64::from(run.font.size), canvas.state.smoothing);
        let [a, b, c, d, x, y] = from_ems.pre_scale(1.0 / size).as_coeffs();
        let is_upright = b.abs() + c.abs() < 1e-5;
        let is_whole = |scale: f64| scale.abs() > 0.5 && (scale - scale.round()).abs() < 1e-4;
        // Between pixels, a glyph that could be exact would be blurred, and one that is not smoothed
        // would change its shape from place to place.
        let is_exact = is_upright && is_whole(a) && is_whole(d);
        let is_snapped = is_exact || (is_upright && !smoothing);
        let [a, b, c, d] = if is_exact { [a.round(), 0.0, 0.0, d.round()] } else { [a, b, c, d] };
        let is_even = is_upright && a * size > 1.0 && (a - d).abs() < 1e-4 * a;
        let is_steady = is_even && (is_exact || canvas.is_steady_size(a * size));
        let x = if is_snapped { snap(x) } else { x };
        let origin = Point::new(x, if is_snapped || is_steady { snap(y) } else { y });
        let is_smooth = smoothing && !(is_exact && a * d * a * d == 1.0);
        Self {
            origin,
            across: (a, b).into(),
            down: (c, d).into(),
            is_snapped,
            is_smooth,
            is_steady,
        }
    }

    /// The corner of a glyph's ink.
    #[inline]
    fn corner(&self, pen: f64, picture: &Picture) -> Point {
        let own = point(picture.corner);
        let mut along = self.across * (pen + own.x);
        if self.is_snapped {
            along.x = snap(along.x);
        }
        self.origin + along + self.down * own.y
    }

    #[inline]
    fn sprite(&self, pen: f64, picture: &Picture, color: u32) -> SpriteInstance {
        let source = if self.is_smooth { picture.place.cell } else { picture.place.ink };
        let [across, down] = [self.across, self.down].map(|step| to_vec2(step.to_point()));
        let (middle, half) = (source.center() - picture.place.ink.position(), source.size() * 0.5);
        let center: Vec2 = to_vec2(self.corner(pen, picture)) + across * middle.x + down * middle.y;
        let quad = QuadInstance { center, across: across * half.x, down: down * half.y, color };
        SpriteInstance { quad, source }
    }
}

/// The nearest whole number. Centred text often starts at a half, which errors must not tip.
#[inline]
fn snap(at: f64) -> f64 {
    // `floor` is a library call on baseline x86-64.
    const SHIFT: f64 = (3u64 << 51) as f64;
    at + 1e-3 + SHIFT - SHIFT
}

impl Letters for Vec<Run> {
    fn draw(&self, canvas: &mut Canvas, from_ems: Affine, is_stroked: bool) {
        for run in self.iter().filter(|run| !run.pictures.is_empty()) {
            let grid = Grid::new(canvas, run, from_ems);
            if is_stroked { canvas.stroke_run(run, grid) } else { canvas.fill_run(run, grid) }
        }
    }

    fn bytes(&self) -> usize {
        self.iter().map(|run| size_of::<Run>() + size_of_val(&run.pictures[..])).sum()
    }
}

impl Canvas {
    fn fill_run(&mut self, run: &Run, grid: Grid) {
        if self.suits_masks(run, grid) {
            return self.push_masks(run, grid);
        }
        let Style::Color(color) = self.state.fill else {
            self.paint_run(run, grid);
            let own = Some(self.pack(Color::WHITE));
            return self.push_run(run, grid, [None, own, own]);
        };
        let (tint, own) = (self.pack(color), self.pack(Color::WHITE.with_alpha(color.a)));
        // Black is what the fill starts as, and would leave nothing of a glyph but its shape.
        let is_black = color.r.max(color.g).max(color.b) <= 0.0;
        self.push_run(run, grid, [tint, if is_black { own } else { tint }, own].map(Some));
    }

    /// Whether the run can be drawn from masks of its size, and gains by it.
    fn suits_masks(&self, Run { font, pictures }: &Run, grid: Grid) -> bool {
        let scale = grid.across.x;
        let suits = |picture: &Picture| {
            let side = f64::from(picture.place.ink.size().max_element() + 1.0);
            picture.tone == Tone::Plain && side * scale <= MAX_MASK_SIDE
        };
        let is_faster = match self.state.fill {
            Style::Color(_) => scale != 1.0,
            Style::Gradient(_) => true,
            // A GPU reads glyphs in place of the picture that any other style needs.
            _ => false,
        };
        grid.is_steady && is_faster && pictures.iter().all(|&(_, at)| suits(&font.pictures[at]))
    }

    fn push_masks(&mut self, Run { font, pictures }: &Run, grid: Grid) {
        let Some(brush) = self.brush(false, 1.0) else { return };
        let (scale, is_smooth) = ((grid.across.x * Sampling::UNIT).round() as u32, grid.is_smooth);
        let mut masks = font.masks.lock().unwrap_or_else(PoisonError::into_inner);
        let glyphs = pictures.iter().map(|&(pen, at)| {
            let picture = &font.pictures[at];
            let quarters = snap(4.0 * grid.corner(pen, picture).x) as i64;
            let how = Sampling { scale, quarters: (quarters & 3) as u8, is_smooth };
            let (outline, corner) = masks.get(at, picture, &font.sheets, how);
            let position = Vec2::new((quarters >> 2) as f32, grid.origin.y as f32) + corner;
            GlyphInstance { outline, position }
        });
        let range = append(&mut self.list.glyphs, glyphs);
        let style =
            GlyphStyle { across: Vec2::X, down: Vec2::Y, is_steady: true, pen: None, brush };
        self.push(Draw::Glyphs { range, style });
    }

    /// Paints the box around the plain glyphs on a layer, and keeps what they cover.
    fn paint_run(&mut self, run: &Run, grid: Grid) {
        let pictures = run.pictures.iter().map(|&(pen, at)| (pen, &run.font.pictures[at]));
        let plain = pictures.filter(|(_, picture)| picture.tone == Tone::Plain);
        let boxes = plain.map(|(pen, picture)| grid.sprite(pen, picture, 0).bounds());
        let Some(area) = boxes.reduce(PixelRect::union) else { return };
        self.record_group(1.0, |canvas| {
            let Some(brush) = canvas.brush(false, 1.0) else { return };
            canvas.push_fill(&rect_elements(area.to_kurbo()), brush);
            canvas.state.compositing.operator = Composite::DestinationIn;
            let tints = [Some(u32::MAX), None, None];
            canvas.record_group(1.0, |canvas| canvas.push_run(run, grid, tints));
        });
    }

    /// `tints` are for each [`Tone`] in turn. Glyphs whose tone has none are left out.
    fn push_run(&mut self, Run { font, pictures }: &Run, grid: Grid, tints: [Option<u32>; 3]) {
        let smoothing = std::mem::replace(&mut self.state.smoothing, grid.is_smooth);
        let sheet = |&(_, at): &(f64, usize)| font.pictures[at].place.sheet;
        for batch in pictures.chunk_by(|a, b| sheet(a) == sheet(b)) {
            let sprites = batch.iter().filter_map(|&(pen, at)| {
                let picture = &font.pictures[at];
                Some(grid.sprite(pen, picture, tints[picture.tone as usize]?))
            });
            self.push_sprites(&font.sheets[sheet(&batch[0])], sprites);
        }
        self.state.smoothing = smoothing;
    }

    fn stroke_run(&mut self, Run { font, pictures }: &Run, grid: Grid) {
        let mut path = Vec::new();
        for &(pen, at) in pictures {
            let (picture, Grid { across, down, .. }) = (&font.pictures[at], grid);
            let Point { x, y } = grid.corner(pen, picture);
            let to_device = Affine::new([across.x, across.y, down.x, down.y, x, y]);
            path.extend(font.outline(picture).iter().map(|&element| to_device * element));
        }
        self.stroke_elements(&path, Affine::IDENTITY);
    }
}

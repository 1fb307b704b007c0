//! Colours, gradients, lines and filters, from their words.

use crate::Fault;
use crate::commands::{List, items, pick};
use emberloop_canvas::{Canvas, Filter, Gradient, LineCap, LineJoin, Style};
use emberloop_core::{Color, Vec2};

/// Each stop is sorted in among the others, so a hostile gradient would take quadratic time.
const MAX_STOPS: usize = 1 << 16;
const MAX_FILTERS: usize = 256;

/// A filter's name, and the filter for four amounts and a colour.
type FilterMaker = (&'static str, fn([f32; 4], Color) -> Filter);

pub(crate) const FILTERS: [FilterMaker; 12] = [
    ("blur", |[amount, ..], _| Filter::Blur(amount)),
    ("brightness", |[amount, ..], _| Filter::Brightness(amount)),
    ("contrast", |[amount, ..], _| Filter::Contrast(amount)),
    ("grayscale", |[amount, ..], _| Filter::Grayscale(amount)),
    ("hue-rotate", |[angle, ..], _| Filter::HueRotate(angle)),
    ("invert", |[amount, ..], _| Filter::Invert(amount)),
    ("opacity", |[amount, ..], _| Filter::Opacity(amount)),
    ("saturate", |[amount, ..], _| Filter::Saturate(amount)),
    ("sepia", |[amount, ..], _| Filter::Sepia(amount)),
    ("drop-shadow", |[x, y, blur, _], color| Filter::DropShadow {
        offset: Vec2::new(x, y),
        blur,
        color,
    }),
    ("bloom", |[threshold, blur, strength, _], _| Filter::Bloom { threshold, blur, strength }),
    ("wave", |[x, y, wavelength, phase], _| Filter::Wave {
        amplitude: Vec2::new(x, y),
        wavelength,
        phase,
    }),
];

#[inline(always)]
pub(crate) fn color(word: u32) -> Color {
    let [r, g, b, a] = word.to_le_bytes();
    Color::rgba8(r, g, b, a)
}

pub(crate) fn set_style(canvas: &mut Canvas, is_stroke: bool, style: Style) {
    if is_stroke { canvas.set_stroke_style(style) } else { canvas.set_fill_style(style) }
}

pub(crate) fn gradient(
    kind: u32,
    [a, b, c, d, e, f]: [f32; 6],
    stops: List,
) -> Result<Style, Fault> {
    let gradient = match kind {
        0 => Gradient::linear(a, b, c, d),
        1 => Gradient::radial(a, b, c, d, e, f),
        2 => Gradient::conic(a, b, c),
        _ => return Err(Fault::Unknown("kind of gradient", kind)),
    };
    if stops.len() > 2 * MAX_STOPS {
        return Err(Fault::TooMany("stops"));
    }
    for &[offset, word] in items(stops, "stops")? {
        gradient.add_color_stop(f32::from_bits(offset), color(word));
    }
    Ok(gradient.into())
}

pub(crate) fn set_ends(canvas: &mut Canvas, cap: u32, join: u32) -> Result<(), Fault> {
    canvas.set_line_cap(pick(&[LineCap::Butt, LineCap::Round, LineCap::Square], cap, "cap")?);
    canvas.set_line_join(pick(&[LineJoin::Miter, LineJoin::Round, LineJoin::Bevel], join, "join")?);
    Ok(())
}

pub(crate) fn filters(list: List) -> Result<Vec<Filter>, Fault> {
    let filters = items(list, "filters")?;
    if filters.len() > MAX_FILTERS {
        return Err(Fault::TooMany("filters"));
    }
    let filter = |&[kind, a, b, c, d, word]: &[u32; 6]| {
        Ok(pick(&FILTERS, kind, "filter")?.1([a, b, c, d].map(f32::from_bits), color(word)))
    };
    filters.iter().map(filter).collect()
}

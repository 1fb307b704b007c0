//! One glyph's pixels, taken from a page.

use crate::{ImageData, PixelRect, Pixmap};

/// How far, of 255, a pixel may be from white, black or grey and still count as that. Pages that
/// were squeezed into a palette are never exact.
const TOLERANCE: u8 = 20;

/// Where a page keeps a glyph. A channel is 0 to 3, for red, green, blue and alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channels {
    /// It is an ordinary picture.
    All,
    /// One channel is its coverage.
    Coverage(usize),
    /// One channel's lower half is the coverage of a black outline, and its upper half that of the
    /// white glyph over it.
    Outlined(usize),
}

/// How much colour of its own a glyph has, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Tone {
    /// It is white, and takes the fill style.
    Plain,
    /// It has greys, such as an outline, and a fill colour other than black multiplies it.
    Shaded,
    /// It keeps its colours.
    Colored,
}

/// A glyph's picture, without its empty margins.
pub struct Cut {
    pub(super) pixmap: Pixmap,
    /// The margins that were dropped at the left and the top, in pixels.
    pub(super) margin: [i32; 2],
    pub(super) tone: Tone,
    pub(super) is_black: bool,
}

impl Cut {
    /// The most pixels along a side of the area that is cut.
    pub const MAX_SIDE: u32 = 2048;

    /// What `area` of the page shows, unless that is nothing or the area is over the limit.
    pub fn new(page: &ImageData, area: PixelRect, channels: Channels) -> Option<Self> {
        if area.width().max(area.height()) > Self::MAX_SIDE {
            return None;
        }
        let pixel = |x: i32, y: i32| match (channels, page.pixel(x, y)) {
            (Channels::All, rgba) => rgba,
            (Channels::Coverage(channel), rgba) => [255, 255, 255, rgba[channel]],
            (Channels::Outlined(channel), rgba) => match rgba[channel] {
                outline @ ..128 => [0, 0, 0, 2 * outline + outline / 64],
                glyph => {
                    let grey = 2 * (glyph - 128) + (glyph - 128) / 64;
                    [grey, grey, grey, 255]
                }
            },
        };
        let places = |area: PixelRect| {
            (area.top..area.bottom).flat_map(move |y| (area.left..area.right).map(move |x| (x, y)))
        };
        let inked = places(area).filter(|&(x, y)| pixel(x, y)[3] > 0);
        let ink =
            inked.map(|(x, y)| PixelRect::new(x, y, x + 1, y + 1)).reduce(PixelRect::union)?;
        let mut pixmap = Pixmap::new(ink.width(), ink.height());
        let (mut tone, mut is_black) = (Tone::Plain, true);
        for (stored, (x, y)) in pixmap.pixels_mut().iter_mut().zip(places(ink)) {
            let straight @ [red, green, blue, alpha] = pixel(x, y);
            *stored = Pixmap::premultiply(straight);
            let [r, g, b, _] = stored.to_le_bytes();
            let (least, most) = (r.min(g).min(b), r.max(g).max(b));
            is_black &= most <= TOLERANCE;
            if most - least > TOLERANCE {
                tone = Tone::Colored;
            // Some tools put a white glyph's coverage in all four channels, so its edge looks grey.
            } else if alpha.saturating_sub(red.min(green).min(blue)) > TOLERANCE {
                tone = tone.max(Tone::Shaded);
            }
        }
        Some(Self { pixmap, margin: [ink.left - area.left, ink.top - area.top], tone, is_black })
    }
}

/// Settles each glyph's tone by that of most. Else the full stop of a gold font, which may happen to
/// be white, would take the fill style. An icon among plain letters still keeps its colours.
pub(super) fn settle_tones(cuts: &mut [&mut Cut]) {
    if 2 * cuts.iter().filter(|cut| cut.is_black).count() > cuts.len() {
        cuts.iter_mut().filter(|cut| cut.is_black).for_each(|cut| cut.tone = Tone::Plain);
    }
    let mut tones = Vec::from_iter(cuts.iter().map(|cut| cut.tone));
    tones.sort_unstable();
    for cut in cuts {
        cut.tone = cut.tone.max(tones[(tones.len() - 1) / 2]);
        if cut.tone == Tone::Plain {
            cut.pixmap.pixels_mut().iter_mut().for_each(|p| *p = (*p >> 24) * 0x0101_0101);
        }
    }
}

//! A hidden canvas, on which the browser measures and draws pieces of text.

use super::bindings::{Context, OffscreenCanvas, Options};
use emberloop_canvas::Image;
use emberloop_canvas::text::{Glyph, trace};
use kurbo::{Affine, Rect};
use std::sync::Arc;

/// The pixels to the em that glyphs are drawn at. Outlines are true to about a thousandth of an em.
pub(super) const EM: f64 = 192.0;
/// The side of the canvas that is kept, in pixels.
const SIDE: u32 = 512;
/// A larger piece is drawn at fewer pixels to the em.
const MAX_SIZE: (f64, f64) = (8000.0, 1000.0);
/// Pixels around the ink, which browsers measure only roughly.
const MARGIN: f64 = 4.0;

/// Everything besides its text that a piece depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Setting {
    /// In CSS.
    pub font: String,
    pub language: Arc<str>,
    pub is_right_to_left: bool,
    /// In hundredths of a pixel.
    pub letter_spacing: i32,
}

/// In ems.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Metrics {
    pub width: f64,
    pub ink: Rect,
    /// The first font's ascent and descent.
    pub extent: Option<(f64, f64)>,
}

pub(super) struct Scratch {
    context: Context,
    setting: Option<Arc<Setting>>,
}

impl Scratch {
    /// `None` where there is no `OffscreenCanvas`.
    pub fn new() -> Option<Self> {
        Self::with_size(SIDE, SIDE)
    }

    fn with_size(width: u32, height: u32) -> Option<Self> {
        let options = Options::new();
        options.set_will_read_frequently(true);
        let context = OffscreenCanvas::new(width, height).ok()?.get_context("2d", &options)?;
        context.set_text_align("left");
        // Without hinting, and with advances that are not rounded.
        context.set_text_rendering("geometricPrecision");
        Some(Self { context, setting: None })
    }

    fn apply(&mut self, setting: &Arc<Setting>) {
        if self.setting.as_ref() != Some(setting) {
            self.context.set_lang(&setting.language);
            self.context.set_font(&setting.font);
            self.context.set_direction(if setting.is_right_to_left { "rtl" } else { "ltr" });
            self.context.set_letter_spacing(&format!("{}e-2px", setting.letter_spacing));
            self.setting = Some(setting.clone());
        }
    }

    pub fn measure(&mut self, setting: &Arc<Setting>, text: &str) -> Metrics {
        self.apply(setting);
        let m = self.context.measure_text(text);
        Metrics {
            width: m.width() / EM,
            ink: Rect::new(-m.left(), -m.ascent(), m.right(), m.descent())
                .scale_from_origin(1.0 / EM),
            extent: m.font_ascent().zip(m.font_descent()).map(|(up, down)| (up / EM, down / EM)),
        }
    }

    /// The outline of what takes the text's colour, and a picture of what has colours of its own.
    pub fn draw(
        &mut self,
        setting: &Arc<Setting>,
        text: &str,
        ink: Rect,
    ) -> Option<[Option<Glyph>; 2]> {
        if !(ink.width() > 0.0 && ink.height() > 0.0) {
            return None;
        }
        let em = EM.min(MAX_SIZE.0 / ink.width()).min(MAX_SIZE.1 / ink.height());
        let area = ink.scale_from_origin(em).inflate(MARGIN, MARGIN).expand();
        let (width, height) = (area.width() as u32, area.height() as u32);
        let (zoom, mut larger) = (em / EM, None);
        let scratch = match width.max(height) <= SIDE {
            true => self,
            false => larger.insert(Self::with_size(width, height)?),
        };
        scratch.apply(setting);
        let context = &scratch.context;
        if zoom < 1.0 {
            context.scale(zoom, zoom);
        }
        let paint = |color: &str| {
            context.clear_rect(0.0, 0.0, area.width() / zoom, area.height() / zoom);
            context.set_fill_style(color);
            context.fill_text(text, -area.x0 / zoom, -area.y0 / zoom);
            let pixels = context.get_image_data(0, 0, width, height).ok()?.data();
            Some(pixels).filter(|pixels| pixels.len() == 4 * (width * height) as usize)
        };

        let mut magenta = paint("#f0f")?;
        let pixels = magenta.as_chunks_mut::<4>().0;
        let mut coverage = Vec::from_iter(pixels.iter().map(|pixel| pixel[3]));
        let mut picture = None;
        if pixels.iter().any(|&[r, g, b, a]| a >= 128 && (r < 224 || g >= 32 || b < 224)) {
            // What is the same in another colour has its own.
            let green = paint("#0f0")?;
            for ((pixel, other), cover) in
                pixels.iter_mut().zip(green.as_chunks::<4>().0).zip(&mut coverage)
            {
                if pixel[1].abs_diff(other[1]) < 128 {
                    *cover = 0;
                } else {
                    *pixel = [0; 4];
                }
            }
            picture = Image::from_rgba(width, height, &magenta).ok();
        }
        let to_ems = Affine::scale(1.0 / em) * Affine::translate(area.origin().to_vec2());
        let path = to_ems * trace::outline(&mut coverage, width as usize);
        Some([
            (!path.is_empty()).then(|| Glyph::outline(path)),
            picture.map(|image| Glyph::bitmap(image, area.scale_from_origin(1.0 / em))),
        ])
    }
}

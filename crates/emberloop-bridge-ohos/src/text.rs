//! Text in the system's fonts, placed as ArkUI places a paragraph.

use emberloop_bridge::Fault;
use emberloop_canvas::text::{Cluster, FontData, Line, Missing, Request, TextProvider};
use emberloop_canvas::{Canvas, Font, TextAlign, TextDirection};
use emberloop_text::ShapingProvider;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

/// A baseline's name, and how far below it a paragraph's first line stands, for that line's ascent
/// and the paragraph's height.
type Baseline = (&'static str, fn(f32, f32) -> f32);

// arkui_ace_engine: frameworks/core/components_ng/pattern/canvas/custom_paint_paint_method.cpp
pub(crate) const BASELINES: [Baseline; 6] = [
    ("alphabetic", |_, _| 0.0),
    ("top", |ascent, _| ascent),
    ("middle", |ascent, height| ascent - height / 2.0),
    ("bottom", |ascent, height| ascent - height),
    ("ideographic", |ascent, height| ascent - height),
    ("hanging", |ascent, height| ascent - 0.8 * (height - ascent)),
];

#[derive(Default)]
struct Library {
    provider: ShapingProvider,
    added: Vec<Arc<FontData>>,
}

/// One for all surfaces and threads, since listing the system's fonts is slow.
fn library() -> MutexGuard<'static, Library> {
    static LIBRARY: LazyLock<Mutex<Library>> = LazyLock::new(Mutex::default);
    LIBRARY.lock().unwrap_or_else(PoisonError::into_inner)
}

struct SharedProvider;

impl TextProvider for SharedProvider {
    fn set_fonts(&mut self, _: &[Arc<FontData>], _: bool) {}

    fn uses_system_fonts(&self) -> bool {
        true
    }

    fn shape(&mut self, request: Request) -> Line {
        library().provider.shape(request)
    }

    fn measure(&mut self, request: Request, clusters: &mut Vec<Cluster>) -> Missing {
        library().provider.measure(request, clusters)
    }
}

/// Makes a font file available everywhere, and gives its family. One that is there is not kept twice.
pub fn add_font(file: &[u8]) -> Result<String, String> {
    let font = FontData::decode(file).map_err(|error| error.to_string())?;
    let (family, library) = (font.faces[0].family.clone(), &mut *library());
    if !library.added.iter().any(|known| known.bytes == file) {
        library.added.push(Arc::new(font));
        library.provider.set_fonts(&library.added, true);
    }
    Ok(family)
}

/// All that a line's shape depends on. Lengths are in the canvas's units.
pub struct Style {
    /// A CSS list.
    pub families: String,
    /// The em.
    pub size: f32,
    /// From 100 to 900.
    pub weight: u32,
    /// Whether it leans.
    pub is_italic: bool,
    /// What is added after each letter.
    pub spacing: f32,
    /// Whether paragraphs run from the right.
    pub is_rtl: bool,
}

impl Style {
    pub(crate) fn apply(&self, canvas: &mut Canvas) {
        if !emberloop_canvas::device::has_text_provider(canvas) {
            canvas.set_text_provider(Box::new(SharedProvider));
        }
        let font = Font::new(self.size).family(&self.families).weight(self.weight.min(1000) as u16);
        canvas.set_font(if self.is_italic { font.italic() } else { font });
        canvas.set_letter_spacing(self.spacing);
        canvas.set_direction(if self.is_rtl { TextDirection::Rtl } else { TextDirection::Ltr });
        canvas.set_text_align(TextAlign::Left);
    }

    /// The width and height of a paragraph, its first line's ascent and descent, and the left, top,
    /// right and bottom of its ink, from the start of the first baseline.
    pub fn measure(&self, canvas: &mut Canvas, text: &str) -> [f32; 8] {
        self.apply(canvas);
        measure(canvas, text)
    }
}

pub(crate) fn from_words(words: &[u32]) -> String {
    let units = char::decode_utf16(words.iter().map(|&word| word as u16));
    units.map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

fn measure(canvas: &mut Canvas, text: &str) -> [f32; 8] {
    let mut lines = text.split('\n').map(|line| canvas.measure_text(line));
    let first = lines.next().unwrap_or_default();
    let (ascent, descent) = (first.font_bounding_box_ascent, first.font_bounding_box_descent);
    let start = [
        first.width,
        ascent + descent,
        ascent,
        descent,
        -first.actual_bounding_box_left,
        -first.actual_bounding_box_ascent,
        first.actual_bounding_box_right,
        first.actual_bounding_box_descent,
    ];
    lines.fold(start, |[width, height, _, _, left, top, right, _], line| {
        [
            width.max(line.width),
            height + ascent + descent,
            ascent,
            descent,
            left.min(-line.actual_bounding_box_left),
            top,
            right.max(line.actual_bounding_box_right),
            height + line.actual_bounding_box_descent,
        ]
    })
}

pub(crate) fn draw(
    canvas: &mut Canvas,
    text: &str,
    is_stroked: bool,
    baseline: u32,
    [align, x, y, max_width]: [f32; 4],
) -> Result<(), Fault> {
    let (_, drop) = BASELINES.get(baseline as usize).ok_or(Fault::Unknown("baseline", baseline))?;
    let [width, height, ascent, descent, ..] = measure(canvas, text);
    let (left, mut y) = (x - align * width.min(max_width), y + drop(ascent, height));
    for line in text.split('\n') {
        match is_stroked {
            true => canvas.stroke_text_max_width(line, left, y, max_width),
            false => canvas.fill_text_max_width(line, left, y, max_width),
        }
        y += ascent + descent;
    }
    Ok(())
}

//! Lays out text in bitmap fonts, and leaves the characters that they lack to another provider.

use super::Typeface;
use super::typeface::Letter;
use crate::geometry::{point, to_kurbo_rect};
use crate::text::provider::NoFonts;
use crate::text::unicode::{clusters, is_ignorable, is_right_to_left};
use crate::text::{
    Cluster, Face, FontData, Layouts, Line, Missing, Request, TextDirection, TextProvider,
};
use kurbo::Vec2;
use std::ops::Range;
use std::sync::Arc;

/// What a canvas puts in front of its provider when it is first given a bitmap font.
pub struct BitmapProvider {
    pub(in crate::text) fallback: Box<dyn TextProvider>,
    /// Each with a name that leads to it.
    fonts: Vec<(Arc<str>, Arc<Typeface>)>,
}

/// The glyphs that a line takes from one font.
pub(crate) struct Run {
    pub font: Arc<Typeface>,
    /// How far along the line the pen is, in the font's pixels, and which picture goes there.
    pub pictures: Vec<(f64, usize)>,
}

/// The fonts that a request names.
struct Stack {
    bitmaps: Vec<Arc<Typeface>>,
    /// The request's face, without their names.
    rest: Face,
}

/// A part of a line. Lengths are ems.
enum Step {
    /// One of the pictures of one of the stack's fonts, or nothing, and then a move.
    Glyph { picture: Option<(usize, usize)>, advance: f64 },
    /// The end of a cluster of those, at this byte.
    End(usize),
    /// Bytes that are left to the other provider.
    Fallback(Range<usize>),
}

impl BitmapProvider {
    pub(super) fn add(layouts: &mut Layouts, font: &Arc<Typeface>, by_face: bool) {
        let Some(own) = layouts.provider.bitmap_fonts() else {
            let fallback = std::mem::replace(&mut layouts.provider, Box::new(NoFonts));
            layouts.provider = Box::new(Self { fallback, fonts: Vec::new() });
            return Self::add(layouts, font, by_face);
        };
        let mut is_stale = own.follow_reloads();
        for name in [&font.family].into_iter().chain(by_face.then_some(&font.face)) {
            if own.named(name).is_none() {
                own.fonts.push((name.clone(), font.latest().clone()));
                is_stale = true;
            }
        }
        if is_stale {
            layouts.forget();
        }
    }

    /// Gives whether there were any.
    fn follow_reloads(&mut self) -> bool {
        let mut has_changed = false;
        for (_, font) in &mut self.fonts {
            if !Arc::ptr_eq(font, font.latest()) {
                (*font, has_changed) = (font.latest().clone(), true);
            }
        }
        has_changed
    }

    fn named(&self, name: &str) -> Option<&Arc<Typeface>> {
        self.fonts.iter().find(|known| known.0.eq_ignore_ascii_case(name)).map(|known| &known.1)
    }

    /// `None` if it names no bitmap font.
    fn stack(&self, face: &Face) -> Option<Stack> {
        let bitmaps = Vec::from_iter(face.family_names().flat_map(|n| self.named(n)).cloned());
        bitmaps.first()?;
        // A name that the other provider does not know would make it list the system's fonts.
        let others = face.family_names().filter(|name| self.named(name).is_none());
        let others = Vec::from_iter(others.map(|name| format!("\"{name}\"")));
        let mut rest = face.clone();
        let names = rest.names_mut();
        names.families = (!others.is_empty()).then(|| others.join(",").into());
        names.bitmap = None;
        Some(Stack { bitmaps, rest })
    }

    fn steps(&mut self, request: Request, stack: &Stack) -> (Vec<Step>, Missing) {
        let find = |character: Option<char>| {
            let mut fonts = stack.bitmaps.iter().enumerate();
            fonts.find_map(|(index, font)| Some((index, font.letter(character)?)))
        };
        let glyph = |(font, letter): (usize, Letter)| Step::Glyph {
            picture: letter.picture.map(|picture| (font, picture)),
            advance: f64::from(letter.advance) / f64::from(stack.bitmaps[font].size),
        };
        let lacks = |character: char| !is_ignorable(character) && find(Some(character)).is_none();
        let reordered = reordered_bytes(request, lacks);
        let spacing = || Step::Glyph { picture: None, advance: request.letter_spacing.into() };
        let (mut steps, mut missing) = (Vec::new(), Missing::default());
        // The font and the character to kern against, and its place in `steps`.
        let mut previous: Option<(usize, char, usize)> = None;
        for bytes in clusters(request.text) {
            let (own, is_reordered) =
                (&request.text[bytes.clone()], reordered.contains(&bytes.start));
            if !is_reordered && !own.contains(lacks) {
                let (first, shown) = (steps.len(), own.chars().filter(|&c| !is_ignorable(c)));
                for (right, (font, letter)) in shown.filter_map(|c| Some((c, find(Some(c))?))) {
                    if let Some((same, left, at)) = previous.replace((font, right, steps.len()))
                        && let Step::Glyph { advance, .. } = &mut steps[at]
                        && same == font
                    {
                        let font = &stack.bitmaps[font];
                        *advance += f64::from(font.kerning([left, right])) / f64::from(font.size);
                    }
                    steps.push(glyph((font, letter)));
                }
                steps.extend((steps.len() > first).then(spacing));
                steps.push(Step::End(bytes.end));
                continue;
            }
            previous = None;
            if let Some(stand_in) = find(None).filter(|_| !is_reordered) {
                let unknown =
                    stack.ask(request, &bytes, |part| self.fallback.measure(part, &mut Vec::new()));
                if !unknown.is_empty() {
                    missing.extend(&unknown);
                    steps.extend([glyph(stand_in), spacing(), Step::End(bytes.end)]);
                    continue;
                }
            }
            match steps.last_mut() {
                Some(Step::Fallback(open)) => open.end = bytes.end,
                _ => steps.push(Step::Fallback(bytes)),
            }
        }
        (steps, missing)
    }
}

/// The part of a line that right-to-left text reorders. The other provider must have it whole, with
/// the spaces and punctuation between its words.
fn reordered_bytes(request: Request, lacks: impl Fn(char) -> bool) -> Range<usize> {
    let turns = |character: char| is_right_to_left(character) && lacks(character);
    match (request.text.find(turns), request.text.rfind(turns)) {
        (Some(_), _) if request.direction == TextDirection::Rtl => 0..request.text.len(),
        (Some(first), Some(last)) => first..last + 1,
        _ => 0..0,
    }
}

impl Stack {
    /// Gives `ask` the request for some bytes of a line, in the other fonts.
    fn ask<T>(&self, line: Request, bytes: &Range<usize>, ask: impl FnOnce(Request) -> T) -> T {
        let before = |at: usize| line.chinese_marks.partition_point(|mark| mark.start < at);
        let marks = line.chinese_marks[before(bytes.start)..before(bytes.end)].iter();
        let marks = Vec::from_iter(marks.map(|m| m.start - bytes.start..m.end - bytes.start));
        let text = &line.text[bytes.clone()];
        ask(Request { text, face: &self.rest, chinese_marks: &marks, ..line })
    }
}

impl Run {
    /// The box around each glyph, in ems.
    fn ink(&self) -> impl Iterator<Item = kurbo::Rect> {
        self.pictures.iter().map(|&(pen, index)| {
            let picture = &self.font.pictures[index];
            let corner = point(picture.corner) + Vec2::new(pen, 0.0);
            let ink = to_kurbo_rect(picture.place.ink).with_origin(corner);
            ink.scale_from_origin(1.0 / f64::from(self.font.size))
        })
    }
}

impl TextProvider for BitmapProvider {
    fn set_fonts(&mut self, added: &[Arc<FontData>], allow_system: bool) {
        self.fallback.set_fonts(added, allow_system);
    }

    fn uses_system_fonts(&self) -> bool {
        self.fallback.uses_system_fonts()
    }

    fn shape(&mut self, request: Request) -> Line {
        let Some(stack) = self.stack(request.face) else { return self.fallback.shape(request) };
        let (steps, mut missing) = self.steps(request, &stack);
        let run = |font: &Arc<Typeface>| Run { font: font.clone(), pictures: Vec::new() };
        let mut runs = Vec::from_iter(stack.bitmaps.iter().map(run));
        let (mut glyphs, mut width) = (Vec::new(), 0.0);
        for step in steps {
            match step {
                Step::Glyph { picture, advance } => {
                    if let Some((font, picture)) = picture {
                        let Run { font, pictures } = &mut runs[font];
                        pictures.push((width * f64::from(font.size), picture));
                    }
                    width += advance;
                }
                Step::End(_) => {}
                Step::Fallback(bytes) => {
                    let part = stack.ask(request, &bytes, |part| self.fallback.shape(part));
                    let pen = Vec2::new(width, 0.0);
                    glyphs.extend(part.glyphs.into_iter().map(|(at, glyph)| (pen + at, glyph)));
                    missing.extend(&part.missing);
                    width += part.width;
                }
            }
        }
        let first = &stack.bitmaps[0];
        let [ascent, height] =
            [first.base, first.line_height].map(|pixels| f64::from(pixels) / f64::from(first.size));
        let line = Line::new(glyphs, width, Some((ascent, height - ascent)), missing);
        let inks = runs.iter().flat_map(Run::ink).chain(line.glyphs.first().map(|_| line.ink));
        let ink = inks.reduce(|all, one| all.union(one)).unwrap_or_default();
        Line { letters: Some(Box::new(runs)), height, ink, ..line }
    }

    fn measure(&mut self, request: Request, clusters: &mut Vec<Cluster>) -> Missing {
        let Some(stack) = self.stack(request.face) else {
            return self.fallback.measure(request, clusters);
        };
        let ((steps, mut missing), mut width) = (self.steps(request, &stack), 0.0);
        for step in steps {
            match step {
                Step::Glyph { advance, .. } => width += advance,
                Step::End(end) => {
                    clusters.push(Cluster { end, advance: std::mem::take(&mut width) as f32 });
                }
                Step::Fallback(bytes) => {
                    let known = clusters.len();
                    let measure = |part: Request| self.fallback.measure(part, clusters);
                    missing.extend(&stack.ask(request, &bytes, measure));
                    clusters[known..].iter_mut().for_each(|cluster| cluster.end += bytes.start);
                }
            }
        }
        missing
    }

    fn poll(&mut self) -> bool {
        self.follow_reloads() | self.fallback.poll()
    }

    fn bitmap_fonts(&mut self) -> Option<&mut Self> {
        Some(self)
    }
}

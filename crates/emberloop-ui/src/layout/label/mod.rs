//! Text that wraps, shrinks or is cut short.

mod markup;
mod paragraph;

use super::Node;
use super::control::{Control, Natural};
use super::look::Cascade;
use crate::widget::skin::draw_picture;
use emberloop_canvas::text::is_chinese;
use emberloop_canvas::{Canvas, LineJoin, TextAlign};
use emberloop_core::{Color, Frame, Rect, StateHash, StateHasher, Vec2, vec2};
use markup::Span;
use paragraph::{Fit, ICON_ADVANCE, ICON_SIDE, Paragraph, font_of};
use std::any::Any;
use std::ops::Range;
use std::rc::Rc;

/// A word that is longer than this many ems is broken before it widens its label.
const LONGEST_WORD: f32 = 8.0;

/// Text in a layout. It wraps, and what its box has no room for ends in an ellipsis.
#[derive(Clone, Debug)]
pub struct Label {
    content: Rc<Content>,
    is_rich: bool,
    paragraph: Rc<Paragraph>,
    fit: Rc<Fit>,
}

#[derive(Debug)]
struct Content {
    source: String,
    hash: u64,
    text: String,
    spans: Vec<Span>,
}

impl Content {
    fn new(source: String, is_rich: bool) -> Rc<Self> {
        let (text, spans) =
            if is_rich { markup::parse(&source) } else { markup::plain(source.clone()) };
        Rc::new(Self { hash: (&source, is_rich).state_hash(), source, text, spans })
    }
}

impl Label {
    /// A label that shows `text` as it is.
    pub fn new(text: impl Into<String>) -> Self {
        Self::of(text.into(), false)
    }

    /// A label whose text has tags: `[b]..[/b]`, `[i]..[/i]`, `[color=gold]..[/color]` with any CSS
    /// colour, and `[icon=coin]` for an [icon of the theme](crate::WidgetStyle::icon). `[[` is a
    /// bracket, and what is no tag is shown as it is.
    pub fn rich(markup: impl Into<String>) -> Self {
        Self::of(markup.into(), true)
    }

    /// Makes a player's text safe to put into rich text.
    pub fn escape(text: &str) -> String {
        text.replace('[', "[[")
    }

    fn of(source: String, is_rich: bool) -> Self {
        let (content, paragraph, fit) =
            (Content::new(source, is_rich), Rc::default(), Rc::default());
        Self { content, is_rich, paragraph, fit }
    }

    /// Each stretch of a line that has one look, and then the ellipsis if it has one.
    fn runs(&self, line: &Range<usize>, is_cut: bool) -> impl Iterator<Item = (&str, &Span)> {
        let Content { text, spans, .. } = &*self.content;
        let Range { start, end } = *line;
        let from = spans.partition_point(|span| span.bytes.end <= start);
        let own = &spans[from..spans.partition_point(|span| span.bytes.start < end).max(from)];
        let last = own.iter().rfind(|span| span.icon.is_none()).unwrap_or(&PLAIN);
        let piece = move |span: &Span| &text[span.bytes.start.max(start)..span.bytes.end.min(end)];
        own.iter().map(move |span| (piece(span), span)).chain(is_cut.then_some(("…", last)))
    }
}

static PLAIN: Span =
    Span { bytes: 0..0, color: None, is_bold: false, is_italic: false, icon: None };

impl StateHash for Label {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&self.content.hash);
    }
}

impl Control for Label {
    fn content_hash(&self, cascade: &Cascade) -> u64 {
        (self, cascade.max_lines, cascade.shrinks).state_hash()
    }

    fn measure(&mut self, cascade: &Cascade) -> Natural {
        let Content { text, spans, .. } = &*self.content;
        self.paragraph = Rc::new(Paragraph::new(text, spans, cascade));
        let widest = |width| self.paragraph.widest(self.paragraph.lines(text, width));
        let mut start = 0;
        let words =
            text.split_inclusive(|c: char| c.is_whitespace() || is_chinese(c)).map(|word| {
                start += word.len();
                start - word.len()..start
            });
        let em = self.paragraph.font_size;
        let least = match self.paragraph.max_lines {
            usize::MAX => self.paragraph.widest(words).min(LONGEST_WORD * em),
            _ => 2.0 * em,
        };
        let width = widest(f32::MAX);
        Natural::new(least, width, self.height_at(width).unwrap_or(0.0))
    }

    fn height_at(&self, width: f32) -> Option<f32> {
        let lines =
            self.paragraph.lines(&self.content.text, width).len().min(self.paragraph.max_lines);
        Some(lines as f32 * self.paragraph.line_spacing)
    }

    fn arrange(&mut self, size: Vec2) {
        self.fit = Rc::new(self.paragraph.fit(&self.content.text, size));
    }

    fn show(&self, canvas: &mut Canvas, _: &Frame, rect: Rect, cascade: &Cascade) {
        let Fit { lines, is_cut, font_size } = &*self.fit;
        let step = self.paragraph.line_spacing * font_size / self.paragraph.font_size;
        let top = rect.center().y - step * lines.len() as f32 / 2.0;
        let view = canvas.visible_rect().inflate(step);
        let share = match cascade.text_align {
            TextAlign::Left | TextAlign::Start => 0.0,
            TextAlign::Center => 0.5,
            TextAlign::Right | TextAlign::End => 1.0,
        };
        cascade.skin.begin_text(canvas);
        for (index, line) in lines.iter().enumerate() {
            let y = top + (index as f32 + 0.5) * step;
            if y < view.y || y > view.bottom() {
                continue;
            }
            let runs = || self.runs(line, *is_cut && index + 1 == lines.len());
            let width: f32 = runs().map(|run| ready(canvas, run, *font_size, cascade)).sum();
            // This device's fonts may be wider than the ruler took them to be.
            let shrink =
                if width > rect.width + 0.1 * font_size { rect.width / width } else { 1.0 };
            let mut at = vec2(rect.x + share * (rect.width - width * shrink), y);
            for run in runs() {
                let advance = ready(canvas, run, font_size * shrink, cascade);
                draw_run(canvas, run, at, font_size * shrink, cascade);
                at.x += advance;
            }
        }
    }

    fn follow(&mut self, old: &dyn Any) {
        if let Some(old) = old.downcast_ref::<Self>() {
            (self.paragraph, self.fit) = (old.paragraph.clone(), old.fit.clone());
        }
    }

    fn text(&self) -> Option<&str> {
        Some(&self.content.source)
    }

    fn set_text(&mut self, text: String) {
        if text != self.content.source {
            self.content = Content::new(text, self.is_rich);
        }
    }
}

/// Sets the canvas's font for a run, and gives the run's width in it.
fn ready(canvas: &mut Canvas, (text, span): (&str, &Span), size: f32, cascade: &Cascade) -> f32 {
    if span.icon.is_some() {
        return ICON_ADVANCE * size;
    }
    canvas.set_font(font_of(span, cascade).sized(size));
    canvas.measure_text(text).width
}

fn draw_run(
    canvas: &mut Canvas,
    (text, span): (&str, &Span),
    at: Vec2,
    size: f32,
    cascade: &Cascade,
) {
    if let Some(name) = &span.icon {
        let place = Rect::from_center(
            at + Vec2::X * ICON_ADVANCE * size / 2.0,
            Vec2::splat(ICON_SIDE * size),
        );
        match cascade.skin.style.icons.iter().rfind(|(known, _)| known == name) {
            Some((_, icon)) => draw_picture(canvas, icon, place, Color::WHITE),
            // A box, as for a missing character.
            None => {
                crate::widget::skin::outline_rounded(canvas, place, 2.0, 1.0, cascade.skin.color)
            }
        }
        return;
    }
    if let Some(outline) = cascade.text_outline {
        canvas.set_stroke_style(outline);
        canvas.set_line_width(0.2 * size);
        canvas.set_line_join(LineJoin::Round);
        canvas.stroke_text(text, at.x, at.y);
    }
    canvas.set_fill_style(span.color.unwrap_or(cascade.skin.color));
    canvas.fill_text(text, at.x, at.y);
}

impl From<Label> for Node {
    fn from(label: Label) -> Self {
        Self::column().holding(label)
    }
}

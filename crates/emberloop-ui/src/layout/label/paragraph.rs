//! Measured text, and fitting it to a box.

use super::markup::Span;
use crate::layout::look::Cascade;
use crate::widget::skin::{LEAST_SHRINK, shrunk};
use emberloop_canvas::Font;
use emberloop_canvas::text::{Cluster, is_chinese, measure};
use emberloop_core::Vec2;
use std::ops::Range;

/// The side of an inline icon, and the room that it takes, in ems.
pub(super) const ICON_SIDE: f32 = 1.2;
pub(super) const ICON_ADVANCE: f32 = 1.35;
/// Sums of widths round, and text that was given its own width must not then wrap.
const SLACK: f32 = 0.02;

/// A text's widths at its full size, in pixels.
#[derive(Debug, Default)]
pub(super) struct Paragraph {
    clusters: Vec<Cluster>,
    pub font_size: f32,
    pub line_spacing: f32,
    pub max_lines: usize,
    shrinks: bool,
}

/// What of a text shows in its box.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Fit {
    pub lines: Vec<Range<usize>>,
    /// Whether an ellipsis follows the last.
    pub is_cut: bool,
    pub font_size: f32,
}

pub(super) fn font_of(span: &Span, cascade: &Cascade) -> Font {
    let font = cascade.body_font(span.is_bold);
    if span.is_italic { font.italic() } else { font }
}

impl Paragraph {
    pub fn new(text: &str, spans: &[Span], cascade: &Cascade) -> Self {
        let (mut clusters, font_size) = (Vec::new(), cascade.skin.font_size);
        for span in spans {
            let Range { start, end } = span.bytes;
            if span.icon.is_some() {
                clusters.push(Cluster { end, advance: ICON_ADVANCE * font_size });
            } else {
                let own = cascade.skin.clusters(&font_of(span, cascade), &text[start..end]);
                clusters.extend(own.iter().map(|c| Cluster { end: start + c.end, ..*c }));
            }
        }
        let (line_spacing, shrinks) = (cascade.line_spacing(), cascade.shrinks);
        let max_lines = cascade.max_lines.map_or(if shrinks { 1 } else { usize::MAX }, usize::from);
        Self { clusters, font_size, line_spacing, max_lines, shrinks }
    }

    fn within(&self, bytes: Range<usize>) -> &[Cluster] {
        let after = |at: usize| self.clusters.partition_point(|cluster| cluster.end <= at);
        &self.clusters[after(bytes.start)..after(bytes.end)]
    }

    pub fn lines(&self, text: &str, width: f32) -> Vec<Range<usize>> {
        measure::lines(text, &self.clusters, width + SLACK, 0.45 * self.font_size)
    }

    /// The width of the widest of these stretches.
    pub fn widest(&self, stretches: impl IntoIterator<Item = Range<usize>>) -> f32 {
        let width = |bytes| self.within(bytes).iter().map(|cluster| cluster.advance).sum();
        stretches.into_iter().map(width).fold(0.0, f32::max)
    }

    pub fn fit(&self, text: &str, size: Vec2) -> Fit {
        let least =
            if self.shrinks { shrunk(self.font_size, LEAST_SHRINK) } else { self.font_size };
        let mut font_size = self.font_size;
        loop {
            let share = font_size / self.font_size;
            let mut lines = self.lines(text, size.x / share);
            let room = ((size.y + SLACK) / (self.line_spacing * share)) as usize;
            let most = self.max_lines.min(room).max(1);
            let splits_a_word = |pair: &[Range<usize>]| {
                let (before, after) = text.split_at(pair[1].start);
                let is_letter = |c: char| c.is_alphanumeric() && !is_chinese(c);
                before.ends_with(is_letter) && after.starts_with(is_letter)
            };
            let is_good = lines.len() <= most && !lines.windows(2).any(splits_a_word);
            let smaller = shrunk(font_size, 0.97).max(least);
            if !is_good && smaller < font_size && smaller > 0.0 {
                font_size = smaller;
                continue;
            }
            let is_cut = lines.len() > most;
            lines.truncate(most);
            if let Some(last) = lines.last_mut().filter(|_| is_cut) {
                last.end = self.cut(text, last.start, size.x / share - self.font_size);
            }
            return Fit { lines, is_cut, font_size };
        }
    }

    /// Where a line from `start` ends, if it may end anywhere within `width`.
    fn cut(&self, text: &str, start: usize, mut width: f32) -> usize {
        let paragraph_end = text[start..].find(['\n', '\r']).map_or(text.len(), |at| start + at);
        let fitting = self.within(start..paragraph_end).iter().take_while(|cluster| {
            width -= cluster.advance;
            width >= 0.0
        });
        start + text[start..fitting.last().map_or(start, |cluster| cluster.end)].trim_end().len()
    }
}

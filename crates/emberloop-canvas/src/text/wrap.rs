//! Breaks text into lines, where Unicode allows and by the widths that the provider gives.

use super::layouts::{Query, SOFT_HYPHEN, is_unprintable};
use super::punctuation::chinese_marks;
use super::{Cluster, Missing, TextProvider};
use std::ops::Range;
use unicode_linebreak::{linebreaks, split_at_safe};

/// The most bytes that are measured at once, so that a text's length is no limit.
const PIECE: usize = 16 << 10;

/// A text as lines.
#[derive(Default)]
pub(crate) struct Wrapped {
    pub lines: Vec<WrappedLine>,
    pub missing: Missing,
}

pub(crate) struct WrappedLine {
    /// Its bytes, without the white space after them. They end in a soft hyphen only if it broke there.
    pub range: Range<usize>,
    /// Whether its punctuation has Chinese forms, which the line alone may not show.
    pub is_in_chinese: bool,
}

/// `width` is in ems.
pub(super) fn wrap(provider: &mut dyn TextProvider, query: Query, width: f32) -> Wrapped {
    let text = query.text;
    // The slack lets a line of exactly the width fit.
    let width = if width.is_nan() { f64::MAX } else { f64::from(width.clamp(0.0, 1e6)) + 1.5e-4 };
    let hyphen = match text.contains(SOFT_HYPHEN) {
        true => provider.shape(query.request("-", &[])).width,
        false => 0.0,
    };
    let marks = chinese_marks(text, query.face.language(), false);
    let (mut wrapped, mut clusters) = (Wrapped::default(), Vec::new());
    for paragraph in paragraphs(text) {
        let piece = Piece { query, marks: &marks, bytes: paragraph.clone() };
        measure_paragraph(provider, piece, &mut clusters, &mut wrapped.missing);
        fill_lines(&text[paragraph.clone()], &clusters, width, hyphen, |line| {
            let range = paragraph.start + line.start..paragraph.start + line.end;
            let is_in_chinese = !marks_in(&marks, &range).is_empty();
            wrapped.lines.push(WrappedLine { is_in_chinese, range });
        });
    }
    wrapped
}

/// Some bytes of a text, all of whose Chinese marks are known.
pub(super) struct Piece<'a> {
    pub query: Query<'a>,
    pub marks: &'a [Range<usize>],
    pub bytes: Range<usize>,
}

fn marks_in<'a>(marks: &'a [Range<usize>], bytes: &Range<usize>) -> &'a [Range<usize>] {
    let before = |at: usize| marks.partition_point(|mark| mark.start < at);
    &marks[before(bytes.start)..before(bytes.end)]
}

/// Replaces `clusters` with the paragraph's, whose bytes count from its start.
pub(super) fn measure_paragraph(
    provider: &mut dyn TextProvider,
    Piece { query, marks, bytes }: Piece,
    clusters: &mut Vec<Cluster>,
    missing: &mut Missing,
) {
    clusters.clear();
    let mut start = bytes.start;
    while start < bytes.end {
        let piece = start..start + piece_length(&query.text[start..bytes.end]);
        let own_marks = marks_in(marks, &piece).iter().map(|m| m.start - start..m.end - start);
        let (shown, known) = (printable(&query.text[piece.clone()]), clusters.len());
        missing
            .extend(&provider.measure(query.request(&shown, &Vec::from_iter(own_marks)), clusters));
        clusters[known..].iter_mut().for_each(|c| c.end += start - bytes.start);
        start = piece.end;
    }
}

/// The bytes between line endings.
pub(super) fn paragraphs(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_ending = |c| matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let start = next?;
        let end = text[start..].find(is_ending).map_or(text.len(), |length| start + length);
        let ending = text[end..].chars().next();
        next = ending.map(|c| end + if text[end..].starts_with("\r\n") { 2 } else { c.len_utf8() });
        Some(start..end)
    })
}

/// The text with a space of as many bytes for each control character, so that nothing moves.
fn printable(text: &str) -> String {
    let space = |c: char| if c.is_ascii() { ' ' } else { '\u{a0}' };
    text.chars().map(|c| if is_unprintable(c) { space(c) } else { c }).collect()
}

/// How much of a paragraph to measure next. It ends between words if it can.
fn piece_length(rest: &str) -> usize {
    let Some(most) = (PIECE..rest.len()).find(|&at| rest.is_char_boundary(at)) else {
        return rest.len();
    };
    let safe = rest[..most].rfind(' ').map_or(split_at_safe(&rest[..most]).0.len(), |at| at + 1);
    if safe > PIECE / 2 { safe } else { most }
}

/// Gives each line of a paragraph as much as fits. White space may hang past the end.
pub(super) fn fill_lines(
    text: &str,
    clusters: &[Cluster],
    width: f64,
    hyphen: f64,
    mut add: impl FnMut(Range<usize>),
) {
    let hangs = |c: char| c.is_whitespace() && !matches!(c, '\u{a0}' | '\u{2007}' | '\u{202f}');
    let trimmed = |start: usize, end: usize| {
        let is_unseen = |c: char| c.is_whitespace() || c == SOFT_HYPHEN;
        start..start + text[start..end].trim_end_matches(is_unseen).len()
    };
    let mut chances = linebreaks(text).map(|(at, _)| at).peekable();
    // Where the line and the cluster start, in bytes and in ems along the paragraph.
    let (mut line, mut here) = ((0, 0.0), (0, 0.0));
    let mut last_chance = None;
    for cluster in clusters {
        let Some(own) = text.get(here.0..cluster.end) else { continue };
        while chances.next_if(|&at| at < here.0).is_some() {}
        let before = here.1 - line.1;
        let hyphen_fits = before > 0.0 && before + hyphen <= width;
        if chances.peek() == Some(&here.0)
            && (hyphen_fits || !text[..here.0].ends_with(SOFT_HYPHEN))
        {
            last_chance = Some(here);
        }
        let after = here.1 + f64::from(cluster.advance);
        let takes_room = cluster.advance > 0.0 && !own.starts_with(hangs);
        while takes_room && after - line.1 > width && here.1 > line.1 {
            let chance = last_chance.take().filter(|chance| chance.0 > line.0);
            let end = chance.unwrap_or(here);
            let is_hyphenated = chance.is_some() && text[..end.0].ends_with(SOFT_HYPHEN);
            add(if is_hyphenated { line.0..end.0 } else { trimmed(line.0, end.0) });
            line = end;
        }
        here = (cluster.end, after);
    }
    add(trimmed(line.0, text.len()));
}

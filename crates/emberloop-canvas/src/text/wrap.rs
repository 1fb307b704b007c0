//! Breaks text into lines, a piece at a time, so that its length is no limit.

use super::engine::{EM, Engine, Missing};
use super::punctuation::chinese_marks;
use super::shaper::{Request, SOFT_HYPHEN};
use std::ops::Range;

/// How many bytes are laid out at once, unless a few lines take more.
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
pub(super) fn wrap(engine: &mut Engine, request: Request, width: f32) -> Wrapped {
    let text = request.text;
    // The slack lets a line of exactly the width fit.
    let width = if width.is_nan() { f32::MAX } else { width.clamp(0.0, 1e6) * EM + 0.01 };
    let hyphen = match text.contains(SOFT_HYPHEN) {
        true => engine.line(Request { text: "-", ..request }).width as f32 * EM,
        false => 0.0,
    };
    let marks = chinese_marks(text, request.font.face.language.as_deref(), false);
    let marks_in = |bytes: &Range<usize>| {
        let before = |at: usize| marks.partition_point(|mark| mark.start < at);
        &marks[before(bytes.start)..before(bytes.end)]
    };
    let (mut wrapped, mut start, mut length) = (Wrapped::default(), 0, PIECE);
    // Whether the piece's first line is being broken again, with room for its hyphen.
    let mut is_retry = false;
    'pieces: loop {
        let end = (start + length..text.len()).find(|&at| text.is_char_boundary(at));
        let piece = start..end.unwrap_or(text.len());
        let own_marks =
            Vec::from_iter(marks_in(&piece).iter().map(|m| m.start - start..m.end - start));
        let widths = [if is_retry { (width - hyphen).clamp(0.0, width) } else { width }, width];
        let missing =
            engine.lay_out(Request { text: &text[piece.clone()], ..request }, &own_marks, widths);
        wrapped.missing.extend(&missing);

        // What follows a piece can change its last two lines.
        let count = engine.layout.len().saturating_sub(if end.is_some() { 2 } else { 0 });
        for line in engine.layout.lines().take(count) {
            let in_text = |at: usize| (piece.start + at).min(piece.end);
            let bytes = in_text(line.text_range().start)..in_text(line.text_range().end);
            let whole = &text[bytes.clone()];
            let is_hyphenated = whole.ends_with(SOFT_HYPHEN) && bytes.end < text.len();
            if is_hyphenated && !is_retry && line.metrics().advance + hyphen > width {
                // A short piece keeps a text with many such lines from taking quadratic time.
                (length, is_retry) = (4 * whole.len(), true);
                continue 'pieces;
            }
            let is_unseen = |c: char| c.is_whitespace() || c == SOFT_HYPHEN;
            let shown = if is_hyphenated { whole } else { whole.trim_end_matches(is_unseen) };
            let range = bytes.start..bytes.start + shown.len();
            wrapped.lines.push(WrappedLine { range, is_in_chinese: !marks_in(&bytes).is_empty() });
            (start, is_retry) = (bytes.end, false);
        }
        if end.is_none() {
            return wrapped;
        }
        length = if start == piece.start { 2 * length } else { (2 * length).min(PIECE) };
    }
}

//! Measuring and wrapping with no canvas, for a layout that is made in `update`.

use super::wrap::{Piece, fill_lines, measure_paragraph, paragraphs};
use super::{Cluster, Font, FontFile, Layouts, Missing, Query, TextDirection, TextProvider};
use std::ops::Range;

/// The clusters of `text` as `provider` has them, with widths in logical pixels. Each line ending
/// is a cluster of no width.
pub fn clusters(
    provider: Box<dyn TextProvider>,
    file: Option<&FontFile>,
    font: &Font,
    text: &str,
) -> Vec<Cluster> {
    let mut layouts = Layouts::new();
    layouts.set_provider(provider);
    file.into_iter().for_each(|file| layouts.add(file.latest()));
    font.face.bitmap().into_iter().for_each(|bitmap| bitmap.add_to(&mut layouts, false));
    let (face, direction) = (&font.face, TextDirection::Ltr);
    let query = Query { text, face, direction, letter_spacing: 0.0, is_in_chinese: false };
    let marks = super::punctuation::chinese_marks(text, face.language(), false);
    let (mut all, mut own) = (Vec::new(), Vec::new());
    for bytes in paragraphs(text) {
        let start = bytes.start;
        all.extend((start > 0).then_some(Cluster { end: start, advance: 0.0 }));
        let piece = Piece { query, marks: &marks, bytes };
        measure_paragraph(&mut *layouts.provider, piece, &mut own, &mut Missing::default());
        let place = |c: &Cluster| Cluster { end: start + c.end, advance: c.advance * font.size() };
        all.extend(own.iter().map(place));
    }
    all
}

/// The bytes of each line of `text`, whose `clusters` are known, when none is wider than `width`.
/// `hyphen` is the width of one.
pub fn lines(text: &str, clusters: &[Cluster], width: f32, hyphen: f32) -> Vec<Range<usize>> {
    let (mut lines, mut own) = (Vec::new(), Vec::new());
    for Range { start, end } in paragraphs(text) {
        let after = |at: usize| clusters.partition_point(|cluster| cluster.end <= at);
        own.clear();
        own.extend(
            clusters[after(start)..after(end)].iter().map(|c| Cluster { end: c.end - start, ..*c }),
        );
        fill_lines(&text[start..end], &own, width.into(), hyphen.into(), |line| {
            lines.push(start + line.start..start + line.end);
        });
    }
    lines
}

/// The distance between the font's lines, in logical pixels.
pub fn line_spacing(font: &Font) -> f32 {
    font.line_spacing()
}

/// What of a font its shaping depends on.
pub fn face(font: &Font) -> &super::Face {
    &font.face
}

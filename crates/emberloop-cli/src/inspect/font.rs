//! Describes a bitmap font.

use super::{Report, decimal};
use crate::file::GivenFile;
use emberloop::{BitmapFont, Result};
use emberloop_import::FontFacts;
use serde_json::json;

/// How many of its characters a person is shown.
const MOST_SHOWN: usize = 200;

pub fn report(file: &GivenFile) -> Result<Report> {
    file.with(|font: &BitmapFont, warnings| Ok(describe(FontFacts::of(font), warnings)))
}

fn describe(font: &FontFacts, warnings: &[String]) -> Report {
    let FontFacts { format, face, size, line_height, base, kerning_pairs, tone, .. } = font;
    let count = font.characters.len();
    let pages = Vec::from_iter(
        font.pages.iter().map(|(file, w, h)| json!({ "file": file, "width": w, "height": h })),
    );
    let facts = json!({
        "kind": "font", "format": format, "face": face, "size": decimal(*size),
        "line_height": decimal(*line_height), "base": decimal(*base), "glyph_count": count,
        "characters": String::from_iter(&font.characters), "kerning_count": kerning_pairs,
        "pages": pages, "tone": tone, "warnings": warnings,
    });
    let shown = font.characters.iter().filter(|character| !character.is_control());
    let more = if count > MOST_SHOWN { " and more" } else { "" };
    let mut lines = vec![
        format!("A bitmap font, {face:?}, with {count} glyphs and {kerning_pairs} kerning pairs"),
        format!("   size {size}, lines {line_height} apart, baseline {base} from their top"),
        format!("   characters: {}{more}", String::from_iter(shown.take(MOST_SHOWN))),
    ];
    lines.extend(font.pages.iter().map(|(file, w, h)| format!("   page {file:?}: {w}x{h}")));
    lines.push(String::from(match *tone {
        "plain" => "   It takes the fill style.",
        "shaded" => "   A fill colour other than black tints it.",
        _ => "   It keeps its own colours.",
    }));
    (facts, lines)
}

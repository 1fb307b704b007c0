//! `inspect` on a bitmap font.

use super::emberloop_in;
use emberloop::{Color, Image};
use serde_json::{Value, json};
use tempfile::TempDir;

const FONT: &str = "info face=\"Gold\" size=-10\ncommon lineHeight=12 base=9\n\
    page id=0 file=\"gold.png\"\n\
    char id=20320 x=0 y=0 width=4 height=4 xadvance=6\n\
    char id=65 x=4 y=0 width=4 height=4 xadvance=6\n\
    kerning first=65 second=65 amount=-1\n";

fn folder(font: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    let page = Image::from_fn(8, 4, |_, _| Color::hex(0xffc800)).unwrap().encode_png().unwrap();
    std::fs::write(folder.path().join("gold.png"), page).unwrap();
    std::fs::write(folder.path().join("gold.fnt"), font).unwrap();
    folder
}

#[test]
fn a_font_is_described_or_its_mistake_is_placed() {
    let said = emberloop_in(folder(FONT), "inspect gold.fnt").succeeded().stdout;
    assert!(said.starts_with("A bitmap font, \"Gold\", with 2 glyphs") && said.contains("A你"));
    let facts = emberloop_in(folder(FONT), "inspect gold.fnt --json").succeeded().stdout;
    assert_eq!(
        serde_json::from_str::<Value>(&facts).unwrap(),
        json!({
            "kind": "font", "format": "text", "face": "Gold", "size": 10.0, "line_height": 12.0,
            "base": 9.0, "glyph_count": 2, "characters": "A你", "kerning_count": 1, "tone": "colored",
            "pages": [{ "file": "gold.png", "width": 8, "height": 4 }], "warnings": [],
        })
    );
    emberloop_in(folder(&FONT.replace("x=4", "x=?")), "inspect gold.fnt")
        .failed(1, "gold.fnt: line 5: `x` must be a number");
}

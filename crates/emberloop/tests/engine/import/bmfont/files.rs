//! The three forms, as tools write them.

use super::*;
use crate::import::assert_warns;

pub const XML: &str = r#"<?xml version="1.0"?>
<font>
  <info face="Blocks" size="10" chasrset="" unicode=""/>
  <common lineHeight="12" base="9"/>
  <pages><page id="0" file="page.png"/></pages>
  <chars count="2">
    <char id="65" x="0" y="0" width="4" height="6" xoffset="1" yoffset="3" xadvance="6" letter="A"/>
    <char id="66" x="4" y="0" width="3" height="8" xoffset="-1" yoffset="2" xadvance="5"/><!-- " -->
  </chars>
  <kernings><kerning first="66" second="65" amount="-2"/></kernings>
</font>"#;

/// The usual font, with these bits in its `common` block, and A and B in these channels.
pub fn binary(flags: u8, channels: [u8; 2]) -> Vec<u8> {
    let words = |all: &[i16]| Vec::from_iter(all.iter().flat_map(|word| word.to_le_bytes()));
    let blocks = [
        [&words(&[-10, 0x40, 100, 1, 0, 0, 0])[..], b"Blocks\0"].concat(),
        [words(&[12, 9, 16, 8, 1]), vec![flags, 0, 4, 4, 4]].concat(),
        b"page.png\0".to_vec(),
        [
            words(&[65, 0, 0, 0, 4, 6, 1, 3, 6]),
            vec![0, channels[0]],
            words(&[66, 0, 4, 0, 3, 8, -1, 2, 5]),
            vec![0, channels[1]],
        ]
        .concat(),
        words(&[66, 0, 65, 0, -2]),
    ];
    let mut file = b"BMF\x03".to_vec();
    for (kind, block) in (1..).zip(blocks) {
        file.extend([&[kind][..], &(block.len() as u32).to_le_bytes(), &block].concat());
    }
    file
}

#[track_caller]
fn assert_is_the_usual(bytes: impl AsRef<[u8]>) {
    let font = font_of(&bytes, &blocks(WHITE, WHITE));
    assert!(written(&font, "ABA") == written(&font_with(""), "ABA"));
    assert!(emberloop_import::is_bitmap_font(bytes.as_ref()));
}

#[test]
fn every_form_and_encoding_gives_the_same_font() {
    assert_is_the_usual(binary(0, [15; 2]));
    for text in [&[HEAD, GLYPHS].concat(), XML] {
        assert_is_the_usual(text);
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_is_the_usual(Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes)));
        assert_is_the_usual(windows);
        // In GBK, the second byte of this name's last character is a backslash.
        let (before, after) = text.split_once("Blocks").unwrap();
        assert_is_the_usual(
            [before.as_bytes(), b"\xcb\xce\xcc\xe5\x81\\", after.as_bytes()].concat(),
        );
    }
}

#[test]
fn a_letter_that_is_not_escaped_does_no_harm() {
    for letter in ["\"", "\\\"", "\\", "<", ">", "&", "=", " ", "", "space", "\n", "\u{1}", "你"] {
        let noted = format!("letter=\"{letter}\"");
        assert_is_the_usual(XML.replace("letter=\"A\"", &noted));
        assert_is_the_usual([HEAD, &GLYPHS.replace("chnl=15", &noted)].concat());
        if letter != "\n" {
            assert_is_the_usual([HEAD, &GLYPHS.replace(" x=", &format!(" {noted} x="))].concat());
        }
    }
}

#[test]
fn spacing_decimals_and_unknown_things_are_taken_as_they_come() {
    let text = [HEAD, GLYPHS].concat();
    for (from, to) in [
        (" ", "\t  "),
        ("=", " = "),
        ("\n", "\n\n  "),
        ("size=-10", "charset= unicode= size=10.0"),
        ("size=-10", "size=10 unicode=0 charset=\"32-126\""),
        ("xadvance=6", "xadvance=6.0 rotated=no"),
        ("page id", "metrics ascent=3\nchars count=4\nkernings count=-1\npage id"),
        ("file=\"page.png\"", "file=page.png"),
        (" base=9", ""),
    ] {
        let changed = text.replace(from, to);
        assert_is_the_usual(if to.is_empty() { changed.replace("=12", "=9") } else { changed });
    }
}

#[test]
fn snowbs_advances_have_fractions() {
    let text = [HEAD, GLYPHS].concat().replace("pages=1", "xFpBits=2");
    for bytes in [text.into(), binary(2, [15; 2])] {
        let font = font_of(bytes, &blocks(WHITE, WHITE));
        assert_eq!(canvas(&font).measure_text("ABA").width, 15.0 / 4.0);
    }
}

#[test]
fn the_baseline_that_old_hiero_always_writes_is_not_believed() {
    let text = [HEAD, &GLYPHS.replace("id=65", "id=72")].concat().replace("base=9", "base=26");
    assert!(written(&font_of(text, &blocks(WHITE, WHITE)), "H") == boxes(&[[11, 14, 4, 6]]));
}

#[test]
fn what_is_left_out_is_named_in_a_warning() {
    let warned = |from: &str, to: &str, more: &str| {
        try_font([HEAD, GLYPHS, more].concat().replace(from, to), &blocks(WHITE, WHITE)).unwrap()
    };
    assert_warns(&warned("id=66", "id=55296", ""), "line 5: ids that are not Unicode");
    assert_warns(&warned("page id", "chars count=9\npage id", ""), "3 of its 9 glyphs");
    assert_warns(&warned("scaleW=16", "scaleW=8", ""), "`page.png` is 16x8, not 8x8");
    let cyrillic = "char id=192 x=0 y=0 width=4 height=6 xadvance=30";
    let russian = warned("size", "charset=\"RUSSIAN\" unicode=0 size", cyrillic);
    assert_warns(&russian, "of the charset RUSSIAN, only ASCII is used");
    assert!(canvas(russian.get().unwrap()).measure_text("À").width < 10.0);
}

//! Sprite-frame plists.

use super::letter::{TURNED, WHOLE, atlas, drawn, page, pivot};
use super::*;
use emberloop::world::Atlas;

/// [`format_3`] with the alias `b`, in a binary plist.
pub const BINARY: &[u8] = include_bytes!("../samples/frames.plist");

/// `keys` are `name=value`, with spaces between them. A `_` in a value is a space.
fn dict(keys: &str) -> String {
    let entry = |(name, value): (&str, &str)| match value {
        _ if value.starts_with('<') => format!("<key>{name}</key>{value}\n"),
        _ => format!("<key>{name}</key><string>{}</string>\n", value.replace('_', " ")),
    };
    let entries = keys.split_whitespace().filter_map(|key| key.split_once('=')).map(entry);
    format!("<dict>{}</dict>", String::from_iter(entries))
}

/// With one frame, `a`.
pub fn sheet(frame: &str, metadata: &str) -> String {
    format!(
        "<plist><dict><key>frames</key><dict><key>a</key>{}</dict><key>metadata</key>{}</dict></plist>",
        dict(frame),
        dict(&format!("textureFileName=page.png {metadata}"))
    )
}

/// Its frame is turned once.
pub fn format_3(more: &str) -> String {
    let keys = "textureRect={{1,1},{2,3}} spriteSize={2,3} spriteOffset={-0.5,0.5} \
                spriteSourceSize={5,6} textureRotated=<true/>";
    sheet(&format!("{keys} {more}"), "format=<integer>3</integer>")
}

#[test]
fn every_format_has_its_offset_from_the_centre_with_y_up() {
    let first =
        "x=1 y=1 width=2 height=3 offsetX=-0.5 offsetY=0.5 originalWidth=5 originalHeight=-6";
    let second = "frame={{1,_1},_{2,_3}} offset={-0.5,0.5} sourceSize={5,6}";
    let cases = [
        (sheet(first, "format=0"), 0),
        (sheet(second, "format=1"), 0),
        (sheet(&format!("{second} rotated=<true/>"), "format=2"), 1),
        (format_3(""), 1),
    ];
    for (text, turns) in cases {
        assert_eq!(drawn(&atlas(&text, TURNED[turns])["a"]), WHOLE, "{text}");
    }
    assert_eq!(drawn(&atlas(BINARY, TURNED[1])["b"]), WHOLE);
    assert_eq!(drawn(&atlas(sheet("x=1 y=1 width=2 height=1", ""), TURNED[0])["a"]), "rg");
}

#[test]
fn an_anchor_has_y_up_and_an_alias_is_a_further_frame() {
    let aliases = "<array><string>b</string><string>a</string></array>";
    let atlas = atlas(format_3(&format!("anchor={{0.2,1}} aliases={aliases}")), TURNED[1]);
    assert_eq!(Vec::from_iter(atlas.frame_names()), ["a", "b"]);
    assert_eq!((pivot(&atlas["b"]), &atlas["a"]), ((1, 0), &atlas["b"]));
}

#[test]
fn a_polygon_leaves_out_the_neighbours_in_its_rectangle() {
    let keys = "textureRect={{1,0},{3,3}} verticesUV=1_0_4_0_1_3 triangles=0_1_2";
    let rows = "mrgb mwym mcmm";
    assert_eq!(drawn(&atlas(sheet(keys, ""), rows)["a"]), "rgb wy. c..");
    let turned = sheet(&format!("{keys} textureRotated=<true/>"), "");
    assert_eq!(drawn(&atlas(turned, rows)["a"]), "b.. gy. rwc");
}

#[test]
fn the_image_is_the_one_named_or_else_the_real_one_or_else_the_namesake() {
    let [red, green, blue] = ["r", "g", "b"].map(page);
    let color = |real: &str, files: &[(&str, &[u8])]| {
        let text = sheet("frame={{0,0},{1,1}}", &format!("realTextureFileName={real}"));
        drawn(&load::<Atlas>(text, files).unwrap()["a"])
    };
    let files = [("page.png", &*red), ("old.png", &green), ("given.png", &blue)];
    assert_eq!([0, 1, 2].map(|lost| color("old.png", &files[lost..])), ["r", "g", "b"]);
    assert_eq!(color("page-hd.png", &[files[0], ("page-hd.png", &green)]), "g");
    assert_warns(&load::<Atlas>(format_3(""), &[]).unwrap(), "the image page.png cannot be used");
}

#[test]
fn a_mistake_has_its_line_key_and_frame() {
    let cases = [
        (format_3("anchor={1}"), "line 6: `anchor` of `a` must be 2 numbers"),
        (sheet("frame={{0,0},{-1,1}}", ""), "`frame` of `a` must be from 0 to 1000000, not -1"),
        (sheet("x=1 y=1 width=1", ""), "line 1: `a` has no `textureRect`, `frame` or `height`"),
        (sheet("", "format=4"), "`format` of `metadata` must be from 0 to 3, not 4"),
        (format_3("verticesUV=0_0 triangles=0_0_1"), "uses the point 1, but `verticesUV` has 1"),
        ("<dict><key>frames</key><array/></dict>".into(), "line 1: `frames` must be a dictionary"),
        ("<dict/>".into(), "there is no `frames`"),
    ];
    cases.iter().for_each(|(text, words)| assert_refused::<Atlas>(text, words));
}

//! PixiJS emitters whose textures are frames of sheets.

use super::letter::{TURNED, page, rows};
use super::multipack::{load_packs, pack};
use super::pixi::{flat, version_5};
use super::*;

fn emitter(sheets: &str, behavior: (&str, &str)) -> Vec<u8> {
    version_5(&format!(r#""frequency": 9, "spritesheet": {sheets},"#), &[behavior]).into()
}

#[test]
fn a_frame_of_any_kind_of_sheet_is_drawn_upright_in_its_place() {
    let cases = [
        (multipack::PHASER.into(), 1, "a"),
        (cocos::format_3("").into(), 1, "a"),
        (cocos::BINARY.to_vec(), 1, "b"),
        (starling::sheet(&["name='a'"]).into(), 1, "a"),
        (libgdx::OLD.into(), 3, "a"),
        (libgdx::sheet("180").into(), 2, "a"),
    ];
    for (sheet, turns, name) in cases {
        let texture = format!(r#"{{"texture": "{name}"}}"#);
        let text = emitter(r#""art/sheet", "pos": {"x": 0.5}"#, ("textureSingle", &texture));
        let effect = load(text, &[("art/sheet", &sheet), ("art/page.png", &page(TURNED[turns]))]);
        let picture = Playing::of(&effect.unwrap(), 0.1).picture();
        assert_eq!(rows(&picture, [18, 17], vec2(5.0, 6.0)), letter::WHOLE);
    }
}

#[test]
fn an_animation_runs_across_packs_and_only_its_images_are_read() {
    let animation = r#"{"anim": {"framerate": 10, "loop": true, "textures": ["g", "r"]}}"#;
    let files = [
        (
            "fx.json",
            emitter(
                r#"["0.json", "1.json"], "pos": {"x": 0.5, "y": 0.5}"#,
                ("animatedSingle", animation),
            ),
        ),
        ("0.json", pack("b", &["1.json", "2.json"], "")),
        ("1.json", pack("r", &["0.json", "2.json"], "")),
        ("2.json", pack("g", &["0.json", "1.json"], "")),
    ];
    let (effect, asked) = load_packs(&files);
    assert_eq!(asked, ["fx.json", "0.json", "1.json", "2.json", "g.png", "r.png"]);
    let color = |seconds| {
        let picture = Playing::of(effect.as_ref().unwrap(), seconds).picture();
        rows(&picture, [20, 20], Vec2::ONE)
    };
    assert_eq!([0.05, 0.15, 0.25].map(color), ["g", "r", "g"]);
}

#[test]
fn pictures_of_different_scales_each_keep_their_size_and_an_empty_one_shows_nothing() {
    let animation = r#"{"anim": {"framerate": 10, "textures": ["loose.png", "fine", "empty"]}}"#;
    let sheet = "page.png\nscale: 2\nfine\nbounds: 0, 0, 4, 4\nempty\nbounds: 0, 0, 0, 0";
    let (loose, packed) = (page("rrrr rrrr"), page("gggg gggg gggg gggg"));
    let files = [("sheet", sheet.as_bytes()), ("page.png", &packed), ("loose.png", &loose)];
    let effect = load(emitter(r#""sheet""#, ("animatedSingle", animation)), &files).unwrap();
    let seen = |seconds| rows(&Playing::of(&effect, seconds).picture(), [17, 19], vec2(6.0, 2.0));
    assert_eq!([0.05, 0.15, 0.25].map(seen), [".rrrr. .rrrr.", "..gg.. ..gg..", "...... ......"]);
    assert_eq!(effect.warnings(), [""; 0]);
}

#[test]
fn an_emitter_that_names_no_texture_picks_among_the_sheets_frames() {
    let keys = r#""spritesheet": "0.json", "frequency": 0.05, "pos": {"x": 0.5, "y": 0.5}"#;
    let files = [
        ("fx.json", flat(keys).into()),
        ("0.json", pack("r", &["1.json"], "")),
        ("1.json", pack("g", &[], "")),
    ];
    let effect = load_packs(&files).0.unwrap();
    let newest =
        |step| rows(&Playing::of(&effect, step as f32 * 0.05).picture(), [20, 20], Vec2::ONE);
    let seen = std::collections::BTreeSet::from_iter((1..16).map(newest));
    assert_eq!(Vec::from_iter(seen), ["g", "r"]);
}

//! Sheets in JSON with several images: Phaser's in one file, and TexturePacker's in several.

use super::letter::{TURNED, WHOLE, atlas, drawn, page, shown};
use super::*;
use emberloop::world::Atlas;

pub const PHASER: &str = r#"{"textures": [{"image": "page.png", "scale": 0.5, "frames": [
    {"filename": "a", "rotated": true, "frame": {"x": 1, "y": 1, "w": 2, "h": 3},
     "spriteSourceSize": {"x": 1, "y": 1, "w": 2, "h": 3}, "sourceSize": {"w": 5, "h": 6}}]}]}"#;
pub const POLYGON: &str = r#"{"meta": {"image": "page.png"}, "frames": {"a": {
    "frame": {"x": 1, "y": 0, "w": 3, "h": 3},
    "verticesUV": [[1, 0], [4, 0], [1, 3]], "triangles": [[0, 1, 2]]}}}"#;

/// Its one frame is the whole of an image of the same name, which has one pixel.
pub fn pack(frame: &str, related: &[&str], animations: &str) -> Vec<u8> {
    format!(
        r#"{{"frames": {{"{frame}": {{"frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}}}}},
        "animations": {{{animations}}},
        "meta": {{"image": "{frame}.png", "related_multi_packs": {related:?}}}}}"#
    )
    .into()
}

/// Loads the first of the packs. Gives the paths that were asked for too.
pub fn load_packs<T: Decode>(packs: &[(&str, Vec<u8>)]) -> (Result<Asset<T>, String>, Vec<String>) {
    let mut asked = Vec::new();
    let outcome = Loader::load_now(packs[0].0, |path| {
        asked.push(path.to_owned());
        let pack = packs.iter().find(|(name, _)| *name == path).map(|(_, bytes)| bytes.clone());
        let image = path.strip_suffix(".png").map(|stem| page(&stem[stem.len() - 1..]));
        pack.or(image).ok_or("no such file".into())
    });
    (outcome.map_err(|error| error.cause().into()), asked)
}

#[test]
fn phasers_images_make_one_atlas_whose_scale_is_not_read() {
    assert_eq!(drawn(&atlas(PHASER, TURNED[1])["a"]), WHOLE);
    let frame =
        |name| format!(r#"{{"filename": "{name}", "frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}}}"#);
    let (a, b) = (frame("a"), frame("b"));
    let text = format!(
        r#"{{"textures": [{{"image": "r.png", "frames": [{a}]}}, {{"image": "g.png", "frames": [{b}, {a}]}}]}}"#
    );
    let both = load_packs::<Atlas>(&[("a.json", text.clone().into())]).0.unwrap();
    assert_eq!(Vec::from_iter(both.frames().map(drawn)), ["r", "g"]);

    let one = load::<Atlas>(&text, &[("g.png", &page("g"))]).unwrap();
    assert_eq!(drawn(&one["b"]), "g");
    assert_warns(&one, "the image r.png cannot be used");
    assert_refused::<Atlas>(
        text.replace("\"w\": 1", "\"w\": -1"),
        "`textures[0].frames[0].frame.w`",
    );
    assert_refused::<Atlas>(text.replace("\"g.png\"", "null"), "`textures[1].image` is missing");
}

#[test]
fn a_polygon_leaves_out_the_neighbours_in_its_rectangle() {
    assert_eq!(drawn(&atlas(POLYGON, "mrgb mwym mcmm")["a"]), "rgb wy. c..");
}

#[test]
fn any_pack_of_a_ring_gives_all_the_frames_and_each_file_is_read_once() {
    let mut packs = [
        ("art/0.json", pack("r", &["more/1.json"], r#""all": ["g", "r", "b", "r"]"#)),
        ("art/more/1.json", pack("g", &["../2.json", "1.json"], "")),
        ("art/2.json", pack("b", &["./0.json"], "")),
    ];
    for first in ["r", "g", "b"] {
        let (atlas, asked) = load_packs::<Atlas>(&packs);
        let atlas = atlas.unwrap();
        assert_eq!((atlas.frame_names().next(), atlas.frames().len()), (Some(first), 3));
        assert_eq!((shown(&atlas, "all").concat(), atlas.warnings()), ("grbr".into(), &[][..]));
        // Its own file is read again, under the other name that the ring has for it.
        assert!(asked.len() == 7 && asked.contains(&"art/more/g.png".into()), "{asked:?}");
        packs.rotate_left(1);
    }
}

#[test]
fn an_animation_is_repeated_in_each_pack_or_shared_out_among_them() {
    let packs = [
        ("0.json", pack("10r", &["1.json"], r#""shared": ["10r"], "repeated": ["10r", "9g"]"#)),
        ("1.json", pack("9g", &["0.json"], r#""shared": ["9g"], "repeated": ["10r", "9g"]"#)),
    ];
    let atlas = load_packs::<Atlas>(&packs).0.unwrap();
    assert_eq!(["shared", "repeated"].map(|clip| shown(&atlas, clip).concat()), ["gr", "rg"]);
}

#[test]
fn a_pack_that_cannot_be_used_is_named_and_the_rest_load() {
    let packs = [
        (
            "0.json",
            pack("r", &["absent.json", "cut.json", "../out.json", &"./".repeat(600), "1.json"], ""),
        ),
        ("cut.json", "{\n\"frames\": @".into()),
        ("1.json", pack("g", &[], "")),
    ];
    let atlas = load_packs::<Atlas>(&packs).0.unwrap();
    assert_eq!(Vec::from_iter(atlas.frame_names()), ["r", "g"]);
    assert_warns(&atlas, "the sheet absent.json cannot be used: no such file");
    assert_warns(&atlas, "its path has over 1024 bytes");
    assert_warns(&atlas, "the sheet cut.json cannot be used: line 2, column 11");
    assert_warns(&atlas, "../out.json cannot be used: the path leads out of the asset folder");
}

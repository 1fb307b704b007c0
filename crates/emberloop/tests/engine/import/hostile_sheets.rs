//! Sheets that are damaged, or made to hurt.

use super::letter::{TURNED, atlas, drawn, page, picture};
use super::multipack::{load_packs, pack};
use super::*;
use crate::mutate;
use emberloop::world::Atlas;

fn samples() -> Vec<Vec<u8>> {
    let texts = [
        multipack::PHASER.into(),
        multipack::POLYGON.into(),
        cocos::format_3("anchor={0,1} verticesUV=1_1_4_1_1_3 triangles=0_1_2"),
        cocos::sheet("x=1 y=1 width=2 height=3 offsetX=1 originalWidth=5 originalHeight=6", ""),
        starling::sheet(&["name='a' pivotX='1'", "name='a1'"]),
        libgdx::OLD.into(),
        libgdx::sheet("180").replace("size:5,5", "pma:true\nscale:1")
            + "b\nindex:1\nbounds:0,0,4,4",
    ];
    texts.into_iter().map(Vec::from).chain([cocos::BINARY.into()]).collect()
}

#[test]
fn a_damaged_sheet_is_refused_or_can_be_drawn_and_played() {
    let (mut rng, image) = (Rng::new(9), page(TURNED[1]));
    let emitter = pixi::flat(r#""spritesheet": "sheet", "maxParticles": 5"#);
    for original in samples() {
        let mut loaded = 0;
        for _ in 0..300 {
            let damaged = mutate(&original, &mut rng);
            let files = [("page.png", &*image), ("sheet", &damaged)];
            if let Ok(atlas) = load::<Atlas>(&damaged, &files) {
                loaded += 1;
                atlas.frames().for_each(|frame| _ = picture(frame));
                load::<Effect>(&emitter, &files).iter().for_each(|it| _ = Playing::of(it, 0.02));
            }
        }
        assert!((1..300).contains(&loaded), "{loaded}");
    }
}

#[test]
fn a_sheet_as_people_save_it_reads_like_a_clean_one() {
    let seen = |bytes: Vec<u8>| drawn(&atlas(bytes, TURNED[1])["a"]);
    for text in samples().into_iter().filter_map(|bytes| String::from_utf8(bytes).ok()) {
        let windows = format!("\u{feff}{}\r\n\r\n", text.replace('\n', " \r\n"));
        let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let saved = [wide, windows.into(), text.replace('\n', "\r").into()];
        assert_eq!(saved.map(seen), [(); 3].map(|()| seen(text.clone().into())));
    }
}

#[test]
fn a_sheet_is_not_taken_for_an_effect_nor_an_effect_for_a_sheet() {
    for sheet in samples() {
        assert_refused::<Effect>(sheet, "this is a sprite sheet, not a particle effect");
    }
    let own = include_str!("../../../../emberloop-particles/presets/fountain.toml");
    let texts = [designer::plist(""), designer::pex(""), pixi::version_5("", &[]), own.into()];
    for effect in texts.map(Vec::from).into_iter().chain([designer::BINARY.into()]) {
        assert_refused::<Atlas>(effect, "this is a particle effect, not a sprite sheet");
    }
    assert!(load::<Effect>(format!("# A note\n# size: 3\n{own}"), &[]).is_ok());
    assert_refused::<Atlas>(page("r"), "use `Atlas::grid`");
}

#[test]
fn too_many_frames_or_images_are_refused() {
    let xml = |frames: &str| format!("<TextureAtlas>{}</TextureAtlas>", frames.repeat(65_537));
    let plist = "<key/><dict/>".repeat(65_537);
    let cases = [
        (xml("<SubTexture name='a' width='1' height='1'/>"), "at most 65536 frames"),
        (format!("<dict><key>frames</key><dict>{plist}</dict></dict>"), "at most 65536 frames"),
        (format!("page.png\n{}", "a\nbounds:0,0,1,1\n".repeat(65_537)), "at most 65536 frames"),
        ("page.png\nsize:1,1\n\n".repeat(257), "line 769: a sheet may have at most 256 images"),
        (format!("{{\"textures\": [{}]}}", "{},".repeat(257)), "at most 256 entries"),
    ];
    cases.iter().for_each(|(text, words)| assert_refused::<Atlas>(text, words));
}

#[test]
fn packs_without_end_are_refused() {
    let names = Vec::from_iter((0..300).map(|number| format!("{number}.json")));
    let names = Vec::from_iter(names.iter().map(String::as_str));
    let cause = |step: usize| {
        let each = |at: usize| (names[at], pack(&format!("{at}r"), &names[at + 1..=at + step], ""));
        load_packs::<Atlas>(&Vec::from_iter((0..300 - step).map(each))).0.unwrap_err()
    };
    assert!(cause(1).contains("over 32 files in turn") && cause(20).contains("at most 256 packs"));
    let large = |name, other| (name, [pack(name, &[other], ""), vec![b' '; 9 << 20]].concat());
    let error = load_packs::<Atlas>(&[large("r", "g"), large("g", "r")]).0.unwrap_err();
    assert!(error.contains("at most 16 MiB in all its packs"), "{error}");
}

#[test]
fn a_binary_plist_that_holds_itself_is_refused() {
    // The dictionary at 8 has 255 keys, each the text after it, and is the value of them all.
    let mut file = [&b"bplist00\xdf\x10\xff"[..], &[1; 255], &[0; 255], b"\x56frames"].concat();
    let table = file.len() as u64;
    file.extend([8, table as u16 - 7].map(u16::to_be_bytes).concat());
    file.extend([0x0201, 2, 0, table].map(u64::to_be_bytes).concat());
    assert_refused::<Atlas>(file, "unpacks to over the limit of 128 MiB");
}

#[test]
fn a_polygon_that_covers_its_frame_over_and_over_is_refused() {
    let triangles = "0_1_2_".repeat(20_000);
    let keys =
        format!("frame={{{{0,0}},{{1,4096}}}} verticesUV=9_0_9_4096_8_0 triangles={triangles}");
    let files = [("page.png", &*png(1, 4096, Color::WHITE))];
    let error = load::<Atlas>(cocos::sheet(&keys, ""), &files).unwrap_err();
    assert!(error.contains("16384x16384 pixels in all"), "{error}");
}

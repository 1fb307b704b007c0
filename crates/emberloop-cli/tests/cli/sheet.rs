//! Sprite sheets, in `emberloop inspect` and in an effect that is converted.

use super::*;
use emberloop::prelude::*;
use serde_json::json;

const LIBGDX: &str = "one.png\nrun\nindex: 2\nbounds: 0, 0, 4, 8\nrotate: 90\n\n\
    two.png\nscale: 2\nrun\nindex: 1\nbounds: 1, 1, 6, 2\noffsets: 1, 0, 9, 5\n";

/// A folder with these files and two images.
fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    let shade = |x, y| Color::rgba(x as f32 / 8.0, y as f32 / 4.0, 1.0, (x + 1) as f32 / 8.0);
    let png = Image::from_fn(8, 4, shade).unwrap().encode_png().unwrap();
    let texts = files.iter().map(|(name, text)| (*name, text.as_bytes()));
    for (name, bytes) in texts.chain([("one.png", &*png), ("two.png", &png)]) {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

#[test]
fn every_kind_is_described_and_is_no_effect() {
    let cocos = "<plist><dict><key>frames</key><dict><key>a</key><dict><key>frame</key>\
        <string>{{0,0},{2,3}}</string></dict></dict></dict></plist>";
    let phaser = r#"{"textures": [{"image": "one.png", "frames": [{"frame": {"x": 0, "y": 0, "w": 2, "h": 3}}]}]}"#;
    let starling = "<TextureAtlas imagePath='one.png'><SubTexture name='a' width='2' height='3'/></TextureAtlas>";
    for (text, source) in [(cocos, "cocos2d-x"), (phaser, "Phaser"), (starling, "Starling")] {
        let run = emberloop_in(folder(&[("one.any", text)]), "inspect one.any --json").succeeded();
        let facts = run.stats();
        assert_eq!(
            [&facts["source"], &facts["texture_width"], &facts["frames"][0]["height"]],
            [&json!(source), &json!(8), &json!(3.0)]
        );
        emberloop_in(run.folder, "convert one.any --out a.toml").failed(1, "is a sprite sheet");
    }
}

#[test]
fn each_image_frame_and_clip_has_a_line() {
    let run = emberloop_in(folder(&[("a.atlas", LIBGDX)]), "inspect a.atlas").succeeded();
    let wanted = r#"A sprite sheet with 2 frames, by the rules of libGDX
   image "one.png": 8x4
   image "two.png": 8x4, at a scale of 2
   frame "run_2": 4x8, in "one.png"
   frame "run_1": 9x5, in "two.png"
   clip "run": 2 frames, forward
"#;
    assert_eq!(run.stdout, wanted);
    emberloop_in(folder(&[("a.atlas", &LIBGDX.replace("90", "9"))]), "inspect a.atlas")
        .failed(1, "a.atlas: line 5: `rotate` of `run`");
}

#[test]
fn a_converted_effect_shows_the_same_frames_without_its_sheet() {
    let emitter = r#"{"lifetime": {"min": 1, "max": 1}, "frequency": 0.05, "spritesheet": "a.atlas",
        "behaviors": [{"type": "spawnShape", "config": {"type": "rect", "data": {"w": 90, "h": 90}}},
        {"type": "animatedSingle", "config": {"anim": {"framerate": -1, "textures": ["run_1", "run_2"]}}}]}"#;
    let options = "--seconds 1 --fps 1 --stats --out shot.png";
    let files = folder(&[("a.atlas", LIBGDX), ("fx.json", emitter)]);
    let original = emberloop_in(files, &format!("effect fx.json {options}")).succeeded();
    let (hash, shot) = (original.stats()["state_hash"].clone(), original.file("shot.png"));
    let converted = emberloop_in(original.folder, "convert fx.json --out new/fx.toml").succeeded();
    let copy = emberloop_in(converted.folder, &format!("effect new/fx.toml {options}")).succeeded();
    assert!(copy.stats()["state_hash"] == hash && copy.file("shot.png") == shot);
}

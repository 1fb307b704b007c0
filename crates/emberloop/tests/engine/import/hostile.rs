//! Files that are damaged, or made to hurt.

use super::designer::{BINARY, TIFF, pex, plist};
use super::pixi::{flat, version_5};
use super::*;
use crate::mutate;
use base64::Engine;
use emberloop::world::Atlas;
use std::io::Write;

fn effects() -> Vec<Vec<u8>> {
    let list = r#"{"list": [{"time": 0, "value": 5}, {"time": 0.5, "value": 2}, {"time": 1, "value": 1}], "isStepped": true}"#;
    let behaviors = [
        (
            "movePath",
            &*format!(r#"{{"path": "sin(x/10)*pow(2,3)", "speed": {list}, "minMult": 0.5}}"#),
        ),
        ("scale", &format!(r#"{{"scale": {list}}}"#)),
        (
            "animatedRandom",
            r#"{"anims": [{"framerate": 9, "textures": [{"texture": "dot.png", "count": 2}]}]}"#,
        ),
        (
            "spawnShape",
            r#"{"type": "polygonalChain", "data": [{"x": 1, "y": 2}, {"x": 3, "y": 4}]}"#,
        ),
    ];
    let texts = [
        plist(
            "angle=5 speed=7 speedVariance=1 radialAcceleration=3 rotationEnd=4 particleLifespanVariance=3 duration=1",
        ),
        plist("emitterType=1 maxRadius=9 minRadius=1 rotatePerSecond=2"),
        pex(r#"<gravity x="1" y="2"/><startColorVariance red="1"/><duration value="2"/>"#),
        flat(
            r#""ease": [{"s": 0, "cp": 1, "e": 1}], "alpha": {"start": 1, "end": 0}, "spawnType": "burst", "particleSpacing": 5, "emitterLifetime": 1"#,
        ),
        version_5("", &behaviors),
        include_str!("../../../../emberloop-particles/presets/fountain.toml").into(),
    ];
    texts.into_iter().map(Vec::from).chain([BINARY.into()]).collect()
}

#[test]
fn a_damaged_effect_is_refused_or_plays() {
    let mut rng = Rng::new(9);
    for original in effects() {
        load::<Effect>(&original, &[]).unwrap();
        let outcomes =
            Vec::from_iter((0..400).map(|_| load::<Effect>(mutate(&original, &mut rng), &[])));
        assert!(outcomes.iter().any(Result::is_ok) && outcomes.iter().any(Result::is_err));
        outcomes.iter().flatten().take(40).for_each(|asset| _ = Playing::of(asset, 0.02));
    }
}

#[test]
fn a_damaged_sheet_or_texture_is_refused_or_warned_of() {
    let mut rng = Rng::new(9);
    for original in [
        sheets::PACKED.into(),
        sheets::aseprite(r#"{"name": "a", "from": 1, "to": 4, "repeat": "2"}"#),
    ] {
        let loaded = (0..400)
            .filter(|_| load::<Atlas>(mutate(original.as_bytes(), &mut rng), &[]).is_ok())
            .count();
        assert!((1..400).contains(&loaded));
    }
    let warned = (0..600).filter(|_| {
        !load::<Effect>(plist(""), &[("dot.png", &mutate(TIFF, &mut rng))])
            .unwrap()
            .warnings()
            .is_empty()
    });
    assert!((1..600).contains(&warned.count()));
}

#[test]
fn a_file_as_people_save_it_reads_like_a_clean_one() {
    let hash = |bytes: Vec<u8>| Playing::of(&load(bytes, &[]).unwrap(), 0.3).system.state_hash();
    for text in effects().into_iter().filter_map(|bytes| String::from_utf8(bytes).ok()) {
        let windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
        let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert_eq!(
            [wide, windows.into(), text.to_lowercase().into()].map(hash),
            [hash(text.into()); 3]
        );
    }
}

#[test]
fn what_is_too_large_or_too_deep_is_refused_at_its_limit() {
    let cases = [
        (format!("{{{}", " ".repeat(17 << 20)), "at most 16 MiB"),
        (
            format!("{{\"a\": {}", "[".repeat(100_000)),
            "line 1, column 518: values may be nested at most 512 deep",
        ),
        (format!("{{\"a\": [{}", "0,".repeat(4_000_000)), "at most 4000000 values"),
        ("<plist>".repeat(90_000) + &"</plist>".repeat(90_000), "holds no <dict>"),
        (format!("<plist{}/>", " a=''".repeat(60_000)), "at most 1000 attributes"),
        (format!("<plist>{}", "<a/>".repeat(2_000_000)), "at most 2000000 XML nodes"),
        (format!("a = {}", "[".repeat(100_000)), "not valid TOML"),
        (plist("maxParticles=1e12"), "`maxParticles` must be from 0 to 16000000"),
    ];
    for (text, words) in cases {
        let error = load::<Effect>(text, &[]).unwrap_err();
        assert!(error.contains(words), "{error}");
    }
    let mut bomb = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    (0..80).for_each(|_| bomb.write_all(&[0; 1 << 20]).unwrap());
    let data = base64::engine::general_purpose::STANDARD_NO_PAD.encode(bomb.finish().unwrap());
    assert_warns(
        &effect(&plist(&format!("textureFileName= textureImageData={data}"))),
        "limit of 64 MiB",
    );
}

#[test]
fn a_mistake_in_the_syntax_has_its_line_and_column() {
    let cases = [
        ("{\n \"烟\": 1 2}", "line 2, column ", "not valid JSON"),
        ("/* a */ {\n\"a\": @}", "line 2, column 6: ", "not valid JSON"),
        ("// only this", "line 1, column 13: ", "nothing but comments"),
        ("<plist>\n<a>烟&</b>", "line 2, column 6: ", "not valid XML"),
        ("<plist>\n<dict>", "line 2, column 7: ", "cut short"),
    ];
    for (text, place, cause) in cases {
        let error = load::<Effect>(text, &[]).unwrap_err();
        assert!(error.contains(place) && error.contains(cause), "{error}");
    }
}

#[test]
fn an_ampersand_is_kept_and_no_declared_entity_is_expanded() {
    let prolog = "\n<?xml version='1.0'?><!DOCTYPE a [<!ENTITY e 'boom'>]>";
    let text = format!("{prolog}{}", pex("<texture name='a&b &amp; &#99;&e;.png'/>"));
    assert_warns(&effect(&text), "a&b & c&e;.png");
}

#[test]
fn no_path_in_a_file_is_read_outside_the_asset_folder() {
    for name in ["../../x.png", "/etc/x.png", "C:\\\\x.png", "a/../../../x.png", "file:///x.png"] {
        let texts = [
            plist(&format!("textureFileName={name}")),
            pex(&format!("<texture name=\"{name}\"/>")),
            version_5("", &[("textureSingle", &format!("{{\"texture\": \"{name}\"}}"))]),
        ];
        for text in texts {
            let read = |path: &str| {
                if path == "fx/a" { Ok(text.clone().into()) } else { Err(String::new()) }
            };
            let mut asked = Vec::new();
            Loader::load_now::<Effect>("fx/a", |path| {
                asked.push(path.to_owned());
                read(path)
            })
            .unwrap();
            assert_eq!(asked, ["fx/a", "fx/x.png"], "{name}");
        }
    }
}

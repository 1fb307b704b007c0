//! `emberloop effect` and `emberloop inspect`.

use crate::{Outcome, emberloop, emberloop_in};
use emberloop::{Color, Image};
use serde_json::json;
use tempfile::TempDir;

pub const SPARKS: &str = r#"
format = 1

[[emitter]]
name = "sparks"
rate = 100
duration = 2.5
max_particles = 300
lifetime = [0.1, 0.9]
speed = [0, 50]
size = 60
blend = "additive"
sprite = "art/火花.png"
spawn = { on = "death", emitter = "ash" }

[[emitter]]
name = "ash"
look = "hidden"
"#;

/// Runs the command beside `fx/sparks.toml`, which holds `text`, and its green texture.
pub fn with_file(text: &str, arguments: &str) -> Outcome {
    let folder = TempDir::new().unwrap();
    let green = Image::from_fn(6, 4, |_, _| Color::hex(0x00ff00)).unwrap().encode_png().unwrap();
    std::fs::create_dir_all(folder.path().join("fx/art")).unwrap();
    std::fs::write(folder.path().join("fx/art/火花.png"), green).unwrap();
    std::fs::write(folder.path().join("fx/sparks.toml"), text).unwrap();
    emberloop_in(folder, arguments)
}

#[test]
fn inspect_gives_the_first_emitters_facts_and_lists_all() {
    let facts = with_file(SPARKS, "inspect fx/sparks.toml --json").succeeded().stats();
    let expected = json!({
        "max_particles": 300, "emission_rate": 100.0, "lifetime_min": 0.1, "lifetime_max": 0.9,
        "duration": 2.5, "blend": "additive", "texture_width": 6, "texture_height": 4,
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!((&facts[key], &facts["emitters"][0][key]), (value, value), "{key}");
    }
    let ash = &facts["emitters"][1];
    assert!(ash["name"] == "ash" && ash["duration"].is_null() && ash["texture_width"].is_null());

    let text = with_file(SPARKS, "inspect fx/sparks.toml").succeeded().stdout;
    for part in
        ["100 a second, for 2.5 s", "0.1 to 0.9 s", "sprite of 6x4", "emitter 1 sets it off"]
    {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn an_effect_plays_with_its_texture_and_repeats_exactly() {
    let play = |options| {
        with_file(SPARKS, &format!("effect fx/sparks.toml --seconds 1 --stats {options}"))
    };
    let run = play("--out shot.png").succeeded();
    assert_eq!(Image::decode(&run.file("shot.png")).unwrap().pixel(400, 400)[1], 255);
    assert!(run.stats()["particles_peak"].as_u64().unwrap() > 80);
    let hash = |options| play(options).succeeded().stats()["state_hash"].clone();
    assert_eq!(hash("--headless --fps 24 --threads 2"), run.stats()["state_hash"]);
    assert_ne!(hash("--headless --seed 1"), run.stats()["state_hash"]);
}

#[test]
fn a_missing_texture_is_a_warning() {
    let run = with_file(&SPARKS.replace("火花", "gone"), "inspect fx/sparks.toml --json");
    assert!(run.code == Some(0) && run.stderr.contains("art/gone.png"), "{}", run.stderr);
    assert!(run.stats()["texture_width"].is_null());
}

#[test]
fn a_bad_file_is_named_with_its_place_and_cause() {
    for command in ["inspect", "effect --headless"] {
        with_file(&SPARKS.replace("speed", "sped"), &format!("{command} fx/sparks.toml")).failed(
            1,
            "fx/sparks.toml: line 10, column 1: unknown key `sped` in `emitter`; did you mean `speed`?",
        );
        with_file(SPARKS, &format!("{command} fx")).failed(1, "fx: it is not a file");
        with_file(SPARKS, &format!("{command} fx/art/火花.png")).failed(1, "not UTF-8");
        emberloop(&format!("{command} nothing.toml")).failed(1, "nothing.toml: ");
        emberloop(command).failed(2, "<FILE>");
    }
}

pub const PEX: &str = r#"<particleEmitterConfig><texture name="art/火花.png"/><maxParticles value="90"/>
<particleLifeSpan value="1"/><speed value="90"/><angleVariance value="180"/><startParticleSize value="50"/>
<startColor green="1" alpha="1"/><blendFuncSource value="770"/><blendFuncDestination value="772"/>
</particleEmitterConfig>"#;

#[test]
fn a_converted_effect_plays_as_the_original_and_replaces_no_picture() {
    let facts = with_file(PEX, "inspect fx/sparks.toml --json").succeeded().stats();
    assert!(
        facts["emission_rate"] == 89.0 && facts["blend"] == "other" && facts["texture_width"] == 6,
        "{facts}"
    );
    let converted = with_file(PEX, "convert fx/sparks.toml --out fx/art/火花.toml").succeeded();
    assert_eq!(converted.stdout, "Wrote fx/art/火花.toml, with 火花.png\n");
    std::fs::write(converted.folder.path().join("fx/art/new.png"), "mine").unwrap();
    let converted =
        emberloop_in(converted.folder, "convert fx/sparks.toml --out fx/art/new.toml").succeeded();
    assert!(
        converted.stdout.ends_with("new-2.png\n") && converted.file("fx/art/new.png") == b"mine"
    );

    let options = "--seconds 1 --fps 1 --stats --out shot.png";
    let original = with_file(PEX, &format!("effect fx/sparks.toml {options}")).succeeded();
    let copy =
        emberloop_in(converted.folder, &format!("effect fx/art/new.toml {options}")).succeeded();
    assert!(
        copy.stats()["state_hash"] == original.stats()["state_hash"]
            && copy.file("shot.png") == original.file("shot.png")
    );
    with_file(PEX, "convert fx/sparks.toml --out fx/sparks.toml").failed(1, "would replace it");
    with_file(SPARKS, "convert fx/sparks.toml --out new.toml").failed(1, "already");
}

#[test]
fn a_sheet_is_recognised_by_its_content() {
    let sheet = r#"{"frames": [{"frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "duration": 40}],
        "meta": {"image": "art/火花.png", "frameTags": [{"name": "idle", "from": 0, "to": 0}]}}"#;
    let facts = with_file(sheet, "inspect fx/sparks.toml --json").succeeded().stats();
    assert!(facts["frame_count"] == 1 && facts["animations"]["idle"]["frames"] == 1, "{facts}");
    with_file(sheet, "effect fx/sparks.toml --headless").failed(1, "this is a sprite sheet");
}

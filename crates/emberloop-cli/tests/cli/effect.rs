//! `emberloop effect` and `emberloop inspect`.

use crate::{Outcome, emberloop, emberloop_in};
use emberloop::{Color, Image};
use serde_json::json;
use tempfile::TempDir;

const SPARKS: &str = r#"
version = 1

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
fn with_file(text: &str, arguments: &str) -> Outcome {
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

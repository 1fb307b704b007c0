//! A later build of a game reads what an earlier one saved.

use super::{act, acting, holding, set_aside};
use crate::{mutate, scripted, start};
use emberloop::{Headless, HeadlessOptions, SaveProblemKind, prelude::*};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use tempfile::TempDir;

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Progress {
    level: u32,
    stars: Vec<u8>,
    coins: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Everything {
    level: u32,
    #[serde(default = "three")]
    lives: u8,
    name: String,
    huge: u128,
    heroes: BTreeMap<u8, Hero>,
    pet: Option<Hero>,
    times: [f32; 3],
    mode: Mode,
    modes: Vec<Mode>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Hero {
    health: i32,
    is_armed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Mode {
    Story,
    Race { laps: u8, rival: Hero },
    Duel(Hero, char),
}

fn three() -> u8 {
    3
}

fn hero(health: i32, is_armed: bool) -> Hero {
    Hero { health, is_armed }
}

fn with(value: Value) -> Headless {
    start(
        scripted(Config::new("Reader"), |_| (), |(), _| {}),
        HeadlessOptions::new().saved("it", value),
    )
}

/// Plays a level as the manual does, and gives the problem, the value and what was set aside.
fn finish_level(stored: &str) -> (Option<SaveProblemKind>, Option<Progress>, Vec<String>) {
    let text = format!(r#"{{"format": 1, "version": 1, "values": {{"progress": {stored}}}}}"#);
    let folder: TempDir = holding(&[("save.json", text.as_bytes())]);
    let problem = act(&mut acting(folder.path(), 1, |saves| {
        let mut progress: Progress = saves.get("progress").unwrap_or_default();
        progress.level += 1;
        saves.set("progress", &progress);
    }));
    let value = acting(folder.path(), 1, |_| {}).saves().get("progress");
    (problem, value, set_aside(folder.path(), "replaced"))
}

#[test]
fn a_struct_that_gains_a_field_keeps_the_others() {
    let progress = Progress { level: 41, stars: vec![3, 2], coins: 0 };
    assert_eq!(finish_level(r#"{"level":40,"stars":[3,2]}"#), (None, Some(progress), Vec::new()));
}

#[test]
fn what_could_not_be_read_is_set_aside_before_it_is_replaced() {
    let replaced = Some(SaveProblemKind::Replaced);
    let cases = [
        (r#"{"level":"forty","stars":[],"coins":5}"#, replaced, 1),
        (r#"{"level":40,"stars":[300],"coins":5}"#, replaced, 1),
        (r#"{"stage":40}"#, replaced, 1),
        ("40", replaced, 1),
        (r#"{"level":40,"stars":[],"gold":5}"#, replaced, 41),
        (r#"{"level":40,"stars":[],"coins":5,"hat":true}"#, None, 41),
    ];
    for (stored, expected, level) in cases {
        let (problem, value, kept) = finish_level(stored);
        assert_eq!((problem, value.unwrap().level), (expected, level), "{stored}");
        assert!(kept.len() == 1 && kept[0].contains(stored), "{stored}: {kept:?}");
    }
}

#[test]
fn a_game_that_tries_the_new_type_and_then_the_old_loses_nothing() {
    let folder = holding(&[("save.json", br#"{"format": 1, "version": 1, "values": {"it": 40}}"#)]);
    let mut run = acting(folder.path(), 1, |saves| {
        let old = || Progress { level: saves.get("it").unwrap(), ..Progress::default() };
        saves.set("it", saves.get("it").unwrap_or_else(old));
    });
    assert_eq!((act(&mut run), set_aside(folder.path(), "replaced")), (None, Vec::new()));
}

#[test]
fn fields_are_added_at_any_depth() {
    let run = with(json!({
        "level": 40, "heroes": {"1": {"health": -5}, "2": {"health": 6, "is_armed": true}},
        "pet": {"is_armed": true}, "times": [1.5],
        "modes": ["Story", {"Race": {"laps": 2}}, {"Duel": [{"health": 1}, "剑"]}],
    }));
    let mut expected = Everything {
        level: 40,
        lives: 3,
        name: String::new(),
        huge: 0,
        heroes: [(1, hero(-5, false)), (2, hero(6, true))].into(),
        pet: Some(hero(0, true)),
        times: [1.5, 0.0, 0.0],
        mode: Mode::Story,
        modes: vec![
            Mode::Story,
            Mode::Race { laps: 2, rival: hero(0, false) },
            Mode::Duel(hero(1, false), '剑'),
        ],
    };
    assert_eq!(run.saves().get("it").as_ref(), Some(&expected));

    (expected.name, expected.huge, expected.times) = ("小明".into(), u128::MAX, [1.5, 8.0, 9.0]);
    (expected.pet, expected.mode) = (Some(hero(100, true)), Mode::Duel(hero(7, true), 'x'));
    let defaults = Everything {
        level: 1,
        heroes: [].into(),
        modes: Vec::new(),
        times: [7.0, 8.0, 9.0],
        ..expected.clone()
    };
    assert_eq!(run.saves().get_or("it", defaults.clone()), expected);
    assert_eq!(run.saves().get_or("absent", defaults.clone()), defaults);
}

#[test]
fn a_type_with_no_zero_is_not_read() {
    #[derive(Debug, PartialEq, Deserialize)]
    enum Tree {
        Fork(Box<Tree>, Box<Tree>),
        Leaf,
    }
    #[derive(Debug, PartialEq, Deserialize)]
    struct Garden {
        tree: Tree,
    }
    assert_eq!(with(json!({})).saves().get::<Garden>("it"), None);
    assert_eq!(with(json!({})).saves().get::<(std::num::NonZeroU8,)>("it"), None);
}

#[test]
fn whatever_is_read_of_a_mangled_value_keeps_each_field_that_is_there() {
    let whole = json!({
        "level": 40, "name": "a", "huge": 9, "heroes": {"1": {"health": 5, "is_armed": true}},
        "times": [1.0, 2.0, 3.0], "mode": {"Race": {"laps": 2, "rival": {"health": 1}}}, "modes": [],
    });
    let (mut rng, mut read) = (Rng::new(11), 0);
    for _ in 0..3000 {
        let mangled = mutate(whole.to_string().as_bytes(), &mut rng);
        let Ok(stored) = serde_json::from_slice::<Value>(&mangled) else { continue };
        let mut driver = emberloop_core::TestDriver::new(60);
        let saves = &mut driver.tick().saves;
        saves.set("it", &stored);
        if let Some(value) = saves.get::<Everything>("it") {
            assert_eq!(json!(value.level), stored.get("level").cloned().unwrap_or(json!(0)));
            assert_eq!(json!(value.name), stored.get("name").cloned().unwrap_or(json!("")));
            read += 1;
        }
    }
    assert!(read > 50, "only {read} were read");
}

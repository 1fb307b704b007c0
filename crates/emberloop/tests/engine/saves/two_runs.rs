//! Two windows or tabs of one game.

use super::{SAMPLE, act, acting, holding, open, set_aside};
use emberloop::{SaveProblemKind, prelude::*};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::Path;
use tempfile::TempDir;

fn stored(folder: &Path, key: &str) -> Option<Value> {
    open(folder, 9).saves().get(key)
}

#[test]
fn each_write_changes_only_its_own_keys() {
    let folder = holding(&[("save.json", SAMPLE.as_bytes())]);
    let mut idle = acting(folder.path(), 3, |saves| {
        saves.set("best", 1200);
        saves.set("volume", 0.5);
    });
    let mut busy = acting(folder.path(), 3, |saves| {
        saves.set("best", 4000);
        saves.remove("名字");
    });
    assert_eq!((act(&mut busy), act(&mut idle)), (None, None));
    let values = ["best", "volume", "名字"].map(|key| stored(folder.path(), key));
    assert_eq!(values, [Some(json!(4000)), Some(json!(0.5)), None]);
    assert!(set_aside(folder.path(), "replaced").is_empty());
}

#[test]
fn each_write_changes_only_its_own_fields() {
    let folder = TempDir::new().unwrap();
    let setting = |level: u32, volume: f64| {
        let all = json!({"level": level, "sound": {"volume": volume}});
        acting(folder.path(), 1, move |saves| _ = saves.set("all", &all))
    };
    act(&mut setting(1, 1.0));
    let (mut busy, mut idle) = (setting(40, 1.0), setting(1, 0.5));
    assert_eq!((act(&mut busy), act(&mut idle)), (None, None));
    assert_eq!(stored(folder.path(), "all"), Some(json!({"level": 40, "sound": {"volume": 0.5}})));
}

#[test]
fn of_two_changes_to_one_value_the_later_wins_and_the_other_is_set_aside_once() {
    let folder = TempDir::new().unwrap();
    let counting = |step: u32| {
        acting(folder.path(), 1, move |saves| {
            _ = saves.set("level", saves.get_or("level", 0) + step)
        })
    };
    let (mut fast, mut slow) = (counting(40), counting(1));
    (0..5).for_each(|_| _ = (act(&mut fast), act(&mut slow)));
    let kept = set_aside(folder.path(), "replaced");
    assert_eq!((stored(folder.path(), "level"), kept.len()), (Some(json!(5)), 2));
    assert!(kept[0].contains("\"level\": 40"), "{kept:?}");
}

#[test]
fn an_older_build_that_is_still_open_leaves_a_newer_save_alone() {
    let folder = holding(&[("save.json", SAMPLE.as_bytes())]);
    let mut older = acting(folder.path(), 3, |saves| _ = saves.set("best", 1));
    act(&mut acting(folder.path(), 4, |saves| _ = saves.set("best", "gold")));
    assert_eq!(act(&mut older), Some(SaveProblemKind::Newer));
    drop(older);
    assert_eq!(stored(folder.path(), "best"), Some(json!("gold")));
}

#[test]
fn a_save_that_is_deleted_during_a_run_is_written_whole() {
    let folder = holding(&[("save.json", SAMPLE.as_bytes())]);
    let mut run = acting(folder.path(), 3, |saves| _ = saves.set("volume", 1));
    std::fs::remove_dir_all(folder.path()).unwrap();
    assert_eq!((act(&mut run), stored(folder.path(), "best")), (None, Some(json!(1200))));
}

#[test]
fn runs_that_take_turns_at_random_leave_the_latest_change_to_each_key() {
    let (folder, mut rng) = (TempDir::new().unwrap(), Rng::new(5));
    let next = std::rc::Rc::new(std::cell::Cell::new((0, 0)));
    let launch = || {
        let next = next.clone();
        acting(folder.path(), 1, move |saves| {
            _ = saves.set(&next.get().0.to_string(), next.get().1)
        })
    };
    let (mut runs, mut expected) = ([launch(), launch(), launch()], BTreeMap::new());
    for value in 0..60 {
        let (run, key) = (rng.range(0..3usize), rng.range(0..8));
        if value % 7 == 0 {
            runs[run] = launch();
        }
        next.set((key, value));
        assert_eq!(act(&mut runs[run]), None);
        expected.insert(key.to_string(), json!(value));
        assert!(
            expected.iter().all(|(key, value)| stored(folder.path(), key).as_ref() == Some(value))
        );
    }
}

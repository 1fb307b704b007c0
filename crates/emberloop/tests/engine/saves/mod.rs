//! Nothing destroys the last good save.

mod changing_types;
mod two_runs;

use crate::{mutate, scripted, start, state};
use emberloop::{Headless, HeadlessOptions, SaveProblemKind, Saves, prelude::*};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::{fs, time::Duration};
use tempfile::TempDir;

const SAMPLE: &str = include_str!("../samples/save-1.json");
const SAMPLE_2: &str = include_str!("../samples/save-2.json");

#[derive(Debug, PartialEq, serde::Deserialize, serde::Serialize)]
struct Profile {
    name: String,
    stars: Vec<u8>,
}

/// It raises `best` at each tap, and when it is hidden.
fn open(folder: &Path, version: u32) -> Headless {
    let update = |best: &mut u32, tick: &mut Tick| {
        if tick.input.tap().is_some() || tick.hiding() {
            *best += 1;
            tick.saves.set("best", *best);
        }
    };
    let app = scripted(
        Config::new("Saver").save_version(version),
        |setup| setup.saves.get("best").unwrap_or(0),
        update,
    );
    start(app, HeadlessOptions::new().save_folder(folder))
}

/// A game that does `act` with its saves at each tap.
fn acting(folder: &Path, version: u32, act: impl Fn(&mut Saves) + 'static) -> Headless {
    let update = move |_: &mut (), tick: &mut Tick| {
        tick.input.tap().inspect(|_| act(&mut tick.saves));
    };
    let app = scripted(Config::new("Saver").save_version(version), |_| (), update);
    start(app, HeadlessOptions::new().save_folder(folder))
}

/// Taps, waits for the write, and gives what the game is then told.
fn act(run: &mut Headless) -> Option<SaveProblemKind> {
    run.tap((1.0, 1.0)).unwrap();
    hide_and_show(run);
    run.saves().problem().map(|problem| problem.kind())
}

/// The files that have been set aside, in the order of their names.
fn set_aside(folder: &Path, kind: &str) -> Vec<String> {
    let name = |number| folder.join(format!("save.{kind}-{number}.json"));
    (1..).map_while(|number| fs::read_to_string(name(number)).ok()).collect()
}

fn hide_and_show(run: &mut Headless) {
    run.set_visible(false);
    run.set_visible(true);
    run.step();
}

fn facts(run: &Headless) -> (u32, Option<SaveProblemKind>) {
    (*state::<u32>(run), run.saves().problem().map(|problem| problem.kind()))
}

fn holding(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    folder
}

#[test]
fn values_are_there_once_the_game_is_hidden_or_dropped() {
    let folder = TempDir::new().unwrap();
    let place = folder.path().join("new/游戏");
    let mut run = open(&place, 1);
    run.advance(1.0).unwrap();
    assert!(!place.exists() && run.saves().version().is_none());
    run.tap((1.0, 1.0)).unwrap();
    run.set_visible(false);
    assert_eq!(facts(&open(&place, 1)), (2, None));
    run.set_visible(true);
    (0..3).for_each(|_| run.tap((1.0, 1.0)).unwrap());
    drop(run);
    assert_eq!(facts(&open(&place, 1)), (5, None));
}

#[test]
fn each_format_opens_whole_however_an_editor_saved_it() {
    let edited =
        |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n").replace(",0,", ", 0, "));
    for text in [SAMPLE.into(), edited(SAMPLE), SAMPLE_2.into(), edited(SAMPLE_2)] {
        let folder = holding(&[("save.json", text.as_bytes())]);
        let mut run = open(folder.path(), 4);
        assert_eq!((facts(&run), run.saves().version()), ((1200, None), Some(3)));
        assert_eq!(run.saves().get::<String>("best"), None);
        hide_and_show(&mut run);
        let later = open(folder.path(), 4);
        let profile = Profile { name: "小 明".into(), stars: vec![3, 0, 2] };
        assert_eq!((later.saves().get("名字"), later.saves().version()), (Some(profile), Some(4)));
    }
}

#[test]
fn a_damaged_save_gives_way_to_its_copy_and_is_kept() {
    let mut rng = Rng::new(3);
    for round in 0..100 {
        let whole = [SAMPLE, SAMPLE_2][round % 2].as_bytes();
        let broken = mutate(whole, &mut rng);
        let folder = holding(&[("save.json", &broken), ("save.backup.json", whole)]);
        let mut run = open(folder.path(), 3);
        let (best, problem) = facts(&run);
        assert!(
            best == 1200 || problem == Some(SaveProblemKind::Newer),
            "{}",
            String::from_utf8_lossy(&broken)
        );
        if problem == Some(SaveProblemKind::Recovered) && round < 10 {
            hide_and_show(&mut run);
            assert_eq!(
                (facts(&run), fs::read(folder.path().join("save.damaged-1.json")).unwrap()),
                ((1201, None), broken)
            );
        }
    }
    assert_eq!(
        facts(&open(holding(&[("save.json", b"")]).path(), 1)),
        (0, Some(SaveProblemKind::Damaged))
    );
}

#[test]
fn a_newer_save_is_never_written_over() {
    for (text, version) in
        [(SAMPLE.into(), 2), (SAMPLE.replace("\"format\": 1", "\"format\": 3"), 3)]
    {
        let folder = holding(&[("save.json", text.as_bytes())]);
        let mut run = open(folder.path(), version);
        hide_and_show(&mut run);
        assert_eq!(facts(&run), (1, Some(SaveProblemKind::Newer)));
        assert_eq!(
            (
                fs::read_to_string(folder.path().join("save.json")).unwrap(),
                folder.path().read_dir().unwrap().count()
            ),
            (text, 1)
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_keeps_the_last_save_and_the_game_is_told() {
    let folder = holding(&[("save.json", SAMPLE.as_bytes())]);
    // The draft is removed when it fails, so the disk is full just once.
    std::os::unix::fs::symlink("/dev/full", folder.path().join("save.part")).unwrap();
    let mut run = open(folder.path(), 3);
    run.tap((1.0, 1.0)).unwrap();
    while run.saves().problem().is_none() {
        run.step();
    }
    assert!(run.saves().problem().unwrap().to_string().contains("No space left"));
    assert_eq!(facts(&open(folder.path(), 3)), (1200, None));
    hide_and_show(&mut run);
    assert_eq!((facts(&run), facts(&open(folder.path(), 3))), ((1202, None), (1202, None)));
}

#[test]
fn a_missing_save_gives_way_to_its_copy() {
    let folder = holding(&[("save.backup.json", SAMPLE.as_bytes())]);
    let mut run = open(folder.path(), 3);
    assert_eq!(facts(&run), (1200, Some(SaveProblemKind::Recovered)));
    hide_and_show(&mut run);
    assert_eq!(facts(&open(folder.path(), 3)), (1201, None));
}

#[test]
fn every_copy_that_cannot_be_used_is_set_aside() {
    let cut = SAMPLE.trim_end().strip_suffix('}').unwrap();
    let cases = [
        (Some(""), cut, Some(SaveProblemKind::Damaged), vec!["", cut]),
        (None, cut, Some(SaveProblemKind::Damaged), vec![cut]),
        (Some(SAMPLE), cut, None, vec![cut]),
    ];
    for (first, second, problem, kept) in cases {
        let folder = holding(&[("save.backup.json", second.as_bytes())]);
        first.inspect(|text| fs::write(folder.path().join("save.json"), text).unwrap());
        let mut run = open(folder.path(), 3);
        assert_eq!(facts(&run).1, problem);
        (0..2).for_each(|_| hide_and_show(&mut run));
        assert_eq!(set_aside(folder.path(), "damaged"), kept);
    }
}

#[test]
fn a_damaged_version_or_format_is_noticed() {
    for (whole, format) in [(SAMPLE, 1), (SAMPLE_2, 2)] {
        for (field, right) in [("version", 3), ("format", format)] {
            for digit in (0..10).filter(|digit| *digit != right) {
                let broken =
                    whole.replace(&format!("{field}\": {right}"), &format!("{field}\": {digit}"));
                let folder = holding(&[
                    ("save.json", broken.as_bytes()),
                    ("save.backup.json", whole.as_bytes()),
                ]);
                let run = open(folder.path(), 3);
                let expected = ((1200, Some(SaveProblemKind::Recovered)), Some(3));
                assert_eq!((facts(&run), run.saves().version()), expected, "{broken}");
            }
        }
    }
    for digit in ["2", "8"] {
        let alone = holding(&[("save.json", SAMPLE_2.replacen('3', digit, 1).as_bytes())]);
        assert_eq!(facts(&open(alone.path(), 3)), (0, Some(SaveProblemKind::Damaged)));
    }
}

#[test]
fn a_value_over_the_limit_is_refused_and_the_rest_are_written() {
    let folder = holding(&[("save.json", SAMPLE.as_bytes())]);
    let mut run = acting(folder.path(), 3, |saves| {
        assert!(!saves.set("all", "x".repeat(1_100_000)));
        assert!(saves.set("half", "x".repeat(600_000)) && saves.set("best", 7));
        assert!(!saves.set("other half", "x".repeat(600_000)));
    });
    assert_eq!(act(&mut run), Some(SaveProblemKind::NotWritten));
    assert!(run.saves().problem().unwrap().to_string().contains("limit of 1 MiB"));
    let later = open(folder.path(), 3);
    let lengths = ["all", "half", "other half"]
        .map(|key| later.saves().get::<String>(key).map(|text| text.len()));
    assert_eq!((facts(&later), lengths), ((7, None), [None, Some(600_000), None]));
}

#[test]
fn a_replay_meets_the_limit_where_its_run_did_without_holding_unread_values() {
    let app = || {
        let update = |results: &mut Vec<bool>, tick: &mut Tick| {
            results.push(tick.saves.set("new", "x".repeat(100_000 * results.len().min(9))));
        };
        scripted(Config::new("Hoarder"), |_| Vec::new(), update)
    };
    let mut run =
        start(app(), HeadlessOptions::new().saved("old", "secret".repeat(100_000)).record(true));
    run.advance(0.2).unwrap();
    assert_eq!(state::<Vec<bool>>(&run)[4..6], [true, false]);
    let mut again = start(app(), HeadlessOptions::new().replay(&run.recording().unwrap()));
    again.finish_replay().unwrap();
    assert_eq!((again.state_hash(), again.saves().get::<String>("old")), (run.state_hash(), None));
}

/// The test runs itself as the process to kill, which saves without pause and says what it has saved.
#[test]
fn two_hundred_kills_lose_nothing() {
    const VICTIM: &str = "EMBERLOOP_TEST_SAVE_FOLDER";
    if let Some(folder) = std::env::var_os(VICTIM) {
        let mut run = open(folder.as_ref(), 1);
        loop {
            hide_and_show(&mut run);
            println!("saved {}", state::<u32>(&run));
        }
    }
    let ballast = format!(
        r#"{{"format": 1, "version": 1, "values": {{"ballast": "{}"}}}}"#,
        "x".repeat(100_000)
    );
    let (folder, mut rng) = (holding(&[("save.json", ballast.as_bytes())]), Rng::new(0));
    for kill in 0..200 {
        let mut command = Command::new(std::env::current_exe().unwrap());
        command
            .args(["--exact", "saves::two_hundred_kills_lose_nothing", "--nocapture"])
            .env(VICTIM, folder.path());
        let mut victim = command.stdout(Stdio::piped()).spawn().unwrap();
        let lines = BufReader::new(victim.stdout.take().unwrap()).lines();
        let mut promised =
            lines.filter_map(|line| line.unwrap().rsplit_once("saved ")?.1.parse::<u32>().ok());
        let first = promised.next().unwrap();
        std::thread::sleep(Duration::from_micros(rng.range(0..6000u32).into()));
        victim.kill().and_then(|()| victim.wait()).unwrap();
        let (last, run) = (promised.last().unwrap_or(first), open(folder.path(), 1));
        assert!(
            [(last, None), (last + 1, None)].contains(&facts(&run)),
            "kill {kill}: {last} was saved, and {:?} is there",
            facts(&run)
        );
        assert_eq!(run.saves().get::<String>("ballast").unwrap().len(), 100_000);
    }
}

#[test]
fn a_value_that_could_not_be_read_back_leaves_the_old_one() {
    #[derive(Debug, PartialEq, serde::Deserialize, serde::Serialize)]
    enum Lap {
        Skipped,
        Timed { splits: Vec<(u8, Option<f32>)> },
    }
    let laps = |time| [Lap::Skipped, Lap::Timed { splits: vec![(1, None), (2, Some(time))] }];
    let mut driver = emberloop_core::TestDriver::new(60);
    let saves = &mut driver.tick().saves;
    assert!(saves.set("laps", laps(9.5)));
    for time in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        assert!(!saves.set("laps", laps(time)) && !saves.set("laps", f64::from(time)));
    }
    assert!(!saves.set("laps", std::collections::BTreeMap::from([((1, 2), 3)])));
    assert_eq!(saves.get("laps"), Some(laps(9.5)));
}

#[test]
fn a_game_that_its_host_has_paused_can_still_save_as_it_goes() {
    let folder = TempDir::new().unwrap();
    let mut run = open(folder.path(), 1);
    run.set_paused(true);
    run.set_visible(false);
    assert_eq!(facts(&open(folder.path(), 1)), (1, None));
}

#[test]
fn a_save_of_format_1_is_written_back_in_format_2() {
    let folder = holding(&[(
        "save.json",
        SAMPLE.replace("\"checksum\"", "\"\"").replace("1200", "1199").as_bytes(),
    )]);
    hide_and_show(&mut open(folder.path(), 3));
    assert_eq!(fs::read_to_string(folder.path().join("save.json")).unwrap(), SAMPLE_2);
}

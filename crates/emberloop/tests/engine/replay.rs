//! Recording a run, and playing it again.

use crate::{scripted, start, state};
use emberloop::{App, Headless, HeadlessOptions, PointerPhase, Replay, ReplayEnding, prelude::*};
use std::sync::atomic::{AtomicU32, Ordering};

/// All that has come from outside.
#[derive(Default, StateHash)]
struct Witness {
    seen: Vec<String>,
    late: Vec<Asset<String>>,
}

/// It takes note of everything. Do not change it: the replays in `samples` are of it.
fn witness(assets: &str) -> App {
    let update = |witness: &mut Witness, tick: &mut Tick| {
        let samples =
            Vec::from_iter(tick.input.pointer_samples().iter().map(|sample| sample.position));
        let keys = Vec::from_iter(tick.input.pressed_keys().map(Key::code));
        let outside = (tick.size, tick.hiding(), tick.focused(), tick.locale());
        witness.seen.push(format!(
            "{:x}",
            (samples, keys, outside, Vec::from_iter(tick.messages())).state_hash()
        ));
        witness.seen.extend(
            witness
                .late
                .iter()
                .map(|asset| format!("{:?} {}", asset.get(), asset.error().is_some())),
        );
        if tick.index == 20 {
            witness.late = vec![tick.load("greeting.txt"), tick.load("elsewhere/greeting.txt")];
            witness.seen.push(format!(
                "{:?} {}",
                tick.saves.get::<u32>("best"),
                tick.rng.next_u32()
            ));
            tick.saves.set("best", 99);
        }
    };
    scripted(
        Config::new("Witness").viewport(ViewportMode::Resize).asset_folder(assets),
        |_| Witness::default(),
        update,
    )
}

const ASSETS: &str = "tests/engine/assets";

fn eventful_run() -> Headless {
    let options =
        HeadlessOptions::new().seed(77).locale("zh-CN").saved("best", 41).saved("unread", "secret");
    let mut run = start(witness(ASSETS), options.record(true));
    run.drag((10.3, 20.7), (300.1, 99.9), 0.5).unwrap();
    run.resize(333, 444);
    run.input().message("你好").wheel((0.0, 3.5));
    run.hold(Key::Space, 0.3).unwrap();
    [false, true].into_iter().for_each(|visible| run.set_visible(visible));
    run.set_focused(false);
    run.pinch((100.0, 100.0), 50.0, 150.0, 2.0).unwrap();
    run
}

fn replayed(app: App, replay: &Replay, options: HeadlessOptions) -> emberloop::Result<Headless> {
    let mut run = Headless::start(app, options.replay(replay))?;
    run.finish_replay().map(|()| run)
}

#[test]
fn a_replay_repeats_everything_on_any_device_and_changes_no_save() {
    let original = eventful_run();
    let (replay, folder) = (original.recording().unwrap(), tempfile::tempdir().unwrap());
    assert_eq!(
        (replay.game(), replay.seed(), replay.ticks(), replay.ending()),
        ("Witness", 77, original.ticks(), ReplayEnding::Whole)
    );
    // Here the file that was missing is present.
    let assets = tempfile::tempdir().unwrap();
    std::fs::create_dir(assets.path().join("elsewhere")).unwrap();
    ["greeting.txt", "elsewhere/greeting.txt"].iter().for_each(|name| {
        std::fs::copy(format!("{ASSETS}/greeting.txt"), assets.path().join(name)).unwrap();
    });
    for fps in [1.0, 59.94, 144.0] {
        let options =
            HeadlessOptions::new().fps(fps).seed(5).size(90, 90).save_folder(folder.path());
        let run = replayed(witness(assets.path().to_str().unwrap()), &replay, options).unwrap();
        assert_eq!(
            (&state::<Witness>(&run).seen, run.state_hash()),
            (&state::<Witness>(&original).seen, original.state_hash())
        );
        assert_eq!(run.saves().get::<String>("unread"), None);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn each_format_plays_whole() {
    for (format, hash) in [(1, 0xd71e25b99284608e), (2, 0xb4aa5f5cdf7628eb)] {
        let replay = Replay::open(format!("tests/engine/samples/format-{format}.replay")).unwrap();
        let run = replayed(witness(ASSETS), &replay, HeadlessOptions::new()).unwrap();
        assert_eq!((replay.ending(), run.state_hash()), (ReplayEnding::Whole, hash));
    }
}

#[derive(Default, StateHash)]
struct Cheat {
    honest: u64,
    luck: u32,
    ballast: Vec<u32>,
}

#[test]
fn a_game_that_is_not_deterministic_is_caught_at_its_tick_and_its_field() {
    static RUNS: AtomicU32 = AtomicU32::new(1);
    let divergence = |at: u64, ballast: usize| {
        let app = || {
            let update = move |cheat: &mut Cheat, tick: &mut Tick| {
                cheat.honest += tick.index;
                cheat.luck +=
                    if tick.index == at { RUNS.fetch_add(1, Ordering::Relaxed) } else { 0 };
            };
            scripted(
                Config::new("Cheat"),
                move |_| Cheat { ballast: vec![0; ballast], ..Cheat::default() },
                update,
            )
        };
        let mut run = start(app(), HeadlessOptions::new().record(true));
        run.advance_ticks(200).unwrap();
        replayed(app(), &run.recording().unwrap(), HeadlessOptions::new())
            .err()
            .unwrap()
            .to_string()
    };
    for at in [1, 60, 137, 200] {
        assert_eq!(
            divergence(at, 0),
            format!("the replay diverges at tick {at}; what differs: state.luck")
        );
    }
    assert_eq!(
        divergence(137, 190_000),
        "the replay diverges at tick 140, or as early as 131; what differs: state.luck"
    );
}

#[test]
fn a_file_that_is_cut_plays_up_to_the_cut() {
    let whole = eventful_run().recording().unwrap();
    let cut = Replay::from_bytes(&whole.bytes()[..whole.bytes().len() * 3 / 4]).unwrap();
    assert!(
        cut.ending() == ReplayEnding::Cut && (60..whole.ticks()).contains(&cut.ticks()),
        "{cut:?}"
    );
    assert_eq!(
        replayed(witness(ASSETS), &cut, HeadlessOptions::new()).unwrap().ticks(),
        cut.ticks()
    );
}

#[test]
fn another_games_a_newer_one_and_no_replay_at_all_are_refused() {
    let replay = eventful_run().recording().unwrap();
    let other = replayed(
        scripted(Config::new("Other"), |_| (), |(), _| {}),
        &replay,
        HeadlessOptions::new(),
    );
    assert_eq!(
        other.err().unwrap().to_string(),
        "the replay is of the game \"Witness\", and this is \"Other\""
    );
    let mut newer = replay.bytes().to_vec();
    newer[14] = 3;
    for (bytes, words) in [
        (&newer[..], "has format 3"),
        (b"version = 1", "not an Emberloop replay"),
        (b"", "empty"),
        (&newer[..9], "cut short"),
    ] {
        let error = Replay::from_bytes(bytes).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_game_that_quits_early_has_diverged() {
    let app = |last: u64| {
        scripted(
            Config::new("Quitter"),
            |_| (),
            move |(), tick| {
                if tick.index == last {
                    tick.quit();
                }
            },
        )
    };
    let mut run = start(app(50), HeadlessOptions::new().record(true));
    run.input().touch(0, PointerPhase::Down, (f32::NAN, 1.0));
    run.advance(2.0).unwrap();
    let replay = run.recording().unwrap();
    assert_eq!(replayed(app(50), &replay, HeadlessOptions::new()).unwrap().ticks(), 50);
    assert_eq!(
        replayed(app(20), &replay, HeadlessOptions::new()).err().unwrap().to_string(),
        "the replay diverges at tick 20"
    );
}

#[test]
fn it_names_the_version_of_its_game() {
    let manifest =
        Config::from_manifest("format = 1\ntitle = 'A'\nid = 'a.b.c'\nversion = '1.20.3'");
    for (config, version) in [(manifest, Some("1.20.3")), (Config::new("A"), None)] {
        let run = start(scripted(config, |_| (), |(), _| {}), HeadlessOptions::new().record(true));
        assert_eq!(run.recording().unwrap().game_version(), version);
    }
}

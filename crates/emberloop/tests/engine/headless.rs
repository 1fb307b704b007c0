use emberloop::prelude::*;
use emberloop::{App, Headless, HeadlessOptions};
use std::rc::Rc;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

#[derive(StateHash)]
struct Painter {
    greeting: Asset<String>,
    taps: Vec<(u64, Vec2)>,
    #[state_hash(skip)]
    _held: Rc<()>,
}

impl Game for Painter {
    fn update(&mut self, tick: &mut Tick) {
        self.taps.extend(tick.input.tap().map(|at| (tick.index, at)));
        tick.count_particles(10 - (tick.index % 10) as usize);
    }

    fn draw(&self, canvas: &mut Canvas, _: &Frame) {
        canvas.set_fill_style(Color::hex(0xff0000));
        canvas.fill_rect(-100.0, 0.0, 110.0, 20.0);
        // None of this may reach the next frame.
        canvas.save();
        canvas.translate(500.0, 0.0);
        canvas.set_global_alpha(0.1);
    }
}

fn config() -> Config {
    let assets = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engine/assets");
    Config::new("Painter").size(20, 20).background(Color::hex(0x0000ff)).asset_folder(assets)
}

fn painter(config: Config, file: &'static str, held: Rc<()>) -> App {
    App::new(config, move |setup| {
        Ok(Painter { greeting: setup.load(file), taps: vec![], _held: held.clone() })
    })
}

fn start(options: HeadlessOptions) -> Headless {
    let app = painter(config(), "greeting.txt", Rc::new(())).autoplay(|input| {
        if input.tick() % 7 == 0 {
            input.tap((input.game::<Painter>().taps.len() as f32, 0.0));
        }
    });
    Headless::start(app, options).unwrap()
}

#[test]
fn a_scripted_run_has_one_hash_at_any_frame_rate_and_another_for_another_seed() {
    let run = |fps, seed| {
        let mut run = start(HeadlessOptions::new().fps(fps).seed(seed).autoplay(true));
        run.advance(10.0).unwrap();
        assert_eq!((run.ticks(), run.game::<Painter>().taps.len()), (600, 85), "{fps} fps");
        assert_eq!(
            (run.stats().frames, run.stats().particles_peak),
            ((fps * 10.0).ceil() as u64 + 1, 10)
        );
        run.state_hash()
    };
    assert_eq!([1.0, 30.0, 59.94, 144.0].map(|fps| run(fps, 1)), [run(60.0, 1); 4]);
    assert_ne!(run(60.0, 1), run(60.0, 2));
}

#[test]
fn advancing_by_a_tick_at_a_time_runs_one_tick_each_time() {
    for fps in [24.0, 60.0, 144.0] {
        let mut run = start(HeadlessOptions::new().fps(fps));
        for tick in 1..=3000 {
            run.advance(1.0 / 60.0).unwrap();
            assert_eq!(run.ticks(), tick, "at {fps} fps");
        }
    }
}

#[test]
fn the_game_is_clipped_between_bars_and_starts_each_frame_afresh() {
    let mut run = start(HeadlessOptions::new());
    run.resize(80, 40);
    run.advance(0.1).unwrap();
    let picture = run.screenshot();
    let black = [0, 0, 0, 255];
    assert_eq!(
        [19, 20, 39, 40, 59, 60].map(|x| picture.pixel(x, 20)),
        [black, RED, RED, BLUE, BLUE, black]
    );
}

#[test]
fn a_display_with_no_pixels_hides_the_game_until_it_has_some() {
    let mut run = start(HeadlessOptions::new());
    run.resize(0, 0);
    run.advance(5.0).unwrap();
    assert_eq!((run.ticks(), run.screenshot().width()), (1, 20));
    run.resize(1, 1);
    run.advance(1.0).unwrap();
    assert_eq!((run.ticks(), run.screenshot().width()), (60, 1));
}

#[test]
fn a_paused_run_moves_only_by_steps() {
    let mut run = start(HeadlessOptions::new());
    run.set_paused(true);
    run.input().tap((3.0, 4.0));
    run.advance(1.0).unwrap();
    run.step();
    assert_eq!((run.ticks(), &run.game::<Painter>().taps[..]), (1, &[(1, vec2(3.0, 4.0))][..]));
}

#[test]
fn assets_come_from_the_folder_or_the_program() {
    let greeting = |config, file| {
        let run = Headless::start(painter(config, file, Rc::new(())), HeadlessOptions::new());
        run.map(|run| run.game::<Painter>().greeting.get().unwrap().clone())
            .map_err(|e| e.to_string())
    };
    assert_eq!(greeting(config(), "greeting.txt").unwrap(), "hello");
    assert_eq!(greeting(config().embed("a/b.txt", b"inside"), "a/b.txt").unwrap(), "inside");
    assert!(
        greeting(config(), "no.txt")
            .unwrap_err()
            .starts_with("cannot load no.txt: there is no such file in ")
    );
    assert!(
        greeting(config(), "../main.rs").unwrap_err().ends_with("leads out of the asset folder")
    );
}

#[test]
fn a_bad_configuration_is_an_error_that_gives_the_limit() {
    let error =
        |config| Headless::start(painter(config, "", Rc::new(())), HeadlessOptions::new()).err();
    assert_eq!(
        error(config().tick_rate(0)).unwrap().to_string(),
        "Config::tick_rate is 0, but must be from 1 to 1000"
    );
    for config in [config().size(0, 5), config().max_fps(f32::NAN), config().max_frame_time(-1.0)] {
        assert!(error(config).unwrap().to_string().starts_with("Config::"));
    }
}

#[test]
fn stopping_releases_the_game() {
    let held = Rc::new(());
    let run =
        Headless::start(painter(config(), "greeting.txt", held.clone()), HeadlessOptions::new());
    assert_eq!(Rc::strong_count(&held), 2);
    drop(run);
    assert_eq!(Rc::strong_count(&held), 1);
}

/// Draws a moving mark, and in every second run of ten ticks leaves the last frame under it.
#[derive(StateHash)]
struct Smear(u32);

impl Game for Smear {
    fn update(&mut self, _: &mut Tick) {
        self.0 += 1;
    }

    fn draw(&self, canvas: &mut Canvas, _: &Frame) {
        if self.0 / 10 % 2 == 1 {
            canvas.keep_previous_frame();
        }
        canvas.set_fill_style(Color::hex(0xff0000));
        canvas.fill_rect((self.0 % 20) as f32, (self.0 / 20) as f32, 1.0, 1.0);
    }
}

#[test]
fn a_kept_frame_builds_on_the_ordinary_one_before_it() {
    let start = |every| {
        let options = HeadlessOptions::new().render_every_frame(every);
        Headless::start(App::new(config(), |_| Ok(Smear(0))), options).unwrap()
    };
    for (ticks, steps) in [(12, 0), (9, 1), (25, 0), (35, 0), (29, 2)] {
        let [lazy, on_screen] = [false, true].map(|every| {
            let mut run = start(every);
            run.advance_ticks(ticks).unwrap();
            (0..steps).for_each(|_| run.step());
            run.screenshot()
        });
        assert!(lazy == on_screen, "after {ticks} ticks and {steps} steps");
        assert_eq!(lazy.pixel(9, ticks as i32 / 20), if ticks == 25 { BLUE } else { RED });
    }
}

use super::*;

fn loading_rig() -> Rig {
    Rig::of(App::new(config(), |setup| {
        Ok(Probe { late: Some(setup.load("early.txt")), ..Probe::default() })
    }))
}

#[test]
fn the_game_waits_behind_a_loading_bar_for_what_setup_asked_for() {
    let mut rig = loading_rig();
    let file = rig.runner.next_file().unwrap();
    rig.run(30, 60.0);
    assert_eq!((rig.ticks(), rig.probe().drawn.borrow().len(), rig.screen.presented), (0, 0, 31));
    rig.runner.supply(file, Ok("here".into()));
    rig.run(1, 60.0);
    assert_eq!((rig.ticks(), rig.probe().drawn.borrow().len()), (0, 1));
    assert_eq!(rig.probe().late.as_ref().unwrap().get().unwrap(), "here");
}

#[test]
fn a_file_that_setup_needs_and_cannot_have_stops_the_start() {
    let mut rig = loading_rig();
    let file = rig.runner.next_file().unwrap();
    rig.runner.supply(file, Err("gone".into()));
    let error = rig.runner.frame(at(101.0), &mut rig.screen).unwrap_err();
    assert_eq!(error.to_string(), "cannot load early.txt: gone");
}

#[test]
fn a_later_asset_appears_with_a_tick_while_the_game_runs_on() {
    let mut rig = Rig::new(config());
    rig.stroke(Key::L);
    rig.run(5, 60.0);
    let (file, asset) = (rig.runner.next_file().unwrap(), rig.probe().late.clone().unwrap());
    rig.runner.supply(file, Ok("here".into()));
    rig.frame_after(0.001);
    assert!(asset.is_loading() && rig.ticks() == 5);
    rig.run(1, 60.0);
    assert_eq!(asset.get().unwrap(), "here");
}

#[test]
fn quality_falls_under_load_and_recovers_only_if_asked_to() {
    for (adaptive, loaded) in [(false, 1.0), (true, 0.2)] {
        let mut rig = Rig::new(config().adaptive_quality(adaptive));
        let mut quality_after = |milliseconds| {
            rig.screen.render_time = Duration::from_millis(milliseconds);
            rig.run(400, 60.0);
            rig.probe().seen.last().unwrap().quality
        };
        assert_eq!([quality_after(25), quality_after(2)], [loaded, 1.0]);
    }
}

#[test]
fn a_capped_render_scale_renders_fewer_pixels() {
    let mut rig = Rig::new(config().max_render_scale(2.0));
    rig.runner.handle(HostEvent::Surface(Surface::new(800, 600)));
    rig.run(1, 60.0);
    let setup = rig.runner.frame_setup();
    assert_eq!((setup.size, rig.runner.canvas.pixel_ratio()), ([400, 300], 2.0));
}

/// It loads the file that its first file names, and uses that without asking.
#[derive(StateHash)]
struct Chained {
    file: Asset<String>,
    length: usize,
}

impl Game for Chained {
    fn start(&mut self, setup: &mut crate::Setup) -> Result<()> {
        self.file = setup.load(&self.file);
        Ok(())
    }

    fn update(&mut self, _: &mut Tick) {
        self.length += self.file.len();
    }

    fn draw(&self, canvas: &mut Canvas, _: &Frame) {
        canvas.fill_rect(0.0, 0.0, self.file.len() as f32, 1.0);
    }
}

fn chained(config: Config) -> App {
    let config = config.embed("first.txt", b"second.txt");
    App::new(config, |setup| Ok(Chained { file: setup.load("first.txt"), length: 0 }))
}

#[test]
fn what_start_asks_for_is_there_for_the_first_frame_however_late_it_comes() {
    let options = || crate::HeadlessOptions::new().seed(1).record(true);
    let at_hand = || chained(config().embed("second.txt", b"here"));
    let mut recorded = crate::Headless::start(at_hand(), options()).unwrap();
    recorded.advance(0.5).unwrap();
    assert_eq!(recorded.game::<Chained>().length, 4 * 30);

    let services = Services { replay: recorded.recording(), ..Default::default() };
    let (surface, locale) = (Surface::new(200, 100), "en".into());
    let start = Start { seed: 1, surface, locale, real_time: true, services };
    let runner = Runner::new(chained(config()), start).unwrap();
    let mut rig = Rig { runner, screen: FakeScreen::default(), seconds: 100.0 };
    rig.run(20, 60.0);
    let file = rig.runner.next_file().unwrap();
    assert_eq!((&*file.path, rig.ticks()), ("second.txt", 0));
    rig.runner.supply(file, Ok("here".into()));
    rig.run(40, 60.0);
    let simulation = rig.runner.simulation();
    assert_eq!((simulation.divergence(), simulation.state_hash()), (None, recorded.state_hash()));
}

#[test]
fn a_file_that_start_needs_and_cannot_have_stops_the_game() {
    let mut rig = Rig::of(chained(config()));
    let file = rig.runner.next_file().unwrap();
    rig.runner.supply(file, Err("gone".into()));
    let error = rig.runner.frame(at(101.0), &mut rig.screen).unwrap_err();
    assert_eq!(error.to_string(), "cannot load second.txt: gone");
}

//! Games that follow the shape of their screen.

use crate::{scripted, start, state};
use emberloop::world::{Next, Scene, Scenes, Transition};
use emberloop::{App, Headless, HeadlessOptions, prelude::*};

/// It paints its whole area, and lays itself out as a scene is told to.
#[derive(Default, StateHash)]
struct Page {
    told: Vec2,
    noticed: Vec<Vec2>,
}

impl Scene for Page {
    fn update(&mut self, _: &mut (), tick: &mut Tick) -> Next {
        self.noticed.extend(tick.resized().then_some(tick.size));
        Next::stay()
    }

    fn draw(&self, _: &(), canvas: &mut Canvas, frame: &Frame) {
        canvas.set_fill_style("white");
        canvas.fill_rect(0.0, 0.0, frame.size.x, frame.size.y);
        canvas.set_font(Font::new(20.0));
        canvas.scale(0.5, 0.5);
        canvas.fill_text("HH", 100.0, 200.0);
    }

    fn resize(&mut self, _: &mut (), tick: &Tick) {
        self.told = tick.size;
    }
}

#[derive(StateHash)]
struct Book(Scenes);

impl Game for Book {
    fn update(&mut self, tick: &mut Tick) {
        self.0.update(tick);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        self.0.draw(canvas, frame);
    }

    fn needs_redraw(&self) -> bool {
        self.0.is_changing()
    }
}

fn config(mode: ViewportMode) -> Config {
    Config::new("Fit").size(360, 600).viewport(mode)
}

fn book(config: Config, options: HeadlessOptions) -> Headless {
    start(App::new(config, |_| Ok(Book(Scenes::new((), Page::default())))), options)
}

fn is_covered(run: &mut Headless) -> bool {
    let picture = run.screenshot();
    let (right, bottom) = (picture.width() as i32 - 1, picture.height() as i32 - 1);
    [(0, 0), (right, 0), (0, bottom), (right, bottom)]
        .iter()
        .all(|&(x, y)| picture.pixel(x, y)[0] > 250)
}

#[test]
fn the_game_reaches_every_corner_at_any_render_scale() {
    use ViewportMode::*;
    for mode in [Expand, ExpandEitherWay, FixedWidth, FixedHeight] {
        for (width, height) in [(391, 845), (845, 391), (767, 1021)] {
            for cap in [0.37, 0.9, 64.0] {
                let options = HeadlessOptions::new().size(width, height);
                let mut run = book(config(mode).max_render_scale(cap), options);
                assert!(is_covered(&mut run), "{mode:?}, {width}x{height}, {cap}");
            }
        }
    }
}

#[test]
fn scenes_that_stand_still_hear_of_a_turn() {
    let mut run = book(config(ViewportMode::ExpandEitherWay), HeadlessOptions::new());
    run.game_mut::<Book>().0.go(Next::push(Page::default()).with(Transition::dissolve(1.0)));
    run.advance(0.3).unwrap();
    run.resize(800, 360);
    run.advance(0.2).unwrap();
    let wide = vec2(800.0, 360.0);
    assert!(is_covered(&mut run) && run.game::<Book>().0.top::<Page>().unwrap().told == wide);
    for _ in 0..2 {
        run.advance(1.0).unwrap();
        let scenes = &mut run.game_mut::<Book>().0;
        let page = scenes.top::<Page>().unwrap();
        assert_eq!((page.told, &page.noticed[..]), (wide, &[wide][..]));
        scenes.go(Next::pop());
    }
}

#[test]
fn a_still_game_is_drawn_again_once_it_has_heard_of_a_resize() {
    let mut run = book(config(ViewportMode::ExpandEitherWay), HeadlessOptions::new().fps(240.0));
    run.advance(0.5).unwrap();
    run.resize(800, 360);
    run.advance(0.5).unwrap();
    assert!(is_covered(&mut run));
}

#[test]
fn a_paused_run_is_shown_whole_after_a_resize() {
    let mut run = book(config(ViewportMode::ExpandEitherWay), HeadlessOptions::new());
    run.set_paused(true);
    run.resize(600, 360);
    let picture = run.screenshot();
    assert_eq!([185, 300, 415].map(|x| picture.pixel(x, 359)[0]), [0, 255, 0]);
}

#[test]
fn a_replay_made_at_one_shape_plays_at_another() {
    type Seen = Vec<(Vec2, Rect, Option<Vec2>)>;
    let app = || {
        let note = |seen: &mut Seen, tick: &mut Tick| {
            seen.push((tick.size, tick.safe_area, tick.input.tap()));
        };
        scripted(config(ViewportMode::ExpandEitherWay), |_| Seen::new(), note)
    };
    let phone = HeadlessOptions::new().size(1170, 2532).insets(141.0, 0.0, 102.0, 0.0);
    let mut run = start(app(), phone.record(true));
    run.tap((100.0, 700.0)).unwrap();
    run.resize(2532, 1170);
    run.tap((700.0, 100.0)).unwrap();
    let options = HeadlessOptions::new().size(400, 300).replay(&run.recording().unwrap());
    let mut again = start(app(), options);
    again.finish_replay().unwrap();
    assert_eq!(state::<Seen>(&again), state::<Seen>(&run));
    assert_eq!(again.size().y, 360.0);
}

#[test]
fn drawn_text_has_its_place_in_the_game_and_its_size_on_the_screen() {
    let options = HeadlessOptions::new().size(1440, 3000).scale_factor(2.0);
    let lines = book(config(ViewportMode::Expand), options).drawn_text();
    let [line] = &lines[..] else { panic!("{lines:?}") };
    assert_eq!((&*line.text, line.size, line.has_glyphs), ("HH", 20.0, true));
    assert!((line.bounds.x - 51.0).abs() < 1.0 && (line.bounds.bottom() - 100.0).abs() < 0.1);
}

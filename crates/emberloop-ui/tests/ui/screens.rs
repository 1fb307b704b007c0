use crate::support::*;

/// Sends one touch and gives the tick that sees it.
fn after(driver: &mut TestDriver, finger: u32, phase: PointerPhase, at: (f32, f32)) -> &mut Tick {
    touch(driver, finger, phase, at);
    driver.tick()
}

const MIDDLE: (f32, f32) = (400.0, 300.0);

#[test]
fn a_button_clicks_when_the_finger_that_landed_on_it_lifts_on_it() {
    let away = (10.0, 10.0);
    for (from, end, to, clicks) in [
        (MIDDLE, Up, MIDDLE, true),
        (MIDDLE, Up, away, false),
        (away, Up, MIDDLE, false),
        (MIDDLE, Cancel, MIDDLE, false),
    ] {
        let (mut driver, mut button) = (TestDriver::new(60), Button::new("Go"));
        assert!(!button.update(after(&mut driver, 0, Down, from)));
        assert_eq!((button.held(), button.pressed()), (from == MIDDLE, from == MIDDLE));
        assert_eq!(button.update(after(&mut driver, 0, end, to)), clicks);
        assert!(!button.held() && !button.update(driver.tick()));
    }
}

#[test]
fn a_tap_on_a_button_does_not_reach_the_game_even_if_it_is_disabled() {
    for is_enabled in [true, false] {
        let (mut driver, mut button, mut gestures) =
            (TestDriver::new(60), Button::new("Go"), Gestures::default());
        button.set_enabled(is_enabled);
        touch(&mut driver, 0, Down, MIDDLE);
        let tick = after(&mut driver, 0, Up, MIDDLE);
        assert_eq!([button.update(tick), button.held()], [is_enabled; 2]);
        assert!(tick.input.tap().is_none() && gestures.update(tick, &|_| None).is_empty());
    }
}

#[test]
fn a_key_works_a_button() {
    let (mut driver, mut button) = (TestDriver::new(60), Button::new("Go").key(Key::Space));
    driver.send(Event::KeyDown(Key::Space));
    assert_eq!(
        [(); 2].map(|()| (button.update(driver.tick()), button.held())),
        [(true, true), (false, true)]
    );
}

#[test]
fn controls_keep_to_the_safe_area_when_it_changes() {
    let mut driver = TestDriver::new(60);
    let mut button = Button::new("Go").size(60.0, 60.0).at(Anchor::BOTTOM_RIGHT, (-10.0, -10.0));
    let safe_area = Rect::new(0.0, 40.0, 400.0, 730.0);
    driver.send(Event::View { size: vec2(400.0, 800.0), safe_area });
    button.update(after(&mut driver, 0, Down, (335.0, 705.0)));
    assert!(button.held());
    assert_eq!(button.rect(safe_area), Rect::new(330.0, 700.0, 60.0, 60.0));
    let drawn = picture(400, 800, |canvas| button.draw(canvas, &driver.frame(1.0)));
    assert_eq!(
        [(340, 730), (395, 730), (360, 765)].map(|(x, y)| drawn.pixel(x, y)[3]),
        [255, 0, 0]
    );
}

#[test]
fn a_toggle_flips_once_for_each_tap() {
    let (mut driver, mut toggle) = (TestDriver::new(60), Toggle::new("Sound", false));
    for is_on in [true, false] {
        assert!(!toggle.update(after(&mut driver, 0, Down, MIDDLE)));
        assert!(toggle.update(after(&mut driver, 0, Up, MIDDLE)));
        assert_eq!(toggle.is_on(), is_on);
    }
}

#[test]
fn a_slider_follows_its_finger_off_the_track_and_keeps_to_its_steps() {
    let (mut driver, mut slider) = (TestDriver::new(60), Slider::new(10.0..=20.0, 99.0).step(3.0));
    assert_eq!(slider.value(), 20.0);
    let moves =
        [(Down, (405.0, 300.0)), (Move, (406.0, 0.0)), (Move, (0.0, 0.0)), (Up, (799.0, 0.0))];
    let seen =
        moves.map(|(phase, at)| (slider.update(after(&mut driver, 0, phase, at)), slider.value()));
    assert_eq!(seen, [(true, 16.0), (false, 16.0), (true, 10.0), (true, 20.0)]);
    slider.set_value(f32::NAN);
    assert_eq!(slider.value(), 20.0);
}

#[test]
fn a_stick_and_a_button_each_keep_their_own_thumb() {
    let (mut driver, mut stick, mut button) =
        (TestDriver::new(60), Stick::new(), Button::new("Fire"));
    let rest = stick.rect(driver.tick().safe_area).center();
    assert_eq!(stick.update(after(&mut driver, 0, Down, (rest.x + 4.0, rest.y))), Vec2::ZERO);
    touch(&mut driver, 1, Down, MIDDLE);
    let tick = after(&mut driver, 0, Move, (700.0, rest.y));
    button.update(tick);
    assert_eq!((stick.update(tick), button.held()), (Vec2::X, true));
    near_point(
        stick.update(after(&mut driver, 0, Move, (rest.x, rest.y - 25.3))),
        (0.0, -0.5),
        1e-3,
    );
    assert_eq!(stick.update(after(&mut driver, 0, Cancel, MIDDLE)), Vec2::ZERO);
}

#[test]
fn a_floating_stick_starts_under_the_finger_and_takes_keys() {
    let (mut driver, mut stick) =
        (TestDriver::new(60), Stick::new().floating().size(400.0, 600.0).with_keys());
    assert_eq!(stick.update(after(&mut driver, 0, Down, (30.0, 30.0))), Vec2::ZERO);
    assert_eq!(stick.update(after(&mut driver, 0, Move, (30.0, 90.0))), Vec2::Y);
    driver.send(Event::KeyDown(Key::Left));
    assert_eq!(stick.update(after(&mut driver, 0, Up, (30.0, 90.0))), -Vec2::X);
}

#[test]
fn a_nine_slice_keeps_its_corners_and_has_no_seams() {
    let is_edge = |v: u32| !(4..8).contains(&v);
    let art =
        image(12, 12, |x, y| [BLUE, GREEN, RED][usize::from(is_edge(x)) + usize::from(is_edge(y))]);
    let drawn =
        picture(60, 40, |canvas| NineSlice::new(&art, 4.0).draw(canvas, (0.3, 0.3, 59.6, 39.6)));
    let probes = [(3, 3), (4, 3), (4, 4), (55, 35), (56, 35), (56, 36)];
    assert_eq!(probes.map(|(x, y)| drawn.pixel(x, y)), [RED, GREEN, BLUE, BLUE, GREEN, RED]);
    assert!(pixels(&drawn).iter().all(|pixel| pixel[3] == 255));
    let tiny = picture(4, 4, |canvas| NineSlice::new(&art, 4.0).draw(canvas, (0.0, 0.0, 4.0, 4.0)));
    assert_eq!(pixels(&tiny), [RED; 16]);
}

/// Fills the screen, or as an overlay its top left quarter, and counts what happens to it.
#[derive(StateHash)]
struct Page {
    color: u32,
    is_overlay: bool,
    updates: u32,
    resumes: u32,
}

fn page(color: u32) -> Page {
    Page { color, is_overlay: false, updates: 0, resumes: 0 }
}

impl Scene<u32> for Page {
    fn update(&mut self, taps: &mut u32, tick: &mut Tick) -> Next<u32> {
        self.updates += 1;
        *taps += u32::from(tick.input.tap().is_some());
        if tick.input.pressed(Key::Escape) { Next::pop() } else { Next::stay() }
    }

    fn draw(&self, _: &u32, canvas: &mut Canvas, frame: &Frame) {
        let size = if self.is_overlay { frame.size / 2.0 } else { frame.size };
        canvas.set_fill_style(Color::hex(self.color));
        canvas.fill_rect(0.0, 0.0, size.x, size.y);
    }

    fn is_overlay(&self) -> bool {
        self.is_overlay
    }

    fn resume(&mut self, _: &mut u32) {
        self.resumes += 1;
    }
}

/// The pixels near the top left corner, in the middle of the right half, and at the centre.
fn probe(scenes: &Scenes<u32>, driver: &TestDriver) -> [[u8; 4]; 3] {
    let drawn = picture(800, 600, |canvas| scenes.draw(canvas, &driver.frame(1.0)));
    [(5, 5), (600, 300), (402, 302)].map(|(x, y)| drawn.pixel(x, y))
}

#[test]
fn a_pause_panel_stops_the_scene_below_and_still_shows_it() {
    let (mut driver, mut scenes) = (TestDriver::new(60), Scenes::new(0, page(0xff0000)));
    scenes.update(driver.tick());
    scenes.go(Next::push(Page { is_overlay: true, ..page(0x0000ff) }));
    scenes.update(driver.tick());
    assert_eq!((scenes.len(), probe(&scenes, &driver)), (2, [BLUE, RED, RED]));
    driver.send(Event::KeyDown(Key::Escape));
    scenes.update(driver.tick());
    let level = scenes.top::<Page>().unwrap();
    assert_eq!((level.updates, level.resumes, probe(&scenes, &driver)), (1, 1, [RED; 3]));
    scenes.go(Next::push(page(1)));
    scenes.go(Next::reset(page(2)));
    assert_eq!(scenes.len(), 1);
    scenes.go(Next::pop());
    scenes.update(driver.tick());
    assert!(scenes.is_empty());
}

#[test]
fn transitions_show_both_scenes_half_way_and_update_neither() {
    let cases = [
        (Transition::fade(Color::WHITE, 1.0), [WHITE; 3]),
        (Transition::slide((-1.0, 0.0), 1.0), [RED, BLUE, BLUE]),
        (Transition::iris((800.0, 300.0), 1.0), [RED, BLUE, BLUE]),
        (Transition::dissolve(1.0), [[127, 0, 128, 255]; 3]),
    ];
    for (transition, half_way) in cases {
        let (mut driver, mut scenes) = (TestDriver::new(60), Scenes::new(0, page(0xff0000)));
        scenes.go(Next::replace(page(0x0000ff)).with(transition));
        assert_eq!(probe(&scenes, &driver), [RED; 3]);
        (0..30).for_each(|_| scenes.update(driver.tick()));
        let seen = probe(&scenes, &driver);
        let channels = seen.as_flattened().iter().zip(half_way.as_flattened());
        assert!(channels.into_iter().all(|(a, b)| a.abs_diff(*b) <= 1), "{transition:?}: {seen:?}");
        (0..29).for_each(|_| scenes.update(driver.tick()));
        scenes.update(after(&mut driver, 0, Down, MIDDLE));
        assert_eq!((scenes.is_changing(), probe(&scenes, &driver)), (false, [BLUE; 3]));
        scenes.update(after(&mut driver, 0, Up, MIDDLE));
        assert_eq!((scenes.top::<Page>().unwrap().updates, scenes.shared), (1, 0));
    }
}

#[test]
fn an_overlay_slides_in_over_a_scene_that_stays_put() {
    let (mut driver, mut scenes) = (TestDriver::new(60), Scenes::new(0, page(0xff0000)));
    let panel = Page { is_overlay: true, ..page(0x0000ff) };
    scenes.go(Next::push(panel).with(Transition::slide((-1.0, -1.0), 1.0)));
    (0..30).for_each(|_| scenes.update(driver.tick()));
    assert_eq!(probe(&scenes, &driver), [RED, BLUE, BLUE]);
}

#[test]
fn hiding_ends_a_transition_so_that_the_new_scene_hears_of_it() {
    let (mut driver, mut scenes) = (TestDriver::new(60), Scenes::new(0, page(0xff0000)));
    scenes.go(Next::replace(page(0x00ff00)).with(Transition::dissolve(1.0)));
    scenes.update(driver.tick());
    driver.send(Event::Hidden);
    scenes.update(driver.tick());
    assert_eq!((scenes.is_changing(), scenes.top::<Page>().unwrap().updates), (false, 1));
}

#[test]
fn a_button_that_is_no_longer_updated_is_drawn_at_rest() {
    let (mut driver, mut button) = (TestDriver::new(60), Button::new("").key(Key::Space));
    let look = |button: &Button, driver: &TestDriver| {
        picture(800, 600, |canvas| button.draw(canvas, &driver.frame(1.0)))
    };
    let at_rest = look(&button, &driver);
    driver.send(Event::KeyDown(Key::Space));
    assert!(button.update(driver.tick()) && look(&button, &driver) != at_rest);
    driver.tick();
    assert!(look(&button, &driver) == at_rest);
}

#[test]
fn a_thumb_slides_between_slidable_buttons_and_onto_no_other() {
    let place = |x: f32| Button::new("").size(60.0, 60.0).at(Anchor::CENTER, (x, 0.0));
    let mut buttons = [place(-64.0).slidable(), place(0.0).slidable(), place(64.0)];
    let mut driver = TestDriver::new(60);
    let mut states = |phase, x: f32| {
        let tick = after(&mut driver, 0, phase, (400.0 + x, 300.0));
        buttons.iter_mut().for_each(|button| _ = button.update(tick));
        assert!(tick.input.pointers().is_empty());
        buttons.each_ref().map(|button| u8::from(button.held()) + u8::from(button.pressed()))
    };
    assert_eq!(states(Down, -64.0), [2, 0, 0]);
    assert_eq!(states(Move, -40.0), [1, 0, 0]);
    assert_eq!(states(Move, -28.0), [0, 2, 0]);
    assert_eq!(states(Move, 64.0), [0, 0, 0]);
    assert_eq!(states(Move, -64.0), [2, 0, 0]);
    assert_eq!(states(Up, -64.0), [0, 0, 0]);
}

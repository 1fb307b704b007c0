//! Which control or object a finger belongs to.

use crate::support::*;

fn small(x: f32) -> Button {
    Button::new("").size(34.0, 34.0).at(Anchor::TOP_LEFT, (x, 100.0))
}

/// Taps at `at` after `wait` ticks, holding for `hold`, and calls `update` in every tick.
fn tap(at: (f32, f32), wait: u32, hold: u32, mut update: impl FnMut(&mut Tick)) {
    let mut driver = TestDriver::new(60);
    for index in 0..wait + hold + 3 {
        for (phase, due) in [(Down, wait), (Up, wait + hold)] {
            if index == due {
                touch(&mut driver, 0, phase, at);
            }
        }
        update(driver.tick());
    }
}

fn is_untouched(input: &Input) -> bool {
    let keys = [Input::held, Input::pressed, Input::released].map(|is| is(input, Key::MouseLeft));
    input.pointers().is_empty() && input.pointer_samples().is_empty() && keys == [false; 3]
}

const TIMINGS: [(u32, u32); 6] = [(0, 0), (0, 1), (0, 4), (2, 0), (2, 1), (2, 4)];

#[test]
fn the_button_nearest_to_the_finger_is_clicked_whichever_is_updated_first() {
    let cases = [(138.0, 1), (133.0, 0), (136.5, 1), (134.5, 0), (96.0, 0), (175.0, 1)];
    for ((x, nearest), (wait, hold)) in cases.into_iter().flat_map(|c| TIMINGS.map(|t| (c, t))) {
        for order in [[0, 1], [1, 0]] {
            let (mut buttons, mut heard) = ([small(100.0), small(137.0)], [[0; 2]; 2]);
            tap((x, 117.0), wait, hold, |tick| {
                for index in order {
                    heard[index][0] += u32::from(buttons[index].update(tick));
                    heard[index][1] += u32::from(buttons[index].pressed());
                }
                assert!(is_untouched(&tick.input));
            });
            let found = (heard[nearest], heard[1 - nearest]);
            assert_eq!(found, ([1, 1], [0, 0]), "at {x}, after {wait}, for {hold}, {order:?}");
        }
    }
}

#[test]
fn a_finger_exactly_between_two_buttons_clicks_only_the_first() {
    for (wait, hold) in TIMINGS {
        let (mut buttons, mut clicks) = ([small(100.0), small(138.0)], [0; 2]);
        tap((136.0, 117.0), wait, hold, |tick| {
            (0..2).for_each(|index| clicks[index] += u32::from(buttons[index].update(tick)));
        });
        assert_eq!(clicks, [1, 0]);
    }
}

#[test]
fn what_is_drawn_beats_the_padding_of_a_slider_a_toggle_and_a_stick() {
    for (wait, hold) in TIMINGS {
        let mut stick = Stick::new().floating().size(400.0, 600.0).at(Anchor::TOP_LEFT, (0.0, 0.0));
        let mut slider = Slider::new(0.0..=1.0, 0.0).at(Anchor::TOP_LEFT, (0.0, 68.0));
        let mut upper = Toggle::new("", false).at(Anchor::TOP_LEFT, (0.0, 68.0));
        let mut lower = Toggle::new("", false).at(Anchor::TOP_LEFT, (0.0, 100.0));
        tap((100.0, 102.0), wait, hold, |tick| {
            stick.update(tick);
            slider.update(tick);
            upper.update(tick);
            lower.update(tick);
        });
        assert_eq!((slider.value(), upper.is_on(), lower.is_on()), (0.0, false, true));
    }
}

#[test]
fn a_finger_on_a_control_is_not_the_games_even_if_that_is_updated_first() {
    for (id, is_control_first) in
        [PointerId::Mouse, PointerId::Touch(0)].into_iter().flat_map(|id| [(id, true), (id, false)])
    {
        let (mut driver, mut world, mut button) = (TestDriver::new(60), World::new(), small(100.0));
        let card = world.add(Object::new().shape(Shape::circle(400.0)).draggable());
        let mut clicks = 0;
        for phase in [None, Some(Down), Some(Move), Some(Up), None] {
            let x = if phase == Some(Down) { 105.0 } else { 130.0 };
            phase.into_iter().for_each(|phase| driver.send(Event::pointer(id, phase, (x, 110.0))));
            let tick = driver.tick();
            clicks += u32::from(is_control_first && button.update(tick));
            world.update(tick);
            assert!(is_untouched(&tick.input) && world.gestures().is_empty());
            clicks += u32::from(!is_control_first && button.update(tick));
        }
        assert_eq!((clicks, world[card].position), (1, Vec2::ZERO));
    }
}

#[test]
fn a_control_keeps_every_finger_that_lands_on_it_and_no_other() {
    let (mut driver, mut button) = (TestDriver::new(60), small(100.0));
    button.update(driver.tick());
    touch(&mut driver, 9, Down, (500.0, 500.0));
    (0..3).for_each(|finger| touch(&mut driver, finger, Down, (110.0, 110.0)));
    touch(&mut driver, 9, Up, (500.0, 500.0));
    let tick = driver.tick();
    button.update(tick);
    assert_eq!((tick.input.pointers().len(), tick.input.tap()), (1, Some(vec2(500.0, 500.0))));
}

#[test]
fn the_tap_after_the_click_that_put_a_button_away_is_the_games() {
    let (mut driver, mut button) = (TestDriver::new(60), small(100.0));
    button.update(driver.tick());
    [Down, Up].into_iter().for_each(|phase| touch(&mut driver, 0, phase, (110.0, 110.0)));
    assert!(button.update(driver.tick()));
    [Down, Up].into_iter().for_each(|phase| touch(&mut driver, 0, phase, (110.0, 110.0)));
    assert!(driver.tick().input.tap().is_some());
}

/// Counts the pointers that it sees, and as an overlay goes at the first press.
#[derive(StateHash)]
struct Counter(bool);

impl Scene<usize> for Counter {
    fn update(&mut self, seen: &mut usize, tick: &mut Tick) -> Next<usize> {
        if self.0 && !tick.input.pointers().is_empty() {
            return Next::pop();
        }
        *seen += tick.input.pointers().len();
        Next::stay()
    }

    fn draw(&self, _: &usize, _: &mut Canvas, _: &Frame) {}
}

#[test]
fn a_finger_from_before_a_change_of_scene_does_not_steer_the_new_one() {
    let mut scenes = Scenes::new(0, Counter(false));
    scenes.go(Next::push(Counter(true)));
    tap((50.0, 50.0), 1, 5, |tick| scenes.update(tick));
    assert_eq!((scenes.len(), scenes.shared), (1, 0));

    tap((50.0, 50.0), 0, 5, |tick| {
        scenes.update(tick);
        if tick.index == 1 {
            scenes.go(Next::replace(Counter(false)));
        }
    });
    assert_eq!(scenes.shared, 1);
}

#[test]
fn a_draggable_parent_is_grabbed_by_its_child_unless_that_is_touchable() {
    let (mut driver, mut world) = (TestDriver::new(60), World::new());
    let round = |x| Object::new().at((x, 0.0)).shape(Shape::circle(20.0));
    let behind = world.add(Object::new().shape(Shape::circle(900.0)).touchable());
    let parent = world.add(Object::new().at((100.0, 100.0)).draggable().touchable());
    let group = world.add(Object::new().parent(parent));
    let [child, knob] = [round(50.0), round(150.0).touchable()].map(|o| world.add(o.parent(group)));
    assert_eq!(world.pick((250.0, 100.0)), Some(knob));
    for (phase, x) in [(Down, 150.0), (Move, 180.0), (Up, 180.0)] {
        touch(&mut driver, 0, phase, (x, 100.0));
        world.update(driver.tick());
    }
    assert_eq!((world[parent].position, world[child].position.x), (vec2(130.0, 100.0), 50.0));
    world[child].visible = false;
    assert_eq!(world.pick((180.0, 100.0)), Some(behind));
}

#[test]
fn a_finger_between_two_objects_takes_the_nearer() {
    let mut world = World::new();
    let [left, _] = [100.0, 128.0]
        .map(|x| world.add(Object::new().at((x, 0.0)).shape(Shape::circle(10.0)).touchable()));
    assert_eq!(world.pick((111.0, 0.0)), Some(left));
}

#[test]
fn reach_is_a_fingers_size_on_the_screen() {
    let (mut driver, mut world, mut button) = (TestDriver::new(60), World::new(), small(100.0));
    let id = world.add(Object::new().at((500.0, 0.0)).shape(Shape::circle(10.0)).draggable());
    driver.send(Event::ScreenPixel(2.5));
    button.update(driver.tick());
    touch(&mut driver, 0, Down, (525.0, 0.0));
    touch(&mut driver, 1, Down, (160.0, 117.0));
    let tick = driver.tick();
    button.update(tick);
    world.update(tick);
    assert!(button.held() && world.is_dragged(id) && world.pick((525.0, 0.0)) == Some(id));
}

#[test]
fn a_stretched_circle_or_capsule_is_hit_where_it_is_drawn() {
    let mut rng = Rng::new(5);
    for round in 0..20 {
        let (mut world, mut driver) = (World::new(), TestDriver::new(60));
        let shape = if round % 2 == 0 { Shape::circle(20.0) } else { Shape::capsule(20.0, 50.0) };
        let parent = world.add(Object::new().at((100.0, 100.0)).scale(rng.range(2.0..3.0), -0.7));
        world.add(
            Object::new()
                .parent(parent)
                .rotation(rng.range(0.0..6.0))
                .shape(shape)
                .color(Color::WHITE),
        );
        world.update(driver.tick());
        let drawn = picture(200, 200, |canvas| world.draw(canvas, &driver.frame(1.0)));
        for (x, y) in (0..40).flat_map(|x| (0..40).map(move |y| (x * 5, y * 5))) {
            let is_hit = !world.query_point(vec2(x as f32, y as f32) + 0.5).is_empty();
            assert_ne!(drawn.pixel(x, y)[3], if is_hit { 0 } else { 255 }, "{round}: {x}, {y}");
        }
    }
}

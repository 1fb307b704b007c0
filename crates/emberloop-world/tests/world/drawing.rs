//! The engine's drawing among a game's own, and whole scenes in transition.

use crate::support::*;
use emberloop_canvas::{Composite, FillRule, Filter, Font, FrameSetup, Gradient, Layer, Pixmap};
use emberloop_canvas::{LineCap, LineJoin, TextAlign, TextDirection};
use emberloop_particles::{Effect, Emitter, ParticleSystem};
use emberloop_render::CpuRenderer;

const SIZE: Vec2 = vec2(240.0, 160.0);
const GREY: Color = Color::hex(0x404040);

type Paint = fn(&mut Canvas);
type Drawing = Box<dyn Fn(&mut Canvas)>;

fn driver() -> TestDriver {
    let mut driver = TestDriver::new(60);
    driver.send(Event::View { size: SIZE, safe_area: Rect::from_corners(Vec2::ZERO, SIZE) });
    driver
}

fn on_screen(draw: impl FnOnce(&mut Canvas)) -> Image {
    let (mut canvas, mut pixmap) = (Canvas::new(), Pixmap::default());
    canvas.set_text_provider(emberloop_text::default_provider());
    canvas.begin_frame(FrameSetup { background: GREY, ..FrameSetup::new(240, 160) });
    draw(&mut canvas);
    CpuRenderer::new(0).render(canvas.display_list(), &mut pixmap);
    Image::from_pixmap(pixmap)
}

fn fill(canvas: &mut Canvas, color: &str, x: f32, width: f32) {
    canvas.set_fill_style(color);
    canvas.fill_rect(x, 0.0, width, SIZE.y);
}

#[derive(StateHash)]
struct Painted {
    #[state_hash(skip)]
    paint: Paint,
    is_overlay: bool,
}

impl Scene for Painted {
    fn update(&mut self, _: &mut (), _: &mut Tick) -> Next {
        Next::stay()
    }

    fn draw(&self, _: &(), canvas: &mut Canvas, _: &Frame) {
        (self.paint)(canvas);
    }

    fn is_overlay(&self) -> bool {
        self.is_overlay
    }
}

/// Draws the moment, `ticks` into a transition, at which `new` is pushed over `old`.
fn changing(old: Paint, new: Painted, transition: Transition, ticks: u32) -> Drawing {
    let (mut driver, mut scenes) =
        (driver(), Scenes::new((), Painted { paint: old, is_overlay: false }));
    scenes.update(driver.tick());
    scenes.go(Next::push(new).with(transition.ease(Easing::Linear)));
    (0..ticks).for_each(|_| scenes.update(driver.tick()));
    Box::new(move |canvas| scenes.draw(canvas, &driver.frame(1.0)))
}

fn drawings() -> Vec<(&'static str, Drawing)> {
    let (mut driver, mut world) = (driver(), World::new());
    let effect = Effect::new(Emitter::new().burst(9).speed(900.0)).unwrap();
    let mut system = ParticleSystem::new(&effect, (120.0, 80.0));
    let at = |x, shape| Object::new().at((x, 80.0)).shape(shape).color(Color::hex(0x00b4d8));
    world.add(at(40.0, Shape::rect(30.0, 30.0)).effect(&effect));
    world.add(at(100.0, Shape::chain([(0.0, 0.0), (30.0, 30.0), (60.0, 0.0)].map(Vec2::from))));
    world.add(Object::new().at((200.0, 80.0)).sprite(Sprite::new(image(9, 9, |_, _| RED))));
    let tick = driver.tick();
    world.update(tick);
    system.update(tick);
    let (frame, panel) = (driver.frame(1.0), NineSlice::new(image(9, 9, |_, _| RED), 3.0));
    let still =
        |transition| changing(|_| (), Painted { paint: |_| (), is_overlay: false }, transition, 20);
    vec![
        ("button", Box::new(move |c| Button::new("Go, now!").draw(c, &frame))),
        ("toggle", Box::new(move |c| Toggle::new("On, now!", true).draw(c, &frame))),
        ("slider", Box::new(move |c| Slider::new(0.0..=1.0, 0.5).draw(c, &frame))),
        ("stick", Box::new(move |c| Stick::new().draw(c, &frame))),
        ("panel", Box::new(move |c| panel.draw(c, (20.0, 20.0, 90.0, 50.0)))),
        ("world", Box::new(move |c| world.draw(c, &frame))),
        ("particles", Box::new(move |c| system.draw(c, &frame))),
        ("fade", still(Transition::fade(Color::hex(0x808000), 1.0))),
        ("dissolve", still(Transition::dissolve(1.0))),
        ("slide", still(Transition::slide((1.0, 0.0), 1.0))),
        ("iris", still(Transition::iris((9.0, 9.0), 1.0))),
        #[cfg(feature = "physics")]
        ("physics", {
            let mut physics = Physics::new();
            physics.add(Body::dynamic(Shape::rect(40.0, 40.0)).at((90.0, 90.0))).unwrap();
            Box::new(move |canvas| physics.draw_debug(canvas, &frame))
        }),
    ]
}

fn leave_a_mess(canvas: &mut Canvas) {
    canvas.rect(5.0, 5.0, 20.0, 20.0);
    canvas.set_fill_style("lime");
    canvas.set_stroke_style("lime");
    canvas.set_line_width(9.0);
    canvas.set_line_dash(&[3.0, 4.0]);
    canvas.set_line_cap(LineCap::Round);
    canvas.set_line_join(LineJoin::Bevel);
    canvas.set_shadow_color("black");
    canvas.set_shadow_offset_x(6.0);
    canvas.set_filter(&[Filter::Invert(1.0)]);
    canvas.set_global_composite_operation(Composite::Multiply);
    canvas.set_font(Font::new(40.0));
    canvas.set_text_align(TextAlign::Right);
    canvas.set_direction(TextDirection::Rtl);
    canvas.set_letter_spacing(5.0);
}

#[test]
fn the_engines_drawing_neither_uses_nor_changes_the_games_path_and_state() {
    let carry_on = |canvas: &mut Canvas| {
        canvas.line_to(60.0, 40.0);
        canvas.stroke();
        canvas.fill_text("Hi!", 200.0, 40.0);
    };
    let mut faults = Vec::new();
    for (name, draw) in drawings() {
        let [before, after] = [true, false].map(|is_mess_first| {
            on_screen(|canvas| {
                if is_mess_first {
                    leave_a_mess(canvas);
                }
                draw(canvas);
                if !is_mess_first {
                    leave_a_mess(canvas);
                }
                carry_on(canvas);
            })
        });
        faults.extend((before != after).then_some(name));
    }
    assert_eq!(faults, [""; 0]);
}

#[test]
fn a_long_label_keeps_off_the_switch_and_inside_its_button() {
    let mut driver = driver();
    driver.tick();
    let frame = driver.frame(1.0);
    for label in ["Vibrate when the ship is hit", &"A very long label. ".repeat(40)] {
        let toggles =
            [label, ""].map(|label| on_screen(|c| Toggle::new(label, true).draw(c, &frame)));
        let buttons = [label, ""].map(|label| on_screen(|c| Button::new(label).draw(c, &frame)));
        for ([with, without], room) in [(toggles, 19..168), (buttons, 44..196)] {
            let inked = |&x: &i32| (0..160).any(|y| with.pixel(x, y) != without.pixel(x, y));
            let columns = Vec::from_iter((0..240).filter(inked));
            assert!(columns.len() > 100 && columns.iter().all(|x| room.contains(x)), "{columns:?}");
        }
    }
}

#[test]
fn a_dissolve_is_the_weighted_mean_of_the_pictures_before_and_after() {
    let old: Paint = |canvas| fill(canvas, "red", 0.0, 100.0);
    let paints: [Paint; 6] = [
        |canvas| fill(canvas, "blue", 150.0, 50.0),
        |canvas| {
            canvas.set_global_alpha(1.0);
            fill(canvas, "blue", 0.0, 240.0);
            fill(canvas, "lime", 50.0, 100.0);
        },
        |canvas| canvas.apply_filter(&[Filter::Blur(9.0)]),
        |canvas| canvas.clear_rect(50.0, 0.0, 100.0, 160.0),
        |canvas| {
            canvas.reset();
            fill(canvas, "blue", 50.0, 100.0);
        },
        |canvas| {
            canvas.set_global_composite_operation(Composite::Multiply);
            fill(canvas, "orange", 50.0, 190.0);
        },
    ];
    for (index, paint) in paints.into_iter().enumerate() {
        for (is_overlay, is_screen) in [(false, true), (true, true), (false, false), (true, false)]
        {
            let [before, during, after] = [0, 15, 61].map(|ticks| {
                let draw =
                    changing(old, Painted { paint, is_overlay }, Transition::dissolve(1.0), ticks);
                let over_a_backdrop = |canvas: &mut Canvas| {
                    fill(canvas, "white", 220.0, 10.0);
                    draw(canvas);
                };
                let drawn =
                    if is_screen { on_screen(over_a_backdrop) } else { picture(240, 160, &draw) };
                Vec::from_iter(
                    drawn.pixmap().pixels().iter().flat_map(|p| p.to_le_bytes()).map(f32::from),
                )
            });
            let errors =
                (0..during.len()).map(|i| (0.75 * before[i] + 0.25 * after[i] - during[i]).abs());
            let worst = errors.fold(0.0, f32::max);
            assert!(worst <= 2.0, "{index}, overlay {is_overlay}, screen {is_screen}: {worst}");
        }
    }
}

#[test]
fn a_scene_that_resets_the_canvas_still_slides_and_keeps_to_its_iris() {
    let paint: Paint = |canvas| {
        canvas.reset();
        fill(canvas, "blue", 0.0, 60.0);
    };
    let half_way = |transition| {
        let new = Painted { paint, is_overlay: false };
        let drawn = on_screen(changing(|c| fill(c, "red", 0.0, 240.0), new, transition, 30));
        [30, 100, 150, 210].map(|x| drawn.pixel(x, 80))
    };
    let grey = GREY.to_rgba8();
    assert_eq!(half_way(Transition::slide((-1.0, 0.0), 1.0)), [RED, RED, BLUE, grey]);
    assert_eq!(half_way(Transition::iris((0.0, 80.0), 1.0)), [BLUE, grey, RED, RED]);
}

#[test]
fn a_colour_or_gradient_that_is_not_finite_is_ignored() {
    let draw = |set: &dyn Fn(&mut Canvas)| {
        on_screen(|canvas| {
            canvas.set_fill_style("red");
            canvas.set_stroke_style("blue");
            canvas.set_shadow_color("lime");
            canvas.set_shadow_offset_x(30.0);
            set(canvas);
            canvas.rect(20.0, 20.0, 50.0, 50.0);
            canvas.fill_with_rule(FillRule::EvenOdd);
            canvas.stroke();
        })
    };
    let (plain, ramp) = (draw(&|_| ()), || Gradient::linear(0.0, 0.0, 99.0, 0.0).stop(0.0, "red"));
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        for color in [Color::WHITE.with_alpha(bad), Color::rgb(0.0, bad, 1.0)] {
            let setters: [&dyn Fn(&mut Canvas); 9] = [
                &|canvas| canvas.set_fill_style(color),
                &|canvas| canvas.set_stroke_style(color),
                &|canvas| canvas.set_shadow_color(color),
                &|canvas| canvas.set_fill_style(ramp().stop(1.0, color)),
                &|canvas| {
                    canvas.set_fill_style(Gradient::linear(bad, 0.0, 9.0, 0.0).stop(0.0, "tan"))
                },
                &|canvas| canvas.set_stroke_style(Gradient::conic(bad, 0.0, 0.0).stop(0.0, "tan")),
                &|canvas| canvas.apply_filter(&[Filter::Vignette { start: 0.1, color }]),
                &|canvas| {
                    canvas.set_filter(&[Filter::DropShadow {
                        offset: Vec2::splat(9.0),
                        blur: 0.0,
                        color,
                    }])
                },
                &|canvas| canvas.set_fill_style(Gradient::radial(0.0, 0.0, bad, 0.0, 0.0, 9.0)),
            ];
            for (index, set) in setters.into_iter().enumerate() {
                assert!(draw(set) == plain, "setter {index} with {color:?}");
            }
        }
    }
    assert_eq!(Layer::new().opacity(f32::NAN), Layer::new());
}

#[test]
fn a_toggle_that_the_game_sets_shows_so_at_once() {
    let (mut driver, mut toggle) = (driver(), Toggle::new("", false));
    driver.tick();
    toggle.set_on(true);
    let look = |toggle: &Toggle| on_screen(|canvas| toggle.draw(canvas, &driver.frame(1.0)));
    assert!(look(&toggle) == look(&Toggle::new("", true)));
}

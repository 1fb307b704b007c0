//! Layers, their stack and their cache.

use crate::*;
use std::cell::Cell;

#[test]
fn translucent_white_is_the_same_directly_and_through_a_layer() {
    let white = |canvas: &mut Canvas| fill_all(canvas, Color::rgba8(255, 255, 255, 128));
    let offscreen = picture(white);
    let ways: [&dyn Fn(&mut Canvas); 5] = [
        &white,
        &|canvas| canvas.layer(Layer::new(), white),
        &|canvas| canvas.layer(Layer::new().cached(1, 1), white),
        &|canvas| {
            canvas.layer(Layer::new().opacity(128.0 / 255.0), |canvas| fill_all(canvas, "white"))
        },
        &|canvas| canvas.draw_image(&offscreen, 0.0, 0.0),
    ];
    for way in ways {
        let drawn = picture(|canvas| {
            fill_all(canvas, "rgb(70 70 90)");
            way(canvas);
        });
        assert_near(drawn.pixel(50, 50), [163, 163, 173, 255], 1);
    }
}

#[test]
fn operators_inside_a_layer_see_only_the_layer_and_its_own_sees_what_is_below() {
    for layer in [Layer::new(), Layer::new().cached("hole", 0)] {
        let drawn = picture(|canvas| {
            fill_all(canvas, "red");
            canvas.layer(layer.composite(Composite::Lighter), |canvas| {
                fill_all(canvas, "lime");
                canvas.clear_rect(0.0, 0.0, 50.0, 100.0);
            });
        });
        assert_eq!([drawn.pixel(25, 50), drawn.pixel(75, 50)], [RED, [255, 255, 0, 255]]);
    }
}

#[test]
fn a_stack_keeps_z_order_and_then_the_order_of_adding_and_scrolls_by_parallax() {
    let bar = |color: &'static str| {
        move |canvas: &mut Canvas| {
            canvas.set_fill_style(color);
            canvas.fill_rect(40.0, 0.0, 50.0, 100.0);
        }
    };
    let drawn = picture(|canvas| {
        LayerStack::new((40.0, 0.0))
            .add(5, 0.5, Layer::new(), bar("lime"))
            .add(5, 1.0, Layer::new(), bar("blue"))
            .add(-1, 0.0, Layer::new(), bar("red"))
            .draw(canvas);
    });
    assert_eq!([45, 65, 85].map(|x| drawn.pixel(x, 50)), [BLUE, GREEN, RED]);
}

fn scenery(canvas: &mut Canvas) {
    canvas.set_font(Font::new(14.0));
    for x in (0..60).map(|index| index as f32 * 90.0) {
        canvas.stroke_circle((x + 30.0, 30.0), 20.0);
        canvas.fill_text(format!("{x}"), x + 20.0, 80.0);
    }
}

#[test]
fn a_cached_layer_is_drawn_again_only_when_it_has_to_be_and_stays_sharp() {
    let (mut screen, draws) = (Screen::new(200, 200, CpuRenderer::new(1)), Cell::new(0));
    for (scroll, version, scale, width, expected_draws) in [
        (0.0, 0, 1.0, 200, 1),
        (0.0, 0, 1.0, 200, 1),
        (37.0, 0, 1.0, 200, 1),
        (4000.0, 0, 1.0, 200, 1),
        (4000.0, 1, 1.0, 200, 2),
        (4000.0, 1, 2.0, 200, 3),
        (10.0, 1, 2.0, 200, 3),
        (10.0, 1, 2.0, 150, 4),
    ] {
        screen.setup = FrameSetup {
            transform: Transform::scale((scale, scale)),
            ..FrameSetup::new(width, 200)
        };
        let cached = screen.frame(|canvas| {
            canvas.translate(-scroll, 0.0);
            canvas.layer(Layer::new().cached("scenery", version), |canvas| {
                draws.set(draws.get() + 1);
                scenery(canvas);
            });
        });
        let direct = screen.frame(|canvas| {
            canvas.translate(-scroll, 0.0);
            scenery(canvas);
        });
        assert_eq!(draws.get(), expected_draws);
        assert!(
            area(&direct) > 100.0 && difference(&cached, &direct).0 <= 2,
            "scroll {scroll} at scale {scale}"
        );
    }
}

#[test]
fn a_cached_layer_takes_in_no_style_that_could_change_behind_its_back() {
    let drawn = picture(|canvas| {
        canvas.set_fill_style("red");
        canvas.layer(Layer::new(), |canvas| canvas.fill_rect(0.0, 0.0, 10.0, 10.0));
        canvas.layer(Layer::new().cached(0, 0), |canvas| canvas.fill_rect(10.0, 0.0, 10.0, 10.0));
    });
    assert_eq!([5, 15].map(|x| drawn.pixel(x, 5)), [RED, BLACK]);
}

//! Colours, gradients and patterns.

use crate::*;

#[test]
fn css_colours_are_read_and_anything_else_leaves_the_style_alone() {
    let after = |css: &str| {
        let drawn = picture(|canvas| {
            canvas.set_fill_style("blue");
            fill_all(canvas, css);
        });
        drawn.pixel(0, 0)
    };
    for css in [
        "LIME",
        " #0f0 ",
        "#00ff00ff",
        "rgb(0, 300, -5)",
        "rgb(0% 100% 0% / 1)",
        "hsl(120deg, 100%, 50%)",
        "rgb(0,255,0",
    ] {
        assert_eq!(after(css), GREEN, "{css}");
    }
    for css in [
        "",
        "greenish",
        "#0f",
        "rgb(0, 255 0)",
        "rgb(0, 100%, 0)",
        "hsl(120, 100, 50)",
        "rgb(0, 255, 0 / 1)",
        "红",
    ] {
        assert_eq!(after(css), BLUE, "{css}");
    }
}

#[test]
fn a_linear_gradient_blends_straight_colours_and_pads_its_ends() {
    let drawn = picture(|c| {
        fill_all(c, Gradient::linear(10.5, 0.0, 90.5, 0.0).stop(0.0, "#ff000000").stop(1.0, "blue"))
    });
    assert_eq!([drawn.pixel(5, 0), drawn.pixel(95, 0)], [CLEAR, BLUE]);
    assert_near(drawn.pixel(50, 0), [128, 0, 128, 128], 2);
}

#[test]
fn hard_stops_fall_on_the_right_pixel_however_many_there_are() {
    for stripes in [2, 50] {
        let gradient = Gradient::linear(0.0, 0.0, 100.0, 0.0);
        for (stripe, end) in (0..stripes).flat_map(|stripe| [(stripe, 0), (stripe, 1)]) {
            gradient.add_color_stop(
                (stripe + end) as f32 / stripes as f32,
                ["red", "blue"][stripe as usize % 2],
            );
        }
        let drawn = picture(|canvas| fill_all(canvas, &gradient));
        (0..100).for_each(|x| {
            assert_eq!(drawn.pixel(x, 7), [RED, BLUE][(x * stripes / 100) as usize % 2], "{x}")
        });
    }
}

#[test]
fn a_stop_added_later_reaches_later_drawing_only() {
    let drawn = picture(|canvas| {
        let gradient = canvas.create_linear_gradient(0.0, 0.0, 10.0, 0.0).stop(0.0, "red");
        fill_all(canvas, &gradient);
        gradient.add_color_stop(1.0, "lime");
        canvas.fill_rect(0.0, 50.0, 100.0, 50.0);
    });
    assert_eq!([drawn.pixel(50, 25), drawn.pixel(50, 75)], [RED, GREEN]);
}

#[test]
fn radial_and_conic_gradients_have_their_shapes() {
    let grey = |gradient: Gradient| {
        picture(|canvas| fill_all(canvas, gradient.stop(0.0, "black").stop(1.0, "white")))
    };
    assert_near(
        grey(Gradient::radial(50.5, 50.5, 10.0, 50.5, 50.5, 50.0)).pixel(50, 80),
        [128, 128, 128, 255],
        1,
    );
    let cone = grey(Gradient::radial(20.5, 50.5, 5.0, 80.5, 50.5, 15.0));
    assert_near(cone.pixel(40, 50), [128, 128, 128, 255], 1);
    assert_eq!(cone.pixel(40, 10), CLEAR);
    let sweep = grey(Gradient::conic(PI / 2.0, 50.5, 50.5));
    assert_eq!([(10, 50), (40, 40), (90, 50)].map(|(x, y)| sweep.pixel(x, y)[0]), [64, 96, 191]);
    assert_eq!(area(&grey(Gradient::linear(5.0, 5.0, 5.0, 5.0))), 0.0);
}

#[test]
fn a_pattern_repeats_where_it_is_told_to() {
    let tile =
        Image::from_fn(10, 10, |x, _| Color::hex(if x < 5 { 0xff0000 } else { 0x0000ff })).unwrap();
    for (repetition, expected) in [
        (Repetition::Repeat, [RED, BLUE, RED]),
        (Repetition::RepeatX, [RED, BLUE, CLEAR]),
        (Repetition::RepeatY, [RED, CLEAR, RED]),
        (Repetition::NoRepeat, [RED, CLEAR, CLEAR]),
    ] {
        let pattern = Pattern::new(&tile, repetition);
        pattern.set_transform(Transform::translation((40.0, 40.0)));
        let drawn = picture(|canvas| fill_all(canvas, &pattern));
        assert_eq!(
            [(42, 42), (7, 42), (42, 92)].map(|(x, y)| drawn.pixel(x, y)),
            expected,
            "{repetition:?}"
        );
    }
}

#[test]
fn a_smooth_pattern_fades_out_at_its_edge_and_a_vast_image_does_not() {
    let dot = Image::from_rgba(1, 1, RED).unwrap();
    let pattern = Pattern::new(&dot, Repetition::NoRepeat);
    pattern.set_transform(Transform::new(41.0, 0.0, 0.0, 41.0, 0.0, 0.0));
    let drawn = picture(|canvas| fill_all(canvas, &pattern));
    assert_eq!([20, 40, 62].map(|x| drawn.pixel(x, 20)[3]), [255, 131, 0]);
    let vast = picture(|canvas| canvas.draw_image_scaled(&dot, 50.0, 0.0, 1e6, 1e6));
    assert_eq!([49, 50].map(|x| vast.pixel(x, 0)), [CLEAR, RED]);
}

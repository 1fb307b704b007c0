//! Input that is giant, tiny, deep or senseless.

use crate::random_calls::{Numbers, random_call};
use crate::*;

#[test]
fn random_calls_with_wild_numbers_leave_a_canvas_that_works() {
    let runs = std::env::var("EMBERLOOP_RANDOM_RUNS").map_or(150, |runs| runs.parse().unwrap());
    for seed in 0..runs {
        let outcome = std::panic::catch_unwind(|| {
            let (mut rng, mut canvas) = (Rng::new(seed), blank());
            (0..60).for_each(|_| random_call(&mut canvas, &mut rng, Numbers::Wild, 0));
            canvas.to_image();
            canvas.reset();
            canvas.fill_rect(10.0, 10.0, 10.0, 10.0);
            area(&canvas.to_image())
        });
        assert_eq!(outcome.ok(), Some(100.0), "seed {seed}");
    }
}

#[test]
fn giant_shapes_keep_their_edges_where_they_belong() {
    for size in [1e5, 1e9, 1e30, f32::MAX] {
        let wedge = Path::polygon([(0.0, 0.0), (size, size), (0.0, size)]);
        assert!((area(&picture(|canvas| canvas.fill_path(&wedge))) - 5000.0).abs() < 2.0, "{size}");
        assert_eq!(
            area(&picture(|canvas| canvas.fill_rect(40.0, -10.0, size, size))),
            6000.0,
            "{size}"
        );
        assert_eq!(
            area(&picture(|canvas| canvas.fill_circle((50.0, 50.0), size))),
            10_000.0,
            "{size}"
        );
    }
}

#[test]
fn a_tiny_dash_on_a_huge_line_is_a_faint_line() {
    let drawn = picture(|canvas| {
        canvas.set_line_width(10.0);
        canvas.set_line_dash(&[1e-6, 3e-6]);
        canvas.move_to(-1e9, 50.0);
        canvas.line_to(1e9, 50.0);
        canvas.stroke();
    });
    assert_eq!(drawn.pixel(50, 50), [0, 0, 0, 64]);
}

#[test]
fn a_huge_blur_is_held_to_the_limit() {
    let drawn = picture(|canvas| {
        canvas.set_filter(&[Filter::Blur(1e30)]);
        canvas.fill_rect(-1e6, -1e6, 1e6 + 50.0, 2e6);
    });
    assert_near(drawn.pixel(50, 50), [0, 0, 0, 128], 2);
}

#[test]
fn very_deep_saves_clips_and_layers_still_draw() {
    fn nest(canvas: &mut Canvas, depth: u32) {
        canvas.set_shadow_color("#f003");
        canvas.set_shadow_offset_x(1.0);
        if depth == 0 {
            canvas.fill_rect(45.0, 45.0, 9.0, 9.0)
        } else {
            canvas.layer(Layer::new(), |c| nest(c, depth - 1))
        }
    }
    let drawn = picture(|canvas| {
        canvas.save();
        canvas.translate(500.0, 0.0);
        (0..300_000).for_each(|_| canvas.save());
        (0..300_001).for_each(|_| canvas.restore());
        canvas.arc(50.0, 50.0, 30.0, 0.0, TAU, false);
        (0..20_000).for_each(|_| canvas.clip());
        nest(canvas, 100);
    });
    assert_eq!(drawn.pixel(50, 50), BLACK);
}

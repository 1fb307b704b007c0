//! Building, filling, stroking, clipping to and hitting paths.

use crate::*;

#[track_caller]
fn assert_area(expected: f32, draw: impl FnOnce(&mut Canvas)) {
    let found = area(&picture(draw));
    assert!((found - expected).abs() <= 0.01 * expected + 0.5, "covers {found}, not {expected}");
}

fn filled(build: impl FnOnce(&mut Canvas)) -> impl FnOnce(&mut Canvas) {
    |canvas| {
        build(canvas);
        canvas.fill();
    }
}

#[test]
fn each_kind_of_segment_encloses_its_area() {
    assert_area(PI * 800.0, filled(|c| c.ellipse(50.0, 50.0, 40.0, 20.0, 0.7, 0.0, TAU, false)));
    assert_area(PI * 800.0, filled(|c| c.arc(50.0, 50.0, 40.0, 0.0, PI, true)));
    assert_area(
        4800.0 - (4.0 - PI) * 400.0,
        filled(|c| c.round_rect(90.0, 80.0, -80.0, -60.0, 20.0)),
    );
    assert_area(PI * 900.0, filled(|c| c.round_rect(20.0, 20.0, 60.0, 60.0, [999.0, 999.0])));
    let from_corner = |rest: fn(&mut Canvas)| {
        filled(move |canvas| {
            canvas.move_to(10.0, 10.0);
            rest(canvas);
        })
    };
    assert_area(
        2.0 / 3.0 * 80.0 * 40.0,
        from_corner(|c| c.quadratic_curve_to(50.0, 90.0, 90.0, 10.0)),
    );
    assert_area(
        0.6 * 80.0 * 80.0,
        from_corner(|c| c.bezier_curve_to(10.0, 90.0, 90.0, 90.0, 90.0, 10.0)),
    );
    assert_area((PI / 4.0 - 0.5) * 6400.0, from_corner(|c| c.arc_to(90.0, 10.0, 90.0, 90.0, 80.0)));
}

#[test]
fn a_path_is_reused_moved_and_read_from_svg() {
    let square = Path::from_svg("M0 0 h10 v10 h-10 z").unwrap();
    let mut both = square.clone();
    both.add_path(&square, Transform::translation((50.0, 0.0)) * Transform::scale((2.0, 2.0)));
    assert_eq!(both.bounds(), Rect::new(0.0, 0.0, 70.0, 20.0));
    assert_area(500.0, |canvas| canvas.fill_path(&both));
    for (data, complaint) in [
        ("M0 0 x", "character 6, in \"x\": there is no such command"),
        ("M0 0 L1e1 5 L7 h3", "character 13, in \"L7\": a number is missing"),
        ("L1 1", "character 1, in \"L1 1\": a path must start with M"),
        ("M0 0 h1e999 z", "character 6, in \"h1e999\": a number is too large"),
    ] {
        let error = Path::from_svg(data).unwrap_err().to_string();
        assert!(error.ends_with(complaint), "{error}");
    }
}

#[test]
fn the_two_rules_differ_where_a_path_overlaps_itself() {
    let mut nested = Path::new();
    nested.rect(10.0, 10.0, 60.0, 60.0);
    nested.rect(20.0, 20.0, 20.0, 20.0);
    for (rule, expected) in [(FillRule::NonZero, 3600.0), (FillRule::EvenOdd, 3200.0)] {
        assert_area(expected, |canvas| canvas.fill_path_with_rule(&nested, rule));
        assert_area(expected, |canvas| {
            canvas.clip_path_with_rule(&nested, rule);
            fill_all(canvas, "red");
        });
        assert_eq!(nested.contains((30.0, 30.0), rule), rule == FillRule::NonZero);
        assert!(nested.contains((70.0, 70.0), rule) && !nested.contains((70.1, 70.0), rule));
    }
}

fn stroke_corner(canvas: &mut Canvas) {
    canvas.set_line_width(20.0);
    canvas.move_to(20.0, 20.0);
    canvas.line_to(70.0, 20.0);
    canvas.line_to(70.0, 70.0);
    canvas.stroke();
}

#[test]
fn caps_and_joins_add_their_areas() {
    let quarter = PI * 25.0;
    for (cap, join, limit, extra) in [
        (LineCap::Butt, LineJoin::Miter, 10.0, 100.0),
        (LineCap::Butt, LineJoin::Miter, 1.4, 50.0),
        (LineCap::Square, LineJoin::Bevel, 10.0, 450.0),
        (LineCap::Round, LineJoin::Round, 10.0, 5.0 * quarter),
    ] {
        assert_area(1900.0 + extra, |canvas| {
            canvas.set_line_cap(cap);
            canvas.set_line_join(join);
            canvas.set_miter_limit(limit);
            stroke_corner(canvas);
        });
    }
}

#[test]
fn a_stroke_wider_than_its_circle_has_no_hole() {
    assert_area(PI * 1600.0, |canvas| {
        canvas.set_line_width(60.0);
        canvas.stroke_circle((50.0, 50.0), 10.0);
    });
}

#[test]
fn a_wide_corner_between_short_segments_covers_only_what_the_pen_sweeps() {
    assert_area(2.0 * 800.0 - 100.0 + 800.0, |canvas| {
        canvas.set_line_width(80.0);
        canvas.set_line_join(LineJoin::Bevel);
        canvas.move_to(40.0, 50.0);
        canvas.line_to(50.0, 50.0);
        canvas.line_to(50.0, 60.0);
        canvas.stroke();
    });
}

#[test]
fn a_line_of_no_length_draws_nothing_but_a_dash_of_no_length_is_a_dot() {
    let rounded = |dash: &'static [f32], end: f32| {
        move |canvas: &mut Canvas| {
            canvas.set_line_cap(LineCap::Round);
            canvas.set_line_width(16.0);
            canvas.set_line_dash(dash);
            canvas.move_to(10.0, 50.0);
            canvas.line_to(end, 50.0);
            canvas.stroke();
        }
    };
    assert_area(0.0, rounded(&[], 10.0));
    assert_area(3.0 * PI * 64.0, rounded(&[0.0, 30.0], 90.0));
}

#[test]
fn dashes_keep_their_phase_on_a_line_that_starts_far_away() {
    for start in [0.0, -2e7] {
        let drawn = picture(|canvas| {
            canvas.set_line_dash(&[10.0]);
            canvas.set_line_dash_offset(-5.0);
            canvas.set_line_width(4.0);
            canvas.move_to(start, 50.0);
            canvas.line_to(100.0 - start, 50.0);
            canvas.stroke();
        });
        assert_eq!(
            [4, 5, 14, 15, 85].map(|x| drawn.pixel(x, 50)),
            [CLEAR, BLACK, BLACK, CLEAR, BLACK],
            "{start}"
        );
    }
}

#[test]
fn points_take_the_transform_of_their_time_and_the_pen_that_of_the_stroke() {
    let drawn = picture(|canvas| {
        canvas.translate(10.0, 0.0);
        canvas.move_to(0.0, 50.0);
        canvas.scale(2.0, 1.0);
        canvas.line_to(40.0, 50.0);
        canvas.scale(1.0, 10.0);
        canvas.stroke();
    });
    assert_eq!(ink(&drawn), Rect::new(10.0, 45.0, 80.0, 10.0));
}

#[test]
fn clips_intersect_and_are_restored() {
    assert_area(PI * 400.0 + 100.0, |canvas| {
        canvas.save();
        canvas.arc(50.0, 50.0, 40.0, 0.0, TAU, false);
        canvas.clip();
        canvas.clip_path(&Path::polygon([(50.0, 50.0), (200.0, 50.0), (50.0, 200.0)]));
        fill_all(canvas, "red");
        canvas.restore();
        canvas.fill_rect(0.0, 0.0, 10.0, 10.0);
    });
}

#[test]
fn hit_tests_take_logical_points_on_a_scaled_screen() {
    let mut screen = Screen::new(200, 200, CpuRenderer::new(1));
    screen.setup.transform = Transform::scale((2.0, 2.0));
    screen.frame(|canvas| {
        canvas.translate(5.0, 0.0);
        stroke_corner(canvas);
        assert!(canvas.is_point_in_stroke(84.0, 11.0) && !canvas.is_point_in_stroke(86.0, 11.0));
        assert!(canvas.is_point_in_path(70.0, 30.0, FillRule::NonZero));
        assert!(!canvas.is_point_in_path(f32::NAN, 30.0, FillRule::NonZero));
        let corner = Path::polygon([(0.0, 0.0), (10.0, 0.0), (0.0, 10.0)]);
        assert!(canvas.is_point_in_path_of(&corner, 13.0, 1.0, FillRule::NonZero));
        assert!(canvas.is_point_in_stroke_of(&corner, 10.0, -9.0));
    });
}

#[test]
fn a_rounding_error_beside_a_corner_does_not_cut_it_off() {
    let corner = |error: f32| {
        let mut canvas = OffscreenCanvas::new(60, 60).unwrap();
        canvas.translate(30.0, 20.0);
        canvas.set_line_width(6.0);
        for (x, y) in [(-12.0, 30.0), (0.0, 0.0), (error, 0.0), (12.0, 30.0)] {
            canvas.line_to(x, y);
        }
        canvas.stroke();
        canvas.to_image()
    };
    assert_eq!(corner(0.0).pixel(30, 15)[3], 255);
    assert_eq!(corner(4e-13), corner(0.0));
}

//! Shapes with a closed form, and cached glyphs, held to the general path.

use crate::batches::{compare, go_to};
use crate::*;
use emberloop_canvas::list::Draw;

/// One of the shapes that are round boxes, with settings that all follow from the quad.
fn figure(canvas: &mut Canvas, quad: Quad, angle: f32) -> (Path, bool) {
    let (Rect { x, y, width, height }, mut path) = (go_to(canvas, quad, angle), Path::new());
    let mut rng = Rng::new(width.to_bits().into());
    canvas.set_line_width(rng.range(0.5..7.0));
    canvas.set_line_cap(*rng.pick(&[LineCap::Butt, LineCap::Round, LineCap::Square]).unwrap());
    canvas.set_line_join(*rng.pick(&[LineJoin::Miter, LineJoin::Round]).unwrap());
    canvas.set_stroke_style(quad.color);
    let form = rng.range(0..4);
    match form {
        0 => path.round_rect(x, y, width, height, rng.range(0.5..10.0)),
        1 => path.rect(x, y, width, height),
        2 => path.arc(0.0, 0.0, width / 2.0, 0.0, TAU, false),
        _ => (path.move_to(x, y), path.line_to(width, height)).1,
    }
    if form == 2 {
        path.close_path();
    }
    (path, form == 3 || rng.chance(0.5))
}

/// With a triangle that is never in view, a path has no closed form.
fn disguised(mut path: Path, is_plain: bool) -> Path {
    if !is_plain {
        path.add_path(
            &Path::polygon([(900.0, 0.0), (901.0, 0.0), (900.0, 1.0)]),
            Transform::IDENTITY,
        );
    }
    path
}

/// Draws a path, and checks which way it went.
fn draw(canvas: &mut Canvas, (path, is_stroked): (Path, bool), is_closed_form: bool) {
    let path = disguised(path, is_closed_form);
    if is_stroked {
        canvas.stroke_path(&path)
    } else {
        canvas.fill_path(&path)
    }
    let last = &canvas.display_list().commands.last().unwrap().draw;
    assert_eq!(matches!(last, Draw::Path { .. } | Draw::Group(_)), !is_closed_form, "{path:?}");
}

#[test]
fn round_boxes_match_paths_in_any_paint() {
    compare(false, (72, 0.5), |canvas, quad, angle, is_closed_form| {
        let shape = figure(canvas, quad, angle);
        if quad.color.r < 0.4 {
            let ramp = Gradient::radial(0.0, 0.0, 1.0, 4.0, 0.0, 20.0)
                .stop(0.0, quad.color)
                .stop(1.0, "navy");
            canvas.set_fill_style(&ramp);
            canvas.set_stroke_style(&ramp);
        }
        draw(canvas, shape, is_closed_form);
    });
}

#[test]
fn their_shadows_match_blurred_paths() {
    compare(false, (16, 0.5), |canvas, quad, angle, is_closed_form| {
        // The shape itself is out of view, and so the comparison can be close.
        let (t, away) = (canvas.get_transform(), 400.0);
        canvas.set_transform(Transform::translation((-away, 0.0)) * t);
        canvas.set_shadow_offset_x(away);
        canvas.set_shadow_color(quad.color);
        canvas.set_shadow_blur(10.0 + 20.0 * quad.color.g);
        let shape = figure(canvas, quad, angle);
        draw(canvas, shape, is_closed_form);
    });
}

#[test]
fn their_clips_match_those_of_paths() {
    compare(false, (72, 0.5), |canvas, quad, angle, is_closed_form| {
        let (path, _) = figure(canvas, quad, angle);
        canvas.clip_path(&disguised(path, is_closed_form));
        canvas.fill_rect(-10.0, -40.0, 50.0, 80.0);
    });
}

#[test]
fn several_circles_in_one_path_match_its_union() {
    compare(false, (90, 0.5), |canvas, Quad { center, size, color, .. }, _, is_plain| {
        let mut path = Path::new();
        for (x, radius) in [(center.x, size.x / 3.0), (center.x + size.y, 4.0)] {
            path.move_to(x + radius, center.y);
            path.arc(x, center.y, radius, 0.0, TAU, color.b < 0.2 && radius == 4.0);
        }
        if color.r < 0.5 {
            canvas.set_global_alpha(1.0);
            canvas.set_fill_style(color.with_alpha(1.0));
        }
        canvas.fill_path(&disguised(path, is_plain));
    });
}

#[test]
fn cached_glyphs_match_their_outlines_however_they_are_drawn() {
    compare(true, (110, 1.0), |canvas, quad, angle, is_cached| {
        go_to(canvas, quad, angle + 0.01);
        // Text in a pattern is drawn as paths.
        let tile = Image::from_fn(1, 1, |_, _| quad.color).unwrap();
        let style: Style = match is_cached {
            true if quad.color.g < 0.5 => quad.color.into(),
            true => Gradient::linear(0.0, 0.0, 9.0, 0.0).stop(0.0, quad.color).into(),
            false => Pattern::new(&tile, Repetition::Repeat).into(),
        };
        canvas.set_fill_style(&style);
        canvas.set_stroke_style(&style);
        canvas.set_font(Font::new(6.0 + quad.size.x / 2.0));
        canvas.set_line_width(quad.size.y / 20.0);
        canvas.set_line_join(LineJoin::Round);
        if quad.color.b < 0.5 {
            canvas.fill_text("K 8", 0.0, 0.0)
        } else {
            canvas.stroke_text("K 8", 0.0, 0.0)
        }
        let last = &canvas.display_list().commands.last().unwrap().draw;
        assert_eq!(matches!(last, Draw::Glyphs { .. }), is_cached);
    });
}

//! The drawing state and its stack.

use crate::*;

#[test]
fn invalid_values_are_ignored() {
    let mut canvas = blank();
    for bad in [f32::NAN, f32::INFINITY, -1.0] {
        canvas.set_global_alpha(bad);
        canvas.set_line_width(bad);
        canvas.set_miter_limit(bad);
        canvas.set_shadow_blur(bad);
        canvas.set_line_dash(&[1.0, bad]);
        canvas.set_font(Font::new(bad));
    }
    canvas.translate(f32::NAN, 1.0);
    canvas.rotate(f32::INFINITY);
    let numbers = [
        canvas.global_alpha(),
        canvas.line_width(),
        canvas.miter_limit(),
        canvas.shadow_blur(),
        canvas.font().size(),
    ];
    assert_eq!(numbers, [1.0, 1.0, 10.0, 0.0, 10.0]);
    assert_eq!((canvas.get_line_dash(), canvas.get_transform()), (&[][..], Transform::IDENTITY));
}

#[test]
fn a_scope_undoes_unbalanced_saves_and_restores() {
    let mut canvas = blank();
    canvas.set_line_width(2.0);
    canvas.save();
    canvas.set_line_width(3.0);
    canvas.scoped(|canvas| {
        canvas.restore();
        assert_eq!(canvas.line_width(), 3.0);
        canvas.set_line_width(4.0);
        canvas.save();
    });
    assert_eq!(canvas.line_width(), 3.0);
    canvas.restore();
    canvas.restore();
    assert_eq!(canvas.line_width(), 2.0);
}

#[test]
fn reset_clears_the_pixels_the_state_and_the_path() {
    let drawn = picture(|canvas| {
        fill_all(canvas, "red");
        canvas.rect(0.0, 0.0, 5.0, 5.0);
        canvas.clip();
        canvas.save();
        canvas.translate(9.0, 9.0);
        canvas.reset();
        canvas.restore();
        canvas.fill();
        canvas.fill_rect(50.0, 50.0, 10.0, 10.0);
    });
    assert_eq!((ink(&drawn), drawn.pixel(50, 50)), (Rect::new(50.0, 50.0, 10.0, 10.0), BLACK));
}

#[test]
fn the_visible_rect_follows_the_transform_and_clip_and_makes_room_for_shadows() {
    let mut canvas = blank();
    canvas.scale(2.0, 2.0);
    canvas.rect(10.0, 10.0, 100.0, 20.0);
    canvas.clip();
    assert_eq!(canvas.visible_rect(), Rect::new(10.0, 10.0, 40.0, 20.0));
    canvas.set_shadow_color("black");
    canvas.set_shadow_offset_x(100.0);
    assert_eq!(canvas.visible_rect(), Rect::new(-40.0, 10.0, 90.0, 20.0));
}

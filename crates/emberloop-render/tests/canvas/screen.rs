//! What only a screen has: a background, a viewport, kept pixels and partial redraw.

use crate::random_calls::{Numbers, random_call};
use crate::*;

#[test]
fn the_game_draws_within_its_viewport_and_no_state_reaches_the_next_frame() {
    let mut screen = Screen::new(100, 60, CpuRenderer::new(1));
    screen.setup.transform = Transform::translation((20.0, 0.0)) * Transform::scale((2.0, 2.0));
    screen.setup.clip = PixelRect::new(20, 0, 80, 60);
    (screen.setup.background, screen.setup.bars) = (Color::hex(0x0000ff), Color::BLACK);
    screen.frame(|canvas| {
        canvas.set_global_alpha(0.0);
        canvas.clip();
        canvas.save();
    });
    let drawn = screen.frame(|canvas| {
        canvas.restore();
        canvas.set_transform(Transform::translation((-50.0, 0.0)));
        fill_all(canvas, "red");
        canvas.clear_rect(50.0, 0.0, 5.0, 100.0);
    });
    assert_eq!(
        [19, 20, 29, 30, 79, 80].map(|x| drawn.pixel(x, 30)),
        [BLACK, BLUE, BLUE, RED, RED, BLACK]
    );
}

#[test]
fn kept_pixels_fade_and_a_resize_starts_from_the_background() {
    let mut screen = Screen::new(100, 100, CpuRenderer::new(1));
    screen.setup.background = Color::hex(0xff0000);
    let fade = |screen: &mut Screen| {
        let drawn = screen.frame(|canvas| {
            canvas.keep_previous_frame();
            fill_all(canvas, "rgb(0 0 0 / 0.5)");
        });
        drawn.pixel(5, 5)
    };
    assert_eq!([(); 3].map(|()| fade(&mut screen)), [127, 63, 31].map(|red| [red, 0, 0, 255]));
    screen.setup.size = [90, 90];
    assert_eq!(fade(&mut screen), [127, 0, 0, 255]);
}

#[test]
fn a_loading_screen_is_not_kept() {
    let mut screen = Screen::new(100, 100, CpuRenderer::new(1));
    screen.frame(|canvas| (canvas.mark_as_placeholder(), fill_all(canvas, "red")).1);
    let painted = [0.0, 10.0].map(|x| {
        area(&screen.frame(|canvas| {
            canvas.keep_previous_frame();
            canvas.fill_rect(x, 0.0, 10.0, 10.0);
        }))
    });
    assert_eq!(painted, [100.0, 200.0]);
}

#[test]
fn a_faint_wash_fades_a_trail_right_away() {
    for (operator, expected) in [(Composite::SourceOver, BLACK), (Composite::DestinationOut, CLEAR)]
    {
        let drawn = picture(|canvas| {
            fill_all(canvas, "white");
            canvas.set_global_composite_operation(operator);
            (0..200).for_each(|_| fill_all(canvas, "rgb(0 0 0 / 3%)"));
        });
        assert!(
            drawn.pixmap().pixels().iter().all(|pixel| pixel.to_le_bytes() == expected),
            "{operator:?}"
        );
    }
}

#[test]
fn a_screen_with_no_pixels_draws_nothing() {
    for (width, height) in [(0, 0), (0, 9), (9, 0)] {
        let drawn = Screen::new(width, height, CpuRenderer::new(0)).frame(|canvas| {
            canvas.redraw_changes_only();
            fill_all(canvas, "red");
        });
        assert!(drawn.pixmap().pixels().is_empty());
    }
}

/// Thirty objects that are each a few random calls.
pub fn draw_objects(canvas: &mut Canvas, seeds: &[u64]) {
    for &seed in seeds {
        let mut rng = Rng::new(seed);
        canvas.scoped(|canvas| {
            canvas.begin_path();
            canvas.translate(rng.range(-30.0..270.0), rng.range(-30.0..170.0));
            canvas.scale(0.5, 0.5);
            (0..12).for_each(|_| random_call(canvas, &mut rng, Numbers::Tame, 0));
        });
    }
}

#[test]
fn a_partial_redraw_equals_a_full_one() {
    let (mut redrawn, mut frames) = (0, 0);
    for seed in 0..25 {
        let [mut partial, mut full] = [(); 2].map(|()| Screen::new(301, 203, CpuRenderer::new(0)));
        let mut rng = Rng::new(seed);
        let mut objects: Vec<u64> = (0..20).map(|_| rng.next_u64()).collect();
        for frame in 0..12 {
            let (a, b) = (rng.range(0..objects.len()), rng.range(0..objects.len()));
            match rng.range(0..4) {
                0 => objects.swap(a, b),
                1 => drop(objects.remove(a)),
                2 => objects.insert(a, rng.next_u64()),
                _ => objects[a] = rng.next_u64(),
            }
            let found = partial.frame(|canvas| {
                canvas.redraw_changes_only();
                draw_objects(canvas, &objects);
            });
            let expected = full.frame(|canvas| draw_objects(canvas, &objects));
            assert!(
                found == expected,
                "seed {seed}, frame {frame}: {:?}",
                difference(&found, &expected)
            );
            (redrawn, frames) = (redrawn + partial.changed.area(), frames + 1);
        }
    }
    assert!(
        redrawn < frames * 301 * 203 * 3 / 4,
        "nearly everything was redrawn, which proves nothing"
    );
}

#[test]
fn a_partial_redraw_covers_only_what_changed_and_its_shadow() {
    let mut screen = Screen::new(640, 640, CpuRenderer::new(1));
    let mut changed = |x: f32| {
        screen.frame(|canvas| {
            canvas.redraw_changes_only();
            canvas
                .set_fill_style(Gradient::conic(0.0, 9.0, 9.0).stop(0.0, "red").stop(1.0, "blue"));
            canvas.fill_rect(0.0, 0.0, 640.0, 640.0);
            canvas.fill_text("still", 500.0, 500.0);
            canvas.set_shadow_color("black");
            canvas.set_shadow_offset_y(64.0);
            canvas.fill_circle((x, 80.0), 8.0);
        });
        screen.changed
    };
    assert_eq!(changed(80.0), PixelRect::of_size(640, 640));
    assert!(changed(80.0).is_empty());
    assert_eq!(changed(112.0), PixelRect::new(64, 64, 128, 160));
}

#[test]
fn threads_change_no_pixel_and_instruction_sets_hardly_any() {
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    for seed in 0..12 {
        let objects: Vec<u64> = (0..30).map(|object| seed * 100 + object).collect();
        let draw = |renderer| {
            Screen::new(500, 400, renderer).frame(|canvas| draw_objects(canvas, &objects))
        };
        let alone = draw(CpuRenderer::new(1));
        assert!(alone == pool.install(|| draw(CpuRenderer::new(0))), "seed {seed}");
        for renderer in [CpuRenderer::narrow(1), CpuRenderer::baseline(1)] {
            let (_, mean) = difference(&alone, &draw(renderer));
            assert!(mean < 0.01, "seed {seed}: {mean}");
        }
    }
}

#[test]
fn threads_that_share_the_sorting_keep_the_order_of_a_crowd() {
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let draw = |threads| {
        Screen::new(400, 300, CpuRenderer::new(threads)).frame(|canvas| {
            // Their edges are more than the passes can hold at once.
            let mut rng = Rng::new(2);
            for index in 0..9000 {
                let at = rng.point_in(Rect::new(0.0, 0.0, 400.0, 300.0));
                canvas.set_fill_style(Color::hsl_degrees(index as f32, 0.8, 0.5));
                canvas.set_line_cap(LineCap::Round);
                canvas.set_line_dash(&[0.5, 2.0]);
                canvas.set_stroke_style(Color::hsl_degrees(index as f32 * 7.0, 0.8, 0.5));
                canvas.stroke_rect(at.x, at.y, 9.0, 19.0);
                canvas.fill_circle(at, 3.0);
                canvas.fill_text("7", at.x, at.y);
            }
        })
    };
    assert!(draw(1) == pool.install(|| draw(0)));
}

//! Redrawing only what has changed.

use super::*;
use crate::screen::draw_objects;

#[test]
fn a_partial_redraw_equals_a_full_one() {
    let Some(gpu) = gpu() else { return };
    let [mut partial, mut full] = [(); 2].map(|()| Pair::new(gpu.clone(), 301, 203));
    let mut shares = Vec::new();
    for seed in 0..6 {
        for pair in [&mut partial, &mut full] {
            pair.cpu.setup.background = Color::hex(0x406080).fade((seed % 3) as f32 / 2.0);
            pair.cpu.setup.clip = PixelRect::new(seed as i32 % 2 * 21, 0, 301, 203);
        }
        let mut rng = Rng::new(seed);
        let mut objects: Vec<u64> = (0..20).map(|_| rng.next_u64()).collect();
        for frame in 0..8 {
            objects[rng.range(0..20usize)] = rng.next_u64();
            let found = partial.frame(|canvas| {
                canvas.redraw_changes_only();
                draw_objects(canvas, &objects);
            });
            let expected = full.frame(|canvas| draw_objects(canvas, &objects));
            assert_eq!(count_off(&found, &expected, 0), 0, "seed {seed}, frame {frame}");
            shares.push(partial.gpu.redrawn_share());
        }
    }
    assert!(shares.iter().sum::<f32>() < 0.6 * shares.len() as f32, "{shares:?}");
}

#[test]
fn scattered_changes_are_all_redrawn_and_a_still_frame_takes_no_draw_call() {
    let Some(gpu) = gpu() else { return };
    let mut pair = Pair::new(gpu, 640, 640);
    for color in ["#f008", "#00f8", "#00f8"] {
        let (largest, _) = pair.compare(|canvas| {
            canvas.redraw_changes_only();
            canvas.set_fill_style(color);
            for cell in (0..300).step_by(3) {
                canvas.fill_rect(
                    (cell % 20 * 32 + 9) as f32,
                    (cell / 20 * 32 + 9) as f32,
                    9.0,
                    9.0,
                );
            }
        });
        assert_eq!(largest, 0);
    }
    assert_eq!((pair.gpu.stats().draw_calls, pair.gpu.redrawn_share()), (0, 0.0));
}

#[test]
fn a_shader_is_redrawn_as_its_time_passes() {
    let Some(gpu) = gpu() else { return };
    let shader =
        Shader::new("fn shade(at: vec2f) -> vec4f { return vec4f(time, 0, 0, 1); }").unwrap();
    let mut pair = Pair::new(gpu, 100, 100);
    for (time, expected) in [(0.0, BLACK), (1.0, RED)] {
        pair.cpu.setup.time = time;
        let drawn =
            pair.frame(|canvas| (canvas.redraw_changes_only(), fill_all(canvas, &shader)).1);
        assert_eq!(drawn.pixel(50, 50), expected);
    }
}

#[test]
fn both_renderers_tint_what_has_changed_and_clean_it_in_the_next_frame() {
    let Some(gpu) = gpu() else { return };
    let mut pair = Pair::new(gpu, 128, 32);
    pair.cpu.setup.background = Color::BLACK;
    let seen = [16.0, 48.0, 48.0, 48.0].map(|x| {
        let (largest, _) = pair.compare(|canvas| {
            canvas.redraw_changes_only();
            canvas.show_redrawn_areas();
            canvas.fill_circle((x, 16.0), 4.0);
        });
        let share = pair.cpu.renderer.redrawn_share();
        assert!(largest <= 1 && pair.gpu.redrawn_share() == share);
        let drawn = Image::from_pixmap(pair.cpu.pixmap.clone());
        ((0..4).filter(|cell| drawn.pixel(cell * 32 + 4, 4) != BLACK).count(), share)
    });
    assert_eq!(seen, [(4, 1.0), (2, 1.0), (0, 0.5), (0, 0.0)]);
}

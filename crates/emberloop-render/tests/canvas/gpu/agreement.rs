//! The same list gives the same picture.

use super::*;
use crate::fades::{FADES, fade_in_tiles, is_all, trails};
use crate::filtering::{SHRINKINGS, is_even_grey, is_only_green, shrink_a_piece, stripes};
use crate::random_calls::{Numbers, random_call};

fn runs(usual: u64) -> u64 {
    std::env::var("EMBERLOOP_RANDOM_RUNS").map_or(usual, |runs| runs.parse().unwrap())
}

#[test]
fn random_drawings_agree() {
    let Some(gpu) = gpu() else { return };
    let mut pair = Pair::new(gpu.as_weakest(), 100, 100);
    let misses = Vec::from_iter((0..runs(150)).filter_map(|seed| {
        let mut rng = Rng::new(seed);
        pair.cpu.setup.background =
            if seed % 2 == 0 { Color::TRANSPARENT } else { Color::hex(0x406080) };
        let cpu = pair
            .cpu
            .frame(|canvas| (0..50).for_each(|_| random_call(canvas, &mut rng, Numbers::Tame, 0)));
        let gpu = pair.on_gpu();
        let ((_, mean), far_off) = (difference(&cpu, &gpu), count_off(&cpu, &gpu, FAR_OFF));
        (mean > 1.0 || far_off > MOST_FAR_OFF).then_some((seed, mean, far_off))
    }));
    assert_eq!(misses, []);
}

#[test]
fn a_shrunken_picture_is_filtered_and_takes_nothing_from_its_neighbours() {
    let Some(gpu) = gpu() else { return };
    let (mut pair, image) = (Pair::new(gpu, 100, 100), stripes());
    for (index, draw) in SHRINKINGS.iter().enumerate() {
        assert!(is_even_grey(&pair.frame(|canvas| draw(canvas, &image))), "way {index}");
    }
    for (seed, count) in (0..60).zip([1, 40].into_iter().cycle()) {
        assert!(
            is_only_green(&pair.frame(|canvas| shrink_a_piece(canvas, seed, count))),
            "seed {seed}"
        );
    }
}

#[test]
fn wild_numbers_leave_a_renderer_that_works() {
    let Some(gpu) = gpu() else { return };
    let mut pair = Pair::new(gpu.as_weakest(), 100, 100);
    for seed in 0..runs(60) {
        let mut rng = Rng::new(seed);
        pair.frame(|canvas| (0..60).for_each(|_| random_call(canvas, &mut rng, Numbers::Wild, 0)));
        assert_eq!(area(&pair.frame(|canvas| canvas.fill_rect(10.0, 10.0, 10.0, 10.0))), 100.0);
    }
    for size in [1e5, 1e9, 1e30] {
        assert_eq!(pair.compare(|canvas| canvas.fill_rect(40.0, -10.0, size, size)).0, 0);
        assert_eq!(pair.compare(|canvas| canvas.fill_circle((50.0, 50.0), size)).0, 0);
    }
}

#[test]
fn every_operator_sees_earlier_members_of_its_batch_and_obeys_the_clip() {
    let Some(gpu) = gpu() else { return };
    let mut pair = Pair::new(gpu, 100, 100);
    for (operator, background) in Composite::all().flat_map(|o| [(o, 0.6), (o, 1.0)]) {
        pair.cpu.setup.background = Color::hex(0x3080c0).fade(background);
        let (_, mean) = pair.compare(|canvas| {
            let mut rng = Rng::new(3);
            canvas.clip_path(&Path::polygon([
                (0.0, 0.0),
                (100.0, 20.0),
                (70.0, 100.0),
                (5.0, 80.0),
            ]));
            canvas.set_global_composite_operation(operator);
            canvas.fill_discs((0..30).map(|index| {
                let color = Color::hsl_degrees(index as f32, 0.6, 0.5).fade(0.7);
                Disc::new(rng.point_in(Rect::new(0.0, 0.0, 100.0, 100.0)), 14.0, color)
            }));
        });
        assert!(mean < 0.7, "{operator:?} on {background} differs by {mean}");
    }
}

#[test]
fn each_effect_agrees_on_a_shape_a_layer_and_the_frame() {
    let Some(gpu) = gpu() else { return };
    let mut pair = Pair::new(gpu, 150, 110);
    pair.cpu.setup.transform = Transform::translation((20.0, 5.0));
    pair.cpu.setup.clip = PixelRect::new(20, 5, 140, 110);
    (pair.cpu.setup.background, pair.cpu.setup.bars) = (Color::hex(0x102040), Color::hex(0xff0000));
    let filters = [
        Filter::Blur(0.4),
        Filter::Blur(3.0),
        Filter::Blur(21.0),
        Filter::DropShadow { offset: vec2(7.5, -4.0), blur: 5.0, color: Color::hex(0x00ff00) },
        Filter::Wave { amplitude: vec2(6.0, 3.0), wavelength: 31.0, phase: 100.0 },
        Filter::Bloom { threshold: 0.4, blur: 9.0, strength: 1.5 },
        Filter::ColorMatrix([
            [0.2, 0.9, 0.0, -0.3, 0.1],
            [0.0; 5],
            [1.0, 0.0, 0.0, 0.0, 0.0],
            [0.0, 0.0, 0.0, 0.8, 0.0],
        ]),
        Filter::Vignette { start: 0.2, color: Color::hex(0xff00ff).fade(0.8) },
    ];
    let shapes = |canvas: &mut Canvas| {
        canvas.set_fill_style("gold");
        canvas.fill_circle((10.0, 30.0), 25.0);
        canvas.set_fill_style("#0af8");
        canvas.fill_rect(50.0, 50.0, 90.0, 20.0);
    };
    for chain in filters.chunks(1).chain([&filters[4..]]) {
        let on_shapes = pair.compare(|canvas| (canvas.set_filter(chain), shapes(canvas)).1);
        let on_frame = pair.compare(|canvas| (shapes(canvas), canvas.apply_filter(chain)).1);
        let on_layer = pair.compare(|canvas| {
            canvas.layer(Layer::new().opacity(0.9), |canvas| {
                (shapes(canvas), canvas.apply_filter(chain)).1
            })
        });
        for (largest, mean) in [on_shapes, on_frame, on_layer] {
            assert!(largest <= 16 && mean < 0.8, "{chain:?} differs by {largest} and {mean}");
        }
    }
}

#[test]
fn a_far_drop_shadow_is_soft_on_every_side_and_whole_at_the_edge_of_the_screen() {
    let Some(gpu) = gpu() else { return };
    let mut pair = Pair::new(gpu, 100, 100);
    let (largest, _) = pair.compare(|canvas| {
        let (offset, color) = (vec2(40.0, 40.0), Color::BLACK);
        canvas.set_filter(&[Filter::DropShadow { offset, blur: 3.0, color }]);
        canvas.fill_rect(20.0, 20.0, 60.0, 19.0);
    });
    let drawn = pair.on_gpu();
    assert!(
        largest <= 8 && drawn.pixel(58, 70)[3] > 50 && drawn.pixel(99, 70)[3] > 250,
        "{largest}"
    );
}

#[test]
fn a_clear_background_is_clear_between_opaque_bars() {
    let Some(gpu) = gpu() else { return };
    let mut pair = Pair::new(gpu, 100, 100);
    (pair.cpu.setup.clip, pair.cpu.setup.bars) = (PixelRect::new(20, 0, 80, 100), Color::BLACK);
    assert_eq!(pair.compare(|_| {}).0, 0);
}

#[test]
fn any_number_of_fades_agree_in_every_frame_and_leave_no_ghost() {
    let Some(gpu) = gpu() else { return };
    for (operator, color, expected) in FADES {
        let mut pair = Pair::new(gpu.clone(), 128, 128);
        pair.compare(trails);
        for frame in 0..90 {
            let (largest, _) =
                pair.compare(|canvas| fade_in_tiles(canvas, operator, color.fade(0.05)));
            assert!(largest <= 2, "{expected:?} differs by {largest} in frame {frame}");
        }
        assert!(is_all(&Image::from_pixmap(pair.gpu.read_frame().unwrap()), expected));
    }
}

#[test]
fn a_pile_of_faint_rectangles_agrees_whether_or_not_the_frame_is_kept() {
    let Some(gpu) = gpu() else { return };
    for keeps in [false, true] {
        let (largest, _) = Pair::new(gpu.clone(), 128, 128).compare(|canvas| {
            if keeps {
                canvas.keep_previous_frame();
            }
            fill_all(canvas, "white");
            (0..100).for_each(|_| fill_all(canvas, "#0000000d"));
        });
        assert!(largest <= 2, "{largest} with {keeps}");
    }
}

#[test]
fn every_shape_of_a_deep_pile_is_mixed() {
    let Some(gpu) = gpu() else { return };
    let mut pair = Pair::new(gpu, 8, 8);
    pair.cpu.setup.background = Color::BLACK;
    let (largest, _) = pair.compare(|canvas| {
        canvas.set_global_composite_operation(Composite::Difference);
        canvas.fill_quads([Quad::new((4.0, 4.0), (8.0, 8.0), Color::WHITE); 1025]);
    });
    assert_eq!(largest, 0);
}

#[test]
fn a_frame_too_large_for_one_submission_is_whole() {
    let Some(gpu) = gpu() else { return };
    let mut pair = Pair::new(gpu, 400, 300);
    let (largest, mean) = pair.compare(|canvas| {
        let mut rng = Rng::new(5);
        canvas.clip_path(&Path::polygon([(0.0, 0.0), (400.0, 30.0), (380.0, 300.0), (9.0, 280.0)]));
        canvas.layer(Layer::new().opacity(0.9), |canvas| {
            for index in 0..900 {
                let at = rng.point_in(Rect::new(0.0, 0.0, 400.0, 300.0));
                canvas.set_shadow_color(if index % 3 == 0 { "navy" } else { "transparent" });
                canvas.set_shadow_blur(3.0);
                canvas.set_fill_style(Color::hsl_degrees(index as f32, 0.8, 0.5));
                canvas.fill_path(&Path::polygon([at, at + vec2(40.0, 3.0), at + vec2(5.0, 9.0)]));
            }
        });
    });
    assert!(largest <= 16 && mean < 0.5, "{largest} and {mean}");
}

#[cfg(feature = "flash")]
#[test]
fn flashes_agree_in_short_and_long_batches() {
    let Some(gpu) = gpu() else { return };
    let mut pair = Pair::new(gpu, 96, 96);
    for count in [16, 48] {
        for flash in [Color::WHITE, Color::rgba(1.0, 0.2, 0.0, 0.4)] {
            let (most, mean) =
                pair.compare(|canvas| crate::flash::draw_mixed(canvas, count, flash));
            assert!(most <= 6 && mean < 0.5, "{most} and {mean} for {count}");
        }
    }
}

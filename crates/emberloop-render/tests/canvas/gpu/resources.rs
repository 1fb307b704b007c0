//! What is sent to the GPU, and what it holds.

use super::*;

fn tiles(width: u32, height: u32) -> Image {
    Image::from_fn(width, height, |x, y| {
        Color::hsl_degrees((x * 4 / width + y * 2 / height) as f32 * 60.0, 1.0, 0.5)
    })
    .unwrap()
}

#[test]
fn four_hundred_sprites_of_one_atlas_take_one_draw_call() {
    let Some(gpu) = gpu() else { return };
    let (mut pair, atlas) = (Pair::new(gpu, 100, 100), tiles(64, 32));
    let (largest, _) = pair.compare(|canvas| {
        for index in 0..400 {
            let (cell, x, y) = ((index % 4) as f32, (index % 20) as f32, (index / 20) as f32);
            canvas.draw_image_part(
                &atlas,
                (cell * 16.0, 0.0, 16.0, 16.0),
                (x * 5.0, y * 5.0, 5.0, 5.0),
            );
        }
    });
    assert_eq!((largest, pair.gpu.stats().draw_calls), (0, 1));
}

#[test]
fn everyday_drawing_in_any_order_takes_one_draw_call() {
    let Some(gpu) = gpu() else { return };
    let (mut pair, images) =
        (Pair::new(gpu, 300, 200), [tiles(16, 16), tiles(24, 9), tiles(512, 512), tiles(600, 300)]);
    let scene = |canvas: &mut Canvas| {
        let mut rng = Rng::new(4);
        for index in 0..200 {
            let Vec2 { x, y } = rng.point_in(Rect::new(0.0, 0.0, 300.0, 200.0));
            canvas.save();
            canvas.set_fill_style(
                Gradient::linear(x, y, x + 9.0, y).stop(0.0, "red").stop(1.0, "gold"),
            );
            canvas.draw_image_part(&images[index % 4], (0.0, 0.0, 16.0, 9.0), (x, y, 20.0, 12.0));
            canvas.stroke_text("12", x, y);
            canvas.fill_text("12", x, y);
            canvas.set_shadow_color("lime");
            canvas.set_shadow_blur(8.0);
            canvas.stroke_rect(x, y, 9.0, 9.0);
            canvas.fill_path(&Path::polygon([(x, y), (x + 9.0, y), (x, y + 7.0)]));
            canvas.begin_path();
            canvas.arc(x, y, 8.0, 0.0, TAU, false);
            canvas.clip();
            canvas.set_fill_style("blue");
            canvas.fill_circle((x + 3.0, y), 6.0);
            canvas.restore();
        }
    };
    pair.frame(scene);
    let (_, mean) = pair.compare(scene);
    let stats = pair.gpu.stats();
    assert!(mean < 0.5 && stats.draw_calls == 1, "{mean}, {stats:?}");
}

#[test]
fn images_that_are_new_in_each_frame_do_not_make_the_atlas_grow() {
    let Some(gpu) = gpu() else { return };
    let mut pair = Pair::new(gpu, 100, 100);
    for _ in 0..20 {
        let (largest, _) = pair.compare(|canvas| {
            canvas.fill_text("map", 0.0, 9.0);
            (0..9).for_each(|x| canvas.draw_image(&tiles(128, 128), 9.0 * x as f32, 20.0));
        });
        assert!(largest <= 1 && pair.gpu.stats().image_bytes <= 4 << 20);
    }
}

#[test]
fn an_unchanged_frame_uploads_no_textures_and_a_cached_layer_is_not_drawn_again() {
    let Some(gpu) = gpu() else { return };
    let (mut pair, image) = (Pair::new(gpu, 100, 100), tiles(16, 16));
    let triangle = Path::polygon([(5.0, 5.0), (60.0, 20.0), (20.0, 70.0)]);
    let mut frame = |in_layer: u32, on_top: u32| {
        let drawn = pair.frame(|canvas| {
            let shapes = |canvas: &mut Canvas, count| {
                (0..count).for_each(|_| {
                    canvas.fill_path(&triangle);
                    canvas.draw_image(&image, 70.0, 70.0);
                    canvas.fill_text("Ember", 50.0, 50.0);
                })
            };
            canvas.layer(Layer::new().cached("still", in_layer), |canvas| shapes(canvas, in_layer));
            shapes(canvas, on_top);
        });
        (drawn, pair.gpu.stats())
    };
    let [(first, cold), (second, warm)] = [(); 2].map(|()| frame(20, 1));
    assert!(first == second && cold.uploaded_texture_bytes > 16 * 16 * 4 && cold.draw_calls == 3);
    assert_eq!((warm.uploaded_texture_bytes, warm.draw_calls), (0, 2));
}

#[test]
fn an_image_is_freed_when_it_is_dropped_and_sent_again_when_it_changes() {
    let Some(gpu) = gpu() else { return };
    let (mut pair, mut sketch) =
        (Pair::new(gpu, 100, 100), OffscreenCanvas::new(200, 200).unwrap());
    for (css, expected) in [("red", RED), ("blue", BLUE)] {
        pair.frame(|_| {});
        fill_all(&mut sketch, css);
        assert_eq!(
            pair.frame(|canvas| canvas.draw_image(&sketch.to_image(), 0.0, 0.0)).pixel(5, 5),
            expected
        );
        assert_eq!(pair.gpu.stats().image_bytes, 160_000);
    }
    pair.frame(|canvas| canvas.draw_image(&tiles(16, 16), 0.0, 0.0));
    drop(sketch);
    pair.frame(|_| {});
    assert_eq!(pair.gpu.stats().image_bytes, 0);
}

#[test]
fn an_image_past_the_limit_still_draws_and_a_frame_past_it_is_an_error() {
    let Some(gpu) = gpu() else { return };
    let (mut pair, wide) = (Pair::new(gpu.as_weakest(), 100, 100), tiles(9001, 30));
    let cpu = pair.cpu.frame(|canvas| {
        canvas.draw_image_part(&wide, (6000.0, 0.0, 3000.0, 30.0), (0.0, 0.0, 100.0, 50.0));
        canvas.set_fill_style(Pattern::new(&wide, Repetition::Repeat));
        canvas.translate(-2200.0, 0.0);
        canvas.fill_rect(2200.0, 50.0, 100.0, 50.0);
    });
    // The smaller copy blurs the edges between its colours, and only those.
    let gpu = pair.on_gpu();
    let (_, mean) = difference(&cpu, &gpu);
    assert!(count_off(&cpu, &gpu, FAR_OFF) <= 400);
    assert!(mean < 1.0, "{mean}");
    // A new renderer holds no halved copy, so its bytes are those of this image alone.
    let mut pair = Pair::new(pair.gpu.gpu().clone(), 100, 100);
    pair.frame(|canvas| {
        canvas.draw_sprites(&wide, [SpriteQuad::new(wide.bounds(), (0.0, 0.0), wide.size()); 99])
    });
    assert_eq!(pair.on_gpu().pixel(50, 5), wide.pixel(4550, 20));
    assert!(pair.gpu.stats().image_bytes < 2048 * 30 * 4);
    pair.cpu.canvas.begin_frame(FrameSetup::new(2049, 10));
    let error = pair.gpu.render(pair.cpu.canvas.display_list()).unwrap_err();
    assert_eq!(error.to_string(), "a 2049x10 frame is past this GPU's 2048 pixels a side");
}

#[test]
fn text_of_every_size_outlives_the_pages_of_its_atlas() {
    let Some(gpu) = gpu() else { return };
    let mut pair = Pair::new(gpu, 900, 100);
    for frame in 0..6 {
        let (largest, _) = pair.compare(|canvas| {
            for step in 0..90 {
                canvas.set_font(Font::new(40.0 + (frame * 90 + step) as f32 / 16.0));
                canvas.set_fill_style(Color::hsl_degrees(step as f32, 1.0, 0.5));
                canvas.fill_text("ABCDEFGHKMNOQRSUVWXYZ", step as f32, 80.0);
            }
        });
        assert!(largest <= 6 && pair.gpu.stats().image_bytes <= 32 << 20, "{largest}");
    }
}

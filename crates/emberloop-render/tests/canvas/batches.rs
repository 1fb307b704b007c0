//! The batch kernels, held to the general path.

use crate::*;
use emberloop_canvas::list::Draw;

/// The same shape with a second, empty subpath, which keeps it off the batch path.
fn fill_generally(canvas: &mut Canvas, build: impl FnOnce(&mut Path)) {
    let mut path = Path::new();
    build(&mut path);
    path.rect(0.0, 0.0, 0.0, 0.0);
    canvas.fill_path(&path);
    assert!(matches!(canvas.display_list().commands.last().unwrap().draw, Draw::Path { .. }));
}

/// A backdrop, and a random clip, transform, alpha and operator.
fn stage(canvas: &mut Canvas, mut rng: Rng, stretch: bool) {
    fill_all(canvas, Gradient::linear(0.0, 0.0, 100.0, 100.0).stop(0.0, "#f804").stop(1.0, "#08f"));
    match rng.range(0..4) {
        0 => canvas.rect(13.0, 7.0, 62.0, 81.0),
        1 => canvas.arc(50.0, 50.0, 44.5, 0.0, TAU, false),
        _ => canvas.rect(0.0, 0.0, 100.0, 100.0),
    }
    canvas.clip();
    let operators = [
        Composite::SourceOver,
        Composite::Lighter,
        Composite::Multiply,
        Composite::DestinationOut,
        Composite::Overlay,
    ];
    canvas.set_global_composite_operation(*rng.pick(&operators).unwrap());
    canvas.set_global_alpha(rng.range(0.5..=1.0));
    canvas.translate(50.0, 50.0);
    if rng.chance(0.6) {
        canvas.rotate(rng.range(0.0..TAU));
    }
    let scale = rng.range(0.7..2.0);
    canvas.scale(scale, if stretch { scale * rng.range(0.6..1.6) } else { scale });
}

/// Draws eight random things both ways on 150 stages, many of them over the target's edges.
pub fn compare(stretch: bool, limits: (u8, f32), draw: impl Fn(&mut Canvas, Quad, f32, bool)) {
    for seed in 0..150 {
        let [fast, general] = [true, false].map(|batched| {
            picture(|canvas| {
                let mut rng = Rng::new(seed);
                stage(canvas, rng.fork(), stretch);
                for _ in 0..8 {
                    let color =
                        Color::rgba(rng.unit(), rng.unit(), rng.unit(), rng.range(0.3..=1.0));
                    let center = rng.point_in(Rect::new(-60.0, -60.0, 120.0, 120.0));
                    let size = vec2(rng.range(3.0..30.0), rng.range(3.0..30.0));
                    let angle = if rng.chance(0.5) { 0.0 } else { rng.range(0.0..TAU) };
                    canvas.set_fill_style(color);
                    canvas.scoped(|canvas| {
                        draw(canvas, Quad::new(center, size, color).rotation(angle), angle, batched)
                    });
                }
            })
        });
        let (largest, mean) = difference(&fast, &general);
        assert!(
            largest <= limits.0 && mean <= limits.1,
            "seed {seed}: off by {largest} at most and {mean} on average"
        );
    }
}

pub fn go_to(canvas: &mut Canvas, quad: Quad, angle: f32) -> Rect {
    canvas.translate(quad.center.x, quad.center.y);
    canvas.rotate(angle);
    Rect::from_center(Vec2::ZERO, quad.size)
}

#[test]
fn discs_match_paths() {
    for stretch in [false, true] {
        compare(stretch, (56, 0.5), |canvas, Quad { center, size, color, .. }, _, batched| {
            match batched {
                true => canvas.fill_discs([Disc::new(center, size.x / 2.0, color)]),
                false => fill_generally(canvas, |path| {
                    path.arc(center.x, center.y, size.x / 2.0, 0.0, TAU, false)
                }),
            }
        });
    }
}

#[test]
fn quads_match_paths() {
    compare(true, (64, 0.2), |canvas, quad, angle, batched| match batched {
        true => canvas.fill_quads([quad]),
        false => {
            let Rect { x, y, width, height } = go_to(canvas, quad, angle);
            fill_generally(canvas, |path| path.rect(x, y, width, height));
        }
    });
}

#[test]
fn glows_match_radial_gradients() {
    for stretch in [false, true] {
        compare(stretch, (5, 0.2), |canvas, Quad { center, size, color, .. }, _, batched| {
            if batched {
                return canvas.fill_glows([Disc::new(center, size.x, color)]);
            }
            let gradient = Gradient::radial(center.x, center.y, 0.0, center.x, center.y, size.x);
            for t in (0..=32).map(|step| step as f32 / 32.0) {
                gradient.add_color_stop(t, color.fade(math::pow(1.0 - t * t, 3.0)));
            }
            canvas.set_fill_style(gradient);
            canvas.fill_circle(center, size.x);
        });
    }
}

#[test]
fn sprites_match_patterns() {
    // Upright sprites have hard edges where a path has soft ones, so the border is left clear.
    let inside = |v| (2..10).contains(&v);
    let image = Image::from_fn(12, 12, |x, y| {
        Color::rgba(
            x as f32 / 11.0,
            y as f32 / 11.0,
            (x % 2) as f32,
            f32::from(inside(x) && inside(y)),
        )
    });
    let image = image.unwrap();
    compare(true, (4, 0.1), |canvas, mut quad, angle, batched| {
        quad.size += 10.0;
        if batched {
            let sprite = SpriteQuad::new(image.bounds(), quad.center, quad.size).rotation(angle);
            return canvas.draw_sprites(&image, [sprite]);
        }
        let Rect { x, y, width, height } = go_to(canvas, quad, angle);
        let pattern = Pattern::new(&image, Repetition::NoRepeat);
        pattern.set_transform(Transform::translation((x, y)) * Transform::scale(quad.size / 12.0));
        canvas.set_fill_style(pattern);
        canvas.fill_rect(x, y, width, height);
    });
}

#[test]
fn turned_sprites_of_their_own_size_match_patterns_to_their_edges() {
    let color = |x: u32, y: u32| Color::rgba(x as f32 / 20.0, y as f32 / 16.0, (x % 2) as f32, 1.0);
    let atlas = Image::from_fn(24, 20, color).unwrap();
    let piece = Image::from_fn(17, 11, |x, y| color(x + 3, y + 5)).unwrap();
    compare(false, (8, 0.1), |canvas, quad, angle, batched| {
        canvas.reset_transform();
        canvas.translate(50.0, 50.0);
        go_to(canvas, quad, angle + 0.1);
        if batched {
            return canvas.draw_image_part(&atlas, (3.0, 5.0, 17.0, 11.0), (0.0, 0.0, 17.0, 11.0));
        }
        canvas.set_fill_style(Pattern::new(&piece, Repetition::NoRepeat));
        canvas.fill_rect(-3.0, -3.0, 23.0, 17.0);
    });
}

#[test]
fn a_disc_of_any_size_covers_its_area_wherever_it_is() {
    let mut rng = Rng::new(3);
    for radius in [0.2, 0.5, 0.8, 1.0, 2.5, 6.9, 7.1, 30.0] {
        let areas = (0..40)
            .map(|_| area(&picture(|c| c.fill_circle(vec2(50.0, 50.0) + rng.direction(), radius))));
        let share = areas.sum::<f32>() / 40.0 / (PI * radius * radius);
        assert!((share - 1.0).abs() < 0.04, "radius {radius} covers {share} of its area");
    }
}

#[test]
fn a_disc_may_come_as_close_as_it_likes_to_the_edges_of_the_target_and_its_bands() {
    let mut canvas = OffscreenCanvas::new(64, 64).unwrap();
    let hairs = (-2000..=2000).map(|step| step as f32 * 1e-5);
    for (edge, side) in [(0.0, -1.0), (32.0, -1.0), (32.0, 1.0), (64.0, 1.0)] {
        let places = hairs.clone().map(|hair| edge + side * 2.5 + hair);
        canvas.fill_discs(
            places.flat_map(|v| [(v, 16.0), (16.0, v)]).map(|at| Disc::new(at, 2.0, Color::BLACK)),
        );
    }
    let drawn = canvas.to_image();
    assert_eq!([0, 31, 32, 63].map(|y| drawn.pixel(16, y)[3] > 250), [false, true, true, false]);
}

#[test]
fn a_sprite_on_whole_pixels_is_copied_exactly_at_every_edge() {
    let image =
        Image::from_fn(13, 9, |x, y| Color::rgba8(x as u8 * 19, y as u8 * 28, 7, 255)).unwrap();
    for (left, top) in [(-5, -4), (94, 96), (0, 28), (87, -8), (40, 60)] {
        let drawn = picture(|canvas| canvas.draw_image(&image, left as f32, top as f32));
        for (x, y) in (0..100).flat_map(|y| (0..100).map(move |x| (x, y))) {
            assert_eq!(drawn.pixel(x, y), image.pixel(x - left, y - top), "({x}, {y})");
        }
    }
}

#[test]
fn sprites_flip_tint_and_keep_their_place_when_cropped() {
    let image =
        Image::from_fn(2, 1, |x, _| if x == 0 { Color::WHITE } else { Color::BLACK }).unwrap();
    let drawn = picture(|canvas| {
        let flipped =
            SpriteQuad::new(image.bounds(), (20.0, 10.0), (-40.0, 20.0)).tint(Color::hex(0x00ff00));
        canvas.draw_sprites(
            &image,
            [flipped, SpriteQuad::new((-2.0, 0.0, 4.0, 1.0), (40.0, 50.0), (80.0, 20.0))],
        );
    });
    assert_eq!([2, 38].map(|x| drawn.pixel(x, 10)), [BLACK, GREEN]);
    assert_eq!([30, 42, 78].map(|x| drawn.pixel(x, 50)), [CLEAR, [255; 4], BLACK]);
}

#[test]
fn a_translucent_ribbon_has_no_seams_and_tapers() {
    let color = Color::BLACK.with_alpha(0.5);
    let on_arc =
        |step: i32| vec2(50.0, 60.0) + Vec2::from_angle(PI + step as f32 * PI / 12.0) * 35.0;
    let even = picture(|canvas| {
        canvas.fill_ribbon((0..=12).map(|i| RibbonPoint::new(on_arc(i), 10.0, color)))
    });
    assert!(even.pixmap().pixels().iter().all(|pixel| pixel >> 24 <= 128));
    assert!((area(&even) / (0.5 * 10.0 * PI * 35.0) - 1.0).abs() < 0.02);
    let ends = [
        RibbonPoint::new((10.0, 50.0), 20.0, Color::hex(0xff0000)),
        RibbonPoint::new((90.0, 50.0), 0.0, Color::hex(0x0000ff)),
    ];
    let tapered = picture(|canvas| canvas.fill_ribbon(ends));
    assert!((area(&tapered) - 800.0).abs() < 8.0);
    assert_near(tapered.pixel(50, 50), [127, 0, 128, 255], 3);
}

#[test]
fn ordinary_calls_in_a_loop_become_one_batch_each() {
    let (image, mut canvas) = (Image::transparent(4, 4).unwrap(), blank());
    for x in (0..50).map(|x| x as f32) {
        canvas.set_fill_style(Color::hsl_degrees(x, 1.0, 0.5));
        canvas.set_global_alpha(x / 50.0);
        canvas.begin_path();
        canvas.move_to(x, 9.0);
        canvas.arc(x, 9.0, 3.0, 0.0, 2.0 * PI, true);
        canvas.close_path();
        canvas.fill();
    }
    (0..50).for_each(|x| canvas.fill_rect(x as f32, 0.0, 5.0, 5.0));
    for x in 0..50 {
        canvas.save();
        canvas.rotate(x as f32);
        canvas.draw_image(&image, 0.0, 0.0);
        canvas.restore();
    }
    let draws: Vec<_> =
        canvas.display_list().commands.iter().map(|command| &command.draw).collect();
    assert!(
        matches!(draws[..], [Draw::Discs { .. }, Draw::Quads { .. }, Draw::Sprites { .. }]),
        "{draws:?}"
    );
}

#[test]
fn painters_order_holds_across_more_than_a_pass_can_hold() {
    let drawn = picture(|canvas| {
        canvas.fill_discs((0..900_000).map(|_| Disc::new((50.0, 50.0), 1.5, Color::hex(0xff0000))));
        canvas.set_global_composite_operation(Composite::Lighter);
        canvas.set_fill_style("lime");
        canvas.fill_path(&Path::polygon([(0.0, 0.0), (200.0, 0.0), (0.0, 200.0)]));
    });
    assert_eq!([drawn.pixel(50, 50), drawn.pixel(5, 5)], [[255, 255, 0, 255], GREEN]);
}

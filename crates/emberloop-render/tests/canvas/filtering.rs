//! Pictures that are drawn smaller than they are, and blurs.

use crate::*;

/// Every eighth column is white.
pub fn stripes() -> Image {
    Image::from_fn(1024, 1024, |x, _| if x % 8 == 0 { Color::WHITE } else { Color::BLACK }).unwrap()
}

/// Ways to cover (50, 50) and 30 pixels around it with the stripes, at an eighth of their width.
pub const SHRINKINGS: [fn(&mut Canvas, &Image); 6] = [
    |canvas, image| canvas.draw_image_scaled(image, 0.0, 0.0, 128.0, 128.0),
    |canvas, image| canvas.draw_image_scaled(image, -0.3, 0.0, 128.0, 900.0),
    |canvas, image| (canvas.scale(0.125, 0.125), canvas.draw_image(image, 0.0, 0.0)).1,
    |canvas, image| {
        canvas.draw_sprites(
            image,
            [SpriteQuad::new(image.bounds(), (50.0, 50.0), (128.0, 128.0)).rotation(0.4)],
        )
    },
    |canvas, image| {
        canvas.draw_sprites(
            image,
            [SpriteQuad::new(image.bounds(), (50.0, 50.0), (120.0, 120.0)); 99],
        )
    },
    |canvas, image| {
        canvas.scale(0.125, 0.125);
        canvas.set_fill_style(Pattern::new(image, Repetition::Repeat));
        canvas.fill_rect(0.0, 0.0, 800.0, 800.0);
    },
];

pub fn is_even_grey(image: &Image) -> bool {
    (20..80).all(|x| (20..80).all(|y| image.pixel(x, y)[0].abs_diff(32) <= 1))
}

/// Draws a green piece of a red atlas small, `count` times over.
pub fn shrink_a_piece(canvas: &mut Canvas, seed: u64, count: usize) {
    let mut rng = Rng::new(seed);
    let [x, y, width, height] = [0..60, 0..60, 1..140, 1..140].map(|range| rng.range(range) as u32);
    let is_inside = |at_x, at_y| (x..x + width).contains(&at_x) && (y..y + height).contains(&at_y);
    let atlas = Image::from_fn(201, 199, |x, y| {
        Color::hex(if is_inside(x, y) { 0x00ff00 } else { 0xff0000 })
    })
    .unwrap();
    let source = Rect::new(x as f32, y as f32, width as f32, height as f32);
    let (size, angle) =
        (vec2(rng.range(2.0..40.0), rng.range(2.0..40.0)), rng.range(-1.0..1.0f32).max(0.0));
    canvas.draw_sprites(
        &atlas,
        vec![SpriteQuad::new(source, (25.3, 25.6), size).rotation(angle); count],
    );
    canvas.draw_image_part(&atlas, source, (55.2, 55.0, size.x, size.y));
}

pub fn is_only_green(image: &Image) -> bool {
    area(image) > 4.0 && image.pixmap().pixels().iter().all(|pixel| pixel & 255 == 0)
}

#[test]
fn fine_stripes_shrink_to_an_even_grey_unless_smoothing_is_off() {
    let image = stripes();
    for (index, draw) in SHRINKINGS.iter().enumerate() {
        assert!(is_even_grey(&picture(|canvas| draw(canvas, &image))), "way {index}");
    }
    let sharp = picture(|canvas| {
        (canvas.set_image_smoothing_enabled(false), SHRINKINGS[0](canvas, &image)).1
    });
    assert_eq!(sharp.pixel(50, 50), BLACK);
}

#[test]
fn a_shrunken_piece_of_an_atlas_takes_nothing_from_its_neighbours() {
    for seed in 0..100 {
        assert!(is_only_green(&picture(|canvas| shrink_a_piece(canvas, seed, 1))), "seed {seed}");
    }
}

#[test]
fn a_canvas_that_has_changed_is_shrunk_afresh() {
    let mut sketch = blank();
    for (css, expected) in [("red", RED), ("blue", BLUE)] {
        fill_all(&mut sketch, css);
        let drawn =
            picture(|canvas| canvas.draw_image_scaled(&sketch.to_image(), 0.0, 0.0, 9.0, 9.0));
        assert_eq!(drawn.pixel(4, 4), expected);
    }
}

/// The alphas of `source` under a Gaussian, with its edge pixels repeated or else clear beyond them.
fn gaussian(source: &Image, sigma: f32, is_extended: bool) -> Vec<f32> {
    let reach = (4.0 * sigma) as i32 + 1;
    let weights = Vec::from_iter(
        (-reach..=reach).map(|d| math::exp(-((d * d) as f32) / (2.0 * sigma * sigma))),
    );
    let total: f32 = weights.iter().sum();
    let across_and_turned = |plane: Vec<f32>| {
        Vec::from_iter((0..10_000).map(|index: i32| {
            let (x, y) = (index / 100, index % 100);
            let taps =
                (x - reach..).zip(&weights).filter(|(x, _)| is_extended || (0..100).contains(x));
            taps.map(|(x, weight)| plane[(100 * y + x.clamp(0, 99)) as usize] * weight / total)
                .sum()
        }))
    };
    across_and_turned(across_and_turned(
        source.pixmap().pixels().iter().map(|pixel| (pixel >> 24) as f32).collect(),
    ))
}

#[test]
fn a_blur_of_any_width_is_a_gaussian() {
    for seed in 0..45 {
        let mut rng = Rng::new(seed);
        let sigma = math::pow(2.0, rng.range(0.0..5.5));
        let source = picture(|canvas| {
            for _ in 0..4 {
                let [x, y] = [(); 2].map(|()| rng.range(-10..95) as f32);
                canvas.fill_rect(
                    x,
                    y,
                    *rng.pick(&[1.0, 9.0, 50.0]).unwrap(),
                    *rng.pick(&[1.0, 9.0, 50.0]).unwrap(),
                );
            }
        });
        let drawn = picture(|canvas| match seed % 3 {
            0 => {
                (canvas.draw_image(&source, 0.0, 0.0), canvas.apply_filter(&[Filter::Blur(sigma)]))
                    .1
            }
            1 => {
                (canvas.set_filter(&[Filter::Blur(sigma)]), canvas.draw_image(&source, 0.0, 0.0)).1
            }
            _ => {
                canvas.set_shadow_color("red");
                canvas.set_shadow_blur(2.0 * sigma);
                canvas.set_shadow_offset_x(200.0);
                canvas.draw_image(&source, -200.0, 0.0);
            }
        });
        let pairs = drawn.pixmap().pixels().iter().zip(gaussian(&source, sigma, seed % 3 == 0));
        let largest =
            pairs.map(|(pixel, exact)| ((pixel >> 24) as f32 - exact).abs()).fold(0.0, f32::max);
        assert!(largest < 5.0, "seed {seed}: a blur of {sigma} is off by {largest}");
    }
}

#[test]
fn a_blur_of_the_frame_keeps_to_its_clip_and_reads_nothing_beyond() {
    for sigma in [1.0, 9.0] {
        let drawn = picture(|canvas| {
            fill_all(canvas, "red");
            canvas.rect(21.0, 13.0, 45.0, 60.0);
            canvas.clip();
            fill_all(canvas, "blue");
            canvas.apply_filter(&[Filter::Blur(sigma)]);
        });
        for (x, y) in (0..100).flat_map(|y| (0..100).map(move |x| (x, y))) {
            let is_inside = (21..66).contains(&x) && (13..73).contains(&y);
            assert_eq!(drawn.pixel(x, y), if is_inside { BLUE } else { RED }, "({x}, {y})");
        }
    }
}

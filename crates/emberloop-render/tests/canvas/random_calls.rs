//! Makes any call of the canvas with random arguments.

use crate::*;
use std::sync::LazyLock;

#[derive(Clone, Copy, PartialEq)]
pub enum Numbers {
    /// Such as a game uses.
    Tame,
    /// With giant, tiny and non-finite ones among them.
    Wild,
}

static IMAGE: LazyLock<Image> = LazyLock::new(|| {
    Image::from_fn(19, 13, |x, y| Color::hsl_degrees((x * y) as f32, 1.0, 0.5).fade(y as f32 / 9.0))
        .unwrap()
});

pub fn random_call(canvas: &mut Canvas, rng: &mut Rng, numbers: Numbers, depth: u32) {
    const WILD: [f32; 12] =
        [0.0, 1e-38, 1e-9, 1e-3, 1.0, 1e3, 4e4, 1e7, 1e15, f32::MAX, f32::INFINITY, f32::NAN];
    let [a, b, c, d, e, f] = [(); 6].map(|()| match numbers == Numbers::Wild && rng.chance(0.2) {
        true => rng.pick(&WILD).unwrap() * rng.pick(&[1.0, 1.0, -1.0]).unwrap(),
        false => rng.range(-10.0..100.0),
    });
    let color = Color::rgba(a / 100.0, b / 100.0, c / 100.0, 0.4 + d / 100.0);
    let (flag, rule) =
        (rng.chance(0.5), *rng.pick(&[FillRule::NonZero, FillRule::EvenOdd]).unwrap());
    let style: Style = match rng.range(0..8) {
        0 => Gradient::linear(a, b, c, d).stop(0.0, color).stop(1.0, "teal").into(),
        1 => Gradient::radial(a, b, e, c, d, f).stop(0.2, color).stop(0.2, "gold").into(),
        2 => (0..9)
            .fold(Gradient::conic(a, b, c), |g, i| {
                g.stop(i as f32 / 8.0, color.fade((i % 2) as f32))
            })
            .into(),
        3 => {
            let pattern =
                Pattern::new(&IMAGE, if flag { Repetition::Repeat } else { Repetition::RepeatX });
            pattern.set_transform(Transform::new(a / 50.0, b / 200.0, 0.0, d / 50.0, e, f));
            pattern.into()
        }
        _ => color.into(),
    };
    let quad = Quad::new((a, b), (c, d), color).rotation(if flag { e } else { 0.0 });
    let operator = Composite::all().nth(rng.range(0..26)).unwrap();
    match rng.range(0..52) {
        0 => canvas.save(),
        1 => canvas.restore(),
        2 => canvas.translate(a, b),
        3 => canvas.rotate(a),
        4 => canvas.transform(Transform::new(a / 50.0, b / 200.0, c / 200.0, d / 50.0, e, f)),
        5 => canvas.set_fill_style(style),
        6 => canvas.set_stroke_style(style),
        7 => canvas.set_global_alpha(a / 100.0),
        8 if numbers == Numbers::Wild || rng.chance(0.3) => {
            canvas.set_global_composite_operation(operator)
        }
        9 => canvas.set_line_width(a / 4.0),
        10 => {
            canvas.set_line_cap(
                *rng.pick(&[LineCap::Butt, LineCap::Round, LineCap::Square]).unwrap(),
            );
            canvas.set_line_join(
                *rng.pick(&[LineJoin::Miter, LineJoin::Round, LineJoin::Bevel]).unwrap(),
            );
            canvas.set_miter_limit(a);
        }
        11 => {
            canvas.set_line_dash(&[a / 9.0, b / 9.0, c / 9.0][..rng.range(0..4)]);
            canvas.set_line_dash_offset(d);
        }
        12 => {
            canvas.set_shadow_color(color);
            canvas.set_shadow_blur(e / 9.0);
            canvas.set_shadow_offset_x(f / 4.0);
        }
        13 => {
            let shadow = Filter::DropShadow { offset: vec2(b, c) / 4.0, blur: d / 30.0, color };
            let all =
                [Filter::Blur(a / 20.0), shadow, Filter::HueRotate(e), Filter::Contrast(f / 50.0)];
            canvas.set_filter(&all[rng.range(0..2)..rng.range(2..5)]);
        }
        46 => {
            let all = [
                Filter::Wave { amplitude: vec2(a, b) / 20.0, wavelength: c, phase: d },
                Filter::Bloom { threshold: a / 100.0, blur: e / 20.0, strength: f / 50.0 },
                Filter::Vignette { start: b / 100.0, color },
            ];
            let chosen = &all[rng.range(0..3)..][..1];
            // On the frame itself, it would leave a partial redraw nothing to test.
            let is_allowed = depth > 0 || numbers == Numbers::Wild;
            if flag && is_allowed { canvas.apply_filter(chosen) } else { canvas.set_filter(chosen) }
        }
        14 => canvas.set_image_smoothing_enabled(flag),
        15 => canvas.begin_path(),
        16 => canvas.move_to(a, b),
        17 => canvas.line_to(a, b),
        18 => canvas.quadratic_curve_to(a, b, c, d),
        19 => canvas.bezier_curve_to(a, b, c, d, e, f),
        20 => canvas.arc(a, b, c, d, e, flag),
        21 => canvas.arc_to(a, b, c, d, e),
        22 => canvas.ellipse(a, b, c, d, e, f, a, flag),
        23 => canvas.round_rect(a, b, c, d, [e, f]),
        24 => canvas.close_path(),
        25 | 26 => canvas.fill_with_rule(rule),
        27 | 28 => canvas.stroke(),
        29 => canvas.clip_path(&Path::polygon([(a, b), (c, d), (e, f), (99.0, 99.0), (0.0, 99.0)])),
        30 => canvas.fill_rect(a, b, c, d),
        31 => canvas.stroke_rect(a, b, c, d),
        32 => canvas.clear_rect(a, b, c, d),
        33 => canvas.fill_circle((a, b), c / 2.0),
        34 => canvas.draw_image_part(&IMAGE, (a / 9.0, b / 9.0, c / 4.0, d / 4.0), (e, f, a, b)),
        35 => canvas.draw_image(&IMAGE, a.round(), b.round()),
        36 => canvas.fill_discs([Disc::new((a, b), c / 9.0, color), Disc::new((d, e), f, color)]),
        37 => canvas.fill_glows([Disc::new((a, b), c / 9.0, color), Disc::new((d, e), f, color)]),
        38 if flag => canvas.fill_ellipses([quad]),
        38 => canvas.fill_quads([quad, quad.rotation(f)]),
        39 => canvas.draw_sprites(
            &IMAGE,
            [SpriteQuad::new((e / 9.0, 0.0, f, 9.0), (a, b), (c, d))
                .direction(quad.direction)
                .tint(color)],
        ),
        40 => canvas.fill_ribbon(
            [(a, b), (c, d), (e, f)].map(|at| RibbonPoint::new(at, at.0 / 5.0, color)),
        ),
        41 => {
            canvas.set_font(Font::new(c / 2.0).weight(d as u16 * u16::from(flag)));
            canvas.set_letter_spacing(e / 50.0);
            canvas.fill_text_wrapped("Ember loop", a, b, f);
        }
        42 => canvas.stroke_text_max_width("Og", a, b, c),
        43 if numbers == Numbers::Wild => {
            canvas.is_point_in_stroke(a, b);
            canvas.is_point_in_path(a, b, rule);
            canvas.put_image_data_part(
                &ImageData::new(5, 5).unwrap(),
                a as i32,
                b as i32,
                [c, d, e, f].map(|v| (v / 20.0) as i32),
            );
        }
        47 | 48 => {
            canvas.begin_path();
            if flag {
                canvas.round_rect(a, b, c, d, e.abs() / 4.0)
            } else {
                canvas.arc(a, b, c / 2.0, 0.0, TAU, false)
            }
            match rng.range(0..5) {
                0 => canvas.clip(),
                1 | 2 => canvas.fill(),
                _ => canvas.stroke(),
            }
        }
        49 => {
            canvas.begin_path();
            canvas.move_to(a, b);
            canvas.line_to(c, d);
            canvas.stroke();
        }
        50 => (canvas.stroke_text("27", a, b), canvas.fill_text("27", a, b)).1,
        // A GPU draws a long batch in another way than a short one.
        51 => {
            let places = (0..33).map(|index| vec2(a, b).lerp(vec2(c, d), index as f32 / 16.0));
            match rng.range(0..3) {
                0 => canvas.fill_discs(places.map(|at| Disc::new(at, e / 20.0, color))),
                1 => canvas.fill_quads(
                    places.map(|at| Quad::new(at, (e / 9.0, 4.0), color).direction(quad.direction)),
                ),
                _ => canvas.draw_sprites(
                    &IMAGE,
                    places.map(|at| {
                        SpriteQuad::new(IMAGE.bounds(), at, vec2(e, f) / 6.0)
                            .direction(quad.direction)
                    }),
                ),
            }
        }
        44 | 45 if depth < 3 => {
            let (layer, mut inner) = (Layer::new().opacity(a / 60.0), rng.fork());
            let layer = if flag { layer.cached(inner.next_u64(), 0) } else { layer };
            canvas.layer(layer, |canvas| {
                (0..8).for_each(|_| random_call(canvas, &mut inner, numbers, depth + 1))
            });
        }
        _ => {}
    }
}

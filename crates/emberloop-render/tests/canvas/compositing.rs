//! Operators, shadows and filters.

use crate::*;

/// What the specification gives for straight colours, in `f64` and one channel at a time.
fn specified(operator: Composite, source: [f64; 4], backdrop: [f64; 4]) -> [f64; 4] {
    use Composite::*;
    let ([.., sa], [.., ba]) = (source, backdrop);
    let (s, b): ([f64; 3], [f64; 3]) =
        (source[..3].try_into().unwrap(), backdrop[..3].try_into().unwrap());
    let lum = |c: [f64; 3]| 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2];
    let ends = |c: [f64; 3]| (c[0].min(c[1]).min(c[2]), c[0].max(c[1]).max(c[2]));
    let set_lum = |c: [f64; 3], l: f64| {
        let c = c.map(|v| v + l - lum(c));
        let (n, x) = ends(c);
        c.map(|v| {
            if n < 0.0 {
                l + (v - l) * l / (l - n)
            } else if x > 1.0 {
                l + (v - l) * (1.0 - l) / (x - l)
            } else {
                v
            }
        })
    };
    let set_sat = |c: [f64; 3], from: [f64; 3]| {
        c.map(|v| (v - ends(c).0) * (ends(from).1 - ends(from).0) / (ends(c).1 - ends(c).0))
    };
    let hard = |s: f64, b: f64| {
        if s <= 0.5 { 2.0 * s * b } else { b + (2.0 * s - 1.0) - b * (2.0 * s - 1.0) }
    };
    let mixed = |i: usize| match (operator, s[i], b[i]) {
        (Multiply, s, b) => s * b,
        (Screen, s, b) => s + b - s * b,
        (Overlay, s, b) => hard(b, s),
        (HardLight, s, b) => hard(s, b),
        (Darken, s, b) => s.min(b),
        (Lighten, s, b) => s.max(b),
        (ColorDodge, s, b) => (b / (1.0 - s)).min(1.0),
        (ColorBurn, s, b) => 1.0 - ((1.0 - b) / s).min(1.0),
        (SoftLight, s, b) if s <= 0.5 => b - (1.0 - 2.0 * s) * b * (1.0 - b),
        (SoftLight, s, b) => {
            b + (2.0 * s - 1.0)
                * (if b <= 0.25 { ((16.0 * b - 12.0) * b + 4.0) * b } else { b.sqrt() } - b)
        }
        (Difference, s, b) => (s - b).abs(),
        (Exclusion, s, b) => s + b - 2.0 * s * b,
        (Hue, ..) => set_lum(set_sat(s, b), lum(b))[i],
        (Saturation, ..) => set_lum(set_sat(b, s), lum(b))[i],
        (Color, ..) => set_lum(s, lum(b))[i],
        (Luminosity, ..) => set_lum(b, lum(s))[i],
        (_, s, _) => s,
    };
    let (fa, fb) = match operator {
        Copy => (1.0, 0.0),
        SourceIn => (ba, 0.0),
        SourceOut => (1.0 - ba, 0.0),
        SourceAtop => (ba, 1.0 - sa),
        DestinationOver => (1.0 - ba, 1.0),
        DestinationIn => (0.0, sa),
        DestinationOut => (0.0, 1.0 - sa),
        DestinationAtop => (1.0 - ba, sa),
        Xor => (1.0 - ba, 1.0 - sa),
        Lighter => (1.0, 1.0),
        _ => (1.0, 1.0 - sa),
    };
    let color = |i: usize| sa * fa * ((1.0 - ba) * s[i] + ba * mixed(i)) + ba * fb * b[i];
    [color(0), color(1), color(2), sa * fa + ba * fb].map(|value| value.min(1.0))
}

#[test]
fn all_26_operators_follow_the_specification_inside_and_outside_the_shape() {
    assert_eq!(Composite::all().count(), 26);
    let (source, backdrop) = (Color::rgba8(200, 40, 110, 204), Color::rgba8(50, 220, 150, 153));
    let wide = |c: Color| [c.r, c.g, c.b, c.a].map(f64::from);
    for operator in Composite::all() {
        let drawn = picture(|canvas| {
            fill_all(canvas, backdrop);
            canvas.clip_path(&Path::polygon([(0.0, 0.0), (150.0, 0.0), (0.0, 150.0)]));
            canvas.set_global_composite_operation(operator);
            canvas.set_fill_style(source);
            canvas.fill_circle((30.0, 30.0), 20.0);
        });
        let nothing = source.with_alpha(0.0);
        for (at, operator, source) in
            [(30, operator, source), (60, operator, nothing), (95, Composite::SourceOver, nothing)]
        {
            let expected = specified(operator, wide(source), wide(backdrop))
                .map(|v| (v * 255.0).round() as u8);
            let found = drawn.pixmap().get(at, at).to_le_bytes();
            let close = found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 2);
            assert!(close, "{operator:?} at {at}: {found:?}, not {expected:?}");
        }
    }
}

#[test]
fn nothing_is_cleared_around_a_shape_that_the_transform_flattens() {
    let drawn = picture(|canvas| {
        fill_all(canvas, "red");
        canvas.set_global_composite_operation(Composite::Copy);
        canvas.scale(0.0, 1.0);
        fill_all(canvas, "blue");
    });
    assert_eq!(drawn.pixel(50, 50), RED);
}

#[test]
fn an_operator_sees_pixels_from_an_earlier_pass() {
    let mut canvas = blank();
    fill_all(&mut canvas, "rgb(200 0 0)");
    assert_eq!(canvas.to_image().pixel(9, 9), [200, 0, 0, 255]);
    canvas.set_global_composite_operation(Composite::Lighter);
    canvas.set_fill_style("rgb(0 200 0)");
    canvas.fill_path(&Path::polygon([(0.0, 0.0), (90.0, 0.0), (0.0, 90.0)]));
    assert_eq!(canvas.to_image().pixel(9, 9), [200, 200, 0, 255]);
}

#[test]
fn a_shadow_ignores_the_transform_and_comes_from_shapes_out_of_sight() {
    let drawn = picture(|canvas| {
        canvas.set_shadow_color("blue");
        canvas.set_shadow_offset_x(5000.0);
        canvas.scale(2.0, 2.0);
        canvas.set_line_width(10.0);
        canvas.stroke_path(&Path::polygon([(-2490.0, 10.0), (-2470.0, 10.0)]));
    });
    assert_eq!((ink(&drawn), drawn.pixel(40, 20)), (Rect::new(20.0, 10.0, 40.0, 20.0), BLUE));
}

#[test]
fn a_shadow_is_blurred_by_half_its_blur_and_scales_with_the_screen() {
    let mut screen = Screen::new(200, 200, CpuRenderer::new(1));
    screen.setup.transform = Transform::scale((2.0, 2.0));
    let drawn = screen.frame(|canvas| {
        canvas.set_shadow_color("black");
        canvas.set_shadow_blur(10.0);
        canvas.set_shadow_offset_x(50.0);
        canvas.fill_rect(-200.0, -200.0, 200.0, 500.0);
    });
    // The edge is at 100, and one standard deviation is 10 device pixels.
    for (x, alpha) in [(50, 255), (90, 211), (100, 122), (110, 37), (140, 0)] {
        assert_near(drawn.pixel(x, 100), [0, 0, 0, alpha], 4);
    }
}

#[test]
fn colour_filters_give_the_specified_colours_and_chain_in_order() {
    let through = |filters: &[Filter]| {
        let drawn = picture(|canvas| {
            canvas.set_filter(filters);
            fill_all(canvas, "rgb(200 100 50)");
        });
        drawn.pixel(50, 50)
    };
    assert_near(through(&[Filter::Brightness(0.5)]), [100, 50, 25, 255], 1);
    assert_near(through(&[Filter::Contrast(2.0)]), [255, 73, 0, 255], 1);
    assert_near(through(&[Filter::Grayscale(1.0)]), [118, 118, 118, 255], 1);
    assert_near(through(&[Filter::HueRotate(PI)]), [35, 135, 185, 255], 1);
    assert_near(through(&[Filter::Invert(1.0)]), [55, 155, 205, 255], 1);
    assert_near(through(&[Filter::Opacity(0.5)]), [200, 100, 50, 128], 1);
    assert_near(through(&[Filter::Saturate(2.0)]), [255, 82, 0, 255], 1);
    assert_near(through(&[Filter::Sepia(1.0)]), [165, 147, 114, 255], 1);
    assert_near(through(&[Filter::Brightness(0.5), Filter::Invert(1.0)]), [155, 205, 230, 255], 1);
    assert_eq!(through(&[Filter::Brightness(-1.0)]), [200, 100, 50, 255]);
}

#[test]
fn a_blur_draws_in_what_lies_beyond_the_edge_and_a_drop_shadow_goes_behind() {
    let blurred = picture(|canvas| {
        canvas.set_filter(&[Filter::Blur(5.0)]);
        canvas.fill_rect(-100.0, -100.0, 150.0, 300.0);
    });
    assert_eq!(blurred.pixel(0, 0), BLACK);
    assert_near(blurred.pixel(55, 0), [0, 0, 0, 35], 4);
    let shadowed = picture(|canvas| {
        canvas.set_filter(&[Filter::DropShadow {
            offset: vec2(10.5, -10.0),
            blur: 0.0,
            color: Color::hex(0xff0000),
        }]);
        canvas.fill_rect(20.0, 20.0, 20.0, 20.0);
    });
    let probes = [(35, 25), (45, 15), (50, 15), (45, 35)].map(|(x, y)| shadowed.pixel(x, y));
    assert_eq!(probes, [BLACK, RED, [255, 0, 0, 128], CLEAR]);
}

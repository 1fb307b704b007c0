//! The general path, held to geometry that is worked out another way.

use crate::*;
use kurbo::{BezPath, ParamCurveNearest, Point, Shape};

fn point(rng: &mut Rng, reach: f32) -> Point {
    Point::new(
        rng.range(50.0 - reach..50.0 + reach).into(),
        rng.range(50.0 - reach..50.0 + reach).into(),
    )
}

fn ours(path: &BezPath) -> Path {
    Path::from_svg(&path.to_svg()).unwrap()
}

/// The centre and the alpha of each pixel.
fn alphas(image: &Image) -> impl Iterator<Item = (Point, u32)> {
    let center =
        |index: u32| Point::new(f64::from(index % 100) + 0.5, f64::from(index / 100) + 0.5);
    (0..).zip(image.pixmap().pixels()).map(move |(index, pixel)| (center(index), pixel >> 24))
}

fn random_curves(rng: &mut Rng) -> BezPath {
    let (mut path, reach) = (BezPath::new(), *rng.pick(&[8.0, 45.0, 120.0]).unwrap());
    path.move_to(point(rng, reach));
    for _ in 0..rng.range(1..5) {
        let [a, b, c] = [(); 3].map(|()| point(rng, reach));
        match rng.range(0..4) {
            0 => path.line_to(a),
            1 => path.quad_to(a, b),
            2 => path.curve_to(a, b, c),
            // It goes back on itself.
            _ => path.curve_to(a, a, b),
        }
    }
    if rng.chance(0.5) {
        path.close_path();
    }
    path
}

fn distance(path: &BezPath, at: Point) -> f64 {
    path.segments()
        .map(|segment| segment.nearest(at, 1e-3).distance_sq)
        .fold(f64::MAX, f64::min)
        .sqrt()
}

/// The area of a polygon within the pixel around `center`, by cutting it along each side.
fn area_within(polygon: &[Point], center: Point) -> f64 {
    let mut corners = Vec::from_iter(polygon.iter().map(|&corner| corner - center));
    for normal in [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)].map(kurbo::Vec2::from) {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        corners = Vec::from_iter(sides.flat_map(|(&a, &b)| {
            let (from, to) = (a.dot(normal) - 0.5, b.dot(normal) - 0.5);
            let crossing = ((from < 0.0) != (to < 0.0)).then(|| a.lerp(b, from / (from - to)));
            (from < 0.0).then_some(a).into_iter().chain(crossing)
        }));
    }
    corners
        .iter()
        .zip(corners.iter().cycle().skip(1))
        .map(|(a, b)| a.cross(*b) / 2.0)
        .sum::<f64>()
        .abs()
}

#[test]
fn a_polygon_covers_its_exact_area_of_each_pixel() {
    for seed in 0..60 {
        let mut rng = Rng::new(seed);
        let (center, count) = (rng.point_in(Rect::new(0.0, 0.0, 100.0, 100.0)), rng.range(5..90));
        let reach = *rng.pick(&[3.0, 40.0, 3000.0]).unwrap();
        // Each corner is further round than the last, so no sides cross.
        let corners = Vec::from_iter((0..count).map(|index| {
            let way = Vec2::from_angle((index as f32 + rng.unit()) * TAU / count as f32);
            center + way * reach * rng.range(0.01..1.0)
        }));
        let exact = Vec::from_iter(corners.iter().map(|at| Point::new(at.x.into(), at.y.into())));
        let drawn = picture(|canvas| canvas.fill_path(&Path::polygon(corners)));
        for (at, alpha) in alphas(&drawn).step_by(3) {
            let expected = 255.0 * area_within(&exact, at);
            assert!(
                (f64::from(alpha) - expected).abs() < 1.0,
                "seed {seed} at {at}: {alpha} for {expected}"
            );
        }
    }
}

#[test]
fn curves_are_filled_by_either_rule() {
    for seed in 0..80 {
        let (mut path, is_even_odd) = (random_curves(&mut Rng::new(seed)), seed % 2 == 1);
        let rule = if is_even_odd { FillRule::EvenOdd } else { FillRule::NonZero };
        let drawn = picture(|canvas| canvas.fill_path_with_rule(&ours(&path), rule));
        path.close_path();
        for (at, alpha) in alphas(&drawn).step_by(7) {
            let is_inside =
                if is_even_odd { path.winding(at) % 2 != 0 } else { path.winding(at) != 0 };
            assert!(
                alpha == 255 * u32::from(is_inside) || distance(&path, at) < 0.95,
                "seed {seed} at {at}: {alpha}"
            );
        }
    }
}

#[test]
fn a_round_pen_covers_all_that_is_within_its_reach_of_the_path() {
    for seed in 0..120 {
        let mut rng = Rng::new(seed);
        let (path, width) = (random_curves(&mut rng), *rng.pick(&[2.0, 5.0, 14.0, 50.0]).unwrap());
        let drawn = picture(|canvas| {
            canvas.set_line_width(width);
            canvas.set_line_cap(LineCap::Round);
            canvas.set_line_join(LineJoin::Round);
            canvas.stroke_path(&ours(&path));
        });
        for (at, alpha) in alphas(&drawn).step_by(7) {
            let beyond = distance(&path, at) - f64::from(width) / 2.0;
            let expected = if beyond < 0.0 { 255 } else { 0 };
            assert!(
                alpha == expected || beyond.abs() < 1.05,
                "seed {seed} at {at}: {alpha}, {beyond} beyond"
            );
        }
    }
}

#[test]
fn every_join_and_cap_is_as_kurbo_makes_it() {
    use kurbo::{Cap, Join};
    let caps =
        [(LineCap::Butt, Cap::Butt), (LineCap::Round, Cap::Round), (LineCap::Square, Cap::Square)];
    let joins = [
        (LineJoin::Miter, Join::Miter),
        (LineJoin::Round, Join::Round),
        (LineJoin::Bevel, Join::Bevel),
    ];
    for seed in 0..180 {
        let (mut rng, mut path) = (Rng::new(seed), BezPath::new());
        path.move_to(point(&mut rng, 45.0));
        (0..rng.range(2..6)).for_each(|_| path.line_to(point(&mut rng, 45.0)));
        if rng.chance(0.5) {
            path.close_path();
        }
        let (cap, join) = (caps[seed as usize % 3], joins[seed as usize / 3 % 3]);
        let (width, limit) = (rng.range(1.0..16.0), rng.range(1.0..6.0));
        let stretch = if rng.chance(0.3) { rng.range(0.5..1.5) } else { 1.0 };
        let stroked = picture(|canvas| {
            canvas.scale(1.0, stretch);
            canvas.set_line_width(width);
            canvas.set_line_cap(cap.0);
            canvas.set_line_join(join.0);
            canvas.set_miter_limit(limit);
            canvas.stroke_path(&ours(&path));
        });
        let style = kurbo::Stroke::new(width.into())
            .with_caps(cap.1)
            .with_join(join.1)
            .with_miter_limit(limit.into());
        let outline = kurbo::stroke(&path, &style, &Default::default(), 0.01);
        let filled =
            picture(|canvas| (canvas.scale(1.0, stretch), canvas.fill_path(&ours(&outline))).1);
        // Where an outline crosses itself inside a pixel, the two count its area differently.
        let (off, mean) = (count_off(&stroked, &filled, 100), difference(&stroked, &filled).1);
        assert!(
            off <= 4 && mean < 0.1,
            "seed {seed}: {off} pixels are far off, and {mean} on average"
        );
    }
}

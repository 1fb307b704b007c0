use crate::support::*;

#[test]
fn invalid_shapes_say_what_is_wrong() {
    let bow_tie = [(0.0, 0.0), (10.0, 10.0), (10.0, 0.0), (0.0, 10.0)];
    let cases = [
        (Shape::circle(0.0), "radius is 0"),
        (Shape::circle(f32::NAN), "radius is NaN"),
        (Shape::rect(10.0, -2.0), "height is -2"),
        (Shape::capsule(f32::INFINITY, 1.0), "width is inf"),
        (Shape::polygon([(0.0, 0.0), (1.0, 1.0), (2.0, 2.0)]), "not in a line"),
        (Shape::polygon(bow_tie), "crosses itself"),
        (Shape::polygon([(0.0, 0.0), (f32::NAN, 1.0), (2.0, 0.0)]), "point 1 of a polygon"),
        (Shape::polygon(std::iter::repeat((0.0, 0.0))), "more than 4096 points"),
        (Shape::chain([(1.0, 1.0), (1.0, 1.0)]), "at least 2 different"),
        (Shape::circle(1.0).offset((f32::NAN, 0.0)), "moved shape"),
        (Shape::circle(-3.0).rotated(1.0), "radius is -3"),
    ];
    for (shape, cause) in cases {
        let message = shape.check().unwrap_err().to_string();
        assert!(message.contains(cause), "{message:?} does not mention {cause:?}");
        assert!(!shape.contains((0.0, 0.0)));
    }
}

#[test]
fn a_polygon_as_editors_save_it_is_the_same_polygon() {
    let clean = Shape::polygon([(0.0, 0.0), (10.0, 0.0), (10.0, 10.0), (0.0, 10.0)]);
    let messy = [(0, 10), (10, 10), (10, 10), (10, 5), (10, 0), (0, 0), (0, 10)];
    let messy = Shape::polygon(messy.map(|(x, y)| (x as f32, y as f32)));
    assert_eq!(messy.outline(Transform::IDENTITY).len(), 4);
    assert_eq!(messy.bounds(), clean.bounds());
}

#[test]
fn the_hollow_of_a_concave_polygon_is_outside() {
    let cup = [(0, 0), (10, 0), (10, 30), (30, 30), (30, 0), (40, 0), (40, 40), (0, 40)];
    let cup = Shape::polygon(cup.map(|(x, y)| (x as f32, y as f32)));
    assert!(cup.contains((5.0, 5.0)) && cup.contains((20.0, 35.0)) && cup.contains((40.0, 20.0)));
    assert!(!cup.contains((20.0, 10.0)) && !cup.contains((20.0, 0.0)));
}

#[test]
fn the_traced_path_and_the_outline_agree_with_the_shape() {
    let mut rng = Rng::new(1);
    for _ in 0..40 {
        let shape = any_shape(&mut rng).rotated(rng.range(0.0..6.0)).offset((60.0, 60.0));
        let outline = Shape::polygon(shape.outline(Transform::IDENTITY));
        let drawn = picture(120, 120, |canvas| {
            shape.trace(canvas);
            canvas.fill();
        });
        for (index, [.., alpha]) in pixels(&drawn).into_iter().enumerate().step_by(7) {
            let point = vec2((index % 120) as f32, (index / 120) as f32) + 0.5;
            if alpha == 0 || alpha == 255 {
                assert_eq!([shape.contains(point), outline.contains(point)], [alpha == 255; 2]);
            }
        }
    }
}

#[test]
fn a_polygon_is_refused_exactly_when_two_of_its_edges_meet() {
    let mut rng = Rng::new(2);
    let mut accepted = 0;
    for _ in 0..20_000 {
        // On a small grid, edges often touch, overlap and stand upright.
        let count = rng.range(4..9);
        let points: Vec<_> =
            (0..count).map(|_| vec2(rng.range(0..6) as f32, rng.range(0..6) as f32)).collect();
        let at = |i: usize| points[i % count];
        let side = |a: Vec2, b: Vec2, p: Vec2| (b - a).perp_dot(p - a);
        if (0..count).any(|i| side(at(i), at(i + 1), at(i + 2)) == 0.0) {
            continue;
        }
        let meet = |i: usize, j: usize| {
            let (a, b, c, d) = (at(i), at(i + 1), at(j), at(j + 1));
            side(a, b, c) * side(a, b, d) <= 0.0
                && side(c, d, a) * side(c, d, b) <= 0.0
                && (a.min(b).cmple(c.max(d)) & c.min(d).cmple(a.max(b))).all()
        };
        let crosses = (0..count).any(|i| (2..count - 1).any(|step| meet(i, i + step)));
        assert_eq!(Shape::polygon(points.clone()).check().is_err(), crosses, "{points:?}");
        accepted += u32::from(!crosses);
    }
    assert!(accepted > 1000);
}

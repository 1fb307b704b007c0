//! From shapes that touch or overlap to the outlines round them all.

use super::Outline;
use emberloop_core::{Rect, Vec2, vec2};
use glam::DVec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{Overlay, ShapeType};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;

/// The union is of whole numbers, so that it is the same on every host. This many make a pixel.
const UNITS: f32 = 64.0;
/// What the union can take, with room to spare.
const MAX_UNITS: f32 = 5e8;
/// The steepest side of a one-way platform that can be stood on, as rise over run.
const STEEPEST: f32 = 1.75;

/// The outlines of some shapes. Lines stay as they are, and of platforms only the tops are kept.
pub(super) fn merge(shapes: &[Outline]) -> Vec<Outline> {
    let union = |is_one_way| {
        union(shapes.iter().filter(move |shape| shape.is_closed && shape.is_one_way == is_one_way))
    };
    let mut outlines = Vec::from_iter(union(false).map(|points| Outline::new(points, true, false)));
    let mut tops = Vec::new();
    for points in union(true) {
        tops.extend(edges(&points, true));
    }
    for line in shapes.iter().filter(|shape| !shape.is_closed && shape.points.len() > 1) {
        match line.is_one_way {
            true => tops.extend(
                edges(&line.points, false).map(|[a, b]| if a.x < b.x { [a, b] } else { [b, a] }),
            ),
            false => outlines.push(line.clone()),
        }
    }
    // Going clockwise, a top runs to the right.
    tops.retain(|[a, b]| b.x > a.x && (b.y - a.y).abs() <= STEEPEST * (b.x - a.x));
    outlines.extend(tops.into_iter().map(|top| Outline::new(top.into(), false, true)));
    outlines
}

fn union<'a>(shapes: impl Iterator<Item = &'a Outline>) -> impl Iterator<Item = Vec<Vec2>> {
    let mut overlay = Overlay::<i32>::new(0);
    for Outline { points, .. } in shapes {
        let whole = |point: &Vec2| {
            let units =
                (*point * UNITS).round().max(Vec2::splat(-MAX_UNITS)).min(Vec2::splat(MAX_UNITS));
            IntPoint::new(units.x as i32, units.y as i32)
        };
        // Shapes that went opposite ways would cancel where they overlap.
        let area: f64 = edges(points, true).map(|[a, b]| a.as_dvec2().perp_dot(b.as_dvec2())).sum();
        match area > 0.0 {
            true => overlay.add_path_iter(points.iter().map(whole), ShapeType::Subject),
            false => overlay.add_path_iter(points.iter().rev().map(whole), ShapeType::Subject),
        }
    }
    let contours = overlay.overlay(OverlayRule::Subject, FillRule::NonZero).into_iter().flatten();
    contours.map(|points| {
        points.iter().map(|point| vec2(point.x as f32, point.y as f32) / UNITS).collect()
    })
}

fn edges(points: &[Vec2], is_closed: bool) -> impl Iterator<Item = [Vec2; 2]> {
    let next = points.iter().skip(1).chain(points.first().filter(|_| is_closed));
    points.iter().zip(next).map(|(a, b)| [*a, *b])
}

/// Adds the parts of an outline that are in `rect`. What lies along its right or bottom side is
/// left to the rectangle beyond.
pub(super) fn clip(outline: &Outline, rect: Rect, parts: &mut Vec<Outline>) {
    let first = parts.len();
    for [a, b] in edges(&outline.points, outline.is_closed).filter_map(|edge| clip_edge(edge, rect))
    {
        match parts[first..].last_mut().filter(|part| part.points.last() == Some(&a)) {
            Some(part) => part.points.push(b),
            None => parts.push(Outline { points: vec![a, b], is_closed: false, ..*outline }),
        }
    }
    if let [head, .., tail] = &mut parts[first..]
        && tail.points.last() == head.points.first()
    {
        tail.points.extend(&head.points[1..]);
        parts.swap_remove(first);
    } else if let [only] = &mut parts[first..]
        && only.points.first() == only.points.last()
    {
        only.points.pop();
        only.is_closed = true;
    }
}

fn clip_edge([a, b]: [Vec2; 2], rect: Rect) -> Option<[Vec2; 2]> {
    let (start, step) = (a.as_dvec2(), b.as_dvec2() - a.as_dvec2());
    let (min, max) =
        (rect.position().as_dvec2(), DVec2::new(rect.right().into(), rect.bottom().into()));
    let (mut from, mut to) = (0.0f64, 1.0f64);
    for axis in 0..2 {
        if step[axis] != 0.0 {
            let [near, far] = [min, max].map(|side| (side[axis] - start[axis]) / step[axis]);
            (from, to) = (from.max(near.min(far)), to.min(near.max(far)));
        } else if !(min[axis]..max[axis]).contains(&start[axis]) {
            return None;
        }
    }
    let ends = [from, to].map(|share| (start + step * share).as_vec2());
    (from < to && ends[0] != ends[1]).then_some(ends)
}

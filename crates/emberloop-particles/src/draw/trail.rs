//! Ribbons behind particles.

use super::view::{Seen, View};
use crate::sim::TRAIL_POINTS;
use emberloop_canvas::{Canvas, RibbonPoint};
use emberloop_core::{Color, Lerp, Vec2};

pub(super) fn draw(canvas: &mut Canvas, view: &View) {
    let mut points = [RibbonPoint::new(Vec2::ZERO, 0.0, Color::TRANSPARENT); TRAIL_POINTS + 1];
    for seen in view.all() {
        let count = trace(view, &seen, &mut points).unwrap_or(0);
        let (min, max) =
            points[..count].iter().fold((Vec2::INFINITY, Vec2::NEG_INFINITY), |(min, max), p| {
                (min.min(p.position - p.width), max.max(p.position + p.width))
            });
        if count > 1 && view.shows((min + max) * 0.5, (max - min).max_element() * 0.5) {
            canvas.fill_ribbon(points[..count].iter().copied());
        }
    }
}

/// Fills in one ribbon from head to tail, and gives how many points it has.
fn trace(view: &View, seen: &Seen, points: &mut [RibbonPoint]) -> Option<usize> {
    let ((widths, colors), first) = (view.recipe.trail.as_ref()?, view.layout.trail?);
    let (clock, age) = (&view.running.trail_clock, seen.moment.age);
    let length = view.recipe.emitter.trail.as_ref()?.length.min(age);
    let (size, color) = (view.size(seen) / seen.scale, view.color(seen));
    let point = |place, ago: f32| {
        let (position, scale, _) = view.project(place)?;
        let (along, seed) = (ago / length, seen.moment.seed);
        Some(RibbonPoint::new(
            position,
            size * scale * widths.at(along, seed),
            color * colors.at(along, seed),
        ))
    };
    if length <= 0.0 {
        return None;
    }

    points[0] = point(seen.place, 0.0)?;
    let (mut count, mut newer) = (1, (seen.place, 0.0));
    for back in 0..TRAIL_POINTS {
        let slot = (clock.newest + TRAIL_POINTS - back) % TRAIL_POINTS;
        // A point from before the particle's birth holds its birthplace.
        let ago = ((view.stage.time - clock.times[slot]) as f32).min(age);
        if ago <= newer.1 + 1e-5 {
            continue;
        }
        let mut place =
            seen.block.vector(&view.layout, first + slot * view.layout.axes, seen.index);
        if ago > length {
            place = Lerp::lerp(newer.0, place, (length - newer.1) / (ago - newer.1));
        }
        let Some(next) = point(place, ago.min(length)) else { break };
        points[count] = next;
        (count, newer) = (count + 1, (place, ago));
        if ago >= length {
            break;
        }
    }
    Some(count)
}

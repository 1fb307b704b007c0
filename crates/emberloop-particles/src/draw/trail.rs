//! Ribbons behind particles.

use super::view::EmitterView;
use crate::effect::Moment;
use crate::sim::{Block, Span, TRAIL_POINTS, column};
use emberloop_canvas::{Canvas, RibbonPoint};
use emberloop_core::{Color, Lerp, Vec2, Vec3};

pub(crate) fn paint_trails(canvas: &mut Canvas, view: &EmitterView) {
    let mut points = [RibbonPoint::new(Vec2::ZERO, 0.0, Color::TRANSPARENT); TRAIL_POINTS + 1];
    for block in view.blocks {
        for index in 0..block.len {
            let count = trace(view, block, index, &mut points).unwrap_or(0);
            let widen = |(min, max): (Vec2, Vec2), point: &RibbonPoint| {
                (min.min(point.position - point.width), max.max(point.position + point.width))
            };
            let (min, max) =
                points[..count].iter().fold((Vec2::INFINITY, Vec2::NEG_INFINITY), widen);
            if count > 1 && view.shows((min + max) * 0.5, (max - min).max_element() * 0.5) {
                canvas.fill_ribbon(points[..count].iter().copied());
            }
        }
    }
}

/// Where a particle is in its own space when it is `age` seconds old, within the latest tick.
fn head(view: &EmitterView, block: &Block, index: usize, age: f32) -> Vec3 {
    let stored = block.vector(&view.layout, column::POSITION, index);
    let motion = match view.layout.previous {
        None => block.vector(&view.layout, view.layout.velocity, index),
        Some(previous) => {
            let seconds = Span::of(block, index, view.system.dt).seconds;
            (stored - block.vector(&view.layout, previous, index)) / (seconds + 1e-9)
        }
    };
    stored - motion * (block.moment(index).age - age)
}

/// Fills in one ribbon from head to tail, and gives how many points it has.
fn trace(
    view: &EmitterView,
    block: &Block,
    index: usize,
    points: &mut [RibbonPoint],
) -> Option<usize> {
    let (compiled, clock) = (view.compiled, &view.store.trail_clock);
    let ((widths, colors), first) = (compiled.trail.as_ref()?, view.layout.trail?);
    let age = block.get(column::AGE, index) - view.system.back;
    let Moment { lifetime, seed, .. } = block.moment(index);
    let moment = (age > 0.0 && age < lifetime).then(|| Moment::new(age, lifetime, seed))?;
    let length = compiled.emitter.trail.as_ref()?.length.min(age);
    let size = compiled.size_at(block.get(column::SIZE, index), moment) * view.system.pose.zoom;
    let color = compiled.color_at(block.color(index), moment);
    let point = |place, ago: f32| {
        let ((position, scale), along) = (view.project(place)?, ago / length);
        let width = size * scale * widths.at(along, seed);
        Some(RibbonPoint::new(position, width, color * colors.at(along, seed)))
    };

    let head = head(view, block, index, age);
    points[0] = point(head, 0.0)?;
    let (mut count, mut newer) = (1, (head, 0.0));
    for back in 0..TRAIL_POINTS {
        let slot = (clock.newest + TRAIL_POINTS - back) % TRAIL_POINTS;
        // A point from before the particle's birth holds its birthplace.
        let ago = ((view.system.time - clock.times[slot]) as f32).min(age);
        if ago <= newer.1 + 1e-5 {
            continue;
        }
        let mut place = block.vector(&view.layout, first + slot * view.layout.axes, index);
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

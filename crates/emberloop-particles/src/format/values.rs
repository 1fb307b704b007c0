//! The kinds of value that many keys share.

use super::node::{Node, Read};
use crate::between::Between;
use crate::effect::{Curve, Key};
use emberloop_core::{Circle, Color, Easing, Lerp, Rect, Vec2, Vec3};

#[inline]
pub(super) fn angle(node: Node) -> Read<f32> {
    node.number().map(f32::to_radians)
}

/// `2` or `[1, 3]`.
#[inline]
pub(super) fn range(node: Node) -> Read<Between> {
    const FORM: &str = "a number or a range [min, max]";
    match node.items() {
        Some(_) => node.numbers(FORM).map(|[min, max]| Between { min, max }),
        None => node.number().map(Between::from).map_err(|_| node.mismatch(FORM)),
    }
}

#[inline]
pub(super) fn angles(node: Node) -> Read<Between> {
    range(node).map(|Between { min, max }| Between { min: min.to_radians(), max: max.to_radians() })
}

/// A whole number or a range of them.
#[inline]
pub(super) fn count(node: Node) -> Read<Between> {
    node.one_or_many(Node::whole)?;
    range(node)
}

#[inline]
pub(super) fn vec2(node: Node) -> Read<Vec2> {
    node.numbers("[x, y]").map(Vec2::from)
}

#[inline]
pub(super) fn vec3(node: Node) -> Read<Vec3> {
    const FORM: &str = "[x, y] or [x, y, z]";
    match node.items().map(|items| items.len()) {
        Some(3) => node.numbers(FORM).map(Vec3::from),
        _ => node.numbers(FORM).map(|[x, y]| Vec3::new(x, y, 0.0)),
    }
}

#[inline]
pub(super) fn rect(node: Node) -> Read<Rect> {
    node.numbers("[x, y, width, height]")
        .map(|[x, y, width, height]| Rect::new(x, y, width, height))
}

#[inline]
pub(super) fn circle(node: Node) -> Read<Circle> {
    node.numbers("[x, y, radius]").map(|[x, y, radius]| Circle::new((x, y), radius))
}

/// CSS text, or `{ r, g, b, a }` with a number or a range for each.
#[inline]
pub(super) fn color_range(node: Node) -> Read<Between<Color>> {
    if !node.is_table() {
        let wanted = "a CSS colour such as \"#ff9800\", \"gold\" or \"rgb(0 180 216 / 50%)\"";
        let color = node.text().ok().and_then(|text| text.parse::<Color>().ok());
        return color.map(Between::from).ok_or_else(|| node.mismatch(wanted));
    }
    let table = node.table(&["r", "g", "b", "a"])?;
    let channel = |key| table.read(key, range).map(|range| range.unwrap_or(1.0.into()));
    let [r, g, b, a] = [channel("r")?, channel("g")?, channel("b")?, channel("a")?];
    let (min, max) =
        (Color::rgba(r.min, g.min, b.min, a.min), Color::rgba(r.max, g.max, b.max, a.max));
    Ok(Between { min, max })
}

#[inline]
pub(super) fn color(node: Node) -> Read<Color> {
    let Between { min, max } = color_range(node)?;
    let bits = |Color { r, g, b, a }| [r, g, b, a].map(f32::to_bits);
    let ranged = bits(min) != bits(max);
    if ranged { Err(node.fail("cannot have ranges; `color_over_life` can")) } else { Ok(min) }
}

#[inline]
pub(super) fn curve(node: Node) -> Read<Curve> {
    curve_of(node, range)
}

#[inline]
pub(super) fn angle_curve(node: Node) -> Read<Curve> {
    curve_of(node, angles)
}

#[inline]
pub(super) fn gradient(node: Node) -> Read<Curve<Color>> {
    curve_of(node, color_range)
}

/// `[a, b, ..]`, or `{ values = [..], at = [..], ease = ".." }`.
fn curve_of<T: Lerp>(node: Node, value: fn(Node) -> Read<Between<T>>) -> Read<Curve<T>> {
    if node.items().is_some() {
        return node.list(value).map(Curve::new);
    }
    if !node.is_table() {
        return Err(node.mismatch("a list of values from birth to death"));
    }
    let table = node.table(&["values", "at", "ease"])?;
    let mut curve = Curve::new(table.need("values")?.list(value)?);
    let count = curve.keys.len();
    if let Some(node) = table.get("at") {
        let times = node.list(Node::number)?;
        if times.len() != count {
            return Err(node.mismatch(&format!("a list of {count} times, one for each value")));
        }
        curve.keys.iter_mut().zip(times).for_each(|(key, at)| key.at = at);
    }
    if let Some(node) = table.get("ease") {
        let named = Easing::all().map(|easing| (easing.name(), Some(easing)));
        let choices = Vec::from_iter(named.chain([("step", None)]));
        let eases = node.one_or_many(|node| node.choice(&choices))?;
        if !node.is_text() && eases.len() + 1 != count {
            let gaps = count.saturating_sub(1);
            return Err(
                node.mismatch(&format!("one easing, or a list of {gaps}, one for each gap"))
            );
        }
        let set = |(key, ease): (&mut Key<T>, _)| key.ease = ease;
        curve.keys.iter_mut().zip(eases.into_iter().cycle()).for_each(set);
    }
    Ok(curve)
}

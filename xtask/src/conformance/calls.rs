//! The web's name for each property and method, and ours.

use super::arguments::{self as arg, boolean, integers, list, number, numbers, rule, text};
use super::replay::Object;
use crate::emberloop::{Canvas, OffscreenCanvas, Style};
use anyhow::{Result, bail};
use serde_json::Value;

pub fn set(canvas: &mut Canvas, property: &str, value: &Value, passed: &Object) -> Result<()> {
    let style = || value.as_str().map_or_else(|| passed.style(), |css| Ok(Style::from(css)));
    match property {
        "fillStyle" => canvas.set_fill_style(style()?),
        "strokeStyle" => canvas.set_stroke_style(style()?),
        "shadowColor" => canvas.set_shadow_color(text(value)?),
        "globalAlpha" => canvas.set_global_alpha(number(value)?),
        "lineWidth" => canvas.set_line_width(number(value)?),
        "miterLimit" => canvas.set_miter_limit(number(value)?),
        "lineDashOffset" => canvas.set_line_dash_offset(number(value)?),
        "shadowBlur" => canvas.set_shadow_blur(number(value)?),
        "shadowOffsetX" => canvas.set_shadow_offset_x(number(value)?),
        "shadowOffsetY" => canvas.set_shadow_offset_y(number(value)?),
        "lineCap" => canvas.set_line_cap(arg::cap(value)?),
        "lineJoin" => canvas.set_line_join(arg::join(value)?),
        "imageSmoothingEnabled" => canvas.set_image_smoothing_enabled(boolean(value)?),
        "globalCompositeOperation" => canvas.set_global_composite_operation(arg::composite(value)?),
        "filter" => canvas.set_filter(&arg::filters(text(value)?)?),
        _ => bail!("unknown property {property}"),
    }
    Ok(())
}

/// Calls a method with the numbers at the start of `$args`, and then any further arguments.
macro_rules! spread {
    ($on:ident.$method:ident($($name:ident),*; $args:expr $(, $further:expr)*)) => {{
        let [$($name),*] = numbers($args)?;
        $on.$method($($name,)* $($further),*)
    }};
}

/// The methods that a canvas and a path both have.
macro_rules! build_path {
    ($on:ident, $method:expr, $args:expr) => {
        match ($method, $args) {
            ("moveTo", args) => spread!($on.move_to(x, y; args)),
            ("lineTo", args) => spread!($on.line_to(x, y; args)),
            ("closePath", _) => $on.close_path(),
            ("quadraticCurveTo", args) => spread!($on.quadratic_curve_to(a, b, x, y; args)),
            ("bezierCurveTo", args) => spread!($on.bezier_curve_to(a, b, c, d, x, y; args)),
            ("arcTo", args) => spread!($on.arc_to(a, b, x, y, r; args)),
            ("arc", [args @ .., way]) => spread!($on.arc(x, y, r, a, b; args, boolean(way)?)),
            ("ellipse", [args @ .., way]) => spread!($on.ellipse(x, y, w, h, r, a, b; args, boolean(way)?)),
            ("rect", args) => spread!($on.rect(x, y, w, h; args)),
            ("roundRect", [args @ .., radii]) => spread!($on.round_rect(x, y, w, h; args, &arg::radii(radii)?[..])),
            _ => bail!("unknown method or wrong arguments"),
        }
    };
}

/// `passed` is the first argument if that is an object, and `args` are the others.
pub fn call(target: &mut Object, method: &str, passed: &Object, args: &[Value]) -> Result<Object> {
    match (target, method, args) {
        (Object::Canvas(canvas), ..) => match query(canvas, method, passed, args)? {
            Object::Nothing => draw(canvas, method, passed, args)?,
            result => return Ok(result),
        },
        (Object::Path(path), ..) => build_path!(path, method, args),
        (Object::Gradient(gradient), "addColorStop", [offset, color]) => {
            gradient.add_color_stop(number(offset)?, text(color)?);
        }
        (Object::Pattern(pattern), "setTransform", _) => {
            pattern.set_transform(arg::transform(args)?)
        }
        _ => bail!("unknown method or wrong arguments"),
    }
    Ok(Object::Nothing)
}

/// Calls a method that has a result, if it is one.
fn query(
    canvas: &mut OffscreenCanvas,
    method: &str,
    passed: &Object,
    args: &[Value],
) -> Result<Object> {
    Ok(match (method, passed, args) {
        ("isPointInPath", Object::Path(path), [x, y, fill]) => {
            Object::Answer(canvas.is_point_in_path_of(path, number(x)?, number(y)?, rule(fill)?))
        }
        ("isPointInPath", _, [_, _, fill]) => {
            Object::Answer(spread!(canvas.is_point_in_path(x, y; args, rule(fill)?)))
        }
        ("isPointInStroke", Object::Path(path), [x, y]) => {
            Object::Answer(canvas.is_point_in_stroke_of(path, number(x)?, number(y)?))
        }
        ("isPointInStroke", ..) => Object::Answer(spread!(canvas.is_point_in_stroke(x, y; args))),
        ("createLinearGradient", ..) => {
            Object::Gradient(spread!(canvas.create_linear_gradient(a, b, c, d; args)))
        }
        ("createRadialGradient", ..) => {
            Object::Gradient(spread!(canvas.create_radial_gradient(a, b, c, d, e, f; args)))
        }
        ("createConicGradient", ..) => {
            Object::Gradient(spread!(canvas.create_conic_gradient(a, x, y; args)))
        }
        ("createPattern", Object::Image(image), [how]) => {
            Object::Pattern(canvas.create_pattern(image, arg::repetition(how)?))
        }
        ("getImageData", ..) => {
            let [x, y, width, height] = integers(args)?;
            Object::Data(canvas.get_image_data(x, y, width, height)?)
        }
        _ => Object::Nothing,
    })
}

fn draw(canvas: &mut Canvas, method: &str, passed: &Object, args: &[Value]) -> Result<()> {
    match (method, passed, args) {
        ("save", ..) => canvas.save(),
        ("restore", ..) => canvas.restore(),
        ("reset", ..) => canvas.reset(),
        ("beginPath", ..) => canvas.begin_path(),
        ("translate", ..) => spread!(canvas.translate(x, y; args)),
        ("scale", ..) => spread!(canvas.scale(x, y; args)),
        ("rotate", ..) => spread!(canvas.rotate(angle; args)),
        ("transform", ..) => canvas.transform(arg::transform(args)?),
        ("setTransform", ..) => canvas.set_transform(arg::transform(args)?),
        ("fillRect", ..) => spread!(canvas.fill_rect(x, y, w, h; args)),
        ("strokeRect", ..) => spread!(canvas.stroke_rect(x, y, w, h; args)),
        ("clearRect", ..) => spread!(canvas.clear_rect(x, y, w, h; args)),
        ("fill", Object::Path(path), [fill]) => canvas.fill_path_with_rule(path, rule(fill)?),
        ("fill", _, [fill]) => canvas.fill_with_rule(rule(fill)?),
        ("clip", Object::Path(path), [fill]) => canvas.clip_path_with_rule(path, rule(fill)?),
        ("clip", _, [fill]) => canvas.clip_with_rule(rule(fill)?),
        ("stroke", Object::Path(path), _) => canvas.stroke_path(path),
        ("stroke", ..) => canvas.stroke(),
        ("setLineDash", _, [lengths]) => canvas.set_line_dash(&arg::all_numbers(list(lengths)?)?),
        ("drawImage", Object::Image(image), _) => match arg::all_numbers(args)?[..] {
            [x, y] => canvas.draw_image(image, x, y),
            [x, y, w, h] => canvas.draw_image_scaled(image, x, y, w, h),
            [a, b, c, d, x, y, w, h] => canvas.draw_image_part(image, (a, b, c, d), (x, y, w, h)),
            _ => bail!("wrong number of arguments"),
        },
        ("putImageData", Object::Data(data), [_, _, part @ ..]) => match (integers(args)?, part) {
            ([x, y], []) => canvas.put_image_data(data, x, y),
            ([x, y], _) => canvas.put_image_data_part(data, x, y, integers(part)?),
        },
        _ => build_path!(canvas, method, args),
    }
    Ok(())
}

//! From the values in a trace to the API's types.

use crate::emberloop::{
    Composite, FillRule, Filter, LineCap, LineJoin, Repetition, Transform, Vec2,
};
use anyhow::{Context, Result, bail};
use serde_json::Value;

/// A finite number stays finite, even where `f32` cannot hold it.
pub fn number(value: &Value) -> Result<f32> {
    match (value.as_f64(), value["num"].as_str()) {
        (Some(finite), _) => Ok((finite as f32).clamp(f32::MIN, f32::MAX)),
        (_, Some(name)) => Ok(name.parse()?),
        _ => bail!("{value} is not a number"),
    }
}

pub fn all_numbers(values: &[Value]) -> Result<Vec<f32>> {
    values.iter().map(number).collect()
}

/// The first `N` of `values`.
pub fn numbers<const N: usize>(values: &[Value]) -> Result<[f32; N]> {
    let first = all_numbers(values.get(..N).with_context(|| format!("expected {N} numbers"))?)?;
    Ok(std::array::from_fn(|index| first[index]))
}

pub fn integers<const N: usize>(values: &[Value]) -> Result<[i32; N]> {
    Ok(numbers::<N>(values)?.map(|value| value as i32))
}

pub fn list(value: &Value) -> Result<&[Value]> {
    Ok(value.as_array().with_context(|| format!("{value} is not a list"))?)
}

pub fn text(value: &Value) -> Result<&str> {
    value.as_str().with_context(|| format!("{value} is not a string"))
}

pub fn boolean(value: &Value) -> Result<bool> {
    value.as_bool().with_context(|| format!("{value} is not a boolean"))
}

pub fn transform(values: &[Value]) -> Result<Transform> {
    let [a, b, c, d, e, f] = numbers(values)?;
    Ok(Transform::new(a, b, c, d, e, f))
}

pub fn radii(value: &Value) -> Result<Vec<Vec2>> {
    list(value)?.iter().map(|pair| Ok(numbers::<2>(list(pair)?)?.into())).collect()
}

/// Straight RGBA from runs of `[count, r, g, b, a]`.
pub fn pixels(runs: &Value) -> Result<Vec<u8>> {
    let mut rgba = Vec::new();
    for run in list(runs)? {
        let [count, channels @ ..] = integers::<5>(list(run)?)?;
        rgba.extend(channels.map(|channel| channel as u8).repeat(usize::try_from(count)?));
    }
    Ok(rgba)
}

fn named<T>(value: &Value, choices: impl IntoIterator<Item = (&'static str, T)>) -> Result<T> {
    let found = choices.into_iter().find(|(name, _)| value == name);
    Ok(found.with_context(|| format!("unknown value {value}"))?.1)
}

pub fn rule(value: &Value) -> Result<FillRule> {
    named(value, [("nonzero", FillRule::NonZero), ("evenodd", FillRule::EvenOdd)])
}

pub fn cap(value: &Value) -> Result<LineCap> {
    named(value, [("butt", LineCap::Butt), ("round", LineCap::Round), ("square", LineCap::Square)])
}

pub fn join(value: &Value) -> Result<LineJoin> {
    named(
        value,
        [("miter", LineJoin::Miter), ("round", LineJoin::Round), ("bevel", LineJoin::Bevel)],
    )
}

pub fn composite(value: &Value) -> Result<Composite> {
    named(value, Composite::all().map(|operator| (operator.name(), operator)))
}

pub fn repetition(value: &Value) -> Result<Repetition> {
    use Repetition::{NoRepeat, Repeat, RepeatX, RepeatY};
    named(
        value,
        [("repeat", Repeat), ("repeat-x", RepeatX), ("repeat-y", RepeatY), ("no-repeat", NoRepeat)],
    )
}

/// The filters that CSS text such as `blur(2px) sepia(0.5)` lists.
pub fn filters(css: &str) -> Result<Vec<Filter>> {
    let mut depth = 0;
    let functions = css.split(|character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        character == ')' && depth == 0
    });
    functions
        .map(str::trim)
        .filter(|function| !["", "none"].contains(function))
        .map(filter)
        .collect()
}

fn filter(function: &str) -> Result<Filter> {
    let (name, inside) =
        function.split_once('(').with_context(|| format!("bad filter {function}"))?;
    let amount = |text: &str| -> Result<f32> {
        let digits = text.trim().trim_end_matches(['p', 'x', 'd', 'e', 'g', '%']);
        Ok(digits.parse::<f32>()? / if text.ends_with('%') { 100.0 } else { 1.0 })
    };
    Ok(match name {
        "blur" => Filter::Blur(amount(inside)?),
        "brightness" => Filter::Brightness(amount(inside)?),
        "contrast" => Filter::Contrast(amount(inside)?),
        "grayscale" => Filter::Grayscale(amount(inside)?),
        "hue-rotate" => Filter::HueRotate(amount(inside)?.to_radians()),
        "invert" => Filter::Invert(amount(inside)?),
        "opacity" => Filter::Opacity(amount(inside)?),
        "saturate" => Filter::Saturate(amount(inside)?),
        "sepia" => Filter::Sepia(amount(inside)?),
        "drop-shadow" => {
            let [x, y, blur, color] = inside.splitn(4, ' ').collect::<Vec<_>>()[..] else {
                bail!("bad filter {function}");
            };
            Filter::DropShadow {
                offset: (amount(x)?, amount(y)?).into(),
                blur: amount(blur)?,
                color: color.parse()?,
            }
        }
        _ => bail!("unknown filter {name}"),
    })
}

//! Reads CSS colours exactly as browsers do, including what they refuse.
//!
//! The `color` crate supplies the names and the newer colour spaces. `rgb()` and `hsl()` are read
//! here, since it is looser than browsers about some forms of them and stricter about others.

use crate::Color;

pub(crate) fn parse(text: &str) -> Option<Color> {
    if let Some(color) = text.strip_prefix('#').and_then(hex) {
        return Some(color);
    }
    // Drawing code sets a colour for each shape, so the usual forms take no allocation.
    let text = text.trim_ascii();
    if text.bytes().any(|byte| byte.is_ascii_uppercase()) || text.contains("grey") {
        return parse(&text.to_ascii_lowercase().replace("grey", "gray"));
    } else if let Some(digits) = text.strip_prefix('#') {
        return hex(digits);
    }
    let color = match text.split_once('(') {
        Some(("rgb" | "rgba", rest)) => rgb(arguments(rest)?)?,
        Some(("hsl" | "hsla", rest)) => hsl(arguments(rest)?)?,
        _ => {
            let parsed = color::parse_color(text).ok()?;
            let [r, g, b, a] = parsed.to_alpha_color::<color::Srgb>().components;
            Color::rgba(r, g, b, a)
        }
    };
    let [r, g, b, a] = color.to_rgba8();
    Some(Color::rgba8(r, g, b, a))
}

#[inline]
fn hex(digits: &str) -> Option<Color> {
    const NO_DIGIT: u8 = 16;
    const VALUES: [u8; 256] = {
        let (mut values, mut value) = ([NO_DIGIT; 256], 0);
        while value < 16 {
            let digit = b"0123456789abcdef"[value as usize];
            (values[digit as usize], values[digit.to_ascii_uppercase() as usize]) = (value, value);
            value += 1;
        }
        values
    };
    let pairs = match *digits.as_bytes() {
        [r, g, b] => [[r; 2], [g; 2], [b; 2], *b"ff"],
        [r, g, b, a] => [[r; 2], [g; 2], [b; 2], [a; 2]],
        [a, b, c, d, e, f] => [[a, b], [c, d], [e, f], *b"ff"],
        [a, b, c, d, e, f, g, h] => [[a, b], [c, d], [e, f], [g, h]],
        _ => return None,
    };
    let (mut channels, mut all) = (0, 0);
    for (shift, pair) in [0, 8, 16, 24].into_iter().zip(pairs) {
        let (high, low) = (VALUES[usize::from(pair[0])], VALUES[usize::from(pair[1])]);
        (channels, all) = (channels | u32::from(high << 4 | low) << shift, all | high | low);
    }
    let [r, g, b, a] = u32::to_le_bytes(channels);
    (all < NO_DIGIT).then(|| Color::rgba8(r, g, b, a))
}

#[derive(Clone, Copy)]
struct Value<'a> {
    number: f64,
    unit: &'a str,
}

impl Value<'_> {
    /// A percentage, or a plain number out of `whole`, as a fraction from 0 to 1.
    fn fraction(self, whole: f64) -> Option<f32> {
        let whole = match self.unit {
            "%" => 100.0,
            "" => whole,
            _ => return None,
        };
        Some((self.number / whole).clamp(0.0, 1.0) as f32)
    }
}

struct Arguments<'a> {
    channels: [Value<'a>; 3],
    alpha: f32,
    /// The older form, which is stricter about units.
    has_commas: bool,
}

fn arguments(text: &str) -> Option<Arguments<'_>> {
    // The end of the text closes a bracket that is still open.
    let text = text.strip_suffix(')').unwrap_or(text);
    let has_commas = text.contains(',');
    let (parts, alpha) = if has_commas {
        let mut parts = text.split(',');
        let [first, second, third, alpha, more] = std::array::from_fn(|_| parts.next());
        ([first, second, third, more], alpha)
    } else {
        let (channels, alpha) = text.split_once('/').map_or((text, None), |(c, a)| (c, Some(a)));
        let mut parts = channels.split_ascii_whitespace();
        (std::array::from_fn(|_| parts.next()), alpha)
    };
    let read = |part| match str::trim(part) {
        "none" if !has_commas => Some(Value { number: 0.0, unit: "" }),
        part => value(part),
    };
    let [Some(first), Some(second), Some(third), None] = parts else { return None };
    let alpha = alpha.map_or(Some(1.0), |alpha| read(alpha)?.fraction(1.0))?;
    Some(Arguments { channels: [read(first)?, read(second)?, read(third)?], alpha, has_commas })
}

fn value(text: &str) -> Option<Value<'_>> {
    let digits = text.trim_end_matches(|c: char| c.is_ascii_lowercase() || c == '%');
    // Rust reads "1." and "1.e2", but CSS wants a digit after the point.
    let is_css = !digits.ends_with('.') && !digits.contains(".e");
    Some(Value { number: digits.parse().ok().filter(|_| is_css)?, unit: &text[digits.len()..] })
}

fn rgb(Arguments { channels: [r, g, b], alpha, has_commas }: Arguments) -> Option<Color> {
    if has_commas && (r.unit != g.unit || g.unit != b.unit) {
        return None;
    }
    Some(Color::rgba(r.fraction(255.0)?, g.fraction(255.0)?, b.fraction(255.0)?, alpha))
}

fn hsl(
    Arguments { channels: [hue, saturation, lightness], alpha, has_commas }: Arguments,
) -> Option<Color> {
    let turn = match hue.unit {
        "" | "deg" => 360.0,
        "grad" => 400.0,
        "rad" => std::f64::consts::TAU,
        "turn" => 1.0,
        _ => return None,
    };
    if has_commas && (saturation.unit != "%" || lightness.unit != "%") {
        return None;
    }
    let degrees =
        if hue.number.is_finite() { hue.number.rem_euclid(turn) * (360.0 / turn) } else { 0.0 };
    Some(
        Color::hsl_degrees(degrees as f32, saturation.fraction(100.0)?, lightness.fraction(100.0)?)
            .with_alpha(alpha),
    )
}

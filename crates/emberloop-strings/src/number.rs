//! Numbers as a message shows them, which is also what decides their plural form.

use intl_pluralrules::operands::PluralOperands;

/// The most digits after the point. With more, a fraction would not fit the plural rules' integers.
pub const MAX_DIGITS: usize = 15;

/// The options of Fluent's `NUMBER`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub least_digits: Option<usize>,
    pub most_digits: Option<usize>,
    pub is_ordinal: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub value: f64,
    /// A score can have more digits than `value` holds.
    whole: Option<i128>,
    pub style: Style,
}

impl Number {
    pub fn whole(whole: i128) -> Self {
        Self { whole: Some(whole), ..Self::real(whole as f64) }
    }

    pub fn real(value: f64) -> Self {
        Self { value, whole: None, style: Style::default() }
    }

    /// A number in a file keeps the digits that it was written with.
    pub fn literal(text: &str) -> Self {
        let digits = text.split_once('.').map(|(_, fraction)| fraction.len().min(MAX_DIGITS));
        let style = Style { least_digits: digits, ..Style::default() };
        Self { value: text.parse().unwrap_or(f64::NAN), whole: text.parse().ok(), style }
    }

    /// Up to three digits follow the point, unless the style says otherwise.
    pub fn text(&self) -> String {
        let least = self.style.least_digits.unwrap_or(0);
        match self.whole {
            Some(whole) if least == 0 => return whole.to_string(),
            Some(whole) => return format!("{whole}.{:0<least$}", ""),
            None => {}
        }
        let most = self.style.most_digits.unwrap_or(3).max(least);
        // A half goes away from zero, as with `Intl.NumberFormat`. Rust would take it to the even digit.
        let is_half = (self.value * (1u32 << most) as f64).fract().abs() == 0.5;
        let value =
            if is_half { self.value.abs().next_up().copysign(self.value) } else { self.value };
        let mut text = format!("{value:.most$}");
        if let Some(point) = text.find('.') {
            let digits = text[point + 1..].trim_end_matches('0').len().max(least);
            text.truncate(if digits == 0 { point } else { point + 1 + digits });
        }
        if text.starts_with('-') && text.bytes().all(|byte| b"-0.".contains(&byte)) {
            text.remove(0);
        }
        text
    }

    pub fn operands(&self) -> Option<PluralOperands> {
        let text = self.value.is_finite().then(|| self.text())?;
        let mut operands = PluralOperands::try_from(&*text).ok()?;
        if let Some(whole) = self.whole {
            operands.i = u64::try_from(whole.unsigned_abs()).ok()?;
        }
        Some(operands)
    }
}

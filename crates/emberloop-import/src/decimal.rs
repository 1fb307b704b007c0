//! Numbers as editors write them, which is in the locale of the machine that they ran on.

use crate::Read;
use emberloop_core::text::brief;

/// Reads `0.5` or `0,5`. `1,500` could be a thousand times as much, and so is read only if the
/// file `has_commas` elsewhere.
pub(crate) fn parse(text: &str, has_commas: impl FnOnce() -> bool) -> Read<f64> {
    if could_be_thousands(text) && !has_commas() {
        let (small, large) = (text.replace(',', "."), text.replace(',', ""));
        return Err(format!("is {text:?}, which could be {small} or {large}; write one of those"));
    }
    let number = text.replacen(',', ".", 1).parse();
    number.map_err(|_| format!("must be a number such as 1.5, not {:?}", brief(text)))
}

/// Whether it is a number whose comma can only be a decimal one.
pub(crate) fn has_comma(text: &str) -> bool {
    text.contains(',') && parse(text, || false).is_ok()
}

fn could_be_thousands(text: &str) -> bool {
    let digits = text.strip_prefix(['-', '+']).unwrap_or(text);
    digits.split_once(',').is_some_and(|(whole, rest)| {
        (1..=3).contains(&whole.len())
            && rest.len() == 3
            && !whole.starts_with('0')
            && whole.bytes().chain(rest.bytes()).all(|byte| byte.is_ascii_digit())
    })
}

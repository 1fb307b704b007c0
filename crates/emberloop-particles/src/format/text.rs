//! From a file's bytes to text, and what to say of a mistake in its syntax.

use crate::check::{EffectError, limits};
pub(super) use emberloop_core::text::place;
use emberloop_core::text::{self, NotText};

#[inline]
pub(super) fn decode(bytes: &[u8]) -> Result<String, EffectError> {
    if bytes.is_empty() {
        return Err(EffectError { place: None, message: "the file is empty".into() });
    }
    if bytes.len() > limits::FILE {
        let message = format!("an effect file may be at most {} MiB", limits::FILE >> 20);
        return Err(EffectError { place: None, message });
    }
    text::decode(bytes)
        .map_err(|error| EffectError { place: Some(error.place), message: NotText::CAUSE.into() })
}

/// A syntax error's message, naming any look-alike that a Chinese keyboard or a word processor
/// has put on that line.
#[inline]
pub(super) fn explain(text: &str, at: usize, message: &str) -> String {
    const LOOK_ALIKES: [(&str, &str); 9] = [
        ("“”„＂", "`\"`"),
        ("‘’", "`'`"),
        ("，、", "`,`"),
        ("＝", "`=`"),
        ("【［", "`[`"),
        ("】］", "`]`"),
        ("。．", "`.`"),
        ("−–—－", "`-`"),
        ("\u{a0}\u{3000}", "space"),
    ];
    let line = text.lines().nth(place(text, at).0 as usize - 1).unwrap_or_default();
    let code = line.split(" #").next().unwrap_or_default();
    let stray = code.chars().find_map(|typed| {
        LOOK_ALIKES.iter().find(|(fancy, _)| fancy.contains(typed)).map(|(_, plain)| (typed, plain))
    });
    let advice = match stray {
        _ if line.trim_start().starts_with("```") => "; remove the Markdown fence".into(),
        Some((typed, plain)) => {
            format!("; for `{typed}` (U+{:04X}), write a plain {plain}", u32::from(typed))
        }
        None => String::new(),
    };
    format!("this is not valid TOML: {message}{advice}")
}

//! From a file's bytes to text, and from a place in that text to a line and column.

use crate::effect::EffectError;
use crate::effect::check::limits;

/// Reads UTF-8, or the UTF-16 that Windows tools write, with any kind of line ending.
pub(super) fn decode(bytes: &[u8]) -> Result<String, EffectError> {
    let refuse = |place, message: String| EffectError { place, message };
    if bytes.len() > limits::FILE {
        let most = limits::FILE >> 20;
        return Err(refuse(None, format!("an effect file may be at most {most} MiB")));
    }
    let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit)))
            .map_err(|_| refuse(None, "the file is damaged UTF-16; save it as UTF-8".into()))
    };
    let text = match bytes {
        [0xff, 0xfe, ..] | [1..=255, 0, _, 0, ..] => wide(bytes, u16::from_le_bytes)?,
        [0xfe, 0xff, ..] | [0, 1..=255, 0, ..] => wide(bytes, u16::from_be_bytes)?,
        _ => String::from_utf8(bytes.to_vec()).map_err(|error| {
            let good = String::from_utf8_lossy(&bytes[..error.utf8_error().valid_up_to()]);
            let message = "this is not UTF-8 text; save the file in that encoding".into();
            refuse(Some(place(&good, good.len())), message)
        })?,
    };
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']);
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

/// The line and column, each from 1, of the byte `at`.
pub(super) fn place(text: &str, at: usize) -> (u32, u32) {
    let (mut line, mut column) = (1, 1);
    for (_, character) in text.char_indices().take_while(|(start, _)| *start < at) {
        (line, column) = if character == '\n' { (line + 1, 1) } else { (line, column + 1) };
    }
    (line, column)
}

/// A syntax error's message, naming any look-alike that a Chinese keyboard or a word processor
/// has put on that line.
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

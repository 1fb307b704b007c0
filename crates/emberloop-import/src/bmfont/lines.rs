//! The text form: on each line a tag, and then `key=value` pairs.

use super::description::{Description, Record};
use crate::Read;

pub(super) fn read(text: &str) -> Read<Description> {
    let (mut description, mut pairs) = (Description::default(), Vec::new());
    for (number, line) in (1..).zip(text.lines()) {
        let (tag, mut rest) = word(line.trim_start());
        pairs.clear();
        while let Some((before, after)) = rest.split_once('=') {
            let found;
            (found, rest) = value(after);
            pairs.push((before.split_whitespace().next_back().unwrap_or_default(), found));
        }
        description.add(tag, Record(&pairs), number)?;
    }
    Ok(description)
}

/// What comes before the first white space, and the rest.
fn word(text: &str) -> (&str, &str) {
    text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()))
}

/// The value after an `=`, and the rest of the line.
fn value(text: &str) -> (&str, &str) {
    let start = text.trim_start();
    if let Some(quoted) = start.strip_prefix('"') {
        // Tools write a quotation mark as `"""` or `"\""`, so only one at a word's end closes.
        let closes = |at: &usize| quoted[at + 1..].chars().next().is_none_or(char::is_whitespace);
        let end = quoted.match_indices('"').map(|(at, _)| at).find(closes);
        return end.map_or((quoted, ""), |end| (&quoted[..end], &quoted[end + 1..]));
    }
    match word(start) {
        // As in `charset= unicode=1`.
        (next, _) if start.len() < text.len() && next.contains('=') => ("", start),
        found => found,
    }
}

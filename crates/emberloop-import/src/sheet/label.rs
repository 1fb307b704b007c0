//! What the name of an Aseprite frame says of it.
//!
//! The usual name is `title (layer) #tag 3.aseprite`. The layer and the tag are there only if the
//! export was of one, or split by them, and the number counts from the start of that tag or of the
//! timeline, through frames that were left out as empty. Users also write formats of their own.

use super::tags::Tag;
use std::collections::BTreeMap;

const SEPARATORS: [char; 6] = [' ', '_', '-', '#', '/', '.'];
/// The most words in a tag's name that is looked for.
const MAX_WORDS: usize = 16;

pub(super) struct Label<'a> {
    /// All but the number and the extension.
    pub stem: &'a str,
    /// What comes before the tag in the stem, and the tag, if the stem ends in one.
    pub tagged: Option<(&'a str, &'a Tag<'a>)>,
    /// Whether a `#` marks that as a tag, so that it is no title which happens to match.
    pub is_marked: bool,
    pub number: Option<usize>,
    /// Whether it ends as Aseprite's own names do.
    pub is_usual: bool,
}

impl<'a> Label<'a> {
    pub fn read(name: &'a str, tags: &BTreeMap<&str, &'a Tag<'a>>) -> Self {
        let is_extension = |end: &str| end.bytes().all(|byte| byte.is_ascii_alphabetic());
        let (body, extension) =
            name.rsplit_once('.').filter(|(_, end)| is_extension(end)).unwrap_or((name, ""));
        let is_usual = ["ase", "aseprite"].iter().any(|end| extension.eq_ignore_ascii_case(end));
        let label = |stem: &'a str, number| {
            let found = final_tag(stem, tags);
            Self {
                stem,
                tagged: found.map(|(before, tag)| (before.trim_end_matches(SEPARATORS), tag)),
                is_marked: found.is_some_and(|(before, _)| before.ends_with('#')),
                number,
                is_usual,
            }
        };
        // A tag of one frame gives it no number, and may itself end in digits.
        let whole = label(body, Some(0));
        if whole.is_marked && whole.tagged.is_some_and(|(_, tag)| tag.span.len() == 1) {
            return whole;
        }
        let stem = body.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let number = body[stem.len()..].parse::<u32>().ok().map(|number| number as usize);
        label(stem.strip_suffix(SEPARATORS).unwrap_or(stem), number)
    }
}

/// The tag whose name is the last words of `text`, with what is before it. Of several it is the one
/// after a `#`, or else the longest.
fn final_tag<'a>(
    text: &'a str,
    tags: &BTreeMap<&str, &'a Tag<'a>>,
) -> Option<(&'a str, &'a Tag<'a>)> {
    let starts = text.rmatch_indices(SEPARATORS).map(|(at, _)| at + 1).take(MAX_WORDS).chain([0]);
    let found = starts.filter_map(|start| Some((&text[..start], *tags.get(&text[start..])?)));
    found.filter(|(_, tag)| !tag.name.is_empty()).max_by_key(|(before, _)| before.ends_with('#'))
}

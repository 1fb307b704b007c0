//! What the providers need to know of characters.

use std::ops::Range;
use unicode_linebreak::{BreakClass, break_property};

/// Whether it takes no room and shows nothing: Unicode's default ignorable characters.
pub fn is_ignorable(character: char) -> bool {
    matches!(
        character,
        '\u{ad}'
            | '\u{34f}'
            | '\u{61c}'
            | '\u{180b}'..='\u{180f}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{fe00}'..='\u{fe0f}'
            | '\u{feff}'
            | '\u{e0000}'..='\u{e0fff}'
    )
}

/// Whether its script changes or moves letters by their neighbours, as Arabic and Devanagari do.
pub fn is_contextual(character: char) -> bool {
    !character.is_numeric()
        && matches!(
            character,
            '\u{600}'..='\u{dff}'
                | '\u{f00}'..='\u{109f}'
                | '\u{1780}'..='\u{18af}'
                | '\u{1900}'..='\u{1c4f}'
                | '\u{a800}'..='\u{aaff}'
                | '\u{fb50}'..='\u{fdff}'
                | '\u{fe70}'..='\u{fefc}'
        )
}

/// Whether it is of a right-to-left script, or turns the text that way.
pub fn is_right_to_left(character: char) -> bool {
    matches!(
        character,
        '\u{590}'..='\u{8ff}'
            | '\u{200f}'
            | '\u{202b}'
            | '\u{202e}'
            | '\u{2067}'
            | '\u{fb1d}'..='\u{fdff}'
            | '\u{fe70}'..='\u{fefc}'
            | '\u{10800}'..='\u{10fff}'
            | '\u{1e800}'..='\u{1efff}'
    )
}

/// Whether it belongs to the character before it, as an accent or a skin tone does.
fn extends(character: char) -> bool {
    use BreakClass::*;
    match break_property(character.into()) {
        CombiningMark | ZeroWidthJoiner | EmojiModifier | HangulVJamo | HangulTJamo => true,
        // The marks of Thai, Lao, Burmese and Khmer share a class with their letters.
        ComplexContext => matches!(
            u32::from(character),
            0xe31 | 0xe33..=0xe3a | 0xe47..=0xe4e | 0xeb1 | 0xeb3..=0xebc | 0xec8..=0xece
                | 0x102b..=0x103e | 0x17b4..=0x17d3
        ),
        _ => false,
    }
}

/// The bytes of each thing that a reader takes for one character.
pub fn clusters(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_flag_letter = |c: char| ('\u{1f1e6}'..='\u{1f1ff}').contains(&c);
    let mut rest = text.char_indices().peekable();
    std::iter::from_fn(move || {
        let (start, mut last) = rest.next()?;
        if is_flag_letter(last) {
            rest.next_if(|&(_, next)| is_flag_letter(next));
        }
        while let Some((_, next)) = rest.next_if(|&(_, next)| last == '\u{200d}' || extends(next)) {
            last = next;
        }
        Some(start..rest.peek().map_or(text.len(), |&(at, _)| at))
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn accents_flags_and_joined_emoji_stay_whole() {
        let each = ["a", "e\u{301}", "🇨🇳", "🇯🇵", "👩🏽\u{200d}🚀", "1\u{fe0f}\u{20e3}", "ที่", "你"];
        let text = each.concat();
        assert_eq!(Vec::from_iter(super::clusters(&text).map(|bytes| &text[bytes])), each);
    }
}

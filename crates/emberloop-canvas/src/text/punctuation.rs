//! Punctuation that Chinese and Japanese share with Latin text, but draw wider or higher.

use std::ops::Range;

/// Whether it is a Chinese character, kana, or punctuation that only those scripts use.
pub fn is_chinese(character: char) -> bool {
    matches!(
        character,
        '\u{2e80}'..='\u{312f}'
            | '\u{3400}'..='\u{9fff}'
            | '\u{f900}'..='\u{faff}'
            | '\u{ff01}'..='\u{ff9f}'
            | '\u{20000}'..='\u{3ffff}'
    )
}

fn is_shared(character: char) -> bool {
    matches!(character, '“' | '”' | '‘' | '’' | '…' | '—' | '·')
}

/// The bytes of the shared marks that take their Chinese forms, in order.
///
/// A mark does if the nearest letter on either side of it in its paragraph is Chinese, and two
/// quotation marks that make a pair go together. With no letter to go by, `language` decides.
/// `is_in_chinese` says that the text is cut from Chinese, so that all of them do.
pub(super) fn chinese_marks(
    text: &str,
    language: Option<&str>,
    is_in_chinese: bool,
) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    if text.contains(is_shared) {
        let is_named = |tag: &str| {
            let primary = tag.split(['-', '_']).next().unwrap_or(tag);
            ["zh", "ja"].iter().any(|known| primary.eq_ignore_ascii_case(known))
        };
        let mut start = 0;
        for paragraph in text.split_inclusive('\n') {
            let marks = marks_of(paragraph, language.is_some_and(is_named));
            let chosen = marks.into_iter().filter(|mark| mark.is_chinese || is_in_chinese);
            found
                .extend(chosen.map(|mark| start + mark.at..start + mark.at + mark.sign.len_utf8()));
            start += paragraph.len();
        }
    }
    found
}

struct Mark {
    at: usize,
    sign: char,
    is_chinese: bool,
}

fn marks_of(paragraph: &str, is_chinese_by_default: bool) -> Vec<Mark> {
    let is_latin = |c: char| c.is_alphabetic() && !is_chinese(c);
    let (mut marks, mut since_letter, mut last_letter) = (Vec::<Mark>::new(), 0, None);
    for (at, sign) in paragraph.char_indices() {
        if is_shared(sign) {
            // As in "don’t" and "col·lecció", it is then part of a word.
            let is_in_word = matches!(sign, '’' | '·')
                && paragraph[..at].ends_with(is_latin)
                && paragraph[at + sign.len_utf8()..].starts_with(is_latin);
            if !is_in_word {
                marks.push(Mark { at, sign, is_chinese: last_letter.is_some_and(is_chinese) });
            }
        } else if is_chinese(sign) || is_latin(sign) {
            marks[since_letter..].iter_mut().for_each(|mark| mark.is_chinese |= is_chinese(sign));
            (since_letter, last_letter) = (marks.len(), Some(sign));
        }
    }
    // Only Chinese doubles its ellipsis and its dash.
    let has_chinese = paragraph.contains(is_chinese);
    let is_all = last_letter.is_none() && (is_chinese_by_default || paragraph.contains("……"));
    let mut open = [Vec::new(), Vec::new()];
    for index in 0..marks.len() {
        let sign = marks[index].sign;
        let quotes = &mut open[usize::from(matches!(sign, '‘' | '’'))];
        let partner = match sign {
            '“' | '‘' => {
                quotes.push(index);
                None
            }
            '”' | '’' => quotes.pop(),
            _ => index.checked_sub(1).filter(|&before| {
                (marks[before].sign, marks[before].at + sign.len_utf8()) == (sign, marks[index].at)
            }),
        };
        marks[index].is_chinese |= is_all;
        if let Some(partner) = partner {
            let is_doubled = has_chinese && matches!(sign, '…' | '—');
            let either = marks[index].is_chinese || marks[partner].is_chinese || is_doubled;
            (marks[index].is_chinese, marks[partner].is_chinese) = (either, either);
        }
    }
    marks
}

//! The tags of rich text.

use emberloop_core::Color;
use std::ops::Range;

/// What stands in the text for an icon: Unicode's object replacement character.
const ICON: char = '\u{fffc}';
/// No tag is longer, so a text of nothing but `[` takes linear time.
const MAX_TAG: usize = 80;

/// A stretch of text that has one look.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Span {
    pub bytes: Range<usize>,
    pub color: Option<Color>,
    pub is_bold: bool,
    pub is_italic: bool,
    pub icon: Option<String>,
}

pub(super) fn plain(text: String) -> (String, Vec<Span>) {
    let span = Span { bytes: 0..text.len(), ..Span::default() };
    (text, vec![span])
}

/// The text without its tags, and spans that cover it. What is no tag stays text.
pub(super) fn parse(markup: &str) -> (String, Vec<Span>) {
    let (mut text, mut spans) = (String::new(), Vec::<Span>::new());
    let (mut colors, mut bold, mut italic) = (Vec::new(), 0u32, 0u32);
    let mut rest = markup;
    while let Some(first) = rest.chars().next() {
        let end = rest.bytes().take(MAX_TAG).position(|byte| byte == b']');
        let tag = end.filter(|_| first == '[').map_or("", |end| &rest[1..end]);
        let color = tag.strip_prefix("color=").and_then(|css| css.parse::<Color>().ok());
        let icon = tag.strip_prefix("icon=").filter(|name| !name.contains('['));
        let mut length = tag.len() + 2;
        let mut shown = None;
        match tag {
            "b" => bold += 1,
            "i" => italic += 1,
            "/b" if bold > 0 => bold -= 1,
            "/i" if italic > 0 => italic -= 1,
            "/color" if !colors.is_empty() => _ = colors.pop(),
            _ if color.is_some() => colors.extend(color),
            _ if icon.is_some() => shown = Some(ICON),
            _ => {
                length = if rest.starts_with("[[") { 2 } else { first.len_utf8() };
                shown = Some(first);
            }
        }
        rest = &rest[length..];
        let Some(shown) = shown else { continue };
        let start = text.len();
        text.push(shown);
        let look = (colors.last().copied(), bold > 0, italic > 0);
        let goes_on = |last: &&mut Span| {
            icon.is_none()
                && last.icon.is_none()
                && (last.color, last.is_bold, last.is_italic) == look
        };
        match spans.last_mut().filter(goes_on) {
            Some(last) => last.bytes.end = text.len(),
            None => {
                let ((color, is_bold, is_italic), icon) = (look, icon.map(str::to_owned));
                spans.push(Span { bytes: start..text.len(), color, is_bold, is_italic, icon });
            }
        }
    }
    (text, spans)
}

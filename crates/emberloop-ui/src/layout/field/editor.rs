//! One line of text with a selection and a composition, and the edits that can be made to it.

use emberloop_canvas::text::is_chinese;
use emberloop_canvas::text::unicode::clusters;
use emberloop_core::StateHash;
use emberloop_core::text_entry::{Keyboard, TextState};
use std::ops::Range;

pub(super) const MAX_CHARACTERS: usize = 1000;
/// Room for that many emoji. One character can otherwise have any number of accents.
const MAX_BYTES: usize = 32 << 10;
const MAX_COMPOSITION_BYTES: usize = 1024;

#[derive(Clone, Debug, StateHash)]
pub(super) struct Editor {
    pub state: TextState,
    pub max_characters: usize,
    pub keyboard: Keyboard,
}

/// The nearest boundary of a `char` that is at or before `at`.
fn floor(text: &str, at: usize) -> usize {
    (0..=at.min(text.len())).rfind(|at| text.is_char_boundary(*at)).unwrap_or(0)
}

impl Editor {
    pub fn selection(&self) -> Range<usize> {
        let TextState { anchor, caret, .. } = self.state;
        anchor.min(caret)..anchor.max(caret)
    }

    pub fn is_composing(&self) -> bool {
        !self.state.composing.is_empty()
    }

    pub fn select(&mut self, anchor: usize, caret: usize) {
        (self.state.anchor, self.state.caret) = (anchor, caret);
    }

    /// Puts as much of `text` as is allowed in place of the composition, or else the selection.
    pub fn insert(&mut self, text: &str) {
        let bytes = self.remove_target();
        let TextState { text: own, .. } = &self.state;
        let text = self.cleaned(&text[..floor(text, MAX_BYTES.saturating_sub(own.len()))]);
        let room = self.max_characters.saturating_sub(clusters(own).count());
        let text = &text[..clusters(&text).take(room).last().map_or(0, |last| last.end)];
        self.state.text.insert_str(bytes, text);
        self.select(bytes + text.len(), bytes + text.len());
    }

    /// A composition is not held to the limit, since pinyin is longer than what it spells.
    pub fn compose(&mut self, text: &str, caret: usize) {
        if text.is_empty() && !self.is_composing() {
            return;
        }
        let start = self.remove_target();
        let text = text[..floor(text, MAX_COMPOSITION_BYTES)].replace(char::is_control, "");
        self.state.text.insert_str(start, &text);
        self.state.composing = if text.is_empty() { 0..0 } else { start..start + text.len() };
        self.select(start + floor(&text, caret), start + floor(&text, caret));
    }

    /// Keeps the composition as it stands.
    pub fn commit(&mut self) {
        if self.is_composing() {
            let composed = self.state.text[self.state.composing.clone()].to_owned();
            self.insert(&composed);
        }
    }

    /// Takes the state of a host's field, as far as it is allowed. Gives whether all of it was.
    pub fn replace(&mut self, wanted: &TextState) -> bool {
        let text = &wanted.text;
        let [anchor, caret, start, end] =
            [wanted.anchor, wanted.caret, wanted.composing.start, wanted.composing.end]
                .map(|at| floor(text, at));
        // What is new ends at the caret, and that is where an excess is cut.
        let (start, end) = if start < end { (start, end) } else { (caret, caret) };
        self.state = TextState::default();
        self.insert(&text[end..]);
        self.select(0, 0);
        self.insert(&text[..start]);
        self.compose(&text[start..end], caret.saturating_sub(start));
        let is_whole = self.state.text == *text;
        if is_whole {
            self.select(anchor, caret);
        }
        is_whole
    }

    /// The place one character or word from the caret.
    pub fn step(&self, is_forward: bool, by_word: bool) -> usize {
        let TextState { text, caret, .. } = &self.state;
        let all = Vec::from_iter(clusters(text));
        let mut ahead = match is_forward {
            true => Vec::from_iter(all.iter().filter(|c| c.end > *caret).map(|c| (c.start, c.end))),
            false => Vec::from_iter(
                all.iter().rev().filter(|c| c.start < *caret).map(|c| (c.start, c.start)),
            ),
        }
        .into_iter()
        .map(|(start, place)| (kind(&text[start..]), place))
        .skip_while(|(kind, _)| by_word && *kind == Kind::Space);
        let Some((first, place)) = ahead.next() else {
            return if is_forward { text.len() } else { 0 };
        };
        let same = ahead.take_while(|(kind, _)| by_word && *kind == first);
        same.last().map_or(place, |(_, place)| place)
    }

    /// Selects the characters of one kind around `at`.
    pub fn select_word(&mut self, at: usize) {
        let text = &self.state.text;
        let all = Vec::from_iter(clusters(text));
        let mut words = all.chunk_by(|a, b| kind(&text[a.start..]) == kind(&text[b.start..]));
        if let Some(word) = words.rfind(|word| word[0].start <= at) {
            self.select(word[0].start, word[word.len() - 1].end);
        }
    }

    /// Removes the composition, or else the selection, and gives where that began.
    fn remove_target(&mut self) -> usize {
        let bytes =
            if self.is_composing() { self.state.composing.clone() } else { self.selection() };
        self.state.composing = 0..0;
        self.state.text.replace_range(bytes.clone(), "");
        bytes.start
    }

    fn cleaned(&self, text: &str) -> String {
        if self.keyboard == Keyboard::Digits {
            // A Chinese keyboard may type full-width ones.
            let digit = |c: char| c.to_digit(10).or((c as u32).checked_sub('０' as u32));
            return text.chars().filter_map(|c| char::from_digit(digit(c)?, 10)).collect();
        }
        let is_break = |c| matches!(c, '\t'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
        let parts = Vec::from_iter(text.split(is_break).filter(|part| !part.is_empty()));
        parts.join(" ").replace(char::is_control, "")
    }
}

#[derive(PartialEq)]
enum Kind {
    Space,
    Chinese,
    Letter,
    Other,
}

/// That of the first character.
fn kind(text: &str) -> Kind {
    match text.chars().next().unwrap_or(' ') {
        c if c.is_whitespace() => Kind::Space,
        c if !c.is_alphanumeric() => Kind::Other,
        c if is_chinese(c) => Kind::Chinese,
        _ => Kind::Letter,
    }
}

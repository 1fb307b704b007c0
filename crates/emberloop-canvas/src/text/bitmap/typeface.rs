//! A bitmap font, ready to draw. Its lengths are its own pixels.

use super::cut::{Cut, Tone, settle_tones};
use super::masks::Masks;
use super::outline::outline;
use super::sheets::{Place, pack};
use super::{BitmapProvider, Erased, Handle};
use crate::text::Layouts;
use crate::text::font_file::Contents;
use crate::{Font, FontFile, Image};
use emberloop_core::{Successor, Vec2};
use kurbo::PathEl;
use std::sync::{Arc, Mutex, OnceLock};

/// What a [`Typeface`] is made from. Lengths are pixels of its pictures.
pub struct Design {
    /// The name in its file, which other fonts may have too.
    pub face: String,
    /// A hash of its files, which tells it from those.
    pub fingerprint: u64,
    /// The size at which its pictures are not scaled. It is above 0.
    pub size: f32,
    /// From the top of one line to that of the next. It is above 0.
    pub line_height: f32,
    /// From the top of a line to its baseline.
    pub base: f32,
    /// Of two for one character, the later counts.
    pub characters: Vec<Character>,
    /// What to add between two characters. Of two for one pair, the later counts.
    pub kerning: Vec<([char; 2], f32)>,
}

/// One glyph of a [`Design`].
pub struct Character {
    /// `None` is what stands for a character that no font has.
    pub character: Option<char>,
    /// Its picture, if it shows anything.
    pub cut: Option<Cut>,
    /// From the pen, at the top of the line, to the corner of the area that was cut.
    pub offset: Vec2,
    /// How far it moves the pen.
    pub advance: f32,
}

/// A bitmap font.
pub struct Typeface {
    /// A name that no other font has.
    pub(super) family: Arc<str>,
    pub(super) face: Arc<str>,
    pub(crate) size: f32,
    pub(super) line_height: f32,
    pub(super) base: f32,
    /// Both are sorted by their keys.
    letters: Vec<(Option<char>, Letter)>,
    kerning: Vec<([char; 2], f32)>,
    pub(crate) pictures: Vec<Picture>,
    pub(crate) sheets: Vec<Image>,
    pub(crate) masks: Mutex<Masks>,
    newer: Successor<Arc<Self>>,
}

#[derive(Clone, Copy)]
pub(super) struct Letter {
    pub picture: Option<usize>,
    pub advance: f32,
}

pub(crate) struct Picture {
    pub place: Place,
    /// From the pen, on the baseline, to the corner of its ink. It is whole pixels.
    pub corner: Vec2,
    pub tone: Tone,
    outline: OnceLock<Vec<PathEl>>,
}

impl Typeface {
    /// `newer` leads to the font that replaces it when its files are reloaded.
    pub fn new(design: Design, newer: Successor<Arc<Self>>) -> Self {
        let Design { face, fingerprint, size, line_height, base, mut characters, kerning } = design;
        settle_tones(&mut Vec::from_iter(characters.iter_mut().flat_map(|one| &mut one.cut)));
        let cuts = characters.iter().flat_map(|one| &one.cut);
        let (sheets, places) = pack(&Vec::from_iter(cuts.map(|cut| &cut.pixmap)));
        let (base, mut pictures, mut letters) = (base.round(), Vec::new(), Vec::new());
        for Character { character, cut, offset, advance } in characters {
            let picture = cut.map(|Cut { margin: [left, top], tone, .. }| {
                let corner = offset.round() + Vec2::new(left as f32, top as f32 - base);
                let place = places[pictures.len()];
                pictures.push(Picture { place, corner, tone, outline: OnceLock::new() });
                pictures.len() - 1
            });
            letters.push((character, Letter { picture, advance }));
        }
        add_spaces(&mut letters, line_height);
        let plain = String::from_iter(face.chars().filter(|c| c.is_alphanumeric()).take(32));
        Self {
            family: format!("{plain}-{fingerprint:016x}").into(),
            face: face.into(),
            size,
            line_height,
            base,
            letters: table(letters),
            kerning: table(kerning),
            pictures,
            sheets,
            masks: Mutex::new(Masks::new()),
            newer,
        }
    }

    /// Itself, unless its files have been reloaded.
    pub(super) fn latest(self: &Arc<Self>) -> &Arc<Self> {
        self.newer.last(|font| &font.newer).unwrap_or(self)
    }

    /// What to give to [`Canvas::add_font`](crate::Canvas::add_font).
    pub fn file(self: &Arc<Self>) -> FontFile {
        FontFile { contents: Contents::Bitmap(Handle(self.clone())), newer: Successor::default() }
    }

    /// It with its own line height, at `size` logical pixels or else at its own size.
    pub fn font(self: &Arc<Self>, size: Option<f32>) -> Font {
        let own = self.latest();
        let mut font = Font::new(size.unwrap_or(own.size)).line_height(own.line_height / own.size);
        let names = font.face.names_mut();
        (names.families, names.bitmap) = (Some(own.family.clone()), Some(Handle(own.clone())));
        font
    }

    /// How most of its glyphs take the fill style: `"plain"`, `"shaded"` or `"colored"`.
    pub fn tone(&self) -> &'static str {
        match self.pictures.iter().map(|picture| picture.tone).min() {
            None | Some(Tone::Plain) => "plain",
            Some(Tone::Shaded) => "shaded",
            Some(Tone::Colored) => "colored",
        }
    }

    pub(super) fn letter(&self, character: Option<char>) -> Option<Letter> {
        look_up(&self.letters, character)
    }

    pub(super) fn kerning(&self, pair: [char; 2]) -> f32 {
        look_up(&self.kerning, pair).unwrap_or(0.0)
    }

    /// The edge of one of its pictures, from that picture's corner.
    pub(crate) fn outline<'a>(&self, picture: &'a Picture) -> &'a [PathEl] {
        let Place { sheet, ink, .. } = picture.place;
        picture.outline.get_or_init(|| outline(self.sheets[sheet].pixmap(), ink))
    }
}

impl Erased for Typeface {
    fn family(&self) -> &str {
        &self.family
    }

    fn add_to(self: Arc<Self>, layouts: &mut Layouts, by_face: bool) {
        BitmapProvider::add(layouts, &self, by_face);
    }
}

/// Tools leave out the space unless it is asked for, and the no-break space nearly always.
fn add_spaces(letters: &mut Vec<(Option<char>, Letter)>, line_height: f32) {
    let own = letters.iter().rfind(|(character, _)| *character == Some(' '));
    let space = own.map(|(_, letter)| *letter).unwrap_or_else(|| {
        let is_monospaced = letters.len() > 1
            && letters.iter().all(|(_, letter)| letter.advance == letters[0].1.advance);
        let advance = if is_monospaced { letters[0].1.advance } else { (line_height / 4.0).ceil() };
        Letter { picture: None, advance }
    });
    letters.splice(..0, [' ', '\u{a0}'].map(|character| (Some(character), space)));
}

/// Sorted, with only the last entry for each key.
fn table<K: Ord + Copy, V>(mut entries: Vec<(K, V)>) -> Vec<(K, V)> {
    entries.reverse();
    entries.sort_by_key(|entry| entry.0);
    entries.dedup_by_key(|entry| entry.0);
    entries
}

fn look_up<K: Ord + Copy, V: Copy>(table: &[(K, V)], key: K) -> Option<V> {
    Some(table[table.binary_search_by_key(&key, |entry| entry.0).ok()?].1)
}

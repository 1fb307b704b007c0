//! Hands the bundled and added fonts to the browser, and names fonts as CSS does.

use super::bindings::{FontFace, Options, font_set, random};
use crate::fonts::OwnFace;
use std::borrow::Cow;
use std::cell::RefCell;
use std::sync::{Arc, Weak};
use ttf_parser::{RawFace, Tag, cmap};

thread_local! {
    /// What this instance's canvases have handed over, so that they share it.
    static INSTALLED: RefCell<Vec<Weak<Installed>>> = const { RefCell::new(Vec::new()) };
}

/// A face that the browser has for as long as this is held.
pub(super) struct Installed {
    pub own: OwnFace,
    /// Its family in CSS, which neither the page nor another game has.
    pub name: String,
    face: Option<FontFace>,
}

impl Installed {
    pub fn of(own: OwnFace) -> Arc<Self> {
        INSTALLED.with_borrow_mut(|all| {
            all.retain(|installed| installed.strong_count() > 0);
            let known = all.iter().filter_map(Weak::upgrade).find(|it| it.own.id() == own.id());
            known.unwrap_or_else(|| {
                let installed = Arc::new(Self::new(own));
                all.push(Arc::downgrade(&installed));
                installed
            })
        })
    }

    fn new(own: OwnFace) -> Self {
        let (info, options) = (own.info(), Options::new());
        options.set_weight(&format!("{} {}", info.weights.start(), info.weights.end()));
        options.set_style(if info.is_italic { "italic" } else { "normal" });
        let name = format!("emberloop-{}", (random() * 1e15) as u64);
        let face = FontFace::new(&name, &alone(&own), &options).ok();
        match face.as_ref().filter(|face| face.status() != "error").zip(font_set()) {
            Some((face, set)) => set.add(face),
            None => {
                log::warn!("the browser refuses the font {:?}; its console says why", info.family)
            }
        }
        Self { own, name, face }
    }

    pub fn is_loading(&self) -> bool {
        self.face.as_ref().is_some_and(|face| matches!(&*face.status(), "unloaded" | "loading"))
    }

    /// Whether it has any of these characters.
    pub fn has_any(&self, mut characters: impl Iterator<Item = char>) -> bool {
        let face = RawFace::parse(&self.own.file.bytes, self.own.index as u32).ok();
        let table = face.and_then(|face| cmap::Table::parse(face.table(Tag::from_bytes(b"cmap"))?));
        let maps = Vec::from_iter(
            table.iter().flat_map(|table| table.subtables).filter(|map| map.is_unicode()),
        );
        characters
            .any(|c| maps.iter().any(|map| map.glyph_index(c.into()).is_some_and(|id| id.0 != 0)))
    }
}

impl Drop for Installed {
    fn drop(&mut self) {
        if let (Some(face), Some(set)) = (&self.face, font_set()) {
            set.delete(face);
        }
    }
}

/// A file of just this face, since a browser cannot be told which of a collection to read.
fn alone(own: &OwnFace) -> Cow<'_, [u8]> {
    let (file, directory) = (&own.file.bytes[..], own.info().directory.clone());
    if directory.start == 0 {
        return file.into();
    }
    let mut single = file[directory.clone()].to_vec();
    single.extend(file);
    for [_, _, offset, _] in
        single[12..directory.len()].as_chunks_mut::<4>().0.as_chunks_mut::<4>().0
    {
        *offset = (u32::from_be_bytes(*offset) + directory.len() as u32).to_be_bytes();
    }
    single.into()
}

/// A family of the system or the page, in CSS.
pub(super) fn css_name(family: &str) -> String {
    const GENERIC: [&str; 11] = [
        "cursive",
        "emoji",
        "fangsong",
        "fantasy",
        "math",
        "monospace",
        "serif",
        "system-ui",
        "ui-monospace",
        "ui-sans-serif",
        "ui-serif",
    ];
    match GENERIC.iter().any(|generic| generic.eq_ignore_ascii_case(family)) {
        true => family.into(),
        false => {
            format!("\"{}\"", family.replace(|c: char| c.is_control() || c == '"' || c == '\\', ""))
        }
    }
}

/// The usual fonts of Apple's systems, Windows and Linux for a language's Chinese characters. Not
/// every browser lets a canvas have a language, and none picks punctuation by it.
pub(super) fn chinese_families(language: &str) -> &'static str {
    let has =
        |wanted: &str| language.split(['-', '_']).any(|part| part.eq_ignore_ascii_case(wanted));
    if has("ja") {
        "Hiragino Sans,Yu Gothic,Noto Sans CJK JP"
    } else if has("ko") {
        "Apple SD Gothic Neo,Malgun Gothic,Noto Sans CJK KR"
    } else if !has("hans") && ["hant", "tw", "hk", "mo"].into_iter().any(has) {
        "PingFang TC,Microsoft JhengHei,Noto Sans CJK TC"
    } else {
        "PingFang SC,Microsoft YaHei,HarmonyOS Sans SC,Noto Sans CJK SC"
    }
}

//! The `.atlas` of libGDX and Spine.
//!
//! A line is a name, or a `key: values` of the name above it. The first name, and each one after a
//! blank line, is a page's image. The others are that page's regions.

use super::packs::Pack;
use super::{
    MAX_FRAMES, MAX_PAGES, MAX_PIXELS, SCALES, SheetFrame, SheetPage, flag, number, too_many,
};
use crate::Read;
use emberloop_core::text::brief;
use emberloop_core::{DecodeContext, Rect, Vec2};
use std::collections::BTreeMap;

const KEYS: &str = "size format filter repeat pma scale bounds xy rotate index offsets";

/// Whether a file starts with a name and then one of this format's keys. TOML has an `=` sooner.
pub(crate) fn is_sheet(bytes: &[u8]) -> bool {
    // Without the zeros, UTF-16 has the same keys as UTF-8.
    let start = Vec::from_iter(bytes.iter().take(2048).copied().filter(|byte| *byte != 0));
    let start = String::from_utf8_lossy(&start).to_lowercase();
    let lines = start.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
    let is_name = |line: &str| !line.contains(':') && !line.starts_with(['#', '[']);
    let is_key = |key: &str| KEYS.split(' ').any(|known| known == key.trim_end());
    lines
        .take(8)
        .take_while(|line| !line.contains('='))
        .skip_while(|line| !is_name(line))
        .any(|line| line.split_once(':').is_some_and(|(key, _)| is_key(key)))
}

pub(super) fn read(text: &str, context: &mut DecodeContext) -> Read<Pack> {
    let (mut pack, mut series) = (Pack::new("libGDX"), BTreeMap::<_, Vec<_>>::new());
    let mut lines = (1..).zip(text.lines().map(str::trim)).peekable();
    // Keys before the first page are a header, which says nothing that we need.
    while lines.next_if(|(_, text)| text.is_empty() || text.contains(':')).is_some() {}
    let (mut starts_page, mut has_splits) = (true, false);
    while let Some((line, name)) = lines.next() {
        if name.is_empty() {
            starts_page = true;
            continue;
        }
        let mut block = Block { line, name, keys: Vec::new() };
        while let Some((line, text)) = lines.next_if(|(_, text)| text.contains(':')) {
            block.keys.extend(text.split_once(':').map(|(key, values)| (line, key.trim(), values)));
        }
        let sheet = &mut pack.sheet;
        if std::mem::take(&mut starts_page) {
            sheet.pages.push(block.page()?);
        } else {
            let mut frame = SheetFrame { page: sheet.pages.len() - 1, ..block.region()? };
            // The packer took the number off a name such as `walk_3.png`.
            if let Some(index) = block.read("index", index)?.flatten() {
                frame.name = format!("{name}_{index}");
                series.entry(name).or_default().push((index, frame.name.clone()));
            }
            has_splits |= block.find("split").is_some();
            sheet.frames.push(frame);
        }
        if sheet.pages.len() > MAX_PAGES {
            return Err(format!("line {line}: {}", too_many(MAX_PAGES, "images")));
        } else if sheet.frames.len() > MAX_FRAMES {
            return Err(format!("line {line}: {}", too_many(MAX_FRAMES, "frames")));
        }
    }
    if has_splits {
        context.warn("not used: `split`, `pad`");
    }
    pack.keep_first_of_each_name(context);
    for (name, mut frames) in series {
        frames.sort();
        frames.dedup();
        pack.lists.push((name.into(), frames.into_iter().map(|(_, name)| name).collect()));
    }
    Ok(pack)
}

/// A name and its keys.
struct Block<'a> {
    line: usize,
    name: &'a str,
    /// Each with its line and its values.
    keys: Vec<(usize, &'a str, &'a str)>,
}

impl Block<'_> {
    /// A name with a colon reads as a key, and its region's keys would replace those above it.
    fn check_one_place(&self) -> Read<()> {
        let is_place = |key: &str| ["bounds", "xy"].iter().any(|it| key.eq_ignore_ascii_case(it));
        match self.keys.iter().filter(|(_, key, _)| is_place(key)).nth(1) {
            Some((line, key, _)) => Err(format!(
                "line {line}: `{key}` places `{}` a second time; is a name above it missing, or has it a `:`?",
                brief(self.name)
            )),
            None => Ok(()),
        }
    }

    fn page(&self) -> Read<SheetPage> {
        if self.name.contains(':') || self.find("bounds").or(self.find("xy")).is_some() {
            return self.fail("is no image; a blank line starts a page, and its image comes first");
        }
        Ok(SheetPage {
            is_premultiplied: self.read("pma", flag)?.unwrap_or(false),
            scale: self.read("scale", |text| number(text, SCALES.0, SCALES.1))?.unwrap_or(1.0),
            ..SheetPage::new(Some(self.name), "")
        })
    }

    fn region(&self) -> Read<SheetFrame> {
        self.check_one_place()?;
        let (corner, Some(size)) = self.pairs("bounds", ["xy", "size"], 0.0)? else {
            return self.fail("has neither `bounds` nor `size`");
        };
        if corner.is_none() && self.find("filter").is_some() {
            return self.fail("is a page's image, so it needs a blank line before it");
        }
        let (margin, full_size) = self.pairs("offsets", ["offset", "orig"], -MAX_PIXELS)?;
        let (corner, margin) = (corner.unwrap_or_default(), margin.unwrap_or_default());
        let full_size = full_size.filter(|size| *size != Vec2::ZERO).unwrap_or(size).abs();
        Ok(SheetFrame {
            turns: self.read("rotate", turns)?.unwrap_or(0),
            // The margin is from the bottom left.
            offset: Vec2::new(margin.x, full_size.y - size.y - margin.y),
            full_size,
            ..SheetFrame::new(self.name, Rect::new(corner.x, corner.y, size.x, size.y))
        })
    }

    /// Two pairs, which the new syntax has under one key and the old under two.
    fn pairs(&self, new: &str, old: [&str; 2], least: f64) -> Read<(Option<Vec2>, Option<Vec2>)> {
        if let Some([a, b, c, d]) = self.read(new, |text| numbers(text, least))? {
            return Ok((Some(Vec2::new(a, b)), Some(Vec2::new(c, d))));
        }
        let [first, second] =
            old.map(|key| self.read(key, |text| numbers(text, least).map(Vec2::from_array)));
        Ok((first?, second?))
    }

    fn find(&self, key: &str) -> Option<&(usize, &str, &str)> {
        self.keys.iter().rfind(|(_, name, _)| name.eq_ignore_ascii_case(key))
    }

    fn read<T>(&self, key: &str, read: impl FnOnce(&str) -> Read<T>) -> Read<Option<T>> {
        let Some((line, _, values)) = self.find(key) else { return Ok(None) };
        let value = read(values.trim()).map(Some);
        value.map_err(|problem| format!("line {line}: `{key}` of `{}` {problem}", brief(self.name)))
    }

    fn fail<T>(&self, problem: &str) -> Read<T> {
        Err(format!("line {}: `{}` {problem}", self.line, brief(self.name)))
    }
}

fn numbers<const N: usize>(text: &str, least: f64) -> Read<[f32; N]> {
    let numbers = text.split(',').take(N + 1).map(|word| number(word, least, MAX_PIXELS));
    let numbers = numbers.collect::<Read<Vec<_>>>()?.try_into();
    numbers.map_err(|_| format!("must be {N} numbers with commas between, not {:?}", brief(text)))
}

/// The file's degrees are anticlockwise, and ours clockwise.
fn turns(text: &str) -> Read<u8> {
    match &*text.to_lowercase() {
        "false" | "0" => Ok(0),
        "270" => Ok(1),
        "180" => Ok(2),
        "true" | "90" => Ok(3),
        _ => Err(format!("must be true, false, 0, 90, 180 or 270, not {:?}", brief(text))),
    }
}

/// -1 stands for none.
fn index(text: &str) -> Read<Option<u32>> {
    let index = text.parse::<i32>();
    let index = index.map_err(|_| format!("must be a whole number, not {:?}", brief(text)))?;
    Ok(index.try_into().ok())
}

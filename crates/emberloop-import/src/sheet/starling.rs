//! The XML of Starling and Sparrow, which Adobe Animate writes too.

use super::packs::Pack;
use super::{MAX_FRAMES, MAX_PIXELS, SCALES, SheetFrame, SheetPage, flag, number, too_many};
use crate::xml::Element;
use crate::{Read, texture};
use emberloop_core::{Rect, Vec2};
use std::collections::BTreeMap;

pub(crate) fn is_sheet(root: Element) -> bool {
    root.is("TextureAtlas")
}

pub(super) fn read(root: Element, path: &str) -> Read<Pack> {
    let mut pack = Pack::new("Starling");
    pack.sheet.pages.push(page(&Attributes::of(root), path)?);
    let (frames, mut pivots) = (&mut pack.sheet.frames, Vec::new());
    for element in root.children().filter(|child| child.is("SubTexture")) {
        if frames.len() == MAX_FRAMES {
            return Err(too_many(MAX_FRAMES, "frames"));
        }
        let (frame, pivot) = frame(&Attributes::of(element))?;
        frames.push(frame);
        pivots.push(pivot);
    }
    // TexturePacker's generic XML has the same root.
    if let Some(other) = root.children().next().filter(|_| frames.is_empty()) {
        let (line, name) = (other.line(), emberloop_core::text::brief(other.name()));
        return Err(format!("line {line}: a frame is a <SubTexture>, not a <{name}>"));
    }
    set_pivots(frames, &pivots);
    Ok(pack)
}

fn page(root: &Attributes, path: &str) -> Read<SheetPage> {
    let mut page = SheetPage::new(root.text("imagePath"), "imagePath");
    if page.absent_key.is_none() {
        // Starling finds the image whatever its ending, and games mostly pair the files themselves.
        page.spare_names = vec![texture::namesake(&page.name), texture::namesake(path)];
    }
    let name = texture::without_folders(if page.name.is_empty() { path } else { &page.name });
    let suffix = name.rsplit_once('@').and_then(|(_, suffix)| suffix.split_once("x."));
    let in_name = suffix.and_then(|(digits, _)| number(digits, SCALES.0, SCALES.1).ok());
    let given = root.read("scale", |text| number(text, SCALES.0, SCALES.1))?;
    page.scale = given.or(in_name).unwrap_or(1.0);
    Ok(page)
}

/// Gives its pivot too, in pixels.
fn frame(keys: &Attributes) -> Read<(SheetFrame, Option<Vec2>)> {
    let length = |key| keys.read(key, |text| number(text, 0.0, MAX_PIXELS));
    let pair = |pair: [&str; 2]| {
        let [x, y] = pair.map(|key| keys.read(key, |text| number(text, -MAX_PIXELS, MAX_PIXELS)));
        let (x, y) = (x?, y?);
        Read::Ok(x.or(y).map(|_| Vec2::new(x.unwrap_or(0.0), y.unwrap_or(0.0))))
    };
    let missing = |key| format!("line {}: the <SubTexture> has no `{key}`", keys.line);
    let needed = |key| length(key)?.ok_or_else(|| missing(key));
    let name = keys.text("name").ok_or_else(|| missing("name"))?;
    let (x, y) = (length("x")?.unwrap_or(0.0), length("y")?.unwrap_or(0.0));
    // Unlike the other formats, this gives the size as it lies in the image.
    let (across, down) = (needed("width")?, needed("height")?);
    let is_rotated = keys.read("rotated", flag)?.unwrap_or(false);
    let part =
        if is_rotated { Rect::new(x, y, down, across) } else { Rect::new(x, y, across, down) };
    let mut frame = SheetFrame { turns: is_rotated.into(), ..SheetFrame::new(name, part) };
    let full_size = pair(["frameWidth", "frameHeight"])?.filter(|size| size.min_element() > 0.0);
    if let Some(full_size) = full_size {
        frame.offset = Vec2::ZERO - pair(["frameX", "frameY"])?.unwrap_or_default();
        frame.full_size = full_size;
    }
    Ok((frame, pair(["pivotX", "pivotY"])?))
}

/// Animate gives a pivot only to the first of the frames whose names differ in a final number.
fn set_pivots(frames: &mut [SheetFrame], pivots: &[Option<Vec2>]) {
    let stem = |frame: &SheetFrame| {
        let stem = frame.name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        (stem.len() < frame.name.len()).then(|| stem.to_owned())
    };
    let given = frames.iter().zip(pivots).rev();
    let shared = BTreeMap::from_iter(given.filter_map(|(frame, pivot)| stem(frame).zip(*pivot)));
    for (frame, own) in frames.iter_mut().zip(pivots) {
        if let Some(pivot) = own.or_else(|| shared.get(&stem(frame)?).copied()) {
            frame.pivot = pivot / frame.full_size.max(Vec2::ONE);
        }
    }
}

struct Attributes<'a> {
    line: u32,
    all: Vec<(&'a str, String)>,
}

impl<'a> Attributes<'a> {
    fn of(element: Element<'a>) -> Self {
        Self { line: element.line(), all: element.attributes().collect() }
    }

    /// In any letter case. One that is empty counts as absent.
    fn text(&self, key: &str) -> Option<&str> {
        let (_, text) = self.all.iter().find(|(name, _)| name.eq_ignore_ascii_case(key))?;
        (!text.is_empty()).then_some(text)
    }

    fn read<T>(&self, key: &str, read: impl FnOnce(&str) -> Read<T>) -> Read<Option<T>> {
        let value = self.text(key).map(read).transpose();
        value.map_err(|problem| format!("line {}: `{key}` {problem}", self.line))
    }
}

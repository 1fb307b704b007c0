//! The sprite-frame plists of Cocos. Formats 0 to 3 differ in their keys, and have y up in all but
//! the image's own coordinates.

use super::packs::Pack;
use super::{MAX_FRAMES, MAX_PIXELS, NOT_A_SHEET, SheetFrame, SheetPage, outline, too_many};
use crate::plist::{self, Entry, Value};
use crate::{Read, texture, within};
use emberloop_core::text::brief;
use emberloop_core::{Rect, Vec2};

/// The top, `frames`, a frame and its `aliases`.
pub(super) const LEVELS: u8 = 4;

pub(crate) fn is_sheet(top: &[Entry]) -> bool {
    plist::find(top, "frames").is_some() && !is_effect(top)
}

fn is_effect(top: &[Entry]) -> bool {
    plist::find(top, "maxParticles").is_some()
}

pub(super) fn read(top: &[Entry], path: &str) -> Read<Pack> {
    if is_effect(top) {
        return Err(NOT_A_SHEET.into());
    }
    let listed = plist::find(top, "frames");
    let listed = Dict::of(listed.ok_or("there is no `frames`, so this is not a sprite sheet")?)?;
    if listed.entries.len() > MAX_FRAMES {
        return Err(too_many(MAX_FRAMES, "frames"));
    }
    let mut pack = Pack::new("cocos2d-x");
    let metadata = plist::find(top, "metadata").map(Dict::of).transpose()?;
    pack.sheet.pages.push(page(metadata, path)?);
    for (place, entry) in listed.entries.iter().enumerate() {
        let keys = Dict::of(entry)?;
        pack.sheet.frames.push(frame(keys)?);
        let aliases = keys.read("aliases", names)?.unwrap_or_default();
        pack.sheet.aliases.extend(aliases.into_iter().map(|name| (name, place)));
    }
    Ok(pack)
}

fn page(metadata: Option<Dict>, path: &str) -> Read<SheetPage> {
    let (mut names, mut is_premultiplied) = (Vec::new(), false);
    if let Some(metadata) = metadata {
        metadata.read("format", |value| number(value, 0.0, 3.0))?;
        is_premultiplied = metadata.read("premultiplyAlpha", flag)?.unwrap_or(false);
        for key in ["textureFileName", "realTextureFileName"] {
            names.extend(metadata.read(key, text)?.filter(|name| !name.is_empty()));
        }
    }
    // The first name lacks a suffix such as `-hd`, which Cocos adds to suit the screen.
    if let [plain, real] = names[..]
        && real.starts_with(plain.split_once('.').map_or(plain, |(stem, _)| stem))
    {
        names.reverse();
    }
    let namesake = texture::namesake(path);
    names.push(&namesake);
    let spare_names = names[1..].iter().map(|name| name.to_string()).collect();
    Ok(SheetPage { spare_names, is_premultiplied, ..SheetPage::new(Some(names[0]), "") })
}

fn frame(keys: Dict) -> Read<SheetFrame> {
    let size = |key| keys.read(key, |value| tuple(value, 0.0).map(Vec2::from_array));
    let point = |key| keys.read(key, |value| tuple(value, -MAX_PIXELS).map(Vec2::from_array));
    let rect = |key| keys.read(key, |value| tuple(value, 0.0));
    let (part, rotated, shift, full_size) = if let Some([x, y, w, h]) = rect("textureRect")? {
        let piece = size("spriteSize")?.unwrap_or(Vec2::new(w, h));
        let part = Rect::new(x, y, piece.x, piece.y);
        (part, "textureRotated", point("spriteOffset")?, size("spriteSourceSize")?)
    } else if let Some([x, y, w, h]) = rect("frame")? {
        (Rect::new(x, y, w, h), "rotated", point("offset")?, size("sourceSize")?)
    } else {
        let length = |key| {
            keys.read(key, |value| number(value, 0.0, MAX_PIXELS))?.ok_or_else(|| {
                format!("{} has no `textureRect`, `frame` or `{key}`", keys.owner.place())
            })
        };
        let pair = |keys_of_pair: [&str; 2]| {
            let [x, y] =
                keys_of_pair.map(|key| keys.read(key, |v| number(v, -MAX_PIXELS, MAX_PIXELS)));
            Read::Ok(Vec2::new(x?.unwrap_or(0.0), y?.unwrap_or(0.0)))
        };
        let part = Rect::new(length("x")?, length("y")?, length("width")?, length("height")?);
        let full_size = pair(["originalWidth", "originalHeight"])?.abs();
        (part, "rotated", Some(pair(["offsetX", "offsetY"])?), Some(full_size))
    };
    let full_size = full_size.filter(|size| size.min_element() > 0.0).unwrap_or(part.size());
    let points = keys.read("verticesUV", numbers)?.unwrap_or_default();
    let outline = keys.read("triangles", |value| outline::triangles(&points, &numbers(value)?))?;
    Ok(SheetFrame {
        turns: keys.read(rotated, flag)?.unwrap_or(false).into(),
        // The shift is that of the piece's centre from the picture's.
        offset: (full_size - part.size()) / 2.0 + shift.unwrap_or_default() * Vec2::new(1.0, -1.0),
        full_size,
        pivot: point("anchor")?.map_or(Vec2::splat(0.5), |at| Vec2::new(at.x, 1.0 - at.y)),
        outline: outline.unwrap_or_default(),
        ..SheetFrame::new(&keys.owner.name, part)
    })
}

#[derive(Clone, Copy)]
struct Dict<'a> {
    owner: &'a Entry,
    entries: &'a [Entry],
}

impl<'a> Dict<'a> {
    fn of(owner: &'a Entry) -> Read<Self> {
        match &owner.value {
            Value::Dict(entries) => Ok(Self { owner, entries }),
            _ => Err(format!("{} must be a dictionary", owner.place())),
        }
    }

    fn read<T>(self, key: &str, read: impl FnOnce(&'a Value) -> Read<T>) -> Read<Option<T>> {
        let Some(entry) = plist::find(self.entries, key) else { return Ok(None) };
        read(&entry.value).map(Some).map_err(|problem| {
            format!("{} of `{}` {problem}", entry.place(), brief(&self.owner.name))
        })
    }
}

fn text(value: &Value) -> Read<&str> {
    if let Value::Text(text) = value { Ok(text) } else { Err("must be text".into()) }
}

fn names(value: &Value) -> Read<Vec<String>> {
    let Value::List(items) = value else { return Err("must be a list".into()) };
    items.iter().map(|item| text(item).map(String::from)).collect()
}

fn flag(value: &Value) -> Read<bool> {
    match value {
        Value::Number(number) => Ok(*number != 0.0),
        Value::Text(text) => super::flag(text),
        _ => Err("must be true or false".into()),
    }
}

fn number(value: &Value, least: f64, most: f64) -> Read<f32> {
    match value {
        Value::Number(number) => Ok(within(*number, least, most)? as f32),
        Value::Text(text) => super::number(text, least, most),
        _ => Err("must be a number".into()),
    }
}

/// With spaces between them.
fn numbers(value: &Value) -> Read<Vec<f32>> {
    text(value)?
        .split_whitespace()
        .map(|word| super::number(word, -MAX_PIXELS, MAX_PIXELS))
        .collect()
}

/// `{1,2}` or `{{1,2},{3,4}}`.
fn tuple<const N: usize>(value: &Value, least: f64) -> Read<[f32; N]> {
    let text = text(value)?;
    let words = text.split(',').map(|word| word.trim_matches(['{', '}', ' ', '\t', '\n']));
    let numbers = words.take(N + 1).map(|word| super::number(word, least, MAX_PIXELS));
    numbers.collect::<Read<Vec<_>>>()?.try_into().map_err(|_| {
        let form = if N == 2 { "{1,2}" } else { "{{1,2},{3,4}}" };
        format!("must be {N} numbers, as in {form}, not {:?}", brief(text))
    })
}

//! Sprite sheets, whichever tool wrote them.
//!
//! Each format's reader makes a [`Pack`] of one file. [`packs`] joins those that belong together,
//! and [`images`] then gives the frames their pixels.

pub(crate) mod cocos;
mod images;
mod label;
pub(crate) mod libgdx;
mod lists;
mod outline;
pub(crate) mod packer;
pub(crate) mod packs;
mod premultiplied;
mod repack;
pub(crate) mod starling;
mod tags;
mod timeline;

pub(crate) use images::attach as attach_images;

use crate::json::{self, Node};
use crate::{Read, Syntax, check_length, plist, syntax, to_text, xml};
use emberloop_canvas::Image;
use emberloop_core::text::brief;
use emberloop_core::{Decode, DecodeContext, DecodeError, Rect, Vec2};
use packs::Pack;

const MAX_FRAMES: usize = 65_536;
const MAX_PAGES: usize = 256;
/// The most frames in all of a sheet's animations together.
const MAX_STEPS: usize = 1 << 20;
const MAX_PIXELS: f64 = 1e6;
/// The least and the most.
const SCALES: (f64, f64) = (0.001, 1000.0);
/// Only Aseprite gives any timing.
const USUAL_SECONDS: f64 = 1.0 / 12.0;
const NOT_A_SHEET: &str = "this is a particle effect, not a sprite sheet";

/// A sprite sheet as its files describe it.
#[derive(Debug, Default)]
pub struct Sheet {
    /// The tool whose rules it follows.
    pub source: &'static str,
    /// In file order.
    pub pages: Vec<SheetPage>,
    /// In file order.
    pub frames: Vec<SheetFrame>,
    /// Further names, each with a place in the frames.
    pub aliases: Vec<(String, usize)>,
    /// In file order.
    pub animations: Vec<Animation>,
}

/// One image file of a sheet.
#[derive(Debug, Default)]
pub struct SheetPage {
    /// Its file's name.
    pub name: String,
    /// The key that would have named it, if the sheet lacks that.
    pub absent_key: Option<String>,
    /// Its size, if it could be read.
    pub size: Option<(u32, u32)>,
    /// Its pixels to a logical one.
    pub scale: f32,
    /// Names to try if its own leads to no image.
    spare_names: Vec<String>,
    /// Where those names start, as seen from the file that is being decoded.
    folder: String,
    is_premultiplied: bool,
}

/// One picture of a sheet. Lengths are in the image's pixels.
#[derive(Debug, Default)]
pub struct SheetFrame {
    /// Its name in the file.
    pub name: String,
    /// Its place in the sheet's pages.
    pub page: usize,
    /// What it is a part of, if its page could be read: that page, or a rearranged copy.
    pub image: Option<Image>,
    /// Its corner in the image, and its size when upright.
    pub part: Rect,
    /// Where the piece goes on the untrimmed picture.
    pub offset: Vec2,
    /// The size of the untrimmed picture.
    pub full_size: Vec2,
    /// The point that it is placed by, in fractions of that size.
    pub pivot: Vec2,
    /// How long an animation shows it.
    pub seconds: f32,
    /// The quarter turns clockwise that it is stored with. With an image, it has at most one.
    turns: u8,
    /// What of its rectangle is its own, if not all.
    outline: Vec<outline::Triangle>,
}

/// Frames that are shown in turn.
#[derive(Debug, Default)]
pub struct Animation {
    /// Its name in the file.
    pub name: String,
    /// Places in the sheet's frames.
    pub frames: Vec<usize>,
    /// Whether it starts from the last.
    pub is_reversed: bool,
    /// Whether it turns round at each end.
    pub is_ping_pong: bool,
    /// How many times it runs from one end to the other, if not for ever.
    pub passes: Option<u32>,
    /// Whether it is the whole of an Aseprite file that has no tags.
    pub is_implied: bool,
}

impl SheetPage {
    /// `name` is what the file has under `key`.
    fn new(name: Option<&str>, key: &str) -> Self {
        let name = name.filter(|name| !name.trim().is_empty());
        let absent_key = name.is_none().then(|| key.into());
        Self { name: name.unwrap_or_default().into(), absent_key, scale: 1.0, ..Self::default() }
    }
}

impl SheetFrame {
    /// Upright, untrimmed and placed by its centre.
    fn new(name: impl Into<String>, part: Rect) -> Self {
        let (full_size, pivot, seconds) = (part.size(), Vec2::splat(0.5), USUAL_SECONDS as f32);
        Self { name: name.into(), part, full_size, pivot, seconds, ..Self::default() }
    }

    /// Whether it lies in its image a quarter turn clockwise.
    pub fn is_rotated(&self) -> bool {
        self.turns == 1
    }

    /// What it covers of the image.
    pub(crate) fn area(&self) -> Rect {
        let Rect { x, y, width, height } = self.part;
        if self.turns % 2 == 1 { Rect::new(x, y, height, width) } else { self.part }
    }
}

impl Animation {
    /// It plays forward, for ever.
    fn new(name: impl Into<String>, frames: Vec<usize>) -> Self {
        Self { name: name.into(), frames, ..Self::default() }
    }
}

impl Decode for Sheet {
    fn decode(bytes: &[u8], context: &mut DecodeContext) -> Result<Self, DecodeError> {
        let mut sheet = packs::of_own_file(bytes, context)?;
        images::attach(&mut sheet, |_| true, context)?;
        Ok(sheet)
    }
}

pub(crate) fn is_sheet(bytes: &[u8]) -> Read<bool> {
    match syntax(bytes) {
        Some(Syntax::Json) => Ok(packer::is_sheet(&Node::root(&json::parse(&to_text(bytes)?)?))),
        Some(Syntax::BinaryPlist) => Ok(cocos::is_sheet(&plist::of_binary(bytes, 1)?)),
        Some(Syntax::Xml) => xml::parse(&to_text(bytes)?, |root| {
            Ok(starling::is_sheet(root)
                || plist::is_root(root) && cocos::is_sheet(&plist::of_xml(root, 1)?))
        }),
        other => Ok(other == Some(Syntax::LibGdx)),
    }
}

/// `path` is the file's own.
fn read(bytes: &[u8], path: &str, context: &mut DecodeContext) -> Read<Pack> {
    check_length(bytes)?;
    match syntax(bytes) {
        Some(Syntax::Json) => {
            let text = to_text(bytes)?;
            let value = json::parse(&text)?;
            let root = Node::root(&value);
            if !packer::is_sheet(&root) && root.get("lifetime").exists() {
                return Err(NOT_A_SHEET.into());
            }
            packer::read(&root, context)
        }
        Some(Syntax::BinaryPlist) => cocos::read(&plist::of_binary(bytes, cocos::LEVELS)?, path),
        Some(Syntax::Xml) => xml::parse(&to_text(bytes)?, |root| match root {
            _ if plist::is_root(root) => cocos::read(&plist::of_xml(root, cocos::LEVELS)?, path),
            _ if starling::is_sheet(root) => starling::read(root, path),
            _ if root.is("particleEmitterConfig") => Err(NOT_A_SHEET.into()),
            _ => Err(format!(
                "line {}: the XML starts with <{}>, and a sheet with <plist> or <TextureAtlas>",
                root.line(),
                brief(root.name())
            )),
        }),
        Some(Syntax::LibGdx) => libgdx::read(&to_text(bytes)?, context),
        None if emberloop_core::is_blank(bytes) => Err("the file is empty".into()),
        None if to_text(bytes).is_ok_and(|text| text.contains("[[emitter]]")) => {
            Err(NOT_A_SHEET.into())
        }
        None => Err("this is not a sheet in JSON, a plist, XML or libGDX's format; to cut an \
                     image into cells, use `Atlas::grid`"
            .into()),
    }
}

/// A number that a file has as text, from `least` to `most`.
fn number(text: &str, least: f64, most: f64) -> Read<f32> {
    let number = crate::decimal::parse(text.trim(), || false)?;
    Ok(crate::within(number, least, most)? as f32)
}

/// `true` or `false`, or a number for one.
fn flag(text: &str) -> Read<bool> {
    match &*text.trim().to_lowercase() {
        "true" | "yes" | "1" => Ok(true),
        "false" | "no" | "0" | "" => Ok(false),
        _ => Err(format!("must be true or false, not {:?}", brief(text))),
    }
}

fn too_many(limit: usize, things: &str) -> String {
    format!("a sheet may have at most {limit} {things}")
}

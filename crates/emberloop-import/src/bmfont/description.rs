//! What a font's file says, whichever form it has. Lengths are pixels.

use crate::{Read, within};
use emberloop_canvas::PixelRect;
use emberloop_canvas::text::bitmap::Cut;
use emberloop_core::{DecodeContext, Vec2, text::brief};
use std::collections::BTreeMap;

/// As many as the binary form can number.
const MAX_PAGES: u32 = 256;
const MAX_GLYPHS: usize = 1 << 17;
/// The range of the binary form's numbers.
const MAX_LENGTH: f64 = 65_535.0;

#[derive(Default)]
pub(super) struct Description {
    pub face: String,
    /// BMFont makes it negative when it is the height of the characters and not of the line.
    pub size: f32,
    pub line_height: f32,
    pub base: Option<f32>,
    /// The width and height that each page should have, or zeros.
    pub page_size: [u32; 2],
    pub padding_below: f32,
    /// The code page that ids are in, if it is not a part of Unicode.
    pub code_page: Option<String>,
    /// The thickness of the glyphs' outlines.
    pub outline: Option<f32>,
    /// Whether each channel of a page has glyphs of its own.
    pub is_packed: bool,
    /// What red, green, blue and alpha hold: 0 the glyph, 1 its outline, 2 both, 3 zero and 4 one.
    pub channels: Option<[u8; 4]>,
    /// How many bits of each advance and kerning are a fraction. Only SnowB has any.
    pub fraction_bits: u8,
    pub pages: BTreeMap<u32, String>,
    /// How many glyphs the file says that it has.
    pub count: usize,
    pub glyphs: Vec<Glyph>,
    pub kerning: Vec<([char; 2], f32)>,
}

/// Where in the file something is.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Line(u32),
    Byte(usize),
}

impl std::fmt::Display for Place {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Line(line) => write!(out, "line {line}"),
            Self::Byte(byte) => write!(out, "byte {byte}"),
        }
    }
}

pub(super) struct Glyph {
    pub place: Place,
    /// -1 stands for the characters that are missing.
    pub id: i64,
    pub area: PixelRect,
    pub offset: Vec2,
    pub advance: f32,
    pub page: u32,
    /// Which of a packed page's channels has it: 1 blue, 2 green, 4 red, 8 alpha.
    pub channel: u8,
}

/// The attributes of one line of text or one XML element.
pub(super) struct Record<'a, Value>(pub &'a [(&'a str, Value)]);

impl<Value: AsRef<str>> Record<'_, Value> {
    fn text(&self, key: &str) -> Option<&str> {
        let found = self.0.iter().find(|(name, _)| name.eq_ignore_ascii_case(key))?;
        Some(found.1.as_ref().trim()).filter(|value| !value.is_empty())
    }

    fn number(&self, key: &str, least: f64, most: f64) -> Read<Option<f64>> {
        let Some(text) = self.text(key) else { return Ok(None) };
        let number = text.parse().map_err(|_| format!("must be a number, not `{}`", brief(text)));
        let number = number.and_then(|number| within(number, least, most));
        number.map(Some).map_err(|cause| format!("`{key}` {cause}"))
    }

    fn needed(&self, key: &str, least: f64, most: f64) -> Read<f64> {
        self.number(key, least, most)?.ok_or_else(|| format!("`{key}` is missing"))
    }

    fn length(&self, key: &str) -> Read<Option<f32>> {
        Ok(self.number(key, -MAX_LENGTH, MAX_LENGTH)?.map(|length| length as f32))
    }

    fn byte(&self, key: &str) -> Read<Option<u8>> {
        Ok(self.number(key, 0.0, 255.0)?.map(|number| number as u8))
    }

    /// Some tools write -1 as an unsigned number.
    fn id(&self, key: &str) -> Read<i64> {
        Ok((self.needed(key, -1.0, u32::MAX.into())? as i64 as i32).into())
    }
}

impl Description {
    /// Takes in a line or an element. Tools add tags and attributes of their own, which are ignored.
    pub fn add(&mut self, tag: &str, record: Record<impl AsRef<str>>, line: u32) -> Read<()> {
        let place = Place::Line(line);
        self.read(tag, record, place).map_err(|cause| format!("{place}: {cause}"))
    }

    fn read(&mut self, tag: &str, record: Record<impl AsRef<str>>, place: Place) -> Read<()> {
        let last_page = f64::from(MAX_PAGES - 1);
        match &*tag.to_ascii_lowercase() {
            "info" => {
                self.face = record.text("face").unwrap_or_default().into();
                self.size = record.length("size")?.unwrap_or(0.0);
                self.outline = record.text("outline").and_then(|text| text.parse().ok());
                let below = record.text("padding").and_then(|sides| sides.split(',').nth(2));
                self.padding_below = below.and_then(|n| n.parse::<u8>().ok()).unwrap_or(0).into();
                // Other tools say `unicode=0` of Unicode, with no name here or a list of characters.
                let is_code_page = |name: &&str| CODE_PAGES.contains(name);
                let name = record.text("charset").filter(|_| record.text("unicode") == Some("0"));
                self.code_page = name.filter(is_code_page).map(String::from);
            }
            "common" => {
                self.line_height = record.needed("lineHeight", 0.0, MAX_LENGTH)? as f32;
                self.base = record.length("base")?;
                let side = |key| record.text(key).and_then(|n| n.parse().ok()).unwrap_or(0);
                self.page_size = ["scaleW", "scaleH"].map(side);
                self.is_packed = record.text("packed") == Some("1");
                self.fraction_bits = record.number("xFpBits", 0.0, 7.0)?.unwrap_or(0.0) as u8;
                if let Some(alpha) = record.byte("alphaChnl")? {
                    let color = |key| record.byte(key).map(Option::unwrap_or_default);
                    let [red, green, blue] = ["redChnl", "greenChnl", "blueChnl"].map(color);
                    self.channels = Some([red?, green?, blue?, alpha]);
                }
            }
            "distancefield" => {
                let kind = record.text("fieldType").unwrap_or("sdf");
                if kind != "none" {
                    return Err(format!(
                        "distance field fonts (`{}`) cannot be drawn: export plain glyphs, or load \
                         the TrueType font, which is sharp at every size",
                        brief(kind)
                    ));
                }
            }
            "page" => {
                let id = record.number("id", 0.0, last_page)?.unwrap_or(0.0) as u32;
                self.pages.insert(id, record.text("file").unwrap_or_default().into());
            }
            "chars" => self.count = record.text("count").and_then(|n| n.parse().ok()).unwrap_or(0),
            "char" => {
                let id = record.id("id")?;
                let side = |key, least| record.needed(key, least, MAX_LENGTH);
                let [x, y] = [side("x", -MAX_LENGTH)?, side("y", -MAX_LENGTH)?];
                let edges = [x, y, x + side("width", 0.0)?, y + side("height", 0.0)?];
                let [left, top, right, bottom] = edges.map(|edge| edge.round() as i32);
                let offset = |key| record.length(key).map(Option::unwrap_or_default);
                self.glyphs.push(Glyph {
                    place,
                    id,
                    area: PixelRect::new(left, top, right, bottom),
                    offset: Vec2::new(offset("xoffset")?, offset("yoffset")?),
                    advance: side("xadvance", -MAX_LENGTH)? as f32,
                    page: record.number("page", 0.0, last_page)?.unwrap_or(0.0) as u32,
                    channel: record.byte("chnl")?.unwrap_or(0),
                });
            }
            "kerning" => {
                let pair = [record.id("first")?, record.id("second")?];
                self.kern(pair, record.needed("amount", -MAX_LENGTH, MAX_LENGTH)? as f32);
            }
            _ => {}
        }
        Ok(())
    }

    pub fn kern(&mut self, pair: [i64; 2], amount: f32) {
        if let [Some(first), Some(second)] = pair.map(character) {
            self.kerning.push(([first, second], amount));
        }
    }

    /// Refuses what is no font or is past the limits, and settles what the file leaves open.
    pub fn check(&mut self, context: &mut DecodeContext) -> Read<()> {
        let found = self.glyphs.len();
        if found == 0 {
            return Err("this is not a BMFont font, or an empty one: it has no `char`".into());
        } else if found > MAX_GLYPHS {
            return Err(format!("a font may have at most {MAX_GLYPHS} glyphs, not {found}"));
        } else if self.line_height() < 1.0 {
            return Err("it has neither a `lineHeight` nor a `size`".into());
        } else if found + 1 < self.count {
            // Hiero's count is often one out.
            context.warn(format!("it has {found} of its {} glyphs: is it cut short?", self.count));
        }
        let is_large = |glyph: &&Glyph| glyph.area.width().max(glyph.area.height()) > Cut::MAX_SIDE;
        if let Some(Glyph { place, .. }) = self.glyphs.iter().find(is_large) {
            return Err(format!("{place}: a glyph may be at most {} pixels a side", Cut::MAX_SIDE));
        }
        let is_known = |glyph: &Glyph| glyph.id == -1 || character(glyph.id).is_some();
        if let Some(Glyph { place, id, .. }) = self.glyphs.iter().find(|glyph| !is_known(glyph)) {
            context.warn(format!("{place}: ids that are not Unicode, such as {id}, are left out"));
            self.glyphs.retain(is_known);
        }
        if let Some(name) = &self.code_page
            && self.glyphs.iter().any(|glyph| glyph.id > 127)
            && self.glyphs.iter().all(|glyph| glyph.id < 256)
        {
            context.warn(format!("of the charset {name}, only ASCII is used: export as Unicode"));
            self.glyphs.retain(|glyph| glyph.id <= 127);
        }
        let unit = 1.0 / f32::from(1u8 << self.fraction_bits);
        self.glyphs.iter_mut().for_each(|glyph| glyph.advance *= unit);
        self.kerning.iter_mut().for_each(|(_, amount)| *amount *= unit);
        Ok(())
    }

    pub fn size(&self) -> f32 {
        if self.size.abs() >= 1.0 { self.size.abs() } else { self.line_height }
    }

    pub fn line_height(&self) -> f32 {
        if self.line_height >= 1.0 { self.line_height } else { self.size.abs() }
    }

    /// The file's baseline, or where its letters stand if it has none that can be trusted.
    pub fn base(&self) -> f32 {
        let foot = "HEL1Txz".chars().find_map(|flat| {
            let glyph = self.glyphs.iter().find(|glyph| glyph.id == i64::from(u32::from(flat)))?;
            Some(glyph.offset.y + glyph.area.height() as f32 - self.padding_below)
        });
        // Early versions of Hiero, which describe no channels, write 26 for every font.
        let is_made_up = |base: f32| {
            let is_far = |foot: f32| (foot - base).abs() > self.line_height() / 5.0;
            base == 26.0 && self.channels.is_none() && foot.is_some_and(is_far)
        };
        self.base.filter(|&base| !is_made_up(base)).or(foot).unwrap_or(self.line_height())
    }
}

/// BMFont's names for the Windows code pages whose upper halves are not Latin-1.
const CODE_PAGES: [&str; 17] = [
    "ARABIC",
    "BALTIC",
    "CHINESEBIG5",
    "EASTEUROPE",
    "GB2312",
    "GREEK",
    "HANGUL",
    "HEBREW",
    "JOHAB",
    "MAC",
    "OEM",
    "RUSSIAN",
    "SHIFTJIS",
    "SYMBOL",
    "THAI",
    "TURKISH",
    "VIETNAMESE",
];

pub(super) fn character(id: i64) -> Option<char> {
    char::from_u32(id.try_into().ok()?)
}

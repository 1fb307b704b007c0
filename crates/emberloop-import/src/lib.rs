//! Reads the files of other tools: Particle Designer, Cocos, Starling and PixiJS effects,
//! sprite sheets and BMFont fonts. docs/import.md gives the rules.
//!
//! Internal to Emberloop: games load these as an `Effect`, an `Atlas` or a `BitmapFont`.
//!
//! An effect is translated into the text of our own format, which is then read like any other. So
//! one that has been converted plays exactly as the original does.

mod bmfont;
mod decimal;
mod designer;
mod draft;
mod json;
mod pixi;
mod plist;
mod sheet;
mod texture;
pub mod xml;

pub use bmfont::{BitmapFont, FontFacts, is_bitmap_font};
pub use draft::ImportedEffect;
pub use sheet::{Animation, Sheet, SheetFrame, SheetPage};
pub use texture::{decode as decode_texture, from_base64, soft_disc};

use emberloop_core::{Decode, DecodeContext, DecodeError, text};

const MAX_FILE_BYTES: usize = 16 << 20;
const NOT_AN_EFFECT: &str = "this is a sprite sheet, not a particle effect";

/// A value, or the place and cause of a mistake.
type Read<T> = Result<T, String>;

#[derive(PartialEq)]
enum Syntax {
    BinaryPlist,
    Xml,
    Json,
    LibGdx,
}

fn syntax(bytes: &[u8]) -> Option<Syntax> {
    // What is passed over here is a byte order mark, or the zero halves of UTF-16.
    match bytes.iter().find(|byte| byte.is_ascii_graphic())? {
        _ if bytes.starts_with(b"bplist") => Some(Syntax::BinaryPlist),
        b'<' => Some(Syntax::Xml),
        b'{' | b'/' => Some(Syntax::Json),
        _ => sheet::libgdx::is_sheet(bytes).then_some(Syntax::LibGdx),
    }
}

/// Whether a file is written as other tools write them, and so is not TOML.
pub fn is_foreign(bytes: &[u8]) -> bool {
    syntax(bytes).is_some()
}

/// Whether a file is a sprite sheet, even one with a mistake in it.
pub fn is_sheet(bytes: &[u8]) -> bool {
    check_length(bytes).and_then(|()| sheet::is_sheet(bytes)) == Ok(true)
}

/// Translates an effect, whichever tool wrote it.
pub fn effect(bytes: &[u8], context: &mut DecodeContext) -> Result<ImportedEffect, String> {
    check_length(bytes)?;
    match syntax(bytes) {
        Some(Syntax::BinaryPlist) => designer::from_binary(bytes, context),
        Some(Syntax::Xml) => designer::from_xml(&to_text(bytes)?, context),
        Some(Syntax::Json) => {
            pixi::effect(&json::Node::root(&json::parse(&to_text(bytes)?)?), context)
        }
        Some(Syntax::LibGdx) => Err(NOT_AN_EFFECT.into()),
        None => Err("this is not a plist, a pex or a PixiJS emitter".into()),
    }
}

impl Decode for ImportedEffect {
    fn decode(bytes: &[u8], context: &mut DecodeContext) -> Result<Self, DecodeError> {
        Ok(effect(bytes, context)?)
    }
}

fn check_length(bytes: &[u8]) -> Read<()> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(format!("another tool's file may be at most {} MiB", MAX_FILE_BYTES >> 20));
    }
    Ok(())
}

fn to_text(bytes: &[u8]) -> Read<String> {
    text::decode(bytes).map_err(|error| error.to_string())
}

/// `cause`, after the line and column of the byte `at`.
fn located(text: &str, at: usize, cause: impl std::fmt::Display) -> String {
    let (line, column) = text::place(text, at);
    format!("line {line}, column {column}: {cause}")
}

/// Up to a dozen names, for a warning.
fn listing<'a>(names: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let names =
        Vec::from_iter(names.into_iter().take(13).map(|name| format!("`{}`", text::brief(name))));
    let more = if names.len() > 12 { " and more" } else { "" };
    (!names.is_empty()).then(|| names[..names.len().min(12)].join(", ") + more)
}

/// Refuses a number that is past a limit, or is no number at all.
fn within(value: f64, least: f64, most: f64) -> Read<f64> {
    if (least..=most).contains(&value) {
        return Ok(value);
    }
    let shown = if value.abs() < 1e15 { value.to_string() } else { format!("{value:e}") };
    Err(format!("must be from {least} to {most}, not {shown}"))
}

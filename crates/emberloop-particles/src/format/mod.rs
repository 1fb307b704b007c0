//! Effects as TOML. docs/effect-format.md is the reference.
//!
//! Reading checks only the shape of the file. Values are checked by the same code as for an effect
//! that is built in Rust, and a fault found there is traced back to its line.
//!
//! The readers are `#[inline]`, so that they are compiled only for a game that reads an effect file.

mod emitter;
mod forces;
#[rustfmt::skip]
mod keys;
mod node;
mod sprite;
mod text;
mod values;

use crate::check::{EffectError, Fault, Part};
use crate::collide::Collider;
use crate::effect::{Camera3d, Effect, EffectBuilder, Textures};
use emberloop_core::{Decode, DecodeContext, DecodeError, Successor};
use node::{Node, Read, ReadError};
use std::str::FromStr;
use std::sync::Arc;
use toml::de::DeTable;

const FORMAT: u32 = 1;

/// Reads the text of an effect file. Its textures must be built in: to use image files, load the
/// effect as an asset.
impl FromStr for Effect {
    type Err = EffectError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, EffectError> {
        parse(text.as_bytes(), Textures::built_in())
    }
}

impl Decode for Effect {
    #[inline]
    fn decode(bytes: &[u8], context: &mut DecodeContext) -> Result<Self, DecodeError> {
        let mut effect = decode_any(bytes, context)?;
        if let Some(built) = Arc::get_mut(&mut effect.0) {
            built.newer = Successor::new(context, |newer: &Self| Some(newer.clone()));
        }
        Ok(effect)
    }
}

/// Reads our format, or another tool's.
#[inline]
fn decode_any(bytes: &[u8], context: &mut DecodeContext) -> Result<Effect, DecodeError> {
    #[cfg(feature = "import")]
    if emberloop_import::is_foreign(bytes) {
        let imported = emberloop_import::effect(bytes, context)?;
        let text = imported.to_toml(|index| index.to_string());
        let images = (0..)
            .zip(imported.textures)
            .map(|(index, image): (usize, _)| (index.to_string(), image));
        // A line of the translation would mean nothing to the file's owner.
        let effect = parse(text.as_bytes(), Textures::with_images(images.collect()));
        return Ok(
            effect.map_err(|error| format!("it is past Emberloop's limits: {}", error.message))?
        );
    }
    #[cfg(not(feature = "import"))]
    if matches!(bytes.trim_ascii_start(), [b'<' | b'{', ..] | [b'b', b'p', b'l', ..]) {
        return Err("reading another tool's effect needs emberloop's `import` feature".into());
    }
    Ok(parse(bytes, Textures::with_files(&mut |name| context.load(name)))?)
}

/// Being generic and out of line gives it an object file of its own in the game's crate, which is
/// not compiled again when the game's code changes.
#[inline(never)]
fn parse(bytes: impl AsRef<[u8]>, mut textures: Textures) -> Result<Effect, EffectError> {
    let text = text::decode(bytes.as_ref())?;
    let located =
        |ReadError { at, message }| EffectError { place: Some(text::place(&text, at)), message };
    let document = DeTable::parse(&text).map_err(|error| {
        let at = error.span().map_or(0, |span| span.start);
        located(ReadError { at, message: text::explain(&text, at, error.message()) })
    })?;
    let document =
        toml::Spanned::new(document.span(), toml::de::DeValue::Table(document.into_inner()));
    let root = Node::root(&document);
    effect(root)
        .map_err(located)?
        .finish(&mut textures)
        .map_err(|fault| located(trace(root, fault)))
}

/// Follows a fault's path as far as the file has it, since short forms leave steps out.
#[inline]
fn trace(root: Node, mut fault: Fault) -> ReadError {
    let mut node = root;
    for part in std::mem::take(fault.path()) {
        match (node.child(part), part) {
            (Some(child), _) => node = child,
            (None, Part::Index(_)) => continue,
            (None, Part::Key(_)) if !node.is_table() => break,
            (None, Part::Key(_)) => {}
        }
        // The line says which entry it is, and a person does not count from 0.
        if matches!(part, Part::Key(_)) {
            fault.path().push(part);
        }
    }
    ReadError { at: node.at(), message: EffectError::from(fault).message }
}

#[inline]
fn effect(root: Node) -> Read<EffectBuilder> {
    // The format comes first: a newer file may well have keys that are unknown here.
    let format = root.child(Part::Key("format"));
    if let Some(format) = format
        && format.whole()? != FORMAT
    {
        return Err(format
            .fail(format!("is {}, but this Emberloop reads format {FORMAT}", format.whole()?)));
    }
    let table = root
        .table_or_hint(keys::EFFECT, (keys::EMITTER, "it belongs under an `[[emitter]]` line"))?;
    if format.is_none() {
        return Err(ReadError {
            at: 0,
            message: format!("an effect file starts with `format = {FORMAT}`"),
        });
    }
    let Some(emitters) = table.get("emitter") else {
        return Err(ReadError {
            at: 0,
            message: "an effect needs at least one `[[emitter]]`".into(),
        });
    };
    Ok(EffectBuilder {
        emitters: emitters.one_or_many(emitter::emitter)?,
        forces: table.read("forces", forces::forces)?.unwrap_or_default(),
        colliders: table.read("collider", |node| node.one_or_many(collider))?.unwrap_or_default(),
        prewarm: table.read("prewarm", Node::number)?.unwrap_or(0.0),
        camera: table.read("camera", camera)?,
        gpu: table.read("gpu", Node::truth)?.unwrap_or(false),
    })
}

#[inline]
fn camera(node: Node) -> Read<Camera3d> {
    let table = node.table(keys::CAMERA)?;
    let mut camera = Camera3d::new(600.0);
    table.set("distance", &mut camera.distance, Node::number)?;
    table.set("yaw", &mut camera.yaw, values::angle)?;
    table.set("pitch", &mut camera.pitch, values::angle)?;
    Ok(camera)
}

#[inline]
fn collider(node: Node) -> Read<Collider<'static>> {
    let table = node.table(keys::COLLIDER)?;
    let collider = match table.one_of(keys::COLLIDER_ONE_OF)? {
        ("line", points) => Collider::chain(&points.list(values::vec2)?).into_owned(),
        ("polygon", points) => Collider::polygon(&points.list(values::vec2)?).into_owned(),
        ("rect", rect) => Collider::rect(values::rect(rect)?),
        (_, circle) => values::circle(circle).map(|c| Collider::circle(c.center, c.radius))?,
    };
    let rounded = table.read("rounded", Node::number)?.unwrap_or(0.0);
    let tag = table.read("tag", |node| match node.whole()? {
        u32::MAX => Err(node.mismatch(&format!("less than {}", u32::MAX))),
        tag => Ok(tag),
    })?;
    Ok(collider.rounded(rounded).tag(tag.unwrap_or(0).into()))
}

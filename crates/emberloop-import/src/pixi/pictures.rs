//! The images that an emitter names.

use super::cutout::Cutout;
use super::sheets::Sheets;
use crate::draft::{Frame, ImportedEffect, Number, Sprite};
use crate::json::Node;
use crate::{Read, listing, texture};
use emberloop_core::DecodeContext;
use std::collections::{BTreeMap, BTreeSet};

pub(super) const MAX_FLIPBOOKS: usize = 256;
const MAX_FRAMES: usize = 4096;
const MAX_IMAGES: usize = 1000;
/// The most pixels in all of an effect's images.
const MAX_PIXELS: u64 = 8192 * 8192;
const FIT: &str = "fit = \"scale\"\n";

/// One picture, or several that are shown in turn.
pub(super) struct Flipbook<'a> {
    pub names: Vec<&'a str>,
    /// Frames a second, and whether it loops. Without them it spans the particle's life.
    pace: Option<(f64, bool)>,
}

impl<'a> Flipbook<'a> {
    pub fn still(name: &Node<'a>) -> Read<Self> {
        Ok(Self { names: vec![name.text()?], pace: None })
    }

    pub fn animated(node: &Node<'a>) -> Read<Self> {
        let (list, mut names) = (node.get("textures"), Vec::new());
        for item in list.items(MAX_FRAMES)? {
            let (name, count) = if item.is_object() {
                (item.get("texture"), item.number_or("count", 1.0, MAX_FRAMES as f64)?)
            } else {
                (item, 1.0)
            };
            names.extend(std::iter::repeat_n(name.text()?, (count as usize).max(1)));
            if names.len() > MAX_FRAMES {
                return list.fail(format!("may have at most {MAX_FRAMES} frames"));
            }
        }
        if names.is_empty() {
            return list.fail("has no frames");
        }
        let pace = match node.number_or("framerate", 0.0, 1000.0)? {
            ..0.0 => None,
            0.0 => Some((60.0, node.flag("loop")?)),
            rate => Some((rate, node.flag("loop")?)),
        };
        Ok(Self { names, pace })
    }
}

/// Gives the logical pixels to one of the pictures' own, which a sheet's scale sets.
pub(super) fn write(
    flipbooks: &[Flipbook],
    sheets: &Sheets,
    effect: &mut ImportedEffect,
    context: &mut DecodeContext,
) -> Read<f64> {
    let mut sprites = Vec::from_iter(flipbooks.iter().map(|Flipbook { names, pace }| {
        let pace = pace.map(|(rate, loops)| {
            format!("play = \"{}\"\nfps = {}\n", if loops { "loop" } else { "once" }, Number(rate))
        });
        (names.clone(), pace.unwrap_or_default())
    }));
    if sprites.is_empty() && sheets.names().next().is_none() {
        write_namesake(effect, context);
        return Ok(1.0);
    } else if sprites.is_empty() {
        sprites.push((sheets.names().collect(), "play = \"pick\"\n".into()));
    }
    let names = sprites.iter().flat_map(|(names, _)| names.iter().copied());
    let cutouts = find(names, sheets, effect, context)?;
    // An emitter has one size for a pixel, so coarser pictures are brought up to the finest.
    let scale = cutouts.iter().map(|(_, cutout)| cutout.scale).fold(0.0, f32::max);
    let (mut frames, mut places, mut room) = (BTreeMap::new(), BTreeMap::new(), MAX_PIXELS);
    for (name, cutout) in cutouts {
        let cutout = cutout.at_scale(scale, &mut room).ok_or_else(too_many)?;
        let texture = *places.entry(cutout.image.id()).or_insert_with(|| {
            effect.textures.push(cutout.image.clone());
            effect.textures.len() - 1
        });
        frames.insert(name, Frame { texture, cut: cutout.keys() });
    }
    for (names, pace) in sprites {
        let frames = names.iter().map(|name| frames[name].clone()).collect();
        effect.add_sprite(Sprite { frames, fit_key: pace + FIT });
    }
    Ok(1.0 / f64::from(scale))
}

fn write_namesake(effect: &mut ImportedEffect, context: &mut DecodeContext) {
    let name = texture::namesake(context.path());
    let image = texture::named(&name, context).unwrap_or_else(|cause| {
        context.warn(format!(
            "the file names no texture, and {name} cannot be used ({cause}), so a soft disc is drawn"
        ));
        texture::soft_disc()
    });
    effect.textures.push(image);
    effect.add_sprite(Sprite { frames: vec![Frame::whole(0)], fit_key: FIT.into() });
}

/// Each different name with its frame, or else its file, or else a soft disc.
fn find<'a>(
    names: impl Iterator<Item = &'a str>,
    sheets: &Sheets,
    effect: &mut ImportedEffect,
    context: &mut DecodeContext,
) -> Read<Vec<(&'a str, Cutout)>> {
    let (mut found, mut seen, mut failures, mut pixels) =
        (Vec::new(), BTreeSet::new(), Vec::new(), 0);
    let disc = Cutout::whole(texture::soft_disc());
    for name in names.filter(|name| seen.insert(*name)) {
        if found.len() == MAX_IMAGES || pixels > MAX_PIXELS {
            return Err(too_many());
        }
        let cutout = sheets.find(name).map(Ok).unwrap_or_else(|| {
            let image = texture::named(name, context)?;
            pixels += u64::from(image.width()) * u64::from(image.height());
            Read::Ok(Cutout::whole(image))
        });
        if found.is_empty() {
            let first = cutout.as_ref().ok().map(|cutout| &cutout.image);
            effect.texture_size = first.map(|image| (image.width(), image.height()));
        }
        let cutout = cutout.unwrap_or_else(|cause| {
            failures.push((name, cause));
            disc.clone()
        });
        found.push((name, cutout));
    }
    if let Some(names) = listing(failures.iter().map(|(name, _)| *name)) {
        let hint = match sheets.are_named() {
            true => "",
            false => {
                r#"; for the frames of a sheet, add "spritesheet": "NAME.json" to the emitter"#
            }
        };
        let cause = &failures[0].1;
        context.warn(format!("a soft disc is drawn for the textures {names} ({cause}){hint}"));
    }
    Ok(found)
}

fn too_many() -> String {
    format!("an emitter may name at most {MAX_IMAGES} textures, with 8192x8192 pixels in all")
}

//! The images that an emitter names.

use super::sheets::Sheets;
use crate::draft::{Frame, ImportedEffect, Number, Sprite};
use crate::json::Node;
use crate::{Read, listing, texture};
use emberloop_core::DecodeContext;
use std::collections::BTreeMap;

pub(super) const MAX_FLIPBOOKS: usize = 256;
const MAX_FRAMES: usize = 4096;
const MAX_IMAGES: usize = 1000;
/// The most pixels in all of an effect's images.
const MAX_PIXELS: u64 = 8192 * 8192;

/// One picture, or several that are shown in turn.
pub(super) struct Flipbook<'a> {
    names: Vec<&'a str>,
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
    const FIT: &str = "fit = \"scale\"\n";
    if flipbooks.is_empty() {
        let name = texture::namesake(context.path());
        let image = texture::named(&name, context).unwrap_or_else(|cause| {
            context.warn(format!("the file names no texture, and {name} cannot be used ({cause}), so a soft disc is drawn"));
            texture::soft_disc()
        });
        effect.textures.push(image);
        effect.add_sprite(Sprite { frames: vec![Frame::whole(0)], fit_key: FIT.into() });
    }
    let (mut places, mut failures, mut disc, mut pixels) = (BTreeMap::new(), Vec::new(), None, 0);
    let (mut packed_images, mut scales) = (BTreeMap::new(), Vec::new());
    for name in flipbooks.iter().flat_map(|flipbook| &flipbook.names) {
        if places.contains_key(name) {
            continue;
        }
        if places.len() == MAX_IMAGES || pixels > MAX_PIXELS {
            return Err(format!(
                "an emitter may name at most {MAX_IMAGES} textures, with 8192x8192 pixels in all"
            ));
        }
        if let Some(packed) = sheets.find(name) {
            let texture = *packed_images.entry(packed.image.id()).or_insert_with(|| {
                effect.textures.push(packed.image.clone());
                effect.textures.len() - 1
            });
            if places.is_empty() {
                effect.texture_size = Some((packed.image.width(), packed.image.height()));
            }
            scales.push(packed.scale);
            places.insert(name, Frame { texture, cut: Some(packed.cut()) });
            continue;
        }
        let place = match texture::named(name, context) {
            Ok(image) => {
                if places.is_empty() {
                    effect.texture_size = Some((image.width(), image.height()));
                }
                scales.push(1.0);
                pixels += u64::from(image.width()) * u64::from(image.height());
                effect.textures.push(image);
                effect.textures.len() - 1
            }
            Err(cause) => {
                failures.push((*name, cause));
                *disc.get_or_insert_with(|| {
                    effect.textures.push(texture::soft_disc());
                    effect.textures.len() - 1
                })
            }
        };
        places.insert(name, Frame::whole(place));
    }
    if let Some(names) = listing(failures.iter().map(|(name, _)| *name)) {
        let hint = match sheets.is_empty() {
            true => r#"; for the frames of a sheet, add "spritesheet": "NAME.json" to the emitter"#,
            false => "",
        };
        let cause = &failures[0].1;
        context.warn(format!("a soft disc is drawn for the textures {names} ({cause}){hint}"));
    }
    let scale = scales.first().copied().unwrap_or(1.0);
    if scales.iter().any(|other| *other != scale) {
        context.warn(format!("the textures differ in scale, and all are taken to have {scale}"));
    }
    for Flipbook { names, pace } in flipbooks {
        let pace = pace.map(|(rate, loops)| {
            format!("play = \"{}\"\nfps = {}\n", if loops { "loop" } else { "once" }, Number(rate))
        });
        effect.add_sprite(Sprite {
            frames: names.iter().map(|name| places[name].clone()).collect(),
            fit_key: pace.unwrap_or_default() + FIT,
        });
    }
    Ok(1.0 / f64::from(scale))
}

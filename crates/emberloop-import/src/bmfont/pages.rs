//! Finds a font's images, and reads them with every channel as it is stored.

use super::tga;
use crate::Read;
use crate::texture::{namesake, without_folders};
use emberloop_canvas::text::bitmap::decode_png_straight;
use emberloop_canvas::{ImageData, decode_image};
use emberloop_core::{DecodeContext, is_provisional, text::brief};
use std::sync::Arc;

/// How the names of cocos2d's pages for denser screens end.
const RESOLUTIONS: [&str; 3] = ["-hd.png", "-ipad.png", "-ipadhd.png"];

/// The name and the contents of a page's file.
pub(super) type PageFile = (String, Arc<[u8]>);

/// The file of each page, from its id and the name that the font gives it, if any.
///
/// Tools write the folders of their own machine, so a name that leads nowhere is tried again without
/// them. Then comes the PNG of the font's own name: Phaser and Starling never read the name in the
/// file, so it is often absent or out of date.
pub(super) fn find(pages: &[(u32, &str)], context: &mut DecodeContext) -> Read<Vec<PageFile>> {
    let own = namesake(context.path());
    let choices = Vec::from_iter(pages.iter().map(|&(id, name)| {
        let numbered = || format!("{}_{id}.png", own.trim_end_matches(".png"));
        let last = if pages.len() == 1 && id == 0 { own.clone() } else { numbered() };
        // For `a-hd.fnt`, cocos2d adds the suffix to the page `a.png`, which is the smaller font's.
        let is_variant = |suffix: &&str| own == namesake(name).replace(".png", suffix);
        let first = if RESOLUTIONS.iter().any(is_variant) { &own } else { name };
        [first.into(), without_folders(name).into(), last]
    }));
    let mut found: Vec<Read<PageFile>> = vec![Err(String::new()); pages.len()];
    // All pages are asked for at once, and a later choice only when the one before has failed.
    for round in 0..3 {
        for (outcome, names) in found.iter_mut().zip(&choices) {
            let name = &names[round];
            let Some(first_cause) = outcome.as_mut().err().filter(|_| !name.is_empty()) else {
                continue;
            };
            match context.read(name) {
                Ok(bytes) => {
                    if round == 2 && !names[0].is_empty() {
                        context.warn(format!("{first_cause}; `{name}` is used instead"));
                    }
                    *outcome = Ok((name.clone(), bytes));
                }
                Err(cause) if round < 2 || first_cause.is_empty() => {
                    *first_cause = format!("the page `{}` cannot be read: {cause}", brief(name));
                }
                Err(_) => {}
            }
        }
        if is_provisional(context) {
            break;
        }
    }
    found.into_iter().collect()
}

pub(super) fn decode((name, bytes): &PageFile, context: &mut DecodeContext) -> Read<ImageData> {
    let page = if bytes.starts_with(b"\x89PNG") {
        // A browser would premultiply it, and so lose the glyphs in a packed page's colours.
        decode_png_straight(bytes).map_err(|error| error.to_string())
    } else if bytes.starts_with(b"DDS ") {
        Err("DDS images cannot be read: export the pages as PNG".into())
    } else if tga::is_tga(bytes) {
        tga::decode(bytes)
    } else {
        decode_image(bytes, context)
            .and_then(|it| ImageData::from_rgba(it.width(), it.height(), it.pixmap().to_rgba()))
            .map_err(|error| error.to_string())
    };
    page.map_err(|cause| format!("the page `{}`: {cause}", brief(name)))
}

//! Cuts each glyph from its page, and from the right channels of it.

use super::description::{Description, Glyph, character};
use super::pages;
use crate::Read;
use emberloop_canvas::text::bitmap::{Channels, Character, Cut};
use emberloop_canvas::{ImageData, PixelRect};
use emberloop_core::{DecodeContext, StateHasher, is_provisional};
use std::collections::BTreeSet;

/// Of all glyphs together, and of all pages.
const MAX_GLYPH_PIXELS: u64 = 1 << 26;
const MAX_PAGE_PIXELS: u64 = 1 << 27;
/// The channel of alpha.
const ALPHA: usize = 3;
/// What a channel holds if it has both the glyph and its outline. Any higher number is a constant.
const BOTH: u8 = 2;

/// A page's file, width and height.
type PageFacts = (String, u32, u32);

/// The glyphs, and the pages that were read, which are added to `hasher`.
pub(super) fn cut(
    font: &Description,
    hasher: &mut StateHasher,
    context: &mut DecodeContext,
) -> Read<(Vec<Character>, Vec<PageFacts>)> {
    let shown = || font.glyphs.iter().enumerate().filter(|(_, glyph)| !glyph.area.is_empty());
    // Each is packed with a rim, which for a thin one is most of its memory.
    if shown().map(|(_, glyph)| glyph.area.inflate(4).area()).sum::<u64>() > MAX_GLYPH_PIXELS {
        return Err(
            "a font's glyphs may have at most 8192x8192 pixels in all, with 4 around each".into()
        );
    }
    let is_listed = |page: u32| font.pages.is_empty() || font.pages.contains_key(&page);
    if let Some((_, Glyph { place, page, .. })) = shown().find(|(_, one)| !is_listed(one.page)) {
        return Err(format!("{place}: there is no page {page}"));
    }
    let ids = BTreeSet::from_iter(shown().map(|(_, glyph)| glyph.page));
    let names = Vec::from_iter(ids.iter().map(|id| (*id, font.pages.get(id).map_or("", |n| n))));
    let mut characters = Vec::from_iter(font.glyphs.iter().map(|glyph| Character {
        character: character(glyph.id),
        cut: None,
        offset: glyph.offset,
        advance: glyph.advance,
    }));
    let (mut facts, mut pixels) = (Vec::new(), 0);
    for (id, file) in ids.iter().zip(pages::find(&names, context)?) {
        let page = match pages::decode(&file, context) {
            // The host is asked to decode the other pages too.
            _ if is_provisional(context) => continue,
            page => page?,
        };
        let (name, whole) = (file.0, PixelRect::of_size(page.width(), page.height()));
        pixels += whole.area();
        if pixels > MAX_PAGE_PIXELS {
            return Err("a font's pages may have at most 16384x8192 pixels in all".into());
        }
        hasher.add(&file.1[..]);
        let usual = page_channels(font, &page);
        for (index, glyph) in shown().filter(|(_, glyph)| glyph.page == *id) {
            // Padding may hang over the edge, but a page that lacks a whole glyph is the wrong one.
            if glyph.area.intersect(whole).is_empty() {
                return Err(format!(
                    "{}: the glyph {} is outside `{name}`, which is {}x{}",
                    glyph.place, glyph.id, whole.right, whole.bottom
                ));
            }
            let channels = packed_channel(font, glyph).unwrap_or(usual);
            characters[index].cut = Cut::new(&page, glyph.area, channels);
        }
        let ([width, height], [wanted_width, wanted_height]) =
            ([page.width(), page.height()], font.page_size);
        // Pages are often cropped, and the last of several may be smaller.
        if wanted_width > 0 && wanted_height > 0 && (width > wanted_width || height > wanted_height)
        {
            context.warn(format!(
                "`{name}` is {width}x{height}, not {wanted_width}x{wanted_height}: is it this font's page?"
            ));
        }
        facts.push((name, width, height));
    }
    Ok((characters, facts))
}

/// How to read a channel that is said to hold `contents`.
fn single(font: &Description, channel: usize, contents: u8) -> Channels {
    // With no outline to add, BMFont writes the glyph as it is.
    let is_outlined = contents == BOTH && font.outline != Some(0.0);
    if is_outlined { Channels::Outlined(channel) } else { Channels::Coverage(channel) }
}

fn packed_channel(font: &Description, glyph: &Glyph) -> Option<Channels> {
    let channel = [4, 2, 1, 8].iter().position(|&bit| font.is_packed && bit == glyph.channel)?;
    Some(single(font, channel, font.channels.unwrap_or_default()[ALPHA]))
}

/// The pixels decide, since most tools write the same channels whatever they have drawn, and pages
/// are often painted over.
fn page_channels(font: &Description, page: &ImageData) -> Channels {
    let (pixels, contents) = (page.data().as_chunks::<4>().0, font.channels.unwrap_or_default());
    let has_alpha = |alpha: u8| pixels.iter().all(|pixel| pixel[ALPHA] == alpha);
    if font.is_packed {
        return Channels::All;
    } else if !has_alpha(255) && !has_alpha(0) {
        let own = single(font, ALPHA, contents[ALPHA]);
        return if own == Channels::Outlined(ALPHA) { own } else { Channels::All };
    }
    let is_grey = |&[r, g, b, _]: &[u8; 4]| r.abs_diff(g) < 16 && g.abs_diff(b) < 16;
    if pixels.iter().all(is_grey) && pixels.iter().any(|pixel| pixel[1] < 16) {
        // An 8-bit page holds what alpha would have.
        return single(font, 1, contents[if contents[ALPHA] <= BOTH { ALPHA } else { 1 }]);
    }
    let has_constant = contents[..ALPHA].iter().any(|&held| held > BOTH);
    match contents[..ALPHA].iter().position(|&held| has_constant && held <= BOTH) {
        Some(channel) => single(font, channel, contents[channel]),
        None => Channels::All,
    }
}

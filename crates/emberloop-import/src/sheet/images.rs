//! Gives a sheet's frames their pixels.

use super::{Sheet, SheetFrame, SheetPage, premultiplied, repack};
use crate::{Read, listing, texture};
use emberloop_canvas::Image;
use emberloop_core::DecodeContext;
use emberloop_core::text::brief;

/// The side of a square with the most pixels that a sheet's images may have.
const MAX_SIDE: u64 = 16_384;

/// How many more pixels may be made or copied.
pub(super) struct Budget(u64);

impl Budget {
    fn new() -> Self {
        Self(MAX_SIDE * MAX_SIDE)
    }

    pub fn spend(&mut self, pixels: u64) -> Read<()> {
        self.0 = self.0.checked_sub(pixels).ok_or_else(|| {
            format!("a sheet's images, or its frames, may have {MAX_SIDE}x{MAX_SIDE} pixels in all")
        })?;
        Ok(())
    }
}

/// Fails while a file is on its way. The decoder is called again when it has come, so going on
/// would be work for nothing, and would ask for files that are not needed.
pub(super) fn wait(context: &DecodeContext) -> Read<()> {
    if emberloop_core::is_provisional(context) {
        Err("a file has yet to come".into())
    } else {
        Ok(())
    }
}

/// Only the frames at the places that are `wanted` get an image, and a page that has none but
/// others is not read.
pub(crate) fn attach(
    sheet: &mut Sheet,
    wanted: impl Fn(usize) -> bool,
    context: &mut DecodeContext,
) -> Read<()> {
    let mut pages = Vec::from_iter(sheet.pages.iter_mut().map(|page| (page, Vec::new(), false)));
    for (place, frame) in sheet.frames.iter_mut().enumerate() {
        let (_, frames, has_others) = &mut pages[frame.page];
        if wanted(place) { frames.push(frame) } else { *has_others = true }
    }
    pages.retain(|(_, frames, has_others)| !frames.is_empty() || !has_others);
    pages.iter().for_each(|(page, ..)| _ = texture::file(&page.folder, &page.name, context));
    wait(context)?;

    let (mut decoded, mut made, mut copied) = (Budget::new(), Budget::new(), Budget::new());
    for (page, mut frames, _) in pages {
        let Some(image) = picture(page, context) else { continue };
        decoded.spend(u64::from(image.width()) * u64::from(image.height()))?;
        page.size = Some((image.width(), image.height()));
        warn_of_overhang(&image, &frames, context);
        if frames.iter().any(|frame| repack::is_needed_by(frame)) {
            repack::repack(&image, &mut frames, &mut made, &mut copied)?;
        } else {
            frames.iter_mut().for_each(|frame| frame.image = Some(image.clone()));
        }
    }
    wait(context)
}

fn picture(page: &mut SheetPage, context: &mut DecodeContext) -> Option<Image> {
    let mut first_cause = None;
    for name in [page.name.clone()].iter().chain(&page.spare_names) {
        let decode = if page.is_premultiplied { premultiplied::decode } else { texture::decode };
        match texture::file(&page.folder, name, context).and_then(|file| decode(&file, context)) {
            Ok(image) => {
                page.name = name.clone();
                return Some(image);
            }
            Err(cause) => _ = first_cause.get_or_insert(cause),
        }
        wait(context).ok()?;
    }
    let unnamed = page.absent_key.as_ref().map(|key| format!("`{key}` is missing, and "));
    context.warn(format!(
        "{}the image {} cannot be used ({}), so soft discs are drawn",
        unnamed.unwrap_or_default(),
        brief(&page.name),
        first_cause?
    ));
    None
}

fn warn_of_overhang(image: &Image, frames: &[&mut SheetFrame], context: &mut DecodeContext) {
    let outside = frames.iter().filter(|frame| {
        let area = frame.area();
        (area.position() + area.size()).cmpgt(image.size()).any()
    });
    if let Some(names) = listing(outside.map(|frame| &*frame.name)) {
        let (width, height) = (image.width(), image.height());
        context.warn(format!("frames reach outside the {width}x{height} image: {names}"));
    }
}

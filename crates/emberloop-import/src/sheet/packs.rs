//! One sheet from several files. What does not fit on one image, TexturePacker spreads over packs
//! that name each other.

use super::lists::{self, List};
use super::{MAX_FRAMES, MAX_PAGES, MAX_STEPS, Sheet, images, too_many};
use crate::{MAX_FILE_BYTES, Read, listing, texture};
use emberloop_core::DecodeContext;
use emberloop_core::text::brief;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Each step from a pack to one that no earlier one names has all of them read again.
const MAX_CHAIN: usize = 32;
/// Every name in a pack is joined to its folder.
const MAX_PATH_BYTES: usize = 1024;

/// What one file says.
#[derive(Default)]
pub(super) struct Pack {
    pub sheet: Sheet,
    /// Animations by the names of their frames, which may be in other packs.
    pub lists: Vec<(String, Vec<String>)>,
    /// The files of those packs.
    pub related: Vec<String>,
}

impl Pack {
    pub fn new(source: &'static str) -> Self {
        Self { sheet: Sheet { source, ..Sheet::default() }, ..Self::default() }
    }

    /// Call it before anything refers to a frame by its place.
    pub fn keep_first_of_each_name(&mut self, context: &mut DecodeContext) {
        let (mut seen, mut repeated) = (BTreeSet::new(), BTreeSet::new());
        self.sheet.frames.retain(|frame| {
            let is_first = seen.insert(frame.name.clone());
            repeated.extend((!is_first).then(|| frame.name.clone()));
            is_first
        });
        listing(repeated.iter().map(String::as_str)).inspect(|names| {
            context.warn(format!("of several frames with one name, the first is used: {names}"))
        });
    }
}

/// The sheet that is being decoded, with its packs but as yet no images.
pub(super) fn of_own_file(bytes: &[u8], context: &mut DecodeContext) -> Read<Sheet> {
    let path = texture::without_folders(context.path()).to_owned();
    let pack = super::read(bytes, &path, context)?;
    let mut all =
        Packs { paths: [path.clone()].into(), files: vec![bytes.into()], ..Packs::default() };
    let related = all.add(pack, &path)?;
    all.follow(related, context)
}

/// These sheets as one, with their packs but as yet no images. One that cannot be used gives a
/// warning.
pub(crate) fn of_files(paths: Vec<String>, context: &mut DecodeContext) -> Read<Sheet> {
    Packs::default().follow(paths, context)
}

#[derive(Default)]
struct Packs {
    sheet: Sheet,
    lists: Vec<List>,
    /// Each name's place in the sheet's frames.
    places: BTreeMap<String, usize>,
    steps: usize,
    paths: BTreeSet<String>,
    /// Two paths can lead to one file.
    files: Vec<Arc<[u8]>>,
}

impl Packs {
    fn follow(mut self, mut paths: Vec<String>, context: &mut DecodeContext) -> Read<Sheet> {
        for _ in 0..=MAX_CHAIN {
            paths.retain(|path| self.paths.insert(path.clone()));
            if paths.is_empty() {
                let named = lists::animations(self.lists, &self.places, context);
                self.sheet.animations.splice(..0, named);
                return Ok(self.sheet);
            } else if self.paths.len() > MAX_PAGES {
                return Err(too_many(MAX_PAGES, "packs"));
            }
            let files = Vec::from_iter(paths.iter().map(|path| match path.len() {
                ..=MAX_PATH_BYTES => context.read(path),
                _ => Err(format!("its path has over {MAX_PATH_BYTES} bytes")),
            }));
            images::wait(context)?;
            for (path, file) in std::mem::take(&mut paths).iter().zip(files) {
                if let Ok(bytes) = &file
                    && !self.admit(bytes)?
                {
                    continue;
                }
                match file.and_then(|bytes| super::read(&bytes, path, context)) {
                    Ok(pack) => paths.extend(self.add(pack, path)?),
                    Err(cause) => {
                        context.warn(format!("the sheet {} cannot be used: {cause}", brief(path)))
                    }
                }
            }
        }
        Err(format!(
            "`meta.related_multi_packs` leads through over {MAX_CHAIN} files in turn; list them \
             all in each"
        ))
    }

    /// Whether the file is new.
    fn admit(&mut self, bytes: &Arc<[u8]>) -> Read<bool> {
        if self.files.contains(bytes) {
            return Ok(false);
        }
        self.files.push(bytes.clone());
        if self.files.iter().map(|file| file.len()).sum::<usize>() > MAX_FILE_BYTES {
            return Err(too_many(MAX_FILE_BYTES >> 20, "MiB in all its packs"));
        }
        Ok(true)
    }

    /// Gives the paths of the packs that it names. A frame's name stays with the first pack to have it.
    fn add(&mut self, Pack { sheet: new, lists, related }: Pack, path: &str) -> Read<Vec<String>> {
        let folder = &path[..path.len() - texture::without_folders(path).len()];
        let sheet = &mut self.sheet;
        let (first_page, first_frame) = (sheet.pages.len(), sheet.frames.len());
        if first_page == 0 {
            sheet.source = new.source;
        }
        for mut page in new.pages {
            if page.absent_key.is_some() {
                page.name = texture::namesake(path);
            }
            page.folder = folder.into();
            sheet.pages.push(page);
        }
        let mut moved = Vec::new();
        for mut frame in new.frames {
            let earlier = self.places.get(&frame.name).filter(|place| **place < first_frame);
            moved.push(earlier.copied().unwrap_or(sheet.frames.len()));
            if earlier.is_none() {
                frame.page += first_page;
                self.places.insert(frame.name.clone(), sheet.frames.len());
                sheet.frames.push(frame);
            }
        }
        for (name, place) in new.aliases {
            if !self.places.contains_key(&name) {
                self.places.insert(name.clone(), moved[place]);
                sheet.aliases.push((name, moved[place]));
            }
        }
        for mut animation in new.animations {
            animation.frames.iter_mut().for_each(|place| *place = moved[*place]);
            self.steps += animation.frames.len();
            sheet.animations.push(animation);
        }
        for (name, frames) in lists {
            self.steps += frames.len();
            self.lists.push(List { pack: first_page, name, frames });
        }
        let counts = [
            (sheet.pages.len(), MAX_PAGES, "images"),
            (sheet.frames.len() + sheet.aliases.len(), MAX_FRAMES, "frames"),
            (self.steps, MAX_STEPS, "frames in all its animations"),
        ];
        match counts.into_iter().find(|(count, limit, _)| count > limit) {
            Some((_, limit, things)) => Err(too_many(limit, things)),
            None => Ok(related.iter().map(|name| format!("{folder}{name}")).collect()),
        }
    }
}

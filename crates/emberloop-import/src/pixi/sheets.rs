//! The sprite sheets whose frames an emitter uses.
//!
//! PixiJS looks a name up among all that the page has loaded. An effect here must mean the same
//! whatever else is loaded, so it names its sheets, under `spritesheet`.

use super::cutout::Cutout;
use super::pictures::Flipbook;
use crate::json::Node;
use crate::sheet::{attach_images, packs};
use crate::{Read, Sheet};
use emberloop_core::DecodeContext;
use std::collections::{BTreeMap, BTreeSet};

const MAX_SHEETS: usize = 16;

pub(super) struct Sheets {
    all: Sheet,
    /// Each name's place in the frames.
    places: BTreeMap<String, usize>,
    are_named: bool,
}

impl Sheets {
    /// `names` is one file or a list of them. One that cannot be used gives a warning. Only the
    /// images that the flipbooks need are read, or all if there are none.
    pub fn read(names: &Node, flipbooks: &[Flipbook], context: &mut DecodeContext) -> Read<Self> {
        let names =
            if names.text().is_ok() { vec![names.clone()] } else { names.items(MAX_SHEETS)? };
        let paths = names.iter().map(|name| name.text().map(String::from));
        let mut all = packs::of_files(paths.collect::<Read<_>>()?, context)?;
        let own = all.frames.iter().enumerate().map(|(place, frame)| (frame.name.clone(), place));
        let mut places = BTreeMap::new();
        places.extend(own.chain(all.aliases.iter().cloned()));
        let used = flipbooks.iter().flat_map(|flipbook| &flipbook.names);
        let used = BTreeSet::from_iter(used.filter_map(|name| places.get(*name)));
        attach_images(&mut all, |place| flipbooks.is_empty() || used.contains(&place), context)?;
        Ok(Self { all, places, are_named: !names.is_empty() })
    }

    pub fn are_named(&self) -> bool {
        self.are_named
    }

    /// Those of the frames that have an image, in file order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.all.frames.iter().filter(|frame| frame.image.is_some()).map(|frame| &*frame.name)
    }

    pub fn find(&self, name: &str) -> Option<Cutout> {
        let frame = &self.all.frames[*self.places.get(name)?];
        Cutout::of_frame(frame, self.all.pages[frame.page].scale)
    }
}

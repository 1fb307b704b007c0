//! TexturePacker's animations, which are lists of frames' names.

use super::Animation;
use crate::listing;
use emberloop_core::DecodeContext;
use std::collections::{BTreeMap, BTreeSet};

pub(super) struct List {
    /// The same for all the lists of one file.
    pub pack: usize,
    pub name: String,
    pub frames: Vec<String>,
}

/// `places` has each name's place in the sheet's frames.
pub(super) fn animations(
    lists: Vec<List>,
    places: &BTreeMap<String, usize>,
    context: &mut DecodeContext,
) -> Vec<Animation> {
    let (mut groups, mut order) = (Vec::<Vec<&List>>::new(), BTreeMap::new());
    for list in &lists {
        let place = *order.entry(&list.name).or_insert_with(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        // Of two alike in one file the last counts, as in JavaScript.
        groups[place].pop_if(|earlier| earlier.pack == list.pack);
        groups[place].push(list);
    }
    let (mut animations, mut absent) = (Vec::new(), Vec::new());
    for group in groups {
        let mut frames = Vec::new();
        for name in joined(&group) {
            match places.get(name) {
                Some(place) => frames.push(*place),
                None => absent.push(name),
            }
        }
        if !frames.is_empty() {
            animations.push(Animation::new(&group[0].name, frames));
        }
    }
    listing(absent).inspect(|names| {
        context.warn(format!(
            "`animations` names frames that the sheet lacks, which are left out: {names}"
        ))
    });
    animations
}

/// Packs that list one animation each have all of it, or else each has its own share.
fn joined<'a>(group: &[&'a List]) -> Vec<&'a str> {
    let all = Vec::from_iter(group.iter().flat_map(|list| &list.frames).map(String::as_str));
    // The shorter name first puts `walk9` before `walk10`.
    let sorted = BTreeSet::from_iter(all.iter().map(|name| (name.len(), *name)));
    if group.len() > 1 && sorted.len() == all.len() {
        sorted.into_iter().map(|(_, name)| name).collect()
    } else {
        all[..group[0].frames.len()].into()
    }
}

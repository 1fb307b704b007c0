//! How a game's copy of a map follows its file, and keeps what the game has changed in it.

use crate::map::Data;
use crate::{MapLayer, TileMap};
use emberloop_core::Successor;
use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

#[derive(Clone)]
pub(crate) struct Reload {
    /// The map as it was read.
    base: Arc<Data>,
    newer: Successor<TileMap>,
    /// The newer map with this copy's changes, once there is one.
    merged: OnceLock<Box<TileMap>>,
}

impl TileMap {
    pub(crate) fn followed_by(mut self, newer: Successor<Self>) -> Self {
        let base = self.data.clone();
        self.reload = newer.is_open().then(|| Reload { base, newer, merged: OnceLock::new() });
        self
    }

    #[inline]
    pub(crate) fn data(&self) -> &Arc<Data> {
        &self.latest().data
    }

    pub(crate) fn data_mut(&mut self) -> &mut Data {
        if !std::ptr::eq(self.latest(), self) {
            *self = self.latest().clone();
        }
        Arc::make_mut(&mut self.data)
    }

    fn latest(&self) -> &Self {
        let mut map = self;
        while let Some(Reload { base, newer, merged }) = &map.reload
            && let Some(newer) = newer.get()
        {
            map = merged.get_or_init(|| {
                let mut merged = Box::new(newer.clone());
                if !Arc::ptr_eq(base, &map.data) {
                    merge(base, &map.data, Arc::make_mut(&mut merged.data));
                }
                merged
            });
        }
        map
    }
}

/// Does to `new` what made `changed` of `base`.
fn merge(base: &Data, changed: &Data, new: &mut Data) {
    keep(&base.background, &changed.background, &mut new.background);
    let mut unclaimed = Vec::from_iter(0..new.layers.len());
    let mut pairs = Vec::new();
    for (index, old) in base.layers.iter().enumerate() {
        let is_same = |&at: &usize| {
            new.layers[at].name() == old.name() && new.layers[at].groups().eq(old.groups())
        };
        if let Some(at) = unclaimed.iter().position(is_same).map(|found| unclaimed.remove(found)) {
            merge_layer(old, &changed.layers[index], &mut new.layers[at]);
            pairs.push((index, at));
        }
    }
    // A z that only came from sorting by y is worked out afresh, since the layers may have changed.
    let mut arranged = changed.clone();
    arranged.arrange();
    new.arrange();
    for (index, at) in pairs {
        let z = changed.layers[index].z;
        if z != base.layers[index].z && z != arranged.layers[index].z {
            new.layers[at].z = z;
        }
    }
    new.layers.extend(changed.layers.iter().skip(base.layers.len()).cloned());
    let tilesets = Arc::make_mut(&mut new.tilesets.0);
    tilesets.extend(changed.tilesets.0.iter().skip(base.tilesets.0.len()).cloned());
    tilesets.sort_by_key(|(first, _)| *first);
}

fn merge_layer(base: &MapLayer, changed: &MapLayer, new: &mut MapLayer) {
    macro_rules! keep_fields {
        ($($field:ident)*) => { $(keep(&base.$field, &changed.$field, &mut new.$field);)* };
    }
    keep_fields!(visible opacity tint blend y_sort sort_offset sort_offsets parallax shift solid colliders);
    base.tiles.differences(&changed.tiles, |cell| new.set_tile(cell, changed.tile(cell)));
    base.values.differences(&changed.values, |cell| new.set_value(cell, changed.value(cell)));
    for &(y, x, _) in base.loose.tiles.keys().filter(|key| !changed.loose.tiles.contains_key(key)) {
        new.set_tile((x, y), changed.tile((x, y)));
    }
    let kept = BTreeSet::from_iter(changed.objects().iter().map(|object| &object.id));
    let taken = base.objects().iter().map(|object| &object.id).filter(|id| !kept.contains(id));
    let taken = BTreeSet::from_iter(taken);
    new.take_objects(|object| taken.contains(&object.id));
}

fn keep<T: Clone + PartialEq>(base: &T, changed: &T, new: &mut T) {
    if changed != base {
        new.clone_from(changed);
    }
}

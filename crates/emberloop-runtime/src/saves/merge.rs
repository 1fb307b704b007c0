//! Turns what a run has changed into the next save, whatever other runs have written meanwhile.

use super::format::{self, Values};
use super::{LEFT_ALONE, Stored, copies};
use emberloop_core::{SaveChanges, SaveProblem, SaveProblemKind};
use std::collections::BTreeSet;
use std::sync::Arc;

/// As in `serde_json`, which reads nothing deeper.
const MAX_DEPTH: u32 = 128;

/// One run's side of a save.
pub struct Merger {
    place: String,
    version: u32,
    /// The version that the run began with.
    first_version: u32,
    /// The run's values as of its last write. What it has changed is what differs from them.
    base: Values,
    /// How many of the run's replaced values have been set aside.
    replaced: usize,
    /// The keys that another run has also changed. Each is set aside once, which bounds the files.
    contested: BTreeSet<String>,
}

/// A write. What is to be set aside goes first, and then `text` over each copy in turn.
pub struct Draft {
    /// The contents for each copy.
    pub text: String,
    /// Each with the word for its name: `damaged` or `replaced`.
    pub aside: Vec<(&'static str, Vec<u8>)>,
    base: Values,
    replaced: usize,
    contested: Vec<String>,
}

impl Merger {
    pub(super) fn new(place: String, version: u32, first_version: u32, base: Values) -> Self {
        Self { place, version, first_version, base, replaced: 0, contested: BTreeSet::new() }
    }

    /// `stored` must be as it is when the draft is written.
    pub fn draft(&self, stored: [Stored; 2], changes: &SaveChanges) -> Result<Draft, SaveProblem> {
        let found = copies::judge(stored, self.version).map_err(|(kind, cause)| match kind {
            SaveProblemKind::Newer => {
                SaveProblem::new(kind, format!("{}: {cause}; {LEFT_ALONE}", self.place))
            }
            _ => self.failure(&cause),
        })?;
        let ours = Values::from_iter(changes.values.iter().cloned());
        let mut aside = Vec::from_iter(found.unusable.into_iter().map(|copy| ("damaged", copy)));
        let mut set_aside = |version, values: &Values| {
            aside.extend(
                (!values.is_empty()).then(|| ("replaced", format::encode(version, values).into())),
            );
        };
        let unread = changes.replaced.iter().skip(self.replaced).cloned();
        set_aside(self.first_version, &unread.collect());

        // If the save has gone, the run still has every value.
        let (their_version, mut values) = found
            .save
            .map_or((self.version, self.base.clone()), |save| (save.version, save.values));
        let mut overruled = Values::new();
        for key in BTreeSet::from_iter(ours.keys().chain(self.base.keys())) {
            let (base, new, theirs) = (self.base.get(key), ours.get(key), values.get(key).cloned());
            if base == new {
                continue;
            }
            let (merged, is_contested) = merge(base, new, theirs.as_ref(), 0);
            if is_contested && !self.contested.contains(key) {
                overruled.extend(theirs.map(|theirs| (key.clone(), theirs)));
            }
            match merged {
                Some(merged) => values.insert(key.clone(), merged),
                None => values.remove(key),
            };
        }
        set_aside(their_version, &overruled);
        Ok(Draft {
            text: format::encode(self.version, &values),
            aside,
            base: ours,
            replaced: changes.replaced.len(),
            contested: overruled.into_keys().collect(),
        })
    }

    /// The draft has been written.
    pub fn commit(&mut self, draft: Draft) {
        for key in &draft.contested {
            log::warn!("another run has also changed {key:?}; its value is set aside");
        }
        (self.base, self.replaced) = (draft.base, draft.replaced);
        self.contested.extend(draft.contested);
    }

    /// A write has failed.
    pub fn failure(&self, cause: &dyn std::fmt::Display) -> SaveProblem {
        let message = format!("cannot write {}: {cause}", self.place);
        SaveProblem::new(SaveProblemKind::NotWritten, message)
    }
}

type Json = Arc<str>;

/// A three-way merge, and whether a change of theirs gave way to one of ours. It goes field by field
/// only into objects with the same fields, since a mixture of two variants of an enum is neither.
fn merge(
    base: Option<&Json>,
    ours: Option<&Json>,
    theirs: Option<&Json>,
    depth: u32,
) -> (Option<Json>, bool) {
    if theirs == base || theirs == ours {
        return (ours.cloned(), false);
    }
    if ours == base {
        return (theirs.cloned(), false);
    }
    let objects = [base, ours, theirs].map(|json| format::members(json?).ok());
    match &objects {
        [Some(base), Some(ours), Some(theirs)]
            if depth < MAX_DEPTH
                && base.keys().eq(ours.keys())
                && base.keys().eq(theirs.keys()) =>
        {
            let (mut fields, mut is_contested) = (Vec::new(), false);
            for key in base.keys() {
                let (json, lost) = merge(base.get(key), ours.get(key), theirs.get(key), depth + 1);
                fields.extend(json.map(|json| format::member(key, &json)));
                is_contested |= lost;
            }
            (Some(format!("{{{}}}", fields.join(",")).into()), is_contested)
        }
        _ => (ours.cloned(), true),
    }
}

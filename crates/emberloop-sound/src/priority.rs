//! Which voices give way when there are too many.

use crate::{Music, Sound};
use emberloop_core::PlayRequest;
use std::collections::BTreeMap;

/// What is known of how much a voice would be missed.
#[derive(Clone, Copy)]
pub(crate) struct Priority {
    /// The address of its samples, which tells voices of one sound.
    pub clip: usize,
    /// What the game says.
    level: i32,
    /// Its length, which is infinite for a loop.
    seconds: f32,
}

impl Priority {
    /// Music, and what is still loading, have no known length, and so count alike.
    pub fn of(request: &PlayRequest) -> Self {
        let source = request.source.source();
        let sound = source.and_then(|source| source.downcast_ref::<Sound>());
        let music = source.and_then(|source| source.downcast_ref::<Music>());
        let (clip, seconds) = match sound {
            Some(sound) => (sound.frames.as_ptr().addr(), sound.duration()),
            None => (music.map_or(0, |music| music.bytes.as_ptr().addr()), 1.0),
        };
        let seconds = if request.settings.looping { f32::INFINITY } else { seconds };
        Self { clip, level: request.settings.priority, seconds }
    }
}

/// Whether each of `voices`, oldest first, is among the `limit` that would be missed most.
///
/// At one level, a long sound is missed more than a short one, and one that newer voices repeat
/// hardly at all. Of two that are alike, the older gives way.
pub(crate) fn survivors(voices: &[Priority], limit: usize) -> Vec<bool> {
    let mut survives = vec![true; voices.len()];
    if voices.len() > limit {
        let mut copies = BTreeMap::new();
        let mut ranking = Vec::from_iter(voices.iter().enumerate().rev().map(|(index, voice)| {
            let count: &mut f32 = copies.entry(voice.clip).or_default();
            *count += 1.0;
            (voice.level, voice.seconds / (*count * *count), index)
        }));
        ranking
            .sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2)));
        ranking[..voices.len() - limit].iter().for_each(|&(.., index)| survives[index] = false);
    }
    survives
}

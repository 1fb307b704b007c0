//! How often, and how many times at once, one sound may play.

use crate::bus::Sounding;
use crate::priority::Priority;
use emberloop_core::{PlayRequest, VoiceChange};

/// A copy is safe from its cap for this many seconds. Or else a steady hail of hits would cut each
/// off after a frame, and buzz.
const SAFE_AGE: f32 = 0.1;

/// The sounds that are resting, each with the seconds for which it still is.
#[derive(Default)]
pub(crate) struct Cooldowns(Vec<(usize, f32)>);

impl Cooldowns {
    pub fn advance(&mut self, seconds: f32) {
        self.0.retain_mut(|(_, left)| {
            *left -= seconds;
            // A whole number of frames must not become one more by rounding.
            *left > 1e-4
        });
    }

    pub fn begin(&mut self, clip: usize, seconds: f32) {
        if seconds > 0.0 {
            self.0.push((clip, seconds));
        }
    }

    fn holds(&self, clip: usize) -> bool {
        self.0.iter().any(|&(resting, _)| resting == clip)
    }
}

/// Drops the `newcomers` that their caps and cooldowns keep out, and stops the `voices` whose
/// places the others take.
pub(crate) fn apply(
    newcomers: &mut Vec<PlayRequest>,
    voices: &mut [Sounding],
    cooldowns: &Cooldowns,
) {
    let clip = |index: usize| Priority::of(&newcomers[index]).clip;
    let settings = |index: usize| &newcomers[index].settings;
    let is_limited = |index: usize| settings(index).cap.is_some() || settings(index).cooldown > 0.0;
    let mut admits = Vec::from_iter((0..newcomers.len()).map(|index| !is_limited(index)));
    let mut limited = Vec::from_iter(
        (0..newcomers.len()).filter(|&index| is_limited(index)).map(|index| (clip(index), index)),
    );
    // Of each sound, the most important come first, and of those the loudest.
    limited.sort_unstable_by(|&(a_clip, a), &(b_clip, b)| {
        let by_priority = settings(b).priority.cmp(&settings(a).priority);
        let by_volume = settings(b).volume.total_cmp(&settings(a).volume);
        a_clip.cmp(&b_clip).then(by_priority).then(by_volume).then(a.cmp(&b))
    });
    for copies in limited.chunk_by(|a, b| a.0 == b.0) {
        let mut admitted = Vec::new();
        for &(clip, index) in copies {
            let own = settings(index);
            let is_resting = own.cooldown > 0.0 && (cooldowns.holds(clip) || !admitted.is_empty());
            // In step with another, it would only make that louder.
            let is_echo = !own.looping && admitted.contains(&own.pitch);
            let room = (own.cap.unwrap_or(u32::MAX) as usize).saturating_sub(admitted.len());
            if !is_resting && !is_echo && room > 0 && make_room(voices, clip, room, own.priority) {
                admitted.push(own.pitch);
                admits[index] = true;
            }
        }
    }
    let mut admits = admits.into_iter();
    newcomers.retain(|_| admits.next() == Some(true));
}

/// Leaves fewer than `room` voices of `clip` playing, if enough of them give way to `level`.
fn make_room(voices: &mut [Sounding], clip: usize, room: usize, level: i32) -> bool {
    let is_copy = |voice: &Sounding| voice.priority.clip == clip && !voice.is_stopping;
    let yields = |voice: &Sounding| {
        let own = voice.settings.priority;
        is_copy(voice) && (own < level || own == level && voice.age >= SAFE_AGE)
    };
    let excess = (voices.iter().filter(|voice| is_copy(voice)).count() + 1).saturating_sub(room);
    let has_room = voices.iter().filter(|voice| yields(voice)).count() >= excess;
    for _ in 0..if has_room { excess } else { 0 } {
        let least = voices
            .iter_mut()
            .filter(|voice| yields(voice))
            .min_by_key(|voice| voice.settings.priority);
        least.into_iter().for_each(|voice| voice.change(VoiceChange::Stop, 0.0));
    }
    has_room
}

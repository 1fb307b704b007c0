//! What the battle sounds like.

use crate::synth;
use emberloop::{Audio, prelude::*};

#[derive(Clone, Copy)]
pub enum Cue {
    Shot,
    Hit,
    /// With its power, which is 1 for a common enemy.
    Blast(f32),
    Pickup,
    Hurt,
}

pub struct Sounds {
    shot: Sound,
    blast: Sound,
    pickup: Sound,
    hurt: Sound,
    /// No two are quite alike, and the game's own numbers are not spent on that.
    variety: Rng,
}

impl Sounds {
    pub fn new() -> Self {
        Self {
            shot: synth::sweep(0.11, 1400.0, 380.0, 2.0),
            blast: synth::rumble(0.55, 2400.0),
            pickup: synth::chime(&[659.3, 830.6, 987.8, 1318.5]),
            hurt: synth::sweep(0.5, 330.0, 55.0, 1.2),
            variety: Rng::new(0),
        }
    }

    /// Each cue comes with its pan.
    pub fn play(&mut self, cues: impl Iterator<Item = (Cue, f32)>, audio: &mut Audio) {
        for (cue, pan) in cues {
            let wobble = self.variety.range(0.93..1.07);
            let (sound, volume, pitch) = match cue {
                Cue::Shot => (&self.shot, 0.07, wobble),
                Cue::Hit => (&self.blast, 0.06, 4.0 * wobble),
                Cue::Blast(power) => {
                    (&self.blast, (0.3 * power.sqrt()).min(0.6), wobble / math::cbrt(power))
                }
                Cue::Pickup => (&self.pickup, 0.3, 1.0),
                Cue::Hurt => (&self.hurt, 0.3, 1.0),
            };
            audio.play(sound).volume(volume).pitch(pitch).pan(pan);
        }
    }
}

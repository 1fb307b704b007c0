//! The music and the sounds, all made in code.

use super::profile::Settings;
use crate::synth::{chime, rumble, sweep};
use emberloop::{Audio, prelude::*};

/// The din of the fight, which gives way to anything that the player must hear.
const FIGHT: &str = "fight";

#[derive(Clone, Copy)]
pub enum Cue {
    Spark,
    Nova,
    Storm,
    Blade,
    Blast,
    Hit,
    Pop,
    Gem,
    Coin,
    Click,
    Refusal,
    Hurt,
    Reward,
    Roar,
    Dawn,
    Snuffed,
}

pub struct Sounds {
    /// In the order of [`Cue`].
    clips: [Sound; 16],
    /// No two hits are quite alike, and the game's own numbers are not spent on that.
    variety: Rng,
}

impl Sounds {
    pub fn start(audio: &mut Audio, settings: &Settings) -> Self {
        Self::set_volumes(audio, settings);
        audio.play(&theme()).group(Audio::MUSIC).priority(9).looping().fade_in(1.5);
        let clips = [
            sweep(0.09, 1100.0, 420.0, 2.0),
            rumble(0.4, 900.0),
            rumble(0.16, 6500.0),
            sweep(0.22, 300.0, 900.0, 1.5),
            rumble(0.55, 2200.0),
            sweep(0.04, 320.0, 140.0, 2.0),
            sweep(0.07, 240.0, 620.0, 2.0),
            sweep(0.09, 1318.5, 1400.0, 3.0),
            chime(&[1568.0, 2093.0]),
            sweep(0.05, 700.0, 880.0, 2.0),
            sweep(0.18, 190.0, 140.0, 1.0),
            sweep(0.3, 360.0, 70.0, 1.2),
            chime(&[523.3, 659.3, 784.0, 1046.5]),
            sweep(0.9, 130.0, 48.0, 0.8),
            chime(&[440.0, 554.4, 659.3, 880.0, 659.3, 880.0, 1108.7, 1318.5, 1760.0]),
            sweep(1.1, 440.0, 55.0, 1.0),
        ];
        Self { clips, variety: Rng::new(0) }
    }

    /// Squaring makes the middle of a slider sound like half.
    pub fn set_volumes(audio: &mut Audio, settings: &Settings) {
        audio.set_music_volume(settings.music * settings.music);
        audio.set_sound_volume(settings.effects * settings.effects);
    }

    pub fn play(&mut self, cue: Cue, audio: &mut Audio) {
        let (voice, wobble) =
            (audio.play(&self.clips[cue as usize]), self.variety.range(0.9..1.12));
        match cue {
            Cue::Hit | Cue::Pop | Cue::Gem | Cue::Spark => {
                voice.group(FIGHT).volume(0.11).pitch(wobble).cap(3).cooldown(0.06).priority(-1)
            }
            Cue::Nova | Cue::Storm | Cue::Blade | Cue::Blast | Cue::Coin => {
                voice.group(FIGHT).volume(0.24).pitch(wobble).cap(2).cooldown(0.08)
            }
            Cue::Click | Cue::Refusal => voice.volume(0.3).cap(2).cooldown(0.07).priority(2),
            Cue::Hurt => voice.volume(0.5).cap(1).priority(3).duck(FIGHT, 0.4, 0.02, 0.3),
            Cue::Reward | Cue::Roar | Cue::Dawn | Cue::Snuffed => {
                voice.volume(0.5).cap(1).priority(4).duck(Audio::MUSIC, 0.3, 0.05, 0.6)
            }
        };
    }
}

/// Eight bars in A minor: a bass, a broken chord, a tune and a drum. Every note has died away by
/// the end of its step, so the loop has no click.
fn theme() -> Sound {
    const STEP: f32 = 0.23;
    /// In semitones above A.
    const CHORDS: [[usize; 3]; 4] = [[0, 3, 7], [8, 12, 15], [3, 7, 10], [10, 14, 17]];
    const TUNE: [usize; 32] = [
        12, 15, 19, 15, 20, 19, 15, 12, 15, 19, 22, 19, 17, 14, 10, 14, //
        12, 19, 24, 19, 20, 24, 20, 15, 19, 15, 19, 22, 17, 19, 14, 10,
    ];
    let hertz: [f32; 25] = std::array::from_fn(|note| 220.0 * math::pow(2.0, note as f32 / 12.0));
    let note = |hertz: f32, time: f32, seconds: f32| {
        let age = time - (time / seconds) as u32 as f32 * seconds;
        let (turn, left) = (hertz * age - (hertz * age) as u32 as f32, 1.0 - age / seconds);
        (4.0 * (turn - 0.5).abs() - 1.0) * (age / 0.006).min(1.0) * left * left
    };
    Sound::from_fn(64.0 * STEP, |time| {
        let step = (time / STEP) as usize;
        let (chord, beat) = (CHORDS[step / 8 % 4], time - (step / 2) as f32 * 2.0 * STEP);
        let drum = (1.0 - beat / 0.11).max(0.0);
        0.26 * note(hertz[chord[0]] / 4.0, time, STEP)
            + 0.1 * note(hertz[chord[[0, 1, 2, 1][step % 4]]], time, STEP)
            + 0.17 * note(hertz[TUNE[step / 2 % 32]], time, 2.0 * STEP)
            + 0.3 * drum * note(55.0 + 45.0 * drum, time, 2.0 * STEP)
    })
}

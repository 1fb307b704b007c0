//! What the forest sounds like.

use crate::synth;
use emberloop::Sound;

pub struct Sounds {
    pub jump: Sound,
    pub thud: Sound,
    pub spark: Sound,
    pub kindle: Sound,
    pub hiss: Sound,
    pub fanfare: Sound,
}

impl Sounds {
    pub fn new() -> Self {
        Self {
            jump: synth::sweep(0.16, 260.0, 640.0, 1.6),
            thud: synth::rumble(0.2, 700.0),
            spark: synth::chime(&[784.0, 1174.7]),
            kindle: synth::chime(&[392.0, 493.9, 587.3, 784.0]),
            hiss: synth::rumble(0.7, 6000.0),
            fanfare: synth::chime(&[
                392.0, 493.9, 587.3, 784.0, 587.3, 784.0, 987.8, 1174.7, 1568.0,
            ]),
        }
    }
}

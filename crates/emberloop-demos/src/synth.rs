//! The demos' sounds, made from sines and noise.

use emberloop::math::{TAU, exp, pow, sin};
use emberloop::{Rng, Sound};

const SAMPLE: f32 = 1.0 / 48_000.0;

/// Rises in 3 ms, so as not to click, and dies away to nothing. A greater `steepness` dies sooner.
fn envelope(time: f32, seconds: f32, steepness: f32) -> f32 {
    (time / 0.003).min(1.0) * pow((1.0 - time / seconds).max(0.0), steepness)
}

/// A tone that glides between two pitches, in hertz.
pub fn sweep(seconds: f32, from: f32, to: f32, steepness: f32) -> Sound {
    let mut turns = 0.0f32;
    Sound::from_fn(seconds, |time| {
        turns = (turns + from * pow(to / from, time / seconds) * SAMPLE).fract();
        0.8 * (sin(turns * TAU) + 0.25 * sin(3.0 * turns * TAU))
            * envelope(time, seconds, steepness)
    })
}

/// An explosion: a thump under noise that grows duller, from a cut-off of `brightness` hertz.
pub fn rumble(seconds: f32, brightness: f32) -> Sound {
    let (mut rng, mut low) = (Rng::new(1), [0.0; 2]);
    Sound::from_fn(seconds, |time| {
        let opening = TAU * SAMPLE * (90.0 + brightness * exp(-4.0 * time / seconds));
        low[0] += opening * (rng.range(-1.0..1.0) - low[0]);
        low[1] += opening * (low[0] - low[1]);
        let thump = 0.45 * sin(TAU * 9.0 * (1.0 - exp(-12.0 * time))) * exp(-9.0 * time);
        (0.55 * low[1] / opening.sqrt() + thump) * envelope(time, seconds, 2.5)
    })
}

/// Sparks that pop at random, most of all midway.
#[cfg(feature = "fireworks")]
pub fn crackle(seconds: f32) -> Sound {
    let (mut rng, mut loudness) = (Rng::new(2), 0.0);
    Sound::from_fn(seconds, |time| {
        let swell = sin(TAU / 2.0 * time / seconds);
        loudness =
            if rng.chance(70.0 * swell * swell * SAMPLE) { rng.unit() } else { loudness * 0.985 };
        rng.range(-1.0..1.0) * loudness
    })
}

/// Notes in hertz, each ringing on under the next.
#[cfg(any(feature = "platformer", feature = "space-shooter", feature = "survivor"))]
pub fn chime(notes: &[f32]) -> Sound {
    const GAP: f32 = 0.06;
    const RING: f32 = 0.25;
    Sound::from_fn(GAP * notes.len() as f32 + RING, |time| {
        let ages =
            notes.iter().enumerate().map(|(index, hertz)| (time - GAP * index as f32, hertz));
        ages.filter(|(age, _)| *age > 0.0)
            .map(|(age, hertz)| 0.5 * sin(TAU * hertz * age) * envelope(age, RING, 2.0))
            .sum()
    })
}

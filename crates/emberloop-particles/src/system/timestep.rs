//! The few values that an update needs.

use emberloop_core::Rng;

/// The longest step in seconds, which is that of the slowest game. It bounds the work of one.
const LONGEST: f32 = 1.0;

/// Drives particle systems outside a game: the length of a step, the quality, and a seed.
///
/// Each system takes its own random stream from the seed in its first step, as it does from a
/// game's. The same seed and steps therefore give the same particles as a game does.
///
/// ```
/// # use emberloop_particles::*;
/// let mut timestep = Timestep::new(1.0 / 60.0, 7);
/// let mut fire = ParticleSystem::new(&presets::fire(), (180.0, 500.0));
/// for _ in 0..60 {
///     fire.step(&mut timestep);
/// }
/// assert!(fire.count() > 0);
/// ```
#[derive(Clone, Debug)]
pub struct Timestep {
    /// The seconds in a step. More than 1 counts as 1; with 0, less or a NaN, nothing moves.
    pub dt: f32,
    /// The share of births that happen, from 0 to 1. It starts as 1, and a NaN counts as 1.
    pub quality: f32,
    seed: u64,
    streams: u64,
}

/// One update, from a [`Timestep`] or from a game.
#[derive(Clone, Copy)]
pub(super) struct Update {
    pub dt: f32,
    pub quality: f32,
    /// The game's number for it.
    pub tick: Option<u64>,
}

impl Timestep {
    /// Steps of `dt` seconds, with random numbers from `seed`.
    pub fn new(dt: f32, seed: u64) -> Self {
        Self { dt, quality: 1.0, seed, streams: 0 }
    }

    pub(super) fn update(&self) -> Update {
        let quality = if self.quality.is_nan() { 1.0 } else { self.quality.clamp(0.0, 1.0) };
        Update { dt: self.dt.clamp(0.0, LONGEST), quality, tick: None }
    }

    /// The stream that a game's tick would give next.
    pub(super) fn new_rng(&mut self) -> Rng {
        self.streams += 1;
        Rng::with_stream(self.seed, self.streams)
    }
}

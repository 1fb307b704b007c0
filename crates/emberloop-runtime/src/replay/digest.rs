//! The hashes by which a replay is checked.

use super::format::{CHECK_BITS, MAX_PARTS};
use crate::Game;
use emberloop_core::{Pace, Rng, StateHash, StateHasher, StatePart, hashed_words};

/// All that decides a run's future.
#[derive(Clone, Copy)]
pub(crate) struct State<'a> {
    pub game: &'a dyn Game,
    pub tick: u64,
    pub rng: &'a Rng,
    /// It is hashed only if the game has changed it.
    pub pace: Option<Pace>,
}

impl State<'_> {
    pub fn hash(self) -> u64 {
        let mut hasher = StateHasher::new();
        hasher.add(&(self.game, self.tick, self.rng));
        self.pace.iter().for_each(|pace| hasher.add(pace));
        hasher.finish()
    }
}

/// Each part of a state, with the sum of the hashes that it has had lately.
#[derive(Clone, Default)]
pub(super) struct Digest {
    sums: Vec<StatePart>,
    latest: Vec<StatePart>,
}

impl Digest {
    /// The low bits of [`State::hash`], and how many words it took.
    pub fn observe(&mut self, state: State) -> (u16, u64) {
        let mut hasher = StateHasher::new();
        StatePart::list(&mut hasher, state.game, &mut self.latest);
        hasher.add(&(state.tick, state.rng));
        self.latest.push(StatePart { path: ["tick", "rng"], hash: state.rng.state_hash() });
        if let Some(pace) = state.pace {
            hasher.add(&pace);
            self.latest.push(StatePart { path: ["tick", "time_scale"], hash: pace.state_hash() });
        }
        for (place, part) in self.latest.drain(..).enumerate() {
            // Parts nearly always come in the same order.
            let is_it =
                |index: &usize| self.sums.get(*index).is_some_and(|known| known.path == part.path);
            match [place].into_iter().chain(0..self.sums.len()).find(is_it) {
                Some(index) => {
                    self.sums[index].hash = (self.sums[index].hash, part.hash).state_hash()
                }
                None if self.sums.len() < MAX_PARTS => {
                    self.sums.push(StatePart { hash: (0u64, part.hash).state_hash(), ..part })
                }
                None => {}
            }
        }
        ((hasher.finish() % (1 << CHECK_BITS)) as u16, hashed_words(&hasher))
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.sums.iter().map(|part| match part.path {
            ["", _] => "the game".into(),
            [field, ""] => field.into(),
            [field, inner] => format!("{field}.{inner}"),
        })
    }

    /// A byte for each part, after which the sums start again.
    pub fn take(&mut self) -> Vec<u8> {
        self.sums.iter_mut().map(|part| std::mem::take(&mut part.hash) as u8).collect()
    }
}

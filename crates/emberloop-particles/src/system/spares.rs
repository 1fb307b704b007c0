//! The memory of finished systems, kept for the next of their kind.

use super::ParticleSystem;
use crate::effect::{Effect, Xyz};
use std::sync::Arc;

/// Up to this many are kept, of up to this size each.
const MOST: usize = 64;
const MOST_BYTES: usize = 1 << 20;

/// Finished systems, oldest first.
#[derive(Clone, Debug, Default)]
pub struct Spares(Vec<ParticleSystem>);

impl Spares {
    /// As [`ParticleSystem::new`], in the memory of a spare if one is of this effect.
    pub fn start(&mut self, effect: &Effect, position: Xyz) -> ParticleSystem {
        let effect = effect.latest();
        let alike = self.0.iter().rposition(|spare| Arc::ptr_eq(&spare.effect.0, &effect.0));
        ParticleSystem::reusing(effect, position.0, alike.map(|index| self.0.remove(index)))
    }

    /// Takes a system that has finished.
    pub fn keep(&mut self, system: ParticleSystem) {
        // Only one that still has its effect's emitters can lend them its memory.
        let is_as_described = Arc::ptr_eq(&system.graph, &system.effect.0.graph);
        if is_as_described && system.memory_used() <= MOST_BYTES {
            if self.0.len() == MOST {
                self.0.remove(0);
            }
            self.0.push(system);
        }
    }
}

//! A GPU emitter's particles on the processor, for a renderer that has no compute shaders.

use super::step::RecordedStep;
use crate::collide::{Colliders, Segment};
use crate::effect::CompiledEmitter;
use crate::sim::Store;
use std::collections::VecDeque;
use std::sync::Arc;

#[derive(Debug)]
pub(super) struct CpuFallback {
    store: Store,
    /// The step that it played last.
    last: Option<Arc<RecordedStep>>,
    /// The world's colliders, and what they were built from.
    world: (Arc<[Segment]>, Colliders),
}

impl CpuFallback {
    pub fn new(compiled: &Arc<CompiledEmitter>) -> Self {
        Self {
            store: Store::new(compiled, false, Vec::new()),
            last: None,
            world: Default::default(),
        }
    }

    /// Plays those of `steps` that it has not, among its effect's `colliders`.
    pub fn catch_up(
        &mut self,
        steps: &VecDeque<Arc<RecordedStep>>,
        colliders: &Colliders,
    ) -> &Store {
        let is_last = |recorded| self.last.as_ref().is_some_and(|last| Arc::ptr_eq(last, recorded));
        let played = steps.iter().rposition(is_last).map_or(0, |index| index + 1);
        if played == 0 {
            *self = Self::new(&self.store.compiled);
        }
        let Self { store, last, world } = self;
        for recorded in steps.range(played..) {
            if !Arc::ptr_eq(&world.0, &recorded.world) {
                world.0 = recorded.world.clone();
                world.1.set_segments(&recorded.world);
            }
            recorded.fields.iter().for_each(|field| store.make_room_for(field, recorded.to));
            store.simulate(
                &recorded.step(colliders, Some(&world.1)),
                recorded.emission(),
                usize::MAX,
            );
        }
        *last = steps.back().cloned();
        store
    }
}

//! Clips chosen by a state machine.

use crate::{Clip, Sprite};
use emberloop_core::{StateHash, StateMachine, StateStep, Tick};

/// Which clip a sprite plays in each state of a [`StateMachine`], and where a clip's end leads.
///
/// ```
/// # use emberloop_core::*;
/// # use emberloop_sprite::*;
/// # fn example(idle: Clip, punch: Clip, sprite: &mut Sprite, tick: &Tick) {
/// #[derive(Clone, Copy, PartialEq)]
/// enum Action { Idle, Punch }
///
/// let mut machine = StateMachine::new(Action::Idle)
///     .allow(Action::Idle, [Action::Punch])
///     .allow(Action::Punch, [Action::Idle]);
/// let clips = StateClips::new()
///     .on(Action::Idle, idle)
///     .on(Action::Punch, punch.times(1))
///     .then(Action::Idle);
///
/// // In `update`:
/// while let Some(step) = clips.step(&mut machine, sprite, tick) {
///     if step == StateStep::Update(Action::Idle) && tick.input.pressed(Key::Space) {
///         machine.go(Action::Punch);
///     }
/// }
/// # }
/// ```
#[derive(Clone, Debug, StateHash)]
pub struct StateClips<S> {
    entries: Vec<(S, Clip, Option<S>)>,
}

impl<S: Copy + PartialEq> StateClips<S> {
    /// No clips yet. In a state that has none, the sprite goes on as it was.
    pub fn new() -> Self {
        Self { entries: Vec::new() }
    }

    /// Plays `clip` in `state`.
    #[must_use]
    pub fn on(mut self, state: S, clip: Clip) -> Self {
        self.entries.retain(|entry| entry.0 != state);
        self.entries.push((state, clip, None));
        self
    }

    /// Sends the machine to `next` when the clip given before this call has played to its end.
    #[must_use]
    pub fn then(mut self, next: S) -> Self {
        self.entries.last_mut().into_iter().for_each(|entry| entry.2 = Some(next));
        self
    }

    /// Does what [`StateMachine::step`] does, and is called in its place. Entering a state also
    /// starts its clip on `sprite`, and the end of a clip asks for the state that follows it.
    pub fn step(
        &self,
        machine: &mut StateMachine<S>,
        sprite: &mut Sprite,
        tick: &Tick,
    ) -> Option<StateStep<S>> {
        let step = machine.step(tick)?;
        match (step, self.entries.iter().find(|entry| entry.0 == machine.state())) {
            (StateStep::Enter(_), Some((_, clip, _))) => {
                sprite.play(clip);
                sprite.restart();
            }
            (StateStep::Update(_), Some(&(_, _, Some(next)))) if sprite.is_finished() => {
                machine.go(next);
            }
            _ => {}
        }
        Some(step)
    }
}

impl<S: Copy + PartialEq> Default for StateClips<S> {
    fn default() -> Self {
        Self::new()
    }
}

//! One state at a time, with rules for what may follow it.

use crate::{IfUsed, StateHash, Tick};

/// States that pass straight on to each other in a ring must not hang a tick.
const MAX_CHANGES_PER_TICK: u8 = 16;

/// What a [`StateMachine`] asks its owner to do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StateStep<S> {
    /// The state has begun.
    Enter(S),
    /// The state's turn in this tick. There is exactly one each tick.
    Update(S),
    /// The state has ended. `Enter` of the next follows.
    Exit(S),
}

/// Holds one value of an enum, and steps its owner through each exit, entry and update.
///
/// Steps are read in a loop, not called back, so their code has all of the game at hand.
///
/// ```
/// # use emberloop_core::*;
/// # let mut driver = TestDriver::new(60);
/// # let tick = driver.tick();
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// enum Door { Shut, Open, Locked }
///
/// let mut door = StateMachine::new(Door::Shut)
///     .allow(Door::Shut, [Door::Open, Door::Locked])
///     .allow(Door::Open, [Door::Shut]);
///
/// let mut creaks = 0;
/// while let Some(step) = door.step(tick) {
///     match step {
///         StateStep::Update(Door::Shut) => { door.go(Door::Open); }
///         StateStep::Enter(Door::Open) => creaks += 1,
///         _ => {}
///     }
/// }
/// assert_eq!((door.state(), creaks), (Door::Open, 1));
/// assert!(!door.go(Door::Locked));
/// ```
#[derive(Clone, Debug, StateHash)]
pub struct StateMachine<S> {
    state: S,
    previous: Option<S>,
    next: Option<S>,
    /// Pairs of from and to, where `None` is any state.
    #[state_hash(skip)]
    rules: Vec<(Option<S>, S)>,
    entered: bool,
    /// The state's updates since ticks last changed their length, which is `dt`.
    updates: u64,
    dt: f32,
    /// The seconds of its updates before that.
    earlier: IfUsed<f64>,
    stepped_in: Option<u64>,
    updated: bool,
    changes: u8,
}

impl<S: Copy + PartialEq> StateMachine<S> {
    /// A machine in `initial`, which its first step enters. With no rules, every change is allowed.
    pub fn new(initial: S) -> Self {
        Self {
            state: initial,
            previous: None,
            next: None,
            rules: Vec::new(),
            entered: false,
            updates: 0,
            dt: 0.0,
            earlier: IfUsed(0.0),
            stepped_in: None,
            updated: false,
            changes: 0,
        }
    }

    /// Adds a rule: `from` may change to each of `to`.
    #[must_use]
    pub fn allow(mut self, from: S, to: impl IntoIterator<Item = S>) -> Self {
        self.rules.extend(to.into_iter().map(|to| (Some(from), to)));
        self
    }

    /// Adds a rule: every state may change to `to`.
    #[must_use]
    pub fn allow_from_any(mut self, to: S) -> Self {
        self.rules.push((None, to));
        self
    }

    /// The present state.
    pub fn state(&self) -> S {
        self.state
    }

    /// The state before this one, if there was one.
    pub fn previous(&self) -> Option<S> {
        self.previous
    }

    /// The seconds for which the present state has been updated.
    pub fn elapsed(&self) -> f32 {
        self.earlier.0 as f32 + self.updates as f32 * self.dt
    }

    /// Whether the rules let the present state change to `next`.
    pub fn can_go(&self, next: S) -> bool {
        let applies =
            |&(from, to): &(Option<S>, S)| to == next && from.is_none_or(|s| s == self.state);
        self.rules.is_empty() || self.rules.iter().any(applies)
    }

    /// Asks to change to `next` at the next [`step`](Self::step), and says whether the rules allow
    /// it. Of several allowed requests, the last wins. A change to the same state starts it again.
    pub fn go(&mut self, next: S) -> bool {
        let allowed = self.can_go(next);
        if allowed {
            self.next = Some(next);
        }
        allowed
    }

    /// The next thing to do in this tick. Call it until it gives `None`.
    pub fn step(&mut self, tick: &Tick) -> Option<StateStep<S>> {
        if self.stepped_in.replace(tick.index) != Some(tick.index) {
            if self.dt != tick.dt {
                self.earlier.0 += std::mem::take(&mut self.updates) as f64 * f64::from(self.dt);
            }
            (self.updated, self.changes, self.dt) = (false, 0, tick.dt);
        }
        if !self.entered {
            self.entered = true;
            return Some(StateStep::Enter(self.state));
        }
        if let Some(next) = self.next.take_if(|_| self.changes < MAX_CHANGES_PER_TICK) {
            let left = std::mem::replace(&mut self.state, next);
            (self.previous, self.entered, self.updates) = (Some(left), false, 0);
            self.earlier.0 = 0.0;
            self.changes += 1;
            return Some(StateStep::Exit(left));
        }
        (!self.updated).then(|| {
            self.updated = true;
            self.updates += 1;
            StateStep::Update(self.state)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::StateStep::*;
    use crate::{StateMachine, TestDriver};
    use std::iter::from_fn;

    #[test]
    fn a_change_exits_then_enters_and_each_tick_updates_once() {
        let mut driver = TestDriver::new(10);
        let mut machine = StateMachine::new('a').allow('a', ['b']).allow_from_any('z');
        let mut steps = |machine: &mut StateMachine<char>| {
            let tick = driver.tick();
            from_fn(|| machine.step(tick)).collect::<Vec<_>>()
        };
        assert_eq!(steps(&mut machine), [Enter('a'), Update('a')]);
        assert!(machine.go('b') && !machine.go('c'));
        assert_eq!(steps(&mut machine), [Exit('a'), Enter('b'), Update('b')]);
        assert_eq!(steps(&mut machine), [Update('b')]);
        assert_eq!((machine.elapsed(), machine.previous()), (0.2, Some('a')));
        assert!(machine.can_go('z') && !machine.can_go('a'));
    }

    #[test]
    fn a_ring_of_changes_does_not_hang() {
        let mut driver = TestDriver::new(60);
        let (tick, mut machine, mut steps) = (driver.tick(), StateMachine::new(false), 0);
        while machine.step(tick).is_some() {
            machine.go(!machine.state());
            steps += 1;
            assert!(steps < 100);
        }
    }
}

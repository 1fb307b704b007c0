//! A stack of screens.

use super::transition::{Side, Transition};
use emberloop_canvas::Canvas;
use emberloop_core::{Frame, Pointer, StateHash, StateHasher, Tick, capture, set_resized};
use emberloop_sprite::Tween;
use std::any::Any;

/// One screen of a game: a menu, a level, a pause panel. `S` is the state that all scenes share.
pub trait Scene<S = ()>: StateHash + Any {
    /// Advances the scene by one tick, and says which scene comes next. Only the top one is updated.
    fn update(&mut self, shared: &mut S, tick: &mut Tick) -> Next<S>;

    /// Draws the scene. What it does to the canvas's state and path is undone afterwards.
    fn draw(&self, shared: &S, canvas: &mut Canvas, frame: &Frame);

    /// Whether the scene below still shows, standing still, as it does under a pause panel.
    fn is_overlay(&self) -> bool {
        false
    }

    /// Called when the scene above has been popped, before this one is next drawn or updated.
    fn resume(&mut self, shared: &mut S) {
        let _ = shared;
    }

    /// Called on every scene when the screen's size or safe area changes, so that one which stands
    /// still under an overlay or in a transition can lay itself out again. Such a scene also finds
    /// `tick.resized()` true in its next update.
    fn resize(&mut self, shared: &mut S, tick: &Tick) {
        let _ = (shared, tick);
    }
}

/// What happens to the stack after a scene's update.
#[must_use]
pub struct Next<S = ()> {
    pops: usize,
    scene: Option<Box<dyn Scene<S>>>,
    transition: Option<Transition>,
}

impl<S> Next<S> {
    /// Nothing changes.
    pub fn stay() -> Self {
        Self { pops: 0, scene: None, transition: None }
    }

    /// `scene` goes on top, and this one waits under it.
    pub fn push(scene: impl Scene<S>) -> Self {
        Self { scene: Some(Box::new(scene)), ..Self::stay() }
    }

    /// This scene ends, and the one below goes on.
    pub fn pop() -> Self {
        Self { pops: 1, ..Self::stay() }
    }

    /// This scene ends, and `scene` takes its place.
    pub fn replace(scene: impl Scene<S>) -> Self {
        Self { pops: 1, ..Self::push(scene) }
    }

    /// Every scene ends, and `scene` is the only one.
    pub fn reset(scene: impl Scene<S>) -> Self {
        Self { pops: usize::MAX, ..Self::push(scene) }
    }

    /// Makes the change gradual.
    pub fn with(self, transition: Transition) -> Self {
        Self { transition: Some(transition), ..self }
    }
}

/// A stack of [`Scene`]s. Call `update` and `draw` from the game's own.
pub struct Scenes<S = ()> {
    /// The state that all scenes share, such as settings and the best score.
    pub shared: S,
    stack: Vec<Box<dyn Scene<S>>>,
    change: Option<Change<S>>,
    /// Whether the stack has changed since input was last seen to.
    has_changed: bool,
    /// How many scenes, from the bottom, have not been updated since the screen last changed.
    unaware: usize,
}

struct Change<S> {
    transition: Transition,
    progress: Tween<f32>,
    /// The old stack was the first `kept` scenes of the new one, and then `leaving`.
    kept: usize,
    leaving: Vec<Box<dyn Scene<S>>>,
}

impl<S: 'static> Scenes<S> {
    /// A stack of one scene.
    pub fn new(shared: S, first: impl Scene<S>) -> Self {
        Self { stack: vec![Box::new(first)], ..Self::empty(shared) }
    }

    /// A stack with no scene yet, for a first scene that needs loaded assets or strings. Give it that
    /// scene with [`go`](Self::go) in `Game::start`.
    pub fn empty(shared: S) -> Self {
        Self { shared, stack: Vec::new(), change: None, has_changed: false, unaware: 0 }
    }

    /// Updates the top scene, or moves a transition on.
    pub fn update(&mut self, tick: &mut Tick) {
        if self.has_changed {
            // That was from outside, so a finger that lands in this tick may be for the new scene.
            self.capture_fingers(tick, |pointer| !pointer.pressed);
        }
        let is_resized = tick.resized();
        if is_resized {
            self.unaware = self.stack.len();
            let leaving = self.change.iter_mut().flat_map(|change| &mut change.leaving);
            for scene in self.stack.iter_mut().chain(leaving) {
                scene.resize(&mut self.shared, tick);
            }
        }
        // A transition is kept through the tick in which it ends, whose frames still show it.
        // Hiding ends it at once, so that the new scene hears of that and can pause.
        self.change.take_if(|change| change.progress.is_finished() || tick.hiding());
        if let Some(change) = &mut self.change {
            change.progress.update(tick);
        } else if let Some((top, below)) = self.stack.split_last_mut() {
            set_resized(tick, self.unaware > below.len());
            self.unaware = self.unaware.min(below.len());
            let next = top.update(&mut self.shared, tick);
            set_resized(tick, is_resized);
            if next.pops == 0 && next.scene.is_none() {
                return;
            }
            self.go(next);
        }
        self.capture_fingers(tick, |_| true);
    }

    /// A finger that was meant for the old scene must neither tap nor steer the new one.
    fn capture_fingers(&mut self, tick: &mut Tick, is_stale: impl Fn(&Pointer) -> bool) {
        if std::mem::take(&mut self.has_changed) {
            capture::forget_touch_areas(&mut tick.input);
        }
        while let Some(&pointer) = tick.input.pointers().iter().find(|p| is_stale(p)) {
            tick.input.capture(pointer.id);
        }
    }

    /// Changes scene from outside any scene. A transition that is going on ends at once.
    pub fn go(&mut self, next: Next<S>) {
        if next.pops == 0 && next.scene.is_none() {
            return;
        }
        self.has_changed = true;
        let kept = self.stack.len().saturating_sub(next.pops);
        let leaving = self.stack.split_off(kept);
        self.unaware = self.unaware.min(kept);
        match (next.scene, self.stack.last_mut()) {
            (Some(scene), _) => self.stack.push(scene),
            (None, Some(top)) => top.resume(&mut self.shared),
            (None, None) => {}
        }
        self.change = next.transition.map(|transition| {
            let progress =
                Tween::new(0.0, 1.0, transition.seconds).ease(transition.easing).real_time();
            Change { transition, progress, kept, leaving }
        });
    }

    /// Draws the top scene, and those that show through it.
    pub fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        let draw = |canvas: &mut Canvas, scenes: &[&dyn Scene<S>]| {
            for scene in scenes {
                canvas.scoped_with_path(|canvas| scene.draw(&self.shared, canvas, frame));
            }
        };
        let Some(change) = &self.change else {
            for scene in &self.stack[first_visible(self.stack.iter().map(|scene| &**scene))..] {
                draw(canvas, &[&**scene]);
            }
            return;
        };
        let old: Vec<_> =
            self.stack[..change.kept].iter().chain(&change.leaving).map(|s| &**s).collect();
        let new: Vec<_> = self.stack.iter().map(|scene| &**scene).collect();
        let [mut old_start, mut new_start] = [&old, &new].map(|s| first_visible(s.iter().copied()));
        // What shows both before and after, such as the level under a pause panel, stays put.
        let shares_a_base = old_start == new_start && new_start < change.kept;
        if shares_a_base && change.transition.draws_over_a_base() {
            draw(canvas, &new[new_start..change.kept]);
            (old_start, new_start) = (change.kept, change.kept);
        }
        change.transition.draw(canvas, frame.size, change.progress.at(frame), |canvas, side| {
            match side {
                Side::Old => draw(canvas, &old[old_start..]),
                Side::New => draw(canvas, &new[new_start..]),
            }
        });
    }

    /// The top scene, if it is a `T`.
    pub fn top<T: Scene<S>>(&self) -> Option<&T> {
        (&**self.stack.last()? as &dyn Any).downcast_ref()
    }

    /// The highest scene that is a `T`.
    pub fn find<T: Scene<S>>(&self) -> Option<&T> {
        self.stack.iter().rev().find_map(|scene| (&**scene as &dyn Any).downcast_ref())
    }

    /// The highest scene that is a `T`, to change.
    pub fn find_mut<T: Scene<S>>(&mut self) -> Option<&mut T> {
        self.stack.iter_mut().rev().find_map(|scene| (&mut **scene as &mut dyn Any).downcast_mut())
    }

    /// The number of scenes on the stack.
    pub fn len(&self) -> usize {
        self.stack.len()
    }

    /// Whether the last scene has been popped: the time to quit.
    pub fn is_empty(&self) -> bool {
        self.stack.is_empty()
    }

    /// Whether a transition is going on.
    pub fn is_changing(&self) -> bool {
        self.change.as_ref().is_some_and(|change| !change.progress.is_finished())
    }
}

fn first_visible<'a, S: 'static>(
    mut scenes: impl DoubleEndedIterator<Item = &'a dyn Scene<S>> + ExactSizeIterator,
) -> usize {
    scenes.rposition(|scene| !scene.is_overlay()).unwrap_or(0)
}

impl<S: StateHash> StateHash for Scenes<S> {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add_part("shared", &self.shared);
        hasher.add_part("stack", &(&self.stack, self.has_changed));
        if self.unaware > 0 {
            hasher.add_part("unaware", &self.unaware);
        }
        hasher.add_part("transition", &self.change.as_ref().map(|change| &change.progress));
    }
}

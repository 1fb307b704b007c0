//! Moving, scaling and fading a node without changing the layout around it.

use emberloop_core::{Frame, Lerp, StateHash, Tick, Vec2};
use emberloop_sprite::Tween;

/// A value that is set, or follows a tween. It needs no tick to be set, unlike a `Smooth`.
#[derive(Clone, Debug, StateHash)]
pub(super) struct Animated<T> {
    value: T,
    tween: Option<Tween<T>>,
    /// What it was when the latest tick that updated it began, and which that was.
    #[state_hash(skip)]
    before: (T, u64),
    /// Its hash as the game described it, before any tick.
    #[state_hash(skip)]
    described: Option<u64>,
}

impl<T: Lerp + StateHash> Animated<T> {
    pub fn new(value: T) -> Self {
        Self { value, tween: None, before: (value, 0), described: None }
    }

    pub fn get(&self) -> T {
        self.value
    }

    pub fn set(&mut self, value: T) {
        (self.value, self.tween) = (value, None);
    }

    pub fn animate(&mut self, tween: Tween<T>) {
        *self = Self { described: self.described, ..Self::new(tween.get()) };
        self.tween = Some(tween);
    }

    pub fn is_moving(&self) -> bool {
        self.tween.is_some()
    }

    pub fn at(&self, frame: &Frame) -> T {
        match (&self.tween, self.before) {
            (Some(tween), _) => tween.at(frame),
            (None, (before, tick)) if tick == frame.tick && tick > 0 => {
                before.lerp(self.value, frame.alpha)
            }
            _ => self.value,
        }
    }

    /// A tween that is described again goes on from where it is, and does not start anew.
    fn succeed(&mut self, old: Option<&Self>) {
        self.described = self.described.or_else(|| Some(self.state_hash()));
        match old {
            Some(old) if old.described == self.described => self.clone_from(old),
            Some(old) => self.before = old.before,
            None => {}
        }
    }

    fn update(&mut self, tick: &Tick) {
        self.before = (self.value, tick.index);
        if let Some(tween) = &mut self.tween {
            tween.update(tick);
            self.value = tween.get();
        }
        self.tween.take_if(|tween| tween.is_finished());
    }
}

#[derive(Clone, Debug, StateHash)]
pub(super) struct Motion {
    pub offset: Animated<Vec2>,
    pub scale: Animated<f32>,
    pub alpha: Animated<f32>,
}

impl Default for Motion {
    fn default() -> Self {
        let [scale, alpha] = [1.0, 1.0].map(Animated::new);
        Self { offset: Animated::new(Vec2::ZERO), scale, alpha }
    }
}

impl Motion {
    pub fn update(&mut self, tick: &Tick) {
        self.offset.update(tick);
        self.scale.update(tick);
        self.alpha.update(tick);
    }

    /// Notes that the game has finished describing it, in place of `old` if there is one.
    pub fn succeed(&mut self, old: Option<&Self>) {
        self.offset.succeed(old.map(|old| &old.offset));
        self.scale.succeed(old.map(|old| &old.scale));
        self.alpha.succeed(old.map(|old| &old.alpha));
    }
}

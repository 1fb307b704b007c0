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
}

impl<T: Lerp + PartialEq> Animated<T> {
    pub fn new(value: T) -> Self {
        Self { value, tween: None, before: (value, 0) }
    }

    pub fn get(&self) -> T {
        self.value
    }

    pub fn set(&mut self, value: T) {
        (self.value, self.tween) = (value, None);
    }

    pub fn animate(&mut self, tween: Tween<T>) {
        *self = Self { tween: Some(tween.clone()), ..Self::new(tween.get()) };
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
    /// Its hash as the game described it, before any tick.
    #[state_hash(skip)]
    described: Option<u64>,
}

impl Default for Motion {
    fn default() -> Self {
        let [scale, alpha] = [1.0, 1.0].map(Animated::new);
        Self { offset: Animated::new(Vec2::ZERO), scale, alpha, described: None }
    }
}

impl Motion {
    /// Notes that the game has finished describing it.
    pub fn adopt(&mut self) {
        self.described = self.described.or_else(|| Some(self.state_hash()));
    }

    pub fn update(&mut self, tick: &Tick) {
        self.offset.update(tick);
        self.scale.update(tick);
        self.alpha.update(tick);
    }

    /// A tween that is described again goes on from where it is, and does not start anew.
    pub fn succeed(&mut self, old: Self) {
        self.adopt();
        if self.described == old.described {
            *self = old;
        } else {
            self.offset.before = old.offset.before;
            (self.scale.before, self.alpha.before) = (old.scale.before, old.alpha.before);
        }
    }
}

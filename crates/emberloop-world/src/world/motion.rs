//! Tweens and a lifetime on an object.

use crate::Object;
use emberloop_core::{Color, Frame, Lerp, StateHash, StateHasher, Tick, Vec2};
use emberloop_sprite::{Sprite, Timer, Tween, forget_jump, is_loading, take_jump};

#[derive(Default, StateHash)]
pub(super) struct Motion {
    tweens: Tweens,
    lifetime: Option<Timer>,
}

/// The tweens that are running on an [`Object`]. Each is dropped once it has finished.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Tweens {
    /// What sets its position.
    pub position: Option<Tween<Vec2>>,
    /// What sets its rotation.
    pub rotation: Option<Tween<f32>>,
    /// What sets its scale.
    pub scale: Option<Tween<Vec2>>,
    /// What sets its alpha.
    pub alpha: Option<Tween<f32>>,
    /// What sets its sprite's tint, or with no sprite its colour.
    pub tint: Option<Tween<Color>>,
    /// What it and its children flash with.
    pub flash: Option<Tween<Color>>,
}

/// Runs `$body` for each tween that is there, whatever its type.
macro_rules! for_each {
    ($tweens:expr, $tween:ident => $body:expr) => {
        let Tweens { position, rotation, scale, alpha, tint, flash } = $tweens;
        [position, scale].into_iter().flatten().for_each(|$tween| $body);
        [rotation, alpha].into_iter().flatten().for_each(|$tween| $body);
        [tint, flash].into_iter().flatten().for_each(|$tween| $body);
    };
}

impl Tweens {
    /// Calls [`Tween::pause`] on each.
    pub fn pause(&mut self) {
        for_each!(self, tween => tween.pause());
    }

    /// Calls [`Tween::resume`] on each.
    pub fn resume(&mut self) {
        for_each!(self, tween => tween.resume());
    }

    /// Calls [`Tween::reverse`] on each.
    pub fn reverse(&mut self) {
        for_each!(self, tween => tween.reverse());
    }

    /// Calls [`Tween::set_speed`] on each.
    pub fn set_speed(&mut self, speed: f32) {
        for_each!(self, tween => tween.set_speed(speed));
    }

    /// Calls [`Tween::seek`] on each.
    pub fn seek(&mut self, seconds: f32) {
        for_each!(self, tween => tween.seek(seconds));
    }

    fn is_empty(&self) -> bool {
        let mut is_empty = true;
        for_each!(self, _tween => is_empty = false);
        is_empty
    }
}

impl StateHash for Tweens {
    fn hash_state(&self, hasher: &mut StateHasher) {
        hasher.add(&(&self.position, &self.rotation, &self.scale, &self.alpha));
        // As `IfUsed` does, so that a stored replay keeps its hashes.
        if self.tint.is_some() || self.flash.is_some() {
            hasher.add(&(&self.tint, &self.flash));
        }
    }
}

/// What one tick of motion needs the world to do.
#[derive(Default)]
pub(super) struct Outcome {
    pub(super) has_expired: bool,
    /// A tween was sought or went back to its start, which must not be taken for a rush.
    pub(super) has_jumped: bool,
    /// Whether a tween set the position, and the rotation.
    #[cfg(feature = "physics")]
    pub(super) is_tweened: (bool, bool),
}

macro_rules! tweens {
    ($($field:ident: $type:ty, $build:ident, $start:ident;)*) => {
        impl Object {$(
            #[doc = concat!("Lets `tween` set its ", stringify!($field), " from the start.")]
            pub fn $build(mut self, tween: Tween<$type>) -> Self {
                self.$start(tween);
                self
            }

            #[doc = concat!("Lets `tween` set its ", stringify!($field), " from now on, in place of any other.")]
            pub fn $start(&mut self, mut tween: Tween<$type>) {
                forget_jump(&mut tween);
                self.$field = tween.get();
                self.tweens_mut().$field = Some(tween);
            }
        )*}
    };
}

tweens! {
    position: Vec2, position_tween, animate_position;
    rotation: f32, rotation_tween, animate_rotation;
    scale: Vec2, scale_tween, animate_scale;
    alpha: f32, alpha_tween, animate_alpha;
}

impl Object {
    /// Lets `tween` set its sprite's tint from the start, or with no sprite its colour.
    pub fn tint_tween(mut self, tween: Tween<Color>) -> Self {
        self.animate_tint(tween);
        self
    }

    /// As [`tint_tween`](Self::tint_tween), from now on and in place of any other.
    pub fn animate_tint(&mut self, tween: Tween<Color>) {
        if let Some(tint) = tint_of(&mut self.sprite, &mut self.color) {
            *tint = tween.get();
        }
        self.tweens_mut().tint = Some(tween);
    }

    /// Shows it and its children in `color` for `seconds`, as when it is hit: 0.1 is usual. The
    /// alpha of `color` is the amount. It holds through a hit-stop.
    pub fn flash(&mut self, color: Color, seconds: f32) {
        self.animate_flash(Tween::new(color, color, seconds));
    }

    /// A [`flash`](Self::flash) that follows `tween` until that has finished.
    pub fn animate_flash(&mut self, tween: Tween<Color>) {
        self.tweens_mut().flash = Some(tween);
    }

    /// Its running tweens.
    pub fn tweens(&self) -> &Tweens {
        static NONE: Tweens = Tweens {
            position: None,
            rotation: None,
            scale: None,
            alpha: None,
            tint: None,
            flash: None,
        };
        self.motion.as_ref().map_or(&NONE, |motion| &motion.tweens)
    }

    /// Its running tweens, to steer or drop. It follows them in its next turn.
    pub fn tweens_mut(&mut self) -> &mut Tweens {
        &mut self.motion.get_or_insert_default().tweens
    }

    /// How to draw `tint` between ticks, if that is what its tween last set.
    #[inline]
    pub(super) fn tint_at(&self, tint: Color, frame: &Frame) -> Color {
        let tween = self.tweens().tint.as_ref().filter(|tween| tween.get() == tint);
        tween.map_or(tint, |tween| tween.at(frame))
    }

    /// Has the world remove it `seconds` after it is added.
    pub fn lifetime(mut self, seconds: f32) -> Self {
        self.remove_after(seconds);
        self
    }

    /// Has the world remove it `seconds` from now.
    pub fn remove_after(&mut self, seconds: f32) {
        self.motion.get_or_insert_default().lifetime = Some(Timer::after(seconds));
    }

    /// Whether any of its tweens has yet to finish.
    pub fn is_animating(&self) -> bool {
        let mut is_animating = false;
        for_each!(self.tweens(), tween => is_animating |= !tween.is_finished());
        is_animating
    }

    /// Drops its tweens, and leaves it as they last set it.
    pub fn stop_animating(&mut self) {
        if let Some(motion) = &mut self.motion {
            motion.tweens = Tweens::default();
        }
    }

    /// Whether it changes by itself, and so has to be visited in each tick.
    pub(super) fn is_restless(&self) -> bool {
        let is_changing = |s: &Sprite| !s.is_finished() || is_loading(s.frame());
        self.motion.is_some() || self.sprite.as_ref().is_some_and(is_changing)
    }

    pub(super) fn advance(&mut self, tick: &Tick) -> Outcome {
        if let Some(sprite) = &mut self.sprite {
            sprite.update(tick);
        }
        let Some(motion) = &mut self.motion else { return Outcome::default() };
        let tweens = &mut motion.tweens;
        #[cfg(feature = "physics")]
        let is_tweened = (tweens.position.is_some(), tweens.rotation.is_some());
        let has_jumped = drive(&mut tweens.position, &mut self.position, tick)
            | drive(&mut tweens.scale, &mut self.scale, tick);
        drive(&mut tweens.rotation, &mut self.rotation, tick);
        drive(&mut tweens.alpha, &mut self.alpha, tick);
        // Frames read these two, so each is kept through the tick in which it finishes.
        for slot in [&mut tweens.tint, &mut tweens.flash] {
            slot.take_if(|tween| tween.is_finished());
            slot.iter_mut().for_each(|tween| _ = tween.update(tick));
        }
        if let Some((tween, tint)) =
            tweens.tint.as_ref().zip(tint_of(&mut self.sprite, &mut self.color))
        {
            *tint = tween.get();
        }
        let has_expired = motion.lifetime.as_mut().is_some_and(|timer| timer.update(tick));
        self.motion.take_if(|motion| motion.tweens.is_empty() && motion.lifetime.is_none());
        Outcome {
            has_expired,
            has_jumped,
            #[cfg(feature = "physics")]
            is_tweened,
        }
    }
}

/// The colour that a tint tween sets.
fn tint_of<'a>(
    sprite: &'a mut Option<Sprite>,
    color: &'a mut Option<Color>,
) -> Option<&'a mut Color> {
    sprite.as_mut().map(|sprite| &mut sprite.tint).or(color.as_mut())
}

/// Returns whether the value jumped.
fn drive<T: Lerp + PartialEq>(slot: &mut Option<Tween<T>>, value: &mut T, tick: &Tick) -> bool {
    let Some(tween) = slot else { return false };
    tween.update(tick);
    *value = tween.get();
    let has_jumped = take_jump(tween, tick);
    slot.take_if(|tween| tween.is_finished());
    has_jumped
}

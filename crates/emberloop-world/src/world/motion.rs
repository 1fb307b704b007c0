//! Tweens and a lifetime on an object.

use crate::Object;
use emberloop_core::{Lerp, StateHash, Tick, Vec2};
use emberloop_sprite::{Sprite, Timer, Tween, has_wrapped, is_loading};

#[derive(Default, StateHash)]
pub(super) struct Motion {
    position: Option<Tween<Vec2>>,
    rotation: Option<Tween<f32>>,
    scale: Option<Tween<Vec2>>,
    alpha: Option<Tween<f32>>,
    lifetime: Option<Timer>,
}

/// What one tick of motion needs the world to do.
#[derive(Default)]
pub(super) struct Outcome {
    pub(super) has_expired: bool,
    /// A looping tween went back to its start, which must not be drawn as a rush backward.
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
            pub fn $start(&mut self, tween: Tween<$type>) {
                self.$field = tween.get();
                self.motion.get_or_insert_default().$field = Some(tween);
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
        self.motion.as_deref().is_some_and(Motion::has_tweens)
    }

    /// Drops its tweens, and leaves it as they last set it.
    pub fn stop_animating(&mut self) {
        if let Some(motion) = &mut self.motion {
            **motion = Motion { lifetime: motion.lifetime.take(), ..Motion::default() };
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
        #[cfg(feature = "physics")]
        let is_tweened = (motion.position.is_some(), motion.rotation.is_some());
        let has_jumped = drive(&mut motion.position, &mut self.position, tick)
            | drive(&mut motion.scale, &mut self.scale, tick);
        drive(&mut motion.rotation, &mut self.rotation, tick);
        drive(&mut motion.alpha, &mut self.alpha, tick);
        let has_expired = motion.lifetime.as_mut().is_some_and(|timer| timer.update(tick));
        self.motion.take_if(|motion| !motion.has_tweens() && motion.lifetime.is_none());
        Outcome {
            has_expired,
            has_jumped,
            #[cfg(feature = "physics")]
            is_tweened,
        }
    }
}

impl Motion {
    fn has_tweens(&self) -> bool {
        let Self { position, rotation, scale, alpha, .. } = self;
        position.is_some() || rotation.is_some() || scale.is_some() || alpha.is_some()
    }
}

/// Returns whether the value jumped.
fn drive<T: Lerp + PartialEq>(slot: &mut Option<Tween<T>>, value: &mut T, tick: &Tick) -> bool {
    let Some(tween) = slot else { return false };
    tween.update(tick);
    *value = tween.get();
    let has_jumped = has_wrapped(tween, tick);
    slot.take_if(|tween| tween.is_finished());
    has_jumped
}

//! Gestures whose targets are objects.

use crate::ObjectId;
use emberloop_core::{StateHash, Tick};
use emberloop_ui::GestureRecognizer;

/// One recognised gesture, or one step of a continuing one. Lengths are in screen pixels.
pub type Gesture = emberloop_ui::Gesture<ObjectId>;

/// Recognises gestures of up to ten fingers, or the mouse. A [`World`](crate::World) has one.
///
/// [`GestureKind`](emberloop_ui::GestureKind) gives the rules. Pointers that a control has claimed are passed over, so update
/// buttons first.
///
/// Fingers that are down together do not long-press. A gesture is cancelled if its pointer is taken
/// after it has begun.
///
/// ```
/// # use emberloop_core::*;
/// # use emberloop_ui::GestureKind;
/// # use emberloop_world::*;
/// # fn example(tick: &Tick, offset: &mut Vec2, zoom: &mut f32) {
/// let mut gestures = Gestures::new();
///
/// // In `update`:
/// for gesture in gestures.update(tick) {
///     match gesture.kind {
///         GestureKind::Drag => *offset += gesture.delta,
///         GestureKind::Pinch => *zoom *= gesture.scale,
///         GestureKind::DoubleTap => *zoom = 1.0,
///         _ => {}
///     }
/// }
/// # }
/// ```
#[derive(Clone, Debug, Default, StateHash)]
pub struct Gestures(pub(crate) GestureRecognizer<ObjectId>);

impl Gestures {
    /// A recogniser that reports every tap at once, and reads two fingers as a pinch.
    pub fn new() -> Self {
        Self::default()
    }

    /// Holds each tap back until it cannot become a double tap, so that a double tap comes alone.
    #[must_use]
    pub fn exclusive_taps(self) -> Self {
        Self(self.0.exclusive_taps())
    }

    /// Lets every finger drag by itself, and never pinch.
    #[must_use]
    pub fn without_pinch(self) -> Self {
        Self(self.0.without_pinch())
    }

    /// Reads this tick's pointer samples, and returns the gestures that they make, in order.
    pub fn update(&mut self, tick: &Tick) -> &[Gesture] {
        self.0.update(tick, &|_| None)
    }
}

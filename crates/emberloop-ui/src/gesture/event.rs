//! What the recogniser reports.

use emberloop_core::{PointerId, StateHash, Vec2};

/// What a finger, or several, did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, StateHash)]
#[non_exhaustive]
pub enum GestureKind {
    /// A finger landed. It comes before anything else from that finger.
    Down,
    /// A finger lifted within half a second, having strayed no more than 10 px.
    Tap,
    /// A tap that landed within 0.3 s and 40 px of the one before.
    DoubleTap,
    /// A finger has stayed within 10 px for half a second. It will not tap, but may still drag.
    LongPress,
    /// A finger has strayed more than 10 px. Its position is where the drag started from.
    DragStart,
    /// A dragging finger moved. There is one for each sample, and their deltas add up to the whole.
    Drag,
    /// A drag is over: the finger lifted, was cancelled, or joined a pinch.
    DragEnd,
    /// A dragging finger lifted at 300 px/s or more. It follows the `DragEnd`.
    Fling,
    /// Two or more fingers on the same target began to move.
    PinchStart,
    /// The fingers of a pinch moved, spread or twisted.
    Pinch,
    /// Fewer than two fingers of a pinch are left.
    PinchEnd,
    /// A finger lifted. It comes after everything else from that finger.
    Up,
    /// In place of `Up`: the system or a control took the finger.
    Cancel,
}

/// One recognised gesture, or one step of a continuing one. Lengths are in screen pixels.
#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
#[non_exhaustive]
pub struct Gesture<Id> {
    /// What happened.
    pub kind: GestureKind,
    /// The finger, or the first finger of a pinch.
    pub pointer: PointerId,
    /// In a world, the object that the finger landed on. It keeps the finger wherever that goes.
    pub target: Option<Id>,
    /// Where the finger is, or the middle of a pinch.
    pub position: Vec2,
    /// The same point through a world's camera. Without a world, the same as `position`.
    pub world_position: Vec2,
    /// How far a `Drag` or `Pinch` moved since its last event. Otherwise zero.
    pub delta: Vec2,
    /// The finger's velocity in px/s, for `Drag`, `DragEnd` and `Fling`. It is zero when a drag
    /// ends at rest or without the finger being lifted.
    pub velocity: Vec2,
    /// The factor by which a `Pinch` spread since its last event. Otherwise 1.
    pub scale: f32,
    /// How far a `Pinch` twisted since its last event, in radians clockwise. Otherwise 0.
    pub rotation: f32,
    /// The factor by which a pinch has spread since it started.
    pub total_scale: f32,
    /// How far a pinch has twisted since it started, whole turns included.
    pub total_rotation: f32,
}

impl<Id> Gesture<Id> {
    pub(super) fn new(
        kind: GestureKind,
        pointer: PointerId,
        target: Option<Id>,
        position: Vec2,
    ) -> Self {
        Self {
            kind,
            pointer,
            target,
            position,
            world_position: position,
            delta: Vec2::ZERO,
            velocity: Vec2::ZERO,
            scale: 1.0,
            rotation: 0.0,
            total_scale: 1.0,
            total_rotation: 0.0,
        }
    }
}

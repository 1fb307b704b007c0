//! What a platform drives, and the events that it passes on.

use crate::Screen;
use emberloop_canvas::list::DisplayList;
use emberloop_core::text_entry::TextEvent;
use emberloop_core::{
    HttpAnswer, Key, Moment, PadState, PointerId, PointerPhase, Rect, Result, Surface, Vec2,
};
use std::time::Duration;

/// Reads the date and the time zone.
pub type Calendar = Box<dyn FnMut() -> Moment>;

/// Something that a platform has seen happen.
#[derive(Clone, Debug)]
pub enum HostEvent {
    /// A key, or a mouse button other than the left one.
    Key {
        /// Which.
        key: Key,
        /// Whether it was pressed, and not released.
        down: bool,
    },
    /// A finger or the mouse.
    Pointer {
        /// Which.
        id: PointerId,
        /// What it did.
        phase: PointerPhase,
        /// Where, in device pixels.
        position: Vec2,
        /// When, on the clock of the frames' timestamps.
        time: Duration,
    },
    /// Scrolling, in logical pixels.
    Wheel(Vec2),
    /// The gamepad of this number, from 0 to 7, is now so, or is gone. Pass on every change, with
    /// the focus or without. A repeat does no harm.
    Gamepad(u8, Option<PadState>),
    /// The keyboard's focus came or went.
    Focus(bool),
    /// The surface's size, density or insets changed.
    Surface(Surface),
    /// The surface was shown or hidden.
    Visible(bool),
    /// The user's language, as a BCP 47 tag.
    Locale(String),
    /// Text from the page or app. Refuse the sender first if [`emberloop_core::check_message`] does.
    Message(String),
    /// Something has come of an HTTP request.
    Answer(HttpAnswer),
    /// The player did something to the text field that is being edited.
    Text(TextEvent),
    /// An on-screen keyboard now covers this many device pixels at the bottom of the surface.
    KeyboardHeight(f32),
}

/// Whatever takes a surface's events and makes its frames.
pub trait Client {
    /// Takes an event.
    fn handle(&mut self, event: HostEvent);

    /// Does the work of the display's refresh at `timestamp`, and presents a frame if there is need.
    fn frame(&mut self, timestamp: Duration, screen: &mut dyn Screen) -> Result<()>;

    /// The latest frame that was drawn.
    fn picture(&self) -> &DisplayList;

    /// Makes the next frame draw, as when the window system has lost the picture.
    fn invalidate(&mut self);

    /// Takes the time between the display's refreshes, which is each frame's budget.
    fn set_refresh_interval(&mut self, interval: Duration);

    /// The earliest timestamp at which it wants another frame.
    fn next_frame_due(&self) -> Duration;

    /// Whether it can be seen, and so wants frames at all.
    fn is_visible(&self) -> bool;

    /// Whether it has ended.
    fn has_quit(&self) -> bool;

    /// The caret of the text field that is being edited, in device pixels.
    fn caret(&self) -> Option<Rect>;

    /// A number that changes when the game itself changes that field's text or caret, or edits another.
    fn text_revision(&self) -> Option<u64>;

    /// What is to go on the clipboard. It is given only once.
    fn take_copied(&mut self) -> Option<String>;
}

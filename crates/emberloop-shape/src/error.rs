//! Refusing bad numbers where they enter.

use emberloop_core::Vec2;
use std::fmt;
use std::sync::Arc;

/// The largest coordinate, size or speed. Past it an `f32` cannot hold a whole pixel.
pub const MAX_LENGTH: f32 = 1.0e7;
/// The smallest size of a shape, in pixels.
pub const MIN_SIZE: f32 = 0.01;

/// A shape, number or handle that was refused. The message names it and says what is allowed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WorldError(Arc<str>);

impl fmt::Display for WorldError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for WorldError {}

/// A value, or why it was refused.
pub type Checked<T = ()> = Result<T, WorldError>;

/// The error with this message.
#[cold]
pub fn refusal(message: impl fmt::Display) -> WorldError {
    WorldError(message.to_string().into())
}

/// Refuses a `value` that is not from `min` to `max`. `what` names it in the message.
#[inline]
pub fn within(what: &str, value: f32, min: f32, max: f32) -> Checked {
    if value >= min && value <= max {
        return Ok(());
    }
    Err(refusal(format_args!("{what} is {value}, but must be from {min} to {max}")))
}

/// Refuses a number beyond ±[`MAX_LENGTH`].
#[inline]
pub fn number(what: &str, value: f32) -> Checked {
    within(what, value, -MAX_LENGTH, MAX_LENGTH)
}

/// Refuses a size that is not from [`MIN_SIZE`] to [`MAX_LENGTH`].
#[inline]
pub fn size(what: &str, value: f32) -> Checked {
    within(what, value, MIN_SIZE, MAX_LENGTH)
}

/// Refuses a vector with a part beyond ±`max`.
#[inline]
pub fn vector_within(what: &str, value: Vec2, max: f32) -> Checked {
    if value.x.abs() <= max && value.y.abs() <= max {
        return Ok(());
    }
    let Vec2 { x, y } = value;
    Err(refusal(format_args!("{what} is ({x}, {y}), but both must be within ±{max}")))
}

/// Refuses a vector with a part beyond ±[`MAX_LENGTH`].
#[inline]
pub fn vector(what: &str, value: Vec2) -> Checked {
    vector_within(what, value, MAX_LENGTH)
}

/// The latest refusal of a call that returns no `Result`.
#[derive(Clone, Debug, Default)]
pub struct ErrorLog {
    latest: Option<WorldError>,
    /// The wording of those logged since one was last taken. There are only so many wordings.
    logged: Vec<String>,
}

impl ErrorLog {
    /// Passes a good value on. Keeps and logs a bad one's error, once if it comes every tick.
    #[inline]
    pub fn accept<T>(&mut self, checked: Checked<T>) -> Option<T> {
        checked.map_err(|error| self.keep(error)).ok()
    }

    /// Keeps an error, and logs it unless one like it has been.
    #[cold]
    pub fn keep(&mut self, error: WorldError) {
        // The same mistake comes with other numbers in each tick.
        let wording: String = error.0.chars().filter(|c| c.is_alphabetic()).collect();
        if !self.logged.contains(&wording) {
            log::error!("refused: {error}");
            self.logged.push(wording);
        }
        self.latest = Some(error);
    }

    /// The latest error, if there was one since the last call.
    pub fn take(&mut self) -> Option<WorldError> {
        self.logged.clear();
        self.latest.take()
    }
}

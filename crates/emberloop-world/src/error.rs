//! Refusing bad numbers where they enter.

use emberloop_core::Vec2;
use std::sync::Arc;

/// The largest coordinate, size or speed. Past it an `f32` cannot hold a whole pixel.
pub(crate) const MAX_LENGTH: f32 = 1.0e7;
/// The smallest size of a shape, in pixels.
pub(crate) const MIN_SIZE: f32 = 0.01;

/// A shape, number or handle that was refused. The message names it and says what is allowed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct WorldError(Arc<str>);

pub(crate) type Checked<T = ()> = Result<T, WorldError>;

impl WorldError {
    #[cold]
    pub(crate) fn new(message: impl std::fmt::Display) -> Self {
        Self(message.to_string().into())
    }
}

#[inline]
pub(crate) fn within(what: &str, value: f32, min: f32, max: f32) -> Checked {
    if value >= min && value <= max {
        return Ok(());
    }
    Err(WorldError::new(format_args!("{what} is {value}, but must be from {min} to {max}")))
}

#[inline]
pub(crate) fn number(what: &str, value: f32) -> Checked {
    within(what, value, -MAX_LENGTH, MAX_LENGTH)
}

#[inline]
pub(crate) fn size(what: &str, value: f32) -> Checked {
    within(what, value, MIN_SIZE, MAX_LENGTH)
}

#[inline]
pub(crate) fn vector_within(what: &str, value: Vec2, max: f32) -> Checked {
    if value.x.abs() <= max && value.y.abs() <= max {
        return Ok(());
    }
    let Vec2 { x, y } = value;
    Err(WorldError::new(format_args!("{what} is ({x}, {y}), but both must be within ±{max}")))
}

#[inline]
pub(crate) fn vector(what: &str, value: Vec2) -> Checked {
    vector_within(what, value, MAX_LENGTH)
}

/// The latest refusal of a call that returns no `Result`.
#[derive(Clone, Debug, Default)]
pub(crate) struct Refusals {
    latest: Option<WorldError>,
    /// The wording of those logged since one was last taken. There are only so many wordings.
    logged: Vec<String>,
}

impl Refusals {
    /// Passes a good value on. Keeps and logs a bad one's error, once if it comes every tick.
    #[inline]
    pub(crate) fn accept<T>(&mut self, checked: Checked<T>) -> Option<T> {
        checked.map_err(|error| self.keep(error)).ok()
    }

    #[cold]
    pub(crate) fn keep(&mut self, error: WorldError) {
        // The same mistake comes with other numbers in each tick.
        let wording: String = error.0.chars().filter(|c| c.is_alphabetic()).collect();
        if !self.logged.contains(&wording) {
            log::error!("refused: {error}");
            self.logged.push(wording);
        }
        self.latest = Some(error);
    }

    pub(crate) fn take(&mut self) -> Option<WorldError> {
        self.logged.clear();
        self.latest.take()
    }
}

//! The limits on a description, and the errors that name what broke one.

mod ranges;

use crate::between::Between;
use emberloop_core::{Color, Vec3};
use std::fmt;

/// Why an effect was refused: the setting, what is wrong with it and, for a file, its line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EffectError {
    pub(crate) place: Option<(u32, u32)>,
    pub(crate) message: String,
}

impl EffectError {
    /// The line of the file, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.map(|(line, _)| line as usize)
    }

    /// The character within the line, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.place.map(|(_, column)| column as usize)
    }
}

impl fmt::Display for EffectError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some((line, column)) = self.place {
            write!(out, "line {line}, column {column}: ")?;
        }
        out.write_str(&self.message)
    }
}

impl std::error::Error for EffectError {}

/// One step of the way to a setting, spelt as in a file so that a reader can find its line.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Part {
    Key(&'static str),
    Index(usize),
}

impl From<&'static str> for Part {
    fn from(key: &'static str) -> Self {
        Self::Key(key)
    }
}

impl From<usize> for Part {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

/// What is wrong with a setting, and where in the description it is.
///
/// There are hundreds of checks, so it is boxed, and made out of line, to keep each of them small.
#[derive(Debug)]
pub(crate) struct Fault(Box<(Vec<Part>, String)>);

pub(crate) type Checked<T = ()> = Result<T, Fault>;

impl Fault {
    /// `problem` continues a sentence that starts with the setting's name.
    #[cold]
    #[inline(never)]
    pub fn new(problem: impl Into<String>) -> Self {
        Self(Box::new((Vec::new(), problem.into())))
    }

    /// The way to the setting.
    pub fn path(&mut self) -> &mut Vec<Part> {
        &mut self.0.0
    }

    #[cold]
    #[inline(never)]
    fn inside(mut self, part: Part) -> Self {
        self.path().insert(0, part);
        self
    }
}

impl From<Fault> for EffectError {
    #[inline(never)]
    fn from(fault: Fault) -> Self {
        let ((path, problem), mut name) = (&*fault.0, String::new());
        for part in path {
            match part {
                Part::Key(key) if name.is_empty() => name += key,
                Part::Key(key) => name += &format!(".{key}"),
                Part::Index(index) => name += &format!("[{index}]"),
            }
        }
        Self { place: None, message: format!("`{name}` {problem}") }
    }
}

pub(crate) trait Within {
    /// Records that any fault lies inside `part`.
    fn within(self, part: impl Into<Part>) -> Self;
}

impl<T> Within for Checked<T> {
    fn within(self, part: impl Into<Part>) -> Self {
        self.map_err(|fault| fault.inside(part.into()))
    }
}

pub(crate) fn require(holds: bool, problem: &str) -> Checked {
    if holds { Ok(()) } else { Err(Fault::new(problem)) }
}

/// Checks each of `items`, and records which one was at fault.
pub(crate) fn each<T>(items: &[T], check: impl Fn(&T) -> Checked) -> Checked {
    items.iter().enumerate().try_for_each(|(index, item)| check(item).within(index))
}

/// The values that a kind of setting may take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    min: f32,
    pub max: f32,
    unit: &'static str,
}

impl Limit {
    const fn new(min: f32, max: f32, unit: &'static str) -> Self {
        Self { min, max, unit }
    }

    /// The same magnitudes, with either sign.
    pub const fn signed(self) -> Self {
        Self { min: -self.max, ..self }
    }

    pub fn check(self, value: f32) -> Checked {
        if (self.min..=self.max).contains(&value) { Ok(()) } else { Err(self.refuse(value)) }
    }

    pub fn range(self, range: Between) -> Checked {
        self.check(range.min)?;
        self.check(range.max)
    }

    /// Checks radians against a limit in degrees.
    #[inline(never)]
    pub fn angles(self, range: impl Into<Between>) -> Checked {
        let Between { min, max } = range.into();
        // Degrees that are exactly at the limit can come back from radians a hair above it.
        let degrees = |radians: f32| (radians.to_degrees() * 1000.0).round() / 1000.0;
        self.range(Between { min: degrees(min), max: degrees(max) })
    }

    pub fn vector(self, vector: Vec3) -> Checked {
        vector.to_array().into_iter().try_for_each(|part| self.check(part))
    }

    pub fn color(self, Color { r, g, b, a }: Color) -> Checked {
        [r, g, b, a].into_iter().try_for_each(|channel| self.check(channel))
    }

    /// Checks the length of a list.
    pub fn count(self, count: usize) -> Checked {
        let fits = (self.min as usize..=self.max as usize).contains(&count);
        if fits { Ok(()) } else { Err(self.refuse_count(count)) }
    }

    #[cold]
    #[inline(never)]
    fn refuse(self, value: f32) -> Fault {
        let Self { min, max, unit } = self;
        let wordy = value.abs() >= 1e12 || value.abs() < 1e-6 && value != 0.0;
        let value = if wordy { format!("{value:e}") } else { value.to_string() };
        Fault::new(format!("must be from {min} to {max}{unit}, not {value}"))
    }

    #[cold]
    #[inline(never)]
    fn refuse_count(self, count: usize) -> Fault {
        let Self { min, max, unit } = self;
        Fault::new(format!("must have from {min} to {max}{unit}, not {count}"))
    }
}

/// Every limit: the schema's, and those that no one key has.
pub(crate) mod limits {
    pub(crate) use super::ranges::*;

    pub const TIME_SCALE: super::Limit = super::Limit::new(0.0, 100.0, "");
    /// The most that the caps of one effect may add up to.
    pub const TOTAL: u64 = 32_000_000;
    /// The most particles with trails in one effect.
    pub const TRAILED: u64 = 4_000_000;
    /// The most that a prewarm may simulate: its seconds times the particles alive, plus its births.
    pub const PREWARM_WORK: f64 = 1e7;
    /// The size of an effect file in bytes.
    pub const FILE: usize = 4 << 20;
}

//! Frame-by-frame animation.

use super::stopwatch::Stopwatch;
use crate::SpriteFrame;
use emberloop_core::{StateHash, Successor, Tick};
use emberloop_shape::error::{self, WorldError};
use std::borrow::Cow;
use std::sync::Arc;

/// The order in which a [`Clip`] shows its frames. Ping-pong does not repeat the end frames.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, StateHash)]
#[non_exhaustive]
pub enum ClipDirection {
    /// 0, 1, 2.
    #[default]
    Forward,
    /// 2, 1, 0.
    Reverse,
    /// 0, 1, 2, 1, and round again to 0.
    PingPong,
    /// 2, 1, 0, 1, and round again to 2.
    PingPongReverse,
}

/// A list of frames with their durations, for a [`Sprite`](crate::Sprite) to play. Cheap to clone.
///
/// It loops unless [`times`](Self::times) says otherwise.
#[derive(Clone, Debug, PartialEq, StateHash)]
pub struct Clip {
    frames: Arc<[(SpriteFrame, f32)]>,
    direction: ClipDirection,
    repeats: Repeats,
    /// One round: each step's frame, and the time at which the step ends.
    #[state_hash(skip)]
    steps: Arc<[(usize, f64)]>,
    #[state_hash(skip)]
    origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
enum Repeats {
    Endless,
    Rounds(u32),
    /// Runs of a ping-pong from one end to the other, as Aseprite counts.
    #[cfg_attr(not(feature = "import"), expect(dead_code))]
    Passes(u32),
}

/// The sheet's clip that replaces this one at a reload, and what the game has set and so keeps.
#[derive(Clone, Debug, Default)]
struct Origin {
    newer: Successor<Clip>,
    keeps_direction: bool,
    keeps_repeats: bool,
}

/// It is no part of the clip's value.
impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Clip {
    /// Shows `frames` at `fps` a second.
    pub fn new(
        frames: impl IntoIterator<Item = SpriteFrame>,
        fps: f32,
    ) -> Result<Self, WorldError> {
        error::within("a clip's frame rate", fps, 0.001, 10_000.0)?;
        Self::timed(frames.into_iter().map(|frame| (frame, 1.0 / fps)))
    }

    /// Shows each frame for its own number of seconds.
    pub fn timed(frames: impl IntoIterator<Item = (SpriteFrame, f32)>) -> Result<Self, WorldError> {
        let frames: Arc<[_]> = frames.into_iter().collect();
        for (index, &(_, seconds)) in frames.iter().enumerate() {
            error::within("its duration", seconds, 0.0, 1e6).map_err(|error| {
                error::refusal(format_args!("frame {index} of a clip: {error}"))
            })?;
        }
        if frames.iter().all(|&(_, seconds)| seconds == 0.0) {
            return Err(error::refusal("a clip needs at least one frame that lasts some time"));
        }
        let direction = ClipDirection::Forward;
        Ok(Self {
            frames,
            direction,
            repeats: Repeats::Endless,
            steps: Arc::default(),
            origin: Origin::default(),
        }
        .direction(direction))
    }

    /// Shows the frames in this order.
    #[must_use]
    pub fn direction(self, direction: ClipDirection) -> Self {
        use ClipDirection::*;
        let last = self.frames.len() - 1;
        let way_back = if matches!(direction, PingPong | PingPongReverse) { 1..last } else { 0..0 };
        let is_reversed = matches!(direction, Reverse | PingPongReverse);
        let order =
            (0..=last).chain(way_back.rev()).map(|i| if is_reversed { last - i } else { i });
        let steps = order.scan(0.0, |end, index| {
            *end += f64::from(self.frames[index].1);
            Some((index, *end))
        });
        let steps = steps.collect();
        Self { steps, direction, origin: Origin { keeps_direction: true, ..self.origin }, ..self }
    }

    /// Plays this many times, and at least once, and then stays on the frame where it ended.
    #[must_use]
    pub fn times(self, times: u32) -> Self {
        let origin = Origin { keeps_repeats: true, ..self.origin };
        Self { repeats: Repeats::Rounds(times.max(1)), origin, ..self }
    }

    /// As a sheet has it, running `passes` times from one end to the other, or for ever.
    #[cfg(feature = "import")]
    pub(crate) fn of_sheet(self, passes: Option<u32>, newer: Successor<Self>) -> Self {
        let repeats = passes.map_or(Repeats::Endless, Repeats::Passes);
        Self { repeats, origin: Origin { newer, ..Origin::default() }, ..self }
    }

    /// Its frames as they were listed, each once.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = &SpriteFrame> {
        self.replacement().unwrap_or(self).frames.iter().map(|(frame, _)| frame)
    }

    /// The seconds that it takes to play once.
    pub fn duration(&self) -> f32 {
        self.latest().round_length() as f32
    }

    fn round_length(&self) -> f64 {
        self.steps[self.steps.len() - 1].1
    }

    /// The seconds until it finishes, and the step on which it then stays.
    fn ending(&self) -> Option<(f64, usize)> {
        use ClipDirection::*;
        let turns = matches!(self.direction, PingPong | PingPongReverse) && self.frames.len() > 1;
        let rounds = |count: u32| self.round_length() * f64::from(count);
        match self.repeats {
            Repeats::Endless => None,
            Repeats::Passes(count) if turns => {
                let step = if count % 2 == 1 { self.frames.len() - 1 } else { 0 };
                Some((rounds(count / 2) + self.steps[step].1, step))
            }
            Repeats::Rounds(count) | Repeats::Passes(count) => {
                Some((rounds(count), if turns { 0 } else { self.steps.len() - 1 }))
            }
        }
    }

    /// Its sheet's clip, if the sheet has been reloaded.
    fn replacement(&self) -> Option<&Self> {
        self.origin.newer.last(|clip| &clip.origin.newer)
    }

    /// Itself, or its replacement with what the game has set.
    fn latest(&self) -> Cow<'_, Self> {
        let Some(newer) = self.replacement() else { return Cow::Borrowed(self) };
        let mut clip = newer.clone();
        if self.origin.keeps_direction {
            clip = clip.direction(self.direction);
        }
        if self.origin.keeps_repeats {
            (clip.repeats, clip.origin.keeps_repeats) = (self.repeats, true);
        }
        Cow::Owned(clip)
    }

    fn is_same(&self, other: &Self) -> bool {
        let (ours, theirs) = (self.latest(), other.latest());
        (Arc::ptr_eq(&ours.steps, &theirs.steps) && ours.repeats == theirs.repeats)
            || ours == theirs
    }
}

/// A clip being played.
#[derive(Clone, Debug, StateHash)]
pub(crate) struct Playback {
    clip: Clip,
    watch: Stopwatch,
    pub(crate) index: usize,
    pub(crate) is_finished: bool,
}

impl Playback {
    pub(crate) fn new(clip: &Clip) -> Self {
        let clip = clip.latest().into_owned();
        let index = clip.steps[0].0;
        Self { clip, watch: Stopwatch::default(), index, is_finished: false }
    }

    pub(crate) fn restart(&mut self) {
        *self = Self::new(&self.clip);
    }

    pub(crate) fn plays(&self, clip: &Clip) -> bool {
        self.clip.is_same(clip)
    }

    pub(crate) fn frame(&self) -> &SpriteFrame {
        &self.clip.frames[self.index].0
    }

    /// Returns true in the one tick in which it finishes.
    pub(crate) fn update(&mut self, tick: &Tick, speed: f32) -> bool {
        if self.is_finished {
            return false;
        }
        if let Cow::Owned(newer) = self.clip.latest() {
            self.clip = newer;
        }
        self.watch.advance(tick, false, speed);
        let (steps, seconds) = (&self.clip.steps, self.watch.seconds());
        let ending = self.clip.ending().filter(|&(end, _)| seconds >= end);
        let step = match ending {
            Some((_, step)) => step,
            None => steps.partition_point(|&(_, end)| end <= seconds % self.clip.round_length()),
        };
        self.is_finished = ending.is_some();
        self.index = steps[step].0;
        self.is_finished
    }
}

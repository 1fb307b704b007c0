//! Gives a game the records of a replay, and checks what it makes of them.

use super::Replay;
use super::digest::{Digest, State};
use super::file::Reader;
use super::format::{Item, MAX_PARTS};
use emberloop_core::Event;
use std::fmt;

/// Where a replay stopped matching its recording.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// The first tick after which the state is seen to differ. 0 is setup.
    pub tick: u64,
    /// The last tick that was checked before it. In a small game that is the tick before.
    pub last_good_tick: Option<u64>,
    /// The fields of the game, two deep, that differ within a second of it.
    pub parts: Vec<String>,
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the replay diverges at tick {}", self.tick)?;
        match self.last_good_tick {
            Some(good) if good + 1 < self.tick => write!(f, ", or as early as {}", good + 1)?,
            None if self.tick == 0 => f.write_str(", in setup")?,
            _ => {}
        }
        if self.parts.is_empty() {
            Ok(())
        } else {
            write!(f, "; what differs: {}", self.parts.join(", "))
        }
    }
}

impl std::error::Error for Divergence {}

pub(crate) struct Player {
    replay: Replay,
    reader: Option<Reader>,
    /// The next record, once all of it has been read.
    next: Option<Vec<Event>>,
    digest: Digest,
    recorded_parts: Vec<String>,
    last_good_tick: Option<u64>,
    divergence: Option<Divergence>,
    /// Whether the parts that differ have been compared since it.
    is_explained: bool,
}

impl Player {
    pub fn new(replay: &Replay) -> Self {
        let mut player = Self {
            replay: replay.clone(),
            reader: Reader::open(replay.0.bytes.clone()).ok().map(|(_, reader)| reader),
            next: None,
            digest: Digest::default(),
            recorded_parts: Vec::new(),
            last_good_tick: None,
            divergence: None,
            is_explained: false,
        };
        player.read_on(None);
        player
    }

    /// The next record's events. There are none at the end.
    pub fn peek(&self) -> Option<&[Event]> {
        self.next.as_deref()
    }

    /// Checks the state that the last record led to, and reads the next.
    pub fn check(&mut self, state: State, has_quit: bool) {
        self.read_on(Some(state));
        if has_quit && self.next.is_some() {
            self.judge(false, state.tick);
            self.is_explained = true;
        }
    }

    /// It is given once all is known that will be.
    pub fn divergence(&self) -> Option<&Divergence> {
        self.divergence.as_ref().filter(|_| self.is_explained || self.next.is_none())
    }

    fn read_on(&mut self, state: Option<State>) {
        let mut events = Vec::new();
        self.next = None;
        while let Some(Ok(item)) = self.reader.as_mut().map(Reader::next) {
            match (item, state) {
                (Item::Tick, _) => return self.next = Some(events),
                (Item::Event(mut event), _) => {
                    self.replay.complete(&mut event);
                    events.push(event);
                }
                (Item::Part(name), _) if self.recorded_parts.len() < MAX_PARTS => {
                    self.recorded_parts.push(name)
                }
                (Item::Check(bits), Some(state)) => {
                    let is_same = self.digest.observe(state).0 == bits;
                    self.judge(is_same, state.tick);
                }
                (Item::Parts(bytes), Some(state)) => self.compare_parts(&bytes, state.tick),
                (Item::End(hash), Some(state)) => {
                    self.judge(hash.is_none_or(|hash| hash == state.hash()), state.tick);
                    break;
                }
                _ => {}
            }
        }
        self.reader = None;
    }

    fn judge(&mut self, is_same: bool, tick: u64) {
        if !is_same {
            let last_good_tick = self.last_good_tick.filter(|good| *good < tick);
            self.divergence.get_or_insert(Divergence { tick, last_good_tick, parts: Vec::new() });
        } else if self.divergence.is_none() {
            self.last_good_tick = Some(tick);
        }
    }

    fn compare_parts(&mut self, recorded: &[u8], tick: u64) {
        let bytes = self.digest.take();
        let (Some(divergence), false) = (&mut self.divergence, self.is_explained) else { return };
        let ours = Vec::from_iter(self.digest.names().zip(bytes));
        let theirs =
            Vec::from_iter(self.recorded_parts.iter().cloned().zip(recorded.iter().copied()));
        for (name, _) in ours
            .iter()
            .filter(|part| !theirs.contains(part))
            .chain(theirs.iter().filter(|part| !ours.contains(part)))
        {
            if !divergence.parts.contains(name) {
                divergence.parts.push(name.clone());
            }
        }
        // One time in 256 a byte hides the difference, and the next second's then shows it.
        self.is_explained = !divergence.parts.is_empty()
            || tick > divergence.tick + 2 * u64::from(self.replay.tick_rate());
    }
}

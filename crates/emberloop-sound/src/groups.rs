//! Groups of voices: their volumes, and ducking.
//!
//! Each voice applies its groups' gains itself, sample by sample. What is kept here is where those
//! gains are going, so that a voice which starts in the middle of a fade joins it.

use crate::mixer::is_music;
use emberloop_core::{Audio, Duck, PlayRequest};

/// A voice has two groups, and each has a volume and a ducking.
pub(crate) const SHARES: usize = 4;

/// The groups of a voice: that of sounds or of music, and any that the game has named.
#[derive(Clone, Copy)]
pub(crate) struct Membership([Option<&'static str>; 2]);

impl Membership {
    pub fn of(request: &PlayRequest) -> Self {
        let kind = if is_music(request) { Audio::MUSIC } else { Audio::SOUNDS };
        Self(match request.settings.group {
            name @ Some(Audio::MUSIC | Audio::SOUNDS) => [name, None],
            name => [Some(kind), name],
        })
    }

    pub fn has(self, name: &'static str) -> bool {
        self.0.contains(&Some(name))
    }
}

/// A gain on its way to a target.
#[derive(Clone, Copy)]
pub(crate) struct Ramp {
    pub value: f32,
    pub target: f32,
    pub seconds_left: f32,
    /// Whether it was set in this frame, perhaps to the same target in another time.
    pub is_new: bool,
}

impl Ramp {
    const FULL: Self = Self { value: 1.0, target: 1.0, seconds_left: 0.0, is_new: false };

    fn set(&mut self, target: f32, seconds: f32) {
        let value = if seconds > 0.0 { self.value } else { target };
        *self = Self { value, target, seconds_left: seconds, is_new: true };
    }

    fn advance(&mut self, seconds: f32) {
        self.is_new = false;
        if seconds < self.seconds_left {
            self.value += (self.target - self.value) * (seconds / self.seconds_left);
            self.seconds_left -= seconds;
        } else {
            (self.value, self.seconds_left) = (self.target, 0.0);
        }
    }
}

struct Group {
    name: &'static str,
    volume: Ramp,
    ducking: Ramp,
    /// The release of whatever ducks it most, in seconds.
    release: f32,
}

/// The groups that have been turned up or down. A game has a handful.
#[derive(Default)]
pub(crate) struct Groups {
    all: Vec<Group>,
    /// Each group that ducks another, and how.
    rules: Vec<(&'static str, Duck)>,
}

impl Groups {
    pub fn advance(&mut self, seconds: f32) {
        for group in &mut self.all {
            group.volume.advance(seconds);
            group.ducking.advance(seconds);
        }
    }

    pub fn set_volume(&mut self, name: &'static str, factor: f32, seconds: f32) {
        self.entry(name).volume.set(factor, seconds);
    }

    pub fn set_rule(&mut self, by: &'static str, duck: Duck) {
        self.rules.retain(|(other, old)| (*other, old.group) != (by, duck.group));
        self.rules.extend((duck.factor < 1.0).then_some((by, duck)));
    }

    /// Turns each group down as far as any of the `voices` that can be heard asks, or lets it back.
    pub fn duck(&mut self, voices: impl Iterator<Item = (Membership, Option<Duck>)>) {
        let is_heard = |groups: Membership| {
            !self.all.iter().any(|group| groups.has(group.name) && group.volume.target == 0.0)
        };
        let heard = voices.filter(|&(groups, _)| is_heard(groups));
        let wishes = Vec::from_iter(heard.flat_map(|(groups, own)| self.ducks(groups, own)));
        wishes.iter().for_each(|duck| _ = self.entry(duck.group));
        for Group { name, ducking, release, .. } in &mut self.all {
            let own = wishes.iter().filter(|duck| duck.group == *name);
            let lowest = own.min_by(|a, b| a.factor.total_cmp(&b.factor));
            match lowest {
                Some(duck) if duck.factor < ducking.target => ducking.set(duck.factor, duck.attack),
                _ => {
                    let target = lowest.map_or(1.0, |duck| duck.factor);
                    if target > ducking.target {
                        ducking.set(target, *release);
                    }
                }
            }
            *release = lowest.map_or(*release, |duck| duck.release);
        }
    }

    /// The gains of a voice in `groups` that has its `own` ducking. No voice ducks itself.
    pub fn shares(&self, groups: Membership, own: Option<Duck>) -> [Ramp; SHARES] {
        let [[a, b], [c, d]] =
            groups.0.map(|name| match self.all.iter().find(|group| Some(group.name) == name) {
                Some(group) if self.ducks(groups, own).any(|duck| duck.group == group.name) => {
                    [group.volume, Ramp::FULL]
                }
                Some(group) => [group.volume, group.ducking],
                None => [Ramp::FULL; 2],
            });
        [a, b, c, d]
    }

    fn ducks(&self, groups: Membership, own: Option<Duck>) -> impl Iterator<Item = Duck> {
        self.rules.iter().filter(move |(by, _)| groups.has(by)).map(|&(_, duck)| duck).chain(own)
    }

    fn entry(&mut self, name: &'static str) -> &mut Group {
        let index = self.all.iter().position(|group| group.name == name).unwrap_or(self.all.len());
        if index == self.all.len() {
            self.all.push(Group { name, volume: Ramp::FULL, ducking: Ramp::FULL, release: 0.0 });
        }
        &mut self.all[index]
    }
}

//! The voices of one kind, sounds or music, which compete for its places.

use crate::caps::{self, Cooldowns};
use crate::groups::{Groups, Membership, SHARES};
use crate::priority::{Priority, survivors};
use crate::voice::{Control, Source, Start};
use emberloop_core::{PlayRequest, VoiceChange, VoiceSettings};
use kira::track::TrackHandle;

pub(crate) struct Bus {
    track: TrackHandle,
    pub limit: usize,
    /// Oldest first.
    pub voices: Vec<Sounding>,
    cooldowns: Cooldowns,
}

/// A voice that has started.
pub(crate) struct Sounding {
    pub settings: VoiceSettings,
    pub groups: Membership,
    pub priority: Priority,
    /// The seconds since it started.
    pub age: f32,
    /// One that is fading out no longer counts against any limit.
    pub is_stopping: bool,
    /// Where each share of its volume was last told to go.
    shares: [f32; SHARES],
    control: Control,
}

impl Sounding {
    pub fn change(&mut self, change: VoiceChange, seconds: f32) {
        if !self.is_stopping {
            self.control.change(change, seconds);
            self.is_stopping = matches!(change, VoiceChange::Stop);
        }
    }
}

impl Bus {
    pub fn new(track: TrackHandle, limit: usize) -> Self {
        Self { track, limit, voices: Vec::new(), cooldowns: Cooldowns::default() }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.cooldowns.advance(seconds);
        self.voices.retain_mut(|voice| {
            voice.age += seconds;
            !voice.control.has_ended()
        });
    }

    /// Past a cap or the limit, those that would be missed least are cut off, or do not start.
    pub fn start(&mut self, mut newcomers: Vec<PlayRequest>, groups: &Groups) {
        newcomers.retain(|request| request.source.source().is_some());
        if newcomers.is_empty() {
            return;
        }
        caps::apply(&mut newcomers, &mut self.voices, &self.cooldowns);
        let present = Vec::from_iter(self.voices.iter_mut().filter(|voice| !voice.is_stopping));
        let all = present.iter().map(|it| it.priority).chain(newcomers.iter().map(Priority::of));
        let mut fates = survivors(&Vec::from_iter(all), self.limit).into_iter();
        for (voice, _) in present.into_iter().zip(&mut fates).filter(|(_, survives)| !survives) {
            voice.change(VoiceChange::Stop, 0.0);
        }
        for (request, _) in newcomers.iter().zip(fates).filter(|(_, survives)| *survives) {
            let (settings, membership) = (request.settings, Membership::of(request));
            let shares = groups.shares(membership, settings.duck).map(|share| share.value);
            let source = request.source.source().and_then(Source::of);
            let start = source.map(|source| Start(source, settings, shares));
            if let Some(control) = start.and_then(|start| self.track.play(start).ok()) {
                let priority = Priority::of(request);
                self.cooldowns.begin(priority.clip, settings.cooldown);
                let (groups, age, is_stopping) = (membership, 0.0, false);
                self.voices.push(Sounding {
                    settings,
                    groups,
                    priority,
                    age,
                    is_stopping,
                    shares,
                    control,
                });
            }
        }
    }

    /// Sends each voice after its groups' volumes, to arrive when they do.
    pub fn follow(&mut self, groups: &Groups) {
        for voice in &mut self.voices {
            let wanted = groups.shares(voice.groups, voice.settings.duck);
            for (index, (sent, ramp)) in voice.shares.iter_mut().zip(wanted).enumerate() {
                if std::mem::replace(sent, ramp.target) != ramp.target || ramp.is_new {
                    voice.control.set_share(index, ramp.target, ramp.seconds_left);
                }
            }
        }
    }
}

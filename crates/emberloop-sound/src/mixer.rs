//! Carries out a game's commands, on Kira.

use crate::bus::{Bus, Sounding};
use crate::groups::{Groups, Membership};
use crate::limiter::{LOOK_AHEAD, Limiter};
use crate::priority::{Priority, survivors};
use crate::{Music, SAMPLE_RATE};
use emberloop_core::{AudioCommand, PlayRequest, Voice, VoiceChange, VoiceSettings};
use kira::backend::{Backend, Renderer};
use kira::track::{MainTrackBuilder, TrackBuilder};
use kira::{AudioManager, AudioManagerSettings};
use std::any::TypeId;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A sound that cannot start within this many seconds would come too late to mean anything.
const PATIENCE: f32 = 0.3;
const MAX_MUSIC: usize = 8;

/// The mix, for a device to pull from on any thread. It moves on only as it is pulled.
#[derive(Clone, Default)]
pub struct MixerOutput(Arc<Shared>);

#[derive(Default)]
struct Shared {
    /// Only the device ever takes this lock.
    renderer: Mutex<Option<Renderer>>,
    was_pulled: AtomicBool,
    has_begun: AtomicBool,
}

impl MixerOutput {
    /// Fills `samples` with left and right in turn, each from -1 to 1.
    pub fn pull(&self, samples: &mut [f32]) {
        self.pull_channels(samples, 2);
    }

    /// As [`pull`](Self::pull), for a device with this many channels. A single one gets the mean,
    /// and any past the second are silent.
    pub fn pull_channels(&self, samples: &mut [f32], channels: u16) {
        if let Some(renderer) = &mut *self.renderer() {
            renderer.on_start_processing();
            // Running ahead by the limiter's delay spares the first sound from it.
            if !samples.is_empty() && !self.0.has_begun.swap(true, Ordering::Relaxed) {
                renderer.process(&mut [0.0; 2 * LOOK_AHEAD], 2);
            }
            let whole = samples.len() - samples.len() % usize::from(channels);
            renderer.process(&mut samples[..whole], channels);
        }
        self.0.was_pulled.store(true, Ordering::Relaxed);
    }

    /// Mixes for a device with this many frames a second, in place of [`SAMPLE_RATE`].
    pub fn set_sample_rate(&self, rate: u32) {
        self.renderer().iter_mut().for_each(|renderer| renderer.on_change_sample_rate(rate));
    }

    fn renderer(&self) -> MutexGuard<'_, Option<Renderer>> {
        self.0.renderer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// As [`pull`](Self::pull), in 16 bits.
    pub fn pull_16(&self, samples: &mut [i16]) {
        for piece in samples.chunks_mut(1024) {
            let mut exact = [0.0; 1024];
            self.pull(&mut exact[..piece.len()]);
            piece
                .iter_mut()
                .zip(exact)
                .for_each(|(sample, exact)| *sample = (exact * 32767.0).round() as i16);
        }
    }
}

impl Backend for MixerOutput {
    type Settings = Self;
    type Error = ();

    fn setup(feed: Self, _: usize) -> Result<(Self, u32), ()> {
        Ok((feed, SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), ()> {
        *self.0.renderer.lock().map_err(drop)? = Some(renderer);
        Ok(())
    }
}

/// The game's side of the mix.
pub struct Mixer {
    _manager: AudioManager<MixerOutput>,
    feed: MixerOutput,
    /// Sounds, then music.
    buses: [Bus; 2],
    groups: Groups,
    /// What cannot start yet, because it is loading or nothing is listening, with its age in seconds.
    waiting: Vec<(PlayRequest, f32)>,
    /// The seconds since the feed was pulled.
    idle: f32,
}

impl Mixer {
    /// A mixer in which at most `max_voices` sounds play at once, besides music.
    pub fn new(feed: MixerOutput, max_voices: usize) -> Option<Self> {
        let settings = AudioManagerSettings {
            backend_settings: feed.clone(),
            main_track_builder: MainTrackBuilder::new().with_built_effect(Box::new(Limiter::new())),
            ..Default::default()
        };
        let mut manager = AudioManager::<MixerOutput>::new(settings).ok()?;
        let mut bus = |limit: usize| {
            let track = TrackBuilder::new().sound_capacity(4 * limit + 32);
            Some(Bus::new(manager.add_sub_track(track).ok()?, limit))
        };
        let buses = [bus(max_voices)?, bus(MAX_MUSIC)?];
        let (groups, waiting) = Default::default();
        Some(Self { _manager: manager, feed, buses, groups, waiting, idle: f32::INFINITY })
    }

    /// Carries out the commands of a frame that came `seconds` after the last.
    pub fn update(&mut self, commands: impl Iterator<Item = AudioCommand>, seconds: f32) {
        let was_pulled = self.feed.0.was_pulled.swap(false, Ordering::Relaxed);
        self.idle = if was_pulled { 0.0 } else { self.idle + seconds };
        self.groups.advance(seconds);
        self.buses.iter_mut().for_each(|bus| bus.advance(seconds));
        self.waiting.retain_mut(|(request, age)| {
            *age += seconds;
            *age <= PATIENCE || lasts(request)
        });
        // Changes wait too, so that they reach a voice which starts in this frame.
        let mut later: Vec<(Voice, _, _)> = Vec::new();
        for command in commands {
            match command {
                AudioCommand::Play(request) => self.waiting.push((request, 0.0)),
                AudioCommand::Change(voice, change, seconds) => {
                    if matches!(change, VoiceChange::Stop) {
                        // Its place is free for whatever starts in this frame. Once it is stopping it
                        // takes no changes, so those that came before are made first.
                        for &(_, change, seconds) in later.iter().filter(|it| it.0 == voice) {
                            self.change(|it| it.settings.voice == voice, change, seconds);
                        }
                        self.change(|it| it.settings.voice == voice, change, seconds);
                    }
                    later.push((voice, change, seconds));
                }
                AudioCommand::StopGroup(name, seconds) => {
                    self.waiting.retain(|(request, _)| !Membership::of(request).has(name));
                    self.change(|it| it.groups.has(name), VoiceChange::Stop, seconds);
                }
                AudioCommand::GroupVolume(name, factor, seconds) => {
                    self.groups.set_volume(name, factor, seconds);
                }
                AudioCommand::Ducking(by, duck) => self.groups.set_rule(by, duck),
            }
        }
        if self.idle <= PATIENCE {
            for (music, bus) in [false, true].into_iter().zip(&mut self.buses) {
                let ready = self.waiting.extract_if(.., |(request, _)| {
                    is_music(request) == music && !request.source.is_coming()
                });
                bus.start(Vec::from_iter(ready.map(|(request, _)| request)), &self.groups);
            }
        }
        self.thin_waiting();
        for (voice, change, seconds) in later {
            self.waiting.retain_mut(|(request, _)| {
                request.settings.voice != voice || amend(&mut request.settings, change)
            });
            self.change(|it| it.settings.voice == voice, change, seconds);
        }
        let sounding = self.buses.iter().flat_map(|bus| &bus.voices);
        self.groups.duck(sounding.map(|it| (it.groups, it.settings.duck)));
        self.buses.iter_mut().for_each(|bus| bus.follow(&self.groups));
    }

    fn change(&mut self, is_meant: impl Fn(&Sounding) -> bool, change: VoiceChange, seconds: f32) {
        let all = self.buses.iter_mut().flat_map(|bus| &mut bus.voices);
        all.filter(|it| is_meant(it)).for_each(|it| it.change(change, seconds));
    }

    /// Drops those that would only be cut off as soon as they had started. What is still loading is
    /// counted apart, since it starts at another time.
    fn thin_waiting(&mut self) {
        let queue = |request: &PlayRequest| (is_music(request), request.source.is_coming());
        for kind @ (music, _) in [(false, false), (false, true), (true, false), (true, true)] {
            let alike = self.waiting.iter().filter(|(request, _)| queue(request) == kind);
            let priorities = Vec::from_iter(alike.map(|(request, _)| Priority::of(request)));
            let limit = self.buses[usize::from(music)].limit;
            let mut fates = survivors(&priorities, limit).into_iter();
            self.waiting
                .retain(|(request, _)| queue(request) != kind || fates.next() == Some(true));
        }
    }
}

pub(crate) fn is_music(request: &PlayRequest) -> bool {
    request.source_type == TypeId::of::<Music>()
}

/// Whether it is still wanted however late it starts.
fn lasts(request: &PlayRequest) -> bool {
    request.settings.looping || request.source.is_coming() || is_music(request)
}

/// Changes a voice that has not started, and gives whether it still is to.
fn amend(settings: &mut VoiceSettings, change: VoiceChange) -> bool {
    match change {
        VoiceChange::Volume(factor) => settings.volume = factor,
        VoiceChange::Pitch(factor) => settings.pitch = factor,
        VoiceChange::Pan(side) => settings.pan = side,
        VoiceChange::Stop => return false,
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Sound;
    use emberloop_core::{TestDriver, math};

    #[test]
    fn a_tone_keeps_its_pitch_on_a_device_with_any_rate_and_channels() {
        for (rate, channels) in [(48_000, 2), (44_100, 2), (16_000, 1), (96_000, 6)] {
            let feed = MixerOutput::default();
            let mut mixer = Mixer::new(feed.clone(), 4).unwrap();
            feed.set_sample_rate(rate);
            feed.pull(&mut []);
            let mut driver = TestDriver::new(60);
            let audio = &mut driver.tick().audio;
            audio.play(&Sound::from_fn(2.0, |time| 0.5 * math::sin(time * 440.0 * math::TAU)));
            mixer.update(AudioCommand::queue(audio).drain(..), 0.0);
            let mut second = vec![0.0; rate as usize * usize::from(channels)];
            feed.pull_channels(&mut second, channels);
            let first = Vec::from_iter(second.iter().step_by(channels.into()));
            let cycles = first.windows(2).filter(|pair| *pair[0] <= 0.1 && *pair[1] > 0.1).count();
            assert!(cycles.abs_diff(440) <= 1, "{cycles} at {rate}");
        }
    }
}

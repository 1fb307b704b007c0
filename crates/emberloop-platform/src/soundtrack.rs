//! Between a game's audio commands and a loudspeaker.

use crate::mixer::{Mixer, MixerOutput};
use crate::{OpenSpeaker, Speaker};
use emberloop_core::AudioCommand;

/// Mixes sounds for a loudspeaker, which it opens at the first of them.
pub struct Soundtrack {
    open: Option<OpenSpeaker>,
    max_voices: u32,
    mixer: Option<Mixer>,
    speaker: Option<Box<dyn Speaker>>,
    is_playing: bool,
}

impl Soundtrack {
    /// With no speaker it is silent. Besides music, `max_voices` sounds play at once.
    pub fn new(open: Option<OpenSpeaker>, max_voices: u32) -> Self {
        Self { open, max_voices, mixer: None, speaker: None, is_playing: true }
    }

    /// Takes the commands of a frame that came `seconds` after the last.
    pub fn follow(&mut self, commands: &mut Vec<AudioCommand>, seconds: f32) {
        if let Some(open) = self.open.take_if(|_| !commands.is_empty()) {
            let feed = MixerOutput::default();
            self.mixer = Mixer::new(feed.clone(), self.max_voices as usize);
            self.speaker = open(feed);
            self.speaker.iter_mut().for_each(|speaker| speaker.set_playing(self.is_playing));
        }
        self.mixer.iter_mut().for_each(|mixer| mixer.update(commands.drain(..), seconds));
        commands.clear();
    }

    /// Holds every voice where it is, or lets them go on.
    pub fn set_playing(&mut self, playing: bool) {
        if std::mem::replace(&mut self.is_playing, playing) != playing {
            self.speaker.iter_mut().for_each(|speaker| speaker.set_playing(playing));
        }
    }

    /// The user has touched the screen: the moment to take back a device that was interrupted.
    pub fn wake(&mut self) {
        self.speaker.iter_mut().filter(|_| self.is_playing).for_each(|speaker| speaker.wake());
    }
}

//! Loudspeakers, which pull samples from a feed.

use crate::MixerOutput;
use std::cell::RefCell;
use std::rc::Rc;

/// A device that pulls from a feed. One that cannot be opened says so in the log and never pulls.
pub trait Speaker {
    /// Stops or restarts the pulling, which holds every voice where it is.
    fn set_playing(&mut self, playing: bool);
    /// The user has touched the screen: the moment to take back a device that was interrupted.
    fn wake(&mut self) {}
}

/// It is called at the first sound, so a silent program opens no device.
pub type OpenSpeaker = Box<dyn FnOnce(MixerOutput) -> Option<Box<dyn Speaker>>>;

/// A loudspeaker that its owner pulls from by hand. Clones share the feed, and whether it is playing.
#[derive(Clone, Default)]
pub struct Tap(Rc<RefCell<Option<(MixerOutput, bool)>>>);

impl Tap {
    /// `is_listening` lets the very first sound start before anything has been pulled.
    pub fn opener(&self, is_listening: bool) -> OpenSpeaker {
        let tap = self.clone();
        Box::new(move |feed| {
            if is_listening {
                feed.pull(&mut []);
            }
            tap.0.replace(Some((feed, true)));
            Some(Box::new(tap))
        })
    }

    /// Whether a sound has been made, and the speaker is not stopped.
    pub fn is_playing(&self) -> bool {
        matches!(*self.0.borrow(), Some((_, true)))
    }

    /// Writes the next samples, left and right in turn, if it [is playing](Self::is_playing).
    pub fn pull(&self, samples: &mut [f32]) {
        if let Some((feed, true)) = &*self.0.borrow() {
            feed.pull(samples);
        }
    }
}

impl Speaker for Tap {
    fn set_playing(&mut self, playing: bool) {
        self.0.borrow_mut().iter_mut().for_each(|(_, is_playing)| *is_playing = playing);
    }
}

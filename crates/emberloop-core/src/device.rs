//! What a game asks of the device that it runs on. None of it comes back into the simulation.

use crate::url::clean_url;
use crate::{Tick, Ticker};

/// The longest vibration in seconds.
const MAX_VIBRATION: f32 = 5.0;
/// The links that wait for a host. Only a test lets more than one gather.
const MAX_LINKS: usize = 64;

/// The game's wishes, for a host to carry out as far as its system allows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct DeviceRequests {
    /// Whether the back gesture goes to the game.
    pub capture_back: bool,
    /// Whether the screen must not dim or lock.
    pub keep_screen_on: bool,
    /// The seconds of the longest vibration that has not been carried out, or 0.
    pub vibration: f32,
}

impl DeviceRequests {
    fn take(&mut self) -> Self {
        Self { vibration: std::mem::take(&mut self.vibration), ..*self }
    }
}

impl Ticker {
    /// What the game has asked of the device. A vibration is given only once.
    pub fn take_device_requests(&mut self) -> DeviceRequests {
        self.tick_mut().device.take()
    }

    /// The links that the game has asked to open since the last call, oldest first.
    pub fn take_links(&mut self) -> Vec<String> {
        std::mem::take(&mut self.tick_mut().links)
    }
}

impl Tick {
    /// Sets whether a phone's back gesture comes to the game, as a press of
    /// [`Key::Back`](crate::Key::Back). At first it does not, and it leaves the game. Capture it
    /// during play and let it go on the first screen, so that the player can always get out.
    pub fn set_capture_back(&mut self, capture: bool) {
        self.device.capture_back = capture;
    }

    /// Sets whether a phone's screen stays on while nobody touches it. At first it does not.
    pub fn set_keep_screen_on(&mut self, keep: bool) {
        self.device.keep_screen_on = keep;
    }

    /// Vibrates the device, if it can, for up to 5 seconds. A knock is about 0.03.
    pub fn vibrate(&mut self, seconds: f32) {
        // `max` passes over a NaN.
        self.device.vibration = self.device.vibration.max(seconds).min(MAX_VIBRATION);
    }

    /// Opens an `https://` or `http://` address in the player's browser, or a `mailto:` one in their
    /// mail program. Any other is dropped with a warning. Spaces and all that is not ASCII are
    /// escaped, and the server's name must be ASCII. Pass a player's text through
    /// [`encode_url_component`](crate::encode_url_component).
    ///
    /// Call it in answer to a tap or a key, or a browser blocks it. A host opens at most one link a
    /// second, and a replay opens none.
    pub fn open_link(&mut self, url: impl AsRef<str>) {
        match clean_url(url.as_ref(), &["https://", "http://", "mailto:"]) {
            Ok(url) if self.links.len() < MAX_LINKS => self.links.push(url),
            Ok(_) => {}
            Err(cause) => log::warn!("a link is not opened: {cause}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::TestDriver;

    #[test]
    fn settings_last_and_a_vibration_is_given_once() {
        let mut driver = TestDriver::new(60);
        let tick = driver.tick();
        tick.set_keep_screen_on(true);
        [0.2, f32::NAN, -1.0, 0.1].into_iter().for_each(|seconds| tick.vibrate(seconds));
        assert_eq!(driver.tick().device.take().vibration, 0.2);
        let tick = driver.tick();
        let later = tick.device.take();
        assert_eq!((later.keep_screen_on, later.capture_back, later.vibration), (true, false, 0.0));
        tick.vibrate(f32::INFINITY);
        assert_eq!(tick.device.take().vibration, 5.0);
    }
}

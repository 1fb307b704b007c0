//! What a game does to the world outside it. A host asks after each frame. A replay does none of it.

use super::Runner;
use emberloop_core::{DeviceRequests, HttpAnswer};

impl Runner {
    /// Vibration, the back gesture and the screen's lock.
    pub fn take_device_requests(&mut self) -> DeviceRequests {
        let requests = self.simulation.ticker().take_device_requests();
        let vibration = if self.transport.is_some() { 0.0 } else { requests.vibration };
        DeviceRequests { vibration, ..requests }
    }

    /// Every link that the game has asked to open, oldest first.
    pub fn take_links(&mut self) -> Vec<String> {
        let links = self.simulation.ticker().take_links();
        if self.transport.is_some() { Vec::new() } else { links }
    }

    /// The link to open. There is at most one a second, or a key that is held would open hundreds.
    pub fn take_link(&mut self) -> Option<String> {
        let (link, now) = (self.take_links().into_iter().next()?, self.simulation.ticks());
        if now < self.next_link {
            return None;
        }
        self.next_link = now + u64::from(self.config.tick_rate);
        Some(link)
    }

    /// The HTTP requests to make. Each is to get one [`Answer`](emberloop_platform::HostEvent::Answer).
    #[cfg(feature = "http")]
    pub fn take_requests(&mut self) -> Vec<emberloop_core::http::SentRequest> {
        let requests = self.simulation.ticker().take_requests();
        if self.transport.is_some() { Vec::new() } else { requests }
    }

    #[cfg(feature = "http")]
    pub(super) fn take_answer(&mut self, answer: HttpAnswer) {
        if let Some(answer) = self.simulation.ticker().needed_part(answer) {
            self.inbox.push(emberloop_core::Event::Answer(answer));
        }
    }

    #[cfg(not(feature = "http"))]
    pub(super) fn take_answer(&mut self, _: HttpAnswer) {}
}

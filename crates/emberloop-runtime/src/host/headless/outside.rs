//! What a game asks of the world outside it. A headless run only keeps it for a test to read.

use super::Headless;
#[cfg(feature = "http")]
use emberloop_core::http::{FetchError, Response, SentRequest};

impl Headless {
    /// The seconds of the longest [vibration](emberloop_core::Tick::vibrate) since the last call, or 0.
    pub fn take_vibration(&mut self) -> f32 {
        self.runner.take_device_requests().vibration
    }

    /// The first 64 [links](emberloop_core::Tick::open_link) that the game has asked to open since
    /// the last call.
    pub fn take_links(&mut self) -> Vec<String> {
        self.runner.take_links()
    }

    /// The [requests](emberloop_core::Tick::fetch) that the game has made since the last call, oldest
    /// first, unless they have timed out. None reaches the network.
    #[cfg(feature = "http")]
    pub fn take_requests(&mut self) -> Vec<SentRequest> {
        self.runner.take_requests()
    }

    /// Answers a request in the next tick, as its server would, or makes it fail.
    #[cfg(feature = "http")]
    pub fn answer(&mut self, request: &SentRequest, outcome: Result<Response, FetchError>) {
        use emberloop_platform::{Client, HostEvent};
        let answer = emberloop_core::HttpAnswer::new(request.number, outcome);
        self.runner.handle(HostEvent::Answer(answer));
    }
}

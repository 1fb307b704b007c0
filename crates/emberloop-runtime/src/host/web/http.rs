//! The requests that the page's `http.js` makes.

use super::engine::Engine;
use emberloop_core::HttpAnswer;
use emberloop_core::http::SentRequest;
use emberloop_platform::{Client, HostEvent};
use wasm_bindgen::prelude::*;

/// The page's half frees it.
#[wasm_bindgen]
pub struct PageRequest(SentRequest);

#[wasm_bindgen]
impl PageRequest {
    pub fn number(&self) -> u32 {
        self.0.number
    }

    pub fn timeout(&self) -> f32 {
        self.0.timeout
    }

    /// The method, the address, and then each header's name and value.
    pub fn words(&self) -> Vec<String> {
        let headers = self.0.headers.iter().flat_map(|(name, value)| [&**name, value]);
        [self.0.method, &self.0.url].into_iter().chain(headers).map(String::from).collect()
    }

    pub fn body(&self) -> Vec<u8> {
        self.0.body.clone()
    }
}

#[wasm_bindgen]
impl Engine {
    pub fn take_http_requests(&mut self) -> Vec<PageRequest> {
        self.runner.take_requests().into_iter().map(PageRequest).collect()
    }

    /// As for [`HttpAnswer::from_host`].
    pub fn answer_http(&mut self, number: u32, status: u16, text: &str, body: &[u8]) {
        self.runner.handle(HostEvent::Answer(HttpAnswer::from_host(number, status, text, body)));
    }
}

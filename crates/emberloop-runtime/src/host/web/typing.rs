//! What the page's `field.js` asks and tells.

use super::engine::Engine;
use emberloop_platform::{Client, HostEvent};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
impl Engine {
    pub fn take_text_wishes(&mut self) -> Option<String> {
        self.runner.take_text_wishes()
    }

    pub fn set_field(&mut self, text: String, anchor: u32, caret: u32, start: u32, end: u32) {
        self.runner.set_field(text, [anchor, caret, start, end]);
    }

    pub fn act_on_field(&mut self, action: &str) {
        self.runner.act_on_field(action);
    }

    pub fn set_keyboard_height(&mut self, pixels: f32) {
        self.runner.handle(HostEvent::KeyboardHeight(pixels));
    }
}

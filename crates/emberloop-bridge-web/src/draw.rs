//! The bridge, with WebGL2 for its GPU: WebGPU can be neither opened nor read without waiting.

use emberloop_bridge::{Bridge, Gpu};
use emberloop_canvas::list::DisplayList;
use emberloop_canvas::{PixelRect, Pixmap};
use emberloop_render::gpu::{GpuPixels, SharedRenderer};
use wasm_bindgen::prelude::*;

struct WebGl(SharedRenderer);

impl Gpu for WebGl {
    type Pixels = GpuPixels;

    fn new_pixels(&mut self, area: PixelRect) -> Result<GpuPixels, String> {
        self.0.new_pixels(area).map_err(|error| error.to_string())
    }

    fn write(&mut self, pixels: &mut GpuPixels, at: [u32; 2], part: &Pixmap) {
        self.0.write(pixels, at, part);
    }

    fn draw(&mut self, list: &DisplayList, pixels: &mut GpuPixels) -> Result<(), String> {
        self.0.draw(list, pixels).map_err(|error| error.to_string())
    }

    fn read(&mut self, pixels: &GpuPixels, area: PixelRect) -> Pixmap {
        self.0.read(pixels, area)
    }
}

/// A [`Bridge`], whose methods these are. An address is that of a word in the module's memory, and
/// lasts until the next call.
#[wasm_bindgen]
pub struct Player {
    bridge: Bridge<WebGl>,
    /// The script copies into this, since a view of it would not outlast the memory's growth.
    inbox: Vec<u32>,
}

#[wasm_bindgen]
impl Player {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self { bridge: Bridge::new(1), inbox: Vec::new() }
    }

    /// The address at which to put so many words, for `play` or `load`.
    pub fn inbox(&mut self, words: usize) -> *const u32 {
        // That for a whole picture is not kept.
        if words > self.inbox.len() || self.inbox.len() > words.max(1 << 18) {
            self.inbox = Vec::new();
            self.inbox = vec![0; words.max(1 << 16)];
        }
        self.inbox.as_ptr()
    }

    pub fn play(&mut self, words: usize) -> Result<(), JsError> {
        Ok(self.bridge.play(&self.inbox[..words.min(self.inbox.len())])?)
    }

    pub fn load(&mut self, surface: u32, words: usize, to_cpu: bool) -> Result<(), JsError> {
        Ok(self.bridge.load(surface, &self.inbox[..words.min(self.inbox.len())], to_cpu)?)
    }

    /// The left, top, right and bottom.
    #[wasm_bindgen(js_name = takeChanges)]
    pub fn take_changes(&mut self, surface: u32) -> Result<Vec<i32>, JsError> {
        let PixelRect { left, top, right, bottom } = self.bridge.take_changes(surface)?;
        Ok(vec![left, top, right, bottom])
    }

    pub fn read(
        &mut self,
        surface: u32,
        left: i32,
        top: i32,
        right: i32,
        bottom: i32,
    ) -> Result<*const u32, JsError> {
        Ok(self.bridge.read(surface, PixelRect::new(left, top, right, bottom))?.as_ptr())
    }

    /// Takes a canvas's WebGL2 context.
    #[wasm_bindgen(js_name = openGpu)]
    pub fn open_gpu(&mut self, canvas: JsValue) -> Result<(), JsError> {
        self.bridge.set_gpu(Some(WebGl(SharedRenderer::open(&canvas)?)));
        Ok(())
    }

    #[wasm_bindgen(js_name = closeGpu)]
    pub fn close_gpu(&mut self) {
        self.bridge.set_gpu(None);
    }

    /// Copies a surface that is on the GPU to the top left of that canvas.
    pub fn show(&self, surface: u32) {
        if let Some((WebGl(renderer), pixels)) = self.bridge.on_gpu(surface) {
            renderer.show(pixels);
        }
    }
}

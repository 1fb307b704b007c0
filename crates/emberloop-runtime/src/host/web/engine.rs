//! What the page's scripts call.

use super::store::PageStore;
use super::{MAKE_APP, RECORDER};
use crate::App;
use crate::Replay;
use crate::host::HostOptions;
use crate::replay::Recording;
use crate::runner::{Runner, Services, Start};
use emberloop_core::{Key, Vec2};
use emberloop_platform::{Client, HostEvent, Renderer, Screen, Tap, language_tag};
use emberloop_platform_web::{
    self as web, CanvasScreen, OpenedGpu, PendingFiles, PixelSink, Pointers, duration,
};
use wasm_bindgen::prelude::*;

/// A game that is ready to start.
#[wasm_bindgen]
pub struct Launch(pub(super) App);

#[wasm_bindgen]
impl Launch {
    #[wasm_bindgen(constructor)]
    pub fn new(name: &str) -> Result<Self, String> {
        let app = App::chosen(MAKE_APP.get().ok_or("no game is registered")?, name);
        app.config.check().map_err(|error| error.to_string())?;
        Ok(Self(app))
    }

    pub fn size(&self) -> Vec<u32> {
        vec![self.0.config.size.0, self.0.config.size.1]
    }

    pub fn has_sound(&self) -> bool {
        cfg!(feature = "sound")
    }

    pub fn renderer(&self) -> String {
        match self.0.config.renderer {
            Renderer::Cpu => "cpu",
            Renderer::Gpu => "gpu",
            _ => "auto",
        }
        .into()
    }

    pub fn is_transparent(&self) -> bool {
        HostOptions::of(&self.0.config).screen.is_transparent
    }

    pub fn is_pixelated(&self) -> bool {
        !HostOptions::of(&self.0.config).screen.is_smooth
    }

    /// `surface` is as for [`Engine::resize`], and `saved` as for [`PageStore::open`]. With none of that, nothing is kept.
    pub fn start(
        self,
        seed: u64,
        locale: &str,
        autoplay: bool,
        surface: &[f32],
        saved: Vec<String>,
        replay: Option<Vec<u8>>,
    ) -> Result<Engine, String> {
        let Self(mut app) = self;
        app.autoplay.take_if(|_| !autoplay);
        let HostOptions { record, screen, .. } = HostOptions::of(&app.config);
        let screen = CanvasScreen::new(screen.is_transparent);
        let locale = language_tag(locale).unwrap_or_else(|| "en".into());
        let replay =
            replay.map(Replay::from_bytes).transpose().map_err(|error| error.to_string())?;
        let (store, seed) = (PageStore::default(), replay.as_ref().map_or(seed, Replay::seed));
        let plays_on = replay.as_ref().is_some_and(Replay::is_from_another_simulation);
        let tap = Tap::default();
        let services = Services {
            save: if saved.is_empty() {
                Default::default()
            } else {
                store.open(app.config.name(), app.config.save_version, &saved)
            },
            calendar: Some(Box::new(web::now)),
            speaker: Some(tap.opener(false)),
            recording: record.then(Recording::default),
            replay,
            ..Services::default()
        };
        let start =
            Start { seed, surface: web::surface(surface), locale, real_time: true, services };
        let runner = Runner::new(app, start).map_err(|error| error.to_string())?;
        RECORDER.set(runner.simulation().recorder().cloned());
        let (pointers, files) = Default::default();
        Ok(Engine { runner, screen, store, tap, seed, plays_on, pointers, files })
    }
}

/// A game that is running. Times are the browser's milliseconds, and positions are device pixels.
#[wasm_bindgen]
pub struct Engine {
    pub(super) runner: Runner,
    screen: CanvasScreen,
    pub(super) store: PageStore,
    tap: Tap,
    seed: u64,
    plays_on: bool,
    pointers: Pointers,
    files: PendingFiles,
}

#[wasm_bindgen]
impl Engine {
    pub fn frame(&mut self, time: f64) -> Result<(), String> {
        self.runner.note_refresh(duration(time));
        self.runner.frame(duration(time), &mut self.screen).map_err(|error| error.to_string())
    }

    pub fn attach_pixels(&mut self, sink: PixelSink) {
        self.screen.attach_pixels(sink);
        self.runner.invalidate();
    }

    pub fn attach_gpu(&mut self, gpu: OpenedGpu) {
        self.screen.attach_gpu(gpu);
        self.runner.invalidate();
    }

    pub fn detach(&mut self) {
        self.screen.detach();
    }

    pub fn is_attached(&self) -> bool {
        self.screen.is_attached()
    }

    pub fn is_loaded(&mut self) -> Result<bool, String> {
        self.runner.finish_loading().map_err(|error| error.to_string())
    }

    pub fn is_visible(&self) -> bool {
        self.runner.is_visible()
    }

    pub fn has_quit(&self) -> bool {
        self.runner.has_quit()
    }

    pub fn step(&mut self) {
        self.runner.step();
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.runner.set_paused(paused);
    }

    pub fn set_visible(&mut self, visible: bool) {
        self.runner.handle(HostEvent::Visible(visible));
    }

    pub fn set_focused(&mut self, focused: bool) {
        self.runner.handle(HostEvent::Focus(focused));
    }

    pub fn set_locale(&mut self, locale: &str) {
        language_tag(locale).into_iter().for_each(|tag| self.runner.handle(HostEvent::Locale(tag)));
    }

    /// The numbers are as for [`web::surface`].
    pub fn resize(&mut self, surface: &[f32]) {
        self.runner.handle(HostEvent::Surface(web::surface(surface)));
    }

    /// As for [`Pointers::event`].
    pub fn pointer(&mut self, finger: Option<i32>, phase: usize, x: f32, y: f32, time: f64) {
        let event = self.pointers.event(finger, phase, Vec2::new(x, y), time);
        event.into_iter().for_each(|event| self.runner.handle(event));
    }

    pub fn key(&mut self, code: &str, down: bool) {
        Key::from_code(code)
            .into_iter()
            .for_each(|key| self.runner.handle(HostEvent::Key { key, down }));
    }

    pub fn wheel(&mut self, x: f32, y: f32) {
        self.runner.handle(HostEvent::Wheel(Vec2::new(x, y)));
    }

    /// The numbers are as for [`web::gamepad`].
    pub fn gamepad(&mut self, index: u8, numbers: &[f32]) {
        self.runner.handle(HostEvent::Gamepad(index, web::gamepad(numbers)));
    }

    pub fn send(&mut self, text: String) {
        self.runner.handle(HostEvent::Message(text));
    }

    pub fn take_messages(&mut self) -> Vec<String> {
        self.runner.take_messages()
    }

    /// The seconds to vibrate for, and 1 if the screen is to stay on.
    pub fn take_device_requests(&mut self) -> Vec<f32> {
        let requests = self.runner.take_device_requests();
        vec![requests.vibration, requests.keep_screen_on.into()]
    }

    pub fn take_link(&mut self) -> Option<String> {
        self.runner.take_link()
    }

    /// The number of the next file to fetch.
    pub fn next_file(&mut self) -> Option<u32> {
        self.runner.next_file().map(|file| self.files.add(file))
    }

    pub fn file_path(&self, number: u32) -> String {
        self.files.path(number).unwrap_or_default().into()
    }

    /// The image to decode, if its pixels are wanted in place of a file.
    pub fn file_image(&self, number: u32) -> Option<Vec<u8>> {
        self.files.image(number).map(Vec::from)
    }

    /// Gives a file's contents or, if they are absent, why.
    pub fn supply(&mut self, number: u32, contents: Option<Vec<u8>>, cause: String) {
        if let Some(file) = self.files.take(number) {
            self.runner.supply(file, contents.ok_or(cause));
        }
    }

    pub fn load_progress(&mut self) -> f32 {
        self.runner.load_progress()
    }

    /// Whether the game has made a sound, and is neither hidden nor paused.
    pub fn is_sounding(&self) -> bool {
        self.tap.is_playing()
    }

    /// The next frames of sound, left and right in turn.
    pub fn mix(&mut self, frames: u16) -> Vec<f32> {
        let mut samples = vec![0.0; 2 * usize::from(frames)];
        self.tap.pull(&mut samples);
        samples
    }

    pub fn recording(&self) -> Option<Vec<u8>> {
        self.runner.simulation().recording()
    }

    /// A replay from another simulation is worth watching to its end first.
    pub fn divergence(&self) -> Option<String> {
        let is_due = !self.plays_on || self.runner.has_quit();
        self.runner.simulation().divergence().filter(|_| is_due).map(ToString::to_string)
    }

    /// The line of JSON that `--stats` prints.
    pub fn stats(&self) -> String {
        self.runner.report(self.seed, self.runner.stats().frames, self.screen.adapter().as_deref())
    }
}

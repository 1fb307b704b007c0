//! The web host. The page's half of it, which `emberloop build web` writes, listens to the browser
//! and calls an [`Engine`]. Each game has a wasm instance of its own.

mod screen;
mod store;

use super::fingers::Fingers;
use super::logger::Logger;
use crate::app::ChooseApp;
use crate::replay::Recording;
use crate::runner::{HostEvent, Runner, Services, SharedRecorder, Start};
use crate::{App, Key, PointerId, PointerPhase, Renderer, Replay, Vec2};
use emberloop_core::{FileRequest, Surface};
use screen::CanvasScreen;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::time::Duration;
use store::PageStore;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    pub(super) fn now() -> f64;
    #[wasm_bindgen(js_namespace = console)]
    fn info(text: &str);
    #[wasm_bindgen(js_namespace = console)]
    fn warn(text: &str);
    /// The page's half defines it around this instance. A panic's trap carries no message.
    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(text: &str, replay: Option<Vec<u8>>);
}

thread_local! {
    static MAKE_APP: Cell<Option<ChooseApp>> = const { Cell::new(None) };
    static RECORDER: RefCell<Option<SharedRecorder>> = const { RefCell::new(None) };
}

/// Tells the host how to make this module's games.
pub fn register(make: ChooseApp) {
    MAKE_APP.set(Some(make));
    static LOGGER: Logger =
        Logger(|level, text| if level <= log::Level::Warn { warn(text) } else { info(text) });
    LOGGER.install();
    std::panic::set_hook(Box::new(|panic| {
        let replay =
            RECORDER.take().and_then(|recorder| Some(recorder.try_borrow().ok()?.bytes(None)));
        note_panic(&panic.to_string(), replay);
    }));
}

/// A game that is ready to start.
#[wasm_bindgen]
pub struct Launch(App);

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
            Renderer::Auto => "auto",
            Renderer::Cpu => "cpu",
            Renderer::Gpu => "gpu",
        }
        .into()
    }

    pub fn is_transparent(&self) -> bool {
        self.0.config.is_transparent()
    }

    pub fn is_pixelated(&self) -> bool {
        self.0.config.viewport == crate::ViewportMode::WholePixel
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
        let screen = CanvasScreen::new(app.config.is_transparent());
        let locale = super::language_tag(locale).unwrap_or_else(|| "en".into());
        let replay =
            replay.map(Replay::from_bytes).transpose().map_err(|error| error.to_string())?;
        let (store, seed) = (PageStore::default(), replay.as_ref().map_or(seed, Replay::seed));
        let plays_on = replay.as_ref().is_some_and(Replay::is_from_another_simulation);
        #[cfg(feature = "sound")]
        let tap = super::tap::Tap::default();
        let services = Services {
            save: if saved.is_empty() {
                Default::default()
            } else {
                store.open(app.config.name(), app.config.save_version, &saved)
            },
            #[cfg(feature = "sound")]
            speaker: Some(tap.opener(false)),
            recording: app.config.record.then(Recording::default),
            replay,
            ..Services::default()
        };
        let start = Start { seed, surface: to_surface(surface), locale, real_time: true, services };
        let runner = Runner::new(app, start).map_err(|error| error.to_string())?;
        RECORDER.set(runner.simulation().recorder().cloned());
        let (fingers, files, next_file) = Default::default();
        Ok(Engine {
            runner,
            screen,
            store,
            #[cfg(feature = "sound")]
            tap,
            seed,
            plays_on,
            fingers,
            files,
            next_file,
        })
    }
}

/// A game that is running. Times are the browser's milliseconds, and positions are device pixels.
#[wasm_bindgen]
pub struct Engine {
    runner: Runner,
    screen: CanvasScreen,
    store: PageStore,
    #[cfg(feature = "sound")]
    tap: super::tap::Tap,
    seed: u64,
    plays_on: bool,
    fingers: Fingers,
    /// Those that are being fetched, by the numbers that the page knows them by.
    files: HashMap<u32, FileRequest>,
    next_file: u32,
}

#[wasm_bindgen]
impl Engine {
    pub fn frame(&mut self, time: f64) -> Result<(), String> {
        self.runner.note_refresh(duration(time));
        self.runner.frame(duration(time), &mut self.screen).map_err(|error| error.to_string())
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
        super::language_tag(locale)
            .into_iter()
            .for_each(|tag| self.runner.handle(HostEvent::Locale(tag)));
    }

    /// The width, height, pixel ratio, and the four insets from the left one clockwise.
    pub fn resize(&mut self, surface: &[f32]) {
        self.runner.handle(HostEvent::Surface(to_surface(surface)));
    }

    /// `finger` is absent for the mouse. The phases are down, move, up and cancel, from 0.
    pub fn pointer(&mut self, finger: Option<i32>, phase: usize, x: f32, y: f32, time: f64) {
        use PointerPhase::*;
        let phase = [Down, Move, Up, Cancel][phase % 4];
        let id = finger.map_or(Some(PointerId::Mouse), |id| self.fingers.pointer(id as u64, phase));
        if let Some(id) = id {
            let (position, time) = (Vec2::new(x, y), duration(time));
            self.runner.handle(HostEvent::Pointer { id, phase, position, time });
        }
    }

    pub fn key(&mut self, code: &str, down: bool) {
        Key::from_code(code)
            .into_iter()
            .for_each(|key| self.runner.handle(HostEvent::Key { key, down }));
    }

    pub fn wheel(&mut self, x: f32, y: f32) {
        self.runner.handle(HostEvent::Wheel(Vec2::new(x, y)));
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

    /// The number of the next file to fetch.
    pub fn next_file(&mut self) -> Option<u32> {
        let file = self.runner.next_file()?;
        self.next_file = self.next_file.wrapping_add(1);
        self.files.insert(self.next_file, file);
        Some(self.next_file)
    }

    pub fn file_path(&self, number: u32) -> String {
        self.files.get(&number).map(|file| file.path.clone()).unwrap_or_default()
    }

    /// Gives a file's contents or, if they are absent, why.
    pub fn supply(&mut self, number: u32, contents: Option<Vec<u8>>, cause: String) {
        if let Some(file) = self.files.remove(&number) {
            self.runner.supply(file, contents.ok_or(cause));
        }
    }

    pub fn load_progress(&mut self) -> f32 {
        self.runner.load_progress()
    }

    /// Whether the game has made a sound, and is neither hidden nor paused.
    pub fn is_sounding(&self) -> bool {
        #[cfg(feature = "sound")]
        return self.tap.feed().is_some();
        #[cfg(not(feature = "sound"))]
        false
    }

    /// The next frames of sound, left and right in turn.
    #[cfg(feature = "sound")]
    pub fn mix(&mut self, frames: u16) -> Vec<f32> {
        let mut samples = vec![0.0; 2 * usize::from(frames)];
        self.tap.feed().inspect(|feed| feed.pull(&mut samples));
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

fn duration(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}

fn to_surface(numbers: &[f32]) -> Surface {
    let [width, height, scale_factor, insets @ ..]: [f32; 7] =
        numbers.try_into().unwrap_or_default();
    Surface {
        width: width as u32,
        height: height as u32,
        scale_factor: scale_factor.max(0.1),
        insets,
    }
}

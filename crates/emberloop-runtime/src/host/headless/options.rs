//! The device that a headless run pretends to have.

use crate::saves::OpenSave;
use crate::{Renderer, Replay};
use emberloop_core::{Date, SavedValues};
use std::path::PathBuf;

/// The simulated device of a [`Headless`](crate::Headless) run.
#[derive(Clone, Debug)]
#[must_use]
pub struct HeadlessOptions {
    pub(super) seed: u64,
    pub(super) fps: f64,
    pub(super) size: Option<(u32, u32)>,
    pub(super) scale_factor: f32,
    pub(super) insets: [f32; 4],
    pub(super) locale: String,
    pub(super) date: Date,
    pub(super) threads: usize,
    pub(super) renderer: Renderer,
    pub(super) autoplay: bool,
    pub(super) system_fonts: bool,
    pub(super) render_every_frame: bool,
    pub(super) sound: bool,
    pub(super) saved: SavedValues,
    pub(super) saved_version: Option<u32>,
    pub(super) save_folder: Option<PathBuf>,
    pub(super) record: bool,
    pub(crate) record_file: Option<PathBuf>,
    pub(super) replay: Option<Replay>,
}

impl Default for HeadlessOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl HeadlessOptions {
    /// Seed 0, 60 frames a second, the game's own size, English, the CPU renderer on one thread,
    /// and no autoplay, sound, save or recording.
    pub fn new() -> Self {
        Self {
            seed: 0,
            fps: 60.0,
            size: None,
            scale_factor: 1.0,
            insets: [0.0; 4],
            locale: "en".into(),
            date: Date::default(),
            threads: 1,
            renderer: Renderer::Cpu,
            autoplay: false,
            system_fonts: true,
            render_every_frame: false,
            sound: false,
            saved: Vec::new(),
            saved_version: None,
            save_folder: None,
            record: false,
            record_file: None,
            replay: None,
        }
    }

    /// The seed of the game's random numbers.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The display's frames a second, from 0.1 to 1,000.
    pub fn fps(self, fps: f64) -> Self {
        Self { fps, ..self }
    }

    /// The display's size in device pixels, each from 1 to 8,192.
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: Some((width, height)), ..self }
    }

    /// The display's device pixels across each logical one, from 0.1 to 16.
    pub fn scale_factor(self, scale_factor: f32) -> Self {
        Self { scale_factor, ..self }
    }

    /// The device pixels at each edge that a notch or a system bar covers, in the order that CSS
    /// uses, each from 0 to 8,192. They are left out of the game's safe area.
    pub fn insets(self, top: f32, right: f32, bottom: f32, left: f32) -> Self {
        Self { insets: [left, top, right, bottom], ..self }
    }

    /// The player's language as a BCP 47 tag.
    pub fn locale(self, locale: impl Into<String>) -> Self {
        Self { locale: locale.into(), ..self }
    }

    /// The [date](emberloop_core::Tick::date) that setup sees. The default is noon in UTC on
    /// 1 January 2026.
    pub fn date(self, date: Date) -> Self {
        Self { date, ..self }
    }

    /// The threads that render, from 1 to 256.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// What renders, whatever the game's configuration says.
    pub fn renderer(self, renderer: Renderer) -> Self {
        Self { renderer, ..self }
    }

    /// Whether the app's [autoplay script](crate::App::autoplay) plays.
    pub fn autoplay(self, autoplay: bool) -> Self {
        Self { autoplay, ..self }
    }

    /// Whether the device has fonts of its own. Without, pictures are the same on every machine.
    pub fn system_fonts(self, system_fonts: bool) -> Self {
        Self { system_fonts, ..self }
    }

    /// Whether every frame is turned into pixels, for timing it. Otherwise frames are drawn, but
    /// only a [screenshot](crate::Headless::screenshot) is rendered, which is much faster.
    pub fn render_every_frame(self, render_every_frame: bool) -> Self {
        Self { render_every_frame, ..self }
    }

    /// Whether sound is mixed, for [`take_sound`](crate::Headless::take_sound).
    pub fn sound(self, sound: bool) -> Self {
        Self { sound, ..self }
    }

    /// Starts the run with this value in its [saves](emberloop_core::Saves), as if from an earlier one.
    ///
    /// # Panics
    /// If the value cannot be written as JSON.
    #[track_caller]
    pub fn saved(mut self, key: &str, value: impl serde_core::Serialize) -> Self {
        let json = serde_json::to_string(&value).expect("a saved value can be written as JSON");
        self.saved.push((key.into(), json.into()));
        self
    }

    /// The [version](crate::Config::save_version) of those values. The default is the game's own.
    pub fn saved_version(self, version: u32) -> Self {
        Self { saved_version: Some(version), ..self }
    }

    /// Reads and writes a real save in this folder. Otherwise a headless run touches none.
    pub fn save_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { save_folder: Some(folder.into()), ..self }
    }

    /// Whether the run is recorded, for [`recording`](crate::Headless::recording).
    pub fn record(self, record: bool) -> Self {
        Self { record, ..self }
    }

    /// Plays a replay, which brings its own seed, input and save. The run ends with its last tick.
    pub fn replay(self, replay: &Replay) -> Self {
        Self { replay: Some(replay.clone()), ..self }
    }

    pub(super) fn open_save(&self, version: u32) -> OpenSave {
        // A browser has no folders.
        if let (Some(folder), None) = (&self.save_folder, &self.replay)
            && cfg!(not(target_arch = "wasm32"))
        {
            return crate::saves::folder::open(folder.clone(), version);
        }
        let version = self.saved_version.or((!self.saved.is_empty()).then_some(version));
        OpenSave { version, values: self.saved.clone(), ..OpenSave::default() }
    }
}

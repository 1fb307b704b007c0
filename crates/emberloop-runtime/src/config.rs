//! How a game wants to be run.

use crate::Renderer;
use emberloop_core::{Color, Error, Result, Vec2, ViewportMode};
use emberloop_platform::{AssetFolder, Inputs, MAX_SIDE};
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;

/// A game's title, size and timing. A value out of range is reported when the game starts.
///
/// ```
/// # use emberloop::*;
/// let config = Config::new("Ball").size(360, 600).background(Color::hex(0x0d1b2a));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Config {
    pub(crate) title: String,
    pub(crate) id: Option<String>,
    /// What tells the game from others, whatever its title: its type's name.
    pub(crate) program: String,
    pub(crate) version: Option<String>,
    pub(crate) size: (u32, u32),
    pub(crate) viewport: ViewportMode,
    pub(crate) background: Color,
    pub(crate) bar_color: Color,
    pub(crate) tick_rate: u32,
    pub(crate) max_frame_time: Option<f32>,
    pub(crate) max_catch_up: Option<u32>,
    pub(crate) max_fps: Option<f32>,
    pub(crate) max_render_scale: Option<f32>,
    pub(crate) renderer: Renderer,
    pub(crate) adaptive_quality: bool,
    pub(crate) max_voices: u32,
    pub(crate) save_version: u32,
    pub(crate) record: bool,
    pub(crate) live_reload: bool,
    pub(crate) debug_keys: bool,
    pub(crate) system_fonts: bool,
    pub(crate) text_provider: fn() -> Box<dyn emberloop_canvas::text::TextProvider>,
    pub(crate) run_options: bool,
    pub(crate) asset_folder: Option<PathBuf>,
    pub(crate) embedded: Vec<(String, &'static [u8])>,
    pub(crate) inputs: Inputs,
    pub(crate) icon: Option<String>,
    /// A mistake found while building, kept until there is a `Result` to put it in.
    pub(crate) error: Option<Error>,
}

/// The names that lead to a game's save.
pub(crate) struct SaveNames<'a> {
    /// Those to look under, in order.
    pub sought: Vec<&'a str>,
    /// Those that are to lead to it from now on.
    pub kept: Vec<&'a str>,
}

impl Config {
    /// A game of 800x600 logical pixels and 60 ticks a second, with this title on its window.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            id: None,
            program: String::new(),
            version: None,
            size: (800, 600),
            viewport: ViewportMode::Fit,
            background: Color::BLACK,
            bar_color: Color::BLACK,
            tick_rate: 60,
            max_frame_time: None,
            max_catch_up: None,
            max_fps: None,
            max_render_scale: None,
            renderer: Renderer::Auto,
            adaptive_quality: false,
            max_voices: 32,
            save_version: 1,
            record: true,
            live_reload: cfg!(debug_assertions),
            debug_keys: true,
            system_fonts: true,
            text_provider: emberloop_text::default_provider,
            run_options: false,
            asset_folder: None,
            embedded: Vec::new(),
            inputs: Inputs::default(),
            icon: None,
            error: None,
        }
    }

    /// The name that its saves and replays go by, such as `com.example.ball`. Without one the title
    /// serves, and the saves follow the game if that changes.
    pub fn id(self, id: impl Into<String>) -> Self {
        Self { id: Some(id.into()), ..self }
    }

    /// The game's own version, such as `1.2.0`. Its replays carry it, so that you know which build
    /// to play one on.
    pub fn version(self, version: impl Into<String>) -> Self {
        Self { version: Some(version.into()), ..self }
    }

    /// The game's size in logical pixels, each from 1 to 8,192. Its window starts at this size,
    /// and a [`viewport`](Self::viewport) may let it grow to the screen's shape.
    pub fn size(self, width: u32, height: u32) -> Self {
        Self { size: (width, height), ..self }
    }

    /// How the game meets a window or screen of another size. The default is `Fit`, which has
    /// bars; `ExpandEitherWay` fills any phone, whichever way it is held.
    pub fn viewport(self, viewport: ViewportMode) -> Self {
        Self { viewport, ..self }
    }

    /// The colour that each frame starts as. The default is black. Where it is not opaque, the
    /// web or ArkUI page under the game shows through; in a window, black does.
    pub fn background(self, background: Color) -> Self {
        Self { background, ..self }
    }

    /// The colour of the bars beside a game that does not fill its window. The default is black.
    pub fn bar_color(self, color: Color) -> Self {
        Self { bar_color: color, ..self }
    }

    /// Ticks a second, from 1 to 1,000. The default is 60.
    pub fn tick_rate(self, tick_rate: u32) -> Self {
        Self { tick_rate, ..self }
    }

    /// The most seconds that one frame can count for, from 0.001 to 60. The default is 0.25, or two
    /// frames at [`max_fps`](Self::max_fps) if that is longer.
    pub fn max_frame_time(self, seconds: f32) -> Self {
        Self { max_frame_time: Some(seconds), ..self }
    }

    /// The most ticks that one frame runs, from 1 to 10,000; the rest are dropped, and the game
    /// slows down. The default is 5, or as many as a twelfth of a second or two frames at
    /// [`max_fps`](Self::max_fps) have, if that is more.
    pub fn max_catch_up(self, ticks: u32) -> Self {
        Self { max_catch_up: Some(ticks), ..self }
    }

    /// Draws at most this many frames a second, from 1 to 1,000. The default is the display's rate.
    pub fn max_fps(self, fps: f32) -> Self {
        Self { max_fps: Some(fps), ..self }
    }

    /// Renders at most this many pixels across each logical pixel, from 0.1 to 64, and enlarges
    /// the picture to the screen. 2 is hard to tell from a phone's 3, at under half the pixels.
    pub fn max_render_scale(self, scale: f32) -> Self {
        Self { max_render_scale: Some(scale), ..self }
    }

    /// What draws the game, unless `--renderer` says otherwise. The default is `Auto`.
    pub fn renderer(self, renderer: Renderer) -> Self {
        Self { renderer, ..self }
    }

    /// Lets [`Tick::quality`](emberloop_core::Tick::quality) fall while frames run over budget, and recover
    /// after. It is off by default, and in headless runs.
    pub fn adaptive_quality(self, adaptive_quality: bool) -> Self {
        Self { adaptive_quality, ..self }
    }

    /// The most sounds that play at once besides music, from 1 to 1,024. Past that, repeats of
    /// one sound give way first, and then the shortest. The default is 32.
    ///
    /// That order holds within one priority, and loops give way last.
    pub fn max_voices(self, max_voices: u32) -> Self {
        Self { max_voices, ..self }
    }

    /// The game's own number for the layout of its [saves](emberloop_core::Saves). The default is 1. Raise it
    /// when a value changes its type or meaning: an older game then leaves the save alone.
    pub fn save_version(self, save_version: u32) -> Self {
        Self { save_version, ..self }
    }

    /// Whether a run is recorded in memory, so that a panic leaves a [`Replay`](crate::Replay). That
    /// is the default, and it takes about a megabyte an hour.
    pub fn record(self, record: bool) -> Self {
        Self { record, ..self }
    }

    /// Whether saving an asset's file updates a game that is running in a window. By default it does
    /// in a debug build.
    ///
    /// All that was made from one of the engine's types follows, even if the handle is gone:
    /// clones, sprites, nine-slices, patterns, and frames and clips of a sheet. What the game set
    /// on them stays, such as a shader's parameters or a frame's pivot. Old versions are freed only
    /// with their handle and its copies.
    pub fn live_reload(self, live_reload: bool) -> Self {
        Self { live_reload, ..self }
    }

    /// Whether F3 shows the statistics overlay with its controls, which is the default.
    pub fn debug_keys(self, debug_keys: bool) -> Self {
        Self { debug_keys, ..self }
    }

    /// Whether text may use the device's fonts, which is the default. Without them it has only the
    /// bundled font and the game's own, and pictures are the same everywhere.
    pub fn system_fonts(self, system_fonts: bool) -> Self {
        // Only this call names the engine's own provider, so other web builds leave it out.
        let text_provider = match system_fonts {
            true => emberloop_text::default_provider,
            false => emberloop_text::builtin_provider,
        };
        Self { system_fonts, text_provider, ..self }
    }

    /// Whether the game's command line takes `--headless`, `--seed`, `--out` and the other run
    /// options. It is off by default, and needs the `cli` feature.
    pub fn run_options(self, run_options: bool) -> Self {
        Self { run_options, ..self }
    }

    /// Reads assets from this folder on the desktop and headless, in place of `assets`.
    pub fn asset_folder(self, folder: impl Into<PathBuf>) -> Self {
        Self { asset_folder: Some(folder.into()), ..self }
    }

    /// Serves the asset at `path` from the program itself, as given by `include_bytes!`.
    pub fn embed(mut self, path: &str, bytes: &'static [u8]) -> Self {
        self.embedded.push((path.to_owned(), bytes));
        self
    }

    pub(crate) fn find_assets(&self) -> AssetFolder {
        AssetFolder::find(self.asset_folder.clone(), self.inputs.clone())
    }

    pub(crate) fn name(&self) -> &str {
        self.id.as_deref().unwrap_or(&self.title)
    }

    /// A game with no id is known by its title and by its program, so either can change. One with
    /// an id only looks for its program, which finds the save from before it had one.
    pub(crate) fn save_names(&self) -> SaveNames<'_> {
        let sought = vec![self.name(), &self.program];
        SaveNames { kept: sought[..if self.id.is_some() { 1 } else { 2 }].to_vec(), sought }
    }

    /// In seconds.
    pub(crate) fn longest_frame(&self) -> f32 {
        self.max_frame_time.unwrap_or(self.max_fps.map_or(0.0, |fps| 2.0 / fps).max(0.25))
    }

    pub(crate) fn most_ticks_a_frame(&self) -> u32 {
        let slowest_rate = self.max_fps.map_or(12.0, |fps| (fps / 2.0).min(12.0));
        self.max_catch_up.unwrap_or(((self.tick_rate as f32 / slowest_rate).ceil() as u32).max(5))
    }

    pub(crate) fn logical_size(&self) -> Vec2 {
        Vec2::new(self.size.0 as f32, self.size.1 as f32)
    }

    pub(crate) fn embedded_file(&self, path: &str) -> Option<&'static [u8]> {
        self.embedded.iter().find(|(name, _)| name == path).map(|(_, bytes)| *bytes)
    }

    pub(crate) fn check(&self) -> Result<()> {
        self.error.clone().map_or(Ok(()), Err)?;
        within("Config::size: the width", self.size.0, 1..=MAX_SIDE)?;
        within("Config::size: the height", self.size.1, 1..=MAX_SIDE)?;
        within("Config::tick_rate", self.tick_rate, 1..=1000)?;
        within("Config::max_voices", self.max_voices, 1..=1024)?;
        within("Config::max_frame_time", self.max_frame_time.unwrap_or(1.0), 0.001..=60.0)?;
        within("Config::max_catch_up", self.max_catch_up.unwrap_or(1), 1..=10_000)?;
        self.max_fps.map_or(Ok(()), |fps| within("Config::max_fps", fps, 1.0..=1000.0))?;
        let scale = self.max_render_scale;
        scale.map_or(Ok(()), |scale| within("Config::max_render_scale", scale, 0.1..=64.0))
    }
}

pub(crate) fn within<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Error::new(format!(
        "{name} is {value}, but must be from {} to {}",
        range.start(),
        range.end()
    )))
}

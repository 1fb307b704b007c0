//! The host with no window: the real runner on a simulated clock.

use super::Stopwatch;
use super::files::AssetFolder;
use crate::config::{MAX_SIDE, within};
use crate::runner::{HostEvent, Runner, Screen, Start};
use crate::software::SoftwareRenderer;
use crate::{App, FrameStats, Game, Image, Result, ScriptedInput, game};
use emberloop_canvas::list::DisplayList;
use emberloop_core::Surface;
use std::time::Duration;

/// The simulated device of a [`Headless`] run.
#[derive(Clone, Debug)]
#[must_use]
pub struct HeadlessOptions {
    seed: u64,
    fps: f64,
    size: Option<(u32, u32)>,
    scale_factor: f32,
    locale: String,
    threads: usize,
    autoplay: bool,
    system_fonts: bool,
    render_every_frame: bool,
}

impl Default for HeadlessOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl HeadlessOptions {
    /// Seed 0, 60 frames a second, the game's own size, English, one thread and no autoplay.
    pub fn new() -> Self {
        Self {
            seed: 0,
            fps: 60.0,
            size: None,
            scale_factor: 1.0,
            locale: "en".into(),
            threads: 1,
            autoplay: false,
            system_fonts: true,
            render_every_frame: false,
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

    /// The player's language as a BCP 47 tag.
    pub fn locale(self, locale: impl Into<String>) -> Self {
        Self { locale: locale.into(), ..self }
    }

    /// The threads that render, from 1 to 256.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Whether the app's [autoplay script](App::autoplay) plays.
    pub fn autoplay(self, autoplay: bool) -> Self {
        Self { autoplay, ..self }
    }

    /// Whether the device has fonts of its own. Without, pictures are the same on every machine.
    pub fn system_fonts(self, system_fonts: bool) -> Self {
        Self { system_fonts, ..self }
    }

    /// Whether every frame is turned into pixels, for timing it. Otherwise frames are drawn, but
    /// only a [screenshot](Headless::screenshot) is rendered, which is much faster.
    pub fn render_every_frame(self, render_every_frame: bool) -> Self {
        Self { render_every_frame, ..self }
    }
}

/// A game running with no window, as fast as it can, on the same runner as in one. Dropping it
/// stops the game and releases everything.
///
/// ```
/// use emberloop::{App, Headless, HeadlessOptions, prelude::*};
///
/// #[derive(StateHash)]
/// struct Counter(u32);
///
/// impl Game for Counter {
///     fn update(&mut self, tick: &mut Tick) {
///         self.0 += u32::from(tick.input.tap().is_some());
///     }
///     fn draw(&self, _: &mut Canvas, _: &Frame) {}
/// }
///
/// let app = App::new(Config::new("Counter"), |_| Ok(Counter(0)));
/// let mut run = Headless::start(app, HeadlessOptions::new())?;
/// run.input().tap((10.0, 10.0));
/// run.advance(1.0)?;
/// assert_eq!((run.game::<Counter>().0, run.ticks()), (1, 60));
/// # Ok::<(), emberloop::Error>(())
/// ```
pub struct Headless {
    runner: Runner,
    screen: MemoryScreen,
    assets: AssetFolder,
    scale_factor: f32,
    fps: f64,
    seconds: f64,
    /// The refreshes of the display so far, counting the one at time 0.
    refreshes: u64,
}

struct MemoryScreen {
    renderer: SoftwareRenderer,
    stopwatch: Stopwatch,
    render_every_frame: bool,
    /// Whether the renderer holds the latest frame.
    rendered: bool,
}

impl Screen for MemoryScreen {
    fn stopwatch(&self) -> Duration {
        self.stopwatch.elapsed()
    }

    fn present(&mut self, list: &DisplayList) -> Result<()> {
        // A frame that builds on earlier pixels needs all of them to have been rendered.
        self.rendered = self.render_every_frame || list.background.keep_pixels;
        if self.rendered {
            self.renderer.render(list);
        }
        Ok(())
    }
}

/// Rounds up, so that a frame never falls just short of the tick that it shares a moment with.
fn timestamp(seconds: f64) -> Duration {
    Duration::from_nanos((seconds * 1e9 - 0.25).ceil() as u64)
}

impl Headless {
    /// Makes the game, loads what its setup asks for, and draws the frame at time 0.
    pub fn start(mut app: App, options: HeadlessOptions) -> Result<Self> {
        app.config.check()?;
        let HeadlessOptions {
            seed, fps, scale_factor, locale, threads, render_every_frame, ..
        } = options;
        within("HeadlessOptions::fps", fps, 0.1..=1000.0)?;
        within("HeadlessOptions::scale_factor", scale_factor, 0.1..=16.0)?;
        within("HeadlessOptions::threads", threads, 1..=256)?;
        let scaled = (app.config.logical_size() * scale_factor).ceil();
        let (width, height) = options.size.unwrap_or((scaled.x as u32, scaled.y as u32));
        within("the display's width", width, 1..=MAX_SIDE)?;
        within("the display's height", height, 1..=MAX_SIDE)?;

        app.config.system_fonts &= options.system_fonts;
        app.autoplay.take_if(|_| !options.autoplay);
        let assets = AssetFolder::find(&app.config);
        let surface = Surface { scale_factor, ..Surface::new(width, height) };
        let mut runner = Runner::new(app, Start { seed, surface, locale, real_time: false })?;
        runner.set_refresh_interval(timestamp(1.0 / fps));
        let renderer = SoftwareRenderer::new(threads);
        let screen = MemoryScreen {
            renderer,
            stopwatch: Stopwatch::start(),
            render_every_frame,
            rendered: false,
        };
        let mut headless =
            Self { runner, screen, assets, scale_factor, fps, seconds: 0.0, refreshes: 1 };
        headless.frame(0.0)?;
        Ok(headless)
    }

    /// Lets `seconds` pass, up to a year: a frame at each refresh of the display, and one at the
    /// end. It returns early if the game quits.
    pub fn advance(&mut self, seconds: f64) -> Result<()> {
        within("Headless::advance: the time in seconds", seconds, 0.0..=31_536_000.0)?;
        let end = self.seconds + seconds;
        while self.advance_one_frame(end)? {}
        Ok(())
    }

    /// Runs the next frame that is due by `end` seconds, and gives whether there was one.
    pub(crate) fn advance_one_frame(&mut self, end: f64) -> Result<bool> {
        if self.has_quit() || timestamp(self.seconds) >= timestamp(end) {
            return Ok(false);
        }
        let refresh = self.refreshes as f64 / self.fps;
        // Sums of seconds round, and an end that misses a refresh by so little means that refresh.
        let reaches_refresh = refresh < end + 1e-7;
        self.refreshes += u64::from(reaches_refresh);
        self.frame(if reaches_refresh { refresh } else { end })?;
        Ok(true)
    }

    /// Runs exactly one tick, with no time passing, even when paused.
    pub fn step(&mut self) {
        self.read_files();
        self.runner.step();
    }

    /// Input for the next tick.
    pub fn input(&mut self) -> ScriptedInput<'_> {
        self.runner.scripted_input()
    }

    /// Changes the display's size in device pixels. With no pixels, the game is hidden.
    pub fn resize(&mut self, width: u32, height: u32) {
        let surface = Surface::new(width.min(MAX_SIDE), height.min(MAX_SIDE));
        self.runner
            .handle(HostEvent::Surface(Surface { scale_factor: self.scale_factor, ..surface }));
    }

    /// Hides the game, after one more tick that tells it so, or shows it again.
    pub fn set_visible(&mut self, visible: bool) {
        self.runner.handle(HostEvent::Visible(visible));
    }

    /// Takes the keyboard away, which releases everything held, or gives it back.
    pub fn set_focused(&mut self, focused: bool) {
        self.runner.handle(HostEvent::Focus(focused));
    }

    /// Changes the player's language.
    pub fn set_locale(&mut self, locale: impl Into<String>) {
        self.runner.handle(HostEvent::Locale(locale.into()));
    }

    /// Stops or restarts the runner's clock, without telling the game.
    pub fn set_paused(&mut self, paused: bool) {
        self.runner.set_paused(paused);
    }

    /// Sets the simulated seconds to each second that passes, within 0 to 100.
    pub fn set_time_scale(&mut self, scale: f32) {
        self.runner.set_time_scale(scale);
    }

    /// The game.
    ///
    /// # Panics
    /// If it is not a `G`.
    #[track_caller]
    pub fn game<G: Game>(&self) -> &G {
        game::downcast(self.runner.simulation().game())
    }

    /// The game, for a test to arrange. A change made here is outside the run's input, so the run
    /// cannot be repeated without it.
    ///
    /// # Panics
    /// If it is not a `G`.
    #[track_caller]
    pub fn game_mut<G: Game>(&mut self) -> &mut G {
        game::downcast_mut(self.runner.game_mut())
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.runner.simulation().ticks()
    }

    /// The hash of the game, the tick count and the random generator: what `--stats` prints.
    pub fn state_hash(&self) -> u64 {
        self.runner.simulation().state_hash()
    }

    /// What frames have cost. The frame rate is the simulated one; the times are real.
    pub fn stats(&self) -> FrameStats {
        self.runner.stats()
    }

    /// Whether the game has called [`Tick::quit`](crate::Tick::quit).
    pub fn has_quit(&self) -> bool {
        self.runner.has_quit()
    }

    /// The picture of the latest frame, in rendered pixels.
    pub fn screenshot(&mut self) -> Image {
        if self.runner.refresh_picture() || !self.screen.rendered {
            self.screen.renderer.render(self.runner.picture());
            self.screen.rendered = true;
        }
        self.screen.renderer.to_image()
    }

    pub(crate) fn into_runner(self) -> Runner {
        self.runner
    }

    fn frame(&mut self, seconds: f64) -> Result<()> {
        self.seconds = seconds;
        self.read_files();
        self.runner.frame(timestamp(seconds), &mut self.screen)
    }

    fn read_files(&mut self) {
        while let Some(file) = self.runner.next_file() {
            let contents = self.assets.read(&file.path);
            self.runner.supply(file, contents);
        }
    }
}

//! The host with no window: the real runner on a simulated clock.

mod options;
mod outside;
mod screen;

pub use options::HeadlessOptions;

use crate::config::within;
use crate::replay::Recording;
use crate::runner::{Runner, Services, Start};
use crate::{App, Divergence, Game, Replay, ScriptedInput, game};
use emberloop_canvas::{DrawnText, Image};
use emberloop_core::{Date, FrameStats, Rect, Result, Saves, Surface, Vec2};
use emberloop_platform::{
    AssetFolder, Client, HostEvent, Logger, MAX_SIDE, OffscreenRenderer, SAMPLE_RATE, Screen, Tap,
};
use screen::MemoryScreen;
use std::time::Duration;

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
    tap: Tap,
    /// What has been mixed and not taken.
    sound: Vec<f32>,
    hears: bool,
    surface: Surface,
    fps: f64,
    seconds: f64,
    /// The refreshes of the display so far, counting the one at time 0.
    refreshes: u64,
}

/// Rounds up, so that a frame never falls just short of the tick that it shares a moment with.
fn timestamp(seconds: f64) -> Duration {
    Duration::from_nanos((seconds * 1e9 - 0.25).ceil() as u64)
}

/// On the web, assets ask their host for pixels, and this one cannot wait for the browser.
fn decode_image(file: &[u8]) -> Result<Vec<u8>, String> {
    let pixels = Image::decode(file)
        .and_then(|image| image.get_image_data(0, 0, image.width() as i32, image.height() as i32));
    pixels.map(|pixels| pixels.data().into()).map_err(|error| error.to_string())
}

impl Headless {
    /// Makes the game, loads what its setup asks for, and draws the frame at time 0.
    ///
    /// Unless the program has a logger, the engine's warnings go to standard error from then on.
    pub fn start(mut app: App, options: HeadlessOptions) -> Result<Self> {
        // A test's harness keeps what `eprintln!` writes, and shows it with a failure.
        static LOGGER: Logger = Logger(|level, text| eprintln!("{level}: {text}"));
        LOGGER.install();
        app.config.check()?;
        let HeadlessOptions { seed, fps, scale_factor, threads, render_every_frame, .. } = options;
        within("HeadlessOptions::fps", fps, 0.1..=1000.0)?;
        within("HeadlessOptions::scale_factor", scale_factor, 0.1..=16.0)?;
        within("HeadlessOptions::threads", threads, 1..=256)?;
        let scaled = (app.config.logical_size() * scale_factor).ceil();
        let (width, height) = options.size.unwrap_or((scaled.x as u32, scaled.y as u32));
        within("the display's width", width, 1..=MAX_SIDE)?;
        within("the display's height", height, 1..=MAX_SIDE)?;
        let is_inset = |inset: &f32| within("HeadlessOptions::insets", *inset, 0.0..=8192.0);
        options.insets.iter().try_for_each(is_inset)?;

        app.config.system_fonts &= options.system_fonts;
        app.autoplay.take_if(|_| !options.autoplay);
        let assets = app.config.find_assets();
        let surface = Surface { width, height, scale_factor, insets: options.insets };
        let tap = Tap::default();
        let is_recorded = options.record || options.record_file.is_some();
        let services = Services {
            save: options.open_save(app.config.save_version),
            calendar: None,
            date: Some(options.date),
            speaker: options.sound.then(|| tap.opener(true)),
            folder: Some(assets.clone()),
            recording: is_recorded.then_some(Recording {
                file: options.record_file,
                is_thorough: true,
                ..Recording::default()
            }),
            replay: options.replay,
            serve_files: None,
            decode_image: Some(decode_image),
            reloads: app.config.live_reload,
        };
        let mut runner = Runner::new(
            app,
            Start { seed, surface, locale: options.locale, real_time: false, services },
        )?;
        runner.set_refresh_interval(timestamp(1.0 / fps));
        let renderer = OffscreenRenderer::new(options.renderer, threads)?;
        let screen = MemoryScreen::new(renderer, render_every_frame);
        let mut headless = Self {
            runner,
            screen,
            assets,
            tap,
            sound: Vec::new(),
            hears: options.sound,
            surface,
            fps,
            seconds: 0.0,
            refreshes: 1,
        };
        headless.frame(0.0)?;
        Ok(headless)
    }

    /// Lets `seconds` pass, up to a year: a frame at each refresh of the display, and one at the
    /// end. It returns early if the game quits.
    pub fn advance(&mut self, seconds: f64) -> Result<()> {
        within("Headless::advance: the time in seconds", seconds, 0.0..=31_536_000.0)?;
        let end = self.seconds + seconds;
        if !self.runner.is_visible() {
            // These refreshes would do nothing, and a night has millions.
            self.refreshes = self.refreshes.max((end * self.fps) as u64);
        }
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
        self.runner.step();
    }

    /// Input for the next tick.
    pub fn input(&mut self) -> ScriptedInput<'_> {
        self.runner.scripted_input()
    }

    /// What the game has [sent](emberloop_core::Tick::send_message) since the last call, oldest first. The
    /// newest 4,096 messages are kept, up to 16 MiB.
    pub fn take_messages(&mut self) -> Vec<String> {
        self.runner.take_messages()
    }

    /// Changes the display's size in device pixels. With no pixels, the game is hidden.
    pub fn resize(&mut self, width: u32, height: u32) {
        let (width, height) = (width.min(MAX_SIDE), height.min(MAX_SIDE));
        self.runner.handle(HostEvent::Surface(Surface { width, height, ..self.surface }));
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

    /// Sets the device's clock and time zone. The next tick has exactly this date, unless time
    /// first passes with the game hidden or paused.
    pub fn set_date(&mut self, date: Date) {
        self.runner.set_date(date);
    }

    /// Loses the GPU, if one draws, as a driver reset would. The next frame opens it again.
    pub fn lose_gpu(&mut self) {
        self.screen.lose_device();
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

    /// Whether the game has called [`Tick::quit`](emberloop_core::Tick::quit), or its replay has ended.
    pub fn has_quit(&self) -> bool {
        self.runner.has_quit()
    }

    /// The picture of the latest frame, in rendered pixels.
    pub fn screenshot(&mut self) -> Image {
        let is_new = self.runner.refresh_picture();
        let picture = self.screen.picture(self.runner.picture(), is_new);
        self.runner.follow_renderer(self.screen.status());
        picture
    }

    /// The lines of text in the latest frame, in the order of drawing: to check a translation, find
    /// a label to tap, or see that all can be read.
    pub fn drawn_text(&self) -> Vec<DrawnText> {
        self.runner.drawn_text()
    }

    /// The game's width and height in logical pixels, as of the latest tick.
    pub fn size(&self) -> Vec2 {
        self.runner.simulation().frame(0.0).size
    }

    /// The part of the game that is clear of the display's insets, as of the latest tick.
    pub fn safe_area(&self) -> Rect {
        self.runner.simulation().frame(0.0).safe_area
    }

    /// The game's saves as they are now.
    pub fn saves(&self) -> &Saves {
        &self.runner.simulation().latest_tick().saves
    }

    /// What has been heard since the last call, with [`HeadlessOptions::sound`]: left and right in
    /// turn, 48,000 of each for a second.
    pub fn take_sound(&mut self) -> Vec<f32> {
        std::mem::take(&mut self.sound)
    }

    /// Does what [live reload](crate::Config::live_reload) does when this asset file is saved. If
    /// it is broken, the game goes on with the last good version, and this gives the error.
    pub fn reload(&mut self, path: &str) -> Result<()> {
        self.runner.reload(path, |path| self.assets.read(path))
    }

    /// The run so far, with [`HeadlessOptions::record`].
    pub fn recording(&self) -> Option<Replay> {
        Replay::from_bytes(self.runner.simulation().recording()?).ok()
    }

    /// Plays a [replay](HeadlessOptions::replay) to its end, or until it diverges, which is an error.
    pub fn finish_replay(&mut self) -> Result<()> {
        if !self.runner.is_replaying() {
            return Err(emberloop_core::Error::new(
                "Headless::finish_replay needs a visible, unpaused run with HeadlessOptions::replay",
            ));
        }
        while self.divergence().is_none() && self.advance_one_frame(1e9)? {}
        self.runner.simulation().conclude()
    }

    /// Where a replay has stopped matching its recording, if it has.
    pub fn divergence(&self) -> Option<&Divergence> {
        self.runner.simulation().divergence()
    }

    /// The name of the GPU and its interface, if one draws.
    pub fn adapter(&self) -> Option<String> {
        self.screen.renderer.adapter()
    }

    pub(crate) fn seconds(&self) -> f64 {
        self.seconds
    }

    pub(crate) fn runner(&self) -> &Runner {
        &self.runner
    }

    fn frame(&mut self, seconds: f64) -> Result<()> {
        if self.hears {
            let samples = |seconds: f64| 2 * (seconds * f64::from(SAMPLE_RATE)).round() as usize;
            let start = self.sound.len();
            self.sound.resize(start + samples(seconds).saturating_sub(samples(self.seconds)), 0.0);
            self.tap.pull(&mut self.sound[start..]);
        }
        if !self.runner.is_ticking() {
            let millis = |seconds: f64| (seconds * 1000.0).round() as i64;
            self.runner.skip_date(millis(seconds) - millis(self.seconds));
        }
        self.seconds = seconds;
        self.runner.frame(timestamp(seconds), &mut self.screen)
    }
}

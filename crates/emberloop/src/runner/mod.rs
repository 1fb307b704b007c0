//! The one loop that every host drives.
//!
//! A host makes a [`Runner`], and then only has to
//! - pass on what happens as [`HostEvent`]s, in device pixels,
//! - read the files named by [`Runner::next_file`] and [`Runner::supply`] them when it can,
//! - call [`Runner::frame`] at each refresh of the display, while [`Runner::is_visible`],
//! - and show the display list that its [`Screen`] is handed.
//!
//! Nothing here blocks, reads a clock or knows a renderer. Dropping the runner releases everything.

mod inbox;
mod overlay;
mod pacer;
mod simulation;
mod stats;
#[cfg(test)]
mod tests;

pub(crate) use simulation::Simulation;

use crate::config::MAX_SIDE;
use crate::{App, Canvas, Config, FrameStats, Key, PointerId, PointerPhase, Result, Vec2};
use emberloop_canvas::{FrameSetup, PixelRect, list::DisplayList};
use emberloop_core::{Clock, Event, FileRequest, Frame, QualityGovernor, Surface, Viewport};
use inbox::Inbox;
use pacer::Pacer;
use stats::{FrameCost, Statistics};
use std::time::Duration;

/// Where frames go.
pub(crate) trait Screen {
    /// A monotonic time for measuring work. It never reaches the simulation's clock.
    fn stopwatch(&self) -> Duration;

    /// Renders a frame and shows it. It is smaller than the surface if the render scale is capped.
    fn present(&mut self, list: &DisplayList) -> Result<()>;
}

/// What a host knows before the game is made.
pub(crate) struct Start {
    pub seed: u64,
    pub surface: Surface,
    pub locale: String,
    /// Whether timestamps are real. A simulated clock is never late, so it has no clamp, catch-up
    /// cap, frame cap or adaptive quality.
    pub real_time: bool,
}

/// Something that a host has seen happen.
#[derive(Clone, Debug)]
pub(crate) enum HostEvent {
    Key {
        key: Key,
        down: bool,
    },
    /// `position` is in device pixels, and `time` is on the clock of the frames' timestamps.
    Pointer {
        id: PointerId,
        phase: PointerPhase,
        position: Vec2,
        time: Duration,
    },
    Wheel(Vec2),
    Focus(bool),
    Surface(Surface),
    Visible(bool),
    Locale(String),
}

pub(crate) struct Runner {
    config: Config,
    simulation: Simulation,
    clock: Clock,
    pacer: Pacer,
    inbox: Inbox,
    surface: Surface,
    viewport: Viewport,
    canvas: Canvas,
    statistics: Statistics,
    governor: Option<QualityGovernor>,
    /// The sum of every frame's `dt`, and the part of it since the last draw.
    time: f64,
    undrawn_time: f32,
    host_visible: bool,
    paused: bool,
    overlay: bool,
    /// Whether the next frame must be drawn whatever the game says.
    stale: bool,
}

impl Runner {
    /// Makes the game. It starts with the first frame after the assets of its setup have arrived.
    pub fn new(app: App, start: Start) -> Result<Self> {
        let App { config, make, autoplay } = app;
        config.check()?;
        // A window can open with no pixels, and a game should not be laid out for that.
        let designed = Surface::new(config.size.0, config.size.1);
        let surface = if start.surface.is_empty() { designed } else { start.surface };
        let viewport = Viewport::new(config.viewport, config.logical_size(), &surface);
        let outside = vec![view_event(&viewport), Event::Locale(start.locale)];
        let (max_frame_time, max_ticks) = match start.real_time {
            true => (Duration::from_secs_f32(config.max_frame_time), config.max_catch_up),
            false => (Duration::MAX, u32::MAX),
        };
        let mut canvas = Canvas::new();
        canvas.set_system_fonts_enabled(config.system_fonts);
        Ok(Self {
            simulation: Simulation::new(config.tick_rate, start.seed, outside, make, autoplay)?,
            clock: Clock::new(config.tick_rate, max_frame_time, max_ticks),
            pacer: Pacer::new(config.max_fps.filter(|_| start.real_time)),
            inbox: Inbox::default(),
            surface: start.surface,
            viewport,
            canvas,
            statistics: Statistics::default(),
            governor: (config.adaptive_quality && start.real_time).then(QualityGovernor::default),
            time: 0.0,
            undrawn_time: 0.0,
            host_visible: true,
            paused: false,
            overlay: false,
            stale: true,
            config,
        })
    }

    pub fn handle(&mut self, event: HostEvent) {
        let was_visible = self.is_visible();
        match event {
            HostEvent::Visible(visible) => self.host_visible = visible,
            HostEvent::Surface(surface) => self.resize(surface),
            HostEvent::Locale(locale) => self.inbox.push(Event::Locale(locale)),
            HostEvent::Focus(focused) => self.inbox.push(Event::Focus(focused)),
            _ if !was_visible => {}
            HostEvent::Key { key, down: true } if self.debug_key(key) => {}
            HostEvent::Key { key, down: true } => self.inbox.push(Event::KeyDown(key)),
            HostEvent::Key { key, down: false } => self.inbox.push(Event::KeyUp(key)),
            HostEvent::Wheel(pixels) => self.inbox.push(Event::Wheel(pixels)),
            HostEvent::Pointer { id, phase, position, time } => {
                let position = self.viewport.to_logical(position);
                self.inbox.push_at(Event::pointer(id, phase, position), time);
            }
        }
        if self.is_visible() != was_visible {
            self.change_visibility();
        }
    }

    /// Runs the ticks that are due at `timestamp`, then draws and presents if there is need.
    pub fn frame(&mut self, timestamp: Duration, screen: &mut dyn Screen) -> Result<()> {
        if !self.is_visible() || self.has_quit() || !self.pacer.admit(timestamp) {
            return Ok(());
        }
        if !self.finish_loading()? {
            self.canvas.begin_frame(self.frame_setup());
            overlay::draw_loading(
                &mut self.canvas,
                self.viewport.size,
                self.simulation.loader().file_progress(),
            );
            return screen.present(self.canvas.display_list());
        }
        let began = screen.stopwatch();
        let game_changed = self.run_due_ticks(timestamp);
        let updated = screen.stopwatch();
        if !(std::mem::take(&mut self.stale) || game_changed || self.overlay) {
            self.statistics.interrupt();
            return Ok(());
        }
        self.draw();
        let drawn = screen.stopwatch();
        screen.present(self.canvas.display_list())?;
        let seconds = |from: Duration, to: Duration| to.saturating_sub(from).as_secs_f32();
        let cost = FrameCost {
            update: seconds(began, updated),
            draw: seconds(updated, drawn),
            render: seconds(drawn, screen.stopwatch()),
        };
        let budget = self.pacer.interval();
        self.statistics.add_frame(timestamp, budget, cost);
        if let Some(quality) =
            self.governor.as_mut().and_then(|g| g.observe(cost.total(), budget.as_secs_f32()))
        {
            self.inbox.push(Event::Quality(quality));
        }
        Ok(())
    }

    /// Whether the assets of setup are all in. One that failed ends the game.
    pub fn finish_loading(&mut self) -> Result<bool> {
        self.simulation.finish_loading()
    }

    /// The next asset file for the host to read.
    pub fn next_file(&mut self) -> Option<FileRequest> {
        loop {
            let file = self.simulation.loader().next_file()?;
            match self.config.embedded_file(&file.path) {
                Some(bytes) => self.supply(file, Ok(bytes.to_vec())),
                None => return Some(file),
            }
        }
    }

    pub fn supply(&mut self, file: FileRequest, contents: Result<Vec<u8>, String>) {
        self.simulation.loader().supply(file, contents);
    }

    /// Stops or restarts the clock. The game is not told, and is still drawn when need be.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.clock.suspend();
    }

    /// Runs one tick now, outside the clock.
    pub fn step(&mut self) {
        if self.simulation.is_running() {
            self.tick();
            self.stale = true;
        }
    }

    pub fn set_time_scale(&mut self, scale: f32) {
        self.clock.set_time_scale(scale);
    }

    /// Tells the runner how often the display refreshes, which is each frame's budget.
    pub fn set_refresh_interval(&mut self, interval: Duration) {
        self.pacer.set_refresh_interval(interval);
    }

    /// The earliest timestamp at which a frame would pass the frame-rate cap.
    pub fn next_frame_due(&self) -> Duration {
        self.pacer.next_due()
    }

    /// Makes the next frame draw, as when the window system has lost the picture.
    pub fn invalidate(&mut self) {
        self.stale = true;
    }

    /// Draws at once if a step or a resize has outdated the picture, and gives whether it did.
    pub fn refresh_picture(&mut self) -> bool {
        let outdated = !self.surface.is_empty() && std::mem::take(&mut self.stale);
        if outdated {
            self.draw();
        }
        outdated
    }

    /// The latest frame that was drawn.
    pub fn picture(&self) -> &DisplayList {
        self.canvas.display_list()
    }

    pub fn is_visible(&self) -> bool {
        self.host_visible && !self.surface.is_empty()
    }

    pub fn has_quit(&self) -> bool {
        self.simulation.has_quit()
    }

    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    pub fn game_mut(&mut self) -> &mut dyn crate::Game {
        self.stale = true;
        self.simulation.game_mut()
    }

    /// Input in logical pixels, behind whatever the host has already passed on.
    pub fn scripted_input(&mut self) -> crate::ScriptedInput<'_> {
        self.inbox.drain_into(self.simulation.next_events(), |_| 0);
        self.simulation.scripted_input()
    }

    pub fn stats(&self) -> FrameStats {
        let mut stats = self.statistics.summary();
        (stats.particles, stats.particles_peak) = self.simulation.particles();
        stats
    }

    /// Gives whether the game wants drawing.
    fn run_due_ticks(&mut self, timestamp: Duration) -> bool {
        if self.paused {
            return false;
        }
        let step = self.clock.advance(timestamp);
        self.time += f64::from(step.dt);
        self.undrawn_time += step.dt;
        self.statistics.add_dropped_ticks(step.dropped_ticks);
        let mut changed = self.simulation.is_changing();
        for _ in 0..step.ticks {
            if self.has_quit() {
                break;
            }
            // Only the first tick finds anything waiting. It began this long before the frame.
            let ticks_ago = f64::from(step.ticks) + f64::from(self.clock.alpha());
            let lead = ticks_ago / f64::from(self.config.tick_rate);
            let scale = f64::from(self.clock.time_scale());
            self.inbox.drain_into(self.simulation.next_events(), |time| {
                let age = timestamp.saturating_sub(time).as_secs_f64().min(1.0) * scale;
                ((lead - age) * 1e6).round() as i32
            });
            self.simulation.tick();
            changed |= self.simulation.is_changing();
        }
        changed
    }

    fn tick(&mut self) {
        self.inbox.drain_into(self.simulation.next_events(), |_| 0);
        self.simulation.tick();
    }

    fn resize(&mut self, surface: Surface) {
        self.surface = surface;
        self.stale = true;
        if !surface.is_empty() {
            let before = view_event(&self.viewport);
            self.viewport =
                Viewport::new(self.config.viewport, self.config.logical_size(), &surface);
            if view_event(&self.viewport) != before {
                self.inbox.push(view_event(&self.viewport));
            }
        }
    }

    fn change_visibility(&mut self) {
        self.clock.suspend();
        self.statistics.interrupt();
        self.stale = true;
        if self.is_visible() {
            return self.inbox.push(Event::Shown);
        }
        self.inbox.push(Event::Hidden);
        // No tick will come while hidden, so the next one is brought forward to tell the game.
        if self.simulation.is_running() && !self.paused {
            self.tick();
            self.clock.skip_to_tick();
        }
    }

    /// Acts on the overlay's keys, and gives whether `key` was one.
    fn debug_key(&mut self, key: Key) -> bool {
        let scale = self.clock.time_scale();
        match key {
            Key::F3 if self.config.debug_keys => {
                self.overlay = !self.overlay;
                if !self.overlay {
                    // With the overlay gone, nothing would explain a game that is stopped or slow.
                    self.paused = false;
                    self.set_time_scale(1.0);
                }
            }
            _ if !self.overlay => return false,
            Key::F5 => self.set_paused(!self.paused),
            Key::F6 => {
                self.set_paused(true);
                self.step();
            }
            Key::F7 => self.set_time_scale((scale / 2.0).max(1.0 / 16.0)),
            Key::F8 => self.set_time_scale((scale * 2.0).min(16.0)),
            _ => return false,
        }
        self.stale = true;
        true
    }

    /// The share of the surface's pixels across that are rendered.
    fn render_factor(&self) -> f32 {
        let cap = self.config.max_render_scale.unwrap_or(f32::INFINITY);
        let within_limit = MAX_SIDE as f32 / self.surface.width.max(self.surface.height) as f32;
        (cap / self.viewport.scale.max_element()).min(within_limit).min(1.0)
    }

    fn frame_setup(&self) -> FrameSetup {
        let factor = self.render_factor();
        let viewport = self.viewport.scaled(factor);
        let clip = viewport.clip;
        let scale = |pixels: u32| (pixels as f32 * factor).round().max(1.0) as u32;
        FrameSetup {
            size: [scale(self.surface.width), scale(self.surface.height)],
            transform: viewport.transform(),
            clip: PixelRect {
                left: clip.x as i32,
                top: clip.y as i32,
                right: clip.right() as i32,
                bottom: clip.bottom() as i32,
            },
            bars: self.config.bar_color,
            background: self.config.background,
        }
    }

    fn draw(&mut self) {
        let setup = self.frame_setup();
        let mut frame: Frame = self.simulation.frame(self.clock.alpha());
        frame.dt = std::mem::take(&mut self.undrawn_time).min(self.config.max_frame_time);
        frame.time = self.time;
        frame.pixel_ratio = self.viewport.scale.max_element() * self.render_factor();
        frame.stats = self.stats();
        self.canvas.begin_frame(setup);
        self.simulation.game().draw(&mut self.canvas, &frame);
        if self.overlay {
            let status = overlay::Status {
                frame: &frame,
                costs: self.statistics.recent_costs(),
                budget: self.pacer.interval().as_secs_f32(),
                paused: self.paused,
                time_scale: self.clock.time_scale(),
                quality: self.simulation.quality(),
            };
            let scale = self.surface.scale_factor * self.render_factor();
            let corner =
                Vec2::new(self.surface.insets[0], self.surface.insets[1]) * self.render_factor();
            overlay::draw(&mut self.canvas, corner, scale, &status);
        }
    }
}

fn view_event(viewport: &Viewport) -> Event {
    Event::View { size: viewport.size, safe_area: viewport.safe_area }
}

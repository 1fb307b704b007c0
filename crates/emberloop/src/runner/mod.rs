//! The one loop that every host drives.
//!
//! A host makes a [`Runner`], and then only has to
//! - pass on what happens as [`HostEvent`]s, in device pixels,
//! - read the files named by [`Runner::next_file`] and [`Runner::supply`] them when it can,
//! - call [`Runner::frame`] at each refresh of the display, while [`Runner::is_visible`],
//! - and show the display list that its [`Screen`] is handed.
//!
//! Nothing here reads a clock or knows a renderer. Dropping the runner releases everything.

mod assets;
mod debug_keys;
mod inbox;
mod keeper;
mod overlay;
mod pacer;
mod refresh;
mod report;
mod simulation;
mod soundtrack;
mod stats;
#[cfg(test)]
mod tests;
mod transport;
mod view;

#[cfg(web)]
pub(crate) use simulation::SharedRecorder;
pub(crate) use simulation::Simulation;
pub(crate) use soundtrack::OpenSpeaker;
#[cfg(feature = "sound")]
pub(crate) use soundtrack::Speaker;

use crate::host::files::AssetFolder;
use crate::rendering::RendererStatus;
use crate::replay::{Header, Recording, SIMULATION};
use crate::saves::OpenSave;
use crate::{App, Canvas, Config, FrameStats, Key, PointerId, PointerPhase, Replay, Result, Vec2};
use emberloop_canvas::list::DisplayList;
use emberloop_core::{Clock, Event, QualityGovernor, Surface, Viewport};
use inbox::Inbox;
use keeper::SaveKeeper;
use pacer::Pacer;
use refresh::RefreshMeter;
use soundtrack::Soundtrack;
use stats::{FrameCost, Statistics};
use std::collections::BTreeMap;
use std::time::Duration;
use transport::Transport;
use view::view_event;

/// Where frames go.
pub(crate) trait Screen {
    /// A monotonic time for measuring work. It never reaches the simulation's clock.
    fn stopwatch(&self) -> Duration;

    fn status(&self) -> RendererStatus;

    /// Loses the GPU, if there is one, as a driver reset would.
    fn lose_device(&mut self) {}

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
    pub services: Services,
}

/// What a host offers besides a surface and events. By default it offers nothing.
#[derive(Default)]
pub(crate) struct Services {
    pub save: OpenSave,
    pub speaker: Option<OpenSpeaker>,
    /// With it, the runner reads each file itself, and waits for it before the next tick.
    pub folder: Option<AssetFolder>,
    pub recording: Option<Recording>,
    /// It takes the place of the seed, the input and the save.
    pub replay: Option<Replay>,
    /// Whether the host will ask for files to be reloaded.
    pub reloads: bool,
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
    /// Text from the page or app, which waits while the game is loading, paused or hidden. Refuse
    /// the sender first if [`emberloop_core::check_message`] does.
    #[cfg_attr(
        all(process, not(test)),
        expect(dead_code, reason = "no one listens on the desktop")
    )]
    Message(String),
}

pub(crate) struct Runner {
    config: Config,
    simulation: Simulation,
    keeper: SaveKeeper,
    soundtrack: Soundtrack,
    transport: Option<Transport>,
    folder: Option<AssetFolder>,
    /// The error of each file that was saved with a mistake in it.
    broken_files: BTreeMap<String, String>,
    clock: Clock,
    pacer: Pacer,
    refresh: RefreshMeter,
    inbox: Inbox,
    surface: Surface,
    viewport: Viewport,
    /// What the game was last told of it.
    screen_pixel: f32,
    canvas: Canvas,
    renderer: RendererStatus,
    statistics: Statistics,
    governor: Option<QualityGovernor>,
    /// The sum of every frame's `dt`, and the part of it since the last draw.
    time: f64,
    undrawn_time: f32,
    host_visible: bool,
    paused: bool,
    overlay: bool,
    wants_device_lost: bool,
    /// Whether the next frame must be drawn whatever the game says.
    stale: bool,
}

impl Runner {
    /// Makes the game. It starts with the first frame after the assets of its setup have arrived.
    pub fn new(app: App, start: Start) -> Result<Self> {
        let App { mut config, make, autoplay } = app;
        config.check()?;
        // A window can open with no pixels, and a game should not be laid out for that.
        let designed = Surface::new(config.size.0, config.size.1);
        let surface = if start.surface.is_empty() { designed } else { start.surface };
        let viewport = Viewport::new(config.viewport, config.logical_size(), &surface);
        let screen_pixel = view::screen_pixel(&viewport, &surface);
        let Services { save, speaker, folder, recording, replay, reloads } = start.services;
        let (mut simulation, keeper, transport) = match replay {
            Some(replay) => {
                replay.introduce(&config)?;
                config.tick_rate = replay.tick_rate();
                let simulation = Simulation::replaying(&replay, &make)?;
                (
                    simulation,
                    SaveKeeper::new(None, None),
                    Some(Transport::new(replay, make, start.real_time)),
                )
            }
            None => {
                let OpenSave { version, values, problem, store } = save;
                let outside = vec![
                    view_event(&viewport),
                    Event::ScreenPixel(screen_pixel),
                    Event::Locale(start.locale),
                    Event::Saves { version, values },
                    Event::SaveProblem(problem.clone()),
                ];
                let (engine, game) = (env!("CARGO_PKG_VERSION").into(), config.name().into());
                let header = Header {
                    simulation: SIMULATION,
                    engine,
                    game,
                    seed: start.seed,
                    tick_rate: config.tick_rate,
                };
                let game_version = config.version.clone();
                let recording = recording.map(|plan| Recording { game_version, ..plan });
                (
                    Simulation::live(&header, outside, &make, autoplay, recording)?,
                    SaveKeeper::new(store, problem),
                    None,
                )
            }
        };
        if reloads {
            simulation.loader().watch();
        }
        let (max_frame_time, max_ticks) = match start.real_time {
            true => (Duration::from_secs_f32(config.longest_frame()), config.most_ticks_a_frame()),
            false => (Duration::MAX, u32::MAX),
        };
        Ok(Self {
            simulation,
            keeper,
            soundtrack: Soundtrack::new(speaker, config.max_voices),
            transport,
            folder,
            broken_files: BTreeMap::new(),
            clock: Clock::new(config.tick_rate, max_frame_time, max_ticks),
            pacer: Pacer::new(config.max_fps.filter(|_| start.real_time)),
            refresh: RefreshMeter::default(),
            inbox: Inbox::default(),
            surface: start.surface,
            viewport,
            screen_pixel,
            canvas: view::new_canvas(&config),
            renderer: RendererStatus::CPU,
            statistics: Statistics::default(),
            governor: (config.adaptive_quality && start.real_time).then(QualityGovernor::default),
            time: 0.0,
            undrawn_time: 0.0,
            host_visible: true,
            paused: false,
            overlay: false,
            wants_device_lost: false,
            stale: true,
            config,
        })
    }

    pub fn handle(&mut self, event: HostEvent) {
        let was_visible = self.is_visible();
        if matches!(
            event,
            HostEvent::Key { down: true, .. }
                | HostEvent::Pointer { phase: PointerPhase::Down, .. }
        ) {
            self.soundtrack.wake();
        }
        match event {
            HostEvent::Visible(visible) => self.host_visible = visible,
            HostEvent::Surface(surface) => self.resize(surface),
            HostEvent::Key { key, down: true } if was_visible && self.debug_key(key) => {}
            event if self.transport.is_some() => self.control_replay(&event),
            HostEvent::Locale(locale) => self.inbox.push(Event::Locale(locale)),
            HostEvent::Message(text) => self.inbox.push_message(text),
            HostEvent::Focus(focused) => self.inbox.push(Event::Focus(focused)),
            _ if !was_visible => {}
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
        if std::mem::take(&mut self.wants_device_lost) {
            screen.lose_device();
        }
        self.follow_renderer(screen.status());
        if !self.finish_loading()? {
            self.canvas.begin_frame(self.frame_setup());
            let progress = self.load_progress();
            overlay::draw_loading(&mut self.canvas, self.viewport.size, progress);
            return screen.present(self.canvas.display_list());
        }
        let began = screen.stopwatch();
        let before = self.time;
        let game_changed = self.seek(screen)? || self.run_due_ticks(timestamp);
        self.pass_on((self.time - before) as f32, false);
        let updated = screen.stopwatch();
        if !(std::mem::take(&mut self.stale)
            || game_changed
            || self.overlay
            || self.has_replay_controls() && !self.paused)
        {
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
        self.refresh.add_work(cost.total());
        let budget = self.pacer.interval();
        self.follow_renderer(screen.status());
        let dropped = self.statistics.add_frame(timestamp, budget, cost);
        // A GPU works after the frame has returned, so its load shows only as frames that are missed.
        let missed = if self.renderer.on_gpu && dropped > 0 { dropped as f32 + 1.0 } else { 0.0 };
        let load = cost.total().max(missed * budget.as_secs_f32());
        if let Some(quality) =
            self.governor.as_mut().and_then(|g| g.observe(load, budget.as_secs_f32()))
        {
            self.inbox.push(Event::Quality(quality));
        }
        Ok(())
    }

    /// Takes note of what the renderer can do. A picture that was drawn for another is stale.
    pub fn follow_renderer(&mut self, status: RendererStatus) {
        let before = std::mem::replace(&mut self.renderer, status);
        self.stale |=
            (before.capabilities, before.max_side) != (status.capabilities, status.max_side);
    }

    /// What the game has sent to its host, oldest first. Setup, [`frame`](Self::frame) and hiding
    /// can each add to it.
    pub fn take_messages(&mut self) -> Vec<String> {
        self.simulation.outbox().drain().collect()
    }

    /// Stops or restarts the clock. The game is not told, and is still drawn when need be.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.soundtrack.set_playing(self.is_visible() && !paused);
        self.clock.suspend();
    }

    /// Runs one tick now, outside the clock.
    pub fn step(&mut self) {
        if self.simulation.is_running() {
            self.tick();
            self.pass_on(0.0, false);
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

    /// For a host that is not told that interval: the display has refreshed at `timestamp`.
    #[cfg(any(test, not(process)))]
    pub fn note_refresh(&mut self, timestamp: Duration) {
        if let Some(interval) = self.refresh.observe(timestamp) {
            self.set_refresh_interval(interval);
        }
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

    /// Whether the game has quit, or its replay has ended with nobody at the controls.
    pub fn has_quit(&self) -> bool {
        self.simulation.is_over()
            && !self.transport.as_ref().is_some_and(|transport| transport.is_held)
    }

    /// Whether ticks will come if time passes.
    pub fn is_ticking(&self) -> bool {
        self.is_visible() && !self.paused && self.clock.time_scale() > 0.0
    }

    pub fn tick_rate(&self) -> u32 {
        self.config.tick_rate
    }

    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// Vibration, the back gesture and the screen's lock, for a host to ask after each frame.
    #[cfg_attr(process, allow(dead_code))]
    pub fn take_device_requests(&mut self) -> emberloop_core::DeviceRequests {
        self.simulation.take_device_requests()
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
        let RendererStatus { on_gpu, draw_calls, uploaded_bytes, uploaded_texture_bytes, .. } =
            self.renderer;
        (stats.on_gpu, stats.draw_calls) = (on_gpu, draw_calls);
        stats.redrawn_share = self.renderer.redrawn_share;
        (stats.uploaded_bytes, stats.uploaded_texture_bytes) =
            (uploaded_bytes, uploaded_texture_bytes);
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
            if self.simulation.is_over() {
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
            self.tick();
            changed |= self.simulation.is_changing();
        }
        changed
    }

    /// Gives whether one could run.
    fn tick(&mut self) -> bool {
        self.read_files_now();
        self.inbox.drain_into(self.simulation.next_events(), |_| 0);
        self.simulation.tick()
    }

    /// Hands on the sounds and saves of the ticks in the last `seconds`.
    fn pass_on(&mut self, seconds: f32, flush: bool) {
        let flush = flush || self.simulation.is_over();
        let tick = self.simulation.latest_tick_mut();
        self.soundtrack.follow(tick.audio.orders(), seconds);
        self.keeper.keep(&mut tick.saves, flush).into_iter().for_each(|news| self.inbox.push(news));
    }

    fn change_visibility(&mut self) {
        self.clock.suspend();
        self.statistics.interrupt();
        self.stale = true;
        self.soundtrack.set_playing(self.is_visible() && !self.paused);
        if self.is_visible() {
            return self.inbox.push(Event::Shown);
        }
        self.inbox.push(Event::Hidden);
        // No tick will come while hidden, so the next one is brought forward to tell the game.
        // A paused one gets it too, since this may be its last chance to save.
        if self.simulation.is_running() && self.transport.is_none() {
            self.tick();
            self.clock.skip_to_tick();
        }
        self.pass_on(0.0, true);
    }
}

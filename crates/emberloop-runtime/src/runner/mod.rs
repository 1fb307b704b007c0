//! The one loop that every host drives.
//!
//! A host makes a [`Runner`], and then only has to
//! - pass on what happens as [`HostEvent`](emberloop_platform::HostEvent)s, in device pixels,
//! - read the files named by [`Runner::next_file`] and [`Runner::supply`] them when it can,
//! - call [`Runner::frame`] at each refresh of the display, while [`Runner::is_visible`],
//! - and show the display list that its [`Screen`](emberloop_platform::Screen) is handed.
//!
//! Nothing here reads a system's clock or knows a renderer. Dropping the runner releases everything.

mod assets;
mod client;
mod date;
mod debug_keys;
mod gamepads;
mod inbox;
mod keeper;
mod outside;
mod overlay;
mod pacer;
mod refresh;
mod report;
mod simulation;
mod start;
mod stats;
#[cfg(test)]
mod tests;
mod transport;
mod typing;
mod view;

pub use simulation::{SharedRecorder, Simulation};
pub use start::{ServeFiles, Services, Start};

use crate::Config;
use date::DateKeeper;
use emberloop_canvas::Canvas;
use emberloop_core::{
    AudioCommand, Clock, Event, FrameStats, QualityGovernor, Surface, Vec2, Viewport,
};
use emberloop_platform::{AssetFolder, Client, RendererStatus, Soundtrack};
use gamepads::Gamepads;
use inbox::Inbox;
use keeper::SaveKeeper;
use pacer::Pacer;
use refresh::RefreshMeter;
use stats::Statistics;
use std::collections::BTreeMap;
use std::time::Duration;
use transport::Transport;

/// A running game, with its clock, input, canvas, saves and sound.
pub struct Runner {
    config: Config,
    simulation: Simulation,
    keeper: SaveKeeper,
    soundtrack: Soundtrack,
    transport: Option<Transport>,
    folder: Option<AssetFolder>,
    serve_files: Option<ServeFiles>,
    decode_image: Option<assets::DecodeImage>,
    /// The error of each file that was saved with a mistake in it.
    broken_files: BTreeMap<String, String>,
    clock: Clock,
    pacer: Pacer,
    refresh: RefreshMeter,
    inbox: Inbox,
    gamepads: Gamepads,
    typing: typing::Typing,
    date: DateKeeper,
    /// The first tick in which another link may be opened.
    next_link: u64,
    surface: Surface,
    viewport: Viewport,
    /// What the game was last told of it.
    screen_pixel: f32,
    canvas: Canvas,
    renderer: RendererStatus,
    statistics: Statistics,
    governor: Option<QualityGovernor>,
    /// The sum of every frame's `real_dt`, and the part of it since the last draw.
    time: f64,
    undrawn_time: f32,
    /// The same at the game's own pace.
    paced_time: f64,
    undrawn_paced_time: f32,
    host_visible: bool,
    paused: bool,
    overlay: bool,
    wants_device_lost: bool,
    /// Whether the next frame must be drawn whatever the game says.
    stale: bool,
}

impl Runner {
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

    /// Sets the simulated seconds to each second that passes, within 0 to 100.
    pub fn set_time_scale(&mut self, scale: f32) {
        self.clock.set_time_scale(scale);
    }

    /// For a host that is not told that interval: the display has refreshed at `timestamp`.
    pub fn note_refresh(&mut self, timestamp: Duration) {
        if let Some(interval) = self.refresh.observe(timestamp) {
            self.set_refresh_interval(interval);
        }
    }

    /// Draws at once if a step or a resize has outdated the picture, and gives whether it did.
    pub fn refresh_picture(&mut self) -> bool {
        let outdated = !self.surface.is_empty() && std::mem::take(&mut self.stale);
        if outdated {
            self.draw();
        }
        outdated
    }

    /// Whether ticks will come if time passes.
    pub fn is_ticking(&self) -> bool {
        self.is_visible() && !self.paused && self.clock.time_scale() > 0.0
    }

    /// Ticks a second.
    pub fn tick_rate(&self) -> u32 {
        self.config.tick_rate
    }

    /// The game and its ticks.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// The game, to change from outside. The next frame is drawn.
    pub fn game_mut(&mut self) -> &mut dyn crate::Game {
        self.stale = true;
        self.simulation.game_mut()
    }

    /// Input in logical pixels, behind whatever the host has already passed on.
    pub fn scripted_input(&mut self) -> crate::ScriptedInput<'_> {
        self.inbox.drain_into(self.simulation.next_events(), |_| 0);
        self.simulation.scripted_input()
    }

    /// What frames have cost.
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
        // The ticks that this frame shows, or parts of them: in all, and as the game lived them.
        let mut shown = self.unshown();
        let step = self.clock.advance(timestamp);
        self.time += f64::from(step.dt);
        self.undrawn_time += step.dt;
        self.statistics.add_dropped_ticks(step.dropped_ticks);
        let mut changed = self.simulation.is_changing();
        for number in 0..step.ticks {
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
            // The clock is read now, which is later than each of these ticks.
            self.tick_at((ticks_ago - f64::from(number + 1)) / f64::from(self.config.tick_rate));
            shown += Vec2::new(1.0, self.simulation.share());
            changed |= self.simulation.is_changing();
        }
        shown -= self.unshown();
        let share = if shown.x > 1e-3 { shown.y / shown.x } else { self.simulation.share() };
        self.paced_time += f64::from(step.dt * share);
        self.undrawn_paced_time += step.dt * share;
        changed
    }

    /// The part of the latest tick that frames have yet to show, and as much of the game's time.
    fn unshown(&self) -> Vec2 {
        Vec2::new(1.0, self.simulation.share()) * (1.0 - self.clock.alpha())
    }

    /// Gives whether one could run.
    fn tick(&mut self) -> bool {
        self.tick_at(0.0)
    }

    /// The same, for a tick that fell due `age` seconds ago.
    fn tick_at(&mut self, age: f64) -> bool {
        self.read_files_now();
        self.catch_up_with_typing();
        let expected = self.simulation.ticker().next_moment();
        let events = self.simulation.next_events();
        self.inbox.drain_into(events, |_| 0);
        events.extend(self.gamepads.news());
        events.extend(self.date.correction(expected, age).map(Event::Date));
        self.simulation.tick()
    }

    /// Hands on the sounds and saves of the ticks in the last `seconds`.
    fn pass_on(&mut self, seconds: f32, flush: bool) {
        let flush = flush || self.simulation.is_over();
        let tick = self.simulation.latest_tick_mut();
        self.soundtrack.follow(AudioCommand::queue(&mut tick.audio), seconds);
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

//! One window with one game in it.

use super::alarm::Alarm;
use super::events::Translator;
use super::screen::WindowScreen;
use super::system::{self, MapWatcher};
use super::timer::RefreshTimer;
use super::watcher::{AssetWatcher, WatchedFolder};
use super::{Closed, WindowOptions, lost_display};
use crate::host::files::AssetFolder;
use crate::host::reader::BackgroundReader;
use crate::replay::Recording;
use crate::runner::{HostEvent, Runner, Services, Start};
use crate::saves::{self, place::Place};
use crate::{App, Config, Image, Result};
use emberloop_core::Surface;
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::{Icon, Window, WindowId};

/// How often to ask the window system what it does not announce.
const POLL: Duration = Duration::from_millis(250);
/// A compositor that has withheld a frame for this long is not showing the window.
const WITHHELD: Duration = Duration::from_millis(500);
/// A window that has not appeared after this long was opened minimised.
const OPENING: Duration = Duration::from_secs(2);

pub(super) struct Session {
    runner: Runner,
    screen: WindowScreen,
    window: Arc<Window>,
    translator: Translator,
    reader: BackgroundReader,
    asset_watcher: Option<AssetWatcher>,
    watcher: MapWatcher,
    timer: RefreshTimer,
    alarm: Alarm,
    /// Whether the compositor answers each frame when the display is ready for the next.
    has_vsync: bool,
    epoch: Instant,
    end: Option<Duration>,
    /// When the next frame is to be asked for, and when one was asked for that has not come.
    next_frame: Duration,
    asked: Option<Duration>,
    next_poll: Option<Duration>,
    /// Whether the window is yet to appear, which is not the same as being hidden.
    opening: bool,
    occluded: bool,
    closing: bool,
}

impl Session {
    pub fn open(event_loop: &ActiveEventLoop, app: App, options: WindowOptions) -> Result<Self> {
        let assets = AssetFolder::find(&app.config);
        let size = options.size.map(|(width, height)| PhysicalSize::new(width, height).into());
        let attributes = Window::default_attributes()
            .with_title(&app.config.title)
            .with_window_icon(icon(&app.config, &assets))
            .with_inner_size(size.unwrap_or_else(|| first_size(event_loop, &app.config)));
        let window =
            event_loop.create_window(attributes).map_err(|e| lost_display(system::describe(&e)))?;
        let window = Arc::new(window);
        let display = event_loop.owned_display_handle();
        let screen = WindowScreen::new(display, window.clone(), &app.config, options.threads)?;
        let surface = surface(&window, window.inner_size());
        let services = services(&app.config, &options, &assets);
        let assets = WatchedFolder::new(assets);
        let asset_watcher = services.reloads.then(|| AssetWatcher::new(assets.clone()));
        let start = Start {
            seed: options.seed,
            surface,
            locale: options.locale,
            real_time: true,
            services,
        };
        let watched = Arc::downgrade(&window);
        let mut session = Self {
            runner: Runner::new(app, start)?,
            screen,
            translator: Translator::default(),
            reader: BackgroundReader::new(move |path| assets.read(path)),
            asset_watcher,
            watcher: MapWatcher::new(&window),
            timer: RefreshTimer::default(),
            alarm: Alarm::new(move || watched.upgrade().iter().for_each(|it| it.request_redraw())),
            has_vsync: system::has_vsync(&window),
            window,
            epoch: Instant::now(),
            end: options.duration,
            next_frame: Duration::ZERO,
            asked: None,
            next_poll: Some(POLL),
            opening: true,
            occluded: false,
            closing: false,
        };
        session.screen.set_size(surface.width, surface.height);
        session.follow_monitor();
        Ok(session)
    }

    pub fn window_event(&mut self, window: WindowId, event: WindowEvent) -> Result<()> {
        match event {
            _ if window != self.window.id() => {}
            WindowEvent::RedrawRequested => return self.redraw(),
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.closing = true,
            WindowEvent::Resized(size) => self.resize(size),
            WindowEvent::ScaleFactorChanged { .. } => self.resize(self.window.inner_size()),
            WindowEvent::Moved(_) => self.follow_monitor(),
            WindowEvent::Occluded(occluded) => {
                self.occluded = occluded;
                self.check_visibility();
            }
            WindowEvent::Focused(focused) => {
                self.runner.handle(HostEvent::Focus(focused));
                self.check_visibility();
            }
            input => {
                if let Some(event) = self.translator.translate(
                    input,
                    self.epoch.elapsed(),
                    self.window.scale_factor(),
                ) {
                    self.runner.handle(event);
                }
            }
        }
        Ok(())
    }

    /// Asks for a frame if one is due, and says how long the event loop may sleep.
    pub fn schedule(&mut self) -> ControlFlow {
        let now = self.epoch.elapsed();
        self.closing |= self.end.is_some_and(|end| now >= end);
        if self.next_poll.is_some_and(|poll| now >= poll) {
            self.check_visibility();
            self.next_poll.take_if(|_| !self.runner.is_visible());
        }
        let wants_frame = self.runner.is_visible() && self.asked.is_none();
        if wants_frame && now >= self.next_frame {
            self.asked = Some(now);
            self.window.request_redraw();
        }
        let frame = (wants_frame && now < self.next_frame).then_some(self.next_frame);
        match [frame, self.next_poll, self.end].into_iter().flatten().min() {
            Some(time) => ControlFlow::WaitUntil(self.epoch + time),
            None => ControlFlow::Wait,
        }
    }

    pub fn is_over(&self) -> bool {
        self.closing || self.runner.has_quit()
    }

    /// Gives the game its last tick, and releases the window.
    pub fn close(mut self) -> Closed {
        self.runner.handle(HostEvent::Visible(false));
        Closed { adapter: self.screen.adapter(), runner: self.runner }
    }

    fn redraw(&mut self) -> Result<()> {
        let asked = self.asked.take().is_some();
        if !self.runner.is_visible() {
            self.check_visibility();
        }
        self.alarm.set(None);
        if !asked {
            // The window system has lost the picture.
            self.runner.invalidate();
        }
        self.reader.exchange(&mut self.runner);
        let now = self.epoch.elapsed();
        self.asset_watcher.iter_mut().for_each(|watcher| watcher.look(&mut self.runner, now));
        // Without vsync, the timer's own steps are steadier than the moments at which it wakes.
        let has_vsync = self.has_vsync || self.screen.waits_for_display();
        let timestamp = if has_vsync { now } else { self.timer.latest_refresh(now) };
        self.runner.frame(timestamp, &mut self.screen)?;

        let display_paces = self.screen.show(self.runner.picture())? && has_vsync;
        let due = self.runner.next_frame_due();
        self.next_frame = match display_paces {
            // Should the display answer at once, this still keeps the loop from spinning.
            true => due.max(now + self.timer.interval() / 2),
            false => self.timer.refresh_after(due.max(timestamp)),
        };
        self.set_alarm();
        Ok(())
    }

    /// It leaves the event loop the time to ask first.
    fn set_alarm(&self) {
        let due = self.next_frame.max(self.epoch.elapsed()) + self.timer.interval() / 4;
        self.alarm.set(self.runner.is_visible().then_some(self.epoch + due));
    }

    fn resize(&mut self, size: PhysicalSize<u32>) {
        self.screen.set_size(size.width, size.height);
        self.runner.handle(HostEvent::Surface(surface(&self.window, size)));
        self.follow_monitor();
        self.check_visibility();
    }

    fn follow_monitor(&mut self) {
        let rate =
            self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        self.timer = RefreshTimer::new(rate);
        self.runner.set_refresh_interval(self.timer.interval());
    }

    /// An event can come before the state that it heralds, so each check is followed by another.
    fn check_visibility(&mut self) {
        let now = self.epoch.elapsed();
        let withheld = self.has_vsync && self.asked.is_some_and(|asked| now > asked + WITHHELD);
        let mapped = self.watcher.is_mapped(&self.window);
        self.opening &= !mapped && now < OPENING;
        self.runner
            .handle(HostEvent::Visible(!self.occluded && !withheld && (mapped || self.opening)));
        self.next_poll = Some(now + POLL);
        self.set_alarm();
    }
}

fn services(config: &Config, options: &WindowOptions, assets: &AssetFolder) -> Services {
    let speaker = super::speaker();
    if let Some(replay) = options.replay.clone() {
        return Services {
            speaker,
            replay: Some(replay),
            folder: Some(assets.clone()),
            ..Services::default()
        };
    }
    // A user with no home folder has the working directory.
    let own = || Place::find(&dirs::data_dir().unwrap_or_default(), config);
    let place = options.saves.clone().map_or_else(own, Place::from);
    let is_asked = options.record.is_some();
    let recording = Recording {
        file: options.record.clone(),
        folder: Some(place.folder.clone()),
        is_thorough: is_asked,
        ..Recording::default()
    };
    Services {
        save: saves::folder::open(place, config.save_version),
        speaker,
        recording: (config.record || is_asked).then_some(recording),
        // A replay cannot repeat a reload.
        reloads: config.live_reload && !is_asked,
        ..Services::default()
    }
}

fn surface(window: &Window, size: PhysicalSize<u32>) -> Surface {
    Surface { scale_factor: window.scale_factor() as f32, ..Surface::new(size.width, size.height) }
}

/// The game's size, shrunk if the monitor has no room for it.
fn first_size(event_loop: &ActiveEventLoop, config: &Config) -> Size {
    let size = config.logical_size();
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let room = monitor.map(|monitor| monitor.size().to_logical::<f32>(monitor.scale_factor()));
    let fit = room.map_or(1.0, |room| 0.92 * (room.width / size.x).min(room.height / size.y));
    let size = (size * fit.clamp(0.25, 1.0)).round().max(crate::Vec2::ONE);
    LogicalSize::new(size.x, size.y).into()
}

fn icon(config: &Config, assets: &AssetFolder) -> Option<Icon> {
    let path = config.icon.as_deref()?;
    let load = || -> Result<Icon> {
        let embedded = config.embedded_file(path).map(|bytes| Ok(bytes.to_vec()));
        let image = Image::decode(
            &embedded.unwrap_or_else(|| assets.read(path)).map_err(crate::Error::new)?,
        )?;
        Ok(Icon::from_rgba(image.pixmap().to_rgba(), image.width(), image.height())?)
    };
    load().inspect_err(|error| log::warn!("cannot load the icon {path}: {error}")).ok()
}

//! A game on its own thread, so that a slow frame never holds up ArkUI.

use super::napi::Listener;
use super::rawfile::RawFiles;
use super::screen::WindowScreen;
use super::window::NativeWindow;
use super::{LAST_PANIC, guarded};
use crate::app::ChooseApp;
use crate::host::reader::BackgroundReader;
use crate::replay::Recording;
use crate::runner::{HostEvent, Runner, Services, Start};
use crate::saves::{self, place::Place};
use crate::{App, Config, Error, Renderer, Result};
use emberloop_core::{DeviceRequests, Surface};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

/// What a desktop's main thread has, so that a game which runs there runs here.
const STACK_BYTES: usize = 8 << 20;

pub(super) enum Command {
    Attach(NativeWindow),
    Detach,
    /// The sender is dropped once every earlier command has been obeyed.
    Acknowledge(Sender<()>),
    Resized([u32; 2]),
    /// The device pixels to a logical one, and those under the system's bars and cutouts.
    Metrics {
        density: f32,
        insets: [f32; 4],
    },
    SurfaceShown(bool),
    PageShown(bool),
    InView(bool),
    Paused(bool),
    Event(HostEvent),
    Refresh(Duration),
    /// It is answered after any frame that is due.
    Stats,
    KeepReplay,
    Fail(String),
}

pub(super) struct Launch {
    pub choose: ChooseApp,
    pub name: String,
    pub locale: String,
    pub density: f32,
    pub seed: u64,
    pub renderer: Option<Renderer>,
    pub autoplay: bool,
    /// The app's own folder. Without it nothing is saved.
    pub files_dir: Option<String>,
    pub files: RawFiles,
    pub listener: Listener,
}

/// Dropping it gives the game its last tick, and waits for its thread to end.
pub(super) struct GameThread(Option<(Sender<Command>, JoinHandle<()>)>);

impl GameThread {
    pub fn start(launch: Launch) -> Result<Self, String> {
        let (sender, commands) = mpsc::channel();
        let thread = std::thread::Builder::new().name("emberloop".into()).stack_size(STACK_BYTES);
        let thread = thread
            .spawn(move || play(launch, &commands))
            .map_err(|error| format!("cannot start a thread: {error}"))?;
        Ok(Self(Some((sender, thread))))
    }

    /// A game that has ended takes nothing, and has said why.
    pub fn send(&self, command: Command) {
        self.0.as_ref().map(|(sender, _)| sender.send(command));
    }

    /// Returns once the game has finished any frame that it had begun, and obeyed all it was sent.
    pub fn wait(&self) {
        let (done, waiter) = mpsc::channel();
        self.send(Command::Acknowledge(done));
        let _ = waiter.recv();
    }
}

impl Drop for GameThread {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

/// The session, and so its window, goes before `commands` does, even in a panic. An `Acknowledge`
/// that is never read therefore also ends its wait only when the window is free.
fn play(launch: Launch, commands: &Receiver<Command>) {
    let Launch {
        choose,
        name,
        locale,
        density,
        seed,
        renderer,
        autoplay,
        files_dir,
        files,
        listener,
    } = launch;
    let outcome = guarded(|| {
        let mut app = App::chosen(choose, &name);
        app.config.check()?;
        app.config.renderer = renderer.unwrap_or(app.config.renderer);
        app.autoplay.take_if(|_| !autoplay);
        let mut session = Session {
            screen: WindowScreen::new(&app.config),
            services: services(&app.config, files_dir.as_deref()),
            waiting: Some((app, locale, Vec::new())),
            runner: None,
            reader: BackgroundReader::new(move |path| files.read(path)),
            listener: &listener,
            surface: Surface { scale_factor: density, ..Surface::new(0, 0) },
            seed,
            state: State { is_page_shown: true, ..State::default() },
            device: DeviceRequests::default(),
        };
        session.run(commands)
    });
    match outcome {
        Some(Ok(())) => {}
        Some(Err(error)) => {
            log::error!("{error}");
            listener.tell("error", error.to_string());
        }
        None => listener.tell("error", LAST_PANIC.take()),
    }
}

fn services(config: &Config, files_dir: Option<&str>) -> Services {
    let place = files_dir.map(|files| Place::find(&Path::new(files).join("emberloop"), config));
    let folder = place.as_ref().map(|place| place.folder.clone());
    Services {
        save: place
            .map(|place| saves::folder::open(place, config.save_version))
            .unwrap_or_default(),
        #[cfg(feature = "sound")]
        speaker: Some(Box::new(super::speaker::open)),
        recording: config.record.then(|| Recording { folder, ..Recording::default() }),
        ..Services::default()
    }
}

#[derive(Default)]
struct State {
    is_surface_shown: bool,
    is_page_shown: bool,
    is_in_view: bool,
    is_paused: bool,
    refresh: Option<Duration>,
    wants_stats: bool,
}

struct Session<'a> {
    /// The game, its locale and what has been sent to it, until it is first seen.
    waiting: Option<(App, String, Vec<HostEvent>)>,
    services: Services,
    runner: Option<Runner>,
    screen: WindowScreen,
    reader: BackgroundReader,
    listener: &'a Listener,
    surface: Surface,
    seed: u64,
    state: State,
    /// What ArkTS has been told.
    device: DeviceRequests,
}

impl Session<'_> {
    fn run(&mut self, commands: &Receiver<Command>) -> Result<()> {
        while let Ok(first) = commands.recv() {
            // After a slow frame several refreshes wait, and only the latest gets a frame.
            std::iter::once(first)
                .chain(commands.try_iter())
                .try_for_each(|command| self.obey(command))?;
            self.frame()?;
            self.report();
            if self.runner.as_ref().is_some_and(Runner::has_quit) {
                self.listener.tell("quit", "");
                return Ok(());
            }
        }
        self.pass(HostEvent::Visible(false));
        self.report();
        Ok(())
    }

    fn obey(&mut self, command: Command) -> Result<()> {
        match command {
            Command::Event(event) => self.pass(event),
            Command::Refresh(timestamp) => self.note_refresh(timestamp),
            Command::Stats => self.state.wants_stats = true,
            Command::KeepReplay => {
                let path = self.runner.as_ref().and_then(Runner::keep_replay);
                self.listener.tell("replay", path.unwrap_or_default().to_string_lossy());
            }
            Command::Fail(cause) => return Err(Error::new(cause)),
            Command::Attach(window) => self.screen.attach(window)?,
            Command::Acknowledge(done) => drop(done),
            Command::Detach => {
                self.screen.detach();
                self.state.is_surface_shown = false;
            }
            Command::Resized([width, height]) => {
                (self.surface.width, self.surface.height) = (width, height);
                self.resize();
            }
            Command::Metrics { density, insets } => {
                (self.surface.scale_factor, self.surface.insets) = (density, insets);
                self.resize();
            }
            Command::SurfaceShown(shown) => self.state.is_surface_shown = shown,
            Command::PageShown(shown) => self.state.is_page_shown = shown,
            Command::InView(is_in_view) => self.state.is_in_view = is_in_view,
            Command::Paused(paused) if paused == self.state.is_paused => {}
            Command::Paused(paused) => {
                self.state.is_paused = paused;
                self.runner.iter_mut().for_each(|runner| runner.set_paused(paused));
            }
        }
        let State { is_surface_shown, is_page_shown, is_in_view, .. } = self.state;
        let is_visible = is_surface_shown && is_page_shown && is_in_view;
        if is_visible {
            self.start()?;
        }
        self.runner.iter_mut().for_each(|runner| runner.handle(HostEvent::Visible(is_visible)));
        Ok(())
    }

    fn note_refresh(&mut self, timestamp: Duration) {
        self.state.refresh = Some(timestamp);
        self.runner.iter_mut().for_each(|runner| runner.note_refresh(timestamp));
    }

    fn pass(&mut self, event: HostEvent) {
        match (&mut self.runner, &mut self.waiting) {
            (Some(runner), _) => runner.handle(event),
            (None, Some((.., early))) => early.push(event),
            (None, None) => {}
        }
    }

    fn resize(&mut self) {
        self.runner.iter_mut().for_each(|runner| runner.handle(HostEvent::Surface(self.surface)));
    }

    /// Makes the game, if that is still to do and the surface has any pixels.
    fn start(&mut self) -> Result<()> {
        let surface = self.surface;
        if let Some((app, locale, early)) = self.waiting.take_if(|_| !surface.is_empty()) {
            let runner = self.runner.insert(Runner::new(
                app,
                Start {
                    seed: self.seed,
                    surface,
                    locale,
                    real_time: true,
                    services: std::mem::take(&mut self.services),
                },
            )?);
            runner.set_paused(self.state.is_paused);
            early.into_iter().for_each(|event| runner.handle(event));
        }
        Ok(())
    }

    fn frame(&mut self) -> Result<()> {
        let (Some(timestamp), Some(runner)) = (self.state.refresh.take(), &mut self.runner) else {
            return Ok(());
        };
        self.reader.exchange(runner);
        if self.screen.has_missed {
            runner.invalidate();
        }
        runner.frame(timestamp, &mut self.screen)
    }

    /// Tells ArkTS what the game has said and asked for.
    fn report(&mut self) {
        let (Some(runner), listener) = (&mut self.runner, self.listener) else { return };
        runner.take_messages().into_iter().for_each(|text| listener.tell("message", text));
        let mut now = runner.take_device_requests();
        // A game that cannot be seen has no claim on the rest of the app.
        now.keep_screen_on &= runner.is_visible();
        now.capture_back &= runner.is_visible();
        let before = std::mem::replace(&mut self.device, now);
        if now.vibration > 0.0 {
            listener.tell("vibrate", (now.vibration * 1000.0).round().max(1.0).to_string());
        }
        if now.keep_screen_on != before.keep_screen_on {
            listener.tell("keepScreenOn", now.keep_screen_on.to_string());
        }
        if now.capture_back != before.capture_back {
            listener.tell("captureBack", now.capture_back.to_string());
        }
        if std::mem::take(&mut self.state.wants_stats) {
            listener.tell(
                "stats",
                runner.report(self.seed, runner.stats().frames, self.screen.adapter().as_deref()),
            );
        }
    }
}

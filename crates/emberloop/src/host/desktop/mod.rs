//! The desktop host: a window from winit, filled through wgpu or softbuffer.

mod alarm;
#[cfg(all(feature = "sound", target_os = "linux"))]
mod alsa;
#[cfg(windows)]
pub(crate) mod console;
mod events;
mod screen;
mod session;
#[cfg(feature = "sound")]
mod speaker;
mod system;
#[cfg(all(feature = "sound", any(windows, target_os = "macos")))]
mod system_speaker;
mod timer;
mod upscale;
mod watcher;

use crate::runner::{OpenSpeaker, Runner};
use crate::{App, Error, Replay, Result};
use session::Session;
use std::path::PathBuf;
use std::time::Duration;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::run_on_demand::EventLoopExtRunOnDemand;
use winit::window::WindowId;

pub(crate) struct WindowOptions {
    pub seed: u64,
    pub threads: usize,
    pub locale: String,
    /// The window's size in device pixels, if not the game's own.
    pub size: Option<(u32, u32)>,
    /// How long to run, if not until the window is closed.
    pub duration: Option<Duration>,
    /// Where saves are kept, if not in the user's own place for them.
    pub saves: Option<PathBuf>,
    pub record: Option<PathBuf>,
    pub replay: Option<Replay>,
}

impl Default for WindowOptions {
    fn default() -> Self {
        let locale = sys_locale::get_locale().as_deref().and_then(super::language_tag);
        Self {
            seed: super::random_seed(),
            threads: super::default_threads(),
            locale: locale.unwrap_or_else(|| "en".into()),
            size: None,
            duration: None,
            saves: None,
            record: None,
            replay: None,
        }
    }
}

/// A game whose window has closed.
pub(crate) struct Closed {
    pub runner: Runner,
    /// The GPU's name, if one drew.
    pub adapter: Option<String>,
}

/// A connection to the display.
pub(crate) struct Desktop(EventLoop<()>);

impl Desktop {
    pub fn connect() -> Result<Self> {
        let no_display =
            |cause| Error::new(format!("there is no display to open a window on ({cause})"));
        system::check_display().map_err(no_display)?;
        EventLoop::new().map(Self).map_err(|error| no_display(system::describe(&error)))
    }

    /// Plays `app` in a new window, until that is closed.
    pub fn run(&mut self, mut app: App, options: WindowOptions) -> Result<Closed> {
        app.config.check()?;
        app.autoplay = None;
        let mut stage = Stage::Opening(Box::new((app, options)));
        self.0
            .run_app_on_demand(&mut stage)
            .map_err(|error| lost_display(system::describe(&error)))?;
        match stage {
            Stage::Closed(outcome) => outcome.map(|closed| *closed),
            _ => Err(lost_display("it closed the connection".into())),
        }
    }
}

#[allow(unreachable_code, reason = "other systems have no sound")]
fn speaker() -> Option<OpenSpeaker> {
    #[cfg(all(feature = "sound", target_os = "linux"))]
    return Some(Box::new(|feed| speaker::open(feed, alsa::play)));
    #[cfg(all(feature = "sound", any(windows, target_os = "macos")))]
    return Some(Box::new(|feed| speaker::open(feed, system_speaker::play)));
    None
}

fn lost_display(cause: String) -> Error {
    Error::new(format!("the display failed: {cause}"))
}

enum Stage {
    Opening(Box<(App, WindowOptions)>),
    Open(Box<Session>),
    Closed(Result<Box<Closed>>),
    /// Only while one stage is being turned into the next.
    Changing,
}

impl Stage {
    /// Lets `act` work on the session, and closes the window if it fails or the game is over.
    fn with_session(&mut self, act: impl FnOnce(&mut Session) -> Result<()>) {
        let Self::Open(session) = self else { return };
        if let Err(error) = act(session) {
            *self = Self::Closed(Err(error));
        } else if session.is_over()
            && let Self::Open(session) = std::mem::replace(self, Self::Changing)
        {
            *self = Self::Closed(Ok(Box::new(session.close())));
        }
    }
}

impl ApplicationHandler for Stage {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        *self = match std::mem::replace(self, Self::Changing) {
            Self::Opening(plan) => match Session::open(event_loop, plan.0, plan.1) {
                Ok(session) => Self::Open(Box::new(session)),
                Err(error) => Self::Closed(Err(error)),
            },
            other => other,
        };
    }

    fn window_event(&mut self, _: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        self.with_session(|session| session.window_event(window, event));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.with_session(|session| {
            event_loop.set_control_flow(session.schedule());
            Ok(())
        });
        if matches!(self, Self::Closed(_)) {
            event_loop.exit();
        }
    }
}

//! The connection to the display, and the loop that runs while a window is open.

use crate::session::Session;
use crate::{lost_display, system};
use emberloop_canvas::Image;
use emberloop_core::{Error, Result, Surface, Vec2};
use emberloop_platform::{Client, ScreenOptions};
use std::time::Duration;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::run_on_demand::EventLoopExtRunOnDemand;
use winit::window::WindowId;

/// Makes a window's client, once the window's size is known.
pub(crate) type Start<'a, C> = Box<dyn FnOnce(Surface) -> Result<C> + 'a>;

/// What a window opens with.
pub struct WindowOptions {
    /// The text in its title bar.
    pub title: String,
    /// Its icon.
    pub icon: Option<Image>,
    /// Its size in logical pixels, which is shrunk if the monitor has no room for it.
    pub size: Vec2,
    /// Its exact size in device pixels, in place of `size`.
    pub pixel_size: Option<(u32, u32)>,
    /// How its frames are rendered.
    pub screen: ScreenOptions,
    /// How long it stays open, if not until it is closed.
    pub duration: Option<Duration>,
}

/// What is left when a window has closed.
pub struct Closed<C> {
    /// Its client, which has been told that it is hidden.
    pub client: C,
    /// The GPU's name, if one drew.
    pub adapter: Option<String>,
}

/// A connection to the display. A process can make only one.
pub struct Desktop(EventLoop<()>);

impl Desktop {
    /// Connects, or says what is missing.
    pub fn connect() -> Result<Self> {
        let no_display =
            |cause| Error::new(format!("there is no display to open a window on ({cause})"));
        system::check_display().map_err(no_display)?;
        EventLoop::new().map(Self).map_err(|error| no_display(error.to_string()))
    }

    /// Opens a window, and drives the client that `start` makes until either ends. `serve` is
    /// given the client whenever the loop has nothing else to do, and once more at the end.
    pub fn run<C: Client>(
        &mut self,
        options: WindowOptions,
        mut serve: impl FnMut(&mut C),
        start: impl FnOnce(Surface) -> Result<C>,
    ) -> Result<Closed<C>> {
        #[cfg(feature = "gamepad")]
        let gamepads = {
            let proxy = self.0.create_proxy();
            crate::gamepad::Gamepads::watch(move || _ = proxy.send_event(()))
        };
        let mut idle = |client: &mut C| {
            #[cfg(feature = "gamepad")]
            gamepads.news().for_each(|event| client.handle(event));
            serve(client);
        };
        let mut handler = Handler(Stage::Opening(options, Box::new(start)), &mut idle);
        self.run_loop(&mut handler)?;
        let Handler(stage, idle) = handler;
        match stage {
            Stage::Closed(outcome) => {
                let mut closed = *outcome?;
                idle(&mut closed.client);
                Ok(closed)
            }
            _ => Err(lost_display("it closed the connection")),
        }
    }

    /// Not generic, so that winit's loop is compiled once, and here.
    fn run_loop(&mut self, mut handler: &mut dyn ApplicationHandler) -> Result<()> {
        self.0.run_app_on_demand(&mut handler).map_err(lost_display)
    }
}

enum Stage<'a, C> {
    Opening(WindowOptions, Start<'a, C>),
    Open(Box<Session<C>>),
    Closed(Result<Box<Closed<C>>>),
    /// Only while one stage is being turned into the next.
    Changing,
}

impl<C: Client> Stage<'_, C> {
    /// Lets `act` work on the session, and closes the window if it fails or its client has ended.
    fn with_session(&mut self, act: impl FnOnce(&mut Session<C>) -> Result<()>) {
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

/// A window's stage, and what is done with its client between events.
struct Handler<'a, C>(Stage<'a, C>, &'a mut dyn FnMut(&mut C));

impl<C: Client> ApplicationHandler for Handler<'_, C> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.0 = match std::mem::replace(&mut self.0, Stage::Changing) {
            Stage::Opening(options, start) => match Session::open(event_loop, options, start) {
                Ok(session) => Stage::Open(Box::new(session)),
                Err(error) => Stage::Closed(Err(error)),
            },
            other => other,
        };
    }

    fn window_event(&mut self, _: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        self.0.with_session(|session| session.window_event(window, event));
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.0.with_session(|session| {
            self.1(&mut session.client);
            event_loop.set_control_flow(session.schedule());
            Ok(())
        });
        if matches!(self.0, Stage::Closed(_)) {
            event_loop.exit();
        }
    }
}

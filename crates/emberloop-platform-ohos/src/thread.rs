//! A view's own thread, so that a slow frame never holds up ArkUI.

use crate::screen::WindowScreen;
use crate::window::NativeWindow;
use emberloop_core::{Error, Result, Surface};
use emberloop_platform::{HostEvent, ScreenOptions};
use ohos_libqos_sys::{OH_QoS_SetThreadQoS, QoS_Level};
use std::any::Any;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

/// What a desktop's main thread has, so that a program which runs there runs here.
const STACK_BYTES: usize = 8 << 20;

/// Asks the system to schedule the calling thread as one that the user is watching. The system may
/// refuse, and the thread then runs as before.
pub fn hurry_this_thread() {
    // SAFETY: it takes only a level.
    unsafe { OH_QoS_SetThreadQoS(QoS_Level::QOS_USER_INTERACTIVE) };
}

/// What the UI thread tells a view's thread.
pub(crate) enum Command {
    Attach(NativeWindow),
    Detach,
    /// The sender is dropped once every earlier command has been obeyed.
    Acknowledge(Sender<()>),
    Resized([u32; 2]),
    Metrics {
        density: f32,
        insets: [f32; 4],
    },
    SurfaceShown(bool),
    PageShown(bool),
    InView(bool),
    Pass(Notice),
    Fail(String),
}

/// What a view's thread has to act on.
pub enum Notice {
    /// Something has happened.
    Event(HostEvent),
    /// The display has refreshed, at this time.
    Refresh(Duration),
    /// A request of the library's own, from [`view::send`](crate::view::send).
    Request(Box<dyn Any + Send>),
}

/// Dropping it ends the thread's commands, and waits for it.
pub(crate) struct ViewThread(Option<(Sender<Command>, JoinHandle<()>)>);

impl ViewThread {
    /// Any stage, and so its window, goes before the commands do, even in a panic. An `Acknowledge`
    /// that is never read therefore also ends its wait only when the window is free.
    pub fn start(run: impl FnOnce(&Commands) + Send + 'static) -> Result<Self, String> {
        let (sender, commands) = mpsc::channel();
        let thread = std::thread::Builder::new().name("emberloop".into()).stack_size(STACK_BYTES);
        let thread = thread
            .spawn(move || {
                hurry_this_thread();
                run(&Commands(commands));
            })
            .map_err(|error| format!("cannot start a thread: {error}"))?;
        Ok(Self(Some((sender, thread))))
    }

    /// A thread that has ended takes nothing, and has said why.
    pub fn send(&self, command: Command) {
        self.0.as_ref().map(|(sender, _)| sender.send(command));
    }

    /// Returns once it has finished any frame that it had begun, and obeyed all it was sent.
    pub fn wait(&self) {
        let (done, waiter) = mpsc::channel();
        self.send(Command::Acknowledge(done));
        let _ = waiter.recv();
    }
}

impl Drop for ViewThread {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.0.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

/// What the UI thread sends, for a [`Stage`] to obey.
pub struct Commands(Receiver<Command>);

/// A view as its own thread sees it: a screen, its size, and whether it can be seen.
pub struct Stage<'a> {
    commands: &'a Commands,
    /// Where its frames go.
    pub screen: WindowScreen,
    surface: Surface,
    is_surface_shown: bool,
    is_page_shown: bool,
    is_in_view: bool,
}

impl<'a> Stage<'a> {
    /// One with no surface yet. `density` is the device pixels to a logical one.
    pub fn new(commands: &'a Commands, options: ScreenOptions, density: f32) -> Self {
        Self {
            commands,
            screen: WindowScreen::new(options),
            surface: Surface { scale_factor: density, ..Surface::new(0, 0) },
            is_surface_shown: false,
            is_page_shown: true,
            is_in_view: false,
        }
    }

    /// Its size, density and insets.
    pub fn surface(&self) -> Surface {
        self.surface
    }

    /// Whether it has a surface, on a page that is shown, and within view.
    pub fn is_visible(&self) -> bool {
        self.is_surface_shown && self.is_page_shown && self.is_in_view
    }

    /// Waits for the next notice. There is none once the view has been stopped.
    pub fn wait(&mut self) -> Result<Option<Notice>> {
        self.next_of(self.commands.0.iter())
    }

    /// The next notice, if one has come.
    pub fn poll(&mut self) -> Result<Option<Notice>> {
        self.next_of(self.commands.0.try_iter())
    }

    fn next_of(&mut self, mut commands: impl Iterator<Item = Command>) -> Result<Option<Notice>> {
        commands.find_map(|command| self.obey(command).transpose()).transpose()
    }

    fn obey(&mut self, command: Command) -> Result<Option<Notice>> {
        match command {
            Command::Pass(notice) => return Ok(Some(notice)),
            Command::Fail(cause) => return Err(Error::new(cause)),
            Command::Attach(window) => return self.screen.attach(window).map(|()| None),
            Command::Acknowledge(done) => {
                drop(done);
                return Ok(None);
            }
            Command::Resized([width, height]) => {
                return Ok(Some(self.resize(Surface { width, height, ..self.surface })));
            }
            Command::Metrics { density: scale_factor, insets } => {
                return Ok(Some(self.resize(Surface { scale_factor, insets, ..self.surface })));
            }
            Command::Detach => {
                self.screen.detach();
                self.is_surface_shown = false;
            }
            Command::SurfaceShown(shown) => self.is_surface_shown = shown,
            Command::PageShown(shown) => self.is_page_shown = shown,
            Command::InView(is_in_view) => self.is_in_view = is_in_view,
        }
        Ok(Some(Notice::Event(HostEvent::Visible(self.is_visible()))))
    }

    fn resize(&mut self, surface: Surface) -> Notice {
        self.surface = surface;
        Notice::Event(HostEvent::Surface(surface))
    }
}

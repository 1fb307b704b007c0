//! One window, and the pace of its client's frames.

use crate::alarm::Alarm;
use crate::event_loop::Start;
use crate::events::Translator;
use crate::screen::WindowScreen;
use crate::system::{self, MapWatcher};
use crate::timer::RefreshTimer;
use crate::{Closed, WindowOptions, lost_display};
use emberloop_canvas::Image;
use emberloop_core::{Result, Surface, Vec2};
use emberloop_platform::{Client, HostEvent, Screen};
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

pub(super) struct Session<C> {
    pub client: C,
    screen: WindowScreen,
    window: Arc<Window>,
    translator: Translator,
    #[cfg(feature = "text-entry")]
    typing: crate::typing::Typing,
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

impl<C: Client> Session<C> {
    pub fn open(
        event_loop: &ActiveEventLoop,
        options: WindowOptions,
        start: Start<C>,
    ) -> Result<Self> {
        let size =
            options.pixel_size.map(|(width, height)| PhysicalSize::new(width, height).into());
        let attributes = Window::default_attributes()
            .with_title(&options.title)
            .with_window_icon(options.icon.as_ref().and_then(icon))
            .with_inner_size(size.unwrap_or_else(|| first_size(event_loop, options.size)));
        let window = Arc::new(event_loop.create_window(attributes).map_err(lost_display)?);
        let display = event_loop.owned_display_handle();
        let screen = WindowScreen::new(display, window.clone(), options.screen)?;
        let surface = surface(&window, window.inner_size());
        let watched = Arc::downgrade(&window);
        let mut session = Self {
            client: start(surface)?,
            screen,
            translator: Translator::default(),
            #[cfg(feature = "text-entry")]
            typing: Default::default(),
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
                self.screen.invalidate();
                self.check_visibility();
            }
            WindowEvent::Focused(focused) => {
                self.client.handle(HostEvent::Focus(focused));
                self.check_visibility();
            }
            input => {
                #[cfg(feature = "text-entry")]
                if self.typing.take(&input, &mut self.client) {
                    return Ok(());
                }
                if let Some(event) = self.translator.translate(
                    input,
                    self.epoch.elapsed(),
                    self.window.scale_factor(),
                ) {
                    self.client.handle(event);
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
            self.next_poll.take_if(|_| !self.client.is_visible());
        }
        let wants_frame = self.client.is_visible() && self.asked.is_none();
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
        self.closing || self.client.has_quit()
    }

    /// Hides the client, and releases the window.
    pub fn close(mut self) -> Closed<C> {
        self.client.handle(HostEvent::Visible(false));
        Closed { adapter: self.screen.adapter(), client: self.client }
    }

    fn redraw(&mut self) -> Result<()> {
        let asked = self.asked.take().is_some();
        if !self.client.is_visible() {
            self.check_visibility();
        }
        self.alarm.set(None);
        if !asked {
            // The window system has lost the picture.
            self.client.invalidate();
            self.screen.invalidate();
        }
        let now = self.epoch.elapsed();
        // Without vsync, the timer's own steps are steadier than the moments at which it wakes.
        let has_vsync = self.has_vsync || self.screen.waits_for_display();
        let timestamp = if has_vsync { now } else { self.timer.latest_refresh(now) };
        self.client.frame(timestamp, &mut self.screen)?;
        #[cfg(feature = "text-entry")]
        self.typing.follow(&mut self.client, &self.window);

        let display_paces = self.screen.show(self.client.picture())? && has_vsync;
        let due = self.client.next_frame_due();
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
        self.alarm.set(self.client.is_visible().then_some(self.epoch + due));
    }

    fn resize(&mut self, size: PhysicalSize<u32>) {
        self.screen.set_size(size.width, size.height);
        self.client.handle(HostEvent::Surface(surface(&self.window, size)));
        self.follow_monitor();
        self.check_visibility();
    }

    fn follow_monitor(&mut self) {
        let rate =
            self.window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
        self.timer = RefreshTimer::new(rate);
        self.client.set_refresh_interval(self.timer.interval());
    }

    /// An event can come before the state that it heralds, so each check is followed by another.
    fn check_visibility(&mut self) {
        if !self.client.is_visible() {
            self.screen.invalidate();
        }
        let now = self.epoch.elapsed();
        let withheld = self.has_vsync && self.asked.is_some_and(|asked| now > asked + WITHHELD);
        let mapped = self.watcher.is_mapped(&self.window);
        self.opening &= !mapped && now < OPENING;
        self.client
            .handle(HostEvent::Visible(!self.occluded && !withheld && (mapped || self.opening)));
        self.next_poll = Some(now + POLL);
        self.set_alarm();
    }
}

fn surface(window: &Window, size: PhysicalSize<u32>) -> Surface {
    Surface { scale_factor: window.scale_factor() as f32, ..Surface::new(size.width, size.height) }
}

/// `size`, shrunk if the monitor has no room for it.
fn first_size(event_loop: &ActiveEventLoop, size: Vec2) -> Size {
    let monitor = event_loop.primary_monitor().or_else(|| event_loop.available_monitors().next());
    let room = monitor.map(|monitor| monitor.size().to_logical::<f32>(monitor.scale_factor()));
    let fit = room.map_or(1.0, |room| 0.92 * (room.width / size.x).min(room.height / size.y));
    let size = (size * fit.clamp(0.25, 1.0)).round().max(Vec2::ONE);
    LogicalSize::new(size.x, size.y).into()
}

fn icon(image: &Image) -> Option<Icon> {
    Icon::from_rgba(image.pixmap().to_rgba(), image.width(), image.height()).ok()
}

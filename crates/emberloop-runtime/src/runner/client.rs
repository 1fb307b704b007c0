//! The runner as a platform drives it: events in, frames out.

use super::stats::FrameCost;
use super::{Runner, overlay};
use emberloop_canvas::list::DisplayList;
use emberloop_core::{Event, PadState, PointerPhase, Rect, Result};
use emberloop_platform::{Client, HostEvent, Screen};
use std::time::Duration;

impl Client for Runner {
    fn handle(&mut self, event: HostEvent) {
        let was_visible = self.is_visible();
        if matches!(
            event,
            HostEvent::Key { down: true, .. }
                | HostEvent::Pointer { phase: PointerPhase::Down, .. }
                | HostEvent::Gamepad(_, Some(PadState { buttons: 1.., .. }))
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
            HostEvent::Answer(answer) => self.take_answer(answer),
            HostEvent::Text(event) => self.take_text(event),
            HostEvent::KeyboardHeight(pixels) => self.typing.covered = pixels,
            HostEvent::Gamepad(index, state) => self.gamepads.set(index, state),
            HostEvent::Focus(focused) => {
                self.gamepads.set_focused(focused);
                self.inbox.push(Event::Focus(focused));
            }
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
            self.gamepads.set_visible(!was_visible);
            self.change_visibility();
        }
        // What is left out here is caught up with before the next tick.
        if !self.inbox.is_crowded() {
            self.gamepads.news().for_each(|news| self.inbox.push(news));
        }
    }

    /// Runs the ticks that are due at `timestamp`, then draws and presents if there is need.
    fn frame(&mut self, timestamp: Duration, screen: &mut dyn Screen) -> Result<()> {
        if let Some(mut serve_files) = self.serve_files.take() {
            serve_files(self, timestamp);
            self.serve_files = Some(serve_files);
        }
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

    fn set_refresh_interval(&mut self, interval: Duration) {
        self.pacer.set_refresh_interval(interval);
    }

    fn next_frame_due(&self) -> Duration {
        self.pacer.next_due()
    }

    fn invalidate(&mut self) {
        self.stale = true;
    }

    fn picture(&self) -> &DisplayList {
        self.canvas.display_list()
    }

    fn is_visible(&self) -> bool {
        self.host_visible && !self.surface.is_empty()
    }

    /// Whether the game has quit, or its replay has ended with nobody at the controls.
    fn has_quit(&self) -> bool {
        self.simulation.is_over()
            && !self.transport.as_ref().is_some_and(|transport| transport.is_held)
    }

    fn caret(&self) -> Option<Rect> {
        Some(self.on_surface(self.text_wishes()?.request.as_ref()?.caret))
    }

    fn text_revision(&self) -> Option<u64> {
        Some(self.text_wishes()?.request.as_ref()?.revision)
    }

    fn take_copied(&mut self) -> Option<String> {
        self.simulation.ticker().take_copied().filter(|_| self.is_typed_into())
    }
}

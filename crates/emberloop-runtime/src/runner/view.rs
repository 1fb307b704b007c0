//! Fitting the game to its surface, and drawing a frame.

use super::{Runner, overlay};
use emberloop_canvas::{DrawnText, FrameSetup, PixelRect};
use emberloop_core::{Event, Frame, Surface, Vec2, Viewport, ViewportMode};

impl Runner {
    pub(super) fn resize(&mut self, surface: Surface) {
        self.surface = surface;
        self.stale = true;
        if !surface.is_empty() {
            let before = view_event(&self.viewport);
            self.viewport =
                Viewport::new(self.config.viewport, self.config.logical_size(), &surface);
            if view_event(&self.viewport) != before {
                self.inbox.push(view_event(&self.viewport));
            }
            let size = screen_pixel(&self.viewport, &surface);
            if std::mem::replace(&mut self.screen_pixel, size) != size {
                self.inbox.push(Event::ScreenPixel(size));
            }
        }
    }

    /// A replayed game has the size that it had on the player's screen, whatever this one's is.
    fn fit_replay(&mut self) {
        let size = self.simulation.frame(0.0).size;
        if self.transport.is_some() && size != self.viewport.size && size.min_element() > 0.0 {
            self.viewport = Viewport::new(ViewportMode::Fit, size, &self.surface);
        }
    }

    /// A paused game has not heard of a resize, so it is shown whole at the size that it knows.
    fn shown_viewport(&self) -> Viewport {
        let size = self.simulation.frame(0.0).size;
        match self.paused && size != self.viewport.size && size.min_element() > 0.0 {
            true => Viewport::new(ViewportMode::Fit, size, &self.surface),
            false => self.viewport,
        }
    }

    /// The share of the surface's pixels across that are rendered.
    fn render_factor(&self) -> f32 {
        let cap = self.config.max_render_scale.unwrap_or(f32::INFINITY);
        let within_limit =
            self.renderer.max_side as f32 / self.surface.width.max(self.surface.height) as f32;
        (cap / self.viewport.scale.max_element()).min(within_limit).min(1.0)
    }

    pub(super) fn frame_setup(&self) -> FrameSetup {
        let factor = self.render_factor();
        let viewport = self.shown_viewport().scaled(factor);
        let clip = viewport.clip;
        let pixels = Vec2::new(self.surface.width as f32, self.surface.height as f32);
        FrameSetup {
            size: Viewport::scaled_pixels(pixels, factor).to_array().map(|side| side as u32),
            transform: viewport.transform(),
            clip: PixelRect {
                left: clip.x as i32,
                top: clip.y as i32,
                right: clip.right() as i32,
                bottom: clip.bottom() as i32,
            },
            bars: self.config.bar_color,
            background: self.config.background,
            capabilities: self.renderer.capabilities,
            logical_size: viewport.size,
            time: self.paced_time as f32,
        }
    }

    /// Draws the game on a canvas of its own, which has no cached layer to hide any text.
    pub(crate) fn drawn_text(&self) -> Vec<DrawnText> {
        let mut frame = self.simulation.frame(self.clock.alpha());
        (frame.time, frame.real_time, frame.stats) = (self.paced_time, self.time, self.stats());
        let mut canvas = new_canvas(&self.config);
        canvas.begin_frame(self.frame_setup());
        let mut lines = emberloop_canvas::note_text(&mut canvas, |canvas| {
            self.simulation.game().draw(canvas, &frame);
        });
        let screen_pixel = screen_pixel(&self.shown_viewport(), &self.surface);
        lines.iter_mut().for_each(|line| line.size /= screen_pixel);
        lines
    }

    pub(super) fn draw(&mut self) {
        self.fit_replay();
        let setup = self.frame_setup();
        let mut frame: Frame = self.simulation.frame(self.clock.alpha());
        let real = std::mem::take(&mut self.undrawn_time);
        let paced = std::mem::take(&mut self.undrawn_paced_time);
        frame.real_dt = real.min(self.config.longest_frame());
        frame.dt = if real > 0.0 { paced / real * frame.real_dt } else { 0.0 };
        (frame.time, frame.real_time) = (self.paced_time, self.time);
        frame.stats = self.stats();
        frame.host_edits_text = self.typing.has_overlay && self.is_typed_into();
        self.canvas.begin_frame(setup);
        self.simulation.game().draw(&mut self.canvas, &frame);
        let scale = self.surface.scale_factor * self.render_factor();
        let size = Vec2::new(self.surface.width as f32, self.surface.height as f32)
            / self.surface.scale_factor;
        let divergence = self
            .simulation
            .divergence()
            .filter(|_| self.has_replay_controls())
            .map(ToString::to_string);
        if let Some(message) = self.broken_files.values().next().or(divergence.as_ref()) {
            overlay::draw_error(&mut self.canvas, size.x, scale, message);
        }
        self.draw_replay_controls(size, scale);
        if self.overlay {
            let status = overlay::Status {
                frame: &frame,
                costs: self.statistics.recent_costs(),
                budget: self.pacer.interval().as_secs_f32(),
                paused: self.paused,
                time_scale: self.clock.time_scale(),
                quality: self.simulation.latest_tick().quality(),
            };
            let corner =
                Vec2::new(self.surface.insets[0], self.surface.insets[1]) * self.render_factor();
            overlay::draw(&mut self.canvas, corner, scale, &status);
        }
    }
}

pub(super) fn view_event(viewport: &Viewport) -> Event {
    Event::View { size: viewport.size, safe_area: viewport.safe_area }
}

/// How many logical pixels one of the system's own covers.
pub(super) fn screen_pixel(viewport: &Viewport, surface: &Surface) -> f32 {
    surface.scale_factor / viewport.scale.min_element()
}

/// A new one also has none of the layers that the last had cached.
pub(super) fn new_canvas(config: &crate::Config) -> emberloop_canvas::Canvas {
    let mut canvas = emberloop_canvas::Canvas::new();
    canvas.set_text_provider((config.text_provider)());
    canvas.set_system_fonts_enabled(config.system_fonts);
    canvas
}

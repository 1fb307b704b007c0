//! Shows the CPU renderer's pixels in a window.

use super::lost_display;
use super::upscale::Upscaler;
use crate::host::Stopwatch;
use crate::runner::Screen;
use crate::software::SoftwareRenderer;
use crate::{Error, Result};
use emberloop_canvas::list::DisplayList;
use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::Duration;
use winit::window::Window;

pub(super) struct WindowScreen {
    surface: softbuffer::Surface<Rc<Window>, Rc<Window>>,
    size: Option<(NonZeroU32, NonZeroU32)>,
    renderer: SoftwareRenderer,
    upscaler: Upscaler,
    stopwatch: Stopwatch,
    presented: bool,
}

fn failure(error: softbuffer::SoftBufferError) -> Error {
    lost_display(error.to_string())
}

impl WindowScreen {
    /// `smooth` says how to enlarge a frame that was rendered smaller than the window.
    pub fn new(window: Rc<Window>, threads: usize, smooth: bool) -> Result<Self> {
        let context = softbuffer::Context::new(window.clone()).map_err(failure)?;
        Ok(Self {
            surface: softbuffer::Surface::new(&context, window).map_err(failure)?,
            size: None,
            renderer: SoftwareRenderer::new(threads),
            upscaler: Upscaler::new(smooth),
            stopwatch: Stopwatch::start(),
            presented: false,
        })
    }

    pub fn set_size(&mut self, width: u32, height: u32) {
        self.size = NonZeroU32::new(width).zip(NonZeroU32::new(height));
    }

    /// Whether a frame has been shown since the last call.
    pub fn take_presented(&mut self) -> bool {
        std::mem::take(&mut self.presented)
    }
}

impl Screen for WindowScreen {
    fn stopwatch(&self) -> Duration {
        self.stopwatch.elapsed()
    }

    fn present(&mut self, list: &DisplayList) -> Result<()> {
        let Some((width, height)) = self.size else { return Ok(()) };
        let picture = self.renderer.render(list);
        let window = self.surface.window().clone();
        self.surface.resize(width, height).map_err(failure)?;
        let mut buffer = self.surface.buffer_mut().map_err(failure)?;
        self.upscaler.copy(picture, &mut buffer, width.get() as usize);
        window.pre_present_notify();
        self.presented = true;
        buffer.present().map_err(failure)
    }
}

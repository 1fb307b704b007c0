//! Shows either renderer's frames in a window.

use super::lost_display;
use super::upscale::Upscaler;
use crate::host::Stopwatch;
use crate::rendering::{RendererStatus, SoftwareRenderer};
use crate::runner::Screen;
use crate::{Config, Error, Result, ViewportMode};
use emberloop_canvas::list::DisplayList;
#[cfg(native_gpu)]
use emberloop_render::gpu::GpuScreen;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

type PixelSurface = softbuffer::Surface<OwnedDisplayHandle, Arc<Window>>;

pub(super) struct WindowScreen {
    #[cfg(native_gpu)]
    gpu: crate::rendering::GpuSlot<GpuScreen>,
    /// Made when the CPU renderer first draws.
    pixels: Option<PixelSurface>,
    display: OwnedDisplayHandle,
    window: Arc<Window>,
    size: Option<(NonZeroU32, NonZeroU32)>,
    renderer: SoftwareRenderer,
    /// How to enlarge a frame that was rendered smaller than the window.
    smooth: bool,
    upscaler: Upscaler,
    stopwatch: Stopwatch,
    presented: bool,
}

fn failure(error: softbuffer::SoftBufferError) -> Error {
    lost_display(error.to_string())
}

impl WindowScreen {
    pub fn new(
        display: OwnedDisplayHandle,
        window: Arc<Window>,
        config: &Config,
        threads: usize,
    ) -> Result<Self> {
        #[cfg(not(native_gpu))]
        crate::rendering::check_without_gpu(config.renderer)?;
        let smooth = config.viewport != ViewportMode::WholePixel;
        let screen = Self {
            #[cfg(native_gpu)]
            gpu: {
                let (display, window) = (display.clone(), window.clone());
                let open =
                    move |adapter| GpuScreen::open(display.clone(), window.clone(), adapter, false);
                crate::rendering::GpuSlot::new(config.renderer, open)?
            },
            pixels: None,
            display,
            window,
            size: None,
            renderer: SoftwareRenderer::new(threads),
            smooth,
            upscaler: Upscaler::new(smooth),
            stopwatch: Stopwatch::start(),
            presented: false,
        };
        #[cfg(native_gpu)]
        screen.gpu.say_which(|screen| screen.renderer().gpu().name());
        Ok(screen)
    }

    pub fn set_size(&mut self, width: u32, height: u32) {
        self.size = NonZeroU32::new(width).zip(NonZeroU32::new(height));
    }

    /// The GPU's name, if one draws.
    pub fn adapter(&self) -> Option<String> {
        #[cfg(native_gpu)]
        if let Some(screen) = self.gpu.get() {
            return Some(screen.renderer().gpu().name());
        }
        None
    }

    /// Whether showing a frame waits for the display.
    pub fn waits_for_display(&self) -> bool {
        #[cfg(native_gpu)]
        if let Some(screen) = self.gpu.get() {
            return !screen.renderer().gpu().is_software();
        }
        false
    }

    /// Shows `list` if it has just been presented, and gives whether it was. The wait for the
    /// display is here, so that it does not count as the frame's work.
    #[cfg_attr(not(native_gpu), expect(unused_variables))]
    pub fn show(&mut self, list: &DisplayList) -> Result<bool> {
        #[cfg(native_gpu)]
        if let Some((width, height)) =
            self.size.filter(|_| self.presented && self.gpu.get().is_some())
        {
            self.window.pre_present_notify();
            let shown = self.gpu.with(|screen, is_new| {
                if is_new {
                    screen.render(list)?;
                }
                screen.show([width.get(), height.get()], self.smooth)
            });
            match shown {
                Some(shown) => self.presented = shown,
                None => self.present(list)?,
            }
        }
        Ok(std::mem::take(&mut self.presented))
    }
}

impl Screen for WindowScreen {
    fn stopwatch(&self) -> Duration {
        self.stopwatch.elapsed()
    }

    fn status(&self) -> RendererStatus {
        #[cfg(native_gpu)]
        if let Some(screen) = self.gpu.get() {
            return RendererStatus::of(screen.renderer());
        }
        self.renderer.status()
    }

    #[cfg(native_gpu)]
    fn lose_device(&mut self) {
        self.gpu.get().iter().for_each(|screen| screen.renderer().gpu().lose());
    }

    fn present(&mut self, list: &DisplayList) -> Result<()> {
        let Some((width, height)) = self.size else { return Ok(()) };
        self.presented = true;
        #[cfg(native_gpu)]
        if self.gpu.with(|screen, _| screen.render(list)).is_some() {
            return Ok(());
        }
        let surface = match &mut self.pixels {
            Some(surface) => surface,
            None => {
                let context = softbuffer::Context::new(self.display.clone()).map_err(failure)?;
                self.pixels
                    .insert(PixelSurface::new(&context, self.window.clone()).map_err(failure)?)
            }
        };
        surface.resize(width, height).map_err(failure)?;
        let picture = self.renderer.render(list);
        let mut buffer = surface.buffer_mut().map_err(failure)?;
        self.upscaler.copy(picture, &mut buffer, width.get() as usize);
        self.window.pre_present_notify();
        buffer.present().map_err(failure)
    }
}

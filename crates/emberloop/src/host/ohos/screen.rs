//! Shows either renderer's frames on a native window, for as long as there is one.

use super::window::NativeWindow;
use crate::host::Stopwatch;
use crate::rendering::{RendererStatus, SoftwareRenderer};
use crate::runner::Screen;
use crate::{Config, Renderer, Result};
use emberloop_canvas::list::DisplayList;
#[cfg(native_gpu)]
use emberloop_render::gpu::GpuScreen;
use std::time::Duration;

#[cfg_attr(not(native_gpu), expect(dead_code))]
pub(super) struct WindowScreen {
    #[cfg(native_gpu)]
    gpu: Option<crate::rendering::GpuSlot<GpuScreen>>,
    window: Option<NativeWindow>,
    choice: Renderer,
    is_transparent: bool,
    renderer: SoftwareRenderer,
    is_prepared_for_cpu: bool,
    stopwatch: Stopwatch,
    /// Whether the latest frame did not reach the display.
    pub has_missed: bool,
}

impl WindowScreen {
    pub fn new(config: &Config) -> Self {
        Self {
            #[cfg(native_gpu)]
            gpu: None,
            window: None,
            choice: config.renderer,
            is_transparent: config.is_transparent(),
            renderer: SoftwareRenderer::new(crate::host::default_threads()),
            is_prepared_for_cpu: false,
            stopwatch: Stopwatch::start(),
            has_missed: false,
        }
    }

    pub fn attach(&mut self, window: NativeWindow) -> Result<()> {
        self.detach();
        #[cfg(not(native_gpu))]
        crate::rendering::check_without_gpu(self.choice)?;
        #[cfg(native_gpu)]
        {
            let (target, transparent) = (window.clone(), self.is_transparent);
            let open = move |adapter| {
                super::tolerate(target.prepare_for_gpu());
                GpuScreen::open(target.clone(), target.clone(), adapter, transparent)
            };
            let slot = self.gpu.insert(crate::rendering::GpuSlot::new(self.choice, open)?);
            slot.say_which(|screen| screen.renderer().gpu().name());
            // Later surfaces are spared the search.
            self.choice = if slot.absence.is_some() { Renderer::Cpu } else { self.choice };
        }
        self.window = Some(window);
        Ok(())
    }

    /// Lets go of the window, and of all that was made for it.
    pub fn detach(&mut self) {
        #[cfg(native_gpu)]
        drop(self.gpu.take());
        (self.window, self.is_prepared_for_cpu) = (None, false);
    }

    /// The GPU's name, if one draws.
    pub fn adapter(&self) -> Option<String> {
        #[cfg(native_gpu)]
        if let Some(screen) = self.gpu.as_ref().and_then(|slot| slot.get()) {
            return Some(screen.renderer().gpu().name());
        }
        None
    }
}

impl Screen for WindowScreen {
    fn stopwatch(&self) -> Duration {
        self.stopwatch.elapsed()
    }

    fn status(&self) -> RendererStatus {
        #[cfg(native_gpu)]
        if let Some(screen) = self.gpu.as_ref().and_then(|slot| slot.get()) {
            return RendererStatus::of(screen.renderer());
        }
        self.renderer.status()
    }

    fn present(&mut self, list: &DisplayList) -> Result<()> {
        let Some(window) = &self.window else { return Ok(()) };
        #[cfg(native_gpu)]
        if let Some(shown) = self.gpu.as_mut().and_then(|slot| {
            slot.with(|screen, _| {
                let size = [list.width, list.height];
                // OpenGL takes its buffers' size from the window, and would leave a smaller frame
                // in a corner.
                super::tolerate(window.set_size(size));
                screen.render(list).and_then(|()| screen.show(size, false))
            })
        }) {
            self.has_missed = !shown;
            return Ok(());
        }
        let prepared = if self.is_prepared_for_cpu { Ok(()) } else { window.prepare_for_cpu() };
        self.is_prepared_for_cpu = prepared.is_ok();
        let pixmap = self.renderer.render(list);
        let outcome = prepared.and_then(|()| window.show(pixmap));
        // The next frame tries again, so a run of failures is told of once.
        if let Some(cause) = outcome.as_ref().err().filter(|_| !self.has_missed) {
            log::warn!("a frame was not shown: {cause}");
        }
        self.has_missed = outcome.is_err();
        Ok(())
    }
}

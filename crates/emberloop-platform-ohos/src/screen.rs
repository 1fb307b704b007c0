//! Shows either renderer's frames on a native window, for as long as there is one.

use crate::tolerate;
use crate::window::NativeWindow;
use emberloop_canvas::list::DisplayList;
use emberloop_core::Result;
use emberloop_platform::{
    Gpu, GpuSlot, RendererStatus, Screen, ScreenOptions, SoftwareRenderer, WindowGpu,
};
use std::time::{Duration, Instant};

/// An XComponent's surface. While there is none, frames go nowhere.
pub struct WindowScreen {
    /// The GPU is dropped before the window that it draws on.
    attached: Option<(GpuSlot<dyn WindowGpu>, NativeWindow)>,
    options: ScreenOptions,
    renderer: SoftwareRenderer,
    is_prepared_for_cpu: bool,
    stopwatch: Instant,
    has_missed: bool,
}

impl WindowScreen {
    pub(crate) fn new(options: ScreenOptions) -> Self {
        Self {
            attached: None,
            options,
            renderer: SoftwareRenderer::new(options.threads),
            is_prepared_for_cpu: false,
            stopwatch: Instant::now(),
            has_missed: false,
        }
    }

    pub(crate) fn attach(&mut self, window: NativeWindow) -> Result<()> {
        self.detach();
        let ScreenOptions { renderer, is_transparent, .. } = self.options;
        let target = window.clone();
        let prepare = move || _ = tolerate(target.prepare_for_gpu());
        let gpu =
            GpuSlot::for_window(renderer, window.clone(), window.clone(), is_transparent, prepare)?;
        self.attached = Some((gpu, window));
        Ok(())
    }

    /// Lets go of the window, and of all that was made for it.
    pub(crate) fn detach(&mut self) {
        (self.attached, self.is_prepared_for_cpu) = (None, false);
    }

    /// Whether the latest frame did not reach the display.
    pub fn has_missed(&self) -> bool {
        self.has_missed
    }

    fn gpu(&self) -> Option<&(dyn WindowGpu + 'static)> {
        self.attached.as_ref()?.0.get()
    }
}

impl Screen for WindowScreen {
    fn stopwatch(&self) -> Duration {
        self.stopwatch.elapsed()
    }

    fn status(&self) -> RendererStatus {
        self.gpu().map_or_else(|| self.renderer.status(), Gpu::status)
    }

    fn adapter(&self) -> Option<String> {
        self.gpu().map(Gpu::name)
    }

    fn present(&mut self, list: &DisplayList) -> Result<()> {
        let Some((gpu, window)) = &mut self.attached else { return Ok(()) };
        let shown = gpu.with(|gpu, _| {
            let size = [list.width, list.height];
            // OpenGL takes its buffers' size from the window, and would leave a smaller frame in a
            // corner.
            tolerate(window.set_size(size));
            gpu.render(list).and_then(|()| gpu.show(size, false))
        });
        if let Some(shown) = shown {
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

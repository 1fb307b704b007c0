//! Shows either renderer's frames in a window.

use crate::changes::Changes;
use crate::lost_display;
use emberloop_canvas::PixelRect;
use emberloop_canvas::list::DisplayList;
use emberloop_core::Result;
use emberloop_platform::{
    GpuSlot, RendererStatus, Screen, ScreenOptions, SoftwareRenderer, Upscaler, WindowGpu,
};
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::{Duration, Instant};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

/// Each changed area is a request to the window system.
const MOST_AREAS: usize = 16;

type PixelSurface = softbuffer::Surface<OwnedDisplayHandle, Arc<Window>>;

pub(super) struct WindowScreen {
    gpu: GpuSlot<dyn WindowGpu>,
    /// Made when the CPU renderer first draws.
    pixels: Option<PixelSurface>,
    display: OwnedDisplayHandle,
    window: Arc<Window>,
    size: Option<(NonZeroU32, NonZeroU32)>,
    renderer: SoftwareRenderer,
    /// How to enlarge a frame that was rendered smaller than the window.
    smooth: bool,
    upscaler: Upscaler,
    changes: Changes,
    stopwatch: Instant,
    presented: bool,
}

impl WindowScreen {
    pub fn new(
        display: OwnedDisplayHandle,
        window: Arc<Window>,
        options: ScreenOptions,
    ) -> Result<Self> {
        Ok(Self {
            gpu: GpuSlot::for_window(
                options.renderer,
                display.clone(),
                window.clone(),
                false,
                || {},
            )?,
            pixels: None,
            display,
            window,
            size: None,
            renderer: SoftwareRenderer::new(options.threads),
            smooth: options.is_smooth,
            upscaler: Upscaler::new(options.is_smooth),
            changes: Changes::default(),
            stopwatch: Instant::now(),
            presented: false,
        })
    }

    pub fn set_size(&mut self, width: u32, height: u32) {
        self.size = NonZeroU32::new(width).zip(NonZeroU32::new(height));
        self.invalidate();
    }

    /// Has the next frame presented whole.
    pub fn invalidate(&mut self) {
        self.changes.forget();
    }

    /// Whether showing a frame waits for the display.
    pub fn waits_for_display(&self) -> bool {
        self.gpu.get().is_some_and(|gpu| gpu.waits_for_display())
    }

    /// Shows `list` if it has just been presented, and gives whether it was. The wait for the
    /// display is here, so that it does not count as the frame's work.
    pub fn show(&mut self, list: &DisplayList) -> Result<bool> {
        if let Some((width, height)) =
            self.size.filter(|_| self.presented && self.gpu.get().is_some())
        {
            self.window.pre_present_notify();
            let shown = self.gpu.with(|gpu, is_new| {
                if is_new {
                    gpu.render(list)?;
                }
                gpu.show([width.get(), height.get()], self.smooth)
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
        self.gpu.get().map_or_else(|| self.renderer.status(), |gpu| gpu.status())
    }

    fn adapter(&self) -> Option<String> {
        self.gpu.get().map(|gpu| gpu.name())
    }

    fn lose_device(&mut self) {
        self.gpu.get().inspect(|gpu| gpu.lose());
    }

    fn present(&mut self, list: &DisplayList) -> Result<()> {
        let Some((width, height)) = self.size else { return Ok(()) };
        self.presented = true;
        if self.gpu.with(|gpu, _| gpu.render(list)).is_some() {
            return Ok(());
        }
        let surface = match &mut self.pixels {
            Some(surface) => surface,
            None => {
                let context =
                    softbuffer::Context::new(self.display.clone()).map_err(lost_display)?;
                self.pixels
                    .insert(PixelSurface::new(&context, self.window.clone()).map_err(lost_display)?)
            }
        };
        surface.resize(width, height).map_err(lost_display)?;
        let (picture, changed) = self.renderer.render_areas(list, MOST_AREAS);
        let window = PixelRect::of_size(width.get(), height.get());
        let changed =
            changed.into_iter().map(|area| Upscaler::reach(area, picture, window)).collect();
        let mut buffer = surface.buffer_mut().map_err(lost_display)?;
        let [written, presented] =
            self.changes.add(changed, window, buffer.age(), self.stopwatch.elapsed());
        for area in written {
            self.upscaler.copy(picture, &mut buffer, width.get() as usize, area);
        }
        let damage = presented.into_iter().filter_map(|area| {
            let (width, height) = (NonZeroU32::new(area.width())?, NonZeroU32::new(area.height())?);
            Some(softbuffer::Rect { x: area.left as u32, y: area.top as u32, width, height })
        });
        self.window.pre_present_notify();
        buffer.present_with_damage(&Vec::from_iter(damage)).map_err(lost_display)
    }
}

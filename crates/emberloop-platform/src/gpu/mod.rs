//! Opening a GPU as a [`Renderer`] asks, and opening it again when it is lost.

#[cfg_attr(any(not(feature = "gpu"), target_arch = "wasm32"), path = "absent.rs")]
mod native;

use crate::{Renderer, RendererStatus};
use emberloop_canvas::{Pixmap, list::DisplayList};
use emberloop_core::{Error, Result, missing_feature};
use raw_window_handle::{HasDisplayHandle, HasWindowHandle};
use std::fmt::Debug;

/// A GPU that fails this many times with no good frame between is given up for the CPU.
const MAX_FAILURES: u32 = 3;

/// The GPU renderer on one device. After an error, drop it and open another.
pub trait Gpu {
    /// What it can do, and what its latest frame took.
    fn status(&self) -> RendererStatus;
    /// The name of the device and its interface.
    fn name(&self) -> String;
    /// Loses the device, as a driver reset would.
    fn lose(&self);
    /// Renders a frame, and keeps it on the device.
    fn render(&mut self, list: &DisplayList) -> Result<()>;
}

/// One that draws on a window.
pub trait WindowGpu: Gpu {
    /// Whether showing a frame waits for the display.
    fn waits_for_display(&self) -> bool;
    /// Stretches the latest frame over a window of `size` pixels, and gives whether it was shown.
    fn show(&mut self, size: [u32; 2], smooth: bool) -> Result<bool>;
}

/// One whose frames are read back.
pub(crate) trait OffscreenGpu: Gpu {
    fn read_frame(&mut self) -> Result<Pixmap>;
}

/// It gives nothing in a build that has no way to a GPU.
type Open<T> = Box<dyn Fn() -> Result<Option<Box<T>>>>;

/// A GPU, or nothing where the CPU renderer is to draw.
pub struct GpuSlot<T: ?Sized> {
    opened: Option<Box<T>>,
    open: Open<T>,
    /// Why `Auto` found none.
    absence: Option<Error>,
}

impl GpuSlot<dyn WindowGpu> {
    /// For a window of `display`, with a note in the log of what draws. `prepare` is called before
    /// each attempt to open a device.
    pub fn for_window(
        choice: Renderer,
        display: impl HasDisplayHandle + Debug + Clone + Send + Sync + 'static,
        window: impl HasWindowHandle + HasDisplayHandle + Clone + Send + Sync + 'static,
        transparent: bool,
        prepare: impl Fn() + 'static,
    ) -> Result<Self> {
        let open = move || native::on_window(choice, &display, &window, transparent, &prepare);
        let slot = Self::new(choice, Box::new(open))?;
        match (&slot.opened, &slot.absence) {
            (Some(gpu), _) => log::info!("drawing on the GPU: {}", gpu.name()),
            (None, Some(cause)) => log::info!("drawing on the CPU: {cause}"),
            (None, None) => {}
        }
        Ok(slot)
    }
}

impl GpuSlot<dyn OffscreenGpu> {
    pub(crate) fn offscreen(choice: Renderer) -> Result<Self> {
        Self::new(choice, Box::new(move || native::offscreen(choice)))
    }
}

impl<T: ?Sized> GpuSlot<T> {
    fn new(choice: Renderer, open: Open<T>) -> Result<Self> {
        let (opened, absence) = match (choice, (choice != Renderer::Cpu).then(&open)) {
            (Renderer::Gpu, Some(Ok(None))) => {
                return Err(missing_feature("the GPU renderer", "gpu"));
            }
            (Renderer::Gpu, Some(Err(cause))) => {
                return Err(Error::new(format!(
                    "the GPU renderer cannot start: {cause}; the `auto` renderer falls back to the CPU"
                )));
            }
            (_, Some(Ok(opened))) => (opened, None),
            (_, Some(Err(cause))) => (None, Some(cause)),
            (_, None) => (None, None),
        };
        Ok(Self { opened, open, absence })
    }

    /// The GPU, if one draws.
    pub fn get(&self) -> Option<&T> {
        self.opened.as_deref()
    }

    /// Does `work`, on a new device if this one fails; the flag says that it is new. It gives `None`
    /// if there is no GPU, or none any more.
    pub fn with<R>(&mut self, mut work: impl FnMut(&mut T, bool) -> Result<R>) -> Option<R> {
        for failures in 1..=MAX_FAILURES {
            let error = match work(self.opened.as_mut()?, failures > 1) {
                Ok(result) => return Some(result),
                Err(error) => error,
            };
            // A window takes only one surface at a time.
            self.opened = None;
            if failures < MAX_FAILURES {
                self.opened = (self.open)().ok().flatten();
            }
            let next = if self.opened.is_some() {
                "it has been opened again"
            } else {
                "the CPU draws from here on"
            };
            log::warn!("{error}; {next}");
        }
        None
    }
}

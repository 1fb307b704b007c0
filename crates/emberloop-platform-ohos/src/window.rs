//! A native window, and writing pixels to its buffers.

use super::{checked, tolerate};
use emberloop_canvas::Pixmap;
use ohos_sys::native_window::*;
use raw_window_handle::{
    DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, OhosNdkWindowHandle,
    WindowHandle,
};
use std::ffi::{c_int, c_void};
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd};
use std::ptr::null_mut;

const RGBA_8888: i32 = 12;
/// The bits of a buffer's usage that say the processor reads and writes it.
const CPU_ACCESS: u64 = 0b11;
/// The bit for memory that the display can reach.
const DMA: u64 = 0b1000;
/// The status of a window whose component has gone, which ends the error of `checked`.
const NO_CONSUMER: &str = " 41202000";
/// A display that holds its buffers for longer than this has hung, and the frame is given up. The
/// UI thread may be waiting, and the system's own 3 s is when its watchdog calls an app frozen.
const PATIENCE_MILLISECONDS: c_int = 1000;

/// Sets or gets a property of a `NativeWindow`'s buffers.
macro_rules! operate {
    ($window:expr, $operation:ident($($argument:expr),*)) => {
        // SAFETY: the window is alive, and each operation is given the arguments that it reads.
        checked(concat!("the window's ", stringify!($operation)), unsafe {
            OH_NativeWindow_NativeWindowHandleOpt(
                $window.0.cast(),
                NativeWindowOperation::$operation as c_int,
                $($argument),*
            )
        })
    };
}

#[derive(Clone, Debug)]
pub(super) struct NativeWindow(*mut c_void);

// SAFETY: a window may be drawn on from any thread, and only its view's does.
unsafe impl Send for NativeWindow {}
// SAFETY: as above.
unsafe impl Sync for NativeWindow {}

impl NativeWindow {
    /// # Safety
    /// `window` is not null, and outlives this and every clone.
    pub unsafe fn new(window: *mut c_void) -> Self {
        Self(window)
    }

    /// Gives later buffers this size, and the system stretches them over the surface. ArkUI puts back
    /// the surface's own size whenever that changes, so every frame needs this.
    pub fn set_size(&self, [width, height]: [u32; 2]) -> Result<(), String> {
        operate!(self, SET_BUFFER_GEOMETRY(width as i32, height as i32))
    }

    /// Makes later buffers fit for [`show`](Self::show).
    pub fn prepare_for_cpu(&self) -> Result<(), String> {
        operate!(self, SET_FORMAT(RGBA_8888))?;
        operate!(self, SET_USAGE(CPU_ACCESS | DMA))?;
        operate!(self, SET_TIMEOUT(PATIENCE_MILLISECONDS))
    }

    /// Buffers are readable by the processor by default, which rules out the compressed layout that
    /// saves a GPU bandwidth.
    pub fn prepare_for_gpu(&self) -> Result<(), String> {
        let mut usage = 0u64;
        operate!(self, GET_USAGE(&raw mut usage))?;
        operate!(self, SET_USAGE(usage & !CPU_ACCESS))
    }

    /// Shows a frame. Nothing of the buffer is kept, since hiding the surface frees them all.
    pub fn show(&self, pixmap: &Pixmap) -> Result<(), String> {
        let [width, height] = [pixmap.width(), pixmap.height()];
        // The UI thread can change the size between our setting it and getting a buffer.
        for _ in 0..2 {
            self.set_size([width, height])?;
            if self.show_in_next_buffer(pixmap)? {
                return Ok(());
            }
        }
        Err(format!("the system gives no buffer of {width}x{height}"))
    }

    /// Gives false if that buffer has another size.
    fn show_in_next_buffer(&self, pixmap: &Pixmap) -> Result<bool, String> {
        let (window, mut buffer, mut fence) = (self.0.cast(), null_mut(), -1);
        // SAFETY: the window is alive.
        checked("requesting a buffer", unsafe {
            OH_NativeWindow_NativeWindowRequestBuffer(window, &raw mut buffer, &raw mut fence)
        })?;
        let _kept = KeptBuffer::new(buffer);
        // SAFETY: the fence is ours to close.
        let fence = (fence >= 0).then(|| unsafe { OwnedFd::from_raw_fd(fence) });
        // SAFETY: the buffer is ours until it is flushed or aborted, and its handle lives as long.
        let handle = unsafe { OH_NativeWindow_GetBufferHandleFromNative(buffer).as_ref() };
        let shown = handle.ok_or_else(|| "a buffer has no handle".to_owned()).and_then(|handle| {
            if [handle.width, handle.height] != [pixmap.width() as i32, pixmap.height() as i32] {
                return Ok(false);
            }
            let mut mapping = Mapping::new(handle)?;
            fence.map_or(Ok(()), wait_for)?;
            let row_bytes = 4 * pixmap.width() as usize;
            let rows = bytemuck::cast_slice::<u32, u8>(pixmap.pixels()).chunks(row_bytes);
            mapping
                .bytes()
                .chunks_mut(handle.stride as usize)
                .zip(rows)
                .for_each(|(to, from)| to[..row_bytes].copy_from_slice(from));
            let all = Region { rects: null_mut(), rectNumber: 0 };
            // SAFETY: the buffer is this window's, and the processor has finished with it.
            checked("flushing a buffer", unsafe {
                OH_NativeWindow_NativeWindowFlushBuffer(window, buffer, -1, all)
            })
            .map(|()| true)
        });
        if shown != Ok(true) {
            // SAFETY: the buffer is this window's, and has not been flushed.
            tolerate(checked("aborting a buffer", unsafe {
                OH_NativeWindow_NativeWindowAbortBuffer(window, buffer)
            }));
        }
        shown
    }
}

/// A reference to the window of an XComponent that names no library. It may outlive the component,
/// and then shows nothing.
pub struct SharedWindow(NativeWindow);

impl SharedWindow {
    /// Call it in `onSurfaceCreated`: the system finds the window without holding it.
    pub fn open(surface_id: u64) -> Result<Self, String> {
        let mut window = null_mut();
        // SAFETY: the pointer outlives the call.
        checked("finding the surface's window", unsafe {
            OH_NativeWindow_CreateNativeWindowFromSurfaceId(surface_id, &raw mut window)
        })?;
        let window = Self(NativeWindow(window.cast()));
        window.0.prepare_for_cpu().map(|()| window)
    }

    /// Shows a frame, unless the component has gone.
    pub fn show(&self, pixmap: &Pixmap) -> Result<(), String> {
        match self.0.show(pixmap) {
            Err(cause) if cause.ends_with(NO_CONSUMER) => Ok(()),
            outcome => outcome,
        }
    }
}

impl Drop for SharedWindow {
    fn drop(&mut self) {
        // SAFETY: this gives up the one reference that `open` took.
        unsafe { OH_NativeWindow_DestroyNativeWindow(self.0.0.cast()) };
    }
}

/// A request gives no reference, and the UI thread can drop the window's own as an app is hidden.
struct KeptBuffer(*mut c_void);

impl KeptBuffer {
    fn new<T>(buffer: *mut T) -> Option<Self> {
        // SAFETY: the buffer has just been requested.
        let status = unsafe { OH_NativeWindow_NativeObjectReference(buffer.cast()) };
        tolerate(checked("keeping a buffer", status)).map(|()| Self(buffer.cast()))
    }
}

impl Drop for KeptBuffer {
    fn drop(&mut self) {
        // SAFETY: this gives up the one reference that `new` took.
        unsafe { OH_NativeWindow_NativeObjectUnreference(self.0) };
    }
}

/// Waits until the display has finished reading a buffer.
fn wait_for(fence: OwnedFd) -> Result<(), String> {
    let mut waited = libc::pollfd { fd: fence.as_raw_fd(), events: libc::POLLIN, revents: 0 };
    loop {
        // SAFETY: it is given one entry, which outlives the call.
        let ready = unsafe { libc::poll(&raw mut waited, 1, PATIENCE_MILLISECONDS) };
        match (ready, io::Error::last_os_error()) {
            (1.., _) => return Ok(()),
            (0, _) => return Err("the display did not release a buffer".into()),
            (_, error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::Interrupted | io::ErrorKind::WouldBlock
                ) => {}
            (_, error) => return Err(format!("cannot wait for a buffer: {error}")),
        }
    }
}

struct Mapping(*mut c_void, usize);

impl Mapping {
    fn new(handle: &BufferHandle) -> Result<Self, String> {
        let [width, height, stride, size] =
            [handle.width, handle.height, handle.stride, handle.size].map(i64::from);
        if handle.format != RGBA_8888 || stride < 4 * width || size < stride * height {
            return Err(format!(
                "a buffer of {width}x{height} has the format {}, {stride} bytes a row and {size} in all",
                handle.format
            ));
        }
        let access = libc::PROT_READ | libc::PROT_WRITE;
        // Every page is about to be written, and a fault for each would take longer than that.
        let flags = libc::MAP_SHARED | libc::MAP_POPULATE;
        // SAFETY: the system picks the address, so nothing of ours is mapped over.
        match unsafe { libc::mmap(null_mut(), size as usize, access, flags, handle.fd, 0) } {
            libc::MAP_FAILED => Err(format!("cannot map a buffer: {}", io::Error::last_os_error())),
            address => Ok(Self(address, size as usize)),
        }
    }

    fn bytes(&mut self) -> &mut [u8] {
        // SAFETY: that much is mapped, and once its fence has passed nothing else touches it.
        unsafe { std::slice::from_raw_parts_mut(self.0.cast(), self.1) }
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: this is the very range that was mapped, and no reference to it is left.
        tolerate(checked("unmapping a buffer", unsafe { libc::munmap(self.0, self.1) }));
    }
}

impl HasWindowHandle for NativeWindow {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        let window = std::ptr::NonNull::new(self.0).ok_or(HandleError::Unavailable)?;
        // SAFETY: the window outlives `self`.
        Ok(unsafe { WindowHandle::borrow_raw(OhosNdkWindowHandle::new(window).into()) })
    }
}

impl HasDisplayHandle for NativeWindow {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        Ok(DisplayHandle::ohos())
    }
}

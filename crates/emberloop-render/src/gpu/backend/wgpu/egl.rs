//! Presenting through EGL, with its failures.
//!
//! EGL tells of a lost surface only when buffers are swapped, and `wgpu::Queue::present` drops that
//! status. Other interfaces give it again with the next texture. So this presents one layer down.
#![expect(unsafe_code, reason = "only wgpu's backend layer returns the outcome of a swap")]

use wgpu::hal::{self, Queue as _, api::Gles};

/// Shows what has been submitted to `output`, which `surface` gave. It does nothing, and gives
/// `None`, unless both are OpenGL's. Otherwise `output` is then only to be dropped.
pub(super) fn present(
    queue: &wgpu::Queue,
    surface: &wgpu::Surface,
    output: &wgpu::SurfaceTexture,
) -> Option<Result<(), hal::SurfaceError>> {
    // SAFETY: neither is destroyed here.
    let (queue, surface) = unsafe { (queue.as_hal::<Gles>()?, surface.as_hal::<Gles>()?) };
    let texture = hal::gles::Texture::default_framebuffer(output.texture.format());
    // SAFETY: `output` shows that the surface is configured and its texture acquired, and a screen
    // and its queue stay on one thread. That texture is the surface's one renderbuffer, which the
    // backend finds by itself: it ignores `texture`, and discarding `output` does nothing.
    Some(unsafe { queue.present(&surface, texture, &[]) })
}

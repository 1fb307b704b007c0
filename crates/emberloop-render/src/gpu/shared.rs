//! Many canvases on one WebGL2 context, since a page may have only a few of those.

use super::backend::webgl;
use super::device::Link;
use super::textures::Picture;
use super::{Gpu, GpuError, GpuRenderer};
use emberloop_canvas::list::DisplayList;
use emberloop_canvas::{PixelRect, Pixmap};
use web_sys::wasm_bindgen::JsValue;

/// One canvas's pixels, on the GPU, and whether they are known to be opaque.
pub struct GpuPixels(Picture, bool);

/// A renderer that draws on any number of [`GpuPixels`]. After an error, drop it and open another.
pub struct SharedRenderer {
    renderer: GpuRenderer,
    context: webgl::Context,
}

impl SharedRenderer {
    /// Takes the WebGL2 context of a canvas element or an `OffscreenCanvas`.
    pub fn open(canvas: &JsValue) -> Result<Self, GpuError> {
        let gpu = Gpu::webgl(canvas)?;
        let Link::WebGl(context) = gpu.link.clone() else {
            return Err(super::device::no_adapter());
        };
        Ok(Self { renderer: GpuRenderer::new(gpu), context })
    }

    /// The device.
    pub fn gpu(&self) -> &Gpu {
        self.renderer.gpu()
    }

    /// Transparent pixels, as many as `area` has.
    pub fn new_pixels(&self, area: PixelRect) -> Result<GpuPixels, GpuError> {
        self.gpu().check_size(area.width(), area.height())?;
        Ok(GpuPixels(self.renderer.encoder.new_picture(area), false))
    }

    /// Replaces the part of `pixels` whose top left corner is `at`. It must lie within them.
    pub fn write(&mut self, pixels: &mut GpuPixels, at: [u32; 2], part: &Pixmap) {
        pixels.1 = false;
        self.renderer.encoder.write_pixels(&pixels.0, 0, at, part);
    }

    /// Draws the commands of `list` over `pixels`, which have its size.
    pub fn draw(&mut self, list: &DisplayList, pixels: &mut GpuPixels) -> Result<(), GpuError> {
        self.renderer.frame = Some((pixels.0.clone(), pixels.1));
        let outcome = self.renderer.draw_frame(list, true);
        pixels.1 = self.renderer.frame.take().is_some_and(|(_, is_opaque)| is_opaque);
        outcome
    }

    /// Waits for the GPU, and gives an area that lies within `pixels`.
    pub fn read(&self, pixels: &GpuPixels, area: PixelRect) -> Pixmap {
        webgl::read(&self.context, &pixels.0.texture, area)
    }

    /// Copies `pixels` to the top left of the context's own canvas.
    pub fn show(&self, pixels: &GpuPixels) {
        webgl::blit(&self.context, &pixels.0.texture);
    }
}

//! Many canvases on one WebGL2 context, since a page may have only a few of those.

use super::backend::webgl;
use super::device::Link;
use super::planner::Target;
use super::textures::Picture;
use super::{Gpu, GpuError, GpuRenderer};
use crate::placement::Placement;
use emberloop_canvas::list::{Background, DisplayList};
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
        #[cfg_attr(not(feature = "gpu"), expect(clippy::infallible_destructuring_match))]
        let context = match gpu.link.clone() {
            Link::WebGl(context) => context,
            #[cfg(feature = "gpu")]
            Link::Wgpu(_) => return Err(super::device::no_adapter()),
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
        let renderer = &mut self.renderer;
        renderer.begin_frame(list)?;
        let place = Placement::of_frame(list.bounds(), renderer.gpu().max_side());
        renderer.targets.push(Target::new(pixels.0.clone(), place));
        renderer.target().keep_pixels(pixels.1);
        // Clearing costs a GPU next to nothing, and spares one with tiles from loading the old pixels.
        let mut commands = &list.commands[..];
        while let Some(color) = commands.first().and_then(|first| place.as_background(list, first))
        {
            let view = place.bounds;
            renderer.draw_background(Background { keep_pixels: false, view, color, bars: color });
            commands = &commands[1..];
        }
        commands.iter().for_each(|command| renderer.draw(list, command));
        renderer.submit();
        pixels.1 = renderer.targets.pop().is_some_and(|target| target.is_opaque);
        renderer.gpu().check()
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

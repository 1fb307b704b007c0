//! The GPU renderer on a window or a canvas element.

use super::backend::PipelineKey;
use super::backend::wgpu::surface::Surface;
use super::blend::Blend;
use super::device::{Link, no_adapter};
use super::programs::Program;
use super::{Adapter, Gpu, GpuError, GpuRenderer};
use emberloop_canvas::list::DisplayList;
#[cfg(target_arch = "wasm32")]
use web_sys::wasm_bindgen::{JsCast, JsValue};

/// A renderer with a surface to show its frames on. After an error, drop it and open another.
pub struct GpuScreen {
    /// WebGL needs none. It is dropped before the device that it was configured with.
    surface: Option<Surface>,
    renderer: GpuRenderer,
}

impl GpuScreen {
    fn new(
        gpu: Gpu,
        surface: Option<wgpu::Surface<'static>>,
        transparent: bool,
    ) -> Result<Self, GpuError> {
        let unusable = || GpuError(format!("{} cannot draw on this surface", gpu.name()));
        let surface = match (&gpu.link, surface) {
            (Link::Wgpu(device), Some(surface)) => {
                Some(Surface::new(device, surface, transparent).ok_or_else(unusable)?)
            }
            _ => None,
        };
        let mut renderer = GpuRenderer::new(gpu);
        // Nearly every game uses these, and its first explosion should not stutter.
        let usual = [Program::Shapes, Program::Discs, Program::Quads, Program::Sprites];
        let dots = renderer.encoder.backend.largest_dot().map(|_| Program::Dots);
        for program in usual.into_iter().chain(dots) {
            for blend in [Blend::OVER, Blend::ADD] {
                renderer.encoder.backend.warm_up(PipelineKey { program, blend, is_masked: false });
            }
        }
        renderer.gpu().check()?;
        Ok(Self { surface, renderer })
    }

    /// Opens the best adapter that can draw on a window of `display`.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn open(
        display: impl wgpu::wgt::WgpuHasDisplayHandle + Clone,
        window: impl Into<wgpu::SurfaceTarget<'static>> + Clone,
        wanted: Adapter,
        transparent: bool,
    ) -> Result<Self, GpuError> {
        let descriptor =
            || wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display.clone()));
        super::device::try_backends(wanted, descriptor, |instance| {
            let surface = instance.create_surface(window.clone()).map_err(|_| no_adapter())?;
            let gpu = pollster::block_on(Gpu::request(&instance, Some(&surface), wanted))?;
            Self::new(gpu, Some(surface), transparent)
        })
    }

    /// Opens WebGPU, or else WebGL2, on a canvas element or an `OffscreenCanvas`.
    #[cfg(target_arch = "wasm32")]
    pub async fn on_canvas(
        canvas: JsValue,
        webgpu: bool,
        transparent: bool,
    ) -> Result<Self, GpuError> {
        if !webgpu {
            return Self::new(Gpu::webgl(&canvas)?, None, transparent);
        }
        // A canvas keeps the first kind of context that it is asked for, so that is put off.
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let gpu = Gpu::request(&instance, None, Adapter::Any).await?;
        let target = match canvas.dyn_into() {
            Ok(element) => wgpu::SurfaceTarget::Canvas(element),
            Err(other) => wgpu::SurfaceTarget::OffscreenCanvas(other.unchecked_into()),
        };
        Self::new(
            gpu,
            Some(instance.create_surface(target).map_err(|_| no_adapter())?),
            transparent,
        )
    }

    /// The renderer.
    pub fn renderer(&self) -> &GpuRenderer {
        &self.renderer
    }

    /// Sends a frame to the GPU, for [`show`](Self::show).
    pub fn render(&mut self, list: &DisplayList) -> Result<(), GpuError> {
        self.renderer.render(list)
    }

    /// Stretches the latest frame over a surface of `size` pixels at the display's next refresh,
    /// which this may wait for. It gives false if the surface takes no frame just now.
    pub fn show(&mut self, size: [u32; 2], smooth: bool) -> Result<bool, GpuError> {
        let GpuRenderer { frame: Some((frame, _)), encoder, .. } = &mut self.renderer else {
            return Ok(false);
        };
        #[cfg(target_arch = "wasm32")]
        if let Link::WebGl(context) = &encoder.gpu.link {
            super::backend::webgl::show(context, &frame.texture);
        }
        let size = size.map(|side| side.clamp(1, encoder.gpu.max_side()));
        let shown = self
            .surface
            .as_mut()
            .map_or(Ok(true), |surface| surface.show(encoder, frame.clone(), size, smooth))?;
        encoder.gpu.check().map(|()| shown)
    }
}

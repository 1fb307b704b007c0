//! A window or a canvas element that wgpu presents to.

use super::{Device, RawTexture};
use crate::gpu::GpuError;
use crate::gpu::backend::Texture;
use crate::gpu::effects::copying;
use crate::gpu::encoder::Encoder;
use crate::gpu::textures::Picture;
use emberloop_canvas::PixelRect;
use emberloop_core::Vec2;
use std::rc::Rc;
use wgpu::{CompositeAlphaMode, CurrentSurfaceTexture};

pub(in crate::gpu) struct Surface {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
}

impl Surface {
    /// `None` if the device cannot draw on it.
    pub fn new(
        device: &Device,
        surface: wgpu::Surface<'static>,
        transparent: bool,
    ) -> Option<Self> {
        let (offered, mut config) = (
            surface.get_capabilities(&device.adapter),
            surface.get_default_config(&device.adapter, 1, 1)?,
        );
        // Colours are blended as they are stored, so a format that converts them is second best.
        let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
        config.format =
            offered.formats.into_iter().find(|f| plain.contains(f)).unwrap_or(config.format);
        let see_through = [CompositeAlphaMode::PreMultiplied, CompositeAlphaMode::Inherit];
        // WebGPU always has the first, though wgpu does not list it.
        let found = see_through
            .into_iter()
            .find(|mode| cfg!(target_arch = "wasm32") || offered.alpha_modes.contains(mode));
        config.alpha_mode = found.filter(|_| transparent).unwrap_or(config.alpha_mode);
        config.present_mode = wgpu::PresentMode::Fifo;
        Some(Self { surface, config, is_configured: false })
    }

    pub fn show(
        &mut self,
        encoder: &mut Encoder,
        frame: Picture,
        size: [u32; 2],
        smooth: bool,
    ) -> Result<bool, GpuError> {
        self.is_configured &= [self.config.width, self.config.height] == size;
        [self.config.width, self.config.height] = size;
        let Some(output) = self.acquire(encoder)? else { return Ok(false) };

        let raw = Box::new(RawTexture {
            view: output.texture.create_view(&Default::default()),
            binding: None,
        });
        let target = Picture::within(Rc::new(Texture { size, raw }), PixelRect::EVERYWHERE);
        let scale = frame.size / target.size;
        let mut call =
            copying(frame.clone(), frame.bounds(), scale, Vec2::ZERO, smooth && scale != Vec2::ONE);
        call.uniforms.values[2][0] = self.config.format.has_srgb_suffix().into();
        encoder.pass(&target, Some(0), [call]);
        encoder.stats.draw_calls -= 1;
        encoder.submit();
        let queue = &encoder.wgpu().queue;
        #[cfg(target_os = "linux")]
        if let Some(outcome) = super::egl::present(queue, &self.surface, &output) {
            return outcome.map(|()| true).map_err(|_| lost());
        }
        queue.present(output);
        Ok(true)
    }

    fn acquire(&mut self, encoder: &mut Encoder) -> Result<Option<wgpu::SurfaceTexture>, GpuError> {
        for _ in 0..2 {
            if !std::mem::replace(&mut self.is_configured, true) {
                self.surface.configure(&encoder.wgpu().device, &self.config);
            }
            encoder.gpu.check()?;
            match self.surface.get_current_texture() {
                CurrentSurfaceTexture::Success(output)
                | CurrentSurfaceTexture::Suboptimal(output) => {
                    return Ok(Some(output));
                }
                CurrentSurfaceTexture::Outdated => self.is_configured = false,
                CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => break,
                CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                    return Err(lost());
                }
            }
        }
        Ok(None)
    }
}

fn lost() -> GpuError {
    GpuError("the GPU's surface was lost".into())
}

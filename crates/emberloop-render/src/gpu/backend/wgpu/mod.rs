//! The backend on wgpu: Vulkan, Metal, Direct3D, OpenGL and WebGPU.

mod custom;
#[cfg(target_os = "linux")]
mod egl;
pub(in crate::gpu) mod particles;
mod pipelines;
#[cfg(not(target_arch = "wasm32"))]
mod readback;
pub(in crate::gpu) mod surface;

use super::{
    Backend, Buffer, BufferUse, DrawCall, PipelineKey, Shading, Span, Texture, TextureUse, own,
};
use crate::gpu::encoder::Encoder;
use emberloop_canvas::PixelRect;
use emberloop_canvas::list::ShaderProgram;
use pipelines::{FORMAT, Pipelines, bind, part_of};
use std::any::Any;
use std::collections::HashMap;
use std::sync::Arc;
use wgpu::BindingResource::{Sampler, TextureView};

#[derive(Clone)]
pub(in crate::gpu) struct Device {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

struct RawTexture {
    view: wgpu::TextureView,
    /// As a source or a backdrop, if it can be one.
    binding: Option<wgpu::BindGroup>,
}

pub(in crate::gpu) struct WgpuBackend {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipelines: Pipelines,
    shaders: custom::ShaderCache,
    clamped: wgpu::Sampler,
    /// For each buffer of uniforms with a texture of records.
    call_bindings: HashMap<(wgpu::Buffer, wgpu::TextureView), wgpu::BindGroup>,
    pass: Option<OpenPass>,
    commands: Option<wgpu::CommandEncoder>,
    /// The last submission of this frame and of the one before.
    submissions: [Option<wgpu::SubmissionIndex>; 2],
}

struct OpenPass {
    pass: wgpu::RenderPass<'static>,
    format: wgpu::TextureFormat,
    key: Option<PipelineKey>,
}

impl Texture {
    fn view(&self) -> &wgpu::TextureView {
        &own::<RawTexture>(&*self.raw).view
    }

    fn at(&self, area: PixelRect) -> wgpu::TexelCopyTextureInfo<'_> {
        let origin = wgpu::Origin3d { x: area.left as u32, y: area.top as u32, z: 0 };
        wgpu::TexelCopyTextureInfo { origin, ..self.view().texture().as_image_copy() }
    }
}

impl Span {
    fn raw(&self) -> &wgpu::Buffer {
        own(&*self.buffer.raw)
    }
}

impl Encoder {
    /// The backend, for what only wgpu is asked to do.
    fn wgpu(&mut self) -> &mut WgpuBackend {
        (&mut *self.backend as &mut dyn Any).downcast_mut().expect("the device is wgpu's")
    }
}

impl WgpuBackend {
    pub fn new(Device { device, queue, .. }: Device) -> Self {
        Self {
            pipelines: Pipelines::new(&device),
            shaders: custom::ShaderCache::new(&device),
            clamped: sampler(&device, wgpu::AddressMode::ClampToEdge),
            call_bindings: HashMap::new(),
            pass: None,
            commands: None,
            submissions: [None, None],
            device,
            queue,
        }
    }

    /// The encoder, with no pass open.
    fn commands(&mut self) -> &mut wgpu::CommandEncoder {
        self.pass = None;
        self.commands.get_or_insert_with(|| self.device.create_command_encoder(&Default::default()))
    }

    fn raw_buffer(&self, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size,
            usage,
            mapped_at_creation: false,
        })
    }
}

impl Backend for WgpuBackend {
    fn new_texture(&self, size: [u32; 2], purpose: TextureUse) -> Texture {
        use wgpu::TextureUsages as Usage;
        let (format, usage) = match purpose {
            TextureUse::Image(_) => (FORMAT, Usage::empty()),
            TextureUse::Surface => (FORMAT, Usage::RENDER_ATTACHMENT | Usage::COPY_SRC),
            TextureUse::Records => (wgpu::TextureFormat::Rgba32Uint, Usage::empty()),
        };
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: extent(PixelRect::of_size(size[0], size[1])),
            mip_level_count: purpose.levels(),
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | Usage::TEXTURE_BINDING | Usage::COPY_DST,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let view = texture.create_view(&Default::default());
        let binding = (format == FORMAT)
            .then(|| bind(&self.device, &self.pipelines.texture_layout, [TextureView(&view)]));
        Texture { size, raw: Box::new(RawTexture { view, binding }) }
    }

    fn new_buffer(&self, size: u64, purpose: BufferUse) -> Buffer {
        use wgpu::BufferUsages as Usage;
        let usage = match purpose {
            BufferUse::Instances => Usage::VERTEX | Usage::COPY_DST,
            BufferUse::Uniforms => Usage::UNIFORM | Usage::COPY_DST,
            BufferUse::Storage => Usage::STORAGE | Usage::COPY_DST,
            BufferUse::ComputedInstances => Usage::STORAGE | Usage::VERTEX,
        };
        Buffer { size, raw: Box::new(self.raw_buffer(size, usage)) }
    }

    fn write_texture(&self, texture: &Texture, mip_level: u32, area: PixelRect, bytes: &[u8]) {
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(bytes.len() as u32 / area.height()),
            ..Default::default()
        };
        let place = wgpu::TexelCopyTextureInfo { mip_level, ..texture.at(area) };
        self.queue.write_texture(place, bytes, layout, extent(area));
    }

    fn write_buffer(&self, buffer: &Buffer, bytes: &[u8]) {
        self.queue.write_buffer(own(&*buffer.raw), 0, bytes);
    }

    fn warm_up(&mut self, key: PipelineKey) {
        self.pipelines.get(key, FORMAT);
    }

    fn prepare_shader(&mut self, program: &Arc<ShaderProgram>) -> Result<bool, String> {
        self.shaders.prepare(&self.device, program)
    }

    fn begin_frame(&mut self) {
        self.shaders.forget_dropped();
        if self.call_bindings.len() > 16 {
            self.call_bindings.clear();
        }
        // With no display to wait for, frames would otherwise queue without end.
        let submission_index = self.submissions[1].take();
        self.submissions.swap(0, 1);
        if submission_index.is_some() {
            let _ = self.device.poll(wgpu::PollType::Wait { submission_index, timeout: None });
        }
    }

    fn begin_pass(&mut self, target: &Texture, clear: Option<[f32; 4]>) {
        let load = clear.map_or(wgpu::LoadOp::Load, |color| {
            let [r, g, b, a] = color.map(f64::from);
            wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a })
        });
        let (view, ops) = (target.view(), wgpu::Operations { load, store: wgpu::StoreOp::Store });
        let attachment =
            wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        let descriptor = wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        };
        let pass = self.commands().begin_render_pass(&descriptor).forget_lifetime();
        self.pass = Some(OpenPass { pass, format: view.texture().format(), key: None });
    }

    fn draw(
        &mut self,
        DrawCall { shading, uniforms, textures, instances, count, scissor }: DrawCall,
    ) {
        let OpenPass { pass, format, key: last_key } =
            self.pass.as_mut().expect("a pass has begun");
        let (block, offset) =
            (part_of(uniforms.raw(), 0, uniforms.bytes), [uniforms.offset as u32]);
        match shading {
            Shading::Engine(key) => {
                if last_key.replace(key) != Some(key) {
                    pass.set_pipeline(self.pipelines.get(key, *format));
                }
                let records = textures[0].view();
                let binding = self
                    .call_bindings
                    .entry((uniforms.raw().clone(), records.clone()))
                    .or_insert_with(|| {
                        bind(
                            &self.device,
                            &self.pipelines.call_layout,
                            [block, TextureView(records), Sampler(&self.clamped)],
                        )
                    });
                pass.set_bind_group(0, &*binding, &offset);
                for (group, texture) in (1..).zip(&textures[1..]) {
                    pass.set_bind_group(
                        group,
                        own::<RawTexture>(&*texture.raw).binding.as_ref(),
                        &[],
                    );
                }
            }
            Shading::Custom(id) => {
                let Some(pipeline) = self.shaders.pipeline(id) else { return };
                let views = textures.iter().map(|texture| TextureView(texture.view()));
                let resources = [block, Sampler(&self.clamped), Sampler(&self.shaders.repeated)]
                    .into_iter()
                    .chain(views);
                pass.set_pipeline(pipeline);
                pass.set_bind_group(
                    0,
                    &bind(&self.device, &self.shaders.layout, resources),
                    &offset,
                );
                *last_key = None;
            }
        }
        if let Some(span) = instances {
            pass.set_vertex_buffer(0, span.raw().slice(span.offset..));
        }
        pass.set_scissor_rect(
            scissor.left as u32,
            scissor.top as u32,
            scissor.width(),
            scissor.height(),
        );
        pass.draw(0..4, 0..count);
    }

    fn copy(&mut self, from: &Texture, to: &Texture, area: PixelRect) {
        self.commands().copy_texture_to_texture(from.at(area), to.at(area), extent(area));
    }

    fn submit(&mut self) {
        self.pass = None;
        self.submissions[0] =
            self.queue.submit(self.commands.take().map(|commands| commands.finish()));
    }
}

fn extent(area: PixelRect) -> wgpu::Extent3d {
    wgpu::Extent3d { width: area.width(), height: area.height(), depth_or_array_layers: 1 }
}

fn sampler(device: &wgpu::Device, edges: wgpu::AddressMode) -> wgpu::Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: edges,
        address_mode_v: edges,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        ..Default::default()
    })
}

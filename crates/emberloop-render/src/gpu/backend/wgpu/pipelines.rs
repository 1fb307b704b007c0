//! The engine's pipelines, each compiled when it is first needed, and wgpu's descriptors in short.

use crate::gpu::backend::PipelineKey;
use crate::gpu::blend::Blend;
use crate::gpu::programs::Field;
use std::collections::HashMap;

pub(super) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub(super) struct Pipelines {
    device: wgpu::Device,
    pub call_layout: wgpu::BindGroupLayout,
    pub texture_layout: wgpu::BindGroupLayout,
    layout: wgpu::PipelineLayout,
    modules: HashMap<String, wgpu::ShaderModule>,
    compiled: HashMap<(PipelineKey, wgpu::TextureFormat), wgpu::RenderPipeline>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let stages = wgpu::ShaderStages::VERTEX_FRAGMENT;
        let call = [
            buffer(wgpu::BufferBindingType::Uniform),
            texture(wgpu::TextureSampleType::Uint),
            SAMPLER,
        ];
        let call_layout = bind_layout(device, stages, &call);
        let texture_layout = bind_layout(device, stages, &[PICTURE]);
        let layout = pipeline_layout(device, &[&call_layout, &texture_layout, &texture_layout]);
        let (modules, compiled) = Default::default();
        Self { device: device.clone(), call_layout, texture_layout, layout, modules, compiled }
    }

    pub fn get(&mut self, key: PipelineKey, format: wgpu::TextureFormat) -> &wgpu::RenderPipeline {
        let Self { device, layout, modules, compiled, .. } = self;
        compiled.entry((key, format)).or_insert_with(|| {
            let source = key.program.source(key.is_masked, key.blend == Blend::Mixed);
            let module = modules.entry(source).or_insert_with_key(|source| module(device, source));
            let mut attributes = Vec::<wgpu::VertexAttribute>::new();
            for (shader_location, field) in (0..).zip(key.program.fields()) {
                let format = match field {
                    Field::Floats(2) => wgpu::VertexFormat::Float32x2,
                    Field::Floats(3) => wgpu::VertexFormat::Float32x3,
                    Field::Floats(_) => wgpu::VertexFormat::Float32x4,
                    Field::Color => wgpu::VertexFormat::Unorm8x4,
                    Field::FourShorts => wgpu::VertexFormat::Uint16x4,
                    Field::FourWords => wgpu::VertexFormat::Uint32x4,
                };
                let offset = attributes.last().map_or(0, |last| last.offset + last.format.size());
                attributes.push(wgpu::VertexAttribute { format, offset, shader_location });
            }
            let instances = (!attributes.is_empty()).then(|| wgpu::VertexBufferLayout {
                array_stride: key.program.stride() as u64,
                step_mode: wgpu::VertexStepMode::Instance,
                attributes: &attributes,
            });
            let target = wgpu::ColorTargetState { blend: key.blend.state(), ..format.into() };
            pipeline(device, layout, module, key.program.entries(), instances, target)
        })
    }
}

pub(super) const SAMPLER: wgpu::BindingType =
    wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
pub(super) const PICTURE: wgpu::BindingType =
    texture(wgpu::TextureSampleType::Float { filterable: true });

const fn texture(sample_type: wgpu::TextureSampleType) -> wgpu::BindingType {
    let view_dimension = wgpu::TextureViewDimension::D2;
    wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

/// A buffer's binding. A uniform one is given its offset when it is used.
pub(super) fn buffer(ty: wgpu::BufferBindingType) -> wgpu::BindingType {
    let has_dynamic_offset = ty == wgpu::BufferBindingType::Uniform;
    wgpu::BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None }
}

pub(super) fn bind_layout(
    device: &wgpu::Device,
    visibility: wgpu::ShaderStages,
    types: &[wgpu::BindingType],
) -> wgpu::BindGroupLayout {
    let entry =
        |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries = &Vec::from_iter((0..).zip(types).map(entry));
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
}

pub(super) fn bind<'a>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
    let entries = &Vec::from_iter((0..).zip(resources).map(entry));
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
}

pub(super) fn part_of(buffer: &wgpu::Buffer, offset: u64, bytes: u64) -> wgpu::BindingResource<'_> {
    wgpu::BindingResource::Buffer(wgpu::BufferBinding {
        buffer,
        offset,
        size: bytes.try_into().ok(),
    })
}

pub(super) fn pipeline_layout(
    device: &wgpu::Device,
    groups: &[&wgpu::BindGroupLayout],
) -> wgpu::PipelineLayout {
    let bind_group_layouts = &Vec::from_iter(groups.iter().copied().map(Some));
    device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
        bind_group_layouts,
        ..Default::default()
    })
}

pub(super) fn module(device: &wgpu::Device, wgsl: &str) -> wgpu::ShaderModule {
    let source = wgpu::ShaderSource::Wgsl(wgsl.into());
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
}

/// A pipeline that draws each instance as a strip of four vertices.
pub(super) fn pipeline(
    device: &wgpu::Device,
    layout: &wgpu::PipelineLayout,
    module: &wgpu::ShaderModule,
    [vertex, fragment]: [&str; 2],
    instances: Option<wgpu::VertexBufferLayout>,
    target: wgpu::ColorTargetState,
) -> wgpu::RenderPipeline {
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some(fragment),
        layout: Some(layout),
        vertex: wgpu::VertexState {
            module,
            entry_point: Some(vertex),
            compilation_options: Default::default(),
            buffers: &Vec::from_iter(instances.map(Some)),
        },
        primitive: wgpu::PrimitiveState {
            topology: wgpu::PrimitiveTopology::TriangleStrip,
            ..Default::default()
        },
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(fragment),
            compilation_options: Default::default(),
            targets: &[Some(target)],
        }),
        multiview_mask: None,
        cache: None,
    })
}

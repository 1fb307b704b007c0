//! Runs the compute shader of [`GpuParticles`] over their pages, and draws the result.

use super::pipelines;
use crate::gpu::GpuRenderer;
use crate::gpu::backend::{BufferUse, Span};
use crate::gpu::blend::Blend;
use crate::gpu::buffers::{BufferPool, Stream};
use crate::gpu::encoder::{BINDING_ALIGNMENT, Encoder};
use crate::gpu::programs::Program;
use emberloop_canvas::Composite;
use emberloop_canvas::list::{BatchKind, Clip, Command, DisplayList, Draw, GpuParticles};
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::{Arc, Weak};
use wgpu::BufferUsages as Usage;

/// The most steps in one dispatch, which bounds the time that one takes.
const STEPS_AT_ONCE: usize = 16;
/// The most instances in one buffer, and so in one draw call.
const MAX_INSTANCES: u64 = 1 << 22;
const MAX_PENDING_BYTES: u64 = 512 << 20;

pub(in crate::gpu) struct ParticleCompute {
    compiled: Option<(wgpu::BindGroupLayout, wgpu::ComputePipeline)>,
    /// By the address of their tables.
    pub residents: HashMap<usize, Resident>,
    data: Stream,
    instances: BufferPool,
}

pub(in crate::gpu) struct Resident {
    tables: Weak<Vec<u32>>,
    /// By their place among the birth numbers.
    pub pages: BTreeMap<u64, wgpu::Buffer>,
    spare: Option<wgpu::Buffer>,
    last_step: Option<u64>,
}

impl Default for ParticleCompute {
    fn default() -> Self {
        Self {
            compiled: None,
            residents: HashMap::new(),
            data: Stream::new(BufferUse::Storage, 1 << 18, BINDING_ALIGNMENT),
            instances: BufferPool::new(BufferUse::ComputedInstances),
        }
    }
}

impl ParticleCompute {
    pub fn forget_dropped(&mut self) {
        self.residents.retain(|_, resident| resident.tables.strong_count() > 0);
        self.data.pool.begin_frame();
        self.instances.begin_frame();
    }

    pub fn is_full(&self) -> bool {
        self.instances.taken_bytes() > MAX_PENDING_BYTES
    }

    pub fn before_submit(&mut self, encoder: &mut Encoder) {
        self.data.send(&*encoder.backend, &mut encoder.stats);
        self.data.pool.release();
        self.instances.release();
    }

    /// Brings the states up to date, and gives the buffers of instances with their counts.
    fn run(
        &mut self,
        encoder: &mut Encoder,
        particles: &GpuParticles,
        stride: u64,
    ) -> Vec<(Span, u32)> {
        let device = encoder.wgpu().device.clone();
        let (layout, pipeline) =
            self.compiled.get_or_insert_with(|| compile(&device, particles.program));
        let resident =
            self.residents.entry(Arc::as_ptr(&particles.tables).addr()).or_insert_with(|| {
                Resident {
                    tables: Arc::downgrade(&particles.tables),
                    pages: BTreeMap::new(),
                    spare: None,
                    last_step: None,
                }
            });
        let (page_size, Range { start, end }) =
            (u64::from(particles.page), particles.numbers.clone());
        let pages = start / page_size..end.div_ceil(page_size);
        resident.pages.retain(|page, states| {
            if !pages.contains(page) {
                resident.spare = Some(states.clone());
            }
            pages.contains(page)
        });
        // If the last step to be applied is not among them, the steps begin with every birth again.
        let applied = particles.steps.iter().rposition(|step| Some(step.id) == resident.last_step);
        let steps = &particles.steps[applied.map_or(0, |index| index + 1)..];
        resident.last_step = particles.steps.last().map(|step| step.id);

        let mut data = [&particles.tables[..], &particles.view].concat();
        let mut offsets = Vec::new();
        for step in steps {
            offsets.push(data.len() as u32);
            data.extend_from_slice(&step.data);
        }
        let list = data.len();
        data.extend(offsets);
        let data_span =
            self.data.push(&*encoder.backend, &mut encoder.stats, bytemuck::cast_slice(&data));

        let mut pass =
            encoder.wgpu().commands().begin_compute_pass(&Default::default()).forget_lifetime();
        pass.set_pipeline(pipeline);
        // Offsets of whole workgroups are aligned well enough for a binding.
        let mut first_shown =
            start / u64::from(GpuParticles::GROUP) * u64::from(GpuParticles::GROUP);
        let (mut batches, mut buffer) = (Vec::new(), None);
        for page in pages {
            let base = page * page_size;
            let (from, to) = (first_shown.max(base), end.min(base + page_size));
            if to - first_shown > MAX_INSTANCES {
                (first_shown, buffer) = (from, None);
            }
            let buffer = buffer.get_or_insert_with(|| {
                let bytes = (end - first_shown).min(MAX_INSTANCES) * stride;
                let (buffer, offset) = (
                    self.instances.take(&*encoder.backend, bytes),
                    (start.max(from) - from) * stride,
                );
                batches.push((Span { buffer, offset, bytes: bytes - offset }, 0));
                batches[batches.len() - 1].0.raw().clone()
            });
            batches.last_mut().expect("a buffer has a batch").1 += (to - start.max(from)) as u32;
            let states = resident.pages.entry(page).or_insert_with(|| {
                let fresh = || {
                    encoder.wgpu().raw_buffer(
                        page_size * GpuParticles::STATE_BYTES,
                        Usage::STORAGE | Usage::COPY_SRC,
                    )
                };
                resident.spare.take().unwrap_or_else(fresh)
            });
            for done in (0..steps.len().max(1)).step_by(STEPS_AT_ONCE) {
                let count = (steps.len() - done).min(STEPS_AT_ONCE);
                let view = if done + count == steps.len() { particles.tables.len() } else { 0 };
                let slots = [start.max(base), to, from].map(|number| (number - base) as u32);
                let job = [
                    base as u32,
                    (base >> 32) as u32,
                    slots[0],
                    slots[1],
                    slots[2],
                    (list + done) as u32,
                    count as u32,
                    view as u32,
                ];
                let job = encoder.push_uniforms(&job);
                let resources = [
                    pipelines::part_of(job.raw(), 0, 32),
                    pipelines::part_of(data_span.raw(), data_span.offset, 4 * data.len() as u64),
                    states.as_entire_binding(),
                    pipelines::part_of(buffer, (from - first_shown) * stride, (to - from) * stride),
                ];
                pass.set_bind_group(
                    0,
                    &pipelines::bind(&device, layout, resources),
                    &[job.offset as u32],
                );
                pass.dispatch_workgroups(((to - from) as u32).div_ceil(GpuParticles::GROUP), 1, 1);
            }
        }
        batches
    }
}

fn compile(device: &wgpu::Device, program: &str) -> (wgpu::BindGroupLayout, wgpu::ComputePipeline) {
    let storage = |read_only| pipelines::buffer(wgpu::BufferBindingType::Storage { read_only });
    let types = [
        pipelines::buffer(wgpu::BufferBindingType::Uniform),
        storage(true),
        storage(false),
        storage(false),
    ];
    let layout = pipelines::bind_layout(device, wgpu::ShaderStages::COMPUTE, &types);
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: Some("particles"),
        layout: Some(&pipelines::pipeline_layout(device, &[&layout])),
        module: &pipelines::module(device, program),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    (layout, pipeline)
}

impl GpuRenderer {
    pub(in crate::gpu) fn draw_gpu_particles(
        &mut self,
        command: &Command,
        particles: &Arc<GpuParticles>,
    ) {
        if particles.numbers.is_empty() || !self.gpu().has_compute() {
            return;
        }
        let (program, form, source) = match &particles.batch {
            BatchKind::Discs { soft } => (Program::Discs, u32::from(*soft), None),
            BatchKind::Quads(shape) => (Program::Quads, *shape as u32, None),
            BatchKind::Sprites { image, smooth } => {
                let (form, source) =
                    self.images.for_batch(&mut self.encoder, image, *smooth, || true);
                (Program::Sprites, form, source)
            }
        };
        let (mut call, place) = (self.call(command, program, form, source), self.place());
        if call.key.blend == Blend::Mixed {
            // Which instances overlap is not known here, so they are mixed as one picture.
            let plain = Command {
                draw: Draw::GpuParticles(particles.clone()),
                composite: Composite::SourceOver,
                clip: Clip::NONE,
            };
            let (surface, inner) = (
                self.surfaces.take(&self.encoder, call.scissor),
                place.inner(call.scissor, place.offset),
            );
            let picture = self.draw_offscreen(&DisplayList::default(), &[plain], surface, inner);
            return self.composite_layer(command, picture, call.scissor, 1.0);
        }
        call.uniforms.offset = place.offset;
        for (instances, count) in
            self.compute.run(&mut self.encoder, particles, program.stride() as u64)
        {
            (call.instances, call.count) = (Some(instances), count);
            self.add_call(call.clone());
        }
    }
}

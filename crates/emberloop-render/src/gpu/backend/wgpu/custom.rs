//! The pipelines of a game's own shaders, with the bindings of the canvas's `prelude.wgsl`.

use super::pipelines::{self, FORMAT, PICTURE, SAMPLER};
use crate::gpu::backend::SHADER_ENTRIES;
use emberloop_canvas::list::ShaderProgram;
use std::collections::HashMap;
use std::pin::Pin;
use std::sync::{Arc, Weak};
use std::task::{Context, Poll, Waker};

pub(super) struct ShaderCache {
    pub layout: wgpu::BindGroupLayout,
    pub repeated: wgpu::Sampler,
    compiled: HashMap<u64, Compiled>,
}

struct Compiled {
    program: Weak<ShaderProgram>,
    /// `None` once the driver has refused it.
    pipeline: Option<wgpu::RenderPipeline>,
    /// What the driver makes of it. A browser takes a frame or two to say.
    verdict: Option<Verdict>,
}

type Verdict = Pin<Box<dyn Future<Output = Option<wgpu::Error>>>>;

impl ShaderCache {
    pub fn new(device: &wgpu::Device) -> Self {
        let mut types = vec![pipelines::buffer(wgpu::BufferBindingType::Uniform), SAMPLER, SAMPLER];
        types.extend([PICTURE; 1 + ShaderProgram::MAX_IMAGES]);
        let layout = pipelines::bind_layout(device, wgpu::ShaderStages::FRAGMENT, &types);
        Self {
            layout,
            repeated: super::sampler(device, wgpu::AddressMode::Repeat),
            compiled: HashMap::new(),
        }
    }

    pub fn forget_dropped(&mut self) {
        self.compiled.retain(|_, compiled| compiled.program.strong_count() > 0);
    }

    pub fn pipeline(&self, id: u64) -> Option<&wgpu::RenderPipeline> {
        self.compiled.get(&id)?.pipeline.as_ref()
    }

    pub fn prepare(
        &mut self,
        device: &wgpu::Device,
        program: &Arc<ShaderProgram>,
    ) -> Result<bool, String> {
        let compiled = self.compiled.entry(program.id).or_insert_with(|| {
            let [outer, inner] = [wgpu::ErrorFilter::Internal, wgpu::ErrorFilter::Validation]
                .map(|filter| device.push_error_scope(filter));
            let (layout, module) = (
                pipelines::pipeline_layout(device, &[&self.layout]),
                pipelines::module(device, &program.wgsl),
            );
            let pipeline = Some(pipelines::pipeline(
                device,
                &layout,
                &module,
                SHADER_ENTRIES,
                None,
                FORMAT.into(),
            ));
            let (invalid, internal) = (inner.pop(), outer.pop());
            let verdict: Verdict = Box::pin(async move { invalid.await.or(internal.await) });
            Compiled { program: Arc::downgrade(program), pipeline, verdict: Some(verdict) }
        });
        if let Some(verdict) = &mut compiled.verdict {
            let Poll::Ready(error) = verdict.as_mut().poll(&mut Context::from_waker(Waker::noop()))
            else {
                return Ok(false);
            };
            compiled.verdict = None;
            if let Some(error) = error {
                compiled.pipeline = None;
                return Err(error.to_string());
            }
        }
        Ok(compiled.pipeline.is_some())
    }
}

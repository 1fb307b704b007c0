//! Turns draw calls into passes, and sends them to the GPU with what they read.

use super::GpuStats;
use super::backend::{
    Backend, BufferUse, DrawCall, PipelineKey, Shading, Span, Texture, TextureUse,
};
use super::blend::Blend;
use super::buffers::Stream;
use super::device::Gpu;
use super::programs::Program;
use super::records::Records;
use super::textures::Picture;
use bytemuck::{Pod, Zeroable};
use emberloop_canvas::{PixelRect, Pixmap};
use emberloop_core::Vec2;
use std::rc::Rc;

/// Past any of these a frame is submitted in parts, which bounds the memory that it takes.
const MAX_RECORDS: u32 = 1 << 20;
const MAX_INSTANCE_BYTES: u64 = 96 << 20;
const MAX_PASSES: u32 = 256;
/// The widest alignment that any GPU asks of a binding's offset.
pub(super) const BINDING_ALIGNMENT: usize = 256;

/// `Call` in `common.wgsl`.
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Uniforms {
    to_clip: Vec2,
    bounds: Vec2,
    pub offset: Vec2,
    per_texel: Vec2,
    pub clip: u32,
    pub mixing: u32,
    pub form: u32,
    padding: u32,
    source_size: Vec2,
    more_padding: [u32; 2],
    pub values: [[f32; 4]; 8],
}

#[derive(Clone)]
pub(super) struct Call {
    pub key: PipelineKey,
    pub uniforms: Uniforms,
    pub scissor: PixelRect,
    /// Every pixel of the target that its instances may touch.
    pub reach: PixelRect,
    pub source: Option<Picture>,
    pub backdrop: Option<Picture>,
    pub instances: Option<Span>,
    pub count: u32,
}

impl Call {
    /// A call that replaces the whole target with what `program` makes of `source`.
    #[inline(never)]
    pub fn new(program: Program, source: Option<Picture>) -> Self {
        Self {
            key: PipelineKey { program, blend: Blend::Replace, is_masked: false },
            uniforms: Uniforms::default(),
            scissor: PixelRect::EVERYWHERE,
            reach: PixelRect::EVERYWHERE,
            source,
            backdrop: None,
            instances: None,
            count: 1,
        }
    }

    #[inline(never)]
    pub fn with(mut self, form: u32, values: &[[f32; 4]]) -> Self {
        self.uniforms.form = form;
        self.uniforms.values[..values.len()].copy_from_slice(values);
        self
    }

    /// Takes in `next` if that only carries on with further instances, and gives whether it did.
    pub fn absorb(&mut self, next: &Self) -> bool {
        let sources = self.source.as_ref().zip(next.source.as_ref());
        let length = u64::from(self.count) * self.key.program.stride() as u64;
        let follows = self.instances.as_ref().zip(next.instances.as_ref()).is_some_and(|(a, b)| {
            Rc::ptr_eq(&a.buffer, &b.buffer) && a.offset + length == b.offset
        });
        let joins = follows
            && next.backdrop.is_none()
            && (self.key, self.scissor) == (next.key, next.scissor)
            && sources.is_none_or(|(a, b)| a.is_same(b))
            && self.uniforms == next.uniforms;
        if joins {
            (self.count, self.reach) = (self.count + next.count, self.reach.union(next.reach));
            self.source = self.source.take().or_else(|| next.source.clone());
        }
        joins
    }
}

pub(super) struct Encoder {
    pub gpu: Gpu,
    pub backend: Box<dyn Backend>,
    pub stats: GpuStats,
    pub records: Records,
    /// Those of the surfaces around a cached layer, while that is drawn.
    outer_records: Vec<Records>,
    blank: Texture,
    instances: Stream,
    uniforms: Stream,
    passes: u32,
}

impl Encoder {
    pub fn new(gpu: Gpu) -> Self {
        let backend = gpu.new_backend();
        Self {
            stats: GpuStats::default(),
            records: Records::new(&*backend),
            outer_records: Vec::new(),
            blank: backend.new_texture([1, 1], TextureUse::Image(1)),
            instances: Stream::new(BufferUse::Instances, 1 << 20, 4),
            uniforms: Stream::new(BufferUse::Uniforms, 1 << 16, BINDING_ALIGNMENT),
            passes: 0,
            backend,
            gpu,
        }
    }

    pub fn begin_frame(&mut self) {
        self.stats = GpuStats::default();
        self.instances.pool.begin_frame();
        self.uniforms.pool.begin_frame();
        self.backend.begin_frame();
    }

    /// A transparent picture the size of `area`, which can be drawn on.
    pub fn new_picture(&self, area: PixelRect) -> Picture {
        let size = [area.width(), area.height()].map(|side| side.clamp(1, self.gpu.max_side()));
        Picture::within(Rc::new(self.backend.new_texture(size, TextureUse::Surface)), area)
    }

    /// A transparent picture that can only be written to and sampled.
    pub fn new_image(&self, size: [u32; 2], levels: u32) -> Picture {
        Picture::within(
            Rc::new(self.backend.new_texture(size, TextureUse::Image(levels))),
            PixelRect::EVERYWHERE,
        )
    }

    pub fn write_pixels(
        &mut self,
        picture: &Picture,
        level: u32,
        [x, y]: [u32; 2],
        pixmap: &Pixmap,
    ) {
        let bytes = bytemuck::cast_slice(pixmap.pixels());
        self.stats.count_texture_bytes(bytes.len());
        self.backend.write_texture(
            &picture.texture,
            level,
            pixmap.bounds().translate(x as i32, y as i32),
            bytes,
        );
    }

    pub fn push_instances<T: Pod>(&mut self, instances: &[T]) -> Span {
        self.instances.push(&*self.backend, &mut self.stats, bytemuck::cast_slice(instances))
    }

    pub fn push_uniforms<T: Pod>(&mut self, uniforms: &[T]) -> Span {
        self.uniforms.push(&*self.backend, &mut self.stats, bytemuck::cast_slice(uniforms))
    }

    /// Gives the coming passes records of their own, for drawing that the next frame will not repeat.
    /// That frame can then find its records already there.
    pub fn begin_apart(&mut self) {
        self.outer_records.push(std::mem::replace(&mut self.records, Records::new(&*self.backend)));
    }

    pub fn end_apart(&mut self) {
        self.records.send(&*self.backend, &mut self.stats);
        self.records = self.outer_records.pop().expect("it has begun");
    }

    pub fn is_full(&self) -> bool {
        self.records.next() > MAX_RECORDS
            || self.passes > MAX_PASSES
            || self.instances.pool.taken_bytes() > MAX_INSTANCE_BYTES
    }

    /// `clear` is the premultiplied colour that the target starts as, if not what it holds.
    pub fn pass(
        &mut self,
        target: &Picture,
        clear: Option<u32>,
        calls: impl IntoIterator<Item = Call>,
    ) {
        self.records.make_room(&*self.backend, &mut self.stats, self.gpu.max_side());
        self.backend.begin_pass(&target.texture, clear.map(channels));
        self.passes += 1;
        let (to_clip, bounds, mut last) = (2.0 * target.per_texel, target.size, None);
        for call in calls {
            let scissor = call.scissor.intersect(target.bounds());
            if scissor.is_empty() {
                continue;
            }
            let (per_texel, source_size) =
                call.source.as_ref().map(|s| (s.per_texel, s.size)).unwrap_or_default();
            let values = Uniforms { to_clip, bounds, per_texel, source_size, ..call.uniforms };
            last.take_if(|(sent, _)| *sent != values);
            let (_, uniforms) = last.get_or_insert_with(|| (values, self.push_uniforms(&[values])));
            let [source, backdrop] = [&call.source, &call.backdrop]
                .map(|p| p.as_ref().map_or(&self.blank, |p| &p.texture));
            let (textures, instances) =
                (&[&self.records.texture, source, backdrop], call.instances.as_ref());
            self.backend.draw(DrawCall {
                shading: Shading::Engine(call.key),
                uniforms,
                textures,
                instances,
                count: call.count,
                scissor,
            });
            self.stats.draw_calls += 1;
        }
    }

    /// Fills `target` by a game's shader.
    pub fn shader_pass<'a>(
        &mut self,
        target: &Picture,
        shader: u64,
        inputs: &[[f32; 4]],
        pictures: impl Iterator<Item = Option<&'a Picture>>,
    ) {
        let uniforms = &self.push_uniforms(inputs);
        let textures =
            &Vec::from_iter(pictures.map(|picture| picture.map_or(&self.blank, |p| &p.texture)));
        self.backend.begin_pass(&target.texture, Some([0.0; 4]));
        self.backend.draw(DrawCall {
            shading: Shading::Custom(shader),
            uniforms,
            textures,
            instances: None,
            count: 1,
            scissor: target.bounds(),
        });
        (self.passes, self.stats.draw_calls) = (self.passes + 1, self.stats.draw_calls + 1);
    }

    /// Hands everything so far to the GPU. Spans and records from before are then void.
    pub fn submit(&mut self) {
        let (backend, stats) = (&*self.backend, &mut self.stats);
        self.outer_records
            .iter_mut()
            .chain([&mut self.records])
            .for_each(|r| r.send(backend, stats));
        for stream in [&mut self.instances, &mut self.uniforms] {
            stream.send(backend, stats);
            stream.pool.release();
        }
        self.passes = 0;
        self.backend.submit();
    }
}

/// A pixel's channels from 0 to 1.
pub(super) fn channels(color: u32) -> [f32; 4] {
    color.to_le_bytes().map(|byte| f32::from(byte) / 255.0)
}

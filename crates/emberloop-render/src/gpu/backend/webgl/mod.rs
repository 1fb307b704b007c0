//! The backend on WebGL2. A texture's first row is its top, and only the canvas is upside down.

#[cfg(feature = "shaders")]
mod glsl;
mod programs;
mod resources;

use super::{Backend, Buffer, BufferUse, DrawCall, PipelineKey, Shading, Texture, TextureUse, own};
use crate::gpu::blend::Blend;
use crate::gpu::programs::{Field, Program};
use crate::gpu::{Gpu, GpuError};
use emberloop_canvas::list::ShaderProgram;
#[cfg(feature = "shaders")]
use emberloop_canvas::naga;
use emberloop_canvas::{PixelRect, Pixmap};
use resources::{RawBuffer, RawTexture};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::{Arc, Weak};
use web_sys::js_sys::{Float32Array, Function, JSON, Reflect};
use web_sys::wasm_bindgen::{JsCast, JsValue};
use web_sys::{WebGl2RenderingContext as Gl, WebGlProgram, WebGlSampler};

pub(in crate::gpu) type Context = Gl;

const MAX_FIELDS: u32 = 5;

/// The context of a canvas element or an `OffscreenCanvas`, its longest texture side and its GPU.
pub(in crate::gpu) fn open(canvas: &JsValue) -> Option<(Context, u32, String)> {
    let options = JSON::parse(
        r#"{"antialias": false, "depth": false, "powerPreference": "high-performance"}"#,
    )
    .ok()?;
    let get_context: Function = Reflect::get(canvas, &"getContext".into()).ok()?.unchecked_into();
    let gl: Gl = get_context.call2(canvas, &"webgl2".into(), &options).ok()?.dyn_into().ok()?;
    let max_side = gl.get_parameter(Gl::MAX_TEXTURE_SIZE).ok()?.as_f64()? as u32;
    /// `UNMASKED_RENDERER_WEBGL`.
    const REAL_NAME: u32 = 0x9246;
    let can_ask = gl.get_extension("WEBGL_debug_renderer_info").is_ok_and(|found| found.is_some());
    let name =
        gl.get_parameter(if can_ask { REAL_NAME } else { Gl::RENDERER }).ok()?.as_string()?;
    Some((gl, max_side, name))
}

/// OpenGL takes a flat varying from a triangle's last vertex, which a browser on Metal or Direct3D
/// must emulate for every draw. Our shaders give each vertex of an instance the same flat values.
fn take_flat_values_from_first_vertex(gl: &Gl) -> Option<()> {
    /// `FIRST_VERTEX_CONVENTION_WEBGL`.
    const FIRST_VERTEX: u32 = 0x8e4d;
    let extension = gl.get_extension("WEBGL_provoking_vertex").ok()??;
    let choose: Function =
        Reflect::get(&extension, &"provokingVertexWEBGL".into()).ok()?.dyn_into().ok()?;
    choose.call1(&extension, &FIRST_VERTEX.into()).ok().map(drop)
}

/// Puts a frame on the canvas, which takes its size.
pub(in crate::gpu) fn show(gl: &Gl, frame: &Texture) {
    let [width, height] = frame.size.map(|side| side as i32);
    for (name, side) in [("width", width), ("height", height)]
        .map(|(name, side)| (JsValue::from(name), JsValue::from(side)))
    {
        // Setting a side empties the canvas, even if it is the same.
        if let Some(canvas) =
            gl.canvas().filter(|canvas| Reflect::get(canvas, &name).ok().as_ref() != Some(&side))
        {
            let _ = Reflect::set(&canvas, &name, &side);
        }
    }
    blit(gl, frame);
}

/// Copies a frame to the top left of the canvas.
pub(in crate::gpu) fn blit(gl: &Gl, frame: &Texture) {
    let ([width, height], top) = (frame.size.map(|side| side as i32), gl.drawing_buffer_height());
    gl.disable(Gl::SCISSOR_TEST);
    gl.bind_framebuffer(Gl::READ_FRAMEBUFFER, raw(frame).framebuffer.as_ref());
    gl.bind_framebuffer(Gl::DRAW_FRAMEBUFFER, None);
    let (mask, filter) = (Gl::COLOR_BUFFER_BIT, Gl::NEAREST);
    gl.blit_framebuffer(0, 0, width, height, 0, top, width, top - height, mask, filter);
}

/// Waits for the GPU, and gives part of a frame.
pub(in crate::gpu) fn read(gl: &Gl, frame: &Texture, area: PixelRect) -> Pixmap {
    let mut pixmap = Pixmap::new(area.width(), area.height());
    let (width, height) = (area.width() as i32, area.height() as i32);
    let out = Some(bytemuck::cast_slice_mut(pixmap.pixels_mut()));
    gl.bind_framebuffer(Gl::READ_FRAMEBUFFER, raw(frame).framebuffer.as_ref());
    // It throws only for a wrong kind of array.
    let _ = gl.read_pixels_with_opt_u8_array(
        area.left,
        area.top,
        width,
        height,
        Gl::RGBA,
        Gl::UNSIGNED_BYTE,
        out,
    );
    pixmap
}

fn raw(texture: &Texture) -> &Rc<RawTexture> {
    own(&*texture.raw)
}

enum Step {
    Pass { target: Rc<RawTexture>, size: [u32; 2], clear: Option<[f32; 4]> },
    Draw(Draw),
    Copy { from: Rc<RawTexture>, to: Rc<RawTexture>, area: PixelRect },
}

struct Draw {
    shading: Shading,
    /// A buffer, an offset and a length.
    uniforms: (Rc<RawBuffer>, u64, u64),
    textures: [Option<Rc<RawTexture>>; 1 + ShaderProgram::MAX_IMAGES],
    instances: Option<(Rc<RawBuffer>, u64)>,
    count: u32,
    scissor: PixelRect,
}

pub(in crate::gpu) struct WebGl {
    gl: Gl,
    gpu: Gpu,
    programs: HashMap<programs::Variant, Option<WebGlProgram>>,
    shaders: HashMap<u64, (Weak<ShaderProgram>, Option<WebGlProgram>)>,
    repeated: Option<WebGlSampler>,
    largest_dot: Option<f32>,
    steps: Vec<Step>,
}

impl WebGl {
    pub fn new(gl: Gl, gpu: Gpu) -> Self {
        let repeated = gl.create_sampler();
        repeated.iter().for_each(|sampler| {
            gl.sampler_parameteri(sampler, Gl::TEXTURE_MIN_FILTER, Gl::LINEAR as i32)
        });
        (0..MAX_FIELDS).for_each(|field| gl.vertex_attrib_divisor(field, 1));
        gl.disable(Gl::DITHER);
        take_flat_values_from_first_vertex(&gl);
        let (programs, shaders, steps) = Default::default();
        let sizes = gl.get_parameter(Gl::ALIASED_POINT_SIZE_RANGE).ok();
        let largest_dot =
            sizes.and_then(|sizes| Some(sizes.dyn_ref::<Float32Array>()?.get_index(1)));
        Self { gl, gpu, programs, shaders, repeated, largest_dot, steps }
    }

    fn set_shading(&self, shading: Shading) {
        let gl = &self.gl;
        let (program, blend, fields, images) = match shading {
            Shading::Engine(key) => (
                &self.programs[&programs::variant(key)],
                key.blend,
                key.program.fields().len(),
                None,
            ),
            Shading::Custom(id) => {
                (&self.shaders[&id].1, Blend::Replace, 0, self.repeated.as_ref())
            }
        };
        gl.use_program(program.as_ref());
        if let Blend::Factors(factors) = blend {
            let [source, destination, source_alpha, destination_alpha] =
                factors.map(|it| it as u32);
            gl.enable(Gl::BLEND);
            gl.blend_func_separate(source, destination, source_alpha, destination_alpha);
        } else {
            gl.disable(Gl::BLEND);
        }
        (0..fields as u32).for_each(|field| gl.enable_vertex_attrib_array(field));
        (fields as u32..MAX_FIELDS).for_each(|field| gl.disable_vertex_attrib_array(field));
        (1..=ShaderProgram::MAX_IMAGES as u32).for_each(|unit| gl.bind_sampler(unit, images));
    }

    /// `last` is the draw before it in the pass, whose state it need not set again.
    fn run(&self, draw: &Draw, last: Option<&Draw>) {
        let (gl, Draw { shading, uniforms: (block, offset, bytes), scissor, .. }) =
            (&self.gl, draw);
        if last.is_none_or(|last| last.shading != *shading) {
            self.set_shading(*shading);
        }
        gl.bind_buffer_range_with_i32_and_i32(
            Gl::UNIFORM_BUFFER,
            0,
            block.buffer.as_ref(),
            *offset as i32,
            *bytes as i32,
        );
        for (unit, texture) in draw.textures.iter().map_while(Option::as_ref).enumerate() {
            if !last
                .and_then(|last| last.textures[unit].as_ref())
                .is_some_and(|bound| Rc::ptr_eq(bound, texture))
            {
                gl.active_texture(Gl::TEXTURE0 + unit as u32);
                gl.bind_texture(Gl::TEXTURE_2D, texture.texture.as_ref());
            }
        }
        if let (Shading::Engine(key), Some((instances, offset))) = (shading, &draw.instances) {
            gl.bind_buffer(Gl::ARRAY_BUFFER, instances.buffer.as_ref());
            let (stride, mut at) = (key.program.stride() as i32, *offset as i32);
            for (index, field) in (0..).zip(key.program.fields()) {
                match *field {
                    Field::Floats(count) => gl.vertex_attrib_pointer_with_i32(
                        index,
                        count.into(),
                        Gl::FLOAT,
                        false,
                        stride,
                        at,
                    ),
                    Field::Color => gl.vertex_attrib_pointer_with_i32(
                        index,
                        4,
                        Gl::UNSIGNED_BYTE,
                        true,
                        stride,
                        at,
                    ),
                    Field::FourShorts => gl.vertex_attrib_i_pointer_with_i32(
                        index,
                        4,
                        Gl::UNSIGNED_SHORT,
                        stride,
                        at,
                    ),
                    Field::FourWords => {
                        gl.vertex_attrib_i_pointer_with_i32(index, 4, Gl::UNSIGNED_INT, stride, at)
                    }
                }
                at += field.bytes() as i32;
            }
        }
        if last.is_none_or(|last| last.scissor != *scissor) {
            gl.scissor(scissor.left, scissor.top, scissor.width() as i32, scissor.height() as i32);
        }
        if matches!(shading, Shading::Engine(PipelineKey { program: Program::Dots, .. })) {
            let step_by_instance = |divisor| {
                let fields = 0..Program::Dots.fields().len() as u32;
                fields.for_each(|field| gl.vertex_attrib_divisor(field, divisor));
            };
            step_by_instance(0);
            gl.draw_arrays(Gl::POINTS, 0, draw.count as i32);
            step_by_instance(1);
        } else {
            gl.draw_arrays_instanced(Gl::TRIANGLE_STRIP, 0, 4, draw.count as i32);
        }
    }
}

impl Backend for WebGl {
    fn new_texture(&self, size: [u32; 2], purpose: TextureUse) -> Texture {
        Texture { size, raw: Box::new(Rc::new(RawTexture::new(&self.gl, size, purpose))) }
    }

    fn new_buffer(&self, size: u64, purpose: BufferUse) -> Buffer {
        Buffer { size, raw: Box::new(Rc::new(RawBuffer::new(&self.gl, size, purpose))) }
    }

    fn write_texture(&self, texture: &Texture, level: u32, area: PixelRect, bytes: &[u8]) {
        raw(texture).write(level, area, bytes);
    }

    fn write_buffer(&self, buffer: &Buffer, bytes: &[u8]) {
        own::<Rc<RawBuffer>>(&*buffer.raw).write(bytes);
    }

    fn largest_dot(&self) -> Option<f32> {
        self.largest_dot
    }

    fn warm_up(&mut self, key: PipelineKey) {
        self.programs.entry(programs::variant(key)).or_insert_with(|| {
            let fail = |cause: &String| self.gpu.fail(GpuError(format!("the GPU failed: {cause}")));
            programs::engine(&self.gl, key).inspect_err(fail).ok()
        });
    }

    fn prepare_shader(&mut self, program: &Arc<ShaderProgram>) -> Result<bool, String> {
        if let Some((_, linked)) = self.shaders.get(&program.id) {
            return Ok(linked.is_some());
        }
        let linked = programs::custom(&self.gl, program);
        self.shaders.insert(program.id, (Arc::downgrade(program), linked.clone().ok()));
        linked.map(|_| true)
    }

    fn begin_frame(&mut self) {
        for (_, (_, linked)) in
            self.shaders.extract_if(|_, (program, _)| program.strong_count() == 0)
        {
            self.gl.delete_program(linked.as_ref());
        }
    }

    fn begin_pass(&mut self, target: &Texture, clear: Option<[f32; 4]>) {
        self.steps.push(Step::Pass { target: raw(target).clone(), size: target.size, clear });
    }

    fn draw(
        &mut self,
        DrawCall { shading, uniforms, textures, instances, count, scissor }: DrawCall,
    ) {
        if let Shading::Engine(key) = shading {
            self.warm_up(key);
        }
        let buffer = |buffer: &Buffer| own::<Rc<RawBuffer>>(&*buffer.raw).clone();
        self.steps.push(Step::Draw(Draw {
            shading,
            uniforms: (buffer(&uniforms.buffer), uniforms.offset, uniforms.bytes),
            textures: std::array::from_fn(|unit| {
                textures.get(unit).map(|texture| raw(texture).clone())
            }),
            instances: instances.map(|span| (buffer(&span.buffer), span.offset)),
            count,
            scissor,
        }));
    }

    fn copy(&mut self, from: &Texture, to: &Texture, area: PixelRect) {
        self.steps.push(Step::Copy { from: raw(from).clone(), to: raw(to).clone(), area });
    }

    fn submit(&mut self) {
        let (gl, mut last) = (&self.gl, None);
        for step in &self.steps {
            match step {
                Step::Pass { target, size, clear } => {
                    gl.bind_framebuffer(Gl::FRAMEBUFFER, target.framebuffer.as_ref());
                    gl.viewport(0, 0, size[0] as i32, size[1] as i32);
                    if let Some([r, g, b, a]) = *clear {
                        gl.disable(Gl::SCISSOR_TEST);
                        gl.clear_color(r, g, b, a);
                        gl.clear(Gl::COLOR_BUFFER_BIT);
                    }
                    gl.enable(Gl::SCISSOR_TEST);
                    last = None;
                }
                Step::Draw(draw) => self.run(draw, last.replace(draw)),
                Step::Copy { from, to, area } => {
                    let PixelRect { left, top, .. } = *area;
                    gl.bind_framebuffer(Gl::READ_FRAMEBUFFER, from.framebuffer.as_ref());
                    gl.bind_texture(Gl::TEXTURE_2D, to.texture.as_ref());
                    gl.copy_tex_sub_image_2d(
                        Gl::TEXTURE_2D,
                        0,
                        left,
                        top,
                        left,
                        top,
                        area.width() as i32,
                        area.height() as i32,
                    );
                }
            }
        }
        self.steps.clear();
    }
}

/// The canvas may outlive the game, and its context with it.
impl Drop for WebGl {
    fn drop(&mut self) {
        self.gl.use_program(None);
        let linked = self.programs.values().chain(self.shaders.values().map(|(_, linked)| linked));
        linked.for_each(|program| self.gl.delete_program(program.as_ref()));
        self.gl.delete_sampler(self.repeated.as_ref());
    }
}

//! WebGL2's textures and buffers. A lost context makes none, and ignores all that is done with none.

use crate::gpu::backend::{BufferUse, TextureUse};
use emberloop_canvas::PixelRect;
use web_sys::js_sys::Uint32Array;
use web_sys::{WebGl2RenderingContext as Gl, WebGlBuffer, WebGlFramebuffer, WebGlTexture};

pub(super) struct RawTexture {
    gl: Gl,
    pub texture: Option<WebGlTexture>,
    pub framebuffer: Option<WebGlFramebuffer>,
    purpose: TextureUse,
}

impl RawTexture {
    pub fn new(gl: &Gl, [width, height]: [u32; 2], purpose: TextureUse) -> Self {
        let texture = gl.create_texture();
        let (format, filter) = if purpose == TextureUse::Records {
            (Gl::RGBA32UI, Gl::NEAREST)
        } else {
            (Gl::RGBA8, Gl::LINEAR)
        };
        gl.bind_texture(Gl::TEXTURE_2D, texture.as_ref());
        gl.tex_storage_2d(
            Gl::TEXTURE_2D,
            purpose.levels() as i32,
            format,
            width as i32,
            height as i32,
        );
        let settings = [
            (
                Gl::TEXTURE_MIN_FILTER,
                if purpose.levels() > 1 { Gl::LINEAR_MIPMAP_NEAREST } else { filter },
            ),
            (Gl::TEXTURE_MAG_FILTER, filter),
            (Gl::TEXTURE_WRAP_S, Gl::CLAMP_TO_EDGE),
            (Gl::TEXTURE_WRAP_T, Gl::CLAMP_TO_EDGE),
        ];
        settings
            .into_iter()
            .for_each(|(name, value)| gl.tex_parameteri(Gl::TEXTURE_2D, name, value as i32));
        let framebuffer =
            (purpose == TextureUse::Surface).then(|| gl.create_framebuffer()).flatten();
        if framebuffer.is_some() {
            gl.bind_framebuffer(Gl::FRAMEBUFFER, framebuffer.as_ref());
            gl.framebuffer_texture_2d(
                Gl::FRAMEBUFFER,
                Gl::COLOR_ATTACHMENT0,
                Gl::TEXTURE_2D,
                texture.as_ref(),
                0,
            );
        }
        Self { gl: gl.clone(), texture, framebuffer, purpose }
    }

    pub fn write(&self, level: u32, area: PixelRect, bytes: &[u8]) {
        let (gl, [x, y, width, height]) =
            (&self.gl, [area.left, area.top, area.width() as i32, area.height() as i32]);
        gl.bind_texture(Gl::TEXTURE_2D, self.texture.as_ref());
        // These throw only for pixels from another origin.
        let _ = match self.purpose {
            TextureUse::Records => gl
                .tex_sub_image_2d_with_i32_and_i32_and_u32_and_type_and_opt_array_buffer_view(
                    Gl::TEXTURE_2D,
                    0,
                    x,
                    y,
                    width,
                    height,
                    Gl::RGBA_INTEGER,
                    Gl::UNSIGNED_INT,
                    Some(&Uint32Array::from(bytemuck::cast_slice::<u8, u32>(bytes))),
                ),
            _ => gl.tex_sub_image_2d_with_i32_and_i32_and_u32_and_type_and_opt_u8_array(
                Gl::TEXTURE_2D,
                level as i32,
                x,
                y,
                width,
                height,
                Gl::RGBA,
                Gl::UNSIGNED_BYTE,
                Some(bytes),
            ),
        };
    }
}

impl Drop for RawTexture {
    fn drop(&mut self) {
        self.gl.delete_framebuffer(self.framebuffer.as_ref());
        self.gl.delete_texture(self.texture.as_ref());
    }
}

pub(super) struct RawBuffer {
    gl: Gl,
    pub buffer: Option<WebGlBuffer>,
    target: u32,
}

impl RawBuffer {
    pub fn new(gl: &Gl, size: u64, purpose: BufferUse) -> Self {
        let (buffer, target) = (
            gl.create_buffer(),
            if purpose == BufferUse::Uniforms { Gl::UNIFORM_BUFFER } else { Gl::ARRAY_BUFFER },
        );
        gl.bind_buffer(target, buffer.as_ref());
        gl.buffer_data_with_i32(target, size as i32, Gl::DYNAMIC_DRAW);
        Self { gl: gl.clone(), buffer, target }
    }

    pub fn write(&self, bytes: &[u8]) {
        self.gl.bind_buffer(self.target, self.buffer.as_ref());
        self.gl.buffer_sub_data_with_i32_and_u8_array(self.target, 0, bytes);
    }
}

impl Drop for RawBuffer {
    fn drop(&mut self) {
        self.gl.delete_buffer(self.buffer.as_ref());
    }
}

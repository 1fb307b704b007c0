//! WebGL2's linked programs.

use crate::gpu::backend::PipelineKey;
use crate::gpu::blend::Blend;
use crate::gpu::programs::Program::{self, *};
use emberloop_canvas::list::ShaderProgram;
use web_sys::{WebGl2RenderingContext as Gl, WebGlProgram};

/// A program, and whether it is masked and mixed.
pub(super) type Variant = (Program, bool, bool);

/// A variant's two shaders, each as the indices of its paragraphs.
type Shaders = (Variant, [&'static [u16]; 2]);

const TRANSLATED: (&[&str], &[Shaders]) = include!(concat!(env!("OUT_DIR"), "/glsl.rs"));

pub(super) fn variant(key: PipelineKey) -> Variant {
    (key.program, key.is_masked, key.blend == Blend::Mixed)
}

pub(super) fn engine(gl: &Gl, key: PipelineKey) -> Result<WebGlProgram, String> {
    let (paragraphs, variants) = TRANSLATED;
    let found = variants.iter().find(|(listed, _)| *listed == variant(key));
    let text =
        |indices: &[u16]| String::from_iter(indices.iter().map(|&i| paragraphs[usize::from(i)]));
    let [vertex, fragment] = found.ok_or("a shader was left out of the build")?.1.map(text);
    link(gl, [&vertex, &fragment])
}

#[cfg(feature = "shaders")]
pub(super) fn custom(gl: &Gl, program: &ShaderProgram) -> Result<WebGlProgram, String> {
    let translate =
        |entry| super::glsl::translate(&program.wgsl, entry).map_err(|error| error.to_string());
    let [vertex, fragment] = crate::gpu::backend::SHADER_ENTRIES.map(translate);
    link(gl, [&vertex?, &fragment?])
}

#[cfg(not(feature = "shaders"))]
pub(super) fn custom(_: &Gl, _: &ShaderProgram) -> Result<WebGlProgram, String> {
    Err("this build lacks the `shaders` feature".into())
}

/// Every uniform block stays at binding 0, and each texture takes the unit of its place in a call.
fn link(gl: &Gl, sources: [&str; 2]) -> Result<WebGlProgram, String> {
    let program = gl.create_program().ok_or("the context is lost")?;
    let shaders = Vec::from_iter(
        [Gl::VERTEX_SHADER, Gl::FRAGMENT_SHADER]
            .into_iter()
            .filter_map(|stage| gl.create_shader(stage)),
    );
    for (shader, source) in shaders.iter().zip(sources) {
        gl.shader_source(shader, source);
        gl.compile_shader(shader);
        gl.attach_shader(&program, shader);
        // It goes when the program does.
        gl.delete_shader(Some(shader));
    }
    gl.link_program(&program);
    if !gl.get_program_parameter(&program, Gl::LINK_STATUS).is_truthy() {
        let logs = shaders
            .iter()
            .map(|shader| gl.get_shader_info_log(shader))
            .chain([gl.get_program_info_log(&program)]);
        let cause = logs.flatten().collect();
        gl.delete_program(Some(&program));
        return Err(cause);
    }
    gl.use_program(Some(&program));
    let engine = [(0, 1), (1, 0), (2, 0)].into_iter().zip(0..);
    let custom = (0..=ShaderProgram::MAX_IMAGES as i32).map(|unit| ((0, 3 + unit), unit));
    for ((group, binding), unit) in engine.chain(custom) {
        gl.uniform1i(
            gl.get_uniform_location(&program, &format!("_group_{group}_binding_{binding}_fs"))
                .as_ref(),
            unit,
        );
    }
    Ok(program)
}

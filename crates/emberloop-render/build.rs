//! Translates the engine's shaders for WebGL2, so that a page needs no shader compiler.

#[cfg(feature = "webgl")]
extern crate naga;

#[cfg(feature = "webgl")]
#[path = "src/gpu/backend/webgl/glsl.rs"]
mod glsl;
#[cfg(feature = "webgl")]
#[expect(dead_code)]
#[path = "src/gpu/programs.rs"]
mod programs;

#[cfg(feature = "webgl")]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    use programs::{EFFECTS, Program::*};
    println!("cargo::rerun-if-changed=build.rs");
    let forms = [(false, false), (true, false), (false, true), (true, true)];
    let shapes = forms.into_iter().flat_map(|(masked, mixed)| {
        let programs = [Discs, Dots, Quads, Sprites, Ribbon].into_iter();
        programs.chain((!masked).then_some(Shapes)).map(move |program| (program, masked, mixed))
    });
    let mut table = String::from("&[\n");
    for variant @ (program, masked, mixed) in
        shapes.chain(EFFECTS.map(|name| (Effect(name), false, false)))
    {
        let [vertex, fragment] = program.entries();
        // One vertex shader serves every form, and the linker keeps one copy of equal texts.
        let mut vertex = glsl::translate(&program.source(false, false), vertex)?;
        if program == Dots {
            let (before, after) =
                vertex.split_once("_vs2fs_location2 =").ok_or("a dot is given no side")?;
            vertex = format!("{before}gl_PointSize ={after}");
        }
        let fragment = glsl::translate(&program.source(masked, mixed), fragment)?;
        table += &format!("({variant:?}, {:?}),\n", [vertex, fragment]);
    }
    Ok(std::fs::write(
        std::path::Path::new(&std::env::var("OUT_DIR")?).join("glsl.rs"),
        table + "]",
    )?)
}

#[cfg(not(feature = "webgl"))]
fn main() {
    println!("cargo::rerun-if-changed=build.rs");
}

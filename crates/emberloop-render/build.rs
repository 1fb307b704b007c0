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
    let forms = [(false, false), (true, false), (true, true), (false, true)];
    let programs = [Shapes, Discs, Dots, Quads, Sprites, Ribbon].into_iter();
    let shapes = programs.flat_map(|program| forms.map(|(masked, mixed)| (program, masked, mixed)));
    let shapes = shapes.filter(|&(program, masked, _)| !(program == Shapes && masked));
    // Most functions are in many shaders, so each paragraph is stored once.
    let (mut table, mut paragraphs) = (String::new(), Vec::new());
    let mut indices = |text: String| {
        let text = Vec::from_iter(text.lines().map(str::trim)).join("\n") + "\n";
        Vec::from_iter(text.split_inclusive("\n\n").map(|paragraph| {
            paragraphs.iter().position(|known| known == paragraph).unwrap_or_else(|| {
                paragraphs.push(paragraph.to_string());
                paragraphs.len() - 1
            })
        }))
    };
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
        table += &format!("({variant:?}, [&{:?}, &{:?}]),\n", indices(vertex), indices(fragment));
    }
    Ok(std::fs::write(
        std::path::Path::new(&std::env::var("OUT_DIR")?).join("glsl.rs"),
        format!("(&{paragraphs:?}, &[{table}])"),
    )?)
}

#[cfg(not(feature = "webgl"))]
fn main() {
    println!("cargo::rerun-if-changed=build.rs");
}

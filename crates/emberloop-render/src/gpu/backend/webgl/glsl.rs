//! From WGSL to WebGL2's language. The build script does this for the engine's shaders, and only a
//! game that has shaders of its own does it as it runs.

use super::naga;
use naga::back::glsl;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use std::error::Error;

/// The shader for one entry point. A texture is named for its group and binding.
pub fn translate(wgsl: &str, entry: &str) -> Result<String, Box<dyn Error>> {
    let mut module = naga::front::wgsl::parse_str(wgsl)?;
    module.entry_points.retain(|point| point.name == entry);
    let shader_stage = module.entry_points.first().ok_or("there is no such entry point")?.stage;
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::empty());
    validator.validate(&module)?;
    naga::compact::compact(&mut module, naga::compact::KeepUnused::No);
    let info = validator.validate(&module)?;
    let options = glsl::Options {
        version: glsl::Version::Embedded { version: 300, is_webgl: true },
        ..Default::default()
    };
    let point = glsl::PipelineOptions { shader_stage, entry_point: entry.into(), multiview: None };
    let mut text = String::new();
    glsl::Writer::new(&mut text, &module, &info, &options, &point, Default::default())?.write()?;
    Ok(text)
}

//! Running a game's own shaders.

use super::GpuRenderer;
use super::paints::map_rows;
use super::textures::Picture;
use crate::placement::Placement;
use emberloop_canvas::list::ShaderCall;
use kurbo::Affine;

impl GpuRenderer {
    /// A picture at `place` with the shader's colours, unless the driver cannot run it.
    pub(super) fn run_shader(
        &mut self,
        call: &ShaderCall,
        layer: Option<&Picture>,
        place: Placement,
    ) -> Option<Picture> {
        let (settings, encoder) = (call.settings(), &mut self.encoder);
        let is_ready = encoder.backend.prepare_shader(&settings.program).unwrap_or_else(|cause| {
            log::warn!(
                "{} cannot run a shader, so drawing goes on without it: {cause}",
                encoder.gpu.name()
            );
            false
        });
        if !is_ready {
            return None;
        }
        // `EmberloopInputs` in the canvas's `prelude.wgsl`.
        let to_position = call.from_device * Affine::translate(-place.path_offset());
        let mut inputs = [map_rows(to_position), map_rows(to_position.inverse())].concat();
        inputs.push([call.time, call.size.x, call.size.y, call.pixel_ratio]);
        inputs.push(layer.map_or([1.0; 4], |l| [l.size.x, l.size.y, l.per_texel.x, l.per_texel.y]));
        inputs.extend(settings.numbers);

        let images =
            settings.images.each_ref().map(|image| self.images.get(encoder, image.as_ref()?));
        let result = self.surfaces.take(encoder, place.bounds);
        let pictures = std::iter::once(layer).chain(images.iter().map(Option::as_ref));
        encoder.shader_pass(&result, settings.program.id, &inputs, pictures);
        Some(result)
    }
}

//! Which effects the GPU can simulate.

use super::{Camera3d, CompiledEmitter, Force, Sort};
use std::sync::Arc;

/// The GPU tries every segment of every collider, so there must be few.
pub(crate) const MAX_SEGMENTS: usize = 256;

/// The module, if any, that keeps an emitter off the GPU.
pub(crate) fn emitter_obstacle(compiled: &CompiledEmitter) -> Option<&'static str> {
    let emitter = &compiled.emitter;
    let lacking = [
        (!emitter.sub_emitters.is_empty(), "sub-emitters"),
        (emitter.trail.is_some(), "trails"),
        (emitter.weave.is_some(), "weaving"),
        (emitter.sort != Sort::None, "sorting"),
        (emitter.ids, "particle ids"),
        (emitter.lifetime.low() < 0.0, "lifetimes below 0"),
        (emitter.sprites_in_turn, "sprites in turn"),
        (emitter.overshoot_colors, "colours that overshoot"),
        (
            emitter.outward && emitter.bursts.iter().any(|burst| burst.spacing != 0.0),
            "outward bursts with a spacing",
        ),
        (compiled.primitive.images() > 1, "sprites from several images"),
    ];
    lacking.into_iter().find_map(|(is_used, name)| is_used.then_some(name))
}

/// The module, if any, that keeps an effect off the GPU.
pub(super) fn obstacle(
    shared: &[Force],
    camera: Option<Camera3d>,
    compiled_emitters: &[Arc<CompiledEmitter>],
    segments: usize,
) -> Option<&'static str> {
    let mut forces =
        shared.iter().chain(compiled_emitters.iter().flat_map(|compiled| &compiled.emitter.forces));
    let shared = [
        (forces.any(|force| force.is_left_behind), "spirals that are left behind"),
        (camera.is_some(), "3D"),
        (segments > MAX_SEGMENTS, "over 256 collider edges"),
    ];
    let shared = shared.into_iter().find_map(|(is_used, name)| is_used.then_some(name));
    shared.or_else(|| compiled_emitters.iter().find_map(|compiled| emitter_obstacle(compiled)))
}

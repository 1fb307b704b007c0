//! The keys of the two tables that are easily confused, so that each can hint at the other.

#[rustfmt::skip]
pub(super) const EMITTER: &[&str] = &[
    "name", "max_particles", "space", "ids",
    "rate", "rate_by_distance", "refill", "burst", "chance", "delay", "duration", "loop", "pause",
    "shape", "dense_center", "offset", "lifetime", "speed", "direction", "elevation", "outward",
    "inherit_velocity", "size", "rotation", "spin", "spin_acceleration", "color", "alpha",
    "fade_in", "fade_out", "size_over_life", "alpha_over_life", "speed_over_life",
    "spin_over_life", "rotation_over_life", "color_over_life", "overshoot_colors",
    "forces", "weave", "collision", "trail", "spawn",
    "look", "sprite", "sprites_in_turn", "blend", "sort", "align", "aspect", "stretch", "tumble",
];

pub(super) const FORCES: &[&str] = &[
    "gravity",
    "wind",
    "drag",
    "vortex",
    "attract",
    "repel",
    "radial",
    "tangential",
    "orbit",
    "turbulence",
    "speed_limit",
];

//! The keys of each table of the format.
//!
//! Written by `cargo xtask schema` from crates/emberloop-particles/schema. Edit that.

pub const BURST: &[&str] = &["count", "at", "every", "times", "spacing"];
pub const CAMERA: &[&str] = &["distance", "yaw", "pitch"];
pub const COLLIDER: &[&str] = &["line", "rect", "circle", "polygon", "rounded", "tag"];
pub const COLLIDER_ONE_OF: &[&str] = &["line", "rect", "circle", "polygon"];
pub const COLLISION: &[&str] = &["bounce", "friction", "die", "radius"];
pub const DRAG: &[&str] = &["rate", "center", "radius", "region", "name"];
pub const EFFECT: &[&str] = &[
    "format", "prewarm", "gpu", "camera", "forces", "collider",
    "emitter",
];
pub const EMITTER: &[&str] = &[
    "name", "max_particles", "space", "ids", "rate", "rate_by_distance",
    "burst", "refill", "chance", "delay", "duration", "loop",
    "pause", "lifetime", "speed", "direction", "size", "color",
    "shape", "offset", "dense_center", "outward", "elevation", "inherit_velocity",
    "alpha", "rotation", "spin", "spin_acceleration", "fade_in", "fade_out",
    "size_over_life", "color_over_life", "alpha_over_life", "speed_over_life", "spin_over_life", "rotation_over_life",
    "overshoot_colors", "weave", "look", "sprite", "sprites_in_turn", "blend",
    "sort", "align", "stretch", "aspect", "tumble", "forces",
    "trail", "collision", "spawn",
];
pub const FORCES: &[&str] = &[
    "gravity", "wind", "drag", "vortex", "attract", "repel",
    "radial", "tangential", "orbit", "turbulence", "speed_limit",
];
pub const FRAME: &[&str] = &["texture", "rect", "rotated", "trim"];
pub const GRAVITY: &[&str] = &["acceleration", "center", "radius", "region", "name"];
pub const ORBIT: &[&str] = &[
    "speed", "distance", "left_behind", "axis", "center", "radius",
    "region", "name",
];
pub const PULL: &[&str] = &["strength", "center", "radius", "region", "name"];
pub const RADIAL: &[&str] = &["strength", "center", "radius", "region", "name"];
pub const REGION: &[&str] = &["rect", "circle"];
pub const REGION_ONE_OF: &[&str] = &["rect", "circle"];
pub const SHAPE: &[&str] = &[
    "circle", "ring", "rect", "line", "lines", "cone",
    "sphere", "box", "length",
];
pub const SHAPE_ONE_OF: &[&str] = &[
    "circle", "ring", "rect", "line", "lines", "cone",
    "sphere", "box",
];
pub const SPAWN: &[&str] = &[
    "emitter", "on", "rate", "count", "chance", "inherit_velocity",
    "inherit_color",
];
pub const SPAWN_ONE_OF: &[&str] = &["on", "rate"];
pub const SPEED_LIMIT: &[&str] = &["speed", "center", "radius", "region", "name"];
pub const SPRITE: &[&str] = &["texture", "grid", "frames", "play", "fps", "fit"];
pub const TANGENTIAL: &[&str] = &["strength", "axis", "center", "radius", "region", "name"];
pub const TRAIL: &[&str] = &["length", "width", "color"];
pub const TURBULENCE: &[&str] = &[
    "strength", "size", "frequency", "center", "radius", "region",
    "name",
];
pub const VORTEX: &[&str] = &["strength", "axis", "center", "radius", "region", "name"];
pub const WEAVE: &[&str] = &["length", "offset"];
pub const WIND: &[&str] = &["acceleration", "gust", "center", "radius", "region", "name"];

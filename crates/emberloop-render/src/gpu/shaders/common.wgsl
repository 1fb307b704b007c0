// What every pipeline has. Positions are pixels of the target, and colours are premultiplied.

struct Call {
    // One over half the size of the target's texture, and the size of the part that is in use.
    to_clip: vec2f,
    bounds: vec2f,
    // From the display list's device pixels to the target's.
    offset: vec2f,
    // From pixels of the source to texture coordinates.
    per_texel: vec2f,
    // The clip's word, which `clips.wgsl` reads.
    clip: u32,
    // The operator, where the shader blends by itself.
    mixing: u32,
    // Which of its forms a pipeline takes, and the size of the source.
    form: u32,
    source_size: vec2f,
    values: array<vec4f, 8>,
}

@group(0) @binding(0) var<uniform> call: Call;
@group(0) @binding(1) var records: texture_2d<u32>;
@group(0) @binding(2) var bilinear: sampler;
@group(1) @binding(0) var source: texture_2d<f32>;
@group(2) @binding(0) var backdrop: texture_2d<f32>;

const TAU = 6.2831853;
// Edges and samples that fall exactly between two pixels are nudged, as on the CPU.
const NUDGE = 1.0 / 192.0;

fn record(index: u32) -> vec4u {
    return textureLoad(records, vec2u(index & 1023u, index >> 10u), 0);
}

fn record_floats(index: u32) -> vec4f {
    return bitcast<vec4f>(record(index));
}

fn unpack_color(bytes: u32) -> vec4f {
    return vec4f((vec4u(bytes) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) / 255.0;
}

fn straight(color: vec4f) -> vec3f {
    return min(color.rgb / max(color.a, 1e-9), vec3f(1.0));
}

fn sample_source(at: vec2f) -> vec4f {
    return textureSampleLevel(source, bilinear, at * call.per_texel, 0.0);
}

// The centre of the source's pixel at a place.
fn nearest(at: vec2f) -> vec2f {
    return floor(at - NUDGE / 8.0) + 0.5;
}

// The coverage of two slabs, from the distances to their middles and half their thicknesses.
fn box_coverage(along: vec2f, halves: vec2f) -> f32 {
    let each = clamp(halves + 0.5 - abs(along), vec2f(0.0), min(2.0 * halves, vec2f(1.0)));
    return each.x * each.y;
}

// The four vertices of an instance, from (0, 0) to (1, 1).
fn corner(vertex: u32) -> vec2f {
    return vec2f(vec2u(vertex & 1u, vertex >> 1u));
}

fn to_clip(at: vec2f) -> vec4f {
    return vec4f(at.x * call.to_clip.x - 1.0, 1.0 - at.y * call.to_clip.y, 0.0, 1.0);
}

// A corner of a box, cut to the target so that a vast one keeps its precision. A NaN empties it.
fn box_corner(vertex: u32, low: vec2f, high: vec2f) -> vec2f {
    let is_sound = all(low <= high) && all(high - low < vec2f(1e30));
    let at = clamp(select(low, high, corner(vertex) > vec2f(0.5)), vec2f(0.0), call.bounds);
    return select(vec2f(0.0), at, is_sound);
}

fn perp(vector: vec2f) -> vec2f {
    return vec2f(-vector.y, vector.x);
}

// Everything that is not in a long batch. An instance is a box of pixels, and has its own kind of
// coverage, paint and clip, so that any run of them is one draw call. `shapes.rs` has the layouts.

const SOLID = 0u;
const BLOCKS = 1u;
const ROWS = 2u;
const POLYGON = 3u;
const PLANE = 4u;
const COPY = 5u;
const BOX = 6u;
const BLURRED = 7u;
const SPRITE = 8u;

struct Shape {
    @builtin(position) position: vec4f,
    // Its kind and data, its colour, its paint's record, and its clip.
    @location(0) @interpolate(flat) words: vec4u,
    @location(1) @interpolate(flat) edges: vec4f,
    // Its first two records.
    @location(2) @interpolate(flat) place: vec4f,
    @location(3) @interpolate(flat) form: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) vertex: u32, @location(0) box: vec4u, @location(1) words: vec4u) -> Shape {
    let kind = words.x >> 28u;
    var shape = Shape(vec4f(0.0), words, vec4f(box), vec4f(0.0), vec4f(0.0));
    var at = mix(shape.edges.xy, shape.edges.zw, corner(vertex));
    if kind >= BOX {
        shape.place = record_floats(words.x & 0xffffffu);
        shape.form = record_floats((words.x & 0xffffffu) + 1u);
        // A slanted shape's slabs may hold far fewer pixels than its box.
        let a = shape.form.xy;
        let b = select(perp(a), shape.form.zw, kind == SPRITE);
        let reach = shape.place.zw + 0.5;
        let skew = dot(perp(a), b);
        let size = shape.edges.zw - shape.edges.xy;
        if 5.0 * reach.x * reach.y < size.x * size.y * abs(skew) && reach.x + reach.y < 4096.0 * abs(skew) {
            let way = (corner(vertex) * 2.0 - 1.0) * reach;
            at = shape.place.xy + (perp(a) * way.y - perp(b) * way.x) / skew;
        }
    }
    shape.position = to_clip(at);
    return shape;
}

// The exact area of a pixel that a few edges wind around.
fn polygon(first: u32, count: u32, pixel: vec2f) -> f32 {
    var winding = 0.0;
    for (var index = 0u; index < count; index++) {
        let edge = record_floats(first + index) - pixel.xyxy;
        let ys = saturate(edge.yw);
        if ys.x != ys.y {
            let xs = edge.x + (ys - edge.y) * ((edge.z - edge.x) / (edge.w - edge.y));
            let span = vec2f(min(xs.x, xs.y) - 1e-3, max(xs.x, xs.y) + 1e-3);
            let within = saturate(span);
            let before = min(span.y, 0.0) - min(span.x, 0.0);
            let area = before + (within.y - within.x) * (1.0 - 0.5 * (within.x + within.y));
            winding += (ys.y - ys.x) * area / (span.y - span.x);
        }
    }
    return min(abs(winding), 1.0);
}

// A small picture of coverage, enlarged smoothly.
fn plane(first: u32, pixel: vec2f) -> f32 {
    let header = record_floats(first);
    let size = record(first + 1u).xy;
    let at = clamp((pixel - header.xy) * header.zw - 0.5, vec2f(0.0), vec2f(size - 1u));
    let low = vec2u(at);
    let high = min(low + 1u, size - 1u);
    let rows = vec2u(low.y, high.y) * size.x;
    let left = vec2f(record_byte(first + 2u, rows.x + low.x), record_byte(first + 2u, rows.y + low.x));
    let right = vec2f(record_byte(first + 2u, rows.x + high.x), record_byte(first + 2u, rows.y + high.x));
    let both = mix(left, right, fract(at.x));
    return mix(both.x, both.y, fract(at.y));
}

// As `coverage/boxes.rs` has it: a few pairs of rectangles, each blurred along both axes.
fn blurred(first: u32, along: vec2f, steepness: f32, count: u32) -> f32 {
    var sum = 0.0;
    for (var index = 0u; index < count; index++) {
        let halves = record_floats(first + index).xyz;
        let spans = gaussian_edge((halves - along.xyy) * steepness) + gaussian_edge((halves + along.xyy) * steepness);
        sum += spans.x * (spans.z - spans.y);
    }
    return saturate(sum);
}

fn gaussian_edge(distances: vec3f) -> vec3f {
    let t = clamp(distances, vec3f(-1.0), vec3f(1.0));
    let s = t * t;
    return ((((s * 0.24023 - 1.024259) * s + 1.768308) * s - 1.674757) * s + 1.190479) * t;
}

fn sprite(shape: Shape, first: u32, is_smooth: bool) -> vec4f {
    let away = shape.position.xy - shape.place.xy;
    let along = vec2f(dot(away, shape.form.xy), dot(away, shape.form.zw));
    let mapping = record_floats(first + 2u);
    let limits = record_floats(first + 3u);
    let at = mapping.xy + along * mapping.zw;
    let color = sample_source(clamp(select(nearest(at), at, is_smooth), limits.xy, limits.zw));
    return color * box_coverage(along, shape.place.zw);
}

fn coverage(shape: Shape) -> vec4f {
    let pixel = shape.position.xy;
    let local = pixel - shape.edges.xy;
    let at = vec2u(local);
    let first = shape.words.x & 0xffffffu;
    let small = (shape.words.x >> 24u) & 15u;
    var share = 1.0;
    switch shape.words.x >> 28u {
        case BLOCKS: { share = record_byte(first + 4u * (at.x >> 3u), 8u * at.y + (at.x & 7u)); }
        case ROWS: { share = record_byte(first, at.y); }
        case POLYGON: { share = polygon(first, small + 1u, local - 0.5); }
        case PLANE: { share = plane(first, pixel); }
        case COPY: { return sample_source(local + vec2f((shape.words.xx >> vec2u(0u, 14u)) & vec2u(0x3fffu))); }
        case BOX: { share = round_box(shape.place, shape.form, pixel); }
        case BLURRED: {
            share = blurred(first + 2u, along_axis(pixel - shape.place.xy, shape.form.xy), shape.form.z, small + 1u);
        }
        case SPRITE: { return sprite(shape, first, (small & 1u) == 1u); }
        default: {}
    }
    return vec4f(share);
}

@fragment
fn fragment(shape: Shape) -> @location(0) vec4f {
    let pixel = shape.position.xy;
    var color = vec4f(0.0);
    if all(pixel > shape.edges.xy) && all(pixel < shape.edges.zw) {
        color = coverage(shape) * unpack_color(shape.words.y);
        // A sprite with a fifth record, which is its flash.
        if (shape.words.x >> 25u) == SPRITE * 8u + 1u {
            color += record_floats((shape.words.x & 0xffffffu) + 4u) * color.a;
        }
        if shape.words.z != 0u {
            color *= paint_color(shape.words.z, pixel);
        }
        if shape.words.w != 0u {
            color *= clip_coverage(shape.words.w, pixel);
        }
    }
    return finish(color, pixel);
}

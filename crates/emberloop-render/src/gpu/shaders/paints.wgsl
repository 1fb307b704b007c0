// Gradients and patterns. `paints.rs` writes their records.

// A paint begins with an affine map as two rows, and then its form and three numbers.
fn paint_color(paint: u32, pixel: vec2f) -> vec4f {
    let point = vec3f(pixel, 1.0);
    let at = vec2f(dot(record_floats(paint).xyz, point), dot(record_floats(paint + 1u).xyz, point));
    let form = record_floats(paint + 2u);
    if form.x == 4.0 {
        return pattern(at, record_floats(paint + 3u), form.z > 0.5) * form.y;
    }
    return gradient(paint, at, form);
}

// After the form come alpha and the count of stops, and the stops.
fn gradient(paint: u32, at: vec2f, form: vec4f) -> vec4f {
    var offset = at.x;
    if form.x == 1.0 {
        offset = length(at) * form.y + form.z;
    } else if form.x == 2.0 {
        let found = cone(at, form.y, form.z, form.w);
        if found.y < 0.5 {
            return vec4f(0.0);
        }
        offset = found.x;
    } else if form.x == 3.0 {
        offset = select(fract(atan2(at.y, at.x) / TAU), 0.0, all(at == vec2f(0.0)));
    }

    let header = record(paint + 3u);
    let first = paint + 4u;
    // The last stop before the offset, or else the first.
    var range = vec2u(first, first + header.y - 1u);
    while range.x < range.y {
        let middle = (range.x + range.y + 1u) >> 1u;
        if record_floats(middle).x < offset {
            range.x = middle;
        } else {
            range.y = middle - 1u;
        }
    }
    // A stop has its offset, one over the way to the next, and both their straight colours.
    let stop = record(range.x);
    let passed = saturate((offset - bitcast<f32>(stop.x)) * bitcast<f32>(stop.y));
    let color = mix(unpack_color(stop.z), unpack_color(stop.w), passed);
    return vec4f(color.rgb, 1.0) * (color.a * bitcast<f32>(header.x));
}

// The highest t whose circle passes through a point with a positive radius, and 1 if one does.
fn cone(at: vec2f, apart: f32, radius: f32, growth: f32) -> vec2f {
    let a = apart * apart - growth * growth;
    let b = at.x * apart + radius * growth;
    let c = dot(at, at) - radius * radius;
    var roots: vec2f;
    if abs(a) < 1e-5 {
        if b == 0.0 {
            return vec2f(0.0);
        }
        roots = vec2f(c / (b + b));
    } else {
        let square = b * b - c * a;
        if square < 0.0 {
            return vec2f(0.0);
        }
        roots = b / a + vec2f(1.0, -1.0) * (sqrt(square) / abs(a));
    }
    let t = select(roots.y, roots.x, roots.x * growth + radius >= 0.0);
    return vec2f(t, f32(t * growth + radius >= -1e-6));
}

// `axes` says for each whether it repeats, and then whether it ends.
fn pattern(at: vec2f, axes: vec4f, is_smooth: bool) -> vec4f {
    if !is_smooth {
        return tile_pixel(floor(at), axes);
    }
    let first = floor(at - 0.5);
    let part = at - 0.5 - first;
    let upper = mix(tile_pixel(first, axes), tile_pixel(first + vec2f(1.0, 0.0), axes), part.x);
    let lower = mix(tile_pixel(first + vec2f(0.0, 1.0), axes), tile_pixel(first + 1.0, axes), part.x);
    return mix(upper, lower, part.y);
}

fn tile_pixel(at: vec2f, axes: vec4f) -> vec4f {
    let size = call.source_size;
    let within = clamp(at - floor((at + 0.5) / size) * size * axes.xy, vec2f(0.0), size - 1.0);
    let is_beyond = any((within != at) & (axes.zw > vec2f(0.5)));
    return select(sample_source(within + 0.5), vec4f(0.0), is_beyond);
}

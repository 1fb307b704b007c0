// Parallelograms, each the overlap of two slabs: boxes (form 0), ellipses (1), glows (2), fades (3)
// and sprites.

struct Quad {
    @builtin(position) position: vec4f,
    // The centre, and half of each slab's thickness.
    @location(0) place: vec4f,
    // The unit vector across each slab.
    @location(1) normals: vec4f,
    @location(2) color: vec4f,
    // For a sprite: the middle of its source, and the source's pixels to one of the target's.
    @location(3) mapping: vec4f,
    // The centres of the source's first and last pixels.
    @location(4) limits: vec4f,
    // 1 if its edges are hard, and the level of its image that it reads.
    @location(5) options: vec2f,
    @location(6) flash: vec3f,
}

// The unit normal of the slab whose sides lie along `side`, and half its thickness.
fn slab(side: vec2f, to_side: vec2f) -> vec3f {
    let across = normalize(perp(side));
    let thickness = dot(across, to_side);
    return vec3f(across, thickness) * select(1.0, -1.0, thickness < 0.0);
}

fn place_quad(vertex: u32, middle: vec2f, sides: vec4f, color: vec4f, is_sprite: bool) -> Quad {
    let center = middle + call.offset;
    let a = slab(sides.zw, sides.xy);
    let b = slab(sides.xy, sides.zw);
    let reach = abs(sides.xy) + abs(sides.zw);
    let is_upright = abs(sides.y) + abs(sides.z) < 1e-3 || abs(sides.x) + abs(sides.w) < 1e-3;
    let is_hard = is_sprite && is_upright && a.z >= 0.5 && b.z >= 0.5;

    var at = box_corner(vertex, center - reach - 0.5, center + reach + 0.5);
    let across = sides.xy * (1.0 + 0.5 / a.z);
    let down = sides.zw * (1.0 + 0.5 / b.z);
    if is_hard {
        at = box_corner(vertex, round(center + NUDGE - reach), round(center + NUDGE + reach));
    } else if !is_upright && all(abs(across) + abs(down) < min(reach + 2.0, vec2f(4096.0))) {
        // The slabs themselves hold fewer pixels than the box around them.
        let way = corner(vertex) * 2.0 - 1.0;
        at = center + across * way.x + down * way.y;
    }
    let has_area = dot(sides.xy, sides.xy) > 0.0 && dot(sides.zw, sides.zw) > 0.0 && min(a.z, b.z) > 1e-6;
    let is_seen = has_area && color.a > 0.0 && all(abs(center) + reach < vec2f(1e30));
    var quad: Quad;
    quad.position = to_clip(select(vec2f(0.0), at, is_seen));
    quad.place = vec4f(center, a.z, b.z);
    quad.normals = vec4f(a.xy, b.xy);
    quad.color = color;
    quad.options.x = f32(is_hard);
    return quad;
}

// The pixel's signed distance from the middle of each slab.
fn distances(quad: Quad) -> vec2f {
    let away = quad.position.xy - quad.place.xy;
    return vec2f(dot(away, quad.normals.xy), dot(away, quad.normals.zw));
}

@vertex
fn vertex(
    @builtin(vertex_index) vertex: u32,
    @location(0) center: vec2f,
    @location(1) sides: vec4f,
    @location(2) color: vec4f,
) -> Quad {
    return place_quad(vertex, center, sides, color, false);
}

@fragment
fn fragment(quad: Quad) -> @location(0) vec4f {
    let along = distances(quad);
    let halves = quad.place.zw;
    var coverage = box_coverage(along, halves);
    if call.form == 3u {
        // A fade's colour is straight.
        return finish(vec4f(quad.color.rgb, quad.color.a * coverage), quad.position.xy);
    }
    if call.form != 0u {
        // An ellipse under a pixel thick is drawn thicker and fainter, so that it does not flicker.
        let per = 1.0 / max(halves, vec2f(select(0.5, 1.0, call.form == 2u)));
        let unit = along * per;
        if call.form == 2u {
            let inside = max(1.0 - dot(unit, unit), 0.0);
            coverage = inside * inside * inside;
        } else {
            // The distance to the rim is how far the radius is from 1, over its gradient.
            let slope = unit.x * per.x * quad.normals.xy + unit.y * per.y * quad.normals.zw;
            let radius = sqrt(dot(unit, unit) + 1e-12);
            coverage = saturate((1.0 - radius) * radius * inverseSqrt(dot(slope, slope) + 1e-30) + 0.5);
        }
        coverage *= halves.x * per.x * halves.y * per.y;
    }
    return finish(quad.color * coverage, quad.position.xy);
}

@vertex
fn sprite_vertex(
    @builtin(vertex_index) vertex: u32,
    @location(0) center: vec2f,
    @location(1) sides: vec4f,
    @location(2) color: vec4f,
    @location(3) words: vec4u,
) -> Quad {
    var quad = place_quad(vertex, center, sides, color, true);
    // As `SpriteInstance::split_flash` has it.
    let light = words.xyz & vec3u((words.w >> 31u) * 255u);
    let piece = abs(bitcast<vec4f>(words ^ vec4u(light, 0u)));
    quad.flash = vec3f(light) / 255.0;
    var first = floor(piece.xy + NUDGE);
    var last = max(ceil(piece.xy + piece.zw - NUDGE) - 1.0, first);
    // As `mipmap.rs` has it, a halved copy is read only where it holds nothing from outside the source.
    let ratios = piece.zw * piece.zw / (4.0 * vec2f(dot(sides.xy, sides.xy), dot(sides.zw, sides.zw)));
    let ratio = max(ratios.x, ratios.y);
    var scale = 1.0;
    for (var level = 1u; level < call.form && ratio * 1.01 * scale * scale >= 4.0; level++) {
        let is_at_end = last >= ceil(call.source_size * scale) - 1.0;
        let low = floor((first + 1.0) * 0.5);
        let high = floor((last - select(vec2f(1.0), vec2f(0.0), is_at_end)) * 0.5);
        if any(low > high) {
            break;
        }
        first = low;
        last = high;
        scale *= 0.5;
        quad.options.y += 1.0;
    }
    quad.mapping = vec4f(piece.xy + 0.5 * piece.zw, 0.5 * piece.zw / quad.place.zw);
    quad.limits = (vec4f(first, last) + 0.5) / scale;
    return quad;
}

// Form 0 takes the nearest pixel. Any other is smooth, and is how many levels the image has.
@fragment
fn sprite_fragment(quad: Quad) -> @location(0) vec4f {
    let along = distances(quad);
    let exact = quad.mapping.xy + along * quad.mapping.zw;
    let at = clamp(select(exact, nearest(exact), call.form == 0u), quad.limits.xy, quad.limits.zw);
    let coverage = select(box_coverage(along, quad.place.zw), 1.0, quad.options.x > 0.5);
    let color = textureSampleLevel(source, bilinear, at * call.per_texel, quad.options.y) * quad.color;
    return finish((color + vec4f(quad.flash * color.a, 0.0)) * coverage, quad.position.xy);
}

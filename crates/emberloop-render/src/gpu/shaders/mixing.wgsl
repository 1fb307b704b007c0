// The operators that a GPU cannot blend by itself, against a copy of the target. Their numbers are
// in `blend.rs`.

fn finish(color: vec4f, pixel: vec2f) -> vec4f {
    let allowed = mask(pixel);
    let back = textureLoad(backdrop, vec2u(pixel), 0);
    if call.mixing < 5u {
        return mix(back, unbounded(color, back), allowed);
    }
    if call.mixing < 7u {
        return fade(back, select(vec4f(0.0), vec4f(color.rgb, 1.0), call.mixing == 5u), color.a * allowed);
    }
    let front = color * allowed;
    if all(front <= vec4f(0.0)) {
        discard;
    }
    // Each colour shows alone where the other is absent, and the mix where both are present.
    let both = front.a * back.a;
    let alone = front.rgb * (1.0 - back.a) + back.rgb * (1.0 - front.a);
    return vec4f(alone + blend(straight(front), straight(back)) * both, front.a + back.a - both);
}

// Moves each channel toward `goal` by `strength`, and by at least one level unless that is zero.
fn fade(back: vec4f, goal: vec4f, strength: f32) -> vec4f {
    let way = round((goal - back) * 255.0);
    let level = round(strength * 255.0);
    let least = min(abs(way), vec4f(min(level, 1.0)));
    return back + sign(way) * max(round(abs(way) * level / 255.0), least) / 255.0;
}

fn unbounded(front: vec4f, back: vec4f) -> vec4f {
    switch call.mixing {
        case 0u: { return front * back.a; }
        case 1u: { return front * (1.0 - back.a); }
        case 2u: { return back * front.a; }
        case 3u: { return front * (1.0 - back.a) + back * front.a; }
        default: { return front; }
    }
}

fn blend(s: vec3f, b: vec3f) -> vec3f {
    let tiny = vec3f(1e-9);
    switch call.mixing {
        case 7u: { return s * b; }
        case 8u: { return hard_light(b, s); }
        case 9u: { return min(s, b); }
        case 10u: { return max(s, b); }
        case 11u: { return saturate(b / max(1.0 - s, tiny)); }
        case 12u: { return 1.0 - saturate((1.0 - b) / max(s, tiny)); }
        case 13u: { return hard_light(s, b); }
        case 14u: {
            let lit = select(sqrt(b), ((b * 16.0 - 12.0) * b + 4.0) * b, b <= vec3f(0.25));
            return b + (s * 2.0 - 1.0) * select(lit - b, b * (1.0 - b), s <= vec3f(0.5));
        }
        case 15u: { return abs(s - b); }
        case 16u: { return with_luminosity(with_saturation(s, b), luminosity(b)); }
        case 17u: { return with_luminosity(with_saturation(b, s), luminosity(b)); }
        case 18u: { return with_luminosity(s, luminosity(b)); }
        default: { return with_luminosity(b, luminosity(s)); }
    }
}

fn hard_light(s: vec3f, b: vec3f) -> vec3f {
    return select(1.0 - (1.0 - s) * (1.0 - b) * 2.0, s * b * 2.0, s <= vec3f(0.5));
}

fn luminosity(color: vec3f) -> f32 {
    return dot(color, vec3f(0.3, 0.59, 0.11));
}

fn lowest(color: vec3f) -> f32 {
    return min(color.r, min(color.g, color.b));
}

fn highest(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

fn with_saturation(color: vec3f, model: vec3f) -> vec3f {
    let range = highest(color) - lowest(color);
    // A range far under one step of a byte is the rounding of a grey.
    let factor = select(0.0, (highest(model) - lowest(model)) / range, range > 1e-4);
    return (color - lowest(color)) * factor;
}

// Moves a colour to a luminosity, and toward grey as far as it must go to stay in range.
fn with_luminosity(color: vec3f, wanted: f32) -> vec3f {
    let now = luminosity(color);
    let room = min(wanted / max(now - lowest(color), 1e-9), (1.0 - wanted) / max(highest(color) - now, 1e-9));
    return (color - now) * min(room, 1.0) + wanted;
}


// Reading the buffer, random numbers as in `random.rs`, and curves.

const TAU = 6.2831853;

var<private> cursor: u32;
var<private> rng: vec2u;

fn float_at(address: u32) -> f32 {
    return bitcast<f32>(data[address]);
}

fn pair_at(address: u32) -> vec2f {
    return vec2f(float_at(address), float_at(address + 1u));
}

fn next_u32() -> u32 {
    cursor++;
    return data[cursor - 1u];
}

fn next_flag() -> bool {
    return next_u32() != 0u;
}

fn next_float() -> f32 {
    return bitcast<f32>(next_u32());
}

fn next_pair() -> vec2f {
    cursor += 2u;
    return pair_at(cursor - 2u);
}

fn next_four() -> vec4f {
    cursor += 4u;
    return vec4f(pair_at(cursor - 4u), pair_at(cursor - 2u));
}

fn perp(vector: vec2f) -> vec2f {
    return vec2f(-vector.y, vector.x);
}

fn rotate(facing: vec2f, vector: vec2f) -> vec2f {
    return vector * facing.x + perp(vector) * facing.y;
}

// Whole turns are taken off, since a GPU's sine is exact only near zero.
fn unit_vector(angle: f32) -> vec2f {
    let near = angle - round(angle / TAU) * TAU;
    return select(vec2f(cos(near), sin(near)), vec2f(1.0, 0.0), angle == 0.0);
}

fn with_length(vector: vec2f, wanted: f32) -> vec2f {
    return vector * (wanted / (length(vector) + 1e-12));
}

// The high word of a product.
fn multiply_high(a: u32, b: u32) -> u32 {
    let middle = (a >> 16u) * (b & 0xffffu) + (((a & 0xffffu) * (b & 0xffffu)) >> 16u);
    let other = (a & 0xffffu) * (b >> 16u) + (middle & 0xffffu);
    return (a >> 16u) * (b >> 16u) + (middle >> 16u) + (other >> 16u);
}

// A 64-bit number is its low word, then its high one.
fn add64(a: vec2u, b: vec2u) -> vec2u {
    return a + b + vec2u(0u, u32(a.x + b.x < a.x));
}

fn multiply64(a: vec2u, b: vec2u) -> vec2u {
    return vec2u(a.x * b.x, multiply_high(a.x, b.x) + a.x * b.y + a.y * b.x);
}

fn fold64(a: vec2u, shift: u32) -> vec2u {
    return a ^ vec2u((a.x >> shift) | (a.y << (32u - shift)), a.y >> shift);
}

const GOLDEN = vec2u(0x7f4a7c15u, 0x9e3779b9u);

fn random64() -> vec2u {
    rng = add64(rng, GOLDEN);
    let bits = multiply64(fold64(rng, 30u), vec2u(0x1ce4e5b9u, 0xbf58476du));
    return fold64(multiply64(fold64(bits, 27u), vec2u(0x133111ebu, 0x94d049bbu)), 31u);
}

fn unit_of(bits: u32) -> f32 {
    return f32(bits >> 8u) / 16777216.0;
}

fn random() -> f32 {
    return unit_of(random64().y);
}

fn random_between(range: vec2f) -> f32 {
    return range.x + (range.y - range.x) * random();
}

fn salted(seed: u32, salt: u32) -> u32 {
    var bits = seed + salt * GOLDEN.y;
    bits = (bits ^ (bits >> 16u)) * 0x21f0aaadu;
    bits = (bits ^ (bits >> 15u)) * 0x735a2d97u;
    return bits ^ (bits >> 15u);
}

const SALT_ORBIT = 3u;
const SALT_SPIN = 5u;
const SALT_TUMBLE = 6u;
const SALT_SPRITE = 7u;
const SALT_FRAME = 8u;
const SALT_TUMBLE_START = 18u;

// The particle's own value from a range.
fn own(range: vec2f, salt: u32) -> f32 {
    return range.x + (range.y - range.x) * unit_of(salted(p.seed, salt));
}

fn channels_at(address: u32, channels: u32) -> vec4f {
    if channels == 1u {
        return vec4f(float_at(address));
    }
    return vec4f(pair_at(address), pair_at(address + 2u));
}

fn look_up(table: u32, channels: u32, t: f32) -> vec4f {
    let step = clamp(floor(t * 256.0), 0.0, 255.0);
    let address = table + u32(step) * channels;
    return mix(channels_at(address, channels), channels_at(address + channels, channels), t * 256.0 - step);
}

// A track, as `Track::pack` writes it, at `t` of the particle's life.
fn track_at(track: u32, channels: u32, t: f32) -> vec4f {
    let count = data[track];
    if count == 0u {
        return look_up(track + 1u, channels, t);
    }
    let stride = 2u + 2u * channels;
    var passed = 0u;
    while passed < count && float_at(track + 3u + passed * stride) <= t {
        passed++;
    }
    let keys = vec2u(max(passed, 1u) - 1u, min(passed, count - 1u));
    let places = track + 3u + keys * stride;
    var eased = 0.0;
    if keys.x != keys.y {
        eased = (t - float_at(places.x)) / (float_at(places.y) - float_at(places.x));
        if data[places.x + 1u] != 0u {
            eased = look_up(track + data[places.x + 1u], 1u, eased).x;
        }
    }
    return mix(key_value(track, channels, keys.x, places.x), key_value(track, channels, keys.y, places.y), eased);
}

fn key_value(track: u32, channels: u32, key: u32, place: u32) -> vec4f {
    let bits = salted(salted(p.seed, data[track + 1u]), key);
    let low = channels_at(place + 2u, channels);
    let high = channels_at(place + 2u + channels, channels);
    if channels == 1u {
        return max(mix(low, high, unit_of(bits)), vec4f(float_at(track + 2u)));
    }
    return saturate(mix(low, high, unpack4x8unorm(bits)));
}

// One of the emitter's curves, or `otherwise` if it has none.
fn curve(which: u32, t: f32, otherwise: f32) -> f32 {
    if data[which] == 0u {
        return otherwise;
    }
    return track_at(data[which], 1u, t).x;
}

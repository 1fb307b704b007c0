
// The particle as an instance of a batch at the frame's moment, as in `draw/chunk.rs`.

struct VisibleParticle {
    center: vec2f,
    size: vec2f,
    direction: vec2f,
    // For a sprite, its piece of the image.
    piece: vec4f,
}

fn write_instance(instance: u32) {
    cursor = job.view;
    // Discs, quads or sprites, whose instances have this many `u32`s.
    let kind = next_u32();
    let first = instance * select(select(4u, 7u, kind == 1u), 11u, kind == 2u);
    let back = next_float();
    let dt = next_float();
    let leaves_line = next_flag();
    let origin = next_pair();
    let local_axes = next_four();
    let to_world = mat2x2f(local_axes.xy, local_axes.zw);
    let zoom = next_float();
    let axes = next_four();
    let to_device = mat2x2f(axes.xy, axes.zw);
    let device_origin = next_pair();
    let scale = next_float();
    let global_alpha = next_float();

    let age = p.age - back;
    if age < 0.0 || age >= p.lifetime {
        // With no colour, it is not drawn.
        instances[first + select(6u, 3u, kind == 0u)] = 0u;
        return;
    }
    let progress = age / p.lifetime;
    let since_death = max(p.age - p.lifetime, 0.0);
    let behind = back - since_death;
    let motion = select(p.velocity, (p.position - p.previous) / (min(p.age, dt) - since_death + 1e-9), leaves_line);
    let center = origin + to_world * (p.position - motion * behind);
    let size = p.size * zoom * curve(SIZE_CURVE, progress, 1.0);

    cursor = data[LOOK];
    let fades = next_pair();
    let ramps = select(vec2f(1.0), saturate(vec2f(age, p.lifetime - age) / fades), fades > vec2f(0.0));
    var color = unpack4x8unorm(p.color);
    if data[COLOR_CURVE] != 0u {
        color *= track_at(data[COLOR_CURVE], 4u, progress);
    }
    let alpha = saturate(color.a * curve(ALPHA_CURVE, progress, 1.0) * min(ramps.x, ramps.y)) * global_alpha;
    let packed = pack4x8unorm(vec4f(saturate(color.rgb), 1.0) * select(0.0, alpha, size >= 0.0));

    if kind == 0u {
        put_pair(first, to_device * center + device_origin);
        instances[first + 2u] = bitcast<u32>(size * 0.5 * scale);
        instances[first + 3u] = packed;
        return;
    }
    var particle = VisibleParticle(center, vec2f(size), vec2f(1.0, 0.0), vec4f(0.0));
    if next_flag() {
        particle = rotated(particle, to_world, to_world * motion, age, behind, kind == 2u);
    }
    put_pair(first, to_device * particle.center + device_origin);
    put_pair(first + 2u, to_device * (particle.direction * (0.5 * particle.size.x)));
    put_pair(first + 4u, to_device * (perp(particle.direction) * (0.5 * particle.size.y)));
    instances[first + 6u] = packed;
    if kind == 2u {
        put_pair(first + 7u, particle.piece.xy);
        put_pair(first + 9u, particle.piece.zw);
    }
}

fn put_pair(address: u32, pair: vec2f) {
    instances[address] = bitcast<u32>(pair.x);
    instances[address + 1u] = bitcast<u32>(pair.y);
}

// Gives a particle whose rotation shows its direction, streak and sprite.
fn rotated(plain: VisibleParticle, to_world: mat2x2f, motion: vec2f, age: f32, behind: f32, is_sprite: bool) -> VisibleParticle {
    let progress = age / p.lifetime;
    let speed = select(0.0, length(motion), next_flag());
    let forward = select(normalize(to_world[0]), motion / speed, speed > 1e-6);
    let streak = speed * min(age, next_float());
    let spin = own(pair_at(data[SPIN]), SALT_SPIN);
    var rotation = p.rotation + age * age * 0.5 * next_float() + curve(ROTATION_CURVE, progress, 0.0);
    rotation += select(spin * age, -spin * curve(SPIN_CURVE, progress, 1.0) * behind, data[SPIN_CURVE] != 0u);
    let handedness = p.handedness * sign(determinant(to_world));
    var height = next_float() * handedness;
    let tumble = next_pair();
    if any(tumble != vec2f(0.0)) {
        height *= unit_vector(own(tumble, SALT_TUMBLE) * age + own(vec2f(0.0, TAU), SALT_TUMBLE_START)).y;
    }

    var particle = plain;
    particle.center -= forward * (streak * 0.5);
    particle.direction = rotate(forward, unit_vector(rotation * handedness));
    if is_sprite {
        find_frame(age);
        particle.size *= next_pair();
    }
    particle.size = vec2f(particle.size.x + streak, particle.size.y * height);
    if is_sprite {
        particle.piece = next_four();
        particle.center += rotate(particle.direction, next_pair() * particle.size);
        particle.size *= next_pair();
        if next_flag() {
            particle.size = particle.size.yx;
            particle.direction = -perp(particle.direction);
        }
    }
    return particle;
}

const FRAME_STRIDE = 11u;

// Moves the cursor to the frame that the particle shows, as `Sheet::pack` writes it.
fn find_frame(age: f32) {
    let sheet = data[SPRITES];
    cursor = sheet + data[sheet + 1u + multiply_high(salted(p.seed, SALT_SPRITE), data[sheet])];
    let playback = next_u32();
    let played = u32(age * next_float());
    let count = next_u32();
    let picked = multiply_high(salted(p.seed, SALT_FRAME), count);
    var frame = played;
    switch playback {
        case 0u: { frame = u32(age / p.lifetime * f32(count)); }
        case 1u: { frame = played % count; }
        case 2u: { frame = (played + picked) % count; }
        default: {}
    }
    cursor += min(frame, count - 1u) * FRAME_STRIDE;
}


// A new particle's first values, as in `sim/birth.rs`.

const RUN_STRIDE = 22u;

struct Launch {
    spot: vec2f,
    direction: vec2f,
}

// Makes the particle that is `number`th in its emitter's history and `nth` in this step.
fn spawn(step: u32, number: vec2u, nth: u32) {
    cursor = step + data[step + STEP_BIRTHS];
    let stream = vec2u(data[cursor], data[cursor + 1u]);
    cursor += 2u;
    let speeds = next_pair();
    let sizes = next_pair();
    let has_color = next_flag();
    let set_color = next_four();
    var runs = vec2u(0u, next_u32() - 1u);
    while runs.x < runs.y {
        let middle = (runs.x + runs.y + 1u) >> 1u;
        if data[cursor + middle * RUN_STRIDE] <= nth {
            runs.x = middle;
        } else {
            runs.y = middle - 1u;
        }
    }
    cursor += runs.x * RUN_STRIDE;
    let rank = f32(nth - next_u32());
    let timing = next_pair();
    let when = saturate(timing.x + timing.y * rank);
    let spacing = next_float();
    let path = next_four();
    let place = path.xy + path.zw * when + next_pair() * rank;
    let turning = next_pair();
    let angle = turning.x + turning.y * when;
    let carried = next_pair();
    let scales = next_four();
    let scale = mix(scales.xy, scales.zw, when);
    let tint = next_four();

    cursor = data[BIRTH];
    let chance = next_float();
    let is_aimed = next_flag();
    let aim = next_pair();
    let is_dense = next_flag();
    let is_outward = next_flag();
    let offset = next_pair();
    let alphas = next_pair();
    let lifetimes = next_pair();
    let rotations = next_pair();
    let alignment = next_u32();
    let colors = next_u32();
    let palette = cursor;

    rng = add64(stream, multiply64(number, GOLDEN));
    rng = random64();
    p = Particle();
    if chance < 1.0 && random() >= chance {
        return;
    }
    var aimed = spacing * rank;
    if is_aimed {
        aimed += random_between(aim);
    }
    let facing = unit_vector(angle);
    let launched = launch(aimed, is_aimed, spacing != 0.0, is_dense, is_outward);
    let direction = rotate(facing, launched.direction * scale);
    p.origin = place + rotate(facing, offset * scale);
    p.position = p.origin + rotate(facing, launched.spot * scale);
    p.velocity = direction * random_between(speeds) + carried;
    var color = select(channels_at(palette + 4u * multiply_high(random64().y, colors), 4u), set_color, has_color) * tint;
    color.a *= random_between(alphas);
    p.color = pack4x8unorm(color);
    p.age = -when * float_at(step);
    p.lifetime = random_between(lifetimes);
    p.size = random_between(sizes);
    p.seed = random64().y;
    p.heading = atan2(direction.y, direction.x);
    p.handedness = sign(scale.x * scale.y);
    let across = angle + select(0.0, TAU / 2.0, scale.x < 0.0);
    let aligned = select(select(0.0, across, alignment == 1u), p.heading, alignment == 2u);
    p.rotation = aligned * p.handedness + random_between(rotations);
    follow_spiral(step, 0.0);
}

fn launch(aimed: f32, is_aimed: bool, is_fanned: bool, is_dense: bool, is_outward: bool) -> Launch {
    cursor = data[SHAPE];
    let shape = next_u32();
    let sizes = next_pair();
    let has_aim = is_aimed || is_fanned;
    var spot = vec2f(0.0);
    if shape == 1u {
        spot = unit_vector(random() * TAU);
        spot *= radius_in(sizes, is_dense);
    } else if shape == 2u {
        spot.x = (random() - 0.5) * sizes.x;
        spot.y = (random() - 0.5) * sizes.y;
    } else if shape == 3u {
        let direction = unit_vector(select(-TAU / 4.0, aimed, has_aim) + sizes.x * (random() - 0.5));
        return Launch(direction * radius_in(vec2f(0.0, sizes.y), is_dense), direction);
    } else if shape == 4u {
        spot = along_line();
    }
    if is_outward && dot(spot, spot) > 0.0 {
        return Launch(spot, rotate(unit_vector(aimed), normalize(spot)));
    }
    if has_aim && (!is_outward || is_fanned) {
        return Launch(spot, unit_vector(aimed));
    }
    return Launch(spot, unit_vector(random() * TAU));
}

fn radius_in(radii: vec2f, is_dense: bool) -> f32 {
    if is_dense {
        return random_between(radii);
    }
    return sqrt(random_between(radii * radii));
}

// The cursor is at the line's points, each with its distance along it.
fn along_line() -> vec2f {
    let count = next_u32();
    let far = random() * float_at(cursor + 3u * count - 1u);
    var ends = vec2u(1u, count - 1u);
    while ends.x < ends.y {
        let middle = (ends.x + ends.y) >> 1u;
        if float_at(cursor + 3u * middle + 2u) <= far {
            ends.x = middle + 1u;
        } else {
            ends.y = middle;
        }
    }
    let end = cursor + 3u * ends.x;
    let share = (far - float_at(end - 1u)) / max(float_at(end + 2u) - float_at(end - 1u), 1e-20);
    return mix(pair_at(end - 3u), pair_at(end), saturate(share));
}

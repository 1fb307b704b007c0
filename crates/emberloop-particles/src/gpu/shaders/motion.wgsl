
// One tick of a living particle, as in `sim/fields.rs`, `integrate.rs` and `paths.rs`.

fn advance(step: u32) {
    let dt = float_at(step);
    let seconds = max(min(p.lifetime - p.age, dt) + min(p.age, 0.0), 0.0);
    p.previous = p.position;
    p.age += dt;
    let midway = (min(p.age, p.lifetime) - seconds * 0.5) / p.lifetime;

    cursor = step + STEP_FORCES;
    apply_forces(seconds);
    let pull = next_pair();
    let push = next_pair();
    let before = p.velocity;
    p.velocity += (push - before * next_float()) * seconds;
    p.position += (before + p.velocity) * (seconds * 0.5 * curve(SPEED_CURVE, midway, 1.0));
    apply_forces(seconds);

    follow_spiral(step, min(p.age, p.lifetime));
    if data[SPIN_CURVE] != 0u {
        p.rotation += own(pair_at(data[SPIN]), SALT_SPIN) * curve(SPIN_CURVE, midway, 1.0) * seconds;
    }
    if data[COLLISION] != 0u && seconds > 0.0 {
        collide(step, seconds, pull);
    }
    if !(abs(p.position.x) + abs(p.position.y) < 1e9) {
        p.lifetime = -1.0;
    }
}

// Applies the list of forces at the cursor.
fn apply_forces(lived: f32) {
    for (var left = next_u32(); left > 0u; left--) {
        let away = p.position - next_pair();
        let reach = force_reach(away);
        let seconds = lived * reach;
        switch next_u32() {
            case 0u: { p.velocity += next_pair() * seconds; }
            case 1u: { p.velocity *= 1.0 - seconds * next_float(); }
            case 2u: { p.velocity += with_length(perp(away), seconds * next_float()); }
            case 3u: { p.velocity += with_length(away, seconds * next_float()); }
            case 4u: {
                let range = next_pair();
                let strength = own(range, next_u32());
                let spoke = p.position - p.origin;
                p.velocity += with_length(select(spoke, perp(spoke), next_flag()), seconds * strength);
            }
            case 5u: {
                let turn = small_turn(own(next_pair(), SALT_ORBIT) * seconds);
                p.position += rotate(turn, away);
                p.velocity += rotate(turn, p.velocity);
            }
            case 6u: {
                let kept = min(next_float() / (length(p.velocity) + 1e-12), 1.0);
                p.velocity *= 1.0 + (kept - 1.0) * reach;
            }
            default: {
                for (var waves = next_u32(); waves > 0u; waves--) {
                    let across = dot(p.position, next_pair());
                    let height = unit_vector(fract(across + next_float()) * TAU).y;
                    p.velocity += next_pair() * (height * seconds);
                }
            }
        }
    }
}

// The cosine less 1, and the sine. A GPU's own are too coarse to be added up tick after tick.
fn small_turn(angle: f32) -> vec2f {
    let square = angle * angle;
    let series = vec2f(square * (square / 24.0 - 0.5), angle * (1.0 + square * (square / 120.0 - 1.0 / 6.0)));
    return select(unit_vector(angle) - vec2f(1.0, 0.0), series, square < 0.04);
}

fn force_reach(away: vec2f) -> f32 {
    let radius = next_float();
    let reach = select(1.0, max(1.0 - length(away) / radius, 0.0), radius >= 0.0);
    let area = next_u32();
    if area == 0u {
        return reach;
    }
    let within = p.position - next_pair();
    if area == 1u {
        let rotated = rotate(next_pair() * vec2f(1.0, -1.0), within);
        return select(0.0, reach, all(abs(rotated) <= next_pair()));
    }
    return select(0.0, reach, length(within) <= next_float());
}

fn follow_spiral(step: u32, age: f32) {
    if data[step + STEP_SPIRAL] != 0u {
        let spiral = step + data[step + STEP_SPIRAL];
        let spoke = unit_vector(p.heading + own(pair_at(spiral + 2u), SALT_ORBIT) * age);
        p.position = pair_at(spiral) + spoke * float_at(spiral + 4u) * track_at(spiral + 5u, 1u, age / max(p.lifetime, 1e-9)).x;
    }
}

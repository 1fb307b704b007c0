
// A particle against colliders, as in `sim/contact.rs` and `collide/segment.rs`.

const SEGMENT_STRIDE = 14u;
const SKIN = 0.03;
const GRACE = 2.0;
const NEVER = 1e30;

struct Sweep {
    start: vec2f,
    velocity: vec2f,
    seconds: f32,
    until_end: f32,
    radius: f32,
}

struct Contact {
    // Seconds from the sweep's start, or NEVER.
    after: f32,
    depth: f32,
    normal: vec2f,
    surface: vec2f,
}

fn collide(step: u32, seconds: f32, pull: vec2f) {
    let dt = float_at(step);
    let rules = data[COLLISION];
    let bounce = float_at(rules);
    let friction = float_at(rules + 1u);
    let dies = data[rules + 2u] != 0u;
    let poses = step + data[step + STEP_COLLIDERS];
    // The seconds of the tick that are left after the particle's death.
    let spare = max(p.age - p.lifetime, 0.0);
    let radius = float_at(rules + 3u) * sqrt(abs(determinant(axes_at(poses))));
    var at = p.previous;
    var path = (p.position - at) / seconds;
    var left = seconds;
    for (var attempt = 0; attempt < 6; attempt++) {
        let sweep = Sweep(at, path, left, spare + left, radius);
        var contact = first_contact(sweep, poses, rules + 4u);
        let in_world = first_contact(sweep, poses + 6u, poses + 12u);
        if in_world.after < contact.after {
            contact = in_world;
        }
        if contact.after >= NEVER {
            at = select(at + path * left, p.position, attempt == 0);
            break;
        }
        at += path * contact.after + contact.normal * contact.depth;
        let path_then = path + pull * (contact.after - left * 0.5);
        left -= contact.after;
        if dies {
            p.lifetime = max(p.age - spare - left, 0.0);
            p.velocity -= pull * left;
            break;
        }
        let speed = dot(contact.surface - path_then, contact.normal);
        if speed < max(5.0, 2.0 * dt * abs(dot(pull, contact.normal))) {
            path = rebound(path, contact, 0.0, friction);
            p.velocity = rebound(p.velocity, contact, 0.0, friction);
        } else {
            path = rebound(path_then, contact, bounce, friction) + pull * (left * 0.5);
            p.velocity = rebound(p.velocity - pull * left, contact, bounce, friction) + pull * left;
        }
    }
    p.position = at;
}

fn rebound(moving: vec2f, contact: Contact, bounce: f32, friction: f32) -> vec2f {
    let velocity = moving - contact.surface;
    let inward = -dot(velocity, contact.normal);
    if inward <= 0.0 {
        return moving;
    }
    let sliding = velocity + contact.normal * inward;
    let speed = length(sliding);
    let kept = max(1.0 - friction * (1.0 + bounce) * inward / (speed + 1e-20), 0.0);
    return contact.surface + sliding * kept + contact.normal * max(inward * bounce, 1e-4 * (speed + inward));
}

fn axes_at(pose: u32) -> mat2x2f {
    return mat2x2f(pair_at(pose + 2u), pair_at(pose + 4u));
}

// Against a list of segments, whose coordinates the pose at `pose` leads to the particle's.
fn first_contact(outer: Sweep, pose: u32, list: u32) -> Contact {
    let axes = axes_at(pose);
    let area = determinant(axes);
    let back = mat2x2f(axes[1].y, -axes[0].y, -axes[1].x, axes[0].x) * (1.0 / area);
    var sweep = outer;
    sweep.start = back * (outer.start - pair_at(pose));
    sweep.velocity = back * outer.velocity;
    sweep.radius /= sqrt(abs(area));
    sweep.radius += SKIN + 1e-6 * (abs(sweep.start.x) + abs(sweep.start.y));
    let end = sweep.start + sweep.velocity * sweep.seconds;
    var first = Contact(NEVER, 0.0, vec2f(0.0), vec2f(0.0));
    for (var index = 0u; index < data[list]; index++) {
        cursor = list + 1u + index * SEGMENT_STRIDE;
        let box = next_four();
        let margin = sweep.radius + next_float() * sweep.until_end;
        if all(max(sweep.start, end) + margin >= box.xy) && all(min(sweep.start, end) - margin <= box.zw) {
            let contact = segment_contact(sweep);
            let is_closing = dot(sweep.velocity - contact.surface, contact.normal) < 0.0;
            if is_closing && contact.after <= sweep.seconds && contact.after < first.after {
                first = contact;
            }
        }
    }
    let normal = with_length(first.normal * back, 1.0);
    return Contact(first.after, first.depth * sqrt(abs(area)), normal, axes * first.surface);
}

// The segment is at the cursor. Its core is negative unless it is the edge of a solid.
fn segment_contact(sweep: Sweep) -> Contact {
    let ends = next_four();
    let radius = next_float();
    let core = next_float();
    let drift = next_pair();
    let spin = next_float();
    let edge = ends.zw - ends.xy;
    let is_moving = any(drift != vec2f(0.0)) || spin != 0.0;
    let nearest = ends.xy + edge * saturate(dot(sweep.start - ends.xy, edge) / max(dot(edge, edge), 1e-20));
    let surface = drift + perp(nearest) * spin;
    let start = sweep.start + surface * sweep.until_end;
    let velocity = sweep.velocity - surface;
    let reach = radius + sweep.radius;
    let miss = Contact(NEVER, 0.0, vec2f(0.0), surface);

    let span = length(edge);
    let along = select(vec2f(1.0, 0.0), edge / span, span > 0.0);
    let across = dot(start - ends.xy, along);
    let height = -dot(start - ends.xy, perp(along));
    let is_beside = span > 0.0 && across >= 0.0 && across <= span;
    if core >= 0.0 && height < 0.0 {
        if is_moving && -height < min(core, GRACE) && is_beside {
            return Contact(0.0, reach - height, -perp(along), surface);
        }
        return miss;
    }
    let normal = perp(along) * select(-1.0, 1.0, height < 0.0);
    let from_end = start - select(ends.xy, ends.zw, across > span);
    let gap = select(length(from_end), abs(height), is_beside);
    if gap <= reach {
        if gap < radius - GRACE || gap == 0.0 {
            return miss;
        }
        let sunk = clamp(radius + SKIN / 2.0 - gap, 0.0, SKIN / 2.0);
        return Contact(0.0, select(sunk, reach - gap, is_moving), select(from_end / gap, normal, is_beside), surface);
    }
    if abs(height) > reach {
        let closing = -dot(velocity, normal);
        if closing <= 0.0 {
            return miss;
        }
        let after = (abs(height) - reach) / closing;
        let landing = across + dot(velocity, along) * after;
        if landing >= 0.0 && landing <= span {
            return Contact(after, 0.0, normal, surface);
        }
    }
    let times = vec2f(enter_circle(start - ends.xy, velocity, reach), enter_circle(start - ends.zw, velocity, reach));
    let after = min(times.x, times.y);
    if after >= NEVER {
        return miss;
    }
    return Contact(after, 0.0, with_length(start + velocity * after - select(ends.xy, ends.zw, times.y < times.x), 1.0), surface);
}

fn enter_circle(start: vec2f, velocity: vec2f, radius: f32) -> f32 {
    let square = max(dot(velocity, velocity), 1e-20);
    let closest = -dot(start, velocity) / square;
    let passing = start + velocity * closest;
    let spare = radius * radius - dot(passing, passing);
    return select(NEVER, max(closest - sqrt(max(spare, 0.0) / square), 0.0), closest > 0.0 && spare >= 0.0);
}

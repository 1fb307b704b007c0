// The simulation of `sim` and `draw` for one flat particle, with the same random numbers. The
// bindings are described with the display list's `GpuParticles`.

struct Job {
    first_number: vec2u,
    first_slot: u32,
    end_slot: u32,
    slot_of_instance_0: u32,
    steps: u32,
    step_count: u32,
    view: u32,
}

struct Particle {
    position: vec2f,
    velocity: vec2f,
    // Where it was when the latest tick began, and its emitter when it was born.
    previous: vec2f,
    origin: vec2f,
    age: f32,
    lifetime: f32,
    size: f32,
    color: u32,
    seed: u32,
    rotation: f32,
    heading: f32,
    // -1 if it was born mirrored, and its rotation is then anticlockwise. Otherwise 1.
    handedness: f32,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read> data: array<u32>;
@group(0) @binding(2) var<storage, read_write> particles: array<Particle>;
@group(0) @binding(3) var<storage, read_write> instances: array<u32>;

// The buffer starts with the offsets of these, or 0 for one that the emitter lacks.
const SIZE_CURVE = 0u;
const ALPHA_CURVE = 1u;
const SPEED_CURVE = 2u;
const SPIN_CURVE = 3u;
const ROTATION_CURVE = 4u;
const COLOR_CURVE = 5u;
const BIRTH = 6u;
const SHAPE = 7u;
const COLLISION = 8u;
const SPIN = 9u;
const LOOK = 10u;
const SPRITES = 11u;

// A step has its length, its first birth number and its count of births, then how far on these
// sections are, then its forces.
const STEP_SPIRAL = 3u;
const STEP_COLLIDERS = 4u;
const STEP_BIRTHS = 5u;
const STEP_FORCES = 6u;

var<private> p: Particle;

@compute @workgroup_size(64)
fn simulate(@builtin(global_invocation_id) id: vec3u) {
    let slot = job.slot_of_instance_0 + id.x;
    if slot < job.first_slot || slot >= job.end_slot {
        return;
    }
    let number = add64(job.first_number, vec2u(slot, 0u));
    p = particles[slot];
    for (var index = 0u; index < job.step_count; index++) {
        let step = data[job.steps + index];
        let rank = number.x - data[step + 1u];
        if rank < data[step + 2u] {
            spawn(step, number, rank);
        } else if rank < 0x80000000u {
            // It is yet to be born.
            continue;
        }
        if p.age < p.lifetime {
            advance(step);
        } else {
            p.age += float_at(step);
        }
    }
    if job.step_count > 0u {
        particles[slot] = p;
    }
    if job.view != 0u {
        write_instance(id.x);
    }
}

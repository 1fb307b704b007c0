//! One tick of a GPU emitter: what is recorded of it, and the buffer that the shaders read.

use crate::buffer::BufferWriter;
use crate::collide::{Colliders, Segment};
use crate::effect::force::Kind;
use crate::effect::{Field, Space};
use crate::pose::Pose;
use crate::sim::fields::{Action, Placed, PlacedArea, scaled};
use crate::sim::{Context, Emission, Run, Start, Step, Store, Tuning};
use emberloop_canvas::list::GpuParticleStep;
use emberloop_core::{Color, Vec3, math};
use std::sync::{Arc, OnceLock};

/// All that one tick of an emitter depends on.
#[derive(Debug)]
pub(super) struct RecordedStep {
    pub dt: f32,
    pub time: f64,
    pub from: Pose,
    pub to: Pose,
    pub tuning: Tuning,
    pub start: Start,
    /// The emitter's forces, then its system's.
    pub fields: Vec<Field>,
    pub world: Arc<[Segment]>,
    pub runs: Vec<Run>,
    pub first_number: u64,
    pub stream: u64,
    pub packed: OnceLock<Arc<GpuParticleStep>>,
}

impl RecordedStep {
    pub fn step<'a>(
        &'a self,
        own_colliders: &'a Colliders,
        world_colliders: Option<&'a Colliders>,
    ) -> Step<'a> {
        let Self { dt, time, from, to, ref fields, ref tuning, .. } = *self;
        let (level, quality) = (crate::simd::level(), 1.0);
        Step { level, dt, time, quality, from, to, fields, own_colliders, world_colliders, tuning }
    }

    /// It has no forces, since its [`step`](Self::step) has them all.
    pub fn emission(&self) -> Emission<'_> {
        let Self { ref start, ref runs, stream, first_number, .. } = *self;
        Emission { start, fields: &[], runs, stream, first_number, id_base: 0 }
    }

    pub fn packed(&self, store: &Store, colliders: &Colliders) -> Arc<GpuParticleStep> {
        let packed = self.packed.get_or_init(|| {
            let step = self.step(colliders, None);
            let context = Context::new(&step, &store.compiled, store.layout, self.emission());
            Arc::new(GpuParticleStep::new(pack(&context, self.first_number, &self.world)))
        });
        packed.clone()
    }
}

/// `world` is the segments of the world's colliders.
fn pack(context: &Context, first_number: u64, world: &[Segment]) -> Vec<u32> {
    let Context { step, start, uniform, .. } = *context;
    let mut buffer = BufferWriter::default();
    buffer
        .put(step.dt)
        .put(first_number as u32)
        .put(context.runs.iter().map(|run| run.count).sum::<u32>());
    let sections = buffer.reserve(3);

    let is_limit = |field: &&Field| matches!(field.force.kind, Kind::SpeedLimit(_));
    let pushes = context
        .all_fields()
        .filter(|f| !f.force.is_uniform() && !is_limit(f) && f.distance.is_none());
    buffer.list(pushes, |buffer, field| pack_field(buffer, field, context));
    buffer.put(uniform.acceleration).put(uniform.push).put(uniform.brake);
    buffer.list(context.all_fields().filter(is_limit), |buffer, field| {
        pack_field(buffer, field, context)
    });

    // Of several spirals, the last wins.
    let spiral = context.all_fields().filter(|field| field.distance.is_some()).last();
    if let Some(field) = spiral
        && let (Kind::Orbit { speed, .. }, Some(distance)) = (&field.force.kind, &field.distance)
    {
        let Placed { center, pose, .. } = Placed::new(field, context);
        buffer.point_here(sections, 0).put(center).put(scaled(*speed, pose.handedness()));
        buffer.put(pose.zoom);
        distance.pack(&mut buffer, 1);
    }

    buffer.point_here(sections + 1, 0);
    for in_world in [false, true] {
        let pose = step.placement(context.compiled.emitter.space, in_world);
        buffer.put(pose.position).put(pose.axes[0]).put(pose.axes[1]);
    }
    buffer.list(world, |buffer, segment| segment.pack(buffer));

    buffer.point_here(sections + 2, 0).put(context.stream);
    buffer.put(scaled(start.speed, step.tuning.speed)).put(scaled(start.size, step.tuning.size));
    buffer.put(start.color.is_some()).put(start.color.unwrap_or(Color::WHITE));
    let mut before = 0;
    buffer.list(context.runs, |buffer, run| {
        pack_run(buffer.put(before), run, context);
        before += run.count;
    });
    buffer.0
}

/// Where a run's particles come from, in their own space: a pose, and how that changes through the
/// tick and from one birth to the next.
fn pack_run(buffer: &mut BufferWriter, run: &Run, context: &Context) {
    let (step, emitter, none) = (context.step, &context.compiled.emitter, Vec3::ZERO);
    let (pose, (motion, turn), stride, carried) = match (&run.parent, emitter.space) {
        (None, Space::Local) => (Pose::IDENTITY, (none, 0.0), none, none),
        (None, Space::World) => {
            let motion = step.to.position - step.from.position;
            let turn = math::wrap_angle(step.to.angle - step.from.angle);
            (step.from, (motion, turn), none, motion * (emitter.inherit_velocity / step.dt))
        }
        (Some(parent), space) => {
            let back = step.placement(space, true);
            let pose = parent.pose.within(&step.to_world(space));
            (
                pose,
                (none, 0.0),
                back.transform_vector(parent.stride),
                back.transform_vector(parent.velocity),
            )
        }
    };
    let last = if run.parent.is_none() && emitter.space == Space::World { step.to } else { pose };
    let [r, g, b] = run.parent.map_or([1.0; 3], |parent| parent.tint);
    buffer.put(run.first).put(run.gap).put(run.spacing);
    buffer.put(pose.position).put(motion).put(stride).put(pose.angle).put(turn).put(carried);
    buffer.put(pose.scale_before(&last)).put(last.scale);
    buffer.put(step.tuning.tint * Color::rgb(r, g, b));
}

fn pack_field(buffer: &mut BufferWriter, field: &Field, context: &Context) {
    let placed = Placed::new(field, context);
    buffer.put(placed.center).put(placed.radius.unwrap_or(-1.0));
    match placed.area {
        None => buffer.put(0),
        Some(PlacedArea::Rect { middle, facing, half_size }) => {
            buffer.put(1).put(middle).put(facing).put(half_size)
        }
        Some(PlacedArea::Circle { middle, radius }) => buffer.put(2).put(middle).put(radius),
    };
    match Action::new(&field.force.kind, &placed, context) {
        Action::Accelerate(push) => buffer.put(0).put(push),
        Action::Drag(brake) => buffer.put(1).put(brake),
        Action::Vortex(strength) => buffer.put(2).put(strength),
        Action::Repel(strength) => buffer.put(3).put(strength),
        Action::FromOrigin { strength, salt, sideways, .. } => {
            buffer.put(4).put(strength).put(salt).put(sideways)
        }
        Action::Orbit(speed) => buffer.put(5).put(speed),
        Action::Limit(speed) => buffer.put(6).put(speed),
        Action::Turbulence(waves) => {
            buffer.put(7).list(waves, |buffer, wave| {
                _ = buffer.put(wave.number).put(wave.phase).put(wave.push)
            });
            buffer
        }
    };
}

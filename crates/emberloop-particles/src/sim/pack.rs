//! One tick of one emitter as words, for the shaders of a [swarm](crate::swarm).

use super::fields::{Action, Placed, PlacedArea, scaled};
use super::{Context, Pose, Run};
use crate::collide::Piece;
use crate::effect::force::Kind;
use crate::effect::{Field, Space};
use crate::swarm::Words;
use emberloop_core::{Color, Vec3, math};

/// `world` is the pieces of the world's colliders.
pub(crate) fn pack(context: &Context, first_number: u64, world: &[Piece]) -> Vec<u32> {
    let Context { step, start, uniform, .. } = *context;
    let mut words = Words::default();
    words
        .put(step.dt)
        .put(first_number as u32)
        .put(context.runs.iter().map(|run| run.count).sum::<u32>());
    let sections = words.reserve(3);

    let is_limit = |field: &&Field| matches!(field.force.kind, Kind::SpeedLimit(_));
    let pushes = context
        .all_fields()
        .filter(|f| !f.force.is_uniform() && !is_limit(f) && f.distance.is_none());
    words.list(pushes, |words, field| pack_field(words, field, context));
    words.put(uniform.acceleration).put(uniform.push).put(uniform.brake);
    words.list(context.all_fields().filter(is_limit), |words, field| {
        pack_field(words, field, context)
    });

    // Of several spirals, the last has the last word.
    let spiral = context.all_fields().filter(|field| field.distance.is_some()).last();
    if let Some(field) = spiral
        && let (Kind::Orbit { speed, .. }, Some(distance)) = (&field.force.kind, &field.distance)
    {
        let Placed { center, pose, .. } = Placed::new(field, context);
        words.point_here(sections, 0).put(center).put(scaled(*speed, pose.handedness()));
        words.put(pose.zoom);
        distance.pack(&mut words, 1);
    }

    words.point_here(sections + 1, 0);
    for in_world in [false, true] {
        let pose = step.placement(context.recipe.emitter.space, in_world);
        words.put(pose.position).put(pose.axes[0]).put(pose.axes[1]);
    }
    words.list(world, |words, piece| piece.pack(words));

    words.point_here(sections + 2, 0).put(context.stream);
    words.put(scaled(start.speed, step.tuning.speed)).put(scaled(start.size, step.tuning.size));
    words.put(start.color.is_some()).put(start.color.unwrap_or(Color::WHITE));
    let mut before = 0;
    words.list(context.runs, |words, run| {
        pack_run(words.put(before), run, context);
        before += run.count;
    });
    words.0
}

/// Where a run's particles come from, in their own space: a pose, and how that changes through the
/// tick and from one birth to the next.
fn pack_run(words: &mut Words, run: &Run, context: &Context) {
    let (step, emitter, none) = (context.step, &context.recipe.emitter, Vec3::ZERO);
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
            (pose, (none, 0.0), back.turn(parent.stride), back.turn(parent.velocity))
        }
    };
    let last = if run.parent.is_none() && emitter.space == Space::World { step.to } else { pose };
    let [r, g, b] = run.parent.map_or([1.0; 3], |parent| parent.tint);
    words.put(run.first).put(run.gap).put(run.spacing);
    words.put(pose.position).put(motion).put(stride).put(pose.angle).put(turn).put(carried);
    words.put(pose.scale_before(&last)).put(last.scale);
    words.put(step.tuning.tint * Color::rgb(r, g, b));
}

fn pack_field(words: &mut Words, field: &Field, context: &Context) {
    let placed = Placed::new(field, context);
    words.put(placed.center).put(placed.radius.unwrap_or(-1.0));
    match placed.area {
        None => words.put(0),
        Some(PlacedArea::Rect { middle, facing, half_size }) => {
            words.put(1).put(middle).put(facing).put(half_size)
        }
        Some(PlacedArea::Circle { middle, radius }) => words.put(2).put(middle).put(radius),
    };
    match Action::new(&field.force.kind, &placed, context) {
        Action::Push(push) => words.put(0).put(push),
        Action::Brake(brake) => words.put(1).put(brake),
        Action::Swirl(strength) => words.put(2).put(strength),
        Action::Spread(strength) => words.put(3).put(strength),
        Action::FromOrigin { strength, salt, sideways, .. } => {
            words.put(4).put(strength).put(salt).put(sideways)
        }
        Action::Turn(speed) => words.put(5).put(speed),
        Action::Limit(speed) => words.put(6).put(speed),
        Action::Stir(waves) => {
            words.put(7).list(waves, |words, wave| {
                _ = words.put(wave.number).put(wave.phase).put(wave.push)
            });
            words
        }
    };
}

//! Forces that differ from particle to particle. Each is one pass over the block.
//!
//! They change the velocity before the particle moves, which keeps orbits from gaining energy.

use super::uniform::{decay_share, phase, steady_push};
use super::{Block, ColumnsMut, Context, column};
use crate::between::Between;
use crate::effect::Field;
use crate::effect::force::{Area, Kind};
use crate::pose::Pose;
use crate::random::salt;
use crate::simd::{Wide, Wide3, larger, sine, smaller, vectorized};
use crate::trig::unit_vector;
use emberloop_core::math::TAU;
use emberloop_core::{Vec2, Vec3};
use fearless_simd::Simd;
use fearless_simd::prelude::*;

/// Applies every force that is not uniform, apart from speed limits and spirals.
pub(super) fn push(block: &mut Block, context: &Context) {
    for field in context.all_fields() {
        let later = matches!(field.force.kind, Kind::SpeedLimit(_)) || field.distance.is_some();
        if !field.force.is_uniform() && !later {
            apply(block, context, field);
        }
    }
}

pub(super) fn limit_speed(block: &mut Block, context: &Context) {
    for field in context.all_fields() {
        if matches!(field.force.kind, Kind::SpeedLimit(_)) {
            apply(block, context, field);
        }
    }
}

/// A force in the coordinates of the particles.
pub(crate) struct Placed {
    pub pose: Pose,
    pub center: Vec3,
    pub axis: Vec3,
    pub radius: Option<f32>,
    pub area: Option<PlacedArea>,
    in_world: bool,
    /// Whether distance is measured from the axis, as for a whirlwind, and not from the centre.
    tubular: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum PlacedArea {
    Rect { middle: Vec2, facing: Vec2, half_size: Vec2 },
    Circle { middle: Vec2, radius: f32 },
}

impl PlacedArea {
    fn new(area: Area, pose: &Pose) -> Self {
        let place = |point: Vec2| pose.transform_point(point.extend(0.0)).truncate();
        match area {
            Area::Rect(rect) => Self::Rect {
                middle: place(rect.center()),
                facing: pose.transform_direction(Vec3::X).truncate(),
                half_size: rect.size() * 0.5 * Vec2::from(pose.axes.map(Vec2::length)),
            },
            Area::Circle(circle) => {
                Self::Circle { middle: place(circle.center), radius: circle.radius * pose.zoom }
            }
        }
    }
}

impl Placed {
    pub fn new(field: &Field, context: &Context) -> Self {
        let pose = context.step.placement(context.compiled.emitter.space, field.in_world);
        let force = &field.force;
        let mut center = pose.transform_point(force.center);
        if !context.layout.is_3d() {
            center.z = 0.0;
        }
        Self {
            pose,
            center,
            axis: match context.layout.is_3d() {
                true => pose.transform_direction(force.axis),
                false => Vec3::Z,
            },
            radius: force.radius.map(|radius| radius * pose.zoom),
            area: force.region.map(|region| PlacedArea::new(region.0, &pose)),
            in_world: field.in_world,
            tubular: matches!(force.kind, Kind::Vortex(_) | Kind::Orbit { .. }),
        }
    }

    /// How much of the force reaches each of eight positions, from 0 to 1.
    #[inline(always)]
    pub fn reach<S: Simd>(&self, simd: S, position: Wide3<S>) -> Wide<S> {
        let (zero, mut reach) = (Wide::splat(simd, 0.0), Wide::splat(simd, 1.0));
        if let Some(radius) = self.radius {
            let offset = position - Wide3::splat(simd, self.center);
            let away =
                if self.tubular { Wide3::splat(simd, self.axis).cross(offset) } else { offset };
            reach = larger(1.0 - away.length() / radius, zero);
        }
        if let Some(area) = self.area {
            let (PlacedArea::Rect { middle, .. } | PlacedArea::Circle { middle, .. }) = area;
            let (x, y) = (position.x - middle.x, position.y - middle.y);
            let inside = match area {
                PlacedArea::Rect { facing: Vec2 { x: cos, y: sin }, half_size, .. } => {
                    (x * cos + y * sin).abs().simd_le(half_size.x)
                        & (y * cos - x * sin).abs().simd_le(half_size.y)
                }
                PlacedArea::Circle { radius, .. } => (x * x + y * y).simd_le(radius * radius),
            };
            reach = inside.select(reach, zero);
        }
        reach
    }
}

/// What a force comes down to in this tick.
pub(crate) enum Action {
    Accelerate(Vec3),
    Drag(f32),
    Vortex(f32),
    Repel(f32),
    FromOrigin { strength: Between, salt: u32, sideways: bool, column: usize },
    Orbit(Between),
    Turbulence([Wave; WAVES.len()]),
    Limit(f32),
}

/// A plane wave that pushes along its own crests, so that it neither gathers nor thins particles.
#[derive(Clone, Copy)]
pub(crate) struct Wave {
    /// Turns for each pixel.
    pub number: Vec3,
    pub phase: f32,
    pub push: Vec3,
}

/// Each wave's direction in turns, tilt into depth, wave number and frequency. No two are in a
/// simple ratio, so that their sum shows no grid and no beat.
const WAVES: [(f32, f32, f32, f64); 5] = [
    (0.03, 0.71, 0.73, 0.61),
    (0.23, -0.93, 1.19, -0.89),
    (0.41, 0.29, 0.91, 1.13),
    (0.64, 1.21, 1.57, -1.37),
    (0.86, -0.47, 0.53, 0.77),
];

impl Action {
    pub fn new(kind: &Kind, placed: &Placed, context: &Context) -> Self {
        let (step, zoom, handedness) = (context.step, placed.pose.zoom, placed.pose.handedness());
        let from_origin = |strength, salt, sideways| {
            let column = context.layout.origin.unwrap_or(column::POSITION);
            Self::FromOrigin { strength, salt, sideways, column }
        };
        match *kind {
            Kind::Gravity(_) | Kind::Wind { .. } => {
                let (space, push) = (context.compiled.emitter.space, steady_push(kind, step.time));
                Self::Accelerate(step.place_push(space, placed.in_world, push))
            }
            Kind::Drag(rate) => Self::Drag(rate * decay_share(rate * step.dt)),
            Kind::Vortex(strength) => Self::Vortex(strength * zoom * handedness),
            Kind::Attract(strength) => Self::Repel(-strength * zoom),
            Kind::Repel(strength) => Self::Repel(strength * zoom),
            Kind::Radial(strength) => from_origin(scaled(strength, zoom), salt::RADIAL, false),
            Kind::Tangential(strength) => {
                from_origin(scaled(strength, zoom * handedness), salt::TANGENTIAL, true)
            }
            Kind::Orbit { speed, .. } => Self::Orbit(scaled(speed, handedness)),
            Kind::SpeedLimit(speed) => Self::Limit(speed * zoom),
            Kind::Turbulence { strength, size, frequency } => {
                // The mean square of a sine is a half.
                let amplitude = strength * zoom * (2.0 / WAVES.len() as f32).sqrt();
                Self::Turbulence(WAVES.map(|(heading, tilt, number, hertz)| {
                    let flat = unit_vector(heading * TAU);
                    let tilt = if context.layout.is_3d() { unit_vector(tilt) } else { Vec2::X };
                    let (along, across) = ((flat * tilt.x).extend(tilt.y), flat.perp().extend(0.0));
                    Wave {
                        number: along * (number / (2.0 * size * zoom)),
                        phase: heading * 7.0 + phase(step.time, hertz * f64::from(frequency)),
                        push: (across * tilt.x + along.cross(across) * tilt.y) * amplitude,
                    }
                }))
            }
        }
    }
}

/// A range from which each particle draws `factor` times what it would from `range`.
pub(crate) fn scaled(range: Between, factor: f32) -> Between {
    Between { min: range.min * factor, max: range.max * factor }
}

fn apply(block: &mut Block, context: &Context, field: &Field) {
    let placed = Placed::new(field, context);
    let action = Action::new(&field.force.kind, &placed, context);
    let (layout, dt) = (&context.layout, context.step.dt);
    vectorized!(context.step.level, simd => {
        sweep(ColumnsMut::new(simd, block, layout.is_3d()), &action, &placed, layout.velocity, dt)
    });
}

#[inline(always)]
fn sweep<S: Simd>(
    mut columns: ColumnsMut<S>,
    action: &Action,
    placed: &Placed,
    velocities: usize,
    dt: f32,
) {
    let simd = columns.simd;
    let (center, axis) = (Wide3::splat(simd, placed.center), Wide3::splat(simd, placed.axis));
    for group in 0..columns.groups {
        let position = columns.vector(column::POSITION, group);
        let velocity = columns.vector(velocities, group);
        let reach = placed.reach(simd, position);
        let seconds = columns.seconds(group, dt) * reach;
        let changed = match *action {
            Action::Accelerate(push) => velocity + Wide3::splat(simd, push) * seconds,
            Action::Drag(brake) => velocity * (1.0 - seconds * brake),
            Action::Vortex(strength) => {
                velocity + axis.cross(position - center).with_length(seconds * strength)
            }
            Action::Repel(strength) => {
                velocity + (position - center).with_length(seconds * strength)
            }
            Action::FromOrigin { strength, salt, sideways, column } => {
                let away = position - columns.vector(column, group);
                let along = if sideways { axis.cross(away) } else { away };
                velocity + along.with_length(seconds * columns.draw(group, strength, salt))
            }
            Action::Orbit(speed) => {
                let turns = columns.draw(group, speed, salt::ORBIT) * seconds * (1.0 / TAU);
                let (sin, half_sin) = (sine(turns), sine(turns * 0.5));
                let versine = half_sin * half_sin * 2.0;
                let moved = position + turning(axis, position - center, sin, versine);
                columns.set_vector(column::POSITION, group, moved);
                velocity + turning(axis, velocity, sin, versine)
            }
            Action::Turbulence(ref waves) => {
                let mut sum = velocity;
                for wave in waves {
                    let turns = position.dot(Wide3::splat(simd, wave.number)) + wave.phase;
                    sum = sum + Wide3::splat(simd, wave.push) * (sine(turns) * seconds);
                }
                sum
            }
            Action::Limit(most) => {
                let kept = smaller(most / (velocity.length() + 1e-12), columns.splat(1.0));
                velocity * (1.0 + (kept - 1.0) * reach)
            }
        };
        columns.set_vector(velocities, group, changed);
    }
}

/// What turning about `axis` adds to `vector` (Rodrigues' formula). `versine` is 1 - cos.
#[inline(always)]
fn turning<S: Simd>(axis: Wide3<S>, vector: Wide3<S>, sin: Wide<S>, versine: Wide<S>) -> Wide3<S> {
    let sideways = axis.cross(vector);
    sideways * sin + axis.cross(sideways) * versine
}

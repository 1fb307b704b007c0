//! A platform-game controller.
//!
//! It steers an ordinary dynamic body by setting its velocity, so the character pushes crates,
//! tips see-saws, trips sensors and is knocked about with no rules of its own for any of them.

use crate::convert::{self, point, vector};
use crate::seams::{self, Touch};
use crate::{BodyId, BodyMut, Physics, QueryFilter, UP};
use emberloop_core::{StateHash, Tick, Vec2, math, vec2};
use emberloop_shape::error::{self, Checked, MAX_LENGTH, WorldError};
use rapier2d::parry::bounding_volume::BoundingVolume;
use rapier2d::prelude as rapier;

/// A surface this near counts as touched, in pixels.
const SKIN: f32 = 1.0;
/// A jump still works this long after running off a ledge, and this long before landing.
const GRACE_SECONDS: f32 = 0.1;
/// Leaving the ground faster than this means that it was thrown, in px/s.
const THROWN_SPEED: f32 = 60.0;

/// Makes a [`Body::character`](crate::Body::character) run and jump, with gravity pointing down.
///
/// It stands still on slopes and follows them, walks up low steps, rides moving platforms, and
/// forgives a jump pressed a little early or late. Letting go of a jump cuts it short.
///
/// A setting that is NaN or absurd is left as it was, and after the next `update`
/// [`Physics::take_error`] tells why.
///
/// ```
/// # use emberloop_core::*;
/// # use emberloop_physics::*;
/// # fn example(physics: &mut Physics, hero: BodyId, tick: &Tick) {
/// let mut character = Character::new().speed(240.0).jump_height(120.0);
///
/// // In `update`, before the physics:
/// character.run(1.0);
/// character.jump(true);
/// if let Some(body) = physics.body_mut(hero) {
///     character.update(body, tick);
/// }
/// # }
/// ```
#[derive(Clone, Debug, StateHash)]
pub struct Character {
    speed: f32,
    acceleration: f32,
    air_acceleration: f32,
    jump_height: f32,
    /// The cosine of the steepest slope.
    min_upness: f32,
    input: f32,
    is_jump_held: bool,
    /// Seconds for which a press of jump is still remembered, and for which one is still allowed.
    jump_wish: f32,
    jump_leave: f32,
    is_rising: bool,
    has_jumped: bool,
    has_landed: bool,
    ground: Option<Surface>,
    /// The sideways speed of the last ground, which a jump keeps.
    carried_speed: f32,
    velocity: Vec2,
    #[state_hash(skip)]
    refusal: Option<WorldError>,
}

/// Something near the character.
#[derive(Clone, Copy, Debug, StateHash)]
struct Surface {
    body: BodyId,
    normal: Vec2,
    gap: f32,
    velocity: Vec2,
    is_walkable: bool,
}

impl Character {
    /// One that runs at 200 px/s, jumps 100 px high and climbs slopes of up to 50°.
    pub fn new() -> Self {
        Self {
            speed: 200.0,
            acceleration: 2400.0,
            air_acceleration: 1400.0,
            jump_height: 100.0,
            min_upness: math::cos(50f32.to_radians()),
            input: 0.0,
            is_jump_held: false,
            jump_wish: 0.0,
            jump_leave: 0.0,
            is_rising: false,
            has_jumped: false,
            has_landed: false,
            ground: None,
            carried_speed: 0.0,
            velocity: Vec2::ZERO,
            refusal: None,
        }
    }

    /// Its top running speed in px/s.
    #[must_use]
    pub fn speed(self, speed: f32) -> Self {
        self.set(error::number("a character's speed", speed), |own| own.speed = speed)
    }

    /// How quickly it speeds up and stops, in px/s². By default 2400 and 1400.
    #[must_use]
    pub fn acceleration(self, on_ground: f32, in_air: f32) -> Self {
        // An infinite one is a way to say "at once".
        let check = |rate| error::within("a character's acceleration", rate, 0.0, f32::INFINITY);
        self.set(check(on_ground).and(check(in_air)), |own| {
            (own.acceleration, own.air_acceleration) = (on_ground, in_air);
        })
    }

    /// The height of a full jump in pixels.
    #[must_use]
    pub fn jump_height(self, jump_height: f32) -> Self {
        let checked = error::within("a character's jump height", jump_height, 0.0, MAX_LENGTH);
        self.set(checked, |own| own.jump_height = jump_height)
    }

    /// The steepest slope that it can stand on, in radians.
    #[must_use]
    pub fn max_slope(self, angle: f32) -> Self {
        let checked = error::number("a character's steepest slope", angle);
        self.set(checked, |own| own.min_upness = math::cos(angle).max(0.1))
    }

    /// Sets which way it runs until told otherwise, from -1 (left) through 0 (stop) to 1 (right).
    pub fn run(&mut self, direction: f32) {
        self.input = if direction.is_nan() { 0.0 } else { direction.clamp(-1.0, 1.0) };
    }

    /// Says whether the jump button is down. It jumps once for each press.
    pub fn jump(&mut self, is_held: bool) {
        if is_held && !self.is_jump_held {
            self.jump_wish = GRACE_SECONDS;
        }
        self.is_jump_held = is_held;
    }

    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }

    /// The body that it stands on.
    pub fn ground(&self) -> Option<BodyId> {
        self.ground.map(|ground| ground.body)
    }

    /// Whether it jumped in the last update.
    pub fn just_jumped(&self) -> bool {
        self.has_jumped
    }

    /// Whether it landed in the last update.
    pub fn just_landed(&self) -> bool {
        self.has_landed
    }

    /// Its velocity in px/s, less that of whatever it stands on: the one to animate by.
    pub fn velocity(&self) -> Vec2 {
        self.velocity
    }

    /// Steers `body` for this tick. Call it before the physics is updated.
    pub fn update(&mut self, mut body: BodyMut, tick: &Tick) {
        self.refusal.take().into_iter().for_each(|error| body.physics.errors.keep(error));
        if !(tick.dt > 0.0 && tick.dt <= MAX_LENGTH) {
            return;
        }
        let gravity = body.physics.gravity() * body.rigid().gravity_scale();
        let mut velocity = body.velocity();
        // Over a crest at full speed, the ground falls away by up to twice the distance run.
        let reach = SKIN + if self.is_grounded() { 2.0 * self.speed.abs() * tick.dt } else { 0.0 };
        let mut surfaces = self.survey(body.physics, body.id, reach);
        // Ground of another slope is followed only as far as the character is going. Or else, when
        // its floor is taken away, it would be pulled onto the corner beside it.
        let stride = SKIN + 2.0 * self.velocity.length() * tick.dt;
        let is_alike = |s: &Surface| self.ground.is_some_and(|old| old.normal.dot(s.normal) > 0.95);
        surfaces.retain(|surface| surface.gap <= stride || is_alike(surface));
        let ground = self.choose_ground(&surfaces, velocity);
        self.has_landed = ground.is_some() && self.ground.is_none();
        self.ground = ground;
        self.jump_leave = if ground.is_some() { GRACE_SECONDS } else { self.jump_leave - tick.dt };

        // Pushing into a steep slope would climb it.
        let is_blocked = surfaces.iter().any(|surface| {
            let is_steep = !surface.is_walkable && surface.normal.dot(UP) > 0.05;
            is_steep
                && surface.gap <= SKIN
                && surface.normal.x * self.input < 0.0
                && ground.is_none()
        });
        let wanted = if is_blocked { 0.0 } else { self.input * self.speed };
        let toward =
            |now: f32, rate: f32| now + (wanted - now).max(-rate * tick.dt).min(rate * tick.dt);

        if let Some(ground) = ground {
            let along = ground.normal.perp();
            let speed = toward((velocity - ground.velocity).dot(along), self.acceleration);
            let settle = ground.normal * (ground.gap - 0.1).max(0.0) / tick.dt;
            velocity = ground.velocity + along * speed - settle;
            self.velocity = along * speed;
            self.carried_speed = ground.velocity.x;
            self.is_rising = false;
        } else {
            let speed = toward(velocity.x - self.carried_speed, self.air_acceleration);
            velocity.x = self.carried_speed + speed;
            self.velocity = vec2(speed, velocity.y);
        }

        self.has_jumped = self.jump_wish > 0.0 && self.jump_leave > 0.0;
        self.jump_wish = (self.jump_wish - tick.dt).max(0.0);
        if self.has_jumped {
            // Rising at v against g stops after v² / 2g.
            let lift = ground.map_or(0.0, |ground| ground.velocity.y.min(0.0));
            self.velocity.y = -(2.0 * gravity.y.max(0.0) * self.jump_height).sqrt();
            velocity = vec2(self.carried_speed + self.velocity.x, self.velocity.y + lift);
            (self.jump_wish, self.jump_leave, self.is_rising, self.ground) = (0.0, 0.0, true, None);
        } else if self.is_rising && (velocity.y >= 0.0 || !self.is_jump_held) {
            velocity.y = velocity.y.max(velocity.y * 0.5);
            self.is_rising = false;
        } else if let Some(ground) = ground {
            // Its weight still presses on the ground, but does not slide it downhill.
            let along = ground.normal.perp();
            body.apply_force(-along * gravity.dot(along) * body.mass());
        }
        body.set_velocity(velocity);
    }

    fn set(mut self, checked: Checked, change: impl FnOnce(&mut Self)) -> Self {
        match checked {
            Ok(()) => change(&mut self),
            Err(error) => self.refusal = Some(error),
        }
        self
    }

    fn choose_ground(&self, surfaces: &[Surface], velocity: Vec2) -> Option<Surface> {
        let is_leaving = |s: &Surface| (velocity - s.velocity).dot(s.normal) > THROWN_SPEED;
        // Over a crest it leaves the new surface, and at the foot of a hill the old one.
        let stays_down = self.ground.is_some_and(|old| !is_leaving(&old));
        let candidates =
            surfaces.iter().filter(|s| s.is_walkable && (stays_down || !is_leaving(s)));
        // Of those that it touches, the one that rises most ahead of it decides where it can go.
        let rank = |s: &Surface| {
            if s.gap > SKIN {
                2.0 + s.gap
            } else if self.input == 0.0 {
                s.normal.y
            } else {
                s.normal.x * self.input.signum()
            }
        };
        candidates.min_by(|a, b| rank(a).total_cmp(&rank(b))).copied()
    }

    /// The surfaces within `reach` of the body's first shape.
    fn survey(&self, physics: &Physics, id: BodyId, reach: f32) -> Vec<Surface> {
        let (world, around) = (&*physics.rapier, physics.surroundings());
        let handle = world.bodies[id.to_rapier()].colliders()[0];
        let own = &world.colliders[handle];
        let bounds = own.compute_aabb();
        let is_solid = |_, other: &rapier::Collider| around.stops(other, own, own.position());
        let mut queries = physics.queries(QueryFilter::new());
        queries.filter.predicate = Some(&is_solid);
        let (mut surfaces, mut manifolds) = (Vec::new(), Vec::<rapier::ContactManifold>::new());
        for (other_handle, other) in queries.intersect_aabb_conservative(bounds.loosened(reach)) {
            let Some(parent) = other.parent() else { continue };
            manifolds.clear();
            let relative = other.position().inv_mul(own.position());
            let dispatcher = world.narrow_phase.query_dispatcher();
            let (a, b) = (other.shape(), own.shape());
            if dispatcher
                .contact_manifolds(&relative, a, b, reach, &mut manifolds, &mut None)
                .is_err()
            {
                continue;
            }
            let touches = manifolds.iter().filter_map(|manifold| {
                let found = Touch::of(manifold, other.position())?;
                let surface = around.side(other_handle, manifold.subshape1)?;
                let mover = around.side(handle, manifold.subshape2)?;
                seams::judge(around, [&surface, &mover], found, reach).on(found)
            });
            for touch in touches.filter(|touch| touch.deepest.gap <= reach) {
                let (normal, at) = (point(touch.normal), point(touch.deepest.at));
                let feet = convert::to_rect(bounds);
                surfaces.push(Surface {
                    body: BodyId::from_rapier(parent),
                    normal,
                    gap: touch.deepest.gap,
                    velocity: point(world.bodies[parent].velocity_at_point(vector(at))),
                    is_walkable: normal.dot(UP) >= self.min_upness
                        || (feet.bottom() - at.y <= feet.width / 3.0
                            && self.is_edge_of_a_step(&queries, at, normal)),
                });
            }
        }
        surfaces
    }

    /// A step's corner pushes like a steep slope, but just behind it the top is level and clear.
    fn is_edge_of_a_step(
        &self,
        solids: &rapier::QueryPipeline,
        corner: Vec2,
        normal: Vec2,
    ) -> bool {
        const PROBE: f32 = 4.0;
        let start = corner + vec2(-normal.x.signum(), -PROBE);
        let ray = rapier::Ray::new(vector(start), vector(-UP));
        normal.dot(UP) > 0.2
            && solids.cast_ray_and_get_normal(&ray, 2.0 * PROBE, true).is_some_and(|(_, hit)| {
                hit.time_of_impact > 0.0 && point(hit.normal).dot(UP) >= self.min_upness
            })
    }
}

impl Default for Character {
    fn default() -> Self {
        Self::new()
    }
}

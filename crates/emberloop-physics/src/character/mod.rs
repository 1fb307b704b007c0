//! A platform-game controller.
//!
//! It steers an ordinary dynamic body by setting its velocity, so the character pushes crates,
//! tips see-saws, trips sensors and is knocked about with no rules of its own for any of them.

mod air;
mod surfaces;

use crate::{BodyId, BodyMut, UP};
use emberloop_core::{IfUsed, StateHash, Tick, Vec2, math, vec2};
use emberloop_shape::error::{self, Checked, MAX_LENGTH, WorldError};
use surfaces::Surface;

/// A surface this near counts as touched, in pixels.
const SKIN: f32 = 1.0;
/// A jump still works this long after running off a ledge, and this long before landing.
const GRACE_SECONDS: f32 = 0.1;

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
    air: IfUsed<air::Air>,
    /// Each update finds it afresh from the bodies, which are hashed.
    #[state_hash(skip)]
    wall: Option<Surface>,
    #[state_hash(skip)]
    refusal: Option<WorldError>,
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
            air: IfUsed::default(),
            wall: None,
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
        (self.has_jumped, self.has_landed, self.air.0.latest_jump) = (false, false, None);
        if !(tick.dt > 0.0 && tick.dt <= MAX_LENGTH) {
            return;
        }
        // In slow motion it follows the ground as at full speed, and not with a rush in each tick.
        let span = tick.dt.max(tick.real_dt);
        let gravity = body.physics.gravity() * body.rigid().gravity_scale();
        let mut velocity = body.velocity();
        // Over a crest at full speed, the ground falls away by up to twice the distance run.
        let reach = SKIN + if self.is_grounded() { 2.0 * self.speed.abs() * span } else { 0.0 };
        let mut surfaces = self.survey(body.physics, body.id, reach);
        // Ground of another slope is followed only as far as the character is going. Or else, when
        // its floor is taken away, it would be pulled onto the corner beside it.
        let stride = SKIN + 2.0 * self.velocity.length() * span;
        let is_alike = |s: &Surface| self.ground.is_some_and(|old| old.normal.dot(s.normal) > 0.95);
        surfaces.retain(|surface| surface.gap <= stride || is_alike(surface));
        let ground = self.choose_ground(&surfaces, velocity);
        self.has_landed = ground.is_some() && self.ground.is_none();
        self.ground = ground;
        self.jump_leave = if ground.is_some() { GRACE_SECONDS } else { self.jump_leave - tick.dt };
        self.wall = self.choose_wall(&surfaces, velocity);
        self.age_air_moves(tick.dt);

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
            let settle = ground.normal * (ground.gap - 0.1).max(0.0) / span;
            velocity = ground.velocity + along * speed - settle;
            self.velocity = along * speed;
            self.carried_speed = ground.velocity.x;
            self.is_rising = false;
        } else {
            let rate = if self.air.0.pushed_for > 0.0 { 0.0 } else { self.air_acceleration };
            let speed = toward(velocity.x - self.carried_speed, rate);
            velocity.x = self.carried_speed + speed;
            self.velocity = vec2(speed, velocity.y);
        }

        self.has_jumped = self.jump_wish > 0.0 && (self.jump_leave > 0.0 || self.jump_in_the_air());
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
        self.limit_fall(&mut body, &mut velocity, gravity.y, tick.dt);
        body.set_velocity(velocity);
    }

    fn set(mut self, checked: Checked, change: impl FnOnce(&mut Self)) -> Self {
        match checked {
            Ok(()) => change(&mut self),
            Err(error) => self.refusal = Some(error),
        }
        self
    }
}

impl Default for Character {
    fn default() -> Self {
        Self::new()
    }
}

//! What a character can do off the ground: jump again, fall no faster, and use walls.

use super::{Character, GRACE_SECONDS};
use crate::{BodyId, BodyMut};
use emberloop_core::{StateHash, Vec2};
use emberloop_shape::error::{self, MAX_LENGTH};

/// A wall jump cannot be steered for this long, so that a key still held does not undo it.
const PUSH_SECONDS: f32 = 0.15;

/// All of it stays as it starts unless the game turns one of these moves on.
#[derive(Clone, Debug, Default, PartialEq, StateHash)]
pub(super) struct Air {
    jumps: u32,
    jumps_used: u32,
    fall_speed: Option<f32>,
    slide_speed: Option<f32>,
    push_speed: Option<f32>,
    wall_jump: Option<WallJump>,
    /// The seconds for which it still cannot be steered.
    pub pushed_for: f32,
    pub latest_jump: Option<AirJump>,
    is_sliding: bool,
}

/// A jump off the wall that it is on, or has only just left.
#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
struct WallJump {
    seconds_left: f32,
    /// 1 for a jump to the right, and -1 for one to the left.
    direction: f32,
    wall_speed: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
pub(super) enum AirJump {
    Free,
    OffWall,
}

impl Character {
    /// How many more times it can jump before it lands: 1 is a double jump. By default none.
    #[must_use]
    pub fn air_jumps(mut self, jumps: u32) -> Self {
        self.set_air_jumps(jumps);
        self
    }

    /// Changes its [`air_jumps`](Self::air_jumps), as a power-up would.
    pub fn set_air_jumps(&mut self, jumps: u32) {
        self.air.0.jumps = jumps;
    }

    /// How many of those it has not used since it last stood.
    pub fn air_jumps_left(&self) -> u32 {
        self.air.0.jumps.saturating_sub(self.air.0.jumps_used)
    }

    /// Gives them all back without a landing.
    pub fn refill_air_jumps(&mut self) {
        self.air.0.jumps_used = 0;
    }

    /// The fastest that it falls, in px/s. By default there is no limit.
    #[must_use]
    pub fn max_fall_speed(mut self, speed: f32) -> Self {
        self.set_max_fall_speed(speed);
        self
    }

    /// Changes its [`max_fall_speed`](Self::max_fall_speed), as for a glide. Infinity is no limit.
    pub fn set_max_fall_speed(&mut self, speed: f32) {
        match error::within("a character's top falling speed", speed, 0.0, f32::INFINITY) {
            Ok(()) => self.air.0.fall_speed = speed.is_finite().then_some(speed),
            Err(error) => self.refusal = Some(error),
        }
    }

    /// Has it fall no faster than `speed` px/s while it runs against a wall. With 0 it clings.
    #[must_use]
    pub fn wall_slide(self, speed: f32) -> Self {
        let checked = error::within("a character's sliding speed", speed, 0.0, MAX_LENGTH);
        self.set(checked, |own| own.air.0.slide_speed = Some(speed))
    }

    /// Lets it jump off a wall in the air, leaving it at `speed` px/s. That uses no air jump.
    #[must_use]
    pub fn wall_jump(self, speed: f32) -> Self {
        let checked = error::within("a character's speed off a wall", speed, 0.0, MAX_LENGTH);
        self.set(checked, |own| own.air.0.push_speed = Some(speed))
    }

    /// The body that it is against, on the ground or in the air. A wall is within 15° of upright.
    pub fn wall(&self) -> Option<BodyId> {
        self.wall.map(|wall| wall.body)
    }

    /// Which side that wall is on: -1 for its left, 1 for its right, and 0 if there is none.
    pub fn wall_side(&self) -> f32 {
        self.wall.map_or(0.0, |wall| -wall.normal.x.signum())
    }

    /// Whether it is in a [`wall_slide`](Self::wall_slide).
    pub fn is_wall_sliding(&self) -> bool {
        self.air.0.is_sliding
    }

    /// Whether the jump of the last update was one of its air jumps.
    pub fn just_air_jumped(&self) -> bool {
        self.air.0.latest_jump == Some(AirJump::Free)
    }

    /// Whether the jump of the last update was off a wall.
    pub fn just_wall_jumped(&self) -> bool {
        self.air.0.latest_jump == Some(AirJump::OffWall)
    }

    /// Lets `dt` seconds pass, with the ground and the wall that it has now.
    pub(super) fn age_air_moves(&mut self, dt: f32) {
        let air = &mut self.air.0;
        air.pushed_for = (air.pushed_for - dt).max(0.0);
        air.wall_jump = match self.wall.filter(|_| air.push_speed.is_some()) {
            Some(wall) => Some(WallJump {
                seconds_left: GRACE_SECONDS,
                direction: wall.normal.x.signum(),
                wall_speed: wall.velocity.x,
            }),
            None => {
                air.wall_jump.map(|jump| WallJump { seconds_left: jump.seconds_left - dt, ..jump })
            }
        }
        .filter(|jump| jump.seconds_left > 0.0);
        if self.ground.is_some() {
            (air.jumps_used, air.wall_jump, air.pushed_for) = (0, None, 0.0);
        }
    }

    /// Begins a jump with no ground under it, and gives whether it has one to make.
    pub(super) fn jump_in_the_air(&mut self) -> bool {
        let air = &mut self.air.0;
        if let Some((jump, speed)) = air.wall_jump.take().zip(air.push_speed) {
            (self.velocity.x, self.carried_speed, self.wall) =
                (jump.direction * speed, jump.wall_speed, None);
            (air.pushed_for, air.latest_jump) = (PUSH_SECONDS, Some(AirJump::OffWall));
        } else if air.jumps_used < air.jumps {
            (air.jumps_used, air.latest_jump) = (air.jumps_used + 1, Some(AirJump::Free));
        }
        air.latest_jump.is_some()
    }

    /// Keeps it to its top falling speed all through a step of `dt` seconds.
    pub(super) fn limit_fall(
        &mut self,
        body: &mut BodyMut,
        velocity: &mut Vec2,
        gravity: f32,
        dt: f32,
    ) {
        let (air, is_airborne) = (&mut self.air.0, self.ground.is_none());
        let pressed = self.wall.filter(|wall| is_airborne && wall.normal.x * self.input < 0.0);
        let sliding = pressed.zip(air.slide_speed).map(|(wall, speed)| wall.velocity.y + speed);
        air.is_sliding =
            pressed.is_some_and(|wall| sliding.is_some() && velocity.y - wall.velocity.y > -1.0);
        let limits = sliding.into_iter().chain(air.fall_speed.filter(|_| is_airborne));
        if let Some(limit) = limits.reduce(f32::min) {
            (velocity.y, self.velocity.y) = (velocity.y.min(limit), self.velocity.y.min(limit));
            let excess = gravity - (limit - velocity.y) / dt;
            body.apply_force((0.0, -excess.max(0.0) * body.mass()));
        }
    }
}

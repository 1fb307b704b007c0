//! What comes when. Each sector is a stream of enemies and then a boss, and is harder than the last.

use super::boss::Boss;
use super::enemy::{self, Enemy, Kind};
use crate::space_shooter::field::Field;
use emberloop::prelude::*;

pub const SECTOR_TIME: f32 = 26.0;
pub const BANNER_TIME: f32 = 2.4;
const FIRST_INTERVAL: f32 = 0.8;
/// A formation joins every so many single enemies.
const FORMATION_EVERY: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
pub enum Phase {
    Stream,
    Warning,
    Boss,
    Cleared,
}

#[derive(StateHash)]
pub struct Waves {
    pub phase: StateMachine<Phase>,
    /// Counted from 1.
    pub sector: u32,
    until_next: f32,
    spawned: u32,
}

impl Waves {
    pub fn new() -> Self {
        Self {
            phase: StateMachine::new(Phase::Stream),
            sector: 1,
            until_next: FIRST_INTERVAL,
            spawned: 0,
        }
    }

    pub fn update(
        &mut self,
        enemies: &mut Pool<Enemy>,
        boss: &mut Option<Boss>,
        field: Field,
        tick: &mut Tick,
    ) {
        use StateStep::*;
        while let Some(step) = self.phase.step(tick) {
            let elapsed = self.phase.elapsed();
            match step {
                Update(Phase::Stream) if elapsed > SECTOR_TIME => _ = self.phase.go(Phase::Warning),
                Update(Phase::Stream) => self.stream(enemies, field.clear, tick),
                Update(Phase::Warning) if elapsed > BANNER_TIME => _ = self.phase.go(Phase::Boss),
                Enter(Phase::Boss) => *boss = Some(Boss::new(self.sector, field)),
                Update(Phase::Cleared) if elapsed > BANNER_TIME => _ = self.phase.go(Phase::Stream),
                Exit(Phase::Cleared) => self.sector += 1,
                _ => {}
            }
        }
    }

    fn stream(&mut self, enemies: &mut Pool<Enemy>, room: Rect, tick: &mut Tick) {
        self.until_next -= tick.dt;
        if self.until_next >= tick.dt / 2.0 {
            return;
        }
        let (rng, beyond_first) = (&mut tick.rng, (self.sector - 1) as f32);
        self.until_next += (FIRST_INTERVAL / (1.0 + 0.35 * beyond_first)).max(0.22);
        self.spawned += 1;

        let kind = match rng.chance(0.7) {
            true if rng.chance((0.18 * beyond_first).min(0.45)) => Kind::Gunner,
            true => Kind::Square,
            false => Kind::Diamond,
        };
        let haste = (1.0 + 0.12 * beyond_first).min(2.0);
        let sway = if kind == Kind::Diamond && self.sector > 1 { 34.0 } else { 0.0 };
        let x = lane(room, enemy::SIZE + sway, rng);
        enemies.insert(Enemy::new(kind, vec2(x, -enemy::SIZE), kind.pick_speed(rng) * haste, sway));
        if self.spawned.is_multiple_of(FORMATION_EVERY) {
            send_formation(enemies, room, haste, rng);
        }
    }
}

/// A place across the room that is at least `margin` from its sides.
fn lane(room: Rect, margin: f32, rng: &mut Rng) -> f32 {
    room.x + margin + rng.unit() * (room.width - 2.0 * margin)
}

/// A weaving line of diamonds, or a wedge of squares.
fn send_formation(enemies: &mut Pool<Enemy>, room: Rect, haste: f32, rng: &mut Rng) {
    let kind = if rng.chance(0.5) { Kind::Diamond } else { Kind::Square };
    let (middle, speed) = (lane(room, 100.0, rng), kind.pick_speed(rng) * haste);
    for place in [-2.0, -1.0, 0.0, 1.0, 2.0f32] {
        let (offset, sway) = match kind {
            Kind::Diamond => (vec2(0.0, (place + 2.0) * -36.0), 70.0),
            _ => (vec2(place * 36.0, place.abs() * -28.0), 0.0),
        };
        enemies.insert(Enemy::new(kind, vec2(middle, -70.0) + offset, speed, sway));
    }
}

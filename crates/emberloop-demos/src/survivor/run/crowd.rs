//! The horde: thousands of foes that chase the hero and push each other apart.

use super::Event;
use emberloop::prelude::*;

const CELL: f32 = 20.0;
const SIDE: usize = 80;
/// The few foes of a greater radius are kept out of the grid, and every search looks at them.
const LARGE: f32 = 14.0;
/// The seconds that a foe takes to rise from the ground, in which it neither moves nor bites.
pub const RISING: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, StateHash)]
pub enum Kind {
    Gloom,
    Bat,
    Toadstool,
    Ghost,
    Brute,
    Elite,
    Boss,
}

pub struct Traits {
    pub radius: f32,
    pub speed: f32,
    pub health: f32,
    pub bite: f32,
    pub experience: u32,
}

impl Kind {
    pub fn traits(self) -> Traits {
        let (radius, speed, health, bite, experience) = match self {
            Self::Gloom => (9.0, 40.0, 10.0, 6.0, 1),
            Self::Bat => (8.0, 66.0, 6.0, 4.0, 1),
            Self::Toadstool => (10.0, 32.0, 24.0, 8.0, 2),
            Self::Ghost => (9.0, 52.0, 15.0, 7.0, 1),
            Self::Brute => (14.0, 36.0, 70.0, 12.0, 4),
            Self::Elite => (26.0, 56.0, 330.0, 16.0, 40),
            Self::Boss => (44.0, 58.0, 1500.0, 20.0, 0),
        };
        Traits { radius, speed, health, bite, experience }
    }

    pub fn is_great(self) -> bool {
        matches!(self, Self::Elite | Self::Boss)
    }
}

#[derive(StateHash)]
pub struct Foe {
    pub kind: Kind,
    pub position: Smooth<Vec2>,
    pub health: f32,
    pub full_health: f32,
    pub age: f32,
    /// The seconds for which it is still white.
    pub flash: f32,
    /// In radians, so that no two walk in step.
    pub gait: f32,
    /// For each weapon, the age until which that cannot hit it again.
    pub spared: [f32; 6],
    knock: Vec2,
}

impl Foe {
    pub fn new(kind: Kind, at: Vec2, toughness: f32, gait: f32) -> Self {
        let health = kind.traits().health * toughness;
        Self {
            kind,
            position: at.into(),
            health,
            full_health: health,
            age: 0.0,
            flash: 0.0,
            gait,
            spared: [0.0; 6],
            knock: Vec2::ZERO,
        }
    }

    pub fn shove(&mut self, velocity: Vec2) {
        let weight = self.kind.traits().radius / 9.0;
        self.knock = (self.knock + velocity / (weight * weight)).clamp_length_max(420.0);
    }

    pub fn strike(&mut self, damage: f32, is_critical: bool, events: &mut Vec<Event>) {
        self.health -= damage;
        // One that is hit without pause must not stay white.
        if self.flash < -0.12 || !self.kind.is_great() {
            self.flash = 0.09;
        }
        events.push(Event::Hit { at: self.position.get(), damage: damage as u32, is_critical });
    }
}

#[derive(Clone, Copy, Default)]
struct Body {
    at: Vec2,
    radius: f32,
    foe: u32,
}

/// The foes as they last stood, sorted into square cells around the hero.
#[derive(Default)]
pub struct Grid {
    corner: Vec2,
    /// Where each cell's bodies start. After the last cell come the large ones.
    starts: Vec<u32>,
    bodies: Vec<Body>,
}

impl Grid {
    fn cell(&self, at: Vec2) -> (usize, usize) {
        let cell = (at - self.corner) / CELL;
        ((cell.x as usize).min(SIDE - 1), (cell.y as usize).min(SIDE - 1))
    }

    fn sort(&mut self, foes: &[Foe], center: Vec2) {
        self.corner = center - CELL * SIDE as f32 / 2.0;
        let slots = Vec::from_iter(foes.iter().map(|foe| {
            let (x, y) = self.cell(foe.position.get());
            if foe.kind.traits().radius > LARGE { SIDE * SIDE } else { y * SIDE + x }
        }));
        self.starts.clear();
        self.starts.resize(SIDE * SIDE + 1, 0);
        slots.iter().for_each(|&slot| self.starts[slot] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.bodies.resize(foes.len(), Body::default());
        for (index, (foe, &slot)) in foes.iter().zip(&slots).enumerate() {
            self.starts[slot] -= 1;
            self.bodies[self.starts[slot] as usize] = Body {
                at: foe.position.get(),
                radius: foe.kind.traits().radius,
                foe: index as u32,
            };
        }
    }

    /// Visits every large body, and at least the others whose centres are within `reach`.
    fn scan(&self, center: Vec2, reach: f32, mut visit: impl FnMut(&Body)) {
        let Some(&large) = self.starts.last() else { return };
        let ((left, top), (right, bottom)) = (self.cell(center - reach), self.cell(center + reach));
        for row in top..=bottom {
            let [from, to] = [left, right + 1].map(|x| self.starts[row * SIDE + x] as usize);
            self.bodies[from..to].iter().for_each(&mut visit);
        }
        self.bodies[large as usize..].iter().for_each(visit);
    }

    /// Visits the number of each foe that overlaps a circle.
    pub fn touching(&self, center: Vec2, radius: f32, mut visit: impl FnMut(usize)) {
        self.scan(center, radius + LARGE, |body| {
            let room = radius + body.radius;
            if body.at.distance_squared(center) < room * room {
                visit(body.foe as usize);
            }
        });
    }
}

#[derive(Default, StateHash)]
pub struct Crowd {
    pub foes: Vec<Foe>,
    /// It is made from the foes in each tick.
    #[state_hash(skip)]
    pub grid: Grid,
}

impl Crowd {
    /// Moves them all. The grid is then good until a foe is removed.
    pub fn chase(&mut self, hero: Vec2, tick: &Tick) {
        self.grid.sort(&self.foes, hero);
        let (pushes, drag) = (self.pushes(), math::exp(-7.0 * tick.dt));
        for (foe, (push, crush)) in self.foes.iter_mut().zip(pushes) {
            (foe.age, foe.flash) = (foe.age + tick.dt, foe.flash - tick.dt);
            let (traits, toward) = (foe.kind.traits(), hero - foe.position.get());
            let (mut heading, distance) = toward.normalize_and_length();
            if matches!(foe.kind, Kind::Bat | Kind::Ghost) {
                heading += heading.perp() * 0.6 * math::sin(2.5 * foe.age + foe.gait);
            }
            // They gather round the hero, and do not hide it.
            let pace = ((distance - traits.radius - 6.0) / 3.0).clamp(-2.0, 1.0);
            // Those in a crush ease off, or the ones behind would pack the horde solid.
            let pace = pace / (1.0 + 0.3 * crush);
            let walk = heading * if foe.age < RISING { 0.0 } else { traits.speed * pace };
            let velocity = walk + foe.knock + (push * 26.0).clamp_length_max(170.0);
            foe.position.add(velocity * tick.dt, tick);
            foe.knock *= drag;
        }
    }

    /// How far each foe is inside its neighbours, as the way out and as a sum. The larger of a pair
    /// looks for the smaller.
    fn pushes(&self) -> Vec<(Vec2, f32)> {
        let mut pushes = vec![(Vec2::ZERO, 0.0); self.foes.len()];
        for body in &self.grid.bodies {
            self.grid.scan(body.at, body.radius + body.radius.min(LARGE), |other| {
                let (apart, room) = (other.at - body.at, body.radius + other.radius);
                if apart.length_squared() < room * room
                    && (other.radius, other.foe) < (body.radius, body.foe)
                {
                    let (way, distance) = apart.normalize_and_length();
                    let (depth, ratio) = (room - distance, other.radius / body.radius);
                    for (foe, share) in [(other.foe, depth), (body.foe, -depth * ratio * ratio)] {
                        let (push, crush) = &mut pushes[foe as usize];
                        *push += way * share;
                        *crush += share.abs();
                    }
                }
            });
        }
        pushes
    }

    /// The nearest living foe within `reach` that is `wanted`.
    pub fn nearest(&self, to: Vec2, reach: f32, wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let mut best = (f32::MAX, None);
        self.grid.touching(to, reach, |index| {
            let foe = &self.foes[index];
            let distance = foe.position.get().distance(to) - foe.kind.traits().radius;
            if distance < best.0 && foe.health > 0.0 && wanted(index) {
                best = (distance, Some(index));
            }
        });
        best.1
    }

    pub fn boss(&self) -> Option<&Foe> {
        self.foes.iter().find(|foe| foe.kind == Kind::Boss)
    }
}

//! A large world of which little is in view, against a world that has only that little.
//!
//! Drawing is timed up to the display list, since rasterising costs both the same and would hide
//! any difference.

use super::harness::{Contest, Workload};
use anyhow::{Result, ensure};
use emberloop_canvas::{Canvas, FrameSetup, Image};
use emberloop_core::{Event, Rect, Rng, TestDriver, Vec2, vec2};
use emberloop_sprite::Sprite;
use emberloop_world::{Object, ObjectId, World};

const PEER: &str = "a world of only the objects near the view";

pub const WORKLOADS: &[Workload] = &[
    Workload {
        name: "world-draw",
        peer: PEER,
        target: 0.5,
        size: 100_000,
        threaded: false,
        prepare: |count| Worlds::prepare(count, Side::draw),
    },
    Workload {
        name: "world-update",
        peer: PEER,
        target: 0.5,
        size: 100_000,
        threaded: false,
        prepare: |count| Worlds::prepare(count, Side::update),
    },
    Workload {
        name: "world-queries",
        peer: PEER,
        target: 0.5,
        size: 100_000,
        threaded: false,
        prepare: |count| Worlds::prepare(count, Side::query),
    },
];

const SCREEN: Vec2 = vec2(1280.0, 720.0);
const IN_VIEW: f32 = 1000.0;
/// The radius of the circle that the camera moves on, in pixels.
const ORBIT: f32 = 60.0;

struct Worlds {
    large: Side,
    small: Side,
    work: fn(&mut Side),
}

struct Side {
    world: World,
    near: Vec<ObjectId>,
    driver: TestDriver,
    canvas: Canvas,
    rng: Rng,
    /// How many objects the last round drew, moved or found.
    found: usize,
}

impl Worlds {
    fn prepare(count: usize, work: fn(&mut Side)) -> Result<Box<dyn Contest>> {
        let image = Image::from_rgba(16, 16, [255; 16 * 16 * 4])?;
        let level = Rect::from_center(Vec2::ZERO, SCREEN * (count as f32 / IN_VIEW).sqrt());
        let near = Rect::from_center(Vec2::ZERO, SCREEN).inflate(ORBIT + 20.0);
        let (mut large, mut small, mut rng) = (Side::new(), Side::new(), Rng::new(1));
        for _ in 0..count {
            let (at, rotation, z) =
                (rng.point_in(level), rng.range(0.0..6.0), rng.range(0..4) as f32);
            let object =
                || Object::new().at(at).rotation(rotation).z(z).sprite(Sprite::new(&image));
            let id = large.world.add(object());
            if near.contains(at) {
                large.near.push(id);
                small.near.push(small.world.add(object()));
            }
        }
        Ok(Box::new(Self { large, small, work }))
    }
}

impl Side {
    fn new() -> Self {
        let mut driver = TestDriver::new(60);
        driver
            .send(Event::View { size: SCREEN, safe_area: Rect::from_corners(Vec2::ZERO, SCREEN) });
        Self {
            world: World::new(),
            near: Vec::new(),
            driver,
            canvas: Canvas::new(),
            rng: Rng::new(2),
            found: 0,
        }
    }

    /// A tick in which the camera moves, and a frame.
    fn draw(&mut self) {
        let tick = self.driver.tick();
        self.world.camera.set_position(Vec2::from_angle(tick.time as f32) * ORBIT);
        self.world.update(tick);
        self.canvas.begin_frame(FrameSetup::new(SCREEN.x as u32, SCREEN.y as u32));
        self.world.draw(&mut self.canvas, &self.driver.frame(0.5));
        self.found = self.canvas.display_list().sprites.len();
    }

    /// A tick in which every object near the view moves and turns.
    fn update(&mut self) {
        let tick = self.driver.tick();
        let step = Vec2::from_angle(tick.time as f32 * 4.0) * 3.0;
        for &id in &self.near {
            let object = &mut self.world[id];
            object.position += step;
            object.rotation += 0.05;
        }
        self.world.update(tick);
        self.found = self.near.len();
    }

    /// A hundred queries of each kind.
    fn query(&mut self) {
        let area = Rect::from_center(Vec2::ZERO, SCREEN);
        let around = |at: Vec2| {
            self.world.query_radius(at, 50.0).len()
                + self.world.query_rect(Rect::from_center(at, (100.0, 100.0))).len()
                + self.world.query_point(at).len()
        };
        self.found = (0..100).map(|_| self.rng.point_in(area)).map(around).sum();
    }
}

impl Contest for Worlds {
    fn ours(&mut self) {
        (self.work)(&mut self.large);
    }

    fn peer(&mut self) {
        (self.work)(&mut self.small);
    }

    fn verify(&mut self) -> Result<Vec<(&'static str, f64)>> {
        let (large, small) = (self.large.found, self.small.found);
        ensure!(
            large == small && large > 0,
            "one world found {large} objects and the other {small}"
        );
        Ok(vec![("found", large as f64), ("peer_objects", self.small.world.len() as f64)])
    }
}

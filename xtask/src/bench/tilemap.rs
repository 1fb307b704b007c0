//! A large tile map against a small one that looks the same.

use super::harness::{Contest, Workload, time};
use crate::measure::ALLOCATOR;
use anyhow::{Result, ensure};
use emberloop::prelude::*;
use emberloop::world::*;
use emberloop_canvas::{FrameSetup, Pixmap};
use emberloop_core::{Event, TestDriver};
use emberloop_render::CpuRenderer;
use emberloop_render::gpu::{Adapter, Gpu, GpuRenderer};

const PEER: &str = "a map of 64x64";
const SMALL: u32 = 64;
const CELL: f32 = 32.0;
const LAYERS: [&str; 2] = ["Ground", "Walls"];
const SCREEN: Vec2 = vec2(1280.0, 720.0);

const fn workload(name: &'static str, prepare: fn(usize) -> Result<Box<dyn Contest>>) -> Workload {
    Workload { name, peer: PEER, target: 0.67, size: 4096 * 4096, threaded: false, prepare }
}

pub const WORKLOADS: &[Workload] = &[
    workload("tilemap-frame", |cells| Maps::prepare(cells, Solid::Nothing, Side::frame)),
    workload("tilemap-record", |cells| Maps::prepare(cells, Solid::Nothing, Side::record)),
    Workload {
        size: 1024 * 1024,
        ..workload("tilemap-change", |cells| Maps::prepare(cells, Solid::All, Side::change))
    },
];

struct Maps {
    large: Side,
    small: Side,
    work: fn(&mut Side),
}

struct Side {
    world: World,
    map: ObjectId,
    /// The corner of the 64x64 cells that the camera is over.
    corner: IVec2,
    driver: TestDriver,
    canvas: Canvas,
    renderer: CpuRenderer,
    pixels: Pixmap,
    bytes_per_tile: f64,
    add_ms: f64,
}

impl Maps {
    fn prepare(cells: usize, solid: Solid, work: fn(&mut Side)) -> Result<Box<dyn Contest>> {
        let side = (cells.isqrt() as u32).next_multiple_of(SMALL);
        Ok(Box::new(Self { large: Side::new(side, solid)?, small: Side::new(SMALL, solid)?, work }))
    }
}

fn held_bytes() -> f64 {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated as f64 - stats.bytes_deallocated as f64
}

impl Side {
    /// The ground mixes two tilesets of 4,096 tiles, flipped at random. A third of the cells have
    /// a wall from the second. Both repeat every 64 cells.
    fn new(side: u32, solid: Solid) -> Result<Self> {
        let mut map = TileMap::new(side, side, (CELL, CELL))?;
        for hue in [100.0, 200.0] {
            let shade = |x: u32, y: u32| {
                Color::hsl_degrees(hue + (x / 32) as f32, 0.6, 0.2 + ((x + y) % 61) as f32 / 100.0)
            };
            map.add_tileset(Tileset::new(&Image::from_fn(2048, 2048, shade)?, (CELL, CELL)));
        }
        let (mut rng, before) = (Rng::new(1), held_bytes());
        for name in LAYERS {
            let pick = |at: u32| match name {
                "Ground" => rng.range(1..=8192u32) | rng.next_u32() << 30,
                _ if (at % SMALL / 3 + at / SMALL / 4 * 7).is_multiple_of(3) => {
                    rng.range(4097..=8192u32)
                }
                _ => 0,
            };
            let (pattern, layer) =
                (Vec::from_iter((0..SMALL * SMALL).map(pick)), map.add_layer(name));
            for (x, y) in (0..side).flat_map(|y| (0..side).map(move |x| (x, y))) {
                layer.set_tile(
                    (x as i32, y as i32),
                    pattern[(y % SMALL * SMALL + x % SMALL) as usize],
                );
            }
        }
        let bytes_per_tile = (held_bytes() - before) / f64::from(side * side) / LAYERS.len() as f64;
        map["Walls"].solid = solid;
        let (mut world, mut driver, mut id) =
            (World::new(), TestDriver::new(60), ObjectId::default());
        let add_ms = time(|| id = world.add_map(&map));
        driver
            .send(Event::View { size: SCREEN, safe_area: Rect::from_corners(Vec2::ZERO, SCREEN) });
        let corner = IVec2::splat((side / 2 / SMALL * SMALL) as i32);
        let (canvas, renderer, pixels) = (Canvas::new(), CpuRenderer::new(1), Pixmap::new(0, 0));
        Ok(Self {
            world,
            map: id,
            corner,
            driver,
            canvas,
            renderer,
            pixels,
            bytes_per_tile,
            add_ms,
        })
    }

    /// A tick in which the camera moves to a fractional place, and its display list.
    fn record(&mut self) {
        let tick = self.driver.tick();
        // Far from the origin an `f32` has only sixty-fourths, and both sides must show the same.
        let orbit = (Vec2::from_angle(tick.time as f32) * 200.0 * 16.0).round() / 16.0;
        self.world.camera.teleport((self.corner + SMALL as i32 / 2).as_vec2() * CELL + orbit);
        self.world.update(tick);
        self.canvas.begin_frame(FrameSetup::new(SCREEN.x as u32, SCREEN.y as u32));
        self.world.draw(&mut self.canvas, &self.driver.frame(1.0));
    }

    fn frame(&mut self) {
        self.record();
        self.renderer.render(self.canvas.display_list(), &mut self.pixels);
    }

    /// A tick in which a wall is built or dug, and its collision follows.
    fn change(&mut self) {
        let (walls, cell) = (&mut self.world.map_mut(self.map)["Walls"], self.corner + 20);
        walls.set_tile(cell, if walls.tile(cell).is_empty() { 4097 } else { 0 });
        self.world.update(self.driver.tick());
    }
}

impl Contest for Maps {
    fn ours(&mut self) {
        (self.work)(&mut self.large);
    }

    fn peer(&mut self) {
        (self.work)(&mut self.small);
    }

    fn verify(&mut self) -> Result<Vec<(&'static str, f64)>> {
        let Self { large, small, .. } = self;
        large.frame();
        small.frame();
        ensure!(large.pixels == small.pixels, "the two maps look different");
        ensure!(
            large.pixels.pixels().iter().all(|pixel| pixel >> 24 == 255),
            "the tiles do not fill the screen"
        );
        let list = large.canvas.display_list();
        let mut figures = vec![
            ("tiles", list.sprites.len() as f64),
            ("batches", list.commands.len() as f64),
            ("bytes_per_tile", large.bytes_per_tile),
            ("add_map_ms", large.add_ms),
        ];
        match Gpu::open(Adapter::Any).map(GpuRenderer::new) {
            Ok(mut gpu) => {
                gpu.render(list)?;
                figures.push(("draw_calls", gpu.stats().draw_calls.into()));
            }
            Err(error) => eprintln!("SKIPPED the count of draw calls: {error}"),
        }
        Ok(figures)
    }
}

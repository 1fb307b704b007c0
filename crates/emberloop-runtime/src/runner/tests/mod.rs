//! The runner under timestamps and events that a display and a player could give.

use super::*;
use crate::App;
use crate::Game;
use emberloop_canvas::list::DisplayList;
use emberloop_core::PointerPhase::{Cancel, Down, Move, Up};
use emberloop_core::{Asset, Frame, Input, Smooth, StateHash, Tick, ViewportMode, vec2};
use emberloop_core::{Key, PointerId, PointerPhase, Result, Vec2};
use emberloop_platform::{HostEvent, Screen};
use std::cell::RefCell;

/// A body at 600 px/s that notes all that it is told.
#[derive(Default, StateHash)]
struct Probe {
    x: Smooth<f32>,
    noise: u32,
    still: bool,
    late: Option<Asset<String>>,
    #[state_hash(skip)]
    seen: Vec<Seen>,
    #[state_hash(skip)]
    drawn: RefCell<Vec<(f32, Frame)>>,
}

struct Seen {
    input: Input,
    hiding: bool,
    shown: bool,
    size: Vec2,
    quality: f32,
}

impl Game for Probe {
    fn update(&mut self, tick: &mut Tick) {
        self.x.add(600.0 * tick.dt, tick);
        self.noise ^= tick.rng.next_u32();
        self.still ^= tick.input.pressed(Key::S);
        if tick.input.pressed(Key::T) {
            self.x.teleport(-30.0);
        }
        if tick.input.pressed(Key::L) {
            self.late = Some(tick.load("late.txt"));
        }
        if tick.input.pressed(Key::Q) {
            tick.quit();
        }
        let (input, hiding, shown) = (tick.input.clone(), tick.hiding(), tick.shown());
        self.seen.push(Seen { input, hiding, shown, size: tick.size, quality: tick.quality() });
    }

    fn draw(&self, _: &mut Canvas, frame: &Frame) {
        self.drawn.borrow_mut().push((self.x.at(frame), *frame));
    }

    fn needs_redraw(&self) -> bool {
        !self.still
    }
}

/// A screen on which rendering takes as long as the test says.
#[derive(Default)]
struct FakeScreen {
    now: Duration,
    render_time: Duration,
    presented: u32,
    on_gpu: bool,
}

impl Screen for FakeScreen {
    fn stopwatch(&self) -> Duration {
        self.now
    }

    fn status(&self) -> RendererStatus {
        RendererStatus { on_gpu: self.on_gpu, ..RendererStatus::CPU }
    }

    fn present(&mut self, _: &DisplayList) -> Result<()> {
        self.now += self.render_time;
        self.presented += 1;
        Ok(())
    }
}

struct Rig {
    runner: Runner,
    screen: FakeScreen,
    seconds: f64,
}

fn config() -> Config {
    Config::new("Probe").size(200, 100)
}

fn at(seconds: f64) -> Duration {
    Duration::from_nanos((seconds * 1e9).ceil() as u64 + 1)
}

impl Rig {
    fn new(config: Config) -> Self {
        Self::of(App::new(config, |_| Ok(Probe::default())))
    }

    fn of(app: App) -> Self {
        Self::with(app, Services::default())
    }

    fn with(app: App, services: Services) -> Self {
        let surface = Surface::new(200, 100);
        let start = Start { seed: 1, surface, locale: "en".into(), real_time: true, services };
        let mut rig = Self {
            runner: Runner::new(app, start).unwrap(),
            screen: FakeScreen::default(),
            seconds: 100.0,
        };
        rig.runner.frame(Duration::from_secs(100), &mut rig.screen).unwrap();
        rig
    }

    fn frame_after(&mut self, seconds: f64) {
        self.seconds += seconds;
        self.runner.frame(at(self.seconds), &mut self.screen).unwrap();
    }

    fn run(&mut self, frames: u32, hertz: f64) {
        (0..frames).for_each(|_| self.frame_after(1.0 / hertz));
    }

    fn key(&mut self, key: Key, down: bool) {
        self.runner.handle(HostEvent::Key { key, down });
    }

    fn stroke(&mut self, key: Key) {
        self.key(key, true);
        self.key(key, false);
    }

    fn point(&mut self, id: PointerId, phase: PointerPhase, x: f32, y: f32) {
        self.runner.handle(HostEvent::Pointer {
            id,
            phase,
            position: vec2(x, y),
            time: at(self.seconds),
        });
    }

    fn probe(&self) -> &Probe {
        crate::game::downcast(self.runner.simulation().game())
    }

    fn input(&self) -> &Input {
        &self.probe().seen.last().unwrap().input
    }

    fn ticks(&self) -> u64 {
        self.runner.simulation().ticks()
    }

    fn drawn_steps(&self) -> Vec<f32> {
        self.probe().drawn.borrow().windows(2).map(|pair| pair[1].0 - pair[0].0).collect()
    }

    fn last_drawn(&self) -> (f32, Frame) {
        *self.probe().drawn.borrow().last().unwrap()
    }
}

const FINGER: PointerId = PointerId::Touch(3);

mod input;
mod looping;
mod messages;
mod outside;
mod resources;
#[cfg(feature = "text-entry")]
mod typing;

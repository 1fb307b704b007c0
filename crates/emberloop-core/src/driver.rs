//! Ticks and frames without a runner, for the tests of the engine's own crates.

use crate::{Clock, Event, Frame, Rect, Tick, TickRecord, Ticker, Vec2};
use std::time::Duration;

/// Makes [`Tick`]s and [`Frame`]s from events, at any rate, for an 800x600 view.
///
/// ```
/// # use emberloop_core::*;
/// let mut driver = TestDriver::new(60);
/// driver.send(Event::KeyDown(Key::Space));
/// assert!(driver.tick().input.pressed(Key::Space));
///
/// let mut x = Smooth::new(0.0);
/// let frame = driver.advance(1.0 / 40.0, |tick| x.add(10.0, tick));
/// assert!((x.at(&frame) - 5.0).abs() < 1e-3);
/// ```
#[derive(Debug)]
pub struct TestDriver {
    ticker: Ticker,
    record: TickRecord,
    clock: Clock,
    seconds: f64,
}

impl TestDriver {
    /// A driver with `rate` ticks a second and seed 0.
    pub fn new(rate: u32) -> Self {
        Self::with_seed(rate, 0)
    }

    /// A driver with `rate` ticks a second.
    pub fn with_seed(rate: u32, seed: u64) -> Self {
        let size = Vec2::new(800.0, 600.0);
        let view = Event::View { size, safe_area: Rect::from_corners(Vec2::ZERO, size) };
        let ticker = Ticker::new(rate, seed, &TickRecord { events: vec![view] });
        let mut clock = Clock::new(rate, Duration::MAX, u32::MAX);
        clock.advance(Duration::ZERO);
        Self { ticker, record: TickRecord::default(), clock, seconds: 0.0 }
    }

    /// Queues an event for the next tick.
    pub fn send(&mut self, event: Event) {
        self.record.events.push(event);
    }

    /// Answers every waiting asset request from `read`. The next tick finds them settled.
    pub fn load_assets(&mut self, read: impl FnMut(&str) -> Result<Vec<u8>, String>) {
        let loader = self.ticker.loader();
        loader.supply_all(read);
        self.record.events.extend(loader.take_settled().into_iter().map(Event::AssetSettled));
    }

    /// The next tick.
    pub fn tick(&mut self) -> &mut Tick {
        self.ticker.advance(&self.record);
        self.record.events.clear();
        self.ticker.tick_mut()
    }

    /// A frame `alpha` of the way through the latest tick.
    pub fn frame(&self, alpha: f32) -> Frame {
        self.ticker.frame(alpha)
    }

    /// Lets `seconds` pass, calls `update` for each tick that falls due, and gives the frame.
    pub fn advance(&mut self, seconds: f64, mut update: impl FnMut(&mut Tick)) -> Frame {
        self.seconds += seconds;
        // The extra nanosecond keeps rounding from putting a frame just before its tick.
        let now = Duration::from_secs_f64(self.seconds) + Duration::from_nanos(1);
        let step = self.clock.advance(now);
        (0..step.ticks).for_each(|_| update(self.tick()));
        Frame {
            dt: step.dt * self.ticker.share(),
            real_dt: step.dt,
            ..self.frame(self.clock.alpha())
        }
    }

    /// What makes its ticks, for what a host would read from that.
    pub fn ticker(&mut self) -> &mut Ticker {
        &mut self.ticker
    }

    /// The live particles counted in the latest tick.
    pub fn particles(&self) -> u64 {
        self.ticker.particles()
    }
}

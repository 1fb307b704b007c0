//! The game of the `web-particles` and `live-particles` benchmarks.

use emberloop::particles::EmitterShape;
use emberloop::prelude::*;

/// Orange particles that drift over a view of 1280 by 720.
#[derive(StateHash)]
pub struct Crowd(pub ParticleSystem);

impl Crowd {
    /// `count` of them, with whatever `finish` adds to their emitter.
    pub fn new(count: usize, finish: impl FnOnce(Emitter) -> Emitter) -> emberloop::Result<Self> {
        let emitter = Emitter::new()
            .rate(count as f32 / 2.0)
            .lifetime(1.5..2.5)
            .shape(EmitterShape::rect(1000.0, 440.0))
            .speed(10.0..50.0)
            .color(Color::hex(0xff9800));
        let effect = Effect::builder().emitter(finish(emitter)).prewarm(3.0).build()?;
        Ok(Self(ParticleSystem::new(&effect, (640.0, 360.0))))
    }
}

impl Game for Crowd {
    fn update(&mut self, tick: &mut Tick) {
        self.0.update(tick);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        self.0.draw(canvas, frame);
    }
}

use emberloop::prelude::*;

#[derive(StateHash)]
struct Play {
    effect: Asset<Effect>,
    particles: Particles,
}

impl Game for Play {
    fn start(&mut self, _: &mut Setup) -> emberloop::Result<()> {
        self.particles.play(&self.effect, (200.0, 300.0));
        Ok(())
    }

    fn update(&mut self, tick: &mut Tick) {
        self.particles.update(tick);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        self.particles.draw(canvas, frame);
    }
}

fn new_game(setup: &mut Setup) -> Play {
    Play { effect: setup.load("effect.toml"), particles: Particles::new() }
}

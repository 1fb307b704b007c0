//! A ball that the arrow keys move.

use emberloop::prelude::*;

#[derive(StateHash)]
struct Ball(Smooth<Vec2>);

impl Game for Ball {
    fn update(&mut self, tick: &mut Tick) {
        self.0.add(tick.input.direction() * 200.0 * tick.dt, tick);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.set_fill_style("#00b4d8");
        canvas.fill_circle(self.0.at(frame), 20.0);
    }
}

emberloop::main!(Config::new("Ball").viewport(ViewportMode::Expand), |setup| Ok(Ball(
    Smooth::new(setup.size / 2.0)
)));

//! An ember that follows the pointer.

use emberloop::prelude::*;

#[derive(StateHash)]
struct Hello {
    ember: Asset<Image>,
    position: Smooth<Vec2>,
}

impl Game for Hello {
    fn update(&mut self, tick: &mut Tick) {
        if let Some(pointer) = tick.input.pointer() {
            let eased = math::approach(self.position.get(), pointer.position, 8.0, tick.dt);
            self.position.set(eased, tick);
        }
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        if let Some(ember) = self.ember.get() {
            let corner = self.position.at(frame) - ember.size() / 2.0;
            canvas.draw_image(ember, corner.x, corner.y);
        }
    }
}

fn config() -> Config {
    Config::from_manifest(include_bytes!("../emberloop.toml")).size(360, 600).run_options(true)
}

emberloop::main!(config(), |setup| {
    Ok(Hello { ember: setup.load("ember.png"), position: Smooth::new(setup.size / 2.0) })
});

#[cfg(test)]
mod tests {
    use emberloop::{Headless, HeadlessOptions, PointerPhase};

    #[test]
    fn the_ember_follows_a_finger() -> emberloop::Result<()> {
        let mut run = Headless::start(super::app(), HeadlessOptions::new())?;
        run.input().touch(0, PointerPhase::Down, (60.0, 90.0));
        run.advance(2.0)?;
        let [red, ..] = run.screenshot().pixel(60, 90);
        assert_eq!(red, 255);
        Ok(())
    }
}

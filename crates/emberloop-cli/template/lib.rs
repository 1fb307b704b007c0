//! Catch the ember: tap it, and it bursts and moves on.

use emberloop::prelude::*;

const REACH: f32 = 44.0;

#[derive(StateHash)]
struct Catch {
    ember: Asset<Image>,
    burst: Effect,
    particles: Particles,
    position: Smooth<Vec2>,
    target: Vec2,
    score: u32,
}

impl Game for Catch {
    fn update(&mut self, tick: &mut Tick) {
        let position = self.position.get();
        if tick.input.tap().is_some_and(|tap| tap.distance(position) < REACH) {
            self.score += 1;
            self.particles.play(&self.burst, position);
            self.target = tick.rng.point_in(tick.safe_area.inflate(-2.0 * REACH));
        }
        // The screen may have been turned or resized.
        self.target = tick.safe_area.inflate(-REACH).clamp(self.target);
        self.position.set(math::approach(position, self.target, 6.0, tick.dt), tick);
        self.particles.update(tick);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        self.particles.draw(canvas, frame);
        let corner = self.position.at(frame) - REACH;
        canvas.draw_image_scaled(&self.ember, corner.x, corner.y, 2.0 * REACH, 2.0 * REACH);

        canvas.set_fill_style("white");
        canvas.set_font(Font::new(28.0));
        canvas.set_text_align(TextAlign::Center);
        let text = if self.score == 0 { "Tap the ember".into() } else { self.score.to_string() };
        canvas.fill_text(text, frame.safe_area.center().x, frame.safe_area.y + 56.0);
    }
}

fn config() -> Config {
    let config = Config::from_manifest(include_bytes!("../emberloop.toml"));
    // At least 360 by 600 is in view, or 600 by 360 on a wide screen. The rest is filled too.
    let config = config.size(360, 600).viewport(ViewportMode::ExpandEitherWay);
    config.background(Color::hex(0x0d1b2a)).run_options(true)
}

emberloop::main!(config(), |setup| {
    Ok(Catch {
        ember: setup.load("icon.png"),
        burst: presets::explosion(),
        particles: Particles::new(),
        position: Smooth::new(setup.size / 2.0),
        target: setup.size / 2.0,
        score: 0,
    })
});

#[cfg(test)]
mod tests {
    use super::*;
    use emberloop::{Headless, HeadlessOptions, testing};

    #[test]
    fn only_a_tap_on_the_ember_scores() -> emberloop::Result<()> {
        let mut run = Headless::start(app(), HeadlessOptions::new())?;
        run.tap((10.0, 10.0))?;
        run.tap((180.0, 300.0))?;
        assert_eq!(run.game::<Catch>().score, 1);
        Ok(())
    }

    #[test]
    fn the_ember_stays_in_view_when_the_phone_is_turned() -> emberloop::Result<()> {
        let mut run = Headless::start(app(), HeadlessOptions::new().size(390, 844))?;
        run.resize(844, 390);
        run.advance(1.0)?;
        assert!(run.safe_area().contains(run.game::<Catch>().position.get()));
        Ok(())
    }

    #[test]
    fn it_plays_the_same_at_any_frame_rate() {
        testing::assert_repeatable(app, 10.0);
    }
}

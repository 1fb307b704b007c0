//! Fireworks over a city: two presets, fired and forgotten.

use crate::language::Language;
use crate::synth;
use emberloop::{App, prelude::*};

/// The rocket preset's flight time in seconds, launch speed and gravity.
const FLIGHT: f32 = 1.3;
const ROCKET_SPEED: f32 = 520.0;
const GRAVITY: Vec2 = vec2(0.0, 300.0);

pub fn app() -> App {
    let config = Config::new("Fireworks").size(480, 800).viewport(ViewportMode::ExpandEitherWay);
    let config = config.background(Color::hex(0x03040f)).adaptive_quality(true);
    App::new(config, |setup| Ok(Fireworks::new(setup))).autoplay(|input| {
        if input.tick() % 27 == 1 {
            let share = Rng::new(input.tick()).point_in(Rect::new(0.17, 0.15, 0.66, 0.33));
            input.tap(share * input.size());
        }
    })
}

/// Where a burst is in full view. A tap on the city, or by a notch, aims at the nearest part.
fn sky(safe_area: Rect) -> Rect {
    Rect { height: safe_area.height - 120.0, ..safe_area }.inflate(-20.0)
}

#[derive(StateHash)]
struct Fireworks {
    rocket: Effect,
    burst: Effect,
    whistle: Sound,
    boom: Sound,
    crackle: Sound,
    rockets: Particles,
    bursts: Particles,
    launched: u32,
    /// How brightly the latest bursts light the city, from 0 to 1.
    flash: f32,
    city: City,
    #[state_hash(skip)]
    language: Language,
}

#[derive(StateHash)]
struct City {
    seed: u64,
    stars: Vec<(Vec2, f32)>,
    towers: Vec<Rect>,
    windows: Vec<Vec2>,
}

impl City {
    /// One seed gives the same towers at any size, so a wider screen only shows more of them.
    fn new(seed: u64, size: Vec2) -> Self {
        let mut rng = Rng::new(seed);
        let sky = Rect::new(0.0, 0.0, size.x, size.y - 180.0);
        let count = (sky.width * sky.height / 2300.0) as usize;
        let stars = (0..count).map(|_| (rng.point_in(sky), rng.unit())).collect();
        let (mut towers, mut windows, mut x) = (Vec::new(), Vec::new(), -8.0);
        rng = Rng::new(!seed);
        while x < size.x {
            let (columns, floors) = (rng.range(3..=6), rng.range(4..=13));
            let (width, height) = (columns as f32 * 7.0 + 5.0, floors as f32 * 9.0 + 12.0);
            let tower = Rect::new(x, size.y - height, width, height);
            for cell in (0..columns * floors).filter(|_| rng.chance(0.24)) {
                let place = vec2((cell % columns) as f32 * 7.0, (cell / columns) as f32 * 9.0);
                windows.push(tower.position() + vec2(6.0, 9.0) + place);
            }
            towers.push(tower);
            x += width + rng.range(-1..=3) as f32;
        }
        Self { seed, stars, towers, windows }
    }
}

impl Fireworks {
    fn new(tick: &mut Tick) -> Self {
        Self {
            rocket: presets::rocket(),
            burst: presets::firework(),
            whistle: synth::sweep(FLIGHT, 1500.0, 2600.0, 1.5),
            boom: synth::rumble(1.6, 900.0),
            crackle: synth::crackle(1.8),
            rockets: Particles::new(),
            bursts: Particles::new(),
            launched: 0,
            flash: 0.0,
            city: City::new(tick.rng.next_u64(), tick.size),
            language: Language::of(tick),
        }
    }

    /// Aims a rocket so that its fuse runs out at `target`.
    fn launch(&mut self, target: Vec2, size: Vec2, rng: &mut Rng) {
        let from = vec2(target.x.lerp(size.x / 2.0, 0.5) + rng.range(-60.0..60.0), size.y - 30.0);
        let velocity = (target - from) / FLIGHT - GRAVITY * FLIGHT / 2.0;
        let rocket = self.rockets.play(&self.rocket, from);
        rocket.set_rotation(Vec2::NEG_Y.angle_to(velocity));
        rocket.set_speed_scale(velocity.length() / ROCKET_SPEED);
        self.launched += 1;
    }
}

impl Game for Fireworks {
    fn update(&mut self, tick: &mut Tick) {
        let size = tick.size;
        self.language = Language::of(tick);
        if tick.resized() {
            self.city = City::new(self.city.seed, size);
        }
        for pointer in tick.input.pointers().iter().filter(|pointer| pointer.pressed) {
            let target = sky(tick.safe_area).clamp(pointer.start);
            self.launch(target, size, &mut tick.rng);
            let pitch = 1.2 - 0.5 * target.y / size.y;
            tick.audio.play(&self.whistle).volume(0.05).pitch(pitch).pan(target.x / size.x - 0.5);
        }
        self.rockets.update(tick);
        let died = self.rockets.systems().iter().flat_map(ParticleSystem::died);
        for rocket in died.filter(|particle| particle.emitter() == "rocket") {
            self.bursts.play(&self.burst, rocket.position());
            self.flash = 1.0;
            let (side, pitch) = (
                1.4 * (rocket.position().x / size.x - 0.5),
                0.8 + 0.1 * (self.launched % 5) as f32,
            );
            tick.audio.play(&self.boom).volume(0.5).pitch(pitch).pan(side);
            tick.audio.play(&self.crackle).volume(0.2).pitch(pitch).pan(side);
        }
        self.bursts.update(tick);
        self.flash = math::approach(self.flash, 0.0, 3.0, tick.dt);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        let (size, City { stars, towers, windows, .. }) = (frame.size, &self.city);
        let horizon = Color::hex(0x2a1c48).lerp(Color::hex(0x4a3268), self.flash);
        let sky = Gradient::linear(0.0, 0.0, 0.0, size.y).stop(0.0, "#03040f").stop(0.6, "#0b1030");
        canvas.set_fill_style(sky.stop(1.0, horizon));
        canvas.fill_rect(0.0, 0.0, size.x, size.y);
        canvas.fill_discs(stars.iter().map(|&(at, size)| {
            let twinkle = 0.75 + 0.25 * math::sin(frame.time as f32 * (1.0 + size) + at.x);
            Disc::new(at, 0.4 + 0.6 * size, Color::WHITE.with_alpha((0.2 + 0.5 * size) * twinkle))
        }));

        self.rockets.draw(canvas, frame);
        self.bursts.draw(canvas, frame);

        let wall = Color::hex(0x05050e).lerp(Color::hex(0x14122a), self.flash);
        // Neighbours overlap a little, or the sky would show where their soft edges meet.
        canvas.fill_quads(towers.iter().map(|t| Quad::new(t.center(), t.size() + 2.0, wall)));
        let lit = Color::hex(0xffcf7a).with_alpha(0.7);
        canvas.fill_quads(windows.iter().map(|&at| Quad::new(at, (3.0, 4.0), lit)));

        if self.launched == 0 {
            canvas.set_font(Font::new(22.0));
            canvas.set_text_align(TextAlign::Center);
            canvas.set_fill_style("#c9d2ff");
            self.language.supply_font(canvas);
            let hint = self.language.pick("Tap the sky", "点击夜空，燃放烟花");
            canvas.fill_text(hint, size.x / 2.0, 0.41 * size.y);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use emberloop::{Headless, HeadlessOptions};

    #[test]
    fn a_tap_outside_the_sky_bursts_in_view() {
        for tap in [(-300.0, 200.0), (900.0, 200.0), (240.0, -200.0), (240.0, 990.0)] {
            let mut run = Headless::start(app(), HeadlessOptions::new().fps(2.0)).unwrap();
            run.input().tap(tap);
            run.advance(1.5).unwrap();
            let place = run.game::<Fireworks>().bursts.systems()[0].position();
            assert!(Rect::new(10.0, 10.0, 460.0, 660.0).contains(place), "{place}");
        }
    }

    #[test]
    fn a_tap_sends_a_rocket_that_bursts_there_crackles_and_is_gone() {
        let mut run = Headless::start(app(), HeadlessOptions::new()).unwrap();
        let target = vec2(130.0, 240.0);
        run.input().tap(target);
        run.advance(1.0).unwrap();
        let game = run.game::<Fireworks>();
        assert!(game.rockets.count() > 50 && game.bursts.count() == 0);

        while run.game::<Fireworks>().bursts.count() == 0 {
            run.step();
        }
        let burst = &run.game::<Fireworks>().bursts.systems()[0];
        assert!(burst.position().distance(target) < 1.0, "{}", burst.position());
        let sparks = burst.emitter("sparks").unwrap();
        assert!(sparks.count() >= 100);
        for spark in sparks.particles() {
            // One tick of gravity and drag has already acted.
            assert!((138.0..300.0).contains(&spark.velocity().length()), "{spark:?}");
            assert!((1.5..=2.5).contains(&spark.lifetime()), "{spark:?}");
        }

        run.advance(2.0).unwrap();
        assert!(
            run.game::<Fireworks>().bursts.systems()[0].emitter("crackle").unwrap().count() > 0
        );
        run.advance(2.0).unwrap();
        let game = run.game::<Fireworks>();
        assert!(game.rockets.systems().is_empty() && game.bursts.systems().is_empty());
    }
}

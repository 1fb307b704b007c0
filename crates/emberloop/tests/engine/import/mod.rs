//! Other tools' files, against the rules of their home engines.

mod aseprite;
mod bmfont;
mod cocos;
mod creator;
mod designer;
mod hostile;
mod hostile_sheets;
mod images;
mod letter;
mod libgdx;
mod multipack;
mod pixi;
mod pixi_sheets;
mod sheets;
mod starling;

use emberloop::particles::Particle;
use emberloop::{Decode, prelude::*};
use emberloop_core::{Loader, TestDriver};

/// `files` are beside it, in `fx/`.
fn load<T: Decode>(bytes: impl AsRef<[u8]>, files: &[(&str, &[u8])]) -> Result<Asset<T>, String> {
    let read = |path: &str| match path {
        "fx/given.any" => Ok(bytes.as_ref().to_vec()),
        _ => files
            .iter()
            .find(|(name, _)| path == format!("fx/{name}"))
            .map(|(_, bytes)| bytes.to_vec())
            .ok_or("no such file".into()),
    };
    Loader::load_now("fx/given.any", read).map_err(|error| error.cause().into())
}

fn png(width: u32, height: u32, color: Color) -> Vec<u8> {
    Image::from_fn(width, height, |_, _| color).unwrap().encode_png().unwrap()
}

/// With a white `dot.png` of 8x4 beside it.
fn effect(text: &str) -> Asset<Effect> {
    load(text, &[("dot.png", &png(8, 4, Color::WHITE))]).unwrap()
}

struct Playing {
    system: ParticleSystem,
    driver: TestDriver,
}

impl Playing {
    fn of(effect: &Asset<Effect>, seconds: f32) -> Self {
        let system = ParticleSystem::new(effect.get().unwrap(), Vec2::ZERO);
        Self { system, driver: TestDriver::new(120) }.run(seconds)
    }

    fn run(mut self, seconds: f32) -> Self {
        (0..(seconds * 120.0).round() as u32).for_each(|_| self.system.update(self.driver.tick()));
        self
    }

    fn oldest(&self) -> Particle<'_> {
        self.system.particles().max_by(|a, b| a.age().total_cmp(&b.age())).unwrap()
    }

    /// The least and the most of something that each particle has.
    fn span(&self, measure: impl Fn(&Particle) -> f32) -> Vec2 {
        self.system.particles().fold(vec2(f32::MAX, f32::MIN), |span, particle| {
            vec2(span.x.min(measure(&particle)), span.y.max(measure(&particle)))
        })
    }

    /// Drawn about (20, 20) on a grey of 100.
    fn picture(&self) -> Image {
        let mut canvas = emberloop::OffscreenCanvas::new(40, 40).unwrap();
        canvas.set_fill_style("#646464");
        canvas.fill_rect(0.0, 0.0, 40.0, 40.0);
        canvas.translate(20.0, 20.0);
        self.system.draw(&mut canvas, &self.driver.frame(1.0));
        canvas.to_image()
    }
}

#[track_caller]
fn assert_near(found: impl Into<Vec2>, wanted: impl Into<Vec2>, tolerance: f32) {
    let (found, wanted) = (found.into(), wanted.into());
    assert!(found.distance(wanted) <= tolerance, "{found} is not {wanted}");
}

#[track_caller]
fn assert_refused<T: Decode>(bytes: impl AsRef<[u8]>, words: &str) {
    let error = load::<T>(bytes, &[]).err().unwrap_or("it loaded".into());
    assert!(error.contains(words), "{error}");
}

#[track_caller]
fn assert_warns<T>(asset: &Asset<T>, words: &str) {
    assert!(
        asset.warnings().iter().any(|warning| warning.contains(words)),
        "{:?}",
        asset.warnings()
    );
}

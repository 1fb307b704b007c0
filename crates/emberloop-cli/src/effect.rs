//! `emberloop effect`: plays an effect file.

use emberloop::internal::{Launcher, RunOptions};
use emberloop::{App, Error, Result, prelude::*};
use emberloop_core::{Loader, TestDriver};
use std::io::Read;
use std::path::{Path, PathBuf};

const SIZE: Vec2 = vec2(800.0, 800.0);
/// How long an effect that has finished rests before it plays again, in seconds.
const REST: f32 = 0.4;
/// More than any effect or texture may be, so that their own limits give the message.
const MOST_BYTES: u64 = 512 << 20;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The effect file. Its textures are looked for in its folder
    file: PathBuf,
    #[command(flatten)]
    options: RunOptions,
}

pub fn run(Args { file, options }: Args) -> Result<()> {
    let effect = load(&file)?;
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let config =
        Config::new(name).size(SIZE.x as u32, SIZE.y as u32).background(Color::hex(0x10121a));
    let captions = !options.is_headless();
    Launcher::default().run(App::new(config, move |_| Ok(Player::new(&effect, captions))), &options)
}

/// Reads an effect as a game would, with the file's folder as the asset folder.
pub fn load(file: &Path) -> Result<Effect> {
    const ENTRY: &str = "effect";
    let (folder, mut first) = (file.parent().unwrap_or(Path::new("")), true);
    // The loader's names are stricter than the system's, so the file itself goes under a stand-in.
    let asset = Loader::load_now::<Effect>(ENTRY, |name| {
        let path = if std::mem::take(&mut first) { file.to_owned() } else { folder.join(name) };
        read(&path).map_err(|error| error.to_string())
    });
    let failure = |cause: &str| Error::new(format!("{}: {cause}", file.display()));
    let asset = asset.map_err(|error| failure(error.cause()))?;
    asset.get().cloned().ok_or_else(|| failure("it did not load"))
}

fn read(path: &Path) -> std::io::Result<Vec<u8>> {
    // Asked before opening, because opening a pipe would wait for ever.
    let metadata = std::fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(std::io::Error::other("it is not a file"));
    }
    if metadata.len() > MOST_BYTES {
        return Err(std::io::Error::other(format!("it is over {} MiB", MOST_BYTES >> 20)));
    }
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[derive(StateHash)]
struct Player {
    system: ParticleSystem,
    rested: f32,
    #[state_hash(skip)]
    captions: bool,
}

impl Player {
    fn new(effect: &Effect, captions: bool) -> Self {
        Self { system: ParticleSystem::new(effect, best_position(effect)), rested: 0.0, captions }
    }
}

/// Where to put an effect so that it is in view: a fountain low, and snow high.
fn best_position(effect: &Effect) -> Vec2 {
    const TRIAL_RATE: u32 = 5;
    let small = effect.to_builder().prewarm(0.0).map_emitters(|emitter| emitter.max_particles(500));
    let Ok(small) = small.build() else { return SIZE / 2.0 };
    let (mut trial, mut driver) =
        (ParticleSystem::new(&small, Vec2::ZERO), TestDriver::new(TRIAL_RATE));
    let mut reach = Rect::default();
    for _ in 0..TRIAL_RATE * 8 {
        trial.update(driver.tick());
        reach = trial.bounds().map_or(reach, |bounds| bounds.union(reach));
    }
    let inside = Rect::from_corners(Vec2::ZERO, SIZE).inflate(-40.0);
    // Only what lies to one side moves it, so an effect that spreads evenly stays in the middle.
    let lopsided = (reach.center().abs() * 2.0).cmpgt(reach.size() * 0.6);
    inside.clamp(SIZE / 2.0 - Vec2::select(lopsided, reach.center(), Vec2::ZERO)).round()
}

impl Game for Player {
    fn update(&mut self, tick: &mut Tick) {
        match tick.input.pointer() {
            Some(pointer) if pointer.pressed => self.system.teleport(pointer.position),
            Some(pointer) => self.system.set_position(pointer.position),
            None => {}
        }
        self.rested = if self.system.is_finished() { self.rested + tick.dt } else { 0.0 };
        if self.rested > REST || tick.input.pressed(Key::Space) {
            self.rested = 0.0;
            self.system.restart();
        }
        self.system.update(tick);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        self.system.draw(canvas, frame);
        if self.captions {
            canvas.set_stroke_style("#ffffff50");
            canvas.stroke_circle(self.system.position(), 7.0);
            canvas.set_font(Font::new(14.0));
            canvas.set_fill_style("#aab2c8");
            let (alive, dropped) = (self.system.count(), self.system.dropped());
            canvas.fill_text(format!("{alive} alive, {dropped} dropped"), 14.0, 26.0);
            canvas.fill_text("Drag to move it. Space restarts it.", 14.0, SIZE.y - 16.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use emberloop::{Headless, HeadlessOptions, PointerPhase};

    fn playing(emitter: Emitter) -> Headless {
        let effect = Effect::new(emitter).unwrap();
        let config = Config::new("Effect").size(SIZE.x as u32, SIZE.y as u32);
        let app = App::new(config, move |_| Ok(Player::new(&effect, true)));
        Headless::start(app, HeadlessOptions::new()).unwrap()
    }

    #[test]
    fn a_press_jumps_the_emitter_and_a_drag_draws_it_along() {
        let mut run = playing(Emitter::new().rate_by_distance(1.0));
        run.input().mouse(PointerPhase::Down, (100.0, 100.0));
        run.step();
        run.input().mouse(PointerPhase::Move, (150.0, 100.0));
        run.step();
        let system = &run.game::<Player>().system;
        assert_eq!((system.position(), system.count()), (vec2(150.0, 100.0), 50));
    }

    #[test]
    fn a_one_shot_plays_again_after_a_rest_or_on_request() {
        let mut run = playing(Emitter::new().burst(3).lifetime(0.5));
        run.advance(1.2).unwrap();
        assert_eq!(run.game::<Player>().system.born(), 6);
        run.input().press(Key::Space);
        run.step();
        assert_eq!(run.game::<Player>().system.born(), 9);
    }

    #[test]
    fn an_effect_is_placed_where_it_can_be_seen() {
        assert!(best_position(&presets::snow()).y < 150.0);
        assert!(best_position(&presets::rain()).y > 700.0);
        assert_eq!(best_position(&presets::vortex()), SIZE / 2.0);
    }
}

//! `emberloop effect`: the place to tune an effect.

use crate::file::GivenFile;
use emberloop::particles::Timestep;
use emberloop::world::{Anchor, Button};
use emberloop::{App, Result, prelude::*};
use emberloop_runtime::host::process::command_line::{Launcher, RunOptions};
use std::path::PathBuf;

const SIZE: Vec2 = vec2(800.0, 800.0);
/// How long an effect that has finished rests before it plays again, in seconds.
const REST: f32 = 0.4;
const BACKGROUNDS: [Color; 5] =
    [Color::hex(0x10121a), Color::BLACK, Color::hex(0x6b7280), Color::WHITE, Color::hex(0x5aa9e6)];
const SPEEDS: [f32; 3] = [1.0, 0.25, 0.0625];
/// The strip that the buttons are on.
const BAR: Rect = Rect::new(0.0, SIZE.y - 56.0, SIZE.x, 56.0);
const CONTROLS: [(&str, Key); 4] = [
    ("Restart (Space)", Key::Space),
    ("Pause (P)", Key::P),
    ("Slower (S)", Key::S),
    ("Background (B)", Key::B),
];

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The effect file, ours or another tool's. Its textures are looked for in its folder
    file: PathBuf,
    #[command(flatten)]
    options: RunOptions,
}

pub fn run(Args { file, options }: Args) -> Result<()> {
    let file = GivenFile::read(file)?;
    let (loaded, name) = (file.load::<Effect>()?, file.asset_name());
    let title = file.path.file_name().unwrap_or_default().to_string_lossy();
    let config = Config::new(title).id("emberloop-effect").size(SIZE.x as u32, SIZE.y as u32);
    let config = config.asset_folder(file.folder()).live_reload(true).record(false);
    let has_controls = !options.is_headless();
    let app = App::new(config, move |setup| {
        let effect = name.as_ref().map_or_else(|| loaded.clone(), |name| setup.load(name));
        Ok(Player::new(effect, has_controls))
    });
    Launcher::default().run(app, &RunOptions { inputs: file.inputs.take(), ..options })
}

#[derive(StateHash)]
struct Player {
    #[state_hash(skip)]
    effect: Asset<Effect>,
    /// There is none until the effect has loaded.
    system: Option<ParticleSystem>,
    rested: f32,
    buttons: [Button; 4],
    is_paused: bool,
    speed: usize,
    background: usize,
    #[state_hash(skip)]
    has_controls: bool,
}

impl Player {
    fn new(effect: Asset<Effect>, has_controls: bool) -> Self {
        let button = |index: usize| {
            let (label, key) = CONTROLS[index];
            Button::new(label)
                .key(key)
                .at(Anchor::TOP_LEFT, (10.0 + index as f32 * 197.0, BAR.y + 9.0))
                .size(189.0, 38.0)
        };
        Self {
            effect,
            system: None,
            rested: 0.0,
            buttons: std::array::from_fn(button),
            is_paused: false,
            speed: 0,
            background: 0,
            has_controls,
        }
    }

    fn draw_controls(&self, system: &ParticleSystem, canvas: &mut Canvas, frame: &Frame) {
        canvas.set_stroke_style("#8891a8a0");
        canvas.stroke_circle(system.position(), 7.0);
        let warnings = &self.effect.warnings()[..self.effect.warnings().len().min(6)];
        let top = BAR.y - 26.0 - 20.0 * warnings.len() as f32;
        canvas.set_fill_style("#080a10d8");
        canvas.fill_rect(0.0, top, SIZE.x, SIZE.y - top);
        canvas.set_font(Font::new(13.0));
        canvas.set_fill_style("#ffc857");
        for (row, warning) in warnings.iter().enumerate() {
            canvas.fill_text_max_width(
                warning,
                12.0,
                top + 21.0 + 20.0 * row as f32,
                SIZE.x - 24.0,
            );
        }
        let stats = frame.stats;
        let [simulate, draw] = [stats.update_time, stats.draw_time + stats.render_time]
            .map(|seconds| seconds * 1000.0);
        let speed =
            if self.is_paused { "paused".into() } else { format!("speed x{}", SPEEDS[self.speed]) };
        canvas.set_fill_style("#c9d2e8");
        canvas.fill_text(format!("{} alive, {} dropped    {simulate:.2} ms to simulate, {draw:.2} ms to draw    {speed}", system.count(), system.dropped()), 12.0, BAR.y - 4.0);
        canvas.set_text_align(TextAlign::Right);
        canvas.fill_text(
            "Drag to move it. Save the file to reload it.",
            SIZE.x - 12.0,
            BAR.y - 4.0,
        );
        self.buttons.iter().for_each(|button| button.draw(canvas, frame));
    }
}

/// Where to put an effect so that it is in view: a fountain low, and snow high.
fn best_position(effect: &Effect) -> Vec2 {
    const TRIAL_RATE: u32 = 5;
    let small = effect.to_builder().prewarm(0.0).map_emitters(|emitter| emitter.max_particles(500));
    let Ok(small) = small.build() else { return SIZE / 2.0 };
    let (mut trial, mut timestep) =
        (ParticleSystem::new(&small, Vec2::ZERO), Timestep::new(1.0 / TRIAL_RATE as f32, 0));
    let mut reach = Rect::default();
    for _ in 0..TRIAL_RATE * 8 {
        trial.step(&mut timestep);
        reach = trial.bounds().map_or(reach, |bounds| bounds.union(reach));
    }
    let inside = Rect::from_corners(Vec2::ZERO, SIZE).inflate(-40.0);
    // Only what lies to one side moves it, so an effect that spreads evenly stays in the middle.
    let lopsided = (reach.center().abs() * 2.0).cmpgt(reach.size() * 0.6);
    inside.clamp(SIZE / 2.0 - Vec2::select(lopsided, reach.center(), Vec2::ZERO)).round()
}

impl Game for Player {
    fn start(&mut self, _: &mut Setup) -> Result<()> {
        self.system = Some(ParticleSystem::new(&self.effect, best_position(&self.effect)));
        Ok(())
    }

    fn update(&mut self, tick: &mut Tick) {
        let Some(system) = &mut self.system else { return };
        let [restart, pause, slower, background] =
            self.buttons.each_mut().map(|button| button.update(tick));
        self.is_paused ^= pause;
        self.speed = (self.speed + usize::from(slower)) % SPEEDS.len();
        self.background = (self.background + usize::from(background)) % BACKGROUNDS.len();
        match tick.input.pointer().filter(|pointer| !BAR.contains(pointer.start)) {
            Some(pointer) if pointer.pressed => system.teleport(pointer.position),
            Some(pointer) => system.set_position(pointer.position),
            None => {}
        }
        self.rested = if system.is_finished() { self.rested + tick.dt } else { 0.0 };
        if self.rested > REST || restart {
            self.rested = 0.0;
            system.restart();
        }
        system.set_time_scale(if self.is_paused { 0.0 } else { SPEEDS[self.speed] });
        system.update(tick);
    }

    fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        canvas.set_fill_style(BACKGROUNDS[self.background]);
        canvas.fill_rect(0.0, 0.0, SIZE.x, SIZE.y);
        let Some(system) = &self.system else { return };
        system.draw(canvas, frame);
        if self.has_controls {
            self.draw_controls(system, canvas, frame);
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
        let app =
            App::new(config, move |_| Ok(Player::new(Asset::from_value(effect.clone()), true)));
        Headless::start(app, HeadlessOptions::new()).unwrap()
    }

    fn system(run: &Headless) -> &ParticleSystem {
        run.game::<Player>().system.as_ref().unwrap()
    }

    #[test]
    fn the_buttons_pause_it_slow_it_and_change_the_background() {
        let mut run = playing(Emitter::new().rate(60.0).lifetime(60.0));
        let mut births_after = |button: usize| {
            run.tap((100.0 + 197.0 * button as f32, 775.0)).unwrap();
            let before = system(&run).born();
            run.advance(1.0).unwrap();
            system(&run).born() - before
        };
        assert_eq!([1, 1, 2, 3].map(&mut births_after), [0, 60, 15, 15]);
        assert_eq!(run.screenshot().pixel(5, 5), [0, 0, 0, 255]);
    }

    #[test]
    fn a_press_jumps_the_emitter_and_a_drag_draws_it_along() {
        let mut run = playing(Emitter::new().rate_by_distance(1.0));
        run.input().mouse(PointerPhase::Down, (100.0, 100.0));
        run.step();
        run.input().mouse(PointerPhase::Move, (150.0, 100.0));
        run.step();
        let system = system(&run);
        assert_eq!((system.position(), system.count()), (vec2(150.0, 100.0), 50));
    }

    #[test]
    fn a_one_shot_plays_again_after_a_rest_or_on_request() {
        let mut run = playing(Emitter::new().burst(3).lifetime(0.5));
        run.advance(1.2).unwrap();
        assert_eq!(system(&run).born(), 6);
        run.input().press(Key::Space);
        run.step();
        assert_eq!(system(&run).born(), 9);
    }

    #[test]
    fn an_effect_is_placed_where_it_can_be_seen() {
        assert!(best_position(&presets::snow()).y < 150.0);
        assert!(best_position(&presets::rain()).y > 700.0);
        assert_eq!(best_position(&presets::vortex()), SIZE / 2.0);
    }
}

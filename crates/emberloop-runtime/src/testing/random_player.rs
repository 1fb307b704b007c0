//! A player who does anything at all.

use crate::{App, Headless, HeadlessOptions, Replay};
use emberloop_core::{Date, Key, PointerPhase, Rect, Result, Rng, Vec2};
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Those that games use most, which are pressed more often than the rest.
const USUAL_KEYS: [Key; 11] = {
    use Key::*;
    [Space, Enter, Escape, Left, Right, Up, Down, W, A, S, D]
};

/// Taps, drags, pinches, types, scrolls, steers with gamepads, resizes and hides a game, and changes
/// its date, as its seed decides.
///
/// ```no_run
/// # fn app() -> emberloop::App { unimplemented!() }
/// if let Err(crash) = emberloop::testing::RandomPlayer::new(7).play(app(), 600.0) {
///     std::fs::write("crash.replay", crash.replay().unwrap().bytes()).unwrap();
///     panic!("{crash}");
/// }
/// ```
#[derive(Clone, Debug)]
pub struct RandomPlayer {
    seed: u64,
    rng: Rng,
    /// Each finger that is down, with its place and its pixels a tick.
    fingers: [Option<(Vec2, Vec2)>; 3],
    keys: Vec<Key>,
}

/// A panic or an error that a [`RandomPlayer`] ran into.
#[derive(Clone)]
pub struct Crash {
    seed: u64,
    tick: u64,
    message: String,
    replay: Option<Replay>,
}

impl std::fmt::Display for Crash {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { seed, tick, message, .. } = self;
        write!(f, "with the random player's seed {seed}, at tick {tick}: {message}")
    }
}

impl std::error::Error for Crash {}

impl Crash {
    /// The tick in which, or after which, it happened.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The replay that leads to it. There is none if the game did not start.
    pub fn replay(&self) -> Option<&Replay> {
        self.replay.as_ref()
    }
}

// `unwrap` prints this form.
impl fmt::Debug for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl RandomPlayer {
    /// A player who always does the same for the same `seed`, which is also the game's.
    pub fn new(seed: u64) -> Self {
        Self { seed, rng: Rng::with_stream(seed, u64::MAX), fingers: [None; 3], keys: Vec::new() }
    }

    /// Starts the game and plays it for `seconds`, or until it quits, and gives the replay.
    pub fn play(mut self, app: App, seconds: f64) -> Result<Replay, Crash> {
        let options = HeadlessOptions::new().seed(self.seed).fps(1.0).record(true);
        let mut run = self.guard(|_| Headless::start(app, options))?;
        self.play_on(&mut run, seconds)?;
        run.recording().ok_or_else(|| self.crash("the run is too large to record".into(), None))
    }

    /// Plays a run that is under way for `seconds` more. A crash has a replay if the run is recorded.
    pub fn play_on(&mut self, run: &mut Headless, seconds: f64) -> Result<(), Crash> {
        let goal = run
            .ticks()
            .saturating_add((seconds * f64::from(run.runner().tick_rate())).round() as u64);
        let outcome = self.guard(|player| {
            while run.ticks() < goal && !run.has_quit() {
                player.act(run)?;
            }
            Ok(())
        });
        outcome.map_err(|crash| self.crash(crash.message, Some(run)))
    }

    fn guard<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T, Crash> {
        let message = match catch_unwind(AssertUnwindSafe(|| work(self))) {
            Ok(Ok(value)) => return Ok(value),
            Ok(Err(error)) => error.to_string(),
            Err(panic) => {
                let text = panic
                    .downcast_ref::<String>()
                    .map(String::as_str)
                    .or(panic.downcast_ref().copied());
                format!("the game panicked: {}", text.unwrap_or("with no message"))
            }
        };
        Err(self.crash(message, None))
    }

    fn crash(&self, message: String, run: Option<&Headless>) -> Crash {
        let bytes =
            run.and_then(|run| Some(run.runner().simulation().recorder()?.borrow().bytes(None)));
        Crash {
            seed: self.seed,
            tick: run.map_or(0, Headless::ticks),
            message,
            replay: bytes.and_then(|bytes| Replay::from_bytes(bytes).ok()),
        }
    }

    /// One tick of play.
    fn act(&mut self, run: &mut Headless) -> Result<()> {
        let size = run.runner().simulation().latest_tick().size;
        let area = Rect::from_corners(Vec2::ZERO, size).inflate(8.0);
        self.move_fingers(run, area);
        let rng = &mut self.rng;
        match rng.range(0..1000) {
            0..30 => _ = run.input().tap(rng.point_in(area)),
            30..55 => {
                let keys = if rng.chance(0.7) { &USUAL_KEYS[..] } else { Key::ALL };
                self.keys.extend(rng.pick(keys).inspect(|key| _ = run.input().press(**key)));
            }
            55..120 if !self.keys.is_empty() => {
                _ = run.input().release(self.keys.swap_remove(rng.range(0..self.keys.len())))
            }
            120..125 => _ = run.input().wheel((0.0, rng.range(-4..=4) as f32 * 40.0)),
            125..135 => {
                let phase = [PointerPhase::Move, PointerPhase::Down, PointerPhase::Up]
                    [rng.range(0..3usize)];
                run.input().mouse(phase, rng.point_in(area));
            }
            135 => run.resize(rng.range(1..=1600), rng.range(1..=1600)),
            136 => [false, true].into_iter().for_each(|visible| run.set_visible(visible)),
            137 => [false, true].into_iter().for_each(|focused| run.set_focused(focused)),
            138 => run.set_locale(if rng.chance(0.5) { "zh-CN" } else { "en" }),
            139 => {
                let now = run.runner().simulation().latest_tick().date().unix_seconds();
                let days = i64::from(rng.range(-1..=3));
                run.set_date(Date::new(now + days * 86_400, rng.range(-12..=14) * 3600));
            }
            140..160 => {
                let all = &Key::ALL[Key::PadSouth as usize..=Key::PadHome as usize];
                let buttons = Vec::from_iter(all.iter().copied().filter(|_| rng.chance(0.05)));
                let sticks =
                    [(); 2].map(|()| rng.direction() * rng.range(-1.0..1.5f32).clamp(0.0, 1.0));
                run.input().gamepad(rng.chance(0.2).into(), &buttons, sticks);
            }
            160..170 => _ = run.input().remove_gamepad(rng.chance(0.2).into()),
            _ => {}
        }
        run.step();
        // Few frames keep it quick, and they fall at every point within a tick.
        let rate = f64::from(run.runner().tick_rate());
        if rng.chance(0.1) { run.advance(f64::from(rng.unit()) / rate) } else { Ok(()) }
    }

    fn move_fingers(&mut self, run: &mut Headless, area: Rect) {
        let rng = &mut self.rng;
        for (number, finger) in (0..).zip(&mut self.fingers) {
            let (phase, position) = match finger {
                None if rng.chance(0.02 / (1 + number * number) as f32) => {
                    (PointerPhase::Down, finger.insert((rng.point_in(area), Vec2::ZERO)).0)
                }
                None => continue,
                &mut Some((position, _)) if rng.chance(0.025) => {
                    *finger = None;
                    (
                        if rng.chance(0.1) { PointerPhase::Cancel } else { PointerPhase::Up },
                        position,
                    )
                }
                Some((position, stride)) => {
                    if rng.chance(0.06) {
                        *stride = rng.direction() * rng.range(0.0..12.0);
                    }
                    *position = area.clamp(*position + *stride);
                    (PointerPhase::Move, *position)
                }
            };
            run.input().touch(number, phase, position);
        }
    }
}

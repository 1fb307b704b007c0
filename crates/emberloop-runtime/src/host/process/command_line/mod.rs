//! Runs a game as its command line says.

mod capture;
mod options;

pub use options::RunOptions;

use super::{Closed, Desktop, WindowRun};
use crate::runner::Runner;
use crate::{App, Headless, HeadlessOptions, Replay};
use capture::Capture;
use emberloop_core::{Error, Result};
use std::io::{ErrorKind, Write};

/// Runs apps one after another. A process can connect to its display only once, so this keeps the
/// connection.
#[derive(Default)]
pub struct Launcher {
    desktop: Option<Desktop>,
}

/// A run that has ended.
struct Finished {
    /// Whether its recording was written, or its replay matched.
    outcome: Result<()>,
    /// The line for `--stats`, if that was asked for.
    stats: Option<String>,
}

impl Finished {
    fn new(
        runner: &Runner,
        options: &RunOptions,
        seed: u64,
        frames: u64,
        adapter: Option<String>,
    ) -> Self {
        let outcome = runner.simulation().conclude();
        Self {
            outcome,
            stats: options.stats.then(|| runner.report(seed, frames, adapter.as_deref())),
        }
    }
}

/// Runs `app` as this process's arguments say.
pub(super) fn run(app: App) -> Result<()> {
    let options = RunOptions::of_this_process(&app.config.title);
    Launcher::default().run(app, &options)
}

impl Launcher {
    /// Runs `app` to its end.
    pub fn run(&mut self, mut app: App, options: &RunOptions) -> Result<()> {
        app.config.renderer = options.renderer.unwrap_or(app.config.renderer);
        if let Some(threads) = options.threads {
            // This fails only if the program has made the shared pool already, and then its choice stands.
            let _ = rayon_core::ThreadPoolBuilder::new().num_threads(threads).build_global();
        }
        app.config.system_fonts &= !options.no_system_fonts;
        let replay = options.replay.as_ref().map(Replay::open).transpose()?;
        let in_file = |error: Error| match &options.replay {
            Some(path) => Error::new(format!("{}: {error}", path.display())),
            None => error,
        };
        replay
            .iter()
            .try_for_each(|replay| replay.check_game(app.config.name()))
            .map_err(in_file)?;
        let finished = match options.is_headless() {
            true => run_headless(app, options, replay)?,
            false => self.run_in_window(app, options, replay)?,
        };
        finished.outcome.map_err(in_file)?;
        finished.stats.as_deref().map_or(Ok(()), print_line)
    }

    /// Connects to the display now, to learn whether there is one.
    pub fn connect(&mut self) -> Result<()> {
        self.desktop().map(drop)
    }

    fn desktop(&mut self) -> Result<&mut Desktop> {
        let desktop = self.desktop.take().map_or_else(Desktop::connect, Ok)?;
        Ok(self.desktop.insert(desktop))
    }

    fn run_in_window(
        &mut self,
        mut app: App,
        options: &RunOptions,
        replay: Option<Replay>,
    ) -> Result<Finished> {
        app.config.max_fps = options.fps.map(|fps| fps as f32).or(app.config.max_fps);
        let usual = WindowRun::default();
        let seed = replay.as_ref().map(Replay::seed).or(options.seed).unwrap_or(usual.seed);
        let window = WindowRun {
            seed,
            threads: options.threads.unwrap_or(usual.threads),
            locale: options.locale.clone(),
            date: options.date,
            size: options.size,
            duration: options.seconds.map(std::time::Duration::from_secs_f64),
            saves: options.saves.clone(),
            record: options.record.clone(),
            replay,
        };
        let hint = |error| Error::new(format!("{error}; --headless runs without one"));
        let Closed { runner, adapter } = self.desktop().map_err(hint)?.run(app, window)?;
        Ok(Finished::new(&runner, options, seed, runner.stats().frames, adapter))
    }
}

fn run_headless(app: App, options: &RunOptions, replay: Option<Replay>) -> Result<Finished> {
    let (seed, fps) = (
        replay.as_ref().map(Replay::seed).or(options.seed).unwrap_or(0),
        options.fps.unwrap_or(60.0),
    );
    let mut device = HeadlessOptions::new()
        .seed(seed)
        .fps(fps)
        .renderer(app.config.renderer)
        .threads(options.threads.unwrap_or_else(emberloop_platform::default_threads))
        .date(options.date.unwrap_or_default())
        .autoplay(true)
        .render_every_frame(replay.is_none());
    device.record_file.clone_from(&options.record);
    device = options.saves.iter().fold(device, HeadlessOptions::save_folder);
    device = replay.iter().fold(device, HeadlessOptions::replay);
    if let Some((width, height)) = options.size {
        device = device.size(width, height);
    }
    if let Some([top, right, bottom, left]) = options.insets {
        device = device.insets(top, right, bottom, left);
    }
    if let Some(locale) = &options.locale {
        device = device.locale(locale);
    }
    // Opened first, so that a bad path fails before the work and not after it.
    let pictures = options.out.as_deref().map(|path| Capture::create(path, fps));
    let mut captures = pictures
        .into_iter()
        .chain(options.frames.as_deref().map(Capture::frames))
        .collect::<Result<Vec<_>>>()?;
    let inputs = app.config.inputs.clone();
    options.inputs.iter().chain(&options.replay).for_each(|file| inputs.add(file));
    let mut run = Headless::start(app, device)?;
    captures.iter().try_for_each(|capture| capture.begin(&inputs))?;
    let length = options.seconds.unwrap_or(replay.as_ref().map_or(5.0, Replay::duration));
    // The last frame of a replay is the first to come at or after its last tick.
    let end = if options.seconds.is_none() && replay.is_some() { length + 1.0 } else { length };
    // One from another version of the simulation is worth watching even after it diverges.
    let goes_on = replay.is_some_and(|replay| replay.is_from_another_simulation());
    let (progress, mut frames) = (progress_bar((length * fps) as u64 + 1), 0);
    loop {
        captures.iter_mut().try_for_each(|capture| capture.add_frame(frames, &mut run, &inputs))?;
        frames += 1;
        progress.set_position(frames);
        if run.divergence().is_some() && !goes_on || !run.advance_one_frame(end)? {
            break;
        }
    }
    captures.into_iter().try_for_each(|capture| capture.finish(&mut run, &inputs))?;
    Ok(Finished::new(run.runner(), options, seed, frames, run.adapter()))
}

/// It is drawn only on a terminal, and cleared when it is dropped.
fn progress_bar(frames: u64) -> indicatif::ProgressBar {
    let style =
        indicatif::ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left");
    style.into_iter().fold(indicatif::ProgressBar::new(frames), indicatif::ProgressBar::with_style)
}

fn print_line(line: &str) -> Result<()> {
    match writeln!(std::io::stdout(), "{line}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

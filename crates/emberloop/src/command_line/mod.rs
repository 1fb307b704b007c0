//! Runs a game as its command line says.

mod options;

pub use options::RunOptions;

use crate::capture::Capture;
#[cfg(desktop)]
use crate::host::desktop::{Desktop, WindowOptions};
use crate::runner::Runner;
use crate::software::SoftwareRenderer;
use crate::{App, Error, Headless, HeadlessOptions, Result, host};
use options::Renderer;
pub(crate) use options::has_extension;
use std::io::{ErrorKind, Write};

/// Runs apps one after another. A process can connect to its display only once, so this keeps the
/// connection.
#[derive(Default)]
pub struct Launcher {
    #[cfg(desktop)]
    desktop: Option<Desktop>,
}

/// A run that has ended.
struct Finished {
    runner: Runner,
    seed: u64,
    frames: u64,
}

impl Launcher {
    /// Runs `app` to its end.
    pub fn run(&mut self, mut app: App, options: &RunOptions) -> Result<()> {
        if options.renderer == Renderer::Gpu {
            let advice = "use --renderer cpu, or leave the option out";
            return Err(Error::new(format!(
                "--renderer gpu: this build has no GPU renderer; {advice}"
            )));
        }
        if let Some(threads) = options.threads {
            // This fails only if the program has made the shared pool already, and then its choice stands.
            let _ = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();
        }
        app.config.system_fonts &= !options.no_system_fonts;
        let finished = match options.is_headless() {
            true => run_headless(app, options)?,
            false => self.run_in_window(app, options)?,
        };
        if options.stats { print_stats(&finished) } else { Ok(()) }
    }

    /// Connects to the display now, to learn whether there is one.
    #[cfg(desktop)]
    pub fn connect(&mut self) -> Result<()> {
        self.desktop().map(drop)
    }

    #[cfg(desktop)]
    fn desktop(&mut self) -> Result<&mut Desktop> {
        let desktop = self.desktop.take().map_or_else(Desktop::connect, Ok)?;
        Ok(self.desktop.insert(desktop))
    }

    #[cfg(desktop)]
    fn run_in_window(&mut self, mut app: App, options: &RunOptions) -> Result<Finished> {
        app.config.max_fps = options.fps.map(|fps| fps as f32).or(app.config.max_fps);
        let usual = WindowOptions::default();
        let seed = options.seed.unwrap_or(usual.seed);
        let window = WindowOptions {
            seed,
            threads: options.threads.unwrap_or(usual.threads),
            locale: options.locale.clone().unwrap_or(usual.locale),
            size: options.size,
            duration: options.seconds.map(std::time::Duration::from_secs_f64),
        };
        let hint = |error| Error::new(format!("{error}; --headless runs without one"));
        let runner = self.desktop().map_err(hint)?.run(app, window)?;
        Ok(Finished { seed, frames: runner.stats().frames, runner })
    }

    #[cfg(not(desktop))]
    fn run_in_window(&mut self, _: App, _: &RunOptions) -> Result<Finished> {
        Err(crate::launch::missing_feature("a window", "desktop"))
    }
}

fn run_headless(app: App, options: &RunOptions) -> Result<Finished> {
    let (seed, fps) = (options.seed.unwrap_or(0), options.fps.unwrap_or(60.0));
    let mut device = HeadlessOptions::new()
        .seed(seed)
        .fps(fps)
        .threads(options.threads.unwrap_or_else(host::default_threads))
        .autoplay(true)
        .render_every_frame(true);
    if let Some((width, height)) = options.size {
        device = device.size(width, height);
    }
    if let Some(locale) = &options.locale {
        device = device.locale(locale);
    }
    // Opened first, so that a bad path fails before the work and not after it.
    let mut capture = options.out.as_deref().map(|path| Capture::create(path, fps)).transpose()?;
    let mut run = Headless::start(app, device)?;
    let mut frames = 0;
    loop {
        if let Some(capture) = &mut capture {
            capture.add_frame(frames, &mut run)?;
        }
        frames += 1;
        if !run.advance_one_frame(options.seconds.unwrap_or(5.0))? {
            break;
        }
    }
    capture.map(|capture| capture.finish(&mut run)).transpose()?;
    Ok(Finished { runner: run.into_runner(), seed, frames })
}

fn print_stats(Finished { runner, seed, frames }: &Finished) -> Result<()> {
    let (stats, simulation) = (runner.stats(), runner.simulation());
    let milliseconds = |seconds: f32| format!("{:.3}", seconds * 1000.0);
    let fields = [
        ("frames", frames.to_string()),
        ("ticks", simulation.ticks().to_string()),
        ("state_hash", format!("\"{:016x}\"", simulation.state_hash())),
        ("renderer", format!("\"{}\"", SoftwareRenderer::NAME)),
        ("particles_peak", stats.particles_peak.to_string()),
        ("seed", seed.to_string()),
        ("fps", format!("{:.1}", stats.fps)),
        ("update_ms", milliseconds(stats.update_time)),
        ("draw_ms", milliseconds(stats.draw_time)),
        ("render_ms", milliseconds(stats.render_time)),
        ("p99_ms", milliseconds(stats.p99_time)),
        ("dropped_frames", stats.dropped_frames.to_string()),
        ("dropped_ticks", stats.dropped_ticks.to_string()),
    ];
    let line = fields.map(|(name, value)| format!("\"{name}\":{value}")).join(",");
    match writeln!(std::io::stdout(), "{{{line}}}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

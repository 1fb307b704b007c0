//! `cargo xtask soak`: a random player at each demo for a long time, judged by peak memory.

use crate::measure::ALLOCATOR;
use anyhow::{Context, Error, Result, ensure};
use emberloop::testing::RandomPlayer;
use emberloop::{Headless, HeadlessOptions};
use emberloop_demos::{DEMOS, Demo};
use std::process::Command;

/// What the second half of a run may need beyond the first: a share of that, and megabytes.
const ALLOWED_GROWTH: (f64, f64) = (0.1, 0.2);
/// What the process may ever hold, in megabytes.
const MOST_RESIDENT: f64 = 256.0;
/// How often the heap is measured.
const SECONDS_APART: u32 = 30;

#[derive(clap::Args)]
pub struct Options {
    /// The demos to play [default: all]
    names: Vec<String>,
    /// Simulated minutes for each, after half as many to warm up
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u32).range(2..))]
    minutes: u32,
    /// The player's seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(options: &Options) -> Result<()> {
    let find = |name: &str| {
        emberloop_demos::find(name).with_context(|| format!("there is no demo called {name}"))
    };
    let demos = match &options.names[..] {
        [name] => return soak(find(name)?, options).context(name.clone()),
        [] => Vec::from_iter(DEMOS),
        names => names.iter().map(|name| find(name)).collect::<Result<_>>()?,
    };
    // Each has a process of its own, so that its peak is not another's.
    let mut failed = Vec::new();
    for demo in demos {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["soak", demo.name, &format!("--minutes={}", options.minutes)]);
        if !command.arg(format!("--seed={}", options.seed)).status()?.success() {
            failed.push(demo.name);
        }
    }
    ensure!(failed.is_empty(), "these failed: {}", failed.join(", "));
    Ok(())
}

fn heap_megabytes() -> f64 {
    let stats = ALLOCATOR.stats();
    (stats.bytes_allocated as f64 - stats.bytes_deallocated as f64) / 1e6
}

/// The most that the process has had in memory. Unlike a sample, it misses no moment.
fn resident_peak_megabytes() -> Result<f64> {
    let status = std::fs::read_to_string("/proc/self/status").context("the soak needs Linux")?;
    let mut words = status.split_whitespace().skip_while(|&word| word != "VmHWM:");
    Ok(words.nth(1).context("the kernel gives no VmHWM")?.parse::<f64>()? * 1024.0 / 1e6)
}

/// In megabytes.
struct Half {
    /// Of the whole process, at any moment so far.
    peak: f64,
    /// The least heap in its later part. A leak too slow to move the peak raises this.
    floor: f64,
}

/// It is not recorded, since a recording grows.
fn soak(demo: &Demo, options: &Options) -> Result<()> {
    let app = (demo.app)();
    let size = app.size();
    let mut run = Headless::start(app, HeadlessOptions::new().seed(options.seed).fps(1.0))
        .map_err(Error::msg)?;
    let mut half = || -> Result<Half> {
        // Both halves get the same input, so that neither asks for a larger window than the other.
        let (mut player, mut heap) = (RandomPlayer::new(options.seed), Vec::new());
        for _ in 0..30 * options.minutes / SECONDS_APART {
            for _ in 1..SECONDS_APART {
                player.play_on(&mut run, 1.0)?;
                drop(run.screenshot());
            }
            // The player leaves the window at any size, and its pixels would hide a slow leak.
            run.resize(size.x as u32, size.y as u32);
            run.advance(1.0).map_err(Error::msg)?;
            drop(run.screenshot());
            heap.push(heap_megabytes());
        }
        let floor = heap[heap.len() / 2..].iter().copied().fold(f64::MAX, f64::min);
        Ok(Half { peak: resident_peak_megabytes()?, floor })
    };
    // Caches and buffers fill up over the first round, which is not yet a leak.
    half()?;
    let (first, second) = (half()?, half()?);
    let report = format!(
        "{} ticks; in each half, a peak of {:.0} and {:.0} MB, and a floor of {:.2} and {:.2} MB",
        run.ticks(),
        first.peak,
        second.peak,
        first.floor,
        second.floor
    );
    let is_steady = |before, after| after <= before * (1.0 + ALLOWED_GROWTH.0) + ALLOWED_GROWTH.1;
    let holds = is_steady(first.peak, second.peak) && is_steady(first.floor, second.floor);
    ensure!(holds && second.peak <= MOST_RESIDENT && !run.has_quit(), "{report}");
    println!("ok  {}: {report}", demo.name);
    Ok(())
}

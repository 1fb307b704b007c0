//! `cargo xtask soak`: a random player at each demo for a long time, with an eye on memory.

use crate::measure::{ALLOCATOR, median};
use anyhow::{Context, Error, Result, ensure};
use emberloop::testing::RandomPlayer;
use emberloop::{Headless, HeadlessOptions};
use emberloop_demos::{DEMOS, Demo};

/// What the second half of a run may need beyond the first: a share of that, and bytes.
const ALLOWED_GROWTH: (f64, f64) = (0.1, 200_000.0);
/// How often memory is measured.
const SECONDS_APART: u32 = 30;

#[derive(clap::Args)]
pub struct Options {
    /// The demos to play [default: all]
    names: Vec<String>,
    /// Simulated minutes for each
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u32).range(2..))]
    minutes: u32,
    /// The player's seed
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(options: &Options) -> Result<()> {
    let named = options.names.iter().map(|name| {
        emberloop_demos::find(name).with_context(|| format!("there is no demo called {name}"))
    });
    let demos = if options.names.is_empty() {
        DEMOS.iter().collect()
    } else {
        named.collect::<Result<Vec<_>>>()?
    };
    demos.into_iter().try_for_each(|demo| soak(demo, options).context(demo.name))
}

fn bytes_in_use() -> f64 {
    let stats = ALLOCATOR.stats();
    stats.bytes_allocated as f64 - stats.bytes_deallocated as f64
}

/// It is not recorded, since a recording grows.
fn soak(demo: &Demo, options: &Options) -> Result<()> {
    let (before, mut player, app) = (bytes_in_use(), RandomPlayer::new(options.seed), (demo.app)());
    let size = app.size();
    let mut run = Headless::start(app, HeadlessOptions::new().seed(options.seed).fps(1.0))
        .map_err(Error::msg)?;
    let per_half = 30 * options.minutes / SECONDS_APART;
    let mut halves = [(); 2].map(|()| Vec::with_capacity(per_half as usize));
    for half in &mut halves {
        for _ in 0..per_half {
            for _ in 1..SECONDS_APART {
                player.play_on(&mut run, 1.0)?;
                drop(run.screenshot());
            }
            // The player leaves the window at any size, and its pixels would outweigh all else.
            run.resize(size.x as u32, size.y as u32);
            run.advance(1.0).map_err(Error::msg)?;
            drop(run.screenshot());
            half.push(bytes_in_use() - before);
        }
    }
    let peak = halves.iter().flatten().copied().fold(0.0, f64::max) / 1e6;
    // A peak tells only how large a crowd the player happened to ask for.
    let usual = halves.map(median);
    let [first, second] = usual.map(|bytes| bytes / 1e6);
    let report = format!(
        "{} ticks, a median of {first:.2} MB in the first half and {second:.2} MB in the second, at most {peak:.1} MB",
        run.ticks()
    );
    ensure!(
        !run.has_quit() && usual[1] <= usual[0] * (1.0 + ALLOWED_GROWTH.0) + ALLOWED_GROWTH.1,
        "{report}"
    );
    println!("ok  {}: {report}", demo.name);
    Ok(())
}

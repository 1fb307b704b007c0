//! The benchmarks: each workload through the public API and through its peer, in alternation.

mod batches;
mod drawing;
mod harness;
mod particles;
mod physics;
mod scenes;
mod world;

use anyhow::{Result, bail};
use harness::{Report, Workload};

#[derive(clap::Args)]
pub struct Options {
    /// The workloads to run; all of them if none is named
    names: Vec<String>,
    /// Print a line of JSON for each workload
    #[arg(long)]
    json: bool,
}

fn workloads() -> impl Iterator<Item = &'static Workload> {
    [
        batches::WORKLOADS,
        scenes::WORKLOADS,
        particles::WORKLOADS,
        physics::WORKLOADS,
        world::WORKLOADS,
    ]
    .into_iter()
    .flatten()
}

pub fn run(options: &Options) -> Result<()> {
    if let Some(name) =
        options.names.iter().find(|name| workloads().all(|known| known.name != **name))
    {
        let known: Vec<_> = workloads().map(|workload| workload.name).collect();
        bail!("there is no workload {name:?}; there are {}", known.join(", "));
    }
    let chosen = |workload: &&Workload| {
        options.names.is_empty() || options.names.iter().any(|n| n == workload.name)
    };
    for workload in workloads().filter(chosen) {
        let report = Report::measure(workload)?;
        if options.json { println!("{}", report.to_json()) } else { println!("{report}") }
    }
    Ok(())
}

//! The benchmarks: each workload through the public API and through its peer, in alternation.

mod batches;
mod blur;
mod drawing;
mod everyday;
mod gpu;
mod har;
mod harness;
mod live;
mod npm;
mod particles;
mod physics;
mod scenes;
mod size;
mod table;
mod tilemap;
mod web;
mod world;

use anyhow::{Result, bail};
use emberloop_render::gpu::GpuError;
use harness::{Report, Workload};
use serde_json::Value;

#[derive(clap::Args)]
pub struct Options {
    /// The workloads to run; all of them if none is named
    names: Vec<String>,
    /// Print a line of JSON for each workload
    #[arg(long)]
    json: bool,
}

type Comparison = (&'static str, fn() -> Result<Value>, fn(&Value) -> String);

/// These are timed in ways of their own. Most need an X server, or a browser, npm and Rust's wasm target.
const OTHERS: [Comparison; 10] = [
    (everyday::gpu::NAME, everyday::gpu::measure, table::describe),
    (blur::NAME, blur::measure, blur::describe),
    (live::NAME, live::measure, live::describe),
    (web::NAME, web::measure, web::describe),
    (npm::EVERYDAY, npm::everyday, table::describe),
    (npm::MORE, npm::more, table::describe),
    (npm::GPU_CANVAS, npm::gpu_canvas, table::describe),
    (npm::PARTICLES, npm::particles, table::describe),
    (har::NAME, har::measure, har::describe),
    (size::NAME, size::measure, size::describe),
];

fn workloads() -> impl Iterator<Item = &'static Workload> {
    [
        batches::WORKLOADS,
        scenes::WORKLOADS,
        particles::WORKLOADS,
        physics::WORKLOADS,
        world::WORKLOADS,
        tilemap::WORKLOADS,
    ]
    .into_iter()
    .flatten()
}

pub fn run(options: &Options) -> Result<()> {
    let on_gpu = gpu::WORKLOADS.iter().map(|workload| workload.name);
    let known = Vec::from_iter(
        workloads()
            .map(|workload| workload.name)
            .chain(on_gpu)
            .chain(OTHERS.iter().map(|(name, ..)| *name))
            .map(String::from)
            .chain(everyday::names()),
    );
    if let Some(name) = options.names.iter().find(|name| !known.contains(name)) {
        bail!("there is no workload {name:?}; there are {}", known.join(", "));
    }
    let is_named = |name: &str| options.names.iter().any(|given| given == name);
    for workload in workloads().filter(|w| options.names.is_empty() || is_named(w.name)) {
        let report = Report::measure(workload)?;
        if options.json { println!("{}", report.to_json()) } else { println!("{report}") }
    }
    let print =
        |row: &Value, text| if options.json { println!("{row}") } else { println!("{text}") };
    everyday::run(|name| options.names.is_empty() || is_named(name), print)?;
    for workload in gpu::WORKLOADS.iter().filter(|w| options.names.is_empty() || is_named(w.name)) {
        match workload.measure() {
            Ok(report) if options.json => println!("{report}"),
            Ok(report) => println!("{}", gpu::describe(&report)),
            Err(error) if error.is::<GpuError>() && !is_named(workload.name) => {
                eprintln!("SKIPPED {}: {error}", workload.name);
            }
            Err(error) => return Err(error),
        }
    }
    for (name, measure, describe) in OTHERS {
        if options.names.is_empty() && name == size::NAME {
            eprintln!("SKIPPED {name}: it makes a build for each feature, so it must be named");
            continue;
        }
        match (options.names.is_empty() || is_named(name)).then(measure) {
            Some(Ok(report)) if options.json => println!("{report}"),
            Some(Ok(report)) => println!("{}", describe(&report)),
            Some(Err(error)) if is_named(name) => return Err(error),
            Some(Err(error)) => eprintln!("SKIPPED {name}: {error:#}"),
            None => {}
        }
    }
    Ok(())
}

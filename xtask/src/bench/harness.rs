//! Times a workload against its peer, and at other sizes and thread counts.

use crate::measure::{ALLOCATOR, median};
use anyhow::{Context, Result};
use rayon_core::{ThreadPool, ThreadPoolBuilder};
use serde_json::{Value, json};
use std::fmt;
use std::time::{Duration, Instant};

const WARM_UP_ROUNDS: usize = 3;
const MIN_ROUNDS: usize = 9;
const MAX_ROUNDS: usize = 200;
/// Rounds go on for this long, within those counts.
const DURATION: Duration = Duration::from_millis(2500);

pub struct Workload {
    pub name: &'static str,
    pub peer: &'static str,
    /// The speed-up to reach: the peer's time over ours.
    pub target: f64,
    /// The number of items in it.
    pub size: usize,
    /// Whether two threads are timed against one.
    pub threaded: bool,
    /// Sets it up with a number of items.
    pub prepare: fn(usize) -> Result<Box<dyn Contest>>,
}

/// The same work, done by us and by a peer. It runs in a rayon pool of the right size.
pub trait Contest {
    /// Moves the inputs on, so that nothing can be cached. It is not timed.
    fn advance(&mut self) {}

    /// One frame or tick through our public API.
    fn ours(&mut self);

    /// One frame or tick through the peer.
    fn peer(&mut self);

    /// Checks that both did the same work, and gives any further figures to report.
    fn verify(&mut self) -> Result<Vec<(&'static str, f64)>>;
}

pub struct Report {
    workload: &'static Workload,
    ms: f64,
    peer_ms: f64,
    figures: Vec<(&'static str, f64)>,
}

impl Report {
    pub fn measure(workload: &'static Workload) -> Result<Self> {
        let one_thread = pool(1)?;
        let mut report =
            one_thread.install(|| Self::against_peer(workload)).context(workload.name)?;
        for (name, size) in [
            ("item_cost_at_tenth", workload.size / 10),
            ("item_cost_at_tenfold", workload.size * 10),
        ] {
            let ms = one_thread.install(|| alone(workload, size))?;
            report.figures.push((name, ms / size as f64 / (report.ms / workload.size as f64)));
        }
        if workload.threaded {
            let (two_threads, mut gains) = (pool(2)?, Vec::new());
            for _ in 0..3 {
                let one = one_thread.install(|| alone(workload, workload.size))?;
                gains.push(one / two_threads.install(|| alone(workload, workload.size))?);
            }
            report.figures.push(("two_thread_gain", median(gains)));
        }
        Ok(report)
    }

    fn against_peer(workload: &'static Workload) -> Result<Self> {
        let mut contest = (workload.prepare)(workload.size)?;
        let (mut ours, mut peer, mut allocations) = (Vec::new(), Vec::new(), Vec::new());
        rounds(DURATION, |counts| {
            contest.advance();
            let before = allocation_count();
            let our_time = time(|| contest.ours());
            let allocated = allocation_count() - before;
            let peer_time = time(|| contest.peer());
            if counts {
                ours.push(our_time);
                peer.push(peer_time);
                allocations.push(allocated as f64);
            }
        });
        let mut figures = contest.verify()?;
        figures.push(("allocations", median(allocations)));
        Ok(Self { workload, ms: median(ours), peer_ms: median(peer), figures })
    }

    pub fn to_json(&self) -> Value {
        let Workload { name, peer, target, .. } = self.workload;
        let mut line = json!({
            "name": name, "ms": self.ms, "peer": peer, "peer_ms": self.peer_ms,
            "speed_up": self.peer_ms / self.ms, "target": target,
        });
        self.figures.iter().for_each(|(name, figure)| line[name] = json!(figure));
        line
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { workload: Workload { name, peer, target, .. }, ms, peer_ms, figures } = self;
        let speed_up = peer_ms / ms;
        let verdict = if speed_up >= *target { "reaches" } else { "MISSES" };
        writeln!(
            out,
            "{name}: {ms:.2} ms against {peer_ms:.2} ms for {peer}: {speed_up:.2}x, {verdict} {target}x"
        )?;
        let figures: Vec<_> = figures
            .iter()
            .map(|(name, value)| format!("{name} {}", (value * 100.0).round() / 100.0))
            .collect();
        write!(out, "    {}", figures.join(", "))
    }
}

/// Our median time with no peer in between.
fn alone(workload: &Workload, size: usize) -> Result<f64> {
    let (mut contest, mut times) = ((workload.prepare)(size)?, Vec::new());
    rounds(DURATION / 8, |counts| {
        contest.advance();
        times.extend(Some(time(|| contest.ours())).filter(|_| counts));
    });
    Ok(median(times))
}

/// Calls `round` again and again, telling it whether the warm-up is over.
pub fn rounds(duration: Duration, mut round: impl FnMut(bool)) {
    (0..WARM_UP_ROUNDS).for_each(|_| round(false));
    let start = Instant::now();
    (0..MAX_ROUNDS)
        .take_while(|&done| done < MIN_ROUNDS || start.elapsed() < duration)
        .for_each(|_| round(true));
}

pub fn pool(threads: usize) -> Result<ThreadPool> {
    Ok(ThreadPoolBuilder::new().num_threads(threads).build()?)
}

fn allocation_count() -> usize {
    let stats = ALLOCATOR.stats();
    stats.allocations + stats.reallocations
}

/// How long `work` takes, in milliseconds.
pub fn time(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

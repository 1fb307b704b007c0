//! `emberloop inspect`: describes one of a game's files.

mod effect;
mod font;
mod map;
mod sheet;
mod strings;

use crate::file::GivenFile;
use crate::print;
use emberloop::{Replay, ReplayEnding, Result};
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    /// The file. A string table ends in .ftl; any other kind is recognised by its content
    file: PathBuf,
    /// Print one line of JSON. For an effect, its fields describe the first emitter, and `emitters` lists all
    #[arg(long)]
    json: bool,
}

/// The facts of a file for a program, and as lines for a person.
type Report = (Value, Vec<String>);

pub fn run(Args { file, json }: Args) -> Result<()> {
    let file = GivenFile::read(file)?;
    let (facts, lines) = if Replay::has_signature(&file.bytes) {
        replay(&Replay::from_bytes(&file.bytes[..]).map_err(|error| file.fail(error))?)
    } else if crate::file::is_string_table(&file.path) {
        strings::report(&file)?
    } else if emberloop_tilemap::is_map(&file.bytes, &file.path.to_string_lossy()) {
        file.in_project(None)?.with(|levels, warnings| Ok(map::report(levels, warnings)))?
    } else if emberloop_import::is_bitmap_font(&file.bytes) {
        font::report(&file)?
    } else if emberloop_import::is_sheet(&file.bytes) {
        sheet::report(&file)?
    } else {
        effect::report(&file)?
    };
    if json { print(facts) } else { print(lines.join("\n")) }
}

/// The shortest decimal that is this `f32`: 0.1, and not 0.10000000149.
fn decimal(number: f32) -> Option<f64> {
    number.to_string().parse().ok()
}

fn replay(replay: &Replay) -> Report {
    let (ending, sentence) = match replay.ending() {
        ReplayEnding::Panic => ("panic", "It ends in a panic."),
        ReplayEnding::Cut => ("cut", "It is cut short, and plays up to there."),
        _ => ("whole", "It is whole."),
    };
    let facts = json!({
        "kind": "replay", "game": replay.game(), "engine_version": replay.engine_version(), "seed": replay.seed(),
        "tick_rate": replay.tick_rate(), "ticks": replay.ticks(), "seconds": replay.duration(), "ending": ending,
        "game_version": replay.game_version(), "may_diverge": replay.is_from_another_simulation(),
    });
    let version = replay.game_version().map(|version| format!(" {}", version.escape_debug()));
    let mut lines = vec![
        format!(
            "A replay of {:?}{}, from Emberloop {}",
            replay.game(),
            version.unwrap_or_default(),
            replay.engine_version().escape_debug()
        ),
        format!(
            "   {} ticks at {} a second ({:.1} s), with the seed {}",
            replay.ticks(),
            replay.tick_rate(),
            replay.duration(),
            replay.seed()
        ),
        format!("   {sentence}"),
    ];
    lines.extend(
        replay
            .is_from_another_simulation()
            .then(|| "   That version simulates differently, so it may diverge.".into()),
    );
    (facts, lines)
}

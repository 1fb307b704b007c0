//! `cargo xtask maps`: other people's maps, against their editors' own pictures.

use crate::picture::premultiplied;
use crate::process::{command_under_test, output, work_folder};
use anyhow::{Context, Result, ensure};
use emberloop::Image;
use serde_json::{Map, Value};
use std::fs;
use std::path::Path;
use std::process::Command;

/// Blending rounds differently, so a pixel differs only if a channel is further off than this.
const ROUNDING: u8 = 3;
/// The most of a picture's pixels that may differ, in percent.
const MOST_DIFFERENT: f64 = 1.0;

/// `folder` has the maps, and each one's view and picture by its path in `expected.json`.
pub fn run(folder: &Path, renderer: &str) -> Result<()> {
    let (program, out) = (command_under_test()?, work_folder("maps")?);
    let expected: Map<String, Value> =
        serde_json::from_slice(&fs::read(folder.join("expected.json"))?)?;
    let (mut worst, mut failed) = (0.0f64, 0);
    for (name, facts) in &expected {
        let (file, shot) = (folder.join(name), out.join(name.replace('/', "-") + ".png"));
        let check = || -> Result<f64> {
            let view = Vec::from_iter(
                facts["view"].as_array().context("it has no view")?.iter().map(Value::to_string),
            );
            let described = output(Command::new(&program).arg("inspect").arg(&file).arg("--json"))?;
            ensure!(
                serde_json::from_slice::<Value>(&described)?["kind"] == "map",
                "it is not taken for a map"
            );
            let options = ["--renderer", renderer, "--view", &view.join(","), "--out"];
            output(Command::new(&program).arg("map").arg(&file).args(options).arg(&shot))?;
            compare(&shot, facts["picture"].as_str().map(|name| folder.join(name)).as_deref())
        };
        match check() {
            Ok(different) => worst = worst.max(different),
            Err(error) => {
                println!("FAILED {name}: {error:#}");
                failed += 1;
            }
        }
    }
    println!("the pictures are in {}", out.display());
    println!(
        "{} passed, of which the worst differs in {worst:.2}% of its pixels; {failed} failed",
        expected.len() - failed
    );
    ensure!(failed == 0, "some maps failed");
    Ok(())
}

/// The percentage of pixels that differ. With no reference, the picture must only show something.
fn compare(shot: &Path, reference: Option<&Path>) -> Result<f64> {
    let read = |path| -> Result<_> { Ok(premultiplied(&Image::decode(&fs::read(path)?)?)) };
    let ours = read(shot)?;
    ensure!(ours.chunks(4).any(|pixel| pixel != &ours[..4]), "it shows nothing");
    let Some(theirs) = reference.map(read).transpose()? else { return Ok(0.0) };
    ensure!(ours.len() == theirs.len(), "the pictures differ in size");
    let differs =
        |(a, b): &(&[u8], &[u8])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > ROUNDING);
    let different = 400.0 * ours.chunks(4).zip(theirs.chunks(4)).filter(differs).count() as f64
        / ours.len() as f64;
    ensure!(different <= MOST_DIFFERENT, "{different:.2}% of its pixels differ");
    Ok(different)
}

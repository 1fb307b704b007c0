//! `web-size`: what each cargo feature adds to a game's download.

use crate::process::{command_under_test, output, work_folder};
use crate::site::{Build, build, gzipped_bytes};
use anyhow::Result;
use serde_json::{Value, json};

pub const NAME: &str = "web-size";

/// Each is weighed on top of those before it, since some need others or share code with them.
const FEATURES: [&str; 15] = [
    "gpu", "sound", "ogg", "mp3", "m4a", "manifest", "import", "jpeg", "webp", "shaders",
    "physics", "tilemap", "ui", "strings", "http",
];

pub fn measure() -> Result<Value> {
    let (program, site) = (command_under_test()?, work_folder("bench/web-size")?);
    let weigh = |features: &[&str]| {
        let mut command = build(&program, "xtask/games/weigher", &site, Build::Shipping);
        output(command.args(features.iter().flat_map(|feature| ["--features", feature])))?;
        Ok(gzipped_bytes(&site)? as i64)
    };
    let totals: Vec<i64> =
        (0..=FEATURES.len()).map(|count| weigh(&FEATURES[..count])).collect::<Result<_>>()?;
    let added = FEATURES.iter().zip(totals.windows(2));
    let added = added.map(|(name, pair)| json!({ "feature": name, "bytes": pair[1] - pair[0] }));
    Ok(json!({
        "name": NAME, "bytes_with_none": totals.first(), "bytes_with_all": totals.last(),
        "added": Vec::from_iter(added),
    }))
}

pub fn describe(report: &Value) -> String {
    let added = report["added"].as_array().into_iter().flatten();
    let lines = added.map(|row| format!("\n    {} adds {}", row["feature"], row["bytes"]));
    format!(
        "{NAME}: {} bytes gzipped with no feature, and {} with all{}",
        report["bytes_with_none"],
        report["bytes_with_all"],
        String::from_iter(lines)
    )
}

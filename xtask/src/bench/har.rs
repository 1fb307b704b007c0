//! The HarmonyOS package on the simulated phone, against Skia with a native call for each Canvas call.

use super::everyday::SKIA;
use crate::e2e::har::App;
use crate::process::{output, repository};
use crate::site::npm_package;
use anyhow::Result;
use serde_json::{Value, json};
use std::process::Command;

pub const NAME: &str = "har";

pub fn measure() -> Result<Value> {
    let (app, skia) = (App::install("har")?, npm_package(SKIA.0, SKIA.1)?);
    let node = |options| app.node(options, &repository().join("packages/ohos/test/bench.js"));
    let rows = |mut command: Command| -> Result<Vec<Value>> {
        let lines = output(command.arg(&skia))?;
        Ok(serde_json::Deserializer::from_slice(&lines).into_iter().collect::<Result<_, _>>()?)
    };
    // Skia draws on one thread, so whole frames are compared on one core.
    let (free, mut pinned) = (node(&[]), Command::new("taskset"));
    pinned.args(["-c", "0", "node"]).args(free.get_args());
    pinned.envs(free.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let (compiled, interpreted) = (rows(free)?, rows(node(&["--jitless"]))?);
    let scenes =
        compiled.iter().zip(&interpreted).zip(rows(pinned)?).map(|((jit, jitless), one)| {
            json!({
                "name": jit["name"], "count": jit["count"], "calls": jit["calls"],
                "ui_ms": [jit["ui_ms"], jit["peer_ui_ms"]],
                "jitless_ui_ms": [jitless["ui_ms"], jitless["peer_ui_ms"]],
                "frame_ms": [one["frame_ms"], one["peer_frame_ms"]],
            })
        });
    Ok(json!({ "name": NAME, "peer": "Skia", "scenes": Vec::from_iter(scenes) }))
}

pub fn describe(report: &Value) -> String {
    let lines = report["scenes"].as_array().into_iter().flatten().map(|row| {
        let [ui, jitless, frame] = ["ui_ms", "jitless_ui_ms", "frame_ms"].map(|name| {
            let [ms, peer_ms] = [0, 1].map(|side| row[name][side].as_f64().unwrap_or_default());
            format!("{ms:.2} against {peer_ms:.2}")
        });
        let (name, count, calls) = (row["name"].as_str().unwrap_or_default(), &row["count"], &row["calls"]);
        format!("\n    {name} ({count}): {calls} call; UI thread {ui}, with no JIT {jitless}; whole frame {frame}")
    });
    format!("{NAME}: milliseconds, against Skia's{}", String::from_iter(lines))
}

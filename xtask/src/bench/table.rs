//! The report of a benchmark that has a row for each scene.

use super::everyday::geometric_mean;
use serde_json::{Value, json};

/// `more` has any further figures.
pub fn row(name: &str, ms: f64, peer_ms: f64, more: Value) -> Value {
    json!({ "name": name, "ms": ms, "peer_ms": peer_ms, "speed_up": peer_ms / ms, "more": more })
}

pub fn report(name: &str, peer: &str, target: Option<f64>, rows: Vec<Value>) -> Value {
    let speed_up = geometric_mean(&rows, "speed_up");
    json!({ "name": name, "peer": peer, "speed_up": speed_up, "target": target, "scenes": rows })
}

pub fn describe(report: &Value) -> String {
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();
    let number = |value: &Value| value.as_f64().unwrap_or_default();
    let speed_up = number(&report["speed_up"]);
    let verdict = report["target"].as_f64().map_or(String::new(), |target| {
        format!(", {} {target}x", if speed_up >= target { "reaches" } else { "MISSES" })
    });
    let [name, peer] = ["name", "peer"].map(|name| text(&report[name]));
    let mut lines = vec![format!("{name}: {speed_up:.2}x {peer}{verdict}")];
    for row in report["scenes"].as_array().into_iter().flatten() {
        let [ms, peer_ms, speed_up] = ["ms", "peer_ms", "speed_up"].map(|name| number(&row[name]));
        let more = row["more"].as_object().into_iter().flatten();
        let more =
            String::from_iter(more.map(|(name, value)| format!(", {name} {:.2}", number(value))));
        let name = text(&row["name"]);
        lines.push(format!("    {name}: {ms:.2} ms against {peer_ms:.2} ms: {speed_up:.2}x{more}"));
    }
    lines.join("\n")
}

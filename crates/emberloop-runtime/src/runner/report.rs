//! A run's statistics as JSON.

use super::Runner;

impl Runner {
    /// One line, with the name of the GPU as `adapter` if one draws.
    pub fn report(&self, seed: u64, frames: u64, adapter: Option<&str>) -> String {
        let (stats, simulation) = (self.stats(), self.simulation());
        let milliseconds = |seconds: f32| format!("{:.3}", seconds * 1000.0);
        let fields = [
            ("frames", frames.to_string()),
            ("ticks", simulation.ticks().to_string()),
            ("state_hash", format!("\"{:016x}\"", simulation.state_hash())),
            ("renderer", json_text(if stats.on_gpu { "gpu" } else { "cpu" })),
            ("particles_peak", stats.particles_peak.to_string()),
            ("seed", seed.to_string()),
            ("fps", format!("{:.1}", stats.fps)),
            ("update_ms", milliseconds(stats.update_time)),
            ("draw_ms", milliseconds(stats.draw_time)),
            ("render_ms", milliseconds(stats.render_time)),
            ("p99_ms", milliseconds(stats.p99_time)),
            ("dropped_frames", stats.dropped_frames.to_string()),
            ("dropped_ticks", stats.dropped_ticks.to_string()),
            ("adapter", adapter.map_or("null".into(), json_text)),
            ("draw_calls", stats.draw_calls.to_string()),
            ("uploaded_bytes", stats.uploaded_bytes.to_string()),
        ];
        let line = fields.map(|(name, value)| format!("\"{name}\":{value}")).join(",");
        format!("{{{line}}}")
    }
}

fn json_text(text: &str) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' | ..' ' => format!("\\u{:04x}", u32::from(letter)),
        _ => letter.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

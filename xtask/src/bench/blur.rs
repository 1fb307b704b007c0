//! A blur of a whole phone screen, which should fit a frame at 60 Hz on one thread.

use super::harness::{rounds, time};
use crate::measure::median;
use anyhow::{Result, ensure};
use emberloop::Filter;
use emberloop::standalone::{CpuRenderer, FrameSetup, Pixmap};
use serde_json::{Value, json};
use std::time::Duration;

pub const NAME: &str = "blur";
/// The first is the widest that is done at full size, and so the slowest of all.
const SIGMAS: [f32; 4] = [2.49, 4.0, 12.0, 60.0];

pub fn measure() -> Result<Value> {
    let mut row = json!({ "name": NAME, "peer": null, "peer_ms": null });
    for (name, renderer) in
        [("ms", CpuRenderer::new as fn(_) -> _), ("narrow_ms", CpuRenderer::narrow)]
    {
        let times =
            SIGMAS.iter().map(|&sigma| frame_ms(renderer(1), sigma)).collect::<Result<Vec<_>>>()?;
        row[name] = times.iter().copied().fold(0.0, f64::max).into();
        row[format!("{name}_by_sigma")] = times.into();
    }
    Ok(row)
}

fn frame_ms(mut renderer: CpuRenderer, sigma: f32) -> Result<f64> {
    let (mut canvas, mut pixmap, mut times) =
        (emberloop::Canvas::new(), Pixmap::default(), Vec::new());
    rounds(Duration::from_millis(400), |counts| {
        let ms = time(|| {
            canvas.begin_frame(FrameSetup::new(1260, 2720));
            for (color, height) in [("black", 2720.0), ("white", 1360.0)] {
                canvas.set_fill_style(color);
                canvas.fill_rect(0.0, 0.0, 1260.0, height);
            }
            canvas.apply_filter(&[Filter::Blur(sigma)]);
            renderer.render(canvas.display_list(), &mut pixmap);
        });
        times.extend(counts.then_some(ms));
    });
    ensure!((96..128).contains(&(pixmap.get(630, 1360) & 255)), "the edge is not blurred");
    Ok(median(times))
}

pub fn describe(row: &Value) -> String {
    let list = |name: &str| {
        let times = row[name].as_array().into_iter().flatten().filter_map(Value::as_f64);
        Vec::from_iter(times.map(|ms| format!("{ms:.1}"))).join(", ")
    };
    let verdict = if row["ms"].as_f64() <= Some(1000.0 / 60.0) { "fits" } else { "MISSES" };
    format!(
        "{NAME}: {} ms for deviations of {SIGMAS:?} at 1260x2720: {verdict} a 60 Hz frame\n    with 128-bit vectors {} ms",
        list("ms_by_sigma"),
        list("narrow_ms_by_sigma")
    )
}

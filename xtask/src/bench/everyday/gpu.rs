//! `gpu-everyday`: the everyday scenes on the GPU renderer, against one thread of the CPU's.

use super::peers::Peer;
use super::scenes::{EVERYDAY, Item, OTHERS, SCREEN, Scene, images};
use super::{MAX_MEAN_ERROR, duel};
use crate::bench::harness::time;
use crate::bench::table::{report, row};
use crate::measure::median;
use crate::picture::premultiplied;
use anyhow::{Context, Result};
use emberloop::standalone::{FrameSetup, default_text_provider};
use emberloop::{Canvas, Image};
use emberloop_render::gpu::{Adapter, Gpu, GpuRenderer};
use serde_json::{Value, json};

pub const NAME: &str = "gpu-everyday";

struct OnGpu {
    scene: &'static Scene,
    renderer: GpuRenderer,
    canvas: Canvas,
    images: [Image; 2],
    /// The milliseconds to record and submit each frame.
    busy: Vec<f64>,
}

impl Peer for OnGpu {
    fn frame(&mut self, items: &[Item]) -> Result<f64> {
        let mut outcome = Ok(());
        let busy = time(|| {
            self.canvas.begin_frame(FrameSetup::new(SCREEN.width as u32, SCREEN.height as u32));
            self.scene.draw(&mut self.canvas, items, &self.images);
            outcome = self.renderer.render(self.canvas.display_list());
        });
        outcome?;
        self.busy.push(busy);
        Ok(busy + time(|| self.renderer.gpu().wait()))
    }

    fn picture(&mut self) -> Result<Vec<u8>> {
        Ok(premultiplied(&Image::from_pixmap(self.renderer.read_frame()?)))
    }
}

/// A frame's time ends when the GPU has finished it.
pub fn measure() -> Result<Value> {
    let gpu = Gpu::open(Adapter::Any)?;
    let measure = |scene: &'static Scene| -> Result<Value> {
        let (renderer, mut canvas) = (GpuRenderer::new(gpu.clone()), Canvas::new());
        canvas.set_text_provider(default_text_provider());
        canvas.set_system_fonts_enabled(false);
        let mut on_gpu = OnGpu { scene, renderer, canvas, images: images(), busy: Vec::new() };
        let outcome = duel(scene, &mut on_gpu, MAX_MEAN_ERROR)?;
        let stats = on_gpu.renderer.stats();
        let more = json!({
            "cpu_ms": median(on_gpu.busy),
            "draw_calls": stats.draw_calls, "uploaded_bytes": stats.uploaded_bytes,
        });
        Ok(row(scene.name, outcome.peer_ms, outcome.ms, more))
    };
    let rows = EVERYDAY.iter().chain(OTHERS).map(|scene| measure(scene).context(scene.name));
    let peer = format!("the CPU renderer, on {}", gpu.name());
    Ok(report(NAME, &peer, None, rows.collect::<Result<_>>()?))
}

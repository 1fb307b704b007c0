//! The GPU renderer, judged against the CPU's pictures and by what it sends.

mod agreement;
mod partial;
mod resources;
mod shaders;

use crate::*;
use emberloop_render::gpu::{Adapter, Gpu, GpuRenderer};

/// A pixel with a channel further off than this is plainly different.
const FAR_OFF: u8 = 32;
/// A pixel's centre can fall on a hard edge, where the last bit of a float decides its side.
const MOST_FAR_OFF: usize = 4;

/// A GPU, or a driver that stands in for one. Only outside CI may a test go without.
fn gpu() -> Option<Gpu> {
    static SHARED: std::sync::OnceLock<Option<Gpu>> = std::sync::OnceLock::new();
    let open = || match Gpu::open(Adapter::Any) {
        Err(error) if std::env::var_os("CI").is_none() => {
            use std::io::Write;
            // `eprintln!` would be hidden, since the test passes.
            let _ = writeln!(std::io::stderr(), "SKIPPED: the GPU tests, because {error}");
            None
        }
        opened => Some(opened.unwrap()),
    };
    SHARED.get_or_init(open).clone()
}

/// A screen on each renderer.
struct Pair {
    cpu: Screen,
    gpu: GpuRenderer,
}

impl Pair {
    fn new(gpu: Gpu, width: u32, height: u32) -> Self {
        let (mut cpu, gpu) =
            (Screen::new(width, height, CpuRenderer::new(1)), GpuRenderer::new(gpu));
        cpu.setup.capabilities = gpu.capabilities();
        Self { cpu, gpu }
    }

    /// The GPU's picture alone.
    fn frame(&mut self, draw: impl FnOnce(&mut Canvas)) -> Image {
        self.cpu.canvas.begin_frame(self.cpu.setup);
        draw(&mut self.cpu.canvas);
        self.on_gpu()
    }

    fn on_gpu(&mut self) -> Image {
        self.gpu.render(self.cpu.canvas.display_list()).unwrap();
        Image::from_pixmap(self.gpu.read_frame().unwrap())
    }

    /// The largest and the mean difference between the two pictures, few of whose pixels may be
    /// far off.
    #[track_caller]
    fn compare(&mut self, draw: impl FnOnce(&mut Canvas)) -> (u8, f32) {
        let (cpu, gpu) = (self.cpu.frame(draw), self.on_gpu());
        let far_off = count_off(&cpu, &gpu, FAR_OFF);
        assert!(far_off <= MOST_FAR_OFF, "{far_off} pixels are far off");
        difference(&cpu, &gpu)
    }
}
